"""What an author can prove about covering numbers, and what must stay unproved."""

import pytest

from theorems import check

CLASS = """integer n, m
class F
given n >= 1, r > 0
define N(u) = covering(f(z[i]), f in F, i in 1..n, u)
"""
BOUNDED = CLASS + "given 0 <= f(z[i]) <= 1 for f in F, i in 1..n\n"
COVER = (
    "given inf(sum(abs(f(z[i]) - {}), i, 1, n)/{}, j in {}..m) <= {} for f in F\nclaim N(r) <= m"
)


def test_a_finite_class_needs_no_bound():
    assert check(CLASS.replace("class", "finite class") + "claim N(r) >= 1").verdict == "proved"


def test_an_unbounded_class_may_have_no_cover():
    assert check(CLASS + "claim N(r) >= 1").verdict == "tested"


def test_a_cover_by_m_centers_bounds_the_number():
    assert check(BOUNDED + COVER.format("c[j, i]", "n", 1, "r/2")).verdict == "proved"


@pytest.mark.parametrize(
    "slip",
    [
        ("f(z[i])", "n", 1, "r"),
        ("c[j, i]", "(9*n)", 1, "r"),
        ("c[j, i]", "n", 0, "r"),
        ("c[j, i]", "n", 1, "9*r"),
    ],
    ids=["a center for each member", "another distance", "one more center", "a wider radius"],
)
def test_what_is_no_such_cover_bounds_nothing(slip):
    assert check(BOUNDED + COVER.format(*slip)).verdict in ("refuted", "tested")


def test_the_sample_fixes_the_number_and_the_centers():
    text = """integer n
    class F
    iid Z[1..n]
    given n >= 1, r > 0
    given 0 <= f(z) <= 1 for f in F, z
    define N = covering(f(Z[i]), f in F, i in 1..n, r)
    define c = center(f(Z[i]), f in F, i in 1..n, r, 1, 1)
    claim E[N*c given Z] == N*c"""
    assert check(text).verdict == "proved"
