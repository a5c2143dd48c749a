"""What the words after `theorems check` or `theorems loss` are: claims, files or mistakes."""

import os
import re

from theorems.cli.terminal import refuse

_RELATION = re.compile(r"[<>=≤≥≠⩽⩾]|\\[lgn]e")
_FILE_NAME = re.compile(r"[^<>=]*\.[A-Za-z]+|(?!.*\\[lgn]eq?(?![a-z]))[\w./\\~-]*[/\\][\w.-]*")


def is_file(word: str) -> bool:
    return word == "-" or bool(_FILE_NAME.fullmatch(word)) or os.path.exists(word)


def refuse_options(words: list[str], command: str) -> None:
    """A formula may start with a minus sign, so the parser lets unknown options through."""
    for word in words:
        if re.fullmatch(r"--[A-Za-z][\w-]*(=.*)?", word):
            refuse(f"no such option: {word}; see `theorems {command} --help`")


def require_claims_or_files(words: list[str], has_hypotheses: bool) -> None:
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
