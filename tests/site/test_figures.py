import math
from math import comb

import pytest

from tests.site.reading import articles_of, sections
from theorems import library
from theorems.library.worlds import world
from theorems.notation import read_block
from theorems.site.articles import Part, recorded
from theorems.site.figures import figures_of, registered
from theorems.site.figures.two_sides import two_sides
from theorems.site.figures.values import sides


def plots_of(id):
    return [plot for found in figures_of(recorded(library.get(id))) for plot in found.plots]


def drawn(text):
    return [found.plots[0] for found in two_sides(Part(read_block(text), "unknown"))]


def test_every_entry_is_typeset_and_every_registered_figure_is_drawn():
    assert registered().keys() <= {entry.id for entry in library.entries()}
    for entry in library.entries():
        found = sections(recorded(entry))
        assert not entry.texts or found["Statement"].math
        assert entry.id not in registered() or found["In pictures"].svg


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
