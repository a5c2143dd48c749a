"""What there is to check in a document: each link of each formula, read in its context."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from theorems.notation.documents.passages import Mention, Passage, Passages
from theorems.notation.documents.pieces import Comment, Piece
from theorems.notation.errors import NotationError
from theorems.notation.latex.chains import Link, head_of, is_bound
from theorems.notation.latex.context import Context
from theorems.notation.latex.habits import Habits
from theorems.notation.latex.items import Row, shape
from theorems.notation.latex.names import Names
from theorems.notation.latex.reading import Reading, Surroundings, read_link
from theorems.notation.latex.tokens import Unread, spelled
from theorems.terms.text import to_text

_MOST_TAKEN = 12
_INDEPENDENT = re.compile(r"\b(?:(i\. ?i\. ?d|iid)|ind[eé]pend[ae]nt)", re.IGNORECASE)
_DENIAL = re.compile(r"\b(?:not|no|non|pas|plus|necessarily)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    """One link. It has `readings`, from the most context to the least, or a reason to be skipped."""

    line: int
    readings: tuple[Reading, ...] = ()
    skipped: str = ""
    as_read: str = ""  # of a link that is read and claims nothing
    is_aside: bool = False  # a definition or a condition
    is_authored: bool = False  # whether the author said what its names are


@dataclass(frozen=True)
class Excerpt:
    """A formula of a document. With an `error`, a comment could not be read instead."""

    name: str
    line: int
    file: str
    source: str = ""
    is_display: bool = False
    questions: tuple[Question, ...] = ()
    error: NotationError | None = None


def excerpts_of(pieces: Iterable[Piece]) -> Iterator[Excerpt]:
    passages = Passages(pieces)
    everywhere = Habits.of(row for passage in passages.all for row in passage.rows)
    reported: set[Comment] = set()
    habits: tuple[Passage | None, tuple[Habits, ...]] = None, ()
    for mention, passage in passages:
        comments = (*mention.section, *mention.comments)
        habits = (
            habits if habits[0] is passage else (passage, (Habits.of(passage.rows), everywhere))
        )
        try:
            yield _excerpt(mention, passage, comments, habits[1])
        except _BadComment as bad:
            if bad.comment not in reported:
                yield _unreadable(bad.comment, bad.message)
            reported.add(bad.comment)
            why = Question(mention.math.line, skipped="its `thm:` comment cannot be read")
            yield replace(_described(mention), questions=(why,))
    for comment in passages.stray[:1]:
        yield _unreadable(comment, "no formula follows this comment: move it above its formula")


class _BadComment(Exception):
    def __init__(self, comment: Comment, message: str):
        self.comment, self.message = comment, message


def _unreadable(comment: Comment, message: str) -> Excerpt:
    error = NotationError(message, comment.line)
    return Excerpt("comment", comment.line, comment.file, f"thm: {comment.text}", error=error)


def _described(mention: Mention) -> Excerpt:
    math, source = mention.math, spelled(mention.math.tokens)
    label = re.search(r"\\label ?\{([^{}]*)\}", source)
    name = label[1] if label else math.place or "formula"
    return Excerpt(name, math.line, math.file, source, math.is_display)


@lru_cache(maxsize=100)
def _context(comments: tuple[Comment, ...]) -> Context:
    context = Context(tuple(comment.text for comment in comments))
    for comment in comments:
        if comment.text.startswith("show "):
            raise _BadComment(comment, "the formula is what is shown: remove this line")
    try:
        _ = context.shapes
    except NotationError as error:
        raise _BadComment(comments[min(error.line, len(comments)) - 1], error.message) from None
    return context


def _excerpt(
    mention: Mention, passage: Passage, comments: tuple[Comment, ...], habits: tuple[Habits, ...]
) -> Excerpt:
    described, line = _described(mention), mention.math.line
    is_own = bool(mention.comments)
    if any(c.text == "skip" for c in (mention.comments if is_own else comments)):
        return replace(described, questions=(Question(line, skipped="a comment asks to skip it"),))
    distinct = {comment.text: comment for comment in comments if comment.text != "skip"}
    context = _context(tuple(distinct.values()))
    if not mention.formula.links:
        why = mention.problem or (
            "it is a condition" if mention.is_condition else "it is not a relation"
        )
        return replace(described, questions=(Question(line, skipped=why),))
    nearby = [Surroundings(habits=habits)] if is_own else _surroundings(mention, passage, habits)
    questions = tuple(_question(link, mention, context, nearby) for link in mention.formula.links)
    return replace(described, questions=questions)


def _question(
    link: Link, mention: Mention, context: Context, nearby: list[Surroundings]
) -> Question:
    line, is_own, head = link.sign.line, bool(mention.comments), head_of(link)
    if head is not None and link.sign.text == "=":
        names = Names(context, Habits())
        with contextlib.suppress(Unread):
            head = None if context.shape_of(names.label(head, head.sub)) else head
    kind = "a definition" if head or link.sign.text == ":=" else ""
    kind = kind or "a condition" * (mention.is_condition and not is_own)
    try:
        if kind:
            reading = read_link(link, context, nearby[-1], by_custom=False)
            (claim,) = reading.block.statement.conclusions
            return Question(line, skipped=f"it is {kind}", as_read=to_text(claim), is_aside=True)
        readings: dict[str, Reading] = {}
        for around in nearby:
            try:
                reading = read_link(link, context, around, by_custom=not is_own)
            except Unread:
                if not readings:
                    raise
                break
            readings[reading.block.source] = reading
            if not reading.takes_from_prose:
                break
    except Unread as why:
        return Question(
            line, skipped=f"it is {kind}, and {why}" if kind else str(why), is_aside=bool(kind)
        )
    found = tuple(readings.values())
    is_covered = bool(mention.section) and not found[-1].open_names
    return Question(line, found, is_authored=is_own or is_covered)


def _surroundings(
    mention: Mention, passage: Passage, habits: tuple[Habits, ...]
) -> list[Surroundings]:
    """The whole passage up to the end of the formula's sentence, then that sentence, then nothing."""
    earlier = passage.inherited.mentions if passage.inherited else []
    place = next(k for k, other in enumerate(passage.mentions) if other is mention)
    window = [*earlier, *passage.mentions[max(0, place - 50) : place + 50]]
    others = [m for m in window if m is not mention and m.sentence <= mention.sentence]
    others = [m for m in others if shape(m.row) != shape(mention.row)]
    prose = (passage.inherited.prose if passage.inherited else "") + passage.prose[:5000]
    law = _law(prose)
    same_sentence = [m for m in others if m.sentence == mention.sentence]
    return [
        _offered(others, law, habits),
        _offered(same_sentence, law, habits),
        Surroundings(habits=habits),
    ]


def _offered(mentions: list[Mention], law: str, habits: tuple[Habits, ...]) -> Surroundings:
    conditions: dict[str, Row] = {}
    definitions: list[Link] = []
    for mention in mentions:
        rows = list(mention.formula.premises) if not mention.formula.links else []
        for link in mention.formula.links:
            if head_of(link) and not is_bound(link.row):
                definitions.append(link)
            elif mention.is_condition and (not link.problem or link.sign.text == r"\in"):
                rows.append(link.row)
        conditions |= {shape(row): row for row in rows}
    kept = tuple(conditions.values())[-_MOST_TAKEN:], tuple(definitions[-_MOST_TAKEN:])
    return Surroundings(*kept, law, habits)


def _law(prose: str) -> str:
    found = _INDEPENDENT.search(prose)
    if not found or _DENIAL.search(prose[max(0, found.start() - 40) : found.start()]):
        return ""
    return "iid" if found[1] or "identi" in prose[found.end() : found.end() + 30] else "independent"
