import math
from fractions import Fraction

import pytest

from algorithms.losses.calibration_gap import psi_transform
from theorems import check, loss
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess, Interrupted
from theorems.surrogates import analyze, citing, guessing
from theorems.surrogates.calibration import by_kernel
from theorems.surrogates.citing import TheoremProver, function_of
from theorems.surrogates.claims import LossProver, at_most, claim
from theorems.surrogates.margin import T, U, read_loss


def labels(analysis):
    return [(a.value, a.evidence) for a in (analysis.convex, analysis.calibrated)]


YES, NO = (True, "proved"), (False, "refuted")


@pytest.mark.parametrize(
    ("text", "convex", "calibrated", "psi"),
    [
        ("max(0, 1 - t)^2", YES, YES, lambda u: u * u),
        ("3*max(0, 2 - p) + 1", YES, YES, lambda u: 6 * u),
        ("if(t >= -1, max(0, 1 - t)^2, -4t)", YES, YES, lambda u: u * u),
        ("exp(-2t)", YES, YES, lambda u: 1 - math.sqrt(1 - u * u)),
        (
            "log2(1 + exp(-t))",
            YES,
            YES,
            lambda u: sum(x * math.log2(x) for x in (1 + u, 1 - u) if x) / 2,
        ),
        ("min(1, max(0, 1 - t))", NO, YES, lambda u: u),
        ("1/(1 + exp(t))", NO, YES, lambda u: u / 2),
        ("indicator(t <= 0)", NO, YES, lambda u: u),
        ("indicator(t < 0)", NO, NO, lambda u: 0),
        ("max(0, -t)", YES, NO, lambda u: 0),
        ("max(0, 1 - t, 1 - 2t)", YES, NO, lambda u: max(0, (3 * u - 1) / 2)),
        ("exp(t)", YES, NO, lambda u: 0),
        ("2", YES, NO, lambda u: 0),
    ],
)
def test_a_loss_gets_its_known_answers_with_proof(text, convex, calibrated, psi):
    analysis = loss(text)
    assert labels(analysis) == [convex, calibrated]
    assert analysis.psi.evidence == "proved" and analysis.psi.claims
    assert analysis.psi.cites and analysis.calibrated.cites
    assert [value for _, value in analysis.table] == pytest.approx([psi(k / 10) for k in range(11)])


def test_a_proved_psi_agrees_with_the_search_in_floats():
    analysis, searched = loss("abs(1 - t)^3"), psi_transform(lambda t: abs(1 - t) ** 3, 10)
    assert analysis.psi.evidence == "proved"
    assert all(value == pytest.approx(searched(u)) for u, value in analysis.table)


def test_without_a_closed_form_psi_is_a_numerical_table():
    analysis = loss("sqrt(1 + t^2) - t")
    assert (analysis.psi.value, analysis.psi.evidence) == (None, "numerical")
    assert analysis.table[6] == (0.6, pytest.approx(0.2))
    assert "0.6   0.2" in repr(analysis)


def test_a_gap_that_is_not_convex_is_not_called_psi():
    analysis = loss("if(t == 0, 1, if(t > 0, 0, 3/2))")
    assert analysis.psi.evidence == "numerical"
    assert analysis.table[3] == (0.3, pytest.approx(0.3))


def test_the_criterion_for_convex_losses_is_cited():
    calibrated = loss("max(0, 1 - t) + 8*abs(t)^(3/2)").calibrated
    assert (calibrated.value, calibrated.evidence, calibrated.assumes) == (True, "proved", ())
    assert calibrated.cites == ("convex-calibration/remainder",)


def test_true_claims_that_miss_a_hypothesis_do_not_give_the_theorem():
    prover = TheoremProver(read_loss("max(0, 1 - t)"), Settings(), True)
    values, true = {"q": 1, "wrong": function_of(T, 0)}, claim(at_most(0, T * T))
    assert not prover.concludes("calibration/imitation", values, [(true, {})])


