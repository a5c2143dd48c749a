"""A library entry: statements written once, and the ways to read and test them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from textwrap import dedent
from typing import TYPE_CHECKING, Any

from theorems.checking.verdicts import Verdict
from theorems.library.roles import ROLES
from theorems.library.sources import Source
from theorems.library.variants import Variant

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from theorems.library.case import Case
    from theorems.symbolic import SympyView
    from theorems.terms.statement import Block


@dataclass(frozen=True, eq=False, repr=False)
class Theorem:
    """`text` holds one or more blocks, named `id` or `id/part`.

    `verdict` and `assumes` are the record, which `theorems verify` must earn again.
    `extremal` names strategies of worlds, as `module.function` under `library.extremal`.
    `untestable` names the blocks whose hypotheses no finite world can confirm.
    """

    text: str
    _: KW_ONLY
    chapter: str
    title: str
    french: str
    summary: str
    source: Source
    verdict: Verdict = Verdict.PROVED
    assumes: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    variants: tuple[Variant, ...] = ()
    extremal: tuple[str, ...] = ()
    untestable: tuple[str, ...] = ()
    id: str = ""

    def __post_init__(self) -> None:
        put = object.__setattr__
        put(self, "text", dedent(self.text).strip() + "\n")
        put(self, "id", self.id or next(iter(self.texts)).partition("/")[0])
        put(self, "variants", tuple(variant.of(self.id, self.texts) for variant in self.variants))

    def __repr__(self) -> str:
        return f"<Theorem {self.id}: {self.title}>"

    @cached_property
    def texts(self) -> dict[str, str]:
        """The text of each block, by name."""
        pieces = re.split(r"^(?=theorem )", self.text, flags=re.MULTILINE)
        return {piece.split()[1]: piece for piece in pieces if piece.startswith("theorem ")}

    @cached_property
    def parts(self) -> dict[str, Theorem]:
        """Each block named `id/part`, as an entry of its own."""
        return {
            name: replace(
                self,
                id=name,
                text=text,
                roles=self.roles_of(name),
                variants=tuple(variant for variant in self.variants if variant.block == name),
            )
            for name, text in self.texts.items()
            if "/" in name
        }

    def roles_of(self, block: str) -> tuple[str, ...]:
        """The roles that a block tests."""
        part = block.partition("/")[2]
        return tuple(name for name in self.roles if not part or ROLES[name].part in ("", part))

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        from theorems.notation import Unreadable, read_blocks

        blocks = []
        for block in read_blocks(self.text):
            if isinstance(block, Unreadable):
                raise block.error
            blocks.append(block)
        return tuple(blocks)

    @property
    def main(self) -> Block:
        """The block that has the entry's id, or else the first."""
        return next((block for block in self.blocks if block.name == self.id), self.blocks[0])

    @property
    def testable_blocks(self) -> tuple[Block, ...]:
        return tuple(block for block in self.blocks if block.name not in self.untestable)

    @cached_property
    def _view(self) -> SympyView:
        from theorems.symbolic import SympyView

        return SympyView(self.main.statement)

    @property
    def statement(self) -> Any:
        """The main statement in sympy, as are `hypotheses`, `lhs`, `rhs` and `symbols`."""
        return self._view.statement

    @property
    def hypotheses(self) -> Any:
        return self._view.hypotheses

    @property
    def lhs(self) -> Any:
        return self._view.lhs

    @property
    def rhs(self) -> Any:
        return self._view.rhs

    @property
    def symbols(self) -> Any:
        return self._view.symbols

    def _repr_latex_(self) -> str:
        from theorems.terms.latex import statement_latex

        return f"$${statement_latex(self.main.statement)}$$"

    @cached_property
    def cases(self) -> SearchStrategy[Case]:
        """A Hypothesis strategy of finite worlds for the entry's statements."""
        from theorems.library.trials import cases_of

        return cases_of(self)

    def assert_holds(self, case: Case, **roles: Callable[..., Any]) -> None:
        """Check the roles' contracts and the statement in one case, exactly.

        A role that is not given is played by its reference implementation. Hypothesis discards a
        case that cannot be evaluated; outside a Hypothesis test, such a case is a ValueError.
        """
        from theorems.library.trials import assert_holds

        __tracebackhide__ = True
        assert_holds(self, case, roles)
