"""A false variant as a lesson: what was changed, and the case that refutes the result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from theorems.library import Variant
from theorems.library.experiments import Experiment
from theorems.library.properties import VariantOutcome
from theorems.site.articles import Article
from theorems.site.prose import Line, introduced, line_of
from theorems.terms.latex import printer_of
from theorems.terms.statement import Statement


@dataclass(frozen=True)
class Change:
    words: str
    lines: list[Line]


@dataclass(frozen=True)
class Lesson:
    """An edit has `changes`, a false block only its `statement`, and an experiment neither."""

    outcome: VariantOutcome
    part: str = ""
    changes: Sequence[Change] = ()
    statement: Statement | None = None
    experiment: Experiment | None = None


def lessons_of(article: Article) -> dict[str, list[Lesson]]:
    """By what they teach, since several parts of an entry may teach the same."""
    if not (article.tests and article.tests.variants):
        return {}
    statements = {part.block.name: part.block.statement for part in article.parts}
    false: list[Variant | Experiment] = [*article.entry.variants]
    false += [experiment for experiment in article.entry.experiments if experiment.teaches]
    lessons: dict[str, list[Lesson]] = {}
    for claim, found in zip(false, article.tests.variants, strict=True):
        if isinstance(claim, Experiment):
            lesson = Lesson(found, experiment=claim)
        else:
            changes = _changes(statements[claim.block], claim) if claim.old else []
            lesson = Lesson(found, claim.part, changes, claim.statement)
        lessons.setdefault(claim.teaches, []).append(lesson)
    return lessons


def _changes(original: Statement, variant: Variant) -> list[Change]:
    """Found by comparing the two statements, since an edit of the text can cut through a term."""
    before, after = _lines(original), _lines(variant.statement)
    gone = [line for line in before[0] if line not in after[0]]
    new = [line for line in after[0] if line not in before[0]]
    claimed = [line for line in after[1] if line not in before[1]]
    changes = [
        Change("Replace" if new else "Drop", gone),
        Change("with" if gone else "Add", new),
        Change("and claim" if gone or new else "Claim instead", claimed),
    ]
    return [change for change in changes if change.lines]


def _lines(statement: Statement) -> tuple[list[Line], list[Line]]:
    printer = printer_of(statement)
    context = [Line(*introduced(line, printer)) for line in statement.declarations]
    context += [line_of(term, printer) for term in statement.hypotheses]
    return context, [line_of(term, printer) for term in statement.conclusions]
