"""The lines of one block to its reader, and a bare claim to such lines."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from theorems.notation.blocks import BlockReader
from theorems.notation.definitions import Definition
from theorems.notation.errors import NotationError
from theorems.notation.syntax import PAIRS, RELATION_OF
from theorems.notation.tokens import Token, tokenize
from theorems.outline import (
    ALSO_NAMES,
    KEYWORDS,
    LINE_END,
    NumberedLine,
    is_filled,
    without_comment,
)

_DECLARES = re.compile(r"\W*\w+\s+(?!(?:and|or|for|by)\b)\w")
_CONTINUES = frozenset({*RELATION_OF, "by", "for", "+", "*", "/", "and", "or", "->"})
_UNFINISHED = frozenset({*RELATION_OF, *"+-*/^,:", "and", "or", "->"})

# Each name's definition, or why it cannot be used.
Definitions = Mapping[str, Definition | str]


def reader_of(
    lines: Iterable[NumberedLine],
    reals: Collection[str] = (),
    definitions: Definitions | None = None,
) -> BlockReader:
    """A reader that has taken in these lines, which need claim nothing, and has only noted what is
    ambiguous. Those of `reals` that the lines do not declare are real. Raises NotationError."""
    reader = BlockReader()
    reader.scope.definitions = definitions or {}
    reader.scope.reals.update({"oo"}.intersection(reals))
    try:
        for tokens in logical_lines(filled(lines)):
            reader.read(tokens)
        reader.scope.reals.update(reals)
    except NotationError as error:
        # What was misread on this line may be why the rest makes no sense.
        causes = (a for a in reader.ambiguities() if a.token.line == error.line and not a.constant)
        raise next((a.token.error(a.message) for a in causes), error) from None
    return reader


def is_block(text: str) -> bool:
    """Whether `text` is lines of the notation, not a bare claim."""
    lines = filled(enumerate(LINE_END.split(text), 1))
    words = lines[0][1].split() if lines else []
    openers = (*KEYWORDS, "theorem", *(("definition", "import") if lines[1:] else ()))
    return len(words) > 1 and words[0] in openers and words[1] not in _UNFINISHED - {"-"}


def claim_text(claim: str, given: Iterable[str] = (), integers: Iterable[str] = ()) -> str:
    """The block that says: for these integers, under these hypotheses, `claim` holds."""
    lines = [f"integer {names}" for names in integers]
    lines += [f"given {hypothesis}" for hypothesis in given]
    return "\n".join([*lines, f"claim {claim.strip()}"])


def filled(lines: Iterable[NumberedLine]) -> list[NumberedLine]:
    return [(number, without_comment(line)) for number, line in lines if is_filled(line)]


def logical_lines(lines: list[NumberedLine]) -> Iterator[list[Token]]:
    words = {word for _, line in lines for word in re.findall(r"\beps(?:ilon)?\b", line)}
    epsilon = "epsilon" if words == {"epsilon"} else "eps"
    pending: list[Token] = []
    opened = 0
    for number, line in lines:
        tokens = list(tokenize(line, number, epsilon))
        if not tokens:
            continue
        first = tokens[0].text
        is_keyword = first in KEYWORDS and (first not in ALSO_NAMES or _DECLARES.match(line))
        unfinished = pending and (opened > 0 or pending[-1].text in _UNFINISHED)
        if pending and first not in _CONTINUES and (is_keyword or not unfinished):
            yield pending
            pending, opened = [], 0
        pending += tokens
        opened += sum((token.text in PAIRS) - (token.text in PAIRS.values()) for token in tokens)
    if pending:
        yield pending
