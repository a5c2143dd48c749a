"""What the library's proofs take for granted, on record for what is shown without a run.

`python -m theorems.library.storing` writes the record, and a test holds it to the proofs.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from theorems.checking.results import Result, StepResult

_PATH = Path(__file__).parent / "stored_proofs" / "assumptions.json"


@dataclass(frozen=True)
class Assumptions:
    """The fields are those of a `Result`."""

    assuming: tuple[str, ...] = ()
    assumes_measurable: bool = False

    @classmethod
    def of(cls, *blocks: Assumptions | Result | StepResult) -> Assumptions:
        means = dict.fromkeys(mean for block in blocks for mean in block.assuming)
        return cls(tuple(means), any(block.assumes_measurable for block in blocks))

    @property
    def lines(self) -> list[str]:
        from theorems.theories.probability.mean_text import assumption_lines

        return assumption_lines(self.assuming, self.assumes_measurable)

    @property
    def conditions(self) -> list[str]:
        """As they follow the word "assuming"."""
        return [line.removeprefix("assuming ") for line in self.lines]


def on_record(*blocks: str) -> Assumptions:
    return Assumptions.of(*(Assumptions(**_record().get(name, {})) for name in blocks))


def save(found: Mapping[str, Assumptions], entries: Collection[str] | None = None) -> None:
    """With `entries`, the record of the others is kept."""
    record = {
        n: a
        for n, a in _record().items()
        if entries is not None and n.partition("/")[0] not in entries
    }
    record |= {name: asdict(each) for name, each in found.items() if each != Assumptions()}
    _PATH.write_text(json.dumps(record, indent=1, sort_keys=True) + "\n", encoding="utf-8")


@cache
def _record() -> Mapping[str, Any]:
    record: dict[str, Any] = json.loads(_PATH.read_text(encoding="utf-8"))
    return record
