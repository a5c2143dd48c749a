"""Cut each constant of the library's inequalities by a tenth, and print what notices.

    python -m tests.benchmarks.tightness [--keep FILE] [--slack] [NAME ...]

A name is that of an entry or of a result. A mutant that the file of `--keep` has as caught is not
tried again. `--slack` tries those that are listed as not sharp, none of which should be caught.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from tests.benchmarks.mutants import mutants
from tests.library.slack import NOT_SHARP, OUT_OF_REACH, PROPERTIES
from theorems.checking import contrary, counterexamples
from theorems.checking.confirmation import judged
from theorems.checking.steps import Settings
from theorems.evaluation.judgement import Status
from theorems.library.properties import SEARCH_FACTOR
from theorems.library.trials import extremal_of, property_test
from theorems.prover.limits import WORK_PER_SECOND

SETTINGS = Settings()


def _fails(case):
    return case is not None and case.judgement.status == Status.FAILS


def by_check(mutant):
    """The searches of `check` for a counterexample, without its searches for a proof."""
    statement, examples, seed = mutant.statement, SETTINGS.examples, SETTINGS.seed
    report = counterexamples.full_search(statement, examples, seed, SETTINGS.evaluation)
    work = WORK_PER_SECOND * SETTINGS.timeout
    return _fails(report.counterexample or contrary.counterexample(statement, work))


def by_test(mutant):
    """The entry's extremal families, on as many cases as `verify --variants` gives them."""
    entry, statement, examples = mutant.entry, mutant.statement, SEARCH_FACTOR * SETTINGS.examples
    if not extremal_of(entry, statement) or mutant.reason_in(OUT_OF_REACH):
        return False
    return _fails(property_test(entry, statement, examples, SETTINGS.seed).counterexample)


def by_witness(mutant):
    worlds = (v.witness for v in mutant.entry.variants if v.block == mutant.result and v.new)
    return any(judged(mutant.statement, world).status == Status.FAILS for world in worlds if world)


SEARCHES = {"check": by_check, "test": by_test, "witness": by_witness}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--slack", action="store_true")
    options = parser.parse_args(arguments)
    names, file = set(options.names), options.keep
    chosen = [m for m in mutants() if not names or names & {m.entry.id, m.result}]
    chosen = [m for m in chosen if not m.reason_in(PROPERTIES)]
    tried = [m for m in chosen if bool(m.reason_in(NOT_SHARP)) == options.slack]
    kept = json.loads(file.read_text()) if file and file.exists() else {}
    for mutant in (m for m in tried if kept.get(m.name) not in SEARCHES):
        kept[mutant.name] = next((by for by, finds in SEARCHES.items() if finds(mutant)), "missed")
        print(f"{mutant.name}: {kept[mutant.name]}", flush=True)
        if file:
            file.write_text(json.dumps(kept, indent=0))
    print(f"\n{len(chosen)} mutants of {len({m.result for m in chosen})} results")
    print(f"{len(tried)} tried, of {len({m.result for m in tried})} results")
    for by, count in Counter(kept[mutant.name] for mutant in tried).most_common():
        print(f"{by}: {count}")


if __name__ == "__main__":
    main()
