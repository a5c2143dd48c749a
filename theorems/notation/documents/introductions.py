"""What a document says that its letters are: numbers, or sets, matrices and the like."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from theorems.notation.documents.passages import Passage
from theorems.notation.documents.wording import FORMULA, GLOSS, QUANTITY, arithmetic_of
from theorems.notation.latex.items import (
    BARS,
    BRACES,
    Item,
    Row,
    has_relation,
    is_name,
    items_in,
    listed,
    rows_in,
    shape,
    split,
)
from theorems.notation.latex.links import is_bound
from theorems.notation.latex.sorts import Kind, Sorts, letter_of
from theorems.notation.latex.usage import mark_of

# The first that fits a phrase is taken: a "real matrix" is no real number.
_NOUNS = {
    Kind.MATRIX: r"matri(?:x|ces?)|op[eé]rat(?:or|eur)s?|endomorphisme?s?|tens(?:or|eur)s?"
    r"|linear maps?|applications? linéaires?|project(?:ion|or|eur)s?|rotations?"
    r"|(?:hess|jacob|laplac)i[ae]n\w*",
    Kind.SET: r"(?:sub|multi)?sets?|(?:sous-)?ensembles?|parties?|collections?|famil(?:y|ies|les?)"
    r"|class(?:es?)?|events?|événements?|interval(?:le)?s?|alphabets?|(?:sub)?spaces?|espaces?",
    Kind.OTHER: r"complexe?s?|quaternions?|permutations?|words?|mots?|strings?|graphe?s?"
    r"|lists?|listes?|cardinals|cardinaux|ordinals?",
    Kind.VECTOR: r"vect(?:or|eur)s?",
    Kind.RANDOM: r"random|aléatoires?|noise|bruit",
    Kind.REAL: r"reals?|réel(?:le)?s?",
    Kind.NUMBER: r"numbers?|nombres?|constante?s?|scala(?:r|ire)s?|integers?|entiers?",
}
_PATTERNS = {kind: re.compile(rf"\b(?:{nouns})\b", re.I) for kind, nouns in _NOUNS.items()}
_WORD = (
    r"(?!(?:of|in|on|to|from|with|for|by|at|that|which|whose|such|where|if|then|so|let|and|is|are|"
    r"has|have|we|de|du|d|dans|sur|à|avec|pour|par|que|qui|tel\w*|où|si|alors|soit|et|est|sont)\b)"
    r"[\w-]+"
)
_LIST = re.compile(rf"{FORMULA}(?:[\s,]*(?:(?:and|et)\s+)?{FORMULA}){{0,20}}")
_NOUN_BEFORE = re.compile(rf"(?<![\w-])(?:{_WORD}\s+){{1,4}}$", re.I)
_NOUN_AFTER = re.compile(
    r"[\s,]+(?:be|is|are|denotes?|for|est|sont|désignen?t?|an?|une?|des|deux|trois|two|three)\b"
    rf"(?:[\s,]+(?:(?:and|et)\s+(?=\w+\s+(?:{_NOUNS[Kind.MATRIX]})))?(?:{_WORD}|{FORMULA}[\w-]*))"
    r"{1,8}",
    re.I,
)
_HARMLESS = re.compile(
    rf"\b(?:{QUANTITY}|points?|variables?|(?:in|out)puts?|\w*(?:posit|n[eé]gat)i\w+|non-?zero)\b"
    r"|(?:be|are) (?:arbitrary|given|fixed|such|as|equal|distinct|bounded)\b"
)
_APPOSED = re.compile(r" (?:the|an?|are|sont) [\w -]+")
_COUNTED = re.compile(rf"\b(?:the|two|three|les|des|deux|trois)(?: {_WORD}){{1,2}} $", re.I)
_VERB = re.compile(r"(?:^|\b(?:and|then|now|us|also|can)\s+)set\s*$", re.I)
_NONEMPTY = re.compile(r"\b(?:non[- ]?(?:empty|vides?))", re.I)
_EMPTY = re.compile(r"\b(?:empty|vides?)\b", re.I)
_SUPERSCRIPT = re.compile(
    r"\b(?:superscripts?|upper ind(?:ex|ices)|en exposant|indices? supérieur)"
)
# The sets that a name may belong to, by their shape.
_MEMBERS = {
    r"doubleR\^\{.*\\cdot.*|(?:script|double|upright)?(?:M|S|G ?L)[_^].*": Kind.MATRIX,
    r"doubleR(?:_\{\+\})?\^\{[^+*].*": Kind.VECTOR,
    r"double[CFH].*|doubleZ(?:_\{[^+\\>]| /).*": Kind.OTHER,
    r"doubleR.*": Kind.REAL,
    r"double[NZQ].*": Kind.NUMBER,
}
_BETWEEN = {
    **dict.fromkeys(r"\subset \subseteq \supset \supseteq \setminus".split(), Kind.SET),
    **dict.fromkeys(r"\succ \succeq \prec \preceq \otimes".split(), Kind.MATRIX),
}
_STRUCTURE = re.compile(
    r"(?:double|bold)F_|(?:double|bold|^)Z(?:_\{[\dpqnm]+\}$| / .*Z)|doubleZ_\{[\dpqnm]|^F_\{2\}$"
    r"|G ?F \(|\\[pb]mod|\\oplus|/ .*doubleZ"
)
_SIZE = re.compile(r"cardinal|number of|nombre d|size|taille|length|longueur|d[eé]terminant|volume")
_INDEX_LETTERS = frozenset("ijklmnt")


class Introductions:
    """Give it the passages in order. The latest word on a letter holds."""

    def __init__(self) -> None:
        self.earlier: dict[str, Kind] = {}
        self.indexed: set[str] = set()
        self.has_sizes = False
        self.theorem: dict[str, Kind] = {}

    def sorts_of(self, passage: Passage) -> Sorts:
        """Within a passage, what makes a letter more than a number prevails, wherever it stands."""
        own = dict(self.theorem) if passage.inherited else {}
        nouns = list(_from_nouns(passage))
        for letter, kind in (*nouns, *_from_formulas(passage.rows)):
            own[letter] = min(kind, own.get(letter, kind), key=list(Kind).index)
        named = {letter for letter, _ in nouns}
        for letter in own.keys() & self.earlier.keys() - named:
            if _allows(own[letter], self.earlier[letter], letter[0].isupper()):
                own[letter] = self.earlier[letter]
        numbers = {letter[:-1] for letter, kind in own.items() if kind in (Kind.REAL, Kind.NUMBER)}
        self.indexed = (self.indexed - numbers) | _with_upper_indices(passage)
        self.earlier |= {x: Kind.UNSURE if kind == Kind.VECTOR else kind for x, kind in own.items()}
        for letter in _unexplained(passage):
            said = own.get(letter) or self.earlier.get(letter)
            if said in (None, Kind.UNSURE) or (said == Kind.BOUNDED and letter[0].isupper()):
                own[letter] = Kind.UNKNOWN
        kinds = self.earlier | own
        self.theorem = own if passage.is_theorem else self.theorem
        prose = passage.prose + (passage.inherited.prose if passage.inherited else "")
        capitals = Kind.MATRIX if re.search(r"\bmatri(?:x|ces?)\b", prose, re.I) else Kind.UNSURE
        self.has_sizes |= _explains_bars(passage)
        indexed = frozenset(self.indexed | _never_bare(passage, kinds))
        return Sorts(kinds, indexed, capitals, self.has_sizes)


def arithmetic_in(passage: Passage) -> str:
    """What shows that a passage may compute in a finite field or the like."""
    shapes = (shape(row) for row in passage.rows)
    found = next(filter(None, map(_STRUCTURE.search, shapes)), None)
    return arithmetic_of(passage.prose) or ("a finite field or a modulus" if found else "")


def _explains_bars(passage: Passage) -> bool:
    """As in "write |x| for the length of x". On a script letter, bars always give a size."""
    for row, (start, end) in zip(passage.rows, passage.spans, strict=True):
        is_barred = len(row) == 1 and row[0].is_fence(BARS) and "script" not in shape(row)
        is_barred |= shape(row) == r"\mid \cdot \mid"
        if is_barred and _SIZE.search(passage.prose, max(0, start - 40), end + 60):
            return True
    return False


def _allows(sign: Kind, earlier: Kind, is_capital: bool) -> bool:
    """`A > 0` is also said of a matrix or a random variable, and `a \\in A` of a nonempty set."""
    if sign == Kind.BOUNDED:
        return earlier == Kind.RANDOM or (is_capital and earlier == Kind.MATRIX)
    return (sign, earlier) == (Kind.SET, Kind.NONEMPTY)


def _subjects(row: Row) -> list[Item]:
    """The letters that a formula introduces: `A, B`, `x_1, ..., x_n` or `0 < x < 1`."""
    sides, signs = split(row, lambda item: item.is_relation)
    pieces = listed(sides[len(signs) == 2 and not signs[0].is_sign("=")])
    named = [piece for piece in pieces if piece and not piece[0].is_sign(r"\dots", ".")]
    names = [piece[:-1] if piece[-1].is_sign(".") else piece for piece in named]
    return [x for (x,) in names] if all(map(is_name, names)) else []


def _said_of(row: Row, kind: Kind) -> list[tuple[str, Kind]]:
    """That `b^2` is a number says nothing of b."""
    names = _subjects(row)
    return [(letter_of(x), kind) for x in names if not (kind.is_number and _raised([(x,)]))]


def _from_nouns(passage: Passage) -> Iterator[tuple[str, Kind]]:
    """As in "the matrices A and B" or "let A be a finite set"."""
    prose, rows = passage.prose, iter(passage.rows)
    for found in _LIST.finditer(prose):
        group = [next(rows, ()) for _ in range(found[0].count(FORMULA))]
        before = _NOUN_BEFORE.search(prose[max(0, found.start() - 100) : found.start()])
        after = _NOUN_AFTER.match(prose, found.end())
        phrase = before[0] if before and not _VERB.search(before[0]) else ""
        phrase += after[0] if after else ""
        kind = next((kind for kind, nouns in _PATTERNS.items() if nouns.search(phrase)), None)
        if kind == Kind.SET and _NONEMPTY.search(phrase):
            kind = Kind.NONEMPTY
        elif kind == Kind.SET and _EMPTY.search(prose, found.start(), found.end() + 100):
            kind = Kind.OTHER
        if kind:
            yield from (said for row in group for said in _said_of(row, kind))


def _unexplained(passage: Passage) -> Iterator[str]:
    """The letters that it introduces in words, or by a set or bars, that are not known here."""
    prose, rows = passage.prose, iter(passage.rows)
    for found in _LIST.finditer(prose):
        start, end = found.span()
        is_plural = found[0].count(FORMULA) > 1
        gloss = GLOSS.match(prose, end)
        if is_plural or prose.endswith("and ", 0, start):
            gloss = gloss or _APPOSED.match(prose, end)
        gloss = gloss or (_COUNTED.search(prose, max(0, start - 60), start) if is_plural else None)
        is_unknown = gloss and not _HARMLESS.search(gloss[0])
        for row in (next(rows, ()) for _ in range(found[0].count(FORMULA))):
            if len(row) == 1 and row[0].is_fence(BARS):
                yield from map(letter_of, _subjects(row[0].parts[0]))
            elif is_unknown or (row[1:] and row[-2].is_sign(r"\in") and row[-1].kind == "name"):
                yield from map(letter_of, _subjects(row))


def _from_formulas(rows: list[Row]) -> Iterator[tuple[str, Kind]]:
    for row in rows:
        sides, signs = split(row, lambda item: item.is_relation)
        if len(signs) == 1 and signs[0].is_sign(r"\in"):
            found = (k for sets, k in _MEMBERS.items() if re.fullmatch(sets, shape(sides[1])))
            is_interval = bool(sides[1]) and sides[1][0].kind == "fence" and sides[1][0].is_bare
            if kind := next(found, Kind.BOUNDED if is_interval else None):
                yield from _said_of(row, kind)
        elif is_bound(row) and all(sign.is_sign("<", ">", r"\le", r"\ge") for sign in signs):
            yield from _said_of(row, Kind.BOUNDED)
        for inner in rows_in(row):
            yield from _from_neighbors(inner)


def _from_neighbors(row: Row) -> Iterator[tuple[str, Kind]]:
    """A capital is known by the signs beside it."""
    for place, item in enumerate(row):
        if item.kind != "name" or item.font in ("double", "operator", "upright"):
            continue
        before, after = row[max(0, place - 1) : place], row[place + 1 : place + 3]
        is_capital = item.text[0].isupper()
        if shape(item.sup) in (r"\top", r"\intercal", r"\dagger", "uprightT"):
            yield letter_of(item), Kind.MATRIX if is_capital else Kind.VECTOR
        if not is_capital or (after and after[0].kind == "fence"):
            continue
        signs = [x.text for x in (*before, *after[:1]) if x.kind == "sign"]
        yield from ((letter_of(item), _BETWEEN[sign]) for sign in signs if sign in _BETWEEN)
        value = after[1] if after[1:] and after[0].is_sign("=", ":=", r"\ne") else None
        if (before and before[0].is_sign(r"\in", r"\notin")) or (
            value and (value.is_fence(BRACES) or value.is_sign(r"\emptyset", r"\varnothing"))
        ):
            yield letter_of(item), Kind.SET
        if value and "matrix" in value.text:
            yield letter_of(item), Kind.MATRIX


def _raised(rows: list[Row]) -> list[Item]:
    names = (x for row in rows for x in items_in(row) if x.kind == "name" and x.sup)
    return [
        x for x in names if x.font in ("", "greek", "bold") and x.text != "e" and not mark_of(x)
    ]


def _introduced(rows: list[Row]) -> list[Item]:
    """The raised letters that stand by themselves in the prose."""
    return _raised([tuple(_subjects(row)) for row in rows if not has_relation(row)])


def _with_upper_indices(passage: Passage) -> set[str]:
    """Nobody writes a first power, or introduces a power other than a square."""
    raised = _raised(passage.rows)
    if _SUPERSCRIPT.search(passage.prose):
        return {letter_of(x)[:-1] for x in raised}
    found = [x for x in raised if shape(x.sup) in ("0", "1")]
    alone = _introduced(passage.rows)
    found += [x for x in alone if x.sup and x.sup[0].kind == "name"]
    found += [b for a, b in pairwise(alone) if a.text == b.text and a.sup != b.sup]
    return {letter_of(x)[:-1] for x in found}


def _counts(item: Item) -> bool:
    """Whether its superscript is like `k` or `t + 1`."""
    sup = item.sup or ()
    return bool(sup) and sup[0].text in _INDEX_LETTERS and all(x.kind != "name" for x in sup[1:])


def _never_bare(passage: Passage, kinds: dict[str, Kind]) -> set[str]:
    """The letters that are never bare, and are raised to a counter or introduced raised."""
    rows = [*passage.rows, *(passage.inherited.rows if passage.inherited else ())]
    names = (x for row in rows for x in items_in(row) if x.kind == "name")
    bare = {letter_of(x) for x in names if not x.sup}
    bare |= {letter for letter, kind in kinds.items() if kind.is_number}
    found = [x for x in _raised(rows) if _counts(x)]
    found += [x for x in _introduced(rows) if x.text != "sigma"]
    return {letter_of(x)[:-1] for x in found if letter_of(x) not in bare}
