"""The kernel's total logic in a finite world, built on the exact evaluator."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.truth import Truth, every
from theorems.numbers import ONE, ZERO, Undecided, Undefined, compare
from theorems.terms.term import TRUE, Sort, is_infinite
from theorems.theories.linear import VECTOR_OPERATORS
from theorems.theories.probability.convolution import moment

# A quantifier over an infinite set sees these numbers, so generated terms keep within them.
INTEGER_GRID = [fmpq(k) for k in range(-4, 9)]
REAL_GRID = [fmpq(k, 2) for k in range(-6, 7)]
INFINITE = ("reals", "integers", "interval", "onward")


def _truth(holds):
    return Truth.TRUE if holds else Truth.FALSE


class Model(Evaluator):
    """`junk` is the value of whatever the logic leaves unspecified."""

    def __init__(self, statement, world, junk=7):
        self.junk = fmpq(junk)
        super().__init__(statement.unfolded, world, work=10**9, fast=False)
        self.on_balls = True
        self._truths = {}
        self.codes = {}
        self.variables = [
            (name, index)
            for name, indices in self.space.indices.items()
            for index in ([None] if indices is None else indices)
        ]
        law = self.space.enumerate(lambda w: [self.space.read(w, *v) for v in self.variables])
        self.outcomes = [(weight, tuple(values)) for weight, values in law]

    def _real(self, term, scope):
        if term.op == "symbol" and term.data.sort == Sort.OUTCOME:
            return self.outcomes[int(self.given(term.data.name, Fraction)) % len(self.outcomes)][1]
        if term.op == "symbol" and term.data.is_random:
            outcome, key = (
                self.real(term.args[-1], scope),
                (term.data.name, self._index(term, scope)),
            )
            # Outside its indices, a sample depends on everything.
            return (
                outcome[self.variables.index(key)] if key in self.variables else sum(outcome, ONE)
            )
        if term.op in ("inner", "norm"):
            (a, b), (c, d) = (self.decoded(self.real(term.args[k], scope)) for k in (0, -1))
            return a * c + b * d if term.op == "inner" else numbers.sqrt(a * c + b * d)
        if term.op in VECTOR_OPERATORS:
            return self.coded(self.combination(term, scope))
        if term.op == "E":
            return self.mean(term, scope)
        if term.op in ("sum", "prod", "card") and term.args[0].op in INFINITE:
            return fmpq(int(term.op == "prod"))
        try:
            return super()._real(term, scope)
        except (Undefined, StopIteration):  # the second: no such member
            counts = dict.fromkeys(("growth", "vcdim", "covering"), -ONE)
            return {"div": ZERO, **counts}.get(term.op, self.junk)

    def row_of(self, member):
        """A number that codes no member has unspecified values."""
        try:
            return super().row_of(member)
        except Undecided as error:
            raise Undefined(error) from None

    def decoded(self, code):
        """A number x codes the point (x, x^2) of the plane, unless it was given to another."""
        return next((v for v, x in self.codes.items() if x == code), (code, code * code))

    def coded(self, vector):
        if vector[1] == vector[0] * vector[0]:
            return vector[0]
        return self.codes.setdefault(vector, fmpq(10**6 + len(self.codes)))

    def combination(self, term, scope):
        if term.op == "vsum":
            weighted = [(ONE, code) for code in self.datum(term.args[0], scope)]
        else:
            values = [self.real(arg, scope) for arg in term.args]
            if term.op == "vdiv":
                values = [1 / values[1] if values[1] else ZERO, values[0]]
            sign = {"vadd": ONE, "vneg": -ONE}.get(term.op)
            weighted = [values] if sign is None else [(sign, code) for code in values]
        return tuple(sum((a * self.decoded(x)[k] for a, x in weighted), ZERO) for k in (0, 1))

    def mean(self, term, scope):
        body, *given = (arg.args[0] if arg.op == "lambda" else arg for arg in term.args)
        law = self.outcomes
        if given:
            known = self.datum(given[0], (self.real(given[1], scope), *scope))
            law = [(p, w) for p, w in law if self.datum(given[0], (w, *scope)) == known]
        return moment(self, "E", [(p, self.real(body, (w, *scope))) for p, w in law])

    def datum(self, term, scope):
        """A number, or nested tuples of numbers."""
        if term.op == "tuple":
            return tuple(self.datum(arg, scope) for arg in term.args)
        if term.op == "vector":
            entry = term.args[1].args[0]
            return tuple(
                self.datum(entry, (i, *scope)) for i in sets.elements(self, term.args[0], scope)
            )
        return self.real(term, scope)

    def members(self, domain, scope):
        if domain.op == "outcomes":
            return [w for _, w in self.outcomes]
        if domain.op == "interval" and any(map(is_infinite, domain.args)):
            return list(sets.candidates(self, domain, TRUE, scope)[0])
        if domain.op == "interval":
            low, high = (self.real(end, scope) for end in domain.args)
            inside = [low + (high - low) * fmpq(k, 8) for k in range(1, 8)]
            inside += [x for x in REAL_GRID if low < x < high]
            ends = [end for end, side in zip((low, high), domain.data, strict=True) if side in "[]"]
            return (inside + ends) if low < high else ends * (low == high and len(ends) == 2)
        if domain.op == "onward":
            return [k for k in INTEGER_GRID if k >= self.real(domain.args[0], scope)]
        grids = {"reals": REAL_GRID, "integers": INTEGER_GRID}
        return grids.get(domain.op) or list(sets.elements(self, domain, scope))

    def truth(self, term, scope=()):
        if term.loose:
            return super().truth(term, scope)
        if term not in self._truths:
            self._truths[term] = super().truth(term, ())
        return self._truths[term]

    def _truth(self, term, scope):
        op, args = term.op, term.args
        if op == "forall":
            body = args[1].args[0]
            return every(self.truth(body, (x, *scope)) for x in self.members(args[0], scope))
        if op == "in" and args[1].op in ("symbol", "trace"):
            x = self.real(args[0], scope)
            return _truth(any(compare(x, y) == 0 for y in self.members(args[1], scope)))
        if op == "finite":
            return _truth(args[0].op not in INFINITE)
        if op == "integrable":
            return Truth.TRUE
        if op == "defined":
            return _truth(self.real(args[0], scope) >= 0)
        if op in ("independent", "identical"):
            return _truth(self.has_law(op, args[0].args[0], scope))
        return super()._truth(term, scope)

    def has_law(self, op, draws, scope):
        joint = Counter()
        for p, w in self.outcomes:
            values = tuple(draw for group in self.datum(draws, (w, *scope)) for draw in group)
            joint[values] += numbers.fraction(p)
        marginals = [Counter() for _ in next(iter(joint))]
        for values, p in joint.items():
            for marginal, value in zip(marginals, values, strict=True):
                marginal[value] += p
        if op == "identical":
            return all(marginal == marginals[0] for marginal in marginals)
        return all(
            joint[values] == prod(m[v] for m, v in zip(marginals, values, strict=True))
            for values in product(*marginals)
        )
