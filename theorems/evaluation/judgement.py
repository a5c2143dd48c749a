"""Whether a statement holds in one world. No tolerance enters anywhere."""

from dataclasses import dataclass
from enum import StrEnum

from flint import fmpq

from theorems import numbers
from theorems.evaluation.exact import DEFAULT_WORK, Evaluator, OutOfWork, Truth, every
from theorems.evaluation.world import World
from theorems.numbers import Real, Undecided, Undefined
from theorems.terms.statement import Statement
from theorems.terms.term import RELATIONS, Term

PRECISIONS = (64, 256, 2048)


class Status(StrEnum):
    HOLDS = "holds"
    AGREES = "agrees"  # the sides still overlap at top precision
    FAILS = "fails"
    UNDEFINED = "undefined"
    EXCLUDED = "excluded"  # a hypothesis is false or undefined
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Judgement:
    """`left` and `right` are the sides, as text, of the relation that failed or came closest.

    `closeness` is the smaller side over the larger for an inequality between positive numbers.
    """

    status: Status
    informative: bool = False
    left: str = ""
    right: str = ""
    detail: str = ""
    closeness: float | None = None


def judge(statement: Statement, world: World, work: int = DEFAULT_WORK) -> Judgement:
    """Raises InvalidWorld if the world breaks the statement's declarations."""
    plain = statement.unfolded
    try:
        for bits in PRECISIONS:
            with numbers.precision(bits):
                judgement = _judge(plain, Evaluator(plain, world, work))
            if judgement.status not in (Status.UNDECIDED, Status.AGREES):
                break
    except OutOfWork:
        return Judgement(Status.UNDECIDED, detail="the case is too large to evaluate")
    return judgement


def _judge(statement: Statement, evaluator: Evaluator) -> Judgement:
    assumed = [evaluator.truth(hypothesis) for hypothesis in statement.hypotheses]
    if Truth.FALSE in assumed or Truth.UNDEFINED in assumed:
        return Judgement(Status.EXCLUDED)
    if every(assumed) is Truth.UNDECIDED:
        return Judgement(Status.UNDECIDED, detail="a hypothesis cannot be confirmed")
    judgements = [_conclusion(conclusion, evaluator) for conclusion in statement.conclusions]
    order = (Status.FAILS, Status.UNDEFINED, Status.UNDECIDED, Status.AGREES, Status.HOLDS)
    return min(judgements, key=lambda j: (order.index(j.status), not j.informative))


def _conclusion(conclusion: Term, evaluator: Evaluator) -> Judgement:
    truth = evaluator.truth(conclusion)
    if truth is Truth.UNDEFINED:
        return Judgement(Status.UNDEFINED, detail=evaluator.why_undefined)
    status = {Truth.TRUE: Status.HOLDS, Truth.FALSE: Status.FAILS}.get(truth, Status.UNDECIDED)
    if conclusion.op not in RELATIONS:
        return Judgement(status, informative=status != Status.UNDECIDED)
    try:
        left, right = map(evaluator.real, conclusion.args)
    except (Undecided, Undefined) as error:
        return Judgement(Status.UNDECIDED, detail=str(error))
    if status == Status.UNDECIDED:
        status = Status.AGREES
    small, large = (right, left) if conclusion.op in ("ge", "gt") else (left, right)
    tail = conclusion.args[conclusion.op in ("ge", "gt")].op == "P" and conclusion.op != "eq"
    informative = bool(small > 0 and large < 1) if tail else not (left == 0 and right == 0)
    closeness = float(numbers.ball(small / large)) if small > 0 and large > 0 else None
    return Judgement(status, informative, _text(left), _text(right), closeness=closeness)


def _text(value: Real) -> str:
    short = isinstance(value, fmpq) and value.height_bits() < 24
    return str(value) if short else numbers.ball(value).str(6, radius=False)
