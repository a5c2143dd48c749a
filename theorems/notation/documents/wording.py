"""What the words around a formula say about it, in English or French."""

import re

from theorems.notation.latex.items import Row
from theorems.notation.latex.words import ASSUMING, CONDITIONING

# Each of these matches the end of the prose before a formula.
CONDITION = re.compile(
    rf"\b(?:{CONDITIONING}|take|choose|pick)(?: (?:some|a|an|un|une|que|that))?[\s:]*$", re.I
)
SUPPOSITION = re.compile(rf"\b(?:{ASSUMING})\b[\s:]*$", re.I)
CASE = re.compile(r"\b(?:if|si|when(?:ever)?|quand|lorsque)[\s:]*$", re.I)
CONCLUSION = re.compile(
    r"\b(?:then|hence|thus|therefore|so|we (?:have|get|obtain)|(?:show|prove|follows|implies) that"
    r"|alors|donc|on a)[\s:,]*$",
    re.I,
)
JOINING = re.compile(r"[\s,]*(?:and|et)\s*")

_FORMULA = "\N{OBJECT REPLACEMENT CHARACTER}"
_REACH = 300
_SENTENCE_END = re.compile(r"(?<!\b\w)[.!?](?:\s|$)|^\. ")
_DENYING = (
    r"false|wrong|incorrect|mistakes?|fallacy|contradict\w+|absurde?|impossible|faux|fausse|"
    r"whether|modulo|mod|convention|approximately|roughly|environ"
)
_NEGATING = r"not|never|cannot|\w+n['’]t|pas|jamais"
# A formula with names then holds for some values, which its context does not single out.
_NARROWING = (
    r"enough|sufficiently|assez|suffisamment|exists?|existe|for some|with (?:high )?probability|"
    r"avec (?:une )?probabilité|solv\w+|solutions?|résou\w+|setting|iff|only (?:if|when)|ssi"
)
_CONTINUED = re.compile(rf"(?:[+×·/]|[\d{_FORMULA}] ?-)\s*$")
_CONTINUES = re.compile(rf"\s*(?:[%+×·/]|- ?[\d{_FORMULA}]|percent|per cent)")
_INDEPENDENT = re.compile(r"\b(?:(i\. ?i\. ?d|iid)|ind[eé]pend[ae]nt)", re.I)
_DEPENDENT = re.compile(r"\b(?:not|no|non|pas|plus|necessarily)\b", re.I)


def ends_sentence(prose: str) -> bool:
    return bool(_SENTENCE_END.search(prose))


def mark_of(row: Row) -> str:
    """What stands for a formula in the prose. It keeps a loose operator, and a full stop."""
    items = [item for item in row if item.kind != "gap"]
    if not items:
        return _FORMULA
    first, last = (item.is_operator and not item.is_relation for item in (items[0], items[-1]))
    opening = "-" if items[0].is_sign("-") else "+" * first
    return opening + _FORMULA + "+" * last + ". " * items[-1].is_sign(".")


def doubt_of(prose: str, span: tuple[int, int], has_names: bool) -> str:
    """Why its sentence may not assert the formula at `span` as it stands, if there is a reason."""
    start, end = span
    before = _SENTENCE_END.split(prose[max(0, start - _REACH) : start])[-1]
    after = "" if prose[start:end].endswith(". ") else prose[end : end + _REACH]
    stop = _SENTENCE_END.search(after)
    after = after[: stop.end()] if stop else after
    sentence = f"{before} {after}"
    found = re.search(rf"\b(?:{_DENYING}{f'|{_NARROWING}' * has_names})\b", sentence, re.I)
    if found := found or re.search(rf"\b(?:{_NEGATING})\b(?=[^,;:]*$)", before, re.I):
        return f'its sentence has "{found[0]}"'
    if after.rstrip().endswith("?"):
        return "its sentence is a question"
    is_cut = _CONTINUED.search(before + prose[start:end].partition(_FORMULA)[0])
    return "it may go on outside its delimiters" * bool(is_cut or _CONTINUES.match(after))


def law_of(prose: str) -> str:
    """`iid` or `independent`, if the prose says so."""
    found = _INDEPENDENT.search(prose)
    if not found or _DEPENDENT.search(prose[max(0, found.start() - 40) : found.start()]):
        return ""
    return "iid" if found[1] or "identi" in prose[found.end() : found.end() + 30] else "independent"
