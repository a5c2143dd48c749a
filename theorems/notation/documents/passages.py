"""Each formula of a document with what bears on it: comments, and the prose around it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from theorems.notation.documents import wording
from theorems.notation.documents.pieces import (
    ITEM,
    Break,
    Closing,
    Comment,
    Heading,
    Math,
    Opening,
    Piece,
    Prose,
)
from theorems.notation.latex.chains import Formula, parted
from theorems.notation.latex.items import Row, has_relation, items_in
from theorems.notation.latex.layout import lay_out
from theorems.notation.latex.links import is_bound
from theorems.notation.latex.symbols import RELATIONS, SPELLINGS
from theorems.notation.latex.tokens import Unread

# Of context for one formula.
MOST_LINES = 100


@dataclass
class Mention:
    """A formula that may state a relation. `row` is empty if a `problem` kept it from a layout."""

    math: Math
    row: Row
    formula: Formula
    problem: str
    span: tuple[int, int]  # in its passage's prose
    is_condition: bool = False
    comments: list[Comment] = field(default_factory=list)
    section: tuple[Comment, ...] = ()


@dataclass(eq=False)
class Passage:
    """A theorem, or a paragraph with its displays. `inherited` is the theorem above a proof."""

    mentions: list[Mention] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)  # of the rows, in the prose
    inherited: Passage | None = None
    heading: int = 0  # how many stand above it
    is_theorem: bool = False
    is_proof: bool = False
    is_apart: bool = False  # it is a remark, an example or the like
    texts: list[str] = field(default_factory=list)
    length: int = 0

    def write(self, text: str) -> None:
        text = re.sub(r"\s+", " ", text)
        self.texts.append(text)
        self.length += len(text)

    @cached_property
    def prose(self) -> str:
        """With a mark in each formula's place."""
        return "".join(self.texts)


