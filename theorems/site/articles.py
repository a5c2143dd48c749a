"""What the site knows about one entry, after the checks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from theorems.api.verification import Verification
from theorems.checking.results import Result
from theorems.checking.verdicts import Verdict
from theorems.library import Theorem
from theorems.library.assumptions import Assumptions, on_record
from theorems.library.entry import status_of
from theorems.library.proofs import entry_of, in_proof_order, premises
from theorems.library.properties import PropertyReport
from theorems.site.meanings import MEANINGS
from theorems.terms.statement import Block

Kind = Literal["statement", "lemma", "consequence"]


@dataclass(frozen=True)
class Part:
    """One statement. It has no `result` if no derivation of it was checked.

    A lemma serves the main statement's proof. A consequence is a finite stand-in for what the
    notation cannot state, and is never the entry's result.
    """

    block: Block
    verdict: str
    result: Result | None = None
    kind: Kind = "statement"
    is_recorded: bool = False

    @property
    def assumptions(self) -> list[str]:
        """What its proof takes for granted, such as that a mean is finite."""
        if self.result:
            return Assumptions.of(self.result).conditions
        return on_record(self.block.name).conditions if self.is_recorded else []

    @property
    def where(self) -> str:
        """A false step refutes a derivation, though its statement may be true."""
        steps = self.result.steps if self.result else ()
        faults = [n for n, step in enumerate(steps, 1) if step.verdict.is_fault]
        return f"at step {faults[0]} of its derivation" if faults and steps[1:] else ""


@dataclass(frozen=True)
class Article:
    """`id` names its page. `links` takes each name that its proofs cite to an article's id."""

    id: str
    chapter: str
    title: str
    summary: str
    verdict: str
    parts: tuple[Part, ...]
    links: dict[str, str]
    entry: Theorem
    assumes: tuple[str, ...] = ()
    problem: str = ""
    tests: PropertyReport | None = None
    file: str = ""  # of a user's entry

    @property
    def is_built_in(self) -> bool:
        return self.entry.is_recorded

    @property
    def is_one_block(self) -> bool:
        """Whether it comes from a plain file, in which no name makes a block a part of another."""
        return bool(self.entry.library and self.entry.library.by_block)

    @property
    def tone(self) -> str:
        return MEANINGS[self.verdict].tone

    @property
    def missing(self) -> str:
        return self.entry.missing

    @property
    def status(self) -> str:
        """What stands beside its title, and is counted."""
        return status_of(self.verdict, self.missing)

    @property
    def is_sound(self) -> bool:
        """Whether the run found nothing wrong with it."""
        return self.tone != "fault" and not self.problem

    @property
    def formula(self) -> str:
        return self.entry.formula

    @property
    def formula_verdict(self) -> str:
        """A proof covers the statements in the notation, never the general formula above them."""
        return "cited" if self.formula and self.tone == "proof" else self.status

    @property
    def stated(self) -> list[Part]:
        """Its parts, without the lemmas."""
        return [part for part in self.parts if part.kind != "lemma"]

    @property
    def consequence_label(self) -> str:
        was_tested = self.is_sound and (self.tests is None or self.tests.informative > 0)
        # A tested entry's block may also be a step of its printed proof.
        noun = "part" if self.entry.verdict == Verdict.TESTED else "consequence"
        return f"finite {noun}" + ", only tested" * was_tested

    def label(self, part: Part) -> str:
        """What tells a part from the others: `hinge` for `psi-inequality/hinge`."""
        return "" if self.is_one_block else part.block.name.partition("/")[2].replace("-", " ")


def recorded(entry: Theorem) -> Article:
    """An entry at its record, with nothing run."""
    verdict = str(entry.verdict)
    parts = tuple(Part(block, verdict, None, kind, True) for block, kind in _blocks(entry))
    names = entry.id, entry.chapter, entry.title, entry.summary
    links = {name: entry_of(name) for name in entry.assumes}
    return Article(*names, verdict, parts, links, entry, entry.assumes)


def verified(entry: Theorem, run: Verification) -> Article:
    """An entry as one run found it, whatever its record says."""
    verdict = str(run.verdict)
    tone = MEANINGS[verdict].tone
    # A counterexample outranks a proof, and what is not a claim has no derivation to show.
    is_overruled = tone == "unchecked" or (tone == "fault" and run.derivation.verdict.is_proof)
    results = {} if is_overruled else {result.name: result for result in run.derivation.blocks}
    parts = []
    for block, kind in _blocks(entry):
        result = results.get(block.name)
        own = str(result.verdict) if result and tone == "proof" else verdict
        parts.append(Part(block, own, result, kind, entry.is_recorded))
    # An open step is shown as such, and is a problem only if the entry should be proved.
    is_open = not (entry.has_status or entry.is_recorded) and run.problem == run.derivation.gap
    cited = [name for result in results.values() for name in (*result.uses, *run.assumes)]
    return Article(
        entry.id,
        entry.chapter,
        entry.title,
        entry.summary,
        verdict,
        tuple(parts),
        {name: entry_of(name) for name in cited},
        entry,
        run.assumes if tone == "proof" else (),
        "" if is_open else run.problem,
        run.tests,
    )


def homes_of(article: Article) -> dict[str, Theorem]:
    """For a user's entry, the entry behind each name that its proofs use or assume.

    Names may be shared, so the nearest counts.
    """
    entry = article.entry
    if entry.is_recorded:
        return {}
    own = [entry] if entry.names[1:] else []
    below = [other for other in reversed(in_proof_order([entry])) if other is not entry]
    nearest = [*own, *premises(entry).values(), *below]
    return {name: home for home in reversed(nearest) for name in (home.name, *home.names)}


def _blocks(entry: Theorem) -> list[tuple[Block, Kind]]:
    """In the order of the page, where the lemmas come last."""
    verdict = Verdict(entry.verdict)
    if not entry.blocks or verdict.is_unchecked or (entry.formula and not verdict.is_proof):
        return [(block, "consequence") for block in entry.blocks]
    main = entry.blocks.index(entry.main)
    stated: list[tuple[Block, Kind]] = [(block, "statement") for block in entry.blocks[main:]]
    return stated + [(block, "lemma") for block in entry.blocks[:main]]
