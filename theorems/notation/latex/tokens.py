"""LaTeX source to TeX's tokens, and a cursor over them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from theorems.notation import limits
from theorems.notation.errors import NotationError

PARAGRAPH = "\n\n"
_VERBATIM = "(?:semi)?verbatim|B?Verbatim|lstlisting|minted|comment|alltt|pycode|filecontents"
_TOKEN = re.compile(
    rf"""(?P<code>\\begin\{{(?P<env>(?:{_VERBATIM})\*?)\}}.*?(?:\\end\{{(?P=env)\}}|\Z)
            | \\(?:verb\*?|lstinline)(?P<mark>[^\w\s{{\[])[^\n]*?(?:(?P=mark)|(?=\n)|\Z)
            | \\(?:url|href|lstinline|path)\{{[^{{}}\n]*\}})
      | (?P<comment>%[^\n]*(?:\n(?![ \t]*\n)[ \t]*)?)
      | (?P<space>[\s\u200b\ufeff]+)
      | \\[A-Za-z]+ | \\. | \#[1-9] | .
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    """A command, a character, a space, a paragraph's end, or a comment with its `%`."""

    text: str
    line: int
    file: str = ""


class Unread(Exception):
    """A formula, or a part of one, is not read. The message says why."""


def tokenize(source: str, line: int = 1, file: str = "") -> Iterator[Token]:
    """Verbatim text leaves a full stop, so that it parts what stands around it."""
    for found in _TOKEN.finditer(unicodedata.normalize("NFC", source)):
        raw = text = found.group()
        if found["code"]:
            text = "."
        elif found["space"]:
            text = PARAGRAPH if raw.count("\n") > 1 else " "
        elif raw[0] == "\\" and raw[1:].isspace():
            text = "\\ "
        yield Token(text.rstrip() if found["comment"] else text, line, file)
        line += raw.count("\n")


def is_comment(token: Token) -> bool:
    return token.text[0] == "%"


def spelled(tokens: Iterable[Token]) -> str:
    text = ""
    for token in tokens:
        runs_on = token.text[0].isalpha() and re.search(r"\\[A-Za-z]+$", text[-30:])
        text += " " * bool(runs_on) + token.text * (not is_comment(token))
    return " ".join(text.split())


class Tokens:
    """Tokens still to be read. More can be put in front of them."""

    def __init__(self, tokens: Iterable[Token]):
        self.stack = list(tokens)[::-1]
        self._searched = 0

    def __bool__(self) -> bool:
        return bool(self.stack)

    def peek(self) -> str:
        return self.stack[-1].text if self.stack else ""

    def take(self) -> Token:
        if not self.stack:
            raise Unread("the formula ends too soon")
        return self.stack.pop()

    def push(self, tokens: list[Token]) -> None:
        self.stack += tokens[::-1]

    def skip_spaces(self) -> None:
        while self.stack and (self.peek() == " " or is_comment(self.stack[-1])):
            self.stack.pop()

    def accept(self, text: str) -> bool:
        """Spaces and comments are passed over only if `text` follows them."""
        place = len(self.stack) - 1
        while place >= 0 and (self.stack[place].text == " " or is_comment(self.stack[place])):
            place -= 1
        found = place >= 0 and self.stack[place].text == text
        if found:
            del self.stack[place:]
        return found

    def until(self, closing: str) -> list[Token]:
        """Up to a `closing` token that is in no braces, which is dropped.

        If there is none, nothing is taken, so that one open brace cannot hide the rest of a file.
        """
        depth = count = 0
        for count, token in enumerate(reversed(self.stack), 1):
            if token.text == closing and not depth:
                found = self.stack[:-count:-1]
                del self.stack[-count:]
                return found
            depth += (token.text == "{") - (token.text == "}")
            if depth < 0 or (token.text == PARAGRAPH and closing != "}" and not depth):
                break
        self._searched += count
        if self._searched > limits.ALL_EXPANSIONS:
            raise NotationError(f"a {closing} is missing here: add it", self.stack[-1].line)
        raise Unread(f"a {closing} is missing")

    def argument(self) -> list[Token]:
        """One token, or what a pair of braces holds."""
        self.skip_spaces()
        if self.peek() == "}":
            raise Unread("a command lacks its argument")
        token = self.take()
        return self.until("}") if token.text == "{" else [token]

    def option(self, opening: str = "[", closing: str = "]") -> list[Token] | None:
        return self.until(closing) if self.accept(opening) else None
