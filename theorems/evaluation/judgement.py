"""Whether a statement holds in one world. No tolerance enters anywhere."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Overflow
from enum import StrEnum
from functools import partial
from typing import Any

from flint import arb, ctx, fmpq

from theorems import numbers
from theorems.evaluation.exact import DEFAULT_WORK, Evaluator
from theorems.evaluation.families import Structured
from theorems.evaluation.shapes import Scope, remembered
from theorems.evaluation.space import Atom, Draw, Outcome
from theorems.evaluation.truth import OutOfWork, Truth
from theorems.evaluation.world import World, member_name
from theorems.numbers import Real, Undecided, Undefined, ball
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Statement
from theorems.terms.term import RELATIONS, Term, holds_members, is_finiteness
from theorems.theories.linear.coordinates import dimension_of, in_coordinates
from theorems.theories.linear.vectors import has_vectors
from theorems.theories.logic.instances import Binders, instances
from theorems.theories.probability.closed_forms import ClosedForms, with_finite_means
from theorems.theories.probability.prefixes import on_prefixes
from theorems.theories.reals.formulas import with_formulas

Kind = Callable[[Statement, World, int], Evaluator]
PRECISIONS = (64, 256, 2048)
_MOST_VALUES_SHOWN = 12
_ROUGH = _AT_LEAST, _AT_MOST = "at least", "at most"


class Status(StrEnum):
    HOLDS = "holds"
    AGREES = "agrees"  # the sides of <=, == or >= still overlap at top precision
    FAILS = "fails"
    UNDEFINED = "undefined"
    EXCLUDED = "excluded"  # a hypothesis is false or undefined
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Judgement:
    """`left` and `right` are the sides, as text, of the relation that failed or came closest.

    `detail` names that instance of a quantified conclusion, or says why there is no answer.
    `informative` means that some instance could have failed. `closeness` is the side that should
    be smaller over the other, when both are positive.
    """

    status: Status
    informative: bool = False
    left: str = ""
    right: str = ""
    detail: str = ""
    closeness: float | None = None


_WORST_FIRST = (Status.FAILS, Status.UNDEFINED, Status.UNDECIDED, Status.AGREES, Status.HOLDS)
_STATUS = {
    Truth.TRUE: Status.HOLDS,
    Truth.FALSE: Status.FAILS,
    Truth.UNDEFINED: Status.UNDEFINED,
    Truth.UNDECIDED: Status.UNDECIDED,
}


@dataclass(frozen=True)
class _Instance:
    status: Status
    informative: bool = False
    reason: str = ""
    sides: tuple[Real, Real] | None = None
    descending: bool = False
    gap: float = 2.0  # the distance between the sides over their size, only to rank instances
    scope: Scope = ()
    binders: Binders = ()


@dataclass(frozen=True)
class _Drawn:
    """What an outcome held when an instance was judged."""

    atoms: Mapping[Draw, Atom]
    summaries: Mapping[tuple[Term, Scope], Real]


def judge(
    statement: Statement, world: World, work: int = DEFAULT_WORK, kind: Kind = Evaluator
) -> Judgement:
    """Raises InvalidWorld if the world breaks the statement's declarations."""
    statement = with_formulas(statement, world)
    if (finite := on_prefixes(statement)) is None:
        return Judgement(Status.UNDECIDED, detail="no world has these sequences")
    statement = finite
    if world.laws:
        statement = with_finite_means(statement)
    if has_vectors(statement):
        statement = in_coordinates(statement, dimension_of(world))
    try:
        for bits in PRECISIONS:
            with numbers.precision(bits):
                judgement = _judge(statement.unfolded, world, work, kind)
            if judgement.status not in (Status.UNDECIDED, Status.AGREES):
                break
    except OutOfWork:
        return Judgement(Status.UNDECIDED, detail="the case is too large to evaluate")
    is_rough = any(side.startswith(_ROUGH) for side in (judgement.left, judgement.right))
    if judgement.status == Status.FAILS and is_rough and work >= DEFAULT_WORK:
        # A counterexample is shown, so it is worth more digits.
        with suppress(OutOfWork), numbers.precision(max(bits, PRECISIONS[1])):
            finer = _judge(statement.unfolded, world, work, kind)
            return finer if finer.status == Status.FAILS else judgement
    return judgement


