import pickle
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from theorems import library
from theorems.library.case import Case
from theorems.library.properties import run_properties
from theorems.library.worlds import coin_model, world


def case_of(entry, world):
    return Case(entry.blocks[0].name, entry.blocks[0].statement, world)


def false_version(id):
    entry = library.get(id)
    variant = entry.variants[0]
    own = tuple(name for name in entry.strategies if "/" not in name)
    return replace(entry, text=variant.text, variants=(), roles=(), strategies=own), variant.witness


@pytest.mark.parametrize("entry", library.entries(), ids=lambda entry: entry.id)
def test_an_entry_holds_and_a_fifth_of_its_cases_are_informative(entry, monkeypatch):
    def unmined(low, high, integers=st.integers):
        assert -100 < low <= high < 100, "a wider range would depend on the imported modules"
        return integers(low, high)

    monkeypatch.setattr(st, "integers", unmined)
    references = {name: library.ROLES[name].reference for name in entry.roles}
    report = run_properties(entry, examples=30, using=references)  # Each must be called.
    assert report.failure is None and report.variants_caught == report.variants_false
    assert report.informative >= report.cases / 5
    assert report.informative or entry.verdict == "definition"
    assert report.roles or not entry.roles


def test_a_report_is_plain_data_and_depends_only_on_the_seed():
    entry = library.get("erm-uniform-deviation")
    report = run_properties(entry, examples=10, seed=3)
    assert pickle.loads(pickle.dumps(report)) == run_properties(entry, examples=10, seed=3)
    assert report.variants_caught == report.variants_false == 4


def test_a_false_theorem_is_reported_with_its_case():
    failure = run_properties(false_version("sauer-polynomial")[0]).failure
    assert (failure.kind, failure.role, set(failure.case)) == ("theorem", None, {"n", "d"})


def test_a_failed_assertion_shows_the_case_and_both_sides():
    entry, _ = false_version("sauer-polynomial")
    with pytest.raises(AssertionError, match=r"left 3, right 2\n.*n = 2"):
        entry.assert_holds(case_of(entry, world(n=2, d=1)))


def test_a_broken_contract_fails_a_hypothesis_test():
    bound = library.get("finite-class-erm")

    @settings(report_multiple_bugs=False, phases=["generate"])
    @given(bound.cases)
    def test(case):
        bound.assert_holds(case, erm=lambda losses: 0)

    with pytest.raises(AssertionError, match="erm broke its contract: erm"):
        test()


def test_a_case_outside_the_hypotheses_does_not_pass():
    entry = library.get("sauer-exponential")
    with pytest.raises(ValueError, match="not evaluated"):
        entry.assert_holds(case_of(entry, world(n=1, d=2)))


def test_an_unknown_role_is_an_error():
    entry = library.get("sauer-exponential")
    with pytest.raises(library.UnknownRole, match="did you mean growth"):
        entry.assert_holds(case_of(entry, world(n=2, d=1)), grow=len)
    with pytest.raises(library.UnknownRole, match="did you mean erm"):
        run_properties(entry, using={"ERM": len})


def test_a_case_of_another_entry_is_an_error():
    case = case_of(library.get("sauer-exponential"), world(n=2, d=1))
    with pytest.raises(TypeError, match="not a case of hinge-loss"):
        library.get("hinge-loss").assert_holds(case)


def test_a_case_gives_plain_data():
    case = case_of(library.get("fixed-model-deviation"), coin_model(3, "1/4", "1/2", b=2))
    assert (case.n, case["eps"]) == (3, Fraction(1, 2)) and type(case.n) is int
    assert case["X"] == {0: Fraction(3, 4), 1: Fraction(1, 4)}
    assert case.law("Y", "X") == {(0, 0): Fraction(3, 4), (0, 1): Fraction(1, 4)}
    assert (case.c[1, 0], case.c[5, 5]) == (2, 0)
    assert "n = 3" in repr(case) and not hasattr(case, "delta")


def test_cases_include_long_samples_and_classes_of_several_functions():
    cases = library.get("ghost-symmetrization").cases
    case = find(cases, lambda c: c.n > 2 and len(c.F) > 1, settings=settings(phases=["generate"]))
    assert sum(case.Z.values()) == 1
