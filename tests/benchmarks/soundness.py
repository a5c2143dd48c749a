"""Search for a claim that is both proved and refuted, among generated and mutated ones.

    python -m tests.benchmarks.soundness --claims 20000 --jobs 2

The exit code is 1 after a contradiction, a proof that the kernel refused, or a crash.
"""

import argparse
import multiprocessing
import sys
import time
from collections import Counter
from pathlib import Path

from pebble import ProcessPool

from tests.prover import mutation

# Work is counted, so only a loop that counts none of it lasts this long.
_HUNG_SECONDS = 60


def _timed(text, pruning, work):
    start = time.process_time()
    return mutation.examine(text, pruning, work), time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--claims", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", type=int, default=mutation.WORK, help="for each search")
    parser.add_argument(
        "--mutate", type=Path, nargs="+", default=mutation.SOURCES, help="files of true claims"
    )
    options = parser.parse_args()
    trials = mutation.trials(options.claims, options.seed, options.mutate)
    counts, seconds = Counter(), 0.0
    with ProcessPool(options.jobs, context=multiprocessing.get_context("spawn")) as pool:
        futures = [
            (trial, pool.schedule(_timed, (*trial, options.work), timeout=_HUNG_SECONDS))
            for trial in trials
        ]
        for trial, future in futures:
            try:
                outcome, spent = future.result()
            except Exception as error:
                outcome, spent = mutation.Outcome("crashed", *trial, repr(error)), 0
            counts[outcome.kind] += 1
            seconds += spent
            if outcome.kind in mutation.FAULTS:
                print(outcome, end="\n\n", flush=True)
    print(", ".join(f"{counts[kind]} {kind}" for kind in mutation.KINDS))
    print(f"{1000 * seconds / max(1, options.claims):.0f} ms of CPU a claim, seed {options.seed}")
    sys.exit(any(counts[kind] for kind in mutation.FAULTS))


if __name__ == "__main__":
    main()
