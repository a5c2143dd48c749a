"""A table of variations in one variable, where the points that matter depend on the others.

The last derivative has a known sign between its zeros. Each earlier one gets its sign from a zero
at which it is monotone, or from two zeros where it is convex or concave.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import combinations, compress, pairwise

from theorems.kernel import Proof, Refused
from theorems.prover import goals, hypotheses, limits, normal
from theorems.prover.algebra import (
    TRANSCENDENTAL,
    all_atoms,
    atoms_of,
    factored,
    linear_in,
    product,
    put,
    solutions,
    tidy,
    total,
    unknowns,
)
from theorems.prover.arrays import np
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    assume,
    conditions_of,
    derive,
    discharge,
    generalize,
    goal_of,
    instance,
    logic,
    need,
    right,
    transfer,
)
from theorems.prover.samples import Mask, Samples
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import both, le, lt, member, no
from theorems.terms.term import REALS, ZERO, Sort, Symbol, Term, make, number
from theorems.theories.reals.calculus import derivative, regular
from theorems.theories.reals.methods import anchoring
from theorems.theories.reals.methods.combinations import grouped, signed

_MOVING = Symbol("moving~0")()
# Gives a fact about a point, from what is known of the order of the points.
_Pointwise = Callable[[Term, list[Proof]], Proof]


def _in_factors(term: Term) -> Term:
    constant, factors = factored(term)
    return product(factors, constant)


def _sign(points: Samples, term: Term) -> int | None:
    """None if it has both, and 0 if no point tells."""
    above, below = (bool(side.any()) for side in points.signs(term))
    return None if above and below else above - below


def _by_logs(term: Term) -> Term:
    """a*exp(u) - b*exp(v) is 0 where u - v is log(b/a)."""
    exps = [atom for atom in atoms_of(term) if _MOVING.data in atom.symbols]
    if [atom.op for atom in exps] == ["exp", "exp"] and (first := linear_in(term, exps[0])):
        second = linear_in(first[1], exps[1])
        if second and second[1] == ZERO and _MOVING.data not in first[0].symbols:
            return exps[0].args[0] - exps[1].args[0] - make("log", tidy(-second[0] / first[0]))
    return term


def _turns(term: Term, points: Samples) -> list[Term] | None:
    """Where it changes sign, if each factor that may do so is solved by one inversion."""

    def is_steady(factor: Term) -> bool:
        is_algebraic = not any(atom.op in TRANSCENDENTAL for atom in all_atoms(factor))
        return factor.op == "exp" or (is_algebraic and _sign(points, factor) is not None)

    odd = [f for f, k in factored(term)[1] if k > 0 and k % 2 and _MOVING.data in f.symbols]
    zeros = [solutions(_by_logs(factor), _MOVING) for factor in odd if not is_steady(factor)]
    return [own[0] for own in zeros] if all(len(own) == 1 for own in zeros) else None


class _Variations:
    """Cell k lies between marks k - 1 and k. Floats make the plan, before anything is proved."""

    def __init__(self, context: Context, term: Term, x: Term):
        self.context, self.term, self.x = context, term, x
        # A sum of short products stays far smaller under derivatives than one quotient does.
        f = put(term, x, _MOVING)
        groups = grouped(f, [atom for atom in atoms_of(f) if _MOVING.data in atom.symbols])
        parts = [_in_factors(power * weight) for power, weight in groups.items()]
        self.chain = [total(parts)]
        points = hypotheses.samples(context, term)
        points.values(term)
        self.points = points.where(np.full(points.size, True), limits.VARIATION_POINTS)
        anchors = anchoring.anchors(context, term, x) if points.size else []
        if not (zeros := self._zeros_among(anchors)):
            raise Stuck
        turns = None
        while turns is None or len(self.chain) < 3:
            if (
                len(self.chain) > limits.VARIATION_ORDER
                or self.chain[-1].size > limits.VARIATION_SIZE
            ):
                raise Stuck
            context.effort.spend(limits.PLAN_COST + limits.RING_PART_COST * self.chain[-1].size)
            parts = [
                _in_factors(derivative(p, _MOVING)) for p in parts if _MOVING.data in p.symbols
            ]
            self.chain.append(total(parts))
            turns = _turns(self.chain[-1], self.points.at(_MOVING, self._values(x)))
        self.top = len(self.chain) - 1
        self.turns = turns = [
            right(normal.normal(context, turn)) for turn in turns if self._exists(turn)
        ]
        mirrored = [tidy(2 * turn - zero) for turn in turns for zero in zeros]
        self.marks = self._in_order([*turns, *zeros, *self._zeros_among(mirrored)])
        self.zeros = [np.flatnonzero(self._vanish(f, self.marks)).tolist() for f in self.chain]
        self.drawn: dict[int, Samples] = {}
        everywhere = map(self._inside, range(len(self.marks) + 1))
        self.signs = [[_sign(points, f) for f in self.chain] for points in everywhere]
        cells = [k for k, signs in enumerate(self.signs) if signs[0] != 0]
        if not cells or any(self.signs[k][0] != 1 for k in cells):
            raise Stuck
        self.plans = {k: self.plan(0, k) for k in cells}

    def _values(self, term: Term) -> np.ndarray:
        return self.points.values(term)[0]

    def _exists(self, mark: Term) -> bool:
        return bool(np.isfinite(self._values(mark)).mean() > 0.5)

    def _vanish(self, f: Term, marks: list[Term]) -> Mask:
        there = self.points.at(_MOVING, np.array([self._values(mark) for mark in marks]))
        is_finite = np.isfinite(there.values(f)[0]).mean(axis=-1) > 0.5
        return np.broadcast_to(is_finite & ~np.any(there.signs(f), axis=(0, -1)), len(marks))

    def _zeros_among(self, marks: list[Term]) -> list[Term]:
        return list(compress(marks, self._vanish(self.chain[0], marks))) if marks else []

    def _in_order(self, marks: list[Term]) -> list[Term]:
        """Raises Stuck if the order depends on the other variables."""
        distinct = {round(float(np.nanmedian(self._values(m))), 9): m for m in marks[::-1]}
        ordered = [distinct[value] for value in sorted(distinct)]
        if any(self.points.signs(b - a)[1].any() for a, b in combinations(ordered, 2)):
            raise Stuck
        return ordered

    def _inside(self, cell: int) -> Samples:
        """Points of a cell. The outer cells reach as far as x does."""
        if cell not in self.drawn:
            ends = [self._values(mark) for mark in self.marks[max(cell - 1, 0) : cell + 1]]
            if len(ends) == 1:
                ends.append((np.fmax if cell else np.fmin)(self._values(self.x), ends[0]))
            shares = np.array([[0.03], [0.5], [0.97]])
            self.drawn[cell] = self.points.at(_MOVING, ends[0] + shares * (ends[1] - ends[0]))
        return self.drawn[cell]

    def plan(self, order: int, cell: int) -> _Pointwise:
        """How to show the sign of one derivative in one cell. Raises Stuck."""
        sign, zeros = self.signs[cell][order], self.zeros[order]
        if not sign:
            raise Stuck
        if order == self.top:
            return partial(self._last, cell, sign)
        for end, way in ((cell - 1, 1), (cell, -1)):
            if end in zeros and self.signs[cell][order + 1] == sign * way:
                with suppress(Stuck):
                    slope = self.plan(order + 1, cell)
                    return partial(self._monotone, order, sign, end, way, slope)
        for first in zeros if order + 2 <= self.top else ():
            if first + 1 in zeros and first <= cell <= first + 2:
                # Outside the two zeros, it has the sign of its second derivative.
                bend = -sign if cell == first + 1 else sign
                cells = sorted({cell, first + 1})
                if all(self.signs[k][order + 2] == bend for k in cells):
                    plans = [self.plan(order + 2, k) for k in cells]
                    bends = partial(self._across, order + 2, bend, cells[0], plans)
                    return partial(self._chord, order, -bend, first, cell, bends)
        raise Stuck

    def at(self, order: int, point: Term, sign: int = 1) -> Term:
        return signed(sign, put(self.chain[order], _MOVING, point))

    def _cell(self, cell: int, point: Term) -> Term:
        lows, highs = self.marks[max(cell - 1, 0) : cell], self.marks[cell : cell + 1]
        return both(*(le(low, point) for low in lows), *(le(point, high) for high in highs))

    def prove(self, depth: int) -> Proof:
        context, x, marks = self.context, self.x, self.marks
        self.depth = depth
        self.domain = Term("interval", (make("min", x, marks[0]), make("max", x, marks[-1])), "[]")
        if not any(x in unknowns(fact.conclusion) for fact in context.facts):
            self.domain = REALS
        self.t, self.inside = context.inside(self.domain, "t")
        self.smooth = generalize(self.t, self.domain, self._smoothness())
        known = [need(goals.quickly(context, lt(a, b))) for a, b in pairwise(marks)]
        cases = []
        for k in range(len(marks) + 1):
            case = self._cell(k, x)
            if k in self.plans:
                cases.append(discharge(case, self.plans[k](x, [*known, assume(case)])))
            else:
                cases.append(need(goals.quickly(context, no(case))))
        value, label = self.at(0, x), "cases"
        if len(marks) == 1:
            # Both sides of one zero are told together.
            cases = [
                c.premises[0].premises[0] if k in self.plans else c for k, c in enumerate(cases)
            ]
            label = "anchor"
        proof = derive(le(0, value), *cases, opaque=(value, x, *marks), label=label)
        return transfer(le(0, self.term), proof, normal.by_ring(context, self.term, value))

    def _smoothness(self) -> Proof:
        """Between x and the marks, each of the chain is the slope of the one before."""
        t, inside, parts = self.t, self.inside, []
        for order in range(self.top):
            f = self.at(order, t)
            parts += [need(goals.deepening(inside, regular(f, t, s), 1)) for s in (False, True)]
            parts.append(normal.by_ring(inside, derivative(f, t), self.at(order + 1, t)))
        return logic(both(*(part.conclusion for part in parts)), *parts)

    def _ordered(self, formula: Term, known: list[Proof]) -> Proof:
        return derive(formula, *known, opaque=(self.x, *self.marks))

    def _special(self, general: Proof, point: Term, known: list[Proof]) -> Proof:
        conditions = conditions_of("specialize", general.conclusion, point)[1:]
        inside = [self._ordered(condition, known) for condition in conditions]
        return instance("specialize", general.conclusion, point, given=[general, *inside])

    def _last(self, cell: int, sign: int, point: Term, known: list[Proof]) -> Proof:
        """Factor by factor, each in the widest context that gives it a sign."""
        t, last = self.t, self.at(self.top, self.t)
        turns = [k for k, mark in enumerate(self.marks) if mark in self.turns]

        def case(at: Term) -> Term:
            return both(*(le(*(self.marks[k], at)[:: 1 if k < cell else -1]) for k in turns))

        constant, factors = factored(self.chain[-1])
        if any(abs(k) > limits.LARGEST_POWER for _, k in factors):
            raise Stuck
        facts = []
        for factor, k in (pair for pair in factors if pair[1] % 2 or pair[1] < 0):
            own = [_sign(self._inside(c), factor) for c in (cell, *self.plans)]
            context = self.inside if _MOVING.data in factor.symbols else self.context
            context = context if set(own) <= {own[0], 0} else context.assuming(case(t))
            goal = goal_of(signed(own[0] or 1, put(factor, _MOVING, t)), k < 0)
            facts.append(need(goals.prove(context, goal, self.depth)))
        parts = [(put(factor, _MOVING, t), k) for factor, k in factors]
        equal = normal.by_ring(self.inside, last, product(parts, constant))
        hidden = last, *(factor for factor, _ in parts)
        proof = derive(le(0, signed(sign, last)), equal, *facts, opaque=hidden)
        general = generalize(t, self.domain, discharge(case(t), proof))
        special = self._special(general, point, known)
        return logic(special.conclusion.args[1], special, self._ordered(case(point), known))

    def _across(
        self,
        order: int,
        sign: int,
        cell: int,
        plans: list[_Pointwise],
        point: Term,
        known: list[Proof],
    ) -> Proof:
        """One sign on a cell, or on it and the next."""
        if len(plans) == 1:
            return plans[0](point, known)
        left = le(point, self.marks[cell])
        cases = (
            discharge(c, plan(point, [*known, assume(c)]))
            for c, plan in zip((left, no(left)), plans, strict=True)
        )
        return logic(le(0, self.at(order, point, sign)), *cases)

    def _rises(
        self, order: int, sign: int, side: Term, slope: _Pointwise, known: list[Proof]
    ) -> Proof:
        """sign*f(a) <= sign*f(b), where `side` is a <= b; and the same with <."""
        f = bind(_MOVING.data, signed(sign, self.chain[order]), "t")
        args = f, *side.args, number(int(side.op == "lt"))
        given = [self._ordered(side, known)]
        *regularity, growth = conditions_of("mean_value", *args)[1:]
        for condition in (*regularity, growth):
            t, (domain, body) = self.context.effort.fresh("t", Sort.REAL), condition.args
            inside = [*known, assume(member(t, domain))]
            proof = self._special(self.smooth, t, inside)
            if condition is growth:
                hidden = derivative(self.at(order, t), t), self.at(order + 1, t)
                equal = logic(make("eq", *hidden), proof)
                proof = derive(apply(body, t), equal, slope(t, inside), opaque=hidden)
            given.append(generalize(t, domain, logic(apply(body, t), proof)))
        return instance("mean_value", *args, given=given)

    def _zero(self, order: int, mark: int, sign: int = 1) -> Proof:
        value = normal.normal(self.context, self.at(order, self.marks[mark], sign))
        return need(value if right(value) == ZERO else None)

    def _monotone(
        self,
        order: int,
        sign: int,
        end: int,
        way: int,
        slope: _Pointwise,
        point: Term,
        known: list[Proof],
    ) -> Proof:
        side = le(*(self.marks[end], point)[::way])
        grows = self._rises(order, sign * way, side, slope, known)
        hidden = self.at(order, point), self.at(order, self.marks[end])
        goal, start = (le(0, signed(sign, value)) for value in hidden)
        begins = derive(start, self._zero(order, end, sign), opaque=hidden)
        onward = discharge(side, derive(goal, begins, grows, opaque=hidden))
        return logic(goal, onward, self._ordered(side, known), label="anchor")

    def _chord(
        self,
        order: int,
        sign: int,
        first: int,
        cell: int,
        bends: _Pointwise,
        point: Term,
        known: list[Proof],
    ) -> Proof:
        """sign*f is concave, so at the middle one of three points it is not below both others."""
        three = self.marks[first : first + 2]
        three.insert(cell - first, point)
        middle = three[1]
        tangent, cases = self.at(order + 1, middle), []
        # Towards one end, it falls strictly or not at all. That end is a mark, and so is distinct.
        strict = {first: 1, first + 1: 0, first + 2: -1}[cell]
        for way, end in ((-1, three[0]), (1, three[2])):
            below = lt if way == strict else le
            case = below(0, signed(-way * sign, tangent))

            def slope(t: Term, inside: list[Proof], way: int = way, case: Term = case) -> Proof:
                falls = self._rises(order + 1, -sign, le(*(middle, t)[::way]), bends, inside)
                goal = make(case.op, 0, self.at(order + 1, t, -way * sign))
                return derive(goal, falls, assume(case), opaque=(tangent, self.at(order + 1, t)))

            side = below(*(middle, end)[::way])
            cases.append(discharge(case, self._rises(order, -way * sign, side, slope, known)))
        goal = le(0, self.at(order, point, -sign if strict else sign))
        zeros = self._zero(order, first), self._zero(order, first + 1)
        hidden = tangent, *(self.at(order, p) for p in three)
        return derive(goal, *cases, *zeros, opaque=hidden, label="chord")


def _table(context: Context, goal: Term) -> _Variations | None:
    """Goals in one variable have their own method."""
    term = goal.args[1]

    def search() -> _Variations | None:
        for x in _curved(term) if sum(bool(u.symbols) for u in unknowns(term)) > 1 else ():
            with suppress(Stuck, Refused), np.errstate(all="ignore"):
                return _Variations(context, term, x)
        return None

    return context.remember(("variations", term), search)


def _by_variations(context: Context, goal: Term, depth: int) -> Proof | None:
    with context.effort.without_notes():
        return table.prove(depth) if (table := _table(context, goal)) else None


def _curved(term: Term) -> list[Term]:
    """The variables that are under a transcendental function, and inside no other unknown."""
    inner = {u for atom in all_atoms(term) if atom.op in TRANSCENDENTAL for u in unknowns(atom)}
    free = [u for u in unknowns(term) if u.symbols]
    return [x for x in free if x in inner and not any(x in u.subterms() for u in free if u != x)]


TABLE = Table(
    [Method("variations", Stage.REAL, 45, _by_variations, ("le",), _table, is_favored=_table)]
)
