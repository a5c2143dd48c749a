"""Known counterexamples to false variants, which only the fast laws can reach."""

from fractions import Fraction as Q

import pytest

from theorems.evaluation.families import all_subsets, coins, uniform
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Family, Law, Sample, Table, World
from theorems.notation import read_block

HOEFFDING = """integer n
function g, c
iid (X, Y)[1..n]
given n >= 1, eps > 0, a < b
given a <= c(g(X[i]), Y[i]) <= b for i in 1..n
claim P(abs(sum(c(g(X[i]), Y[i]), i, 1, n)/n - E[c(g(X[1]), Y[1])]) >= eps) <= {}"""
FINITE = """integer n
finite class G
function c
iid (X, Y)[1..n]
given n >= 1, eps > 0, a < b
given a <= c(g(X[i]), Y[i]) <= b for g in G, i in 1..n
define D = sup(abs(sum(c(g(X[i]), Y[i]), i, 1, n)/n - E[c(g(X[1]), Y[1])]), g in G)
claim P(D >= eps) <= {}"""
SYMMETRIZATION = """integer n
class F
iid Z[1..n]
ghost W of Z
signs s[1..n]
given n >= 1, eps > 0
given 0 <= f(z) <= 1 for f in F, z
define D = sup(abs(sum(f(Z[i]), i, 1, n)/n - E[f(Z[1])]), f in F)
define Gap = sup(abs(sum(f(Z[i]), i, 1, n)/n - sum(f(W[i]), i, 1, n)/n), f in F)
define R = sup(abs(sum(s[i]*f(Z[i]), i, 1, n))/n, f in F)
claim P(D > eps) <= {}"""
BIT = Family(((Q(0),), (Q(1),)), ((Q(0), Q(1)),))
TABLES = {"g": Table({(Q(1),): Q(1)}), "c": Table({(Q(1), Q(0)): Q(1)}), "a": Q(0), "b": Q(1)}


def labelled(n, eps, p="1/2", family=BIT):
    law = Law({(Q(0), Q(0)): 1 - Q(p), (Q(1), Q(0)): Q(p)})
    law = law if family is BIT else uniform(family.width, 0)
    return World({**TABLES, "G": family, "n": Q(n), "eps": Q(eps)}, (Sample(("X", "Y"), law),))


def points(n, eps, atoms=None):
    law = uniform(atoms) if atoms else Law({(Q(0),): Q(9, 10), (Q(1),): Q(1, 10)})
    family = all_subsets(atoms) if atoms else BIT
    return World({"F": family, "n": Q(n), "eps": Q(eps)}, (Sample(("Z",), law),))


TRUE_BOUNDS = {
    HOEFFDING: "2*exp(-2*n*eps^2/(b - a)^2)",
    FINITE: "2*card(G)*exp(-2*n*eps^2/(b - a)^2)",
}
WITNESSES = [
    (HOEFFDING, "2*exp(-2.02*n*eps^2)", labelled(61_000, "0.08"), 6.55),
    (HOEFFDING, "2*exp(-2.2*n*eps^2)", labelled(402, "97/402"), 8.69),
    (HOEFFDING, "2*exp(-4*n*eps^2)", labelled(1, "0.9", "0.1"), 1),
    (HOEFFDING, "exp(-2*n*eps^2)", labelled(1, "0.5"), 1),
    (FINITE, "2*card(G)*exp(-2.02*n*eps^2)", labelled(61_000, "0.08"), 6.55),
    (FINITE, "2*exp(-2*n*eps^2)", labelled(2, "0.5", family=coins(2)), 7.5),
    (FINITE, "2*sqrt(card(G))*exp(-2*n*eps^2)", labelled(6, "0.5", family=coins(32)), 6.38),
    (FINITE, "2*(1 + log(card(G)))*exp(-2*n*eps^2)", labelled(5, "0.5", family=coins(16)), 6.44),
    (SYMMETRIZATION, "2*P(Gap > eps/2)", points(1, "0.05"), 1),
    (SYMMETRIZATION, "P(Gap > eps/2)", points(3, "0.82", 17), 1),
    (SYMMETRIZATION, "2*P(Gap > eps)", points(4, "0.79", 20), 1),
    (SYMMETRIZATION, "4*P(R > eps/4)", points(1, "0.05"), 1),
    (SYMMETRIZATION, "P(R > eps/4)", points(4, "0.71", 16), 1),
    (SYMMETRIZATION, "4*P(R > eps)", points(4, "0.899"), 1),
    (SYMMETRIZATION, "8*exp(-n*eps^2/8)", points(21, "0.9", 211), 1),
]


@pytest.mark.parametrize(("text", "bound", "world", "digits"), WITNESSES, ids=range(len(WITNESSES)))
def test_a_witness_fails_its_variant_and_not_the_true_bound(text, bound, world, digits):
    judgement = judge(read_block(text.format(bound)).statement, world)
    assert (judgement.status, judgement.informative) == (Status.FAILS, True)
    left = Q(judgement.left)
    while left < 1:
        left *= 10
    assert round(float(left), 2) == digits
    if text in TRUE_BOUNDS:
        true = read_block(text.format(TRUE_BOUNDS[text])).statement
        assert judge(true, world).status == Status.HOLDS


@pytest.mark.parametrize(("n", "eps"), [(10**7, "0.001"), (10**12, "0.1")])
def test_the_work_does_not_grow_with_the_sample(n, eps):
    statement = read_block(HOEFFDING.format(TRUE_BOUNDS[HOEFFDING])).statement
    judgement = judge(statement, labelled(n, eps), work=60_000)
    assert (judgement.status, judgement.informative) == (Status.HOLDS, True)
