"""The certificate format: statements as the text that was checked, with their proofs."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from theorems.checking.results import Place, Result, StepResult
from theorems.checking.workers import BadRequest
from theorems.notation.sources import NOT_UTF8

FORMAT, VERSION = "learning-theorems certificate", 2
MOST_BYTES = 100_000_000
Entry = dict[str, Any]


class UnreadableCertificate(BadRequest):
    """This is not a certificate that this version can read."""


class RejectedCertificate(BadRequest):
    """This is a certificate, and it does not prove what it says."""


def digest(blocks: object) -> str:
    """Tells damage from a wrong proof. Anyone can compute it, so it vouches for nothing."""
    text = json.dumps(blocks, sort_keys=True, separators=(",", ":"))
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def encode(runs: Iterable[Sequence[Result]], library_source: Callable[[str], str]) -> bytes:
    """The proved and conditional blocks of each input, each after all that it cites."""
    entries: list[Entry] = []
    places: dict[str | tuple[int, Place], int] = {}

    def add(key: str | tuple[int, Place], kind: str, name: str, source: str, **proofs: Any) -> int:
        if key not in places:
            places[key] = len(entries)
            entries.append({"kind": kind, "name": name, "source": source, **proofs})
        return places[key]

    def proof_of(step: StepResult, run: int, by_place: dict[Place, Result]) -> Entry:
        if step.proof is None:
            raise ValueError("a certificate needs results checked with `keep_proofs`")
        cites = {
            name: add(name, "library", name, library_source(name))
            if place is None
            else add((run, place), "assumed", name, by_place[place].source)
            for name, place in step.proof.cites.items()
        }
        return {"cites": cites, **step.proof.tables}

    for run, results in enumerate(runs):
        by_place = {r.place: r for result in results for r in (*result.imported, result)}
        for result in (result for result in by_place.values() if result.verdict.is_proof):
            steps = [proof_of(step, run, by_place) for step in result.steps]
            whole = result.whole and proof_of(result.whole, run, by_place)
            add(
                (run, result.place), "derived", result.name, result.source, steps=steps, whole=whole
            )
    content = {"format": FORMAT, "version": VERSION, "digest": digest(entries), "blocks": entries}
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"


def decode(data: bytes) -> tuple[int, list[Any]]:
    """The version and the blocks of an undamaged certificate, none of them checked yet."""
    if len(data) > MOST_BYTES:
        raise UnreadableCertificate(f"this file is over {MOST_BYTES // 10**6} MB")
    try:
        content = json.loads(data)
    except UnicodeDecodeError:
        raise UnreadableCertificate(NOT_UTF8) from None
    except (ValueError, RecursionError):
        raise UnreadableCertificate(
            "this is not JSON, or it is cut short: write one with `check --certificate FILE`"
        ) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise UnreadableCertificate(
            "this is not a certificate: write one with `check --certificate FILE`"
        )
    match content:
        case {"version": int(version)} if version > VERSION:
            raise UnreadableCertificate(
                f"this certificate has version {version}, and only those up to {VERSION} can be"
                " read: upgrade learning-theorems"
            )
        case {"version": 1 | 2 as version, "digest": str(stated), "blocks": list(blocks)}:
            if stated != digest(blocks):
                raise RejectedCertificate("it was altered: its digest does not match its content")
            return version, blocks
    raise UnreadableCertificate("this certificate lacks its version, its digest or its blocks")
