"""Every statement with its verdict, as LaTeX and as Markdown.

`python -m theorems.site.sheets > docs/inequalities.md` writes the library's recorded verdicts.
"""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from theorems import library
from theorems.library.entry import status_of
from theorems.site.articles import Article, Part, recorded
from theorems.site.chapters import chapters_of
from theorems.site.formulas import Piece, rows_of
from theorems.site.graph import Graph
from theorems.site.meanings import MEANINGS, tally
from theorems.site.prose import Line, glossary, listed, statement_prose

_PREAMBLE = r"""\documentclass[10pt,twocolumn]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb}
\usepackage[a4paper,margin=15mm,includefoot]{geometry}
\setlength{\parindent}{0pt}
\setlength{\columnsep}{8mm}
% A row of formulas, which may break at its relations.
\newcommand{\row}[1]{\par\nopagebreak\smallskip{\centering\lineskip=3pt\lineskiplimit=3pt #1\par}%
  \smallskip}
\newcommand{\entry}[2]{\textbf{#1}\quad\textsc{#2}\par\nopagebreak\smallskip}
\begin{document}
\raggedright\raggedbottom\small"""
_MOST_KEPT_TOGETHER = 16
_TEX_SIGNS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
    **{"–": "--", "—": "---", "’": "'", "‘": "`", "«": "<<", "»": ">>", "œ": r"\oe{}"},
}
_TEX_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0308\u030b\u030c\u0327", "`'^~\"Hvc", strict=True)
)


@dataclass(frozen=True)
class Item:
    """A statement of a sheet. One with no `part` is the entry's formula.

    A finite consequence has no verdict, since the entry's is not about it. Only an entry's first
    item has its `missing`.
    """

    name: str
    heading: str
    verdict: str
    part: Part | None = None
    missing: str = ""

    @property
    def assumptions(self) -> list[str]:
        return self.part.assumptions if self.part else []

    @property
    def is_conditional(self) -> bool:
        return self.verdict.startswith("conditional")


def items_of(article: Article) -> list[Item]:
    first, *others = _items(article)
    return [replace(first, missing=article.missing), *others]


def _items(article: Article) -> Iterator[Item]:
    if article.formula or all(part.kind == "consequence" for part in article.parts):
        yield Item(article.id, article.title, article.formula_verdict)
    for part in article.stated:
        label = article.label(part)
        verdict = "" if part.kind == "consequence" else status_of(part.verdict, article.missing)
        yield Item(part.block.name, article.title + f" ({label})" * bool(label), verdict, part)


def tex_sheet(articles: Sequence[Article], title: str) -> str:
    """It compiles with pdflatex and the packages of a basic installation."""
    graph = Graph(articles)
    lines = [_PREAMBLE, rf"{{\LARGE {_tex(title)}\par}}\medskip"]
    for verdict in tally(article.status for article in articles):
        lines.append(rf"\textsc{{{verdict}}}: {_tex(MEANINGS[verdict].means)}\par")
    lines.append(rf"\smallskip {_glossary(articles)}\par")
    for chapter in chapters_of(articles).values():
        lines += ["", rf"\section*{{\raggedright\large {_tex(chapter.title)}}}"]
        for article in chapter.articles:
            for item in items_of(article):
                status = _status(item, article, graph)
                entry = [rf"\entry{{{_tex(item.heading)}}}{{{_tex(status)}}}"]
                entry += _tex_statement(item.part) if item.part else _tex_formula(article)
                entry += [rf"\par Assuming {_tex(text)}." for text in item.assumptions]
                if item.missing:
                    entry.append(rf"\par\emph{{Missing:}} {_tex(item.missing)}")
                if len(entry) <= _MOST_KEPT_TOGETHER:
                    entry = [r"\begin{minipage}{\linewidth}\raggedright", *entry, r"\end{minipage}"]
                lines += [*entry, r"\par\bigskip"]
    return "\n".join([*lines, r"\end{document}", ""])


def markdown_sheet(articles: Sequence[Article]) -> str:
    graph, counts = Graph(articles), tally(article.status for article in articles)
    blocks = [
        "# Inequalities",
        "Every result and definition of the library, with its recorded verdict, which `theorems"
        " verify` checks.\n[The site](site.md) adds the lemmas, derivations, counterexamples"
        " and figures. This page is generated:",
        "```sh\npython -m theorems.site.sheets > docs/inequalities.md\n```",
        "| verdict | entries | meaning |\n|---|--:|---|\n"
        + "\n".join(f"| {word} | {n} | {MEANINGS[word].means} |" for word, n in counts.items()),
        _markdown(_glossary(articles)),
    ]
    for chapter in chapters_of(articles).values():
        blocks.append(f"## {chapter.title}")
        for article in chapter.articles:
            for item in items_of(article):
                status = _status(item, article, graph)
                blocks += [f"### {item.heading}", f"`{item.name}`: **{status}**"]
                blocks.append(item.missing and f"Missing: {item.missing}")
                if item.part:
                    blocks += _markdown_statement(item.part)
                    blocks += [f"Assuming `{text}`." for text in item.assumptions]
                else:
                    formula = " ".join(article.formula.split())
                    blocks += [article.summary, formula and _markdown_math(formula)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def library_markdown() -> str:
    return markdown_sheet([recorded(entry) for entry in library.entries()])


def _status(item: Item, article: Article, graph: Graph) -> str:
    if not item.verdict:
        return article.consequence_label
    assuming = f", assuming {listed([node.title for node in graph.assumed(article)])}"
    where = f" {item.part.where}" if item.part and item.part.where else ""
    return item.verdict + assuming * item.is_conditional + where


def _glossary(articles: Sequence[Article]) -> str:
    return glossary(part.block.statement for article in articles for part in article.stated)


def _tex_formula(article: Article) -> Iterator[str]:
    if not article.formula:
        yield _tex(article.summary)
    for row in rows_of(article.formula):
        yield r"\row{" + " ".join(map(_tex_piece, row)) + "}"


def _tex_piece(piece: Piece) -> str:
    if piece.kind == "math":
        return rf"$\displaystyle {piece.text}$"
    return r"\quad" if piece.kind == "gap" else piece.text


def _tex_statement(part: Part) -> Iterator[str]:
    for paragraph in statement_prose(part.block.statement):
        yield paragraph.words or "%"
        for row in paragraph.rows:
            yield r"\row{" + r"\quad ".join(map(_tex_line, row)) + "}"


def _tex_line(line: Line) -> str:
    return rf"$\displaystyle {line.formula}$" + rf"\quad {line.scope}" * bool(line.scope)


def _tex(text: str) -> str:
    """Text that stays text. A letter that pdflatex lacks is shown by its code point."""
    pieces = []
    for character in unicodedata.normalize("NFC", text):
        base, *marks = list(unicodedata.normalize("NFD", character))
        if character in _TEX_SIGNS:
            base = _TEX_SIGNS[character]
        elif " " <= character <= "~":
            base = character
        elif base.isascii() and base.isalpha() and set(marks) <= _TEX_ACCENTS.keys():
            for mark in marks:
                base = f"\\{_TEX_ACCENTS[mark]}{{{base}}}"
        else:
            base = f"[U+{ord(character):04X}]"
        pieces.append(base)
    return "".join(pieces)


def _markdown_statement(part: Part) -> Iterator[str]:
    for paragraph in statement_prose(part.block.statement):
        yield _markdown(paragraph.words)
        for row in paragraph.rows:
            formula = r" \qquad ".join(line.formula + _in_math(line.scope) for line in row)
            yield _markdown_math(formula)


def _markdown_math(latex: str) -> str:
    return f"```math\n{_for_git_hosts(latex)}\n```"


def _in_math(scope: str) -> str:
    pieces = enumerate(scope.split("$"))
    text = "".join(piece if i % 2 else rf" \text{{{piece}}} " for i, piece in pieces if piece)
    return text and r" \quad" + text.rstrip()


def _markdown(prose: str) -> str:
    return re.sub(r"\$(.+?)\$", lambda found: f"$`{_for_git_hosts(found[1])}`$", prose)


def _for_git_hosts(latex: str) -> str:
    """Git hosts allow only some commands, and may take a `<` for a tag."""
    latex = re.sub(r"\\operatorname\*?\{(\w+)\}", r"\\mathop{\\mathrm{\1}}", latex)
    latex = re.sub(r"(?<=[<>])(?=[A-Za-z])", " ", latex)
    return latex.replace("<", r"\lt").replace(">", r"\gt")


if __name__ == "__main__":
    sys.stdout.buffer.write(library_markdown().encode())
