"""How limits are read and printed, with the conditions that are written out in them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.terms import latex, text
from theorems.terms.binding import apply, bind, mentions_first
from theorems.terms.formulas import function, no
from theorems.terms.functions import is_integer
from theorems.terms.operators import Form, Printed, Shorthand
from theorems.terms.term import INFINITY, INTEGERS, REALS, Sort, Term, is_infinite, make
from theorems.theories.analysis.filters import UPWARD, target_of, toward

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node


def along(
    terms: Elaborator, token_of: Node, approach: Sequence[Node], read: Callable[[], Term]
) -> tuple[Term, Term, Term]:
    """The set, the lambda and the growing function, from `x -> a` or `x in D, g -> oo`."""
    first, *rest = approach or [token_of]
    growing = None
    if first.kind == "arrow" and len(first.children) == 2 and not rest:
        first, target = first.children
        if terms.is_infinite(target):
            growing = toward(-INFINITY if target.kind == "neg" else INFINITY)
        else:
            growing = toward(terms.real(target))
    elif not (len(rest) == 1 and first.kind in ("name", "binder") and _is_growth(terms, rest[0])):
        raise token_of.token.error("say where the name goes, as in n -> oo or x -> 0")
    with terms.bound([first]) as ((symbol, name, domain),):
        if growing is None:
            grows = rest[0].children[0]
            grows = replace(grows, kind="name") if grows.kind == "binder" else grows
            growing = bind(symbol, terms.real(grows), name)
        if _ends_before(domain, target_of(growing)):
            raise first.token.error(f"{name} cannot go to infinity within this set, which ends")
        return terms.of_reals(first.token, domain), bind(symbol, read(), name), growing


def _ends_before(domain: Term, target: Term | None) -> bool:
    """Anything would hold eventually there."""
    if target is None or not is_infinite(target):
        return False
    if domain.op == "interval":
        return not is_infinite(domain.args[target == INFINITY])
    return domain.op in ("range", "listed") or (domain.op == "onward" and target != INFINITY)


def _is_growth(terms: Elaborator, node: Node) -> bool:
    is_arrow = node.token.text == "->" and len(node.children) == 2
    return is_arrow and terms.scope.is_infinity(node.children[1])


def read_limit(terms: Elaborator, node: Node) -> Term:
    body, *approach = node.children
    return make("lim", *along(terms, node, approach, lambda: terms.real(body)))


def _eventually(terms: Elaborator, node: Node, read: Callable[[Node], Term]) -> Term:
    body, *approach = node.children
    if [part.kind for part in approach] == ["name"]:
        with terms.as_integer(approach[0].token) as symbol:
            name = approach[0].token.text.partition("#")[0]
            return make("eventually", INTEGERS, bind(symbol, read(body), name), UPWARD)
    return make("eventually", *along(terms, node, approach, lambda: read(body)))


def read_eventually(terms: Elaborator, node: Node) -> Term:
    return _eventually(terms, node, terms.condition)


def _read_often(terms: Elaborator, node: Node) -> Term:
    return no(_eventually(terms, node, lambda body: no(terms.condition(body))))


def read_derivative(terms: Elaborator, node: Node) -> Term:
    body, name, *order = node.children if node.children[1:] else terms.arguments(node, 2)
    count = order[0].token.text if order and order[0].kind == "number" else "" if order else "1"
    if name.kind == "arrow" and not order:
        domain, f, growing = along(terms, node, [name], lambda: terms.real(body))
        point = target_of(growing)
        if domain == REALS and point is not None and not is_infinite(point):
            return make("diff", domain, f, point)
    if name.kind != "name" or order[1:] or count not in tuple("123456789"):
        raise node.token.error("write diff(t, x), or diff(t, x, 2) for a higher derivative")
    x = terms.real(name)
    if x.op != "symbol" or x.args or x.data.sort != Sort.REAL or x.data in terms.scope.values:
        raise name.token.error(f"{name.token.raw} is not a real variable: take one that is")
    term = terms.scope.unfolded_in(x.data, terms.real(body))
    if x.data not in term.symbols:
        raise name.token.error(f"this term does not depend on {name.token.raw}: write it out in it")
    variable = name.token.text.partition("#")[0]
    terms.scope.derivatives[variable] = name.token
    for _ in range(int(count)):
        term = make("diff", REALS, bind(x.data, term, variable), x)
    return term


def diverges(limit: Term, sign: int) -> Term:
    """`lim(t, ...) == oo`: t has values ever further on, and they pass any bound."""
    domain, f, growing = limit.args
    has_value = f.with_args((make("lt", f.args[0], INFINITY),))
    within = make("filter", domain, has_value)

    def passes(bound: Term) -> Term:
        beyond = make("ge" if sign > 0 else "le", f.args[0], bound)
        return make("eventually", within, f.with_args((beyond,)), growing)

    goes_on = no(make("eventually", domain, f.with_args((no(has_value.args[0]),)), growing))
    return make("and", goes_on, make("forall", REALS, function(Sort.REAL, passes, "M")))


def _divergence(term: Term) -> tuple[Term, int] | None:
    """The inverse of `diverges`."""
    match term.args:
        case (Term("not", (Term("eventually", (domain, f, growing)),)), Term("forall")):
            match f.args[0]:
                case Term("not", (Term("lt", (body, _)),)):
                    limit = make("lim", domain, f.with_args((body,)), growing)
                    return next(((limit, s) for s in (1, -1) if diverges(limit, s) == term), None)
    return None


def as_limit(term: Term) -> Term:
    """A series as the limit of its partial sums, and any other term as it is."""
    if term.op != "series":
        return term
    indices, summand = term.args
    total = function(
        Sort.INTEGER, lambda n: make("sum", make("range", *indices.args, n), summand), "N"
    )
    return make("lim", INTEGERS, total, UPWARD)


def _read_infinite(terms: Elaborator, node: Node) -> Term:
    left, right = node.children
    limit = as_limit(terms.real(left))
    if limit.op != "lim":
        raise right.token.error(
            "only a limit or a series can equal oo: write `t < oo` if t is finite"
        )
    return diverges(limit, -1 if right.kind == "neg" else 1)


def approach_text(printer: text.Printer, inner: text.Printer, term: Term) -> str:
    domain, _, growing = term.args
    binder = printer.binder(inner.bound[-1], domain)
    if (target := target_of(growing)) is not None:
        return f"{binder} -> {printer.show(target, text.SUM)}"
    return f"{binder}, {inner.show(growing.args[0], text.SUM)} -> {printer.show(INFINITY)}"


def along_text(printer: text.Printer, term: Term, word: str = "") -> Printed:
    inner, word = printer.under(term.args[1]), word or term.op
    approach = approach_text(printer, inner, term)
    if word != "lim" and term.args[::2] == (INTEGERS, UPWARD):
        approach = inner.bound[-1]
    return f"{word}({inner.show(term.args[1].args[0], text.OR)}, {approach})", text.ATOM


def convergence_text(printer: text.Printer, term: Term) -> Printed:
    return f"{along_text(printer, term, 'lim')[0]} < {printer.show(INFINITY)}", text.RELATION


def approach_latex(printer: latex.Printer, inner: latex.Printer, term: Term) -> str:
    domain, _, growing = term.args
    within = (
        "" if domain in (REALS, INTEGERS) else rf", \, {inner.variable} \in {printer.show(domain)}"
    )
    if (target := target_of(growing)) is not None:
        return rf"{inner.variable} \to {printer.show(target)}{within}"
    return rf"{inner.show(growing.args[0])} \to \infty{within}"


def limit_latex(printer: latex.Printer, term: Term) -> Printed:
    inner = printer.under(term.args[1])
    body = inner.show(term.args[1].args[0], latex.OPEN)
    return rf"\lim_{{{approach_latex(printer, inner, term)}}} {body}", latex.OPEN


def convergence_latex(printer: latex.Printer, term: Term) -> Printed:
    return limit_latex(printer, term)[0] + r" \text{ exists}", latex.RELATION


def eventually_latex(printer: latex.Printer, term: Term, word: str = "eventually") -> Printed:
    inner = printer.under(term.args[1])
    body, approach = (
        inner.show(term.args[1].args[0], latex.OR),
        approach_latex(printer, inner, term),
    )
    return rf"{body} \text{{ {word} as }} {approach}", latex.FOR


def series_text(printer: text.Printer, term: Term) -> Printed:
    indices, body = term.args
    inner, ends = printer.under(body), printer.listed((*indices.args, INFINITY))
    return f"sum({inner.show(body.args[0], text.OR)}, {inner.bound[-1]}, {ends})", text.ATOM


def series_latex(printer: latex.Printer, term: Term) -> Printed:
    indices, body = term.args
    inner, low = printer.under(body), printer.show(indices.args[0])
    summand = inner.show(body.args[0], latex.OPEN)
    return rf"\sum_{{{inner.variable}={low}}}^{{\infty}} {summand}", latex.OPEN


def at_its_variable(term: Term) -> Term | None:
    """The body at the point, if that is a variable which it does not mention otherwise."""
    _, f, x = term.args
    is_own = x.op == "symbol" and not x.args and not is_integer(x) and x.data not in f.symbols
    is_bound = x.op == "bound" and not mentions_first(f, x.data)
    return apply(f, x) if is_own or is_bound else None


def derivative_text(printer: text.Printer, term: Term) -> Printed:
    if (body := at_its_variable(term)) is not None:
        return f"diff({printer.listed((body, term.args[2]))})", text.ATOM
    inner = printer.under(term.args[1])
    body_text, x = inner.show(term.args[1].args[0], text.OR), inner.bound[-1]
    return f"diff({body_text}, {x} -> {printer.show(term.args[2], text.SUM)})", text.ATOM


def derivative_latex(printer: latex.Printer, term: Term) -> Printed:
    if (body := at_its_variable(term)) is not None:
        x, shown = printer.show(term.args[2]), printer.show(body, latex.OPEN)
        return rf"\frac{{d}}{{d {x}}} {shown}", latex.OPEN
    inner = printer.under(term.args[1])
    x, shown = inner.variable, inner.show(term.args[1].args[0], latex.OPEN)
    at = printer.show(term.args[2])
    return rf"\left. \frac{{d}}{{d {x}}} {shown} \right|_{{{x} = {at}}}", latex.POWER


def _often(term: Term) -> Term | None:
    match term.args[0]:
        case Term("eventually", (domain, Term("lambda", (Term("not", (body,)),)) as f, growing)):
            return make("eventually", domain, f.with_args((body,)), growing)
    return None


def _often_text(printer: text.Printer, term: Term) -> Printed | None:
    return None if (found := _often(term)) is None else along_text(printer, found, "often")


def _often_latex(printer: latex.Printer, term: Term) -> Printed | None:
    found = _often(term)
    return None if found is None else eventually_latex(printer, found, "infinitely often")


def _divergence_text(printer: text.Printer, term: Term) -> Printed | None:
    if not (found := _divergence(term)):
        return None
    end = printer.show(INFINITY if found[1] > 0 else -INFINITY)
    return f"{printer.show(found[0])} == {end}", text.RELATION


def _divergence_latex(printer: latex.Printer, term: Term) -> Printed | None:
    if not (found := _divergence(term)):
        return None
    return rf"{printer.show(found[0])} = {'-' * (found[1] < 0)}\infty", latex.RELATION


SHORTHANDS = (
    Shorthand("not", (Form("often", _read_often, bound_at=1),), _often_text, _often_latex),
    Shorthand("and", (Form("== oo", _read_infinite),), _divergence_text, _divergence_latex),
)
