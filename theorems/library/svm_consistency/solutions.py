"""The SVM of every sample of a finite law, and that of the law, as vectors of one space."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

from algorithms.kernels.population_svm import population_svm
from theorems.evaluation.world import Point, Rule, Sample, Value, World
from theorems.library.contract import Check
from theorems.library.learning_algorithms.fitting import Unchecked, fit
from theorems.library.learning_algorithms.machines import (
    LARGE_FEATURE,
    Machine,
    Space,
    Vector,
    expansion,
    inner,
    knows_kernel,
    machine_of,
    space_of,
)
from theorems.library.learning_algorithms.training import Example, Training, features
from theorems.library.worlds import family, pair, vectors, world

FiniteLaw = Mapping[Example, Fraction]
_ZERO = Fraction(0)


def frequencies(sample: Sequence[Example]) -> dict[Example, Fraction]:
    return {atom: Fraction(count, len(sample)) for atom, count in Counter(sample).items()}


def least_hinge_risk(law: FiniteLaw) -> Fraction:
    return sum((min(p, law.get((x, -y), _ZERO)) for (x, y), p in law.items()), _ZERO)


def bayes_label(law: FiniteLaw, x: int) -> int:
    return 1 if law.get((x, 1), 0) >= law.get((x, -1), 0) else -1


def objective(space: Space, g: Vector, law: FiniteLaw, lam: Fraction) -> Fraction:
    losses = (max(_ZERO, 1 - y * inner(g, space[x])) for x, y in law)
    return inner(law.values(), losses) + lam * inner(g, g)


def located(law: FiniteLaw) -> dict[Any, Fraction]:
    return {(tuple(features(x)), y): p for (x, y), p in law.items()}


def of_law(space: Space, law: FiniteLaw, lam: Fraction, coefficients: Sequence[float]) -> Machine:
    exact, atoms = list(map(Fraction, coefficients)), list(law)
    g = expansion(space, atoms, exact)
    return Machine(space, atoms, list(law.values()), lam, exact, g, None)


@dataclass(frozen=True)
class Learner:
    """The vector for each sorted sample of n draws, and a fixed `rival`."""

    space: Space
    law: FiniteLaw
    n: int
    lam: Fraction
    outputs: Mapping[tuple[Example, ...], Vector]
    rival: Vector

    def scores(self, g: Vector) -> Vector:
        """At the inputs 0, 1, ..., up to the law's last."""
        inputs = range(max(self.space) + 1)
        return tuple(inner(g, self.space[x]) if x in self.space else _ZERO for x in inputs)

    def world(self, **values: int | Value) -> World:
        rows = {sample: row for row, sample in enumerate(self.outputs)}

        def pick(sources: tuple[Point, ...]) -> int:
            return rows[tuple(sorted((int(x), int(y)) for x, y in zip(*sources, strict=True)))]

        known = vectors(
            Phi=self.space,
            w={row: self.outputs[sample] for sample, row in rows.items()},
            u=self.rival,
        )
        members = family(*map(self.scores, self.outputs.values()))
        known |= {"F": members, "h": Rule(pick, "the SVM"), "n": Fraction(self.n), "lam": self.lam}
        return world(Sample(("X", "Y"), pair(self.law).law), **(known | values))


def learner_of(
    check: Check, training: Training, law: FiniteLaw, n: int, t: Fraction = LARGE_FEATURE
) -> Learner:
    """The chapter's SVM has no offset, so an estimator's is the weight of a constant feature t.

    If its kernel is unknown, each input has an axis of its own, of length t.
    """
    inputs, lam = tuple(sorted({x for x, _ in law})), Fraction(training.options["lam"])
    samples = list(combinations_with_replacement(sorted(law), n))
    # Estimators refuse a sample of one label.
    mixed = [replace(training, sample=s) for s in samples if len({y for _, y in s}) == 2]
    fits = [(fit(check, each), each) for each in mixed]
    population: Callable[[FiniteLaw], Vector]
    if knows_kernel(fits[0][0]):
        machines = {each.sample: machine_of(found, each, inputs) for found, each in fits}
        outputs = {sample: machine.without_offset(t).g for sample, machine in machines.items()}
        first, kernel = machines[mixed[0].sample], training.options["kernel"]
        space, has_offset = first.without_offset(t).space, first.b is not None

        def population(law: FiniteLaw) -> Vector:
            if has_offset and len(labels := {y for _, y in law}) == 1:
                return (*[_ZERO] * len(first.g), labels.pop() / t)
            found = population_svm(located(law), float(lam), kernel, offset=has_offset)
            g = of_law(space_of(kernel, inputs), law, lam, found.g.coefficients.tolist()).g
            return (*g, *[Fraction(found.intercept) / t] * has_offset)
    else:
        space, outputs = {x: tuple(t * (x == axis) for axis in inputs) for x in inputs}, {}
        for found, each in fits:
            outputs[each.sample] = tuple(Fraction(s) / t for s in found.scores(inputs).values())
            with suppress(Unchecked):
                machine_of(found, each)

        def population(law: FiniteLaw) -> Vector:
            return tuple(bayes_label(law, x) / t for x in inputs)

    every = {s: outputs.get(s) or population(frequencies(s)) for s in samples}
    return Learner(space, law, n, lam, every, population(law))


def oracle_world(check: Check, training: Training) -> World:
    """The law is that of the training's sample. The gap is the least that the hypothesis allows."""
    law = frequencies(training.sample)
    found = learner_of(check, training, law, int(check.number("n")))
    space, lam, u, best = found.space, found.lam, found.rival, least_hinge_risk(law)
    gap = max(
        objective(space, g, frequencies(sample), lam)
        - objective(space, u, frequencies(sample), lam)
        for sample, g in found.outputs.items()
    )
    eps = max(3 * (objective(space, u, law, lam) - best), Fraction(13, 20))
    return found.world(gap=max(gap, _ZERO), eps=eps, d=eps, Astar=best)
