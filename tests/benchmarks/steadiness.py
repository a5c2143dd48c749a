"""Print how often a harmless edit of a proved claim loses its proof, for each kind of edit.

python -m tests.benchmarks.steadiness [--seed N] [--claims N] [--timeout SECONDS] [EDIT ...]
"""

import argparse
from collections import Counter
from random import Random

from tests.benchmarks.corpus import CLAIMS, read_claims, read_derivations
from tests.prover.edits import EDITS, bare
from theorems.api.claims import check_all
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.notation import NotationError, read_block

FILES = {
    "inequalities": ["real.jsonl", "more-true.jsonl"],
    "derivations": ["textbook.thm", "probability.thm", "vectors.thm"],
}


def texts(group):
    for path in (CLAIMS / name for name in FILES[group]):
        if path.suffix == ".thm":
            yield from (bare(block.source) for block in read_derivations(path, true=True))
        else:
            yield from (bare(claim.text) for claim in read_claims(path) if claim.true)


def is_proved(text, timeout):
    """Raises NotationError."""
    settings = Settings(timeout, examples=1, trusting=True, repair=False)
    (result,) = check_all([read_block(text)], settings, InProcess())
    return result.verdict == "proved"


def trials(text, edits, seed, timeout):
    """Each edit that applies to a claim, with its result and whether that is proved."""
    for name in edits:
        try:
            if edited := EDITS[name](text, Random(f"{seed} {name} {text}")):
                yield name, edited, is_proved(edited, timeout)
        except NotationError:
            continue


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edits", nargs="*", default=list(EDITS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--claims", type=int, default=1000, help="of each group")
    parser.add_argument("--timeout", type=float, default=10.0)
    options = parser.parse_args(arguments)
    tried, lost = Counter(), Counter()
    for group in FILES:
        claims = list(texts(group))
        for text in Random(options.seed).sample(claims, min(options.claims, len(claims))):
            # A claim that needs nearly all the work could be lost to any change at all.
            if is_proved(text, options.timeout / 4):
                for name, edited, is_kept in trials(
                    text, options.edits, options.seed, options.timeout
                ):
                    tried[name, group] += 1
                    lost[name, group] += not is_kept
                    print("" if is_kept else f"# lost: {name}\n{edited}\n\n", end="", flush=True)
    print(f"| edit | {' | '.join(FILES)} |\n|---|--:|--:|")
    for name in options.edits:
        print(f"| {name} |", *(f"{lost[name, g]} of {tried[name, g]} lost |" for g in FILES))


if __name__ == "__main__":
    main()
