import pytest

from theorems import library
from theorems.cli import axioms


def test_list_gives_every_entry(theorems):
    listed = theorems("list", "--json").objects
    assert [row["id"] for row in listed] == [entry.id for entry in library.entries()]
    assert all(row["chapter"] and row["title"] for row in listed)


def test_show_gives_the_statement_and_suggests_a_near_name(theorems):
    assert "E[exp(s*X)]" in theorems("show", "hoeffding-lemma").out
    run = theorems("show", "hoefding-lemma")
    assert run.code == 2
    assert "did you mean hoeffding-lemma" in run.err


def test_verify_reports_the_cases_and_variants_of_a_group(theorems):
    run = theorems("verify", "hinge-admissibility", "--json")
    assert run.code == 0
    assert [row["id"] for row in run.objects] == list(library.GROUPS["hinge-admissibility"])
    for row in run.objects:
        assert row["informative"] >= row["cases"] / 5 > 0
        assert row["variants_caught"] == row["variants_false"] > 0


def test_verify_runs_a_users_algorithm_and_reports_a_broken_contract(theorems, tmp_path):
    (tmp_path / "mine.py").write_text(
        "def good(losses):\n"
        "    print('noise')\n"
        "    return min(range(len(losses)), key=lambda g: sum(losses[g]))\n"
        "def bad(losses):\n"
        "    return 0\n"
    )
    args = "verify", "erm-uniform-deviation", "--json", "--examples", "30", "--using"
    good, bad = theorems(*args, "erm=mine:good"), theorems(*args, "erm=mine:bad")
    assert (good.code, good.objects[0]["failure"]) == (0, None)
    assert (bad.code, bad.objects[0]["verdict"]) == (1, "failed")
    assert bad.objects[0]["failure"]["case"]
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


def test_verify_refuses_an_algorithm_that_it_cannot_load_or_would_not_run(theorems):
    assert "cannot load" in theorems("verify", "finite-class-erm", "--using", "erm=absent:erm").err
    assert "no chosen entry" in theorems("verify", "sauer", "--using", "erm=absent:erm").err


@pytest.mark.parametrize("command", ["list", "show", "verify"])
def test_a_partial_entry_says_so(theorems, command):
    entry = next(entry for entry in library.entries() if entry.status == "proved in part")
    (row,) = theorems(command, entry.id, "--json").objects
    assert (row["verdict"], row["scope"], row["missing"]) == ("proved", "partial", entry.missing)
    shown = " ".join(theorems(command, entry.id).out.split())
    shown = shown.replace(row["missing"], "")
    assert shown.count("proved") == shown.count("proved in part") > 0


@pytest.mark.parametrize("command", ["show", "verify"])
def test_an_entry_names_the_means_that_it_takes_as_finite(theorems, command):
    assert theorems(command, "chernoff-method", "--json").objects[0]["assuming"] == ["E[exp(s*X)]"]
    assert "assuming E[exp(s*X)] is finite" in theorems(command, "chernoff-method").out


def test_a_proof_lists_its_axioms_and_show_prints_each(theorems):
    assert "exp-tangent" in theorems("check", "exp(x) >= 1 + x", "--axioms").out
    assert "axioms" not in theorems("check", "exp(x) >= 2 + x", "--axioms").out
    (listed,) = theorems("show", "chernoff-method", "--axioms", "--json").objects
    (cited,) = theorems("show", "markov", "--axioms", "--json").objects
    assert {"exp-increasing", *cited["axioms"]} <= set(listed["axioms"])
    citing = b"random X\ngiven X >= 0\nclaim P(X >= 2) <= E[X]/2 by markov"
    shown = theorems("check", "-", "--axioms", stdin=citing).out
    assert all(name in shown for name in cited["axioms"])
    assert all(axioms.described(name) for name in listed["axioms"])
    assert "show 0 < exp(x)" in theorems("show", "exp-positive").out
    assert [row["id"][-4:] for row in theorems("show", "split-range", "--json").objects] == [
        "/sum",
        "prod",
    ]
