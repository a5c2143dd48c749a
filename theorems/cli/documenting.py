"""`theorems docs`"""

from __future__ import annotations

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from theorems.cli import terminal
from theorems.cli.terminal import refuse, say


def docs(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The folder for the site.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH",
            help="Your folders, or .thm, .tex, .md or .ipynb files. The library by default.",
        ),
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The site's title.")] = "",
    macros: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A file of LaTeX definitions.")
    ] = None,
    examples: terminal.Examples = 100,
    seed: terminal.Seed = 0,
    timeout: terminal.Timeout = 10.0,
    jobs: terminal.Jobs = terminal.DEFAULT_JOBS,
) -> None:
    """Run the checks and write a site of the library, or of your own derivations and notes.

    Exits with 2 if no site was written, else 1 if something is refuted or undefined or an entry
    misses its recorded verdict, else 0.
    """
    from theorems import library
    from theorems.checking.steps import Settings
    from theorems.checking.workers import BadRequest, Workers
    from theorems.notation.sources import DOCUMENTS
    from theorems.site import SiteError, require_extra, runs
    from theorems.site.folder import MANIFEST, require_room
    from theorems.site.meanings import tally

    is_course = not files and not (out / MANIFEST).exists() and any(out.glob("*.thm"))
    if is_course or (out.suffix.lower() in (".thm", *DOCUMENTS) and not out.is_dir()):
        refuse(f"the site's folder comes first: theorems docs site {out}")
    documents = [path for path in files or [] if path.suffix.lower() in DOCUMENTS]
    if macros and not documents:
        refuse("--macros goes with a .tex, .md or .ipynb file")
    settings = Settings(timeout, examples, seed)
    try:
        require_extra()
        require_room(out)
        entries, blocks = runs.read_sources([path for path in files or [] if path not in documents])
        entries = entries if files else list(library.entries())
        with Workers(jobs) as workers:
            read = runs.document_reports(documents, macros or [], settings, workers)
            reports = list(terminal.with_progress(read, len(documents), "checking documents"))
            slugs = runs.Slugs()
            checked = chain(
                runs.library_articles(entries, settings, workers, slugs),
                runs.file_articles(blocks, settings, workers, slugs),
            )
            total = len(entries) + sum(map(len, blocks.values()))
            articles = list(terminal.with_progress(checked, total, "checking"))
        from theorems.site.building import write_site

        folders = [path.resolve().name for path in files or [] if path.is_dir()]
        usual = "Checked notes" if documents else "Derivations"
        usual = folders[0][:1].upper() + folders[0][1:] if folders else usual
        title = title.strip() or (usual if files else "Statistical learning theory")
        warnings = write_site(articles, out, title, settings, reports)
    except (SiteError, BadRequest, OSError) as error:
        refuse(error)
    for warning in warnings:
        terminal.remark(warning)
    for article in articles:
        if not article.is_sound or (article.file and article.tone not in ("proof", "unchecked")):
            place = f"{article.file}: {article.title}" if article.file else article.id
            problem = f": {article.problem}" * bool(article.problem)
            say(f"{article.status:<11} {place}{problem}", article.status)
    for gone in (finding for report in reports for finding in report.missing):
        say(f"{'missing':<11} {gone.place}: {gone.step.detail}", "missing")
    faults = [finding for report in reports for finding in report.faults]
    for fault in faults:
        say(f"{fault.step.verdict:<11} {fault.place}: {fault.step.claim}", fault.step.verdict)
    counts = tally([*(a.status for a in articles), *(v for r in reports for v in r.verdicts)])
    say(", ".join(f"{count} {verdict}" for verdict, count in counts.items()) or "no formula")
    say(f"wrote {out / 'index.html'}")
    raise typer.Exit(0 if all(article.is_sound for article in articles) and not faults else 1)
