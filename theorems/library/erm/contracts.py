"""The minimizer of the empirical risk, as the learner of a statement."""

from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

from theorems import numbers
from theorems.evaluation.exact import Evaluator, OutOfWork
from theorems.evaluation.judgement import judge
from theorems.evaluation.shapes import is_bound, is_read, remembered
from theorems.evaluation.world import Point, Rule, Sample, World
from theorems.library.contract import HOLDING, ROUNDING, SMALL_CLASS, Check
from theorems.library.patterns import as_sum, draws_in
from theorems.numbers import Undecided, Undefined
from theorems.terms.binding import transform
from theorems.terms.statement import Learner, Statement
from theorems.terms.term import Term

# In the loss tables of all the sorted samples of one case, taken together. A law with one
# atom has one sample, which may be long enough for a VC bound to exclude a bad model.
_MOST_LOSSES, _LONGEST = 600, 2000
_LARGEST = 1e30


class Minimized(NamedTuple):
    """`loss` is under lambdas for the sources' values, the first innermost, and for the member."""

    learner: Learner
    indices: Term
    loss: Term


@remembered
def minimized(statement: Statement) -> Minimized | None:
    """A learner, and the sum of its losses on its own sample that some hypothesis speaks of."""
    plain = statement.unfolded
    for learner in plain.declarations:
        if isinstance(learner, Learner) and learner.domain.op == "symbol":
            for part in (part for term in plain.hypotheses for part in term.subterms()):
                whole = as_sum(part) if learner.symbol in part.symbols else None
                loss = _loss(learner, whole.body) if whole and not whole.indices.loose else None
                if whole and loss is not None:
                    return Minimized(learner, whole.indices, loss)
    return None


def _loss(learner: Learner, body: Term) -> Term | None:
    sources = learner.sources
    stray = []

    def visit(node: Term, depth: int) -> Term | None:
        if node.op == "symbol" and node.data == learner.symbol:
            return Term("bound", (), depth + len(sources))
        if is_read(node) and node.data in sources and is_bound(node.args[0], depth):
            return Term("bound", (), depth + sources.index(node.data))
        if node.op == "bound" and node.data >= depth:
            stray.append(node)
        return None

    loss = transform(body, visit)
    return loss if not stray and any(True for _ in draws_in(body)) else None


def erm(check: Check) -> World | None:
    """It becomes the learner, if it can be run on every sample."""
    statement, found = check.block.statement.unfolded, minimized(check.block.statement)
    assert found
    learner, names = found.learner, [source.name for source in found.learner.sources]
    law = check.small_law(*names)
    is_iid = any(isinstance(f, Sample) and set(names) <= set(f.names) for f in check.world.factors)
    models = learner.domain.data.name
    try:
        evaluator = Evaluator(statement, check.world)
        indices, size = evaluator.integers(found.indices, ()), evaluator.family(models).size
        n = indices.stop - indices.start
        is_whole = all(evaluator.space.indices[name] == indices for name in names)
        if not (law and is_iid and is_whole and 0 < n <= _LONGEST and size <= SMALL_CLASS):
            return None
        if len(law) > 1 and comb(n + len(law) - 1, n) * n * size > _MOST_LOSSES:
            return None
        members = [evaluator.member(models, row) for row in range(size)]
        columns = {
            atom: [
                float(numbers.ball(evaluator.real(found.loss, (*map(numbers.rational, atom), g))))
                for g in members
            ]
            for atom in law
        }
    except (Undefined, Undecided, OutOfWork):
        return None
    scale = max(1, *(abs(loss) for column in columns.values() for loss in column))
    if not scale < _LARGEST:
        return None
    mistakes = []

    @cache
    def pick(sources: tuple[Point, ...]) -> int:
        sample = (columns[atom] for atom in zip(*sources, strict=True))
        losses = [list(row) for row in zip(*sample, strict=True)]
        row = check.integer(check.call(losses))
        if not 0 <= row < size:
            check.broken(f"returned {row}, which is not the index of a row")
        means = [sum(each) / n for each in losses]
        if means[row] > (least := min(means)) + ROUNDING * scale:
            better = f"row {means.index(least)} has the mean {least:.6g}"
            wrong = f"returned {row}, whose mean is {means[row]:.6g}, but {better}"
            mistakes.append(check.mistake(wrong))
        return row

    for sample in combinations_with_replacement(sorted(law), n):
        pick(tuple(zip(*sample, strict=True)))
    rule = Rule(pick, "the member that erm returns")
    world = check.with_values(**{learner.symbol.name: rule})
    demands = tuple(t for t in statement.hypotheses if learner.symbol in t.symbols)
    # The statement may allow for an inexact minimizer.
    if (
        mistakes
        and judge(Statement(statement.declarations, (), demands), world).status not in HOLDING
    ):
        check.reject(mistakes[0], world, learner.symbol.name)
    return world
