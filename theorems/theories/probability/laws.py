"""Chooses how to run through the outcomes, by the shape of a term and the kind of its values.

Each fast law gives what enumeration would give, and notes its name in `Evaluator.laws_used`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.families import Coins, Uniform
from theorems.evaluation.shapes import Scope, is_bound, is_member_value, is_read, loose, values_read
from theorems.evaluation.space import Outcome, Start
from theorems.evaluation.truth import Truth
from theorems.numbers import ONE, ZERO, Real, Undecided, Undefined
from theorems.terms.term import Term
from theorems.theories.classes import memorizing, singletons, voting
from theorems.theories.probability import convolution, projection, symmetry, tallies

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

T = TypeVar("T")
Summaries = tuple[convolution.Statistics, list[tuple[fmpq, convolution.Vector]]]


def average(evaluator: Evaluator, term: Term, scope: Scope) -> Real:
    """The value of a P, E or Var."""
    known = _sources(evaluator, term, scope[term.args[2].data], scope) if term.args[1:] else ()

    def computed() -> Real:
        if term.args[1:]:
            return _conditional(evaluator, term, known, scope)
        return _unconditional(evaluator, term.op, term.args[0].args[0], (Outcome(), *scope))

    read = tuple(value for part in term.args[:2] for value in values_read(part, scope))
    if not all(isinstance(value, fmpq) for value in read):
        return computed()
    key = term, numbers.key(read), *map(numbers.key, known)
    value: Real | None = evaluator.shared.get(key)
    if value is None:
        value = evaluator.shared[key] = computed()
    return value


def _sources(evaluator: Evaluator, term: Term, outcome: Outcome, scope: Scope) -> Scope:
    vectors = term.args[1].args[0].args
    return tuple(evaluator.vector(vector, (outcome, *scope)) for vector in vectors)


def _observed(evaluator: Evaluator, op: str, body: Term, scope: Scope) -> Real:
    if op == "P":
        return ONE if evaluator.decided(body, scope) else ZERO
    return evaluator.real(body, scope)


def _unconditional(evaluator: Evaluator, op: str, body: Term, scope: Scope) -> Real:
    """P, E or Var of `body` over the outcome that is innermost in `scope`."""
    if op != "Var" and (ruled := _by_rule(evaluator, op, body)) is not None:
        return ruled
    if evaluator.fast and op != "P":
        result = convolution.factorized(evaluator, op, body, scope)
        if result is not None:
            evaluator.laws_used.add("factorization")
            return result
    law = _fast(evaluator, body, scope, 0, op)
    if isinstance(law, Real):
        return law
    values = _run(evaluator, law, scope[0], lambda: _observed(evaluator, op, body, scope))
    return convolution.moment(evaluator, op, list(values))


def _by_rule(evaluator: Evaluator, op: str, body: Term) -> Real | None:
    """P or E, from an equal term that reads the outcome through plain sums, or not at all."""
    if not (evaluator.fast and body.loose == 1):
        return None
    if evaluator.classes:
        if (plain := singletons.without_counts(evaluator, body)) is not body:
            evaluator.laws_used.add("one member")
            return evaluator.real(Term(op, (Term("lambda", (plain,)),)))
        if (cases := voting.by_cases(evaluator, op, body)) is not None:
            evaluator.laws_used.add("vote")
            return evaluator.real(cases)
        if (value := memorizing.average(evaluator, op, body)) is not None:
            return value
    with suppress(Undefined, Undecided):
        if (plain := tallies.by_tallies(evaluator, body)) is not body:
            evaluator.laws_used.add("tallies")
            return evaluator.real(Term(op, (Term("lambda", (plain,)),)))
    return None


def surely_by_rule(evaluator: Evaluator, condition: Term) -> Truth | None:
    """The truth of a condition on a learner at every outcome, each of which has a weight."""
    if condition.symbols.isdisjoint(evaluator.learners):
        return None
    enough = voting.by_members(evaluator, condition)
    with suppress(Undefined, Undecided):
        chance = _by_rule(evaluator, "P", Term("not", (enough,)))
        if chance is not None and numbers.sign(chance) == 0:
            return Truth.TRUE
        if chance is not None:
            return Truth.FALSE if enough is condition else Truth.UNDECIDED
    return None


def outcomes(
    evaluator: Evaluator, term: Term, scope: Scope, outcome: int, function: Callable[[], T]
) -> Iterator[tuple[fmpq, T]]:
    """`function`, which may look at `term` only, with weights up to a common factor."""
    law = _fast(evaluator, term, scope, outcome, None)
    assert not isinstance(law, Real)
    return _run(evaluator, law, scope[outcome], function)


def _run(
    evaluator: Evaluator,
    law: Summaries | Iterator[Start] | None,
    outcome: Outcome,
    function: Callable[[], T],
) -> Iterator[tuple[fmpq, T]]:
    if not isinstance(law, tuple):
        yield from evaluator.space.enumerate(lambda _: function(), outcome, law)
        return
    for weight, values in law[1]:
        convolution.summarize(outcome, law[0], values)
        yield weight, function()


def _fast(
    evaluator: Evaluator, term: Term, scope: Scope, outcome: int, op: str | None
) -> Summaries | Iterator[Start] | Real | None:
    """Summaries or partial outcomes to run through, or at once the average that `op` names."""
    if outcome not in loose(term):
        return None
    if not evaluator.fast:
        return symmetry.count_vectors(evaluator, term, outcome) if evaluator.sorts_samples else None
    used = evaluator.laws_used
    if coins := _extreme_coin(evaluator, term, scope, outcome):
        used.add("coins")
        return coins
    if patterns := symmetry.occupancy_patterns(evaluator, term, outcome):
        used.add("occupancy")
        return patterns
    found = convolution.statistics(evaluator, term, scope, outcome, convolution.is_sum)
    groups = convolution.summands(evaluator, found, scope[outcome]) if found else None
    if found and groups is not None:
        if op in ("P", "E"):
            value = convolution.binomial_average(evaluator, op, term, scope, found, groups)
            if value is not None:
                used.add("binomial")
                return value
        is_on_a_line = len(found) == 1
        if (
            op
            and not is_on_a_line
            and (merged := projection.onto_a_line(evaluator, term, scope, found, groups))
        ):
            used.add("projection")
            groups, is_on_a_line = merged, True
        if law := convolution.convolution(evaluator, groups, len(found)):
            used.add("convolution")
            if not (op == "P" and is_on_a_line and len(law) > 32):
                return found, law
            runs = convolution.stretches(
                evaluator, term, scope, found, len(law) - 1, lambda k: law[k][1]
            )
            inside = sum((w for low, high in runs for w, _ in law[low : high + 1]), ZERO)
            return inside / sum((weight for weight, _ in law), ZERO)
    if counts := symmetry.count_vectors(evaluator, term, outcome):
        used.add("count vectors")
    return counts


def _extreme_coin(evaluator: Evaluator, term: Term, scope: Scope, outcome: int) -> Summaries | None:
    """The law of a sup or inf over independent coins, as a product of distribution functions."""
    if not any(isinstance(value, Coins) for value in evaluator.world.values.values()):
        return None

    def wanted(node: Term, outcome: int) -> bool:
        if node.op not in ("sup", "inf") or node.args[0].op != "symbol":
            return False
        family = evaluator.world.values.get(node.args[0].data.name)
        return isinstance(family, Coins) and _reads_own_coin(
            evaluator, node.args[1].args[0], family, 0, outcome + 1
        )

    found = convolution.statistics(evaluator, term, scope, outcome, wanted)
    if not found or len(found) > 1:
        return None
    (((extreme, _), outer),) = found.items()
    body, place = extreme.args[1].args[0], outer.index(scope[outcome]) + 1
    laws = []
    for member in sets.elements(evaluator, extreme.args[0], outer):
        law = _exact_law(evaluator, body, (member, *outer), place)
        if law is None:
            return None
        laws.append(law)
    values = sorted({value for law in laws for value in law}, reverse=extreme.op == "inf")
    reached, before, result = [ZERO] * len(laws), ZERO, []
    for value in values:
        reached = [mass + law.get(value, ZERO) for mass, law in zip(reached, laws, strict=True)]
        within = evaluator.product(reached)
        if not isinstance(within, fmpq):
            return None
        if within > before:
            result.append((within - before, (value,)))
        before = within
    return found, list(result)


def _exact_law(
    evaluator: Evaluator, term: Term, scope: Scope, outcome: int
) -> dict[fmpq, fmpq] | None:
    law: dict[fmpq, fmpq] = defaultdict(fmpq)
    try:
        for weight, value in outcomes(
            evaluator, term, scope, outcome, lambda: evaluator.real(term, scope)
        ):
            if not isinstance(value, fmpq):
                return None
            law[value] += weight
    except (Undefined, Undecided):
        return None
    return law


def _reads_own_coin(
    evaluator: Evaluator, term: Term, family: Coins, member: int, outcome: int
) -> bool:
    """Whether all that `term` learns from the outcome is the member's own bit of uniform points."""
    if outcome not in loose(term):
        return True
    evaluator.spend(1)
    own = is_member_value(term) and is_bound(term.args[0], member) and is_read(term.args[1])
    read = term.args[1] if own else term
    if is_read(read):
        place = evaluator.space.sample_of(read.data.name)
        if place is None or any(outcome in loose(index) for index in read.args[:-1]):
            return False
        if place[1]:
            return isinstance(evaluator.space.weights[place[0]], Uniform)
        return own and evaluator.space.bits(place[0]) == family.size
    under = term.op == "lambda"
    return term.op != "bound" and all(
        _reads_own_coin(evaluator, arg, family, member + under, outcome + under)
        for arg in term.args
    )


