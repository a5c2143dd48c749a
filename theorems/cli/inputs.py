"""What the words after a command are: claims, files, entries or mistakes."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from theorems.cli.terminal import refuse, remark

if TYPE_CHECKING:
    from theorems.library import Library

_RELATION = re.compile(r"[<>=≤≥≠⩽⩾]|\\[lgn]e")
_FILE_NAME = re.compile(r"[^<>=]*\.[A-Za-z]+|(?!.*\\[lgn]eq?(?![a-z]))[\w./\\~-]*[/\\][\w.-]*")


def is_file(word: str) -> bool:
    return word == "-" or bool(_FILE_NAME.fullmatch(word)) or os.path.exists(word)


def refuse_options(words: Sequence[str], command: str) -> None:
    """A formula may start with a minus sign, so the parser lets unknown options through."""
    for word in words:
        if re.fullmatch(r"--[A-Za-z][\w-]*(=.*)?", word):
            refuse(f"no such option: {word}; see `theorems {command} --help`")


def require_claims_or_files(words: Sequence[str], has_hypotheses: bool) -> None:
    refuse_options(words, "check")
    for word in words:
        if re.fullmatch(r"-[A-Za-z][\w-]*", word):
            refuse(f"no such option: {word}; see `theorems check --help`")
    if has_hypotheses and any(map(is_file, words)):
        refuse("--given and --integer go with a claim: a file has `given` and `integer` lines")
    if len(words) > 1 and not all(is_file(word) or _RELATION.search(word) for word in words):
        refuse('put the claim and each hypothesis in quotes: check "x^2 >= x" --given "x >= 1"')
    if has_hypotheses and len(words) > 1:
        refuse("give one claim, and write --given before each hypothesis")


@contextmanager
def opened(words: Sequence[str]) -> Iterator[tuple[Library, list[str]]]:
    """The library that the words speak of, and the names in it. A bad request ends the command."""
    from theorems.api.libraries import library_of
    from theorems.checking.processes import BadRequest
    from theorems.library import UnknownEntry, UnknownRole

    try:
        library, names = library_of(words)
        if library.is_built_in and names and any(Path(names[0]).glob("*.thm")):
            remark(f"this is the built-in {names[0]}: for your folder, write {names[0]}/")
        if not library.entries():
            refuse(f"{library.path.name} has no theorem")
        yield library, names
    except UnknownEntry as error:
        refuse(str(error).replace("theorems list", f"theorems list{prefix(words)}"))
    except (UnknownRole, BadRequest) as error:
        refuse(error)


def prefix(words: Sequence[str]) -> str:
    """A user's library, as it follows a command in a message."""
    from theorems.api.libraries import is_path

    return f" {shlex.quote(words[0])}" if words and is_path(words[0]) else ""
