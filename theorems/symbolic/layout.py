"""A long line of Python, broken inside its brackets."""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise

_WIDTH, _INDENT = 100, "    "
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
# Where to break, the loosest first.
_BREAKS = [
    re.compile(signs)
    for signs in (
        r"(?<=,) (?=@[<>=!])",
        "(?<=,) ",
        " (?=[<>]=? )",
        r" (?=\| )",
        " (?=& )",
        " (?=[-+] )",
        " (?=[*/] )",
    )
]


def wrapped(line: str) -> str:
    if line.startswith("#"):
        return line
    if len(line) > _WIDTH and line.startswith("from "):
        head, names = line.split(" import ")
        rows = textwrap.fill(f"{names},", _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT)
        return f"{head} import (\n{rows}\n)"
    head, equals, value = line.partition(" = ")
    if len(line) > _WIDTH and equals and " " in _masked(value):
        line = f"{head} = ({value})"
    return "\n".join(_lines(line, "", is_inside=False))


def _masked(text: str) -> str:
    """With `_` for all that is inside a bracket or a string, but a string that is a sign."""
    text = _STRING.sub(lambda found: _string_mask(found[0]), text)
    depth, letters = 0, []
    for letter in text:
        depth -= letter in ")]}"
        letters.append("_" if depth else letter)
        depth += letter in "([{"
    return "".join(letters)


def _string_mask(string: str) -> str:
    return f"@{string[1:-1]}_" if re.fullmatch('"[<>=!]=?"', string) else "_" * len(string)


def _lines(text: str, indent: str, is_inside: bool = True) -> Iterator[str]:
    mask = _masked(text)
    inside = max(re.finditer(r"(?<=[(\[{])_+", mask), key=lambda m: len(m[0]), default=None)
    if len(indent + text) <= _WIDTH:
        yield indent + text
    elif is_inside and (signs := next((s for s in _BREAKS if s.search(mask)), None)):
        places = [-1, *(found.start() for found in signs.finditer(mask)), len(text)]
        for start, end in pairwise(places):
            yield from _lines(text[start + 1 : end], indent)
    elif inside:
        yield indent + text[: inside.start()]
        yield from _lines(text[inside.start() : inside.end()], indent + _INDENT)
        yield indent + text[inside.end() :]
    else:
        yield indent + text
