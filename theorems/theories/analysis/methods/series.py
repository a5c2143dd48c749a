"""The sum of a series, or that it converges or diverges. A series is the limit of partial sums."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from theorems.kernel import Proof
from theorems.prover import goals, normal
from theorems.prover.algebra import factored, product, quotient, signed_terms, tidy, total
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, logic, right
from theorems.terms.binding import apply, mentions_first, shift
from theorems.terms.formulas import eq, every, function, le
from theorems.terms.functions import is_integer
from theorems.terms.term import INTEGERS, ONE, ZERO, Sort, Term, make, number
from theorems.theories.analysis.filters import UPWARD
from theorems.theories.analysis.methods import known
from theorems.theories.analysis.methods.combining import first
from theorems.theories.analysis.methods.comparisons import Comparisons
from theorems.theories.analysis.methods.known import Limit
from theorems.theories.analysis.methods.tails import Approach

ALONG = Approach(INTEGERS, UPWARD)


class Series(NamedTuple):
    start: Term
    summand: Term

    @classmethod
    def of(cls, approach: Approach, sums: Term) -> Series | None:
        match sums.args[0]:
            case Term("sum", (Term("range", (start, Term("bound", _, 0))), summand)):
                if approach == ALONG and not (mentions_first(start) or mentions_first(summand)):
                    return cls(shift(start, -1), shift(summand, -1))
        return None

    @classmethod
    def at(cls, term: Term) -> Series | None:
        """Of a limit, or of the claim that it exists."""
        is_limit = term.op in ("lim", "converges")
        return cls.of(Approach.of(term), term.args[1]) if is_limit else None

    def up_to(self, n: Term) -> Term:
        return make("sum", make("range", self.start, n), self.summand)

    @property
    def sums(self) -> Term:
        return function(Sort.INTEGER, self.up_to, "N")


def known_series(context: Context) -> list[tuple[Series, Limit]]:
    finite = (limit for limit in known.stated_limits(context) if not limit.infinity)
    return [(s, limit) for limit in finite if (s := Series.of(limit.approach, limit.function))]


def converges(limit: Limit) -> Proof:
    return logic(limit.proof.conclusion.args[0], limit.proof)


def from_another_index(context: Context, series: Series, limit: Limit, start: Term) -> Limit:
    values = {"a": series.summand, "m": series.start, "p": start, "A": limit.value}
    found = Limit.of(by_lemma(context, "series-from-another-index", [limit.proof], **values))
    with suppress(Stuck):
        return known.valued(found, normal.normal(context, found.value))
    return found


def bounds_on_weights(context: Context) -> list[Proof]:
    """That each of some nonnegative weights is at most what is given for their total."""

    def bound(total: Proof, series: Series) -> Proof | None:
        limit, most = total.conclusion.args

        def of_one(inside: Context, goal: Term) -> Proof:
            assert inside.variable is not None
            values = {"a": series.summand, "m": series.start, "n": inside.variable}
            below = by_lemma(inside, "term-below-series", **values)
            return derive(goal, below, total, opaque=(limit, most))

        indices, hint = make("onward", series.start), series.summand.hint
        goal = every(indices, lambda k: le(apply(series.summand, k), most), hint)
        with suppress(Stuck), context.effort.on_the_side():
            return None if goal in context.known else goals.for_all(context, goal, of_one)
        return None

    facts = (fact for fact in context.facts if fact.conclusion.op in ("le", "lt", "eq"))
    totals = ((fact, Series.at(fact.conclusion.args[0])) for fact in facts)
    weights = (
        (fact, series)
        for fact, series in totals
        if series and series.summand.args[0].op == "symbol" and not fact.conclusion.args[1].args
    )
    return [p for pair in weights if (p := context.once(("weights", *pair), partial(bound, *pair)))]


class _Summing:
    """The tail's variable stands for the index too."""

    def __init__(self, tail: Comparisons, series: Series):
        self.tail, self.context, self.series = tail, tail.context, series
        self.term, self.start = tail.at(series.summand), series.start

    def ways(self) -> Iterator[Callable[[], Limit]]:
        """Those that give a value come first."""
        others = known_series(self.context)
        for other, limit in others:
            if other.summand == self.series.summand:
                yield partial(from_another_index, self.context, other, limit, self.start)
        for other, _ in others:
            yield partial(self.as_multiple, self.tail.at(other.summand))
        yield from (self.geometric, self.telescoping, self.by_parts)
        for other, limit in others:
            yield partial(self.below_known, other, limit)
        yield from (self.below_power, self.above_harmonic)

    def sum_of(self, term: Term) -> Limit:
        series = Series(self.start, self.tail.function(term))
        return self.tail.finite(series.up_to(self.tail.x))

    def lemma(self, name: str, *given: Proof, **values: Term) -> Proof:
        with self.context.effort.on_the_side():
            return by_lemma(self.context, name, given, 1, m=self.start, **values)

    def next(self, term: Term) -> Term:
        return apply(self.tail.function(term), self.tail.x + 1)

    def linear(self, s: Term, a: Term, t: Term, b: Term) -> Limit:
        first, second = self.sum_of(a), self.sum_of(b)
        functions = {
            "a": self.tail.function(a),
            "b": self.tail.function(b),
            "c": self.series.summand,
        }
        values = {"s": s, "t": t, "A": first.value, "B": second.value, **functions}
        return Limit.of(self.lemma("series-is-linear", first.proof, second.proof, **values))

    def as_multiple(self, other: Term) -> Limit:
        if other == self.term or self.tail.moves(factor := tidy(self.term / other)):
            raise Stuck
        return self.linear(factor, other, ZERO, other)

    def by_parts(self) -> Limit:
        constant, factors = factored(self.term)
        moving = [(factor, k) for factor, k in factors if self.tail.moves(factor)]
        if len(parts := signed_terms(self.term)) < 2 and (constant != 1 or moving != factors):
            return self.as_multiple(product(moving))
        if len(parts) < 2:
            q = quotient(self.term)
            parts = [tidy(product(f, c) / q.expanded(q.bottom)) for c, f in q.monomials(q.top)]
        if len(parts) < 2:
            raise Stuck
        return self.linear(ONE, parts[0], ONE, total(parts[1:]))

    def ratio(self, term: Term) -> Term:
        """A guess of each term over the one before, where that is constant. Raises Stuck."""
        match term:
            case _ if not self.tail.moves(term):
                return ONE
            case Term("mul" | "div", parts):
                return make(term.op, *map(self.ratio, parts))
            case Term("neg", (inner,)):
                return self.ratio(inner)
            case Term("pow", (base, power)) if not self.tail.moves(power):
                return self.ratio(base) ** power
            case Term("pow" | "exp", (*base, power)) if not any(map(self.tail.moves, base)):
                if not self.tail.moves(step := tidy(self.next(power) - power)):
                    return make(term.op, *base, step)
        raise Stuck

    def geometric(self) -> Limit:
        q = tidy(self.ratio(self.term))
        return Limit.of(self.lemma("series-with-a-constant-ratio", a=self.series.summand, q=q))

    def antidifferences(self) -> Iterator[Term]:
        """Guesses of b, with each term b(k) - b(k + 1)."""
        x, (_, factors) = self.tail.x, factored(self.term)
        for guess in (*signed_terms(self.term), *(self.term * f for f, k in factors if k < 0)):
            if (step := tidy(guess - self.next(guess))) != ZERO:
                factor = tidy(self.term / step)
                if not self.tail.moves(factor):
                    yield tidy(factor * guess)
        # A polynomial p times powers of q: b has the polynomial r with r(k) - q r(k + 1) == p(k).
        powers = product((f, k) for f, k in factors if x not in quotient(f).atoms)
        q, polynomial, rest = tidy(self.ratio(powers)), tidy(self.term / powers), ZERO
        if q != ONE and quotient(polynomial).bottom.is_one():
            for _ in range(max(quotient(polynomial).powers_of(x)) + 1):
                rest = tidy((polynomial + q * (self.next(rest) - rest)) / (1 - q))
            yield rest * powers

    def telescoping(self) -> Limit:
        def by(b: Term) -> Limit:
            end = self.tail.finite(self.next(b))
            values = {"a": self.series.summand, "b": self.tail.function(b), "L": end.value}
            return Limit.of(self.lemma("telescoping-series", end.proof, **values))

        return first(partial(by, b) for b in self.antidifferences())

    def convergent(
        self,
        name: str,
        given: list[Proof],
        facts: list[Proof],
        opaque: tuple[Term, ...],
        **values: Term,
    ) -> Limit:
        proof = self.tail.lemma(
            name, given, facts, opaque, a=self.series.summand, m=self.start, **values
        )
        return known.finite(self.context, logic(ALONG.around("converges", self.series.sums), proof))

    def below_known(self, other: Series, limit: Limit) -> Limit:
        """Each term is at most a known series' in size, or else a bounded multiple of that."""
        tail, b, size = self.tail, self.tail.at(other.summand), make("abs", self.term)
        values = {"b": other.summand, "p": other.start}
        with suppress(Stuck):
            given = [converges(limit), tail.close(tail.searched(le(size, b)))]
            return self.convergent("series-dominated", given, [], (), **values)
        for term in (self.term, *tail.bounds(self.term)):
            with suppress(Stuck):
                if not tail.unknowns(term) & tail.unknowns(b):
                    continue
                rest, below = tidy(term / b), tail.searched(le(size, make("abs", term)))
                largest = tail.finite(right(tail.size(rest)))
                c = make("abs", largest.value) + 1
                opaque: tuple[Term, ...] = rest, tail.term(largest), largest.value
                bounded = derive(
                    le(make("abs", rest), c), tail.size(rest), tail.near(largest, 1), opaque=opaque
                )
                facts = [below, bounded, tail.searched(eq(term, rest * b)), tail.holds(le(0, b))]
                opaque = self.term, term, rest, b, c
                return self.convergent(
                    "series-below-a-multiple", [converges(limit)], facts, opaque, c=c, **values
                )
        raise Stuck

    def exponents(self) -> Iterator[Term]:
        yield number(2)
        size, log = right(self.tail.size(self.term)), partial(make, "log")
        yield tidy((1 - self.tail.finite(log(size) / log(self.tail.x)).value) / 2)

    def below_power(self) -> Limit:
        tail, x = self.tail, self.tail.x

        def by(p: Term) -> Limit:
            above_one, size = tail.constant(make("lt", 1, p)), tail.size(self.term)
            small = tail.finite(right(size) * x**p)
            c = make("abs", small.value) + 1
            facts = [size, tail.near(small, 1), tail.positive(x), tail.positive(x**p)]
            opaque = self.term, right(size), x**p, small.value
            return self.convergent("series-below-a-power", [above_one], facts, opaque, p=p, c=c)

        return first(partial(by, p) for p in self.exponents())

    def above_harmonic(self) -> Limit:
        tail = self.tail
        sign, least, proof = tail.away(tail.limit(tail.x * self.term))
        if sign < 0:
            raise Stuck
        values = {"a": self.series.summand, "m": self.start, "c": least}
        passes = tail.lemma("series-above-the-harmonic-series", [tail.close(proof)], **values)
        return tail.infinite(self.series.up_to(tail.x), 1, passes)


