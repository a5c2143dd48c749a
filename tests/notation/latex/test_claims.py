"""A claim typed in LaTeX gets the verdict that it gets in the notation."""

import pytest

import theorems
from theorems.notation import read_block
from theorems.notation.errors import NotationError
from theorems.notation.latex.claims import read_latex

TEXTBOOK = [
    (r"\sqrt{ab} \le \frac{a+b}{2}", "sqrt(a*b) <= (a + b)/2", "given a >= 0, b >= 0", "proved"),
    (r"\sqrt{ab} \ge \frac{a+b}{2}", "sqrt(a*b) >= (a + b)/2", "given a >= 0, b >= 0", "refuted"),
    (r"p(1-p) \le \tfrac14", "p*(1 - p) <= 1/4", "", "proved"),
    (r"e^x \ge 1 + x", "e^x >= 1 + x", "", "proved"),
    (r"\ln(1+x) \le x", "log(1 + x) <= x", "given x > -1", "proved"),
    (r"\big||a|-|b|\big| \le |a-b|", "abs(abs(a) - abs(b)) <= abs(a - b)", "", "proved"),
    (r"0{,}4 \times 0{,}8 = 0{,}24", "0.4*0.8 == 0.24", "", "refuted"),
    (
        r"\sqrt[3]{abc} \le \frac{a+b+c}{3}",
        "(a*b*c)^(1/3) <= (a + b + c)/3",
        "given a > 0, b > 0, c > 0",
        "proved",
    ),
    (
        r"1 + 2 + \dots + n = n(n+1)/2",
        "sum(k, k, 1, n) == n*(n + 1)/2",
        "integer n\ngiven n >= 1",
        "proved",
    ),
    (
        r"\sum_{k=0}^n r^k = \frac{1-r^{n+1}}{1-r}",
        "sum(r^k, k, 0, n) == (1 - r^(n + 1))/(1 - r)",
        "integer n\ngiven n >= 0, r != 1",
        "proved",
    ),
    (
        r"\sum_{k=0}^n \binom{n}{k} = 2^n",
        "sum(binomial(n, k), k, 0, n) == 2^n",
        "integer n\ngiven n >= 0",
        "proved",
    ),
    (
        r"\Big(\sum_{i=1}^n a_ib_i\Big)^2 \le \sum_{i=1}^n a_i^2 \sum_{j=1}^n b_j^2",
        "sum(a[i]*b[i], i, 1, n)^2 <= sum(a[i]^2, i, 1, n)*sum(b[j]^2, j, 1, n)",
        "integer n\ngiven n >= 1",
        "proved",
    ),
    (
        r"|\langle u, v\rangle| \le \|u\|\,\|v\|",
        "abs(inner(u, v)) <= norm(u)*norm(v)",
        "vector u, v",
        "proved",
    ),
    (
        r"\Pr[X \ge t] \le \mathbb{E}X/t",
        "P(X >= t) <= E[X]/t",
        "random X\ngiven X >= 0, t > 0",
        "proved",
    ),
    (r"\Pr[X \ge t] \le \mathbb{E}X/t", "P(X >= t) <= E[X]/t", "random X\ngiven t > 0", "refuted"),
]


@pytest.mark.parametrize(("latex", "plain", "context", "verdict"), TEXTBOOK)
def test_both_spellings_get_one_verdict(latex, plain, context, verdict):
    typeset = theorems.check(latex, given=context.splitlines())
    typed = theorems.check(f"{context}\nclaim {plain}")
    assert (typeset.verdict, typed.verdict) == (verdict, verdict)


def test_hoeffding_is_one_statement_in_both_spellings():
    context = ["integer n", "iid X[1..n]", "given n >= 1, t > 0, 0 <= X[1] <= 1"]
    latex = r"\mathbb{P}\left(\sum_{i=1}^n (X_i - \mathbb{E}X_i) \ge t\right) \le e^{-2t^2/n}"
    plain = "claim P(sum(X[i] - E[X[i]], i, 1, n) >= t) <= exp(-2*t^2/n)"
    expected = read_block("\n".join([*context, plain])).statement
    assert read_latex(latex, context).statement == expected


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"P(X \ge t) \le \frac{E[X]}{t}", [r"X \ge 0", "t > 0"]),
        (r"P(X \ge t) \le \frac{E[X]}{t}", ["X >= 0", "t > 0"]),
        (r"$x + 1/x \ge 2 \quad \forall x > 0$", []),
        (r"\sum_{i=1}^n a_i \ge 0", [r"a_1, \dots, a_n \ge 0"]),
        (r"\sum_{i=1}^n a_i \ge 0", [r"a_i \ge 0 \text{ for } i = 1, \dots, n"]),
        (r"\sum_{i=1}^n a_i \ge 0", [r"\forall j \in [n], a_j \ge 0"]),
        (r"ab \ge 0", [r"a \ge 0, \quad b \ge 0"]),
        (r"(a+b)^2 = a^2 + 2ab + b^2 \le 2a^2 + 2b^2", []),
    ],
)
def test_hypotheses_are_taken_in_either_spelling(claim, given):
    assert theorems.check(claim, given=given).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("\frac{1}{2} < 1", "raw string"),
        (r"\frac{1}{2}", "not a relation"),
        (r"x^2 \ge 0, \quad y^2 \ge 0", "several claims"),
        (r"f(x)^2 \ge 0", "give `function f`"),
        (r"\sum_i a_i^2 \ge 0", "only a guess"),
        (r"e^{i\pi} = -1", "i is taken for any real number"),
        (r"\sum_{i=1}^n (x_i - \bar x) = 0", "x_bar is taken for any real number"),
        (r"x^2 \ge x \quad \text{with high probability}", "were not read"),
        (r"x^2 \ge x \quad \forall x \in \mathbb{Q}", "a set that the notation lacks"),
        (r"\sum_{i=1}^n a_i \ge 0 \text{ if } a_i \ge 0, i > 3", "restricts an index"),
        (r"1 \le " * 300 + "1", "over 200 links"),
    ],
)
def test_a_typed_claim_is_read_whole_or_not_at_all(claim, message):
    with pytest.raises(NotationError, match=message):
        read_latex(claim)
