"""Vectors of an inner product space, which the kernel codes by reals.

None of these is evaluated: a statement is first written in coordinates.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.terms import latex
from theorems.terms.formulas import le, over
from theorems.terms.operators import Form, Operator, Signature, Trait
from theorems.terms.term import REALS, ZERO, Term, make
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import R, S, V
from theorems.theories.linear import VECTOR_OPERATORS
from theorems.theories.reals.arithmetic import can_divide

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning


def _as_arithmetic(term: Term) -> Term:
    """A combination of vectors with the operators of numbers, as it is written."""
    match term:
        case Term("vadd", ()):
            return ZERO
        case Term("vsum", (Term(_, (indices, f)),)):
            return make("sum", indices, f.with_args((_as_arithmetic(f.args[0]),)))
        case Term("vmul", (scalar, vector)):
            factors = scalar.args if scalar.op == "mul" else (scalar,)
            return make("mul", *factors, _as_arithmetic(vector))
        case Term(op, args) if op in VECTOR_OPERATORS:
            return make(op[1:], *map(_as_arithmetic, args))
    return term


def _combination(name: str, signature: Signature) -> Operator:
    return replace(
        c.formal(name, signature),
        text=lambda printer, term: printer.parts(_as_arithmetic(term)),
        latex=lambda printer, term: printer.parts(_as_arithmetic(term)),
        to_sympy=lambda writer, term: writer.write(_as_arithmetic(term)),
    )


def _of_vectors(form: Form, arity: int, left: str, right: str, traits: Trait) -> Operator:
    name = form.word
    operator = replace(
        c.formal(name, c.takes(*[R] * arity, gives=R)),
        names=(name,),
        arity=arity,
        forms=(form,),
        traits=traits,
        latex=forms.latex_fences(left, right),
        to_sympy=forms.sympy_node(name.title()),
    )
    return forms.with_node(operator, name.title(), typeset=rf"\left{left}{{all}} \right{right}")


def _recoding(name: str) -> Operator:
    """Between a vector and the real that codes it, as a parameter or a point of a class."""
    operator = replace(
        c.formal(name, c.abbreviation(R)),
        meaning=lambda meaning, term: meaning.value(term.args[0]),
        text=lambda printer, term: printer.parts(term.args[0]),
        latex=lambda printer, term: printer.parts(term.args[0]),
        to_sympy=forms.sympy_node(name.title()),
    )
    return forms.with_node(operator, name.title(), plain="{0}", typeset="{0}")


_NORM = forms.fenced("norm", "‖", advice="close the bars, or write norm(...)")
_SPACE = replace(
    c.constant("space", c.abbreviation(S), "space", r"\mathcal{H}", lambda w: w.head("Space")()),
    meaning=lambda meaning, term: REALS,
)


def _in_ball(meaning: Meaning, term: Term) -> Term:
    radius = meaning.value(term.args[0])
    return over("filter", REALS, lambda v: le(make("norm", v), radius), "v")


_BALL = replace(
    c.formal("ball", c.abbreviation(S)),
    forms=(Form("ball", lambda terms, node: make("ball", terms.real(*terms.arguments(node, 1)))),),
    traits=Trait.QUANTIFIES,
    meaning=_in_ball,
    latex=lambda p, term: (rf"\mathcal{{H}}_{{{p.show(term.args[0])}}}", latex.ATOM),
    to_sympy=forms.sympy_node("Ball"),
)

OPERATORS = (
    forms.with_node(_BALL, "Ball", typeset=r"\mathcal{{H}}_{{{all}}}"),
    _of_vectors(forms.fenced("inner", "⟨", "⟩"), 2, r"\langle ", r"\rangle", Trait.NONE),
    _of_vectors(_NORM, 1, r"\lVert ", r"\rVert", Trait.MAGNITUDE),
    *map(_recoding, ("coded", "decoded")),
    _combination("vadd", c.any_number_of(R)),
    _combination("vneg", c.takes(R, gives=R)),
    _combination("vmul", c.takes(R, R, gives=R)),
    _combination("vsum", c.takes(V, gives=R)),
    replace(_combination("vdiv", c.takes(R, R, gives=R)), defined=c.where(can_divide)),
    forms.with_node(_SPACE, "Space", plain="vectors", typeset=r"\mathcal{{H}}"),
)
