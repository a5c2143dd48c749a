"""TeX's conditionals: which branch is taken, where the source alone tells."""

from __future__ import annotations

import operator
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from theorems.notation.latex.tokens import Token, Tokens, Unread, spelled

if TYPE_CHECKING:
    from theorems.notation.latex.macros import Macro

_UNDEFINED = (r"\undefined", r"\undef", r"\relax")
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


def is_conditional(text: str) -> bool:
    return text.startswith(r"\if") and text != r"\iff"


def outcome(test: str, tokens: Tokens, known: Mapping[str, Macro]) -> bool | None:
    """It takes the operands of the test. None if only TeX could tell."""
    if test in (r"\iftrue", r"\iffalse"):
        return test == r"\iftrue"
    if test == r"\ifdefined":
        return _operand(tokens) in known
    if test == r"\ifx":
        a, b = _operand(tokens), _operand(tokens)
        if r"\csname" not in (a, b) and (a in _UNDEFINED or b in _UNDEFINED):
            return a not in known and b not in known
        first, second = _meaning(a, known), _meaning(b, known)
        return None if first is None or second is None else first == second
    if test == r"\ifnum":
        left, sign, right = _number(tokens, known), _operand(tokens), _number(tokens, known)
        if left is not None and right is not None and sign in _COMPARISONS:
            return bool(_COMPARISONS[sign](left, right))
    return None


def _operand(tokens: Tokens) -> str:
    tokens.skip_spaces()
    return tokens.take().text if tokens.peek() not in (r"\else", r"\fi") else ""


def _meaning(name: str, known: Mapping[str, Macro]) -> str | None:
    macro = known.get(name)
    return spelled(macro.body) if macro and macro.body is not None and not macro.arity else None


def _number(tokens: Tokens, known: Mapping[str, Macro]) -> int | None:
    text = _operand(tokens)
    while text.isdigit() and tokens.peek().isdigit():
        text += tokens.take().text
    text = _meaning(text, known) or text
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else None


def branches(tokens: Tokens, known: Mapping[str, Macro]) -> tuple[list[list[Token]], int]:
    """What stands before and after `\\else`, up to `\\fi`, and how many tokens that is.

    There are no branches if the `\\fi` is missing.
    """
    found: list[list[Token]] = [[]]
    depth = 1
    for count, token in enumerate(reversed(tokens.stack), 1):
        # Tests such as \ifthenelse take their branches in braces, and have no \fi.
        has_braces = count < len(tokens.stack) and tokens.stack[-count - 1].text == "{"
        is_named = count > 1 and tokens.stack[1 - count].text == r"\newif"
        opens = is_conditional(token.text) and not is_named
        depth += opens and (token.text in known or not has_braces)
        depth -= token.text == r"\fi"
        if not depth:
            del tokens.stack[-count:]
            return [*found, []], count
        if token.text == r"\else" and depth == 1:
            found.append([])
        else:
            found[-1].append(token)
    return [], len(tokens.stack)


def is_braced(test: str, tokens: Tokens) -> bool:
    """Whether its branches are arguments, as those of `\\ifthenelse` and `\\ifdef` are."""
    tokens.skip_spaces()
    is_known = test in (r"\iftrue", r"\iffalse", r"\ifdefined")
    return not is_known and (tokens.peek() == "{" or test.startswith((r"\ifdef", r"\ifundef")))


def braced(tokens: Tokens) -> list[Token]:
    found = tokens.argument()
    while tokens.accept("{"):
        found += tokens.until("}")
    return found


def undecided(test: Token) -> Unread:
    return Unread(f"only TeX can decide the {test.text} of line {test.line}, so no branch is read")