def _conditional(evaluator: Evaluator, term: Term, known: Scope, scope: Scope) -> Real:
    """An average over the outcomes at which the sources have the `known` values."""
    body, space = term.args[0].args[0], evaluator.space
    names = [_whole_variable(evaluator, vector) for vector in term.args[1].args[0].args]
    # Any other source must be seen to have a value at every outcome.
    whole = set(names) if evaluator.fast and None not in names else set()
    # A draw that the sources determine need not be drawn again.
    drawn = scope[term.args[2].data].atoms
    frozen = {d: atom for d, atom in drawn.items() if whole.issuperset(space.factors[d[0]].names)}

    def value(outcome: Outcome) -> Real | None:
        if _sources(evaluator, term, outcome, scope) != known:
            return None
        return _observed(evaluator, term.op, body, (outcome, *scope))

    law = space.enumerate(value, starts=[(frozen, ONE)])
    return convolution.moment(
        evaluator, term.op, [(weight, v) for weight, v in law if v is not None]
    )


def _whole_variable(evaluator: Evaluator, source: Term) -> str | None:
    """The name of the random variable, if `source` is all the values of one."""
    domain, entry = source.args[0], source.args[1].args[0]
    if not (is_read(entry) and is_bound(entry.args[-1], 1)) or domain.loose:
        return None
    name: str = entry.data.name
    indices = evaluator.space.indices[name]
    is_whole = indices is None or (
        is_bound(entry.args[0], 0) and evaluator.integers(domain, ()) == indices
    )
    return name if is_whole else None
