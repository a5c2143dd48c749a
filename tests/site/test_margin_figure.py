import numpy as np
import pytest

from algorithms.kernels.hard_margin import NotSeparable
from algorithms.kernels.svm import SVM
from theorems.site.figures.margins import hard_and_soft_margins


def points(curve):
    return np.column_stack([curve.xs, curve.ys])


def test_the_hard_band_is_empty_and_rests_on_its_support_vectors():
    positive, negative, support, middle, *_ = hard_and_soft_margins().plots[0].curves
    start, end = points(middle)
    normal = (end - start) @ [[0, 1], [-1, 0]] / np.linalg.norm(end - start)
    above, below, resting = ((points(c) - start) @ normal for c in (positive, negative, support))
    assert above.min() > 0
    assert [-below.max(), *abs(resting)] == pytest.approx([above.min()] * 4)


def test_no_line_separates_the_soft_sample_as_the_caption_says():
    positive, negative = map(points, hard_and_soft_margins().plots[1].curves[:2])
    y = [1] * len(positive) + [-1] * len(negative)
    with pytest.raises(NotSeparable):
        SVM(kernel="linear", hard_margin=True).fit(np.vstack([positive, negative]), y)
