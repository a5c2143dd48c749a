"""From a folder of submissions to marks."""

import csv
import zipfile

import pytest

from theorems.exercises import bundled, grading, reports
from theorems.exercises.exercise import Refusal, Status
from theorems.exercises.roster import Student, read_roster
from theorems.exercises.submissions import ZIP_BYTES, read_class, read_submission

CODE, FORMULA = bundled("hinge-of-a-margin"), bundled("best-psi")
RIGHT = {e.file: e.written(e.solution) for e in (CODE, FORMULA)}


def hand_in(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    else:
        for name, text in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_text(text)
    return Student(path.stem, "", (path,))


def table(out):
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_a_class_is_marked(command, tmp_path, sandboxed):
    inbox, out = tmp_path / "in", tmp_path / "out"
    hand_in(inbox / "s1", RIGHT)
    hand_in(inbox / "S2.zip", {f"lab/{name}": text for name, text in RIGHT.items()})
    exits = "import sys\nprint('passed')\nsys.exit(0)"
    own_checks = {"exercises.json": "{}", "conftest.py": exits, "test_exercises.py": exits}
    hand_in(inbox / "s3", {**RIGHT, CODE.file: exits, **own_checks})
    hand_in(inbox / "=1+1", {FORMULA.file: "answer = theta^2/2"})
    (tmp_path / "roster.csv").write_text("\ufeffStudent;Name\r\ns1;@a\r\ns2;\r\n\r\ns3;\r\ns4;\r\n")
    (tmp_path / "sheet.py").write_text(
        "from theorems.exercises import bundled\n"
        f"EXERCISES = [bundled({CODE.name!r}, weight=2), bundled({FORMULA.name!r})]"
    )
    line = ["grade", "in", "--out", "out", "--roster", "roster.csv", "--sheet", "sheet.py"]
    done = command(*line)
    rows = table(out)
    assert done.returncode == 3 and "5/5" in done.stderr
    totals = {id: row["total"] for id, row in rows.items()}
    assert totals == {"s1": "3", "s2": "3", "s3": "1", "s4": "", "'=1+1": ""}
    assert (rows["'=1+1"]["status"], rows["'=1+1"][FORMULA.name]) == ("needs review", "0")
    assert rows["s4"]["status"] == rows["'=1+1"][CODE.name] == "missing"
    assert rows["s1"]["name"] == "'@a" and "roster" in rows["'=1+1"]["note"]
    assert "true but weaker" in (out / "feedback/=1+1.txt").read_text()
    assert "1  second order only" in (out / "summary.txt").read_text()

    first = (out / "marks.csv").read_bytes()
    (out / "marks.csv").write_text("edited by the teacher")
    records = {path: path.stat().st_mtime_ns for path in (out / grading.PROGRESS).iterdir()}
    cut, _ = records.popitem()
    cut.write_text('["pas')
    command(*line)
    assert (out / "marks.csv").read_bytes() == first
    assert (out / "marks.1.csv").read_text() == "edited by the teacher"
    assert records == {path: path.stat().st_mtime_ns for path in records}


def test_without_a_sandbox_code_runs_only_on_request(command, tmp_path):
    trace = tmp_path / "ran"
    code = f"open({str(trace)!r}, 'w')\n{RIGHT[CODE.file]}"
    hand_in(tmp_path / "in/s1", {**RIGHT, CODE.file: code})
    line = ["grade", "in", CODE.name, FORMULA.name, "--out", "out", "--jobs", "1"]
    done = command(*line, env={"PATH": str(tmp_path)})
    row = table(tmp_path / "out")["s1"]
    assert done.returncode == 3 and "--unsafe-run-code" in done.stderr and not trace.exists()
    assert (row[CODE.name], row[FORMULA.name], row["total"]) == ("not run", "1", "")
    assert command(*line, "--unsafe-run-code", env={"PATH": str(tmp_path)}).returncode == 0
    assert table(tmp_path / "out")["s1"]["total"] == "2" and trace.exists()


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_off_linux_the_teacher_is_not_sent_to_install_bubblewrap(platform, monkeypatch):
    monkeypatch.setattr("sys.platform", platform)
    launcher, warning = grading.choose_launcher([CODE], [], unsafe=False)
    assert launcher is None and "grade on Linux" in warning and "install" not in warning


def test_a_checker_that_does_not_finish_leaves_the_mark_open(tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "CHECKER_SECONDS", 0.01)
    slow = bundled("sauer-closed-form")
    student = hand_in(tmp_path / "s1", {slow.file: slow.written(slow.solution)})
    reports.write(tmp_path, [slow], list(grading.Grading([slow], None, tmp_path).run([student], 1)))
    row = table(tmp_path)["s1"]
    assert (row[slow.name], row["total"]) == ("needs review", "")
    assert not list((tmp_path / grading.PROGRESS).iterdir())


def test_a_zip_writes_nothing_and_clutter_is_ignored(tmp_path):
    files = {"../a.txt": "outside", "__MACOSX/best-psi.txt": "x", "lab\\Best-psi.txt": "mine"}
    submission = read_submission(hand_in(tmp_path / "in/s1.zip", files), [FORMULA])
    assert submission.answers[FORMULA.name].found == b"mine" and submission.unread == ("../a.txt",)
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "s1.zip"]


