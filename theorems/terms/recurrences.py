"""The parts of a `recurrence` term."""

from __future__ import annotations

from typing import NamedTuple

from theorems.terms.term import REALS, Term, make

SETS = make("subsets", REALS)


class Parts(NamedTuple):
    """Of x[place], where x starts at `start`, and x[t + 1] is step(t, x[t]) for t in `steps`."""

    steps: Term
    step: Term
    start: Term
    place: Term
    values: Term = REALS  # or `SETS`

    @classmethod
    def of(cls, term: Term) -> Parts:
        update, start, index = term.args
        steps, function = update.args
        values, step = function.args[0].args
        return cls(steps, function.with_args((step,)), start, index, values)

    @property
    def term(self) -> Term:
        inner = self.step.with_args((make("update", self.values, self.step.args[0]),))
        op = "set_recurrence" if self.values == SETS else "recurrence"
        return make(op, make("update", self.steps, inner), self.start, self.place)

    @property
    def first(self) -> Term:
        return self.steps.args[0]

    @property
    def body(self) -> Term:
        return self.step.args[0].args[0]

    @property
    def name(self) -> str:
        return self.step.args[0].hint or "x"
