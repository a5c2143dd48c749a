import json
import os
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import pytest

from theorems.site import SiteError
from theorems.site.folder import MANIFEST, publish, require_room

FIRST = {"index.html": "1", "entries/a.html": "a", "old/b.html": "b"}
SECOND = {"index.html": "2", "entries/a.html": "A", "entries/c.html": "c"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "www" / "site"


@pytest.fixture
def put(tmp_path, out):
    return lambda files: publish(write(Path(mkdtemp(dir=tmp_path)), files), out)


def test_a_new_site_replaces_the_last_and_keeps_other_files(out, put):
    mine = {"CNAME": "example.org", "entries/mine.html": "mine"}
    write(out, mine)
    put(FIRST)
    put(SECOND)
    assert held(out) == SECOND | mine
    assert not (out / "old").exists()


@pytest.mark.parametrize("name", ["index.html", "entries/c.html"], ids=["edited", "foreign"])
def test_a_file_in_the_way_stops_everything(out, put, name):
    put(FIRST)
    write(out, {name: "mine"})
    with pytest.raises(SiteError, match=name):
        put(SECOND)
    assert held(out) == FIRST | {name: "mine"}


def test_an_edited_page_that_is_no_longer_needed_stays(out, put):
    put(FIRST)
    write(out, {"old/b.html": "mine"})
    put(SECOND)
    assert held(out) == SECOND | {"old/b.html": "mine"}


def test_nothing_is_written_through_a_link(out, put, tmp_path):
    elsewhere = write(tmp_path / "elsewhere", {"x": "x"})
    out.mkdir(parents=True)
    (out / "entries").symlink_to(elsewhere)
    with pytest.raises(SiteError, match="entries"):
        put(FIRST)
    assert held(elsewhere) == {"x": "x"}


def test_a_manifest_cannot_claim_a_file_outside_its_folder(out, put):
    put(FIRST)
    write(out.parent, {"thesis.txt": "1"})
    files = json.loads((out / MANIFEST).read_text())["files"]
    files["../thesis.txt"] = files["index.html"]
    (out / MANIFEST).write_text(json.dumps({"files": files}))
    put(SECOND)
    assert (out.parent / "thesis.txt").read_text() == "1"


def test_a_damaged_manifest_and_a_plain_file_are_refused(out):
    write(out, {MANIFEST: "<<<<<<<", "file": ""})
    with pytest.raises(SiteError, match="damaged"):
        require_room(out)
    with pytest.raises(SiteError, match="not a folder"):
        require_room(out / "file" / "site")


@pytest.mark.parametrize("error", [OSError, KeyboardInterrupt])
def test_a_failure_at_any_move_leaves_the_last_site_whole(out, put, monkeypatch, error):
    put(FIRST)
    for fatal in count():
        calls = count()

        def move(source, target, fatal=fatal, calls=calls):
            if next(calls) == fatal:
                raise error
            os.replace(source, target)

        monkeypatch.setattr(Path, "replace", move)
        try:
            put(SECOND)
        except error:
            assert held(out) == FIRST
        else:
            break
    assert fatal > len(SECOND) and held(out) == SECOND
