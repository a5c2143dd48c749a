"""The search for a counterexample under hypotheses over all reals or vectors.

Functions get formulas, numbers are fitted to them on a grid, and the case that is found is shrunk.
Only then is the kernel asked to confirm those hypotheses. Nothing here is trusted.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, product

from theorems import numbers
from theorems.checking.confirmation import PROOF_WORK, Confirmer, as_read_in, conditions_of, denied
from theorems.checking.proposals import Proposals
from theorems.checking.screening import NO_WORLD, Screen
from theorems.evaluation.judgement import Judgement, Status
from theorems.evaluation.meter import metered
from theorems.evaluation.world import Factor, World, law_of
from theorems.refuter import Case, Report
from theorems.refuter.choices import Choices
from theorems.refuter.fitting import Fitter
from theorems.refuter.plan import Plan
from theorems.refuter.probing import updated
from theorems.refuter.search import Search
from theorems.refuter.sources import Source, finite_parts
from theorems.refuter.spans import Span, fractions
from theorems.refuter.worlds import GENERATED_WORK, Bulk, WorldMaker
from theorems.terms.formulas import no
from theorems.terms.statement import Statement
from theorems.terms.term import FALSE, Symbol, Term, conjunction, is_evaluation
from theorems.theories.linear.coordinates import in_coordinates
from theorems.theories.logic.expansion import is_unbounded
from theorems.theories.probability import AVERAGES, MEANS
from theorems.theories.reals.formulas import with_formulas

_KEPT = 24  # choices of formulas
_ROUNDS, _MOST_ATOMS = 6, 64
_MORE, _SHARE = 3, 0.6  # times the examples, since few are tight; and of the work
_BRIEF_WORK, _WORK_AN_EXAMPLE, _MOST_WORK = 400_000, 20_000, 5_000_000
_DIMENSIONS, _LARGEST_SIZES = (1, 1, 2), (3, 3, 4, 12, 50)
_MULTIPLES = (Span(), Span(only=fractions("1 -1")))  # of the formula of a class
_HALF = Fraction(1, 2)
# What becomes of a value that was drawn, and the law of an independent factor of it.
_LAWS: dict[str, tuple[Callable[[Fraction], Fraction | int], dict[int, Fraction]]] = {
    "signs": (lambda x: 1 if x > 0 else -1, {1: _HALF, -1: _HALF}),
    "mirrored": (lambda x: x, {1: _HALF, -1: _HALF}),
    "geometric": (lambda _: 1, {k: _HALF ** min(k + 1, 5) for k in range(6)}),
    "uniform": (lambda _: 1, dict.fromkeys(range(1, 5), Fraction(1, 4))),
}
_FOR_MEANS = ("signs", "signs", "signs", "mirrored", "mirrored", "as drawn", "as drawn")
_FOR_TAILS = ("as drawn", "as drawn", "signs", "uniform", "geometric", "geometric")
_SCALES = fractions("1 1 1 2 1/2 4")


def refute(statement: Statement, examples: int, seed: int, total_work: float) -> Report:
    """It counts only the cases whose hypotheses the kernel has confirmed."""
    report = Report()
    for part in finite_parts(statement):
        report += _refute(part, examples, seed, total_work)
        if report.counterexample:
            break
    return report


def _refute(part: Statement, examples: int, seed: int, total_work: float) -> Report:
    is_quick, maker = examples < _KEPT, Maker(part, min(examples, _KEPT))
    # The denial of a true claim has no case at all, so it would use up whatever it is given.
    is_brief = is_quick or maker.statement != part
    work = min(_SHARE * total_work, _BRIEF_WORK if is_brief else _WORK_AN_EXAMPLE * examples)
    work = min(work, _MOST_WORK)
    confirmer = Confirmer({}, allowance := max(work, PROOF_WORK / 2))
    source, seen = _Source(maker, GENERATED_WORK, maker.too_large), list[Case]()
    with metered(work) as meter:
        for turn in range(_ROUNDS):
            search = Search(part, seed + turn, meter)
            found = search.run([source], examples * (1 if is_quick else _MORE)).counterexample
            seen += search.seen.values()
            if found is None or confirmer.work <= 0:
                break
            if (case := confirmer.case(maker.statement, found.world)).is_counterexample:
                return replace(Report.of(case), counterexample=case)
            maker.unproved |= {c for c, proof in confirmer.proofs.items() if proof is None}
    # Most cases share their conditions with others, so a few proofs confirm many.
    report, held = Report(), (case for case in seen if case.counts and not case.is_counterexample)
    confirmer.work = min(allowance, PROOF_WORK)
    for case in sorted(held, key=lambda case: not case.judgement.informative)[:examples]:
        if world := confirmer.confirmed(as_read_in(part, case.world), case.world, GENERATED_WORK):
            report += Report.of(replace(case, world=world))
            confirmer.work = min(confirmer.work, 0 if is_quick else PROOF_WORK / 5)
    return report


def confirming(part: Statement, work: int = GENERATED_WORK) -> Source:
    """For a property test: a world counts once the kernel has confirmed its hypotheses."""
    maker = Maker(part)
    return _Source(maker, work, maker.too_large, confirmer=Confirmer({}, PROOF_WORK))


@dataclass(frozen=True, eq=False)
class _Source(Source):
    """A counterexample is looked at on a finer grid, so that none is shrunk or proved in vain."""

    make: Maker
    confirmer: Confirmer | None = None

    def judged(self, statement: Statement, world: World) -> Case:
        case = super().judged(self.make.judged, world)
        if case.is_counterexample and not self.make.passes_again(world):
            return Case(world, Judgement(Status.EXCLUDED))
        if self.confirmer is None or not case.counts:
            return case
        plain = as_read_in(self.make.statement, world)
        if confirmed := self.confirmer.confirmed(plain, world, self.work):
            return replace(case, world=confirmed)
        return Case(world, Judgement(Status.UNDECIDED))


class Maker:
    """Called with choices, it gives a world in which the unbounded hypotheses seem to hold.

    An unbounded claim is denied in `statement`, as one more of them. `judged` has none of them.
    """

    def __init__(self, statement: Statement, kept: int = _KEPT):
        first = Proposals(in_coordinates(statement, 1).unfolded, kept)
        if any(map(first.is_screened, first.statement.conclusions)):
            statement = denied(statement)
        has_vectors = any(symbol.name in statement.vectors for symbol in statement.symbols)
        self.statement, self.dimensions = statement, _DIMENSIONS if has_vectors else (1,)
        self.proposals = {
            dimension: Proposals(in_coordinates(statement, dimension).unfolded, kept)
            for dimension in set(self.dimensions)
        }
        self.makers: dict[Statement, tuple[WorldMaker, tuple[int, ...]]] = {}
        self.bulks: list[Bulk] = []
        self.unproved: set[Term] = set()  # conditions on which the kernel has been asked in vain
        plain, is_screened = statement.unfolded, self.proposals[1].is_screened
        pairs = zip(plain.hypotheses, self.proposals[1].statement.hypotheses, strict=True)
        self.judged = replace(plain, hypotheses=tuple(h for h, c in pairs if not is_screened(c)))

    def __call__(self, choices: Choices) -> World | None:
        proposals = self.proposals[choices.among("dimension", self.dimensions)]
        if (formulas := proposals.chosen(choices)) is None:
            return None
        with suppress(*NO_WORLD), numbers.precision(64):
            plain = with_formulas(proposals.statement, World(formulas))
            if plain not in self.makers:
                maker = WorldMaker(plain)
                maker.too_large, self.makers[plain] = self.bulks, (maker, maker.sizes)
            maker, sizes = self.makers[plain]
            largest = choices.among("largest size", _LARGEST_SIZES)
            maker.sizes = tuple(size for size in sizes if size <= largest)
            if any(is_evaluation(Symbol(name)) for name in formulas):
                multiples = choices.among("multiples", _MULTIPLES)
                maker.plan.spans |= {symbol.name: multiples for symbol in maker.plan.classes}
            world = maker(choices)
            world = world and _inside(maker.plan, _centered(maker.plan, world, choices), choices)
            if world:
                with_formulas(proposals.statement, world := updated(world, formulas))
                return world
        return None

    def too_large(self, world: World) -> None:
        self.bulks += [maker.bulk(world) for maker, _ in islice(self.makers.values(), 1)]

    def passes_again(self, world: World) -> bool:
        plain = as_read_in(self.statement, world)
        with suppress(*NO_WORLD), numbers.precision(64):
            is_tried = self.unproved and self.unproved.intersection(conditions_of(plain, world))
            return not is_tried and Screen(Plan(plain), world, fine=True).passes()
        return False


def _centered(plan: Plan, world: World, choices: Choices) -> World:
    """A bound on a generating function at every rate needs a mean of 0, and suits fair signs.
    A bound on a tail at every point suits a staircase."""
    terms = (t for h in plan.statement.hypotheses if is_unbounded(h) for t in h.subterms())
    averages = [term for term in terms if term.op in AVERAGES]
    names = {
        twin for t in averages for s in t.symbols if s.is_random for twin in plan.twins(s.name)
    }
    styles = _FOR_MEANS if any(term.op in MEANS for term in averages) else _FOR_TAILS
    if not names or (style := _LAWS.get(choices.among("law", styles))) is None:
        return world
    scale = choices.among("scale", _SCALES)

    def spread(factor: Factor) -> Factor:
        own = [name in names for name in factor.names]
        if not any(own) or len(factor.law.weights) > _MOST_ATOMS:
            return factor
        atoms = []
        for (atom, weight), (size, share) in product(factor.law.weights.items(), style[1].items()):
            pairs = zip(atom, own, strict=True)
            atoms += [
                (tuple(scale * size * style[0](x) if m else x for x, m in pairs), weight * share)
            ]
        return replace(factor, law=law_of(atoms))

    return replace(world, factors=tuple(map(spread, world.factors)))


def _inside(plan: Plan, world: World, choices: Choices) -> World | None:
    """Meet the unbounded hypotheses, and then the others again, with the numbers that are left."""
    screen = Screen(plan, world)
    if (fitted := screen.fitted(choices)) is None:
        return None
    fitter = Fitter(plan, choices, GENERATED_WORK)
    fitter.spent |= {symbol.name for symbol in plan.sizes}
    fitter.spent |= {(name, point) if point else name for name, point in screen.places.values()}
    world = fitter.aim(fitter.fit(fitted))
    read = {s.name for h in plan.statement.hypotheses if is_unbounded(h) for s in h.symbols}
    is_kept = all(world.values.get(name) == fitted.values.get(name) for name in read)
    is_kept &= world.factors == fitted.factors
    if not (is_kept or Screen(plan, world).passes()):
        return None
    if plan.statement.conclusions != (FALSE,) and choices.among("denying", (False, True)):
        with suppress(*NO_WORLD):
            failure = no(conjunction(*plan.statement.conclusions))
            return Screen(plan, world, failure).fitted(choices, -1) or world
    return world
