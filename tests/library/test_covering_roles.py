"""The contracts of covering and packing numbers reject plausible bugs."""

from dataclasses import replace
from fractions import Fraction

import pytest

from algorithms.capacity import covers
from theorems import library
from theorems.library import ROLES
from theorems.library.properties import run_properties


def just_under(number):
    return lambda rows, eps: number(rows, eps * Fraction(999, 1000))


def greedy(rows, eps):
    return len(covers.greedy_cover(rows, eps))


BUGS = {
    "centers in the set": ("covering_number", greedy),
    "open balls": ("covering_number", just_under(covers.covering_number)),
    "distances of at least eps": ("packing_number", just_under(covers.packing_number)),
    "a maximal packing": ("packing_number", greedy),
    **{
        f"no {role}": (role, lambda rows, eps: None)
        for role in ROLES
        if ROLES[role].chapter == "covering"
    },
}


@pytest.mark.parametrize(("role", "bug"), BUGS.values(), ids=BUGS)
def test_a_planted_bug_breaks_its_contract(role, bug):
    entry = replace(library.get("packing-covering"), variants=())
    found = run_properties(entry, examples=300, using={role: bug}).failure
    assert (found.kind, found.role) == ("contract", role)
    assert found.message.startswith(f"{role}(") and " raised " not in found.message
