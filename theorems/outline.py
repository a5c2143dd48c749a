"""A `.thm` text cut into blocks, definitions and imports, with the metadata set apart.

No formula is parsed here, so a whole library can be listed quickly.
"""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

KEYWORDS = (
    *("given", "claim", "show", "define", "integer", "function", "random", "independent", "iid"),
    *("class", "finite", "learner", "choose", "ghost", "signs", "vector", "real"),
    *("set", "condition", "obtain", "sequence"),
)
# These start a line only before a name, and are ordinary names elsewhere.
ALSO_NAMES = ("real", "set", "condition", "obtain", "sequence")
METADATA = (
    *("title", "french", "summary", "source", "missing", "formula", "example", "groups"),
    *("status", "assumes", "on_paper", "roles", "algorithms", "untestable", "false"),
    *("erratum", "printed", "correction", "refuted", "computed", "argued", "gap"),
    *("strategies", "experiment", "teaches"),
)
HEADER = re.compile(r"[\s\ufeff]*theorem(?![\w'])\s*(.*?)[\s:]*")
LINE_END = re.compile(r"\r\n|[\r\n]")
_FIRST_WORD = re.compile(r"([\s\ufeff]*)([\w']*)(:?\s*)")
_OPEN_END = re.compile(r"(?:[-+*/^,:<>=≤⩽≦≥⩾≧≠−–‑‐×·⋅∗÷∕⁄]|(?<![^\W\d])(?:and|or))$")
_IMPORT = re.compile(r"""\W*import\s*["“”']([^"“”\0]+)["“”']\s*(?:#.*)?""")
_REMARK = re.compile(r"(?:^|\s)#(?:\s.*)?$")  # so that a source can be `exercise #3`

NumberedLine = tuple[int, str]


@dataclass
class Field:
    """A line of metadata, with the lines that continue it."""

    key: str
    line: int
    lines: list[str]

    @property
    def text(self) -> str:
        lines = (_REMARK.sub("", line) if "#" in line else line for line in self.lines)
        return " ".join(" ".join(lines).split())


@dataclass
class Part:
    """`kind` is empty for lines that are under no `theorem`."""

    kind: Literal["theorem", "definition", "import", ""]
    header: NumberedLine | None = None
    lines: list[NumberedLine] = field(default_factory=list)  # all of those below the header
    notation: list[NumberedLine] = field(default_factory=list)  # with comments, without metadata
    fields: list[Field] = field(default_factory=list)
    is_begun: bool = False  # whether its notation is more than comments

    @cached_property
    def name(self) -> str:
        if self.kind == "definition":
            named = re.match(r"\W*definition\s+([^\s(\[=:]+)", self.notation[0][1])
            return named[1] if named else ""
        found = self.header and HEADER.fullmatch(without_comment(self.header[1]))
        return found[1] if found else ""

    @property
    def line(self) -> int:
        if self.header:
            return self.header[0]
        return next((number for number, line in self.lines if is_filled(line)), 1)

    def imported_from(self, importer: Path) -> Path | None:
        """The file that this line of `importer` imports, if it names one."""
        found = self.kind == "import" and _IMPORT.fullmatch(self.notation[0][1].rstrip())
        if not found:
            return None
        return Path(os.path.realpath(importer.parent / found[1].replace("\\", "/")))


def without_comment(line: str) -> str:
    return unicodedata.normalize("NFC", line.partition("#")[0])


def is_filled(line: str) -> bool:
    return bool(line.partition("#")[0].replace("\ufeff", "").strip())


def parted(text: str) -> list[tuple[NumberedLine | None, list[NumberedLine]]]:
    """The lines above any `theorem` line, then each such line with those below it."""
    parts: list[tuple[NumberedLine | None, list[NumberedLine]]] = [(None, [])]
    for number, line in enumerate(LINE_END.split(text), 1):
        if "theorem" in line and HEADER.fullmatch(without_comment(line)):
            parts.append(((number, line), []))
        else:
            parts[-1][1].append((number, line))
    return parts


def outline(text: str) -> list[Part]:
    """The parts in the order in which they are read."""
    return [part for header, lines in parted(text) for part in parts_under(header, lines)]


def parts_under(header: NumberedLine | None, lines: list[NumberedLine]) -> list[Part]:
    """A definition or an import ends the block above it, unless that has yet to begin."""
    parts: list[Part] = []
    block = current = Part("theorem" if header else "", header)
    starts = [_start(line) for _, line in lines]
    # Lines as deep as the block's own claims are not metadata. A variant's follow `;` or `that`.
    claims = (
        indent
        for (indent, word, _), (_, above) in zip(starts, [(0, ""), *lines], strict=False)
        if word in ("claim", "show") and not above.rstrip().endswith((";", "that"))
    )
    margin = min(claims, default=0)
    prose: tuple[int, int] | None = None  # the columns of the open field's key and text
    opened, is_unfinished = 0, False
    for (number, line), (indent, word, column) in zip(lines, starts, strict=True):
        code = line.partition("#")[0]
        is_deeper = prose and indent > prose[0] and (indent > prose[1] or word not in KEYWORDS)
        is_aligned = prose and indent == prose[1] != margin
        if prose and (is_deeper or is_aligned or not line.strip()):
            block.fields[-1].lines.append(line.expandtabs()[min(indent, prose[1]) :])
        elif not (word or is_filled(line)):
            current.notation.append((number, line))
        elif word in METADATA and not is_unfinished:
            prose, current = (max(indent, margin), column), block
            block.fields.append(Field(word, number, [line.expandtabs()[column:]]))
        else:
            # These words are also ordinary names, which may stand on a continued line.
            is_outer = not is_unfinished or (not indent and re.match(r'\w+ +(?:"|\w.*=)', code))
            if word in ("definition", "import") and is_outer:
                if block.is_begun:
                    parts, block = [*parts, block], Part("")
                current, opened = Part("import" if word == "import" else "definition"), 0
                parts.append(current)
            elif word in KEYWORDS and (word not in ALSO_NAMES or not is_unfinished):
                current, opened = block, 0
            elif current.kind == "import":
                current = block
            current.notation.append((number, line))
            current.is_begun, prose = True, None
            opened += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
            is_unfinished = current.kind != "import" and (
                opened > 0 or bool(_OPEN_END.search(code.rstrip()[-4:]))
            )
        block.lines.append((number, line))
        if current is not block:
            current.lines.append((number, line))
    return [*parts, block] if block.header or block.is_begun or block.fields else parts


def _start(line: str) -> tuple[int, str, int]:
    """The column of a line's first word, that word, and the column of what follows."""
    found = _FIRST_WORD.match(line.expandtabs())
    assert found
    return found.end(1), found[2], found.end()
