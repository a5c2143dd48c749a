"""Run the checks that a site reports: those of entries, and those of documents."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from theorems.api.claims import check_path
from theorems.api.verification import Plan, verify_all
from theorems.checking.formulas import FormulaResult
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess
from theorems.library import Theorem, UnreadableLibrary, load
from theorems.notation import NotationError
from theorems.notation.sources import read_text
from theorems.outline import parted
from theorems.site import SiteError
from theorems.site.articles import Article, homes_of, verified
from theorems.site.documents import Finding, Report, findings_of
from theorems.terms.statement import Block

MOST_BLOCKS = 500
_WINDOWS_DEVICE = re.compile(r"aux|con|nul|prn|com\d|lpt\d")
_SLUG_LENGTH = 80


def read_entries(paths: Sequence[Path]) -> list[Theorem]:
    """The entries of these files and folders. Refuses any that is unreadable."""
    entries: dict[tuple[Path | None, int], Theorem] = {}
    errors: list[str] = []
    for path in dict.fromkeys(paths):
        with suppress(NotationError):  # A huge file is refused before it is parsed.
            _require_few(len(parted(read_text(path))) - 1 if path.is_file() else 0)
        try:
            found = load(path, plain_by_block=True).entries()
        except UnreadableLibrary as error:
            errors.append(str(error))
        else:
            entries |= {_place(e): e for e in found if _place(e) not in entries}
        _require_few(len(entries))
    if errors:
        raise SiteError("\n".join(["no site was written, since this cannot be read:", *errors]))
    return list(entries.values())


def _require_few(count: int) -> None:
    if count > MOST_BLOCKS:
        raise SiteError(f"a site holds at most {MOST_BLOCKS} blocks: make several sites")


def _place(entry: Theorem) -> tuple[Path | None, int]:
    """The same for an entry on the site and for its copy in a library that imports its file."""
    return entry.path, entry.line


def checked_articles(
    entries: Sequence[Theorem], settings: Settings, runner: InProcess
) -> Iterator[Article]:
    page_names: set[str] = set()
    chapter_names: set[str] = set()
    pages = {_place(e): _slug(e.name, page_names) for e in entries if not e.is_recorded}
    chapters: dict[tuple[object, str], str] = {}
    unproved: set[tuple[Path | None, int]] = set()
    plan = Plan(replace(settings, explain=True))
    for article in map(verified, entries, verify_all(entries, plan, runner)):
        if (entry := article.entry).is_recorded or not entry.path:
            yield article
            continue
        if (chapter := (entry.library, entry.chapter)) not in chapters:
            name = entry.path.name if article.is_one_block else entry.chapter
            chapters[chapter] = _slug(name, chapter_names)
        # A block that is not proved may share its name with the built-in result that was used.
        homes = {
            name: _place(home)
            for name, home in homes_of(article).items()
            if _place(home) not in unproved or name in article.assumes
        }
        unproved |= set() if article.tone == "proof" or entry.names[1:] else {_place(entry)}
        yield replace(
            article,
            id=pages[_place(entry)],
            chapter=chapters[chapter],
            summary=entry.summary or (_opening_comment(entry.main) if entry.blocks else ""),
            links={name: pages.get(homes[name], "") for name in article.links if name in homes},
            file=entry.path.name,
        )


def document_reports(
    paths: Sequence[Path], macros: Sequence[Path], settings: Settings, runner: InProcess
) -> Iterator[Report]:
    pages: set[str] = set()
    names = [path.name for path in dict.fromkeys(paths)]
    for path in dict.fromkeys(paths):
        findings: list[Finding] = []
        for result in check_path(path, macros, settings, runner):
            assert isinstance(result, FormulaResult)
            if result.verdict == Verdict.UNREADABLE:
                unread = (step.detail for step in result.steps if step.verdict == result.verdict)
                why = result.error.message if result.error else next(unread)
                raise SiteError(f"no site was written:\n{result.file or path}:{result.line} {why}")
            findings += findings_of(result, path)
        title = path.name if names.count(path.name) == 1 else "/".join(path.parts[-2:])
        yield Report(_slug(title, pages), title, tuple(findings))


def _opening_comment(block: Block) -> str:
    """The comment lines just below `theorem NAME`."""
    lines = [line.strip() for line in block.source.split("\n")[1:]]
    lines = [line for line in lines if not line.startswith("definition ")]
    comments = takewhile(lambda line: line.startswith("#"), lines)
    return " ".join(line.lstrip("# ") for line in comments).strip()


def _slug(name: str, taken: set[str]) -> str:
    """A file name that is safe on any system and in a link, and is new to `taken`."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    slug = stem = "-".join(re.findall("[a-z0-9]+", plain))[:_SLUG_LENGTH] or "theorem"
    count = 1
    while slug in taken or _WINDOWS_DEVICE.fullmatch(slug):
        count += 1
        slug = f"{stem}-{count}"
    taken.add(slug)
    return slug
