"""The examples of the README and the manual, run as a reader would run them."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from theorems.notation import Unreadable, read_blocks

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks_of(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)
    return [text for written, text in found if written == language]


def pages_with(language):
    chosen = [page for page in PAGES if blocks_of(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pages_with("console")
def test_a_command_prints_what_its_page_shows(page, folder):
    """`cat` gives a file its content, and `...` stands for any text."""
    for step in re.split(r"^\$ ", "".join(blocks_of(page, "console")), flags=re.M)[1:]:
        command, _, shown = step.partition("\n")
        program, *arguments = shlex.split(command)
        if program == "cat":
            (folder / arguments[0]).write_text(shown, encoding="utf-8")
            continue
        run = subprocess.run(
            [sys.executable, "-m", program, *arguments], capture_output=True, encoding="utf-8"
        )
        pattern = ".*?".join(map(re.escape, re.split(r"\n?\.\.\.\n?", shown)))
        assert re.fullmatch(pattern, run.stdout, re.S), f"$ {command}\n{run.stdout}{run.stderr}"


@pages_with("python")
def test_a_program_runs_and_its_tests_pass(page, folder):
    """A block marked `py` is a part of some other file, and is not run."""
    names = {"__name__": "example"}
    for text in blocks_of(page, "python"):
        path = folder / "example.py"
        path.write_text(text, encoding="utf-8")
        exec(compile(text, path, "exec"), names)
    for name, value in names.items():
        if name.startswith("test_"):
            value()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_has_readable_theorems_and_no_broken_link(page):
    for text in blocks_of(page, ""):
        assert not text.startswith("$ "), "mark this block `console`, so that it is run"
        if text.startswith("theorem "):
            assert not [b.error for b in read_blocks(text) if isinstance(b, Unreadable)]
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", t.lower().replace(" ", "-")) for t in titles]
