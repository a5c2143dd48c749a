"""The ways in which a fitted estimator gives values to a statement's names."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from scipy.special import expit

from theorems.evaluation.world import Table, World
from theorems.library.contract import Check
from theorems.library.learning_algorithms.boosters import has_edge, rounds_of
from theorems.library.learning_algorithms.boosting_runs import rational_run
from theorems.library.learning_algorithms.fitting import EASY_SIZE, Fit, Refused, Unchecked, fit
from theorems.library.learning_algorithms.machines import (
    Machine,
    Vector,
    inner,
    length_above,
    machine_of,
)
from theorems.library.learning_algorithms.promises import PROMISES, fisher
from theorems.library.learning_algorithms.training import INPUTS, Training
from theorems.library.svm_consistency.solutions import oracle_world
from theorems.library.worlds import Atom, Number, table, vectors, world

# The weights' digits can double in each round.
_MOST_ROUNDS = 6
_LEAST_PROBABILITY = 2**-40


def fitted(check: Check, training: Training) -> Fit:
    """Another AdaBoost than the reference may refuse a sample on which no stump beats chance."""
    is_hopeless = training.role == "adaboost" and not has_edge(training)
    return fit(check, training, (is_hopeless and training.role in check.using) or None)


def _scorer(check: Check, training: Training) -> tuple[Fit, dict[int, float]]:
    """Any score will do, so one that needs more examples gets each several times."""
    try:
        scores = (found := fitted(check, training)).scores(INPUTS)
    except Refused:
        training = replace(training, sample=training.sample * (EASY_SIZE // len(training.sample)))
        scores = (found := fitted(check, training)).scores(INPUTS)
    with suppress(Unchecked):
        PROMISES[training.role](found, training)
    return found, scores


def _sequence(values: Iterable[Number | float]) -> Table:
    return table({i: Fraction(value) for i, value in enumerate(values, 1)})


def _scores(check: Check, training: Training) -> World:
    _, scores = _scorer(check, training)
    return check.with_values(g=table({x: Fraction(score) for x, score in scores.items()}))


def _values(check: Check, training: Training) -> World:
    _, scores = _scorer(check, training)
    return check.with_values(g=_sequence(scores[x] for x, _ in training.sample))


def _probabilities(check: Check, training: Training) -> World:
    found, scores = _scorer(check, training)
    chances = [expit(scores[x]) for x, _ in training.sample]
    if hasattr(found.estimator, "predict_proba"):
        chances = found.output("predict_proba", training.points)
    inside = (min(max(p, _LEAST_PROBABILITY), 1 - _LEAST_PROBABILITY) for p in chances)
    return check.with_values(g=_sequence(inside))


def _rounds(check: Check, training: Training) -> World:
    predictions = rounds_of(fitted(check, training), training)
    return rational_run(training.labels, predictions[:_MOST_ROUNDS])


def _direction(check: Check, training: Training) -> World:
    if (v := fisher(fit(check, training), training)) is None:
        raise Unchecked
    return check.with_values(**vectors(v=list(map(Fraction, v))))


def _machine(check: Check, training: Training) -> Machine:
    return machine_of(fit(check, training), training, inputs=())


def _points(machine: Machine) -> dict[Atom, Sequence[Number]]:
    return {i: machine.space[x] for i, (x, _) in enumerate(machine.sample, 1)}


def _slacks(check: Check, training: Training) -> World:
    """In the constants of the slack form, where a_i = 2 y_i coefficients[i]."""
    machine, n = _machine(check, training), len(training.sample)
    machine = replace(machine, b=machine.b or Fraction(0))
    return world(
        **vectors(g=machine.g, w=machine.g, k=_points(machine), x=_points(machine)),
        n=n,
        y=_sequence(training.labels),
        a=_sequence(2 * abs(c) for c in machine.feasible),
        xi=_sequence(machine.slacks),
        b=machine.b or 0,
        lam=machine.lam,
        C=1 / (machine.lam * n),
    )


def _separator(check: Check, training: Training) -> World:
    """It and a rival with a tilt, each scaled to the least margin 1."""
    machine = _machine(check, training)
    tilt = tuple(a * (1 + Fraction(check.random.randint(-2, 2), 8)) for a in machine.g)

    def scaled(m: Machine) -> tuple[Vector, Fraction]:
        return tuple(a / min(m.margins) for a in m.g), (m.b or 0) / min(m.margins)

    if min(machine.margins) <= 0:
        raise Unchecked
    rival = replace(machine, g=tilt)
    (w, b), (v, c) = scaled(machine), scaled(rival if min(rival.margins) > 0 else machine)
    values = vectors(w=w, v=v, x=_points(machine))
    p, q = (training.labels.index(y) + 1 for y in (1, -1))
    return world(**values, n=len(training.sample), y=_sequence(training.labels), b=b, c=c, p=p, q=q)


def _ball(check: Check, training: Training) -> World:
    machine = _machine(check, training)
    longest = max(machine.space.values(), key=lambda feature: inner(feature, feature))
    space = vectors(g=machine.g, Phi=machine.space)
    x, y = check.number("x"), check.number("y")
    return world(**space, x=x, y=y, r=length_above(machine.g), kappa=length_above(longest))


VIEWS: dict[str, Callable[[Check, Training], World]] = {
    "scores": _scores,
    "values": _values,
    "probabilities": _probabilities,
    "rounds": _rounds,
    "direction": _direction,
    "slacks": _slacks,
    "separator": _separator,
    "ball": _ball,
    "learner": oracle_world,
}
