"""Search for a claim that is both proved and refuted, among generated and mutated ones.

    python -m tests.benchmarks.soundness --claims 100000 --jobs 2

The claims depend on the seed, and not on the number of jobs. The exit code is 1 after a
contradiction, a proof that the kernel refused, or a crash, each of which is printed with its text.
"""

import argparse
import multiprocessing
import sys
import time
from collections import Counter, defaultdict, deque

from pebble import ProcessPool

from tests.prover.mutation import seeds
from tests.prover.soundness import FAULTS, VERDICTS, Outcome, examine, trials

# Work is counted, so only a loop that counts none of it lasts this long.
_HUNG_SECONDS = 120
_WAITING, _CLAIMS_PER_WORKER, _PROGRESS = 200, 5_000, 5_000


def outcomes(stream, claims, jobs):
    """Of the first so many claims that can be read, in order."""
    waiting = deque()
    context = multiprocessing.get_context("spawn")
    with ProcessPool(jobs, max_tasks=_CLAIMS_PER_WORKER, context=context) as pool:
        while claims:
            while len(waiting) < min(claims, _WAITING * jobs):
                trial = next(stream)
                waiting.append((trial, pool.schedule(examine, (trial,), timeout=_HUNG_SECONDS)))
            trial, future = waiting.popleft()
            try:
                outcome = future.result()
            except Exception as error:
                outcome = Outcome(trial, "crashed", repr(error))
            claims -= outcome.verdict in VERDICTS
            yield outcome


def row(name, counts, seconds):
    claims = sum(counts[verdict] for verdict in VERDICTS)
    cells = (claims, *(counts[verdict] for verdict in VERDICTS), f"{1000 * seconds / claims:.1f}")
    return f"{name:<15}" + "".join(f"{cell:>13}" for cell in cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--claims", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kinds", nargs="+", choices=list(seeds()), help="only these")
    parser.add_argument("--work", type=float, default=1, help="a factor for each search's work")
    options = parser.parse_args()
    stream = (t._replace(work=options.work * t.work) for t in trials(options.seed, options.kinds))
    counts, seconds, total = defaultdict(Counter), Counter(), Counter()
    for outcome in outcomes(stream, options.claims, options.jobs):
        seconds[outcome.trial.kind] += outcome.seconds
        if outcome.verdict in FAULTS:
            print(outcome, end="\n\n", flush=True)
        if outcome.verdict in VERDICTS:
            counts[outcome.trial.kind][outcome.verdict] += 1
            total[outcome.verdict] += 1
            if total.total() % _PROGRESS == 0:
                print(f"{total.total()} claims", file=sys.stderr, flush=True)
    print(f"{'kind':<15}" + "".join(f"{head:>13}" for head in ("claims", *VERDICTS, "ms a claim")))
    for kind, own in counts.items():
        print(row(kind, own, seconds[kind]))
    print(row("all", total, seconds.total()))
    print(f"seed {options.seed}; making the claims took {time.process_time():.0f} s more")
    sys.exit(any(total[verdict] for verdict in FAULTS))


if __name__ == "__main__":
    main()
