import re
from itertools import pairwise

import pytest
import sympy as sp

from tests.benchmarks.corpus import CLAIMS, read_claims, read_derivations
from theorems import check
from theorems.api.claims import check_all
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.notation import read_block
from theorems.prover.explanation_rules import IDEAS
from theorems.terms.formulas import SCHEMAS

OVER_N = "integer n\ngiven n >= 1\n"
POSITIVE = OVER_N + "given x[i] > 0 for i in 1..n\n"


def test_hoeffdings_lemma_is_told_by_its_true_derivatives():
    claim = "log(1 - p + p*exp(t)) - p*t <= t^2/8"
    text = check(claim, "0 <= p <= 1", explain=True).explanation
    assert len(text.splitlines()) <= 6
    assert "f'(t) has the sign of t" in text
    p, t = sp.symbols("p t")
    difference = t**2 / 8 + p * t - sp.log(1 - p + p * sp.exp(t))
    for order in range(3):
        after = text.split("f" + "'" * order + "(t) = ")[1]
        shown = after.split("\n")[0].split(",")[0].split(" >=")[0]
        assert sp.simplify(sp.sympify(shown) - difference.diff(t, order)) == 0


@pytest.mark.parametrize(
    ("claim", "said", "unsaid"),
    [
        ("2*a*b <= a^2 + b^2", "(b - a)^2", "since"),
        ("1 + x <= exp(x)", "a tangent of exp", "increasing"),
        ("given 0 < x <= y\nclaim log(x) <= log(y)", "log is increasing", "tangent"),
        ("exp(pi) > 23", "interval arithmetic", "increasing"),
        ("claim x*(exp(x) - 1) >= 0 by cases x <= 0", "take the cases x", "induction"),
        ("integer n\ngiven n >= 0\nclaim n < 2^n by induction n", "by induction on n", "cases"),
        ("random X\ngiven X >= 0, t > 0\nclaim P(X >= t) <= E[X]/t", "at every outcome", "1*"),
        ("independent X, Y\nclaim E[X*Y] == E[X]*E[Y]", "independent", "monotone"),
        ("given n >= 1\nclaim inf(h + n/h, h in (0, oo)) <= 1 + n", "an infimum", "supremum"),
        (
            "integer n\ngiven n >= 1\nclaim a[1] <= sup(a[i], i in 1..n)",
            "upper bound",
            "arithmetic",
        ),
        (OVER_N + "claim inf(a[i], i, 1, n) <= sum(a[i], i, 1, n)/n", "inf(a[i'], ", "sup"),
        (OVER_N + "claim inf(a[i], i, 1, n) <= inf(a[i] + b[i]^2, i, 1, n)", "<= a[i] + b", "-"),
        (OVER_N + "given a[i] <= n for i in 1..n\nclaim sum(a[i], i, 1, n) <= n^2", "<= n", "/n"),
        (OVER_N + "given c > 0\nclaim sum(c/(k*(k + 1)), k, 1, n) <= c", "one term", "add these"),
        (POSITIVE + "claim sum(log(x[i]), i, 1, n)/n <= log(sum(x[i], i, 1, n)/n)", "Jensen", "f("),
        ("random X\ngiven X > 0\nclaim E[log(X)] <= log(E[X])", "Jensen", "at every outcome"),
        (POSITIVE + "claim sum(log(x[i]), i, 1, n) <= sum(x[i], i, 1, n) - n", "tangent", "Jensen"),
        ("given x > 0, y > 0\nclaim log(x*y) <= x*y - 1", "a tangent of log", "x*y - 1"),
        (
            OVER_N + "given 0 < m < L, a[0] >= 0, a[t + 1] <= (1 - m/L)*a[t] for t in 0..n - 1\n"
            "claim a[n] <= (1 - m/L)^n*a[0]",
            "by induction on n",
            "polynomial",
        ),
        ("function f\ngiven f(t) >= t for t\nclaim f(2) >= 2", "at t = 2", "since"),
    ],
)
def test_an_explanation_names_what_the_proof_needs_and_no_more(claim, said, unsaid):
    text = check(claim, explain=True).explanation
    assert said in text
    assert unsaid not in text
    assert "~" not in text


def test_a_long_part_that_repeats_is_named_once_and_by_an_unused_letter():
    top, bottom = "sum(x[i], i, 1, n)", "sum(A[i], i, 1, n)"
    claim = f"claim sum(x[i]*log(x[i]/A[i]), i, 1, n) >= {top}*log({top}/{bottom})"
    text = check(f"{POSITIVE}given A[i] > 0 for i in 1..n\n{claim}", explain=True).explanation
    assert re.findall(r"write (\w) for (.*)", text) == [("B", top), ("C", bottom)]
    assert text.count("sum(") == 2
    assert max(map(len, text.splitlines())) <= 100


def test_a_long_formula_goes_on_in_the_next_line_and_loses_nothing():
    total = " + ".join(f"weight{k}[i]" for k in range(12))
    given = f"given {total} <= 1 for i in 1..n\n"
    text = check(f"{OVER_N}{given}claim sum({total}, i, 1, n) <= n", explain=True).explanation
    assert max(map(len, text.splitlines())) <= 100
    assert sorted(re.findall(r"weight\d+", text)) == sorted(re.findall(r"weight\d+", total))


def test_under_show_a_cited_step_keeps_the_names_that_are_defined_further_down():
    text = "show exp(x^2 + y^2) + z^2 >= 1 + x^2 + y^2 + (x^2 + y^2)^2/2\n"
    result = check(text + "define a = x^2 + y^2\nclaim exp(a) >= 1 + a + a^2/2", explain=True)
    assert "step 1 gives 1 + a + a^2/2 <= exp(a)" in " ".join(result.steps[-1].explanation)


