"""What the words around a formula say about it, in English or French."""

import re
from collections.abc import Iterator

from theorems.notation.latex.items import Row
from theorems.notation.latex.words import ASSUMING, CONDITIONING, QUANTIFYING

# Each of these matches the end of the prose before a formula.
CONDITION = re.compile(
    rf"\b(?:{CONDITIONING}|take|choose|pick)(?: (?:some|a|an|un|une|que|that))?[\s:]*$", re.I
)
SUPPOSITION = re.compile(rf"\b(?:{ASSUMING})\b[\s:]*$", re.I)
CONCLUSION = re.compile(
    r"\b(?:then|hence|thus|therefore|so|we (?:have|get|obtain)|(?:show|prove|follows|implies) that"
    r"|alors|donc|on a)[\s:,]*$",
    re.I,
)
JOINING = re.compile(r"[\s,]*(?:and|et)\s*")

FORMULA = "\N{OBJECT REPLACEMENT CHARACTER}"
_REACH = 300
BULLET = "\N{BULLET}"
SENTENCE_END = re.compile(r"(?<!\b[^\W\d])[.!?](?=\s|$)")
CLAUSE_END = re.compile(rf"{SENTENCE_END.pattern}|[;|]")
ITEM = re.compile(BULLET)


def _words(pattern: str, before: str = "") -> re.Pattern[str]:
    return re.compile(before + rf"\b(?:{pattern})\b", re.I)


