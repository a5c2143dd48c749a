import shutil
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_tutorial_shows_what_the_example_prints(theorems, tmp_path):
    shutil.copy(DOCS / "examples/lecture.tex", tmp_path)
    run = theorems("check", "lecture.tex", "--jobs", "1")
    assert run.code == 1 and run.out in (DOCS / "documents.md").read_text(encoding="utf-8")


def test_guesses_and_skips_pass_and_proofs_replay(theorems, tmp_path):
    (tmp_path / "defs.tex").write_text(r"\def\two{2}")
    (tmp_path / "a.md").write_text("$x^\\two \\ge 0$\n\n$x^3 > 0$\n\n$f(n) \\le O(n)$")
    options = "--macros", "defs.tex", "--json", "--explain", "--certificate", "a.json"
    run = theorems("check", "a.md", *options, "--jobs", "1")
    found = [(o["file"], o["line"], o["verdict"]) for o in run.objects]
    assert found == [("a.md", 1, "proved"), ("a.md", 3, "needs-context"), ("a.md", 5, "skipped")]
    assert run.code == 0 and run.objects[0]["explanation"]
    assert run.objects[1]["steps"][0]["comment"] == "<!-- thm: given x > 0 -->"
    assert "left out: line-3 (needs-context)" in run.err
    replayed = theorems("replay", "a.json")
    assert replayed.code == 0 and "x^2 >= 0" in replayed.out


def test_only_an_annotated_formula_can_be_short_of_a_proof(theorems, tmp_path):
    (tmp_path / "a.tex").write_text("% thm: given x > 1, x < 0\n$x^2 > 5$")
    assert theorems("check", "a.tex", "--jobs", "1").code == 3


def test_annotations_keep_users_text_as_text(theorems, tmp_path):
    (tmp_path / "a,b%0A.tex").write_text("$1=2$\n\n$x^3>0$\n% thm: ::error::%0A x\n$2=2$")
    run = theorems("check", "a,b%0A.tex", "--format", "github", "--jobs", "1")
    commands = [line.split("::")[1] for line in run.out.splitlines() if "::" in line]
    assert run.code == 2 and commands == [
        "error file=a%2Cb%250A.tex,line=1,title=refuted",
        "warning file=a%2Cb%250A.tex,line=3,title=needs-context",
        "error file=a%2Cb%250A.tex,line=4,title=unreadable",
    ]
    assert "%0Aproved under %25 thm: given x > 0" in run.out


def test_a_repeated_proof_shows_its_hypotheses_again(theorems, tmp_path):
    (tmp_path / "a.tex").write_text("% thm: given 0 <= x <= 1\n$x^2 \\le x$\n\n" * 2)
    assert theorems("check", "a.tex", "--jobs", "1").out.count("taking: given 0 <= x <= 1") == 2


def test_a_missing_input_is_named_apart_from_the_skipped(theorems, tmp_path):
    (tmp_path / "a.tex").write_text("$1+1=2$\n\\input{gone}")
    run = theorems("check", "a.tex", "--jobs", "1")
    assert run.out.endswith("\n1 proved\nnot found, so not checked: gone.tex (a.tex:2)\n")
    annotated = theorems("check", "a.tex", "--format", "github", "--jobs", "1")
    assert "::warning file=a.tex,line=2,title=missing::gone.tex" in annotated.out
    assert theorems("check", "a.tex", "--json", "--jobs", "1").objects[1]["missing"] == "gone.tex"
