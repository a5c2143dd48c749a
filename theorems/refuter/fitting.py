"""Moves a world inside the hypotheses, and its thresholds onto values that are really taken."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain

from theorems.evaluation.exact import OutOfWork
from theorems.evaluation.world import World
from theorems.refuter import outcomes
from theorems.refuter.choices import Choices
from theorems.refuter.parameters import (
    Gap,
    Parameter,
    bulk_parameters,
    entry_parameters,
    number_parameter,
    root,
)
from theorems.refuter.plan import LISTED, Clause, Plan, clauses
from theorems.refuter.probing import holds, indices, measured, updated
from theorems.refuter.spans import fractions
from theorems.terms.binding import apply, bind, transform
from theorems.terms.operators import operators
from theorems.terms.term import ONE, Sort, Symbol, Term, holds_members, is_infinite, make, number

_LAST_OUTCOME = Symbol("outcomes:", Sort.INTEGER)
_SLACKS = fractions("0 0 0 0 0 0 0 0 0 0 1 1/4")
_NUDGES = fractions("0 0 -1 -1 -1 1")
_FINENESS = fractions("1 1 1/10")


@lru_cache(maxsize=4096)
def _gap(clause: Clause) -> Term:
    """The least value of right side minus left, over the clause's binders."""

    def least(term: Term) -> Term:
        if term.op != "forall":
            return term
        domain, body = term.args
        if domain.op == "outcomes":
            k = Symbol(f"k:{term.depth}", Sort.INTEGER)
            body = bind(k, apply(body, outcomes.outcome(k())))
            domain = make("range", 0, _LAST_OUTCOME())
        elif domain.op == "range":
            low, high = domain.args
            domain = make("range", low, make("min", high, low + (LISTED - 1)))
        return make("inf", domain, Term("lambda", (least(body.args[0]),)))

    left, right = clause.condition.args
    # A side without a bound variable stays outside, so that solving for it loops only once.
    inside = [side for side in (right, -left) if side.loose]
    outside = [side for side in (right, -left) if not side.loose]
    if inside:
        outside.append(least(Clause(clause.domains, make("add", *inside)).whole))
    return outcomes.realized(make("add", *outside))


def _instances(plan: Plan, clause: Clause, world: World) -> Iterator[Clause]:
    """A clause for each index, where each index may need a parameter of its own."""
    separate = clause.condition.op == "eq" or not clause.symbols.isdisjoint(plan.sequences)
    for position, domain in enumerate(clause.domains):
        if separate and domain.op == "range" and not domain.loose:
            body = Clause(clause.domains[position + 1 :], clause.condition).whole
            for i in indices(domain, world)[: 2 * LISTED]:
                instance = apply(Term("lambda", (body,)), number(i))
                for part in clauses(instance, clause.domains[:position]):
                    yield from _instances(plan, part, world)
            return
    yield clause