_IF = r"if|si|when(?:ever)?|quand|lorsqu\w?|dès que|provided|as long as"
_LET = (
    r"let|soi(?:en)?t|fix\w*|given|define|put|write|denote|set|choose|"
    r"pos(?:e|ons)|on note|notons|choisissons"
)
_SUPPOSE = r"suppos\w+|assum\w+|take|pick|consider|prenons|on prend|considérons"
_THEN = r"then|alors|in (?:this|that) case|dans ce cas|on a alors|we then"
_HENCE = (
    rf"{_THEN}|hence|thus|therefore|so|moreover|furthermore|it follows|this (?:gives|yields)|"
    r"we (?:have|get|obtain|find)|donc|ainsi|d['’]où|de plus|il vient|on (?:a|obtient|trouve)"
)
# How a clause brings in its formula.
_OPENERS = {
    "not": _words(
        r"not|never|cannot|\w+n['’]t|pas|unless|except|sauf|whether|would|false|faux|"
        r"show|prove|claim|montr\w+|démontr\w+|prouv\w+|iff|only if|ssi|seulement si|either|ou bien"
    ),
    "if": _words(_IF),
    "for": _words(rf"{QUANTIFYING}|for|pour|at(?! most| least)|taking|choosing|setting|en prenant"),
    "suppose": _words(_SUPPOSE),
    "let": _words(_LET),
    "then": _words(_HENCE),
}
THEN, HENCE, LET = (_words(words, r"[\s,]*") for words in (_THEN, _HENCE, f"{_LET}|{_SUPPOSE}"))
_CASES = (
    r"(?<!this )(?<!that )(?<!\bce )(?<!worst.)cas(?:es?)?|induct\w+|récurrence|hérédité|"
    r"initialisation|otherwise|sinon|conversely|réciproquement|contradiction|absurde|"
    r"branch(?:es?)?|we split|distingu\w+"
)
_GENERAL = r"in general|generally|en général|généralement|no longer|without (?:this|that|any)"
# The argument has several branches.
DIVIDING = _words(_CASES)
SINGLING_OUT = _words(
    r"for (?:example|instance|now|the moment)|par exemple|e\.g|particular|particulier|special|"
    r"equality|égalité|(?:suppose|assume|consider|take|let|treat) first|abord|"
    r"first(?=,| (?:suppose|assume|let))|(?:start|begin) (?:by|with)|without loss|wlog|sans perte"
)
WIDENING = _words(rf"{_GENERAL}|for (?:larger|smaller|other)|remaining")
OPPOSITE = _words(
    r"n[eé]gati\w+|oppos\w+|sym+[eé]tri\w+|sign\w*|others?|autres?|rest|reste|left|gauche|outside|"
    r"beyond|else\w*|large|grande?s?|zero|drop|altogether|overall"
)
OTHERWISE, IF = _words("otherwise|sinon"), _OPENERS["if"]
EQUIVALENT = _words(r"[eé]quivalent\w*")
PROOF = _words("proof|preuve|d[eé]monstration")
# Words go on to another statement.
AND_SO = _words(r"(?:and|so|et|donc)(?= [^\W\d])|(?<=[^\W\d], )(?:and|so|et|donc)")
# As in "it is clear when ...", where the condition is on the words before it.
POSTPOSED = re.compile(
    rf"\b(?!(?:that|and|since|because|que|et|car|{_HENCE})\b)\w+ "
    rf"(?:{_IF}|for|pour|at) (?:\w+ )?$",
    re.I,
)
OR = re.compile(r"[\s,]*(?:or|ou)\b")
TURNING = _words(
    rf"{_CASES}|{_GENERAL}|else|general|arbitrary|quelconques?|whatever|regardless|always|toujours|"
    r"both(?! sides)|either|others?|autres?|now|maintenant|next|ensuite|while|whereas|tandis|but|"
    r"mais|if not|(?:the|any|every|each) step"
)
AND_IF = _words(rf"(?:and|et) (?:{_IF}|for|pour|suppos\w+|assum\w+)")
_FILLER = (
    r"(?:[\s,]+|(?:all|any|every|each|an?|the|that|and|is|are|real|positive|integer|number|"
    r"constant|scalar|vector|random|variable|tou(?:t|te)?|les?|la|une?|que|et|est|sont|réel|entier|"
    rf"nombre|aléatoire)s?\b|{FORMULA})*+"
)
AFRESH = re.compile(rf"\b(?:let|soi(?:en)?t|{QUANTIFYING})\b{_FILLER}$", re.I)
# What is most likely a number, though a capital of that name need not be one.
QUANTITY = (
    r"(?:loss|weight|rate|step|size|score|value|probabilit|risk|error|margin|radi|bound|mean|"
    r"variance|parameter|threshold|level|reward|regret|gap|label|factor|coefficient|ratio|count|"
    r"accurac|confidence|tolerance|dimension|length|distance|norm|time|horizon|cost|price|target|"
    r"prediction|estimate|term|sum|number|perte|poids|taux|pas|taille|valeur|risque|erreur|marge|rayon|"
    r"borne|moyenne|paramètre|seuil|niveau|écart|étiquette|facteur|précision)(?:e?s|y|ies|us|i|és?)?"
)
NAMED = re.compile(rf"\b{QUANTITY} $", re.I)
GLOSS = re.compile(
    r"\s*(?:be|denotes?|une?|des|deux|l[ae]s?)\b[\w '’-]*?(?=[^\w '’-]| and | et |$)"
)
GLOSSED = re.compile(rf"(?:[\s,]*(?:(?:and|et) )?{FORMULA}){{0,9}}{GLOSS.pattern}")
# Words that take an argument one step on, and never to another case.
_PLAIN = (
    rf"{_HENCE}|{_LET}|{_SUPPOSE}|{_IF}|{QUANTIFYING}|{QUANTITY}|"
    r"(?:divid|multipl|rearrang|expand|squar|summ|add|subtract|combin|substitut|simplif|integrat|"
    r"exponentiat|divis|développ|somm|ajout|appliqu|appl|giv|yield|impl|becom|obtain)"
    r"(?:e?s?|y|ies|y?ing|i?ant)|taking|using|both sides|(?-i:[A-Z]\w+)(?:['’]s|[\w-]* inequality)|"
    r"logarithms?|logs|squares?|roots?|expectations?|inequalit(?:y|ies)|lemma|theorem|definition|"
    r"(?:convex|concav)it[yé]|real|positive|integers?|numbers?|we|also|and|that|this|which|it|is|"
    r"the|an?|of|by|to|as|with|where|since|because|such|for|have|get|holds?|follows|again|indeed|"
    r"finally|first|consequently|equivalently|therefore|i|ii|iii|iv|[bce]|et|que|qui|ce|on|en|par|"
    r"de|l[ae]?s?|une?|où|avec|car|comme|puisque|pour|tel\w*|aussi|enfin|donne|inégalité|réels?"
)
TOKENS = re.compile(
    rf"(?P<end>{CLAUSE_END.pattern})|(?P<joint>, (?:and|et)\b|\b(?:so|donc)\b)|{FORMULA}|"
    rf"(?=\bbe\b){GLOSS.pattern}|\b(?:{_PLAIN})\b|(?P<unknown>[^\W\d]+)",
    re.I,
)
_ATTACHED = re.compile(
    r"(?P<comma>\s*,)?[\s(]*(?:(?:which )?(?:holds|is true|(?:is )?valid|valable)\s+)?"
    r"(?:(?:(?P<where>where|où|with|avec|since|because|as|car|puisque)|and|et|such that|"
    rf"tel(?:le)?s? que|(?P<if>{QUANTIFYING}|{_IF}|for|pour|assuming))\b{_FILLER})?",
    re.I,
)
_GLOSS = re.compile(rf"[\s,]*(?:(?P<where>where|où) {FORMULA} )?(?:is|are|est|sont)\b.*")
_LEADS_ON = re.compile(r"[\s,]*(?:then|alors)\b")
_CLOSED = r"\s*(?:$|[.;)]|,? ?(?:and|et|such|tel\w*|for|pour)\b)"
_CLOSES = {
    "firmly": re.compile(_CLOSED),
    "if": re.compile(rf"{_CLOSED}|\s*,"),
    "where": re.compile(rf"{_CLOSED}|\s*(?:,|(?:is|are|denotes?|est|sont|désigne)\b)"),
}
_ARITHMETIC = _words(
    r"modulo|mod|modular|modulaire|congruen\w+|(?:finite|galois|binary) fields?|"
    r"fields? (?:with|of) \S+ elements|corps (?:finis?|à)|(?:en|de) caractéristique|"
    r"(?:in|of) characteristic|(?:in|en) (?:binary(?! \w+tion)|binaire|octal|hexa\w+|base)|"
    r"(?:in|of) (?:an?|the) (?:group|ring)|(?:dans|d.) ?un (?:groupe|anneau)|non-?commut\w+|"
    r"loewner|letters (?:are|denote) matrices|(?:in|en) (?:python|java\w*|numpy)|"
    r"boolean (?:algebra|arithmetic|value|logic)s?|algèbre de boole|"
    r"xor|tropical|max-plus|min-plus|semirings?|"
    r"floating.point|virgule flottante|integer division|division entière|overflows?|"
    r"(?:on an?|the) (?:\S+ )?clock|(?:in|over|dans|sur) (?:GF|[FZ]_?\d+)"
)
LASTING = _words(r"throughout|from now on|this (?:section|chapter)|we work|désormais|on travaille")
_DENYING = (
    r"false|wrong|incorrect|mistakes?|fallacy|contradict\w+|absurde?|impossible|faux|fausse|"
    r"whether|modulo|mod|convention|approximately|roughly|environ|round(?:ed|ing)|arrondi\w*|"
    r"d[eé]cimale?s?"
)
_NEGATING = r"not|never|cannot|\w+n['’]t|pas|jamais"
# A formula with names then holds for some values, which its context does not single out.
_NARROWING = (
    r"enough|sufficiently|assez|suffisamment|exists?|existe|for some|with (?:high )?probability|"
    r"avec (?:une )?probabilité|solv\w+|solutions?|résou\w+|setting|iff|only (?:if|when)|ssi"
)
_CONTINUED = re.compile(rf"(?:[+×·/]|[\d{FORMULA}] ?-)\s*$")
_CONTINUES = re.compile(rf"\s*(?:[%+×·/]|- ?[\d{FORMULA}]|percent|per cent)")
_INDEPENDENT = re.compile(r"\b(?:(i\. ?i\. ?d|iid)|ind[eé]pend[ae]nt)", re.I)
_DEPENDENT = _words(r"not|no|non|pas|plus|necessarily|pairwise|conditionally|nor|ni")
_PARTLY = re.compile(r"\w* (?:(?P<of>of|from|de|du|des|d['’])|given|conditi|deux à|sachant)")


