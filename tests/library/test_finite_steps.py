"""An entry that is only cited or tested may still show a derivation of one finite step."""

import pytest

from theorems import library
from theorems.api.claims import check_text

STEPS = [
    "borel-cantelli/late-deviations",
    "borel-cantelli/summable",
    "vector-space-vc/sign-pattern",
    "loss-class-growth/bijection",
    "polynomial-growth-ulln/summable",
    "infinite-vc-lower-bound/unseen-mass",
]


@pytest.mark.parametrize("id", STEPS)
def test_the_step_is_proved(id):
    (result,) = check_text(library.get(id).text)
    assert result.verdict == "proved"
