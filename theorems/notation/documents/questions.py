"""What there is to check in a document: each link of each formula, read in its context."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from theorems.notation.documents import wording
from theorems.notation.documents.passages import MOST_LINES, Mention, Passage, Passages
from theorems.notation.documents.pieces import Comment, Piece
from theorems.notation.errors import NotationError
from theorems.notation.latex.context import Context
from theorems.notation.latex.habits import Habits
from theorems.notation.latex.items import Row, items_in, shape
from theorems.notation.latex.links import Link, head_of, is_bound
from theorems.notation.latex.macros import FAILURE
from theorems.notation.latex.names import Names
from theorems.notation.latex.reading import Reading, Surroundings, read_link
from theorems.notation.latex.tokens import Unread, spelled
from theorems.terms.statement import Statement
from theorems.terms.term import Term
from theorems.terms.text import to_text

_MOST_TAKEN = 12
_NEARBY = 50
_MIRRORED = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}


@dataclass(frozen=True)
class Question:
    """One link. It has `readings`, from the most context to the least, or a reason to skip."""

    line: int
    readings: tuple[Reading, ...] = ()
    skipped: str = ""
    as_read: str = ""  # of a link that is read and claims nothing
    is_aside: bool = False  # a definition or a condition
    is_authored: bool = False  # whether the author said what its names are
    doubt: str = ""  # why a failure would not refute what the author says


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
    for passage in passages.all:
        habits = Habits.of(passage.rows), everywhere
        for place, mention in enumerate(passage.mentions):
            try:
                yield _excerpt(passage, place, habits)
            except _BadComment as bad:
                if bad.comment not in reported:
                    yield _unreadable(bad.comment, bad.message)
                reported.add(bad.comment)
                yield _skipped(mention, "its `thm:` comment cannot be read")
    for comment in passages.stray[:1]:
        yield _unreadable(comment, "no formula follows this comment: move it above its formula")


class _BadComment(Exception):
    def __init__(self, comment: Comment, message: str):
        self.comment, self.message = comment, message


def _unreadable(comment: Comment, message: str) -> Excerpt:
    error = NotationError(message, comment.line)
    return Excerpt("comment", comment.line, comment.file, f"thm: {comment.text}", error=error)


def _described(mention: Mention) -> Excerpt:
    math = mention.math
    source = spelled(token for token in math.tokens if not token.text.startswith(FAILURE))
    label = re.search(r"\\label ?\{([^{}]*)\}", source)
    name = label[1] if label else math.place or "formula"
    return Excerpt(name, math.line, math.file, source, math.is_display)


def _skipped(mention: Mention, why: str) -> Excerpt:
    return replace(_described(mention), questions=(Question(mention.math.line, skipped=why),))


@lru_cache(maxsize=100)
def _context(comments: tuple[Comment, ...]) -> Context:
    if len(comments) > MOST_LINES:
        raise _BadComment(comments[MOST_LINES], f"a context has at most {MOST_LINES} lines")
    context = Context(tuple(comment.text for comment in comments))
    for comment in comments:
        if comment.text.startswith("show "):
            raise _BadComment(comment, "the formula is what is shown: remove this line")
    try:
        _ = context.shapes
    except NotationError as error:
        raise _BadComment(comments[min(error.line, len(comments)) - 1], error.message) from None
    return context


def _excerpt(passage: Passage, place: int, habits: tuple[Habits, ...]) -> Excerpt:
    mention = passage.mentions[place]
    if any(map(_is_skip, mention.comments or mention.section)):
        return _skipped(mention, "a comment asks to skip it")
    lines = {c.text: c for c in (*mention.section, *mention.comments) if not _is_skip(c)}
    context = _context(tuple(lines.values()))
    if not mention.formula.links:
        why = "it is a condition" if mention.is_condition else "it is not a relation"
        return _skipped(mention, mention.problem or why)
    others = [] if mention.comments else _neighbors(passage, place)
    nearby = [Surroundings(habits=habits)]
    if not mention.comments:
        # The whole passage up to the end of the formula's sentence, then that sentence.
        above = passage.inherited.prose[:5000] if passage.inherited else ""
        law = wording.law_of(above + passage.prose[:5000])
        same_sentence = [m for m in others if m.sentence == mention.sentence]
        nearby[:0] = [_offered(mentions, law, habits) for mentions in (others, same_sentence)]
    questions = []
    for link in mention.formula.links:
        has_names = bool(_letters(link.row) - ({"e", "pi"} - context.shapes.keys()))
        # Plain arithmetic is the same in any section.
        own = context if has_names or mention.comments else Context()
        question = _question(link, mention, own, nearby)
        if question.readings and not mention.comments:
            doubt = wording.doubt_of(passage.prose, mention.span, has_names)
            if has_names and not doubt and not question.readings[0].open_names:
                doubt = _left_out(link, own, others, habits)
            question = replace(question, doubt=doubt)
        questions.append(question)
    return replace(_described(mention), questions=tuple(questions))


def _is_skip(comment: Comment) -> bool:
    """A reason may follow the word."""
    return bool(re.match(r"skip\b", comment.text))


def _letters(row: Row) -> set[str]:
    return {x.text for x in items_in(row) if x.kind == "name" and x.font != "operator"}


def _left_out(
    link: Link, context: Context, others: list[Mention], habits: tuple[Habits, ...]
) -> str:
    """A doubt, if the prose puts a condition on the link's names that no reading takes."""
    for other in (m for m in others if m.is_condition):
        rows = [k.row for k in other.formula.links if not head_of(k) or is_bound(k.row)]
        is_lost = bool(other.problem)
        for row in rows or other.formula.premises:
            if _letters(row) & _letters(link.row):
                try:
                    around = Surroundings((row,), habits=habits)
                    is_lost |= not read_link(link, context, around, True).takes_from_prose
                except Unread:
                    is_lost = True
        if is_lost:
            return f"the condition on line {other.math.line} was not read"
    return ""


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
    if found[0].takes_from_prose and _restates(statement := found[0].block.statement):
        reason, claim = "it repeats a condition or definition nearby", statement.conclusions[0]
        return Question(line, skipped=reason, as_read=to_text(claim), is_aside=True)
    is_covered = bool(context.lines) and not found[-1].open_names
    return Question(line, found, is_authored=is_own or is_covered)


def _restates(statement: Statement) -> bool:
    """Whether the claim is one of its own hypotheses or definitions, so a proof says nothing."""
    (claim,) = statement.conclusions
    spellings = {claim, Term(_MIRRORED.get(claim.op, claim.op), claim.args[::-1])}
    given = {part for hypothesis in statement.hypotheses for part in hypothesis.subterms()}
    sides = statement.unfolded.conclusions[0].args
    is_name = any(
        side == name()
        for side in claim.args
        for name in statement.definitions
        if not name.arguments
    )
    return bool(spellings & given) or (claim.op == "eq" and is_name and sides[0] == sides[1])


def _neighbors(passage: Passage, place: int) -> list[Mention]:
    """The formulas that may bear on this one: its theorem's, and those up to its sentence's end."""
    mention = passage.mentions[place]
    window = passage.mentions[max(0, place - _NEARBY) : place + _NEARBY]
    # Outside a theorem, "if x > 1 then ..." says nothing of x in the next sentence.
    closed = {m.sentence for m in window if not m.is_condition and not passage.is_theorem}
    closed.discard(mention.sentence)
    return (passage.inherited.mentions[:_NEARBY] if passage.inherited else []) + [
        other
        for other in window
        if other is not mention and other.sentence <= mention.sentence
        if not (other.is_supposed and other.sentence in closed)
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
