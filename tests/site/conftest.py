import os
import shutil

import pytest

from tests.site.reading import NOTES, SETTINGS, TITLE, articles_of
from theorems import library
from theorems.checking.workers import InProcess
from theorems.site.building import write_site
from theorems.site.runs import checked_articles

SELECTION = ("chebyshev", "markov", "sauer-splitting", "sauer", "hinge-admissibility")


@pytest.fixture(scope="session")
def program():
    """A missing program skips the test, except in CI."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            stop = pytest.fail if os.environ.get("THEOREMS_REQUIRE_PROGRAMS") else pytest.skip
            stop(f"{names[0]} is not installed")
        return found

    return find


@pytest.fixture(scope="session")
def articles():
    entries = [library.get(id) for id in SELECTION]
    return {article.id: article for article in checked_articles(entries, SETTINGS, InProcess())}


@pytest.fixture(scope="session")
def library_site(articles, tmp_path_factory):
    out = tmp_path_factory.mktemp("library")
    assert write_site(list(articles.values()), out, "Learning theory", SETTINGS) == []
    return out


@pytest.fixture(scope="session")
def notes_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("notes")
    notes = articles_of(NOTES, tmp_path_factory.mktemp("files") / "<b>my `notes` & é_1.thm")
    assert write_site(notes, out, TITLE, SETTINGS) == []
    return out
