"""Numbers at which a bound is worst: its constants tight, and its threshold far out in a tail."""

from collections.abc import Callable, Iterable
from copy import copy
from fractions import Fraction
from math import isqrt, log
from typing import NamedTuple

from theorems.evaluation.exact import OutOfWork
from theorems.evaluation.world import World
from theorems.refuter import scales
from theorems.refuter.choices import Choices
from theorems.refuter.fitting import Fitter
from theorems.refuter.plan import Clause, Plan, clauses, scoped
from theorems.refuter.probing import PROBING_WORK, holds, measured, updated
from theorems.refuter.spans import Span, fractions, numbers_in
from theorems.terms.binding import transform
from theorems.terms.operators import Trait, having, operators
from theorems.terms.term import Sort, Symbol, Term, make, number

# The values that a bound on a probability is brought to.
_LEVELS = fractions("9/10 1/2 1/10 1/100 1e-4 1e-8 1e-16 1e-32 1e-64 1e-128 1e-360")
_SHARES = fractions("1/2 3/4 9/10 99/100 1/4 1/10 1 2")
_MOST_LATTICE = 100  # Beyond this size, the steps of a probability are too small to matter.
_FITTING_WORK = 30_000
_INEQUALITIES = ("le", "lt")


class _Claim(NamedTuple):
    chance: Term  # the side with a probability
    bound: Term
    is_upper: bool


def _chances(term: Term) -> list[Term]:
    return [t for t in term.subterms() if t.op in having(Trait.PROBABILITY) and not t.loose]


def _claim(plan: Plan) -> _Claim | None:
    for term, _ in (
        pair for conclusion in plan.statement.conclusions for pair in scoped(conclusion)
    ):
        if term.op in (*_INEQUALITIES, "ge", "gt") and not term.loose and _chances(term):
            for small, large in (clause.condition.args for clause in clauses(term)):
                return (
                    _Claim(small, large, True) if _chances(small) else _Claim(large, small, False)
                )
    return None


def _is_whole(symbol: Symbol) -> bool:
    return symbol.sort == Sort.INTEGER


