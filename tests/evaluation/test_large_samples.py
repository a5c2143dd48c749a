"""The laws that reach large samples and rich classes hold what enumeration gives on small ones."""

from fractions import Fraction as Q
from functools import cache
from itertools import product
from math import comb

import pytest
from flint import arb, fmpq

from theorems import numbers
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.families import HammingBall, all_subsets, coins, uniform
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.learners import Memorizer, Vote
from theorems.evaluation.world import Family, Law, Rule, Sample, Table, World
from theorems.notation import read_block
from theorems.theories.classes import memorizing
from theorems.theories.probability import binomial, convolution, repeats, tallies

HEADER = """integer n
finite class F
function c, target
iid (Z, Y)[1..n]
iid W[1..n]
signs s[1..n]
learner h in F from Z, Y
define Pn(f) = sum(f(Z[i]), i, 1, n)/n
define Qn(f) = sum(f(W[i]), i, 1, n)/n
define m(f) = E[f(Z[1])]
define V(f) = Var[f(Z[1])]
define Ln(f) = sum(c(f(Z[i]), Y[i]), i, 1, n)/n
define L(f) = E[c(f(Z[1]), Y[1])]
define R(f) = sum(s[i]*f(Z[i]), i, 1, n)/n
define D = sup(abs(Pn(f) - m(f)), f in F)
"""
LEVELS = Q(-1), Q(2)
TABLES = {
    "c": Table({(Q(-1), Q(2)): Q(3)}, Q(1, 2)),
    "target": Table({}, Q(2)),
    "a": Table({}, Q(2)),
    "z": Table({(Q(2),): Q(1), (Q(3),): Q(2)}),
    "t": Q(1),
}


@cache
def statement_of(claim):
    return read_block(f"{HEADER}claim {claim}").statement.unfolded


def rich(n, points, seen=0, radius=0):
    family = HammingBall(points, LEVELS, radius) if radius else all_subsets(points, LEVELS)
    values = {"F": family, "h": Rule(Memorizer(family, (0,), seen), "")}
    factors = Sample(("Z", "Y"), uniform(points, 2)), Sample(("W",), uniform(points))
    return World({**TABLES, **values, "n": Q(n)}, factors)


def on_a_coin(n, *rows, vote=(2, 0, 1)):
    law = {Q(0): Q(2, 3), Q(1): Q(1, 3)}
    pairs = Law({(x, Q(2)): weight for x, weight in law.items()})
    factors = Sample(("Z", "Y"), pairs), Sample(("W",), Law({(x,): w for x, w in law.items()}))
    family = Family(((Q(0),), (Q(1),)), rows or (LEVELS, LEVELS[::-1]))
    return World({**TABLES, "n": Q(n), "F": family, "h": Rule(Vote(*vote), "")}, factors)


def both_ways(text, world):
    """The fast evaluator, the term, and its value by enumeration."""
    statement = statement_of(f"{text} == 0")
    term = statement.conclusions[0].args[0]
    expected = Evaluator(statement, world, 10**7, fast=False).real(term)
    return Evaluator(statement, world, 10**7), term, expected


def holds_it(value, exact):
    with numbers.precision(512):
        return numbers.ball(value).overlaps(numbers.ball(exact))


EXACT = [
    "P(abs(Pn(h) - m(h)) >= 3/2)",
    "E[D^2]",
    "E[inf(2*Ln(f) - 2*L(f) + 1, f in F)]",
    "E[L(h) - inf(L(g), g in F)]",
    "E[V(h) + h(Z[1])]",
    "E[sup(sum(f(Z[i]) - E[f(Z[i])], i, 1, n)*(-3), f in F)]",
    "E[sup(sum(indicator(f(Z[i]) != target(Z[i])), i, 1, n) - Pn(h), f in F)]",
    "P(exists f in F: m(f) > Pn(f) + 3/2)",
    "P(forall f in F: Ln(h) <= Ln(f) and abs(m(f) - Pn(f)) < 2)",
    "E[sup(abs(sum(s[i]*f(z[i]), i, 1, n)), f in F)]",
    "E[R(h)^2*m(h)]",
    "E[sum(h(W[1])*Y[i], i, 1, n)]",
    "P(c(h(W[1]), Y[2])*s[1] > 1)",
    "E[E[h(W[2])^3 given Z, Y]^2 - Pn(h)]",
    "E[sup(E[2*Ln(f) - Qn(f)/3] - 9*Pn(f), f in F)]",
    "E[card(trace(F, Z))*sup((Pn(f) - m(f))^2, f in F)]",
]
ENCLOSED = [
    "E[sup(R(f), f in F)]",
    "P(sup(abs(R(f)), f in F) >= 1)",
    "E[sup(Pn(f) - Qn(f), f in F)]",
    "E[sup(m(f) - Pn(f)/9, f in F)]",
    "E[sup(sum(f(Z[i]), i, 2, n) - m(f), f in F) + D]",
    "E[Qn(h) - m(h)]",
    "E[D - 2*E[sup(R(f) + m(f)/2, f in F) given Z]]",
    "P(sup(Qn(f) - m(f), f in F) >= D)",
    "E[sup(sum(f(Z[i + 1]) - 2*f(Z[i]), i, 1, 1), f in F)]",
]


