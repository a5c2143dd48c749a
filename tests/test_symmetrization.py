"""The true means can be replaced by a second sample, or by random signs."""

from hypothesis import given

import algorithms
from theorems import library

ghost = library.get("ghost-symmetrization")
rademacher = library.get("rademacher-symmetrization")


@given(ghost.cases)
def test_a_ghost_sample_can_replace_the_true_means(case):
    ghost.assert_holds(
        case,
        uniform_deviation=algorithms.uniform_deviation,
        ghost_deviation=algorithms.ghost_deviation,
    )


@given(rademacher.cases)
def test_random_signs_can_replace_the_true_means(case):
    rademacher.assert_holds(
        case,
        uniform_deviation=algorithms.uniform_deviation,
        rademacher_deviation=algorithms.rademacher_deviation,
        rademacher_average=algorithms.rademacher_average,
    )
