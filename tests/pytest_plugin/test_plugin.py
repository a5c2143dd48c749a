import subprocess
import sys
from xml.etree import ElementTree

import pytest

from theorems.exercises import folder, sheets

NOTES = """\
theorem square
  claim x^2 >= 0

theorem second-moment
  random X
  given 0 <= X <= 1
  claim E[X^2] <= E[X]^2

theorem typo
  claim 1/2n <= 1

theorem square
  claim x^4 >= 0
"""
# True, and beyond the search: its proof needs the irrationality of pi.
CITING = """\
theorem irrational
  integer n
  given n >= 1
  claim sin(n)^2 > 0

theorem doubled
  integer n
  given n >= 1
  claim 2*sin(n)^2 > 0 by irrational
"""
TEX = r"""
% thm: real x
\[ \sq{x} \ge 0 \]
% thm: real x
\[ \sq{x} \ge x \]
Next, \[ a + b \le c \]
\input{part}
"""


def write(pytester, files):
    for name, text in files.items():
        (pytester.path / name).parent.mkdir(exist_ok=True)
        (pytester.path / name).write_text(text, encoding="utf-8")


def collected(result):
    return [line for line in result.outlines if "::" in line]


def test_each_block_is_a_test_that_fails_as_check_does(pytester, run):
    write(pytester, {"notes.thm": NOTES})
    result = run("-v", "--strict-markers", "--junitxml=out.xml", "-o", "junit_family=xunit1")
    result.assert_outcomes(passed=2, failed=2)
    command = [sys.executable, "-m", "theorems", "check", "notes.thm", "--jobs", "1"]
    checked = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    cases = list(ElementTree.parse(pytester.path / "out.xml").iter("testcase"))
    assert [(c.get("name"), c.get("file"), int(c.get("line")) + 1) for c in cases] == [
        ("square", "notes.thm", 1),
        ("second-moment", "notes.thm", 4),
        ("typo", "notes.thm", 9),
        ("square[2]", "notes.thm", 12),
    ]
    refuted, unreadable = (case.find("failure").text for case in cases[1:3])
    assert refuted in checked and "is 1/2 and the right side is 1/4" in refuted
    assert unreadable in checked and "two readings" in unreadable
    assert ".py" not in result.stdout.str().partition("FAILURES")[2]


def test_a_block_chosen_alone_still_rests_on_the_one_that_it_cites(pytester, run):
    write(pytester, {"notes.thm": CITING})
    strict = run("-k", "doubled", "--theorems-accept=proved")
    strict.assert_outcomes(failed=1, deselected=1)
    strict.stdout.fnmatch_lines(["notes.thm:9 * conditional *", "*assuming irrational"])
    run("-k", "doubled").stdout.fnmatch_lines(["notes.thm::doubled passed, assuming irrational"])


def test_a_tested_block_fails_unless_accepted_and_xdist_agrees(pytester, run):
    write(pytester, {"notes.thm": CITING})
    result = run("-p", "xdist.plugin", "-n", "2")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["notes.thm:4 * tested *", "--theorems-accept=tested *"])
    run("-k", "irrational", "-o", "theorems_accept=tested").assert_outcomes(passed=1, deselected=1)


def test_the_timeout_sets_the_work_of_a_step(pytester, run):
    write(pytester, {"notes.thm": CITING})
    pytester.makepyprojecttoml("[tool.pytest.ini_options]\ntheorems_timeout = 0.0001")
    result = run("-k", "irrational")
    result.assert_outcomes(failed=1, deselected=1)
    result.stdout.fnmatch_lines(["*no proof within the work allowed*"])


def test_a_file_that_is_not_utf_8_fails_with_the_mend(pytester, run):
    (pytester.path / "notes.thm").write_text(NOTES, encoding="utf-16")
    result = run()
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["notes.thm:1* unreadable *save it with the UTF-8 encoding"])


def test_documents_are_checked_only_where_the_settings_ask(pytester, run):
    false = "$1 + 1 = 3$\n"
    write(pytester, {"notes/main.tex": TEX, "notes/part.tex": "\n" + false, "README.md": false})
    write(pytester, {"defs.sty": r"\newcommand{\sq}[1]{#1^2}", "notes/main.log": false})
    assert run().ret == pytest.ExitCode.NO_TESTS_COLLECTED
    pytester.makeini("[pytest]\ntheorems_documents = notes/main.*\ntheorems_macros = defs.sty")
    result = run("-rs")
    result.assert_outcomes(passed=1, failed=2, skipped=1)
    result.stdout.fnmatch_lines(
        [
            "notes?main.tex:5 * refuted *",
            "notes?part.tex:2 * refuted *",
            "SKIPPED * notes?main.tex:6:*needs-context*",
        ]
    )


def test_an_exercise_folder_keeps_to_its_own_tests(pytester, run):
    derivation = next(e for e in sheets.all_bundled() if e.suffix == ".thm")
    folder.write(pytester.path / "lab", [derivation])
    write(pytester, {"notes.thm": "claim 1 <= 2"})
    assert sorted(collected(run("--collect-only", "-q"))) == [
        f"lab/test_exercises.py::test_exercise[{derivation.name}]",
        "notes.thm::notes",
    ]


def test_another_project_imports_nothing_but_the_hooks(pytester, run):
    write(pytester, {"paper.thm": r"\contentsline {theorem}{Markov}{1}", "empty.thm": ""})
    (pytester.path / "video.thm").write_bytes(b"\xff\xd8\xff\xe1")
    pytester.makepyfile(
        """
        import sys

        def test_modules():
            heavy = ("theorems", "algorithms", "flint", "hypothesis", "numpy", "sympy", "z3")
            loaded = {name for name in sys.modules if name.startswith(heavy)}
            hooks = {"theorems.pytest_plugin", "theorems.pytest_plugin.options"}
            assert loaded == {"theorems", *hooks}
        """
    )
    run().assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--theorems-accept=refuted", "choose proved, conditional, tested"),
        ("--theorems-timeout=0", "in seconds"),
        ("--theorems-timeout=soon", "in seconds"),
    ],
)
def test_a_bad_setting_is_refused(run, option, message):
    result = run(option)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert message in result.stderr.str()


def test_the_cache_is_used_unless_it_is_turned_off(pytester, run, monkeypatch):
    write(pytester, {"notes.thm": "claim x^2 >= 0"})
    monkeypatch.delenv("THEOREMS_NO_CACHE")
    monkeypatch.setenv("THEOREMS_CACHE_DIR", str(cache := pytester.path / ".kept"))
    run("--theorems-no-cache").assert_outcomes(passed=1)
    assert not cache.exists()
    run().assert_outcomes(passed=1)
    assert list(cache.iterdir())