@pytest.mark.parametrize("text", EXACT + ENCLOSED)
@pytest.mark.parametrize(("n", "points", "seen"), [(2, 3, 0), (3, 3, 1)])
def test_counting_repeats_holds_the_value_by_enumeration(text, n, points, seen):
    if n == 3 and ("Qn" in text or "given" in text):
        n, points = 2, 2
    fast, term, expected = both_ways(text, rich(n, points, seen))
    value = memorizing.average(fast, term.op, term.args[0].args[0], always=True)
    assert value == expected if text in EXACT else holds_it(value, expected)


@pytest.mark.parametrize(
    "text",
    [
        "E[m(h)^2 + sup(m(f) - 2*Pn(f), f in F)]",
        "P(forall f in F: Pn(h) <= Pn(f))",
        "E[D]",
        "P(D > 2)",
        "E[sup(Pn(f) - 9*m(f), f in F) + sup(sum(f(z[i]), i, 1, n), f in F)]",
    ],
)
@pytest.mark.parametrize(("points", "radius"), [(3, 1), (4, 2), (4, 3)])
def test_so_it_does_in_a_hamming_ball(text, points, radius):
    fast, term, expected = both_ways(text, rich(3, points, radius=radius))
    value = memorizing.average(fast, term.op, term.args[0].args[0], always=True)
    assert holds_it(value, expected)
    assert holds_it(fast.real(term), expected)


@pytest.mark.parametrize(
    ("wanted", "is_known"),
    [
        ("forall g in F: Pn(k) <= Pn(g)", True),
        ("inf(Pn(g), g in F) == Pn(k)", True),
        ("forall g in F: Pn(k) >= Pn(g)", False),
        ("forall g in F: Pn(k) <= Pn(g) + 2", False),
        ("forall g in F: Pn(k) - m(k) <= Pn(g) - m(g)", False),
    ],
)
def test_the_first_minimizer_of_a_sum_is_a_memorizer(wanted, is_known):
    text = f"{HEADER}choose k in F from Z with {wanted}\nclaim E[m(k)^2 - Pn(k)] == 0"
    statement, world = read_block(text).statement.unfolded, rich(2, 3)
    world = World({**world.values, "F": all_subsets(3, LEVELS[::-1])}, world.factors)
    term = statement.conclusions[0].args[0]
    value = memorizing.average(Evaluator(statement, world), "E", term.args[0].args[0], always=True)
    assert (value is not None) == is_known
    assert not is_known or value == Evaluator(statement, world, fast=False).real(term)


def test_a_hamming_ball_lists_each_small_subset_once():
    ball = HammingBall(5, radius=3)
    table = Family(ball.points[:], ball.rows[:])
    assert sorted(table.rows) == [row for row in product((0, 1), repeat=5) if sum(row) <= 3]
    assert [ball.row_of(k for k in range(5) if row[k]) for row in table.rows] == [*range(26)]
    counts = "growth(F, 4) + 100*vcdim(F) + E[card(trace(F, Z))*Z[1]]"
    world = rich(3, 5)
    fast, term, _ = both_ways(counts, World({**world.values, "F": ball}, world.factors))
    assert (
        fast.real(term) == both_ways(counts, World({**world.values, "F": table}, world.factors))[2]
    )


@pytest.mark.parametrize(
    "text",
    [
        "E[sup(Pn(f)^3, f in F)]",
        "E[inf(abs(Pn(f) - m(f)), f in F)]",
        "E[Z[1]*D]",
        "E[sup(Pn(f) + sum(f(Z[i]), i, 2, n), f in F)]",
        "E[sup(Pn(f) - f(0), f in F)]",
        "E[sup(sum(s[i]*f(a[i]), i, 1, n), f in F)]",
        "E[h(W[1])*Z[1]]",
        "E[E[h(W[1]) given Z, W]^2]",
        "E[E[h(W[1]) given W]^2]",
        "E[E[sup(Pn(f) - Qn(f), f in F) given Z]^2]",
        "E[E[sup(R(f), f in F) given Z, s]^2]",
        "P(exists f in F: Pn(f) == m(f))",
    ],
)
def test_a_term_that_reads_the_points_otherwise_is_left_to_other_laws(text):
    term = (statement := statement_of(f"{text} == 0")).conclusions[0].args[0]
    evaluator = Evaluator(statement, rich(2, 3))
    assert memorizing.average(evaluator, term.op, term.args[0].args[0], always=True) is None


