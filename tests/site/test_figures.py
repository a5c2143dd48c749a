import math
from itertools import combinations, groupby
from math import comb

import pytest
from matplotlib.path import Path as Polygon

from tests.site.reading import SETTINGS, articles_of
from theorems import library
from theorems.library.worlds import world
from theorems.notation import read_block
from theorems.site.articles import Part, recorded
from theorems.site.figures import figures_of, registered
from theorems.site.figures.two_sides import two_sides
from theorems.site.figures.uniform_tails import threshold_world
from theorems.site.figures.values import sides
from theorems.site.pages import Site


def plots_of(id):
    return [plot for found in figures_of(recorded(library.get(id))) for plot in found.plots]


def drawn(text):
    return [found.plots[0] for found in two_sides(Part(read_block(text), "unknown"))]


def test_every_entry_is_typeset_and_every_registered_figure_is_drawn():
    assert registered().keys() <= {entry.id for entry in library.entries()}
    site = Site([recorded(entry) for entry in library.entries()], "", SETTINGS)
    for article in site.articles:
        found = {section.heading: section.html for section in site.entry_page(article).sections}
        assert "<math" in found["Definition" if article.verdict == "definition" else "Statement"]
        assert article.id not in registered() or "<svg" in found["In pictures"]


def test_the_tail_is_the_binomial_one_and_lies_below_its_bounds():
    [plot] = plots_of("hoeffding")
    exact, *bounds = plot.curves
    for n, tail in zip(exact.xs, exact.ys, strict=True):
        far = sum(comb(n, k) for k in range(n + 1) if abs(10 * k - 5 * n) >= n)
        assert tail == pytest.approx(far / 2**n)
        assert all(tail < bound.ys[bound.xs.index(n)] for bound in bounds)


def test_the_first_useful_sample_size_is_marked():
    # Chebyshev's 25/n equals 1 at n = 25, and 2 exp(-n/50) passes 1 at n = 50 log 2.
    assert [mark.x for mark in plots_of("hoeffding")[0].marks] == [26, math.ceil(50 * math.log(2))]


def test_the_classes_attain_sauers_bound_as_the_caption_says():
    for plot in plots_of("sauer"):
        assert list(plot.curves[0].ys) == list(plot.curves[1].ys)


def test_the_vc_bounds_are_marked_where_they_pass_one_and_their_tail_is_the_statements():
    [plot] = plots_of("vc-inequality")
    # There are 9 thresholds on 8 points, and eps^2 is 0.09.
    crossings = [math.log(9 * factor) * rate / 0.09 for factor, rate in ((8, 8), (4, 8), (2, 2))]
    assert [mark.x for mark in plot.marks] == list(map(math.ceil, crossings))
    exact = plot.curves[0]
    assert exact.ys[0] == pytest.approx(sides("vc-inequality")[0](threshold_world(exact.xs[0])))


def shapes(curve):
    runs = groupby(zip(curve.xs, curve.ys, strict=True), lambda point: math.isnan(point[0]))
    return [list(run) for is_gap, run in runs if not is_gap]


def test_the_drawn_half_planes_hold_the_points_labelled_one_and_no_others():
    for plot, impossible in zip(plots_of("halfplanes"), (0, 2), strict=True):
        [ones], [zeros], sides, missed, _ = map(shapes, plot.curves)
        assert len(missed) == impossible

        def is_in(point, polygons):
            return any(Polygon(polygon).contains_point(point) for polygon in polygons)

        assert all(is_in(point, sides + missed) for point in ones)
        assert not any(is_in(point, sides) for point in zeros)


def test_the_drawn_balls_cover_and_pack_as_the_caption_says():
    counts = []
    for plot in plots_of("packing-covering"):
        [points], [centers], balls, _ = map(shapes, plot.curves)
        reach = centers[0][0] - balls[0][0][0]
        counts.append(len(centers))
        if len(counts) == 1:
            assert all(
                abs(a - c) + abs(b - d) > 2 * reach for (a, b), (c, d) in combinations(centers, 2)
            )
        else:
            assert all(any(abs(x - a) + abs(y - b) <= reach for a, b in centers) for x, y in points)
    assert counts == sorted(counts) and counts[-1] < len(points)


def test_the_highest_degree_interpolates_and_predicts_worse():
    training, test = plots_of("polynomial-overfitting")[1].curves
    assert training.ys[-1] == 0 and test.ys[-1] > 2 * test.ys[5]


def test_a_figure_cannot_leave_the_hypotheses():
    with pytest.raises(ValueError, match="hypothesis n >= d"):
        sides("sauer-exponential")[1](world(n=1, d=2))


def test_two_sides_are_drawn_where_the_hypotheses_hold():
    [plot] = drawn("given 0 <= x <= 0.01\nclaim x^2 <= x")
    left, right = plot.curves
    assert (left.xs[0], left.xs[-1]) == (0, 0.01)
    assert (left.ys[-1], right.ys[-1]) == pytest.approx((0.0001, 0.01))


def test_an_integer_is_drawn_at_integers():
    [plot] = drawn("integer n\ngiven n >= 4\nclaim 2^n <= n!")
    assert plot.log_y and plot.curves[1].xs[:2] == (4, 5) and plot.curves[1].ys[:2] == (24, 120)


def test_no_line_joins_the_sides_of_a_jump():
    [plot] = drawn("given 0.5 <= x <= 2.5\nclaim floor(x) <= x")
    assert [sum(map(math.isnan, curve.ys)) for curve in plot.curves] == [2, 0]


@pytest.mark.parametrize(
    "text",
    [
        "claim x <= x + y^2",
        "given x <= y, y <= 0\nclaim x <= 0",
        "random X\nclaim E[X^2] >= 0",
        "given x > 1, x < 0\nclaim x >= 5",
        "claim " + "+".join(["x"] * 2000) + " >= 0",
    ],
    ids=["two names", "tied to another", "random", "no point", "huge"],
)
def test_what_is_no_curve_gets_no_figure(text):
    assert drawn(text) == []


def test_only_a_counterexample_to_the_statement_itself_is_marked(tmp_path):
    text = "theorem a\n claim x^2 >= x\ntheorem b\n claim x^2 >= x >= x - 1"
    false, true = (figures_of(a)[0].plots[0] for a in articles_of(text, tmp_path / "a.thm"))
    assert 0 < false.marks[0].x < 1
    assert not true.marks
