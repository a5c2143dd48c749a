"""Which means a proof may take to be finite, and when it needs a supremum to be measurable."""

from dataclasses import replace

import pytest

from tests.kernel.test_refusals import assume, cite, refused
from tests.kernel.vocabulary import instance, rv, statement
from theorems.kernel import Proof, Refused, certify
from theorems.kernel.meaning import Meaning
from theorems.terms.formulas import both, implies, le, over
from theorems.terms.term import OUTCOMES, REALS, Sort, Symbol, make
from theorems.theories.probability.means import integrable
from theorems.theories.probability.measurability import needs_measurability

X = Symbol("X", Sort.REAL, (Sort.OUTCOME,))
SQUARE = make("E", rv(lambda w: X(w) ** 2))


def square_has_nonnegative_mean():
    w = Symbol("w", Sort.OUTCOME)()
    at_one = Proof("arithmetic", le(0, X(w) ** 2))
    everywhere = over("forall", OUTCOMES, lambda v: le(0, X(v) ** 2))
    premise = Proof("generalize", everywhere, (at_one,), (w,))
    return Proof("nonnegative", le(0, SQUARE), (premise,), (SQUARE,))


def test_a_step_must_show_that_a_mean_is_finite_unless_its_block_writes_it():
    written, proof = statement("random X", "claim E[X^2] >= 0"), square_has_nonnegative_mean()
    certify(written, proof, {})
    step = replace(written, finite_means=())
    with pytest.raises(Refused, match="another statement"):
        certify(step, proof, {})
    whole = Proof("logic", Meaning(step).conclusion(), (proof, assume(integrable(SQUARE))))
    with pytest.raises(Refused, match="assumes more"):
        certify(step, whole, {})


@pytest.mark.parametrize(
    "lines",
    [
        ["claim E[X^2] < oo"],
        ["claim E[X^2] < oo and E[X^2] >= 0"],
        ["claim E[X^2] < oo and E[abs(X^2)] >= 0"],
        ["given E[X] <= 1", "claim E[X^2] < oo"],
        ["given not (E[X^2] < oo)", "claim X == 0"],
        ["given when c > 0: E[X^2] < oo", "claim X == 0"],
        ["given E[X^2 given X] <= X^2", "claim X == 0"],
    ],
)
def test_these_statements_do_not_grant_a_second_moment(lines):
    meaning = Meaning(statement("random X", *lines))
    size = integrable(make("E", rv(lambda w: make("abs", X(w) ** 2))))
    for granted in (integrable(SQUARE), size):
        refused(Proof("logic", implies(both(*meaning.hypotheses()), granted)), "does not follow")


def test_a_cited_result_keeps_its_finite_means_as_hypotheses():
    result = statement("random X", "claim E[X^2] >= E[X]^2")
    cited = cite(result, X=rv(lambda w: X(w)))
    known = {"it": result}
    assert integrable(SQUARE) in cited.conclusion.args[0].args
    refused(replace(cited, conclusion=cited.conclusion.args[1]), "not an instance", known)
    refused(Proof("logic", cited.conclusion.args[1], (cited,)), "does not follow", known)


@pytest.mark.parametrize(
    ("declared", "term", "is_needed"),
    [
        ("class F", "E[sup(f(X), f in F)]", True),
        ("class F", "P(inf(f(X), f in F) > 0)", True),
        ("class F", "E[card(trace(F, Z))]", True),
        ("class F", "E[X given sup(f(X), f in F)]", True),
        ("function g", "E[E[sup(g(t*X), t in [0, 1]) given Z]]", True),
        ("class F", "sup(E[f(X)], f in F)", False),
        ("class F", "E[X*sup(f(0), f in F)]", False),
        ("class F", "E[X] + sup(f(X), f in F)", False),
        ("finite class F", "E[sup(f(X), f in F)]", False),
        ("finite class F", "E[card(trace(F, Z))]", False),
        ("function g", "E[sup(g(i*X), i in 1..9)]", False),
    ],
)
def test_only_an_averaged_supremum_over_an_uncountable_set_needs_measurability(
    declared, term, is_needed
):
    meaning = Meaning(statement(declared, "random X, Z[1..2]", f"claim {term} >= 0"))
    assert needs_measurability([meaning.formula()], meaning.hypotheses()) == is_needed


def test_a_fact_needs_measurability_when_only_its_proof_averages_a_supremum():
    result = statement("random X", "claim P(X > 0) <= 1")
    supremum = rv(lambda w: over("sup", REALS, lambda t: make("min", t, X(w))))
    claimed = statement("claim 0 <= 1")

    def fact(*detour):
        return certify(claimed, Proof("arithmetic", le(0, 1), detour), {"it": result})

    assert not fact(cite(result, X=rv(lambda w: X(w)))).assumes_measurable
    assert fact(cite(result, X=supremum)).assumes_measurable
    assert fact(instance("nonnegative", make("E", supremum))).assumes_measurable
