import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import theorems
from theorems.checking import certificates
from theorems.checking.blocks import check_blocks
from theorems.checking.certificates import RejectedCertificate, UnreadableCertificate, digest
from theorems.checking.known import Known
from theorems.checking.replaying import PartlyRejected, replay
from theorems.checking.steps import Settings
from theorems.checking.tables import pack, unpack
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess
from theorems.kernel import Proof
from theorems.kernel.meaning import Meaning
from theorems.kernel.problems import problem_of
from theorems.kernel.solver import problem_text
from theorems.notation import read_block, read_blocks
from theorems.prover.citable import Theorem
from theorems.terms.term import ONE, TRUE, make, number

STORED = Path(__file__).parents[1] / "stored"
FIXTURE = STORED / "citing-certificate.json"
NOTES = """theorem chain
 given x >= 0
 claim log(1 + x) <= x
 <= exp(x) - 1
theorem markov
 random X
 given X >= 0, t > 0
 claim P(X >= t) <= E[X]/t
"""
LEMMA = "theorem lemma\n integer n\n given n >= 1\n claim sin(n)^2 > 0"
USER = "theorem user\n integer n\n given n >= 1\n claim 2*sin(n)^2 > 0 by lemma\n"
PROVED = Known("lemma", read_block(LEMMA).statement, Verdict.PROVED)


class Shelf:
    def __init__(self, *results):
        self.results = {known.name: [known] for known in results}

    def named(self, name):
        return self.results[name]

    def proved(self):
        return []


@cache
def certificate(text, *results):
    settings = Settings(1, examples=20, keep_proofs=True)
    run = list(check_blocks(read_blocks(text), settings, InProcess(), Shelf(*results)))
    return certificates.encode([run], lambda _: LEMMA)


def sealed(blocks, version=2):
    head = {"format": certificates.FORMAT, "version": version}
    return json.dumps({**head, "digest": digest(blocks), "blocks": blocks}).encode()


def derived(source, *steps, whole=None):
    return {"kind": "derived", "name": "a", "source": source, "steps": list(steps), "whole": whole}


def test_the_stored_certificate_replays_without_any_library():
    found = [
        (r.name, r.verdict, [a.name for a in r.assumptions])
        for r in replay(FIXTURE.read_bytes(), Shelf())
    ]
    assert found == [
        ("doubled", "conditional", ["open"]),
        ("chain", "proved", []),
        ("markov", "proved", []),
        ("centered", "conditional", ["hoeffding-lemma"]),
    ]


def test_replay_does_not_import_the_search(tmp_path):
    (path := tmp_path / "a.json").write_bytes(certificate("claim x^2 >= 0"))
    code = (
        "import sys, theorems; theorems.replay(sys.argv[1]);"
        "print([m for m in sys.modules if m.startswith('theorems.prover')])"
    )
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert done.stdout == "[]\n"


def test_the_first_releases_notes_and_certificate_keep_their_verdicts():
    names = ["log-below-identity", "spread-of-a-score", "markov-for-squares"]
    checked = theorems.check_file(STORED / "notes.thm")
    for results in (checked, theorems.replay(STORED / "certificate.json")):
        assert [(r.name, r.verdict) for r in results] == [(name, "proved") for name in names]


def outdated(source):
    """A block whose proof has a rule that the kernel does not have."""
    block = derived(source, {"cites": {}, **pack(Proof("retired", TRUE))})
    return {**block, "name": source.split()[1]}


def test_an_old_block_is_proved_again_or_named_and_costs_no_other():
    false, true = "theorem false\n claim x^2 >= x", "theorem true\n claim x^2 + 1 >= x"
    kept = json.loads(certificate("theorem kept\n claim x^2 >= 0"))["blocks"]
    blocks = [outdated(false), outdated("theorem odd\n claim ("), outdated(true), *kept]
    with pytest.raises(PartlyRejected, match=r"^false: .* is refuted.*; odd: ") as caught:
        replay(sealed(blocks, version=1), Shelf())
    assert [(r.name, r.verdict, "again" in str(r.remarks)) for r in caught.value.results] == [
        ("false", "rejected", False),
        ("odd", "rejected", False),
        ("true", "proved", True),
        ("kept", "proved", False),
    ]


