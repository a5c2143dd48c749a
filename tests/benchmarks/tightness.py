"""Cut each constant of the library's inequalities by a tenth, and print what notices.

    python -m tests.benchmarks.tightness [--keep FILE] [--listed] [NAME ...]

A name is that of an entry or of a result. A mutant that the file of `--keep` has as caught is not
tried again. `--listed` tries those of `tests/library/slack.py`, none of which should be caught.
"""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from tests.benchmarks.mutants import mutants
from tests.library.slack import NOT_SHARP, OUT_OF_REACH, PROPERTIES
from theorems.checking import contrary, counterexamples
from theorems.checking.confirmation import judged
from theorems.checking.steps import Settings
from theorems.evaluation.judgement import Status
from theorems.evaluation.space import InvalidWorld
from theorems.library.properties import SEARCH_FACTOR
from theorems.library.trials import in_families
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
    return _fails(in_families(entry, statement, examples, SETTINGS.seed))


def by_witness(mutant):
    for variant in mutant.entry.variants:
        if variant.block == mutant.result and variant.new and variant.witness:
            with suppress(InvalidWorld):  # The variant has other declarations.
                if judged(mutant.statement, variant.witness).status == Status.FAILS:
                    return True
    return False


SEARCHES = {"check": by_check, "test": by_test, "witness": by_witness}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--listed", action="store_true")
    options = parser.parse_args(arguments)
    names, file = set(options.names), options.keep
    chosen = [m for m in mutants() if not names or names & {m.entry.id, m.result}]
    chosen = [m for m in chosen if not m.reason_in(PROPERTIES)]
    tried = [m for m in chosen if bool(m.reason_in(NOT_SHARP | OUT_OF_REACH)) == options.listed]
    kept = json.loads(file.read_text()) if file and file.exists() else {}
    for mutant in (m for m in tried if kept.get(m.name) not in SEARCHES):
        kept[mutant.name] = next((by for by, finds in SEARCHES.items() if finds(mutant)), "missed")
        print(f"{mutant.name}: {kept[mutant.name]}", flush=True)
        if file:
            file.write_text(json.dumps(kept, indent=0))
    rows = {"all": chosen, "tried": tried}
    for name, table in (("not sharp", NOT_SHARP), ("out of reach", OUT_OF_REACH)):
        rows[name] = [m for m in chosen if m.reason_in(table)]
    rows |= {by: [m for m in tried if kept[m.name] == by] for by in (*SEARCHES, "missed")}
    for name, row in rows.items():
        print(f"{name}: {len(row)} mutants of {len({m.result for m in row})} results")


if __name__ == "__main__":
    main()
