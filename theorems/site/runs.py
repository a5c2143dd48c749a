"""Run the checks that a site reports: those of libraries, plain files and documents."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from pathlib import Path

from theorems.api.claims import check_all, check_path, read_file
from theorems.api.verification import Plan, verify_all
from theorems.checking.formulas import FormulaResult
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess
from theorems.library import Theorem, UnreadableLibrary, load
from theorems.library.proofs import entry_of
from theorems.notation import NotationError, Unreadable
from theorems.notation.sources import read_text
from theorems.outline import outline
from theorems.site import SiteError
from theorems.site.articles import Article, Part, premises_of, verified
from theorems.site.documents import Finding, Report, findings_of
from theorems.terms.statement import Block

MOST_BLOCKS = 500
_WINDOWS_DEVICE = re.compile(r"aux|con|nul|prn|com\d|lpt\d")
_SLUG_LENGTH = 80


@dataclass(frozen=True)
class Slugs:
    """The names that a site's files have taken."""

    pages: set[str] = field(default_factory=set)
    chapters: set[str] = field(default_factory=set)


def read_sources(paths: Sequence[Path]) -> tuple[list[Theorem], dict[Path, list[Block]]]:
    """The entries of the libraries, and the blocks of the plain files. Refuses any unreadable."""
    entries: dict[tuple[Path | None, str], Theorem] = {}
    files: dict[Path, list[Block]] = {}
    errors: list[str] = []
    for path in dict.fromkeys(paths):
        if _is_library(path):
            try:
                entries |= {(entry.path, entry.id): entry for entry in load(path).entries()}
            except UnreadableLibrary as error:
                errors.append(str(error))
        else:
            blocks = list(islice(read_file(path), MOST_BLOCKS + 1))
            errors += [_located(path, b.error) for b in blocks if isinstance(b, Unreadable)]
            files[path] = [block for block in blocks if isinstance(block, Block)]
        if len(entries) + sum(map(len, files.values())) > MOST_BLOCKS:
            raise SiteError(f"a site holds at most {MOST_BLOCKS} blocks: make several sites")
    if errors:
        raise SiteError("\n".join(["no site was written, since this cannot be read:", *errors]))
    # A plain file that another imports joins it as a library, so that their pages are linked.
    imported = {file for e in entries.values() if e.library for file in e.library.texts}
    for path in [path for path in files if path.resolve() in imported]:
        del files[path]
        entries |= {(entry.path, entry.id): entry for entry in load(path).entries()}
    order = dict.fromkeys(path.resolve() for path in paths)
    return [e for path in order for e in entries.values() if _root(e) == path], files


def _root(entry: Theorem) -> Path | None:
    return entry.library.path if entry.library else None


def _is_library(path: Path) -> bool:
    """A plain file has neither metadata nor imports, and its blocks may share a name."""
    if path.is_dir():
        return True
    try:
        return any(part.fields or part.kind == "import" for part in outline(read_text(path)))
    except NotationError:
        return False


def library_articles(
    entries: Sequence[Theorem], settings: Settings, runner: InProcess, taken: Slugs | None = None
) -> Iterator[Article]:
    slugs = taken or Slugs()
    pages = {(e.path, e.id): _slug(e.id, slugs.pages) for e in entries if not e.is_recorded}
    chapters: dict[tuple[object, str], str] = {}
    plan = Plan(replace(settings, explain=True))
    for article in map(verified, entries, verify_all(entries, plan, runner)):
        if not (entry := article.entry) or entry.is_recorded or not entry.path:
            yield article
            continue
        if (chapter := (entry.library, entry.chapter)) not in chapters:
            chapters[chapter] = _slug(entry.chapter, slugs.chapters)
        homes = {entry_of(e.id): e.path for e in reversed(premises_of(article))}
        links = {name: pages.get((homes.get(id), id), "") for name, id in article.links.items()}
        yield replace(
            article,
            id=pages[entry.path, entry.id],
            chapter=chapters[chapter],
            summary=entry.summary or (_opening_comment(entry.main) if entry.blocks else ""),
            links=links,
            file=entry.path.name,
        )


def file_articles(
    files: dict[Path, list[Block]],
    settings: Settings,
    runner: InProcess,
    taken: Slugs | None = None,
) -> Iterator[Article]:
    slugs = taken or Slugs()
    for path, blocks in files.items():
        chapter = _slug(path.name, slugs.chapters)
        above: dict[str, Article] = {}
        results = check_all(blocks, replace(settings, explain=True), runner)
        for block, result in zip(blocks, results, strict=True):
            if result.error:
                raise SiteError(f"no site was written:\n{_located(path, result.error)}")
            verdict = str(result.verdict)
            above[block.name] = Article(
                _slug(block.name, slugs.pages),
                chapter,
                block.name,
                _opening_comment(block),
                verdict,
                (Part(block, verdict, result),),
                _links(result, above),
                result.assumes,
                file=path.name,
            )
            yield above[block.name]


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


def _links(result: Result, above: dict[str, Article]) -> dict[str, str]:
    """The pages of what a proof rests on. An unusable block only shares a library result's name."""
    used = {
        name: above[name]
        for name in result.uses
        if name in above and (above[name].tone == "proof" or name in result.assumes)
    }
    # An assumption may come from further up, under a name that has been reused since.
    inherited = {n: id for a in used.values() for n, id in a.links.items() if n in a.assumes}
    return inherited | {name: article.id for name, article in used.items()}


def _located(path: Path, error: NotationError) -> str:
    return f"{path}:{error.line}:{error.column} {error.message}"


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
