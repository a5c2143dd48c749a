"""The axioms are statements, so the search for a counterexample tests them as it does any claim."""

from dataclasses import replace

import pytest
import sympy as sp

from theorems.checking.blocks import check_blocks
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.kernel.axioms import axioms, statements
from theorems.library.results import Results
from theorems.notation import read_block, read_blocks
from theorems.refuter import refute
from theorems.symbolic import to_sympy
from theorems.terms.binding import apply, substitute
from theorems.terms.term import Sort, Symbol, number
from theorems.theories.analysis.filters import UPWARD

# Without their hypotheses these speak of values that no world settles.
UNSPECIFIED_WITHOUT = {"entry-of-sequence", "entry-of-infinite-sequence"}
# No world has the limit of a formula, so sympy computes these.
LIMITS = {"exp-series", "gaussian-integral"}
SEARCHED = [axiom for axiom in axioms().values() if axiom.name not in LIMITS]
GUARDED = [axiom for axiom in SEARCHED if axiom.statement.hypotheses]
# Random worlds seldom meet these axioms' hypotheses, so their labels and sets are written out.
LABELS = {"== a": "== 0", "== b": "== 1", "a != b": "0 != 1", "a, b": "0, 1"}
TWO_POINTS = {"set S\n": "define S = {u, v}\n"}
WRITTEN_OUT = {
    "definition-of-shatters": LABELS | TWO_POINTS,
    "disjoint-union": {"set U, S, T": "set S, T\n  define U = union(S, T)"},
    "vcdim-below": LABELS,
}
K = Symbol("K", Sort.INTEGER)()


def edited(axiom, edits):
    text = axiom.text
    for old, new in edits.items():
        text = text.replace(old, new)
    return read_block(text).statement


@pytest.mark.parametrize("name", sorted(LIMITS))
def test_a_limit_in_an_axiom_is_sympys(name):
    for claim in axioms()[name].statement.conclusions:
        limit, value = substitute(claim, dict.fromkeys(claim.symbols, number(2))).args
        if limit.op == "series":
            found = sp.summation(to_sympy(apply(limit.args[1], K)), (to_sympy(K), 0, sp.oo))
        else:
            end = sp.oo if limit.args[2] == UPWARD else -sp.oo
            found = sp.limit(to_sympy(apply(limit.args[1], K)), to_sympy(K), end)
        assert sp.simplify(found - to_sympy(value)) == 0


@pytest.mark.parametrize("axiom", SEARCHED, ids=lambda axiom: axiom.name)
def test_an_axiom_has_no_counterexample(axiom):
    # No world confirms that there are no such points, so the contrapositive is searched.
    stated = statements()["shattered-points"] if axiom.name == "vcdim-below" else axiom
    report = refute(edited(stated, WRITTEN_OUT.get(axiom.name, {})), examples=30)
    assert report.counterexample is None and report.cases > 0


@pytest.mark.parametrize("axiom", GUARDED, ids=lambda axiom: axiom.name)
def test_an_axiom_fails_without_its_hypotheses(axiom):
    # Without its hypothesis, no world takes the set that is enumerated to be finite.
    edits = TWO_POINTS if axiom.name == "enumeration" else {}
    report = refute(replace(edited(axiom, edits), hypotheses=()), examples=30)
    assert bool(report.counterexample) != (axiom.name in UNSPECIFIED_WITHOUT)


def test_a_result_lists_the_axioms_under_it_and_under_what_it_cites():
    text = (
        "theorem tangent\n claim exp(x) >= 1 + x\n"
        "theorem last\n integer n\n given n >= 1\n claim sum(a[i], i, n, n) == a[n]\n"
        "theorem shifted\n claim exp(x - 1) >= x by tangent\n"
    )
    settings = Settings(2, trusting=True)
    tangent, last, shifted = check_blocks(read_blocks(text), settings, InProcess(), Results())
    assert "exp-tangent" in tangent.axioms and "exp-tangent" not in last.axioms
    assert "single-term/sum" in last.axioms
    assert "exp-tangent" in shifted.axioms
