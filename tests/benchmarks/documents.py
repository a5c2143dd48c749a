"""Time the check of documents, and count what was read and found.

python -m tests.benchmarks.documents notes.md slides.tex --jobs 2
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from theorems.api.claims import check_path
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import Workers
from theorems.notation.documents import read_document


def displayed_relations(path, macros):
    """Whether every link is read, for each display that differs by more than spaces or a stop."""
    read = {}
    for excerpt in read_document(path, macros):
        questions = excerpt.questions
        # An input that is missing is reported as a display, but has no source.
        if excerpt.is_display and excerpt.source and questions[0].skipped != "it is not a relation":
            key = excerpt.source.replace(" ", "").rstrip(".,")
            read.setdefault(key, all(q.readings or q.as_read for q in questions))
    return read


def share(read):
    return f"{sum(read.values())} of {len(read)} ({sum(read.values()) / max(len(read), 1):.0%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--macros", type=Path, action="append", default=[])
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    everywhere = {}
    for path in options.files:
        start = time.perf_counter()
        with Workers(options.jobs) as workers:
            results = list(check_path(path, options.macros, Settings(), workers))
        print(f"{path.name}: {time.perf_counter() - start:.1f} s with {options.jobs} jobs")
        counts = Counter(v for r in results for v in [s.verdict for s in r.steps] or [r.verdict])
        print("  links:", ", ".join(f"{counts[v]} {v}" for v in Verdict if counts[v]))
        for step in (step for result in results for step in result.steps):
            if step.verdict.is_fault:
                print(f"  line {step.line} {step.verdict}: {step.claim}")
        read = displayed_relations(path, options.macros)
        print("  distinct displayed relations with every link read:", share(read))
        everywhere = read | everywhere
    if options.files[1:]:
        print("in all:", share(everywhere))


if __name__ == "__main__":
    main()
