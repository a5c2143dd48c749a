"""Lines of text to tokens, with what people really type mapped to one spelling."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from theorems.notation import limits
from theorems.notation.errors import NotationError
from theorems.notation.forms import GIVES, SIGNS
from theorems.terms.spelling import GREEK

_SPELLINGS = {
    **dict.fromkeys(("≤", "⩽", "≦", "=<"), "<="),
    **dict.fromkeys(("≥", "⩾", "≧"), ">="),
    **dict.fromkeys("−–‑‐", "-"),
    **dict.fromkeys("×·⋅∗", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    "**": "^",
    "=": "==",
    ":=": "==",
    "≠": "!=",
    "∼": "~",
    "∣": "|",
    "…": "..",
    "...": "..",
    "∈": "in",
    "√": "sqrt",
    **dict.fromkeys("→⟶↦", "->"),
    "∃": "exists",
    "∀": "forall",
}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_PLAIN = SUBSCRIPTS | str.maketrans("’′", "''")
_LETTER = rf"[^\W\d_{''.join(GREEK)}⁰¹²³⁴⁵⁶⁷⁸⁹¼½¾⅓⅔⅛ΣΠ]"
_SIGNS = "|".join(re.escape(sign) for signs in SIGNS for sign in signs)
_TOKEN = re.compile(
    rf"""(?P<space>[\s\u200b\ufeff]+)
      | (?P<number>(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][+\-−]?[0-9]+)?)
      | (?P<power>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)
      | (?P<name>(?:[{"".join(GREEK)}][0-9₀-₉]*(?:_\w+)?|{_LETTER}(?:{_LETTER}|[0-9_])*)['’′]*)
      | (?P<sign>{_SIGNS}
      | ->|!(?===)|\.\.\.?|\*\*|=<|[<>=!:]=|[-+*/^!<>=()\[\],:~∼≤⩽≦≥⩾≧−–‑‐×·⋅∗÷∕⁄≠∣…∈∞√→⟶↦∃∀])
    """,
    re.VERBOSE,
)
_MISSING_FUNCTIONS = "Cov KL det inv rank".split()
# Each row goes once an operator has its first word.
UNSUPPORTED = {
    name: why
    for names, why in {
        "Lim limit Limit": "write lim(t, n -> oo)",
        "limsup liminf": "write lim(sup(a[k], k in n..oo), n -> oo), or the same with inf",
        "int Integral integrate": "write integral(t, x, a, b)",
        "deriv derivative Derivative partial": "write diff(t, x)",
        "grad nabla": "gradients are not supported",
        "O o Theta Omega Order": "write an order of growth as `a == O(b) as n -> oo`, or with o",
        "arginf argsup ArgMin ArgMax": "write argmin(t, w in D), or the same with argmax",
        **dict.fromkeys(_MISSING_FUNCTIONS, "this function is not supported"),
        "Exists": "write `exists x in D: A`",
        "ForAll": "write `forall x in D: A`",
    }.items()
    if names.split()[0] not in GIVES
    for name in names.split()
    if name not in GIVES
}


# How to write a word that is not a call, where it stands before a factor or a subscript.
MISWRITTEN = UNSUPPORTED | {
    "lim": "write lim(t, n -> oo)",
    **{word: f"write {word}(t, w in D)" for word in ("argmin", "argmax")},
    "diff": "write diff(t, x)",
    "integral": "write integral(t, x, a, b)",
    **{word: f"write `{word} x in D: A`" for word in ("exists", "forall")},
}


def advice_for(word: str) -> str:
    """For a sign that stands for this word, which a theory may have added."""
    return MISWRITTEN.get(word, f"write `{word}`")


_ADVICE = {
    "\\": "write the plain notation, as in log(1 + x) <= x",
    "&": "write `and`",
    ";": "separate items with a comma",
    "%": "a comment starts with #",
    "Σ": "write sum(body, i, lo, hi)",
    "∑": "write sum(body, i, lo, hi)",
    **dict.fromkeys("Π∏", "write prod(body, i, lo, hi)"),
    **dict.fromkeys("∂∇", advice_for("diff")),
    "∫": advice_for("integral"),
}


@dataclass(frozen=True)
class Token:
    kind: str  # number, name, sign or end
    text: str
    line: int
    column: int
    raw: str = ""
    spaced: bool = True

    def error(self, message: str) -> NotationError:
        return NotationError(message, self.line, self.column)


def spelled(tokens: Iterable[Token]) -> str:
    return "".join(" " * (token.spaced and bool(token.raw)) + token.raw for token in tokens).strip()


def tokenize(text: str, line: int, epsilon: str = "eps") -> Iterator[Token]:
    """The tokens of one line. `epsilon` is the name that the letter ε stands for."""
    if len(text) > limits.LINE_LENGTH:
        raise NotationError(
            f"this line is over {limits.LINE_LENGTH} characters: name its parts with `define`", line
        )
    position, spaced = 0, True
    while position < len(text):
        found = _TOKEN.match(text, position)
        is_brace = text[position] == "{"
        script = is_brace and re.search(r"(\w+)_$", text[max(0, position - 20) : position])
        if found is None or script:
            advice = _ADVICE.get(text[position], "remove it, or spell it in plain letters")
            if script:
                advice = MISWRITTEN.get(
                    script[1], "write an index as in a[i], and a sum as sum(body, i, lo, hi)"
                )
            raise NotationError(
                f"{text[position]!r} is not in the notation: {advice}", line, position + 1
            )
        kind, raw, column = str(found.lastgroup), found.group(), position + 1
        position = found.end()
        if kind == "power":
            digits = raw.translate(_SUPERSCRIPTS)
            yield Token("sign", "^", line, column, raw, spaced)
            for piece in ("(", "-" * digits.startswith("-"), digits.lstrip("-"), ")"):
                if piece:
                    yield Token("number" if piece.isdigit() else "sign", piece, line, column)
        elif kind == "name":
            letter = GREEK.get(raw[0], raw[0])
            name = (epsilon if letter == "eps" else letter) + raw[1:].translate(_PLAIN)
            yield Token(kind, name, line, column, raw, spaced)
        elif kind != "space":
            sign = _SPELLINGS.get(raw, raw.replace("−", "-"))
            yield Token("name" if sign.isalpha() else kind, sign, line, column, raw, spaced)
        spaced = kind == "space"
