"""Covering and packing numbers, and the centers of a least cover.

Each takes a set, a lambda from its members to vectors, and a radius; `center` two indices more.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import both, member, require, variable
from theorems.terms.operators import Form, Operator, Printed, Signature, always
from theorems.terms.term import Term, element_sort, make
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import R, S, V
from theorems.theories.covers import values

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer


def _accepts(sorts: Sorts, term: Term) -> bool:
    if len(term.args) != (5 if term.op == "center" else 3):
        return False
    members, vectors, *numbers = term.args
    return (
        sorts.of_body(vectors, R) == V
        and vectors.args[0].op == "vector"
        and vectors.args[0].args[0].op == "range"
        and sorts.under(R).of_body(vectors.args[0].args[1], R) == R
        and sorts.are((members, *numbers), S, *[R] * len(numbers))
    )


def _defined(meaning: Meaning, term: Term) -> Term:
    """The vectors have a covering number, and a center's indices are in range."""
    inside = both(c.defined_on_its_set(meaning, term), *map(meaning.defined, term.args[2:]))
    members, vectors, radius, *place = meaning.value(term).args
    covering, f = make("covering", members, vectors, radius), variable(element_sort(members))
    indices = apply(vectors, f).args[0]
    require(f.data not in indices.symbols, "one range of indices")
    ranges = make("range", 1, covering), indices
    return both(inside, make("defined", covering), *map(member, place, ranges))


def _text(printer: text.Printer, term: Term) -> Printed:
    members, vectors, *numbers = term.args
    indices, entry = vectors.args[0].args
    outer = printer.under(vectors)
    inner = outer.under(entry)
    over = f"{printer.binder(outer.bound[-1], members)}, {outer.binder(inner.bound[-1], indices)}"
    value = inner.show(entry.args[0], text.OR)
    return f"{term.op}({value}, {over}, {printer.listed((*numbers,))})", text.ATOM


def _latex(printer: latex.Printer, term: Term) -> Printed:
    members, function, radius, *place = term.args
    indices, entry = function.args[0].args
    outer = printer.under(function)
    inner = outer.under(entry)
    low, high = map(outer.show, indices.args)
    vector = f"{inner.arguments(entry.args)}_{{{inner.variable}={low}}}^{{{high}}}"
    each = rf"{vector} : {outer.variable} \in {printer.show(members)}"
    vectors = latex.fenced(each, r"\{", r"\}")
    head = rf"\operatorname{{{term.op}}}" + (f"_{{{printer.listed((*place,))}}}" if place else "")
    return head + latex.fenced(f"{printer.show(radius)}, {vectors}"), latex.ATOM


def _read(terms: Elaborator, node: Node) -> Term:
    name = node.token.text
    place = ["j", "k"] * (name == "center")
    binders = [child for child in node.children[1:3] if child.kind == "binder"]
    along = binders[1].children[0] if binders[1:] else node
    if len(node.children) != 4 + len(place) or along.kind != "range":
        form = ", ".join(["body, f in F, i in 1..n, eps", *place])
        raise node.token.error(f"write {name}({form}), or declare a {name} of your own")
    body, _, _, size, *at = node.children
    with terms.bound(binders) as ((f, f_name, members), (i, i_name, indices)):
        if f in indices.symbols:
            raise along.token.error(f"the vectors need one length: keep {f_name} out of it")
        vector = make("vector", indices, bind(i, terms.real(body), i_name))
    return make(name, members, bind(f, vector, f_name), terms.real(size), *map(terms.index, at))


def _from_sympy(reader: Reader, expr: Any) -> Term:
    vectors, radius, *at = expr.args
    member, _, vector = vectors.args
    if vector.args[1].has(member):
        raise reader.error(f"in {expr}, the vectors need one length: keep {member} out")
    members, function = reader.binder(vectors, type(reader).vector).args
    radius, place = reader.value(radius), (reader.integer(index, expr) for index in at)
    return make(expr.op, members, function, radius, *place)


def _of_vectors(name: str, head: str) -> Operator:
    def to_sympy(writer: Writer, term: Term) -> Any:
        numbers = map(replace(writer, pinned=True).write, term.args[2:])
        vectors = writer.head("covers:Vectors")(*writer.opened(*term.args[:2]))
        return writer.head(head)(vectors, *numbers)

    operator = replace(
        c.formal(name, Signature(_accepts, R, c.NoData, c.first_argument)),
        forms=(Form(name, _read),),
        is_integer=c.never if name == "center" else always,
        meaning=c.with_its_body,
        defined=_defined,
        in_world=lambda evaluator, term, scope: evaluator.kept(values.value, term, scope),
        text=_text,
        latex=_latex,
        to_sympy=to_sympy,
    )
    word = r"\operatorname{{" + name + "}}" + "_{{{2}, {3}}}" * (name == "center")
    return forms.with_node(operator, head, _from_sympy, typeset=word + r"\left({1}, {0}\right)")


OPERATORS = (
    _of_vectors("covering", "CoveringNumber"),
    _of_vectors("packing", "PackingNumber"),
    _of_vectors("center", "CoverCenter"),
)
