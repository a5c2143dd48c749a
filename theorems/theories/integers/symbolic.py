"""Factorials and binomial coefficients in sympy, whose own extend past the integers."""

# mypy: disable-error-code="misc"
from typing import Any

import sympy as sp

from theorems.symbolic.inert import Computable, If


class Binomial(Computable):
    """Defined on integers only, and 0 for k outside 0..n, so for every negative n."""

    plain, typeset = "binomial({all})", r"\binom{{{0}}}{{{1}}}"
    is_integer = True

    def __new__(cls, n: Any, k: Any) -> Any:
        if n.is_Integer and k.is_Integer:
            return sp.binomial(n, k) if 0 <= k <= n else sp.S.Zero
        return super().__new__(cls, n, k)

    def ordinary(self) -> Any:
        n, k = self.args
        inside = sp.And(k >= 0, k <= n)
        return If(inside, Factorial(n) / (Factorial(k) * Factorial(n - k)), 0)


class Factorial(Computable):
    """Defined on the natural numbers only, where sympy's extends to the gamma function."""

    plain, typeset = "factorial({0})", r"\left({0}\right)!"
    is_integer = True

    def __new__(cls, n: Any) -> Any:
        return sp.factorial(n) if n.is_Integer and n >= 0 else super().__new__(cls, n)

    def ordinary(self) -> Any:
        return sp.factorial(self.args[0], evaluate=False)
