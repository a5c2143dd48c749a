"""Claims that go to both the prover and the refuter, which must never both succeed."""

import random
import time
import traceback
from functools import cache
from hashlib import blake2b
from itertools import cycle
from typing import NamedTuple

from tests.prover import mutation
from theorems.checking import contrary
from theorems.checking.proving import Attempt, Task
from theorems.kernel import Refused
from theorems.notation import NotationError, read_block
from theorems.prover import Effort
from theorems.prover.memory import forget, seldom_collected
from theorems.refuter import describe, refute, scalar
from theorems.refuter.opening import in_small_space
from theorems.terms.term import stop_sharing_recent

FAULTS = ("contradicted", "refused", "crashed")
VERDICTS = ("proved", "refuted", "neither", *FAULTS)
# The search's work for a seed that it does not prove, and at most to try one.
WORK, MOST_WORK = 3_500, 200_000
_CHEAP, _RARITY = 2_000, 1.25  # a seed that takes k times this work is k^1.25 times as rare
_SLACK = {"sums": 2.2, "products": 2.2}  # a term inside these costs more than one elsewhere
_CONTRARY_WORK = 1_000_000
_COMPOSED_SHARE = 0.08
# The refuter's cases and work for every claim, and again for one that was proved.
_FIRST, _SECOND = (4, 1_500), (14, 6_000)
_THOROUGH_SHARE = 1 / 32  # of the proved claims, for a longer search


class Trial(NamedTuple):
    kind: str
    text: str
    work: float


class Outcome(NamedTuple):
    trial: Trial
    verdict: str  # or "unreadable", which a slip can make it
    detail: str = ""
    seconds: float = 0

    def __str__(self):
        return f"{self.verdict}, with work {self.trial.work:.0f}: {self.detail}\n{self.trial.text}"


@cache
def work_to_prove(text, most):
    """A false variant may need as much for a false proof. Without a proof, the usual work."""
    forget()
    effort = Effort(most)
    found = Attempt(Task(read_block(text).statement), effort).search.run()
    return effort.spent if found else WORK


def trials(seed, kinds=(), most_work=MOST_WORK):
    """Distinct claims without end. Cheap seeds come more often, which bounds the mean time."""
    rng, seeds, seen = random.Random(seed), mutation.seeds(), set()
    for kind in cycle(kinds or seeds):
        if kind in mutation.COMPOSED_KINDS and rng.random() < _COMPOSED_SHARE:
            trial = Trial(*mutation.composed(kind, rng), 2 * WORK)
        else:
            original = rng.choice(seeds[kind])
            work = work_to_prove(original, most_work)
            if rng.random() * (work / _CHEAP) ** _RARITY > 1:
                continue
            trial = Trial(kind, mutation.varied(original, rng), _SLACK.get(kind, 1.4) * work + 500)
        if (key := blake2b(trial.text.encode(), digest_size=8).digest()) not in seen:
            seen.add(key)
            yield trial


def examine(trial):
    start = time.process_time()
    try:
        verdict, detail = _verdict(trial)
    except Refused as error:
        verdict, detail = "refused", str(error)
    except Exception:
        verdict, detail = "crashed", traceback.format_exc(limit=-3)
    return Outcome(trial, verdict, detail, time.process_time() - start)


@seldom_collected()
def _verdict(trial):
    """A false claim is searched without pruning, which would keep it from an unsound rule."""
    forget()
    stop_sharing_recent()
    try:
        statement = read_block(trial.text).statement
    except NotationError:
        return "unreadable", ""
    rng = random.Random(trial.text)
    case = _counterexample(statement, *_FIRST, seed=0)
    effort = Effort(trial.work, pruning=case is None and rng.random() < 0.5)
    if not (proved := Attempt(Task(statement), effort).run()):
        return "refuted" if case else "neither", ""
    if case is None and rng.random() < _THOROUGH_SHARE:
        case = refute(statement, examples=30, seed=1, total_work=50_000).counterexample
    if case := case or _counterexample(statement, *_SECOND, seed=2):
        where = f"{case.judgement.status} at {describe(statement, case.world)}"
        return "contradicted", f"{where}, but proved from {', '.join(proved.axioms)}"
    # No world judges the limit of a formula, but its contrary must have no proof either.
    if fault := contrary.counterexample(statement, _CONTRARY_WORK):
        where = f"it fails at {describe(statement, fault.world)}"
        return "contradicted", f"{where}, but proved from {', '.join(proved.axioms)}"
    return "proved", ""


def _counterexample(statement, examples, work, seed):
    if scalar.is_scalar(plain := in_small_space(statement)):
        return scalar.quick_search(plain, seed).counterexample
    return refute(
        statement, examples=examples, seed=seed, total_work=work, work=work
    ).counterexample