def _judge(statement: Statement, world: World, work: int, kind: Kind) -> Judgement:
    try:
        evaluator = (ClosedForms if world.laws else kind)(statement, world, work)
        # A term without a value stands for no number, which is no fault of the statement.
        for value in world.values.values():
            if isinstance(value, Term):
                evaluator.real(value)
    except Undefined as error:
        return Judgement(Status.EXCLUDED, detail=str(error))
    except Undecided as error:
        return Judgement(Status.UNDECIDED, detail=str(error))
    confirmed = True
    # Small hypotheses first: one of them may exclude a case that is too large for the others.
    for hypothesis in sorted(statement.hypotheses, key=lambda term: term.size):
        truth = evaluator.truth(hypothesis)
        if truth in (Truth.FALSE, Truth.UNDEFINED):
            return Judgement(Status.EXCLUDED)
        confirmed &= truth is Truth.TRUE
    if not confirmed:
        return Judgement(Status.UNDECIDED, detail="a hypothesis cannot be confirmed")
    return _report(evaluator, _worst(evaluator, Term("and", statement.conclusions), (), ()))


def _worst(evaluator: Evaluator, term: Term, scope: Scope, binders: Binders) -> _Instance:
    def rank(instance: _Instance) -> tuple[int, bool, float]:
        return _WORST_FIRST.index(instance.status), not instance.informative, instance.gap

    found: Iterable[_Instance | Truth]
    found = instances(evaluator, term, scope, partial(_instance, evaluator), binders)
    worst, informative = _Instance(Status.HOLDS, gap=3.0), False
    for item in found:
        # A bare truth stands for instances that were not looked at, so it is not informative.
        instance = _without_sides(evaluator, item, False) if isinstance(item, Truth) else item
        informative |= instance.informative
        worst = min(worst, instance, key=rank)
        if worst.status == Status.FAILS:
            break
    answered = worst.status not in (Status.UNDEFINED, Status.UNDECIDED)
    return replace(worst, informative=informative and answered)


def _without_sides(evaluator: Evaluator, truth: Truth, seen: bool = True) -> _Instance:
    reason = evaluator.why_undefined if truth is Truth.UNDEFINED else ""
    return _Instance(_STATUS[truth], seen and truth in (Truth.TRUE, Truth.FALSE), reason)


def _instance(evaluator: Evaluator, term: Term, scope: Scope, binders: Binders) -> _Instance:
    if term.op == "implies":
        premise = evaluator.truth(term.args[0], scope)
        if premise in (Truth.FALSE, Truth.UNDEFINED):
            return _Instance(Status.HOLDS, gap=3.0)
        inner = _worst(evaluator, term.args[1], scope, binders)
        if premise is Truth.TRUE:
            return inner
        if inner.status == Status.HOLDS:
            return replace(inner, informative=False)
        return _Instance(Status.UNDECIDED, reason="a condition cannot be decided")
    evaluator.why_undefined = ""
    if term.op in RELATIONS and not is_finiteness(term):
        instance = _relation(evaluator, term, scope)
    else:
        instance = _without_sides(evaluator, evaluator.truth(term, scope))
    if _asks_if_finite(term):
        # Under the laws of one case, a mean may have had no way to be infinite.
        fails = instance.status == Status.FAILS
        reason = evaluator.why_undefined if fails else instance.reason
        instance = replace(instance, informative=fails, reason=reason)
    if not binders:
        return instance
    kept = tuple(
        _Drawn(v.atoms, v.known if v.summarized else {}) if isinstance(v, Outcome) else v
        for v in scope
    )
    return replace(instance, scope=kept, binders=binders)


@remembered
def _asks_if_finite(term: Term) -> bool:
    return any(map(is_finiteness, term.subterms()))


