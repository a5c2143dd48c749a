from pathlib import Path

import pytest

NOTES = "theorem good\n claim 1 + x <= exp(x)\ntheorem bad\n claim x^3 >= 0\n"


def test_a_certificate_holds_what_was_proved_and_is_rejected_once_altered(theorems, tmp_path):
    (tmp_path / "a.thm").write_text(NOTES)
    run = theorems("check", "a.thm", "--certificate", "a.json", "--json", "--explain")
    good, bad = run.objects
    assert "tangent" in good["explanation"]
    assert (run.code, bad["repair"]) == (1, "x^3 >= 0 given x >= 0")
    assert "left out: bad (refuted)" in run.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.json", "a.thm"]

    run = theorems("replay", "a.json")
    assert (run.code, run.out.split()[:3]) == (0, ["proved", "theorem", "good"])
    assert "show 1 + x <= exp(x)" in run.out

    written = tmp_path / "a.json"
    written.write_text(written.read_text().replace("1 + x", "2 + x"))
    run = theorems("replay", "a.json", "--json")
    assert (run.code, run.objects[0]["verdict"]) == (1, "rejected")

    assert theorems("check", "x^2 >= 0", "--certificate", "a.json").code == 0
    assert "x^2 >= 0" in written.read_text()


def test_nothing_is_written_when_nothing_is_proved(theorems, tmp_path):
    run = theorems("check", "x > 0", "--certificate", "a.json")
    assert (run.code, list(tmp_path.iterdir())) == (1, [])
    assert "nothing was proved" in run.err


@pytest.mark.parametrize(
    ("target", "message"),
    [("./a.thm", "being checked"), ("b.json", "not a certificate"), ("c/d.json", "no folder")],
)
def test_a_certificate_never_replaces_another_file(theorems, tmp_path, target, message):
    files = {"a.thm": NOTES, "b.json": "{}"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    run = theorems("check", "a.thm", "--certificate", target)
    assert (run.code, run.out) == (2, "")
    assert message in run.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(("name", "message"), [("a.thm", "not JSON"), ("b", "cannot open")])
def test_replaying_what_is_no_certificate_exits_2(theorems, tmp_path, name, message):
    (tmp_path / "a.thm").write_text(NOTES)
    run = theorems("replay", name)
    assert run.code == 2
    assert message in run.out


def test_an_old_certificate_shows_what_it_assumes_and_what_was_proved_again(theorems):
    stored = str(Path(__file__).parents[1] / "stored/certificate.json")
    run = theorems("replay", stored)
    assert run.code == 0
    assert "assuming E[X^2] is finite\n            proved again" in run.out
    assuming = [block["assuming"] for block in theorems("replay", stored, "--json").objects]
    assert assuming == [[], [], ["E[X^2]"]]
