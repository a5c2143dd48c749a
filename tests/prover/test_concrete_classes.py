"""Classes given by a formula: how they are read, and what is proved or refuted of them."""

import pytest

import theorems
from theorems.notation import NotationError, read_block
from theorems.symbolic import SympyView, statement_from_sympy
from theorems.terms.text import statement_lines

THRESHOLDS = "class F = {z -> indicator(z >= t) for t}; "
INTERVALS = "class F = {z -> indicator(a <= z <= b) for a, b}; "
LOSSES = "integer n; class G; class F = {(x, y) -> indicator(g(x) != y) for g in G}; "
TRUE = [
    THRESHOLDS + "claim shatters(F, {0}); claim vcdim(F) == 1",
    INTERVALS + "claim not shatters(F, {0, 1, 2}); claim vcdim(F) == 2",
    INTERVALS + "claim exists f in F: f(3) == 1 and f(4) == 0 by taking a := 3, b := 3",
    "claim vcdim({z -> sign(s*(z - t)) for s in {-1, 1}, t}) == 2",
    LOSSES + "given n >= 0; claim growth(F, n) <= 2^n"
    " by growth-below-all-labellings with a := 0, b := 1",
    "vector w, x; class F = {x -> inner(w, x) for w}; claim exists f in F: f(x) == norm(x)^2"
    " by taking f := x",
]
FALSE = [
    THRESHOLDS + "claim vcdim(F) == 2",
    THRESHOLDS + "claim f(0) == 1 for f in F",
    THRESHOLDS + "random Z; learner h in F from Z; claim E[h(Z)] <= 1/2",
    INTERVALS + "claim vcdim(F) <= 1",
    "class G; claim vcdim({(z, t) -> indicator(t <= g(z)) for g in G}) <= 1",
]
REFUSED = {
    THRESHOLDS + "claim card(F) >= 1": "two parameters may give one member",
    THRESHOLDS + "claim sum(f(0), f in {g in F: g(1) == 0}) >= 0": "two parameters",
    THRESHOLDS + "claim exists S in subsets(F): card(S) == 2": "cannot stand here",
    THRESHOLDS + "function c; claim c(f) >= 0 for f in F": "abstract class",
    THRESHOLDS + "claim f >= 0 for f in F": "apply it",
    THRESHOLDS + "class G; define L(g) = g(0); claim L(f) >= 0 for f in F": "abstract class",
    THRESHOLDS + "class G; claim g in F for g in G": "a member of F",
    "random X; class F = {z -> X*z + a for a}; claim f(0) == 0 for f in F": "would be random",
    "class F = {(x, y) -> a*x for a}; claim f(1, 2, 3) == 0 for f in F": "takes 2",
}


def lines(text):
    return text.replace("; ", "\n")


@pytest.mark.parametrize("text", TRUE)
def test_a_true_claim_is_proved(text):
    result = theorems.check(lines(text))
    assert result.verdict == "proved" and not result.trusts


@pytest.mark.parametrize("text", FALSE)
def test_a_false_claim_is_refuted(text):
    assert theorems.check(lines(text)).verdict == "refuted"


def test_a_member_needs_a_value_at_every_point():
    claim = "claim vcdim({z -> indicator(log(z) >= t) for t}) >= 0"
    assert theorems.check(claim, timeout=1).verdict != "proved"


@pytest.mark.parametrize("text", REFUSED)
def test_what_would_see_the_parameters_is_refused(text):
    with pytest.raises(NotationError, match=REFUSED[text]):
        read_block(lines(text))


@pytest.mark.parametrize("text", TRUE + FALSE)
def test_the_printed_statement_reads_back(text):
    statement = read_block(lines(text)).statement
    assert read_block("\n".join(statement_lines(statement))).statement == statement


@pytest.mark.parametrize("text", [TRUE[0], TRUE[4], FALSE[4]])
def test_a_count_comes_back_from_sympy(text):
    statement = read_block(lines(text)).statement.unfolded
    assert statement_from_sympy(SympyView(statement).statement).conclusions == statement.conclusions
