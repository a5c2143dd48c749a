"""A sup or inf over a structured class, by its maximizer and not member by member."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from flint import fmpq

from theorems.evaluation import sets
from theorems.evaluation.families import Coins, Structured
from theorems.evaluation.shapes import Scope, by_member_value, loose
from theorems.evaluation.space import Outcome
from theorems.numbers import ONE, ZERO, Undecided, Undefined
from theorems.terms.term import Term
from theorems.theories.classes import memorizing

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

# An affine function of a member: the coefficient of its value at each column, and a constant.
Form = dict[int, fmpq]
_CONSTANT = -1
_FEW_POINTS = 16


class _NotAffine(Exception):
    pass


def extreme(evaluator: Evaluator, op: str, domain: Term, body: Term, scope: Scope) -> fmpq | None:
    """None unless `body` is affine in the member's values, or a multiple of the `abs` of that."""
    family = evaluator.world.values.get(domain.data.name) if domain.op == "symbol" else None
    if not isinstance(family, Structured) or isinstance(family, Coins):
        return None
    if family.width > _FEW_POINTS and not (domain.loose or body.loose > 1):
        found = memorizing.closed_value(evaluator, Term(op, (domain, Term("lambda", (body,)))))
        if isinstance(found, fmpq):
            return found
    if any(isinstance(value, Outcome) and value.summarized for value in scope):
        return None
    direction = ONE if op == "sup" else -ONE
    try:
        return direction * _Forms(evaluator, family).largest(body, (None, *scope), direction)
    except (_NotAffine, Undefined, Undecided):
        return None


class _Forms:
    def __init__(self, evaluator: Evaluator, family: Structured):
        self.evaluator, self.family = evaluator, family

    def exact(self, term: Term, scope: Scope) -> fmpq:
        value = self.evaluator.real(term, scope)
        if not isinstance(value, fmpq):
            raise _NotAffine
        return value

    def multiple(self, term: Term, scope: Scope, member: int) -> tuple[fmpq, Term] | None:
        """`term` as a number times the one part that mentions the member."""
        if term.op not in ("neg", "mul", "div"):
            return None
        varying = [arg for arg in term.args if member in loose(arg)]
        if len(varying) != 1 or (term.op == "div" and member in loose(term.args[1])):
            return None
        factor = -ONE if term.op == "neg" else ONE
        for arg in term.args:
            if arg is not varying[0]:
                factor *= self.exact(arg, scope)
        if term.op == "div" and factor == 0:
            raise _NotAffine
        return (1 / factor if term.op == "div" else factor), varying[0]

    def largest(self, term: Term, scope: Scope, factor: fmpq) -> fmpq:
        """The sup of `factor * term`."""
        if multiple := self.multiple(term, scope, 0):
            return self.largest(multiple[1], scope, factor * multiple[0])
        absolute = term.op == "abs" and factor >= 0
        form: Form = defaultdict(fmpq)
        self.add(term.args[0] if absolute else term, scope, 0, factor, form)
        constant = form.pop(_CONSTANT, ZERO)
        self.evaluator.spend(len(form) // 4)
        value = constant + self.family.total(self.family.maximizer(form), form)
        if not absolute:
            return value
        opposite = {column: -weight for column, weight in form.items()}
        return max(value, self.family.total(self.family.maximizer(opposite), opposite) - constant)

    def add(self, term: Term, scope: Scope, member: int, factor: fmpq, form: Form) -> None:
        """Add `factor * term` to `form`."""
        evaluator = self.evaluator
        evaluator.spend(1)
        if member not in loose(term):
            form[_CONSTANT] += factor * self.exact(term, scope)
        elif split := by_member_value(term, member, self.family.levels):
            (point, *others), zero, one = split
            evaluator.reals(others, scope)  # They need values.
            base = self.exact(zero, scope)
            form[_CONSTANT] += factor * base
            column = self.family.column(self.exact(point, scope))
            form[column] += factor * (self.exact(one, scope) - base)
        elif term.op == "add":
            for arg in term.args:
                self.add(arg, scope, member, factor, form)
        elif multiple := self.multiple(term, scope, member):
            self.add(multiple[1], scope, member, factor * multiple[0], form)
        elif term.op == "sum" and term.args[0].op == "range" and member not in loose(term.args[0]):
            for index in sets.elements(evaluator, term.args[0], scope):
                self.add(term.args[1].args[0], (index, *scope), member + 1, factor, form)
        elif term.op in ("E", "P") and len(term.args) == 1 and loose(term) == (member,):
            for column, weight in self.mean(term, scope, member).items():
                form[column] += factor * weight
        else:
            raise _NotAffine

    def mean(self, term: Term, scope: Scope, member: int) -> Form:
        key, body = (_Forms, term, self.family), term.args[0].args[0]
        if key not in self.evaluator.shared:

            def at(outcome: Outcome) -> Form:
                form: Form = defaultdict(fmpq)
                value = Term("indicator", (body,)) if term.op == "P" else body
                self.add(value, (outcome, *scope), member + 1, ONE, form)
                return form

            total: Form = defaultdict(fmpq)
            for weight, form in self.evaluator.space.enumerate(at):
                for column, coefficient in form.items():
                    total[column] += weight * coefficient
            self.evaluator.shared[key] = total
        found: Form = self.evaluator.shared[key]
        return found