def test_a_submission_that_cannot_be_read_needs_review(tmp_path):
    (tmp_path / "damaged.zip").write_text("not a zip")
    linked = hand_in(tmp_path / "linked", {"b.txt": ""})
    (tmp_path / "linked" / FORMULA.file).symlink_to(tmp_path / "damaged.zip")
    for student, words in [
        (Student("", "", (tmp_path / "damaged.zip",)), "not a zip"),
        (hand_in(tmp_path / "large.zip", {"a.txt": bytes(ZIP_BYTES + 1)}), "50 MB"),
        (hand_in(tmp_path / "two", {f"{x}/{FORMULA.file}": x for x in "xy"}), "different copies"),
        (Student("", "", (tmp_path / "two", tmp_path / "large.zip")), "keep one"),
        (linked, "link"),
    ]:
        outcome = read_submission(student, [FORMULA]).answers[FORMULA.name].found
        assert outcome.status == Status.REVIEW and words in outcome.feedback


def marked(tmp_path, roster=None, exercises=(FORMULA,)):
    if roster:
        (tmp_path / "roster.csv").write_text(roster)
    out = tmp_path / "out"
    students = read_class(tmp_path / "in", roster and tmp_path / "roster.csv", out)
    marks = list(grading.Grading(exercises, None, out, [CODE.file]).run(students, 1))
    summary = reports.write(out, exercises, marks)
    return table(out), summary


def test_a_file_that_is_not_read_is_named_and_costs_no_mark(tmp_path):
    right, wrong, stub, file = RIGHT[FORMULA.file], "answer = 0", FORMULA.stub, FORMULA.file
    submissions = {
        "notebook": ({"lab.ipynb": "{}"}, "needs review", "lab.ipynb"),
        "both": ({file: wrong, "best-psi.ipynb": "{}"}, "needs review", "best-psi.ipynb"),
        "nested": ({file: stub, "work.zip": "PK"}, "needs review", "work.zip"),
        "copy": ({file: stub, "best-psi (1).txt": right}, "needs review", "best-psi (1).txt"),
        "renamed": ({file: wrong, "Best_psi-2.txt": right}, "needs review", "Best_psi-2.txt"),
        "deeper": ({file: wrong, f"new/{file}": right}, "needs review", f"new/{file}"),
        "other": ({file: stub, "answers.txt": right}, "needs review", "answers.txt"),
        "below": ({file: stub, f"mine/{file}": right}, "1", ""),
        "beside": ({f"a/{file}": stub, f"b/{file}": right}, "1", ""),
        "older": ({file: right, f"old/{file}": wrong}, "1", f"old/{file}"),
        "report": ({file: wrong, "report.pdf": "%PDF"}, "0", "report.pdf"),
        "idle": ({file: stub, "sheet.md": "x", "Thumbs.db": "x", CODE.file: "x"}, "0", ""),
        "twice": ({file: wrong, "best-psi (1).txt": wrong}, "0", ""),
    }
    for id, (files, _, _) in submissions.items():
        hand_in(tmp_path / "in" / id, files)
    rows, summary = marked(tmp_path)
    for id, (_, mark, unread) in submissions.items():
        assert (id, rows[id][FORMULA.name], bool(rows[id]["note"])) == (id, mark, bool(unread))
        feedback = (tmp_path / f"out/feedback/{id}.txt").read_text()
        assert all(unread in text for text in (rows[id]["note"], summary, feedback))


def test_a_flat_export_is_left_for_review(tmp_path):
    loose = ["doejane_101_9_best-psi.txt", "roejo_LATE_1010_8_lab.ipynb"]
    hand_in(tmp_path / "in", dict.fromkeys(loose, RIGHT[FORMULA.file]))
    hand_in(tmp_path / "in/poeal_102_7_lab.zip", RIGHT)
    rows, _ = marked(tmp_path, "id\n101\n102\n103")
    open_rows = [id for id, row in rows.items() if row["status"] == "needs review"]
    assert open_rows == ["101", "102", "poeal_102_7_lab", loose[1]]
    assert loose[0] in rows["101"]["note"] and "poeal_102_7_lab.zip" in rows["102"]["note"]
    assert rows["103"]["status"] == "missing" and rows["poeal_102_7_lab"][FORMULA.name] == "1"


@pytest.mark.parametrize(
    "roster",
    [
        "student,name\nzz,Family, Given\n",
        'sep=,\nstudent,name\nzz,"Family, Given",,\n',
        "Class list;;\r\n;;\r\nName;ID;Mail\r\nFamily, Given;zz;\r\n",
    ],
)
def test_a_roster_loses_no_cell(tmp_path, roster):
    (tmp_path / "roster.csv").write_text(roster, newline="")
    assert read_roster(tmp_path / "roster.csv") == {"zz": Student("zz", "Family, Given")}


@pytest.mark.parametrize(
    ("roster", "words"),
    [
        (b"s1\ns2", "first row"),
        (b"student\ns1\nS1", "repeats"),
        (b"student\n\xe9", "UTF-8"),
        (b"name,student\nFamily, Given,zz", "line 2: .* 3 cells"),
    ],
)
def test_a_bad_roster_is_refused(tmp_path, roster, words):
    (tmp_path / "roster.csv").write_bytes(roster)
    with pytest.raises(Refusal, match=words):
        read_class(tmp_path, tmp_path / "roster.csv", tmp_path / "out")
