"""Bring the stored proofs and counterexamples up to date: `python -m theorems.library.storing`.

Names after it limit the work to those entries, or to files of lemmas such as `analysis.limits`.
"""

import json
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from theorems.checking.assumptions import proofs_of_means
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.tables import Tables
from theorems.library import assumptions, lemmas, proofs, stored, stored_witnesses
from theorems.library.assumptions import Assumptions
from theorems.library.catalog import BUILT_IN
from theorems.library.results import Results


def current(id: str) -> tuple[proofs.Derivation, dict[str, Tables]]:
    """The entry's derivation from what it cites at their records, and the proofs that it used."""
    entry = BUILT_IN.get(id)
    cited = {name: Results().named(name) for name in entry.citations}
    known, means = stored.load(id), dict[str, Tables]()
    for block in entry.blocks:
        means |= proofs_of_means(block.statement, known)
    derivation = proofs.derive(entry, cited, Settings(keep_proofs=True, stored=known | means))
    return derivation, json.loads(json.dumps(_proofs_of(derivation.blocks) | means))


def _proofs_of(blocks: Iterable[Result]) -> dict[str, Tables]:
    steps = (step for block in blocks for step in (*block.steps, block.whole))
    return {step.proof.key: step.proof.tables for step in steps if step and step.proof}


def _save(name: str, used: dict[str, Tables]) -> None:
    if json.loads(json.dumps(used)) != stored.load(name):
        stored.save(name, used)
        print(f"stored {name}", flush=True)


def _update(id: str) -> tuple[str, dict[str, Assumptions]]:
    derivation, used = current(id)
    _save(id, used)
    trusting = (f"{b.name} takes the word of {b.trusts[0]}" for b in derivation.blocks if b.trusts)
    return derivation.gap or next(trusting, ""), {
        block.name: Assumptions.of(block) for block in derivation.blocks
    }


def witnesses(id: str) -> dict[str, object]:
    """The search's counterexamples to those of the entry's variants that have no written one.

    One that is stored, and still fails, is kept.
    """
    entry, found = BUILT_IN.get(id), {}
    for variant in entry.variants:
        statement = variant.statement
        if replace(variant, search=None).witness is None:
            world = entry.counterexample(statement)
            if world and (data := stored_witnesses.pack(statement, world)):
                found[stored_witnesses.key(id, statement)] = data
    return found


def _update_lemmas(file: str) -> str:
    results, gaps = zip(*lemmas.checked(file), strict=True)
    _save(file, _proofs_of(results))
    return "\n".join(filter(None, gaps))


def main(names: Sequence[str] = ()) -> int:
    files = [file for file in lemmas.files() if file in names or not names]
    entries = [BUILT_IN.get(n) for n in names if n not in files] if names else BUILT_IN.entries()
    ids = [entry.id for entry in entries if entry.verdict.is_proof]
    if not names:
        for path in set(stored.FOLDER.glob("*.json.xz")) - set(map(stored.path_of, ids + files)):
            path.unlink()
    with ProcessPoolExecutor(1 if names else None) as pool:
        gaps = list(pool.map(_update_lemmas, files))
        updates = list(pool.map(_update, ids))
        worlds = list(pool.map(witnesses, [entry.id for entry in entries]))
    own = {entry.id for entry in entries} if names else None
    stored_witnesses.save({key: data for found in worlds for key, data in found.items()}, own)
    assumptions.save({name: each for _, found in updates for name, each in found.items()}, own)
    gaps = [gap for gap in (*gaps, *(gap for gap, _ in updates)) if gap]
    sys.stderr.writelines(f"not proved: {gap}\n" for gap in gaps)
    return int(bool(gaps))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
