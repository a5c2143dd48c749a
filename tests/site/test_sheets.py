import subprocess
from pathlib import Path

from theorems import library
from theorems.site.articles import recorded
from theorems.site.sheets import library_markdown, tex_sheet

PAGE = Path(__file__).parents[2] / "docs" / "inequalities.md"


def test_the_page_of_inequalities_is_not_stale():
    mend = "run: python -m theorems.site.sheets > docs/inequalities.md"
    assert PAGE.read_text(encoding="utf-8") == library_markdown(), mend


def test_it_has_every_statement_with_its_verdict():
    text = library_markdown()
    for entry in library.entries():
        assert all(f"`{name}`: **{entry.verdict}" in text for name in entry.texts or [entry.id])


def test_the_whole_librarys_sheet_compiles(program, tmp_path):
    articles = [recorded(entry) for entry in library.entries()]
    (tmp_path / "sheet.tex").write_text(tex_sheet(articles, "Théorie"), encoding="ascii")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "sheet.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
