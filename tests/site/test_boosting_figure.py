from itertools import pairwise

from theorems.site.figures.boosting import error_under_its_bound


def test_the_error_rises_at_times_below_a_product_that_always_falls():
    [plot] = error_under_its_bound().plots
    errors, product, edges = (curve.ys for curve in plot.curves)
    assert all(a <= b <= c for a, b, c in zip(errors, product, edges, strict=True))
    assert any(before < after for before, after in pairwise(errors))
    assert all(before > after for before, after in pairwise(product))
