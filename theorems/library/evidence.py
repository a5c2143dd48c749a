"""What tests a chapter's entries and cannot be written in their files, since it is code."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from theorems.evaluation.world import World
    from theorems.library.experiments import Experiment


@dataclass(frozen=True)
class Evidence:
    # By entry: strategies of worlds, as `module.function` under `library.extremal`.
    strategies: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # By erratum, or by `entry: variant`: the counterexamples that are not left to the refuter.
    worlds: Mapping[str, World | Callable[[], World]] = field(default_factory=dict)
    # By erratum: the function that gives the numbers of its `computed` line.
    computed: Mapping[str, str] = field(default_factory=dict)
    experiments: Mapping[str, tuple[Experiment, ...]] = field(default_factory=dict)
