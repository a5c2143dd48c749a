"""The laws, classes and learners on which a bound of learning theory is worst."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, log

from theorems.evaluation import families
from theorems.evaluation.families import BITS, AllSubsets, HammingBall, Levels
from theorems.evaluation.learners import Memorizer, Vote
from theorems.evaluation.shapes import is_read
from theorems.evaluation.world import Family, Law, Rule, law_of, member_name
from theorems.refuter.choices import Choices
from theorems.refuter.plan import Plan, constant
from theorems.refuter.spans import fractions
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Learner
from theorems.terms.term import Term, conjunction, make
from theorems.theories.probability.repeats import MOST_EXACT_DRAWS

HALF = Fraction(1, 2)
_POINTS_PER_DRAW = (1, 2, 3, 4, 8, 20, 20, 100, 100, 1000, 1000)
_MOST_POINTS, _MOST_COUNTED_POINTS, MOST_FIXED_POINTS = 10**7, 20_000, 200
_MOST_TOSSES = 1000
_DEPTH = 300  # So far out in a tail, the exponent outweighs any factor in front.


@dataclass(frozen=True)
class Scene:
    """The law of a point, and for a statement with a class that class and a learner into it.

    Its probabilities of interest go down to exp(-depth).
    """

    point: Law
    depth: int
    family: Family | None = None
    rule: Callable[[Learner], Rule] | None = None


# From a sample size and two values, those of the class or else of the coin.
Kind = Callable[[Plan, int, Levels, Choices], Scene | None]


def kinds(plan: Plan) -> list[Kind]:
    """One that is listed twice is likelier."""
    if not plan.classes:
        return [_coin]
    last = [_rivals, _rivals] if plan.learners else [_coin, _coins]
    return [_subsets, _coin, *last, _subsets, *[_ball] * _counts(plan)]


def _toss(values: Levels, chance: Fraction) -> Law:
    return law_of([((values[0],), 1 - chance), ((values[1],), chance)])


def _on_a_coin(*rows: Levels) -> Family:
    return Family([(bit,) for bit in BITS], rows)


def _chance(size: int, choices: Choices) -> Fraction:
    """A fair coin, or a rare event: one that a sample has a few times, or even never."""
    rare = (min(HALF, Fraction(tenths, 10 * size)) for tenths in (100, 10, 10, 1))
    chance = choices.among("chance", (*fractions("1/2 1/2 1/2 1/2 1/4 1/10 1/100"), *rare))
    is_usual = chance != HALF and choices.among("usual", (False, False, True))
    return 1 - chance if is_usual else chance


def _coin(plan: Plan, size: int, levels: Levels, choices: Choices) -> Scene:
    """A class has the coin, and perhaps a constant too so that its dimension is 1."""
    chance = _chance(size, choices)
    if not plan.classes:
        return Scene(_as_stated(plan, levels, chance), 2 * size)
    rows = [levels, (levels[0], levels[0])][: choices.among("members", (1, 1 + _counts(plan)))]
    rule = Rule(Vote(0, 0, 0), f"always {member_name(0)}")
    return Scene(_toss(BITS, chance), 2 * size, _on_a_coin(*rows), lambda _: rule)


def _as_stated(plan: Plan, levels: Levels, chance: Fraction) -> Law:
    """A coin with the chance or the mean that a hypothesis gives it."""
    for condition in (clause.condition for clause in plan.clauses):
        if condition.op in having(Trait.LAW):
            stated = constant(condition.args[1].args[0])
            return _toss(BITS, stated if stated and 0 < stated < 1 else chance)
        for mean, other in (condition.args, condition.args[::-1]) if condition.op == "eq" else ():
            read = mean.args[0].args[0] if mean.args and mean == make("E", mean.args[0]) else other
            if is_read(read) and (value := constant(other)) is not None:
                return _centered(plan, read, value, levels, chance)
    return _toss(levels, chance)


def _centered(plan: Plan, read: Term, mean: Fraction, levels: Levels, chance: Fraction) -> Law:
    """The likelier value moves toward the mean, or where it may not the chance changes."""
    low, high = levels
    if not low < mean < high:
        low, high = mean - (high - low), mean + (high - low)
    odds = chance / (1 - chance)
    moved = max(low, mean - (high - mean) * odds), min(high, mean + (mean - low) / odds)
    if all(value in plan.spans[read.data.name] for value in moved):
        return _toss(moved, chance)
    return _toss((low, high), (mean - low) / (high - low))


def _rivals(plan: Plan, size: int, levels: Levels, choices: Choices) -> Scene:
    """Two members that a sample can hardly tell apart, and a learner that goes by the sample."""
    low, high = levels
    is_deep = size >= 10 * _DEPTH and choices.among("deep", (False, True, False, False))
    if is_deep:
        # The worse one wins with a chance of about exp(-size*gap^2/2), a little over exp(-_DEPTH).
        gap = Fraction(f"{(1.85 * _DEPTH / size) ** 0.5:.3g}")
        chance, least, rival = (1 - gap) / 2, size // 2 + 1, (high, low)
    elif choices.among("opposites", (True, True, False)):
        root = isqrt(size) * choices.among("gap", (2, 1, 4))
        unit = 10 ** (len(str(root)) - 1)
        chance = HALF - Fraction(1, max(4, root // unit * unit))
        least, rival = size // 2 + 1, (high, low)
    else:
        chance = min(HALF, Fraction(choices.among("hits", (1, 2, 5, 20)), size))
        least, rival = 1, (low, low)
    below, above = choices.among("vote", ((0, 1), (0, 1), (0, 1), (1, 0)))

    def rule(learner: Learner) -> Rule:
        often = "at least once" if least == 1 else f"at least {least} times"
        words = f"{member_name(above)} if {learner.sources[0].name} is 1 {often}"
        return Rule(Vote(least, below, above), f"{words}, and else {member_name(below)}")

    depth = _DEPTH if is_deep else 10 if least > 1 else 20
    return Scene(_toss(BITS, chance), depth, _on_a_coin(levels, rival), rule)


def _coins(plan: Plan, size: int, levels: Levels, choices: Choices) -> Scene | None:
    """Independent coins, for which the union bound is nearly an equality."""
    count = choices.among("coins", (2, 4, 8, 16, 32, 60))
    if count * size > _MOST_TOSSES or not plan.points:
        return None
    return Scene(families.uniform(2**count), size, families.coins(count, levels))


def _subsets(plan: Plan, size: int, levels: Levels, choices: Choices) -> Scene | None:
    """All functions on more points than are drawn, and a learner that memorizes the sample."""
    most = _MOST_COUNTED_POINTS if _counts(plan) else _MOST_POINTS
    ratios = [k for k in _POINTS_PER_DRAW if 1 < k * size <= most]
    if not (ratios if plan.points else 1 < size <= MOST_FIXED_POINTS):
        return None
    width = size * choices.among("points", ratios) if plan.points else size
    seen = choices.among("seen", (0, 0, 0, 1)) if plan.learners else 0
    # A `choose` line takes the first member that fits, which in this order is the worst.
    if any(part == make("some", *part.args) for part in _parts(plan)) and not plan.learners:
        levels = levels[::-1]
    return _memorized(plan, AllSubsets(width, levels), seen, "all the others")


def _ball(plan: Plan, size: int, levels: Levels, choices: Choices) -> Scene | None:
    """Small subsets: of so few points that a sample only just leaves some unseen, or of many."""
    if choices.among("collector", (True, False)):
        radius, unseen = (1, 1) if size <= MOST_EXACT_DRAWS else (20, 100)
        widths = range(2 * unseen, size + 2 * unseen)
        width = widths[bisect_left(widths[:-1], size, key=lambda m: int(m * log(m / unseen)))]
    else:
        radius, width = size // choices.among("radius", (4, 10, 30)), 100 * size
    if not (plan.points and 1 <= radius <= MOST_FIXED_POINTS):
        return None
    others = "the first other point" if radius == 1 else f"the first {radius} other points"
    return _memorized(plan, HammingBall(width, levels, radius), 0, others)


def _memorized(plan: Plan, family: AllSubsets | HammingBall, seen: int, others: str) -> Scene:
    def rule(learner: Learner) -> Rule:
        places = [k for k, s in enumerate(learner.sources) if s in points_of(plan)] or [0]
        names = " or ".join(learner.sources[place].name for place in places)
        words = f"the memorizer, which is {family.levels[seen]} at each point of {names}"
        pick = Memorizer(family, tuple(places), seen)
        return Rule(pick, f"{words} and {family.levels[1 - seen]} at {others}")

    return Scene(families.uniform(family.width), 5, family, rule)


def _parts(plan: Plan) -> Iterator[Term]:
    return conjunction(*plan.statement.hypotheses, *plan.statement.conclusions).subterms()


def _counts(plan: Plan) -> bool:
    """Whether the statement has the size, the growth or the dimension of a class."""
    of_a_class = (part for part in _parts(plan) if part.args and part.args[0].data in plan.classes)
    return any(
        t.op in having(Trait.OF_INTEGERS) or t == make("card", t.args[0]) for t in of_a_class
    )


def points_of(plan: Plan) -> set[object]:
    """The symbols whose values are the first argument of some member."""
    return {term.args[1].data for term, _ in plan.evaluations if term.args[1].op == "symbol"}
