"""The obvious fix of a false claim about numbers, offered only once the kernel has proved it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from theorems.checking.counterexamples import quick_search, reported
from theorems.checking.proving import Attempt, Task
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.kernel import Refused
from theorems.prover import Effort
from theorems.refuter import scalar
from theorems.terms.statement import Statement
from theorems.terms.term import FALSE, Sort, Symbol, Term, make
from theorems.terms.text import conditions_text, to_text

# In the prover's units, of which each search for a counterexample is charged a fixed number.
_WORK, _WORK_FOR_ONE, _GLANCE, _HUNT = 330_000, 120_000, 10_000, 40_000
_EXACT_WORK = 10_000
_MOST_CANDIDATES, _LARGEST_CLAIM = 100, 300
_FAULTS = (Status.FAILS, Status.UNDEFINED)
_NON_STRICT = {"lt": "le", "gt": "ge"}
# No condition comes after one that implies it.
_BOUNDS = [("ne", 0), ("ge", -1), ("gt", -1), ("ge", 0), ("gt", 0), ("le", 1), ("lt", 1)]
_BOUNDS += [("le", 0), ("lt", 0), ("ge", 1), ("gt", 1)]
_UNIT_INTERVALS = [("le", "le"), ("lt", "le"), ("le", "lt"), ("lt", "lt")]


def repair(statement: Statement, seed: int) -> str | None:
    """The weakest change found that makes `statement` a theorem, as the claim that results, with
    all of its hypotheses."""
    if (found := repaired(statement, seed)) is None:
        return None
    given = conditions_text(found.hypotheses)
    integers = ", ".join(sorted(x.name for x in found.symbols if x.sort == Sort.INTEGER))
    text = to_text(found.conclusions[0]) + f" given {given}" * bool(given)
    return text + f" (integer {integers})" * bool(integers)


def repaired(statement: Statement, seed: int, may_weaken: bool = True) -> Statement | None:
    """A theorem with one more hypothesis, or if it `may_weaken`, with <= in place of <."""
    terms = (*statement.unfolded.hypotheses, *statement.unfolded.conclusions)
    if not scalar.is_scalar(statement) or sum(term.size for term in terms) > _LARGEST_CLAIM:
        return None
    work: float = _WORK
    faults: list[World] = []
    for candidate in islice(_candidates(statement), _MOST_CANDIDATES):
        if work <= _GLANCE + _HUNT:
            break
        if not may_weaken and candidate.conclusions != statement.conclusions:
            continue
        if any(judge(candidate, world, _EXACT_WORK).status in _FAULTS for world in faults):
            continue
        work -= _GLANCE
        case, has_case = quick_search(candidate, seed)
        if not case:
            if not has_case or _is_degenerate(candidate, statement, seed):
                continue
            work -= _HUNT
            search = partial(scalar.search, examples=10, seed=seed)
            case = reported(search, candidate).counterexample
        if case:
            faults.append(case.world)
            continue
        effort = Effort(min(work, _WORK_FOR_ONE))
        with suppress(Refused):
            proved = Attempt(Task(candidate), effort).run()
            if proved and not proved.trusts:
                return candidate
        work -= effort.spent
    return None


def _candidates(statement: Statement) -> Iterator[Statement]:
    def given(*conditions: Term) -> Statement:
        return replace(statement, hypotheses=(*statement.hypotheses, *conditions))

    (claim,) = statement.conclusions
    if claim.op in _NON_STRICT:
        yield statement.concluding(Term(_NON_STRICT[claim.op], claim.args))
    if {side.op for side in claim.args} == {"symbol", "number"}:
        return  # A bound on the variable would only restate the claim.
    variables = [symbol() for symbol in sorted(statement.unfold(claim).symbols)]
    for op, bound in _BOUNDS:
        yield from (given(make(op, x, bound)) for x in variables)
    for low, high in _UNIT_INTERVALS:
        yield from (given(make("and", make(low, 0, x), make(high, x, 1))) for x in variables)
    if len(variables) > 1:
        yield from (given(*(make(op, x, 0) for x in variables)) for op in ("ge", "gt"))


def _is_degenerate(repaired: Statement, original: Statement, seed: int) -> bool:
    """Whether the new hypotheses leave a variable next to no room."""
    return repaired.hypotheses != original.hypotheses and any(
        not _has_room(repaired, x, seed) and _has_room(original, x, seed) for x in original.symbols
    )


def _has_room(statement: Statement, x: Symbol, seed: int) -> bool:
    """Whether exact evaluation confirms the hypotheses at two values of x, or three if integers."""
    confined = FALSE
    for _ in range(3 if x.sort == Sort.INTEGER else 2):
        # Mentions x, so that a counterexample gives it a value.
        claim = make("or", make("lt", x(), x()), *confined.args)
        case = quick_search(statement.concluding(claim), seed)[0]
        if case is None or not isinstance(value := case.world.values[x.name], Fraction):
            return False
        confined = make("or", *confined.args, make("eq", x(), value))
    return True
