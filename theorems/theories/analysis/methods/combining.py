"""The limit of a term from the limits of its parts, where those settle it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple, TypeVar

from theorems.kernel import Proof, Refused
from theorems.kernel.rules import SCHEMAS
from theorems.prover import arithmetic, goals, limits, normal
from theorems.prover.algebra import atoms_of
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import Stuck, assume, chain, derive, flip, instance, logic, need, right
from theorems.terms.formulas import eq, function, le, lt, member, no, nonzero
from theorems.terms.functions import functions, is_integer
from theorems.terms.term import INFINITY, ONE, TRUE, ZERO, Operand, Sort, Term, lift, make, number
from theorems.theories.analysis.filters import target_of
from theorems.theories.analysis.methods import tails
from theorems.theories.analysis.methods.known import Limit, signed, valued
from theorems.theories.analysis.methods.pointwise import Tail, once
from theorems.theories.analysis.methods.tails import Approach
from theorems.theories.reals.methods.magnitude import bound_of, magnitude

T = TypeVar("T")
_HALF = number(Fraction(1, 2))
HYPERBOLIC = ("sinh", "cosh", "tanh")
BY_CASES = ("abs", "max", "min", "sign", "if", "indicator")


class Sign(NamedTuple):
    """`proof` says that the term or its opposite is positive, or that the term is 0."""

    sign: int
    proof: Proof


def first(ways: Iterable[Callable[[], T]]) -> T:
    for way in ways:
        with suppress(Stuck, Refused):
            return way()
    raise Stuck


class Laws(Tail):
    def __init__(self, context: Context, approach: Approach, depth: int, name: str = "x"):
        super().__init__(context, approach, depth, name)
        self.target = target_of(approach.growing)
        self.found: dict[Term, Limit] = {}  # the limits of terms that the search itself has made
        self.sizes: dict[Term, Proof] = {}  # and bounds on the size of such terms

    def term(self, limit: Limit) -> Term:
        return self.at(limit.function)

    @once
    def _limit(self, term: Term) -> Limit:
        if not self.moves(term):
            return self.simplified(Limit.of(self.lemma("limit-of-a-constant", c=term)))
        return self.simplified(first(self.ways(term)))

    def limit(self, term: Term) -> Limit:
        return self.found.get(term) or self._limit(term)

    def finite(self, term: Term) -> Limit:
        if (limit := self.limit(term)).infinity:
            raise Stuck
        return limit

    def ways(self, term: Term) -> Iterator[Callable[[], Limit]]:
        if term == self.at(self.approach.growing):
            yield self._growing
        if term == self.x and self.target is not None:
            yield self.of_variable
        elif self.target is not None and INFINITY not in self.target.subterms():
            yield lambda: self.smooth(self.function(term), self.finite(self.x))
        yield lambda: self.smooth(*self.unary(term))
        if law := _LAWS.get(term.op):
            yield partial(law, self, term)
        if term.op in BY_CASES:
            yield lambda: self.rewritten(self.decided(term))

    def simplified(self, limit: Limit) -> Limit:
        if not limit.infinity and limit.value.args:
            with suppress(Stuck):
                return valued(limit, normal.normal(self.context.shallow(), limit.value))
        return limit

    def same(self, known: Limit, equation: Proof) -> Limit:
        """The limit of the left side, where `known` is that of the right."""
        term, other = sides = equation.conclusion.args
        if term == other:
            return known
        if known.infinity:
            return self.above(term, known.infinity, known, [equation], sides)
        given = [known.proof, self.close(equation)]
        return Limit.of(self.lemma("limit-of-equals", given, f=term, h=other, L=known.value))

    def rewritten(self, equation: Proof) -> Limit:
        return self.same(self.limit(right(equation)), equation)

    def infinite(self, term: Term, sign: int, proof: Proof) -> Limit:
        return Limit(self.function(term), signed(INFINITY, sign), proof)

    def above(
        self,
        term: Term,
        sign: int,
        known: Limit,
        facts: list[Proof],
        opaque: tuple[Term, ...],
        factor: Operand = 1,
        offset: Operand = 0,
    ) -> Limit:
        """By the `facts`, its size is at least `factor` times the known one, plus `offset`."""
        f, u = signed(term, sign), signed(self.term(known), known.infinity)
        positive = [derive(lt(0, factor))] if lift(factor).op == "number" else []
        given, values = [known.proof, *positive], {"f": f, "u": u, "c": factor, "b": offset}
        return self.infinite(
            term, sign, self.lemma("infinite-by-comparison", given, facts, opaque, **values)
        )

    def below_inverse(
        self, term: Term, known: Limit, facts: list[Proof], opaque: tuple[Term, ...]
    ) -> Limit:
        """The limit 0, if by the `facts` the term times the known infinite one is at most 1."""
        u = signed(self.term(known), known.infinity)
        return Limit.of(
            self.lemma("limit-below-a-reciprocal", [known.proof], facts, opaque, f=term, u=u)
        )

    def large(self, limit: Limit, bound: Operand) -> Proof:
        return self.use(instance("specialize", limit.proof.conclusion, bound, given=[limit.proof]))

    def near(self, limit: Limit, distance: Operand) -> Proof:
        values = {"f": limit.function, "L": limit.value, "eps": distance}
        return self.use(self.lemma("limit-is-near", [limit.proof], **values))

    def away(self, limit: Limit) -> tuple[int, Term, Proof]:
        """The sign s of a limit that is not 0, some c > 0, and that c <= s*term."""
        if limit.infinity:
            return limit.infinity, ONE, self.large(limit, 1)
        term, (sign, _) = self.term(limit), self.sign(limit.value)
        if not sign:
            raise Stuck
        half = signed(limit.value, sign) / 2
        goal = le(half, signed(term, sign))
        return sign, half, derive(goal, self.near(limit, half), opaque=(term, limit.value))

    def taylor(self, f: Term, inner: Limit, order: int) -> Proof:
        args = self.approach.around("lim", inner.function), f, inner.value, number(order)
        *known, is_smooth = SCHEMAS["taylor_limit"](*args)[0]
        given = [logic(part, inner.proof) for part in known]
        if is_smooth != TRUE:
            given.append(logic(is_smooth, *map(self.constant, conjuncts(is_smooth))))
        return instance("taylor_limit", *args, given=given)

    def smooth(self, f: Term, inner: Limit) -> Limit:
        return Limit.of(self.taylor(f, inner, 0))

    def unary(self, term: Term) -> tuple[Term, Limit]:
        """A term as a function of the one argument that moves, and that one's finite limit."""
        moving = {arg for arg in term.args if self.moves(arg)}
        if len(moving) != 1 or (term.op not in functions() and term.op != "symbol"):
            raise Stuck
        f = function(
            Sort.REAL, lambda y: term.with_args(tuple(y if a in moving else a for a in term.args))
        )
        return f, self.finite(*moving)

    @once
    def _growing(self) -> Limit:
        term = self.at(self.approach.growing)
        return self.infinite(term, 1, self.lemma("growing-function-is-infinite"))

    @once
    def of_variable(self) -> Limit:
        assert self.target is not None
        growing, point = self._growing(), self.target
        if point == -INFINITY:
            return self.infinite(self.x, -1, growing.proof)
        gap = self.below_inverse(self.x - point, growing, [], (point,))
        shifted = self.smooth(function(Sort.REAL, lambda y: y + point), gap)
        shifted = valued(shifted, derive(eq(shifted.value, point), opaque=(point,)))
        return self.same(shifted, derive(eq(self.x, self.term(shifted)), opaque=(point,)))

    def law(self, name: str, a: Limit, b: Limit) -> Limit:
        values = {"u": a.function, "U": a.value, "v": b.function, "V": b.value}
        return self.simplified(Limit.of(self.lemma(name, [a.proof, b.proof], **values)))

    def plus(self, a: Limit, b: Limit) -> Limit:
        if not (a.infinity or b.infinity):
            return self.law("limit-of-a-sum", a, b)
        parts = self.term(a), self.term(b)
        a, b = (a, b) if a.infinity else (b, a)
        if b.infinity == -a.infinity:
            raise Stuck
        total = make("add", *parts)
        if b.infinity:
            return self.above(total, a.infinity, a, [self.large(b, 1)], parts)
        least = signed(b.value, a.infinity) - 1
        return self.above(total, a.infinity, a, [self.near(b, 1)], (*parts, b.value), 1, least)

    def times(self, a: Limit, b: Limit) -> Limit:
        if not (a.infinity or b.infinity):
            return self.law("limit-of-a-product", a, b)
        parts = self.term(a), self.term(b)
        a, b = (a, b) if a.infinity else (b, a)
        sign, least, proof = self.away(b)
        facts, opaque = [proof, self.large(a, 1)], (*parts, least)
        return self.above(make("mul", *parts), sign * a.infinity, a, facts, opaque, least)

    def inverse(self, limit: Limit, side: Sign | None = None) -> Limit:
        term = self.term(limit)
        if limit.infinity:
            return self.below_inverse(1 / term, limit, [self.large(limit, 1)], (term,))
        if limit.value != ZERO:
            return self.simplified(self.smooth(function(Sort.REAL, lambda y: 1 / y), limit))
        sign, proof = side or self.sign(term)
        if not sign:
            raise Stuck
        small = self.simplified(self.opposite(limit)) if sign < 0 else limit
        values = {"f": signed(1 / term, sign), "u": small.function}
        large = self.lemma("infinite-reciprocal", [small.proof], [proof], (term,), **values)
        return self.infinite(1 / term, sign, large)

    def opposite(self, limit: Limit) -> Limit:
        term = self.term(limit)
        if limit.infinity:
            return self.above(-term, -limit.infinity, limit, [], (term,))
        return self.smooth(function(Sort.REAL, Term.__neg__), limit)

    def _folded(self, term: Term) -> Limit:
        join = self.plus if term.op == "add" else self.times
        whole = reduce(join, map(self.limit, term.args))
        return self.same(whole, derive(eq(term, self.term(whole)), opaque=term.args))

    def _of_quotient(self, term: Term) -> Limit:
        top, bottom = map(self.limit, term.args)
        if top.value == bottom.value == ZERO or (top.infinity and bottom.infinity):
            raise Stuck
        if term.args[0] == ONE:
            return self.inverse(bottom)
        whole = self.times(top, self.inverse(bottom))
        equation = derive(eq(term, self.term(whole)), self.nonzero(term.args[1]), opaque=term.args)
        return self.same(whole, equation)

    def _of_exp(self, term: Term) -> Limit:
        (arg,), inner = term.args, self.limit(*term.args)
        if not inner.infinity:
            raise Stuck
        if inner.infinity > 0:
            fact = by_lemma(self.inside, "exp-above-its-argument", x=arg)
            return self.above(term, 1, inner, [fact], (arg,))
        opposite = derive(eq(-arg, -arg), opaque=(arg,))
        fact = by_lemma(self.inside, "exp-times-a-large-number", [opposite], u=-arg, v=arg)
        return self.below_inverse(term, inner, [fact], (arg,))

    def _of_log(self, term: Term) -> Limit:
        (arg,), inner = term.args, self.limit(*term.args)
        if inner.infinity > 0:
            sign, equation = 1, instance("exp_of_log", arg, given=[self.positive(arg)])
        elif inner.value == ZERO and self.unknowns(arg):
            sign, inside, inner = -1, self.inside.knowing([self.positive(arg)]), self.inverse(inner)
            equation = need(normal.equal(inside, make("exp", -term), 1 / arg))
        else:
            raise Stuck
        given, values = (
            [inner.proof, self.close(equation)],
            {"f": signed(term, sign), "u": inner.function},
        )
        return self.infinite(term, sign, self.lemma("infinite-logarithm", given, **values))

    def as_power(self, root: Term) -> Proof:
        (arg,) = root.args
        known = instance("square_root", arg, given=[self.holds(le(0, arg))])
        return flip(logic(eq(arg**_HALF, root), known))

    def as_exp(self, term: Term) -> Proof:
        """A root or a power of a positive term."""
        base = self.positive(term.args[0])
        if term.op == "sqrt":
            return chain(self.as_power(term), self.as_exp(term.args[0] ** _HALF))
        return instance("power_by_exp", *term.args, given=[base])

    def _of_power(self, term: Term) -> Limit:
        base, power = term.args if term.op == "pow" else (*term.args, _HALF)

        def at_an_end() -> Limit:
            if self.moves(power):
                raise Stuck
            inner, facts = self.finite(base), [self.constant(lt(0, power)), self.holds(le(0, base))]
            name = "limit-of-a-square-root" if term.op == "sqrt" else "limit-of-a-power"
            values = {"f": term, "u": base, "U": inner.value, "p": power}
            return Limit.of(self.lemma(name, [inner.proof], facts, (base, power), **values))

        if power.op == "number" and is_integer(power):
            raise Stuck
        return first([at_an_end, lambda: self.rewritten(self.as_exp(term))])

    def _of_extreme(self, term: Term) -> Limit:
        """Of abs, max and min."""
        sign = -1 if term.op == "min" else 1
        for arg in term.args:
            with suppress(Stuck):
                inner = self.limit(arg)
                if inner.infinity == sign or (inner.infinity and term.op == "abs"):
                    return self.above(term, sign, inner, [], term.args)
        parts = [self.finite(arg) for arg in term.args]
        parts = parts if parts[1:] else [*parts, self.opposite(*parts)]
        if sign > 0:
            whole = self.law("limit-of-a-maximum", *parts)
        else:
            whole = self.opposite(self.law("limit-of-a-maximum", *map(self.opposite, parts)))
        values = tuple(self.finite(arg).value for arg in term.args)
        with suppress(Stuck):
            whole = valued(whole, self.constant(eq(whole.value, term.with_args(values))))
        return self.same(whole, derive(eq(term, self.term(whole)), opaque=term.args))

    def inverted(self, term: Term) -> Proof:
        """The atan of a term that tends to oo or -oo, by that of its inverse."""
        (arg,), sign = term.args, self.limit(*term.args).infinity
        if not sign:
            raise Stuck
        side = derive(lt(0, arg) if sign > 0 else lt(arg, 0), self.sign(arg).proof, opaque=(arg,))
        name = "atan-of-a-positive-number" if sign > 0 else "atan-of-a-negative-number"
        return last_part(by_lemma(self.inside, name, [side, self.nonzero(arg)], x=arg))

    def brackets(self, term: Term) -> list[Proof]:
        """What places a floor or a ceiling within 1 of its argument."""
        if term.op == "floor":
            return [instance("floor_brackets", *term.args)]
        return [instance("definition", term), instance("floor_brackets", -term.args[0])]

    def _of_rounding(self, term: Term) -> Limit:
        if not (inner := self.limit(*term.args)).infinity:
            raise Stuck
        return self.above(term, inner.infinity, inner, self.brackets(term), term.args, 1, -1)

    @once
    def decided(self, term: Term) -> Proof:
        """The case that a piecewise term is in, eventually."""
        cases: list[tuple[Term, Operand]]
        match term:
            case Term("abs", (u,)):
                cases = [(le(0, u), u), (le(u, 0), -u)]
            case Term("sign", (u,)):
                cases = [(le(0, u), 1), (lt(u, 0), -1)]
            case Term("max" | "min", (u, v)):
                cases = [
                    *zip(
                        (le(v, u), le(u, v)), (u, v)[:: 1 if term.op == "max" else -1], strict=True
                    )
                ]
            case _:
                test, *branches = term.args
                cases = [*zip((test, no(test)), branches or (ONE, ZERO), strict=True)]

        def case(condition: Term, value: Operand) -> Proof:
            sides = (side for relation in tails.relations(condition) for side in relation.args)
            numbers = term.args[term.op in ("if", "indicator") :]
            return derive(eq(term, value), self.holds(condition), opaque=(*sides, *numbers))

        return first(partial(case, *pair) for pair in cases)

    @once
    def size(self, term: Term) -> Proof:
        """abs(term) <= h, where h has none of the term's parts that oscillate or may be 0."""

        def at_most(bound: Term, *facts: Proof) -> Proof:
            sides = (fact.conclusion.args[1] for fact in facts if fact.conclusion.op == "le")
            return derive(le(make("abs", term), bound), *facts, opaque=(*term.args, *sides))

        if term in self.sizes:
            return self.sizes[term]
        match term:
            case _ if not self.moves(term):
                pass
            case Term("mul", (a, b, c, *more)):
                inner = self.size(make("mul", a * b, c, *more))
                if not _is_itself(inner):
                    return at_most(right(inner), inner)
            case Term("add" | "mul" | "neg" | "abs", args):
                parts = [self.size(arg) for arg in args]
                if not all(map(_is_itself, parts)):
                    return at_most(
                        make("mul" if term.op == "mul" else "add", *map(right, parts)), *parts
                    )
            case Term("div", (top, bottom)):
                if not _is_itself(inner := self.size(top)):
                    return at_most(right(inner) / make("abs", bottom), inner, self.nonzero(bottom))
            case Term("pow", (base, Term("number", _, k))) if k in range(2, limits.MAGNITUDE_POWER):
                if not _is_itself(inner := self.size(make("mul", *[base] * int(k)))):
                    return at_most(right(inner), inner)
            case Term("pow", (base, n)) if not self.moves(base) and is_integer(n):
                with suppress(Stuck):
                    self.positive(base)
                    return _itself(term)
                for larger in ((1 + make("abs", base)) / 2, 1 + make("abs", base)):
                    with suppress(Stuck):
                        given = [self.constant(le(make("abs", base), larger)), self.holds(le(0, n))]
                        fact = by_lemma(
                            self.inside, "power-below-a-larger-base", given, q=base, r=larger, n=n
                        )
                        return last_part(fact)
            case _ if term.op not in ("exp", "log", "sqrt", "pow", "factorial") and term != self.x:
                with suppress(Stuck):
                    return self.size_by_facts(term)
                with suppress(Stuck):
                    self.limit(term)
                    return _itself(term)
                with suppress(Stuck), self.context.effort.on_the_side():
                    fact = magnitude(self.far(), term, frozenset([self.x.data]))
                    goal = le(make("abs", term), bound_of(fact))
                    return derive(goal, fact, opaque=(term, bound_of(fact)))
        return _itself(term)

    def size_by_facts(self, term: Term) -> Proof:
        raise Stuck

    def squeezed(self, term: Term) -> Limit:
        """The limit 0, by a bound on the size."""
        if _is_itself(size := self.size(term)) or (bound := self.finite(right(size))).value != ZERO:
            raise Stuck
        opaque = term, right(size)
        return Limit.of(
            self.lemma("squeeze", [bound.proof], [size], opaque, f=term, h=bound.function, L=0)
        )

    def signs(self, term: Term) -> Iterator[Callable[[], Sign]]:
        def by_limit() -> Sign:
            limit = self.limit(term)
            sign, _, proof = self.away(limit)
            facts = [] if limit.infinity else [self.sign(limit.value).proof]
            opaque = (term,) if limit.infinity else (term, limit.value)
            return Sign(sign, derive(lt(0, signed(term, sign)), proof, *facts, opaque=opaque))

        if term.op == "exp":
            yield lambda: Sign(1, instance("exp_positive", *term.args))
        if self.moves(term):
            yield by_limit

    def searched_sign(self, term: Term) -> Sign:
        if term.op == "number":
            sign = (term.data > 0) - (term.data < 0)
            return Sign(sign, derive(lt(0, signed(term, sign)) if sign else eq(term, 0)))
        if self.moves(term) and not self.unknowns(term) and self.approach.domain.op != "filter":
            raise Stuck
        self._refuse_own(term)
        show = self.searched if self.moves(term) else self.constant
        return first(partial(lambda s: Sign(s, show(lt(0, signed(term, s)))), s) for s in (1, -1))

    @once
    def side(self) -> Sign:
        """That of the point on which the set lies."""
        assert self.target is not None
        gap, inside = self.x - self.target, member(self.x, self.approach.domain)
        facts = [self.nonzero(gap), *[assume(inside)] * (inside != TRUE)]
        for sign in (1, -1):
            if proof := arithmetic.ask(
                self.inside, lt(0, signed(gap, sign)), facts, limits.Z3_QUICK
            ):
                return Sign(sign, proof)
        if self.approach.domain.op != "filter":
            raise Stuck
        return self.searched_sign(gap)

    @once
    def sign(self, term: Term) -> Sign:
        ways: list[Callable[[], Sign]] = [*self.signs(term), partial(self.searched_sign, term)]
        return first(ways)

    def positive(self, term: Term) -> Proof:
        if (found := self.sign(term)).sign <= 0:
            raise Stuck
        return found.proof

    @once
    def nonzero(self, term: Term) -> Proof:
        goal = nonzero(term)
        match term:
            case _ if not self.moves(term):
                return self.constant(goal)
            case Term("add", (x, Term("neg", (point,)))) if (x, point) == (self.x, self.target):
                return derive(goal, self.large(self._growing(), 1), opaque=(point,))
            case Term("mul" | "neg", parts):
                return derive(goal, *map(self.nonzero, parts), opaque=parts)
            case Term("pow", (base, Term("number", _, k))) if k in range(1, limits.LARGEST_POWER):
                return derive(goal, self.nonzero(base), opaque=(base,))
        with suppress(Stuck):
            if (found := self.sign(term)).sign:
                return derive(goal, found.proof, opaque=(term,))
        self._refuse_own(term)
        return self.searched(goal)

    def _refuse_own(self, term: Term) -> None:
        """No hypothesis speaks of a remainder."""
        if any(atom in self.found for atom in atoms_of(term)):
            raise Stuck

    @once
    def holds(self, condition: Term) -> Proof:
        """A condition, from the signs that its terms have eventually."""
        if condition in self.inside.known:
            return self.inside.known[condition]
        if not self.moves(condition):
            return self.constant(condition)
        return first(self.proofs(condition))

    def proofs(self, condition: Term) -> Iterator[Callable[[], Proof]]:
        ways = [partial(self._by_parts, condition), partial(self.searched, condition)]
        is_about_unknown = (
            condition.op == "le" and ZERO in condition.args and self.unknowns(condition)
        )
        yield from ways[::-1] if is_about_unknown else ways

    def _by_parts(self, condition: Term) -> Proof:
        def by_one(options: Iterable[Term]) -> Proof:
            return logic(condition, first(partial(self.holds, option) for option in options))

        is_denied = condition.op == "not"
        inner = condition.args[0] if is_denied else condition
        parts = [no(part) for part in inner.args] if is_denied else list(inner.args)
        match inner.op, is_denied:
            case ("and", False) | ("or", True):
                return logic(condition, *self._in_turn(parts))
            case ("or", False) | ("and", True):
                return by_one(parts)
            case "not", True:
                return by_one(inner.args)
            case "implies", False:
                return by_one([inner.args[1], no(inner.args[0])])
            case "le" | "lt" | "eq", _:
                small, large = inner.args
                gap, way = (
                    (large, 1)
                    if small == ZERO
                    else (small, -1)
                    if large == ZERO
                    else (large - small, 1)
                )
                if inner.op != "eq" and not is_denied and not _is_itself(size := self.size(small)):
                    with suppress(Stuck):
                        above = self.holds(inner.with_args((right(size), large)))
                        return derive(inner, size, above, opaque=(small, right(size), large))
                sign, proof = self.sign(gap)
                truths = {"le": sign * way >= 0, "lt": sign * way > 0, "eq": not sign}
                if truths[inner.op] != is_denied:
                    return derive(condition, proof, opaque=inner.args)
        raise Stuck

    def _in_turn(self, parts: list[Term]) -> list[Proof]:
        """A part that is about another limit may need those before it."""
        shown: list[Proof] = []
        for part in parts:
            proof = None
            if shown and part.op in ("eventually", "converges"):
                proof = goals.prove(self.inside.knowing(shown), part, self.depth)
            shown.append(proof or self.holds(part))
        return shown


def last_part(fact: Proof) -> Proof:
    """A lemma's claim, without that its terms are defined."""
    return logic(conjuncts(fact.conclusion)[-1], fact)


def _itself(term: Term) -> Proof:
    return derive(le(make("abs", term), make("abs", term)), opaque=(make("abs", term),))


def _is_itself(size: Proof) -> bool:
    return size.conclusion.args[0] == size.conclusion.args[1]


_LAWS: dict[str, Callable[[Laws, Term], Limit]] = {
    **dict.fromkeys(("add", "mul"), Laws._folded),
    "neg": lambda self, term: self.opposite(self.limit(*term.args)),
    "atan": lambda self, term: self.rewritten(self.inverted(term)),
    "div": Laws._of_quotient,
    "exp": Laws._of_exp,
    "log": Laws._of_log,
    **dict.fromkeys(("pow", "sqrt"), Laws._of_power),
    **dict.fromkeys(("abs", "max", "min"), Laws._of_extreme),
    **dict.fromkeys(("floor", "ceil"), Laws._of_rounding),
    **dict.fromkeys(HYPERBOLIC, lambda self, term: self.rewritten(instance("definition", term))),
}
