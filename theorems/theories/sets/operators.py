"""Sets that are written out, and sequences as values. `formulas.contains` gives their members."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.terms import latex, text
from theorems.terms.formulas import contains
from theorems.terms.operators import Form, Signature, Trait
from theorems.terms.term import Sort, Term
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import C, R, S
from theorems.theories.sets import notation

if TYPE_CHECKING:
    from theorems.kernel.sorts import Sorts

IN = replace(
    c.formal("in", c.takes(R, S, gives=C)),
    forms=(Form("in", notation.read_membership),),
    meaning=lambda m, term: contains(m.value(term.args[1]), m.value(term.args[0])),
    text=lambda p, t: (f"{p.show(t.args[0], text.SUM)} in {p.show(t.args[1])}", text.RELATION),
    latex=lambda p, t: (rf"{p.show(t.args[0], latex.SUM)} \in {p.show(t.args[1])}", latex.RELATION),
)
FINITE = replace(c.formal("finite", c.takes(S, gives=C)), forms=(notation.of_sets("finite", 1),))

LISTED = replace(
    c.formal("listed", replace(c.any_number_of(R), result=S)),
    forms=(notation.BRACES,),
    traits=Trait.FINITE,
    text=lambda p, term: (f"{{{p.listed(term.args)}}}", text.ATOM),
    latex=forms.latex_fences(r"\{", r"\}"),
)
FILTER = replace(
    c.formal("filter", c.over_a_set(C, gives=S)),
    meaning=notation.filtered,
    defined=c.defined_on_its_set,
    text=notation.filter_text,
    latex=notation.filter_latex,
)
IMAGE = replace(
    c.formal("image", c.over_a_set(R, gives=S)),
    meaning=c.with_its_body,
    defined=c.defined_on_its_set,
    text=notation.image_text,
    latex=notation.image_latex,
)
UNION, INTERSECTION = (
    replace(
        c.formal(name, c.takes(S, S, gives=S)),
        forms=(notation.of_sets(name, 2),),
        latex=notation.between_latex(sign),
    )
    for name, sign in (("union", r"\cup"), ("intersection", r"\cap"))
)
SUBSETS = replace(
    c.formal("subsets", c.takes(S, gives=Sort.FAMILY)),
    forms=(notation.of_sets("subsets", 1),),
    latex=forms.latex_call(r"\mathcal{P}"),
)


def _has_indices(sorts: Sorts, term: Term) -> bool:
    """There are as many sequences as reals, but more functions on an uncountable set."""
    return term.args[0].op in ("range", "onward") and sorts.are(term.args[:1], S)


def _lists(sorts: Sorts, term: Term) -> bool:
    return c.over_a_set(R, gives=R).accepts(sorts, term) and _has_indices(sorts, term)


# A real that codes the values at those indices, and nothing else.
SEQUENCE = replace(
    c.formal("sequence", Signature(_lists, R, c.NoData, c.first_argument)),
    forms=(Form("sequence", notation.read_sequence, bound_at=1),),
    meaning=c.with_its_body,
    defined=c.defined_on_its_set,
    text=forms.aggregate_text,
    latex=notation.sequence_latex,
)
ENTRY = replace(
    c.formal("entry", c.takes(R, R, gives=R)),
    forms=(Form("entry", notation.read_entry),),
    text=notation.entry_text,
    latex=lambda p, t: (f"{{{p.show(t.args[0], latex.ATOM)}}}_{{{p.show(t.args[1])}}}", latex.ATOM),
)
SEQUENCES = replace(
    c.formal(
        "sequences",
        Signature(lambda s, t: s.are(t.args, S, S) and _has_indices(s, t), S, c.NoData, None),
    ),
    forms=(Form("sequences", notation.read_sequences),),
    latex=lambda p, t: (
        latex.raised(p.show(t.args[1], latex.ATOM), p.show(t.args[0])),
        latex.POWER,
    ),
)

OPERATORS = c.quantifying(
    *(IN, FINITE, LISTED, FILTER, IMAGE, UNION, INTERSECTION, SUBSETS),
    *(SEQUENCE, ENTRY, SEQUENCES),
)
SHORTHANDS = (notation.SUBSET,)
