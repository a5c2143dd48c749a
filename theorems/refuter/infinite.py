"""Worlds with infinite laws, for statements on which finite laws cannot tell."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from random import Random as Generator

from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.shapes import is_read
from theorems.evaluation.world import Value, World
from theorems.refuter.choices import Choices
from theorems.refuter.opening import in_small_space
from theorems.refuter.report import Case, Report
from theorems.refuter.worlds import WorldMaker
from theorems.terms.statement import Random, Statement
from theorems.terms.term import Sort, Term, is_finiteness
from theorems.theories.laws.families import support
from theorems.theories.laws.models import hypotheses_on_laws, laws_in
from theorems.theories.laws.named import Named
from theorems.theories.probability import MEANS
from theorems.theories.probability.infinite import InfiniteLaw, Pareto
from theorems.theories.probability.means import finite_means

# Pareto's law has the moments below its index. Its last two have mean 1 and mean 0.
_LAWS: tuple[InfiniteLaw, ...] = (
    Named.of("Uniform", 0, 1),
    *(Pareto(Fraction(index)) for index in (1, 2, 3, 4)),
    Named.of("Geometric", Fraction(1, 2)),
    *(Pareto(Fraction(2), shift) for shift in (1, 2)),
    Named.of("Normal", 0, 1),
    Named.of("Exponential", 1),
    Named.of("Poisson", 1),
)
_RANDOM_VALUES, _WORK = 5, 3_000
_VALUES_FOR_NAMED_LAWS = 60


def needs_infinite_laws(statement: Statement) -> bool:
    """Whether it names a law, or asks if a mean is finite or if two variables tie."""

    def asks(term: Term) -> bool:
        if is_finiteness(term):
            return any(part.op in MEANS for part in term.subterms())
        return term.op in ("eq", "ne") and all(map(is_read, term.args))

    plain = statement.unfolded
    terms = (*plain.hypotheses, *plain.conclusions)
    is_asked = any(asks(part) for t in terms for part in t.subterms())
    return any(statement.groups()) and (is_asked or bool(hypotheses_on_laws(plain)))


def has_no_finite_world(statement: Statement) -> bool:
    laws = (clause.condition.args[1] for clause in hypotheses_on_laws(statement))
    return any(support(law).op != "range" for law in laws)


def search(statement: Statement, seed: int) -> Report:
    """Variables with no named law all get the same one. Other names are as in finite worlds."""
    cases = informative = 0
    lines = (line for line in statement.declarations if isinstance(line, Random))
    drawn = [symbol for line in lines for group in line.groups for symbol in group.symbols]
    # A step may take for granted a mean with other names than its own, which get no value here.
    if not drawn or any(mean.symbols - statement.symbols for mean in finite_means(statement)):
        return Report(0, 0)
    are_whole = any(symbol.sort == Sort.INTEGER for symbol in drawn)
    for values in _values(statement, seed):
        named = laws_in(statement, World(values))
        others = [law for law in _LAWS if law.is_discrete or not are_whole]
        for law in others[:1] if named.keys() >= {symbol.name for symbol in drawn} else others:
            world = World(values, laws={s.name: named.get(s.name, law) for s in drawn})
            judgement = judge(statement, world, _WORK)
            if judgement.status == Status.FAILS:
                return Report(cases + 1, informative + 1, Case(world, judgement))
            cases += judgement.status in (Status.HOLDS, Status.AGREES)
            informative += judgement.informative
    return Report(cases, informative)


def _values(statement: Statement, seed: int) -> Iterator[Mapping[str, Value]]:
    """The simplest come first."""
    maker, random, seen = WorldMaker(in_small_space(statement), _WORK), Generator(seed), []
    count = _VALUES_FOR_NAMED_LAWS if hypotheses_on_laws(statement) else _RANDOM_VALUES
    for fresh in (lambda _: 0, *[random.randrange] * count):
        world = maker(Choices(fresh))
        if world is not None and world.values not in seen:
            seen.append(world.values)
            yield world.values
            if not world.values:
                return
