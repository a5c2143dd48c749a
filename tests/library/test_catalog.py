import pickle
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pkgutil import resolve_name

import pytest
import sympy as sp

from theorems import library
from theorems.library import roles
from theorems.symbolic import SympyError


def ids(entries):
    return [entry.id for entry in entries]


def test_listing_the_library_loads_nothing_heavy():
    script = (
        "import sys; from theorems import library\n"
        "[(e.title, e.parts, [v.name for v in e.variants]) for e in library.entries()]\n"
        "heavy = 'sympy hypothesis numpy flint algorithms theorems.notation'.split()\n"
        "print([name for name in heavy if name in sys.modules])"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "[]\n"


def test_an_unknown_id_suggests_close_ones():
    with pytest.raises(KeyError, match="did you mean hoeffding") as raised:
        library.get("hoefding")
    assert isinstance(raised.value, library.UnknownEntry)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_select_suggests_groups_too():
    with pytest.raises(library.UnknownEntry, match="did you mean calibration"):
        library.select(["calibraton"])


def test_a_part_is_an_entry_with_its_own_roles_and_variants():
    square = library.get("psi-inequality/square")
    assert [block.name for block in square.blocks] == [square.id] == ["psi-inequality/square"]
    assert square.roles == ("square_loss", "bayes_rule", "svm", "adaboost", "scorer")
    assert [variant.block for variant in square.variants] == [square.id] * 2


def test_a_group_wins_over_the_id_of_the_same_name():
    group = ["sauer-splitting", "sauer", "sauer-polynomial", "sauer-exponential"]
    assert ids(library.select(["sauer"])) == group


def test_a_selection_is_in_library_order_without_repeats():
    names = ["psi-inequality/hinge", "symmetrization", "hinge-loss"]
    assert ids(library.select(names)) == [
        "hinge-loss",
        "bounded-variance",
        "ghost-symmetrization",
        "random-sign-identity",
        "rademacher-symmetrization",
        "psi-inequality/hinge",
    ]


def test_the_chapters_cover_the_library():
    chapters = {entry.chapter for entry in library.entries()}
    assert library.select(chapters) == library.select([]) == library.entries()


def test_no_two_roles_have_one_name():
    assert len(roles._ROLES) == len(library.ROLES)


def test_every_role_enters_some_entry_and_has_a_reference():
    assert {role for entry in library.entries() for role in entry.roles} == set(library.ROLES)
    assert all(callable(role.reference) for role in library.ROLES.values())


@pytest.mark.parametrize("entry", library.entries(), ids=lambda entry: entry.id)
def test_an_entry_reads_and_displays(entry):
    assert all(block.name.partition("/")[0] == entry.id for block in entry.blocks)
    assert entry._repr_latex_().startswith("$$")
    if entry.blocks:
        assert isinstance(entry.statement, sp.Basic)
        with suppress(SympyError):  # An `exists` has no sides.
            assert entry.lhs != entry.rhs


@pytest.mark.parametrize("entry", library.entries(), ids=lambda entry: entry.id)
def test_an_entry_has_the_evidence_of_its_kind(entry):
    assert all(callable(resolve_name(f"algorithms.{name}")) for name in entry.implemented_by)
    if entry.verdict == "definition":
        assert entry.formula and entry.implemented_by and ">>>" in entry.example
    elif entry.verdict == "cited":
        assert (entry.formula or entry.blocks) and (entry.testable_blocks or entry.experiments)
    else:
        assert entry.variants or any(experiment.teaches for experiment in entry.experiments)
        assert entry.blocks if entry.verdict.is_proof else entry.blocks or entry.formula


def test_an_entry_without_a_statement_says_so():
    entry = replace(library.get("markov"), text="", variants=())
    with pytest.raises(AttributeError, match="markov has no statement in the notation"):
        _ = entry.rhs


def test_a_bound_is_an_ordinary_sympy_expression():
    bound = library.get("fixed-model-deviation").rhs
    values = {"n": 100, "eps": sp.Rational(1, 10), "a": 0, "b": 1}
    assert bound.subs({s: values[s.name] for s in bound.free_symbols}) == 2 * sp.exp(-2)
