"""How sets and sequences are read and printed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.binding import bind, mentions_first, shift
from theorems.terms.formulas import contains
from theorems.terms.functions import lacks_value
from theorems.terms.operators import Form, Printed, Shorthand
from theorems.terms.term import TRUE, Term, make

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node, Parser
    from theorems.symbolic.reading import Reader

_FIRST = Term("bound", (), 0)


def filtered(meaning: Meaning, term: Term) -> Term:
    """As for a hypothesis, an undefined condition does not hold."""
    domain, condition = (
        meaning.value(term.args[0]),
        meaning.under(term.args[0], term.args[1], meaning.true),
    )
    return domain if condition.args[0] == TRUE else make("filter", domain, condition)


def subset(small: Term, large: Term) -> Term:
    return make("forall", small, Term("lambda", (make("in", _FIRST, shift(large, 1)),), None, "x"))


def read_membership(terms: Elaborator, node: Node) -> Term:
    element, over = node.children
    domain = terms.domain(over)
    if domain.op == "subsets":
        return subset(terms.set(element), domain.args[0])
    if members := terms.scope.concrete_class_of(domain):
        if any(part.op == "trace" for part in domain.subterms()):
            raise over.token.error(
                "a trace has one member for each vector of values: compare those"
            )
        return make("in", terms.member(element, members), domain)
    is_member = terms.scope.holds_members(domain)
    x = terms.member(element, "member") if is_member else terms.real(element)
    is_plain = domain.op in ("interval", "range", "onward", "listed") and bool(domain.args)
    # One true equation would hide a member that has no value.
    is_plain = is_plain and not (domain.op == "listed" and lacks_value(domain) is not None)
    return contains(domain, x) if is_plain else make("in", x, domain)


def of_sets(word: str, count: int) -> Form:
    return Form(word, lambda terms, node: make(word, *_sets(terms, node, count)))


def _sets(terms: Elaborator, node: Node, count: int) -> list[Term]:
    return terms.sets_of_one_kind(node.token, terms.arguments(node, count))


def _parse_braces(parser: Parser) -> Sequence[Node]:
    if parser.accept("}"):
        return ()
    items = [parser.concrete_class() or parser.argument()]
    if parser.next.text in (":", "|") and (binder := parser.as_binder(items[0])).kind == "binder":
        items = [parser.paired("filter", binder, parser.take(), parser.nested())]
    while parser.accept(","):
        items.append(parser.argument())
    parser.expect("}", "write {a, b}, {x in S: c} or {t for i in D}")
    return items


def _read_braces(terms: Elaborator, node: Node) -> Term:
    first = node.children[0] if len(node.children) == 1 else node
    if first.kind == "class":
        raise node.token.error("name this class first, on a line `class F = {...}`")
    if first.kind == "filter":
        with terms.bound(first.children[:1]) as ((symbol, name, domain),):
            condition = bind(symbol, terms.condition(first.children[1]), name)
        return make("filter", terms.of_reals(node.token, domain), condition)
    if first.kind != "for":
        return make("listed", *map(terms.real, node.children))
    if len(first.children) > 2:
        raise first.token.error("an image is over one name: for several, bind a sequence")
    with terms.bound(first.children[1:]) as ((symbol, name, domain),):
        values = bind(symbol, terms.real(first.children[0]), name)
    return make("image", terms.of_reals(node.token, domain), values)


BRACES = Form("{", _read_braces, signs=("{", "}"), parse=_parse_braces)


def read_sequence(terms: Elaborator, node: Node) -> Term:
    indices, entry = terms.aggregate(node, terms.real, finite=False, or_series=True)
    return make("sequence", terms.indices(node.token, indices), entry)


def read_sequences(terms: Elaborator, node: Node) -> Term:
    indices, values = map(terms.set, terms.arguments(node, 2))
    return make("sequences", terms.indices(node.token, indices), values)


def read_entry(terms: Elaborator, node: Node) -> Term:
    code, index = terms.arguments(node, 2)
    return make("entry", terms.real(code), terms.index(index))


def entry_text(printer: text.Printer, term: Term) -> Printed:
    code, index = map(printer.show, term.args)
    return (
        f"{code}[{index}]" if code in printer.sequences else f"entry({code}, {index})"
    ), text.ATOM


def filter_text(printer: text.Printer, term: Term) -> Printed:
    domain, body = term.args
    inner = printer.under(body)
    binder = printer.bounded(inner.bound[-1], domain)
    return f"{{{binder}: {inner.show(body.args[0], text.OR)}}}", text.ATOM


def image_text(printer: text.Printer, term: Term) -> Printed:
    domain, body = term.args
    inner = printer.under(body)
    binder = (printer.bounded if domain.op == "sequences" else printer.binder)(
        inner.bound[-1], domain
    )
    return f"{{{inner.show(body.args[0], text.OR)} for {binder}}}", text.ATOM


def _built_latex(printer: latex.Printer, term: Term, step: int) -> Printed:
    domain, body = term.args
    inner = printer.under(body)
    parts = rf"{inner.variable} \in {printer.show(domain)}", inner.show(body.args[0])
    return latex.fenced(" : ".join(parts[::step]), r"\{", r"\}"), latex.ATOM


def filter_latex(printer: latex.Printer, term: Term) -> Printed:
    return _built_latex(printer, term, 1)


def image_latex(printer: latex.Printer, term: Term) -> Printed:
    return _built_latex(printer, term, -1)


def between_latex(sign: str) -> Callable[[latex.Printer, Term], Printed]:
    return lambda p, term: (f" {sign} ".join(p.show(a, latex.POWER) for a in term.args), latex.SUM)


def sequence_latex(printer: latex.Printer, term: Term) -> Printed:
    indices, body = term.args
    inner = printer.under(body)
    entry = latex.fenced(inner.show(body.args[0]))
    return rf"{entry}_{{{inner.variable} \in {printer.show(indices)}}}", latex.POWER


def _included(term: Term) -> tuple[Term, Term] | None:
    match term.args[1].args[0]:
        case Term("in", (x, large)) if x == _FIRST and not mentions_first(large):
            return term.args[0], shift(large, -1)
    return None


def _subset_text(printer: text.Printer, term: Term) -> Printed | None:
    return (f"subset({printer.listed(sets)})", text.ATOM) if (sets := _included(term)) else None


def _subset_latex(printer: latex.Printer, term: Term) -> Printed | None:
    sets = _included(term)
    return (r" \subseteq ".join(map(printer.show, sets)), latex.RELATION) if sets else None


SUBSET = Shorthand(
    "forall",
    (Form("subset", lambda terms, node: subset(*_sets(terms, node, 2))),),
    _subset_text,
    _subset_latex,
)


def read_listed(reader: Reader, expr: Any) -> Term:
    return make("listed", *map(reader.value, expr.args))


def read_contains(reader: Reader, expr: Any) -> Term:
    return make("in", reader.value(expr.args[0]), reader.domain(expr.args[1]))


def read_sets(reader: Reader, expr: Any) -> Term:
    return make(expr.op, *map(reader.domain, expr.args))


def read_filter(reader: Reader, expr: Any) -> Term:
    return reader.binder(expr, lambda inner, body: inner.condition(body))


def read_values(reader: Reader, expr: Any) -> Term:
    return reader.binder(expr, lambda inner, body: inner.value(body))
