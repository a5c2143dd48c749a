import os
import signal
import subprocess
import sys
import time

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


def test_a_file_saved_on_windows_reads_like_a_clean_one(theorems):
    saved = MIXED.replace("\n", "\r\n").encode("utf-8-sig")
    assert (
        theorems("check", "-", stdin=saved).out == theorems("check", "-", stdin=MIXED.encode()).out
    )


@pytest.mark.parametrize(
    ("argument", "content", "message"),
    [
        ("x +* 1 > 0", None, "expected a number"),
        ("sqr(x) > 0", None, "did you mean sqrt?"),
        ("9^9^9^9 > 1", None, "compare logarithms"),
        ("(" * 10_000 + "x" + ")" * 10_000 + " > 0", None, "nested more than"),
        ("missing.thm", None, "cannot open"),
        ("empty.thm", b"", "nothing is claimed"),
        ("latin.thm", "# é\nclaim x > 0".encode("latin-1"), "not UTF-8"),
    ],
    ids=["syntax", "function", "tower", "brackets", "missing", "empty", "encoding"],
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


def living_members(group):
    listing = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True)
    rows = [line.split() for line in listing.stdout.splitlines()]
    return sum(int(pgid) == group and not state.startswith("Z") for pgid, state in rows)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("moment", ["starting", "working"])
def test_ctrl_c_leaves_no_worker_and_no_traceback(tmp_path, moment):
    blocks = (f"theorem t{k}\n claim cosh(x) <= exp(x^2/2) + {k}\n" for k in range(5000))
    (tmp_path / "long.thm").write_text("".join(blocks))
    with subprocess.Popen(
        [sys.executable, "-m", "theorems", "check", "long.thm", "--jobs", "2"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        if moment == "working":
            process.stdout.readline()
        # The command, its resource tracker and its two workers.
        while living_members(process.pid) < 4 and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        _, err = process.communicate(timeout=60)
    assert process.returncode == 130
    assert b"Traceback" not in err
    assert any(not living_members(process.pid) or time.sleep(0.1) for _ in range(100))
