import unicodedata

import pytest

MIXED = """\
theorem broken
  claim 1/2n < 1

theorem false-middle
  given 0 < x < 1
  claim x^2 <= x^3
     <= x
"""


def test_a_false_claim_exits_1_with_its_counterexample(theorems, tmp_path):
    run = theorems("check", "exp(x) <= 1 + x + x^2", "--given", "x <= 2", "--json")
    (block,) = run.objects
    assert (run.code, block["verdict"], block["counterexample"]) == (1, "refuted", {"x": "2"})
    assert block["steps"][0]["claim"] == "exp(x) <= 1 + x + x^2"
    assert not list(tmp_path.iterdir())


def test_a_claim_and_a_hypothesis_may_start_with_a_minus_sign(theorems):
    run = theorems("check", "-n^2>=-n", "--given", "-1<=n", "--integer", "n")
    assert run.code == 1
    assert "at n = -1: left -1, right 1" in run.out


def test_a_claim_that_is_only_tested_exits_3(theorems):
    claim = "sin(n)^2 > 0"
    run = theorems("check", claim, "--given", "n >= 1", "--integer", "n", "--timeout", "3")
    assert (run.code, run.out.split()[0]) == (3, "tested")


def test_blocks_after_an_unreadable_one_are_still_checked(theorems, tmp_path):
    (tmp_path / "my notes.thm").write_text(MIXED)
    run = theorems("check", "my notes.thm", "--json")
    broken, middle = run.objects
    assert run.code == 2
    assert (broken["verdict"], broken["error"]["line"], broken["error"]["column"]) == (
        "unreadable",
        2,
        9,
    )
    assert [(s["line"], s["verdict"] == "refuted") for s in middle["steps"]] == [
        (6, True),
        (7, False),
    ]


CLEAN = """\
# Inégalités à vérifier
theorem inégalité
  given x > -1
  claim x - 1 >= log(1 + x)  # déjà vu
"""
SAVED = {
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "tabs": CLEAN.replace(" ", "\t"),
    "no final newline": CLEAN.rstrip(),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0"),
    "typographic minus": CLEAN.replace("-", "−"),
    "combining accents": unicodedata.normalize("NFD", CLEAN),
}


def test_a_file_reads_the_same_however_it_was_saved(theorems, tmp_path):
    for name, text in {"clean": CLEAN, **SAVED}.items():
        (tmp_path / f"{name}.thm").write_bytes(text.encode())
    files = [f"{name}.thm" for name in ("clean", *SAVED)]
    run = theorems("check", *files, "-", "--json", stdin=SAVED["crlf"].encode("utf-8-sig"))
    clean, *others = ({**block, "file": "", "seconds": 0} for block in run.objects)
    assert (clean["name"], clean["verdict"]) == ("inégalité", "refuted")
    assert others == [clean] * (len(SAVED) + 1)


def test_a_file_that_is_not_utf8_is_said_to_be_so(theorems, tmp_path):
    encodings = ["latin-1", "utf-16", "utf-16-be"]
    for encoding in encodings:
        text = CLEAN if encoding == "latin-1" else MIXED
        (tmp_path / f"{encoding}.thm").write_bytes(text.encode(encoding))
    run = theorems("check", *(f"{encoding}.thm" for encoding in encodings))
    assert (run.code, run.out.count("not UTF-8")) == (2, 3)
    assert "not UTF-8" in theorems("replay", "latin-1.thm").out


@pytest.mark.parametrize(
    ("argument", "content", "message"),
    [
        ("x +* 1 > 0", None, "expected a number"),
        ("sqr(x) > 0", None, "did you mean sqrt?"),
        ("9^9^9^9 > 1", None, "compare logarithms"),
        ("(" * 10_000 + "x" + ")" * 10_000 + " > 0", None, "nested more than"),
        ("missing.thm", None, "cannot open"),
        ("empty.thm", b"", "nothing is claimed"),
        (".", None, "this is a folder"),
        ("long.thm", b"#" * (10**7 + 1), "over 10 MB"),
    ],
    ids=["syntax", "function", "tower", "brackets", "missing", "empty", "folder", "size"],
)
def test_bad_input_gets_its_mend_and_exits_2(theorems, tmp_path, argument, content, message):
    if content is not None:
        (tmp_path / argument).write_bytes(content)
    run = theorems("check", argument)
    assert run.code == 2
    assert message in run.out


@pytest.mark.parametrize(
    "args", [("x > 0", "--gven", "x > 1"), ("x", ">", "0"), ("a.thm", "--given", "x > 0")]
)
def test_bad_usage_exits_2_and_prints_nothing_to_standard_output(theorems, args):
    run = theorems("check", *args)
    assert (run.code, run.out) == (2, "")
    assert run.err


CITING = """\
theorem open
  integer n
  given n >= 1
  claim sin(n)^2 > 0
theorem doubled
  integer n
  given n >= 1
  claim 2*sin(n)^2 > 0 by open
theorem tangent
  claim 1 + x <= exp(x)
theorem empty
  given x < 0, x > 0
  claim x == 1
"""


def test_the_number_of_workers_changes_no_verdict(theorems):
    for jobs in ("1", "2"):
        run = theorems("check", "-", "--json", "--timeout=3", "--jobs", jobs, stdin=CITING.encode())
        verdicts = [block["verdict"] for block in run.objects]
        assert (run.code, verdicts) == (3, ["tested", "conditional", "proved", "vacuous"])


def test_a_proof_is_printed_with_its_hypotheses(theorems, tmp_path):
    (tmp_path / "notes.thm").write_text("theorem a\n  integer n\n  given n <= 0\n  claim n^2 >= -n")
    assert "integer n; given n <= 0" in theorems("check", "notes.thm").out
    assert "given 0 <= x <= 1" in theorems("check", "x^2 <= x", "--given", "0 <= x <= 1").out


def test_the_cache_changes_no_output_and_can_be_turned_off(theorems, tmp_path, monkeypatch):
    monkeypatch.delenv("THEOREMS_NO_CACHE")
    monkeypatch.setenv("THEOREMS_CACHE_DIR", str(cache := tmp_path / "cache"))
    words = "check", "1 + x <= exp(x)", "x^3 >= 0", "--explain"
    plain = theorems(*words, "--no-cache")
    assert not cache.exists()
    assert vars(theorems(*words)) == vars(theorems(*words)) == vars(plain)
    assert list(cache.iterdir())
