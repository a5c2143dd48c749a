"""The built-in library is a folder that a user could have written."""

import re
from collections import Counter
from importlib import import_module

import pytest

from theorems.library import BUILT_IN
from theorems.notation import read_blocks


@pytest.mark.parametrize("path", BUILT_IN.texts, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_check_reads_a_file_as_the_library_does(path):
    read = [(b.name, b.statement) for b in read_blocks(BUILT_IN.texts[path], path.stem, path)]
    entries = [entry for entry in BUILT_IN.entries() if entry.path == path]
    assert read == [(block.name, block.statement) for entry in entries for block in entry.blocks]


@pytest.mark.parametrize("chapter", BUILT_IN.chapters)
def test_a_chapters_witnesses_are_all_for_its_entries(chapter):
    worlds = import_module(f"theorems.library.{chapter.replace('-', '_')}.witnesses").WORLDS
    entries = BUILT_IN.chapters[chapter]
    errata = {erratum.id for entry in entries for erratum in entry.errata}
    variants = {f"{entry.id}: {variant.name}" for entry in entries for variant in entry.variants}
    assert set(worlds) <= errata | variants


def test_no_function_of_a_chapter_is_left_unused():
    """Strategies, experiments and contracts are found by name, so no linter sees their use."""
    modules = [path.read_text(encoding="utf-8") for path in BUILT_IN.path.rglob("*.py")]
    words = Counter(re.findall(r"\w+", "\n".join([*modules, *BUILT_IN.texts.values()])))
    chapters = "\n".join(path.read_text(encoding="utf-8") for path in BUILT_IN.path.glob("*/*.py"))
    assert [name for name in re.findall(r"(?m)^def (\w+)", chapters) if words[name] < 2] == []
