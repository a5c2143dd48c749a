"""Complete or repair a derivation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from textwrap import indent
from typing import TypeVar

from theorems import library
from theorems.api.verification import verdicts_of
from theorems.checking.blocks import check_blocks
from theorems.checking.known import Known
from theorems.checking.results import Result, StepResult
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess, Interrupted
from theorems.exercises.exercise import (
    Exercise,
    Outcome,
    Refusal,
    Status,
    Wrong,
    commented,
    tidy,
    unread,
)
from theorems.exercises.running.host import Launcher
from theorems.exercises.statements import VACUOUS, OwnText, is_vacuous, listed, parted
from theorems.library.proofs import entry_of, in_proof_order
from theorems.library.results import Results
from theorems.notation import Unreadable, read_block, read_blocks
from theorems.notation.upgrade import upgrade_source
from theorems.terms.statement import Block, Cite
from theorems.terms.text import to_text
from theorems.theories.probability.mean_text import is_finite

T = TypeVar("T")
MOST_STEPS = 40
_MORE_EFFORT = 4
_UNUSED = "The search proves the statement by itself. Write steps that lead to it."


@dataclass(frozen=True)
class _Citable:
    """Only these results can be cited, and the search uses none unless it is named."""

    names: Sequence[str]
    lemmas: Sequence[str]

    def named(self, name: str) -> Sequence[Known]:
        if name not in self.names and name.partition("/")[0] not in self.names:
            raise LookupError(name)
        # A teacher's own result is assumed here, and the feedback says so.
        own = (b for b in map(read_block, self.lemmas) if name in (b.name, entry_of(b.name)))
        return [Known(b.name, b.statement, Verdict.TESTED) for b in own] or Results().named(name)

    def proved(self) -> Sequence[Known]:
        return ()


class _UntilFault(InProcess):
    """Feedback is about the first false step, so no work is spent past it."""

    has_fault = False

    def run(self, task: Callable[[], T], timeout: float) -> T:
        if self.has_fault:
            raise Interrupted("an earlier step is false")
        timed = task()
        match timed:
            case (StepResult(verdict=verdict), _):
                self.has_fault = verdict.is_fault
        return timed


@dataclass(frozen=True)
class Derivation(Exercise):
    """`start`, `solution` and each wrong answer are the lines below the statement's `show`.

    The solution is by default the statement's own proof. `may_cite` is by default what the
    solution cites, and what that rests on. `effort` is the search's work for a step, in seconds.
    """

    _: KW_ONLY
    statement: str
    start: str = ""
    may_cite: Sequence[str] | None = None
    effort: float = 2
    # The statements of the teacher's own results among `may_cite`.
    lemmas: Sequence[str] = ()

    kind = "derivation"
    suffix = ".thm"
    instructions = """
        Leave the statement as it is, and write `define` and `claim` lines below it. Each link of a
        chain such as `claim a <= b == c` is a step. End a line with `by NAME` to use a result;
        `theorems show NAME` prints it. The kernel must prove every step, and then the statement."""

    def __post_init__(self) -> None:
        super().__post_init__()
        text = self.statement
        statement, proof = parted(text)
        self._set(statement=statement, solution=self.solution or proof, start=tidy(self.start))
        names = self.may_cite
        if names is None:
            blocks = read_blocks(self.written(self.solution))
            names = [name for b in blocks if isinstance(b, Block) for _, name in _citations(b)]
        own = _own_results(text, names) if isinstance(text, OwnText) else {}
        if self.may_cite is None:
            built_in = in_proof_order(library.get(name) for name in names if name not in own)
            names = [*own, *(entry.id for entry in built_in)]
        lemmas = (*self.lemmas, *(lemma for found in own.values() for lemma in found))
        self._set(may_cite=tuple(sorted(names)), lemmas=lemmas)

    @property
    def _allowed(self) -> str:
        return f"You may cite {listed(self.may_cite or ()) or 'no result of the library'}."

    @property
    def _heading(self) -> str:
        return commented("\n".join([self._allowed, *self.lemmas]))

    @property
    def is_secret(self) -> bool:
        return False

    @property
    def shown(self) -> str:
        return "\n".join(filter(None, [self._heading.rstrip(), self.statement, self.start]))

    @property
    def stub(self) -> str:
        return self.written(self.start or "# Your steps go here.")

    def written(self, answer: str) -> str:
        lines = indent(f"{self.statement}\n{answer}", "  ")
        return f"{commented(self.task)}{self._heading}\ntheorem {self.name}\n{lines}\n"

    @cached_property
    def _bare(self) -> list[Block]:
        return [read_block(self.written(""))]

    def needs_no_steps(self) -> bool:
        return self._searched(self._bare, self.effort).passed

    def flaws(self) -> Iterator[str]:
        if is_vacuous(read_block(self.statement).statement):
            yield VACUOUS

    def must_fail(self) -> Iterator[tuple[str, str]]:
        yield from super().must_fail()
        if self.start:
            yield "the statement with no steps", self.written("")

    def _check(self, text: str, launcher: Launcher) -> Outcome:
        outcome = self._derived(text)
        # The file may come from a handout of format 1. A proof of the statement counts either way.
        if not outcome.passed and (as_then := upgrade_source(text)) != text:
            return then if (then := self._derived(as_then)).passed else outcome
        return outcome

    def _derived(self, text: str) -> Outcome:
        blocks: list[Block] = []
        for block in read_blocks(text, self.name):
            if isinstance(block, Unreadable):
                return unread(block.error, f"{self.file}, {block.error}")
            for line, name in _citations(block):
                is_own = any(name == above.name for above in blocks)
                if not is_own and {name, name.partition("/")[0]}.isdisjoint(self.may_cite or ()):
                    refusal = f"Line {line} cites {name}, which is no proof here. {self._allowed}"
                    return Outcome(Status.UNPROVED, refusal, "cites a withheld result")
            blocks.append(block)
            if sum(len(each.steps) for each in blocks) > MOST_STEPS:
                return Outcome(Status.UNREADABLE, f"Use at most {MOST_STEPS} steps.")
        # Unfolded, since a definition that only the steps use is declared with the statement.
        if blocks[-1].statement.unfolded != read_block(self.statement).statement.unfolded:
            advice = f"The last block must state this, with your steps below it:\n{self.statement}"
            return Outcome(Status.WRONG, advice, "changes the statement")
        bare, stub = self._bare, _steps(read_blocks(self.stub))
        # A student may leave the stub as it is, and write the theorem again below it.
        above = [b for b in blocks[:-1] if b.name != self.name or _steps([b]) != stub]
        blocks = [*above, blocks[-1]]
        outcome = self._searched(blocks, self.effort)
        if _steps(blocks) in (_steps(bare), stub):
            return Outcome(Status.UNPROVED, _UNUSED) if outcome.passed else outcome
        if outcome.status != Status.UNPROVED:
            return outcome
        # No step is false, so it may be the search that falls short, and not the student.
        more = _MORE_EFFORT * self.effort
        retried = self._searched(blocks, more)
        if retried.status == Status.UNPROVED:
            outcome = retried
        elif not (retried.passed and self._searched(bare, more).passed):
            # A search that needs no steps at all says nothing of the student's.
            return retried
        why = "A step is neither proved nor refuted, which is not a zero."
        return Outcome(Status.REVIEW, f"{why}\n{outcome.feedback}")

    def _searched(self, blocks: Sequence[Block], effort: float) -> Outcome:
        citable = _Citable(self.may_cite or (), self.lemmas)
        # A lemma of the student's own must be proved too, so that nothing is merely assumed.
        for result in check_blocks(blocks, Settings(effort), _UntilFault(), citable):
            if not result.verdict.is_proof:
                return self._gap(result)
        shown = blocks[-1].chains[-1].steps
        is_used = any(s.hints for s in shown) or any(s.uses for s in result.steps[-len(shown) :])
        if not is_used and blocks is not self._bare:
            return Outcome(Status.UNPROVED, _UNUSED)
        assumed = [*result.assumes, *map(is_finite, result.assuming)]
        assuming = f", assuming {listed(assumed)}" if assumed else ""
        return Outcome(Status.PASSED, f"The kernel proves every step and the statement{assuming}.")

    def _gap(self, result: Result) -> Outcome:
        if result.error:
            return Outcome(Status.UNREADABLE, f"{self.file}, {result.error}")
        open_steps = [step for step in result.steps if not step.verdict.is_proof]
        if step := next((step for step in open_steps if step.verdict.is_fault), None):
            feedback = f"Line {step.line}: {step.claim} is {step.verdict}\n{step.detail}"
            known = (wrong for wrong in self.wrong if self._has_step(wrong, step))
            return Outcome(Status.FALSE, feedback).because(next(known, None))
        if not open_steps:
            return Outcome(Status.UNPROVED, "\n".join(result.notes))
        step = open_steps[0]
        advice = "Add a step in between, or name the result that it uses with `by`."
        return Outcome(Status.UNPROVED, f"Line {step.line}: {step.claim}\n{step.detail}\n{advice}")

    def _has_step(self, wrong: Wrong, step: StepResult) -> bool:
        steps = read_block(self.written(wrong.answer)).steps
        return any(to_text(known.statement.conclusions[0]) == step.claim for known in steps)


def _own_results(text: OwnText, names: Sequence[str]) -> dict[str, list[str]]:
    """The statements that these names have in the teacher's library. A false one is refused."""
    found: dict[str, list[str]] = {}
    for name in names:
        course = text.entry.library or library.BUILT_IN
        try:
            entry = course.cited(text.entry, name)
        except library.UnknownEntry:
            entry = course.get(name)
        if not entry.is_recorded:
            (run,) = verdicts_of([entry])
            if run.verdict.is_fault:
                raise Refusal(f"{name} is {run.verdict}, so no exercise may cite it")
            found[name] = [
                f"theorem {block.name}\n{indent(parted(block.standalone)[0], '  ')}"
                for block in entry.results
            ]
    return found


def _steps(blocks: Iterable[Block | Unreadable]) -> set[tuple[object, ...]]:
    """What is claimed and by which hints, wherever it is written."""
    steps = (step for block in blocks if isinstance(block, Block) for step in block.steps)
    return {(step.statement.unfolded.conclusions, step.hints) for step in steps}


def _citations(block: Block) -> list[tuple[int, str]]:
    return [(s.line, hint.name) for s in block.steps for hint in s.hints if isinstance(hint, Cite)]
