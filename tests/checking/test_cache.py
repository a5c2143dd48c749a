"""The cache spares the searches, changes no result, and cannot give a verdict."""

import json
import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import theorems
from theorems.api.claims import check_all, check_path
from theorems.checking import cache, caching, journal, steps
from theorems.checking.cache import Cache, user_cache
from theorems.checking.caching import Cached
from theorems.checking.processes import Interrupted, out_of_memory, overrun
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.notation import read_blocks
from theorems.prover import semialgebraic
from theorems.prover.search import Search
from theorems.refuter import scalar

OPEN = "theorem open\n integer n\n given n >= 1\n claim sin(n)^2 > 0\n"
KINDS = {
    "proved": "claim 1 + x <= exp(x) <= exp(x) + x^2",
    "from the library": "random X\n given X >= 0, t > 0\n claim P(X >= t) <= E[X]/t",
    "a mean shown finite": "random X\n given 0 <= X <= 1\n claim E[X^2] <= E[X]",
    "refuted, with a repair": "claim x^3 >= 0",
    "refuted at an irrational": "given x^2 == 2\n claim x > 0",
    "refuted by a law": "random X, Y\n claim E[X*Y] == E[X]*E[Y]",
    "refuted by a sample": "integer n\n iid X[1..n]\n given n >= 2\n claim X[1] <= X[2]",
    "refuted by a class": "finite class F\n claim sup(f(0), f in F) <= inf(f(0), f in F)",
    "refuted for some x": "claim a*x <= x^2 for x",
    "refuted by vectors": "vector u, v\n claim norm(u + v) >= norm(u)",
    "undefined": "claim log(x) <= x",
    "vacuous": "given x > 1, x < 0\n claim x == 5",
    "tested": OPEN,
    "conditional": OPEN + "theorem next\n integer n\n given n >= 1\n claim 2*sin(n)^2 > 0 by open",
}
SETTINGS = Settings(timeout=0.3, examples=10)


@pytest.fixture
def runner(tmp_path):
    return Cached(InProcess(), Cache(tmp_path / "cache"))


@pytest.fixture
def searches(monkeypatch):
    """The statements for which a proof or a counterexample has been sought."""
    seen = []

    def watch(owner, name, statement_of=lambda statement: statement):
        real = getattr(owner, name)

        def noted(first, *args, **keywords):
            seen.append(str(statement_of(first).conclusions[0]))
            return real(first, *args, **keywords)

        monkeypatch.setattr(owner, name, noted)

    watch(Search, "run", lambda search: search.statement)
    watch(semialgebraic, "in_one_step")
    watch(scalar, "quick_search")
    watch(scalar, "search")
    watch(theorems.checking.counterexamples, "full_search")
    return seen


def shown(results):
    return [{**result.to_json(), "seconds": 0} for result in results]


def checked(text, runner, settings=SETTINGS):
    return shown(check_all(read_blocks(text), settings, runner))


def entries(runner):
    return sorted(path for path in runner.kept.folder.rglob("*") if path.is_file())


def answers_to(text, runner):
    """The entry of a claim of one step, and what it holds."""
    before = entries(runner)
    checked(text, runner, Settings(0.3, 10, repair=False))
    new = set(entries(runner)) - set(before)
    kept = ((path, json.loads(zlib.decompress(path.read_bytes()))["answers"]) for path in new)
    # The task about a step's means, if it has any, has no count of cases from the refuter.
    return max(kept, key=lambda entry: isinstance(entry[1][0][0], int))


def plant(path, answers):
    path.write_bytes(zlib.compress(json.dumps({"key": path.name, "answers": answers}).encode()))


@pytest.mark.parametrize("kind", KINDS)
def test_a_second_run_gives_the_same_without_a_search(kind, runner, searches):
    plain = checked(KINDS[kind], InProcess())
    assert checked(KINDS[kind], runner) == plain
    searches.clear()
    assert (checked(KINDS[kind], runner), searches) == (plain, [])


@pytest.mark.parametrize(
    "text",
    [
        "random X\n given X >= 0\n claim E[X] < oo",
        "finite class F\n iid X[1..2]\n learner g in F from X\n claim E[g(X[1])] <= E[g(0)]",
    ],
)
def test_a_counterexample_that_is_no_table_is_found_again(text, runner):
    (plain,) = checked(text, InProcess())
    assert plain["verdict"] == "refuted"
    assert checked(text, runner) == checked(text, runner) == [plain]


def test_an_explanation_and_a_certificate_come_from_the_same_entry(runner, searches):
    settings = Settings(0.3, 10, explain=True, keep_proofs=True)
    (plain,) = check_all(read_blocks(KINDS["proved"]), settings, InProcess())
    checked(KINDS["proved"], runner)
    searches.clear()
    (again,) = check_all(read_blocks(KINDS["proved"]), settings, runner)
    assert (shown([again]), searches) == (shown([plain]), [])
    assert [step.proof for step in again.steps] == [step.proof for step in plain.steps]


