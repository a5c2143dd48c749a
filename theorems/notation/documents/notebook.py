"""A Jupyter notebook to the pieces of its Markdown cells, at their lines in the file."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from theorems.notation.documents import markdown
from theorems.notation.documents.pieces import Break, Comment, Math, Piece
from theorems.notation.errors import NotationError
from theorems.notation.latex.macros import Macros


class _Located(str):
    offset: int


def _located(text: str, offset: int, strict: bool) -> tuple[str, int]:
    value, end = scanstring(text, offset, strict)
    found = _Located(value)
    found.offset = offset
    return found, end


def _cells(text: str) -> list[Any]:
    decoder: Any = json.JSONDecoder()
    decoder.parse_string = _located
    decoder.scan_once = py_make_scanner(decoder)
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
        # For each line of the cell, the line of the file that holds its start.
        lines = [
            bisect_right(starts, s.offset)
            for s in strings
            for _ in s.split("\n")[: -1 if s.endswith("\n") else None]
        ]

        def in_file(line: int, lines: list[int] = lines) -> int:
            return lines[min(line, len(lines)) - 1]

        for piece in markdown.pieces_of("".join(strings).replace("\r\n", "\n"), macros):
            if isinstance(piece, Math):
                tokens = tuple(token._replace(line=in_file(token.line)) for token in piece.tokens)
                piece = replace(
                    piece, tokens=tokens, line=in_file(piece.line), place=f"cell {number}"
                )
            yield replace(piece, line=in_file(piece.line)) if isinstance(piece, Comment) else piece
        yield Break()
