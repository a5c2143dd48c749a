"""The empirical risk, and its minimizer."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb

from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Family, Point, Rule, Table, World
from theorems.library.contract import Check
from theorems.library.observation import columns_at, looked_up, plain

_GRID, _LARGEST = 256, Fraction(2**20)
# In the loss tables of all the sorted samples of one case, taken together.
_MOST_LOSSES = 200


def fit_for_erm(world: World) -> World:
    """The nearest world in which an ERM in floats is exact, and can be run on every sample."""
    return _with_few_samples(_with_dyadic_losses(world))


def _with_few_samples(world: World) -> World:
    n, models = world.values.get("n"), world.values.get("G")
    if not isinstance(n, Fraction) or not isinstance(models, Family):
        return world
    atoms = max((len(factor.law.weights) for factor in world.factors), default=1)
    size = min(int(n), _MOST_LOSSES)
    while size > 1 and comb(size + atoms - 1, size) * size * models.size > _MOST_LOSSES:
        size -= 1
    return replace(world, values={**world.values, "n": Fraction(size)})


def _with_dyadic_losses(world: World) -> World:
    """Round the loss c to numbers whose sums floats hold exactly, and its range outwards."""

    def rounded(loss: Fraction) -> Fraction:
        return Fraction(round(max(-_LARGEST, min(loss, _LARGEST)) * _GRID), _GRID)

    values = dict(world.values)
    if isinstance(c := values.get("c"), Table):
        values["c"] = Table({at: rounded(v) for at, v in c.entries.items()}, rounded(c.default))
    # Rounding is monotone, so the rounded ends bound the rounded losses.
    for name, outermost in (("a", min), ("b", max)):
        if isinstance(end := values.get(name), Fraction):
            values[name] = outermost(end, rounded(end))
    return replace(world, values=values)


def empirical_risk(check: Check) -> None:
    """It equals the statement's Ln."""
    is_fixed = "G" not in check.world.values
    models = None if is_fixed else check.small_class("G")
    if not (is_fixed or models) or not (law := check.small_law("X", "Y")):
        return
    atoms = list(law)
    inputs, labels = zip(*(atoms[k] for k in check.positions(len(atoms))), strict=True)
    if models:
        row = check.random.randrange(models.size)
        predictions, risk = columns_at(models, inputs)[row], check.term("Ln", row)
    else:
        predictions = [looked_up(check.given("g", Table), x) for x in inputs]
        risk = check.term("Ln")
    c = check.given("c", Table)
    losses = [plain(looked_up(c, *pair)) for pair in zip(predictions, labels, strict=True)]
    expected = check.value_at(risk, {"X": inputs, "Y": labels})
    check.expect(check.call(losses), expected, "Ln", max(abs(float(x)) for x in losses))


def erm(check: Check) -> World:
    """It becomes the learner h, and must meet the hypotheses that mention h."""
    models, c = check.given("G", Family), check.given("c", Table)
    calls: list[tuple[list[list[float]], int]] = []

    @cache
    def column(x: Fraction, y: Fraction) -> list[float]:
        return [float(looked_up(c, row[0], y)) for row in columns_at(models, [x])]

    @cache
    def pick(sources: tuple[Point, ...]) -> int:
        losses = [list(row) for row in zip(*map(column, *sources), strict=True)]
        row = check.integer(check.call(losses))
        if not 0 <= row < len(losses):
            check.broken(f"returned {row}, which is not the index of a row")
        calls.append((losses, row))
        return row

    check.world = check.with_values(h=Rule(pick, "the member that erm returns"))
    atoms = sorted(check.small_law("X", "Y") or ())
    for sample in combinations_with_replacement(atoms, max(0, int(check.number("n")))):
        if sample:
            pick(tuple(zip(*sample, strict=True)))
    if calls and all(sum(losses[row]) == min(map(sum, losses)) for losses, row in calls):
        return check.world
    # The statement may allow for an inexact minimizer.
    statement = check.block.statement.unfolded
    demands = [t for t in statement.hypotheses if any(s.name == "h" for s in t.symbols)]
    # Only the hypotheses on n matter here: erm is not asked about an empty sample.
    sizes = tuple(t for t in statement.hypotheses if {s.name for s in t.symbols} == {"n"})
    contract = replace(statement, hypotheses=sizes, conclusions=tuple(demands))
    if judge(contract, check.world).status == Status.FAILS:
        losses, row = max(calls, key=lambda call: sum(call[0][call[1]]) - min(map(sum, call[0])))
        check.name_call(losses)
        means = [sum(each) / len(each) for each in losses]
        check.broken(
            f"returned {row}, whose mean is {means[row]:.6g}, "
            f"but row {means.index(min(means))} has the mean {min(means):.6g}"
        )
    return check.world
