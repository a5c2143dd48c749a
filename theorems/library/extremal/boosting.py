"""Runs of AdaBoost's recursion: on any base models, and on the stumps that an estimator picks."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import strategies as st

from theorems.evaluation.world import World
from theorems.library.contracts.training import Training
from theorems.library.learning_algorithms.boosting_runs import rational_run

_signs = st.sampled_from([-1, 1])


@st.composite
def any_base_models(draw: st.DrawFn) -> World:
    """At times the first weights are not uniform."""
    n = draw(st.integers(2, 7))
    labels = draw(st.lists(_signs, min_size=n, max_size=n))
    mistakes = st.sets(st.integers(0, n - 1), min_size=1, max_size=n - 1)
    rounds = draw(st.lists(mistakes, min_size=1, max_size=4))
    predictions = [[-y if i in wrong else y for i, y in enumerate(labels)] for wrong in rounds]
    masses = [draw(st.sampled_from([1, 1, 1, 100])), *[1] * (n - 1)]
    return rational_run(labels, predictions, [Fraction(mass, sum(masses)) for mass in masses])


@st.composite
def fitted_stumps(draw: st.DrawFn) -> World:
    """The role `adaboost` fills in the rounds. No stump is perfect on the first three examples."""
    examples = st.lists(st.tuples(st.integers(0, 8), _signs), max_size=7)
    label = draw(_signs)
    sample = ((0, label), (1, -label), (2, label), *draw(examples))
    options = {"rounds": draw(st.integers(1, 6))}
    training = Training({}, role="adaboost", options=options, sample=sample)
    unstarted = rational_run(training.labels, [])
    return replace(unstarted, values={**unstarted.values, "f": training})
