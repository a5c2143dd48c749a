"""The answers about a loss, each with its evidence: plain data that prints well."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from theorems.checking.workers import BadRequest


class BadLoss(BadRequest):
    """The text is unreadable, or is not a nonnegative function of one real number."""


class Evidence(StrEnum):
    PROVED = "proved"
    CONDITIONAL = "conditional"
    REFUTED = "refuted"
    TESTED = "tested"
    NUMERICAL = "numerical"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class Answer:
    """`value` is a truth, or a formula in the notation.

    `claims` are what the kernel accepted of the loss, and `cites` the library's results that turn
    them into the answer. `trusts` names the solvers whose word a step took.
    """

    value: bool | str | None
    evidence: Evidence
    detail: str = ""
    counterexample: dict[str, str] | None = None
    assumes: tuple[str, ...] = ()
    claims: tuple[str, ...] = field(default=(), repr=False)
    cites: tuple[str, ...] = ()
    trusts: tuple[str, ...] = ()

    @property
    def remarks(self) -> list[str]:
        grounds = [f"by {name}" for name in self.cites]
        grounds += [f"assuming {fact}" for fact in self.assumes]
        grounds += [f"trusting {solver}" for solver in self.trusts]
        return [*self.detail.splitlines(), *["; ".join(grounds)] * bool(grounds)]


BEYOND_FLOATS = Answer(None, Evidence.UNKNOWN, "no proof, and the loss is too large for floats")


@dataclass(frozen=True, repr=False)
class Analysis:
    """`table` holds pairs (u, psi(u)) in floats, with or without a closed form."""

    loss: str
    variable: str
    nonnegative: Answer
    convex: Answer
    calibrated: Answer
    psi: Answer
    table: tuple[tuple[float, float], ...]

    @property
    def answers(self) -> dict[str, Answer]:
        return {name: value for name, value in vars(self).items() if isinstance(value, Answer)}

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line of the report, with the evidence that it names, if any."""
        yield f"phi({self.variable}) = {self.loss}", ""
        for name, answer in self.answers.items():
            yield f"{answer.evidence:<12}{self._headline(name, answer)}", answer.evidence
            yield from ((" " * 14 + line, "") for line in answer.remarks)
        if self.psi.evidence == Evidence.NUMERICAL:
            yield " " * 14 + "u     psi(u)", ""
            yield from ((f"{'':14}{u:<6.1f}{value:.6g}", "") for u, value in self.table)

    @staticmethod
    def _headline(name: str, answer: Answer) -> str:
        if isinstance(answer.value, str):
            return f"{name}(u) = {answer.value}"
        return name if answer.value is None else f"{name}: {'yes' if answer.value else 'no'}"

    def __repr__(self) -> str:
        return "\n".join(line for line, _ in self.lines())
