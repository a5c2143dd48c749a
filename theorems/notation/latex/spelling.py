"""One spelling for each sign, number and word."""

import re
import unicodedata
from dataclasses import replace

from theorems.notation.latex import symbols
from theorems.notation.latex.items import Item
from theorems.notation.latex.tokens import PARAGRAPH, Token, Tokens, is_comment

_SIZING = frozenset({r"\left", r"\right", r"\middle", *symbols.SIZES})
_SIDED = {
    (r"\left", "|"): r"\lvert",
    (r"\right", "|"): r"\rvert",
    (r"\middle", "|"): r"\mid",
    (r"\left", r"\|"): r"\lVert",
    (r"\right", r"\|"): r"\rVert",
    (r"\left", "<"): r"\langle",
    (r"\right", ">"): r"\rangle",
}
_JOINED = {("<", "="): r"\le", (">", "="): r"\ge", (":", "="): ":=", (r"\not", "="): r"\ne"}
_SCRIPTS = {
    character: sign + unicodedata.normalize("NFKC", character).replace("−", "-")
    for sign, characters in (("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ"), ("_", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₜ"))
    for character in characters
}
_NUMERAL = re.compile(r"(?:\d{1,3}(?:\\,\d{3}(?!\d))+|\d*)(?:(?:\.|\{,\})\d+)?", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\{,\}\d{3}")
_LONGEST_NUMERAL = 200


def respelled(formula: list[Token]) -> list[Token]:
    """Sizes are dropped, once they have told an opening bar from a closing one."""
    done: list[Token] = []
    was_script = ""
    for token in formula:
        text = " " if token.text == PARAGRAPH else _plain(token.text)
        before = done[-1].text if done else ""
        if is_comment(token) or (before in _SIZING and text == " "):
            continue
        if before in _SIZING:
            done[-1:] = [token._replace(text=_SIDED.get((before, text), text))] * (text != ".")
        elif (before, text) == ("!", "=") and done[-2:-1] and done[-2].text == " ":
            done[-1] = token._replace(text="!=")
        elif (before, text) in _JOINED:
            done[-1] = token._replace(text=_JOINED[before, text])
        elif script := _SCRIPTS.get(text):
            goes_on = script[0] == was_script
            parts = [token._replace(text=t) for t in (script[0], "{", script[1], "}")]
            done[len(done) - goes_on :] = parts[2 * goes_on :]
        else:
            done.append(token._replace(text=text))
        was_script = _SCRIPTS.get(text, " ")[0] if before not in _SIZING else ""
    return done


def _plain(text: str) -> str:
    """A letter pasted from a typeset page is in the italics that every formula has."""
    if len(text) == 1 and unicodedata.name(text, "").startswith("MATHEMATICAL ITALIC"):
        text = unicodedata.normalize("NFKC", text)
    return symbols.SPELLINGS.get(text, text)


def numeral(first: Token, tokens: Tokens) -> Item:
    """The number that starts with `first`. `1{,}000` has two readings, and is only a sign."""
    rest = "".join(token.text for token in tokens.stack[:-_LONGEST_NUMERAL:-1])
    found = _NUMERAL.match(first.text + rest)
    written = found.group() if found else ""
    for _ in range(len(written.replace("\\,", " ")) - 1):
        tokens.take()
    if not written or _THOUSANDS.fullmatch(written):
        return Item("sign", written or first.text, first.line)
    return Item("number", written.replace("\\,", "").replace("{,}", "."), first.line)


def with_words(items: list[Item]) -> list[Item]:
    """Letters typed together are marked as a run, or joined if they spell a known word."""
    runs: list[list[Item]] = []
    for item in items:
        goes_on = bool(runs) and _is_letter(runs[-1][-1]) and runs[-1][-1].is_bare
        if goes_on and _is_letter(item) and not item.is_spaced:
            runs[-1].append(item)
        else:
            runs.append([item])
    found = []
    for run in runs:
        word = "".join(item.text for item in run)
        if len(run) > 1 and word in symbols.WORDS:
            font = "operator" if word in symbols.OPERATORS else "upright"
            found.append(replace(run[-1], text=word, font=font, is_spaced=run[0].is_spaced))
        else:
            found += [replace(item, run=word) for item in run] if run[1:] else run
    return found


def _is_letter(item: Item) -> bool:
    return item.kind == "name" and not item.font and not item.accent and len(item.text) == 1
