import pytest

from theorems.notation.documents import read_document
from theorems.terms.text import to_text


@pytest.fixture
def read(tmp_path):
    """The excerpts of a document with this text."""

    def excerpts(text, suffix="tex", macros=()):
        path = tmp_path / f"notes.{suffix}"
        path.write_text(text, encoding="utf-8")
        return list(read_document(path, macros))

    return excerpts


@pytest.fixture
def claims(read):
    """The line and the reading of each link that would be checked."""

    def found(*args, **options):
        questions = (q for excerpt in read(*args, **options) for q in excerpt.questions)
        return [
            (q.line, to_text(q.readings[0].block.statement.conclusions[0]))
            for q in questions
            if q.readings
        ]

    return found
