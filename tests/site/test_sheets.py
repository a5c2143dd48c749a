import re
import subprocess
from dataclasses import replace
from pathlib import Path

from theorems import library
from theorems.site import mathml
from theorems.site.articles import recorded
from theorems.site.formulas import rows_of
from theorems.site.prose import statement_prose
from theorems.site.sheets import library_markdown, markdown_sheet, tex_sheet

PAGE = Path(__file__).parents[2] / "docs" / "inequalities.md"


def test_the_page_of_inequalities_is_not_stale():
    advice = "run: python -m theorems.site.sheets > docs/inequalities.md"
    assert PAGE.read_text(encoding="utf-8") == library_markdown(), advice


def test_it_has_every_entry_with_its_verdict():
    text = library_markdown()
    for entry in library.entries():
        name = entry.id if entry.formula else entry.main.name
        assert f"`{name}`: **{entry.verdict}" in text


def test_no_sheet_calls_a_partial_entry_proved():
    article = recorded(
        replace(library.get("regression-losses"), missing="The converse is not stated.")
    )
    for text in markdown_sheet([article]), tex_sheet([article], ""):
        assert not re.search(r"[*{]proved[*}]", text)
        assert text.count("proved in part") > len(article.stated)
        assert text.count("The converse is not stated") == 1


def test_lemmas_are_left_off_and_other_parts_are_kept():
    text = library_markdown()
    assert "`power-lipschitz/ordered`" not in text
    assert "`power-lipschitz/bounded`: **proved**" in text
    assert "`regression-losses/absolute`: **proved**" in text
    assert "`mlp-consistency/schedule`: **finite consequence, only tested**" in text


def test_every_formula_and_statement_converts_to_mathml():
    for entry in library.entries():
        pieces = [piece for row in rows_of(entry.formula) for piece in row]
        formulas = [piece.text for piece in pieces if piece.kind == "math"]
        assert bool(formulas) == bool(entry.formula)
        prose = [piece.text for piece in pieces if piece.kind == "words"]
        for paragraph in (p for b in entry.blocks for p in statement_prose(b.statement)):
            lines = [line for row in paragraph.rows for line in row]
            formulas += [line.formula for line in lines]
            prose += [paragraph.words, *(line.scope for line in lines)]
        for html in (*map(mathml.display, formulas), *map(mathml.prose, prose)):
            assert "\\" not in html and "merror" not in html, entry.id


def test_a_formula_is_cut_only_outside_its_groups():
    rows = rows_of(r"\begin{aligned} a &= x_{\text{opt}} \quad \text{if } b \\ &c \end{aligned}")
    texts = [[piece.text for piece in row] for row in rows]
    assert texts == [[r"a = x_{\text{opt}}", "", "if", "b"], ["c"]]


def test_the_whole_librarys_sheet_compiles(program, tmp_path):
    articles = [recorded(entry) for entry in library.entries()]
    (tmp_path / "sheet.tex").write_text(tex_sheet(articles, "Théorie"), encoding="ascii")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "sheet.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
