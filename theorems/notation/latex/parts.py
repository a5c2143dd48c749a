"""One line of a formula, cut at its words, gaps and commas."""

import re
from dataclasses import dataclass, field, replace

from theorems.notation import limits
from theorems.notation.latex import words
from theorems.notation.latex.items import ROUND, SQUARE, Item, Row, has_relation, is_name, shape
from theorems.notation.latex.links import is_bound
from theorems.notation.latex.words import ends_in, word_of

_STOPS = (",", ";", ".")
_CONNECTIVES = (r"\forall", r"\implies", ":", r"\land")
_KNOWN_WORDS = f"{words.CONDITIONING}|{words.CONCLUDING}|{words.JOINING}"
# How far ahead the relation after a separator is looked for.
_SIGHT = 4 * limits.BRACKETS


@dataclass
class Part:
    """What stands between two separators. `lead` has the words and signs before it."""

    items: list[Item] = field(default_factory=list)
    lead: list[Item] = field(default_factory=list)
    has_relation: bool = False

    @property
    def row(self) -> Row:
        return tuple(self.items)

    def follows(self, pattern: str) -> bool:
        return any(ends_in(pattern, word_of(item)) for item in self.lead)

    @property
    def opens_conditions(self) -> bool:
        return self.follows(rf"\\forall|{words.CONDITIONING}")

    @property
    def is_quantified(self) -> bool:
        return self.follows(rf"\\forall|{words.QUANTIFYING}")

    @property
    def is_reason(self) -> bool:
        is_remark = any(item.text.startswith("(") for item in self.lead)
        return self.follows(words.REASON) or (is_remark and not self.opens_conditions)

    @property
    def unread_words(self) -> str:
        """A capital or a bracket marks the name of a reason, as in `(union bound)`."""
        prose = [item for item in self.lead if item.kind in ("text", "name")]
        said = [word_of(item) for item in prose if any(map(str.isalpha, item.text))]
        unread = [word for word in said if not re.fullmatch(_KNOWN_WORDS, word)]
        qualifies = any(re.match(rf"(?:{words.CONDITIONING})\b", word) for word in unread)
        is_title = not self.items and all(item.text[0].isupper() for item in prose)
        has_colon = any(item.text.endswith(":") for item in self.lead)
        is_harmless = self.is_reason or is_title or has_colon
        return " ".join(unread) if qualifies or not is_harmless else ""


def parts_of(line: Row) -> list[Part]:
    line, parts = _with_remark_opened(line), [Part()]
    for place, item in enumerate(line):
        part, after = parts[-1], line[place + 1 : place + _SIGHT]
        if item.is_apart and _may_start_here(part, item, after):
            if part.opens_conditions:
                parts.append(part := Part(lead=[Item("gap", " ", item.line)]))
            elif is_bound((item, *after)):
                part.items.append(Item("gap", " ", item.line))
        if item.kind == "gap" and not _gap_separates(part, after):
            continue
        if _separates(part, item, after):
            parts += [Part()] * bool(part.items)
            parts[-1].lead.append(item)
        else:
            part.items.append(item)
            part.has_relation |= item.is_relation
    return [part for part in parts if part.items or part.lead]


def _with_remark_opened(line: Row) -> Row:
    """Brackets set apart at the end of a line hold a condition, a reason or a label."""
    filled = [k for k, item in enumerate(line) if item.kind != "gap" and not item.is_sign(*_STOPS)]
    if len(filled) < 2 or line[filled[-2]].is_operator:
        return line
    place, last = filled[-1], line[filled[-1]]
    if not (last.is_fence(ROUND, SQUARE) and last.is_bare and last.parts[0]):
        return line
    (inside,) = last.parts
    is_parted = place - filled[-2] > 1 or line[filled[-2]].kind == "text"
    is_worded = ends_in(f"{words.REASON}|{words.CONDITIONING}", word_of(inside[0]))
    is_prose = any(item.kind == "text" or item.run == "text" for item in inside)
    if is_worded or ((is_parted or last.is_apart) and (is_prose or has_relation(inside))):
        return (*line[:place], Item("text", "(", last.line), *inside)
    is_label = is_parted and last.text == ROUND and re.fullmatch(r"[\w.*]+", shape(inside))
    return line[:place] if is_label and has_relation(line) else line


def _may_start_here(part: Part, item: Item, after: Row) -> bool:
    """Whether a wide space stands between two relations, and not beside an operator."""
    if not part.has_relation or part.items[-1].kind == "sign":
        return False
    return item.kind not in ("sign", "gap", "text") and has_relation(_next_piece(after))


def _gap_separates(part: Part, after: Row) -> bool:
    if not part.items or part.items[-1].is_operator:
        return False
    following = next((item for item in after if item.kind != "gap"), None)
    if following is None or not following.is_operator:
        return True
    return following.is_sign("-") and part.has_relation and has_relation(after)


def _separates(part: Part, item: Item, after: Row) -> bool:
    if item.is_sign(*_STOPS):
        return not _is_inside_term(part, after)
    is_last = all(other.kind == "gap" or other.is_sign(*_STOPS) for other in after)
    is_last_word = item.run == "text" and is_last and bool(part.lead) and not part.items
    is_value = is_last_word and part.lead[-1].is_sign(r"\forall")
    return _is_separator(item) or (is_last_word and not is_value)


def _is_separator(item: Item) -> bool:
    is_word = item.run == "text" and ends_in(_KNOWN_WORDS, word_of(item))
    return is_word or item.kind in ("gap", "text") or item.is_sign(*_CONNECTIVES)


def _next_piece(after: Row) -> Row:
    ends = (k for k, item in enumerate(after) if item.is_sign(",", ";") or _is_separator(item))
    return after[: next(ends, len(after))]


def _is_inside_term(part: Part, after: Row) -> bool:
    """A comma parts two relations. In `x, y > 0`, `i = 1, ..., n` and `0,5` it does not."""
    if not part.items or not after or _is_separator(after[0]):
        return False
    last, piece = part.items[-1], _next_piece(after)
    if last.kind == after[0].kind == "number" and not after[0].is_spaced:
        return True
    if not part.has_relation:
        return not (part.is_quantified and _ends_names(part, piece))
    if _shares_bounds(part, after):
        return True
    ends_list = last.kind == "name" or last.is_sign(r"\dots")
    lists_names = is_name(piece) and has_relation(after) and not ends_list
    return not (has_relation(piece) or lists_names)


def _ends_names(part: Part, piece: Row) -> bool:
    """After `\\forall x,` comes either another name or the claim."""
    if not has_relation(piece):
        return False
    is_new = all(replace(piece[0], is_spaced=False) != x for x in part.items[-_SIGHT:])
    return not (is_new and piece[0].kind == "name" and is_bound(piece))


def _shares_bounds(part: Part, after: Row) -> bool:
    """As in `0 < a, b < 1`, and not in `a < b, c < d`."""
    before = part.items[-3:]
    is_above = len(before) == 3 and before[1].is_sign("<", r"\le") and before[2].kind == "name"
    is_below = len(after) > 1 and after[0].kind == "name" and after[1].is_sign("<", r"\le")
    if is_above and is_below and before[0].kind == "name" and after[0].is_spaced:
        return False
    return is_above and is_below and len(part.items) < _SIGHT and is_bound(part.row)
