"""A Markdown document to its pieces."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator

from markdown_it import MarkdownIt

from theorems.notation.documents.pieces import (
    ITEM,
    Break,
    Closing,
    Heading,
    Piece,
    Prose,
    comments,
    opening_of,
)
from theorems.notation.documents.tex import math_of
from theorems.notation.latex.macros import FAILURE, Macros
from theorems.notation.latex.symbols import ROWS
from theorems.notation.latex.tokens import Token, tokenize

_SAME_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
_ROW_GAP = r"\[-?[\d.]{1,9}[ ]?[a-z]{2}\]"
# No formula runs past another opening of its kind, which keeps the search linear.
_MARK = re.compile(
    rf"""(?P<comment><!--.*?(?:-->|\Z))
      | (?P<hidden><(?P<tag>pre|code|script|style|del)(?=[\s>]).*?(?:</(?P=tag)>|\Z)
          | ~~[^~\n]+~~ | https?://[^\s<>)]+ | ^\[//\]:[^\n]*)
      | \$`(?P<quoted>[^`\n]+)`\$
      | (?:\{{math\}}`(?P<role>[^`\n]+)`)
      | (?P<code>(?<!`)(?P<ticks>`++){_SAME_PARAGRAPH}{{1,2000}}?(?<!`)(?P=ticks)(?!`))
      | \$\$(?P<display>(?:[^$]|\$(?!\$)){{1,20000}}+)\$\$
      | \\{{1,2}}(?!{_ROW_GAP})\[
          (?P<square>(?:(?!\\(?!{_ROW_GAP})\[){_SAME_PARAGRAPH}){{1,20000}}?)\\{{1,2}}\]
      | \\{{1,2}}\((?P<round>(?:(?!\\\(){_SAME_PARAGRAPH}){{1,5000}}?)\\{{1,2}}\)
      | (?P<environment>\\begin\{{(?P<name>(?:{"|".join(sorted(ROWS))})\*?)\}}
          (?:(?!\\begin\{{(?P=name)\}}){_SAME_PARAGRAPH}){{1,20000}}?\\end\{{(?P=name)\}})
      | (?P<definition>^[ ]{{0,4}}\\(?:(?:re)?newcommand|providecommand|def\b|let\b|Declare)
          [^\n]*+(?:(?<=[{{%])\n[^\n]*+|\n[ \t]*\}}[^\n]*+)*+)
      | \\[$`]
      | (?<!\d)\$(?P<inline>(?:\\.|(?![$\\`]){_SAME_PARAGRAPH}){{1,5000}}+)\$(?!\d)
      | (?P<division>^:::+[^\n]*)
      | (?P<paragraph>\n[ \t]*(?=\n))
      | (?P<item>\n[ \t]*(?:[-*+]|\d+\.)(?=[ \t]))
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_FORMULAS = {"quoted": False, "role": False, "round": False, "inline": False}
_FORMULAS |= {"display": True, "square": True, "environment": True}
_QUOTATION = re.compile(r"[ \t]{0,20}>")
_FRONT_MATTER = re.compile(r"---\n\w.*?\n---\n", re.DOTALL)
_TEXT = r"\\(?:text\w*|mbox|intertext|mathrm|mathit)\{[^{}]*\}"
# The fenced directives of MyST that hold prose.
_DIRECTIVE = re.compile(
    r"\{(prf:\w+|theorem|lemma|proof|exercise|solution|admonition|note|tip|important|warning)\}"
)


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
            if kind is None:
                yield from _formula(content, line + 1, True, macros)
            else:
                yield kind
        elif found:
            is_quoted = bool(_QUOTATION.match(text, starts[line - 1]))
            pieces = _marked(found, line, is_quoted, macros)
            position = found.end() if pieces is not None else start + 1 + bool(found["display"])
            yield from pieces or ()
        else:
            return


def _blocks(text: str, starts: list[int]) -> list[tuple[int, int, Piece | None, str]]:
    """Fences and headings, last first: the start, the end, and the piece or else the formula."""
    found: list[tuple[int, int, Piece | None, str]] = []
    body = front.end() if (front := _FRONT_MATTER.match(text)) else 0

    def start(line: int) -> int:
        return starts[line] if line < len(starts) else len(text)

    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        top, bottom = token.map or (0, 0)
        first, last, info = start(top), start(bottom), token.info.strip()
        if info in ("math", "{math}"):
            found.append((first, last, None, re.sub(r"(?m)^:\w+:.*", "", token.content)))
        elif directive := _DIRECTIVE.match(info):
            found.append((first, start(top + 1), opening_of(directive[1], info), ""))
            found.append((start(bottom - 1), last, Closing(), ""))
        elif token.type in ("fence", "code_block") and first >= body:
            found.append((first, last, Break(), ""))
        elif token.type == "heading_open" and first >= body:
            # A lone = or - on a line of a display looks like the underline of a heading.
            is_real = token.markup[0] == "#" or not re.search(r"\$\$|\\", text[first:last])
            found += [(first, first, Heading(int(token.tag[1])), "")] * is_real
    return found[::-1]


def _is_prose(group: str, source: str) -> bool:
    """Whether two dollar signs that are no pair enclose this, as in "$5 and $6"."""
    if group == "inline" and source[0].isspace() != source[-1].isspace() and "\\" not in source:
        return not re.search("[=<>]", source) or bool(re.search(r"[^\W\d]{2}|\|", source))
    if group == "display" and re.search(r"\n[ \t]*\n", source):
        bare = re.sub(rf"{_TEXT}|%.*|\\[A-Za-z]+", "", source)
        return bool(re.search(r"\$|`|(?m:^#+ )|[a-z]{3}[ .:]\s*[A-Za-z]{3}", bare))
    return False


def _marked(found: re.Match[str], line: int, is_quoted: bool, macros: Macros) -> list[Piece] | None:
    """None if this is not what it seemed."""
    for group, is_display in _FORMULAS.items():
        if (source := found[group]) is not None:
            if _is_prose(group, source):
                return None
            source = re.sub(r"\n[ \t]*(?:>[ \t]?)+", "\n", source) if is_quoted else source
            return list(_formula(source, line, is_display, macros))
    if found["comment"]:
        return [*comments(found["comment"].removesuffix("-->"), line)]
    if found["definition"]:
        list(macros.expand(tokenize(found["definition"], line)))
    if division := found["division"]:
        return [opening_of(division.split(":")[-1]) if division.strip(": ") else Closing()]
    return [Break()] if found["paragraph"] else [ITEM] if found["item"] else []


def _formula(source: str, line: int, is_display: bool, macros: Macros) -> Iterator[Piece]:
    """Authors escape what Markdown would take for its own, except inside a word of \\text."""
    source = re.sub(r"&(?:lt|gt|amp);", lambda entity: html.unescape(entity[0]), source)
    source = re.sub(rf"({_TEXT})|\\([_*])", lambda found: found[1] or found[2], source)
    source = re.sub(r"(?<!\\)\\\\([{}])", r"\\\1", source) if r"\\}" in source else source
    tokens = list(macros.expand(tokenize(source, line)))
    if re.search(r"\d ?%(?! ?thm:)", source) and (not is_display or re.search(r"\d%", source)):
        why = r"its % starts a comment: write \% for a percentage"
        tokens = [*tokenize(source.replace("%", r"\%"), line), Token(FAILURE + why, line)]
    yield from math_of(tokens, Token("", line), is_display)
