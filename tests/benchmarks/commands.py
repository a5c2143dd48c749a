"""The time and memory of the command line, beside Python with sympy. Needs Linux or macOS.

python -m tests.benchmarks.commands [--repeats N] [--jobs N] [--peer N] [--again FILE] [SIZE ...]

Processor time includes the workers. Bytecode is cached, as it is in an installed package.
Each run has an empty cache of results, but for those of a file that is checked again.
"""

import argparse
import json
import os
import resource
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
SMALL = """
theorem square
  claim 2*x*y <= x^2 + y^2
theorem logarithm
  given x > 0
  claim log(x) <= x - 1
theorem root
  given x >= 0
  claim sqrt(x) <= sqrt(x + 1)
"""
MEAN = "random X\nclaim E[2*X + 1] == 2*E[X] + 1"
CHECK = ["-m", "theorems", "check"]
PEER, EASY = "python, import sympy", 'theorems check "1 + x <= exp(x)"'
STARTS = {
    PEER: ["-c", "import sympy"],
    "python": ["-c", "pass"],
    "theorems --help": ["-m", "theorems", "--help"],
    "sympy on 1 + x <= exp(x)": ["-c", ONE_WITH_SYMPY],
    EASY: [*CHECK, "1 + x <= exp(x)"],
    'theorems check "2*x*y <= x^2 + y^2"': [*CHECK, "2*x*y <= x^2 + y^2"],
    "theorems check, a block with a mean": [*CHECK, MEAN],
    "theorems check, a file of three blocks": [*CHECK, "small.thm"],
    'python, theorems.check("1 + x <= exp(x)")': [
        "-c",
        "import theorems; assert theorems.check('1 + x <= exp(x)').verdict == 'proved'",
    ],
}
# It goes above the blocks of the file that is checked again, and is then edited.
EDITED = "theorem edited\n  claim 1 + x <= exp(x) + {}\n\n"
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    wall: float
    processor: float
    done: subprocess.CompletedProcess


def python(*args, cache=None):
    """With an empty cache, unless a folder is given."""
    with tempfile.TemporaryDirectory() as empty:
        # Where it can be moved, the usual place is used, since finding it takes time too.
        place = "XDG_CACHE_HOME" if sys.platform == "linux" else "THEOREMS_CACHE_DIR"
        environment = {**os.environ, "THEOREMS_NO_CACHE": "", "THEOREMS_CACHE_DIR": ""}
        environment[place] = cache or empty
        start, before = time.perf_counter(), processor_time()
        done = subprocess.run(
            [sys.executable, *args], capture_output=True, text=True, env=environment
        )
        run = Run(time.perf_counter() - start, processor_time() - before, done)
    if done.returncode not in (0, 1, 3) or "Traceback" in done.stderr:
        sys.exit(done.stdout[-2000:] + done.stderr)
    return run


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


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


def compared(title, peer, runs):
    print(f"\n| {title} | wall, s | processor, s | wall, to {peer} | processor, to {peer} |")
    print("|---" * 5 + "|")
    first = next(iter(runs.values()))
    for name, run in runs.items():
        ratios = f"{run.wall / first.wall:.3f} | {run.processor / first.processor:.3f}"
        print(f"| {name} | {run.wall:.2f} | {run.processor:.2f} | {ratios} |", flush=True)


def median(runs):
    walls, processors, _ = zip(*runs, strict=True)
    return Run(statistics.median(walls), statistics.median(processors), runs[0].done)


def starts(folder, repeats):
    """The commands take turns, so that a change in the load falls on all of them."""
    (small := Path(folder, "small.thm")).write_text(SMALL)
    lines = [[str(small) if word == small.name else word for word in w] for w in STARTS.values()]
    rounds = [[python(*line) for line in lines] for _ in range(1 + repeats)][1:]
    runs = dict(zip(STARTS, map(median, zip(*rounds, strict=True)), strict=True))
    compared(f"command, median of {repeats}", "sympy's", {f"`{k}`": v for k, v in runs.items()})
    return runs[EASY]


def again(folder, path, jobs, easy):
    text = Path(path).read_text()
    copy, cache = Path(folder, "edited.thm"), str(Path(folder, "cache"))

    def checked(slack):
        copy.write_text(EDITED.format(slack) + text)
        run = python(*CHECK, str(copy), "--json", f"--jobs={jobs}", cache=cache)
        return run, [{**json.loads(line), "seconds": 0} for line in run.done.stdout.splitlines()]

    (first, results), (edited, later), (same, _) = checked(1), checked(2), checked(2)
    if results[1:] != later[1:]:
        sys.exit("the cache has changed a result")
    runs = {"the first check": first, "after an edit to one easy block": edited, "unchanged": same}
    runs["two easy checks"] = Run(2 * easy.wall, 2 * easy.processor, easy.done)
    compared(f"{Path(path).name}, {len(text.splitlines())} lines", "the first", runs)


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
    parser.add_argument("--again", help="a file without imports, to check again after an edit")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", folder)
        easy = starts(folder, options.repeats)
        again(folder, options.again or claims_file(folder, 90), options.jobs, easy)
        files(folder, options.sizes, options.jobs, options.peer)


if __name__ == "__main__":
    main()
