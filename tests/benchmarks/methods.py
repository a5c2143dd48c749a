"""Print each search method's tries, successes and work, on the true claims and on the library.

    python -m tests.benchmarks.methods [NAME ...]

A name is that of a file in tests/claims or of a library entry. No stored proof is used.
"""

import argparse
from collections import Counter

from tests.benchmarks.corpus import CLAIMS, read_claims, read_derivations
from theorems.api.claims import check_all
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.library import proofs
from theorems.library.catalog import BUILT_IN
from theorems.library.results import Results
from theorems.notation import read_block
from theorems.prover.loading import PROVER
from theorems.prover.statistics import TALLIES

FILES = ["real.jsonl", "more-true.jsonl", "held-out.jsonl"]
FILES += ["textbook.thm", "probability.thm", "held-out.thm", "course.thm", "lecture-steps.thm"]
SETTINGS = Settings(trusting=True, repair=False)


def results(name):
    if not (path := CLAIMS / name).is_file():
        entry = BUILT_IN.get(name)
        cited = {other: Results().named(other) for other in entry.citations}
        return proofs.derive(entry, cited, SETTINGS, search=True).blocks
    if path.suffix == ".thm":
        blocks = read_derivations(path, true=True)
    else:
        blocks = [read_block(claim.text) for claim in read_claims(path) if claim.true]
    return [result for block in blocks for result in check_all([block], SETTINGS, InProcess())]


def rows():
    """The costliest first. A method of the table that was never tried has a row too."""
    tallies = {method.name: TALLIES[method.name] for method in PROVER.table.methods} | TALLIES
    total = sum(tally.work for tally in tallies.values()) or 1
    yield "| method | tries | successes | work, in thousands | share |"
    yield "|---|--:|--:|--:|--:|"
    for name, tally in sorted(tallies.items(), key=lambda pair: -pair[1].work):
        work = f"{tally.work / 1000:,.0f} | {tally.work / total:.1%}"
        yield f"| {name} | {tally.tries:,} | {tally.successes:,} | {work} |"


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    names = parser.parse_args(arguments).names or [*FILES, *(e.id for e in BUILT_IN.entries())]
    TALLIES.clear()
    steps = Counter(s.verdict.is_proof for n in names for r in results(n) for s in r.steps)
    print(f"{steps[True]} of {steps.total()} steps proved\n", *rows(), sep="\n")


if __name__ == "__main__":
    main()
