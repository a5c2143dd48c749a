"""What there is to check in a document: each link of each formula, read in its context."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from theorems.notation.documents import wording
from theorems.notation.documents.introductions import Introductions, arithmetic_in
from theorems.notation.documents.passages import MOST_LINES, Mention, Passage, Passages
from theorems.notation.documents.pieces import Comment, Piece
from theorems.notation.documents.scopes import Premise, Scopes, subjects_of
from theorems.notation.errors import NotationError
from theorems.notation.latex.context import Context
from theorems.notation.latex.items import Row, items_in, shape
from theorems.notation.latex.links import Link, head_of
from theorems.notation.latex.macros import FAILURE, NOT_FOUND
from theorems.notation.latex.names import Names
from theorems.notation.latex.reading import Reading, Surroundings, read_link
from theorems.notation.latex.sorts import Sorts
from theorems.notation.latex.tokens import Unread, spelled
from theorems.notation.latex.usage import Usage, key_of
from theorems.terms.statement import Statement
from theorems.terms.term import Term
from theorems.terms.text import to_text

_MOST_TAKEN = 12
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
    is_unsure: bool = False  # whether the doubt also holds against a proof
    with_prose: Reading | None = None  # under its own comment and what the prose adds to that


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
    missing: str = ""  # the file that an input names, if this stands for one that is not found


@dataclass(frozen=True)
class _Setting:
    """What a passage gives to each of its formulas."""

    scopes: Scopes
    usage: tuple[Usage, ...]
    sorts: Sorts
    arithmetic: str  # the words or the set by which its signs may have another meaning


def excerpts_of(pieces: Iterable[Piece]) -> Iterator[Excerpt]:
    passages = Passages(pieces)
    reported: set[Comment] = set()
    for setting in _settings(passages.all):
        for mention in setting.scopes.passage.mentions:
            try:
                yield _excerpt(mention, setting)
            except _BadComment as bad:
                if bad.comment not in reported:
                    yield _unreadable(bad.comment, bad.message)
                reported.add(bad.comment)
                yield _skipped(mention, "its `thm:` comment cannot be read")
    for comment in passages.stray[:1]:
        yield _unreadable(comment, "no formula follows this comment: move it above its formula")


def _settings(passages: list[Passage]) -> Iterator[_Setting]:
    everywhere = Usage.of(row for passage in passages for row in passage.rows)
    introductions = Introductions()
    theorems: dict[Passage | None, tuple[list[Premise], str]] = {}
    lasting: dict[int, str] = {}  # by section
    for passage in passages:
        inherited, arithmetic = theorems.get(passage.inherited, ([], ""))
        scopes = Scopes(passage, inherited)
        arithmetic = arithmetic_in(passage) or arithmetic or lasting.get(passage.heading, "")
        if arithmetic and (wording.LASTING.search(passage.prose) or not passage.mentions):
            lasting[passage.heading] = arithmetic
        if passage.is_theorem:
            theorems[passage] = scopes.hypotheses(), arithmetic
        usage = Usage.of(passage.rows), everywhere
        yield _Setting(scopes, usage, introductions.sorts_of(passage), arithmetic)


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


def _excerpt(mention: Mention, setting: _Setting) -> Excerpt:
    if mention.problem.endswith(NOT_FOUND):
        missing = mention.problem.removesuffix(NOT_FOUND)
        return replace(_skipped(mention, mention.problem), missing=missing)
    if any(map(_is_skip, mention.comments or mention.section)):
        return _skipped(mention, "a comment asks to skip it")
    lines = {c.text: c for c in (*mention.section, *mention.comments) if not _is_skip(c)}
    context = _context(tuple(lines.values()))
    if not mention.formula.links:
        why = "it is a condition" if mention.is_condition else "it is not a relation"
        return _skipped(mention, mention.problem or why)
    questions = (_asked(link, mention, context, setting) for link in mention.formula.links)
    return replace(_described(mention), questions=tuple(questions))


def _asked(link: Link, mention: Mention, context: Context, setting: _Setting) -> Question:
    scopes, is_own = setting.scopes, bool(mention.comments)
    # Under its own comment, a letter is a number unless the document says otherwise.
    sorts = replace(setting.sorts, capitals=None) if is_own else setting.sorts
    alone = Surroundings(usage=setting.usage, sorts=sorts)
    quantified = set().union(*map(subjects_of, link.quantified))
    premises = [
        premise
        for premise in scopes.at(mention)
        if premise.subjects.isdisjoint(quantified) or not premise.conditions
    ]
    opening, _ = scopes.sentence_at(mention.span[0])
    closest = [p for p in premises if p.start >= opening and p not in scopes.inherited]
    nearby = [_offered(premises, alone), _offered(closest, alone), alone]
    has_names = bool(_letters(link.row) - ({"e", "pi"} - context.shapes.keys()))
    # Plain arithmetic is the same in any section.
    context = context if has_names or is_own else Context()
    if any(not comment.text.startswith("by ") for comment in mention.comments):
        question = _question(link, mention, context, [alone])
        if not question.readings:
            return question
        wider = read_link(link, context, nearby[0], by_convention=False)
        is_wider = set(wider.added) != set(question.readings[0].added)
        doubt = _left_out(link, context, premises, premises, alone)
        return replace(question, with_prose=wider if is_wider else None, doubt=doubt)
    question = _question(link, mention, context, nearby)
    if not question.readings:
        return question
    if setting.arithmetic and not is_own:
        doubt = f'the prose has "{setting.arithmetic}", so its signs may not be those of the reals'
        return replace(question, doubt=doubt, is_unsure=True)
    doubt = "" if is_own else wording.doubt_of(scopes.prose, mention.span, has_names)
    if has_names and not doubt and (is_own or not question.readings[0].open_names):
        _, closing = scopes.sentence_at(mention.span[0])
        others = [p for p in scopes.near(opening) if p.span[0] < closing and p.mention != mention]
        doubt = _left_out(link, context, [*scopes.inherited, *others], premises, alone)
    return replace(question, doubt=doubt)


def _is_skip(comment: Comment) -> bool:
    """A reason may follow the word."""
    return bool(re.match(r"skip\b", comment.text))


def _letters(row: Row) -> set[str]:
    return {x.text for x in items_in(row) if x.kind == "name" and x.font != "operator"}


def _left_out(
    link: Link, context: Context, nearby: list[Premise], taken: list[Premise], alone: Surroundings
) -> str:
    """A doubt, if the prose puts a condition on the link's names that no reading takes."""
    for premise in nearby:
        if not (other := premise.mention) or not other.is_condition:
            continue
        rows = [k.row for k in other.formula.links if k not in premise.definitions]
        is_lost = bool(other.problem)
        for row in rows or other.formula.premises:
            if not _letters(row) & _letters(link.row):
                continue
            if premise not in taken:
                return f"the condition on line {other.math.line} may or may not hold here"
            try:
                around = replace(alone, conditions=(row,))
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
        names = Names(context, Usage())
        with contextlib.suppress(Unread):
            head = None if context.shape_of(names.label(head, head.sub)) else head
    kind = "a definition" if head or link.sign.text == ":=" else ""
    kind = kind or "a condition" * (mention.is_condition and not is_own)
    try:
        if kind:
            reading = read_link(link, context, nearby[-1], by_convention=False)
            (claim,) = reading.block.statement.conclusions
            return Question(line, skipped=f"it is {kind}", as_read=to_text(claim), is_aside=True)
        readings: dict[str, Reading] = {}
        for around in nearby:
            try:
                reading = read_link(link, context, around, by_convention=not is_own)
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


def _offered(premises: list[Premise], alone: Surroundings) -> Surroundings:
    conditions = {shape(row): row for premise in premises for row in premise.conditions}
    # A later definition replaces an earlier one, even if it cannot be read.
    latest = {(key_of(k.left[0]), len(k.left)): k for p in premises for k in p.definitions}
    laws = [premise.law for premise in premises if premise.law]
    return replace(
        alone,
        conditions=tuple(conditions.values())[-_MOST_TAKEN:],
        definitions=tuple(k for p in premises for k in p.definitions if k in latest.values())[
            -_MOST_TAKEN:
        ],
        law=laws[0] if laws else None,
    )
