from pathlib import Path

import pytest

from theorems import check_file

LINES = Path(__file__).with_name("misreadings.txt").read_text(encoding="utf-8").splitlines()
ASIDES = ("it is a condition", "it is a definition")
ALLOWED = {
    "never": {"skipped", "needs-context", "refuted"},
    "quiet": {"skipped", "needs-context", "proved"},
}


@pytest.mark.parametrize("line", [line for line in LINES if line and line[0] != "#"])
def test_a_verdict_is_about_what_the_author_means(tmp_path, line):
    outcome, suffix, text = line.split(" ", 2)
    path = tmp_path / f"notes.{suffix}"
    path.write_text(text.replace("⏎", "\n"), encoding="utf-8")
    steps = [step for result in check_file(path, timeout=2) for step in result.steps]
    *_, last = (step for step in steps if not step.detail.startswith(ASIDES))
    assert last.verdict in ALLOWED.get(outcome, {outcome}), last
