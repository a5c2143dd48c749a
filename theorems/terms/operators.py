"""What an operator is, and the table of all of them.

Each is declared once, in `theories/THEORY/operators.py`. Generic code knows only the four forms
`number`, `bound`, `symbol` and `lambda`, and looks up the rest here.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from theorems.terms.term import Sort, Term

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator
    from theorems.evaluation.shapes import Scope
    from theorems.evaluation.walk import Walk
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.symbolic.writing import Writer
    from theorems.terms import latex, text
    from theorems.terms.functions import Function

# A formula, and how tightly it binds.
Printed = tuple[str, int]


@dataclass(frozen=True)
class Signature:
    """Where an operator may stand in a proof."""

    accepts: Callable[[Sorts, Term], bool]  # whether the arguments have the right sorts
    result: Sort
    data: type  # of the term's `data`
    binds: Callable[[Term], Term] | None  # the only set on which its lambdas are read


@dataclass(frozen=True)
class Operator:
    """No field has a default, so an operator cannot be half added."""

    name: str
    # In the notation, it is called by any of these names, on `arity` numbers or vectors.
    names: tuple[str, ...]
    arity: int | None

    # The kernel trusts these six. `value` and `in_world` are trusted for a counterexample.
    signature: Signature
    is_integer: Callable[[Term], bool]
    meaning: Callable[[Meaning, Term], Term]  # what it denotes where it is defined
    defined: Callable[[Meaning, Term], Term]
    function: Function | None  # if its value depends only on those of its arguments
    value: Callable[[Walk[Any, Any], Term, Scope], Any]  # in any kind of number

    # In place of `value`, what only a world can give: a Real, a Truth, or a set's members.
    in_world: Callable[[Evaluator, Term, Scope], Any] | None
    text: Callable[[text.Printer, Term], Printed]
    latex: Callable[[latex.Printer, Term], Printed]
    to_sympy: Callable[[Writer, Term], Any]
    from_sympy: str | None  # the sympy class that is read as it, argument by argument


@cache
def operators() -> Mapping[str, Operator]:
    """By name. A module that a theory's operators import may not call this as it loads."""
    found: dict[str, Operator] = {}
    for path in sorted(Path(__file__).parents[1].glob("theories/*/operators.py")):
        for operator in import_module(f"theorems.theories.{path.parent.name}.operators").OPERATORS:
            if found.setdefault(operator.name, operator) is not operator:
                raise ValueError(f"the operator `{operator.name}` is declared twice")
    return found


def giving(sort: Sort) -> list[Operator]:
    return [operator for operator in operators().values() if operator.signature.result == sort]