def test_an_answer_says_when_it_assumes_that_the_loss_is_nonnegative():
    answer = by_kernel(read_loss("max(0, 1 - t)"), Settings(), False, False)
    assert (answer.evidence, answer.assumes) == ("conditional", ("phi >= 0",))


def test_an_answer_says_when_it_takes_the_word_of_z3(monkeypatch):
    assert "trusting" not in repr(analyze("max(0, -t)", Settings(2), InProcess()))
    monkeypatch.setattr(citing, "with_certificates", lambda proof: proof)
    analysis = analyze("max(0, -t)", Settings(2), InProcess())
    assert analysis.calibrated.trusts == ("z3",) and "trusting z3" in repr(analysis)


def test_a_kink_too_slight_for_floats_is_refuted():
    calibrated = loss("max(0, 1 - t, 1 - 1.0001t)").calibrated
    assert calibrated.evidence == "refuted"
    assert Fraction(1, 2) < Fraction(calibrated.counterexample["p"]) <= Fraction(10001, 20001)


def test_a_far_kink_gives_an_exact_chord():
    x, y, w = map(Fraction, map(loss("min(1000, max(0, 1 - t))").convex.counterexample.get, "xyw"))
    left, middle, right = (min(1000, max(0, 1 - t)) for t in (x, w * x + (1 - w) * y, y))
    assert middle > w * left + (1 - w) * right


def test_a_dip_that_every_grid_misses_is_not_proved_away():
    analysis = loss("if((t + 2.7183)^2 < 1e-20, 0, 1 + max(0, 1 - t))", timeout=2)
    assert analysis.convex.evidence != "proved"
    assert (analysis.calibrated.value, analysis.calibrated.evidence) != YES
    assert analysis.psi.evidence == "numerical"


def test_a_wrong_guess_is_not_proved(monkeypatch):
    monkeypatch.setattr(LossProver, "is_plausible", lambda *_: True)
    monkeypatch.setattr(guessing, "in_tilt", lambda _: U * U)
    assert analyze("max(0, 1 - t)", Settings(2), InProcess()).psi.evidence == "numerical"


def test_true_lemmas_do_not_add_up_to_a_false_claim():
    prover, square = LossProver(read_loss("t^2"), Settings()), claim(at_most(0, T * T))
    assert prover.follows(claim(at_most(0, U * U + 1)), [(square, {T: U})], [])
    assert not prover.follows(claim(at_most(1, U * U)), [(square, {T: U})], [])


def test_the_listed_claims_can_be_checked_again():
    claims = loss("max(0, 1 - t)").psi.claims
    assert len(claims) > 3 and all(check(text).verdict == "proved" for text in claims)


def test_a_loss_beyond_floats_gets_no_table():
    analysis = loss("1e400*exp(-t)", timeout=1)
    assert (analysis.psi.evidence, analysis.table) == ("unknown", ())


def test_an_interrupted_question_is_unknown():
    class Late(InProcess):
        def run(self, task, timeout):
            raise Interrupted("no answer in time")

    answers = analyze("exp(-t)", Settings(), Late()).answers.values()
    assert {(a.value, a.evidence, a.detail) for a in answers} == {
        (None, "unknown", "no answer in time")
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "empty"),
        ("max(0, 1 - t", "close the `\\(` at column 4"),
        ("abs(1 - t)^p", "has p, t"),
        ("1 - z", "at z = 2 this one is -1"),
        ("1/(t - 1/3)^2", "at t = 1/3"),
        ("sqrt(t)", "a value at every margin"),
        ("sup(t*x, x in [0, 1])", "closed form"),
        ("t\ngiven t > 0", "cannot read"),
        ("__import__('os')", "cannot read"),
        ("+".join(["t^2"] * 200), "over 300 parts"),
    ],
)
def test_what_is_not_a_loss_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        loss(text)
