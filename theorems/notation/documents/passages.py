"""Each formula of a document with what bears on it: comments, and the prose around it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from theorems.notation.documents.pieces import (
    Break,
    Closing,
    Comment,
    Heading,
    Math,
    Opening,
    Piece,
    Prose,
)
from theorems.notation.latex.chains import ASSUMING, CONDITIONING, Formula, is_bound, parted
from theorems.notation.latex.items import Row, has_relation, items_in
from theorems.notation.latex.layout import lay_out
from theorems.notation.latex.symbols import RELATIONS, SPELLINGS
from theorems.notation.latex.tokens import Unread

_CUE = re.compile(rf"\b(?:{CONDITIONING})(?: (?:some|a|an|un|une|que|that))?[\s:]*$", re.IGNORECASE)
_SUPPOSING = re.compile(rf"\b(?:{ASSUMING})\b[\s:]*$", re.IGNORECASE)
_JOINING = re.compile(r"[\s,]*(?:and|et)\s*")
_SENTENCE_END = re.compile(r"(?<!\b\w)[.!?](?:\s|$)|^\. ")


@dataclass
class Mention:
    """A formula that may state a relation. `row` is empty if `problem` kept it from being laid out."""

    math: Math
    row: Row
    formula: Formula
    problem: str
    sentence: int
    is_condition: bool = False
    comments: list[Comment] = field(default_factory=list)
    section: tuple[Comment, ...] = ()


@dataclass
class Passage:
    """A theorem, or a paragraph with its displays. `inherited` is the theorem above a proof."""

    mentions: list[Mention] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    prose: str = ""
    inherited: Passage | None = None


class Passages:
    """`stray` has the comments that no formula follows."""

    def __init__(self, pieces: Iterable[Piece]):
        self.all = [Passage()]
        self.stray: list[Comment] = []
        self._sections: list[tuple[int, Comment]] = []
        self._level, self._depth, self._sentence = -1, 0, 0
        self._since = ""  # the prose since the last formula
        self._after_display = self._is_broken = False
        self._theorem: Passage | None = None
        for piece in pieces:
            self._take(piece)
        for passage in self.all:
            _move_comments_to_claims(passage)

    def __iter__(self) -> Iterator[tuple[Mention, Passage]]:
        return ((mention, passage) for passage in self.all for mention in passage.mentions)

    def _start(self, inherited: Passage | None = None) -> None:
        self.all.append(Passage(inherited=inherited))
        self._since, self._is_broken, self._after_display = "", False, False
        self._sentence += 1

    def _take(self, piece: Piece) -> None:
        match piece:
            case Prose(text):
                if self._is_broken and text.strip():
                    # "where x > 0" goes on from a display, even after an empty line.
                    if not (self._after_display and text.lstrip()[0].islower()):
                        self._start()
                    self._is_broken = False
                self._after_display &= not text.strip()
                self._since += text
                self.all[-1].prose += text
            case Break(firm) if firm or not self._depth:
                self._is_broken = True
                if firm:
                    self._start()
            case Heading(level):
                self._sections = [(k, comment) for k, comment in self._sections if k < level]
                self._level, self._depth = level, 0
                self._start()
            case Opening(is_proof):
                self._depth += 1
                if self._depth == 1:
                    self._start(self._theorem if is_proof else None)
                    self._theorem = self._theorem if is_proof else self.all[-1]
            case Closing() if self._depth:
                self._depth -= 1
                if not self._depth:
                    self._start()
            case Comment(text, line, file):
                word, _, rest = text.partition(" ")
                if word != "section":
                    self.stray.append(piece)
                elif rest == "end":
                    self._sections = [(k, c) for k, c in self._sections if k < self._level]
                else:
                    self._sections.append((self._level, Comment(rest, line, file)))
            case Math():
                self._formula(piece)

    def _formula(self, math: Math) -> None:
        if self._is_broken and not math.is_display:
            self._start()
        passage, before = self.all[-1], " ".join(self._since.split())
        self._sentence += bool(_SENTENCE_END.search(self._since))
        self._since, self._is_broken, self._after_display = "", False, math.is_display
        try:
            row, problem = lay_out(list(math.tokens)), ""
        except Unread as why:
            row, problem = (), str(why)
        passage.rows.append(row)
        signs = (SPELLINGS.get(token.text, token.text) in RELATIONS for token in math.tokens)
        if has_relation(row) or (problem and any(signs)) or (math.is_display and (row or problem)):
            mention = Mention(math, row, parted(row), problem, self._sentence)
            goes_on = bool(_JOINING.fullmatch(before)) and any(
                m.is_condition for m in passage.mentions[-1:]
            )
            is_closed = not any(x.kind == "name" and x.font != "operator" for x in items_in(row))
            is_chain = math.is_display and len(mention.formula.links) > 1
            cue = _SUPPOSING if is_closed or is_chain else _CUE
            mention.is_condition = bool(cue.search(before)) or goes_on or _only_bounds(mention)
            mention.comments, self.stray = self.stray, []
            mention.section = tuple(comment for _, comment in self._sections)
            passage.mentions.append(mention)
        self._sentence += any(item.is_sign(".") for item in row[-1:])


def _only_bounds(mention: Mention) -> bool:
    links = mention.formula.links
    if not links:
        return bool(mention.formula.premises)
    return all(is_bound(link.row) and not link.quantified for link in links)


def _move_comments_to_claims(passage: Passage) -> None:
    """Above "for $x > 0$ we have ...", a comment is about the claim, not about `x > 0`."""
    for place, mention in enumerate(passage.mentions):
        claims = (m for m in passage.mentions[place + 1 :] if not m.is_condition)
        is_passed = mention.is_condition and not mention.math.is_display
        if mention.comments and is_passed and (claim := next(claims, None)):
            claim.comments, mention.comments = mention.comments + claim.comments, []