def test_only_an_old_certificate_is_proved_again():
    with pytest.raises(RejectedCertificate, match="no such rule"):
        replay(sealed([outdated("theorem true\n claim x^2 >= 0")]), Shelf())


def test_an_old_text_keeps_its_meaning():
    (result,) = replay(
        sealed([outdated("theorem a\n random X\n claim E[c] == c")], version=1), Shelf()
    )
    assert result.verdict == "proved"


def test_nothing_rests_on_an_old_block_that_was_not_proved_again():
    lemma, user = json.loads(certificate(f"{LEMMA}\n{USER}"))["blocks"]
    with pytest.raises(PartlyRejected) as caught:
        replay(sealed([outdated(lemma["source"]), user], version=1), Shelf(), timeout=10)
    assert [r.verdict for r in caught.value.results] == ["rejected", "rejected"]


def test_an_old_proof_is_made_again_from_todays_library():
    old = sealed(json.loads(certificate(USER, PROVED))["blocks"], version=1)

    def requiring(condition):
        text = LEMMA.replace("n >= 1", f"n >= 1, {condition}")
        return Shelf(replace(PROVED, statement=read_block(text).statement))

    (result,) = replay(old, requiring("n^2 > 0"))
    assert (result.verdict, result.library) == ("proved", ("lemma",))
    with pytest.raises(PartlyRejected, match="user: its proof no longer holds"):
        replay(old, requiring("n >= 7"), timeout=10)


@pytest.mark.parametrize(
    ("today", "library", "assumed"),
    [
        ([PROVED], ("lemma",), []),
        ([], (), ["lemma"]),
        ([replace(PROVED, statement=read_block("claim x^2 >= 0").statement)], (), ["lemma"]),
        ([replace(PROVED, verdict=Verdict.TESTED)], (), ["lemma"]),
        ([replace(PROVED, verdict=Verdict.CONDITIONAL, assumes=("deep",))], ("lemma",), ["deep"]),
    ],
    ids=["same", "missing", "changed", "unproved", "conditional"],
)
def test_a_library_result_counts_only_as_todays_library_has_it(today, library, assumed):
    (result,) = replay(certificate(USER, PROVED), Shelf(*today))
    assert (result.library, [a.name for a in result.assumptions]) == (library, assumed)
    assert result.verdict == ("conditional" if assumed else "proved")


def test_an_earlier_block_is_not_taken_for_the_library_result_of_its_name():
    (result,) = replay(certificate(f"{LEMMA}\n{USER}", PROVED), Shelf(PROVED))
    assert (result.verdict, result.library) == ("conditional", ())


def test_assumptions_pass_through_cited_blocks():
    last = USER.replace("user", "last").replace("lemma", "user").replace("2*", "3*")
    results = replay(certificate(f"{LEMMA}\n{USER}{last}"), Shelf())
    assert [[a.name for a in r.assumptions] for r in results] == [["lemma"], ["lemma"]]


def test_a_verdict_written_in_the_file_is_ignored():
    blocks = json.loads(certificate(f"{LEMMA}\n{USER}"))["blocks"]
    boastful = [{**block, "verdict": "proved"} for block in blocks]
    assert replay(sealed(boastful), Shelf())[0].verdict == "conditional"


def test_an_alteration_breaks_the_digest():
    with pytest.raises(RejectedCertificate, match="altered"):
        replay(FIXTURE.read_bytes().replace(b"x >= 0", b"x >= 1"), Shelf())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("given x >= 0", "given x >= -1/2", "assumes more"),
        ("E[X]/t", "E[X]/(2*t)", "another statement"),
        ("<= x\\n", "<= x <= x\\n", "do not match its steps"),
    ],
)
def test_a_proof_attached_to_another_statement_is_rejected(old, new, message):
    blocks = json.loads(certificate(NOTES).decode().replace(old, new))["blocks"]
    with pytest.raises(RejectedCertificate, match=message):
        replay(sealed(blocks), Shelf())


