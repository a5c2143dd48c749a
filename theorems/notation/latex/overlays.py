"""Beamer's overlays. A formula is read as it stands on its last slide."""

import re

from theorems.notation.latex.tokens import Token, Tokens, Unread, spelled

# What these hide still takes its place, so it is part of the formula on every slide.
_COVERING = frozenset(
    r"\uncover \visible \onslide \alert \structure \action \color \textcolor \textbf".split()
)


def on_last_slide(formula: list[Token]) -> list[Token]:
    written = spelled(formula)
    specifications = re.findall(r"\\(?:only|alt) ?<([^>]*)>", written)
    numbers = [int(n) for text in specifications for n in re.findall(r"\d{1,4}", text)]
    last, tokens, kept = max(numbers, default=1), Tokens(formula), []
    while tokens:
        token = tokens.take()
        if token.text in (r"\only", r"\alt"):
            is_shown = _covers(spelled(tokens.option("<", ">") or []), last)
            first, other = tokens.argument(), tokens.argument() if token.text == r"\alt" else []
            tokens.push(first if is_shown else other)
            continue
        if token.text in _COVERING and tokens.peek() == "<":
            tokens.option("<", ">")
        kept.append(token)
    return kept


def _covers(specification: str, slide: int) -> bool:
    if re.fullmatch(r"[+.](\(\d+\))?-", specification):
        return True
    spans = [re.fullmatch(r" *(\d{0,4})(-?)(\d{0,4}) *", s) for s in specification.split(",")]
    if not specification or not all(spans):
        raise Unread(f"the overlay <{specification}> is not followed: number the slides")
    return any(
        int(span[1] or 1) <= slide <= int(span[3] or (slide if span[2] else span[1] or 0))
        for span in filter(None, spans)
    )
