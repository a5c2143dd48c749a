"""Each fast law is taken where it should be, and gives what enumeration gives."""

from fractions import Fraction as Q
from functools import cache
from math import comb

import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from theorems import numbers
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.families import all_subsets, coins, intervals, thresholds, uniform
from theorems.evaluation.world import Family, Joint, Law, Rule, Sample, Table, World
from theorems.notation import read_block
from theorems.theories.probability import binomial, convolution

HEADER = """integer n
finite class F
iid Z[1..n]
ghost W of Z
signs s[1..n]
independent X[1..n]
random V[1..n]
learner h in F from Z
learner first in F from Z
define S = sum(Z[i], i, 1, n)
define Pn(f) = sum(f(Z[i]), i, 1, n)/n
define Qn(f) = sum(f(W[i]), i, 1, n)/n
define m(f) = E[f(Z[1])]
define D = sup(abs(Pn(f) - m(f)), f in F)
define R(f) = abs(sum(s[i]*(f(Z[i]) - 1/2), i, 1, n))/n
"""
small = st.sampled_from([Q(k, d) for k in range(-2, 4) for d in (1, 2, 3)])


def by_total(sources):
    return int(sum(sources[0]) > 1)


def by_first(sources):
    return int(sources[0][0] > 0)


@st.composite
def laws(draw, width=1, values=small):
    counts = draw(
        st.dictionaries(st.tuples(*[values] * width), st.integers(1, 3), min_size=2, max_size=3)
    )
    return Law({atom: Q(count, sum(counts.values())) for atom, count in counts.items()})


@st.composite
def worlds(draw, kind, most=3):
    n = draw(st.integers(2, most))
    law = draw(laws(values=st.sampled_from([Q(0), Q(1), Q(2), Q(5, 2)])))
    if kind == "table":
        rows = draw(st.lists(st.tuples(small, small, small), min_size=2, max_size=3))
        family = Family(((Q(0),), (Q(1),), (Q(2),)), tuple(rows))
    elif kind == "structured":
        family = draw(st.sampled_from([all_subsets, thresholds, intervals]))(
            draw(st.integers(1, 4))
        )
    else:
        family = all_subsets(3) if kind == "subsets" else coins(2)
        law = uniform(family.width)
    values = {
        "n": Q(n),
        "t": abs(draw(small)) / 3,
        "F": family,
        "a": Table({(Q(i),): draw(small) for i in range(1, n + 1)}),
        "h": Rule(by_total, "by the total"),
        "first": Rule(by_first, "by the first draw", symmetric=False),
    }
    independent = [Joint((("X", i),), draw(laws())) for i in range(1, n + 1)]
    dependent = Joint(tuple(("V", i) for i in range(1, n + 1)), draw(laws(n)))
    return World(values, (Sample(("Z",), law), dependent, *independent))


@cache
def statement_of(claim):
    return read_block(f"{HEADER}claim {claim}").statement.unfolded


def evaluators(statement, world):
    return [Evaluator(statement, world, 10**7, fast=fast) for fast in (True, False)]


TERMS = [
    ("convolution", "table", "P(abs(S - n*E[Z[1]]) >= t)"),
    ("convolution", "table", "E[max(S, sum(Z[i]^2*s[i], i, 1, n))]"),
    ("convolution", "table", "Var[abs(sum(a[i]*X[i], i, 1, n))]"),
    ("convolution", "table", "E[S*sum(Z[i] - W[i], i, 2, n)]"),
    ("convolution", "table", "E[D]"),
    ("convolution", "table", "E[sup(R(f), f in F)]"),
    ("convolution", "table", "E[abs(sum(Z[i]*E[Z[i]*Z[1]], i, 1, n))]"),
    ("factorization", "table", "E[exp(t*(S - 1)/n)]"),
    ("factorization", "table", "E[prod(1 + X[i]*Z[i], i, 1, n)]"),
    ("factorization", "table", "Var[2*S - sum(Z[i]^2 + X[i], i, 1, n)/3 + 1]"),
    ("factorization", "table", "E[1 - sum(exp(Z[i]), i, 1, n)]"),
    ("count vectors", "table", "E[m(h) - Pn(h)*Qn(h)]"),
    ("count vectors", "table", "E[R(h)]"),
    ("count vectors", "table", "E[sup(Z[i], i, 1, n)*card(trace(F, Z))]"),
    ("count vectors", "table", "E[sum(sum(abs(Z[i] - W[j]), i, 1, n), j, 1, n)^2]"),
    ("count vectors", "table", "E[P(sup(R(f), f in trace(F, Z)) > t given Z)^2]"),
    ("coins", "coins", "P(D >= t)"),
    ("coins", "coins", "Var[inf(Pn(f) - Qn(f)^2, f in F)]"),
    ("repeats", "subsets", "E[D^2]"),
    ("occupancy", "subsets", "E[sup(abs(Pn(f) - Qn(f)), f in F)^2]"),
    ("occupancy", "subsets", "P(sup(R(f), f in F) > t)"),
    ("occupancy", "subsets", "E[sum(Pn(f)^3, f in F)]"),
    ("maximizer", "structured", "E[Z[1]*D]"),
    ("maximizer", "structured", "E[Z[1]*inf(t - sum(a[i]*(f(Z[i]) - 2)^2, i, 1, n)/3, f in F)]"),
    ("maximizer", "structured", "E[Z[1]*inf(-2*abs(Pn(f) - P(f(Z[1]) < 1)), f in F)]"),
    # These break a symmetry or an independence, so the named law must be passed over.
    ("not count vectors", "table", "E[Z[1]*S]"),
    ("not count vectors", "table", "E[first(Z[1]) + m(first)]"),
    ("not count vectors", "table", "E[m(first)]"),
    ("not count vectors", "table", "E[sup(Z[i], i, 2, n)]"),
    ("not count vectors", "table", "E[sup(i*Z[i], i, 1, n)]"),
    ("not convolution", "table", "E[sum(V[i], i, 1, n)^2]"),
    ("not factorization", "table", "Var[sum(V[i], i, 1, n)]"),
    ("not coins", "coins", "E[sup(R(f), f in F)]"),
    ("not occupancy", "subsets", "E[S*D]"),
    ("not maximizer", "structured", "E[Z[1]*inf(abs(Pn(f) - t), f in F)]"),
    ("", "structured", "E[card(trace(F, Z))] + growth(F, n) + 100*vcdim(F)"),
    ("", "coins", "growth(F, n) + 100*vcdim(F) + E[S*D]"),
    ("", "table", "sum(E[Z[i]*Z[1]], i, 1, n) + prod(Var[Z[i]], i, 1, n) + sum(E[X[i]], i, 1, n)"),
]


