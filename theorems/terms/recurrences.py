"""The parts of a `recurrence` term."""

from __future__ import annotations

from typing import NamedTuple

from theorems.terms.term import REALS, Term, make


class Parts(NamedTuple):
    """Of x[index], where x starts at `start`, and x[t + 1] is step(t, x[t]) for t in `steps`."""

    steps: Term
    step: Term
    start: Term
    index: Term

    @classmethod
    def of(cls, term: Term) -> Parts:
        update, start, index = term.args
        steps, function = update.args
        return cls(steps, function.with_args(function.args[0].args[1:]), start, index)

    @property
    def term(self) -> Term:
        inner = self.step.with_args((make("update", REALS, self.step.args[0]),))
        return make("recurrence", make("update", self.steps, inner), self.start, self.index)

    @property
    def first(self) -> Term:
        return self.steps.args[0]

    @property
    def body(self) -> Term:
        return self.step.args[0].args[0]

    @property
    def name(self) -> str:
        return self.step.args[0].hint or "x"
