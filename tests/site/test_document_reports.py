import subprocess
import sys

import pytest

from tests.site.reading import SETTINGS, page, verdicts, words
from theorems.checking.workers import InProcess
from theorems.site import SiteError
from theorems.site.pages import Site
from theorems.site.runs import document_reports

NOTES = r"""$1+1=\two$

$x^3 > 0$

$1 = \text{<script>alert(1)</script> {{ 7*7 }}}$

Let $y > 0$. Then $y^3 > 0$.
\input{part} \input{gone}
"""


def test_a_document_gets_a_page_beside_a_derivation(tmp_path):
    files = {"<i>é.tex": NOTES, "part.tex": "\n\n$2+2=5$", "defs.tex": r"\def\two{2}"}
    for name, text in (files | {"a.thm": "theorem square\n  claim x^2 >= 0"}).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    args = "docs", "out", str(tmp_path / "<i>é.tex"), "a.thm", "--macros", "defs.tex", "--jobs", "1"
    command = [sys.executable, "-m", "theorems", *args]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "") and "part.tex:3: 2 + 2 == 5" in done.stdout
    assert "missing     <i>é.tex:8: gone.tex is not found" in done.stdout
    links = [a["href"] for a in page(tmp_path / "out/index.html").select(".entries a")]
    assert links == ["documents/i-e-tex.html", "entries/square.html"]

    report = page(tmp_path / "out" / links[0]).article
    found = report.select(".finding:not(.unchecked)")
    assert [(words(f.select_one(".place")), *verdicts(f)) for f in found] == [
        ("part.tex:3", "refuted"),
        ("<i>é.tex:3", "needs-context"),
        ("<i>é.tex:1", "proved"),
        ("<i>é.tex:7", "proved"),
    ]
    assert all(finding.select(".claim math") for finding in found)
    assert "left 4, right 5" in words(found[0]) and words(found[0].select_one(".source")) == "2+2=5"
    assert words(found[1].select_one(".comment")) == "% thm: given x > 0"
    assert "gone.tex" in words(report.select_one(".missing"))
    assert "given y > 0" in words(found[3])
    assert "<script>alert(1)</script> {{ 7*7 }}" in words(report.select_one("details:not([open])"))
    assert not report.select("script, i") and str(tmp_path) not in str(report)


def test_documents_alone_have_no_formula_sheet(tmp_path):
    paths = [tmp_path / week / "notes.md" for week in ("one", "two")]
    for path in paths:
        path.parent.mkdir()
        path.write_text("No mathematics.")
    reports = list(document_reports(paths, [], SETTINGS, InProcess()))
    pages = Site([], "", SETTINGS, reports).pages()
    assert [p.name for p in pages] == ["index", "documents/one-notes-md", "documents/two-notes-md"]
    assert not any("sheet.html" in section.html for section in pages[0].sections)


@pytest.mark.parametrize("comment", ["given x >", "by no-such-result"])
def test_an_unreadable_comment_stops_the_site(tmp_path, comment):
    (tmp_path / "a.tex").write_text(f"% thm: {comment}\n$x^2 > 0$")
    with pytest.raises(SiteError, match=r"a\.tex:[12] "):
        list(document_reports([tmp_path / "a.tex"], [], SETTINGS, InProcess()))