def test_a_cited_conditional_mean_is_shown_without_the_conditions_for_its_value():
    text = "random X, Z\ngiven X >= 1\ndefine m = E[log(X) given Z]\n"
    result = check(text + "claim m <= E[X given Z] - 1\nclaim m + 1 <= E[X given Z]", explain=True)
    assert result.steps[1].explanation == ("this holds since step 1 gives m <= E[X given Z] - 1",)


def test_nothing_is_explained_unasked():
    result = check("1 + x <= exp(x)")
    assert (repr(result), result.explanation) == ("proved      1 + x <= exp(x)", None)


def test_each_rule_that_has_words_exists():
    assert IDEAS.keys() <= SCHEMAS.keys()


def test_an_earlier_step_is_cited_for_what_it_claims_not_for_its_definedness():
    text = "random X, Y\ngiven c > 0\nclaim E[X*Y] <= E[c*X^2/2 + Y^2/(2*c)]\n"
    result = check(text + "== c*E[X^2]/2 + E[Y^2]/(2*c)", explain=True)
    assert result.steps[1].explanation == ("this holds since E is linear",)


def test_the_variable_of_a_derivative_is_never_confused_with_its_anchor():
    claim = "exp(a) - a - a^2/2 <= exp(b) - b - b^2/2"
    text = check(claim, "a <= b", explain=True).explanation
    assert "at b = a" in text or "at a = b" in text
    assert "a'" not in text


# Each claim follows the steps above it, which are about its terms. It needs those that are listed.
DERIVATIONS = {
    "random X\ngiven X >= 0, t > 0, E[X^2] < oo": (
        ("E[X] >= 0", ""),
        ("Var[X] == E[X^2] - E[X]^2", ""),
        ("E[X/t] == E[X]/t", ""),
        ("P(X >= t) <= 1", ""),
        ("P(X >= t) <= E[X]/t", ""),
        ("P(X >= t) + Var[X] <= E[X]/t + Var[X]", "5"),
    ),
    "given x > 0, y > 0": (
        ("x*y > 0", ""),
        ("(x + y)^2 == x^2 + 2*x*y + y^2", ""),
        ("log(x*y) == log(x) + log(y)", ""),
        ("2*x*y <= (x + y)^2", ""),
        ("sqrt(x*y) <= (x + y)/2", ""),
        ("exp(x) >= 1 + x + x^2/2", ""),
        ("exp(x) + y^2 >= 1 + x + x^2/2", "6"),
    ),
    "integer n\ngiven n >= 1\ngiven 0 <= a[i] <= 1 for i in 1..n": (
        ("sum(2*a[i], i, 1, n) == 2*sum(a[i], i, 1, n)", ""),
        ("n <= n^2", ""),
        ("sum(a[i]^2, i, 1, n) <= sum(a[i], i, 1, n)", ""),
        ("sum(a[i], i, 1, n) <= n", ""),
    ),
    "random X, Y\ngiven E[Y^2] > 0\ndefine c = E[X*Y]/E[Y^2]": (
        ("E[Y]^2 <= E[Y^2]", ""),
        ("0 <= E[(X - c*Y)^2]", ""),
        ("E[(X - c*Y)^2] == E[X^2] - E[X*Y]^2/E[Y^2]", ""),
        ("E[X*Y]^2 <= E[X^2]*E[Y^2]", "23"),
    ),
}


@pytest.mark.parametrize("setting", DERIVATIONS)
def test_only_the_steps_that_an_argument_needs_are_cited(setting):
    claims, needed = zip(*DERIVATIONS[setting], strict=True)
    result = check("\nclaim ".join([setting, *claims]), explain=True)
    assert result.verdict == "proved"
    cited = [re.findall(r"step (\d)", " ".join(step.explanation)) for step in result.steps]
    assert tuple("".join(sorted(set(steps))) for steps in cited) == needed


def relations_in(line):
    """The pairs of sides that a line compares, as text without spaces."""
    joints = r", since |: | since | gives | and |^\s*(?:at every|for each)[^,]*, "
    for piece in re.split(joints, line):
        sides = re.split(r" [<>=]= | [<>] ", piece.partition(" (a tangent")[0].rstrip(":"))
        yield from (frozenset(pair) for pair in pairwise(s.replace(" ", "") for s in sides))


SAMPLE = [
    *(
        read_block(claim.text)
        for claim in read_claims(CLAIMS / "real.jsonl")[16:40:3]
        if claim.true
    ),
    *read_derivations(CLAIMS / "probability.thm", True)[:-1],
    *(
        block
        for block in read_derivations(CLAIMS / "textbook.thm", True)
        if block.name.startswith(("bonferroni", "log-mgf", "confidence", "am-gm", "product-of"))
    ),
    read_block("claim exp(pi) > 23"),
]


@pytest.mark.parametrize("block", SAMPLE, ids=lambda block: block.name)
def test_no_reason_is_a_tautology_or_the_claim_again(block):
    (result,) = check_all([block], Settings(trusting=True, explain=True), InProcess())
    assert result.verdict == "proved"
    for step in result.steps:
        text = "\n".join(step.explanation)
        assert not re.search(r"~|/1\b(?![.\d])|- 0\)|card\(\d", text)
        for line in step.explanation:
            assert all(len(sides) == 2 for sides in relations_in(line)), line
        for line in text.replace("since\n", "since ").splitlines():
            said, _, why = line.partition(" since ")
            said = step.claim if said == "this holds" else said.rstrip(",")
            if not re.match(r"\s*\S+( \d+)? gives", why):
                assert set(relations_in(said)).isdisjoint(relations_in(why)), line
