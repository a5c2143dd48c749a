"""A Jupyter notebook to the pieces of its Markdown cells, at their lines in the file."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from typing import Any

from theorems.notation.documents import markdown
from theorems.notation.documents.pieces import Break, Comment, Math, Piece
from theorems.notation.errors import NotationError
from theorems.notation.latex.macros import Macros

# The pure Python scanner lets a string be read by our own function, which notes its place.
_SCANNER = import_module("json.scanner").py_make_scanner
_SCAN_STRING = import_module("json.decoder").scanstring


class _Located(str):
    offset: int


def _located(text: str, offset: int, strict: bool) -> tuple[str, int]:
    value, end = _SCAN_STRING(text, offset, strict)
    found = _Located(value)
    found.offset = offset
    return found, end


def _cells(text: str) -> list[Any]:
    decoder: Any = json.JSONDecoder()
    decoder.parse_string = _located
    decoder.scan_once = _SCANNER(decoder)
    try:
        content = decoder.decode(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise NotationError(
            "this notebook is not JSON: open it in Jupyter and save it", line
        ) from None
    match content:
        case {"cells": [*cells]}:
            return cells
    raise NotationError("this is not a notebook of format 4: open it in Jupyter and save it")


def pieces_of(text: str, macros: Macros) -> Iterator[Piece]:
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    for number, cell in enumerate(_cells(text), 1):
        match cell:
            case {"cell_type": "markdown", "source": str() | list() as source}:
                strings = [
                    s
                    for s in ([source] if isinstance(source, str) else source)
                    if isinstance(s, _Located)
                ]
            case _:
                continue
        yield from _cell(strings, f"cell {number}", starts, macros)
        yield Break()


def _cell(
    strings: list[_Located], place: str, starts: list[int], macros: Macros
) -> Iterator[Piece]:
    texts = [re.sub("\r\n?", "\n", string) for string in strings]
    lines: list[int] = []  # for each line of the cell, the line of the file that holds its end
    for string, text in zip(strings, texts, strict=True):
        lines += [bisect_right(starts, string.offset)] * text.count("\n")
    lines += [bisect_right(starts, string.offset) for string in strings[-1:]]
    try:
        for piece in markdown.pieces_of("".join(texts), macros):
            if isinstance(piece, Math):
                tokens = tuple(
                    token if token.file else token._replace(line=lines[token.line - 1])
                    for token in piece.tokens
                )
                yield replace(piece, tokens=tokens, line=lines[piece.line - 1], place=place)
            elif isinstance(piece, Comment):
                yield replace(piece, line=lines[piece.line - 1])
            else:
                yield piece
    except NotationError as error:
        raise NotationError(error.message, lines[min(error.line, len(lines)) - 1]) from None
