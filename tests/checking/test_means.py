"""What a verdict takes to be finite, and what it leaves to show."""

import pytest

from theorems.checking.blocks import check_blocks
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.library.results import Results
from theorems.notation import read_blocks

SAMPLE = "integer n; iid X[1..n]; given n >= 1; "


def checked(text, **settings):
    settings = Settings(**{"timeout": 2, "examples": 5, "trusting": True, **settings})
    blocks = read_blocks(text.replace("; ", "\n"))
    return list(check_blocks(blocks, settings, InProcess(), Results()))[-1]


@pytest.mark.parametrize(
    ("text", "assuming"),
    [
        ("random X; claim E[X]^2 <= E[X^2]", ["E[X^2]"]),
        ("random X; given abs(X) <= 3; claim E[X]^2 <= E[X^2]", []),
        ("random X; given E[X^4] < oo; claim E[X]^2 <= E[X^2]", []),
        ("random X; claim E[2*X] == 2*E[X]", ["E[X]"]),
        ("random X; claim P(X > 0) <= 1", []),
        ("random X, Y; given E[X + Y] == 1; claim E[2*X + 2*Y + 1] == 3", ["E[X + Y]"]),
        ("independent X, Y; claim E[X*Y] == E[X]*E[Y]", ["E[X]", "E[Y]"]),
        ("random X; claim when t < 1: E[exp(t*X)] >= 0 for t", ["E[exp(t*X)] for t when t < 1"]),
        ("random X; claim when integrable X: E[X + 1] == E[X] + 1", []),
        (SAMPLE + "claim Var[sum(X[i], i, 1, n)] == n*Var[X[1]]", ["Var[X[1]]"]),
    ],
)
def test_a_verdict_lists_the_means_that_it_cannot_derive(text, assuming):
    result = checked(text)
    assert (result.verdict, list(result.assuming)) == ("proved", assuming)
    assert all(f"assuming {mean.split(' for ')[0]} is finite" in repr(result) for mean in assuming)


@pytest.mark.parametrize(
    ("given", "term"),
    [
        ("E[X^2] < oo, E[Y^2] < oo", "X*Y"),
        ("E[X^4] < oo", "abs(X)^3"),
        ("abs(X) <= Y, integrable Y", "X"),
        ("integrable X", "max(0, 1 - X)"),
        ("Var[X] < oo", "(3*X + 1)^2"),
        ("E[(X - Y)^2] < oo, abs(Y) <= 1", "X^2"),
        ("E[exp(X)] < oo, E[exp(-X)] < oo", "exp(abs(X))"),
        ("E[exp(t*X)] < oo for t", "exp(-2*X + 1)"),
        ("integrable X, E[X given Y] < oo", "E[X given Y]"),
        ("X^2 <= 4", "exp(X)"),
        ("X >= 0", "min(X, c)"),
        ("X >= 1", "1/X"),
        ("c > 0", "X*indicator(abs(X) <= c)"),
        ("a < b", "max(a, min(b, X))"),
    ],
)
def test_a_bounded_or_dominated_term_is_integrable(given, term):
    result = checked(f"random X, Y; given {given}; claim integrable {term}")
    assert (result.verdict, result.assuming) == ("proved", ())


@pytest.mark.parametrize(
    "term", ["exp(sum(X[i], i, 1, n))", "exp(sup(X[i], i in 1..n))", "exp(X[n])"]
)
def test_a_sample_inherits_a_finite_mean_from_its_first_draw(term):
    assert checked(SAMPLE + f"given E[exp(X[1])] < oo; claim E[{term}] < oo").verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        "given integrable X; claim E[X^2] < oo",
        "given integrable X, integrable Y; claim integrable X*Y",
        "given integrable X + Y; claim integrable X",
        "show E[X] < oo, E[X] == E[X]",
        "given if(c > 0, E[X], 0) < oo; claim integrable X",
    ],
)
def test_finiteness_is_never_assumed(text):
    assert not checked(f"random X, Y; {text}", timeout=0.5).verdict.is_proof


def test_a_mean_that_only_the_proof_writes_is_left_to_show():
    step = checked("random X; show P(X >= 1) >= 0; claim E[X^2] >= 0").steps[0]
    assert not step.verdict.is_proof and step.left_to_show == "E[X^2] is finite"


def test_a_cited_result_needs_its_means_finite():
    text = (
        "theorem tail; random X; given X >= 0; show P(X >= 1) <= E[X];"
        " theorem use; random X; given X >= 0{}; claim P(X^2 >= 1) <= E[X^2] <= E[X^2] + 1 by tail;"
        " claim P(X^2 >= 1) <= 1"
    )
    assert not checked(text.format(""), timeout=0.5).verdict.is_proof
    assert checked(text.format(", X <= 2")).verdict == "proved"


def test_a_guarded_mean_does_not_make_heavy_tails_vacuous():
    result = checked(
        "random X; given X >= 1; given when t >= 1: P(X >= t^2) == 1/t for t;"
        " given when c > 0: E[X] <= c; show P(X >= 4) == 1/2; define s = E[X] + 1; claim s >= 2;"
        " claim s^2*P(X >= s^2) == E[s^2*indicator(X >= s^2)] <= E[X]; claim P(X >= s^2) == 1/s;"
        " claim P(X >= 2^2) == 1/2",
        trusting=False,
    )
    assert "vacuous" not in {step.verdict for step in result.steps}


@pytest.mark.parametrize(("kind", "is_assumed"), [("class", True), ("finite class", False)])
def test_a_supremum_over_an_infinite_class_is_said_to_be_measurable(kind, is_assumed):
    result = checked(
        f"{kind} F; random Z; given 0 <= f(z) <= 1 for f in F, z; claim E[sup(f(Z), f in F)] <= 1"
    )
    assert (result.verdict, result.assumes_measurable) == ("proved", is_assumed)
    assert ("measurable" in repr(result)) == is_assumed
