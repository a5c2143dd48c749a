"""A Markdown document to its pieces."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator

from markdown_it import MarkdownIt

from theorems.notation.documents.pieces import (
    Break,
    Closing,
    Heading,
    Opening,
    Piece,
    Prose,
    comments,
)
from theorems.notation.documents.tex import math_of
from theorems.notation.latex.macros import Macros
from theorems.notation.latex.symbols import ROWS
from theorems.notation.latex.tokens import Token, tokenize

_SAME_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
_MARK = re.compile(
    rf"""(?P<comment><!--.*?(?:-->|\Z))
      | (?P<hidden><(?P<tag>pre|code|script|style)\b.*?(?:</(?P=tag)>|\Z))
      | \$`(?P<quoted>[^`\n]+)`\$
      | (?:\{{math\}}`(?P<role>[^`\n]+)`)
      | (?P<code>(?<!`)(?P<ticks>`++){_SAME_PARAGRAPH}{{1,2000}}?(?<!`)(?P=ticks)(?!`))
      | \$\$(?P<display>(?:[^$]|\$(?!\$)){{1,20000}}+)\$\$
      | \\{{1,2}}\[(?P<square>{_SAME_PARAGRAPH}{{1,5000}}?)\\{{1,2}}\]
      | \\{{1,2}}\((?P<round>{_SAME_PARAGRAPH}{{1,1000}}?)\\{{1,2}}\)
      | (?P<environment>\\begin\{{(?P<name>(?:{"|".join(sorted(ROWS))})\*?)\}}
          {_SAME_PARAGRAPH}{{1,20000}}?\\end\{{(?P=name)\}})
      | (?P<definition>^\\(?:(?:re)?newcommand|def|Declare)[^\n]*)
      | \\[$`]
      | \$(?P<inline>(?:\\.|(?![$\\`]){_SAME_PARAGRAPH}){{1,5000}}+)\$(?!\d)
      | (?P<division>^:::+[^\n]*)
      | (?P<paragraph>\n[ \t]*(?=\n))
      | (?P<item>\n[ \t]*(?:[-*+]|\d+\.)(?=[ \t]))
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_FORMULAS = {"quoted": False, "role": False, "round": False, "inline": False}
_FORMULAS |= {"display": True, "square": True, "environment": True}


def pieces_of(text: str, macros: Macros) -> Iterator[Piece]:
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    blocks = _blocks(text, starts)
    position, found = 0, _MARK.search(text)
    while True:
        if found and found.start() < position:
            found = _MARK.search(text, position)
        while blocks and blocks[-1][0] < position:
            blocks.pop()  # It lies inside a formula or a comment, so it only looked like a block.
        is_block = bool(blocks) and (not found or blocks[-1][0] <= found.start())
        start = blocks[-1][0] if is_block else found.start() if found else len(text)
        yield Prose(re.sub(r"[*_>]", "", text[position:start]))
        line = bisect_right(starts, start)
        if is_block:
            _, position, kind, content = blocks.pop()
            if kind == "math":
                yield from _formula(content, line + 1, True, macros)
            else:
                yield Heading(int(kind[1])) if kind[0] == "h" else Break()
        elif found:
            is_quoted = text[starts[line - 1] : start].lstrip().startswith(">")
            pieces = _marked(found, line, is_quoted, macros)
            position = found.end() if pieces is not None else start + 1
            yield from pieces or ()
        else:
            return


def _blocks(text: str, starts: list[int]) -> list[tuple[int, int, str, str]]:
    """Code blocks and headings, last first: where each starts and ends, its kind and content."""
    found = []
    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        first, last = (starts[k] if k < len(starts) else len(text) for k in token.map or (0, 0))
        if token.type in ("fence", "code_block"):
            is_math = token.info.strip() in ("math", "{math}")
            content = re.sub(r"(?m)^:\w+:.*", "", token.content)
            found.append((first, last, "math" if is_math else "code", content))
        elif token.type == "heading_open" and token.markup[0] == "#":
            found.append((first, first, token.tag, ""))
    return found[::-1]


def _marked(found: re.Match[str], line: int, is_quoted: bool, macros: Macros) -> list[Piece] | None:
    """None if this is not what it seemed, as with the dollars of "$5 and $6"."""
    for group, is_display in _FORMULAS.items():
        if (source := found[group]) is not None:
            if (
                group == "inline"
                and source[0].isspace() != source[-1].isspace()
                and "\\" not in source
            ):
                return None
            source = re.sub(r"\n[ \t]*(?:>[ \t]?)+", "\n", source) if is_quoted else source
            return list(_formula(source, line, is_display, macros))
    if found["comment"]:
        return [*comments(found["comment"].removesuffix("-->"), line)]
    if found["definition"]:
        list(macros.expand(tokenize(found["definition"], line)))
    if division := found["division"]:
        return [Opening("proof" in division.split(":")[-1]) if division.strip(": ") else Closing()]
    return [Break()] if found["paragraph"] else [Prose(". ")] if found["item"] else []


def _formula(source: str, line: int, is_display: bool, macros: Macros) -> Iterator[Piece]:
    """Authors escape what Markdown would take for its own, except inside a word of \\text."""
    source = re.sub(r"&(?:lt|gt|amp);", lambda entity: html.unescape(entity[0]), source)
    source = re.sub(
        r"(\\(?:text|mathrm|mathit)\{[^{}]*\})|\\([_*])", lambda m: m[1] or m[2], source
    )
    source = re.sub(r"(?<!\\)\\\\([{}])", r"\\\1", source) if r"\\}" in source else source
    yield from math_of(list(macros.expand(tokenize(source, line))), Token("", line), is_display)
