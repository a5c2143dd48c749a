"""Infinite samples, sequences of classes and learners, and the modes of convergence."""

import pytest

from tests.kernel.vocabulary import VALUES, F, X, cover, instance, law, replay, sources
from theorems.checking.blocks import check_blocks
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.kernel import Refused
from theorems.kernel.sorts import Sorter
from theorems.library.results import Results
from theorems.notation import NotationError, read_block, read_blocks
from theorems.refuter import refute
from theorems.symbolic import SympyView, statement_from_sympy
from theorems.terms.binding import apply
from theorems.terms.formulas import every, member
from theorems.terms.term import Sort, Symbol, make
from theorems.terms.text import statement_lines

ONWARD = make("onward", 1)
LEARNERS = (
    "integer k; class G[1..oo]; iid Z[1..oo]; learner h[n] in G[k[n]] from Z[1..n] for n in 1..oo;"
    " define L(g) = E[g(Z[1])]; "
)
AVERAGE = "iid X[1..oo]; define M(n) = sum(X[i], i, 1, n)/n; "


def block(text):
    return read_block(text.replace("; ", "\n"))


TRUE = [
    "iid U[1..oo]; given P(U[n] > n) <= 1/2^n for n in 1..oo;"
    " claim with probability 1: eventually(U[n] <= n, n)",
    "integer n; iid Z[1..oo]; given n >= 1, t > 0; given 0 <= Z[i] <= 1 for i in 1..oo;"
    " claim P(sum(Z[i], i, 1, n)/n - E[Z[1]] >= t) <= exp(-2*n*t^2) by hoeffding",
    AVERAGE + "given integrable X[1]^2; show M(n) -> E[X[1]] in probability;"
    " claim P(abs(M(n) - E[X[1]]) >= eps) <= Var[X[1]]/(n*eps^2) for n in 1..oo, eps in (0, oo)"
    " by chebyshev",
    "random X[1..oo]; given P(X[n] > 1) <= 1/n^2 for n in 1..oo; claim P(often(X[n] > 1, n)) == 0",
    "random X[1..oo]; given P(X[k] < 0) == 0 for k in 1..oo;"
    " claim with probability 1: forall k in 1..oo: X[k] >= 0",
    "random X[1..oo]; given sum(P(X[k] > 0), k, 1, oo) <= d;"
    " show with probability 1 - d: forall k in 1..oo: X[k] <= 0;"
    " claim P(exists k in 1..oo: X[k] > 0) <= sum(P(X[k] > 0), k, 1, oo)",
    "integer m; random X[1..m]; claim P(exists k in 1..m: X[k] > 0) <= sum(P(X[k] > 0), k, 1, m)",
    "random S[1..oo], T[1..oo]; given S[n] -> 1 almost surely, T[n] -> 2 in probability;"
    " claim 3*S[n] - T[n] -> 1 in probability",
    "random S[1..oo]; given S[n] -> 0 almost surely; claim S[n]^2 -> 0 almost surely",
    LEARNERS + "given 0 <= f(z) <= 1 for j in 1..oo, f in G[j], z;"
    " claim h[n](0) <= 1 for n in 1..oo",
]
FALSE = [
    "random X[1..oo]; claim sum(X[i], i, 1, n)/n -> E[X[1]] in probability as n -> oo",
    AVERAGE + "claim M(n) -> 0 in probability",
    AVERAGE + "claim P(abs(M(n) - E[X[1]]) >= 1/2) <= 4*Var[X[1]]/n^2 for n in 1..oo",
    "iid X[1..oo]; claim X[n] -> E[X[1]] almost surely",
    "iid X[1..oo]; claim P(often(X[n] > 0, n)) == P(X[1] > 0)",
    "random X[1..oo]; given E[X[k]] == 0 for k in 1..oo; claim X[n] -> 0 in probability",
    "random X[1..oo]; claim P(exists k in 1..oo: X[k] > 0) <= P(X[1] > 0)",
    LEARNERS + "claim L(h[n]) -> inf(L(g), g in G[1]) almost surely",
]
# Each would fail if a later draw, or the limit of the averages, were taken for the first draw.
BEYOND_THE_FIRST_DRAW = [
    AVERAGE + "claim M(n) -> E[X[1]] almost surely",
    "iid X[1..oo]; claim E[X[1]*X[n]] == E[X[1]]^2 for n in 2..oo",
    "iid X[1..oo]; given P(X[1] > 0) > 0; claim P(often(X[n] > 0, n)) == 1",
    "iid X[1..oo]; given P(X[1] > 0) > 0; claim P(exists n in 1..oo: X[n] > 0) == 1",
    "iid X[1..oo]; claim lim(E[X[n]*X[n + 1]], n in 1..oo -> oo) == E[X[1]]^2",
]


@pytest.mark.parametrize("text", TRUE)
def test_a_true_claim_is_proved(text):
    blocks = read_blocks(text.replace("; ", "\n"))
    (result,) = check_blocks(blocks, Settings(5, 5, trusting=True), InProcess(), Results())
    assert result.verdict == "proved"


@pytest.mark.parametrize("text", FALSE)
def test_a_false_claim_is_refuted(text):
    assert refute(block(text).statement).counterexample.judgement.status == "fails"


@pytest.mark.parametrize("text", BEYOND_THE_FIRST_DRAW)
def test_a_true_claim_has_no_counterexample(text):
    report = refute(block(text).statement, examples=40)
    assert report.counterexample is None and report.cases


@pytest.mark.parametrize("text", TRUE + FALSE)
def test_a_statement_comes_back_from_its_text_and_from_sympy(text):
    statement = block(text).statement
    printed = read_block("\n".join(statement_lines(statement))).statement
    assert printed.unfolded.conclusions == statement.unfolded.conclusions
    converted = statement_from_sympy(SympyView(statement).statement)
    assert {*converted.groups()} == {*statement.groups()}
    assert converted.symbols == statement.symbols


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("integer m; random X[1..oo]; claim X[n + m] -> 0 in probability", "which index grows"),
        ("random X[1..oo]; claim X[n] -> 1/n almost surely", "cannot depend on n"),
        ("random X[1..oo]; claim X[n] -> 0", "say how it converges"),
        ("class F; iid Z[1..oo]; claim card(trace(F, Z)) >= 1", "finite sample"),
        ("class G[1..oo]; claim f(0) <= 1 for f in G", "sequence of classes"),
        ("class G; iid Z[1..oo]; learner h[n] in G from Z[1..n]", "give each index its range"),
        (LEARNERS + "claim L(h) <= 1", "sequence of learners"),
    ],
)
def test_what_is_unclear_is_refused(text, message):
    with pytest.raises(NotationError, match=message):
        block(text)


def test_the_kernel_counts_no_infinite_sample():
    (sample,) = apply(sources(X, indices=ONWARD), Symbol("w", Sort.OUTCOME)()).args
    size = make("card", make("trace", F, VALUES, sample))
    for term in (size, cover(lambda f, i: f + i, 1, indices=ONWARD)):
        with pytest.raises(Refused):
            Sorter().sort(term)


def test_identical_draws_cannot_be_extended():
    extended = instance("identical_parts", law("identical", X), ONWARD)
    replay(extended)
    within = every(ONWARD, lambda i: member(i, make("range", 1, 2)))
    assert within in extended.conclusion.args[0].args
