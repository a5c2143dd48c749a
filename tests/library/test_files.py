"""The built-in library is a folder that a user could have written."""

import re
from collections import defaultdict
from importlib import import_module

import pytest

from theorems.library import BUILT_IN
from theorems.notation import read_blocks
from theorems.notation.scope import CALLED, SPECIAL_FORMS
from theorems.notation.syntax import RESERVED
from theorems.notation.tokens import tokenize
from theorems.terms.term import AVERAGES, COVERS

BUILT = {*CALLED, *SPECIAL_FORMS, *RESERVED, *AVERAGES, *COVERS}
# A shorter term, such as a/(a + b), is an abbreviation and not a notion.
SHORTEST = 12


def shape(body):
    """The same for two terms that differ only in their names."""
    names = {}
    return tuple(
        names.setdefault(t.text, len(names)) if t.kind == "name" and t.text not in BUILT else t.text
        for t in tokenize(body, 1)
    )


def test_no_definition_is_written_twice():
    text = "\n".join(BUILT_IN.texts.values())
    lines = re.findall(r"^ *(define|definition) (\w+)[^=\n]*=\s+([^#;\n]*)", text, re.MULTILINE)
    names = [name for word, name, _ in lines if word == "definition"]
    assert len(names) == len(set(names)) > 50
    written = defaultdict(list)
    for word, name, body in lines:
        if not set(re.findall(r"\w+", body)) & set(names):
            written[shape(body)].append((word, name))
    notions = (
        found
        for form, found in written.items()
        if len(form) >= SHORTEST or any(word == "definition" for word, _ in found)
    )
    assert [found for found in notions if len(found) > 1] == []


@pytest.mark.parametrize("path", BUILT_IN.texts, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_check_reads_a_file_as_the_library_does(path):
    read = [(b.name, b.statement) for b in read_blocks(BUILT_IN.texts[path], path.stem, path)]
    entries = [entry for entry in BUILT_IN.entries() if entry.path == path]
    assert read == [(block.name, block.statement) for entry in entries for block in entry.blocks]


@pytest.mark.parametrize("chapter", BUILT_IN.chapters)
def test_a_chapters_evidence_is_all_for_its_entries(chapter):
    evidence = import_module(f"theorems.library.{chapter.replace('-', '_')}.evidence").EVIDENCE
    entries = BUILT_IN.chapters[chapter]
    errata = {erratum.id for entry in entries for erratum in entry.errata}
    variants = {f"{entry.id}: {variant.name}" for entry in entries for variant in entry.variants}
    assert {*evidence.strategies, *evidence.experiments} <= {entry.id for entry in entries}
    assert {*evidence.worlds, *evidence.computed} <= errata | variants
