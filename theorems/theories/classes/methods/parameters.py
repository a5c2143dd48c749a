"""A member of a concrete class, by its parameters. Several are the entries of one real."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from theorems.kernel import Proof
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import left, right
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import eq, function, over
from theorems.terms.term import ONE, Operand, Sort, Symbol, Term, lift, make

_HOLE = Symbol("hole~0")


def by_index(values: Sequence[Operand]) -> Term:
    """The function that takes 1, 2, ... to these."""

    def at(i: Term) -> Term:
        earlier = reversed([*enumerate(values[:-1], 1)])
        return reduce(
            lambda rest, k: make("if", eq(i, k[0]), k[1], rest), earlier, lift(values[-1])
        )

    return function(Sort.INTEGER, at, "i")


def listing(values: Sequence[Operand]) -> Term:
    return over("sequence", make("range", ONE, len(values)), lambda i: apply(by_index(values), i))


def entries_read(x: Term, *terms: Term) -> list[Term]:
    """`entry(x, 1)`, `entry(x, 2)`, ..., if the terms have x only in those."""
    parts = (part for term in terms for part in term.subterms())
    read = {
        part.args[1].data: part
        for part in parts
        if part.op == "entry" and part.args[0] == x and part.args[1].op == "number"
    }
    hidden = dict.fromkeys(read.values(), ONE)
    if any(x.data in replace(term, hidden).symbols for term in terms) or min(read, default=0) < 1:
        return []
    return [read.get(k, make("entry", x, k)) for k in range(1, int(max(read)) + 1)]


def substituted(context: Context, fact: Proof, equation: Proof, shape: Term | None = None) -> Proof:
    """`fact`, with the equation's right side for its left. `shape` is a lambda that says where."""
    old, new = left(equation), right(equation)
    if shape is None:
        shape = bind(_HOLE, replace(fact.conclusion, {old: _HOLE()}))
    if apply(shape, new) == fact.conclusion:
        return fact
    return by_lemma(context, "substitution", [equation, fact], A=shape, x=old, y=new)
