"""Text that the first release read, to text that is read today with that same meaning."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from theorems.notation.ambiguities import renaming
from theorems.notation.errors import Edit, NotationError
from theorems.notation.lines import reader_of
from theorems.outline import LINE_END, NumberedLine, parted

# Renamings, rewritings and declarations take a pass each, and one may call for another.
_MOST_PASSES = 8


def upgrade_source(text: str, keep_infinity: bool = False) -> str:
    """A block that cannot be read for another reason stays as it is.

    `t < oo` and `[0, oo)` are not refused, but oo was an ordinary name. It is declared as one,
    unless `keep_infinity`.
    """
    mark = "\ufeff" * text.startswith("\ufeff")
    text = text.removeprefix(mark)
    ends, pieces = [*LINE_END.findall(text), ""], [mark]
    for header, lines in parted(text):
        pieces += [header[1], ends[header[0] - 1]] if header else []
        reals, rewritten = upgrade_lines(lines, keep_infinity)
        for number, line in rewritten:
            if reals and (code := re.match(r"(\s*)[^\s#]", line)):
                pieces += [code[1], f"real {', '.join(reals)}", ends[0] or "\n"]
                reals = []
            pieces += [line, ends[number - 1]]
    return "".join(pieces)


def upgrade_lines(
    lines: list[NumberedLine], keep_infinity: bool, declared: Collection[str] = ()
) -> tuple[list[str], list[NumberedLine]]:
    """The names that a block must declare `real` beside those `declared`, and its new lines."""
    reals: list[str] = []
    rewritten = lines
    for _ in range(_MOST_PASSES):
        try:
            reader = reader_of([(0, f"real {name}") for name in reals] + rewritten, declared)
        except (NotationError, RecursionError):
            if "integrable" in reals or not any("integrable" in line for _, line in lines):
                break
            reals.append("integrable")  # It too was an ordinary name.
            continue
        found, names = reader.ambiguities(), reader.names
        tokens = (a.constant for a in found if a.constant)
        constants = dict.fromkeys(t.text if t.text.isascii() else t.raw for t in tokens)
        if "oo" in constants or (reader.scope.has_infinity and not keep_infinity):
            reals.append("oo")
        elif renamed := {a.token.text for a in found if a.is_renamed}:
            rewritten = _edited(rewritten, renaming(renamed, names))
        elif edits := {edit for a in found for edit in a.edits}:
            if keep_infinity and "oo" not in reader.scope and "oo" not in reader.scope.ever_bound:
                edits = {edit._replace(text=edit.text.replace("∞", "oo")) for edit in edits}
            rewritten = _edited(rewritten, edits)
        elif constants:
            reals += constants
        else:
            return reals, rewritten
    return [], lines


def _edited(lines: list[NumberedLine], edits: Iterable[Edit]) -> list[NumberedLine]:
    texts, normal = dict(lines), set()
    for line, column, length, new in sorted(edits, reverse=True):
        if line not in normal:  # as the columns count it
            code, mark, comment = texts[line].partition("#")
            texts[line] = unicodedata.normalize("NFC", code) + mark + comment
            normal.add(line)
        texts[line] = texts[line][: column - 1] + new + texts[line][column - 1 + length :]
    return list(texts.items())
