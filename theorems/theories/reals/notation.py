"""How arithmetic is printed, and how it is read from sympy."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.operators import Printed
from theorems.terms.term import INFINITY, ONE, Term, make, number

if TYPE_CHECKING:
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer

MINUS_ONE = number(-1)
_WORD = re.compile(r"\\math(?:it|bb|bf)")
_NAME_OF_LETTERS = re.compile(r"\\mathit\{\w+\}")


def _signed(terms: tuple[Term, ...]) -> list[tuple[str, Term]]:
    return [("-", term.args[0]) if term.op == "neg" else ("+", term) for term in terms]


def _after_sign(printer: text.Printer, term: Term) -> str:
    """A second sign needs brackets."""
    shown = printer.show(term, text.PRODUCT)
    return f"({shown})" if shown.startswith("-") else shown


def sum_text(printer: text.Printer, term: Term) -> Printed:
    if not term.args:
        return printer.call(term)
    rest = (f" {sign} {_after_sign(printer, arg)}" for sign, arg in _signed(term.args[1:]))
    return printer.show(term.args[0], text.PRODUCT) + "".join(rest), text.SUM


def sum_latex(printer: latex.Printer, term: Term) -> Printed:
    if not term.args:
        return "0", latex.ATOM
    rest = (f" {sign} {printer.show(arg, latex.OPEN)}" for sign, arg in _signed(term.args[1:]))
    return printer.show(term.args[0], latex.NEGATION) + "".join(rest), latex.SUM


def product_text(printer: text.Printer, term: Term) -> Printed:
    if not term.args:
        return printer.call(term)
    rest = (printer.show(arg, text.POWER) for arg in term.args[1:])
    return "*".join([printer.show(term.args[0], text.PRODUCT), *rest]), text.PRODUCT


def product_latex(printer: latex.Printer, term: Term) -> Printed:
    factors, shown, last, level = term.args, "", "", latex.PRODUCT
    for place, factor in enumerate(factors):
        piece, own = printer.parts(factor)
        if own == latex.OPEN and place == len(factors) - 1:
            level = latex.OPEN
        elif own < (latex.POWER if place else latex.PRODUCT):
            piece = latex.fenced(piece)
        if place:
            after_number = re.fullmatch(r"[0-9.]+", shown)
            looks_applied = re.match(r"(\\left)?\(", piece) and not after_number
            looks_one_number = re.match(r"[0-9.]|\\frac", piece)
            is_dotted = looks_one_number or (looks_applied and factors[place - 1].op != "pow")
            # Without a little space, a word runs into its neighbour.
            is_word = _WORD.match(piece) or (_WORD.match(last) and last[-1] == "}")
            is_dotted = is_dotted or all(map(_NAME_OF_LETTERS.fullmatch, (last, piece)))
            shown += r" \cdot " if is_dotted else r" \, " if is_word else " "
        shown, last = shown + piece, piece
    return shown or "1", level


def negation_text(printer: text.Printer, term: Term) -> Printed:
    is_product = printer.parts(term.args[0])[1] == text.PRODUCT
    return f"-{_after_sign(printer, term.args[0])}", text.PRODUCT if is_product else text.NEGATION


def negation_sympy(writer: Writer, term: Term) -> Any:
    if term.args[0] == INFINITY:
        return -writer.write(INFINITY)
    return writer.write(MINUS_ONE * term.args[0])


def quotient_latex(printer: latex.Printer, term: Term) -> Printed:
    top, bottom = map(printer.show, term.args)
    match term.args:
        case Term("sum"), Term("symbol", ()):
            return rf"\frac{{1}}{{{bottom}}} {top}", latex.OPEN
    return rf"\frac{{{top}}}{{{bottom}}}", latex.POWER


def read_sum(reader: Reader, expr: Any) -> Term:
    """sympy sorts the terms its own way. As people write them, what is subtracted comes last."""
    parts = sorted(expr.args, key=lambda a: bool(a.as_coeff_Mul()[0].is_negative))
    terms = (-reader.value(-a) if a.is_Number and a < 0 else reader.value(a) for a in parts)
    return make("add", *terms)


def read_product(reader: Reader, expr: Any) -> Term:
    """A Mul or a Pow. The factors with negative powers make a denominator."""
    above, below, negative = [], [], False
    for factor in expr.args if expr.is_Mul else [expr]:
        if factor.is_Rational:
            negative ^= factor.p < 0
            above += [number(abs(factor.p))] * (abs(factor.p) != 1)
            below += [number(factor.q)] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            below.append(_power(reader, factor.base, -factor.exp))
        else:
            above.append(reader.value(factor) if expr.is_Mul else _power(reader, *factor.args))
    term = _product(above) / _product(below) if below else _product(above)
    return -term if negative else term


def _power(reader: Reader, base: Any, exponent: Any) -> Term:
    if exponent == 1:
        return reader.value(base)
    if exponent == reader.head("S").Half:
        return make("sqrt", reader.value(base))
    return reader.value(base) ** reader.value(exponent)


def _product(factors: list[Term]) -> Term:
    return make("mul", *factors) if len(factors) > 1 else factors[0] if factors else ONE


def read_strict(reader: Reader, expr: Any) -> Term:
    if expr.gts is reader.head("oo"):
        return make("lt", reader.value(expr.lts), INFINITY)
    return make("lt" if expr.rel_op == "<" else "gt", *map(reader.value, expr.args))


def read_interval(reader: Reader, expr: Any) -> Term:
    (low, high), infinity = expr.args[:2], reader.head("oo")
    ends = (
        -INFINITY if low is -infinity and expr.brackets[0] == "(" else reader.value(low),
        INFINITY if high is infinity and expr.brackets[1] == ")" else reader.value(high),
    )
    return Term("interval", ends, expr.brackets)
