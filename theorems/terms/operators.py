"""What an operator is, and the table of all of them.

Each is declared once, in `theories/THEORY/operators.py`. Generic code knows only the four forms
`number`, `bound`, `symbol` and `lambda`, and looks up the rest here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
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
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node, Parser
    from theorems.symbolic.reading import Reader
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


class Trait(Flag):
    """What the readers and the refuter may ask of an operator, in place of its name."""

    NONE = 0
    AVERAGE = auto()  # it binds an outcome, and averages over it
    FINITE = auto()  # a set that is finite, whatever its arguments
    MAGNITUDE = auto()  # the size of its argument
    MULTIPLIES = auto()  # its exact value has as many digits as a power
    OF_INTEGERS = auto()  # only integers stand as its arguments
    PICKS = auto()  # its value is an element of the set that it ranges over
    PROBABILITY = auto()  # between 0 and 1, so a bound outside them says nothing
    QUANTIFIES = auto()  # a proof about it reasons with quantifiers or sets
    SELECTS = auto()  # one of its two arguments; a call may have more
    SERIES = auto()  # a bound on it may be why it has a value
    DERIVATIVE = auto()  # it holds fixed all names but one
    LAW = auto()  # it says that a variable has a law


@dataclass(frozen=True)
class Form:
    """A way to write a term in the notation: a word, and the syntax trees of its arguments."""

    word: str
    read: Callable[[Elaborator, Node], Term]
    fits: Callable[[Elaborator, Node], bool] | None = None  # which `w(...)` and `w[...]` are it
    bound_at: int | None = None  # the place of an argument that, if a bare name, it binds
    # If it is not written as a call: its own tokens, and what reads its arguments after the first
    # of those. That gives None where the token is an ordinary name.
    signs: tuple[str, ...] = ()
    parse: Callable[[Parser], Sequence[Node] | None] | None = None


@dataclass(frozen=True)
class SympyNode:
    """A class that sympy lacks. It prints by putting its arguments into the two templates."""

    name: str
    base: str  # one of `symbolic/inert.py`
    plain: str
    typeset: str


@dataclass(frozen=True)
class Operator:
    """No field has a default, so an operator cannot be half added."""

    name: str
    # In the notation, it is called by any of these names, on `arity` numbers or vectors.
    names: tuple[str, ...]
    arity: int | None
    forms: tuple[Form, ...]  # the other ways in which it is written
    traits: Trait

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
    sympy_forms: Mapping[str, Callable[[Reader, Any], Term]]  # how other classes are read
    sympy_node: SympyNode | None


@dataclass(frozen=True)
class Shorthand:
    """Syntax for a term that is made of other operators, of which `op` is the outermost.

    The printers give None for a term that is not one of its expansions.
    """

    op: str
    forms: tuple[Form, ...]
    text: Callable[[text.Printer, Term], Printed | None]
    latex: Callable[[latex.Printer, Term], Printed | None]


def always(*_: object) -> bool:
    """The `is_integer` of an operator that has no other values."""
    return True


@cache
def operators() -> Mapping[str, Operator]:
    """By name. A module that a theory's operators import may not call this as it loads."""
    found: dict[str, Operator] = {}
    for operator in _declared("OPERATORS"):
        if found.setdefault(operator.name, operator) is not operator:
            raise ValueError(f"the operator `{operator.name}` is declared twice")
    return found


@cache
def shorthands() -> Mapping[str, Sequence[Shorthand]]:
    """By outermost operator."""
    found: dict[str, list[Shorthand]] = {}
    for shorthand in _declared("SHORTHANDS"):
        found.setdefault(shorthand.op, []).append(shorthand)
    return found


def _declared(name: str) -> Iterator[Any]:
    for path in sorted(Path(__file__).parents[1].glob("theories/*/operators.py")):
        yield from getattr(
            import_module(f"theorems.theories.{path.parent.name}.operators"), name, ()
        )


def giving(sort: Sort) -> list[Operator]:
    return [operator for operator in operators().values() if operator.signature.result == sort]


@cache
def having(traits: Trait) -> frozenset[str]:
    """The names of the operators that have any of these traits."""
    return frozenset(name for name, operator in operators().items() if operator.traits & traits)
