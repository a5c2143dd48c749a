import time

import pytest

from theorems.checking import counterexamples, steps
from theorems.checking.blocks import check_blocks
from theorems.checking.known import Known
from theorems.checking.proving import Task
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess, Interrupted
from theorems.kernel import Proof
from theorems.library.results import Results
from theorems.notation import read_blocks
from theorems.prover.search import Search

# True because pi is irrational, which no rule of the kernel knows.
OPEN = "theorem open\n integer n\n given n >= 1\n claim sin(n)^2 > 0\n"


def following(name, bound, by=""):
    return f"theorem {name}\n integer n\n given n >= 1\n claim sin(n)^2 > {bound} {by}\n"


class OnlyNamed(Results):
    def proved(self):
        return ()


def checked(text, runner=None, timeout=0.5):
    settings, library = Settings(timeout, examples=20), OnlyNamed()
    return list(check_blocks(read_blocks(text), settings, runner or InProcess(), library))


def test_naming_a_tested_block_is_conditional_on_it_transitively():
    text = OPEN + following("next", 0, "by open") + following("last", 0, "by next")
    first, second, third = checked(text)
    assert (first.verdict, second.verdict, third.verdict) == ("tested", *["conditional"] * 2)
    assert second.assumes == third.assumes == ("open",)
    assert third.uses == ("next",)


def test_a_name_means_the_latest_block_of_that_name_however_far_above():
    others = "".join(f"theorem t{k}\n claim {k} >= 0\n" for k in range(20))
    text = "theorem open\n claim 1 < 0\n" + others + OPEN + others + following("end", 0, "by open")
    result = checked(text)[-1]
    assert (result.verdict, result.assumes) == ("conditional", ("open",))


def test_a_named_block_that_the_proof_does_not_need_is_not_assumed():
    result = checked(OPEN + following("easy", -1, "by open"))[1]
    assert (result.verdict, result.assumes) == ("proved", ())


def test_an_unproved_block_is_not_used_unless_it_is_named():
    text = OPEN + following("next", 0, "by open") + following("last", 0)
    assert checked(text)[2].verdict == "tested"


def test_a_refuted_block_is_not_used_even_if_it_is_named():
    false = "theorem false\n integer n\n claim sin(n)^2 > 0\n"
    first, second = checked(false + following("next", 0, "by false"))
    assert (first.verdict, second.verdict) == ("refuted", "tested")
    assert second.notes == ("false is refuted, so it was not used",)


def test_an_unknown_name_after_by_is_unreadable_with_advice():
    (result,) = checked("claim x^2 >= 0 by hoefding")
    assert result.verdict == "unreadable"
    assert "did you mean hoeffding" in result.error.message


def test_contradictory_hypotheses_are_vacuous():
    assert checked("given x > 1, x^2 < 1\nclaim x > 5")[0].verdict == "vacuous"


def test_a_proof_says_so_when_no_case_meets_the_hypotheses():
    (result,) = checked("integer n\ngiven n >= 1, sin(n) == 0\nclaim n^2 >= 1")
    assert result.verdict == "proved"
    assert result.steps[0].detail == "no case that meets the hypotheses was found"


@pytest.mark.parametrize(
    ("chain", "note"),
    [
        ("x^2 <= x^3 <= x", "the two ends still compare: x^2 <= x is proved"),
        ("x <= x^3 <= x^2", "the two ends do not compare either: x <= x^2 is refuted"),
    ],
)
def test_a_chain_with_a_false_step_reports_on_its_two_ends(chain, note):
    (result,) = checked(f"given 0 < x < 1\nclaim {chain}")
    assert [step.verdict for step in result.steps] == ["refuted", "proved"]
    assert result.notes[0].startswith(note)


def test_an_earlier_claim_is_a_lemma_and_passes_on_what_it_assumes():
    result = checked(OPEN + following("two", 0, "by open") + " claim 2*sin(n)^2 > 0")[1]
    last = result.steps[1]
    assert (last.verdict, last.uses, last.assumes) == ("conditional", ("#1",), ("open",))


def test_an_unproved_claim_is_no_lemma():
    assert [s.verdict for s in checked(OPEN + " claim 2*sin(n)^2 > 0")[0].steps] == ["tested"] * 2


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("claim x*(exp(x) - 1) >= 0 by cases x <= 0", "proved"),
        ("claim x^3 >= 0 by cases x >= 0", "refuted"),
        ("integer n\ngiven n >= 0\nclaim sum(i, i, 1, n) == n*(n + 1)/2 by induction n", "proved"),
        ("integer n\ngiven n >= 1\nclaim n^2 <= 2^n by induction n", "refuted"),
    ],
)
def test_a_hint_guides_a_proof_and_never_makes_a_step_true(text, verdict):
    assert checked(text, timeout=5)[0].verdict == verdict


def test_a_failing_point_is_preferred_to_one_without_a_value():
    (result,) = checked("claim (x - 37.31)^2 + 0/x > 1/1000")
    assert result.verdict == "refuted"


def test_a_retry_with_earlier_blocks_does_not_seek_a_counterexample_again(monkeypatch):
    searches, search = [], counterexamples.full_search
    monkeypatch.setattr(
        counterexamples, "full_search", lambda *a, **k: searches.append(a) or search(*a, **k)
    )
    results = checked("theorem easy\n claim x^2 >= 0\n" + OPEN)
    assert ([result.verdict for result in results], len(searches)) == (["proved", "tested"], 1)


class Failing(InProcess):
    """Gives up on each task after the first few."""

    def __init__(self, allowed):
        self.allowed = allowed

    def run(self, task, timeout):
        self.allowed -= 1
        if self.allowed < 0:
            raise Interrupted("out of time")
        return task()


def test_a_retry_that_runs_out_of_time_keeps_the_first_verdict():
    runner = Failing(2)
    assert checked("theorem easy\n claim x^2 >= 0\n" + OPEN, runner)[1].verdict == "tested"
    assert runner.allowed < 0


def test_a_repair_that_runs_out_of_time_keeps_the_refutation():
    runner = Failing(1)
    (result,) = checked("claim x^3 >= 0", runner)
    assert (result.verdict, result.repair, runner.allowed) == ("refuted", None, -1)


def test_a_mistake_of_the_search_is_reported_and_proves_nothing(monkeypatch):
    monkeypatch.setattr(Search, "run", lambda self, *_: Proof("logic", self.goal))
    (result,) = checked("claim exp(x) >= 0")
    assert result.verdict == "tested"
    assert "the kernel refused" in result.steps[0].detail


def test_seconds_do_not_count_the_wait_for_a_worker(monkeypatch):
    now = [0.0]

    class Slow(InProcess):
        def run(self, task, timeout):
            now[0] += 100
            return task()

    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    assert (checked("claim x^2 >= 0", Slow())[0].seconds, now) == (0, [100])


def test_an_open_step_is_tried_again_only_with_blocks_that_look_like_it():
    def known(name, claim):
        return Known(name, next(read_blocks(f"claim {claim}")).statement, "proved")

    hard = next(read_blocks("integer n\n given n >= 1\n claim log(1 + sin(n)^2) > 0")).statement
    result = steps.examine(1, Task(hard), Settings(3, examples=5), Results())
    earlier = [known("log", "log(x) < x"), known("root", "sqrt(x) >= 0"), known("sq", "x^2 >= 0")]
    assert steps.worth_trying(result.selections, earlier) == ["log"]