def opener_of(lead: str) -> str:
    """The kind of the last opening word before a formula. An "if" governs all of its clause."""
    ends = {kind: [m.end() for m in words.finditer(lead)] for kind, words in _OPENERS.items()}
    last = max(ends, key=lambda kind: ends[kind][-1:])
    # "We show that for x > 0, ..." supposes x > 0, and "we show that x > 0" does not.
    if not ends[last] or last == "not":
        return last if ends[last] else ""
    return "if" if ends["if"] else last


def is_plain(lead: str) -> bool:
    """Whether all its words are known, but for a heading that runs into it."""
    words = re.split(r"(?=\b[A-Z][a-z])", lead)[-1]
    return not any(found["unknown"] for found in TOKENS.finditer(words))


def attachment(gap: str, rest: str | None) -> str | None:
    """How the words after a formula tie the next one to it: by `where`, `and` or `if`.

    `rest` is what follows that one, which must not be a statement about it.
    """
    if found := _ATTACHED.fullmatch(gap):
        is_joined = any(map(str.isalpha, gap)) and not found["if"]
        word = "where" if found["where"] else "and" if is_joined else "if"
        closing = "where" if is_joined else "firmly" if found["comma"] else "if"
    elif (found := _GLOSS.fullmatch(gap)) and not (opener_of(gap) or TURNING.search(gap)):
        word, closing = "where" if found["where"] else "and", "where"
    else:
        return None
    if rest is None:
        return word
    is_open = _LEADS_ON.match(rest) or not _CLOSES[closing].match(rest)
    return None if is_open or SINGLING_OUT.search(gap + rest.partition(FORMULA)[0]) else word


