"""The parts of a derivation, as its author gives them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sympy as sp
from sympy.logic.boolalg import BooleanAtom

from theorems.symbolic.errors import SympyError, as_sympy, refuse_evaluated

_RELATIONS = {
    "<=": sp.Le,
    "<": sp.Lt,
    "==": sp.Eq,
    "=": sp.Eq,
    ">=": sp.Ge,
    ">": sp.Gt,
    "!=": sp.Ne,
}


def listed(items: Any) -> list[Any]:
    """One thing, or a list or a tuple of them."""
    return list(items) if isinstance(items, list | tuple) else [] if items is None else [items]


def _by_name(values: Mapping[Any, Any] | None, named: Mapping[str, Any]) -> dict[str, Any]:
    return {str(key): value for key, value in {**(values or {}), **named}.items()}


class Hint:
    """What goes after `by`. It never makes a step true."""


class By(Hint):
    """Use a result: its id, a library's entry or a `Derivation`, with values for its names."""

    def __init__(self, result: Any, values: Mapping[Any, Any] | None = None, /, **named: Any):
        self.result, self.values = result, _by_name(values, named)
        self.name: str = result if isinstance(result, str) else getattr(result, "id", "")
        if not self.name:
            raise SympyError(f"{result} is no hint: give an id, an entry or a Derivation")


class Taking(Hint):
    """The witness of an `exists`, or the instance of a known for-all."""

    def __init__(self, values: Mapping[Any, Any] | None = None, /, **named: Any):
        self.values = _by_name(values, named)


@dataclass(frozen=True)
class Induction(Hint):
    variable: Any
    generalizing: Any = ()


@dataclass(frozen=True)
class Cases(Hint):
    condition: Any


def hints(by: Any) -> list[Hint]:
    return [hint if isinstance(hint, Hint) else By(hint) for hint in listed(by)]


class Step:
    """A condition, or a chain such as `Step(a, "<=", b, By("markov"), "==", c)`.

    A hint follows its link, and those of `by` serve every link. The step holds under the
    condition `when`, and for all values of `over`: as for `ForAll`, or a list of those.
    """

    def __init__(self, *parts: Any, by: Any = (), when: Any = None, over: Any = None):
        refuse_evaluated(when, "`when`")
        self.when = when
        self.over = over if isinstance(over, list) else [] if over is None else [over]
        self.links: list[tuple[Any, list[Hint]]] = []
        pending, last = list(parts), None
        while pending:
            part = pending.pop(0)
            if isinstance(part, bool | BooleanAtom):
                raise SympyError(
                    f'sympy has already evaluated a step to {part}: write it as Step(a, "<=", b)'
                )
            if isinstance(part, Hint) and self.links:
                self.links[-1][1].append(part)
                continue
            if isinstance(part, str) and part in _RELATIONS and last is not None and pending:
                part = _RELATIONS[part](last, as_sympy(pending.pop(0)), evaluate=False)
            elif isinstance(part, str) and not parts[1:]:
                pass
            elif isinstance(part, str | Hint):
                raise SympyError('write Step(a <= b), or Step(a, "<=", b, By(...), "==", c)')
            elif last is None and isinstance(part := as_sympy(part), sp.Expr):
                last = part
                continue
            elif last is not None:
                part = _continuing(last, part)
            self.links.append((part, hints(by)))
            last = getattr(part, "rhs", part)
        if not self.links:
            raise SympyError("this Step claims nothing: give it a relation")

    def plain(self) -> Step:
        """Without its hints."""
        return Step(*(link for link, _ in self.links), when=self.when, over=self.over)


def _continuing(last: Any, link: Any) -> Any:
    """Python turns `2 <= x` into `x >= 2`."""
    for way in (link, link.reversed) if isinstance(link, sp.Rel) else ():
        if way.lhs == last:
            return way
    raise SympyError(
        f'{link} does not continue the chain from {last}: put a sign such as "<=" first'
    )


class Obtain(Step):
    """Names a witness, whose existence is the step to prove. `witness` is as `over` for `ForAll`.

    One that depends on the outcome is made with `Random`.
    """

    def __init__(self, witness: Any, condition: Any, by: Any = ()):
        super().__init__(condition, by=by)
        self.witness = witness


@dataclass(frozen=True)
class Without:
    """The false variant that drops this hypothesis."""

    hypothesis: Any
