"""The means that a statement writes, each as a condition such as `E[X[i]] < oo for i in 1..n`."""

from collections.abc import Iterable

from theorems.terms.binding import apply, bind, fresh
from theorems.terms.formulas import require
from theorems.terms.statement import Statement
from theorems.terms.term import (
    INFINITY,
    INTEGERS,
    OUTCOMES,
    Term,
    element_sort,
    is_finiteness,
    make,
)
from theorems.theories.analysis.filters import UPWARD
from theorems.theories.integrals.ends import between
from theorems.theories.probability import AVERAGES, MEANS


def integrable(mean: Term) -> Term:
    """That the absolute value of what is averaged has a finite mean, under the same law."""
    require(mean.op == "E", "expected a mean")
    return Term("integrable", mean.args)


def finite_means(statement: Statement) -> tuple[Term, ...]:
    """What a statement takes for granted: all that it writes, but for what it claims finite."""
    if statement.finite_means is not None:
        return statement.finite_means
    plain = statement.unfolded
    claims = (t for c in plain.conclusions for t in c.subterms() if is_finiteness(t))
    claimed = {_averaged(t) for claim in claims for t in claim.subterms() if t.op in MEANS}
    written = (c for c in means_in(*plain.conclusions) if _averaged(mean_of(c)) not in claimed)
    return tuple(dict.fromkeys([*means_in(*plain.hypotheses), *written]))


def _averaged(mean: Term) -> tuple[str, Term]:
    """E[t] and E[abs(t)] are finite together."""
    body = mean.args[0].args[0]
    return mean.op, body.args[0] if body.op == "abs" else body


def mean_of(condition: Term) -> Term:
    """The mean that a condition speaks of. Its bound variables stay loose."""
    while not is_finiteness(condition):
        condition = condition.args[-1]
    return condition.args[0]


def _read_on(binder: Term) -> Term:
    """Where its lambdas matter. A sequence's limit does not depend on how it starts."""
    if binder.op in ("lim", "eventually") and binder.args[::2] == (INTEGERS, UPWARD):
        return make("onward", 1)
    if binder.op == "integral":
        return between(binder.args[0])
    return OUTCOMES if binder.op in AVERAGES else binder.args[0]


def means_in(*terms: Term, exactly: bool = False) -> tuple[Term, ...]:
    """Inner means come first. A mean inside `t < oo` is not among them.

    Unless asked for `exactly`, a condition leaves out the ranges and premises that do not bear on
    its mean. It then reads better, and says more.
    """
    found: dict[Term, tuple[Term, ...]] = {}

    def walk(term: Term) -> tuple[Term, ...]:
        if term not in found:
            found[term] = tuple(dict.fromkeys(conditions(term)))
        return found[term]

    def conditions(term: Term) -> Iterable[Term]:
        match term:
            case _ if is_finiteness(term):
                return
            case Term("implies", (premise, consequence)):
                yield from (*walk(premise), *under(premise, walk(consequence)))
            case Term("update"):  # A recurrence has a value only if these are finite.
                return
            case Term("if", (test, yes, no)):
                yield from (*walk(test), *under(test, walk(yes)))
                yield from under(make("not", test), walk(no))
            case Term(op, args):
                for arg in args:
                    if arg.op != "lambda":
                        yield from walk(arg)
                    elif any(part.op in MEANS for part in arg.subterms()):
                        yield from for_each(_read_on(term), arg)
                if op in MEANS:
                    yield make("lt", term, INFINITY)

    def for_each(domain: Term, function: Term) -> Iterable[Term]:
        x = fresh(f"{function.hint}?", element_sort(domain), domain, function)
        for c in walk(apply(function, x())):
            yield (
                make("forall", domain, bind(x, c, function.hint))
                if exactly or x in c.symbols
                else c
            )

    def under(premise: Term, conditions: Iterable[Term]) -> Iterable[Term]:
        limited = {symbol for symbol in premise.symbols if not symbol.arguments}
        is_kept = exactly or any(map(is_finiteness, premise.subterms()))
        for condition in conditions:
            bears = is_kept or not limited.isdisjoint(condition.symbols)
            yield make("implies", premise, condition) if bears else condition

    return tuple(dict.fromkeys(condition for term in terms for condition in walk(term)))
