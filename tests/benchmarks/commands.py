"""The time and memory of the command line, beside Python with sympy. Needs Linux or macOS.

python -m tests.benchmarks.commands [--repeats N] [--jobs N] [--peer N] [SIZE ...]

Processor time includes the workers. Bytecode is cached, as it is in an installed package.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

# True for all a, b, c >= 1. Each gets its own numbers and names, so that no two claims are alike.
SHAPES = (
    "claim 2*{a}*{x}*{y} <= {a}^2*{x}^2 + {y}^2 + {b}",
    "claim ({x} + {a})*({x} - {b}) == {x}^2 + ({a} - {b})*{x} - {a}*{b}",
    "claim 1 + {a}*{x} - {b} <= exp({a}*{x})",
    "given {x} > 0\n  claim log({a}*{x}) <= {a}*{x} + {b}",
    "given {x} >= {a}, {y} >= {b}\n  claim {x}*{y} >= {a}*{y} >= {a}*{b}",
    "claim abs({a}*{x} + {b}*{y}) <= {a}*abs({x}) + {b}*abs({y})",
    "given {x} > 0\n  claim {a}/({x} + {b}) < {a}/{b}",
    "given {x} >= 0\n  claim sqrt({x}) <= sqrt({x} + {a}) + {b}",
    "claim max({x}, {a}) + min({x}, {a}) <= {x} + {a} + {b}",
    "random X\n  claim E[{a}*X + {b}] == {a}*E[X] + {b}",
)
# The command as `python -m theorems` runs it, and then the peak memory of it and of its workers.
MEASURED = """
import atexit, resource, sys
from theorems.cli import main
peaks = lambda: (resource.getrusage(who).ru_maxrss for who in (0, resource.RUSAGE_CHILDREN))
atexit.register(lambda: print(*peaks(), file=sys.stderr))
main()
"""
WITH_SYMPY = """
import sys
from pathlib import Path
from tests.benchmarks.with_sympy import ask_sympy
from theorems.notation import read_blocks
for block in read_blocks(Path(sys.argv[1]).read_text()):
    print(ask_sympy(block, 2))
"""
ONE_WITH_SYMPY = (
    "import sympy as s; x = s.Symbol('x', real=True); assert s.minimum(s.exp(x) - x, x) == 1"
)
STARTS = {
    "python": ["-c", "pass"],
    "python, import sympy": ["-c", "import sympy"],
    "theorems --help": ["-m", "theorems", "--help"],
    "sympy on 1 + x <= exp(x)": ["-c", ONE_WITH_SYMPY],
    'theorems check "1 + x <= exp(x)"': ["-m", "theorems", "check", "1 + x <= exp(x)"],
}
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    wall: float
    processor: float
    done: subprocess.CompletedProcess


def python(*args):
    start, before = time.perf_counter(), os.times()
    done = subprocess.run([sys.executable, *args], capture_output=True, text=True)
    after = os.times()
    spent = after.children_user + after.children_system
    spent -= before.children_user + before.children_system
    if done.returncode not in (0, 3):
        sys.exit(done.stdout[-2000:] + done.stderr)
    return Run(time.perf_counter() - start, spent, done)


def claims_file(folder, size):
    random, blocks = Random(0), []
    for number in range(size):
        x, y = random.sample("pqrstuvwxyz", 2)
        a, b = random.sample(range(2, 500), 2)
        body = SHAPES[number % len(SHAPES)].format(x=x, y=y, a=a, b=b)
        blocks.append(f"theorem claim-{number}\n  {body}\n")
    path = Path(folder, f"{size}.thm")
    path.write_text("\n".join(blocks))
    return str(path)


def starts(repeats):
    print(f"| command, median of {repeats} | wall, s | processor, s |\n|---|---|---|")
    for name, args in STARTS.items():
        runs = [python(*args) for _ in range(1 + repeats)][1:]
        wall = statistics.median(run.wall for run in runs)
        processor = statistics.median(run.processor for run in runs)
        print(f"| `{name}` | {wall:.2f} | {processor:.2f} |", flush=True)


def row(name, size, run, verdicts, memory="- | -"):
    counts = ", ".join(f"{count} {verdict}" for verdict, count in Counter(verdicts).most_common())
    each = 1000 * run.processor / size
    figures = f"{run.wall:.1f} | {run.processor:.1f} | {each:.1f}"
    print(f"| {name} | {size} | {figures} | {memory} | {counts} |", flush=True)


def files(folder, sizes, jobs, peer):
    print(
        "\n| | claims | wall, s | processor, s | a claim, ms | parent, MB | worker, MB | verdicts |"
    )
    print("|---" * 8 + "|")
    for size in sizes:
        run = python("-c", MEASURED, "check", claims_file(folder, size), "--json", f"--jobs={jobs}")
        verdicts = [json.loads(line)["verdict"] for line in run.done.stdout.splitlines()]
        memory = " | ".join(f"{int(peak) / MEGABYTE:.1f}" for peak in run.done.stderr.split()[-2:])
        row(f"`theorems check --jobs {jobs}`", size, run, verdicts, memory)
    if peer:
        run = python("-c", WITH_SYMPY, claims_file(folder, peer))
        row("sympy, at most 2 s a claim", peer, run, run.done.stdout.split())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[250, 500, 1000, 2000])
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--peer", type=int, default=100, help="how many claims sympy gets")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", folder)
        starts(options.repeats)
        files(folder, options.sizes, options.jobs, options.peer)


if __name__ == "__main__":
    main()
