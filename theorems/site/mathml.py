"""LaTeX to MathML, at build time, so that a page needs no script to show its formulas."""

import re
from functools import lru_cache

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from theorems.site import SiteError

_CONVERTER = LatexToMathML(fancy_error=False)
_TOKEN = re.compile(
    r"\\(?:left|right)(?:\\[a-z]+|\\?.)|\\text\{ (?:and|or) \}|\\[A-Za-z]+|\\.|:=|."
)
_OPENS = re.compile(r"\\left.+|\\begin|\\l(?:vert|floor|ceil)|\\?\{|[(\[]")
_CLOSES = re.compile(r"\\right.+|\\end|\\r(?:vert|floor|ceil)|\\?\}|[)\]]")
_RELATIONS = frozenset({r"\le", r"\ge", r"\ne", r"\implies", r"\iff", "<", ">", "="})
_SECOND_BEST = frozenset({"+", "-", r"\text{ and }", r"\text{ or }"})
# Tall brackets bring a space that parts them from their P or their comma, and a bar brings none.
_SPACING = (
    (r"(\\mathbb\{[PE]\})(?=\\left)|(\\right[)\]])(?=[.,]$)", r"\1\2\\!"),
    (r"(?<=\}) (?=\\lvert)", r" \\, "),
)
_SIGNS = {" <= ": " ≤ ", " >= ": " ≥ ", " != ": " ≠ ", r"(?<=\d)\*(?=\d)": " · "} | {
    rf"(?<![A-Za-z]){name}(?![a-z])": letter
    for name, letter in zip("beta gamma delta eps eta phi".split(), "βγδεηφ", strict=True)
}
_SCRIPTS = {r"_(\w)\b": "sub", r"\^(\d+|\w\b)": "sup", r"\^\(([^()]+)\)": "sup"}


@lru_cache(maxsize=4096)
def inline(latex: str) -> Markup:
    # A math font has no text italic, and in its math italic a word looks like a product.
    upright = latex.replace(r"\mathit{", r"\mathrm{")
    for pattern, spaced in _SPACING:
        upright = re.sub(pattern, spaced, upright)
    try:
        return Markup(_CONVERTER.convert_with_local_state(upright, displaystyle=False))
    except LatexError as error:
        formula = latex.removeprefix(r"\displaystyle ")
        raise SiteError(f"cannot typeset the formula {formula} ({error})") from None


def display(latex: str) -> Markup:
    """Browsers do not break MathML, so a formula comes in pieces that a narrow screen can wrap.

    It breaks before a relation, and only then before a sign.
    """
    sides = (
        Markup("<wbr>").join(_piece(piece) for piece in _split(side, _SECOND_BEST))
        for side in _split(latex, _RELATIONS)
    )
    return Markup("").join(Markup('<span class="side">{}</span>').format(side) for side in sides)


def prose(text: str) -> Markup:
    """Words with formulas between dollar signs. Punctuation stays on its formula's line."""
    parts = re.split(r"\$(.+?)\$([,.;:]?)", text)
    html = Markup("") + parts[0]
    for formula, mark, words in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        html += Markup('<span class="word">{}{}</span>{}').format(inline(formula), mark, words)
    return html


def sentence(text: str) -> Markup:
    """A note of the library, with code between backticks. A name in front keeps its case."""
    is_word = re.match(
        r"(?!(eps|beta|gamma|delta|eta|phi|log|exp|sup|inf)\b)(a|[a-z]{2,}),? ", text
    )
    text = (text[0].upper() + text[1:] if is_word else text).removesuffix(".") + "."
    return signs(text)


def signs(text: str) -> Markup:
    """Plain text, with the usual signs and scripts for those that are typed in ASCII."""
    pieces = enumerate(text.split("`"))
    code = Markup("<code>{}</code>")
    return Markup("").join(code.format(piece) if i % 2 else _signed(piece) for i, piece in pieces)


def _signed(text: str) -> Markup:
    for typed, sign in _SIGNS.items():
        text = re.sub(typed, sign, text)
    html = str(escape(text))
    for typed, tag in _SCRIPTS.items():
        html = re.sub(typed, rf"<{tag}>\1</{tag}>", html)
    return Markup(html)


def _piece(latex: str) -> Markup:
    # An empty left side keeps the space that an operator has in the middle of a formula.
    is_continuation = _TOKEN.findall(latex.strip())[0] in _RELATIONS or latex[:2] in (" +", " -")
    return inline(r"\displaystyle " + "{}" * is_continuation + latex)


def _split(latex: str, signs: frozenset[str]) -> list[str]:
    """Cut before each of these signs that stands between two terms and outside every bracket."""
    pieces, depth = [""], 0
    for token in _TOKEN.finditer(latex):
        text = token[0]
        is_spaced = latex[token.start() - 1 : token.end() + 1] == f" {text} "
        if not depth and is_spaced and text in signs and pieces[-1].strip():
            pieces.append(" ")
        depth += bool(_OPENS.fullmatch(text)) - bool(_CLOSES.fullmatch(text))
        pieces[-1] += text
    return pieces
