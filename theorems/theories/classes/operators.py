"""Suprema, choice, and the counts of a class."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.terms import latex, text
from theorems.terms.binding import apply
from theorems.terms.classes import Members
from theorems.terms.formulas import both, every, function, le, nonempty
from theorems.terms.functions import Fold, functions, whole
from theorems.terms.operators import Form, Operator, Printed, Signature, Trait, always
from theorems.terms.term import (
    REALS,
    TRUE,
    Sort,
    Term,
    conjunction,
    element_sort,
    holds_members,
    make,
    member_values,
)
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.classes import counting, maximizers
from theorems.theories.constructors import C, R, S, V

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator
    from theorems.evaluation.shapes import Scope
    from theorems.evaluation.walk import N, Walk
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer


def _is_bounded(meaning: Meaning, term: Term) -> Term:
    inside = c.defined_on_its_set(meaning, term)
    top = meaning.value(term) if term.op == "sup" else meaning.value(term).args[0]
    bounded = every(top.args[0], lambda x: le(apply(top.args[1], x), top), term.args[1].hint)
    return both(inside, nonempty(top.args[0]), bounded)


def _infimum(meaning: Meaning, term: Term) -> Term:
    domain, body = term.args
    negated = meaning.under(domain, body, lambda t: -meaning.value(t))
    return -make("sup", meaning.value(domain), negated)


def _extreme(walk: Walk[N, Any], term: Term, scope: Scope) -> N:
    pick = functions()["max" if term.op == "sup" else "min"]
    return walk.folded(Fold(pick, None, lambda value, _: value), term, scope)


def _by_maximizer(evaluator: Evaluator, term: Term, scope: Scope) -> numbers.Real:
    if evaluator.fast:
        found = maximizers.extreme(evaluator, term.op, term.args[0], term.args[1].args[0], scope)
        if found is not None:
            evaluator.laws_used.add("maximizer")
            return found
    return _extreme(evaluator, term, scope)


SUP, INF = (
    replace(
        c.binder(name, head, tex=f"\\{name}"),
        defined=_is_bounded,
        value=_extreme,
        in_world=lambda evaluator, term, scope: evaluator.kept(_by_maximizer, term, scope),
    )
    for name, head in (("sup", "Supremum"), ("inf", "Infimum"))
)


def _bounds(sorts: Sorts, term: Term) -> bool:
    return c.over_a_set(R, R).accepts(sorts, term) or c.over_a_family(sorts, term, R)


SUP = replace(SUP, signature=replace(SUP.signature, accepts=_bounds))
INF = replace(INF, signature=c.abbreviation(R, c.first_argument), meaning=_infimum)


def _fits(evaluator: Evaluator, condition: Term, scope: Scope) -> bool:
    with suppress(numbers.Undefined):  # As for a hypothesis, an undefined condition does not hold.
        return evaluator.decided(condition, scope)
    return False


def _chosen(evaluator: Evaluator, term: Term, scope: Scope) -> fmpq:
    domain, wanted = term.args[0], term.args[1].args[0]
    members = sets.elements(evaluator, domain, scope)
    fitting = (member for member in members if _fits(evaluator, wanted, (member, *scope)))
    for member in chain(fitting, sets.elements(evaluator, domain, scope)):
        return member
    raise numbers.Undecided("an empty set has no element to choose")


def _choice_latex(printer: latex.Printer, term: Term) -> Printed:
    domain, body = term.args
    inner = printer.under(body)
    head = rf"\text{{some }} {inner.variable} \in {printer.show(domain)}"
    return latex.fenced(f"{head} : {inner.show(body.args[0])}"), latex.ATOM


# A member that meets a condition if there is one, and else any member. Only `choose` writes it.
SOME = replace(
    c.binder("some", "Chosen", body=C),
    forms=(),
    is_integer=lambda term: element_sort(term.args[0]) == Sort.INTEGER,
    meaning=lambda m, t: make(t.op, m.value(t.args[0]), m.under(t.args[0], t.args[1], m.true)),
    defined=lambda meaning, term: TRUE,
    in_world=lambda evaluator, term, scope: evaluator.kept(_chosen, term, scope),
    text=forms.aggregate_text,
    latex=_choice_latex,
)
SOME_SET = replace(
    c.formal(
        "some_set", Signature(partial(c.over_a_family, body=C), S, c.NoData, c.first_argument)
    ),
    meaning=SOME.meaning,
    defined=SOME.defined,
    text=SOME.text,
    latex=SOME.latex,
)


def _read_size(terms: Elaborator, node: Node) -> Term:
    return make("card", terms.finite(node, terms.domain(*terms.arguments(node, 1))))


def _size_sympy(writer: Writer, term: Term) -> Any:
    (members,) = term.args
    if members.op == "symbol" and not (members.args or members.data.name in writer.sets):
        return writer.head("size_of")(writer.head("FiniteClassSymbol")(members.data.name))
    return writer.head("Count")(writer.write(members))


CARD = forms.with_node(
    replace(
        c.formal("card", c.takes(S, gives=R)),
        forms=(Form("card", _read_size),),
        is_integer=always,
        defined=lambda m, term: both(m.defined(term.args[0]), m.is_finite(term.args[0])),
        in_world=lambda evaluator, term, scope: fmpq(sets.size(evaluator, term.args[0], scope)),
        to_sympy=_size_sympy,
    ),
    "Count",
    lambda reader, expr: make("card", reader.finite(expr.args[0])),
    typeset=r"\left|{0}\right|",
)


def _at_points(meaning: Meaning, function: Term) -> Term:
    if function.op != "lambda":
        return meaning.value(function)
    return meaning.under(REALS, function, partial(_at_points, meaning))


def _with_its_values(meaning: Meaning, term: Term) -> Term:
    members, values, *rest = term.args
    values = meaning.under(members, values, partial(_at_points, meaning))
    return term.with_args((meaning.value(members), values, *map(meaning.value, rest)))


def _has_values(meaning: Meaning, term: Term) -> Term:
    """Each member has a value at every point, or for a trace at those of the samples."""
    members, values, *rest = term.args

    def has_values(member: Term) -> Term:
        if term.op != "trace":
            return meaning.for_all(REALS, member, meaning.defined)
        entries = [sample.args[1] for sample in rest]
        on_sample = function(Sort.INTEGER, lambda i: apply(member, *(apply(e, i) for e in entries)))
        return meaning.for_all(rest[0].args[0], on_sample, meaning.defined)

    is_plain = values == member_values(Members(members, values).arity)
    everywhere = TRUE if is_plain else meaning.for_all(members, values, has_values)
    return both(*map(meaning.defined, (members, *rest)), everywhere)


def _class_sympy(writer: Writer, domain: Term, values: Term, head: str = "Functions") -> Any:
    if head == "Functions" and values == member_values(Members(domain, values).arity):
        return writer.write(domain)
    inner, (body,) = writer.under(domain, values), values.args
    member = (
        _class_sympy(inner, REALS, body, "Mapping") if body.op == "lambda" else inner.write(body)
    )
    return writer.head(head)(inner.bound[-1], writer.write(domain), member)


def _class_from_sympy(reader: Reader, expr: Any, arity: int = 1) -> tuple[Term, ...]:
    def member(inner: Reader, body: Any) -> Term:
        is_mapping = getattr(body, "op", "") == "class"
        return inner.binder(body, member).args[1] if is_mapping else inner.value(body)

    if getattr(expr, "op", "") != "class":
        domain = reader.domain(expr)
        return domain if holds_members(domain) else reader.members(expr), member_values(arity)
    members = Members(*reader.binder(expr, member).args)
    if members.arity != arity:
        raise reader.error(f"the members of {expr} must take {arity} argument(s)")
    return members


def _of_a_class(name: str, head: str, gives: Sort, more: Callable[[int], list[Sort]]) -> Operator:
    """It takes a class, the lambda (f, z) -> f(z), and arguments of the sorts `more(how many)`."""

    def points(term: Term) -> int:
        return len(term.args) - 2 if gives == S else 1

    def accepts(sorts: Sorts, term: Term) -> bool:
        if len(term.args) < 2:
            return False
        members, values, *rest = term.args
        has_sorts = sorts.are((members, *rest), S, *more(len(rest)))
        has_sorts &= all(part.args[0].op == "range" for part in rest if part.op == "vector")
        return has_sorts and sorts.of_body(values, *[R] * (1 + points(term))) == R

    def to_sympy(writer: Writer, term: Term) -> Any:
        members = _class_sympy(writer, term.args[0], term.args[1])
        return writer.head(head)(members, *map(writer.write, term.args[2:]))

    def to_text(printer: text.Printer, term: Term) -> Printed:
        parts = printer.members(Members(*term.args[:2])), *map(printer.source, term.args[2:])
        return f"{name}({', '.join(parts)})", text.ATOM

    def to_latex(printer: latex.Printer, term: Term) -> Printed:
        members = printer.members(Members(*term.args[:2]))
        parts = ", ".join(filter(None, [members, printer.listed(term.args[2:])]))
        return rf"\operatorname{{{name}}}{latex.fenced(parts)}", latex.ATOM

    return replace(
        c.formal(name, Signature(accepts, gives, c.NoData, None)),
        meaning=_with_its_values,
        defined=_has_values,
        text=to_text,
        latex=to_latex,
        to_sympy=to_sympy,
    )


def _read_trace(terms: Elaborator, node: Node) -> Term:
    members, *points = node.children
    vectors = [terms.scope.vector(point.token) for point in points]
    if len({vector.args[0] for vector in vectors}) != 1 or any(p.kind != "name" for p in points):
        raise node.token.error("a trace is taken on one whole sample: write trace(F, Z)")
    if vectors[0].args[0].op != "range":
        raise node.token.error("a trace is taken on a finite sample: bound it by growth(F, n)")
    return make("trace", *terms.class_with_values(members, len(points)), *vectors)


def _trace_from_sympy(reader: Reader, expr: Any) -> Term:
    members, *points = expr.args
    return make(
        "trace", *_class_from_sympy(reader, members, len(points)), *map(reader.vector, points)
    )


TRACE = replace(
    _of_a_class("trace", "Trace", S, lambda n: [V] * max(n, 1)),
    forms=(Form("trace", _read_trace),),
    traits=Trait.FINITE,
    in_world=counting.traces,
)


def _count(name: str, head: str, *more: Sort) -> Operator:
    def read(terms: Elaborator, node: Node) -> Term:
        members, *sizes = terms.arguments(node, 1 + len(more))
        return make(name, *terms.class_with_values(members), *map(terms.index, sizes))

    def from_sympy(reader: Reader, expr: Any) -> Term:
        members, *rest = reader.arguments(expr, 1 + len(more))
        sizes = [reader.integer(size, expr) for size in rest]
        return make(name, *_class_from_sympy(reader, members), *sizes)

    operator = replace(
        _of_a_class(name, head, R, lambda _: [*more]),
        forms=(Form(name, read),),
        traits=Trait.OF_INTEGERS,
        is_integer=always,
        defined=lambda m, term: both(_has_values(m, term), make("defined", m.value(term))),
        in_world=lambda evaluator, term, scope: fmpq(counting.count(evaluator, term, scope)),
    )
    return forms.with_node(operator, head, from_sympy)


def _read_shatters(terms: Elaborator, node: Node) -> Term:
    members, points = terms.arguments(node, 2)
    where = terms.finite(node, terms.set(points))
    if terms.scope.holds_members(where):
        raise points.token.error("a class shatters a set of points: write shatters(F, {x, y})")
    return make("shatters", *terms.class_with_values(members), where)


def _shatters_from_sympy(reader: Reader, expr: Any) -> Term:
    members, points = reader.arguments(expr, 2)
    return make("shatters", *_class_from_sympy(reader, members), reader.domain(points))


def _has_labellings(meaning: Meaning, term: Term) -> Term:
    """The set is finite, and the class has two values."""
    members, values, points = term.args
    has_two_values = meaning.defined(make("growth", members, values, 0))
    return both(has_two_values, meaning.defined(points), meaning.is_finite(points))


(SHATTERS,) = c.quantifying(
    replace(
        _of_a_class("shatters", "Shatters", C, lambda _: [S]),
        forms=(Form("shatters", _read_shatters),),
        defined=_has_labellings,
        in_world=counting.shatters,
    )
)


def _most_traces(evaluator: Evaluator, term: Term, scope: Scope) -> numbers.Real:
    return evaluator.computed(
        lambda *sizes: fmpq(counting.maxtraces(*map(numbers.integer, sizes))),
        [evaluator.real(arg, scope) for arg in term.args],
        term,
    )


MAXTRACES = replace(
    c.formal("maxtraces", c.takes(R, R, gives=R)),
    names=("maxtraces",),
    arity=2,
    is_integer=always,
    defined=c.where(lambda n, d: conjunction(whole(n), whole(d), le(0, n), le(0, d))),
    in_world=_most_traces,
    to_sympy=forms.sympy_node("MaxTraces"),
)

OPERATORS = (
    *(SUP, INF, SOME, SOME_SET, CARD),
    forms.with_node(MAXTRACES, "MaxTraces"),
    forms.with_node(TRACE, "Trace", _trace_from_sympy),
    forms.with_node(SHATTERS, "Shatters", _shatters_from_sympy),
    _count("growth", "Growth", R),
    _count("vcdim", "VCDim"),
)
