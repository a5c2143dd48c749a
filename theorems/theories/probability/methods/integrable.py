"""That a mean is finite: its body is bounded, or made of terms known to be integrable."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, binders, goals, hypotheses, limits, normal
from theorems.prover.algebra import (
    Factors,
    all_atoms,
    factored,
    mean_of,
    product,
    put,
    tidy,
    unknowns,
)
from theorems.prover.context import Context
from theorems.prover.ordering import order
from theorems.prover.proofs import (
    Stuck,
    chain,
    conditions_of,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
    rewritten,
    right,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import eq, le, no
from theorems.terms.term import ONE, OUTCOMES, ZERO, Term, make, number
from theorems.theories.classes.methods import suprema
from theorems.theories.probability.means import integrable
from theorems.theories.probability.methods import declarations, finiteness, flips, mean_forms
from theorems.theories.reals.methods import magnitude
from theorems.theories.sums.methods import linearity

# A coefficient, and a proof that a term is integrable.
Part = tuple[Term, Proof]


def _as_finite(context: Context, goal: Term, depth: int) -> Proof | None:
    """With some `effort`, a dominating term is looked for by a search of that depth."""
    mean, effort = mean_of(goal), min(depth, 1)
    for above in context.ancestors():
        if found := above.known.get(goal):
            return found
    places = dict.fromkeys([context.home(mean), context])
    attempts = [partial(_prove, place, mean, limits.FINITENESS_DEPTH, effort) for place in places]

    def search() -> Proof | None:
        failures = context.effort.maybe_infinite
        if failures[mean, effort] >= limits.FINITENESS_FAILURES:
            return None
        with context.effort.on_the_side():
            proof = context.effort.race(attempts, limits.FINITENESS_WORK * (1 + 2 * effort))
        failures[mean, effort] += proof is None
        return proof

    return context.once(("finite mean", mean, effort), search)


def _prove(context: Context, mean: Term, depth: int, effort: int = 0) -> Proof | None:
    """At depth 0, only what is bounded or a combination of what is known."""

    def search() -> Proof | None:
        context.effort.spend(limits.GOAL_COST)
        goal = _Goal(context, mean, depth - 1, effort)
        for method in (*_DIRECT, *_BY_PARTS * (depth > 0)):
            with suppress(Stuck, Refused):
                name = "finite" + method.__name__.replace("_", " ")
                if proof := context.effort.counted(name, method, goal):
                    context.cache["integrable", mean] = proof
                    return proof
        return None

    found: Proof | None = context.cache.get(("integrable", mean))
    return found or context.once(("integrable", mean, min(depth, 2), effort), search)


@dataclass
class _Goal:
    """That `mean` is finite. `body` is what it averages, at the outcome `x` of `inside`."""

    context: Context
    mean: Term
    depth: int
    effort: int

    def __post_init__(self) -> None:
        self.x, self.inside, self.body = binders.opened(self.context, self.mean)

    @cached_property
    def known(self) -> list[Proof]:
        aside, self.context.effort.aside = self.context.effort.aside, 0
        try:
            return finiteness.known(self.context, self.mean)
        finally:
            self.context.effort.aside = aside

    @cached_property
    def reduced(self) -> Proof:
        return self.in_normal_form(self.body)

    @cached_property
    def factors(self) -> Factors:
        """Those of the normal form that depend on the outcome."""
        return [(f, k) for f, k in factored(right(self.reduced))[1] if self.moves(f)]

    def in_normal_form(self, term: Term) -> Proof:
        reduced = normal.normal(self.inside, term)
        return chain(reduced, linearity.by_values(self.inside, self.x, right(reduced)))

    def moves(self, term: Term) -> bool:
        return self.x.data in term.symbols

    def size(self, term: Term) -> Proof | None:
        with suppress(Stuck):
            return magnitude.magnitude(self.inside.shallow(), term, frozenset([self.x.data]))
        return None

    def part(self, term: Term, depth: int | None = None) -> Proof:
        """That another term at x is integrable. Raises Stuck."""
        mean = binders.closed(self.mean, self.x, term)
        return need(_prove(self.context, mean, self.depth if depth is None else depth, self.effort))

    def by_terms(self, rule: str, *args: Term) -> Proof:
        """A rule whose last condition is that each term of a sum or product is integrable."""

        def each(inside: Context, finite: Term) -> Proof | None:
            return _prove(inside, mean_of(finite), self.depth, self.effort)

        given = need(goals.for_all(self.context, conditions_of(rule, *args)[-1], each))
        return goals.by_rule(self.context, rule, *args, given=[given])

    def at(self, finite: Proof) -> Term:
        return apply(finite.conclusion.args[0], self.x)

    def by_rule(self, rule: str, constant: Term, parts: Sequence[Part], each: Proof) -> Proof:
        pairs = [t for c, finite in parts for t in (c, finite.conclusion.args[0])]
        given = [generalize(self.x, OUTCOMES, each), *(finite for _, finite in parts)]
        return instance(rule, self.mean, constant, *pairs, given=given)

    def combined(self, parts: Sequence[Part], constant: Term = ZERO) -> Proof:
        """The body equals this combination."""
        whole = make("add", constant, *(c * self.at(finite) for c, finite in parts))
        other = self.in_normal_form(whole)
        same = need(normal.equal(self.inside, right(self.reduced), right(other)))
        sides = (self.body, right(self.reduced), right(other), whole)
        each = derive(eq(self.body, whole), self.reduced, same, other, opaque=sides)
        return self.by_rule("integrable_combination", constant, parts, each)

    def dominated(
        self, parts: Sequence[Part], show: Callable[[Term], Proof], constant: Term = ZERO
    ) -> Proof:
        """`show` proves that the body is at most this combination, in absolute values."""
        sizes = (c * make("abs", self.at(finite)) for c, finite in parts)
        each = show(le(make("abs", self.body), make("add", constant, *sizes)))
        return self.by_rule("dominated", constant, parts, each)


def _by_instance(goal: _Goal) -> Proof | None:
    wanted = integrable(goal.mean)
    if goal.body.op == "indicator":
        return None  # its bound costs less
    found = finiteness.instances_for(goal.context, goal.mean)
    return next((finite for finite in found if finite.conclusion == wanted), None)


def _by_bound(goal: _Goal) -> Proof:
    return finiteness.bounded(goal.mean, goal.x, need(goal.size(goal.body)))


def _by_known(goal: _Goal) -> Proof | None:
    """Gaussian elimination on the monomials that are not bounded."""
    rows: dict[Term, dict[Term | Proof, Term]] = {}

    def eliminated(term: Term, row: dict[Term | Proof, Term]) -> dict[Term | Proof, Term]:
        """`term` plus `row`, as a combination of known terms and of monomials that are no pivot."""
        row.update(linearity.combination(right(goal.in_normal_form(term)), goal.x).items())
        for pivot, other in rows.items():
            if (c := row.get(pivot)) is not None:
                less = {
                    key: tidy(row.get(key, ZERO) - c * d / other[pivot]) for key, d in other.items()
                }
                row = {key: value for key, value in (row | less).items() if value != ZERO}
        return row

    def unbounded(row: Iterable[Term | Proof]) -> list[Term]:
        return [key for key in row if isinstance(key, Term) and not goal.size(key)]

    for finite in goal.known:
        with suppress(Stuck):
            row = eliminated(goal.at(finite), {finite: -ONE})
            for pivot in sorted(unbounded(row), key=order, reverse=True):
                if arithmetic.is_nonzero(goal.inside, row[pivot]):
                    rows[pivot] = row
                    break
    row = eliminated(goal.body, {}) if rows else {}
    if not row or unbounded(row):
        return None
    constant = row.pop(ONE, ZERO)
    parts = [(c, key if isinstance(key, Proof) else goal.part(key, 0)) for key, c in row.items()]
    return goal.combined(parts, constant)


def _by_law(goal: _Goal) -> Proof:
    same = need(finiteness.alike(goal.context, goal.mean))
    other = _prove(goal.context, finiteness.other_side(same), goal.depth + 1, goal.effort)
    return logic(integrable(goal.mean), same, need(other))


def _by_symmetry(goal: _Goal) -> Proof | None:
    """With its signs flipped or its samples exchanged, it is a mean that is known to be finite."""
    if not any(flips.sign_groups(goal.context, goal.mean)) or not goal.known:
        return None
    for equations in flips.images(goal.context, goal.mean):
        image = _Goal(goal.context, right(equations[-1]), 0, goal.effort)
        for finite in goal.known:
            if goal.at(finite).op == goal.body.op:
                with suppress(Stuck):
                    laws = map(flips.finite_together, equations)
                    return logic(integrable(goal.mean), image.combined([(ONE, finite)]), *laws)
    return None


def _by_shape(goal: _Goal) -> Proof | None:
    """As the body is written."""
    match goal.body:
        case Term("add" | "neg" | "abs" | "max" | "min", args):
            parts = [(ONE, goal.part(arg)) for arg in args]
            return goal.dominated(parts, partial(derive, opaque=args))
        case Term("sum"):
            return goal.by_terms("integrable_sum", goal.mean)
        case Term("E", (f, sources, outcome)) if outcome == goal.x and not goal.mean.args[1:]:
            if not goal.moves(f) and not goal.moves(sources):
                finite = need(_prove(goal.context, make("E", f), goal.depth, goal.effort))
                return instance("integrable_conditional", f, sources, given=[finite])
    return None


def _by_maximum(goal: _Goal) -> Proof | None:
    """A supremum over a finite set is one of its terms, so the body is one term of a sum."""
    found = (a for a in all_atoms(goal.body) if a.op == "sup" and not goal.moves(a.args[0]))
    if (supremum := next(filter(goal.moves, found), None)) is None:
        return None
    domain, f = supremum.args
    (attained, equation), member = suprema.maximizer(goal.inside, supremum)
    inside = goal.inside.knowing([attained])

    def at_member(term: Term) -> Proof:
        if term == supremum:
            return equation
        if term.op in ("indicator", "if"):
            raise Stuck
        return rewritten(term, *(at_member(a) for a in term.args if supremum in unknowns(a)))

    same = at_member(goal.body)
    sizes = make("sum", domain, f.with_args((make("abs", put(goal.body, supremum, f.args[0])),)))
    parts = [(ONE, goal.part(sizes))]
    one = goals.by_rule(inside, "term_below_sum", sizes, member)
    return goal.dominated(
        parts, lambda c: derive(c, same, one, opaque=(*same.conclusion.args, sizes))
    )


def _by_bounded_factors(goal: _Goal) -> Proof | None:
    constant, factors = factored(right(goal.reduced))
    small = [pair for pair in factors if goal.size(product([pair]))]
    rest = product(pair for pair in factors if pair not in small)
    if rest == goal.body or (not small and constant == 1):
        return None
    scale, finite = product(small, constant), goal.part(rest)
    same = chain(goal.reduced, normal.by_ring(goal.inside, right(goal.reduced), scale * rest))
    size = need(goal.size(scale))
    bound = magnitude.bound_of(size)
    hidden = goal.body, scale, rest, bound
    return goal.dominated([(bound, finite)], lambda c: derive(c, same, size, opaque=hidden))


def _by_monomials(goal: _Goal) -> Proof | None:
    coefficients = linearity.combination(right(goal.reduced), goal.x)
    if list(coefficients) == [goal.body]:
        return None
    constant = coefficients.pop(ONE, ZERO)
    return goal.combined([(c, goal.part(term)) for term, c in coefficients.items()], constant)


def _by_independence(goal: _Goal) -> Proof | None:
    context, x, factors = goal.context, goal.x, mean_forms.factors_of(goal.body)
    laws = [] if goal.mean.args[1:] else declarations.declared(context, "independent")
    if laws and (found := mean_forms.as_product(context, goal.mean, x, factors)):
        finite = goal.by_terms("integrable_product", *found)
        return goal.combined([(ONE, finite)])
    for first, second in mean_forms.in_two(factors, x) if laws else ():
        functions = [binders.closed(goal.mean, x, t).args[0] for t in (first, second)]
        for law in laws:
            with suppress(Stuck):
                given = goal.part(first), goal.part(second)
                finite = goals.by_rule(context, "integrable_pair", law, *functions, given=given)
                return goal.combined([(ONE, finite)])
    return None


def _by_summands(goal: _Goal) -> Proof | None:
    """The other factors go inside a sum."""
    for factor, k in goal.factors:
        if factor.op == "sum" and k > 0 and factor != goal.body and not goal.moves(factor.args[0]):
            domain, f = factor.args
            inner = f.with_args((tidy(right(goal.reduced) / factor) * f.args[0],))
            mean = binders.closed(goal.mean, goal.x, make("sum", domain, inner))
            finite = goal.by_terms("integrable_sum", mean)
            return goal.combined([(ONE, finite)])
    return None


def _by_cases(goal: _Goal) -> Proof | None:
    for condition in goals.splits(goal.inside, right(goal.reduced)):
        cases = condition, no(condition)
        sides = [normal.normal(goal.inside.assuming(case), goal.body) for case in cases]
        if right(goal.reduced) in map(right, sides):
            continue
        parts = [(ONE, goal.part(right(side))) for side in sides]
        facts, hidden = map(discharge, cases, sides), (goal.body, *map(right, sides))
        return goal.dominated(parts, lambda c: derive(c, *facts, opaque=hidden))  # noqa: B023
    return None


def _by_squares(goal: _Goal, least: int = 0) -> Proof | None:
    """|a b| <= a^2 + b^2, where b may be 1."""
    single = [(f, 1 if k > 0 else -1) for f, k in goal.factors for _ in range(abs(k))]
    if not goal.known or not goal.depth or not 0 < len(single) <= limits.SQUARED_FACTORS:
        return None
    for size in range(least, len(single) // 2 + 1):
        for some in dict.fromkeys(combinations(single, size)):
            a = product(some)
            b = tidy(right(goal.reduced) / a)
            with suppress(Stuck):
                squares = (goal.part(t**2, min(1, goal.depth)) for t in (a, b))
                parts = [(ONE, finite) for finite in squares]
                same = chain(goal.reduced, normal.by_ring(goal.inside, right(goal.reduced), a * b))
                hidden = goal.body, a, b
                return goal.dominated(parts, lambda c: derive(c, same, opaque=hidden))  # noqa: B023
    return None


def _by_two_squares(goal: _Goal) -> Proof | None:
    """For a product of two variables, such as X[i]*X[j], nothing costlier need be tried first."""
    is_pair = [(f.op, k) for f, k in goal.factors] == [("symbol", 1)] * 2
    return _by_squares(goal, least=1) if is_pair else None


def _by_nearby_square(goal: _Goal) -> Proof | None:
    """v^2 <= 2 u^2 + 2 (v - u)^2, for a u whose square is known to be integrable."""
    roots = [(finite, u) for finite in goal.known if (u := _root(goal.at(finite))) is not None]
    if (v := _root(goal.body)) is None:
        return None
    for finite, u in roots:
        for gap in (v - u, v + u):
            with suppress(Stuck):
                parts = [(number(2), finite), (number(2), goal.part(gap**2, 0))]
                return goal.dominated(parts, partial(derive, opaque=(u, v)))
    return None


def _root(square: Term) -> Term | None:
    return square.args[0] if square.op == "pow" and square.args[1] == number(2) else None


def _by_comparison(goal: _Goal) -> Proof | None:
    """Facts put the body, or its absolute value, between integrable terms."""
    own, facts, parts = (goal.body, make("abs", goal.body)), [], []
    for fact in goal.inside.facts:
        sides = fact.conclusion.args if fact.conclusion.op in ("le", "lt", "eq") else ()
        if len(others := [side for side in sides if side not in own]) == 1:
            with suppress(Stuck):
                parts.append((ONE, goal.part(others[0])))
                facts.append(fact)
    if not any(goal.moves(goal.at(finite)) for _, finite in parts):
        return None
    facts += filter(None, [arithmetic.evident_sign(goal.inside.shallow(), goal.body)])
    hidden = goal.body, *(goal.at(finite) for _, finite in parts)

    def show(below: Term) -> Proof:
        proof = derive(below, *facts, opaque=hidden)
        premises = [fact.conclusion for fact in facts]
        follows = goal.context.effort.follows(premises, below, limits.Z3_QUICK, proof.args)
        return need(proof if follows else None)

    return goal.dominated(parts, show)


def _by_domination(goal: _Goal) -> Proof | None:
    """By 1 and the sum of all that is known to be integrable, as |X|^3 is by 1 + X^4."""
    variables = {symbol for symbol in goal.body.symbols if symbol.is_random}
    found = [finite for finite in goal.known if variables & finite.conclusion.symbols]
    if not (found or goal.effort) or not goal.depth:
        return None

    def show(below: Term) -> Proof:
        if hypotheses.samples(goal.inside.shallow(), below, wide=True).refute(below):
            raise Stuck
        return need(goals.deepening(goal.inside, below, goal.effort))

    return goal.dominated([(ONE, finite) for finite in found], show, ONE)


_DIRECT = (_by_instance, _by_bound, _by_symmetry, _by_known, _by_law)
_BY_PARTS = (
    *(_by_comparison, _by_nearby_square, _by_shape, _by_maximum, _by_bounded_factors),
    *(
        _by_independence,
        _by_summands,
        _by_two_squares,
        _by_domination,
        _by_monomials,
        _by_cases,
        _by_squares,
    ),
)


TABLE = Table([Method("finite mean", Stage.LOGIC, 20, _as_finite, ("integrable",))])
