"""Which library some names speak of: the built-in one, or a user's file or folder."""

import os
import re
from collections.abc import Sequence

from theorems.library import BUILT_IN, Library, UnknownEntry, UnreadableLibrary, load

Name = str | os.PathLike[str] | Library
_PATH = re.compile(r"[./\\~].*|.*(?:[/\\]|\.thm)", re.IGNORECASE)


def library_of(names: Sequence[Name]) -> tuple[Library, list[str]]:
    """The library that the first name gives, if it gives one, and the other names."""
    rest = [str(name) for name in names[1:]]
    if later := [name for name in rest if _PATH.fullmatch(name)]:
        raise UnreadableLibrary(f"{later[0]}: give one file or folder, and put it before the names")
    match names:
        case [Library() as found, *_]:
            return found, rest
        case [str(name), *_] if not is_path(name):
            return BUILT_IN, [name, *rest]
        case [str() | os.PathLike() as path, *_]:
            return load(path), rest
    return BUILT_IN, rest


def is_path(name: str) -> bool:
    """A built-in name wins over a folder of that name, which is then written `name/`."""
    if not os.path.exists(name):
        return bool(_PATH.fullmatch(name))
    try:
        BUILT_IN.select([name])
    except UnknownEntry:
        return True
    return False
