"""What the search finds within its default work. The benchmark measures how long that takes."""

import pytest

from tests.benchmarks.corpus import CLAIMS, read_claims, read_derivations
from theorems import check
from theorems.api.claims import check_all
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess

OUT_OF_REACH = {
    *("robbins-lower", "maurer-pac-bayes"),
}
TRUE_CLAIMS = [c for c in read_claims(CLAIMS / "real.jsonl") if c.true and c.id not in OUT_OF_REACH]
TEXTBOOK = [
    b for b in read_derivations(CLAIMS / "textbook.thm", True) if b.name not in OUT_OF_REACH
]


def checked(block, **settings):
    (result,) = check_all([block], Settings(**settings), InProcess())
    return result


def test_two_finite_sums_commute():
    first = "sum(c[i]*sum(b[j]*a[i, j], j, 1, m), i, 1, n)"
    second = "sum(b[j]*sum(c[i]*a[i, j], i, 1, n), j, 1, m)"
    assert check(f"{first} == {second}", integer="n, m").verdict == "proved"


@pytest.mark.parametrize("claim", TRUE_CLAIMS, ids=lambda claim: claim.id)
def test_an_inequality_of_the_field_is_proved_without_hints(claim):
    assert check(claim.text).verdict == "proved"


@pytest.mark.parametrize("block", TEXTBOOK, ids=lambda block: block.name)
def test_a_textbook_derivation_is_proved(block):
    result = checked(block, trusting=True)
    assert result.verdict == "proved", repr(result)


@pytest.mark.parametrize(
    ("block", "verdict"),
    [
        pytest.param(block, verdict, id=block.name)
        for verdict in ("proved", "refuted")
        for block in read_derivations(CLAIMS / "probability.thm", verdict == "proved")
    ],
)
def test_a_derivation_gets_its_expected_verdict(block, verdict):
    assert checked(block).verdict == verdict


def test_a_claim_about_a_number_that_the_statement_lacks_holds_for_all_its_values():
    result = check(
        "integer n\ngiven n >= 1\nshow binomial(n, 7) <= n*binomial(n, 6)\n"
        "integer j\nclaim when j >= 0: binomial(n, j + 1) <= n*binomial(n, j)"
    )
    assert result.verdict == "proved" and result.steps[-1].uses == ("#1",)


def test_every_link_of_a_chain_is_under_its_range():
    text = "integer n\ngiven a <= c[i] <= b for i in 1..n\nclaim a <= b <= b + c[i]^2"
    assert check(f"{text} for i in 1..n").verdict == "proved"


def test_a_defined_quotient_of_a_sum_is_known_by_its_sign():
    text = """
    integer n
    independent X[1..n]
    given n >= 1, eps > 0
    given a[i] < b[i] for i in 1..n
    define S = sum(X[i], i, 1, n)
    define s = 4*eps/sum((b[i] - a[i])^2, i, 1, n)
    claim P(S - E[S] >= eps) <= exp(-s*eps)*E[exp(s*sum(X[i] - E[X[i]], i, 1, n))]
    """
    assert check(text).verdict == "proved"
