"""The words and signs that stand between the relations of a formula, in English and French."""

import re

from theorems.notation.latex.items import Item

ASSUMING = (
    r"if|si|when(?:ever)?|quand|lorsque|dès que|provided(?: that)?|as long as|"
    r"suppose(?: that)?|supposons(?: que)?|assum(?:e|ing)(?: that)?"
)
QUANTIFYING = r"(?:for|pour) (?:all|any|every|each|tou(?:t|te|s|tes))|quel(?:le)?s? que soi(?:en)?t"
CONDITIONING = (
    rf"{ASSUMING}|{QUANTIFYING}|for|pour|where|où|with|avec|let|soi(?:en)?t|given|fix|"
    r"such that|s\.t|tel(?:le)?s? que|subject to|satisf(?:y|ying|ies)|vérifiant|taking|choosing|set"
)
CONCLUDING = r"so|hence|thus|therefore|then|donc|alors|d'où|i\.e|that is|c\.-à-d"
JOINING = "and|et"
REASON = r"(?:by|since|because|using|from|as|par|car|puisque|d'après)\b.*"
# Wherever one of these stands, no link of the formula says what it seems to.
_UNREADABLE = {
    r"\\iff|iff|ssi|if and only if": "it states an equivalence",
    r"\\exists|some|certains?|exist[se]?|there (?:is|are)": "it claims that something exists",
    r"\\[pb]?mod|mod|modulo": "it is modular arithmetic",
    r"\\lor|or|ou|otherwise|else|sinon": "it states one thing or another",
    r"\\l?not|\\nRightarrow|not|pas|false|faux|wrong": "it denies something",
    r"unless|except|sauf|only|seulement": "it states an exception",
}


def word_of(item: Item) -> str:
    """The prose that an item holds, or the command that it is."""
    if item.kind == "text" or item.run == "text":
        return item.text.lower().strip(" .,:()") or item.text
    return item.text if item.kind == "sign" else ""


def ends_in(pattern: str, word: str) -> bool:
    return bool(re.search(rf"(?:^| )(?:{pattern})$", word))


def problem_of(item: Item) -> str:
    word = "mod" if item.text == "mod" else word_of(item)
    if not word or re.fullmatch(REASON, word):
        return ""
    found = (why for words, why in _UNREADABLE.items() if re.search(rf"(?:^| )(?:{words})\b", word))
    return next(found, "")
