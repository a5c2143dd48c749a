"""The families of scores, with a bound eps on the excess of error."""

from hypothesis import strategies as st

from theorems.evaluation.world import World
from theorems.library.extremal import scales, scores
from theorems.library.surrogate_losses.witnesses import with_eps

_bounds = scales.among("1/2 1/4 3/4 1/8 3/8 1")


def single_inputs() -> st.SearchStrategy[World]:
    return st.builds(with_eps, scores.single_inputs(), _bounds)


def svm_scores() -> st.SearchStrategy[World]:
    return st.builds(with_eps, scores.svm_scores(), _bounds)
