"""The families of operators, and the fields that many operators share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.numbers import Real, finite_value
from theorems.terms import text
from theorems.terms.ambiguity import has_index
from theorems.terms.formulas import both
from theorems.terms.functions import Function, Smooth, is_integer
from theorems.terms.operators import Form, Operator, Signature, Trait
from theorems.terms.term import TRUE, Sort, Term, make
from theorems.theories import forms

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer

R, C, W, S, V = Sort.REAL, Sort.CONDITION, Sort.OUTCOME, Sort.SET, Sort.VECTOR
NoData = type(None)


def takes(*arguments: Sort, gives: Sort) -> Signature:
    return Signature(lambda sorts, term: sorts.are(term.args, *arguments), gives, NoData, None)


def any_number_of(sort: Sort) -> Signature:
    return Signature(
        lambda sorts, term: sorts.are(term.args, *[sort] * len(term.args)), sort, NoData, None
    )


def over_a_set(body: Sort, gives: Sort) -> Signature:
    """A set, and a lambda from its members."""

    def accepts(sorts: Sorts, term: Term) -> bool:
        args = term.args
        return len(args) == 2 and sorts.are(args[:1], S) and sorts.of_body(args[1], R) == body

    return Signature(accepts, gives, NoData, first_argument)


def over_a_family(sorts: Sorts, term: Term, body: Sort) -> bool:
    """The subsets of a set, and a lambda from them."""
    args = term.args
    return len(args) == 2 and sorts.are(args[:1], Sort.FAMILY) and sorts.of_body(args[1], S) == body


def abbreviation(gives: Sort, binds: Callable[[Term], Term] | None = None) -> Signature:
    """Only a statement has it: its meaning is written with other operators."""
    return Signature(never, gives, NoData, binds)


def first_argument(term: Term) -> Term:
    return term.args[0]


def never(*_: object) -> bool:
    return False


def nothing(*_: object) -> tuple[()]:
    return ()


def everywhere(*_: Term) -> Term:
    return TRUE


def of_integers(term: Term) -> bool:
    return all(map(is_integer, term.args))


def as_written(meaning: Meaning, term: Term) -> Term:
    return meaning.by_parts(term)


def with_its_body(meaning: Meaning, term: Term) -> Term:
    """The meaning of an operator that takes a set, a lambda from its members, and numbers."""
    domain, body, *rest = term.args
    each = meaning.under(domain, body, meaning.value)
    return Term(term.op, (meaning.value(domain), each, *map(meaning.value, rest)))


def where(domain: Callable[..., Term]) -> Callable[[Meaning, Term], Term]:
    """It is defined where its arguments are, and meet the condition `domain`."""
    return lambda meaning, term: both(
        *map(meaning.defined, term.args), meaning.value(domain(*term.args))
    )


def defined_on_its_set(meaning: Meaning, term: Term) -> Term:
    domain, body = term.args[:2]
    return both(meaning.defined(domain), meaning.for_all(domain, body, meaning.defined))


def checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """For floats and balls, whose comparisons would silently drop a NaN."""
    return lambda *values: function(*map(finite_value, values))


def numeric(
    name: str,
    arity: int,
    *,
    domain: Callable[..., Term],
    exact: Callable[..., Real],
    floating: Callable[..., float],
    precise: Callable[..., Any],
    arrays: Callable[..., tuple[Any, Any]],
    tex_names: tuple[str, ...] = (),
    smooth: Smooth | None = None,
    edges: Callable[..., Sequence[tuple[Term, Term]]] = nothing,
    inverses: Callable[[Term], Sequence[Term]] = nothing,
    **fields: Any,
) -> Operator:
    """A function of numbers, with a value where its arguments have one and lie in its domain.

    What is left out is not claimed, such as being smooth. `fields` are the operator's own.
    """
    function = Function(
        exact, floating, precise, arrays, domain, smooth, edges, inverses, tex_names
    )
    return replace(
        formal(name, takes(*[R] * arity, gives=R)),
        arity=arity,
        defined=where(function.domain),
        function=function,
        value=lambda walk, term, scope: walk.applied(function, term, scope),
        **fields,
    )


def formal(name: str, signature: Signature) -> Operator:
    """An operator with no value of its own to compute, such as a set. It prints as a call.

    The other families start from it, with `dataclasses.replace`.
    """
    return Operator(
        name,
        names=(),
        arity=None,
        forms=(),
        traits=Trait.NONE,
        signature=signature,
        is_integer=never,
        meaning=as_written,
        defined=where(everywhere),
        function=None,
        value=lambda walk, term, _: walk.no_value(term),
        in_world=None,
        text=text.Printer.call,
        latex=forms.latex_call(rf"\operatorname{{{name}}}"),
        to_sympy=lambda writer, term: writer.refuse(term),
        from_sympy=None,
        sympy_forms={},
        sympy_node=None,
    )


def quantifying(*operators: Operator) -> tuple[Operator, ...]:
    return tuple(replace(each, traits=each.traits | Trait.QUANTIFIES) for each in operators)


def binder(
    name: str, head: str, *, body: Sort = R, gives: Sort = R, finite: bool = False, tex: str = ""
) -> Operator:
    """It takes a set, which may have to be `finite`, and a lambda from the set's members.

    It is read and printed as `name(t, x in D)` or `name(t, i, lo, hi)`, and is `head` in sympy.
    """
    tex = tex or rf"\operatorname*{{{name}}}"

    def read(terms: Elaborator, node: Node) -> Term:
        inside = terms.condition if body == C else terms.real
        return make(name, *terms.aggregate(node, inside, finite))

    def read_sympy(reader: Reader, expr: Any) -> Term:
        return reader.binder(
            expr, type(reader).condition if body == C else type(reader).value, finite
        )

    operator = replace(
        formal(name, over_a_set(body, gives)),
        forms=(Form(name, read, bound_at=1),),
        meaning=with_its_body,
        defined=defined_on_its_set,
        text=lambda p, term: forms.aggregate_text(p, term, finite or has_index(term.args[1])),
        latex=lambda p, term: forms.aggregate_latex(p, term, tex, finite),
        to_sympy=forms.sympy_binder(head),
    )
    typeset = tex.replace("{", "{{").replace("}", "}}") + r"_{{{0} \in {1}}}\left({2}\right)"
    plain = f"{name}({{2}}, {{0}} in {{1}})"
    return forms.with_node(operator, head, read_sympy, base="Binder", plain=plain, typeset=typeset)


def constant(
    name: str, signature: Signature, plain: str, tex: str, sympy: Callable[[Writer], Any]
) -> Operator:
    """A set that has a name, or infinity, which `plain` writes as `{0}`."""
    return replace(
        formal(name, signature),
        text=lambda printer, _: (plain.format("∞" if "oo" in printer.taken else "oo"), text.ATOM),
        latex=forms.latex_call(tex),
        to_sympy=lambda writer, _: sympy(writer),
    )