def arithmetic_of(prose: str) -> str:
    """The words by which the prose may give the signs another meaning."""
    found = _ARITHMETIC.search(prose)
    return found[0] if found else ""


def mark_of(row: Row) -> str:
    """What stands for a formula in the prose. It keeps a loose operator, and a full stop."""
    items = [item for item in row if item.kind != "gap"]
    if not items:
        return FORMULA
    first, last = (item.is_operator and not item.is_relation for item in (items[0], items[-1]))
    opening = "-" if items[0].is_sign("-") else "+" * first
    return opening + FORMULA + "+" * last + ". " * items[-1].is_sign(".")


def doubt_of(prose: str, span: tuple[int, int], has_names: bool) -> str:
    """Why its sentence may not assert the formula at `span` as it stands, if there is a reason."""
    start, end = span
    before = SENTENCE_END.split(prose[max(0, start - _REACH) : start])[-1]
    after = "" if prose[start:end].endswith(". ") else prose[end : end + _REACH]
    stop = SENTENCE_END.search(after)
    after = after[: stop.end()] if stop else after
    sentence = f"{before} {after}"
    found = re.search(rf"\b(?:{_DENYING}{f'|{_NARROWING}' * has_names})\b", sentence, re.I)
    if found := found or re.search(rf"\b(?:{_NEGATING})\b(?=[^,;:]*$)", before, re.I):
        return f'its sentence has "{found[0]}"'
    if after.rstrip().endswith("?"):
        return "its sentence is a question"
    is_cut = _CONTINUED.search(before + prose[start:end].partition(FORMULA)[0])
    return "it may go on outside its delimiters" * bool(is_cut or _CONTINUES.match(after))


def laws_in(prose: str) -> Iterator[tuple[tuple[int, int], str, bool]]:
    """Each word for independence: its span, its law, and whether "of" follows it."""
    for found in _INDEPENDENT.finditer(prose):
        start, end = found.span()
        partly = _PARTLY.match(prose, end)
        is_denied = _DEPENDENT.search(prose[max(0, start - 40) : start])
        if not is_denied and (not partly or partly["of"]):
            is_identical = found[1] or "identi" in prose[end : end + 30]
            yield (start, end), "iid" if is_identical else "independent", bool(partly)
