"""Run the checks that a site reports: the library's, or those of users' files."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path

from theorems.api.claims import check_all, check_path, read_file
from theorems.api.verification import Plan, verify_all
from theorems.checking.documents import FormulaResult
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess
from theorems.library import Theorem
from theorems.notation import NotationError, Unreadable
from theorems.site import SiteError
from theorems.site.articles import Article, Part, verified
from theorems.site.documents import Finding, Report, findings_of
from theorems.terms.statement import Block

MOST_BLOCKS = 500
_WINDOWS_DEVICE = re.compile(r"aux|con|nul|prn|com\d|lpt\d")
_SLUG_LENGTH = 80


def library_articles(
    entries: Sequence[Theorem], settings: Settings, runner: InProcess
) -> Iterator[Article]:
    plan = Plan(replace(settings, explain=True))
    return map(verified, entries, verify_all(entries, plan, runner))


def read_files(paths: Sequence[Path]) -> dict[Path, list[Block]]:
    """Every block of every file, or a refusal that lists all that cannot be read."""
    files: dict[Path, list[Block]] = {}
    errors: list[str] = []
    for path in dict.fromkeys(paths):
        blocks = list(islice(read_file(path), MOST_BLOCKS + 1))
        errors += [_located(path, b.error) for b in blocks if isinstance(b, Unreadable)]
        files[path] = [block for block in blocks if isinstance(block, Block)]
        if sum(map(len, files.values())) > MOST_BLOCKS:
            raise SiteError(f"a site holds at most {MOST_BLOCKS} blocks: make several sites")
    if errors:
        raise SiteError("\n".join(["no site was written, since this cannot be read:", *errors]))
    return files


def file_articles(
    files: dict[Path, list[Block]], settings: Settings, runner: InProcess
) -> Iterator[Article]:
    pages: set[str] = set()
    chapters: set[str] = set()
    for path, blocks in files.items():
        chapter = _slug(path.name, chapters)
        above: dict[str, Article] = {}
        results = check_all(blocks, replace(settings, explain=True), runner)
        for block, result in zip(blocks, results, strict=True):
            if result.error:
                raise SiteError(f"no site was written:\n{_located(path, result.error)}")
            verdict = str(result.verdict)
            above[block.name] = Article(
                _slug(block.name, pages),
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
