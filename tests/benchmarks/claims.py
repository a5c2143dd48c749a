"""Score `theorems` beside sympy, z3 and cvc5 on a file of claims, with one limit for all.

    python -m tests.benchmarks.claims [FILE.jsonl] [--seconds 2] [--only NAME] [--misses]

Claims run one at a time, in a worker whose imports are warm. Times include reading the claim.
A claim that is undefined somewhere is false, and to say so counts as refuting it.
"""

import argparse
import multiprocessing
import os
import platform
import sys
import time
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pebble import ProcessPool

from tests.benchmarks.corpus import CLAIMS, Claim, read_claims

US = "theorems"
# For each tool: its distribution, and the module and function that ask it.
TOOLS = {
    US: ("learning-theorems", "claims", "ask_theorems"),
    "sympy": ("sympy", "with_sympy", "ask_sympy"),
    "z3": ("z3-solver", "with_smt", "ask_z3"),
    "cvc5": ("cvc5", "with_smt", "ask_cvc5"),
}
_WARM_UP = (
    Claim("warm-true", "given w > 2\nclaim w*exp(w) > 1 + log(w)/9", True),
    Claim("warm-false", "given w > 2\nclaim w^2 > 7", False),
)
# A worker is killed this long after the limit. A late answer never counts.
_GRACE = 0.5


class Answer(NamedTuple):
    verdict: str
    seconds: float


def ask_theorems(claim, seconds):
    from theorems.api.claims import check_all
    from theorems.checking.steps import Settings
    from theorems.checking.workers import InProcess
    from theorems.notation import read_blocks

    (result,) = check_all(read_blocks(claim.text), Settings(seconds), InProcess())
    if result.verdict.is_fault:
        return "refuted"
    return "proved" if result.verdict == "proved" else "unknown"


def answer(tool, claim, seconds):
    _, module, function = TOOLS[tool]
    ask = getattr(import_module(f"tests.benchmarks.{module}"), function)
    start = time.perf_counter()
    verdict = ask(claim, seconds)
    spent = time.perf_counter() - start
    return Answer(verdict if spent <= seconds else "unknown", spent)


def _warm_up(tool):
    for claim in _WARM_UP:
        answer(tool, claim, 2)
    if tool == US:
        import_module("theorems.library.results").Results().proved()


def run(tool, claims, seconds):
    # Here a broken tool raises. In a worker's initializer it would only restart the worker.
    answer(tool, _WARM_UP[1], seconds)
    answers, context = [], multiprocessing.get_context("spawn")
    with ProcessPool(1, initializer=_warm_up, initargs=(tool,), context=context) as pool:
        for claim in claims:
            future = pool.schedule(answer, (tool, claim, seconds), timeout=seconds + _GRACE)
            try:
                answers.append(future.result())
            except Exception as error:
                if not isinstance(error, TimeoutError):
                    print(f"{tool} crashed on {claim.id}: {error!r}", file=sys.stderr)
                answers.append(Answer("unknown", seconds))
    return answers


def is_right(claim, given):
    return given.verdict == ("proved" if claim.true else "refuted")


def is_wrong(claim, given):
    return given.verdict == ("refuted" if claim.true else "proved")


def row(name, claims, *runs):
    """With several runs, a claim is settled by the fastest right answer, and wrong by any wrong."""
    proofs, refuted, wrong = [], 0, 0
    for claim, *answers in zip(claims, *runs, strict=True):
        times = [given.seconds for given in answers if is_right(claim, given)]
        if times and claim.true:
            proofs.append(min(times))
        refuted += bool(times) and not claim.true
        wrong += any(is_wrong(claim, given) for given in answers)
    typical = f"{1000 * median(proofs):.0f} ms" if proofs else "-"
    return f"| {name} | {len(proofs)} | {refuted} | {wrong} | {typical} |"


def table(claims, runs):
    true = sum(claim.true for claim in claims)
    lines = [
        f"| tool | proved, of {true} | refuted, of {len(claims) - true} | wrong | median proof |",
        "|---|--:|--:|--:|--:|",
        *(row(tool, claims, answers) for tool, answers in runs.items()),
    ]
    peers = [tool for tool in runs if tool != US]
    if len(peers) > 1:
        lines.append(row(f"{', '.join(peers)} together", claims, *(runs[tool] for tool in peers)))
    if {US, "z3"} <= runs.keys():
        shared = [
            (ours.seconds, theirs.seconds)
            for ours, theirs in zip(runs[US], runs["z3"], strict=True)
            if ours.verdict == theirs.verdict == "proved"
        ]
        if shared:
            ours, theirs = (1000 * median(times) for times in zip(*shared, strict=True))
            both = f"Of the {len(shared)} that z3 also proves"
            lines += ["", f"{both}, the median is {ours:.1f} ms, and z3's {theirs:.1f} ms."]
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("file", nargs="?", type=Path, default=CLAIMS / "real.jsonl")
    parser.add_argument("--seconds", type=float, default=2, help="the limit for each claim")
    parser.add_argument("--only", choices=TOOLS, action="append", help="run this tool; may repeat")
    parser.add_argument("--misses", action="store_true", help="list the claims that we leave open")
    options = parser.parse_args()
    claims, tools = read_claims(options.file), options.only or list(TOOLS)
    try:
        versions = ", ".join(f"{tool} {version(TOOLS[tool][0])}" for tool in tools)
    except PackageNotFoundError as error:
        parser.error(f"{error.name} is not installed: pip install -e '.[benchmark]'")
    runs = {tool: run(tool, claims, options.seconds) for tool in tools}
    print(table(claims, runs))
    print(
        f"\n{options.file.name}, {options.seconds:g} s a claim. {platform.system()}"
        f" {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()};"
        f" {versions}."
    )
    for tool, answers in runs.items():
        pairs = list(zip(claims, answers, strict=True))
        if wrong := [claim.id for claim, given in pairs if is_wrong(claim, given)]:
            print(f"\nWrong by {tool}: {', '.join(wrong)}")
        if tool == US and options.misses:
            for label, true in (("Not proved", True), ("Not refuted", False)):
                left = [c.id for c, given in pairs if c.true == true and not is_right(c, given)]
                print(f"\n{label}: {', '.join(left) or 'none'}")


if __name__ == "__main__":
    main()