class Passages:
    """`stray` has the comments that no formula follows."""

    def __init__(self, pieces: Iterable[Piece]):
        self.all = [Passage()]
        self.stray: list[Comment] = []
        self._sections: list[tuple[int, Comment]] = []
        self._level, self._depth, self._headings = -1, 0, 0
        self._since: list[str] = []  # the prose since the last formula
        self._fresh = 0  # how many of the sections' comments nothing has followed yet
        self._after_display = self._is_broken = self._is_parted = False
        self._theorem: Passage | None = None
        for is_prose, run in groupby(pieces, lambda piece: isinstance(piece, Prose)):
            if is_prose:
                self._prose("".join(piece.text for piece in run if isinstance(piece, Prose)))
            else:
                for piece in run:
                    self._take(piece)
        for passage in self.all:
            _move_comments_to_claims(passage)

    def _start(self, inherited: Passage | None = None) -> None:
        self.all.append(Passage(inherited=inherited, heading=self._headings))
        self._since, self._is_broken, self._after_display = [], False, False

    def _prose(self, text: str) -> None:
        text = text.replace(wording.FORMULA, " ")
        if words := text.strip():
            # "where x > 0" goes on from a display, even after an empty line.
            if self._is_broken and not (self._after_display and words[0].islower()):
                self._start()
            elif (self._after_display or self._is_parted) and words[0].isupper():
                self._stop()
            self._is_parted = False
            self._is_broken, self._after_display, self._fresh = False, False, 0
        self._since.append(text)
        self.all[-1].write(text)

    def _stop(self) -> None:
        """End a sentence that lacks its full stop."""
        passage = self.all[-1]
        if not "".join(passage.texts[-3:]).rstrip().endswith("."):
            passage.write(" . ")

    def _take(self, piece: Piece) -> None:
        match piece:
            case Break(firm) if firm or not self._depth:
                self._is_broken = True
                if firm:
                    self._start()
            case Break():
                self._is_parted = True
                self.all[-1].write(" ")
            case Heading(level):
                # A comment just above a heading is about that heading's section.
                above = len(self._sections) - self._fresh
                self._sections = [
                    (min(k, level), comment)
                    for place, (k, comment) in enumerate(self._sections)
                    if k < level or place >= above
                ]
                self._level, self._depth, self._fresh = level, 0, 0
                self._headings, self._theorem = self._headings + 1, None
                self._start()
            case Opening() | Closing() if self._depth > isinstance(piece, Closing):
                self._depth += 1 if isinstance(piece, Opening) else -1
                self.all[-1].write(ITEM.text)
            case Opening(is_proof, is_apart):
                self._depth = 1
                self._start(self._theorem if is_proof and not is_apart else None)
                self._theorem = self._theorem if is_proof or is_apart else self.all[-1]
                self.all[-1].is_theorem, self.all[-1].is_proof = not is_proof, is_proof
                self.all[-1].is_apart = is_apart
            case Closing() if self._depth:
                self._depth = 0
                self._start()
            case Comment(text):
                if not piece.is_sectional:
                    self.stray.append(piece)
                elif text == "end":
                    innermost = max((k for k, _ in self._sections), default=0)
                    self._sections = [(k, c) for k, c in self._sections if k < innermost]
                    self._fresh = 0
                elif len(self._sections) <= MOST_LINES:
                    self._sections.append((self._level, piece))
                    self._fresh += 1
            case Math():
                self._formula(piece)

    def _formula(self, math: Math) -> None:
        if self._is_broken and not math.is_display:
            self._start()
        passage, before = self.all[-1], "".join(self._since)
        self._since, self._fresh = [], 0
        self._is_broken, self._after_display = False, math.is_display
        try:
            row, problem = lay_out(list(math.tokens)), ""
        except Unread as why:
            row, problem = (), str(why)
        passage.rows.append(row)
        start = passage.length
        passage.write(wording.mark_of(row))
        passage.spans.append(span := (start, passage.length))
        signs = (SPELLINGS.get(token.text, token.text) in RELATIONS for token in math.tokens)
        if has_relation(row) or (problem and any(signs)) or (math.is_display and (row or problem)):
            mention = Mention(math, row, parted(row), problem, span)
            adjacent = [m for m in passage.mentions[-1:] if m.span in passage.spans[-2:]]
            _classify(mention, " ".join(before.split())[-100:], adjacent)
            mention.comments, self.stray = self.stray, []
            mention.section = tuple(comment for _, comment in self._sections)
            passage.mentions.append(mention)


def _classify(mention: Mention, before: str, previous: list[Mention]) -> None:
    """Tell a condition from a claim, by the words before it and then by its shape."""
    links = mention.formula.links
    joined = previous[0] if previous and wording.JOINING.fullmatch(before) else None
    is_chain = mention.math.is_display and len(links) > 1
    has_names = any(x.kind == "name" and x.font != "operator" for x in items_in(mention.row))
    cue = wording.CONDITION if has_names and not is_chain else wording.SUPPOSITION
    # "Then x <= 1" is a claim, and must not serve as a hypothesis of its own proof.
    is_concluded = bool(wording.CONCLUSION.search(before))
    is_concluded &= all(link.sign.text not in ("=", r"\in") for link in links)
    mention.is_condition = bool(
        cue.search(before)
        or (joined and joined.is_condition)
        or (_only_bounds(mention) and not (is_concluded and links))
    )


def _only_bounds(mention: Mention) -> bool:
    links = mention.formula.links
    if not links:
        return bool(mention.formula.premises)
    return all(is_bound(link.row) and not link.quantified for link in links)


def _move_comments_to_claims(passage: Passage) -> None:
    """Above "for $x > 0$ we have ...", a comment is about the claim, not about `x > 0`."""
    claim = None
    for mention in reversed(passage.mentions):
        if not mention.is_condition:
            claim = mention
        elif claim and not mention.math.is_display:
            claim.comments[:0], mention.comments = mention.comments, []
