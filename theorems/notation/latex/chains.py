"""A formula's lines to its links, each with the conditions written beside it."""

from __future__ import annotations

from dataclasses import dataclass, field

from theorems.notation.latex.cursor import BREAK, CUT, refusal
from theorems.notation.latex.items import Item, Row, has_relation, shape, split
from theorems.notation.latex.links import Link, is_bound
from theorems.notation.latex.parts import Part, parts_of
from theorems.notation.latex.symbols import RELATIONS
from theorems.notation.latex.usage import stems_in
from theorems.notation.latex.words import ASSUMING, CONCLUDING, JOINING, problem_of

MOST_CONDITIONS = 20
_AND = rf"{JOINING}|\\land"
_BETWEEN = "a condition may belong to what precedes it or to what follows it"
_ENDS_OF_LIMITS = (r"\to \infty", r"\to + \infty", r"\to 0")


@dataclass(frozen=True)
class Formula:
    """`premises` are the conditions of a formula that claims nothing."""

    links: tuple[Link, ...]
    premises: tuple[Row, ...] = ()


@dataclass(frozen=True)
class _Condition:
    row: Row
    is_quantified: bool = False
    is_reason: bool = False
    beside: int = 0  # the place in its chain at which its line starts


@dataclass(eq=False)
class _Chain:
    items: list[Item]
    given: list[_Condition]  # those that stand before it
    line: int  # its latest one
    has_relation: bool
    is_concluded: bool = False
    conditions: list[_Condition] = field(default_factory=list)
    starts: list[int] = field(default_factory=lambda: [0])  # of its lines, in `items`
    doubt: str = ""

    def mark(self, sign: str) -> None:
        """End it with a sign that no term can hold."""
        self.items.append(Item("sign", sign, self.items[-1].line))


def parted(row: Row) -> Formula:
    reader = _Chains()
    for line in split(row, lambda item: item.is_sign(BREAK))[0]:
        reader.read(line)
    problem = reader.problem
    links = tuple(link for chain in reader.chains for link in _links(chain, problem))
    return Formula(links, () if problem else tuple(c.row for c in reader.leading))


class _Chains:
    def __init__(self) -> None:
        self.chains: list[_Chain] = []
        self.on_line: list[_Chain] = []  # those on the latest line that has any
        self.leading: list[_Condition] = []
        self.premises: list[_Condition] = []  # of the latest implication
        self.opener: Part | None = None  # of the conditions that are being read
        self.line, self.problem, self.doubt = 0, "", ""
        self.is_concluding = self.is_closed = False

    def read(self, line: Row) -> None:
        if not (parts := parts_of(line)):
            return
        self.line, self.opener = self.line + 1, None
        self.premises = self.premises if self.is_concluding else []
        for part in parts:
            for item in (*part.lead, *part.items):
                self._refuse(problem_of(item))
        if self.on_line and parts[0].opens_conditions and any(map(_is_claim, parts[1:])):
            self.on_line, self.leading = [], []
        is_continued = bool(self.on_line) and not parts[0].lead and self._continue(line, parts[0])
        for place in range(is_continued, len(parts)):
            self._place(parts[place], parts[place + 1] if place + 1 < len(parts) else None)
        self.is_closed = not parts[-1].items and parts[-1].follows("[,;.]")

    def _refuse(self, problem: str) -> None:
        self.problem = self.problem or problem

    def _continue(self, line: Row, part: Part) -> bool:
        """Join a line to the chain above it, unless it starts one of its own."""
        above, first = self.on_line[-1], part.items[0]
        is_indented = len(line) > 1 and line[0].kind == line[1].kind == "gap"
        are_whole = part.has_relation and above.has_relation
        if self.is_concluding or (self.is_closed and not first.is_relation):
            return False
        if first.is_relation or above.items[-1].is_operator:
            is_clear = True
        elif first.is_operator:
            may_be_own = first.is_sign("-") or (first.is_sign("+") and line[0].kind != "gap")
            is_clear = is_indented or not (are_whole and may_be_own)
        elif are_whole and not is_indented:
            return False
        else:
            is_clear = False
        if len(self.on_line) > 1:
            self._refuse("it has chains side by side: write one below the other")
        if first.text == above.items[-1].text != "-" and first.is_operator:
            above.items.pop()  # some authors repeat the sign at a break
        above.starts.append(len(above.items))
        if not is_clear:
            above.mark(BREAK)
        above.items += part.items
        above.has_relation |= part.has_relation
        above.line = self.line
        return True

    def _place(self, part: Part, following: Part | None) -> None:
        self._take_lead(part)
        chain = self.on_line[-1] if self.on_line else None
        if unread := part.unread_words:
            doubt = f'the words "{unread}" were not read'
            self.doubt = doubt if chain is None or _is_claim(part) else self.doubt
            if chain:
                chain.doubt = doubt
        # A reason without names is no hypothesis: if it were false, it would prove anything.
        is_empty_reason = part.is_reason and not (part.has_relation and stems_in(part.row))
        if not part.items or (chain and is_empty_reason):
            return
        if self._is_condition(part, following, chain):
            self._add_condition(part, chain)
        elif chain and part.lead and not part.has_relation:
            chain.mark(CUT)
        else:
            self._start(part, chain)

    def _take_lead(self, part: Part) -> None:
        is_then = part.follows("then|alors")
        if is_then and self.on_line and self.on_line[-1].conditions:
            self._refuse(_BETWEEN)
        if part.follows(r"\\implies") or (is_then and self.leading):
            self._imply()
        if part.opens_conditions or (part.is_reason and self.on_line):
            may_claim = part.follows(_AND) and (part.has_relation or part.is_quantified)
            if self.on_line and self.opener is None and may_claim:
                self._refuse("what follows `and` may be a condition or a second claim")
            self.opener = part
        elif part.follows(rf"\\implies|{CONCLUDING}"):
            self.opener = None
        elif part.follows(":"):
            # After a claim and its condition, a colon means "such that".
            self.opener = self.opener if self.on_line else None
        if part.follows(r"\\land") and self.on_line and part.items:
            ends = self.on_line[-1].items[-1], part.items[0]
            if all(item.kind == "name" for item in ends):
                self._refuse(r"\wedge may be `and` or a minimum")

    def _imply(self) -> None:
        """What stands before the arrow is assumed. It stays a claim if it was itself concluded."""
        assumed = [chain for chain in self.on_line if not chain.is_concluded]
        del self.chains[len(self.chains) - len(assumed) :]
        concluded = [] if assumed else self.on_line[-1:]
        self.premises = [c for chain in concluded for c in chain.given[len(self.leading) :]]
        if any(not c.is_reason for chain in concluded for c in chain.conditions):
            self._refuse(_BETWEEN)
        for chain in assumed or concluded:
            self.premises += [_Condition(tuple(chain.items)), *chain.conditions]
            if any(condition.is_quantified for condition in chain.conditions):
                self._refuse("a premise has a quantifier of its own")
        self.premises = self.premises[: MOST_CONDITIONS + 1]
        self.on_line, self.is_concluding = [], True

    def _is_condition(self, part: Part, following: Part | None, chain: _Chain | None) -> bool:
        if self.opener is part or (self.opener and part.follows(":")):
            return True
        if self.opener is None:
            is_beside = bool(part.lead) and not part.follows(CONCLUDING)
            return chain is not None and is_beside and _limits(part.row, chain)
        if is_bound(part.row) or not part.has_relation:
            return True
        # In `A if B and C if D`, C is a claim.
        has_its_own = following is not None and following.follows(f"{ASSUMING}|for|pour")
        return part.follows(_AND) and not has_its_own

    def _add_condition(self, part: Part, chain: _Chain | None) -> None:
        opener = self.opener or part
        if shape(part.row).endswith(_ENDS_OF_LIMITS):
            self._refuse("it takes a limit")
        if chain is None or not chain.has_relation:
            self.leading.append(_Condition(part.row, opener.is_quantified))
            return
        # A condition after several claims is on all of them, unless another has its own.
        others = self.on_line[-MOST_CONDITIONS:-1]
        is_shared = all(c.conditions == chain.conditions for c in others) and not opener.is_reason
        for each in [*(others if is_shared else ()), chain]:
            each.conditions.append(
                _Condition(part.row, opener.is_quantified, opener.is_reason, each.starts[-1])
            )

    def _start(self, part: Part, before: _Chain | None) -> None:
        given = [*self.leading[: MOST_CONDITIONS + 1], *self.premises]
        chain = _Chain(part.items, given, self.line, part.has_relation, self.is_concluding)
        chain.doubt = self.doubt
        if before and not before.has_relation:
            chain.items.insert(0, Item("sign", CUT, chain.items[0].line))
        if before and self.opener and before.given:
            self._refuse(_BETWEEN)
        elif before and self.opener and not part.follows(_AND):
            before.doubt = before.doubt or "what follows its conditions may be one more"
        if not before or before.line != self.line:
            self.on_line = []
        self.chains.append(chain)
        self.on_line.append(chain)
        self.opener, self.is_concluding = None, False


