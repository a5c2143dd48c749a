"""Sorted, immutable terms with nameless bound variables.

Every term is an operator applied to terms. `lambda` is the only binder, so a sum is
`sum(domain, lambda)`, and randomness is explicit: a random variable takes an outcome as its last
argument, and `E(lambda)` binds one. Each theory declares its operators.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from operator import is_
from typing import Any, NamedTuple, NoReturn


class Sort(StrEnum):
    """What a term denotes. Points, members of a class and vectors are coded by reals."""

    REAL = "real"
    INTEGER = "integer"
    CONDITION = "condition"
    OUTCOME = "outcome"
    SET = "set"
    FAMILY = "family"  # of sets, which only a bound variable ranges over
    VECTOR = "vector"  # the values of a sample
    ELEMENT = "element"  # a definition's parameter in the inner product space


_OUTCOME = Sort.OUTCOME  # Looking up a member of an enumeration is slow.


class Symbol(NamedTuple):
    """A free name: a number, sequence, function, random variable, class or learner."""

    name: str
    sort: Sort = Sort.REAL
    arguments: tuple[Sort, ...] = ()

    @property
    def is_random(self) -> bool:
        return _OUTCOME in self.arguments

    def __call__(self, *args: Term) -> Term:
        return Term("symbol", args, self)


# Sharing recent terms makes most comparisons a test of identity. Nothing depends on it. An entry
# keeps its arguments alive, so the ids in its key stay theirs.
_RECENT: dict[tuple[object, ...], Term] = {}
_MOST_RECENT = 200_000


def stop_sharing_recent() -> None:
    """Let go of the terms made so far, once what follows will have little in common with them."""
    _RECENT.clear()


class Term:
    """`op` applied to `args`. Equality ignores `hint`, which keeps the author's spelling.

    Its `repr` is its text in the notation, which this package sets as it loads.
    """

    __slots__ = ("_hash", "_symbols", "args", "data", "depth", "hint", "loose", "op", "size")
    __match_args__ = ("op", "args", "data")

    op: str
    args: tuple[Term, ...]
    data: Any  # a Fraction, a Symbol, a de Bruijn index, or an interval's two brackets
    hint: str
    loose: int  # how many enclosing binders the term can refer to
    size: int
    depth: int
    _hash: int
    _symbols: frozenset[Symbol] | None

    def __new__(
        cls, op: str, args: tuple[Term, ...] = (), data: Any = None, hint: str = ""
    ) -> Term:
        key = op, type(data), data, hint, *map(id, args)
        self = _RECENT.get(key)
        if self is None:
            if len(_RECENT) > _MOST_RECENT:
                _RECENT.clear()
            self = _RECENT[key] = object.__new__(cls)._filled(op, args, data, hint)
        return self

    def _filled(self, op: str, args: tuple[Term, ...], data: Any, hint: str) -> Term:
        loose, size, depth = (data + 1 if op == "bound" else 0), 1, 0
        for arg in args:
            size += arg.size
            if arg.loose > loose:
                loose = arg.loose
            if arg.depth > depth:
                depth = arg.depth
        put = object.__setattr__
        put(self, "op", op)
        put(self, "args", args)
        put(self, "data", data)
        put(self, "hint", hint)
        put(self, "loose", loose - 1 if op == "lambda" and loose else loose)
        put(self, "size", size)
        put(self, "depth", depth + 1)
        put(self, "_hash", hash((op, data, *[arg._hash for arg in args])))
        put(self, "_symbols", None)
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Term)
            and self._hash == other._hash
            and self.op == other.op
            and self.data == other.data
            and self.args == other.args
        )

    def __bool__(self) -> NoReturn:
        raise TypeError("a term is not a Python condition: evaluate it or prove it")

    def __reduce__(self) -> tuple[type[Term], tuple[Any, ...]]:
        return Term, (self.op, self.args, self.data, self.hint)

    @property
    def symbols(self) -> frozenset[Symbol]:
        """The free symbols."""
        found = self._symbols
        if found is None:
            found = frozenset([self.data] if self.op == "symbol" else [])
            found = found.union(*[arg.symbols for arg in self.args])
            object.__setattr__(self, "_symbols", found)
        return found

    def with_args(self, args: tuple[Term, ...]) -> Term:
        if len(args) == len(self.args) and all(map(is_, args, self.args)):
            return self
        return Term(self.op, args, self.data, self.hint)

    def subterms(self) -> Iterator[Term]:
        """Each distinct subterm once, outermost first and left to right, under binders too."""
        seen: set[Term] = set()
        pending = [self]
        while pending:
            term = pending.pop()
            if term not in seen:
                seen.add(term)
                yield term
                pending.extend(reversed(term.args))

    def __add__(self, other: Operand) -> Term:
        return Term("add", (self, lift(other)))

    def __radd__(self, other: Operand) -> Term:
        return lift(other) + self

    def __neg__(self) -> Term:
        return Term("neg", (self,))

    def __sub__(self, other: Operand) -> Term:
        return self + -lift(other)

    def __rsub__(self, other: Operand) -> Term:
        return lift(other) - self

    def __mul__(self, other: Operand) -> Term:
        return Term("mul", (self, lift(other)))

    def __rmul__(self, other: Operand) -> Term:
        return lift(other) * self

    def __truediv__(self, other: Operand) -> Term:
        return Term("div", (self, lift(other)))

    def __rtruediv__(self, other: Operand) -> Term:
        return lift(other) / self

    def __pow__(self, other: Operand) -> Term:
        return Term("pow", (self, lift(other)))


Operand = Term | int | Fraction


@lru_cache(maxsize=4096)
def number(value: int | Fraction, spelling: str = "") -> Term:
    return Term("number", (), Fraction(value), spelling)


def lift(value: Operand) -> Term:
    return value if isinstance(value, Term) else number(value)


def make(op: str, *args: Operand) -> Term:
    return Term(op, tuple(map(lift, args)))


def conjunction(*conditions: Term) -> Term:
    return conditions[0] if len(conditions) == 1 else Term("and", conditions)


ZERO, ONE = number(0), number(1)
TRUE, FALSE = Term("and"), Term("or")
REALS, INTEGERS, OUTCOMES = Term("reals"), Term("integers"), Term("outcomes")
SPACE = Term("space")  # all the vectors
# No number: it stands only in `t < oo`, and with or without a sign at an interval's open end.
INFINITY = Term("oo")

# Every other `op` is the name of an `Operator`.
FORMS = frozenset({"number", "bound", "symbol", "lambda"})
RELATIONS = {"le": "<=", "lt": "<", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}
CONNECTIVES = frozenset({"and", "or", "not", "implies"})
# The sets that no sum or `card` takes.
ENDLESS = frozenset({"reals", "integers", "interval", "onward", "subsets", "space"})
_ELEMENT_SORTS = {
    **dict.fromkeys(("range", "onward", "integers"), Sort.INTEGER),
    "outcomes": Sort.OUTCOME,
    "subsets": Sort.SET,
}


def is_finiteness(term: Term) -> bool:
    """Whether `term` is `t < oo`: t has a value, and every mean in it is finite."""
    return term.op == "lt" and term.args[1] == INFINITY


def is_infinite(end: Term) -> bool:
    """Whether an interval is unbounded at this end."""
    return end == INFINITY or (end.op == "neg" and end.args[0] == INFINITY)


def evaluation(arity: int) -> Symbol:
    """The symbol that applies a member of any class to `arity` points: `f(z)` is `@1(f, z)`."""
    return Symbol(f"@{arity}", Sort.REAL, (Sort.REAL,) * (arity + 1))


def is_evaluation(symbol: Symbol) -> bool:
    return symbol.name[:1] == "@"


def is_sample(vector: Term) -> bool:
    """Whether a source is the draws of a name at some indices, and not one variable."""
    return len(vector.args[1].args[0].args) == 2


def member_values(arity: int) -> Term:
    """The function (f, z) -> f(z), which a trace or a growth function counts."""
    term = evaluation(arity)(*(Term("bound", (), index) for index in range(arity, -1, -1)))
    for hint in "z" * arity + "f":
        term = Term("lambda", (term,), None, hint)
    return term


def holds_members(domain: Term) -> bool:
    """Whether a set is a class, or is made from one."""
    first = domain.args[0] if domain.op != "symbol" and domain.args else domain
    return first.op == "symbol" and first.data.sort == Sort.SET


def element_sort(domain: Term) -> Sort:
    """The sort of a variable that ranges over `domain`."""
    while domain.op == "filter":
        domain = domain.args[0]
    return _ELEMENT_SORTS.get(domain.op, Sort.REAL)
