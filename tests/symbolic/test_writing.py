import pickle

import pytest
import sympy as sp

from theorems.notation import read_block
from theorems.symbolic import E, Random, Sup, SympyView, from_sympy, statement_from_sympy

x, y, t, eps, delta = sp.symbols("x y t eps delta", real=True)
n, k = sp.symbols("n k", integer=True)
LEARNING = """integer n
finite class G
iid Z[1..n]
learner h in G from Z
given n >= 1
define L(g) = E[g(Z[1])]
"""


def view(text):
    return SympyView(read_block(text).statement)


def test_a_plain_statement_is_an_ordinary_unevaluated_relation():
    assert view("claim x^2 >= 0").statement == sp.Ge(x**2, 0, evaluate=False)
    assert view("given x > 0\nclaim x > 0").statement.args == (x > 0, x > 0)


def test_a_bound_can_be_substituted_differentiated_and_solved():
    bound = view(LEARNING + "claim P(L(h) > eps) <= card(G)*exp(-2*n*eps^2)")
    size = bound.symbols["card(G)"]
    assert bound.rhs.subs({size: 10, n: 50, eps: sp.Rational(1, 10)}) == 10 / sp.E
    assert bound.rhs.diff(size) == sp.exp(-2 * n * eps**2)
    assert sp.solve(bound.rhs - delta, size) == [delta * sp.exp(2 * n * eps**2)]
    assert sp.lambdify([size, n, eps], bound.rhs)(3, 7, 0) == 3


@pytest.mark.parametrize(
    ("text", "point", "expected"),
    [
        ("sign(x)", {x: 0}, 1),
        ("x^y", {x: 0, y: 0}, 1),
        ("binomial(n, k)", {n: -2, k: 1}, 0),
        ("binomial(n, k)", {n: 4, k: 2}, 6),
        ("sum(i, i, 1, n)", {n: -3}, 0),
        ("prod(2, i, 1, n)", {n: -3}, 1),
        ("sum(indicator(i > x), i, 1, n)", {n: 4, x: 1}, 3),
    ],
)
def test_our_meanings_survive_substitution(text, point, expected):
    assert view(f"integer n, k\nclaim {text} >= 0").lhs.subs(point).doit() == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1/(1/x)", 4), ("x/(2/x)", 8), ("prod(i, i, 1, floor(x))", 24), ("binomial(-3, x)", 0)],
)
def test_lambdify_gives_our_value(text, expected):
    assert sp.lambdify(x, view(f"claim {text} >= 0").lhs, "math")(4) == expected


def test_a_quotient_keeps_its_domain():
    assert str(statement_from_sympy(view("claim x/x == 1").statement).conclusions[0]) == "x/x == 1"


def test_the_risk_of_a_learner_is_not_its_training_error():
    risk = view(LEARNING + "claim E[L(h)] <= E[h(Z[1])]")
    assert (str(risk.lhs), str(risk.rhs)) == ("E[E[h°(Z[1])]]", "E[h(Z[1])]")
    written = read_block(LEARNING + "claim E[L(h)] <= E[h(Z[1])]").statement.unfolded
    assert statement_from_sympy(risk.statement).conclusions == written.conclusions
    assert pickle.loads(pickle.dumps(risk.statement)) == risk.statement


def test_a_number_can_be_put_for_the_sample_size_of_a_whole_statement():
    statement = view(LEARNING + "claim P(L(h) > eps) <= 1/n").statement
    fixed = statement_from_sympy(statement.subs(n, 5).subs(eps, sp.Rational(1, 10)))
    assert str(next(fixed.groups()).indices) == "1..5"
    assert str(fixed.conclusions[0]) == "P(E[h°(Z[1])] > 1/10) <= 1/5"


def test_substitution_captures_no_variable():
    largest = Sup(x * y, (x, sp.Interval(0, 1)))
    assert largest.free_symbols == {y}
    assert largest.subs(x, 3) == largest
    assert str(from_sympy(largest.subs(y, x))) in (
        "sup(x*x', x' in [0, 1])",
        "sup(x'*x, x' in [0, 1])",
    )


def test_substitution_captures_no_outcome():
    X = Random("X")
    assert E(t * X).subs(t, X) != E(X**2)
    assert "X°" in str(from_sympy(E(t * X).subs(t, X) >= 0))
    assert E(t * X).subs(X, 2 * X) == E(2 * t * X)
