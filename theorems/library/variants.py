"""False variants: an edit of a statement, which a counterexample refutes."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from textwrap import dedent
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from theorems.evaluation.world import World
    from theorems.terms.statement import Statement

    Witness = World | Callable[[], World | None] | None

_PROOF = re.compile(r"^\s*(claim|choose|define|signs|ghost|integer|function)\b", re.MULTILINE)


@dataclass(frozen=True)
class Variant:
    """The statement with `old` replaced by `new`. An empty `new` drops the hypothesis `old`."""

    old: str
    new: str
    teaches: str
    refuted_at: Witness = field(default=None, repr=False, compare=False)
    part: str = ""
    # The entry fills these in.
    block: str = ""
    original: str = field(default="", repr=False)
    search: Callable[[Statement], World | None] | None = field(
        default=None, repr=False, compare=False
    )

    @classmethod
    def without(
        cls, hypothesis: str, teaches: str, refuted_at: Witness = None, part: str = ""
    ) -> Variant:
        return cls(hypothesis, "", teaches, refuted_at, part)

    @classmethod
    def stating(cls, text: str, teaches: str, refuted_at: Witness = None) -> Variant:
        """A false block of its own, such as a wrong line of a printed proof."""
        return cls("", "", teaches, refuted_at, original=dedent(text).strip() + "\n")

    def of(self, id: str, texts: Mapping[str, str]) -> Variant:
        block = self.block or (f"{id}/{self.part}" if self.part else id)
        return replace(self, block=block, original=texts[block] if self.old else self.original)

    @property
    def name(self) -> str:
        if not self.old:
            return self.original.splitlines()[-1].strip().partition(" ")[2]
        edit = f"{self.new} for {self.old}" if self.new else f"without {self.old}"
        return f"{self.part}: {edit}" if self.part else edit

    @cached_property
    def witness(self) -> World | None:
        """The stored counterexample, or else the refuter's."""
        stored = self.refuted_at() if callable(self.refuted_at) else self.refuted_at
        return self.search(self.statement) if stored is None and self.search else stored

    @property
    def text(self) -> str:
        """The edited block, without the original's proof."""
        if not self.old:
            return self.original
        text = re.sub(r" *#.*", "", self.original)
        shown = re.search(r"^\s*show\b", text, re.MULTILINE)
        proof = shown and _PROOF.search(text, shown.end())
        text = re.sub(r"\s+by .*", "", text[: proof.start()] if proof else text).rstrip() + "\n"
        old = " *".join(map(re.escape, re.findall(r"\w+|\S", self.old)))
        dropped = rf"^[ \t]*given +{old}\n|(?<=given ) *{old} *, *|, *{old}(?= *,|$)"
        # A definition is edited only if the block's own lines have nothing to edit.
        for spared in (r"^theorem .*|^ *definition .*", r"^theorem .*|^ *definition [^=]*"):
            pattern = f"({spared})|{old if self.new else dropped}"
            edited = re.sub(pattern, lambda found: found[1] or self.new, text, flags=re.MULTILINE)
            if edited != text:
                return edited
        raise ValueError(f"the statement of {self.block} does not contain `{self.old}`")

    @cached_property
    def statement(self) -> Statement:
        from theorems.notation import read_block

        return read_block(self.text).statement
