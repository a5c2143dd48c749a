"""A relation without its slack. The tight one often has a case of equality to start from."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from theorems.prover import limits
from theorems.prover.algebra import TRANSPARENT, total
from theorems.terms.formulas import le, lt
from theorems.terms.term import Term


class Tightening(NamedTuple):
    """`relation` and `link` together imply the relation that was given."""

    relation: Term
    link: Term
    doubts: int


def summands(term: Term) -> list[Term]:
    return [s for arg in term.args for s in summands(arg)] if term.op == "add" else [term]


def _shortened(term: Term) -> Iterator[Term]:
    """`term` without one summand or one constant factor, at any depth outside binders."""
    for k, arg in reversed(list(enumerate(term.args))):
        is_scale = not arg.symbols and (term.op == "mul" or (term.op, k) == ("div", 1))
        if term.op == "add" or is_scale:
            rest = term.args[:k] + term.args[k + 1 :]
            yield term.with_args(rest) if rest[1:] else rest[0]
    for k, arg in enumerate(term.args if term.op in TRANSPARENT else ()):
        for shorter in _shortened(arg):
            yield term.with_args((*term.args[:k], shorter, *term.args[k + 1 :]))


def tightenings(
    relation: Term, is_true: Callable[[Term], bool], seems_true: Callable[[Term], bool]
) -> Iterator[Tightening]:
    """By a whole summand, whose sign `is_true` decides, and then by a part inside a side."""
    if relation.op not in ("le", "lt"):
        return

    def with_side(k: int, side: Term, op: str = relation.op) -> Term:
        return Term(op, (relation.args[0], side) if k else (side, relation.args[1]))

    for k in (1, 0):
        parts = summands(relation.args[k])
        for j, part in reversed(list(enumerate(parts)) if parts[1:] else []):
            rest, gain = total(parts[:j] + parts[j + 1 :]), part if k else -part
            # A constant, or a term with a symbol of its own, is the likeliest to be idle.
            doubts = int(bool(part.symbols) and part.symbols <= with_side(k, rest).symbols)
            if relation.op == "lt" and is_true(lt(0, gain)):
                yield Tightening(with_side(k, rest, "le"), lt(0, gain), doubts)
            elif is_true(le(0, gain)):
                yield Tightening(with_side(k, rest), le(0, gain), doubts)
    for k, side in enumerate(relation.args):
        whole = len(side.args) * (side.op == "add")
        for shorter in islice(_shortened(side), whole, limits.SLACK_PLACES):
            if seems_true(link := le(shorter, side) if k else le(side, shorter)):
                yield Tightening(with_side(k, shorter), link, 2)
