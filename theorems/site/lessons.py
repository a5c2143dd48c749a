"""A false variant as a lesson: what was changed, and the case that refutes the result."""

from __future__ import annotations

import re
from dataclasses import dataclass

from theorems.library import Variant
from theorems.library.properties import VariantOutcome
from theorems.site.articles import Article
from theorems.site.prose import Line, introduced, line_of
from theorems.terms.latex import printer_of
from theorems.terms.statement import Statement

_NAME = re.compile(r"([^\W\d][\w']*)(?:\[(\w+)\])?")


@dataclass(frozen=True)
class Change:
    words: str
    lines: list[Line]


@dataclass(frozen=True)
class Lesson:
    part: str
    changes: list[Change]
    outcome: VariantOutcome


def lessons_of(article: Article) -> dict[str, list[Lesson]]:
    """By what they teach, since several parts of an entry may teach the same."""
    if not (article.entry and article.tests and article.tests.variants):
        return {}
    statements = {part.block.name: part.block.statement for part in article.parts}
    lessons: dict[str, list[Lesson]] = {}
    for variant, found in zip(article.entry.variants, article.tests.variants, strict=True):
        lesson = Lesson(variant.part, _changes(statements[variant.block], variant), found)
        lessons.setdefault(variant.teaches, []).append(lesson)
    return lessons


def name_latex(key: str, statement: Statement) -> str:
    """A key of a described case, such as `(X[i], Y[i])`."""
    printer = printer_of(statement)

    def typeset(found: re.Match[str]) -> str:
        name = printer.name(found[1])
        return f"{{{name}}}_{{{found[2]}}}" if found[2] else name

    return _NAME.sub(typeset, key)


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
