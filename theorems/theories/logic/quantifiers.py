"""`forall x: A`, `exists x: A` and `when C: A`, which run as far right as they can."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.terms import latex, text
from theorems.terms.ambiguity import may_share_domain
from theorems.terms.binding import bind, mentions_first
from theorems.terms.dependence import RANDOM
from theorems.terms.formulas import existential, no
from theorems.terms.operators import Form, Printed, Shorthand
from theorems.terms.term import OUTCOMES, Term, make

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node, Parser


def _read(terms: Elaborator, node: Node) -> Term:
    body, *binders = node.children
    mark = binders.pop().kind if binders[-1].kind == RANDOM else ""
    with terms.bound(binders) as bound:
        condition = terms.condition(body)
    for symbol, name, domain in reversed(bound):
        if node.token.text == "exists":
            terms.scope.witnessed[name] = domain
            denied = make("forall", domain, bind(symbol, no(condition), name))
            condition = Term("not", (denied,), None, mark)
        else:
            condition = make("forall", domain, bind(symbol, condition, name))
    return condition


def _parse_when(parser: Parser) -> Sequence[Node]:
    premise = parser.nested()
    parser.expect(":", "write `when CONDITION: ...`")
    return premise, parser.nested()


def _parse_exists(parser: Parser) -> Sequence[Node] | None:
    """`exists random j` says that j may depend on the outcome."""
    following = parser.ahead(1)
    is_marked = parser.next.text == RANDOM and following.kind == "name" and following.text != "in"
    mark = parser.take() if is_marked else None
    found = parser.quantified()
    return (
        [*found, replace(found[1], kind=RANDOM, token=mark, children=())]
        if found and mark
        else found
    )


FORALL = Form("forall", _read, signs=("forall",), parse=lambda parser: parser.quantified())
EXISTS = Form("exists", _read, signs=("exists",), parse=_parse_exists)
WHEN = Form(
    "when",
    lambda terms, node: make("implies", *map(terms.condition, node.children)),
    signs=("when",),
    parse=_parse_when,
)


def _exists_text(printer: text.Printer, term: Term) -> Printed | None:
    if not (found := existential(term)):
        return None
    domain, body = found
    inner, rest = printer.under(body), existential(body.args[0])
    binder, shown = printer.binder(inner.bound[-1], domain), inner.show(body.args[0])
    head = f"exists {term.hint}".rstrip()
    is_alike = rest and body.args[0].hint == term.hint
    if rest and is_alike and not may_share_domain(inner.bound[-1], domain, rest[1].hint, rest[0]):
        return f"{head} {binder},{shown.removeprefix(head)}", text.FOR
    return f"{head} {binder}: {_to_the_end(inner, body.args[0])}", text.FOR


def _to_the_end(printer: text.Printer, body: Term) -> str:
    """A `for` after the body would cover the whole condition."""
    if body.op == "forall" and body.args[0] != OUTCOMES:
        return _prefixed(printer, body)
    if body.op == "implies":
        return f"when {printer.show(body.args[0], text.OR)}: {_to_the_end(printer, body.args[1])}"
    return printer.show(body)


def _prefixed(printer: text.Printer, term: Term) -> str:
    domain, body = term.args
    inner = printer.under(body)
    return f"forall {printer.binder(inner.bound[-1], domain)}: {_to_the_end(inner, body.args[0])}"


def _forall_text(printer: text.Printer, term: Term) -> Printed | None:
    """`for` cannot bind a sequence, or a name that the body does not mention."""
    domain, body = term.args
    is_unused = not mentions_first(body.args[0])
    needs_prefix = domain.op == "sequences" or (is_unused and domain != OUTCOMES)
    return (_prefixed(printer, term), text.FOR) if needs_prefix else None


def _exists_latex(printer: latex.Printer, term: Term) -> Printed | None:
    if not (found := existential(term)):
        return None
    inner = printer.under(found[1])
    head = rf"\exists {inner.variable} \in {printer.show(found[0])}"
    return rf"{head} :\; {inner.show(found[1].args[0])}", latex.FOR


SHORTHANDS = (
    Shorthand("not", (EXISTS,), _exists_text, _exists_latex),
    Shorthand("forall", (), _forall_text, lambda *_: None),
)
