from pathlib import Path
from random import Random

import pytest

from tests.prover.edits import renamed
from theorems.api.claims import check_all
from theorems.checking.known import Known
from theorems.checking.proving import Attempt, Task
from theorems.checking.steps import Settings
from theorems.checking.tables import unpack
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess
from theorems.library.catalog import BUILT_IN
from theorems.notation import read_blocks
from theorems.prover import Effort
from theorems.prover.citable import Theorem, values_of
from theorems.prover.limits import WORK_PER_SECOND
from theorems.terms.term import Sort, Symbol
from theorems.terms.text import to_text

TANGENT = "theorem tangent\n  given s > 0, x > 0\n  show log(x) <= log(s) + x/s - 1\ntheorem use\n"


def checked(text, timeout=10):
    settings = Settings(timeout, trusting=True, repair=False, keep_proofs=True)
    return list(check_all(read_blocks(text), settings, InProcess()))


def cited_values(text):
    (step,) = checked(text)[-1].steps
    assert step.verdict == "proved"
    nodes = unpack(step.proof.tables).nodes()
    return sorted([to_text(arg) for arg in node.args] for node in nodes if node.rule == "cite")


def test_minkowski_is_proved_whatever_its_names():
    results = checked(Path(__file__).with_name("renamed_minkowski.thm").read_text("utf-8"))
    steps = [step for result in results for step in result.steps]
    assert len(steps) >= 48
    assert [step.claim for step in steps if step.verdict != "proved"] == []


def test_a_result_is_cited_at_each_instance_that_is_given():
    claim = """  given y > 0, z > 0
  define m = (y + z)/2
  show log(y) + log(z) <= 2*log(m) by tangent with x := y, s := m, tangent with x := z, s := m"""
    assert cited_values(TANGENT + claim) == [["(y + z)/2", "y"], ["(y + z)/2", "z"]]


@pytest.mark.parametrize("values", ["", "with s := m", "with s := m, x := a[i]"])
def test_the_values_that_are_left_out_are_found(values):
    # A tangent would be found before any result is cited.
    text = f"""theorem pade
  given s > 0, x > 0
  show 2*x/(2*s + x) <= log(1 + x/s)
theorem use
  integer n
  given m > 0
  given a[i] > 0 for i in 1..n
  show 2*a[i]/(2*m + a[i]) <= log(1 + a[i]/m) for i in 1..n by pade {values}"""
    ((s, x),) = cited_values(text)
    assert (s, x[:2]) == ("m", "a[")


@pytest.mark.parametrize(
    "claim",
    [
        "show g(a[i]) <= 1 for i in 1..n",
        "claim g(a[i]) <= 1 for i in 1..n",
        "claim sum(g(a[i]), i, 1, n) <= sum(1, i, 1, n)",
    ],
)
def test_a_value_may_mention_a_name_that_the_step_binds(claim):
    text = f"""theorem slack
  given x <= 1 + w, w <= 0
  show x <= 1
theorem use
  integer n
  function g
  given g(a[i]) <= 1 - b[i]^2 for i in 1..n
  {claim} by slack with x := g(a[i]), w := -b[i]^2"""
    (_, block) = read_blocks(text)
    values = values_of(block.statement, block.steps[0].hints[0])
    cited = Theorem("slack", next(read_blocks(text)).statement).with_values(values)
    i = Symbol("i~7", Sort.INTEGER)()
    assert sorted(map(to_text, cited.values_at(i).values())) == ["-b[i~7]^2", "g(a[i~7])"]
    assert checked(text)[-1].verdict == "proved"


def test_a_random_variable_may_be_given_as_a_term():
    text = "random Y\nclaim P(exp(Y) >= 3) <= E[exp(Y)]/3 by markov with X := exp(Y), t := 3"
    (step,) = checked(text)[0].steps
    assert (step.verdict, step.uses) == ("proved", ("markov",))


@pytest.mark.parametrize("values", ["x := g, s := 1", "x := y, s := -1", "x := u -> u"])
def test_a_value_that_does_not_fit_proves_nothing_false(values):
    claim = f"  function g\n  given y > 0\n  show log(y) <= y - 2 by tangent with {values}"
    assert checked(TANGENT + claim, timeout=1)[-1].verdict == "refuted"


@pytest.mark.parametrize("power", [50, 51, 200])
def test_a_claim_with_a_high_power_follows_from_itself(power):
    claim = f"  integer n\n  given n >= 2\n  show abs(sin(n)) >= 1/n^{power}"
    text = f"theorem open\n{claim}\ntheorem again\n{claim} by open"
    assert checked(text, timeout=0.5)[-1].verdict == "conditional"


@pytest.mark.parametrize("name", ["svm-norm-bound", "cover-of-products"])
def test_symbols_that_only_a_results_hypotheses_have_are_found_without_their_names(name):
    (block,) = (block for block in BUILT_IN.get(name).blocks if block.name == name)
    step, named = block.steps[0], []
    for hint in step.hints:
        (cited,) = (b for b in BUILT_IN.get(hint.name.split("/")[0]).blocks if b.name == hint.name)
        (other,) = read_blocks(renamed(cited.standalone, Random(0), cited.statement))
        assert other.statement.symbols.isdisjoint(
            s for s in block.statement.symbols if "@" not in s.name
        )
        named.append(Known(hint.name, other.statement, Verdict.PROVED))
    task = Task(step.statement, (), tuple(named), step.hints)
    assert Attempt(task, Effort(10 * WORK_PER_SECOND)).run()
