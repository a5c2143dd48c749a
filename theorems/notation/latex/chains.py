"""A formula's rows to its links, each with the conditions written beside it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from theorems.notation.latex.conditions import word_of
from theorems.notation.latex.cursor import refusal
from theorems.notation.latex.habits import key_of, mentions, stem_of
from theorems.notation.latex.items import (
    BARS,
    ROUND,
    SQUARE,
    Item,
    Row,
    has_relation,
    is_name,
    items_in,
    listed,
    split,
)
from theorems.notation.latex.symbols import RELATIONS

ASSUMING = (
    r"if|si|when(?:ever)?|quand|lorsque|dès que|provided(?: that)?|as long as|"
    r"suppose(?: that)?|supposons(?: que)?|assum(?:e|ing)(?: that)?"
)
QUANTIFYING = r"(?:for|pour) (?:all|any|every|each|tou(?:t|te|s|tes))|quel(?:le)?s? que soi(?:en)?t"
CONDITIONING = (
    rf"{ASSUMING}|{QUANTIFYING}|for|pour|where|où|with|avec|let|soi(?:en)?t|given|fix|"
    r"such that|s\.t|tel(?:le)?s? que|subject to|satisf(?:y|ying|ies)|vérifiant|taking|choosing|set"
)
_CONCLUDING = r"so|hence|thus|therefore|then|donc|alors|d'où|i\.e|that is|c\.-à-d"
_REASON = r"(?:by|since|because|using|from|as|par|car|puisque|d'après)\b.*|\(.*"
# Wherever one of these stands, no link of the formula says what it seems to.
_SPOILING = {
    r"\iff": "it states an equivalence",
    r"\exists": "it claims that something exists",
    **dict.fromkeys((r"\pmod", r"\bmod", r"\mod"), "it is modular arithmetic"),
    **dict.fromkeys(("or", "ou", r"\lor"), "it states one thing or another"),
    **dict.fromkeys((r"\lnot", r"\not", r"\nRightarrow"), "it denies something"),
    **dict.fromkeys(("iff", "ssi", "if and only if"), "it states an equivalence"),
}


@dataclass(frozen=True)
class Link:
    """`problem` says why it is not read, and `doubt` why a failure would not refute it."""

    left: Row
    sign: Item
    right: Row
    conditions: tuple[Row, ...] = ()
    quantified: tuple[Row, ...] = ()  # those of the conditions that follow a "for all"
    problem: str = ""
    doubt: str = ""
    is_first: bool = True
    rest: tuple[tuple[Item, Row], ...] = ()  # the further links, if a chain is read as one claim

    @property
    def row(self) -> Row:
        more = (item for sign, side in self.rest for item in (sign, *side))
        return (*self.left, self.sign, *self.right, *more)


@dataclass
class _Part:
    """What stands between two separators. `lead` has the words and signs before it."""

    items: list[Item]
    lead: list[str] = field(default_factory=list)
    last_row: int = 0  # where its latest row starts, in `items`
    problem: str = ""


@dataclass
class _Chain:
    part: _Part
    # Each with the stretch of the chain's items that it stands beside.
    conditions: list[tuple[range, Row, bool]] = field(default_factory=list)
    doubt: str = ""


@dataclass(frozen=True)
class Formula:
    """`premises` are the conditions of a formula that claims nothing."""

    links: tuple[Link, ...]
    premises: tuple[Row, ...] = ()


def parted(row: Row) -> Formula:
    reader = _Chains()
    for line in split(row, lambda item: item.is_sign("\\\\"))[0]:
        reader.read(line)
    spoiled = next(filter(None, (_SPOILING.get(word_of(item)) for item in row)), "")
    links = [link for chain in reader.chains for link in _links(chain, reader.leading)]
    links = [replace(link, problem=spoiled or link.problem) for link in links]
    return Formula(tuple(links), () if spoiled else tuple(row for row, _ in reader.leading))


def _is(pattern: str, lead: list[str]) -> bool:
    return any(re.fullmatch(rf"(?:.* )?(?:{pattern})", word) for word in lead)


class _Chains:
    def __init__(self) -> None:
        self.chains: list[_Chain] = []
        self.leading: list[tuple[Row, bool]] = []
        self.in_conditions = self.is_quantified = False

    def read(self, line: Row) -> None:
        parts = _parts(line)
        self.in_conditions = False
        if parts and parts[0].items and not parts[0].lead and self._continues(line, parts[0].items):
            chain = self.chains[-1].part
            chain.last_row = len(chain.items)
            chain.items += parts.pop(0).items
        for part in parts:
            self._place(part)

    def _continues(self, line: Row, items: list[Item]) -> bool:
        if not self.chains:
            return False
        above = self.chains[-1].part
        is_indented = line[0].kind == "gap" and any(i.kind == "gap" for i in line[1:2])
        if (
            items[0].is_sign("-")
            and has_relation(tuple(items))
            and has_relation(tuple(above.items))
        ):
            if not is_indented and not above.items[-1].is_operator:
                above.problem = "the next row may continue it"
                items.insert(0, Item("sign", "\\\\", items[0].line))
                return False
        if items[0].is_operator or above.items[-1].is_operator:
            return True
        if not has_relation(tuple(items)) or not has_relation(tuple(above.items)):
            # Alone, it is either the start of a new chain or a factor of the term above.
            if not has_relation(tuple(above.items)) or line[0].kind == "gap":
                items.insert(0, Item("sign", "\\\\", items[0].line))
                return True
        return False

    def _place(self, part: _Part) -> None:
        row, lead = tuple(part.items), part.lead
        words = [word for word in lead if word[0] not in "\\&,;:." and word not in ("and", "et")]
        chain = self.chains[-1] if self.chains else None
        is_remark = len(row) == 1 and row[0].is_fence(ROUND, SQUARE) and bool(lead) and bool(chain)
        if r"\implies" in lead or _is(_CONCLUDING, lead[-1:]):
            premises = [(tuple(c.part.items), False) for c in self.chains[-1:]]
            self.leading = (self.leading + premises) if r"\implies" in lead else self.leading
            self.chains = self.chains[: len(self.chains) - (r"\implies" in lead)]
            self.in_conditions, chain = False, None
        elif r"\forall" in lead or _is(CONDITIONING, words) or (chain and _is(_REASON, words)):
            self.in_conditions = True
            self.is_quantified = r"\forall" in lead or _is(QUANTIFYING, words)
        elif ":" in lead or (not chain and self.leading and not is_bound(row)):
            self.in_conditions = False
        if chain and any(not re.fullmatch(rf"{_REASON}|{CONDITIONING}", word) for word in words):
            if not all(word[0].isupper() for word in part.lead if word in words) or row:
                chain.doubt = f'the words "{" ".join(words)}" were not read'
        if is_remark:
            row = row[0].parts[0]
            row = tuple(item for item in row if item.kind != "text") if has_relation(row) else ()
        is_side = is_remark or self.in_conditions or (chain and lead and _limits(row, chain))
        if not row:
            return
        if is_side and chain and has_relation(tuple(chain.part.items)):
            beside = range(chain.part.last_row, len(chain.part.items))
            chain.conditions.append((beside, row, self.in_conditions and self.is_quantified))
        elif is_side:
            self.leading.append((row, self.is_quantified))
        elif chain and lead and not has_relation(row):
            chain.part.problem = "something that is not read follows it"
        else:
            is_cut = chain is not None and not has_relation(tuple(chain.part.items))
            part.problem = "it follows a term that is not read" if is_cut else ""
            self.chains.append(_Chain(part))


def _limits(row: Row, chain: _Chain) -> bool:
    """Whether `row` bounds a variable of the chain, as a condition after a comma does."""
    items = tuple(chain.part.items)
    return (
        is_bound(row)
        and not is_bound(items)
        and any(mentions(items, stem_of(x)) for x in items_in(row) if x.kind == "name")
    )


def _parts(line: Row) -> list[_Part]:
    parts = [_Part([])]
    for place, item in enumerate(line):
        items, rest = parts[-1].items, [i for i in line[place + 1 :] if i.kind != "gap"]
        is_last_word = item.run == "text" and not rest and bool(parts[-1].lead) and not items
        is_remark = (
            item.is_fence(ROUND) and not rest and any(i.kind == "text" for i in item.parts[0][:1])
        )
        if item.kind == "gap":
            goes_on = (
                rest
                and rest[0].is_operator
                and not (
                    rest[0].text == "-" and has_relation(tuple(rest)) and has_relation(tuple(items))
                )
            )
            if not items or items[-1].is_operator or goes_on:
                continue
        elif item.is_sign(",", ";", "."):
            if _is_inside_term(items, line[place + 1 :]):
                items.append(item)
                continue
        elif is_remark and items:
            continue
        elif not (item.kind == "text" or is_last_word or _is_connective(item)):
            items.append(item)
            continue
        parts += [_Part([])] * bool(items)
        parts[-1].lead.append(_said(item))
    return [part for part in parts if part.items or part.lead]


def _said(item: Item) -> str:
    """A name such as Markov keeps its capital, which tells a reason from a condition."""
    word = word_of(item) or item.text
    return item.text if item.text[0].isupper() and not _is(CONDITIONING, [word]) else word


def _is_connective(item: Item) -> bool:
    is_word = item.run == "text" and _is(f"{CONDITIONING}|{_CONCLUDING}|and|et", [word_of(item)])
    return is_word or item.is_sign(r"\forall", r"\implies", ":", r"\land")


def _is_inside_term(before: list[Item], after: Row) -> bool:
    """A comma parts two relations. In `x, y > 0`, `i = 1, ..., n` and `0,5` it does not."""
    if not before or not after or after[0].kind in ("gap", "text") or _is_connective(after[0]):
        return False
    following = split(after, lambda item: item.is_sign(",", ";") or item.kind in ("gap", "text"))[0]
    is_decimal = before[-1].kind == after[0].kind == "number" and not after[0].is_spaced
    lists_names = is_name(following[0]) and has_relation(after) and before[-1].kind != "name"
    is_dotted = before[-1].is_sign(r"\dots")
    is_relation = has_relation(following[0]) or (lists_names and not is_dotted)
    shares_bounds = (
        before[-1].kind == "name" and len(before) > 2 and before[-2].is_sign("<", r"\le")
    )
    if (
        shares_bounds
        and len(after) > 1
        and after[1].is_sign("<", r"\le")
        and is_bound(tuple(before))
    ):
        return True
    return is_decimal or not (has_relation(tuple(before)) and is_relation)


def _links(chain: _Chain, leading: list[tuple[Row, bool]]) -> list[Link]:
    items = tuple(chain.part.items)
    sides, signs = split(items, lambda item: item.is_relation)
    places = [k for k, item in enumerate(items) if item.is_relation]
    links = []
    for k, (sign, place) in enumerate(zip(signs, places, strict=True)):
        own = [(row, q) for beside, row, q in chain.conditions if place in beside]
        last = [(row, q) for beside, row, q in chain.conditions if beside.stop == len(items)]
        conditions = [*leading, *(own or last)]
        problem = chain.part.problem if k in (0, len(signs) - 1) else ""
        if sign.text not in RELATIONS or not sign.is_bare:
            problem = str(refusal(sign))
        link = Link(
            sides[k], sign, sides[k + 1], problem=problem, doubt=chain.doubt, is_first=not k
        )
        quantified = tuple(row for row, is_quantified in conditions if is_quantified)
        links.append(
            replace(link, conditions=tuple(row for row, _ in conditions), quantified=quantified)
        )
    return links


def is_bound(row: Row) -> bool:
    """Whether `row` only says where some names lie, as `0 <= r < 1` and `x, y \\in [a, b]` do."""
    sides, signs = split(row, lambda item: item.is_relation)

    def is_variable(side: Row) -> bool:
        side = (
            side[0].parts[0]
            if len(side) == 1 and side[0].is_fence(BARS) and side[0].is_bare
            else side
        )
        return all(
            is_name(x) and x[0].text not in ("e", "pi") and not _is_raised(x[0])
            for x in listed(side)
        )

    def is_constant(side: Row) -> bool:
        return all(x.kind != "name" or x.text in ("e", "pi") for x in items_in(side))

    if len(signs) == 1 and signs[0].is_sign(r"\in"):
        return True
    is_range = len(signs) == 1 and any(item.is_sign(r"\dots") for item in sides[1])
    plain = all(is_variable(side) or is_constant(side) for side in sides) or is_range
    return bool(signs) and plain and any(map(is_variable, sides))


def _is_raised(item: Item) -> bool:
    return item.sup is not None and not any(x.kind == "sign" for x in item.sup)


def head_of(link: Link) -> Item | None:
    """The name that a link defines: it stands alone on the left, or applied, and not on the right."""
    left = link.left
    if not link.is_first or link.sign.text not in ("=", ":=") or not left:
        return None
    head = left[0]
    is_call = len(left) == 2 and left[1].is_fence(ROUND) and left[1].is_bare
    if head.kind != "name" or _is_raised(head) or not (len(left) == 1 or is_call):
        return None
    is_built_in = head.font in ("operator", "double") or head.text in (
        "VCdim",
        "Var",
        "Cov",
        "card",
    )
    if (
        is_built_in
        or (head.text in ("e", "pi") and head.is_bare)
        or (is_call and head.text in "PE")
    ):
        return None
    if (
        is_call
        and len(listed(left[1].parts[0])) == 1
        and any(i.is_operator for i in left[1].parts[0])
    ):
        return None
    is_recalled = any(i.kind == "name" and key_of(i) == key_of(head) for i in items_in(link.right))
    return head if link.sign.text == ":=" or not is_recalled else None