@pytest.mark.parametrize(
    "text",
    [
        "sup(L(f), f in F) - 2*inf(m(f) - 3*L(f), f in F)",
        "sup(sqrt(sum(f(z[i])^2, i, 1, n)), f in F)",
        "indicator(forall f in F: L(f) >= 1/2) + 2*indicator(exists f in F: m(f) > 2)",
    ],
)
def test_a_closed_supremum_over_all_subsets_equals_enumeration(text, monkeypatch):
    monkeypatch.setattr("theorems.theories.classes.maximizers._FEW_POINTS", 0)
    monkeypatch.setattr("theorems.theories.logic.instances._FEW_MEMBERS", 0)
    fast, term, expected = both_ways(text, rich(3, 4))
    assert holds_it(fast.real(term), expected)


@pytest.mark.parametrize(("draws", "points"), [(150, 40), (150, 150), (150, 10**4), (20, 10**6)])
def test_the_enclosed_law_of_repeats_holds_the_exact_one(draws, points):
    def square(low, high):
        return fmpq(low**2) if low == high else arb(low**2).union(arb(high**2))

    exact = repeats.exact_mean(draws, points, square)
    assert holds_it(repeats.enclosed_mean(draws, points, square), exact)
    mean = repeats.exact_mean(draws, points, lambda a, b: fmpq(a) if a == b else arb(0, draws))
    assert mean == draws - points * (1 - fmpq(points - 1, points) ** draws)


@pytest.mark.parametrize(
    ("law", "text", "world"),
    [
        ("vote", "P(m(h) - Pn(h) > 1/2)", on_a_coin(4)),
        ("vote", "E[L(h)*Qn(h)]", on_a_coin(3, vote=(1, 1, 0))),
        ("vote", "P(forall g in F: Pn(h) <= Pn(g))", on_a_coin(4, vote=(1, 0, 1))),
        ("projection", "P(abs(Pn(h) - 2*Qn(h)) >= 1)", on_a_coin(3, vote=(0, 0, 0))),
        ("projection", "P(sum(Z[i], i, 1, 1) > -sum(W[i + 1], i, 1, 2)/(-2))", on_a_coin(3)),
        ("projection", "Var[sup(abs(Pn(f) - Qn(f)), f in F)]", on_a_coin(3, LEVELS)),
        ("convolution", "E[sum(Z[i], i, 1, 2)*sum(Z[2 + i]*a[i], i, 1, 3)^2]", on_a_coin(5)),
        ("factorization", "Var[sum(Z[i] - 3*Z[i + 2] + E[W[i]], i, 1, 2)]", on_a_coin(4)),
        ("", "Var[sum(Z[i] - 3*Z[i + 1], i, 1, 3)]", on_a_coin(4)),
        ("", "Var[sum(Z[i], i, 1, 3) + sum(Z[i + 2], i, 1, 2)]", on_a_coin(4)),
        ("", "E[sum(Z[i]*E[W[i]*W[2]], i, 1, 3)^2]", on_a_coin(4)),
        ("one member", "E[card(trace(F, Z)) + D]", on_a_coin(3, LEVELS)),
        ("one member", "E[covering(c(f(Z[i]), Y[i]), f in F, i in 1..n, t)]", on_a_coin(3, LEVELS)),
        ("coins", "P(D > 1)", World({"n": Q(3), "F": coins(2, LEVELS)}, rich(3, 4).factors)),
    ],
)
def test_a_law_for_large_samples_equals_enumeration(law, text, world):
    fast, term, expected = both_ways(text, world)
    assert fast.real(term) == expected
    assert not law or law in fast.laws_used


