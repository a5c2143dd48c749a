"""Covering numbers from the text to their exact value, and back through the printers."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
import sympy as sp
from flint import fmpq
from scipy.optimize import linprog

from theorems import numbers
from theorems.evaluation.exact import Evaluator, value_of
from theorems.evaluation.world import Sample
from theorems.library.worlds import family, law, world
from theorems.notation import NotationError, read_block
from theorems.symbolic import Center, Class, Covering, Member, from_sympy, to_sympy
from theorems.terms.latex import to_latex
from theorems.terms.text import statement_lines
from theorems.theories.covers.distances import Cloud

VECTORS = "f(i), f in F, i in 0..2"
CORNERS = world(F=family((1, 0, 0), (0, 1, 0), (0, 0, 1)))


def read(text, *lines):
    statement = read_block("\n".join(["class F", *lines, f"claim {text} >= 0"])).statement
    return statement.conclusions[0].args[0], statement


def distance(u, v):
    return sum(abs(a - b) for a, b in zip(u, v, strict=True)) / len(u)


def clouds(count, most):
    random = Random(0)
    for _ in range(count):
        n, size = random.randint(1, 4), random.randint(1, most)
        rows = [tuple(fmpq(random.randint(-3, 3), 2) for _ in range(n)) for _ in range(size)]
        yield Cloud(rows, lambda _: None), fmpq(random.randint(1, 8), 6)


def least_radius(vectors):
    """The plain program, with an unknown for each absolute difference."""
    m, n = len(vectors), len(vectors[0])
    rows, limits = [], []
    for k, vector in enumerate(vectors):
        for (i, x), sign in product(enumerate(vector), (1, -1)):
            rows.append([sign * (c == i) - (c == n + k * n + i) for c in range(n + m * n + 1)])
            limits.append(sign * float(x))
        rows.append([0] * n + [c // n == k for c in range(m * n)] + [-n])
        limits.append(0)
    return linprog([0] * (n + m * n) + [1], rows, limits, bounds=(None, None)).fun


def test_a_smallest_ball_holds_its_vectors_and_has_the_least_radius():
    for cloud, _ in clouds(80, 7):
        radius, center = cloud.ball(tuple(range(len(cloud.vectors))))
        assert max(distance(center, vector) for vector in cloud.vectors) == radius
        assert float(radius) == pytest.approx(least_radius(cloud.vectors), abs=1e-7)


def test_the_centers_cover_and_no_fewer_balls_do():
    for cloud, radius in clouds(80, 6):
        centers, places = cloud.centers(radius), range(len(cloud.vectors))
        assert all(any(distance(c, v) <= radius for c in centers) for v in cloud.vectors)
        for labels in product(range(len(centers) - 1), repeat=len(places)):
            groups = (tuple(k for k in places if labels[k] == label) for label in set(labels))
            assert any(cloud.ball(group)[0] > radius for group in groups)


def test_a_packing_is_a_largest_subset_that_is_strictly_apart():
    for cloud, gap in clouds(80, 7):
        subsets = (s for k in range(8) for s in combinations(cloud.vectors, k))
        apart = [s for s in subsets if all(distance(*pair) > gap for pair in combinations(s, 2))]
        assert cloud.packing(gap) == max(map(len, apart))


def test_vectors_that_are_close_in_pairs_may_have_no_common_center():
    even = world(F=family((0, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)))
    counts = [value_of(*read(f"covering({VECTORS}, {r})"), even) for r in ("0.33", "1/3", "1/2")]
    assert counts == [4, 2, 1]


def test_a_center_lies_anywhere_and_ignores_how_the_class_lists_its_vectors():
    assert value_of(*read(f"center({VECTORS}, 1/3, 1, 2)"), CORNERS) == 0
    again = world(F=family((0, 0, 1), (1, 0, 0), (0, 0, 1), (0, 1, 0)))
    for j, k in product((1, 2, 3), (0, 1, 2)):
        center = read(f"center({VECTORS}, 1/4, {j}, {k})")
        assert value_of(*center, CORNERS) == value_of(*center, again)


@pytest.mark.parametrize(
    "text",
    [
        *(f"covering({VECTORS}, 0)", f"packing({VECTORS}, -1)", f"center({VECTORS}, 1, 2, 0)"),
        *(f"center({VECTORS}, 1, 1, 3)", "covering(f(i), f in F, i in 1..0, 1)"),
        *("covering(1/f(i), f in F, i in 0..2, 1)", "covering(m, m in 1..0, i in 1..2, 1)"),
    ],
)
def test_a_cover_without_a_value_is_undefined(text):
    with pytest.raises(numbers.Undefined):
        value_of(*read(text), CORNERS)


@pytest.mark.parametrize("members", ["t in 1..65", "t in [0, 1]"])
def test_too_many_vectors_are_undecided(members):
    with pytest.raises(numbers.Undecided):
        value_of(*read(f"covering(t, {members}, i in 1..1, 1)"), CORNERS)


@pytest.mark.parametrize("form", ["covering({}, 1/5)", "packing({}, 1/3)", "center({}, 1/5, 1, 2)"])
def test_sorting_the_samples_keeps_the_mean(form):
    term, statement = read(f"E[{form.format('f(Z[i]), f in F, i in 1..3')}]", "iid Z[1..3]")
    points = Sample(("Z",), law({0: "1/2", 1: "1/3", 2: "1/6"}))
    case = world(points, F=family((1, 0, 0), (0, 1, 2), (1, 1, 1), (0, 0, 1)))
    fast, slow = (Evaluator(statement, case, fast=fast) for fast in (True, False))
    assert fast.real(term) == slow.real(term)
    assert ("count vectors" in fast.laws_used) == ("center" not in form)


@pytest.mark.parametrize("form", ["covering({}, r)", "packing({}, r)", "center({}, r/2, 1, n)"])
def test_text_and_sympy_read_back(form):
    text = f"E[{form.format('f(Z[i]), f in F, i in 1..n')}]"
    term, statement = read(text, "integer n", "iid Z[1..n]")
    assert str(term) == str(to_sympy(term)).replace("_", "") == text
    assert read_block("\n".join(statement_lines(statement))).statement == statement
    assert from_sympy(to_sympy(term)) == term


def test_sympy_builds_and_latex_prints_a_cover():
    f, i = sp.Symbol("f"), sp.Symbol("i", integer=True)
    vectors = Member(f, i), (f, Class("F")), (i, 0, 2)
    assert from_sympy(Covering(*vectors, 1)) == read(f"covering({VECTORS}, 1)")[0]
    typeset = r"\operatorname{center}_{1, 2}(\frac{1}{3}, \{(f(i))_{i=0}^{2} : f \in F\})"
    shown = to_latex(from_sympy(Center(*vectors, Fraction(1, 3), 1, 2)))
    assert shown.replace(r"\left", "").replace(r"\right", "") == typeset


def test_the_names_stay_free_for_an_author():
    assert value_of(*read("center(2)", "define center(t) = 3*t"), CORNERS) == 6
    assert value_of(*read("covering + 1"), world(F=family((0,)), covering=1)) == 2


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("covering(F, 1)", r"write covering\(body, f in F, i in 1..n, eps\)"),
        (f"center({VECTORS}, 1)", "eps, j, k"),
        ("packing(f(t), f in F, t in [0, 1], 1)", "i in 1..n"),
        ("covering(i, m in 1..2, i in 1..m, 1)", "one length"),
        (f"center({VECTORS}, 1, x, 1)", "declare `integer x`"),
    ],
)
def test_a_misshapen_cover_is_refused_with_its_form(text, advice):
    with pytest.raises(NotationError, match=advice):
        read(text)
