"""Indeterminate forms, by the leading term of an expansion.

A term is written as a quotient of polynomials in two kinds of atoms. A scale is a positive exp(L):
a term that tends to oo, its iterated logarithms, or an exp whose argument does not converge. Any
other atom is a coefficient. Two products of scales are compared by the limit of the sum of their
L, which comes down to log(w)/w -> 0. Where the leading terms cancel, smooth functions of convergent
terms are expanded to a higher order by Taylor's theorem.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple, TypeVar

from theorems.kernel import Proof, Refused
from theorems.prover import limits, normal
from theorems.prover.algebra import Factors, Quotient, atoms_of, product, quotient, total
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    chain,
    changes,
    conditions_of,
    derive,
    flip,
    instance,
    left,
    logic,
    rewritten,
    right,
    same,
)
from theorems.terms.formulas import eq, le, lt
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, ZERO, Term, is_infinite, make, number
from theorems.theories.analysis.methods.combining import (
    BY_CASES,
    HYPERBOLIC,
    Laws,
    Sign,
    first,
    last_part,
)
from theorems.theories.analysis.methods.known import Limit, signed
from theorems.theories.analysis.methods.pointwise import once
from theorems.theories.analysis.methods.tails import Approach

T = TypeVar("T")
Powers = tuple[tuple[Term, int], ...]  # a product of scales


class Cancelled(Stuck):
    """The leading terms cancel at this order."""


class Leading(NamedTuple):
    """`equation` writes a term as a convergent one times a product of scales."""

    factor: Limit
    powers: Powers
    equation: Proof


def _ratio(top: Powers, bottom: Powers) -> Powers:
    above, below = dict(top), dict(bottom)
    powers = ((w, above.get(w, 0) - below.get(w, 0)) for w in above | below)
    return tuple((w, k) for w, k in powers if k)


def _by_orders(attempt: Callable[[int], T]) -> T:
    with suppress(Cancelled):
        return attempt(0)
    return first(partial(attempt, order) for order in range(1, limits.EXPANSION_ORDER + 1))


class Expansions(Laws):
    def __init__(self, context: Context, approach: Approach, depth: int, name: str = "x"):
        super().__init__(context, approach, depth, name)
        self.scales: dict[Term, Proof] = {}  # each with exp(L) == scale
        self.towers: dict[Term, tuple[Term, int]] = {}  # a scale is so many logs of a base

    def by_leading_term(self, term: Term) -> Limit:
        def attempt(order: int) -> Limit:
            factor, powers, equation = self.leading(term, order)
            scale = self.of_powers(powers)
            if scale.infinity and factor.value == ZERO:
                raise Cancelled
            return self.same(self.times(factor, scale), equation)

        return _by_orders(attempt)

    def signs(self, term: Term) -> Iterator[Callable[[], Sign]]:
        def attempt(order: int) -> Sign:
            if right(expansion := self.expanded(term, order)) == ZERO:
                return Sign(0, expansion)
            factor, powers, equation = self.leading(term, order)
            if factor.value == ZERO:
                raise Cancelled
            sign, proof = self.sign(self.term(factor))
            as_exp = self.exponential(powers)
            facts = proof, equation, as_exp, instance("exp_positive", *right(as_exp).args)
            opaque = term, *right(equation).args
            return Sign(sign, derive(lt(0, signed(term, sign)), *facts, opaque=opaque))

        yield from super().signs(term)
        if self.moves(term):
            yield partial(_by_orders, attempt)

    def ring(self, term: Term, result: Term, equations: Sequence[Proof] = ()) -> Proof:
        if term == result and not equations:
            return same(term)
        args = term, result, *(equation.conclusion for equation in equations)
        parts = min(term.size + result.size, limits.RING_PARTS)
        self.context.effort.spend(limits.RING_COST + limits.RING_PART_COST * parts)
        divisors = conditions_of("ring", *args)[len(equations) :]
        shown = (self.nonzero(divisor.args[0].args[0]) for divisor in divisors)
        return Proof("ring", eq(term, result), (*equations, *shown), args)

    def substituted(self, term: Term, equations: Sequence[Proof]) -> Proof:
        values = {left(equation): right(equation) for equation in equations}
        return self.ring(term, Quotient(term, values=values).term(), equations)

    @once
    def expanded(self, term: Term, order: int) -> Proof:
        found = (self.of_atom(atom, order) for atom in atoms_of(term))
        return self.substituted(term, list(filter(changes, found)))

    def then(self, equation: Proof, order: int) -> Proof:
        return chain(equation, self.expanded(right(equation), order))

    @once
    def of_atom(self, atom: Term, order: int) -> Proof:
        if not self.moves(atom):
            return normal.normal(self.context.shallow(), atom)
        if atom in self.scales or atom in self.found or atom in self.sizes:
            return same(atom)
        if atom == self.x and self.target is not None and not is_infinite(self.target):
            return self._near(atom, self.target)
        return first(self.expansions(atom, order))

    def expansions(self, atom: Term, order: int) -> Iterator[Callable[[], Proof]]:
        try:
            f, inner = self.unary(atom)
            taylor = self.taylor(f, inner, order)
        except (Stuck, Refused):
            pass
        else:
            yield partial(self._by_taylor, atom, inner, taylor, order)
            return
        match atom.op:
            case "exp":
                self.scales[atom] = same(atom)
                yield partial(same, atom)
            case "log":
                yield partial(self._logarithm, atom, order)
            case "pow" | "sqrt":
                yield lambda: self.then(self.as_exp(atom), order)
            case "floor" | "ceil":
                yield lambda: self.then(self._rounded(atom), order)
            case "atan":
                yield lambda: self.then(self.inverted(atom), order)
            case "factorial":
                yield lambda: self.then(self._by_stirling(atom), order)
            case op if op in HYPERBOLIC:
                yield lambda: self.then(instance("definition", atom), order)
            case op if op in BY_CASES:
                yield lambda: self.then(self.decided(atom), order)
                yield from [partial(self._size_of_leading, atom, order)] * (op == "abs")
        yield partial(self._by_its_limit, atom)
        yield partial(same, atom)

    def _by_taylor(self, atom: Term, inner: Limit, taylor: Proof, order: int) -> Proof:
        if not order:
            return same(atom)
        rest = self.simplified(Limit.of(taylor))
        self.found[self.term(rest)] = rest
        identity = logic(taylor.conclusion.args[0], taylor)
        at_inner = instance("specialize", identity.conclusion, self.term(inner), given=[identity])
        return self.then(at_inner, order)

    def _tower(self, scale: Term, base: Term, height: int) -> Proof:
        if height > limits.ITERATED_LOGS:
            raise Stuck
        self.scales[scale] = instance("exp_of_log", scale, given=[self.positive(scale)])
        self.towers[scale] = base, height
        return same(scale)

    def _by_its_limit(self, atom: Term) -> Proof:
        limit = self.limit(atom)
        if limit.infinity > 0:
            return self._tower(atom, atom, 0)
        if limit.infinity:
            size = make("abs", atom)
            self._tower(size, size, 0)
            return derive(eq(atom, -size), self.large(limit, 1), opaque=(atom,))
        if limit.value != ZERO or atom.op not in ("symbol", "entry"):
            raise Stuck
        return self._near(atom, ZERO)

    @once
    def _near(self, term: Term, point: Term) -> Proof:
        """A term that stays on one side of its limit differs from it by the inverse of a scale."""
        gap = term - point
        side = self.side() if term == self.x else self.searched_sign(gap)
        small = self.simplified(self.limit(gap))
        if small.value != ZERO:
            raise Stuck
        scale = make("abs", 1 / gap)
        self.found[scale] = self.above(scale, 1, self.inverse(small, side), [], (1 / gap,))
        self._tower(scale, scale, 0)
        goal = eq(term, point + signed(1 / scale, side.sign))
        equation = derive(goal, side.proof, opaque=(term, point))
        constants = (self.of_atom(atom, 0) for atom in atoms_of(point))
        return chain(equation, self.substituted(right(equation), list(filter(changes, constants))))

    def _logarithm(self, atom: Term, order: int) -> Proof:
        (arg,) = atom.args
        self.expanded(arg, order)
        if arg in self.towers:
            return self._tower(atom, self.towers[arg][0], self.towers[arg][1] + 1)

        def attempt(least: int) -> Proof:
            factor, powers, equation = self.leading(arg, max(order, least))
            if factor.value == ZERO:
                raise Cancelled
            c, as_exp = self.term(factor), self.exponential(powers)
            opaque = arg, *right(equation).args
            product = derive(eq(arg, c * right(as_exp)), equation, as_exp, opaque=opaque)
            values = {"u": arg, "c": c, "h": right(as_exp).args[0]}
            given = [self.positive(c), product]
            fact = by_lemma(self.inside, "log-of-a-multiple-of-exp", given, **values)
            return self.then(last_part(fact), order)

        return _by_orders(attempt)

    def _size_of_leading(self, atom: Term, order: int) -> Proof:
        """An absolute value, where a parameter leaves the sign open."""
        factor, powers, equation = self.leading(atom.args[0], order)
        if not powers:
            raise Stuck
        size, as_exp = make("abs", self.term(factor)), self.exponential(powers)
        self.found[size] = self.limit(size)
        facts = equation, as_exp, instance("exp_positive", *right(as_exp).args)
        opaque = *atom.args, *right(equation).args
        return self.then(derive(eq(atom, size * left(as_exp)), *facts, opaque=opaque), order)

    def _rounded(self, atom: Term) -> Proof:
        (arg,), facts = atom.args, self.brackets(atom)
        if not self.limit(arg).infinity:
            raise Stuck
        error = make("abs", atom - arg)
        self.sizes[error] = derive(le(make("abs", error), 1), *facts, opaque=(arg,))
        value = arg + (error if atom.op == "ceil" else -error)
        return derive(eq(atom, value), *facts, opaque=(arg,))

    def _by_stirling(self, atom: Term) -> Proof:
        """A factorial as an exp, with a bounded error in the exponent."""
        (n,), log = atom.args, partial(make, "log")
        if not is_integer(n):
            raise Stuck
        bounds = by_lemma(self.inside, "stirling-bounds", [self.holds(le(1, n))], n=n)
        main = n * log(n) - n + log(n) / 2
        error, opaque = make("abs", log(atom) - main), (n, atom)
        self.sizes[error] = derive(le(make("abs", error), 1), bounds, opaque=opaque)
        whole = instance("exp_of_log", atom, given=[logic(lt(0, atom), bounds)])
        exponent = derive(eq(log(atom), main + error), bounds, opaque=opaque)
        return chain(flip(whole), rewritten(left(whole), exponent))

    @once
    def exponential(self, powers: Powers) -> Proof:
        """A product of scales as one exp."""
        if not powers:
            return flip(instance("compute", make("exp", 0)))
        pairs = [(number(k), left(self.scales[w]).args[0]) for w, k in powers]
        exponent = make("add", *(k * log for k, log in pairs))
        parts = (part for pair in pairs for part in pair)
        split = instance("exp_of_sum", exponent, *parts, given=[same(exponent)])
        equations = [self.scales[w] for w, _ in powers if changes(self.scales[w])]
        return flip(chain(split, self.ring(right(split), product(powers), equations)))

    @once
    def of_powers(self, powers: Powers) -> Limit:
        term = product(powers)
        if not powers or term == powers[0][0]:
            return self.limit(term)
        rising = sorted(powers, key=lambda pair: pair[1])
        if [k for _, k in rising] == [-1]:
            return self.inverse(self.limit(powers[0][0]))
        if [k for _, k in rising] == [-1, 1] and self._in_one_tower(powers) < 0:
            return self._log_over(rising[1][0], rising[0][0])
        if all(w in self.towers for w, _ in powers):
            bases = {self.towers[w][0] for w, _ in powers}
            parts = (tuple(p for p in powers if self.towers[p[0]][0] == base) for base in bases)
            if len({self._in_one_tower(part) > 0 for part in parts}) > 1:
                raise Stuck  # nothing compares two unknown terms that tend to oo
        return self.rewritten(self.exponential(powers))

    def _log_over(self, log: Term, scale: Term) -> Limit:
        """An iterated logarithm of a scale, over that scale."""
        (arg,), term = log.args, log / scale
        if arg != scale:
            whole = self.times(self._log_over(log, arg), self._log_over(arg, scale))
            return self.same(whole, self.ring(term, self.term(whole)))
        large, opaque = self.limit(log), (log, scale)
        given = [
            derive(le(0, log), self.large(large, 1), opaque=opaque),
            self.scales[scale],
            derive(eq(term * scale, log), self.positive(scale), opaque=opaque),
        ]
        fact = by_lemma(self.inside, "logarithm-over-its-argument", given, v=log, w=scale, f=term)
        return self.below_inverse(term, large, [fact], (term, log))

    def _in_one_tower(self, powers: Powers) -> int:
        """The power of the fastest scale, if all are logarithms of one base, and else 0."""
        if not all(w in self.towers for w, _ in powers):
            return 0
        is_one = len({self.towers[w][0] for w, _ in powers}) == 1
        return min(powers, key=lambda pair: self.towers[pair[0]][1])[1] if is_one else 0

    def _faster(self, a: Powers, b: Powers) -> Powers:
        ratio = _ratio(b, a)
        return b if (self._in_one_tower(ratio) or self.of_powers(ratio).infinity) > 0 else a

    def _dominant(
        self, monomials: list[tuple[Fraction, Factors]]
    ) -> tuple[Limit, Powers, list[Powers]]:
        """A polynomial as a convergent term times its fastest scales, and the ratios to those."""
        groups: dict[Powers, list[Term]] = {}
        for constant, factors in monomials or [(Fraction(0), [])]:
            powers = tuple((atom, k) for atom, k in factors if atom in self.scales)
            others = ((atom, k) for atom, k in factors if atom not in self.scales)
            groups.setdefault(powers, []).append(product(others, constant))
        convergent = {}
        for powers, parts in groups.items():
            with suppress(Stuck):
                convergent[powers] = self.finite(total(parts))
        if not convergent:
            raise Stuck
        fastest = reduce(self._faster, convergent)

        def share(powers: Powers) -> Limit:
            ratio = _ratio(powers, fastest)
            if powers not in convergent:
                return self.squeezed(total(groups[powers]) * product(ratio))
            if not ratio:
                return convergent[powers]
            if (scale := self.of_powers(ratio)).infinity:
                raise Stuck
            return self.times(convergent[powers], scale)

        factor = reduce(self.plus, map(share, groups))
        ratios = [_ratio(powers, fastest) for powers in convergent if powers != fastest]
        return self._kept(factor), fastest, ratios

    def _kept(self, limit: Limit) -> Limit:
        if (term := self.term(limit)).op in ("add", "mul"):
            self.found[term] = limit
        return limit

    @once
    def leading(self, term: Term, order: int) -> Leading:
        expansion = self.expanded(term, order)
        for _ in range(limits.REEXPANSIONS):
            q = quotient(right(expansion))
            (top, above, tops), (bottom, below, bottoms) = (
                self._dominant(q.monomials(polynomial)) for polynomial in (q.top, q.bottom)
            )
            # Scales that grow alike cancel too: their ratio is the exp of a convergent term.
            ratios = [*tops * (top.value == ZERO), *bottoms * (bottom.value == ZERO)]
            alike = [r for r in ratios if order and self.of_powers(r).value != ZERO]
            if not alike:
                break
            split = self.term(top) * product(above) / (self.term(bottom) * product(below))
            equations = [self.then(self.exponential(ratio), order) for ratio in alike]
            split_up = self.ring(right(expansion), split)
            expansion = chain(expansion, split_up, self.substituted(split, equations))
        else:
            raise Stuck
        if bottom.value == ZERO:
            raise Cancelled
        factor = (
            top if self.term(bottom) == ONE else self._kept(self.times(top, self.inverse(bottom)))
        )
        powers = _ratio(above, below)
        split_up = self.ring(right(expansion), self.term(factor) * product(powers))
        return Leading(factor, powers, chain(expansion, split_up))
