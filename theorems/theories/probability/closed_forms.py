"""The meaning of a term in a world whose variables are independent, with infinite laws.

Comparisons of one variable with a rational cut the outcomes into cells. On each cell a term must
be a sum of products of powers and exponentials of the variables. Anything else is undecided.
Cells of probability 0 are left out, so "at every outcome" means almost surely.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.shapes import Scope, is_read, values_read
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.truth import ACCEPTED, Truth, every
from theorems.evaluation.world import Law, Sample, World
from theorems.numbers import Real, Undecided, Undefined
from theorems.terms.binding import apply, shift
from theorems.terms.statement import Ghost, Random, Statement
from theorems.terms.term import OUTCOMES, RELATIONS, Term, is_finiteness, number
from theorems.theories.probability import AVERAGES
from theorems.theories.probability.cells import Forms
from theorems.theories.probability.infinite import Factor, Infinite
from theorems.theories.probability.means import finite_means, means_in
from theorems.theories.probability.monomials import (
    Cell,
    Form,
    Monomial,
    Read,
    collected,
    constant,
    is_never_zero,
    minus,
    number_of,
    sign_of,
)


def with_finite_means(statement: Statement) -> Statement:
    """What a statement takes for granted, as hypotheses, and each claim to be judged whole."""
    plain = statement.unfolded
    hypotheses = (*plain.hypotheses, *finite_means(plain))
    claims = (Term("or", (c,)) if c.args[:1] == (OUTCOMES,) else c for c in plain.conclusions)
    return Statement(plain.declarations, hypotheses, tuple(claims))


class ClosedForms(Evaluator, Forms):
    def __init__(self, statement: Statement, world: World, work: int):
        self.laws = dict(world.laws)
        for line in statement.declarations:
            if isinstance(line, Ghost) and line.original.symbols[0].name in self.laws:
                pairs = zip(line.copy.symbols, line.original.symbols, strict=True)
                self.laws |= {copy.name: self.laws[original.name] for copy, original in pairs}
        super().__init__(statement, _with_codes(statement, world), work, fast=False)
        self.on_balls = True  # the identities know only finite laws

    def symbol(self, term: Term, scope: Scope) -> Real:
        if term.data.is_random:
            return number_of(self.variable(self.read(term, scope)))
        return super().symbol(term, scope)

    def _real(self, term: Term, scope: Scope) -> Real:
        if term.op not in AVERAGES:
            return super()._real(term, scope)
        self.spend(1)
        return number_of(self.mean(term, scope))

    def read(self, term: Term, scope: Scope) -> Read:
        cell, variable = scope[term.args[-1].data], (term.data.name, self._index(term, scope))
        self.space.locate(*variable)
        is_fixed = not any(_is_random(index, scope) for index in term.args[:-1])
        if not (isinstance(cell, Cell) and is_fixed and variable[0] in self.laws):
            raise Undecided("a term has no closed form")
        return cell.given.get(variable, Read(cell, variable, self.laws[variable[0]]))

    def elements(self, domain: Term, scope: Scope) -> Iterable[fmpq]:
        return sets.elements(self, domain, scope)

    def varies(self, term: Term, scope: Scope) -> bool:
        return _is_random(term, scope)

    def leaf(self, term: Term, scope: Scope) -> Form:
        if term.op in AVERAGES:
            return self.mean(term, scope)
        if is_read(term):
            return self.variable(self.read(term, scope))
        return constant(self.real(term, scope))

    def mean(self, term: Term, scope: Scope) -> Form:
        """A form in the variables of outer outcomes."""
        cell, body = Cell(), term.args[0].args[0]
        if term.op != "E":
            centered = (body - shift(Term("E", term.args), 1)) ** 2
            body = Term("indicator", (body,)) if term.op == "P" else centered
        for vector in term.args[1].args[0].args if term.args[1:] else ():
            outer, source = (scope[term.args[2].data], *scope), vector.args[1].args[0]
            if not is_read(source) or source.args[-1].data != 1:
                raise Undecided("only variables can be conditioned on")
            reads = (
                self.read(source, (i, *outer)) for i in sets.elements(self, vector.args[0], outer)
            )
            cell.given |= {read.variable: read for read in reads}
        forms = self.cells(cell, lambda: self.form(body, (cell, *scope)))
        return collected([item for form in forms for item in self.integral(term, form, cell)])

    def integral(self, term: Term, form: Form, cell: Cell) -> list[tuple[Monomial, Real]]:
        """Factors that are linearly independent cannot cancel each other's infinite means."""
        found, infinite = [], False
        own = {m: frozenset(item for item in m if item[0].cell is cell) for m in form}
        count = Counter(own.values())
        for monomial, c in form.items():
            factors = dict.fromkeys(cell.bounds, Factor()) | dict(own[monomial])
            self.spend(16 * len(factors))
            moments = [c]
            for read, factor in factors.items():
                try:
                    moments.append(read.part.moment(factor, *read.interval))
                except Infinite:
                    if count[own[monomial]] > 1 or not numbers.sign(c):
                        raise Undecided("a mean may be finite at some outcomes") from None
                    infinite = True
            found.append((monomial - own[monomial], self.product(moments)))
        if infinite:
            raise Infinite(f"{self.text(term)} is not finite")
        return found

    def _of_each(self, relation: Term, scope: Scope) -> Term | None:
        """A relation with a random maximum or minimum, as one about each of its terms."""
        for k, side in enumerate(relation.args):
            if side.op in ("sup", "inf") and side.args[0].op == "range" and _is_random(side, scope):
                values = (
                    apply(side.args[1], number(i)) for i in self.integers(side.args[0], scope)
                )
                parts = [
                    relation.with_args((v, relation.args[1]) if k == 0 else (relation.args[0], v))
                    for v in values
                ]
                is_below = (relation.op in ("le", "lt")) == (k == 0)
                for part in parts:  # each needs a value, which `and` and `or` would not ask for
                    self.form(part.args[k], scope)
                return (
                    Term("and" if is_below == (side.op == "sup") else "or", tuple(parts))
                    if parts
                    else None
                )
        return None

    def _truth(self, term: Term, scope: Scope = ()) -> Truth:
        match term:
            case Term("lt", (value, _)) if is_finiteness(term):
                try:
                    self.form(value, scope)
                except (Infinite, Undefined) as error:
                    self.why_undefined = str(error)
                    return Truth.FALSE
                # That leaves the means that `and` and `or` had no need of.
                rest = every(
                    self.truth(c, scope) for c in means_in(value, exactly=True) if c != term
                )
                return rest if rest is Truth.TRUE else Truth.UNDECIDED
            case Term("le" | "lt" | "ge" | "gt") if (
                each := self._of_each(term, scope)
            ) is not None:
                return self.truth(each, scope)
            case Term(op, (left, right)) if op in RELATIONS and _is_random(term, scope):
                gap = minus(self.form(left, scope), self.form(right, scope))
                order = 1 if op in ("eq", "ne") and is_never_zero(gap) else sign_of(gap)
                return Truth.TRUE if order in ACCEPTED[op] else Truth.FALSE
            case Term("forall", (Term("outcomes"), Term(_, (body,)))):
                cell = Cell()
                return every(self.cells(cell, lambda: self.truth(body, (cell, *scope))))
            case Term("forall", (Term("range" | "symbol") as domain, Term(_, (body,)))):
                return every(
                    self.truth(body, (x, *scope)) for x in sets.elements(self, domain, scope)
                )
            case Term("forall") if _is_random(term, scope):
                raise Undecided("uncountably many null sets may add up")
        return super()._truth(term, scope)


def _is_random(term: Term, scope: Scope) -> bool:
    return any(isinstance(value, Cell) for value in values_read(term, scope))


def _with_codes(statement: Statement, world: World) -> World:
    """A one-point law for each infinite one, so that `Space` checks the declarations.

    Equal laws get one point, which is an integer only for a law on the integers.
    """
    kinds = list(world.laws.values())
    codes = {
        name: kinds.index(law) + Fraction(not law.is_discrete, 2)
        for name, law in world.laws.items()
    }
    lines = (line for line in statement.declarations if isinstance(line, Random))
    groups = [tuple(s.name for s in group.symbols) for line in lines for group in line.groups]
    if world.factors or codes.keys() != {name for names in groups for name in names}:
        raise InvalidWorld("either every variable has an infinite law, or none has")
    laws = (Law({tuple(codes[name] for name in names): Fraction(1)}) for names in groups)
    return replace(world, factors=tuple(map(Sample, groups, laws)))
