import pickle

import pytest
import sympy as sp

from theorems import library
from theorems.api.verification import Plan, verify_all
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.library.properties import run_properties

LOSSES = """definition hinge(z) = max(0, 1 - z)

theorem hinge-tail
  title   The tail of the hinge loss
  summary A loss is rarely much above
          its mean.
  source  Lecture 2
  random X
  given t > 0
  claim P(hinge(X) >= t) <= E[hinge(X)]/t by markov
  false with E[hinge(X)]/t^2 instead of E[hinge(X)]/t: the bound is attained
"""
BOUNDS = """import "lecture2.thm"

theorem half
  random Y
  claim P(hinge(Y) >= 2) <= E[hinge(Y)]/2 by hinge-tail

theorem steep
  given x<=1
  claim hinge(x) <= 1 - x
  false without x <= 1: the loss is never negative
"""


def folder(path, **files):
    for name, text in files.items():
        (path / f"{name}.thm").write_text(text, encoding="utf-8")
    return path


def verified(entries):
    return {v.id: v for v in verify_all(entries, Plan(Settings(examples=5)), InProcess())}


@pytest.fixture
def course(tmp_path):
    return library.load(folder(tmp_path, lecture2=LOSSES, lecture10=BOUNDS))


def test_a_folder_has_entries_in_chapters(course):
    assert {name: [e.id for e in found] for name, found in course.chapters.items()} == {
        "lecture2": ["hinge-tail"],
        "lecture10": ["half", "steep"],
    }
    tail = course.get("hinge-tail")
    assert (tail.summary, str(tail.source)) == (
        "A loss is rarely much above its mean.",
        "Lecture 2",
    )
    assert tail.status == "stated" and course.get("half").title == "half"
    assert course.get("steep").lhs.subs(course.get("steep").symbols["x"], -2) == sp.Integer(3)


def test_its_entries_are_proved_and_its_variants_refuted(course):
    found = verified(course.entries())
    assert [(v.verdict, v.problem) for v in found.values()] == [("proved", "")] * 3
    assert [v.tests.variants_caught for v in found.values()] == [1, 0, 1]
    assert found["half"].derivation.uses == ("hinge-tail",)


def test_one_file_lists_only_its_own_entries_and_cites_the_imported(course):
    alone = library.load(course.path / "lecture10.thm")
    assert [entry.id for entry in alone.entries()] == ["half", "steep"]
    assert verified(alone.select(["half"]))["half"].verdict == "proved"


def test_a_worker_sees_the_entry_as_it_was_loaded(course):
    sent = pickle.dumps(course.get("steep"))
    folder(course.path, lecture10="theorem steep\n claim 1 > 0")
    assert pickle.loads(sent).text == course.get("steep").text


def test_contents_sets_the_order(tmp_path):
    files = {"a": "claim 1 > 0", "b": "claim 2 > 0", "contents": 'import "b.thm"'}
    assert [entry.id for entry in library.load(folder(tmp_path, **files)).entries()] == ["b", "a"]


def test_a_status_line_proves_nothing(tmp_path):
    text = "theorem markov\n status proved\n claim x^2 >= x\ntheorem b\n claim y^2 >= y by markov"
    found = verified(library.load(folder(tmp_path, a=text)).entries())
    assert [v.verdict for v in found.values()] == ["refuted", "refuted"]


def test_a_true_variant_is_reported(tmp_path):
    text = "theorem a\n given 0 < 1\n claim 1 < 2\n false with 3 instead of 2: no"
    (found,) = verified(library.load(folder(tmp_path, a=text)).entries()).values()
    assert found.problem == "no counterexample was found to the variant `3 for 2`: it may be true"


RISK = """definition Ln = sum(c(g(X[i]), Y[i]), i, 1, n)/n
theorem a
  roles empirical_risk
  integer n
  function g, c
  iid (X, Y)[1..n]
  given n >= 1
  claim Ln <= abs(Ln)
"""


def test_a_role_tests_an_implementation_against_a_users_entry(tmp_path):
    entry = library.load(folder(tmp_path, a=RISK)).get("a")
    assert run_properties(entry, examples=20).failure is None
    assert (
        run_properties(entry, examples=20, using={"empirical_risk": max}).failure.kind == "contract"
    )


def test_a_role_finds_its_term_under_any_name(tmp_path):
    entry = library.load(folder(tmp_path, a=RISK.replace("Ln", "R"))).get("a")
    assert run_properties(entry, examples=20).roles == ("empirical_risk",)


def test_a_term_without_a_value_is_undefined_and_not_refuted(tmp_path):
    entries = library.load(folder(tmp_path, a="theorem a\n claim log(x) <= x")).entries()
    assert verified(entries)["a"].verdict == "undefined"


def test_a_file_runs_no_python(tmp_path):
    text = f"theorem a\n example >>> open({str(tmp_path / 'ran')!r}, 'w')\n claim 1 > 0"
    assert verified(library.load(folder(tmp_path, a=text)).entries())["a"].passed
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a": "# Nothing yet."}, "no theorem here"),
        ({}, "has no .thm file"),
        ({"a": "theorem t\n claim 1/2n > 0"}, "a.thm:2: 1/2n has two readings"),
        ({"a": 'import "b.thm"', "b": 'import "a.thm"'}, "circle"),
        ({"a": "theorem t\n claim 1 > 0", "b": "theorem t\n claim 2 > 0"}, "also the name of"),
        ({"a": "theorem t\n claim 1 > 0\ntheorem t\n claim 2 > 0"}, "two blocks are named t"),
        ({"a": "theorem t\n claim 1 > 0", "b": "theorem u\n claim 2 > 0 by t"}, "or imported"),
        ({"a": "theorem t\n roles ermm\n claim 1 > 0"}, "a.thm:2: .* did you mean erm"),
        ({"a": "theorem t\n status true\n claim 1 > 0"}, "a status is one of"),
        ({"a": "theorem t\n claim 1 > 0\n false if x: no"}, "a.thm:3: after `false`"),
        ({"a": "theorem t\n claim 1 > 0\n false without x > 0: no"}, "does not contain `x > 0`"),
        ({"a": "theorem t/a\n claim c > 0\ndefinition c = 1\ntheorem t\n claim c > 0"}, "move it"),
    ],
)
def test_a_fault_is_reported_with_its_place(tmp_path, files, message):
    with pytest.raises(library.UnreadableLibrary, match=message):
        library.load(folder(tmp_path, **files))
