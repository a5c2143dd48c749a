"""Text that would be checked as another statement than it seems, and its upgrade."""

import pytest
import sympy as sp

from theorems.notation import NotationError, read_block
from theorems.notation.upgrade import upgrade_source
from theorems.symbolic import E, ForAll, Inf, P, Random, SumOver, Sup, SympyError
from theorems.symbolic import statement_from_sympy as from_sympy
from theorems.terms.text import conditions_text, statement_lines

SETTING = "integer n; random X, Z[1..n]; class F; function c; "


def lines(text):
    return (SETTING + text).replace("; ", "\n")


def stated(text):
    return read_block(lines(text)).statement


# What is refused, what the refusal advises, and what version 0.1.0 read: the names that it took for
# constants, and the text if it changes.
REFUSED = [
    ("claim sum(a_i, i, 1, n) > 0", "write a[i]", "a_i", None),
    ("claim sum(a_ij, i, 1, n) > 0", "does not vary with i", "a_ij", None),
    ("claim sum(ai*bi, i, 1, n) > 0", "write a[i]", "ai, bi", None),
    ("claim sum(aᵢ, i, 1, n) > 0", "write a[i]", "aᵢ", None),
    ("given x_k > 0 for k in 1..n; claim y > 0", "write x[k]", "x_k", None),
    ("define r = a_i^2; claim sum(r, i, 1, n) > 0", "write a[i]", "a_i", None),
    ("claim sup(L_f, f in F) > 0", "write L(f)", "L_f", None),
    ("claim E[Z[1]*Z_2] > 0", "is not Z[2]", "Z_2", None),
    ("random Y_i; claim Y_i > 0 for i", "rename", "", "random Y_other; claim Y_other > 0 for i"),
    ("claim sum(pi, i, 1, n) > 0", "write p[i]", "", "claim sum(π, i, 1, n) > 0"),
    ("claim x₁ > x_1", "one spelling", "", "claim x1 > x_1"),
    ("claim Var[𝑋] == 0", "type it as X", "X_other", "claim Var[X_other] == 0"),
    ("claim х > x*ｘ", "U+0445", "", "claim x_other > x*x_other1"),
    ("claim 2𝑒^x > 0", "type it as e", "", "claim 2e_other^x > 0"),
    ("claim xⁿ > 0", "power with ^", "", "claim xn_other > 0"),
    ("claim σ_x² > 0", "power with ^", "", "claim sigma_other > 0"),
    ("claim z_α > 0", "z_alpha", "", "claim z_*α > 0"),
    ("claim E X^2 > 0", "write E[X]", "", "claim E* X^2 > 0"),
    ("claim lim a_n == 0", "write lim", "", "claim lim* a_n == 0"),
    ("claim x < infty", "write oo", "infty", None),
    ("claim x <= oo", "not a number", "oo", None),
    ("claim E[X*Y] == E[X]*E[Y]", "`random Y`", "Y", None),
    ("claim P(x > 0) == 0", "did you mean X", "x", None),
    ("claim E[X given Y] == E[X]", "conditioned on a constant", "Y", None),
    ("claim P(X > 0 given X < 1, Y > 0) > 0", "conditioned on a constant", "Y", None),
    ("define D = Y - n; claim Var[D] == 0", "`random Y`", "Y", None),
    ("claim Var[n] == 0", "`random n`", "n", None),
    ("claim sup(p - p^2, p, 0, 1) <= 0", "p in [0, 1]", "", "claim sup(p - p^2, p in 0..1) <= 0"),
    ("claim p < 0 for p in .1..1", "interval", "", "claim p < 0 for p in ceil(.1)..1"),
    ("claim p < 0 for p in 0..1/n", "interval", "", "claim p < 0 for p in 0..floor(1/n)"),
    ("claim prod(p, p, 1, π²) > 0", "floor", "", "claim prod(p, p, 1, floor(π²)) > 0"),
    ("claim x < y for x, y in [0, 1]", "only y", "", "claim x < y for x in (-∞, ∞), y in [0, 1]"),
    ("claim i < j for i, j in 1..n", "only j", "", "claim i < j for i in (-∞, ∞), j in 1..n"),
    ("show c(f) < c(g) for f, g in F", "only g", "", "show c(f) < c(g) for f in (-∞, ∞), g in F"),
    ("claim x^2 >= x for x >= 1", "given x >=", "", "claim x^2 >= x for x in (-∞, ∞) >= 1"),
    ("show c(x) < y for x, y > 0", "only x", "", "show c(x) < y for x in (-∞, ∞), y > 0"),
    ("show 0 <= p, q <= 1", "two readings", "", "show 0 <= p, (q <= 1)"),
    ("show b > x, y > a", "two readings", "", "show b > x, (y > a)"),
    ("show 0 < a[i], b[i] < 1 for i in 1..n", "two", "", "show 0 < a[i], (b[i] < 1) for i in 1..n"),
]


