"""What a run of checks comes to."""

from collections import Counter
from dataclasses import dataclass, field

from theorems.checking.formulas import FormulaResult
from theorems.checking.results import Result
from theorems.checking.verdicts import Verdict


def place_of(result: Result, file: str) -> str:
    """A formula may be in a file that the checked one inputs."""
    return result.file or file if isinstance(result, FormulaResult) else file


@dataclass
class Summary:
    """It counts blocks and the links of documents. `faults` has the places of faulty links."""

    counts: Counter[Verdict] = field(default_factory=Counter)
    binding: set[Verdict] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # the inputs that are not found

    def add(self, result: Result, place: str) -> None:
        if isinstance(result, FormulaResult) and result.missing:
            self.missing.append(f"{result.missing} ({place}:{result.line})")
            return
        links = result.steps if isinstance(result, FormulaResult) else ()
        self.counts.update([link.verdict for link in links] or [result.verdict])
        self.faults += [f"{place}:{link.line}" for link in links if link.verdict.is_fault]
        self.binding |= result.binding_verdicts

    def __str__(self) -> str:
        counts = ", ".join(f"{self.counts[v]} {v}" for v in Verdict if self.counts[v])
        missing = f"\nnot found, so not checked: {', '.join(self.missing)}" * bool(self.missing)
        return (counts or "no formula") + missing
