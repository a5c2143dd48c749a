"""One implementation in one case: how to call it, and what the statement says it should give.

A contract is a function of a `Check`. That of a learner returns the world with its output in place.
"""

import math
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Real
from random import Random
from typing import Any, NoReturn, TypeVar

from theorems import numbers
from theorems.evaluation.exact import value_of
from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.world import Family, Point, Rule, Value, World
from theorems.library.observation import joint_law, observed
from theorems.library.roles import BrokenContract, Role, WrongOutput
from theorems.terms.binding import apply
from theorems.terms.statement import Block
from theorems.terms.term import Operand, Term, lift

T = TypeVar("T")
ROUNDING = 1e-9
HOLDING = Status.HOLDS, Status.AGREES
# A quantity is compared with its definition on cases of at most these sizes.
SMALL_SAMPLE, SMALL_CLASS, SMALL_DOMAIN = 6, 64, 8


class _Short(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 12
        self.maxother = 60

    def repr_Fraction(self, value: Fraction, _: int) -> str:
        return str(value)

    def repr_ellipsis(self, *_: object) -> str:
        return "..."

    def repr_function(self, value: Callable[..., Any], _: int) -> str:
        return value.__name__


short = _Short().repr


def failure_text(block: str, judgement: Judgement) -> str:
    if judgement.status == Status.UNDEFINED:
        return f"{block} is undefined: {judgement.detail}"
    sides = f": left {judgement.left}, right {judgement.right}" if judgement.left else ""
    return f"{block} fails{sides}"


@dataclass
class Check:
    role: Role
    using: Mapping[str, Callable[..., Any]]
    # An experiment has neither.
    block: Block = Block("", 0, (), "")  # noqa: RUF009
    world: World = field(default_factory=World)
    doing: Callable[[], str] = str  # the latest call, as text
    was_called: bool = False
    # Both last for a run: what was not checked of each role and why, and the fits so far.
    unchecked: dict[tuple[str, str], str] = field(default_factory=dict)
    memory: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def random(self) -> Random:
        """Seeded by the case, so that a case always makes the same calls."""
        values = {k: v for k, v in self.world.values.items() if not isinstance(v, Rule)}
        return Random(repr((values, self.world.factors)))

    @property
    def implementation(self) -> Callable[..., Any]:
        self.was_called = True
        if self.role.name in self.using:
            return self.using[self.role.name]
        return self.role.reference

    def note(self, unchecked: str, why: str) -> None:
        self.unchecked.setdefault((self.role.name, unchecked), why)

    def mistake(self, message: str) -> WrongOutput:
        return WrongOutput(self.role.name, f"{self.doing()} {message}")

    def broken(self, message: str) -> NoReturn:
        raise BrokenContract(self.role.name, f"{self.doing()} {message}") from None

    def reject(self, mistake: WrongOutput, world: World, *names: str) -> NoReturn:
        """For a learner's wrong output, which `world` gives to these names.

        The hypotheses on them are what the learner promised, so the claim is judged without those.
        """
        statement = self.block.statement.unfolded
        kept = (t for t in statement.hypotheses if not any(s.name in names for s in t.symbols))
        without = replace(statement, hypotheses=tuple(kept))
        judgement = judge(without, world)
        is_true = judge(statement, self.world).status != Status.FAILS
        if is_true and judgement.status == Status.FAILS:
            self.world = world
            raise mistake.failing(failure_text(self.block.name, judgement))
        raise mistake

    @contextmanager
    def running(self) -> Iterator[None]:
        """Whatever goes wrong inside is the implementation's fault."""
        try:
            yield
        except BrokenContract:
            raise
        except (Exception, SystemExit) as error:
            self.broken(f"raised {type(error).__name__}: {error}")

    def name_call(self, *args: Any) -> None:
        self.doing = lambda: f"{self.role.name}({', '.join(map(short, args))})"

    def call(self, *args: Any) -> Any:
        """The implementation gets copies, which it may change."""
        self.name_call(*args)
        implementation, copies = self.implementation, deepcopy(args)
        with self.running():
            return implementation(*copies)

    def real(self, result: Any, what: str = "returned") -> float:
        """The result as a float, which may be infinite."""
        if isinstance(result, bool) or not isinstance(result, Real) or result != result:
            self.broken(f"{what} {short(result)}, which is not a number")
        try:
            return float(result)
        except OverflowError:
            return -math.inf if result < 0 else math.inf

    def integer(self, result: Any) -> int:
        if isinstance(result, bool) or not isinstance(result, Integral):
            self.broken(f"returned {short(result)}, which is not an integer")
        return int(result)

    def expect(
        self, result: Any, expected: float, name: str, scale: float = 1, what: str = "returned"
    ) -> None:
        """Equality, up to the rounding of numbers of size `scale`."""
        if not abs(self.real(result, what) - expected) <= ROUNDING * max(1, scale, abs(expected)):
            self.broken(f"{what} {short(result)}, but {name} is {expected:.10g}")

    @cached_property
    def definitions(self) -> dict[str, Term]:
        return {s.name: term for s, term in self.block.statement.definitions.items()}

    def term(self, name: str, *args: Operand) -> Term:
        """A term that the statement defines. A member of its class is given by its row."""
        return apply(self.definitions[name], *map(lift, args))

    def with_values(self, **values: Value) -> World:
        return replace(self.world, values={**self.world.values, **values})

    def value(self, term: Term, **values: Value) -> float:
        """The evaluator's value of a term, with some of the world's values replaced."""
        return float(numbers.ball(value_of(term, self.block.statement, self.with_values(**values))))

    def value_at(
        self, function: Term, samples: Mapping[str, Sequence[Fraction]], **values: Value
    ) -> float:
        """The value of a random term on these samples, whose length becomes n."""
        term, tables = observed(function, samples)
        n = Fraction(len(next(iter(samples.values()))))
        return self.value(term, n=n, **tables, **values)

    def number(self, name: str) -> Fraction:
        value = self.world.values[name]
        if isinstance(value, Term):
            return Fraction(self.value(value))
        return self.given(name, Fraction)

    def given(self, name: str, kind: type[T]) -> T:
        value = self.world.values[name]
        if not isinstance(value, kind):
            raise TypeError(f"{name} must be a {kind.__name__}")
        return value

    def small_class(self, name: str) -> Family | None:
        family = self.given(name, Family)
        fits = family.size <= SMALL_CLASS and 0 < len(family.points) <= SMALL_DOMAIN
        return family if fits else None

    def small_law(self, *names: str) -> dict[Point, Fraction] | None:
        law = joint_law(self.world, names)
        return law if law and len(law) <= SMALL_DOMAIN**2 else None

    def positions(self, count: int) -> list[int]:
        """A short sample of positions below `count`. Rare atoms are as likely as any."""
        n = max(1, min(int(self.number("n")), SMALL_SAMPLE))
        return self.random.choices(range(count), k=n)
