import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import theorems
from theorems.checking import candidates, counterexamples, journal
from theorems.checking.confirmation import PROOF_WORK, Confirmer, judged
from theorems.checking.grids import best_point
from theorems.evaluation.judgement import Status
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Family, Formula, World
from theorems.notation import read_block
from theorems.terms.statement import Statement
from theorems.terms.term import ZERO, Sort, Symbol, make

FALSE = (Path(__file__).parents[1] / "claims/false-unbounded.thm").read_text().split("theorem ")[1:]
LIPSCHITZ = "function f; given abs(f(u) - f(v)) <= abs(u - v) for u, v; claim f(1) - f(0) <= "


def read(text):
    return read_block(text.replace("; ", "\n")).statement


def formula(body):
    return Formula(*read(f"define f(u) = {body}; claim 0 == 0").definitions.values())


def test_a_counterexample_gives_the_function_as_a_student_would():
    (step,) = theorems.check((LIPSCHITZ + "1/2").replace("; ", "\n")).steps
    assert step.verdict == "refuted" and step.counterexample == {"f": "u -> u"}
    assert step.detail == "f(u) = u. Then the left side is 1 and the right side is 1/2."


def test_a_hypothesis_that_fails_far_away_is_not_confirmed():
    world = World({"f": formula("max(u, 2*u - 1000)")})
    case = Confirmer({}, PROOF_WORK).case(read(LIPSCHITZ + "1/2"), world)
    assert case.judgement.status == Status.UNDECIDED


def test_a_stored_proof_confirms_only_its_own_condition():
    statement, good = read(LIPSCHITZ + "1/2"), World({"f": formula("u")})
    proofs = json.loads(json.dumps(Confirmer({}, PROOF_WORK).case(statement, good).world.proofs))
    assert Confirmer(proofs).case(statement, good).judgement.status == Status.FAILS
    assert Confirmer({}).case(statement, good).judgement.status == Status.UNDECIDED

    class Forged(dict):
        def __missing__(self, _):
            return next(iter(proofs.values()))

    bad = World({"f": formula("max(u, 2*u - 1000)")})
    assert Confirmer(Forged()).case(statement, bad).judgement.status == Status.UNDECIDED


def test_a_journal_replays_the_case_without_a_search(monkeypatch):
    def task():
        return counterexamples.quick_search(read(LIPSCHITZ + "1/2"), 0)[0].judgement

    found, data = journal.recorded(task, "key")
    monkeypatch.delattr(counterexamples, "full_search")
    assert journal.replayed(task, "key", data) == found and found.status == Status.FAILS


@pytest.mark.parametrize("body", ["1/u", "log(u)", "sqrt(u)", "u^(1/2)", "u^(-1)", "0^u", "c*u"])
def test_a_formula_must_have_a_value_everywhere(body):
    with pytest.raises(InvalidWorld):
        Confirmer({}).case(read(LIPSCHITZ + "1/2"), World({"f": formula(body)}))


def test_a_constant_function_has_no_value_where_its_argument_has_none():
    statement = read("function f; given f(u + 1/x) <= 1 for u; claim x != 0")
    world = World({"f": formula("1"), "x": Fraction(0)})
    assert not Confirmer({}, PROOF_WORK).case(statement, world).counts


@pytest.mark.parametrize("text", FALSE, ids=lambda text: text.split()[0])
def test_a_false_claim_is_refuted_and_its_true_twin_holds_there(text):
    statement = read_block(f"theorem {text}").statement
    case = counterexamples.quick_search(statement, 0)[0]
    case = case or counterexamples.full_search(statement, 100, 0).counterexample
    assert judged(statement, case.world).status == Status.FAILS
    if "# true: " in text:
        twin = read_block("theorem " + re.sub(r"claim .*\s+# true:", "claim", text)).statement
        assert judged(twin, case.world).status != Status.FAILS


def test_a_true_claim_counts_only_the_cases_that_the_kernel_confirms():
    report = counterexamples.full_search(read(LIPSCHITZ + "1"), 8, 0)
    assert report.informative and not report.counterexample
    assert judged(read(LIPSCHITZ + "1"), report.closest.world).status == Status.HOLDS
    assert theorems.check((LIPSCHITZ + "1").replace("; ", "\n")).steps[0].detail == ""


def test_the_formula_of_a_class_is_applied_once():
    statement = read(
        "class F; given abs(f(u)) <= 2*abs(u) for f in F, u; claim f(1) < 0 for f in F"
    )
    world = World({"F": Family([(Fraction(0),)], [[Fraction(1)]]), "@1": formula("2*u")})
    assert Confirmer({}, PROOF_WORK).case(statement, world).judgement.left == "2"


@pytest.mark.parametrize("arguments", [(Sort.REAL,), (Sort.INTEGER,), (Sort.INTEGER, Sort.REAL)])
def test_each_formula_that_is_tried_is_total(arguments):
    symbol = Symbol("f", Sort.REAL, arguments)
    statement = Statement((), (), (make("le", symbol(*[ZERO] * len(arguments)), 100),))
    for function, _ in candidates.for_sorts(Sort.REAL, arguments)[:200]:
        assert judged(statement, World({"f": Formula(function)})).status == Status.HOLDS


def test_no_best_point_is_sought_among_sequences():
    claim = read_block("claim inf(entry(c, 1)^2, c in sequences(1..2, (-oo, oo))) <= 1").statement
    assert best_point(claim.conclusions[0].args[0]) is None
