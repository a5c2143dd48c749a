"""A library entry: statements written once, and the ways to read and test them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from inspect import cleandoc
from pathlib import Path
from pickle import PicklingError
from textwrap import dedent
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from theorems.checking.verdicts import Verdict
from theorems.library.assumptions import Assumptions, on_record
from theorems.library.errata import Erratum, Gap
from theorems.library.experiments import Experiment
from theorems.library.roles import ROLES, Role
from theorems.library.sources import Source
from theorems.library.variants import Variant
from theorems.outline import Part, outline, without_comment

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from theorems.evaluation.world import World
    from theorems.library.case import Case
    from theorems.library.catalog import Library
    from theorems.symbolic import SympyView
    from theorems.terms.statement import Block, Statement

T = TypeVar("T")
_WORD = re.compile(r"[^\W\d][\w'’′]*")
_IN_PART = {
    **{verdict: f"{verdict} in part" for verdict in ("proved", "conditional", "tested")},
    **{verdict: f"{verdict} (tested in part)" for verdict in ("cited", "definition")},
}


class NotStated(AttributeError):
    """A definition, or a result that the notation cannot state, has no sympy form and no cases."""


def _without_proof(block: str) -> str:
    """Up to the first line below `show` that neither continues it nor is another `show`."""
    head = re.match(r"(?s:.*?)^( +)show .*\n(\1(show | ).*\n)*", block, re.MULTILINE)
    return head[0] if head else block


def definitions_for(text: str, definitions: Sequence[Part]) -> list[str]:
    """A line for each definition that `text` may use, directly or through another."""
    lines: list[str] = []
    words = set(_WORD.findall(text)) if definitions else set()
    is_plain = text.isascii()  # A Greek letter has a second spelling, in plain letters.
    for part in reversed(definitions):
        if part.name in words or not (is_plain and part.name.isascii()):
            own = " ".join(
                word for _, line in part.notation for word in without_comment(line).split()
            )
            words.update(_WORD.findall(own))
            is_plain &= own.isascii()
            lines.insert(0, own)
    return lines


def status_of(verdict: str, missing: str) -> str:
    """The verdict as it is shown and counted. A fault in one part is a fault of the whole."""
    return _IN_PART.get(verdict, str(verdict)) if missing else str(verdict)


class _OnDemand(Generic[T]):
    """A field that may be given as a function. It is made and finished when it is first read."""

    def __init__(self, default: T, finish: Callable[[Theorem, T], T] = lambda _, value: value):
        self.default, self.finish = default, finish

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    def __set__(self, entry: Theorem, value: T | Callable[[], T]) -> None:
        vars(entry)[f"_given_{self.name}"] = value

    def __get__(self, entry: Theorem | None, _: type) -> T:
        if entry is None:
            return self.default
        if self.name not in vars(entry):
            given = vars(entry)[f"_given_{self.name}"]
            vars(entry)[self.name] = self.finish(entry, given() if callable(given) else given)
        found: T = vars(entry)[self.name]
        return found


def _with_text(entry: Theorem, variant: Variant) -> Variant:
    return replace(variant.of(entry.id, entry.texts), search=entry.counterexample)


def _own_errata(entry: Theorem, errata: tuple[Erratum, ...]) -> tuple[Erratum, ...]:
    return tuple(
        replace(e, refutation=_with_text(entry, e.refutation))
        if isinstance(e.refutation, Variant)
        else e
        for e in errata
    )


def _own_variants(entry: Theorem, variants: tuple[Variant, ...]) -> tuple[Variant, ...]:
    printed = [e.refutation for e in entry.errata if isinstance(e.refutation, Variant)]
    return tuple(dict.fromkeys([*(_with_text(entry, v) for v in variants), *printed]))


@dataclass(frozen=True, eq=False, repr=False)
class Theorem:
    """`text` holds blocks of the notation, named `id` or `id/part`, below their definitions.

    `verdict` and `assumes` are the record, which `theorems verify` must reach again. They are
    about the blocks, and `missing` says what the title or the source states beyond these. Of
    `assumes`, `on_paper` names those that no proof cites, but that lead from blocks to title.
    `formula` is LaTeX for what the notation cannot state: a definition, or a cited result, whose
    blocks are then only its finite consequences. `experiments` check such things in Python.
    `implemented_by` names functions of `algorithms`, and `example` is a doctest of them.
    `strategies` names functions of its chapter's `strategies.py`, or `chapter.function`.
    `untestable` names the blocks whose hypotheses no generated case confirms quickly.
    """

    text: _OnDemand[str] = _OnDemand("", lambda _, text: dedent(text).strip() + "\n")
    _: KW_ONLY
    chapter: str
    title: str
    french: str
    summary: str
    source: Source
    verdict: Verdict = Verdict.PROVED
    assumes: tuple[str, ...] = ()
    on_paper: tuple[str, ...] = ()
    missing: str = ""
    formula: str = ""
    implemented_by: tuple[str, ...] = ()
    example: str = ""
    roles: tuple[str, ...] = ()
    variants: _OnDemand[tuple[Variant, ...]] = _OnDemand((), _own_variants)
    experiments: tuple[Experiment, ...] = ()
    errata: _OnDemand[tuple[Erratum, ...]] = _OnDemand((), _own_errata)
    gaps: tuple[Gap, ...] = ()
    strategies: tuple[str, ...] = ()
    untestable: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    id: str = ""
    has_status: bool = True  # whether its author has said which verdict it should get
    library: Library | None = None
    path: Path | None = None
    line: int = 1

    def __post_init__(self) -> None:
        put = object.__setattr__
        put(self, "formula", cleandoc(self.formula))
        put(self, "example", dedent(self.example).strip())
        put(self, "id", self.id or self.names[0].partition("/")[0])

    def counterexample(self, statement: Statement) -> World | None:
        """One for a variant of the entry's statements, if its strategies find any."""
        from theorems.library import stored_witnesses
        from theorems.library.trials import counterexample

        stored = stored_witnesses.find(self.id, statement) if self.is_recorded else None
        return stored or counterexample(self, statement)

    def __repr__(self) -> str:
        return f"<Theorem {self.id}: {self.title}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self.library is None or self.library.get(self.id) is not self:
            raise PicklingError(f"this {self.id} is in no library, so a worker cannot find it")
        return self.library.get, (self.id,)

    @property
    def is_recorded(self) -> bool:
        """Whether the project's tests hold `verdict` to the proofs. A user's is only a claim."""
        return self.library is None or self.library.is_built_in

    @property
    def scope(self) -> Literal["full", "partial"]:
        return "partial" if self.missing else "full"

    @property
    def status(self) -> str:
        is_claimed = not (self.is_recorded or self.verdict.is_unchecked)
        return "stated" if is_claimed else status_of(self.verdict, self.missing)

    @property
    def proofs_assume(self) -> tuple[str, ...]:
        """The unproved results that the blocks rest on, and so does a proof that cites them."""
        return tuple(name for name in self.assumes if name not in self.on_paper)

    @property
    def result_names(self) -> list[str]:
        """The names of its blocks, without the lemmas above the main one."""
        names = self.names
        return names[names.index(self.id) if self.id in names else 0 :]

    @property
    def assumptions(self) -> Assumptions:
        return on_record(*self.result_names) if self.is_recorded else Assumptions()

    @property
    def name(self) -> str:
        """The name that cites it."""
        return self.title if self.library and self.library.by_block else self.id

    @property
    def whole(self) -> Theorem:
        """The entry of which it is a part, or itself."""
        id, is_part, _ = self.id.partition("/")
        return self.library.get(id) if self.library and is_part else self

    @property
    def names(self) -> list[str]:
        """Those of its blocks."""
        return list(self.texts)

    @cached_property
    def texts(self) -> dict[str, str]:
        """The text of each block, by name, with the definitions that it needs."""
        top, *pieces = re.split(r"^(?=theorem )", self.text, flags=re.MULTILINE)
        definitions = [part for part in outline(top) if part.kind == "definition"] if top else []
        texts = {}
        for piece in pieces:
            header, _, rest = piece.partition("\n")
            lines = [f"  {line}" for line in definitions_for(rest, definitions)]
            texts[header.partition(" ")[2]] = "\n".join([header, *lines, rest])
        return texts

    @cached_property
    def parts(self) -> dict[str, Theorem]:
        """Each block named `id/part`, as an entry of its own."""
        return {
            name: replace(
                self,
                id=name,
                text=text,
                missing=f"This is only one block of {self.id}. {self.missing}".strip(),
                roles=self.roles_of(name),
                errata=(),
                variants=tuple(variant for variant in self.variants if variant.block == name),
            )
            for name, text in self.texts.items()
            if "/" in name
        }

    def roles_of(self, block: str) -> tuple[str, ...]:
        """The roles that a block tests. The lemmas above the main block test none."""
        names = self.names
        if self.id in names and block in names[: names.index(self.id)]:
            return ()
        part = block.partition("/")[2]
        return tuple(name for name in self.roles if not part or ROLES[name].part in ("", part))

    @cached_property
    def roles_in(self) -> dict[str, list[Role]]:
        """For each block, those of its roles whose names it has."""
        return {
            block.name: [
                ROLES[name]
                for name in self.roles_of(block.name)
                if not ROLES[name].lacks(block.statement)
            ]
            for block in self.blocks
        }

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        from theorems.notation import read_block

        return tuple(map(read_block, self.texts.values()))

    @property
    def citations(self) -> dict[str, Theorem]:
        """What the steps name after `by`, apart from the blocks above them."""
        from theorems.kernel.axioms import statements
        from theorems.terms.statement import Cite

        found: dict[str, Theorem] = {}
        for k, block in enumerate(self.blocks):
            for hint in (hint for step in block.steps for hint in step.hints):
                if isinstance(hint, Cite) and hint.name not in self.names[:k] and self.library:
                    try:
                        found[hint.name] = self.library.cited(self, hint.name)
                    except LookupError:
                        if hint.name not in statements():
                            raise
        return found

    @property
    def main(self) -> Block:
        """The block that has the entry's id, or else the first."""
        if not self.blocks:
            raise NotStated(f"{self.id} has no statement in the notation: see its `formula`")
        return next((block for block in self.blocks if block.name == self.id), self.blocks[0])

    @property
    def results(self) -> tuple[Block, ...]:
        """What citing the entry gives. The blocks above the main one are only its lemmas."""
        return self.blocks[self.blocks.index(self.main) :] if self.blocks else ()

    @cached_property
    def statements(self) -> dict[str, Statement]:
        """The statements of `results` by name, which are quicker to read without their proofs."""
        from theorems.notation import read_block

        if not self.is_recorded:  # The shortcut relies on how the built-in files are indented.
            return {block.name: block.statement for block in self.results}
        return {
            name: read_block(_without_proof(self.texts[name])).statement
            for name in self.result_names
        }

    @property
    def testable_blocks(self) -> tuple[Block, ...]:
        return tuple(block for block in self.blocks if block.name not in self.untestable)

    @cached_property
    def _view(self) -> SympyView:
        from theorems.symbolic import SympyView

        return SympyView(self.main.statement, by_name=True)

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

    @cached_property
    def bound(self) -> Any:
        """The formula that it bounds something by: a right side, or a confidence radius."""
        from theorems.library.bound_shape import bound_in

        return self._view.expression(bound_in(self.main.statement, self.id).value)

    @cached_property
    def symbols(self) -> dict[str, Any]:
        """Each free name, and each mean or count in its `bound`, as the notation writes it."""
        from theorems.library.bound_shape import NoBound, bound_in

        found = self._view.symbols
        with suppress(NoBound):
            found = self._view.quantities(bound_in(self.main.statement, self.id).value) | found
        return found

    @property
    def python(self) -> str:
        """A program that builds the main block in sympy, and checks it."""
        from theorems.symbolic.programs import program

        cited = self.library is not None and not self.is_recorded
        path = (
            str(self.library.path)
            if self.library and cited and self.library.path.exists()
            else None
        )
        return program(self.main, self.title, path)

    def _repr_latex_(self) -> str:
        from theorems.terms.latex import statement_latex

        return f"$${self.formula or statement_latex(self.main.statement)}$$"

    @cached_property
    def cases(self) -> SearchStrategy[Case]:
        """A Hypothesis strategy of finite worlds for the entry's statements."""
        from theorems.library.trials import cases_of

        if not self.testable_blocks:
            raise NotStated(f"{self.id} has no statement that a finite world can test")
        return cases_of(self)

    def assert_holds(self, case: Case, **roles: Callable[..., Any]) -> None:
        """Check the roles' contracts and the statement in one case, exactly.

        A role that is not given is played by its reference implementation. Hypothesis discards a
        case that cannot be evaluated; outside a Hypothesis test, such a case is a ValueError.
        """
        from theorems.library.trials import assert_holds

        __tracebackhide__ = True
        assert_holds(self, case, roles)