def ways(tail: Comparisons, term: Term) -> Iterator[Callable[[], Limit]]:
    """Of partial sums, of the tails of a series, and of its terms."""
    context, function = tail.context, tail.function(term)
    if series := Series.of(tail.approach, function):
        yield from _Summing(tail, series).ways()
        return

    def whole(series: Series) -> Limit:
        plain = type(tail)(context, ALONG, tail.depth)
        return plain.limit(series.up_to(plain.x))

    def vanishing(name: str, series: Series, limit: Limit, index: Term) -> Limit:
        if limit.infinity:
            raise Stuck
        found = Limit.of(
            by_lemma(context, name, [converges(limit)], a=series.summand, m=series.start)
        )
        found = found if found.approach == ALONG else known.widened(context, found, tail.depth)
        return tail.composed(found, index)

    match term:
        case Term("sum", (Term("range", (start, end)), summand)):
            if not (tail.moves(start) or tail.moves(summand)) and is_integer(end):
                yield lambda: tail.composed(whole(Series(start, summand)), end)
        case Term("lim") if (rest := Series.at(term)) and not tail.moves(rest.summand):
            starts = (s.start for s, _ in known_series(context) if s.summand == rest.summand)
            longer = Series(next(starts, ONE), rest.summand)
            yield lambda: vanishing("series-tail-vanishes", longer, whole(longer), rest.start)
    for series, limit in known_series(context):
        if (index := tail.argument(series.summand, term)) is not None and is_integer(index):
            yield partial(vanishing, "series-terms-vanish", series, limit, index)
