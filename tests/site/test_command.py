import subprocess
import sys

import pytest

from tests.site.reading import page, verdicts
from theorems import site
from theorems.site.runs import MOST_BLOCKS

TRUE = "theorem square\n  # Squares are nonnegative.\n  claim x^2 >= 0\n"


@pytest.fixture
def docs(tmp_path):
    def run(*args):
        command = [sys.executable, "-m", "theorems", "docs", *args, "--jobs", "1"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done

    return run


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_site_follows_its_file_through_a_refutation_and_a_typo(docs, tmp_path):
    notes, out = tmp_path / "notes.thm", tmp_path / "out"
    notes.write_bytes(b"\xef\xbb\xbf" + TRUE.replace("\n", "\r\n").encode())
    assert docs("out", "notes.thm").returncode == 0
    entry = page(out / "entries/square.html")
    assert verdicts(entry.select_one(".byline")) == ["proved"]
    assert entry.select_one(".lead").text == "Squares are nonnegative."

    notes.write_text("theorem cube\n  claim x^3 >= 0\n")
    done = docs("out", "notes.thm")
    assert done.returncode == 1 and "refuted     notes.thm: cube" in done.stdout
    assert [path.name for path in (out / "entries").iterdir()] == ["cube.html"]

    before = snapshot(out)
    notes.write_text(TRUE + "theorem typo\n  claim 1/2n >= 0\n")
    done = docs("out", "notes.thm")
    assert done.returncode == 2 and "notes.thm:5:" in done.stderr
    assert snapshot(out) == before


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["mine"], "would overwrite mine/index.html"),
        (["many.thm"], "the site's folder comes first"),
        (["out", "absent.thm"], "cannot open this file"),
        (["out", "many.thm"], f"at most {MOST_BLOCKS} blocks"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(docs, tmp_path, args, message):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_text("my course")
    (tmp_path / "many.thm").write_text(TRUE * (MOST_BLOCKS + 1))
    before = snapshot(tmp_path)
    done = docs(*args)
    assert done.returncode == 2 and message in done.stderr
    assert snapshot(tmp_path) == before and not (tmp_path / "out").exists()


def test_a_missing_extra_gets_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "furo", None)
    with pytest.raises(site.SiteError, match=r'furo not found.*pip install "\.\[docs\]"'):
        site.require_extra()
