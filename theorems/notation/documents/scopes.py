"""How far each condition or definition in the prose reaches.

It reaches forward, and back only to the formula that it is attached to, as by "where". Only a
theorem's hypothesis and the declaration of a new name last. Anything else may be one case among
others, and goes on only across words that are known to stay in that case.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from theorems.notation.documents import wording
from theorems.notation.documents.passages import Mention, Passage
from theorems.notation.latex.hypotheses import variables_of
from theorems.notation.latex.items import Row, has_relation, is_name, items_in, shape
from theorems.notation.latex.links import Link, head_of, is_bound, is_value
from theorems.notation.latex.reading import Law
from theorems.notation.latex.usage import key_of

# How many formulas, and how many characters, are looked through on each side.
NEARBY, _SIGHT = 50, 400
# What opens an argument far more often than a case: `t > 0`, `n \ge 1`, `0 < p < 1`.
_DOMAIN = re.compile(
    r".* > 0|.*_\{[ij]\} \\ge 0|[nmkdNT] \\ge [12]|0 (?:<|\\le) .* (?:<|\\le) 1"
    r"|.* \\in (?:double.*|[(\[] [)\]]\{0 , 1\})"
)
_ORDERS = {"<": "<", r"\le": "<=", "=": "=", r"\ne": "<>", r"\ge": ">=", ">": ">"}
_MIRRORED = str.maketrans("<>", "><")


@dataclass(eq=False)
class Premise:
    """What the prose states at `span`. It holds from `start` up to `end` of that prose."""

    span: tuple[int, int]
    mention: Mention | None = None  # None for a word such as "independent"
    law: Law | None = None
    start: int = 0
    end: int = 0
    is_derived: bool = False  # it is concluded, not supposed

    @property
    def links(self) -> tuple[Link, ...]:
        return self.mention.formula.links if self.mention else ()

    @cached_property
    def definitions(self) -> list[Link]:
        return [link for link in self.links if head_of(link) and not is_bound(link.row)]

    @cached_property
    def conditions(self) -> list[Row]:
        if not (self.mention and self.mention.is_condition):
            return []
        links = (k for k in self.links if k not in self.definitions)
        rows = [k.row for k in links if not k.problem or k.sign.text == r"\in"]
        return rows if self.links else list(self.mention.formula.premises)

    @cached_property
    def subjects(self) -> set[str]:
        """The names that it defines or puts a condition on."""
        found = {key_of(link.left[0]) for link in self.definitions}
        return found.union(*map(subjects_of, self.conditions))

    @cached_property
    def is_value(self) -> bool:
        return any(map(is_value, self.links))

    def covers(self, place: int) -> bool:
        return self.start <= place < self.end and place != self.span[0]


def subjects_of(row: Row) -> set[str]:
    return set(map(key_of, variables_of(row))) or _names_in(row)


def _names_in(row: Row) -> set[str]:
    return {key_of(x) for x in items_in(row) if x.kind == "name" and x.font != "operator"}


class Scopes:
    """The premises of one passage. `inherited` are those of the theorem that it proves."""

    def __init__(self, passage: Passage, inherited: list[Premise]):
        self.passage, self.prose, self.inherited = passage, passage.prose, inherited
        self._marks: dict[re.Pattern[str], list[int]] = {}
        self.is_proof = passage.is_proof or bool(wording.PROOF.search(self.prose[:40]))
        self.claims = [m.span[0] for m in passage.mentions if not m.is_condition]
        self.starts = [m.span[0] for m in passage.mentions]
        stated = (Premise(m.span, m) for m in passage.mentions)
        self.premises = [
            p for p in stated if p.definitions or (p.mention and p.mention.is_condition)
        ]
        self.premises += self._laws()
        self.premises.sort(key=lambda premise: premise.span)
        self.places = [premise.span[0] for premise in self.premises]
        self._find_introductions()
        self._hosts: dict[int, tuple[Mention, bool]] = {}
        for premise in self.premises:
            self._delimit(premise)
        for premise in self.premises:
            self._confine(premise)

    def at(self, mention: Mention) -> list[Premise]:
        """Those that hold for a formula."""
        place = mention.span[0]
        end = self._after(wording.CLAUSE_END, place)
        kept = [p for p in self.inherited if self._reintroduced(p, 0) >= end]
        return kept + [p for p in self.near(place) if p.covers(place)]

    def near(self, place: int) -> list[Premise]:
        middle = bisect_left(self.places, place)
        return self.premises[max(0, middle - NEARBY) : middle + NEARBY]

    def hypotheses(self) -> list[Premise]:
        """Of a theorem: what is supposed for all of its claims."""
        if wording.EQUIVALENT.search(self.prose):
            return []
        supposed = [p for p in self.premises[:NEARBY] if not p.is_derived]
        places = {p.span[0] for p in supposed}
        claims = [place for place in self.claims[:NEARBY] if place not in places]
        last = len(self.prose.rstrip(" .\n")) - 1
        return [p for p in supposed if all(map(p.covers, claims or [last]))]

    def sentence_at(self, place: int) -> tuple[int, int]:
        return self._before(wording.SENTENCE_END, place), self._after(wording.SENTENCE_END, place)

    def _laws(self) -> Iterator[Premise]:
        spans, rows = self.passage.spans, self.passage.rows
        for span, word, is_of in islice(wording.laws_in(self.prose), NEARBY):
            first, last = (bisect_left(spans, (end, 0)) for end in self.sentence_at(span[0]))
            named = (row for row in rows[first:last] if is_bound(row) or not has_relation(row))
            letters = frozenset(x.text for row in named for x in items_in(row)) & set("XYZ")
            # In "Z is independent of X and Y", X and Y may depend on each other.
            if not is_of or len(letters) == 2:
                yield Premise(span, law=Law(word, letters))

    def _all(self, words: re.Pattern[str]) -> list[int]:
        if words not in self._marks:
            self._marks[words] = [found.start() for found in words.finditer(self.prose)]
        return self._marks[words]

    def _after(self, words: re.Pattern[str], place: int) -> int:
        return self._first(self._all(words), place)

    def _first(self, places: list[int], place: int) -> int:
        k = bisect_left(places, place)
        return places[k] if k < len(places) else len(self.prose)

    def _before(self, words: re.Pattern[str], place: int) -> int:
        k = bisect_left(self._all(words), place)
        return self._all(words)[k - 1] + 1 if k else 0

    def _lead(self, place: int) -> str:
        return self.prose[max(self._before(wording.CLAUSE_END, place), place - _SIGHT) : place]

    def _has_claim(self, start: int, end: int) -> bool:
        return self._first(self.claims, start) < min(end, len(self.prose))

    def _find_introductions(self) -> None:
        """Where the prose speaks of each name again, and where it takes it afresh."""
        self.spoken: dict[str, list[int]] = defaultdict(list)
        self.afresh: dict[str, list[int]] = defaultdict(list)
        above = self.passage.inherited.rows[:NEARBY] if self.passage.inherited else []
        self.first_seen = {name: -1 for row in above for name in _names_in(row)}
        for (place, _), row in zip(self.passage.spans, self.passage.rows, strict=True):
            for name in _names_in(row):
                self.first_seen.setdefault(name, place)
            if is_bound(row) or not has_relation(row):
                is_afresh = bool(wording.AFRESH.search(self._lead(place)))
                # "Let x > 0. Let x < 1." only adds a condition.
                is_afresh &= not has_relation(row) or self._has_claim(0, place)
                for name in map(key_of, variables_of(row)):
                    self.spoken[name].append(place)
                    self.afresh[name] += [place] * is_afresh

    def _reintroduced(self, premise: Premise, after: int) -> int:
        """Where one of its names next stands for something else."""
        places = self.spoken if premise.is_value and after else self.afresh
        found = (self._first(places[name], after) for name in premise.subjects)
        return min(found, default=len(self.prose))

    def _delimit(self, premise: Premise) -> None:
        place, after = premise.span
        opener = wording.opener_of(self._lead(place))
        host, is_its_own = self._host(premise) or (None, False)
        premise.start = host.span[0] if host else place
        is_defined = any(link.sign.text == ":=" for link in premise.links)
        is_stated = bool(host) or is_defined or opener not in ("", "then")
        premise.is_derived = not is_stated and (opener == "then" or bool(premise.definitions))
        is_denied = opener == "not" or wording.OR.match(self.prose, after)
        if is_its_own or (is_denied and not host):
            premise.end = after
        else:
            premise.end = self._cut(premise, self._reach(premise, opener, is_stated))

    def _reach(self, premise: Premise, opener: str, is_stated: bool) -> int:
        place, after = premise.span
        is_definition = bool(premise.definitions) and is_stated
        is_case = self._is_case(premise, opener, is_definition)
        # In a proof, only "let" is sure to bring in a name, and not to restrict one for a while.
        is_passing = self.is_proof and opener != "let" and not premise.definitions
        row = premise.mention.row if premise.mention else ()
        names = premise.subjects.difference(*(_names_in(x.sub) for x in items_in(row) if x.sub))
        is_new = all(self.first_seen.get(name, place) >= place for name in names)
        is_single = is_case or premise.is_value
        if is_single or is_passing or opener in ("if", "for"):
            ends = [self._turn(after), self._run_end(premise, opener, is_case)]
            is_free = opener not in ("let", "suppose") and place not in self._hosts
            if is_free and wording.POSTPOSED.search(self._lead(place)):
                ends += [self._after(wording.AND_SO, after), self._after(wording.CLAUSE_END, place)]
        else:
            ends = [len(self.prose) if is_definition else self._widening(after)]
        if is_single or not self._is_declared(premise, opener, is_new):
            is_opening = is_new and opener == "let" and not is_single
            last = self._digression(premise, is_opening or (opener == "for" and not is_single))
            if is_opening and _DOMAIN.fullmatch(shape(row)):
                last = max(last, self._after(wording.OPPOSITE, after))
            ends.append(last)
        return min(ends)

    def _is_declared(self, premise: Premise, opener: str, is_new: bool) -> bool:
        """Whether it is a theorem's hypothesis, or says what a new name stands for."""
        place, after = premise.span
        if self.passage.is_theorem and not (self.passage.is_apart or self._has_claim(0, place)):
            return True
        lead = self._lead(place)
        if premise.definitions or premise.law:
            return is_new and not premise.is_derived and wording.is_plain(lead)
        is_named = opener in ("let", "for", "") and wording.NAMED.search(lead)
        is_glossed = opener == "let" and wording.GLOSSED.match(self.prose, after)
        return is_new and bool(is_named or is_glossed)

    def _is_case(self, premise: Premise, opener: str, is_definition: bool) -> bool:
        """Notes seldom say where a case ends, so all that follows the first one may be in one."""
        opening, closing = self.sentence_at(premise.span[0])
        division = self._after(wording.DIVIDING, opening if is_definition else 0)
        is_supposed = opener == "suppose" and not (self.passage.is_theorem or is_definition)
        return (
            min(division, self._after(wording.SINGLING_OUT, opening)) < closing
            or (is_supposed and division < len(self.prose))
            or self._has_rival(premise, is_supposed)
        )

    def _widening(self, place: int) -> int:
        """Where the prose drops its conditions. "Otherwise" does, unless it answers an "if"."""
        otherwise = self._after(wording.OTHERWISE, place)
        is_answer = self._after(wording.IF, place) < otherwise
        return min(
            self._after(wording.WIDENING, place), len(self.prose) if is_answer else otherwise
        )

    def _digression(self, premise: Premise, may_wait: bool) -> int:
        """Where the prose may leave it: at an unknown word, once something was said under it.

        If it `may_wait`, it crosses one clause that has no claim.
        """
        is_said = is_saying = False
        place, after = premise.span
        at = after
        for found in islice(wording.TOKENS.finditer(self.prose, after), _SIGHT):
            at = found.start()
            if found["end"] or (found["joint"] and not premise.definitions):
                if is_saying and not (may_wait or self._has_claim(place, at)):
                    return at
                is_said, is_saying = is_said or is_saying, False
            elif found["unknown"]:
                if is_said:
                    return at
                is_saying = True
            elif self._has_claim(after, at + 1):
                is_said, is_saying = is_said or not premise.definitions, True
        return at + 1

    def _host(self, premise: Premise) -> tuple[Mention, bool] | None:
        """The claim that it is attached to, and whether it says nothing beyond that claim."""
        place, after = premise.span
        k = bisect_left(self.starts, place)
        if not k or self.starts[k - 1] < self._before(wording.CLAUSE_END, place):
            return None
        previous = self.passage.mentions[k - 1]
        gap = self.prose[previous.span[1] : place]
        rest = self.prose[after : min(after + _SIGHT, self._after(wording.CLAUSE_END, place))]
        word = wording.attachment(gap[:_SIGHT], None if premise.law else rest)
        is_its_own = word not in ("where", "and")
        # After a bare comma, or after ", and", anything but a bound may be a claim of its own.
        is_apart = gap.strip() in ("", ",") or (word == "and" and gap.lstrip().startswith(","))
        if word is None or (is_apart and not all(is_bound(k.row) for k in premise.links)):
            return None
        if previous.span[0] in self._hosts:
            host, was_its_own = self._hosts[previous.span[0]]
            self._hosts[place] = host, is_its_own or was_its_own
        elif not previous.is_condition and word != "and":
            self._hosts[place] = previous, is_its_own
        return self._hosts.get(place)

    def _has_rival(self, premise: Premise, is_supposed: bool) -> bool:
        """Whether another sentence excludes it, or goes back on what it only supposes."""
        opening, closing = self.sentence_at(premise.span[0])
        for other in self.near(opening):
            if other is premise or premise.subjects.isdisjoint(other.subjects):
                continue
            is_later = other.span[0] > closing
            pairs = ((a, b) for a in premise.links[:3] for b in other.links[:3])
            if (is_supposed and is_later) or any(_exclude(a, b) for a, b in pairs):
                return True
        return False

    def _run_end(self, premise: Premise, opener: str, is_case: bool) -> int:
        """The end of its clause, or of those that go on from it with "then" or the like."""
        place = premise.span[0]
        end = self._after(wording.CLAUSE_END, place)
        is_set = opener in ("let", "suppose")
        is_short = is_case or (premise.is_value and not is_set)
        if opener == "if" and (is_short or not self.passage.is_theorem):
            return end
        # A clause that ends with its conditions has yet to say what they are for.
        is_waiting = self.prose[place:end].rstrip(" ,").endswith(wording.FORMULA)
        for _ in range(NEARBY):
            following = self._after(wording.CLAUSE_END, end + 1)
            text, is_open = self.prose[end + 1 : following], not self._has_claim(place, end)
            if not text.isspace():
                goes_on = (
                    (is_open and is_waiting and is_set)
                    or (is_open and (is_waiting or is_set) and wording.THEN.match(text))
                    or (not is_short and wording.HENCE.match(text))
                    or (not is_short and is_open and wording.LET.match(text))
                )
                if not goes_on or wording.FORMULA not in text or self._turn(end) < following:
                    break
                is_waiting &= text.rstrip().endswith(wording.FORMULA)
            end = following
        return end

    def _turn(self, place: int) -> int:
        """Where the prose next turns to something else. In "if A and if B", it does not."""
        turn = self._after(wording.TURNING, place)
        other = self._after(wording.AND_IF, place)
        while other < turn and not self._has_claim(place, other):
            if not self._lead(other).rstrip(" ,").endswith(wording.FORMULA):
                break
            other = self._after(wording.AND_IF, other + 1)
        return min(turn, other)

    def _cut(self, premise: Premise, end: int) -> int:
        """It also ends with an item that has a claim, and where its names are taken afresh."""
        place, after = premise.span
        item_end = self._after(wording.ITEM, place)
        if self._before(wording.ITEM, place) and self._has_claim(place, item_end):
            end = min(end, item_end)
        settled = min(self._first(self.claims, after), self._after(wording.CLAUSE_END, place))
        again = self._reintroduced(premise, after if premise.is_value else settled)
        if again < len(self.prose):
            # In "... for all x", the claim stands before the name.
            opening = self._before(wording.CLAUSE_END, again)
            end = min(end, opening if opening > place else again)
        return end

    def _confine(self, premise: Premise) -> None:
        """What is concluded or defined under a condition ends with that condition."""
        if premise.mention and (premise.is_derived or premise.definitions):
            names = _names_in(premise.mention.row)
            for other in self.near(premise.span[0]):
                bears = premise.is_derived or not names.isdisjoint(other.subjects)
                if other.covers(premise.span[0]) and other.conditions and bears:
                    premise.end = min(premise.end, other.end)


def _exclude(a: Link, b: Link) -> bool:
    """As `x > 0` and `x <= 0` do, or `y = 1` and `y = -1`."""
    first, second = _ORDERS.get(a.sign.text), _ORDERS.get(b.sign.text)
    if not (first and second):
        return False
    sides, others = (shape(a.left), shape(a.right)), (shape(b.left), shape(b.right))
    if sides in (others, others[::-1]):
        return set(first).isdisjoint(second if sides == others else second.translate(_MIRRORED))
    return is_value(a) and is_value(b) and is_name(a.left) and sides[0] == others[0]