def test_the_whole_needs_its_own_proof():
    blocks = [{**block, "whole": None} for block in json.loads(certificate(NOTES))["blocks"]]
    with pytest.raises(RejectedCertificate, match="do not match"):
        replay(sealed(blocks), Shelf())


@pytest.mark.parametrize("rule", ["assume", "arithmetic", "logic", "by_authority"])
def test_a_forged_proof_with_a_correct_digest_is_rejected(rule):
    goal = Meaning(read_block("claim x > 0").statement).conclusion()
    block = derived("claim x > 0", {"cites": {}, **pack(Proof(rule, goal))})
    with pytest.raises(RejectedCertificate, match="step 1 of a is not proved"):
        replay(sealed([block]), Shelf())


@pytest.mark.parametrize(("name", "cites"), [("#1", {}), ("a", {"a": 0}), ("a", {"a": -1})])
def test_a_step_cannot_cite_itself(name, cites):
    statement = read_block("claim x > 0").statement
    cited = Theorem(name, statement).as_stated()
    proof = Proof("logic", Meaning(statement).conclusion(), (cited,))
    block = derived("claim x > 0", {"cites": cites, **pack(proof)})
    with pytest.raises(RejectedCertificate, match=r"no result named|only the blocks above"):
        replay(sealed([block]), Shelf())


@pytest.mark.parametrize(
    "tables",
    [
        None,
        {"terms": [], "nodes": []},
        {"terms": [["neg", [0], None, ""]], "nodes": [["logic", 0, [], [], ""]]},
        {"terms": [["and", [], None, ""]], "nodes": [["logic", 0, [0], [], ""]]},
        {"terms": [["number", [], ["1", "0"], ""]], "nodes": [["logic", 0, [], [], ""]]},
        {
            "terms": [["e", [], None, ""], *(["add", [k, k], None, ""] for k in range(99))],
            "nodes": [["logic", 99, [], [], ""]],
        },
    ],
    ids=["none", "empty", "circular term", "circular node", "over zero", "huge"],
)
def test_malformed_tables_are_rejected(tables):
    with pytest.raises(RejectedCertificate):
        replay(sealed([derived("claim x > 0", tables and {"cites": {}, **tables})]), Shelf())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xff\xfe\xfd", "not UTF-8"),
        (b"[" * 100_000, "not JSON"),
        (FIXTURE.read_bytes()[:-100], "cut short"),
        (b"[1]", "not a certificate"),
        (FIXTURE.read_bytes().replace(b'"version":1', b'"version":3'), "version 3"),
        (sealed([7]), "malformed"),
    ],
    ids=["binary", "deep", "truncated", "other JSON", "newer", "odd block"],
)
def test_what_is_no_certificate_is_unreadable(data, message):
    with pytest.raises(UnreadableCertificate, match=message):
        replay(data, Shelf())


def test_a_huge_file_is_unreadable(monkeypatch):
    monkeypatch.setattr(certificates, "MOST_BYTES", 1000)
    with pytest.raises(UnreadableCertificate, match="is over"):
        replay(FIXTURE.read_bytes(), Shelf())


def test_deep_proofs_and_long_numbers_survive_json():
    proof = Proof("logic", TRUE, args=(number(10**6000), ONE))
    for _ in range(5000):
        proof = Proof("logic", TRUE, (proof, proof))
    nodes = list(unpack(json.loads(json.dumps(pack(proof)))).nodes())
    assert (len(nodes), nodes[0].args[0].data) == (5001, 10**6000)


def test_a_shared_term_is_written_once_for_z3():
    term = number(1)
    for _ in range(22):
        term = term + term
    assert len(problem_text(problem_of([], make("le", term, term), ()))) < 100_000


def test_a_tower_of_powers_in_a_proof_is_refused():
    term = number(3)
    for _ in range(8):
        term = term**40
    proof = Proof("ring", make("eq", term, term), args=(term, term))
    with pytest.raises(RejectedCertificate, match="too large"):
        replay(sealed([derived("claim x > 0", {"cites": {}, **pack(proof)})]), Shelf())
