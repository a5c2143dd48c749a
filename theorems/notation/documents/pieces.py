"""What a document is made of, whatever its format."""

import re
from dataclasses import dataclass

from theorems.notation.latex.tokens import Token


@dataclass(frozen=True)
class Prose:
    text: str


@dataclass(frozen=True)
class Break:
    """The end of a paragraph. Only a `firm` one ends the lines that lead up to a display."""

    firm: bool = False


@dataclass(frozen=True)
class Heading:
    level: int


@dataclass(frozen=True)
class Opening:
    """The start of a theorem or the like, all of which is one passage.

    `is_apart` if it is a remark, which no proof is about, or the proof of a theorem further up.
    """

    is_proof: bool = False
    is_apart: bool = False


def opening_of(name: str, title: str = "") -> Opening:
    if re.search("proof|preuve|d[eé]monstration", name, re.I):
        return Opening(True, bool(re.search(r"\b(?:of|de|du)\b.*(?:\d|ref\b)", title)))
    return Opening(False, bool(re.search("ex[ae]mple|remar[kq]|note|def", name, re.I)))


@dataclass(frozen=True)
class Closing:
    """The end of what an `Opening` started."""


@dataclass(frozen=True)
class Comment:
    """One line that follows `thm:`."""

    text: str
    line: int
    file: str = ""
    is_sectional: bool = False


@dataclass(frozen=True)
class Math:
    """Its macros are expanded. `place` says where it is, if a line number is not enough."""

    tokens: tuple[Token, ...]
    line: int
    is_display: bool
    file: str = ""
    place: str = ""


# The start of an item of a list.
ITEM = Prose(". \N{BULLET} ")
Piece = Prose | Break | Heading | Opening | Closing | Comment | Math


def comments(text: str, line: int, file: str = "") -> list[Comment]:
    """The lines of a comment that starts with `thm:`. A semicolon parts them too.

    The word `section` holds for the rest of the comment.
    """
    before, mark, after = text.partition("thm:")
    if not mark or before.strip("%-<! \t\n\xa0"):
        return []
    if re.fullmatch(r"(?!skip\b)[\w:.-]+\s*", after):
        return []  # It is a label, such as thm:markov.
    line += before.count("\n")
    found, is_sectional = [], False
    for k, row in enumerate(after.split("\n")):
        for part in row.split(";"):
            words = part.strip().removeprefix("thm:").split()
            if words[:1] == ["section"]:
                words, is_sectional = words[1:], True
            if words:
                found.append(Comment(" ".join(words), line + k, file, is_sectional))
    return found