def _relation(evaluator: Evaluator, term: Term, scope: Scope) -> _Instance:
    try:
        left, right = (evaluator.real(side, scope) for side in term.args)
    except Undefined as error:
        return _Instance(Status.UNDEFINED, reason=str(error))
    except Undecided as error:
        return _Instance(Status.UNDECIDED, reason=str(error))
    size, difference = abs(ball(left)) + abs(ball(right)), ball(left) - ball(right)
    try:
        status = _STATUS[evaluator.compared(term, left, right, scope)]
    except Undecided as error:
        # Wide balls overlap whatever the truth is.
        narrow = difference.rad() < (1 + size.mid()) * arb(2) ** (-ctx.prec // 2)
        if term.op in ("lt", "gt", "ne") or not narrow:
            return _Instance(Status.UNDECIDED, reason=str(error), sides=(left, right))
        status = Status.AGREES
    descending = term.op in ("ge", "gt")
    small, large = (right, left) if descending else (left, right)
    if term.args[descending].op in having(Trait.PROBABILITY) and term.op not in ("eq", "ne"):
        informative = small > 0 and large < 1
    else:
        informative = any(side > 0 or side < 0 for side in (left, right))
    gap = float(abs(difference).mid() / size.mid()) if size > 0 else 0.0
    return _Instance(
        status, informative or status == Status.FAILS, "", (left, right), descending, gap
    )


def _report(evaluator: Evaluator, instance: _Instance) -> Judgement:
    where = _where(evaluator, instance)
    detail = ", ".join(filter(None, [instance.reason, where and f"where {where}"]))
    if instance.sides is None:
        return Judgement(instance.status, instance.informative, detail=detail)
    small, large = instance.sides[::-1] if instance.descending else instance.sides
    closeness = min(float(ball(small) / ball(large)), 1e300) if small > 0 and large > 0 else None
    left, right = _texts(*instance.sides)
    return Judgement(instance.status, instance.informative, left, right, detail, closeness)


def _where(evaluator: Evaluator, instance: _Instance) -> str:
    drawn, bound = [], []
    for binder, value in reversed(list(zip(instance.binders, instance.scope, strict=True))):
        domain, name = binder.args[0], binder.args[1].hint
        if isinstance(value, _Drawn):
            drawn += evaluator.space.describe(value.atoms)
            drawn += [f"{evaluator.text(t)} = {_text(v)}" for (t, _), v in value.summaries.items()]
        else:
            bound.append(f"{name} = {_element(evaluator, domain, value)}")
    if len(drawn) > _MOST_VALUES_SHOWN:
        drawn[_MOST_VALUES_SHOWN:] = ["..."]
    return ", ".join(drawn + bound)


def _element(evaluator: Evaluator, domain: Term, value: Any) -> str:
    if isinstance(value, tuple):
        return "{" + ", ".join(_element(evaluator, domain, x) for x in value) + "}"
    if isinstance(value, fmpq) and value in evaluator.sequences:
        return (
            "["
            + ", ".join(_element(evaluator, domain, x) for x in evaluator.entries_of(value)[1])
            + "]"
        )
    while domain.op in ("subsets", "filter", "union", "intersection"):
        domain = domain.args[0]
    first = domain.args[0] if domain.op != "symbol" and domain.args else domain
    if domain.op != "image" and holds_members(domain) and first.data.name in evaluator.classes:
        family, row = evaluator.row_of(value)
        return family.name_of(row) if isinstance(family, Structured) else member_name(row)
    return _text(value)


def _texts(left: Real, right: Real) -> tuple[str, str]:
    """Both sides, with enough digits to differ if they do."""
    digits = 6
    if left < right or left > right:
        gap = ball(left - right).abs_lower()
        ratio = max(abs(ball(left)).mid(), abs(ball(right)).mid()) / gap
        if ratio.is_finite() and ratio > 10_000:
            digits = min(int(float(ratio.log() / arb(10).log())) + 3, 1000)
    with numbers.precision(max(ctx.prec, 4 * digits + 32)):
        return _side(left, right, digits), _side(right, left, digits)


def _side(value: Real, other: Real, digits: int) -> str:
    """Of a value that is only enclosed, the end that faces the other side."""
    is_rough = isinstance(value, arb) and value.rel_accuracy_bits() < 10
    if not (is_rough and (value > other or value < other)):
        return _text(value, digits)
    is_above = value > other
    end = ball(value).lower() if is_above else ball(value).upper()
    digits -= 2 * (100 * abs(end - other) > abs(end))
    rounding = Context(digits, ROUND_FLOOR if is_above else ROUND_CEILING, MIN_EMIN, MAX_EMAX)
    try:
        rounded = rounding.create_decimal(end.str(2 * digits + 8, radius=False))
    except Overflow:  # Its exponent has over 18 digits.
        return _text(value, digits)
    return f"{_AT_LEAST if is_above else _AT_MOST} {rounded:g}"


def _text(value: Real, digits: int = 6) -> str:
    if isinstance(value, fmpq) and value.height_bits() < 24:
        return str(value)
    if ball(value).contains(0):
        return "0" if value == 0 else "about 0"
    # Quadrature may give fewer digits than are asked for.
    digits = min(digits, max(1, ball(value).rel_accuracy_bits() * 3 // 10))
    return ball(value).mid().str(digits, radius=False)
