"""A LaTeX document to its pieces."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from theorems.notation.documents.pieces import (
    ITEM,
    Break,
    Closing,
    Heading,
    Math,
    Piece,
    Prose,
    comments,
    opening_of,
)
from theorems.notation.latex.macros import FAILURE
from theorems.notation.latex.symbols import ROWS
from theorems.notation.latex.tokens import PARAGRAPH, Token, Tokens, Unread, is_comment, spelled

_LEVELS = [r"\part", r"\chapter", r"\section", r"\subsection", r"\subsubsection"]
_CLOSINGS = {r"\(": r"\)", r"\[": r"\]"}
_STATEMENTS = re.compile(
    r"(theorem|th[eé]or[eè]me|thm|lemma|lemme|lem|proposition|prop|corollary|corollaire|cor|claim|"
    r"fact|example|exemple|exercise|exercice|remark|remarque|definition|defn|block|alertblock)\*?",
    re.IGNORECASE,
)
_PROOFS = re.compile(r"(proof|preuve|d[eé]monstration)\*?", re.IGNORECASE)
_BOXES = (r"\text", r"\mbox", r"\intertext", r"\shortintertext", r"\textrm", r"\tag")
# Their argument is no part of what the text says.
_UNSAID = (r"\label", r"\ref", r"\eqref", r"\cite", r"\includegraphics", r"\sout", r"\xout")
_ACCENTED = {r"\'e": "é", r"\`e": "è", r"\`u": "ù", r"\`a": "à"}


def pieces_of(expanded: Iterable[Token]) -> Iterator[Piece]:
    tokens = Tokens(expanded)
    theorems: set[str] = set()  # the author's own environments for them
    failures: set[str] = set()
    while tokens:
        token = tokens.stack[-1]
        with suppress(Unread):  # A command without its argument is passed over.
            if token.text == r"\newtheorem":
                tokens.take(), tokens.accept("*")
                theorems.add(spelled(tokens.argument()))
            elif token.text.startswith(FAILURE):
                # It may hide formulas, so it is reported as one.
                tokens.take()
                if token.text not in failures and not token.file.endswith(".sty"):
                    yield Math((token,), token.line, True, token.file)
                failures.add(token.text)
            else:
                yield from _next(tokens, theorems)


def _next(tokens: Tokens, theorems: set[str]) -> Iterator[Piece]:
    token = tokens.take()
    text = token.text
    if is_comment(token):
        yield from comments(text, token.line, token.file)
    elif text == "$" or text in _CLOSINGS:
        is_display = text == r"\[" or (text == "$" and tokens.peek() == "$" and bool(tokens.take()))
        closing = _CLOSINGS.get(text) or "$" * (1 + is_display)
        yield from math_of(_until(tokens, closing, token), token, is_display)
    elif text in (r"\begin", r"\end"):
        yield from _environment(tokens, token, theorems)
    elif text in _LEVELS:
        yield Heading(_LEVELS.index(text))
    elif text == PARAGRAPH or text == r"\par":
        yield Break()
    elif text in (r"\item", "\\\\"):
        yield ITEM if text == r"\item" else Prose(". ")
    elif text == r"\frame":
        yield Break(firm=True)
    elif text in _UNSAID:
        tokens.option(), tokens.argument()
    elif text + tokens.peek() in _ACCENTED:
        yield Prose(_ACCENTED[text + tokens.take().text])
    elif text not in "{}":
        yield Prose("%" if text == r"\%" else " " if text[0] in "\\~" else text)


def _environment(tokens: Tokens, token: Token, theorems: set[str]) -> Iterator[Piece]:
    written = tokens.argument()
    name, opens = spelled(written), token.text == r"\begin"
    if opens and name.removesuffix("*") in ROWS:
        opening, closing = (token._replace(text=brace) for brace in "{}")
        body = _until(tokens, rf"\end{{{name}}}", token)
        named = [opening, *written, closing]
        formula = [token, *named, *body, token._replace(text=r"\end"), *named]
        yield from math_of(formula, token, name != "math")
    elif name in theorems or _STATEMENTS.fullmatch(name) or _PROOFS.fullmatch(name):
        title = re.match(r"\[[^\]]*", spelled(tokens.stack[:-80:-1]))
        yield opening_of(name, title[0] if title else "") if opens else Closing()
    elif name in ("itemize", "enumerate", "description") and not opens:
        yield ITEM
    elif name in ("frame", "document"):
        yield Break(firm=True)
        if name == "document" and not opens and not token.file:
            tokens.stack.clear()


def _until(tokens: Tokens, closing: str, opening: Token) -> list[Token]:
    """As in TeX, a formula that is not closed ends with its paragraph."""
    found: list[Token] = []
    boxes = [False]  # for each open brace, whether it is inside text
    while tokens and tokens.peek() != PARAGRAPH:
        if not boxes[-1] and tokens.peek() in (closing[:4], closing[:2], closing[0]):
            ahead = ""
            for count, token in enumerate(tokens.stack[: -len(closing) - 1 : -1], 1):
                ahead += token.text
                if ahead == closing:
                    del tokens.stack[-count:]
                    return found
        if tokens.peek() == "{":
            boxes.append(boxes[-1] or (bool(found) and found[-1].text in _BOXES))
        elif tokens.peek() == "}" and len(boxes) > 1:
            boxes.pop()
        found.append(tokens.take())
    return [*found, opening._replace(text=f"{FAILURE}it is not closed before its paragraph ends")]


def math_of(formula: list[Token], start: Token, is_display: bool) -> Iterator[Piece]:
    """A `thm:` comment inside a formula is about that formula."""
    for token in filter(is_comment, formula):
        yield from comments(token.text, token.line, token.file)
    yield Math(tuple(formula), start.line, is_display, start.file)
