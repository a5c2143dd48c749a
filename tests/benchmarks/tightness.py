"""Cut each constant of the library's inequalities by a tenth, and see what notices.

    python -m tests.benchmarks.tightness [--keep FILE] [--slack] [NAME ...]

A name is that of an entry or of a result. With `--keep`, what is caught is not searched again.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from tests.benchmarks.mutants import mutants
from tests.library.slack import NOT_SHARP
from theorems.checking.steps import Settings
from theorems.evaluation.judgement import Status
from theorems.library.trials import extremal_of, property_test
from theorems.refuter import refute

SETTINGS = Settings()


def _fails(report):
    return bool(report.counterexample) and report.counterexample.judgement.status == Status.FAILS


def by_check(mutant):
    return _fails(refute(mutant.statement, total_work=2_500_000))


def by_test(mutant):
    extremal = extremal_of(mutant.entry, mutant.statement)
    return bool(extremal) and _fails(property_test(mutant.entry, mutant.statement, 100, 0))


SEARCHES = {"check": by_check, "test": by_test}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args(arguments)
    kept = json.loads(options.keep.read_text()) if options.keep and options.keep.exists() else {}
    for mutant in mutants():
        if options.names and not {mutant.entry.id, mutant.result} & set(options.names):
            continue
        if mutant.reason_in(NOT_SHARP) or mutant.name in kept:
            continue
        start = time.process_time()
        kept[mutant.name] = next((n for n, s in SEARCHES.items() if s(mutant)), "missed")
        print(
            f"{mutant.name}: {kept[mutant.name]}, {time.process_time() - start:.1f} s", flush=True
        )
        options.keep.write_text(json.dumps(kept))
    print(Counter(kept.values()))


if __name__ == "__main__":
    main()