def test_a_document_is_not_searched_again(runner, searches, tmp_path):
    (path := tmp_path / "notes.md").write_text("We have $$x^2 \\ge 0$$ and $$x^3 \\ge 0.$$\n")
    first = shown(check_path(path, [], SETTINGS, runner))
    assert [formula["verdict"] for formula in first] == ["proved", "needs-context"]
    searches.clear()
    assert (shown(check_path(path, [], SETTINGS, runner)), searches) == (first, [])


def test_comments_names_and_places_of_blocks_do_not_matter(runner, searches):
    checked("theorem a\n claim x^2 >= 0\ntheorem b\n claim x^3 >= 0\n", runner)
    edited = "# New.\n\ntheorem c\n claim x^3>=0  # false\n\ntheorem a\n claim x^2 >= 0\n"
    plain = checked(edited, InProcess())
    searches.clear()
    assert (checked(edited, runner), searches) == (plain, [])


def test_an_edit_reaches_what_cites_the_block_and_nothing_else(runner, searches):
    text = KINDS["conditional"] + "\ntheorem other\n claim y^2 >= 0"
    assert [r["verdict"] for r in checked(text, runner)] == ["tested", "conditional", "proved"]
    searches.clear()
    weaker = text.replace("claim sin(n)^2 > 0", "claim sin(n)^2 >= 0")
    assert [r["verdict"] for r in checked(weaker, runner)] == ["proved", "tested", "proved"]
    assert "y^2 >= 0" not in searches


@pytest.mark.parametrize("claim", ["x^2 + {} > 0", "exp(x) + {} > 0"])
def test_an_open_step_is_not_searched_again_for_a_block_that_it_cannot_use(claim, runner, searches):
    text = f"theorem easy\n claim {claim}\n{OPEN}"
    checked(text.format(1), runner)
    searches.clear()
    assert [r["verdict"] for r in checked(text.format(2), runner)] == ["proved", "tested"]
    assert set(searches) == {claim.format(2)}


def test_an_edited_definition_is_another_claim(runner):
    text = "definition f(x) = x^{}\ntheorem a\n claim f(y) >= 0"
    assert [checked(text.format(k), runner)[0]["verdict"] for k in (2, 3)] == ["proved", "refuted"]


@pytest.mark.parametrize(
    "settings", [Settings(0.4, 10), Settings(0.3, 11), Settings(0.3, 10, seed=1), None]
)
def test_other_limits_or_other_code_search_again(settings, runner, searches):
    checked("claim x^2 >= 0", runner)
    searches.clear()
    runner.version += "" if settings else "+"
    checked("claim x^2 >= 0", runner, settings or SETTINGS)
    assert searches


def test_the_version_follows_the_files_of_the_package(monkeypatch, tmp_path):
    monkeypatch.setattr(caching, "__file__", str(tmp_path / "checking" / "caching.py"))
    versions = set()
    for text in ("theorem a", "theorem ab"):
        (tmp_path / "axioms.thm").write_text(text)
        versions.add(caching._version.__wrapped__())
    assert len(versions) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-3],
        lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:],
        lambda data: zlib.compress(b"[" * 100_000),
        lambda data: zlib.compress(b"[]"),
    ],
)
def test_a_damaged_entry_is_replaced(damage, runner, searches):
    text = "theorem a\n claim x^2 >= 0\ntheorem b\n claim x > 0"
    plain = checked(text, runner)
    for path in entries(runner):
        path.write_bytes(damage(path.read_bytes()))
    assert checked(text, runner) == plain
    searches.clear()
    assert (checked(text, runner), searches) == (plain, [])


@pytest.mark.parametrize(
    ("source", "target", "verdict"),
    [
        ("claim x^2 >= 0", "claim x^2 > 0", "refuted"),
        ("claim x^2 > 0", "claim x^2 >= 0", "proved"),
        ("claim x^3 >= 0", "given x >= 0\n claim x^3 >= 0", "proved"),
        ("claim log(x) <= x", "given x > 0\n claim log(x) <= x", "proved"),
        ("claim x^2 >= x", "integer x\n claim x^2 >= x", "proved"),
        (KINDS["refuted by a law"], "independent X, Y\n claim E[X*Y] == E[X]*E[Y]", "proved"),
        (KINDS["vacuous"], "given x > 1\n claim x == 5", "refuted"),
        (OPEN, "integer n\n given n >= 1\n claim sin(n)^2 < 0", "refuted"),
    ],
)
def test_the_answers_for_another_claim_give_no_verdict(source, target, verdict, runner):
    _, answers = answers_to(source, runner)
    plant(answers_to(target, runner)[0], answers)
    assert checked(target, runner)[0]["verdict"] == verdict


