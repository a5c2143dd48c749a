"""`theorems docs`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click
from click.exceptions import Exit

from theorems.cli import terminal
from theorems.cli.progress import with_progress
from theorems.cli.terminal import refuse, say


@click.command()
@click.argument("out", type=Path)
@click.argument("files", nargs=-1, type=Path, metavar="[PATH]...")
@click.option("--title", default="", metavar="TEXT", help="The site's title.")
@terminal.MACROS
@terminal.EXAMPLES
@terminal.SEED
@terminal.timeout()
@terminal.JOBS
def docs(
    out: Path,
    files: Sequence[Path],
    title: str,
    macros: Sequence[Path],
    examples: int,
    seed: int,
    timeout: float,
    jobs: int,
) -> None:
    """Run the checks and write a site of the library, or of your own derivations and notes.

    OUT is the folder for the site. A PATH is a folder, or a .thm, .tex, .md or .ipynb file.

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
    documents = [path for path in files if path.suffix.lower() in DOCUMENTS]
    if macros and not documents:
        refuse("--macros goes with a .tex, .md or .ipynb file")
    settings = Settings(timeout, examples, seed)
    try:
        require_extra()
        require_room(out)
        own = [path for path in files if path not in documents]
        entries = runs.read_entries(own) if files else library.entries()
        with Workers(jobs) as workers:
            read = runs.document_reports(documents, macros, settings, workers)
            reports = list(with_progress(read, len(documents), "checking documents"))
            checked = runs.checked_articles(entries, settings, workers)
            articles = list(with_progress(checked, len(entries), "checking"))
        from theorems.site.building import write_site

        folders = [path.resolve().name for path in files if path.is_dir()]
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
    raise Exit(0 if all(article.is_sound for article in articles) and not faults else 1)
