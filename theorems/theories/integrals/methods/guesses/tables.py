"""Antiderivatives from sympy's table of rules, which is quick and writes them as a person would."""

from contextlib import suppress

import sympy as sp
from sympy.integrals.manualintegrate import manualintegrate

from theorems.prover.algebra import unknowns
from theorems.symbolic import SympyError, from_sympy, to_sympy
from theorems.terms.binding import replace
from theorems.terms.term import Symbol, Term


def integrated(body: Term, x: Term) -> Term | None:
    """sympy is told that all is positive, since the kernel checks the answer anyway."""
    if any(x.data in part.symbols and part != x for part in unknowns(body)):
        return None
    plain = {part: Symbol(f"u{k}")() for k, part in enumerate(unknowns(body))}
    with suppress(SympyError, NotImplementedError, ValueError, TypeError, sp.PolynomialError):
        expr = to_sympy(replace(body, plain))
        positive = {s: sp.Symbol(s.name, positive=True) for s in expr.free_symbols}
        variable = positive[to_sympy(plain[x])]
        found = manualintegrate(expr.xreplace(positive).doit(), variable)
        found = found.replace(sp.Piecewise, lambda *pieces: pieces[0][0])
        if not found.has(sp.Integral):
            return replace(from_sympy(found), {name: part for part, name in plain.items()})
    return None
