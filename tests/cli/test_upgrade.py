import json

import pytest

OLD = "\ufefftheorem a # é\r\n\trandom X\r\n\tclaim E[Y]  == Y # x₁\r\n\r\ntheorem b\r\n claim 1/2n"
NEW = OLD.replace("\trandom", "\treal Y\r\n\trandom")
COMMENT = "thm: given 0 <= p, q <= 1; random X; given E[c] == 1"
UPGRADED = "thm: given 0 <= p, (q <= 1); random X; given E[c] == 1; real c"
MARKDOWN = f"Keep 0 <= p, q <= 1.\n\n<!-- {COMMENT} -->\n$$q \\le c$$\n"
CELLS = [
    {"cell_type": "code", "source": ["# given 0 <= p, q <= 1"]},
    {"cell_type": "markdown", "source": f"é\n{MARKDOWN}".splitlines(keepends=True)},
]


def test_a_file_keeps_its_other_bytes_and_every_earlier_copy(theorems, tmp_path):
    path = tmp_path / "notes.thm"
    path.write_bytes(OLD.encode())
    (tmp_path / "notes.thm.bak").write_text("earlier")
    run = theorems("upgrade", "missing.thm", "notes.thm")
    assert run.code == 2
    assert "missing.thm" in run.err
    assert "+ real Y" in run.out
    assert "notes.thm:7 is still unreadable" in run.out
    assert "nothing to upgrade" in theorems("upgrade", "notes.thm").out
    assert {file.name: file.read_bytes().decode() for file in tmp_path.iterdir()} == {
        "notes.thm": NEW,
        "notes.thm.bak": "earlier",
        "notes.thm.bak2": OLD,
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.tex", f"% {COMMENT}\r\n\\[ q \\le c \\]\r\n"),
        ("notes.md", MARKDOWN),
        ("notes.ipynb", json.dumps({"cells": CELLS}, indent=1)),
    ],
    ids=["tex", "md", "ipynb"],
)
def test_a_comment_is_refused_until_it_is_upgraded(theorems, tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert "theorems upgrade" in theorems("check", name).out
    assert theorems("upgrade", name).code == 0
    assert (tmp_path / name).read_bytes().decode() == text.replace(COMMENT, UPGRADED)
    assert [found["verdict"] for found in theorems("check", name, "--json").objects] == ["proved"]