class Fitter:
    """Each parameter is spent on one clause, so that later clauses leave earlier ones true.

    Raises OutOfWork once its probes have taken more than `work` in all.
    """

    def __init__(self, plan: Plan, choices: Choices, work: int):
        self.plan, self.choices, self.work = plan, choices, work
        self.spent: set[Hashable] = set()

    def _probe(self, term: Term, world: World) -> Fraction | None:
        value, work = measured(term, self.plan.statement, world)
        self.work -= work
        if self.work < 0:
            raise OutOfWork
        return value

    def fit_sizes(self, world: World) -> World:
        """Meet the clauses about sizes alone, before anything of those sizes is drawn."""
        for clause in self.plan.clauses:
            if clause.symbols <= self.plan.sizes:
                world = self._fit(clause, world, clause)
        self.spent |= {symbol.name for symbol in self.plan.sizes}
        return world

    def fit(self, world: World) -> World:
        def order(clause: Clause) -> int:
            if clause.condition.op == "eq":
                return 0
            return 2 if clause.symbols <= set(self.plan.numbers) else 1

        for general in sorted(self.plan.clauses, key=order):
            for clause in _instances(self.plan, general, world):
                world = self._fit(clause, world, general)
        return world

    def _numbers(self, term: Term, world: World) -> list[Parameter]:
        named = [part.data for part in term.subterms() if part.data in self.plan.numbers]
        return [number_parameter(self.plan, world, symbol) for symbol in named]

    def _with_outcomes(self, term: Term, world: World) -> World:
        if _LAST_OUTCOME not in term.symbols:
            return world
        count, tables = outcomes.covering(self.plan.statement, world)
        return updated(world, {**tables, _LAST_OUTCOME.name: Fraction(count - 1)})

    def _along(self, term: Term, parameter: Parameter, fixed: World | None) -> Gap:
        """`term` as a function of the parameter. In `fixed`, its other parts are computed once."""
        if fixed is None:
            return lambda t: self._probe(term, self._with_outcomes(term, parameter.set_to(t)))

        unknown: list[Term] = []

        def fold(node: Term, _: int) -> Term | None:
            if any(symbol.name == parameter.name for symbol in node.symbols):
                return None
            if node.loose or not _is_worth_computing(node):
                return node
            value = None if unknown else self._probe(node, fixed)
            if value is None:
                unknown.append(node)
            return node if value is None else number(value)

        folded = transform(term, fold)
        if unknown:
            return lambda _: None
        return lambda t: self._probe(
            folded, updated(fixed, {parameter.name: parameter.set_to(t).values[parameter.name]})
        )

    def _fit(self, clause: Clause, world: World, general: Clause) -> World:
        relation, plan = clause.condition.op, self.plan
        if relation not in ("le", "lt", "eq") or not outcomes.is_realized(term := _gap(clause)):
            return world
        fixed = self._with_outcomes(term, world)
        gap = self._probe(term, fixed)
        if gap is None:
            return world
        met = gap == 0 if relation == "eq" else gap > 0 if relation == "lt" else gap >= 0
        place = plan.clauses.index(general)
        slack = self.choices.among(("slack", place), _SLACKS) if relation != "eq" else Fraction(0)
        # A bound on a law, class or table is made tight even when it already holds.
        modelled = any(s.is_random or s.sort == Sort.SET for s in clause.symbols)
        bounding = relation == "le" and (modelled or bool(clause.domains))
        if met and (not bounding or slack):
            return world
        parameters = [*entry_parameters(plan, world, term), *self._numbers(term, world)]
        single = [parameter for parameter in parameters if parameter.key not in self.spent]
        bulk = () if met else bulk_parameters(plan, world, clause.condition)
        if relation == "lt":
            slack = slack or Fraction(1)
        for parameter in chain(single, bulk):
            along = cache(self._along(term, parameter, fixed if parameter in single else None))
            for margin in dict.fromkeys((slack, slack / 16)):
                t = root(_lowered(along, margin), parameter)
                if t is None or t not in parameter.span or (parameter.whole and t.denominator > 1):
                    continue
                if relation == "eq" and along(t) != 0:
                    continue
                self.spent.add(parameter.key)
                return parameter.set_to(t)
        return world

    def aim(self, world: World) -> World:
        """Put the threshold of an event on, or just off, a value that its other side takes."""
        plan, choices = self.plan, self.choices
        if not plan.events or choices.among("aim", (True,) * 7 + (False,)) is False:
            return world
        first = choices.among("event", (0, 0, *range(len(plan.events))))
        plain = [c.whole for c in plan.clauses if c.symbols <= set(plan.numbers)]
        used = {
            s.name for c in plan.clauses if not c.symbols <= set(plan.numbers) for s in c.symbols
        }
        aimed: set[Hashable] = set()
        for event, domains in plan.events[first:] + plan.events[:first]:
            term = _event_gap(event, domains)
            if not outcomes.is_realized(term):
                continue
            parameters = [
                parameter
                for parameter in self._numbers(term, world)
                if not parameter.whole
                and parameter.key not in aimed
                and parameter.name not in used & self.spent
            ]
            if not parameters:
                continue
            parameter = choices.among(("threshold", len(aimed)), parameters)
            aimed.add(parameter.key)
            for attempt in range(3):
                key = ("outcome", parameter.name, attempt)
                fixed = updated(world, outcomes.extreme(plan.statement, world, choices, key))
                t = root(self._along(term, parameter, fixed), parameter)
                if t is None:
                    break
                strict = event.op in ("lt", "gt")
                nudge = choices.among((key, "nudge"), _NUDGES[2:5] * strict + _NUDGES)
                t = _beside(t, nudge * choices.among((key, "fine"), _FINENESS))
                if t in parameter.span and all(
                    holds(c, plan.statement, parameter.set_to(t)) for c in plain
                ):
                    world = parameter.set_to(t)
                    break
        return world


def _is_worth_computing(term: Term) -> bool:
    """Arithmetic, or a number that no function gives: a function's value would be rounded."""
    operator = operators().get(term.op)
    if operator is None or operator.signature.result != Sort.REAL:
        return False
    return operator.function is None or term.op in ("div", "neg", "abs")


def _lowered(gap: Gap, margin: Fraction) -> Gap:
    return lambda t: None if (value := gap(t)) is None else value - margin


def _beside(value: Fraction, nudge: Fraction) -> Fraction:
    """A decimal next to `value`, below it for a negative `nudge`, nearer for a small one."""
    if not nudge:
        return value
    step = abs(nudge) / 100
    while 0 < abs(value) < 10 * step:
        step /= 10
    return (value // step + 1) * step if nudge > 0 else (-(-value // step) - 1) * step


@lru_cache(maxsize=1024)
def _event_gap(event: Term, domains: tuple[Term, ...]) -> Term:
    """The difference of an event's sides at one outcome, and at the first of any other binder."""
    term = event.args[0] - event.args[1]
    for _ in domains:
        term = Term("lambda", (term,))
    values: list[Term] = []
    for domain in domains:
        for _ in values:
            domain = Term("lambda", (domain,))
        domain = apply(domain, *values)
        if domain.op == "outcomes":
            values.append(outcomes.outcome())
        elif domain.op in ("range", "interval"):
            values.append(domain.args[is_infinite(domain.args[0])])
        elif holds_members(domain):
            values.append(make("some", domain, Term("lambda", (Term("and"),))))
        else:
            values.append(ONE)
    return outcomes.realized(apply(term, *values))
