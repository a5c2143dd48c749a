"""An entry's `formula`, cut into pieces that a phone or a narrow column can wrap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

_ALIGNED = re.compile(r"\\begin\{aligned\}(.*)\\end\{aligned\}")
_TOKEN = re.compile(r"\\text\{[^{}\\$]*\}|\\[A-Za-z]+|\\.|.")
_DEPTH = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}


@dataclass(frozen=True)
class Piece:
    """A line may break between any two pieces, and a `gap` is a wide space."""

    kind: Literal["math", "words", "gap"]
    text: str = ""


def rows_of(formula: str) -> list[list[Piece]]:
    latex = " ".join(formula.split())
    if aligned := _ALIGNED.fullmatch(latex):
        latex = aligned[1]
    # No line can break between \left and \right, and a set is often wider than a line.
    latex = latex.replace(r"\left\{", r"\Big\{").replace(r"\right\}", r"\Big\}")
    # Browsers put an exponent too low beside a bracket of a fixed size.
    latex = re.sub(r"\\[Bb]ig(?=[)\]])", r"\\right", re.sub(r"\\[Bb]ig(?=[(\[])", r"\\left", latex))
    rows: list[list[Piece]] = [[]]
    for math, cut in _cuts(latex):
        if math.strip():
            rows[-1].append(Piece("math", math.strip()))
        if cut == "\\\\":
            rows.append([])
        elif cut.endswith("quad"):
            rows[-1].append(Piece("gap"))
        elif cut.startswith(r"\text"):
            rows[-1].append(Piece("words", cut.removeprefix(r"\text{")[:-1].strip()))
    return [row for row in rows if row]


def _cuts(latex: str) -> Iterator[tuple[str, str]]:
    """Each stretch of mathematics, with the words or the space that end it outside every group."""
    math, depth = "", 0
    for token in _TOKEN.findall(latex):
        is_space = token in ("\\\\", r"\quad", r"\qquad", "\\ ")
        if not depth and (is_space or token.startswith(r"\text{")):
            yield math, token
            math = ""
        elif not depth and token in (":", r"\mapsto") and math.endswith(" "):
            yield math + token, ""
            math = ""
        elif depth or token != "&":
            math += token
        depth += _DEPTH.get(token, 0)
    yield math, ""
