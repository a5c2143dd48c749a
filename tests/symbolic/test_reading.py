from fractions import Fraction

import pytest
import sympy as sp

from theorems.evaluation.exact import value_of
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Family, World
from theorems.notation import read_block
from theorems.symbolic import (
    Card,
    Class,
    E,
    ForAll,
    Ghost,
    Iid,
    Learned,
    Learner,
    Member,
    P,
    Random,
    Sample,
    Sup,
    SympyError,
    from_sympy,
    statement_from_sympy,
)
from theorems.terms.statement import Statement
from theorems.terms.text import statement_lines

x, y = sp.symbols("x y", real=True)
n, k, i = sp.symbols("n k i", integer=True)
positive = sp.Symbol("j", integer=True, positive=True)
X, Y = Random("X"), Random("Y")


@pytest.mark.parametrize(
    "expr",
    [
        sp.sign(n),
        sp.binomial(n, k),
        sp.Sum(i**2 + 1, (i, k, n)),
        sp.Sum(i, (i, 1, sp.Max(n, 0))),
        sp.Product(i**2 + 1, (i, k, n)),
        sp.Sum(sp.binomial(positive, k), (positive, 0, 2)),
        sp.Mod(n, -3),
        sp.Heaviside(n),
        sp.Piecewise((n, n > k), (k**2, sp.Eq(n, k)), (7, True)),
        sp.Max(n, k, 1) - sp.ceiling(n / 3) * sp.Rational(-2, 3),
    ],
    ids=str,
)
def test_an_expression_has_the_value_that_sympy_gives_it(expr):
    term = from_sympy(expr)
    for a in range(-3, 4):
        for b in range(-3, 4):
            world = World({"n": Fraction(a), "k": Fraction(b)})
            found = value_of(term, Statement((), (), ()), world)
            assert str(found) == str(expr.subs({n: a, k: b}).doit())


def test_a_float_is_the_decimal_that_it_prints_as():
    assert from_sympy(sp.Float(0.1)).data == Fraction(1, 10)
    assert from_sympy(sp.Float("1.00000000000000000001")).data == 1 + Fraction(1, 10**20)


@pytest.mark.parametrize("code", [Fraction(1, 2), Fraction(-1), Fraction(3)])
def test_a_number_that_is_no_member_confirms_nothing(code):
    F, f = Class("F"), sp.Symbol("f")
    signed = Family([(Fraction(0),)], [[Fraction(value)] for value in (1, 1, -1)])
    claim, world = ForAll(Member(f, 0) >= 0, (f, F)), World({"F": signed, "x": code})
    assert judge(statement_from_sympy(claim, Member(x, 0) >= 0), world).status == Status.UNDECIDED
    assert (
        judge(statement_from_sympy(claim, ForAll(Member(y, 0) >= 0, y)), world).status
        == Status.EXCLUDED
    )


@pytest.mark.parametrize(
    ("assumptions", "lines"),
    [
        ({}, []),
        ({"positive": True}, ["given u > 0"]),
        ({"nonzero": True}, ["given u != 0"]),
        ({"integer": True, "nonnegative": True}, ["integer u", "given u >= 0"]),
        ({"odd": True}, ["integer u", "given u == 2*floor(u/2) + 1"]),
    ],
)
def test_assumptions_become_hypotheses(assumptions, lines):
    claim = sp.Le(sp.Symbol("u", **assumptions), 5, evaluate=False)
    assert statement_lines(statement_from_sympy(claim)) == [*lines, "show u <= 5"]


def test_assumptions_on_sequences_and_functions_hold_at_every_argument():
    a, f = sp.IndexedBase("a", positive=True), sp.Function("f", nonnegative=True)
    statement = statement_from_sympy(a[1] <= f(x))
    assert list(map(str, statement.hypotheses)) == ["a[j] > 0 for j", "f(u) >= 0 for u"]


def test_a_theorem_about_a_learner_equals_the_one_read_from_text():
    G, f, sample = Class("G", finite=True), sp.Symbol("f"), Sample(X, n)
    h = Learned("h", sample)
    built = statement_from_sympy(
        P(Member(h, X[1]) > x) <= Card(G),
        [Iid(sample), Learner(h, G), ForAll(Member(f, X[1]) >= 0, (f, G))],
    )
    assert (
        built
        == read_block(
            "integer n\nfinite class G\niid X[1..n]\nlearner h in G from X\n"
            "given f(X[1]) >= 0 for f in G\nclaim P(h(X[1]) > x) <= card(G)"
        ).statement
    )


def test_sympy_cannot_move_a_piecewise_out_of_an_expectation():
    total = sp.Sum(E(sp.Piecewise((i, X > 0), (0, True))), (i, 1, 3))
    assert str(from_sympy(total)) == "sum(E[if(X > 0, i, 0)], i, 1, 3)"


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        (x**2 >= 0, (), "already evaluated"),
        (x == y, (), "Eq"),
        (x >= y, [x != 0], "Ne"),
        ("x >= 0", (), "not a sympy expression"),
        (x + 1, (), "compare it"),
        (sp.Le(1.0000000000000002 * x, x), (), "rounded"),
        ((1 / 3) * x >= y, (), "Rational"),
        (x >= sp.Symbol("x", positive=True), (), "two different symbols"),
        (x >= sp.Symbol("p", prime=True), (), "prime"),
        (x >= sp.Symbol("q", rational=True), (), "rational"),
        (sp.Eq(x, sp.Symbol("z", complex=True)), (), "real=True"),
        (x >= sp.Symbol("e"), (), "rename"),
        (sp.Le(x, sp.oo, evaluate=False), (), "finite"),
        (sp.Eq(x, sp.I * y), (), "finite real"),
        (sp.Integral(x, x) >= y, (), "two ends"),
        (sp.factorial(x) >= 1, (), "integer=True"),
        (sp.Sum(i, (i, 1, x)) >= 0, (), "integer=True"),
        (sp.Ge(sp.Piecewise((1, x > 0)), y, evaluate=False), (), "True"),
        (Sup(x, sp.Symbol("t", positive=True)) >= 0, (), "range"),
        (E(X[1]) >= 0, (), "Sample"),
        (E(X) >= 0, [Iid(X), Iid(X, Y)], "twice"),
        (E(X) >= 0, [Ghost(Y, X)], "Iid first"),
        (E(X[1], given=Sample(X, 2)) >= 0, [Iid(Sample(X, n))], "two sizes"),
    ],
)
def test_what_cannot_keep_its_meaning_is_refused_with_advice(claim, given, advice):
    with pytest.raises(SympyError, match=advice):
        statement_from_sympy(claim, given)
