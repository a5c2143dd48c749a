"""The search for a counterexample under hypotheses over all reals or vectors.

Functions get formulas, numbers are fitted to them on a grid, and the case that is found is shrunk.
Only then is the kernel asked to confirm those hypotheses. Nothing here is trusted.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from theorems import numbers
from theorems.checking.confirmation import PROOF_WORK, Confirmer, as_read_in, conditions_of
from theorems.checking.proposals import Proposals
from theorems.checking.screening import NO_WORLD, Screen
from theorems.evaluation.judgement import Status
from theorems.evaluation.meter import metered
from theorems.evaluation.world import Factor, World, law_of
from theorems.refuter import Case, Report, opened
from theorems.refuter.choices import Choices
from theorems.refuter.fitting import Fitter
from theorems.refuter.plan import Plan
from theorems.refuter.probing import updated
from theorems.refuter.search import Search
from theorems.refuter.spans import fractions
from theorems.refuter.worlds import GENERATED_WORK, WorldMaker
from theorems.terms.statement import Statement
from theorems.terms.term import Term
from theorems.theories.linear.coordinates import in_coordinates
from theorems.theories.logic.expansion import is_unbounded
from theorems.theories.probability import MEANS
from theorems.theories.reals.formulas import with_formulas

_KEPT = 24  # choices of formulas
_ROUNDS, _DIMENSIONS, _MOST_ATOMS = 4, (1, 1, 2), 64
_SCALES = fractions("1 1 1 2 1/2 4")


def refute(statement: Statement, *, examples: int, seed: int, total_work: float) -> Report:
    """It counts only the cases whose hypotheses the kernel has confirmed."""
    reports = []
    for part in opened(statement):
        reports.append(_refute(part, examples, seed, total_work))
        if reports[-1].counterexample:
            break
    return Report(
        sum(report.cases for report in reports),
        sum(report.informative for report in reports),
        reports[-1].counterexample,
        next((report.closest for report in reports if report.closest), None),
    )


def _refute(statement: Statement, examples: int, seed: int, total_work: float) -> Report:
    source = _Source(statement, min(examples, _KEPT))
    confirmer = Confirmer({}, PROOF_WORK * (_ROUNDS if examples > _KEPT else 1))
    seen: list[Case] = []
    with metered(total_work) as meter:
        for attempt in range(_ROUNDS):
            search = Search(
                source.judged,
                seed + attempt,
                None,
                lambda _: GENERATED_WORK,
                lambda *_: None,
                meter,
            )
            found = search.run([source], examples).counterexample
            seen += (case for case in search.seen.values() if isinstance(case, Case))
            if found is None:
                break
            case = confirmer.case(statement, found.world)
            if case.judgement.status in (Status.FAILS, Status.UNDEFINED):
                return Report(1, int(case.judgement.informative), case)
            source.unproved |= {c for c, proof in confirmer.proofs.items() if proof is None}
            if confirmer.work <= 0:
                break
    return _counted(statement, seen, confirmer)


def _counted(statement: Statement, seen: Sequence[Case], confirmer: Confirmer) -> Report:
    """Most cases share their conditions with others, so a few proofs confirm many."""
    held = [case for case in seen if case.judgement.status in (Status.HOLDS, Status.AGREES)]
    held.sort(key=lambda case: not case.judgement.informative)
    confirmed = []
    for case in held:
        proofs = confirmer.confirmed(as_read_in(statement, case.world), case.world, GENERATED_WORK)
        if proofs is not None:
            confirmed.append(replace(case, proofs=proofs))
            confirmer.work = min(confirmer.work, PROOF_WORK / 10)
    informative = [case for case in confirmed if case.judgement.informative]
    closest = max(informative, key=lambda case: case.judgement.closeness or 0, default=None)
    return Report(len(confirmed), len(informative), None, closest)


class _Source:
    """Called with choices, it gives a world in which the unbounded hypotheses seem to hold."""

    def __init__(self, statement: Statement, kept: int):
        has_vectors = any(symbol.name in statement.vectors for symbol in statement.symbols)
        self.dimensions = _DIMENSIONS if has_vectors else (1,)
        self.proposals = {
            dimension: Proposals(in_coordinates(statement, dimension).unfolded, kept)
            for dimension in set(self.dimensions)
        }
        self.makers: dict[Statement, WorldMaker] = {}
        self.unproved: set[Term] = set()  # conditions on which the kernel has been asked in vain
        plain, is_screened = statement.unfolded, self.proposals[1].is_screened
        pairs = zip(plain.hypotheses, self.proposals[1].statement.hypotheses, strict=True)
        self.judged = replace(plain, hypotheses=tuple(h for h, c in pairs if not is_screened(c)))

    def __call__(self, choices: Choices) -> World | None:
        proposals = self.proposals[choices.among("dimension", self.dimensions)]
        if (formulas := proposals.chosen(choices)) is None:
            return None
        plain = with_formulas(proposals.statement, World(formulas))
        if plain not in self.makers:
            self.makers[plain] = WorldMaker(plain)
        maker = self.makers[plain]
        with suppress(*NO_WORLD), numbers.precision(64):
            world = maker(choices)
            world = world and _inside(maker.plan, _centered(maker.plan, world, choices), choices)
            if world and not (self.unproved and self._is_unproved(plain, world)):
                return updated(world, formulas)
        return None

    def _is_unproved(self, plain: Statement, world: World) -> bool:
        return not self.unproved.isdisjoint(conditions_of(plain, world, GENERATED_WORK))


def _centered(plan: Plan, world: World, choices: Choices) -> World:
    """A bound on a generating function at every rate needs a mean of 0, and suits fair signs."""
    terms = (t for h in plan.statement.hypotheses if is_unbounded(h) for t in h.subterms())
    averaged = {s.name for t in terms if t.op in MEANS for s in t.symbols if s.is_random}
    names = {twin for name in averaged for twin in plan.twins(name)}
    styles = ("signs", "signs", "signs", "mirrored", "as drawn", "as drawn")
    if not names or (style := choices.among("centering", styles)) == "as drawn":
        return world
    scale = choices.among("scale", _SCALES)

    def moved(value: Fraction, side: int) -> Fraction:
        return side * scale * (value if style == "mirrored" else 1 if value > 0 else -1)

    def mirrored(factor: Factor) -> Factor:
        own = [name in names for name in factor.names]
        atoms = (
            (tuple(moved(x, side) if m else x for x, m in zip(atom, own, strict=True)), weight / 2)
            for atom, weight in factor.law.weights.items()
            for side in (1, -1)
        )
        is_small = any(own) and len(factor.law.weights) <= _MOST_ATOMS
        return replace(factor, law=law_of(atoms)) if is_small else factor

    return replace(world, factors=tuple(map(mirrored, world.factors)))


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
    return world if is_kept or Screen(plan, world).passes() else None
