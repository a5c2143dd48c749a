"""Named laws in sympy. `sympy.stats` has other conventions, so these are nodes of our own."""

# mypy: disable-error-code="misc"
from typing import Any

from theorems.symbolic.errors import SympyError
from theorems.symbolic.inert import Average, Condition, Draw, Node, RandomSymbol, reach
from theorems.symbolic.reading import Reader
from theorems.terms.binding import bind
from theorems.terms.term import Term, make
from theorems.theories.laws.notation import law_from_sympy


class Distributed(Average, Condition):
    """`Distributed(X, Normal(m, v))` is the condition `X ~ Normal(m, v)`."""

    op, plain, typeset = "distributed", "{0} ~ {1}", r"{0} \sim {1}"
    fill = Node.fill

    @staticmethod
    def read(reader: Reader, expr: Any) -> Term:
        variable, law = reader.arguments(expr, 2)
        is_name = isinstance(variable, RandomSymbol | Draw) and not any(
            map(reach, variable.args[1:])
        )
        if not is_name or reach(law):
            raise SympyError(
                f"{expr}: only a random name has a law, whose parameters are not random"
            )
        inner = reader.under_outcome()
        return make(
            "distributed",
            bind(inner.outcomes[-1], inner.value(variable), "ω"),
            law_from_sympy(reader, law),
        )