def test_a_planted_entry_can_only_say_that_nothing_was_found(runner):
    path, _ = answers_to("claim x^2 < 0", runner)

    def verdict(report, remark=""):
        plant(path, [[None, 0], [1, 0], [None, 0], report, [None, 0], remark, "", []])
        return checked("claim x^2 < 0", runner)[0]["verdict"]

    assert verdict([100, 0]) == "unknown"
    assert verdict([100, 100]) == verdict([100, 0], "\nproved") == "refuted"


ONE_FUNCTION = "finite class F\n given f(x) == 0 for f in F, x\n claim card(F) <= 1"
ONE_VECTOR = "vector u\n given u == 2*u for u\n claim 1 <= 0"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (ONE_FUNCTION, {"F": ["family", [["0/1"]], [["0/1"], ["0/1"]]]}),
        (ONE_FUNCTION, {"F": ["family", [["0/1"]] * 3, [["0/1"] * 3, ["0/1", "1/1", "0/1"]]]}),
        (ONE_FUNCTION, {"F": ["family", [["0/1"], ["1/1"] * 2], [["0/1"] * 2, ["0/1", "1/1"]]]}),
        (ONE_VECTOR, {"u": "0/1", "u.0": "0/1"}),
    ],
)
def test_a_planted_world_that_the_notation_does_not_allow_refutes_nothing(text, values, runner):
    path, _ = answers_to(text, runner)
    verdict = checked(text, runner)[0]["verdict"]
    plant(path, [[1, 0, 0, {"values": values, "factors": []}]])
    assert checked(text, runner)[0]["verdict"] == verdict != "refuted"


def test_a_planted_proof_cannot_cite_a_result_that_is_not_proved():
    class Unproved:
        def named(self, name):
            return [steps.Known(name, None, theorems.Verdict.TESTED)]

    with journal.citing(["a"]):
        assert journal.Narrowed(Unproved()).proved() == []


@pytest.mark.parametrize(
    ("error", "runs"),
    [(overrun(5), 1), (out_of_memory(400), 2), (Interrupted("the worker crashed"), 2)],
)
def test_only_the_limit_on_time_is_remembered(error, runs, runner):
    tasks = []

    def stop(task, timeout):
        tasks.append(task)
        raise error

    runner.runner.run = stop
    for _ in range(2):
        with pytest.raises(Interrupted, match=str(error)):
            runner.run(partial(shown, []), 5)
    assert len(tasks) == runs


def key(number):
    return f"{number:064x}"


def test_the_entries_used_longest_ago_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_PART_BYTES", 30_000)
    kept = Cache(tmp_path)
    for number in range(3):
        kept.put(key(number), b"x" * 10_000)
        os.utime(kept._path(key(number)), (number, number))
    (other := kept._path(key(0)).with_name("notes.txt")).write_text("not ours")
    kept.get(key(0))
    kept.put(key(3), b"x" * 10_000)
    kept.put(key(4), b"x" * 30_001)
    assert [number for number in range(5) if kept.get(key(number))] == [0, 2, 3]
    assert other.exists()


def test_runs_at_once_see_only_whole_entries(tmp_path):
    def write_and_read(number):
        Cache(tmp_path).put(key(0), bytes([number]) * 100_000)
        return Cache(tmp_path).get(key(0))

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(write_and_read, range(40)))
    assert {(len(data), len(set(data))) for data in found} == {(100_000, 1)}


@pytest.mark.skipif(os.name == "nt", reason="needs the modes of files")
def test_entries_are_private_and_a_folder_that_others_can_write_is_not_read(tmp_path):
    kept = Cache(tmp_path / "cache")
    kept.put(key(0), b"x")
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}
    kept._path(key(0)).parent.chmod(0o777)
    assert kept.get(key(0)) == b""


def test_a_folder_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    runner = Cached(InProcess(), Cache(tmp_path / "file" / "cache"))
    assert checked("claim x^2 >= 0", runner)[0]["verdict"] == "proved"


def test_the_keyword_and_the_environment_turn_it_off(tmp_path, monkeypatch):
    monkeypatch.setenv("THEOREMS_CACHE_DIR", str(tmp_path))
    assert user_cache() is None
    monkeypatch.delenv("THEOREMS_NO_CACHE")
    theorems.check("x^2 >= 0", cache=False)
    theorems.check_text("claim x^2 >= 0", cache=False)
    theorems.verify("markov", examples=1)
    assert not list(tmp_path.iterdir())
    assert theorems.check("x^2 >= 0").verdict == "proved"
    assert list(tmp_path.iterdir())
