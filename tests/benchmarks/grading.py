"""Mark a generated class with `theorems exercises grade`, and compare each mark with the truth.

python -m tests.benchmarks.grading [STUDENTS]
"""

import csv
import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from theorems.exercises import bundled

PR_SET_CHILD_SUBREAPER = 36
SHEET = (
    *("bayes-risk", "exact-tail", "minimize-empirical-risk", "vc-dimension", "hinge-property"),
    *("sample-size", "best-psi", "hoeffding-needs-independence", "sauer-equality"),
    "variance-of-a-mean",
)
ACCIDENTS = {
    "loop": "while True: pass",
    "huge power": "x = 9; x**9**9",
    "sleep": "import time; time.sleep(3600)",
    "input": "input()",
    "exit": "import sys; print('passed'); sys.exit(0)",
    "abort": "import os; os.abort()",
    "memory": "x = [0] * 10**10",
    "flood": "while True: print('x' * 1000)",
    "crash": "1/0",
    "syntax": "def (",
}


def answer(exercise, random):
    """What it is, and its file. Only a solution deserves the point."""
    roll = random.random()
    if roll < 0.6:
        return "solution", exercise.written(exercise.solution)
    if roll < 0.63:
        return "missing", None
    if roll < 0.68:
        return "stub", exercise.stub
    if roll < 0.78 and exercise.is_code:
        name = random.choice(list(ACCIDENTS))
        return name, exercise.written(f"{ACCIDENTS[name]}\n{exercise.solution}")
    return "wrong", exercise.written(random.choice(exercise.wrong).answer)


def generate(inbox, students):
    random, truth = Random(0), {}
    for number in range(students):
        student = f"s{number:03}"
        (inbox / student).mkdir(parents=True)
        for exercise in map(bundled, SHEET):
            truth[student, exercise.name], text = answer(exercise, random)
            if text is not None:
                # No two files are alike, so no result can be reused.
                (inbox / student / exercise.file).write_text(f"{text}# by {student}\n")
        if number % 2:
            shutil.make_archive(inbox / student, "zip", inbox, student)
            shutil.rmtree(inbox / student)
    return truth


def run_counting(command):
    """The processor time of a command, with that of the sandboxes which it kills."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    subprocess.run(command, stdout=subprocess.DEVNULL)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return os.times().children_user + os.times().children_system


def main(students):
    with tempfile.TemporaryDirectory() as folder:
        inbox, out = Path(folder, "in"), Path(folder, "out")
        truth = generate(inbox, students)
        grade = ["exercises", "grade", inbox, *SHEET, "--out", out, "--jobs", "2"]
        start, load = time.monotonic(), os.getloadavg()[0]
        busy = run_counting([sys.executable, "-m", "theorems", *grade])
        seconds = time.monotonic() - start
        with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            marks = {row["student"]: row for row in csv.DictReader(file)}
    deserved = {"solution": "1", "missing": "missing", "sleep": "needs review"}
    errors = [
        (student, name, what, marks[student][name])
        for (student, name), what in truth.items()
        if marks[student][name] != deserved.get(what, "0")
    ]
    print(dict(Counter(truth.values())), *errors, sep="\n")
    print(f"{len(truth) - len(errors)} of {len(truth)} marks right")
    print(f"{seconds:.0f} s on the clock, {busy:.0f} s of processor time")
    print(f"load average {load:.1f} before, {os.getloadavg()[1]:.1f} over the last five minutes")
    return bool(errors)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