@pytest.mark.parametrize(
    ("text", "is_tallied"),
    [
        ("E[sum((Z[i]*Y[i] - sum(Z[j], j, 1, n)/n)^2, i, 1, n)^2]", True),
        ("P(sum(sum(abs(Z[i] - 2*Z[j]), j, 1, n), i, 1, n) > 8)", True),
        ("E[sum(Y[i]*Z[1] + h(Z[i]), i, 1, n)]", True),
        ("P(when sum(if(Z[i] == 1, 1/sum(Z[j], j, 1, n), 0), i, 1, n) < 1: n < 0)", True),
        ("E[sum(sum(Z[i]*Z[j]*indicator(i < j), j, 1, n), i, 1, n)]", False),
        ("E[sum(Z[i]*W[i]*Z[1], i, 1, n)]", False),
    ],
)
def test_a_nested_sum_by_tallies_equals_enumeration(text, is_tallied, monkeypatch):
    monkeypatch.setattr(tallies, "_FEW_DRAWS", 0)
    fast, term, expected = both_ways(text, on_a_coin(4))
    assert (fast.real(term), "tallies" in fast.laws_used) == (expected, is_tallied)


@pytest.mark.parametrize("least", [1, 2, 3])
@pytest.mark.parametrize(
    "claim",
    ["Pn(h) <= Pn(g) for g in F", "Pn(h) == inf(Pn(g), g in F)", "inf(Pn(g), g in F) >= Pn(h)"],
)
def test_a_vote_is_a_minimizer_just_if_it_is_one_on_every_sample(claim, least):
    statement, world = statement_of(claim), on_a_coin(4, vote=(least, 0, 1))
    assert (judge(statement, world).status == Status.HOLDS) == (least > 1)


def test_an_infimum_over_an_empty_set_is_not_taken_member_by_member():
    statement = read_block(f"set S\n{HEADER}claim Pn(h) <= inf(x, x in S)").statement
    coin = on_a_coin(4)
    world = World({**coin.values, "S": Table({})}, coin.factors)
    assert judge(statement, world).status == Status.UNDEFINED


def test_a_supremum_over_thresholds_is_taken_at_each_position_among_the_atoms():
    gap = "abs(sum(indicator(Z[i] < u), i, 1, n)/n - P(Z[1] <= u))"
    fast, term, value = both_ways(f"E[sup({gap}, u in (-oo, oo))]", rich(2, 3))
    listed = both_ways(f"E[sup({gap}, u in {{k/4 for k in -4..12}})]", rich(2, 3))[2]
    assert fast.real(term) == value == listed


@pytest.mark.parametrize(("n", "p"), [(2000, fmpq(1, 2)), (1500, fmpq(1, 1000)), (30, fmpq(9, 10))])
def test_a_binomial_mean_by_blocks_holds_the_exact_sum(n, p):
    exact = sum(comb(n, k) * p.p**k * (p.q - p.p) ** (n - k) * abs(k - 25) for k in range(n + 1))
    exact = fmpq(exact, p.q**n)
    for bits, error in ((64, 0.2), (256, 1e-6)):
        with numbers.precision(bits):
            value = binomial.mean(n, p, lambda a, b: abs(arb(a).union(arb(b)) - 25), lambda _: None)
        assert holds_it(value, exact)
        assert value.rad() < error * arb(exact)


def test_a_mean_by_blocks_splits_those_on_which_a_learner_changes(monkeypatch):
    monkeypatch.setattr(convolution, "_EXACT_MEAN_TRIALS", 0)
    fast, term, expected = both_ways("E[m(h) + D]", on_a_coin(5))
    assert holds_it(fast.real(term), expected)
    assert "binomial" in fast.laws_used


def test_an_enclosed_side_is_shown_by_the_end_that_decides():
    judgement = judge(statement_of("E[sup(R(f), f in F)] <= 1"), rich(100, 10**5))
    assert (judgement.status, judgement.left[:13]) == (Status.FAILS, "at least 1.49")


def test_an_enclosed_side_has_the_digits_that_part_it_from_the_other():
    world = rich(100, 10**5)
    fast = Evaluator(statement := statement_of("E[sup(R(f), f in F)] <= t"), world)
    with numbers.precision(64):
        least = fast.real(statement.conclusions[0].args[0]).lower()
    bound = Q(least.str(15, radius=False)) - Q(1, 10**7)
    judgement = judge(statement, World({**world.values, "t": bound}, world.factors), 10**5)
    assert Q(judgement.left.removeprefix("at least ")) > Q(judgement.right)


def test_a_member_of_a_structured_class_reads_its_first_argument():
    gap = "sum(f(Z[i], Y[i]) - E[f(Z[i], Y[i])], i, 1, n)"
    text = f"integer n\nclass F\niid (Z, Y)[1..n]\nclaim E[sup({gap}, f in F)] == 0"
    statement, world = read_block(text).statement, rich(2, 3)
    term = statement.conclusions[0].args[0]
    fast, plain = (Evaluator(statement, world, fast=fast) for fast in (True, False))
    assert fast.real(term) == plain.real(term) == 2 * both_ways("E[D]", world)[2]
