from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.risks.densities import frequencies
from algorithms.risks.joint_laws import (
    iid_samples,
    input_law,
    joint_law,
    label_law,
    likelihoods,
    posteriors,
    sorted_samples,
)

urns = st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 2)), min_size=1)


@given(urns)
def test_marginals_and_conditionals_are_shares_of_the_urn(urn):
    law = frequencies(urn)
    assert input_law(law) == frequencies(x for x, _ in urn)
    assert posteriors(law) == {at: frequencies(y for x, y in urn if x == at) for at, _ in urn}
    assert joint_law(label_law(law), likelihoods(law)) == law


def test_an_input_that_cannot_occur_has_no_posterior():
    assert posteriors({("a", 1): 1, ("b", 1): 0}) == {"a": {1: 1}}


@pytest.mark.parametrize("n", range(5))
def test_sorted_samples_gather_the_ordered_ones(n):
    law = {"a": Fraction(1, 2), "b": Fraction(1, 3), "c": Fraction(1, 6), "d": 0}
    gathered = Counter()
    for sample, probability in iid_samples(law, n):
        gathered[tuple(sorted(sample))] += probability
    assert dict(sorted_samples(law, n)) == gathered and gathered.total() == 1


@pytest.mark.parametrize("samples", [iid_samples, sorted_samples])
@pytest.mark.parametrize(("n", "reason"), [(100, "pass the limit"), (-1, "size"), (0.5, "size")])
def test_a_bad_size_is_refused_before_any_sample_is_listed(samples, n, reason):
    with pytest.raises(ValueError, match=reason):
        samples(frequencies(range(9)), n)


def test_a_label_without_likelihoods_is_refused():
    with pytest.raises(ValueError, match="likelihoods of the label 1"):
        joint_law({1: 1}, {})