@pytest.mark.parametrize(("text", "advice", "reals", "rewritten"), REFUSED)
def test_a_refusal_says_what_to_write_and_upgrade_writes_what_was_read(
    text, advice, reals, rewritten
):
    with pytest.raises(NotationError, match="theorems upgrade") as refusal:
        stated(text)
    assert advice in refusal.value.message
    upgraded = upgrade_source(lines(text))
    assert upgraded == f"real {reals}\n" * bool(reals) + lines(rewritten or text)
    assert upgrade_source(upgraded) == upgraded
    statement = read_block(upgraded).statement
    assert read_block("\n".join(statement_lines(statement))).statement == statement


@pytest.mark.parametrize(
    "text",
    [
        "claim sum(x_max*x_min*ξ*pi*a[i], i, 1, n) > L_n",
        "claim 𝑥^2 + x₁ + x1 + é > 0 by théorème-𝑒",
        "define m = E[X]; claim E[m] + E[2] + E[X*b] > E[X - t given Z]",
        "learner h in F from Z; claim E[h(0)] > E[f(0)] for f in F",
        "claim sup(a[i + 1], i, 1, n) > sup(binomial(n, k), k, 0, n)",
        "integer k; claim sup(k*(n - k), k, 0, n) > sum(j, j, 1, n/2) + sum(j, j, 1, 2^n)",
        "claim x < y for y in [0, 1], x",
        "claim x < y for x, y in [0, x]",
        "claim f(z) < a[i] for z, f in F, t, i in 1..n",
        "show a <= b, d <= g, x <= u, y <= v, 0 < t, X < 1, 0 <= s, s <= 1",
        "function O; claim O(x) > diff + lim +; real",
    ],
)
def test_what_has_one_reading_is_read_and_left_alone(text):
    assert stated(text).conclusions
    assert upgrade_source(lines(text)) == lines(text)


def test_half_bounds_are_printed_apart():
    assert conditions_text(stated("show 0 <= p; show q <= 1").conclusions) == "0 <= p, (q <= 1)"


def test_real_and_an_unbounded_interval_add_nothing_to_a_statement():
    assert stated("real x; claim x > y for y in (-oo, oo)") == stated("claim x > y for y")
    assert read_block("real b\nclaim E[b] == b").statement.conclusions


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("claim lim_{n} a[n] == 0", "write lim(t, n -> oo)"),
        ("claim limit(x, x, 0) == 0", "write lim(t, n -> oo)"),
        ("claim Integral(x, (x, 0, 1)) == 1", "write integral"),
        ("claim c'(x) > 0", "write diff(t, x)"),
        ("claim n == o(n^2)", "write an order of growth as"),
        ("claim arginf(x^2, x) == 0", "write argmin(t, w in D)"),
        ("claim sum(a_{i}, i, 1, n) > 0", "a[i]"),
        ("given x, y > 0; claim x > 0", "x > 0, y > 0"),
        ("claim 𝔼[X] > 0", "type it as E"),
        ("real X; claim X > 0", "already declared"),
        ("real p; claim p > 0 for p in 1..n", "p is real"),
        ("given x < oo; real oo; claim x > 0", "before its first use"),
    ],
)
def test_what_was_never_read_says_why_and_is_not_upgraded(text, message):
    with pytest.raises(NotationError) as refusal:
        stated(text)
    assert message in refusal.value.message
    assert "upgrade" not in refusal.value.message
    assert upgrade_source(lines(text)) == lines(text)


