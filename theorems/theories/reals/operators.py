"""The elementary functions. Arithmetic and the relations are in `arithmetic.py`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from flint import arb

from theorems import numbers
from theorems.numbers import ONE, Real
from theorems.terms import latex, text
from theorems.terms.formulas import both, eq, le, lt
from theorems.terms.functions import Smooth
from theorems.terms.operators import Operator, Trait, always
from theorems.terms.term import ZERO, Term, make, number
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.reals import arithmetic


def smooth(
    name: str,
    exact: Callable[[Real], Real],
    *,
    derivative: Callable[[Term], Term],
    slope: Callable[[Any, Any], Any],
    domain: Callable[[Term], Term] = c.everywhere,
    interior: Callable[[Term], Term] | None = None,
    ends: Sequence[int] = (),
    inverses: Callable[[Term], Sequence[Term]] = c.nothing,
    aliases: tuple[str, ...] = (),
    tex_aliases: tuple[str, ...] = (),
    tex: str = "",
    in_numpy: str = "",
) -> Operator:
    """A function of one number, which math, Arb, sympy and by default numpy and TeX call `name`.

    It is continuous on `domain`, which has these `ends`, and smooth on the `interior`: by default
    all of it. `slope(np, x)` roughly bounds the size of the derivative.
    """
    return c.numeric(
        name,
        1,
        domain=domain,
        exact=exact,
        floating=getattr(math, name),
        precise=getattr(arb, name),
        arrays=lambda np, x: (
            getattr(np, in_numpy or name)(x[0]),
            np.abs(slope(np, x[0])) * x[1],
        ),
        smooth=Smooth(domain, interior or domain, derivative),
        edges=lambda x: [(x, number(end)) for end in ends],
        inverses=inverses,
        tex_names=(name, *aliases, *tex_aliases),
        names=(name, *aliases),
        latex=forms.latex_prefix(tex or f"\\{name}"),
        to_sympy=forms.sympy_evaluated(name),
        from_sympy=name,
    )


def _at_most_one(np: Any, x: Any) -> Any:
    return np.ones_like(x)


def _atanh(x: Real) -> Real:
    if numbers.compare(x, ONE) >= 0 or numbers.compare(x, -ONE) <= 0:
        raise numbers.Undefined("atanh needs a number between -1 and 1")
    return numbers.analytic(arb.atanh, at_zero=0)(x)


def _logarithm(x: Term, base: Term | int | None = None) -> Term:
    return make("log", x) if base is None else make("log", x) / make("log", base)


def _ratio(top: str, bottom: str) -> Callable[[Term], Term]:
    return lambda x: (make(top, x) if top else 1) / make(bottom, x)


_TAN = _ratio("sin", "cos")
SMOOTH = (
    smooth(
        "exp",
        numbers.exp,
        derivative=lambda x: make("exp", x),
        slope=lambda np, x: np.exp(x),
        inverses=lambda y: [make("log", y)],
    ),
    forms.spelled_out(
        smooth(
            "log",
            numbers.log,
            derivative=lambda x: 1 / x,
            slope=lambda np, x: 1 / x,
            domain=lambda x: lt(0, x),
            ends=[0],
            inverses=lambda y: [make("exp", y)],
            aliases=("ln",),
        ),
        {"log": _logarithm},
        log2=lambda x: _logarithm(x, 2),
        log10=lambda x: _logarithm(x, 10),
    ),
    replace(
        smooth(
            "sqrt",
            numbers.sqrt,
            derivative=lambda x: 1 / (2 * make("sqrt", x)),
            slope=lambda np, x: 1 / np.maximum(np.sqrt(x), 1e-8),
            domain=lambda x: le(0, x),
            interior=lambda x: lt(0, x),
            ends=[0],
            inverses=lambda y: [y * y],
        ),
        latex=lambda printer, term: (rf"\sqrt{{{printer.show(term.args[0])}}}", latex.POWER),
        to_sympy=lambda writer, term: writer.write(term.args[0] ** Fraction(1, 2)),
        from_sympy=None,
    ),
    forms.spelled_out(
        smooth(
            "sin",
            numbers.analytic(arb.sin, at_zero=0),
            derivative=lambda x: make("cos", x),
            slope=_at_most_one,
        ),
        {
            "tan": _TAN,
            "cot": _ratio("cos", "sin"),
            "sec": _ratio("", "cos"),
            "csc": _ratio("", "sin"),
        },
        tan=_TAN,
    ),
    smooth(
        "cos",
        numbers.analytic(arb.cos, at_zero=1),
        derivative=lambda x: -make("sin", x),
        slope=_at_most_one,
    ),
    forms.spelled_out(
        smooth(
            "sinh",
            numbers.analytic(arb.sinh, at_zero=0),
            derivative=lambda x: make("cosh", x),
            slope=lambda np, x: np.cosh(x),
            tex_aliases=("sh",),
        ),
        {"coth": _ratio("cosh", "sinh"), "sech": _ratio("", "cosh"), "csch": _ratio("", "sinh")},
    ),
    smooth(
        "cosh",
        numbers.analytic(arb.cosh, at_zero=1),
        derivative=lambda x: make("sinh", x),
        slope=lambda np, x: np.cosh(x),
        tex_aliases=("ch",),
    ),
    smooth(
        "tanh",
        numbers.analytic(arb.tanh, at_zero=0),
        derivative=lambda x: 1 - make("tanh", x) ** 2,
        slope=_at_most_one,
    ),
    smooth(
        "atan",
        numbers.analytic(arb.atan, at_zero=0),
        derivative=lambda x: 1 / (1 + x**2),
        slope=_at_most_one,
        inverses=lambda y: [_TAN(y)],
        aliases=("arctan",),
        tex=r"\arctan",
        in_numpy="arctan",
    ),
    smooth(
        "atanh",
        _atanh,
        derivative=lambda x: 1 / (1 - x**2),
        slope=lambda np, x: 1 / (1 - x**2),
        domain=lambda x: both(lt(-1, x), lt(x, 1)),
        ends=[-1, 1],
        inverses=lambda y: [make("tanh", y)],
        aliases=("artanh", "arctanh"),
        tex_aliases=("argth",),
        tex=r"\operatorname{artanh}",
        in_numpy="arctanh",
    ),
)


def _constant(name: str, value: Callable[[], arb], tex: str, in_sympy: str) -> Operator:
    return c.numeric(
        name,
        0,
        domain=c.everywhere,
        exact=value,
        floating=lambda: float(getattr(math, name)),
        precise=value,
        arrays=lambda np: (getattr(math, name), 0.0),
        latex=forms.latex_call(tex),
        to_sympy=lambda writer, _: writer.head(in_sympy),
        from_sympy=in_sympy,
        names=(name,),
    )


E = _constant("e", arb.const_e, "e", "E")
PI = replace(
    _constant("pi", arb.pi, r"\pi", "pi"),
    # Under an index i, `pi` could be taken for p[i].
    text=lambda printer, _: ("π" if "i" in printer.bound else "pi", text.ATOM),
)
ABS = c.numeric(
    "abs",
    1,
    domain=c.everywhere,
    exact=abs,
    floating=abs,
    precise=abs,
    arrays=lambda np, x: (np.abs(x[0]), x[1]),
    edges=lambda x: [(x, ZERO)],
    inverses=lambda y: [y, -y],
    names=("abs", "Abs"),
    forms=(
        forms.fenced(
            "abs", "|", advice="close the bar or write abs(...); a condition is P(A given B)"
        ),
    ),
    traits=Trait.MAGNITUDE,
    is_integer=c.of_integers,
    latex=forms.latex_fences(r"\lvert ", r"\rvert"),
    to_sympy=forms.sympy_held("Abs"),
    from_sympy="Abs",
)
# It is 1 at 0, where sympy's is 0.
SIGN = c.numeric(
    "sign",
    1,
    domain=c.everywhere,
    exact=lambda x: ONE if numbers.sign(x) >= 0 else -ONE,
    floating=c.checked(lambda x: 1.0 if x >= 0 else -1.0),
    precise=c.checked(lambda x: arb(1 if x.mid() >= 0 else -1)),
    arrays=lambda np, x: (np.where(x[0] >= 0, 1.0, -1.0), 0 * x[1]),
    edges=lambda x: [(x, ZERO)],
    tex_names=("sign", "sgn", "signe"),
    names=("sign", "sgn"),
    is_integer=always,
    latex=forms.latex_prefix(r"\operatorname{sign}"),
    to_sympy=lambda writer, term: writer.choice(make("ge", *term.args, 0), number(1), number(-1)),
)
SIGN = forms.spelled_out(
    SIGN,
    {
        "sign": lambda x: make("if", eq(x, 0), 0, make("sign", x)),
        "Heaviside": lambda x, at_0: make(
            "if", eq(x, 0), at_0, make("indicator", make("gt", x, 0))
        ),
    },
)


def _extreme(name: str, exact: Callable[..., Real], floating: Callable[..., float]) -> Operator:
    return c.numeric(
        name,
        2,
        domain=c.everywhere,
        exact=exact,
        floating=c.checked(floating),
        precise=c.checked(getattr(arb, name)),
        arrays=lambda np, x, y: (
            getattr(np, f"{name}imum")(x[0], y[0]),
            np.maximum(x[1], y[1]),
        ),
        edges=lambda x, y: [(x, y)],
        names=(name, name.title()),
        traits=Trait.SELECTS,
        is_integer=c.of_integers,
        latex=forms.latex_call(f"\\{name}"),
        to_sympy=forms.sympy_held(name.title()),
        from_sympy=name.title(),
    )


MAX, MIN = _extreme("max", numbers.maximum, max), _extreme("min", numbers.minimum, min)

OPERATORS = (*arithmetic.OPERATORS, *SMOOTH, E, PI, ABS, SIGN, MAX, MIN)
