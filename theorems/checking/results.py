"""What checking returns: plain data that prints well."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from theorems.checking.verdicts import Verdict
from theorems.notation import NotationError
from theorems.terms.statement import Statement
from theorems.terms.text import statement_lines
from theorems.theories.probability.mean_text import assumption_lines

if TYPE_CHECKING:
    from theorems.checking.tables import Tables

Place = tuple[str, int]  # the file, if it is an imported one, and the line
Counterexample = dict[str, int | Fraction | str]
_SENTENCE_END = re.compile(r"(?<=[^.]\.) ")


@dataclass(frozen=True)
class KeptProof:
    """`cites` has the place of each earlier block that it uses, and None for a library result."""

    tables: Tables
    cites: dict[str, Place | None]
    key: str  # of the task that it proves


@dataclass(frozen=True)
class StepResult:
    """`detail` says why: the sides at a counterexample, the cases tried, or the limit met."""

    line: int
    claim: str
    verdict: Verdict
    detail: str = ""
    counterexample: Counterexample | None = None
    cases: int = 0
    informative: int = 0
    uses: tuple[str, ...] = ()  # the results that its proof cites; `#2` is the block's second step
    assumes: tuple[str, ...] = ()  # the unproved ones among them, and among what they use in turn
    left_to_show: str = ""
    repair: str | None = None  # a nearby claim that the kernel has proved
    explanation: tuple[str, ...] = ()
    has_case: bool = True  # False if no case that meets the hypotheses was found
    context: tuple[str, ...] = ()  # the lines of the notation that a formula was read with
    comment: str | None = None  # a `thm:` comment under which the kernel has proved it
    assuming: tuple[str, ...] = ()  # the means that are taken to be finite
    assumes_measurable: bool = False  # whether it averages a supremum over an infinite set
    axioms: tuple[str, ...] = ()  # the axioms, rules and built-in results under its proof
    trusts: tuple[str, ...] = ()  # the solvers whose word its proof takes
    proof: KeptProof | None = field(default=None, repr=False, compare=False)
    # Of an open step: where its search chose among results that nobody named, as plain data.
    selections: tuple[Any, ...] | None = field(default=None, repr=False, compare=False)

    @property
    def remarks(self) -> list[str]:
        """The lines that go below the verdict."""
        named = [name for name in self.uses if name[0] != "#" and name not in self.assumes]
        labeled = [
            ("taking: ", "; ".join(self.context)),
            *(("", sentence) for sentence in _SENTENCE_END.split(self.detail)),
            *(("", line) for line in assumption_lines(self.assuming, self.assumes_measurable)),
            ("trusting ", ", ".join(self.trusts)),
            ("using ", ", ".join(named)),
            ("left to show: ", self.left_to_show),
            ("proved instead: ", self.repair),
            ("proved under ", self.comment),
        ]
        return [*(label + text for label, text in labeled if text), *self.explanation]

    def to_json(self) -> dict[str, Any]:
        fields = {
            key: value for key, value in vars(self).items() if key not in ("proof", "selections")
        }
        return {
            **fields,
            "counterexample": _as_text(self.counterexample),
            "explanation": "\n".join(self.explanation) or None,
        }


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on a block, which is the worst among its steps."""

    name: str
    line: int
    verdict: Verdict
    steps: tuple[StepResult, ...] = ()
    seconds: float = 0.0
    statement: Statement | None = None
    notes: tuple[str, ...] = ()
    error: NotationError | None = None
    excerpt: str = ""  # the line that holds the error
    uses: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()
    whole: StepResult | None = None  # the statement from the steps, unless it is the last step
    source: str = ""
    assuming: tuple[str, ...] = ()
    assumes_measurable: bool = False
    axioms: tuple[str, ...] = ()
    trusts: tuple[str, ...] = ()
    file: str = ""  # of an imported block
    imported: tuple[Result, ...] = ()  # the imported blocks that it rests on, in order of proof

    @property
    def place(self) -> Place:
        return self.file, self.line

    @property
    def binding_verdicts(self) -> set[Verdict]:
        """Those that decide whether a run passes."""
        return {self.verdict}

    @property
    def setting(self) -> str:
        """The lines that its steps hold under. A counterexample needs none of them."""
        if self.statement is None or all(step.verdict.is_fault for step in self.steps):
            return ""
        lines = statement_lines(self.statement.concluding())
        return "; ".join(line for line in lines if line not in self.steps[0].context)

    @property
    def counterexample(self) -> Counterexample | None:
        """That of the first step with the block's verdict."""
        found = (step.counterexample for step in self.steps if step.verdict == self.verdict)
        return next(found, None)

    @property
    def repair(self) -> str | None:
        """That of the first false or undefined step."""
        return next((step.repair for step in self.steps if step.repair), None)

    @property
    def explanation(self) -> str | None:
        """The steps' arguments, each under its claim if there are several steps."""
        lines: list[str] = []
        for step in self.steps:
            if len(self.steps) == 1:
                lines += step.explanation
            elif step.explanation:
                lines += [f"{step.claim}:", *(f"  {line}" for line in step.explanation)]
        return "\n".join(lines) or None

    def to_json(self) -> dict[str, Any]:
        error = self.error
        return {
            "name": self.name,
            "line": self.line,
            "verdict": self.verdict,
            "seconds": round(self.seconds, 3),
            "counterexample": _as_text(self.counterexample),
            "repair": self.repair,
            "explanation": self.explanation,
            "steps": [step.to_json() for step in self.steps],
            "uses": self.uses,
            "assumes": self.assumes,
            "assuming": self.assuming,
            "assumes_measurable": self.assumes_measurable,
            "axioms": self.axioms,
            "trusts": self.trusts,
            "notes": self.notes,
            "error": error
            and {"line": error.line, "column": error.column, "message": error.message},
        }

    def __repr__(self) -> str:
        if self.error:
            return f"unreadable  {self.error}"
        lines = []
        for step in self.steps:
            lines += [f"{step.verdict:<12}{step.claim}", *(" " * 12 + r for r in step.remarks)]
        if self.setting:
            lines.insert(1, " " * 12 + self.setting)
        return "\n".join([*lines, *self.notes])

    def _repr_latex_(self) -> str | None:
        from theorems.terms.latex import statement_latex

        if self.statement is None:
            return None
        lines = [f"assuming {name}" for name in self.assumes]
        lines += assumption_lines(self.assuming, self.assumes_measurable)
        said = re.sub(r"[|$]", " ", "; ".join(lines))  # These would end the verbatim text.
        verdict = rf"\textbf{{{self.verdict}}}" + rf"\quad \verb|{said}|" * bool(said)
        return rf"$\displaystyle {statement_latex(self.statement)} \qquad {verdict}$"


def _as_text(counterexample: Counterexample | None) -> dict[str, str] | None:
    if counterexample is None:
        return None
    return {name: str(value) for name, value in counterexample.items()}
