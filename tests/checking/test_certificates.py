import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from theorems.checking import certificates
from theorems.checking.blocks import check_blocks
from theorems.checking.certificates import RejectedCertificate, UnreadableCertificate, digest
from theorems.checking.known import Known
from theorems.checking.replaying import replay
from theorems.checking.steps import Settings
from theorems.checking.tables import pack, unpack
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess
from theorems.kernel import Proof
from theorems.kernel.meaning import Meaning
from theorems.notation import read_block, read_blocks
from theorems.prover.citing import Theorem
from theorems.terms.term import ONE, TRUE, number

FIXTURE = Path(__file__).with_name("version-1.json")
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


def certificate(text, *results):
    settings = Settings(1, examples=20, keep_proofs=True)
    run = list(check_blocks(read_blocks(text), settings, InProcess(), Shelf(*results)))
    return certificates.encode([run], lambda _: LEMMA)


def sealed(blocks):
    head = {"format": certificates.FORMAT, "version": 1}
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


def test_replay_does_not_import_the_search():
    code = (
        "import sys, theorems; theorems.replay(sys.argv[1]);"
        "print([m for m in sys.modules if m.startswith('theorems.prover')])"
    )
    done = subprocess.run([sys.executable, "-c", code, FIXTURE], capture_output=True, text=True)
    assert done.stdout == "[]\n"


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
    blocks = json.loads(FIXTURE.read_text().replace(old, new))["blocks"]
    with pytest.raises(RejectedCertificate, match=message):
        replay(sealed(blocks), Shelf())


def test_the_whole_needs_its_own_proof():
    blocks = [{**block, "whole": None} for block in json.loads(FIXTURE.read_text())["blocks"]]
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
        (FIXTURE.read_bytes().replace(b'"version":1', b'"version":2'), "version 2"),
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
