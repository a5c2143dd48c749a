"""Sets that are written out, and sequences as values. `formulas.contains` gives their members."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.evaluation import sets
from theorems.terms import latex, text
from theorems.terms.formulas import contains
from theorems.terms.operators import Form, Operator, Signature, Trait
from theorems.terms.term import Sort, Term
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import C, R, S
from theorems.theories.sets import notation, values

if TYPE_CHECKING:
    from theorems.kernel.sorts import Sorts
    from theorems.symbolic.reading import Reader

IN = replace(
    c.formal("in", c.takes(R, S, gives=C)),
    forms=(Form("in", notation.read_membership),),
    in_world=lambda ev, term, at: sets.has(ev, term.args[1], ev.real(term.args[0], at), at),
    meaning=lambda m, term: contains(m.value(term.args[1]), m.value(term.args[0])),
    text=lambda p, t: (f"{p.show(t.args[0], text.SUM)} in {p.show(t.args[1])}", text.RELATION),
    latex=lambda p, t: (rf"{p.show(t.args[0], latex.SUM)} \in {p.show(t.args[1])}", latex.RELATION),
)
FINITE = replace(
    c.formal("finite", c.takes(S, gives=C)),
    forms=(notation.of_sets("finite", 1),),
    in_world=lambda evaluator, term, scope: sets.is_finite(evaluator, term.args[0], scope),
)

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
    defined=lambda meaning, term: meaning.defined(term.args[0]),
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
    in_world=values.sequence,
    text=forms.aggregate_text,
    latex=notation.sequence_latex,
)
ENTRY = replace(
    c.formal("entry", c.takes(R, R, gives=R)),
    forms=(Form("entry", notation.read_entry),),
    in_world=values.entry,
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


def _in_sympy(
    operator: Operator,
    head: str,
    read: Callable[[Reader, Any], Term] | None,
    plain: str,
    typeset: str,
) -> Operator:
    is_binder = operator.signature.binds is not None
    operator = replace(
        operator, to_sympy=(forms.sympy_binder if is_binder else forms.sympy_node)(head)
    )
    return forms.with_node(
        operator, head, read, base="Binder" * is_binder, plain=plain, typeset=typeset
    )


_BRACED = r"\left\{{%s\right\}}"
OPERATORS = c.quantifying(
    _in_sympy(IN, "Element", notation.read_contains, "({0} in {1})", r"{0} \in {1}"),
    _in_sympy(FINITE, "IsFinite", notation.read_sets, "", ""),
    _in_sympy(LISTED, "Listed", notation.read_listed, "{{{all}}}", _BRACED % "{all}"),
    _in_sympy(
        FILTER, "Those", notation.read_filter, "{{{0} in {1}: {2}}}", _BRACED % r"{0} \in {1} : {2}"
    ),
    _in_sympy(
        IMAGE,
        "Image",
        notation.read_values,
        "{{{2} for {0} in {1}}}",
        _BRACED % r"{2} : {0} \in {1}",
    ),
    _in_sympy(UNION, "SetUnion", notation.read_sets, "", r"\left({0} \cup {1}\right)"),
    _in_sympy(
        INTERSECTION, "SetIntersection", notation.read_sets, "", r"\left({0} \cap {1}\right)"
    ),
    _in_sympy(SUBSETS, "Subsets", notation.read_sets, "", r"\mathcal{{P}}\left({0}\right)"),
    _in_sympy(
        SEQUENCE,
        "Listing",
        notation.read_values,
        "sequence({2}, {0} in {1})",
        r"\left({2}\right)_{{{0} \in {1}}}",
    ),
    _in_sympy(ENTRY, "Entry", None, "{0}[{1}]", "{{{0}}}_{{{1}}}"),
    _in_sympy(SEQUENCES, "Sequences", notation.read_sets, "", "{{{1}}}^{{{0}}}"),
)
SHORTHANDS = (notation.SUBSET,)
