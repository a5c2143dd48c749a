"""How it is said that a mean is finite."""

import re
from collections.abc import Callable, Sequence

from theorems.terms.binding import shift
from theorems.terms.term import Term, make
from theorems.terms.text import to_text


def mean_text(condition: Term, show: Callable[[Term], str] = to_text) -> str:
    """The mean of a condition that ends in `< oo`: `E[X^2]`, or `E[exp(t*X)] for t when t < 1`."""
    premise, _, text = show(_flat(condition)).rpartition(": ")
    mean, _, binders = text.rpartition(" < oo")
    return f"{mean}{binders} {premise}".strip()


def is_finite(mean: str) -> str:
    return re.sub(r"(?<=[])])(?= for | when |$)", " is finite", mean, count=1)


def assumption_lines(assuming: Sequence[str], assumes_measurable: bool) -> list[str]:
    """What a proof takes for granted, as it is said wherever its verdict is shown."""
    suprema = ["suprema and choices over infinite sets are measurable"] * assumes_measurable
    return [f"assuming {text}" for text in (*map(is_finite, assuming), *suprema)]


def _flat(condition: Term) -> Term:
    """With every for-all outside every premise, which is how the notation can write it."""
    match condition:
        case Term("forall", (domain, function)):
            return condition.with_args((domain, function.with_args((_flat(function.args[0]),))))
        case Term("implies", (premise, rest)):
            match rest := _flat(rest):
                case Term("forall", (domain, function)):
                    inner = _flat(make("implies", shift(premise, 1), function.args[0]))
                    return rest.with_args((domain, function.with_args((inner,))))
                case Term("implies", (second, last)):
                    return make("implies", make("and", premise, second), last)
            return make("implies", premise, rest)
    return condition