def test_infinity_is_made_a_name_again_only_on_request():
    assert upgrade_source("claim x < oo") == "real oo\nclaim x < oo"
    assert upgrade_source("claim x < oo", keep_infinity=True) == "claim x < oo"
    assert upgrade_source("claim integrable x > 0") == "real integrable\nclaim integrable x > 0"


def test_a_definition_that_is_used_too_often_is_refused_early():
    names = "+".join(f"x{k}" for k in range(3000))
    with pytest.raises(NotationError, match="parts: split it"):
        stated(f"define D = {names}; claim {'+'.join(['D'] * 100)} > 0")


x, y = sp.symbols("x y")
i, n = sp.symbols("i n", integer=True)
X, a, real = Random("X"), sp.IndexedBase("a"), sp.Symbol("r", real=True)


@pytest.mark.parametrize(
    ("claim", "advice"),
    [
        (lambda: sp.Sum(sp.Symbol("a_i", real=True), (i, 1, n)) > x, "IndexedBase"),
        (lambda: a[1] > sp.Symbol("a_1"), r"not a\[1\]"),
        (lambda: sp.Symbol("x₁") > sp.Symbol("x_1"), "only looks like"),
        (lambda: E(Random("𝑋")) > E(X), "only looks like"),
        (lambda: E(X * y) > E(X) * E(y), "Random"),
        (lambda: P(x > 0) > y, "Random"),
        (lambda: E(X, given=y) > E(X), "Random"),
        (lambda: Sup(real - real**2, (real, 0, 1)) <= 0, "Interval"),
        (lambda: Inf(x**2 - x, (x, 0, 1)) >= 0, "Interval"),
        (lambda: ForAll(x < 0, (x, 0, 1)), "Interval"),
        (lambda: SumOver(i, (i, 0.1, 0.9)) > x, "only integers"),
    ],
)
def test_sympy_refuses_the_same_slips(claim, advice):
    with pytest.raises(SympyError, match=advice):
        from_sympy(claim())


@pytest.mark.parametrize(
    "claim",
    [
        E(real) > E(X),
        Sup(a[x], (x, 1, n)) > Sup(i * (n - i), (i, 0, n)),
        ForAll(ForAll(x < y, (y, sp.Interval(0, 1))), x),
        sp.Implies(sp.Le(0, x) & (y <= 1), x * y <= 1),
        sp.IndexedBase("b", positive=True)[1] > sp.Symbol("oo") + sp.Symbol("xy") + x + y,
    ],
)
def test_what_sympy_states_is_printed_as_text_that_reads_back(claim):
    statement = from_sympy(claim)
    again = read_block("\n".join(statement_lines(statement))).statement
    assert (again.hypotheses, again.conclusions) == (statement.hypotheses, statement.conclusions)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("claim Var[X + Y] == Var[X]", ["`random Y`"]),
        ("given 0 <= Y <= 1; claim P(X > Y) <= 1", ["`random Y`"]),
        ("define S = X + Y1; claim E[S^2] >= 0", ["`random Y1`"]),
        ("claim E[sum(Z[i]*W[i], i, 1, n)] >= 0", ["`random W[1..n]`"]),
        ("real Y; claim Var[X + Y] == Var[X]", []),
        ("integer N; claim P(X > N) <= 1", []),
        ("claim E[C*X] == C*E[X]", []),
        ("claim Var[X + y] == Var[X]", []),
    ],
)
def test_an_undeclared_capital_in_a_mean_gets_a_remark(text, advice):
    remarks = read_block(lines(text)).remarks
    assert len(remarks) == len(advice)
    assert all(fix in remark for fix, remark in zip(advice, remarks, strict=True))
