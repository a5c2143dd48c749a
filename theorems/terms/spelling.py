"""What a name's spelling suggests to a person, though every name is only itself to the checker."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

GREEK = dict(
    zip(
        "αβγδεϵζηθϑικλμµνξπρστυφϕχψωΓΔΘΛΞΦΨΩ",
        "alpha beta gamma delta eps eps zeta eta theta theta iota kappa lambda mu mu nu xi pi rho "
        "sigma tau upsilon phi phi chi psi omega Gamma Delta Theta Lambda Xi Phi Psi Omega".split(),
        strict=True,
    )
)
GREEK_NAMES = frozenset({*GREEK.values(), "epsilon", "lam"})
INFINITIES = frozenset({"oo", "Inf", "INF", "infty", "infinity", "Infinity"})
# No block may take one of these names. Any other operator's name is hidden by a block's own, so
# that a new operator never changes what a file means.
BUILT_IN = frozenset(
    "exp log ln sqrt sin cos sinh cosh tanh abs Abs sign sgn max Max min Min floor ceil ceiling"
    " factorial binomial binom maxtraces e pi sum prod sup inf indicator if card trace growth vcdim"
    " log2 log10 tan".split()
)
RESERVED = frozenset("and or not for in given by when with from".split())
# Greek, Cyrillic and phonetic letters that are drawn as these are.
_LOOK_ALIKES = str.maketrans(
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο" "АВЕКМНОРСТУХЅІЈаеорсухѕіјк" "ıȷɑɡɛɣɸГФʼʹ’′",
    "ABEZHIKMNOPTYXo" "ABEKMHOPCTYXSIJaeopcyxsijk" "ijagεγφΓΦ''''",
)  # fmt: skip
_INDEX_LETTERS = "ijklmn"
_JOINED = re.compile(rf"([A-Za-z]|{'|'.join(GREEK_NAMES)})([{_INDEX_LETTERS}t]{{1,2}})")


def _form(character: str) -> str:
    return unicodedata.decomposition(character).partition(" ")[0]


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """The name that this one looks like, in plain letters: `𝑋` is `X`, and `x₁` is `x_1`."""
    if name.isascii():
        return name
    marked = "".join(
        "_" * (_form(letter) == "<sub>" != _form(before) and before != "_") + letter
        for before, letter in zip(f"_{name}", name, strict=False)
    )
    letters = unicodedata.normalize("NFKC", marked).translate(_LOOK_ALIKES)
    return "".join(GREEK.get(letter, letter) for letter in letters)


def has_arithmetic(name: str) -> bool:
    """Whether a power or a fraction is part of the name, as in `xⁿ`."""
    return not name.isascii() and any(_form(c) in ("<super>", "<fraction>") for c in name)


def index_in(name: str, bound: Collection[str], is_applied: bool) -> str | None:
    """The bound name that `name` seems to have for an index, as `a_i`, `a_ij` and `ai` have i."""
    stem, *subscripts = plain(name).rstrip("'").split("_")
    indices = {plain(index).rstrip("'"): index for index in bound}
    joined = _JOINED.fullmatch(stem)
    if joined and not (is_applied or subscripts):
        subscripts.append(joined[2])
    for subscript in subscripts:
        letters = re.sub("[0-9]", "", subscript)
        is_list = letters != "min" and all(c in indices or c in _INDEX_LETTERS for c in letters)
        for index in (subscript, *letters * is_list):
            if index in indices:
                return indices[index]
    return None


def entry_in(name: str, sequences: Collection[str]) -> str | None:
    """The entry of a sequence that `name` seems to be: `a[1]` for `a_1` or `a1`."""
    found = re.fullmatch(rf"(.+?)(?:_?([0-9]+)|_([{_INDEX_LETTERS}tNT]))", plain(name))
    return f"{found[1]}[{found[2] or found[3]}]" if found and found[1] in sequences else None


def is_product(name: str, numbers: Collection[str]) -> bool:
    """`2ab` beside `a` and `b` is far more often a product than a third name."""
    are_distinct = len(set(name)) == len(name) > 1
    return are_distinct and name not in GREEK_NAMES and all(letter in numbers for letter in name)


def stem_of(text: str) -> str:
    return re.split("[^A-Za-z]", plain(text))[0]


def is_index_letter(name: str) -> bool:
    return stem_of(name) in tuple(_INDEX_LETTERS)


def are_alike(first: str, second: str) -> bool:
    """Whether two names are such as authors give to things of one kind: x and y, p1 and p2."""
    a, b = stem_of(first), stem_of(second)
    are_neighbors = len(a) == len(b) == 1 and abs(ord(a) - ord(b)) <= 2
    return bool(a) and (a == b or are_neighbors or {a, b} <= GREEK_NAMES)