def _is_claim(part: Part) -> bool:
    is_joined = part.opens_conditions or part.is_reason or part.follows(_AND)
    return part.has_relation and not is_joined and not is_bound(part.row)


def _limits(row: Row, chain: _Chain) -> bool:
    """Whether `row` bounds a variable of the chain, as a condition after a comma does."""
    if not is_bound(row) or len(chain.conditions) > MOST_CONDITIONS:
        return len(chain.conditions) > MOST_CONDITIONS
    items = tuple(chain.items)
    return not is_bound(items) and not stems_in(row).isdisjoint(stems_in(items))


def _links(chain: _Chain, problem: str) -> list[Link]:
    sides, signs = split(tuple(chain.items), lambda item: item.is_relation)
    if any(sign.text == r"\to" for sign in signs[1:-1]):
        problem = problem or r"\to may be a limit or an implication"
    beside: dict[int, list[_Condition]] = {}
    for condition in chain.conditions:
        beside.setdefault(condition.beside, []).append(condition)
    last = beside.get(chain.starts[-1], [])[: MOST_CONDITIONS + 1]
    has_cases = sum(not (c[0].is_reason or c[0].is_quantified) for c in beside.values()) > 1
    links: list[Link] = []
    starts, start = set(chain.starts), 0
    for place, sign in enumerate(chain.items):
        start = place if place in starts else start
        if not sign.is_relation:
            continue
        own = beside.get(start, [])[: MOST_CONDITIONS + 1]
        shared = [c for c in last if c not in own and (c.is_quantified or not own)]
        conditions = [*chain.given, *own, *shared, *map(_Condition, sign.parts)]
        why = problem or _problem(sign, len(conditions), has_cases and bool(start and own))
        rows = tuple(c.row for c in conditions if has_relation(c.row) or not c.is_reason)
        quantified = tuple(c.row for c in conditions if c.is_quantified)
        left, right = sides[len(links) : len(links) + 2]
        links.append(Link(left, sign, right, rows, quantified, why, chain.doubt, not links))
    return links


def _problem(sign: Item, conditions: int, may_be_case: bool) -> str:
    if sign.text not in RELATIONS or not sign.is_bare:
        return str(refusal(sign))
    if conditions > MOST_CONDITIONS:
        return f"it has over {MOST_CONDITIONS} conditions"
    return "its rows may be cases or steps: write `cases`" if may_be_case else ""
