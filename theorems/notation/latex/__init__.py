"""LaTeX to the notation: tokens, macros, the layout of a formula, its links, and their reading."""

import re

_LATEX = re.compile(r"\\[A-Za-z{|(\[]|[\^_]\{|\$|\{,\}")
# Python turns the start of these commands into a control character, outside a raw string.
ESCAPED = re.compile("[\a\b\f\v]|\t(?=imes|ext|heta|au)|\r(?=ight|ho|angle)")


def is_latex(text: str) -> bool:
    return bool(_LATEX.search(text) or ESCAPED.search(text))
