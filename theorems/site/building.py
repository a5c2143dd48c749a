"""Pages to a site. Sphinx adds the navigation, the search and the manual."""

from __future__ import annotations

import html
import io
import os
import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from theorems.checking.steps import Settings
from theorems.site import MANUAL, SiteError
from theorems.site.articles import Article
from theorems.site.documents import Report
from theorems.site.folder import publish, require_room
from theorems.site.pages import Page, Site
from theorems.site.sheets import tex_sheet

_HERE = Path(__file__).parent
# The manual opens with these, and its other pages follow by name.
_FIRST_PAGES = ("commands", "notation", "documents", "python", "exercises", "site", "trust")
_SETTINGS = {
    "extensions": ["myst_parser"],
    "myst_heading_anchors": 4,
    "smartquotes": False,
    "highlight_language": "none",
    "html_theme": "furo",
    "html_static_path": [str(_HERE / "static")],
    "html_css_files": ["site.css"],
    "html_favicon": str(_HERE / "static" / "favicon.svg"),
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    "html_show_sphinx": False,
    # A summary is fetched, which a page opened from file:// may not do.
    "html_show_search_summary": False,
}


def write_site(
    articles: Sequence[Article],
    out: Path,
    title: str,
    settings: Settings,
    reports: Sequence[Report] = (),
) -> list[str]:
    """Build aside, then publish to `out`. Returns Sphinx's warnings, such as a broken link."""
    site = Site(articles, title, settings, reports)
    try:
        with TemporaryDirectory(prefix="theorems-docs-") as scratch:
            source, built = Path(scratch, "source"), Path(scratch, "built")
            pages = site.pages()
            if site.is_library:
                pages.append(_manual(source / "manual"))
            for page in pages:
                _write_page(page, source)
            warnings = _run_sphinx(source, built, title)
            if articles:
                (built / "sheet.tex").write_text(tex_sheet(articles, title), encoding="utf-8")
            # Without this file GitHub Pages drops _static. A user's own will do as well.
            with suppress(SiteError):
                require_room(out, [".nojekyll"])
                (built / ".nojekyll").touch()
            publish(built, out)
    except OSError as error:
        raise SiteError(f"cannot write the site to {out}: {error}") from None
    return warnings


def _manual(folder: Path) -> Page:
    # That page shows records, and this site's sheet shows what the run found.
    shutil.copytree(MANUAL, folder, ignore=shutil.ignore_patterns("inequalities.md"))
    for path in folder.glob("*.md"):
        text = path.read_text(encoding="utf-8").replace("](inequalities.md)", "](../sheet.md)")
        path.write_text(text, encoding="utf-8")
    names = sorted(
        path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.md")
    )
    ordered = dict.fromkeys([*(name for name in _FIRST_PAGES if name in names), *names])
    children = {"": [f"manual/{name}" for name in ordered]}
    return Page("manual", "Manual", (), children, lists_children=True)


def _write_page(page: Page, source: Path) -> None:
    """Only titles pass through Markdown, as character references. The rest is finished HTML."""
    path = source / f"{page.name}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [] if page.is_searched else ["---", "nosearch: true", "---"]
    lines.append(f"# {_literal(page.title)}")
    for number, section in enumerate(page.sections):
        fragment = path.with_suffix(f".{number}.html")
        fragment.write_text(section.html, encoding="utf-8", errors="replace")
        lines += [f"## {_literal(section.heading)}"] * bool(section.heading)
        lines += ["```{raw} html", f":file: {fragment.name}"]
        lines += [":class: no-search"] * (not section.is_searched) + ["```"]
    for caption, names in page.children.items():
        lines += ["```{toctree}", ":maxdepth: 1" if page.lists_children else ":hidden:"]
        lines += [f":caption: {caption}"] * bool(caption)
        lines += ["", *(f"/{name}" for name in names), "```"]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _literal(text: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in text)
    return re.sub(r"[^A-Za-z0-9 ]", lambda found: f"&#{ord(found[0])};", printable)


def _run_sphinx(source: Path, built: Path, title: str) -> list[str]:
    warnings = io.StringIO()
    settings = {**_SETTINGS, "project": html.escape(title), "html_title": html.escape(title)}
    with patch_docutils(), docutils_namespace():
        app = Sphinx(source, None, built, source.parent / "trees", "html", settings, None, warnings)
        app.connect("html-page-context", _fold_other_chapters, priority=100)
        app.build()
    for unused in (".buildinfo", "objects.inv"):
        (built / unused).unlink()
    uncolored = re.sub(r"\x1b\[[\d;]*m", "", warnings.getvalue())
    return uncolored.replace(f"{source}{os.sep}", "").splitlines()


def _fold_other_chapters(
    _: Sphinx, __: str, ___: str, context: dict[str, Any], ____: object
) -> None:
    """With every entry in every page's sidebar, the build would take quadratic time."""
    toctree: Callable[..., str] = context["toctree"]
    context["toctree"] = lambda **options: toctree(**{**options, "collapse": True})
