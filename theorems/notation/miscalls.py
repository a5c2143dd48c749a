"""Calls that cannot be read, and the fix that each most likely needs."""

import difflib
import re
from itertools import pairwise

from theorems.notation.errors import NotationError
from theorems.notation.forms import AVERAGES, GIVES
from theorems.notation.syntax import Node, decimal_comma
from theorems.notation.tokens import MISWRITTEN, Token


def require_arguments(node: Node, wanted: int) -> None:
    args, name = node.children, node.token.text
    if len(args) == wanted:
        return
    for before, after in pairwise(args):
        while before.children:
            before = before.children[-1]
        ends = before.token.column + len(before.token.raw) + 1
        if before.kind == after.token.kind == "number" and after.token.column == ends:
            raise decimal_comma(before.token, after.token)
    fix = ": for a base b, write log(x)/log(b)" if name == "log" else ": check the commas"
    raise node.token.error(
        f"{name} takes {wanted} argument{'s' * (wanted != 1)}, not {len(args)}{fix}"
    )


def product_or_call(token: Token, declared: bool) -> NotationError:
    name = token.text
    if declared:
        return token.error(f"{name} is not a function: write {name}*(...) for a product")
    if name.endswith("_"):
        return token.error(f"an index goes in square brackets: write {name[:-1]}[...]")
    if name in AVERAGES:
        return token.error(
            f"{name}(...) has two readings: write {name}*(...) for a product, or declare what is"
            " random above it, as in `random X`"
        )
    is_derivative = name.endswith("'") or re.fullmatch("d[xyztw]", name)
    if why := MISWRITTEN.get("diff" if is_derivative else name.partition("_")[0]):
        return token.error(f"{why} (a function of your own needs `function {name}`)")
    close = difflib.get_close_matches(name.lower(), [word for word in GIVES if word[2:]], 1, 0.65)
    return token.error(
        f"{name}(...) has two readings: write {name}*(...) for a product, or declare the unknown"
        f" function with `function {name}` or `define {name}(x) = ...`"
        + (f" (did you mean {close[0]}?)" if close and len(name) > 1 else "")
    )
