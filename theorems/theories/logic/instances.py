"""The instances of a quantified condition, leaving out those that repeat others."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from theorems.evaluation import sets
from theorems.evaluation.families import Structured
from theorems.evaluation.shapes import Scope, by_member_value, is_read, loose
from theorems.evaluation.space import Outcome
from theorems.evaluation.truth import Truth, every
from theorems.numbers import Undecided, Undefined
from theorems.terms.term import Term
from theorems.theories.classes import memorizing
from theorems.theories.probability import laws
from theorems.theories.probability.symmetry import same_at_every_index

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

T = TypeVar("T")
# The `forall` terms entered so far, innermost first like the scope.
Binders = tuple[Term, ...]
_FEW_MEMBERS = 32


def instances(
    evaluator: Evaluator,
    term: Term,
    scope: Scope,
    look: Callable[[Term, Scope, Binders], T],
    binders: Binders = (),
    outcome: int | None = None,
) -> Iterator[T | Truth]:
    """What `look` says of each conjunct at each instance, or a truth for many at once.

    "For every outcome" is carried inward as `outcome`, so that only what a conjunct reads is drawn.
    """
    evaluator.spend(1)
    if term.op == "and":
        for part in term.args:
            yield from instances(evaluator, part, scope, look, binders, outcome)
    elif outcome is not None and not (
        evaluator.fast
        and term.op == "forall"
        and term.args[0].op != "outcomes"
        and outcome not in loose(term.args[0])
    ):

        def here() -> list[T | Truth]:
            return list(instances(evaluator, term, scope, look, binders))

        for _, found in laws.outcomes(evaluator, term, scope, outcome, here):
            yield from found
    elif term.op == "forall":
        try:
            yield from _quantified(evaluator, term, scope, look, binders, outcome)
        except Undefined as error:
            evaluator.why_undefined = str(error)
            yield Truth.UNDEFINED
        except Undecided:
            yield Truth.UNDECIDED
    else:
        yield look(term, scope, binders)


def _quantified(
    evaluator: Evaluator,
    term: Term,
    scope: Scope,
    look: Callable[[Term, Scope, Binders], T],
    binders: Binders,
    outcome: int | None,
) -> Iterator[T | Truth]:
    domain, body = term.args[0], term.args[1].args[0]
    binders = (term, *binders)
    if domain.op == "outcomes":
        if not term.loose and (truth := laws.surely_by_rule(evaluator, body)) is not None:
            yield truth
            return
        yield from instances(evaluator, body, (Outcome(), *scope), look, binders, 0)
        return
    inner = None if outcome is None else outcome + 1
    if evaluator.fast and _holds_for_both_values(evaluator, term, scope, outcome):
        evaluator.laws_used.add("two values")
        yield Truth.TRUE
        return
    family = _large_class(evaluator, domain) if evaluator.fast and not term.loose else None
    holds = memorizing.closed_value(evaluator, term) if family else None
    # A class that can be searched is, so that the member that fails is named.
    if family and holds is not None and (holds == 1 or family.width > _FEW_MEMBERS):
        yield Truth.TRUE if holds == 1 else Truth.FALSE
        return
    elements, complete = sets.candidates(evaluator, domain, body, scope)
    if same_at_every_index(evaluator, domain, body, inner):
        evaluator.laws_used.add("one index")
        elements = islice(elements, 1)
    for element in elements:
        yield from instances(evaluator, body, (element, *scope), look, binders, inner)
    if not complete:
        yield Truth.UNDECIDED


def _large_class(evaluator: Evaluator, domain: Term) -> Structured | None:
    family = evaluator.world.values.get(domain.data.name) if domain.op == "symbol" else None
    is_large = isinstance(family, Structured) and max(family.size, family.width) > _FEW_MEMBERS
    return family if is_large and isinstance(family, Structured) else None


def _holds_for_both_values(
    evaluator: Evaluator, term: Term, scope: Scope, outcome: int | None
) -> bool:
    """Whether a condition on one value f(z) of a large class is true for both of its values."""
    if (family := _large_class(evaluator, term.args[0])) is None:
        return False
    body, domains = term.args[1].args[0], list[Term]()
    while body.op == "forall" and len(domains) not in loose(body.args[0]):
        domains.append(body.args[0])
        body = body.args[1].args[0]
    split = by_member_value(body, len(domains), family.levels)
    if split is None:
        return False
    points, zero, one = split
    for point in points:
        if point.op != "bound" and not _is_drawn(evaluator, point, domains):
            zero = Term("and", (zero, Term("eq", (point, point))))
    both = Term("and", (zero, one))
    for inner in reversed(domains):
        both = Term("forall", (inner, Term("lambda", (both,))))
    found = instances(
        evaluator,
        both,
        (None, *scope),
        lambda part, at, _: evaluator.truth(part, at),
        outcome=None if outcome is None else outcome + 1,
    )
    return every(found) is Truth.TRUE


def _is_drawn(evaluator: Evaluator, point: Term, domains: list[Term]) -> bool:
    """Whether `point` is X[i] for an i that ranges over X's indices, and so has a value."""
    if not is_read(point) or point.args[0].op != "bound" or point.args[0].data >= len(domains):
        return False
    domain, name = domains[-1 - point.args[0].data], point.data.name
    return (
        domain.op == "range"
        and not domain.loose
        and evaluator.space.sample_of(name) is not None
        and evaluator.integers(domain, ()) == evaluator.space.indices[name]
    )
