"""A Gradescope autograder: writing its zip, and what it runs."""

import json
import os
import sys
import zipfile
from collections.abc import Sequence
from functools import partial
from importlib import metadata, resources
from pathlib import Path
from time import monotonic

from theorems.checking.workers import Interrupted, Workers
from theorems.exercises import sheets
from theorems.exercises.exercise import Exercise, Outcome, Refusal, Status
from theorems.exercises.grading import unfinished
from theorems.exercises.roster import Student
from theorems.exercises.running.host import Launcher
from theorems.exercises.running.sandbox import NOBODY, NoSandbox, sandbox, tried
from theorems.exercises.submissions import read_submission, some

# Gradescope's own limit is 10 minutes by default, and passing it scores zero.
_TOTAL_SECONDS, _ANSWER_SECONDS = 540, 120
# These say nothing of the right answer, and the student can act on them before the deadline.
_ABOUT_THE_FILE = (Status.MISSING, Status.NOT_STARTED, Status.UNREADABLE)
_TO_REVIEW = "Not marked, for a teacher to review"
_SETUP = """#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER:-/autograder}"
python=python3
if ! "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3.11 python3.11-venv
  python=python3.11
fi
# Students' code runs as another user, who must be able to read the packages.
umask 022
"$python" -m venv "$root/venv"
"$root/venv/bin/pip" install --quiet -r "$root/source/requirements.txt"
"""
_RUN = """#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER:-/autograder}"
mkdir -p "$root/results"
chmod 700 "$root/source" "$root/results"
# It holds the results of earlier submissions, with those that are not yet published.
[ ! -e "$root/submission_metadata.json" ] || chmod 600 "$root/submission_metadata.json"
cd "$root/source"
exec "$root/venv/bin/python" -m theorems.exercises.gradescope "$root"
"""


def write_autograder(path: Path, exercises: Sequence[Exercise]) -> None:
    if path.exists() and not _is_autograder(path):
        raise Refusal(f"{path} exists and is not an autograder: choose another name")
    needed = [line for line in metadata.requires("learning-theorems") or () if "extra" not in line]
    files = {
        "setup.sh": _SETUP,
        "run_autograder": _RUN,
        "requirements.txt": "\n".join(needed) + "\n",
        "sheet.json": json.dumps([sheets.to_json(exercise) for exercise in exercises]),
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, text in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts
            member.external_attr = (0o100755 if text.startswith("#!") else 0o100644) << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
        for package in ("theorems", "algorithms"):
            top = Path(str(resources.files(package)))
            # The axioms, the library and its record are data files.
            for source in sorted(p for p in top.rglob("*") if p.suffix in (".py", ".thm", ".json")):
                archive.write(source, source.relative_to(top.parent))


def _is_autograder(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "run_autograder").exists()


def run_autograder(root: Path) -> None:
    """Mark `root/submission`, and write the results again after each exercise."""
    end = monotonic() + _TOTAL_SECONDS
    exercises = list(map(sheets.from_json, json.loads((root / "source/sheet.json").read_bytes())))
    submission = read_submission(Student("", "", (root / "submission",)), exercises)
    launcher = _launcher(root)
    outcomes = {
        e.name: Outcome(Status.REVIEW, "The autograder ran out of time.") for e in exercises
    }
    _write_results(root, exercises, outcomes, submission.unread)
    with Workers(1, preload="theorems.exercises", wall_clock=True) as workers:
        # Code whose output is shown at once runs before any code has seen a hidden case.
        for exercise in sorted(exercises, key=lambda e: e.is_code and e.is_secret):
            answer, seconds = submission.answers[exercise.name], end - monotonic()
            if isinstance(answer.found, Outcome):
                outcomes[exercise.name] = answer.settled(answer.found)
            elif seconds > 0:
                try:
                    check = partial(exercise.check, answer.found, launcher)
                    outcome = workers.run(check, min(_ANSWER_SECONDS, seconds))
                except Interrupted as error:
                    outcome = unfinished(error)
                outcomes[exercise.name] = answer.settled(outcome)
            _write_results(root, exercises, outcomes, submission.unread)


def _launcher(root: Path) -> Launcher | None:
    """The sandbox, or else a user who can neither read the solutions nor write the results."""
    try:
        return sandbox([root / "source", root / "results"])
    except NoSandbox as error:
        print(f"No sandbox: {error}.", file=sys.stderr)
    try:
        return tried(Launcher(user=NOBODY)) if os.geteuid() == 0 else None
    except NoSandbox as error:
        print(f"Code cannot be run as another user: {error}.", file=sys.stderr)
        return None


def _write_results(
    root: Path, exercises: Sequence[Exercise], outcomes: dict[str, Outcome], unread: Sequence[str]
) -> None:
    tests = [
        {
            "name": exercise.name,
            "score": exercise.weight * outcomes[exercise.name].passed,
            "max_score": exercise.weight,
            "status": "passed" if outcomes[exercise.name].passed else "failed",
            "output": outcomes[exercise.name].report(exercise.name),
            "output_format": "text",
            # A student who saw these marks could find the answer by submitting again and again.
            "visibility": "after_published" if exercise.is_secret else "visible",
        }
        for exercise in exercises
    ]
    secret = [exercise.name for exercise in exercises if exercise.is_secret]
    pending = [name for name, outcome in outcomes.items() if outcome.status.is_pending]
    # That a mark is open says that the answer did not pass, which is a secret too.
    if unseen := ", ".join(name for name in pending if name in secret):
        notice = {"name": f"{_TO_REVIEW}: {unseen}", "status": "failed", "visibility": "hidden"}
        tests.append({**notice, "score": 0, "max_score": 0})
    lists = {
        _TO_REVIEW: [name for name in pending if name not in secret],
        "Not read": [some(unread)] * bool(unread),
        "Shown when the grades are published": secret,
    }
    lines = [f"{title}: {', '.join(names)}" for title, names in lists.items() if names]
    lines += [outcomes[n].report(n) for n in secret if outcomes[n].status in _ABOUT_THE_FILE]
    draft = root / "results/draft.json"
    results = {
        "output": "\n".join(lines),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    draft.write_text(json.dumps(results), encoding="utf-8")
    draft.replace(root / "results/results.json")


if __name__ == "__main__":
    run_autograder(Path(sys.argv[1]))
