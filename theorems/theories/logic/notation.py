"""How conditions and choices are printed and read."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.ambiguity import may_share_domain
from theorems.terms.binding import bind
from theorems.terms.dependence import said_random
from theorems.terms.formulas import existential
from theorems.terms.operators import Printed
from theorems.terms.term import INFINITY, ONE, OUTCOMES, RELATIONS, TRUE, ZERO, Term, make, number

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer


def _chain_links(term: Term) -> tuple[Term, ...] | None:
    """The links of a conjunction that reads as one chain, such as `a <= x < b`."""
    links = term.args
    if term.op != "and" or len(links) < 2:
        return None
    if not any({link.op for link in links} <= {"eq", *way} for way in (("le", "lt"), ("ge", "gt"))):
        return None
    return links if all(a.args[1] == b.args[0] for a, b in pairwise(links)) else None


def junction_text(printer: text.Printer, term: Term) -> Printed:
    show = printer.show
    if not term.args:
        return ("0 == 0" if term == TRUE else "0 != 0"), text.RELATION
    if links := _chain_links(term):
        tail = "".join(f" {RELATIONS[k.op]} {show(k.args[1], text.SUM)}" for k in links)
        return show(links[0].args[0], text.SUM) + tail, text.RELATION
    level = text.AND if term.op == "and" else text.OR
    return f" {term.op} ".join(show(arg, level + 1) for arg in term.args), level


def junction_latex(printer: latex.Printer, term: Term) -> Printed:
    show = printer.show
    if not term.args:
        return (r"\top" if term == TRUE else r"\bot"), latex.ATOM
    if links := _chain_links(term):
        tail = "".join(f" {latex.RELATIONS[k.op]} {show(k.args[1], latex.SUM)}" for k in links)
        return show(links[0].args[0], latex.SUM) + tail, latex.RELATION
    joined = rf" \text{{ {term.op} }} ".join(show(arg, latex.NOT) for arg in term.args)
    return joined, latex.AND if term.op == "and" else latex.OR


def connective_sympy(writer: Writer, term: Term) -> Any:
    if not term.args:
        return writer.head("true" if term == TRUE else "false")
    return writer.head(term.op.title())(*writer.arguments(term), evaluate=False)


def denial_sympy(writer: Writer, term: Term) -> Any:
    head = "Witnessed" if writer.by_name and existential(term) else "Not"
    return writer.head(head)(*writer.arguments(term), evaluate=False)


def read_denial(reader: Reader, expr: Any) -> Term:
    return make("not", reader.condition(expr.args[0]))


def forall_text(printer: text.Printer, term: Term) -> Printed:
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


def forall_latex(printer: latex.Printer, term: Term) -> Printed:
    domain, body = term.args
    if domain == OUTCOMES:
        return printer.under_outcome().parts(body.args[0])
    inner = printer.under(body)
    head = rf"\forall {inner.variable} \in {printer.show(domain)}"
    return rf"{head} :\; {inner.show(body.args[0])}", latex.FOR


def forall_sympy(writer: Writer, term: Term) -> Any:
    if term.args[0] == OUTCOMES:
        return writer.head("Surely")(writer.averaged(term.args[1]))
    return writer.head("Every")(*writer.opened(*term.args))


def cases_latex(printer: latex.Printer, term: Term) -> Printed:
    condition, yes, no_ = map(printer.show, term.args)
    rows = rf"{yes} & \text{{if }} {condition} \\ {no_} & \text{{otherwise}}"
    return rf"\begin{{cases}} {rows} \end{{cases}}", latex.RELATION


def read_choice(terms: Elaborator, node: Node) -> Term:
    name = node.token.text
    condition, *branches = terms.arguments(node, 3 if name == "if" else 1)
    return make(name, terms.condition(condition), *map(terms.real, branches))


def read_connective(reader: Reader, expr: Any) -> Term:
    """sympy sorts the parts its own way, which may break up a chain such as `a <= x <= b`."""
    term = make(type(expr).__name__.lower(), *map(reader.condition, expr.args))
    reverse = term.with_args(term.args[::-1])
    return reverse if _chain_links(reverse) and not _chain_links(term) else term


def read_implication(reader: Reader, expr: Any) -> Term:
    premise, result = map(reader.condition, expr.args)
    if reader.outermost:
        return make("implies", premise, result)
    return make("or", make("not", premise), result)


def read_when(reader: Reader, expr: Any) -> Term:
    return make("implies", *map(reader.condition, expr.args))


def implication_sympy(writer: Writer, term: Term) -> Any:
    """Inside a condition, sympy's own would be read as `not A or B`, which needs A defined."""
    head = "Implies" if writer.outermost else "When"
    return writer.head(head)(
        *writer.arguments(term), **{"evaluate": False} if writer.outermost else {}
    )


def read_cases(reader: Reader, expr: Any) -> Term:
    test, yes, no = map(reader.condition, expr.args)
    return make("or", make("and", test, yes), make("and", make("not", test), no))


def read_equivalence(reader: Reader, expr: Any) -> Term:
    parts = [*map(reader.condition, expr.args)]
    return make("or", make("and", *parts), make("not", make("or", *parts)))


def read_every(reader: Reader, expr: Any) -> Term:
    return reader.binder(expr, lambda inner, body: inner.condition(body, reader.outermost))


def read_surely(reader: Reader, expr: Any) -> Term:
    inner = reader.under_outcome()
    body = inner.condition(expr.args[0], reader.outermost)
    return said_random(make("forall", OUTCOMES, bind(inner.outcomes[-1], body, "ω")))


def read_if(reader: Reader, expr: Any) -> Term:
    return _choice(reader.condition(expr.args[0]), *map(reader.value, expr.args[1:]))


def read_piecewise(reader: Reader, expr: Any) -> Term:
    *pieces, (last, otherwise) = expr.args
    if otherwise is not reader.head("true"):
        raise reader.error(f"{expr} has no value outside its pieces: end it with (value, True)")
    result = reader.value(last)
    for value, condition in reversed(pieces):
        result = _choice(reader.condition(condition), reader.value(value), result)
    return result


def _choice(condition: Term, yes: Term, no: Term) -> Term:
    if (yes, no) == (ONE, ZERO):
        return make("indicator", condition)
    if (yes, no) == (ONE, number(-1)) and condition.op == "ge" and condition.args[1] == ZERO:
        return make("sign", condition.args[0])
    return make("if", condition, yes, no)
