"""Numbers for figures, read off the library's statements so that no bound is typed twice."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from theorems import library, numbers
from theorems.evaluation.exact import Evaluator, Truth
from theorems.evaluation.floats import compile_float
from theorems.evaluation.world import World
from theorems.numbers import Real
from theorems.terms.binding import apply
from theorems.terms.latex import printer_of
from theorems.terms.statement import Statement
from theorems.terms.term import Symbol, Term

_BITS = 128


def statement_of(name: str) -> Statement:
    return library.get(name).main.statement


@dataclass(frozen=True)
class Side:
    """One side of a conclusion, as a function of a world that meets the hypotheses."""

    name: str
    statement: Statement
    term: Term

    @property
    def latex(self) -> str:
        return printer_of(self.statement).show(self.term)

    def exact(self, world: World) -> Real:
        with numbers.precision(_BITS):
            plain = self.statement.unfolded
            evaluator = Evaluator(plain, world)
            for hypothesis in plain.hypotheses:
                if evaluator.truth(hypothesis) is not Truth.TRUE:
                    raise ValueError(f"a figure leaves the hypothesis {hypothesis} of {self.name}")
            return evaluator.real(self.statement.unfold(self.term))

    def __call__(self, world: World) -> float:
        return float(numbers.ball(self.exact(world)))


def sides(name: str, conclusion: int = 0) -> tuple[Side, Side]:
    """The left and right of a conclusion of an entry, or of a part such as `jensen/square`."""
    statement = statement_of(name)
    left, right = statement.conclusions[conclusion].args
    return Side(name, statement, left), Side(name, statement, right)


def defined(name: str, function: str) -> Callable[..., float]:
    """A function that a statement introduces with `define`, in floating point."""
    values = statement_of(name).definitions
    symbol = next(symbol for symbol in values if symbol.name == function)
    parameters = [Symbol(f"#{place}") for place in range(len(symbol.arguments))]
    value = compile_float(apply(values[symbol], *(p() for p in parameters)), parameters)
    return lambda *point: value(point)


def grid(low: float, high: float, steps: int = 200) -> list[float]:
    return [low + (high - low) * step / steps for step in range(steps + 1)]
