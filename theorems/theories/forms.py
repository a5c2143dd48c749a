"""The ways of reading and printing that many operators share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.operators import Form, Operator, Printed, SympyNode
from theorems.terms.term import Term

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer


def latex_call(head: str) -> Callable[[latex.Printer, Term], Printed]:
    return lambda printer, term: (head + printer.arguments(term.args), latex.ATOM)


def latex_prefix(head: str) -> Callable[[latex.Printer, Term], Printed]:
    """As a base it needs brackets: in `\\log(1 + x)^2`, the power could be the argument's."""

    def typeset(printer: latex.Printer, term: Term) -> Printed:
        is_clear = term.args[0].op in ("symbol", "bound")
        return head + printer.arguments(term.args), latex.ATOM if is_clear else latex.POWER

    return typeset


def latex_fences(left: str, right: str) -> Callable[[latex.Printer, Term], Printed]:
    return lambda printer, term: (latex.fenced(printer.listed(term.args), left, right), latex.ATOM)


def sympy_node(head: str) -> Callable[[Writer, Term], Any]:
    return lambda writer, term: writer.head(head)(*writer.arguments(term))


def sympy_evaluated(head: str) -> Callable[[Writer, Term], Any]:
    return lambda writer, term: writer.evaluated(head, *writer.arguments(term))


def sympy_held(head: str) -> Callable[[Writer, Term], Any]:
    """For what sympy would decide by floating point, or rewrite with complex parts."""
    return lambda writer, term: writer.held(head, *writer.arguments(term))


def sympy_binder(head: str) -> Callable[[Writer, Term], Any]:
    return lambda writer, term: writer.head(head)(*writer.opened(*term.args))


def fenced(word: str, *signs: str, advice: str = "") -> Form:
    """A plain call that is also written between two brackets, or two bars of one sign."""
    return Form(
        word,
        lambda terms, node: terms.operation(node),
        signs=signs,
        parse=lambda parser: parser.listed() if signs[1:] else parser.between_bars(advice),
    )


def spelled_out(
    operator: Operator,
    sympy: Mapping[str, Callable[..., Term]],
    **words: Callable[[Term], Term],
) -> Operator:
    """With functions of sympy, and of the notation, that are read as terms made with it."""

    def read(terms: Elaborator, node: Node) -> Term:
        return words[node.token.text](*map(terms.real, terms.arguments(node, 1)))

    def reader(build: Callable[..., Term]) -> Callable[[Reader, Any], Term]:
        return lambda reader, expr: build(*map(reader.value, expr.args))

    return replace(
        operator,
        forms=(*operator.forms, *(Form(word, read) for word in words)),
        sympy_forms={**operator.sympy_forms, **{name: reader(f) for name, f in sympy.items()}},
    )


def with_node(
    operator: Operator,
    head: str,
    read: Callable[[Reader, Any], Term] | None = None,
    *,
    base: str = "",
    plain: str = "",
    typeset: str = "",
) -> Operator:
    """With a class of its own in sympy. By default it prints as a call, and is read as one."""
    plain = plain or f"{operator.name}({{all}})"
    typeset = typeset or r"\operatorname{{" + operator.name + r"}}\left({all}\right)"
    return replace(
        operator,
        sympy_node=SympyNode(head, base, plain, typeset),
        from_sympy=None if read else head,
        sympy_forms={**operator.sympy_forms, head: read} if read else operator.sympy_forms,
    )


def aggregate_text(printer: text.Printer, term: Term, by_ends: bool = True) -> Printed:
    """`sum(t, i in D)`, or with `by_ends` and a range, `sum(t, i, lo, hi)`."""
    domain, body = term.args
    inner = printer.under(body)
    write = printer.bounded if domain.op == "sequences" else printer.binder
    over = write(inner.bound[-1], domain)
    if domain.op == "range" and by_ends:
        over = f"{inner.bound[-1]}, {printer.listed(domain.args)}"
    return f"{term.op}({inner.show(body.args[0], text.OR)}, {over})", text.ATOM


def aggregate_latex(printer: latex.Printer, term: Term, head: str, by_ends: bool) -> Printed:
    domain, body = term.args
    inner = printer.under(body)
    over = rf"_{{{inner.variable} \in {printer.show(domain)}}}"
    if domain.op == "range" and by_ends:
        low, high = map(printer.show, domain.args)
        over = f"_{{{inner.variable}={low}}}^{{{high}}}"
    return f"{head}{over} {inner.show(body.args[0], latex.OPEN)}", latex.OPEN
