"""The links of a document to verdicts. A failure refutes only what is stated in full."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from theorems.checking import conventions
from theorems.checking.blocks import check_block
from theorems.checking.formulas import FormulaResult, LinkResult
from theorems.checking.known import Library
from theorems.checking.results import Result, StepResult
from theorems.checking.steps import Settings
from theorems.checking.suggestions import sufficient
from theorems.checking.verdicts import Verdict, worst
from theorems.checking.workers import InProcess, Interrupted
from theorems.notation.documents import Excerpt, Question
from theorems.notation.latex.reading import Reading, context_lines


def check_excerpts(
    excerpts: Iterable[Excerpt],
    is_tex: bool,
    settings: Settings,
    runner: InProcess,
    library: Library,
) -> Iterator[FormulaResult]:
    """A link that was read before, in the same context, is not checked again."""
    comment = "% thm: {}" if is_tex else "<!-- thm: {} -->"
    judge = _Judge(settings, runner, library, comment)
    links: dict[tuple[object, ...], Future[LinkResult]] = {}
    firsts: dict[tuple[object, ...], int] = {}

    def started(excerpt: Excerpt) -> Future[FormulaResult]:
        keys = [_key(question, excerpt) for question in excerpt.questions]
        new = {key: q for key, q in zip(keys, excerpt.questions, strict=True) if key not in links}
        for key, question in new.items():
            links[key] = runner.start(partial(judge.link, question, excerpt.source))
        whole = excerpt.file, excerpt.source, *keys
        repeats = None if excerpt.error or excerpt.missing else firsts.get(whole)
        firsts.setdefault(whole, excerpt.line)
        pending = [(links[key], key in new) for key in keys]
        return runner.start(partial(_gathered, excerpt, pending, repeats))

    return runner.in_order(map(started, excerpts))


def _key(question: Question, excerpt: Excerpt) -> tuple[object, ...]:
    readings = tuple((r.block.source, r.added, r.doubts, r.caveats) for r in question.readings)
    asked = readings or (excerpt.source, question.skipped, question.as_read)
    wider = question.with_prose and question.with_prose.block.source
    return asked, question.is_authored, question.doubt, wider


def _at_line(link: LinkResult, line: int) -> LinkResult:
    checked = link.checked and replace(link.checked, name=f"line-{line}")
    return replace(link, step=replace(link.step, line=line), checked=checked)


def _gathered(
    excerpt: Excerpt, pending: list[tuple[Future[LinkResult], bool]], repeats: int | None
) -> FormulaResult:
    found = [future.result() for future, _ in pending]
    links = tuple(
        _at_line(link, question.line)
        for link, question in zip(found, excerpt.questions, strict=True)
    )
    claims = [link.step.verdict for link in links if link.is_claim] or [Verdict.SKIPPED]
    fresh = (link.checked for link, (_, is_new) in zip(found, pending, strict=True) if is_new)
    steps = tuple(link.step for link in links)
    return FormulaResult(
        excerpt.name,
        excerpt.line,
        Verdict.UNREADABLE if excerpt.error else worst(claims),
        steps,
        sum(checked.seconds for checked in fresh if checked),
        error=excerpt.error,
        uses=tuple(sorted({name for step in steps for name in step.uses if name[0] != "#"})),
        assumes=tuple(sorted({name for step in steps for name in step.assumes})),
        source=excerpt.source,
        assuming=tuple(dict.fromkeys(mean for step in steps for mean in step.assuming)),
        trusts=tuple(sorted({name for step in steps for name in step.trusts})),
        assumes_measurable=any(step.assumes_measurable for step in steps),
        file=excerpt.file,
        links=links,
        is_display=excerpt.is_display,
        repeats=repeats,
        missing=excerpt.missing,
    )


@dataclass(frozen=True)
class _Judge:
    settings: Settings
    runner: InProcess
    library: Library
    comment: str

    def link(self, question: Question, source: str) -> LinkResult:
        if not question.readings:
            step = StepResult(0, question.as_read or source, Verdict.SKIPPED, question.skipped)
            return LinkResult(step, is_claim=not question.is_aside)
        settings = replace(self.settings, repair=question.is_authored)
        for reading in question.readings:
            checked = check_block(reading.block, settings, self.runner, self.library)
            step = _deciding_step(checked, source)
            # Constraints from prose may belong to different cases, and contradict each other.
            if step.verdict != Verdict.VACUOUS and step.has_case:
                break
        step = replace(step, context=tuple(context_lines(reading.block.statement)))
        if step.verdict.is_fault:
            step = self.failure(step, reading, question)
        elif question.is_unsure:
            return LinkResult(StepResult(0, step.claim, Verdict.SKIPPED, question.doubt))
        checked = replace(checked, verdict=step.verdict)
        return LinkResult(step, reading.block, checked, question.is_authored)

    def failure(self, step: StepResult, reading: Reading, question: Question) -> StepResult:
        statement, seed = reading.block.statement, self.settings.seed
        is_authored = question.is_authored
        doubts = [*reading.doubts, *reading.caveats * (not is_authored)]
        doubts += filter(None, [question.doubt])
        if reading is not question.readings[0]:
            doubts.append("no case meets all the conditions nearby, so some were left out")
        if any(line.startswith("define ") for line in reading.added):
            doubts.append("a definition is taken from the prose")
        doubts += [f"{name} is taken for any function" for name in reading.unknown_functions[:1]]
        is_determined = not reading.open_names and step.verdict == Verdict.REFUTED
        comment = None
        if not doubts and (wider := question.with_prose):
            settings = replace(self.settings, repair=False)
            again = _deciding_step(
                check_block(wider.block, settings, self.runner, self.library), ""
            )
            if not again.verdict.is_fault:
                lines = context_lines(wider.block.statement)
                more = "; ".join(line for line in lines if line not in step.context)
                doubts.append(f"the prose also has `{more}`, which its comment leaves out")
                if again.verdict == Verdict.PROVED:
                    comment = self.comment.format("; ".join(lines))
        if is_authored and not doubts and statement.symbols:
            return step
        with suppress(Interrupted):
            if is_determined and not doubts:
                if self.work(partial(conventions.is_rounded, statement)):
                    why = r"it holds only once rounded: write \approx"
                    return StepResult(step.line, step.claim, Verdict.SKIPPED, why)
                is_open = reading.has_plain_log and not is_authored
                base = is_open and self.work(partial(conventions.other_base, statement, seed))
                if not base:
                    return step
                doubts.append(f"log is taken to be natural, and base {base} would do")
            if is_authored and not doubts:
                return step
            if not (reading.unknown_functions or comment):
                found = self.work(partial(sufficient, statement, seed, self.library))
                comment = found and self.comment.format("; ".join(context_lines(found)))
        detail = "; ".join(filter(None, [step.detail.removesuffix("."), *dict.fromkeys(doubts)]))
        return replace(
            step, verdict=Verdict.NEEDS_CONTEXT, detail=detail, comment=comment, repair=None
        )

    def work(self, task: partial[Any]) -> Any:
        return self.runner.run(task, self.settings.backstop)


def _deciding_step(checked: Result, source: str) -> StepResult:
    """The link's own step, unless a line of its comment is at fault."""
    if checked.error:
        return StepResult(0, source, Verdict.UNREADABLE, checked.error.message)
    *lemmas, step = checked.steps
    faulty = next((lemma for lemma in lemmas if lemma.verdict.is_fault), None)
    return faulty or step
