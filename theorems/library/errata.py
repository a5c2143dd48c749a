"""Places where a transcribed lecture is false, or where its argument has a gap."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from theorems.library.variants import Variant

if TYPE_CHECKING:
    from theorems.evaluation.world import World


@dataclass(frozen=True)
class Computed:
    """A false `claim` in the notation, about numbers that `values` computes with `algorithms`.

    `setting` says what they are.
    """

    claim: str
    values: Callable[[], World]
    setting: str


@dataclass(frozen=True)
class Erratum:
    """`argued` is the step on paper, such as a limit, from the computed part to the refutation."""

    id: str
    _: KW_ONLY
    printed: str
    correction: str
    refutation: Variant | Computed
    argued: str = ""


@dataclass(frozen=True)
class Gap:
    """The printed argument does not deliver the claim. `note` says why, and what does."""

    id: str
    note: str
