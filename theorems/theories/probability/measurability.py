"""Whether every averaged term is measurable by its shape.

What a statement declares is measurable: variables, functions, members and learners. So is all that
arithmetic, means and countable operations make of them. That leaves suprema, choices, traces and
covers over a set that may be uncountable.
"""

from collections.abc import Collection, Iterable
from functools import cache

from theorems.terms.formulas import finite
from theorems.terms.term import Term
from theorems.theories.covers import COVERS

_OVER_A_SET = {"forall", "sup", "some", "trace", "growth", "vcdim", "shatters", *COVERS}
_OVER_A_SET |= {"some_set", "filter", "image", "eventually", "lim", "converges"}
Indices = int  # a set of de Bruijn indices, a bit for each


def needs_measurability(formulas: Iterable[Term], hypotheses: Collection[Term]) -> bool:
    """Whether what is integrated out enters such an operation, over a set that may be infinite."""
    found = False

    def is_countable(domain: Term) -> bool:
        if domain.op in ("trace", "filter", "image"):
            return is_countable(domain.args[0])
        return (
            domain.op in ("range", "onward", "integers", "listed") or finite(domain) in hypotheses
        )

    @cache
    def variables(term: Term) -> tuple[Indices, Indices]:
        """The loose variables of a term, and those in which it may not be measurable."""
        nonlocal found
        loose, doubtful = (1 << term.data if term.op == "bound" else 0), 0
        for arg in term.args:
            part = variables(arg)
            loose, doubtful = loose | part[0], doubtful | part[1]
        if term.op == "lambda":
            return loose >> 1, doubtful >> 1
        if term.op in ("E", "integrable", "integral", "has_integral"):
            for function in term.args[:2]:
                found |= is_doubtful(function)
        is_uncountable = term.op in _OVER_A_SET and not is_countable(term.args[0])
        # A set that a quantifier binds is not declared, and may be any.
        is_uncountable |= term.op == "in" and term.args[1].op != "symbol"
        return loose, loose if is_uncountable else doubtful

    def is_doubtful(function: Term) -> bool:
        is_function = function.op == "lambda"
        return is_function and (
            variables(function.args[0])[1] & 1 == 1 or is_doubtful(function.args[0])
        )

    for formula in formulas:
        variables(formula)
    return found
