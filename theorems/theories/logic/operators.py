"""Conditions, in strong Kleene logic: a part that has no value matters only if it could decide."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.ambiguity import may_share_domain
from theorems.terms.formulas import both, either, implies, no
from theorems.terms.functions import is_integer
from theorems.terms.operators import Printed, Signature
from theorems.terms.term import INFINITY, ONE, OUTCOMES, RELATIONS, TRUE, ZERO, Term
from theorems.theories import constructors as c
from theorems.theories.constructors import C, R, S, W

if TYPE_CHECKING:
    from theorems.evaluation.shapes import Scope
    from theorems.evaluation.walk import Walk
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.symbolic.writing import Writer


def _chain_links(term: Term) -> tuple[Term, ...] | None:
    """The links of a conjunction that reads as one chain, such as `a <= x < b`."""
    links = term.args
    if term.op != "and" or len(links) < 2:
        return None
    if not any({link.op for link in links} <= {"eq", *way} for way in (("le", "lt"), ("ge", "gt"))):
        return None
    return links if all(a.args[1] == b.args[0] for a, b in pairwise(links)) else None


def _junction_text(printer: text.Printer, term: Term) -> Printed:
    show = printer.show
    if not term.args:
        return ("0 == 0" if term == TRUE else "0 != 0"), text.RELATION
    if links := _chain_links(term):
        tail = "".join(f" {RELATIONS[k.op]} {show(k.args[1], text.SUM)}" for k in links)
        return show(links[0].args[0], text.SUM) + tail, text.RELATION
    level = text.AND if term.op == "and" else text.OR
    return f" {term.op} ".join(show(arg, level + 1) for arg in term.args), level


def _junction_latex(printer: latex.Printer, term: Term) -> Printed:
    show = printer.show
    if not term.args:
        return (r"\top" if term == TRUE else r"\bot"), latex.ATOM
    if links := _chain_links(term):
        tail = "".join(f" {latex.RELATIONS[k.op]} {show(k.args[1], latex.SUM)}" for k in links)
        return show(links[0].args[0], latex.SUM) + tail, latex.RELATION
    joined = rf" \text{{ {term.op} }} ".join(show(arg, latex.NOT) for arg in term.args)
    return joined, latex.AND if term.op == "and" else latex.OR


def _connective_sympy(writer: Writer, term: Term) -> Any:
    if not term.args:
        return writer.head("true" if term == TRUE else "false")
    return writer.head(term.op.title())(*writer.arguments(term), evaluate=False)


def _either(walk: Walk[Any, Any], truths: Iterable[Any]) -> Any:
    return walk.negation(walk.every(map(walk.negation, truths)))


AND = replace(
    c.formal("and", c.any_number_of(C)),
    defined=lambda m, term: either(both(*map(m.defined, term.args)), m.true(term), m.false(term)),
    value=lambda walk, term, scope: walk.every(walk.truth(part, scope) for part in term.args),
    text=_junction_text,
    latex=_junction_latex,
    to_sympy=_connective_sympy,
)
OR = replace(
    AND,
    name="or",
    value=lambda walk, term, scope: _either(walk, (walk.truth(p, scope) for p in term.args)),
)
NOT = replace(
    c.formal("not", c.takes(C, gives=C)),
    defined=lambda meaning, term: meaning.defined(term.args[0]),
    value=lambda walk, term, scope: walk.negation(walk.truth(term.args[0], scope)),
    text=lambda p, term: (f"not {p.show(term.args[0], text.NOT)}", text.NOT),
    latex=lambda p, term: (rf"\lnot {p.show(term.args[0], latex.ATOM)}", latex.NOT),
    to_sympy=_connective_sympy,
)


def _true_or_false(meaning: Meaning, term: Term) -> Term:
    true, false = meaning.true(term), meaning.false(term)
    return TRUE if meaning.is_total(term) else either(true, false)


def _implication(walk: Walk[Any, Any], term: Term, scope: Scope) -> Any:
    def counterexample() -> Iterable[Any]:
        yield walk.assumed(walk.truth(term.args[0], scope))
        yield walk.negation(walk.truth(term.args[1], scope))

    return walk.negation(walk.every(counterexample()))


IMPLIES = replace(
    c.formal("implies", c.takes(C, C, gives=C)),
    meaning=lambda m, term: implies(m.true(term.args[0]), m.value(term.args[1])),
    defined=_true_or_false,
    value=_implication,
    text=lambda p, term: ("when " + ": ".join(p.show(a, text.OR) for a in term.args), text.FOR),
    latex=lambda p, term: (r" \implies ".join(p.show(a, latex.OR) for a in term.args), latex.FOR),
    to_sympy=_connective_sympy,
)


def _quantifies(sorts: Sorts, term: Term) -> bool:
    if len(term.args) == 2 and term.args[0] == OUTCOMES:
        return sorts.of_body(term.args[1], W) == C
    return c.over_a_set(C, gives=C).accepts(sorts, term)


def _forall_text(printer: text.Printer, term: Term) -> Printed:
    infinity, bound = printer.show(INFINITY), []
    while term.op == "forall":
        domain, body = term.args
        if domain == OUTCOMES:
            printer = printer.under_outcome()
        else:
            outer, printer = printer, printer.under(body)
            bound.append((outer, printer.bound[-1], domain))
        term = body.args[0]
    binders = [outer.binder(name, domain) for outer, name, domain in bound]
    for place, ((_, name, own), (_, following, domain)) in enumerate(pairwise(bound)):
        if may_share_domain(name, own, following, domain):
            binders[place] += f" in (-{infinity}, {infinity})"
    if not binders:
        return printer.parts(term)
    level = text.FOR if term.op == "implies" else text.OR
    return f"{printer.show(term, level)} for {', '.join(binders)}", text.FOR


def _forall_latex(printer: latex.Printer, term: Term) -> Printed:
    domain, body = term.args
    if domain == OUTCOMES:
        return printer.under_outcome().parts(body.args[0])
    inner = printer.under(body)
    head = rf"\forall {inner.variable} \in {printer.show(domain)}"
    return rf"{head} :\; {inner.show(body.args[0])}", latex.FOR


def _forall_sympy(writer: Writer, term: Term) -> Any:
    if term.args[0] == OUTCOMES:
        return writer.head("Surely")(writer.averaged(term.args[1]))
    return c.sympy_binder(writer, term)


FORALL = replace(
    c.formal("forall", Signature(_quantifies, C, c.NoData, c.first_argument)),
    meaning=c.with_its_body,
    defined=_true_or_false,
    value=lambda walk, term, scope: walk.for_all(term, scope),
    text=_forall_text,
    latex=_forall_latex,
    to_sympy=_forall_sympy,
)


def _taken_branch_defined(meaning: Meaning, term: Term) -> Term:
    taken = meaning.value(term.args[0])
    condition, yes, no_ = map(meaning.defined, term.args)
    return both(condition, implies(taken, yes), implies(no(taken), no_))


def _cases_latex(printer: latex.Printer, term: Term) -> Printed:
    condition, yes, no_ = map(printer.show, term.args)
    rows = rf"{yes} & \text{{if }} {condition} \\ {no_} & \text{{otherwise}}"
    return rf"\begin{{cases}} {rows} \end{{cases}}", latex.RELATION


INDICATOR = replace(
    c.formal("indicator", c.takes(C, gives=R)),
    is_integer=c.always,
    value=lambda walk, term, scope: walk.choice(term.args[0], ONE, ZERO, scope),
    text=lambda p, term: (f"indicator({p.show(term.args[0])})", text.ATOM),
    latex=lambda p, term: (
        r"\mathbf{1}" + latex.fenced(p.show(term.args[0]), r"\{", r"\}"),
        latex.ATOM,
    ),
    to_sympy=lambda writer, term: writer.choice(term.args[0], ONE, ZERO),
)
IF = replace(
    c.formal("if", c.takes(C, R, R, gives=R)),
    is_integer=lambda term: all(map(is_integer, term.args[1:])),
    defined=_taken_branch_defined,
    value=lambda walk, term, at: walk.choice(term.args[0], term.args[1], term.args[2], at),
    latex=_cases_latex,
    to_sympy=lambda writer, term: writer.choice(*term.args),
)
# Only the kernel's formulas have these three.
IN = replace(
    c.formal("in", c.takes(R, S, gives=C)),
    text=lambda p, t: (f"{p.show(t.args[0], text.SUM)} in {p.show(t.args[1])}", text.RELATION),
    latex=lambda p, t: (rf"{p.show(t.args[0], latex.SUM)} \in {p.show(t.args[1])}", latex.RELATION),
)
FINITE = c.formal("finite", c.takes(S, gives=C))
DEFINED = c.formal("defined", c.takes(R, gives=C))

OPERATORS = (AND, OR, NOT, IMPLIES, FORALL, INDICATOR, IF, IN, FINITE, DEFINED)