class Aim:
    """A number is a constant if a hypothesis ties it to a law or a class, and else it is free."""

    def __init__(self, plan: Plan):
        self.plan, self.claim = plan, _claim(plan)
        self.numbers = frozenset(plan.numbers)
        self.members = {term.args[0].data for term, _ in plan.evaluations} & self.numbers
        self.plain = [clause for clause in plan.clauses if self._is_plain(clause)]
        self.modelled = [clause for clause in plan.clauses if clause not in self.plain]
        tied = plan.sizes.union(self.members, *(clause.symbols for clause in self.modelled))
        self.free = [symbol for symbol in plan.numbers if symbol not in tied]
        self.has_constants = bool(tied & self.numbers - plan.sizes)

    def _is_plain(self, clause: Clause) -> bool:
        """Whether it is about numbers alone, or says how large a sample is enough."""
        sizes, condition = self.plan.sizes, clause.condition
        if clause.domains or condition.op not in _INEQUALITIES or not clause.symbols & sizes:
            return clause.symbols <= self.numbers
        is_size = any(side.data in sizes for side in condition.args)
        return is_size or clause.symbols <= self.numbers or len(clause.symbols & self.numbers) > 2

    def start(self, symbol: Symbol) -> Fraction:
        """A number that serves as a member is the first one."""
        span, is_whole = self.plan.spans[symbol.name], _is_whole(symbol)
        simple = (x for x in fractions("1" if is_whole else "1 1/2") if x in span)
        return (
            Fraction(0) if symbol in self.members else next(simple, numbers_in(span, is_whole)[0])
        )

    def with_constants(self, world: World, small: World | None) -> World:
        """If the world has too many points to list, `small` has the same values on two."""
        spent = {symbol.name for symbol in self.plan.sizes | self.members}
        solved = [c for c in self.modelled if c.condition.op == "eq" or self._bare_sides(c)]
        pointwise = [c for c in solved if c.domains and not c.condition.symbols & self.plan.sizes]
        if small is None:
            world = self._fitted(world, solved, spent)
        else:
            small = self._fitted(small, pointwise, spent)
            world = updated(world, {name: small.values[name] for name in spent})
        for clause in (clause for clause in self.modelled if clause not in pointwise):
            for own, other in () if clause.domains else self._bare_sides(clause):
                value = None if own.name in spent else self._value(other, world)
                is_allowed = value is not None and (value.denominator == 1 or not _is_whole(own))
                if is_allowed and value is not None and value in self.plan.spans[own.name]:
                    world, spent = updated(world, {own.name: value}), spent | {own.name}
            if clause.condition.op not in _INEQUALITIES:
                continue
            names = [symbol for symbol in self.plan.numbers if symbol in clause.symbols]
            unspent = [symbol for symbol in names if symbol.name not in spent]
            if not unspent and not holds(clause.whole, self.plan.statement, world):
                unspent = [s for s in names if s not in self.plan.sizes]  # A root was rounded.
            world, moved = self._at_edge(world, clause.whole, unspent)
            spent.update(symbol.name for symbol in moved)
        return world

    def with_thresholds(
        self, world: World, size: int, width: Fraction, depth: int, choices: Choices
    ) -> World:
        """`width` is the distance between the two values drawn, and `depth` is the scene's."""
        target = self._target(choices)
        root = max(1, isqrt(size))
        units = width, width, 2 * width / root, width * root, width * size, Fraction(1)
        for symbol in (s for s in self.free if s != target and not _is_whole(s)):
            unit = choices.among((symbol.name, "unit"), units)
            value = unit * choices.among((symbol.name, "share"), _SHARES)
            if value in self.plan.spans[symbol.name]:
                world = updated(world, {symbol.name: value})
        if target:
            levels = [x for x in _LEVELS if log(x.denominator) - log(x.numerator) <= max(3, depth)]
            world = self._on_level(world, target, choices.among("level", levels))
        world, aimed = self._within_hypotheses(world, [target] if target else [])
        aimed = aimed or [symbol for symbol in self.free if not _is_whole(symbol)]
        if aimed and size <= _MOST_LATTICE and choices.among("lattice", (False, False, True)):
            return self._on_lattice(world, aimed[0])
        return world

    def _bare_sides(self, clause: Clause) -> list[tuple[Symbol, Term]]:
        """Each number that is a whole side, with the value at which the sides are equal."""
        sides = clause.condition.args if clause.condition.op in (*_INEQUALITIES, "eq") else ()
        pairs = zip(sides, sides[::-1], strict=True)
        signed = (
            (own.args[0], -other) if own.op == "neg" else (own, other) for own, other in pairs
        )
        return [(own.data, other) for own, other in signed if own.data in self.numbers]

    def _fitted(self, world: World, chosen: Iterable[Clause], spent: set[str]) -> World:
        """Meet the clauses tightly, and add the numbers that this takes to `spent`."""
        plan = copy(self.plan)
        plan.clauses = list(chosen)
        fitter = Fitter(plan, Choices(lambda _: 0), _FITTING_WORK)
        fitter.spent |= spent
        world = fitter.fit(world)
        spent.update(key for key in fitter.spent if isinstance(key, str))
        return world

    def _test(self, condition: Term, symbol: Symbol, world: World) -> Callable[[Fraction], bool]:
        """The condition as a function of one number, with its costly parts computed once."""

        def fold(node: Term, _: int) -> Term | None:
            is_real = node.op in operators() and operators()[node.op].signature.result == Sort.REAL
            if node.loose or symbol in node.symbols or not is_real:
                return None
            value = None if node.symbols <= self.numbers else self._value(node, world)
            return node if value is None else number(value)

        folded = make("indicator", transform(condition, fold))
        return lambda x: self._value(folded, updated(world, {symbol.name: x})) == 1

    def _value(self, term: Term, world: World) -> Fraction | None:
        """A world in which one probe runs out of work is given up."""
        value, work = measured(term, self.plan.statement, world)
        if value is None and work >= PROBING_WORK:
            raise OutOfWork
        return value

    def _at_edge(
        self, world: World, condition: Term, names: list[Symbol], scale: scales.Scale = scales.FINE
    ) -> tuple[World, list[Symbol]]:
        """Move the first number that can be moved to where the condition only just holds."""
        for symbol in names:
            own = scales.WHOLE if _is_whole(symbol) else scale
            value = own.edge(self._test(condition, symbol, world), self.plan.spans[symbol.name])
            if value is not None:
                return updated(world, {symbol.name: value}), [symbol]
        return world, []

    def _target(self, choices: Choices) -> Symbol | None:
        """A number that the bound depends on, and not through another probability."""
        if self.claim is None:
            return None
        inner = {symbol for chance in _chances(self.claim.bound) for symbol in chance.symbols}
        names = [s for s in self.free if s in self.claim.bound.symbols - inner and not _is_whole(s)]
        return choices.among("aimed", names) if names else None

    def _on_level(self, world: World, symbol: Symbol, level: Fraction) -> World:
        """A lower bound may be 1 - delta, or else be small itself."""
        assert self.claim is not None
        bound = self.claim.bound
        for small in [bound] if self.claim.is_upper else [1 - bound, bound]:
            world, moved = self._at_edge(world, make("le", small, level), [symbol], scales.COARSE)
            if moved:
                break
        return world

    def _within_hypotheses(self, world: World, aimed: list[Symbol]) -> tuple[World, list[Symbol]]:
        """One such as n >= log(1/delta)/eps^2 stands for the bound, so it is made tight too."""
        for clause in self.plain:
            if clause.condition.op == "eq":
                fixed = {symbol.name for symbol in self.numbers.difference(self.free)}
                world = self._fitted(world, [clause], fixed)
                continue
            is_met = holds(clause.whole, self.plan.statement, world)
            if not is_met or (aimed and clause.symbols & self.plan.sizes):
                names = [s for s in self.free if s not in aimed] + aimed * (not is_met)
                names = [symbol for symbol in names if symbol in clause.symbols]
                world, moved = self._at_edge(world, clause.whole, names)
                aimed = moved + aimed
        return world, aimed

    def _on_lattice(self, world: World, symbol: Symbol) -> World:
        """Move on as far as the probability stays what it is: onto a step, or just off it."""
        claim, value = self.claim, world.values[symbol.name]
        chance = claim and self._value(claim.chance, world)
        if not (claim and chance and isinstance(value, Fraction) and value > 0):
            return world
        slack = min(chance, abs(1 - chance) or 1) / 10**9
        ends = (chance - slack, claim.chance) if claim.is_upper else (claim.chance, chance + slack)
        span = self.plan.spans[symbol.name] & Span(value / 3, value * 3)
        found = scales.FINE.edge(self._test(make("le", *ends), symbol, world), span)
        return world if found is None else updated(world, {symbol.name: found})
