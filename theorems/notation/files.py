"""Text to blocks: a `.thm` file, or one claim with its hypotheses."""

import re
from collections.abc import Collection, Iterable, Iterator

from theorems.notation import limits
from theorems.notation.blocks import KEYWORDS, BlockReader
from theorems.notation.errors import NotationError, Unreadable
from theorems.notation.syntax import RELATION_OF
from theorems.notation.tokens import Token, tokenize, without_comment
from theorems.terms.statement import Block

_HEADER = re.compile(r"[\s\ufeff]*theorem(?![\w'])\s*(.*?)[\s:]*")
_NAME = re.compile(r"\w[\w./'-]*")
_REALS = re.compile(r"\W*real\s+(?!(?:and|or|for|by)\b)\w")  # else `real` is a name
LINE_END = re.compile(r"\r\n|[\r\n]")
_CONTINUES = frozenset({*RELATION_OF, "by", "for", "+", "*", "/", "and", "or"})
_UNFINISHED = frozenset({*RELATION_OF, *"+-*/^,:", "and", "or"})

NumberedLine = tuple[int, str]


def read_blocks(text: str, name: str = "claim") -> Iterator[Block | Unreadable]:
    """Each block of a `.thm` text, readable or not. A text without `theorem` is called `name`."""
    (_, top), *blocks = parted(text)
    if not blocks:
        yield _block(None, top, name)
    elif stray := _filled(top):
        message = "this stands outside any block: put `theorem NAME` above it"
        yield Unreadable(name, stray[0][0], NotationError(message, stray[0][0]), _source(top))
    for header, lines in blocks:
        yield _block(header, lines, name)


def parted(text: str) -> list[tuple[NumberedLine | None, list[NumberedLine]]]:
    """The lines above any `theorem` line, then each such line with those below it."""
    parts: list[tuple[NumberedLine | None, list[NumberedLine]]] = [(None, [])]
    for number, line in enumerate(LINE_END.split(text), 1):
        if _HEADER.fullmatch(without_comment(line)):
            parts.append(((number, line), []))
        else:
            parts[-1][1].append((number, line))
    return parts


def read_block(text: str, name: str = "claim") -> Block:
    """The one block of `text`. Raises NotationError."""
    first, *others = read_blocks(text, name)
    if isinstance(first, Unreadable):
        raise first.error
    if others:
        raise NotationError("expected one block: check a file to have several", others[0].line)
    return first


def reader_of(lines: Iterable[NumberedLine], reals: Collection[str] = ()) -> BlockReader:
    """A reader that has taken in these lines, which need claim nothing, and has only noted what is
    ambiguous. Those of `reals` that the lines do not declare are real. Raises NotationError."""
    reader = BlockReader()
    reader.scope.reals.update({"oo"}.intersection(reals))
    try:
        for tokens in _logical_lines(_filled(lines)):
            reader.read(tokens)
        reader.scope.reals.update(reals)
    except NotationError as error:
        # What was misread on this line may be why the rest makes no sense.
        causes = (a for a in reader.ambiguities() if a.token.line == error.line and not a.constant)
        raise next((a.token.error(a.message) for a in causes), error) from None
    return reader


def is_block(text: str) -> bool:
    """Whether `text` is lines of the notation, not a bare claim."""
    lines = _filled(enumerate(LINE_END.split(text), 1))
    words = lines[0][1].split() if lines else []
    return (
        len(words) > 1
        and words[0] in (*KEYWORDS, "theorem")
        and words[1] not in _UNFINISHED - {"-"}
    )


def claim_text(claim: str, given: Iterable[str] = (), integers: Iterable[str] = ()) -> str:
    """The block that says: for these integers, under these hypotheses, `claim` holds."""
    lines = [f"integer {names}" for names in integers]
    lines += [f"given {hypothesis}" for hypothesis in given]
    return "\n".join([*lines, f"claim {claim.strip()}"])


def _filled(lines: Iterable[NumberedLine]) -> list[NumberedLine]:
    bare = ((number, without_comment(line)) for number, line in lines)
    return [(number, line) for number, line in bare if line.replace("\ufeff", "").strip()]


def _source(lines: list[NumberedLine]) -> str:
    return "\n".join(line for _, line in lines).rstrip()


def _block(header: NumberedLine | None, lines: list[NumberedLine], name: str) -> Block | Unreadable:
    filled = _filled(lines)
    start = header[0] if header else filled[0][0] if filled else 1
    source = _source([line for line in [header, *lines] if line and line[0] >= start])
    try:
        if header and (found := _HEADER.fullmatch(without_comment(header[1]))):
            if not _NAME.fullmatch(found[1]):
                message = "a theorem's name is one word: write it as in `theorem markov-inequality`"
                raise NotationError(message, start, found.start(1) + 1)
            name = found[1]
        return Block(name, start, reader_of(lines).finish(start), source)
    except NotationError as error:
        return Unreadable(name, start, error, source)
    except RecursionError:
        # Definitions can multiply a term's depth before there is a term to measure.
        message = f"unfolded, this block has a term over {limits.DEPTH} levels deep: simplify it"
        return Unreadable(name, start, NotationError(message, start), source)


def _logical_lines(lines: list[NumberedLine]) -> Iterator[list[Token]]:
    words = {word for _, line in lines for word in re.findall(r"\beps(?:ilon)?\b", line)}
    epsilon = "epsilon" if words == {"epsilon"} else "eps"
    pending: list[Token] = []
    opened = 0
    for number, line in lines:
        tokens = list(tokenize(line, number, epsilon))
        if not tokens:
            continue
        first = tokens[0].text
        is_keyword = first in KEYWORDS and (first != "real" or _REALS.match(line))
        unfinished = pending and (opened > 0 or pending[-1].text in _UNFINISHED)
        if pending and first not in _CONTINUES and (is_keyword or not unfinished):
            yield pending
            pending, opened = [], 0
        pending += tokens
        opened += sum((token.text in ("(", "[")) - (token.text in (")", "]")) for token in tokens)
    if pending:
        yield pending
