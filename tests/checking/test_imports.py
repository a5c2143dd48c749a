import pytest

from theorems import library
from theorems.api.claims import check_all, read_file
from theorems.checking import certificates
from theorems.checking.replaying import replay
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.library.results import Results

BASE = """definition hinge(z) = max(0, 1 - z)
theorem tail
  title A tail
  random X
  given t > 0
  claim P(hinge(X) >= t) <= E[hinge(X)]/t by markov
theorem wrong
  claim hinge(x) <= 1
"""


def checked(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.thm").write_text(text, encoding="utf-8")
    settings = Settings(keep_proofs=True, repair=False)
    return list(check_all(read_file(folder / "main.thm"), settings, InProcess()))


def test_a_diamond_brings_each_definition_once_and_replays_alone(tmp_path):
    results = checked(
        tmp_path,
        base=BASE,
        left='import "base.thm"\ndefinition double(z) = 2*hinge(z)',
        right='import "./base.thm"  # again',
        main='import "left.thm"\nimport "right.thm"\ntheorem mine\nrandom Y\n'
        "claim P(hinge(Y) >= 2) <= E[hinge(Y)]/2 by tail\ntheorem other\nclaim double(x) >= 0",
    )
    assert [(r.name, r.verdict) for r in results] == [("mine", "proved"), ("other", "proved")]
    assert results[0].uses == ("tail",)
    data = certificates.encode([results], lambda name: library.get(name).texts[name])
    for path in tmp_path.iterdir():
        path.unlink()
    replayed = {r.name: r.verdict for r in replay(data, Results())}
    assert replayed == {"tail": "proved", "mine": "proved", "other": "proved"}


def test_an_imported_result_is_checked_whatever_it_says_of_itself(tmp_path):
    (result,) = checked(
        tmp_path,
        base=BASE + "  status proved",
        main='import "base.thm"\ntheorem mine\nclaim hinge(-y) <= 1 by wrong',
    )
    assert result.verdict == "refuted"
    assert "wrong is refuted, so it was not used" in result.notes


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "cannot import a.thm: cannot open"),
        ({"a": 'import "main.thm"'}, "main.thm imports a.thm imports main.thm"),
        (
            {
                "a": 'import "b.thm"\nimport "c.thm"',
                "b": "definition c = 1",
                "c": "definition c = 2",
            },
            "twice",
        ),
        ({"a": 'import "notes.txt"'}, "only a .thm file"),
        ({"a": "import b.thm"}, "in quotes"),
    ],
)
def test_nothing_below_a_failed_import_gets_a_verdict(tmp_path, files, message):
    results = checked(tmp_path, **files, main='import "a.thm"\ntheorem t\nclaim c > 0')
    assert [result.verdict for result in results] == ["unreadable"] * 2
    assert message in results[0].error.message


def test_with_names_only_what_the_result_has(tmp_path):
    (result,) = checked(tmp_path, main="random Y\nclaim P(Y > 1) <= 1 by markov with s := 1")
    assert result.error.message == "markov has no free name s: it has X, t"
