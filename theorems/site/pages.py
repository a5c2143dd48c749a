"""Articles to pages of finished HTML. The templates escape all text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from theorems.api.errata import CAVEAT
from theorems.checking.steps import Settings
from theorems.library import BUILT_IN, ROLES
from theorems.library.assumptions import Assumptions
from theorems.site import listings, mathml
from theorems.site.articles import Article
from theorems.site.cases import named_values, plain_fractions
from theorems.site.chapters import chapter_title, chapters_of
from theorems.site.derivations import passages
from theorems.site.documents import Report
from theorems.site.drawing import svg
from theorems.site.errata import corrections
from theorems.site.figures import figures_of
from theorems.site.formulas import rows_of
from theorems.site.graph import Graph
from theorems.site.lessons import lessons_of
from theorems.site.meanings import MEANINGS, tally
from theorems.site.prose import glossary, statement_prose
from theorems.site.sheets import items_of

# An entry's page: each heading, the macro of entry.html that fills it, and whether search reads it.
# A section with nothing to say is left out.
_SECTIONS = (
    ("", "header", True),
    ("Statement", "statements", True),
    ("Example", "example", False),
    ("In pictures", "pictures", False),
    ("Derivation", "derivation", False),
    ("Why this hypothesis, why this constant", "lessons", True),
    ("Errata and gaps", "errata", True),
    ("Place in the theory", "graph", False),
    ("The test", "test", False),
    ("Algorithms", "algorithms", False),
    ("From Python", "python", False),
)


@dataclass(frozen=True)
class Section:
    heading: str
    html: str
    is_searched: bool = False


@dataclass(frozen=True)
class Page:
    """`name` is its path without a suffix. `children` are the pages below it, by caption."""

    name: str
    title: str
    sections: Sequence[Section]
    children: dict[str, list[str]] = field(default_factory=dict)
    is_searched: bool = True
    lists_children: bool = False


class Site:
    def __init__(
        self,
        articles: Sequence[Article],
        title: str,
        settings: Settings,
        reports: Sequence[Report] = (),
    ):
        self.reports = reports
        self.verdicts = [article.status for article in articles]
        self.verdicts += [verdict for report in reports for verdict in report.verdicts]
        self.articles, self.title, self.settings = articles, title, settings
        self.chapters = chapters_of(articles)
        self.graph = Graph(articles)
        self.is_library = any(article.is_built_in for article in articles)
        entries = BUILT_IN.entries() if self.is_library else (a.entry for a in articles)
        self.corrections = [found for entry in entries for found in corrections(entry)]
        self.templates = Environment(
            loader=PackageLoader("theorems.site"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.templates.filters.update(
            display=mathml.display,
            inline=mathml.inline,
            prose=mathml.prose,
            sentence=mathml.sentence,
            signs=mathml.signs,
            plain_fractions=plain_fractions,
            highlighted=listings.highlighted,
            shortened=_shortened,
            svg=svg,
            tally=tally,
            unaccented=_unaccented,
        )
        self.templates.globals.update(
            site=self,
            version=version("learning-theorems"),
            CAVEAT=CAVEAT,
            MEANINGS=MEANINGS,
            ROLES=ROLES,
            assumptions_of=Assumptions.of,
            listings=listings,
            corrections=corrections,
            items_of=items_of,
            named_values=named_values,
            rows_of=rows_of,
            figures_of=figures_of,
            glossary=glossary,
            lessons_of=lessons_of,
            passages=passages,
            statement_prose=statement_prose,
        )

    def pages(self) -> list[Page]:
        reference = ["sheet", *["errata"] * bool(self.corrections), *["manual"] * self.is_library]
        front = [
            self.section("", "front.html", "introduction"),
            *([self.section("Documents", "document.html", "listing")] if self.reports else []),
            *(self.section(c.title, "front.html", "entries", c) for c in self.chapters.values()),
            self.section("What the verdicts mean", "front.html", "verdicts"),
        ]
        contents = [f"chapters/{slug}" for slug in self.chapters]
        documents = [self.document_page(report) for report in self.reports]
        children = {"Documents": [page.name for page in documents]} if documents else {}
        if self.articles:
            children["Chapters"] = contents
            children["Reference"] = reference
        sheet = [
            self.section("", "sheet.html", "introduction"),
            *(self.section(c.title, "sheet.html", "formulas", c) for c in self.chapters.values()),
        ]
        pages = [Page("index", self.title, front, children, is_searched=False), *documents]
        if self.articles:
            pages.append(Page("sheet", "Formula sheet", sheet))
        if self.corrections:
            pages.append(self.errata_page())
        for name, chapter in zip(contents, self.chapters.values(), strict=True):
            cards = [self.section("", "front.html", "cards", chapter)]
            entries = [f"entries/{article.id}" for article in chapter.articles]
            pages.append(Page(name, chapter.title, cards, {"": entries}))
            pages += map(self.entry_page, chapter.articles)
        return pages

    def document_page(self, report: Report) -> Page:
        sections = [self.section("", "document.html", "counts", report)]
        for heading, findings in report.groups().items():
            macro = "skipped" if heading == "Skipped" else "checked"
            sections.append(self.section(heading, "document.html", macro, findings))
        return Page(f"documents/{report.id}", report.title, sections)

    def errata_page(self) -> Page:
        by_chapter = groupby(self.corrections, lambda found: chapter_title(found.entry))
        sections = [
            self.section(title, "errata.html", "errata", list(group), is_searched=True)
            for title, group in by_chapter
        ]
        return Page(
            "errata", "Errata", [self.section("", "errata.html", "introduction"), *sections]
        )

    def entry_page(self, article: Article) -> Page:
        renamed = {"Statement": "Definition"} if article.verdict == "definition" else {}
        sections = [
            self.section(
                renamed.get(heading, heading), "entry.html", macro, article, is_searched=is_searched
            )
            for heading, macro, is_searched in _SECTIONS
        ]
        return Page(f"entries/{article.id}", article.title, [s for s in sections if s.html])

    def section(
        self, heading: str, template: str, macro: str, *arguments: Any, is_searched: bool = False
    ) -> Section:
        html = getattr(self.templates.get_template(template).module, macro)(*arguments)
        return Section(heading, str(html).strip(), is_searched)


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _shortened(number: str) -> str:
    """Sides that agree come with every digit that was compared."""
    return re.sub(r"(\.\d{12})\d+", r"\1…", number)