@pytest.mark.parametrize(("law", "kind", "text"), TERMS)
@settings(max_examples=6)
@given(data=st.data())
def test_a_fast_law_equals_enumeration(law, kind, text, data):
    statement = statement_of(f"{text} == 0")
    large = any(name in text for name in ("Qn", "W", "R(", "X[i]*Z"))
    fast, plain = evaluators(statement, data.draw(worlds(kind, 2 if large else 3)))
    term = statement.conclusions[0].args[0]
    value, expected = fast.real(term), plain.real(term)
    if "exp" in text:
        assert numbers.ball(value).overlaps(numbers.ball(expected))
        assert numbers.ball(value).rad() < 1e-9
    else:
        assert isinstance(value, fmpq)
        assert value == expected
    assert not plain.laws_used
    if law:
        assert (law.removeprefix("not ") in fast.laws_used) != law.startswith("not ")


@pytest.mark.parametrize(
    ("law", "claim"),
    [
        ("one index", "f(Z[i]) <= 3*t + 1 for f in F, i in 1..n"),
        ("one index", "Z[i] <= Z[j] + 6*t for i in 1..n, j in 1..n"),
        ("convolution", "Pn(f) <= 3*t + 1 for f in F"),
        ("count vectors", "Pn(h) <= Pn(f) + 6*t for f in F"),
        ("", "X[i] <= a[i] + 2 for i in 1..n"),
        ("", "Z[i] <= Z[1] for i in 1..n"),
        ("", "1/Z[i] >= 0 for i in 1..n"),
    ],
)
@settings(max_examples=15)
@given(world=worlds("table"))
def test_for_every_outcome_equals_enumeration(law, claim, world):
    statement = read_block(f"{HEADER}given {claim}\nclaim 0 <= 1").statement.unfolded
    fast, plain = evaluators(statement, world)
    assert fast.truth(statement.hypotheses[0]) is plain.truth(statement.hypotheses[0])
    assert not law or law in fast.laws_used


@pytest.mark.parametrize("bound", ["f(z) <= 1", "f(z) <= 0", "1/f(z) >= 0", "f(z) <= f(0)"])
def test_a_condition_on_a_large_class_equals_enumeration(bound):
    statement = read_block(f"class F\ngiven {bound} for f in F, z\nclaim 0 <= 1").statement
    fast, plain = evaluators(statement, World({"F": all_subsets(9)}))
    assert fast.truth(statement.hypotheses[0]) is plain.truth(statement.hypotheses[0])
    assert ("two values" in fast.laws_used) == (bound == "f(z) <= 1")


@pytest.mark.parametrize("event", ["abs(S/n - 1/3) >= 1/12", "S == 20", "floor(S/7) == S/7"])
@pytest.mark.parametrize("in_balls", [False, True])
def test_an_event_found_by_bisection_has_the_binomial_sum(event, in_balls, monkeypatch):
    if in_balls:
        monkeypatch.setattr(convolution, "_EXACT_BINOMIAL_BITS", 0)
    text = f"integer n\niid Z[1..n]\ndefine S = sum(Z[i], i, 1, n)\nclaim P({event}) == 0"
    statement = read_block(text).statement.unfolded
    law = Law({(Q(0),): Q(2, 3), (Q(1),): Q(1, 3)})
    evaluator = Evaluator(statement, World({"n": Q(60)}, (Sample(("Z",), law),)))
    value = evaluator.real(statement.conclusions[0].args[0])
    inside = {"a": lambda k: abs(k - 20) >= 5, "S": lambda k: k == 20, "f": lambda k: k % 7 == 0}
    expected = fmpq(
        sum(comb(60, k) * 2 ** (60 - k) for k in range(61) if inside[event[0]](k)), 3**60
    )
    assert evaluator.laws_used == {"binomial" if in_balls else "convolution"}
    assert abs(value - expected) < 1e-12 if in_balls else value == expected


@given(st.integers(1, 400), st.integers(1, 9), st.data())
def test_a_binomial_ball_is_narrow_and_holds_the_exact_sum(n, tenths, data):
    low = data.draw(st.integers(0, n))
    high = data.draw(st.integers(low, n))
    ways = (comb(n, k) * tenths**k * (10 - tenths) ** (n - k) for k in range(low, high + 1))
    exact = fmpq(sum(ways), 10**n)
    with numbers.precision(64):
        value = numbers.ball(binomial.between(n, fmpq(tenths, 10), low, high, lambda _: None))
    with numbers.precision(4096):
        assert value.overlaps(numbers.ball(exact))
        assert value.rad() < exact * fmpq(1, 10**12)
