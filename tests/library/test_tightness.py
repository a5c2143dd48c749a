import re
from fractions import Fraction
from math import prod

import pytest

from tests.benchmarks.mutants import mutants
from tests.benchmarks.tightness import by_check
from tests.library.slack import NOT_SHARP, OUT_OF_REACH, PROPERTIES
from theorems.library import Variant
from theorems.terms.text import to_text

EXCUSED = NOT_SHARP | OUT_OF_REACH | PROPERTIES
NUMBER = r"\d+(?:\.\d+)?"


def cuts_a_tenth_or_less(variant):
    """Whether its edit keeps the names, and changes the product of the numbers by at most that."""
    if not variant.new:
        return False
    texts = variant.new, variant.old
    names = [re.findall(r"[a-zA-Z]\w*", text) for text in texts]
    new, old = (prod(Fraction(n) or 1 for n in re.findall(NUMBER, text)) for text in texts)
    return (
        names[0] == names[1]
        and Fraction(9, 10) <= Fraction(new, old) <= Fraction(11, 10)
        and new != old
    )


def is_held(mutant):
    """`test_variants.py` judges the witness of each variant."""
    hypotheses = mutant.statement.unfolded.hypotheses
    return any(
        variant.block == mutant.result
        and cuts_a_tenth_or_less(variant)
        and variant.statement.unfolded.hypotheses == hypotheses
        for variant in mutant.entry.variants
    )


def test_each_inequality_has_a_variant_within_a_tenth_or_a_reason():
    sharp = (m for m in mutants() if not m.reason_in(EXCUSED))
    assert {mutant.result for mutant in sharp if not is_held(mutant)} == set()


def test_the_lists_name_only_what_no_variant_holds():
    listed = [name for row in EXCUSED.values() for name in row]
    parts = {name for m in mutants() for name in (m.name, f"{m.result} {m.place}")}
    loose = {mutant.result for mutant in mutants() if not is_held(mutant)}
    assert set(listed) - parts - loose == set() and len(listed) == len(set(listed))


@pytest.mark.parametrize(
    ("new", "old", "is_small"),
    [
        ("0.9*E[X]/t", "E[X]/t", True),
        ("B^2/4.4", "B^2/4", True),
        ("B^2/5", "B^2/4", False),
        ("0.9*E[X]", "E[X]/t", False),
        (">=", "<=", False),
    ],
)
def test_a_small_cut_changes_only_a_number(new, old, is_small):
    assert cuts_a_tenth_or_less(Variant(old, new, "")) == is_small


def test_a_tail_is_cut_in_its_bound_its_exponent_and_its_radius():
    cuts = [m.statement.conclusions[0] for m in mutants() if m.name.startswith("hoeffding 1 ")]
    assert list(map(to_text, cuts)) == [
        "P(T >= eps) <= 9/10*exp(-2*eps^2/R)",
        "P(T >= eps) <= exp(11/10*(-2*eps^2/R))",
        "P(T >= 9/10*eps) <= exp(-2*eps^2/R)",
    ]


def test_the_generic_search_notices_the_radius_of_erm():
    (mutant,) = (m for m in mutants() if m.name == "finite-class-erm 1 radius")
    assert by_check(mutant)
