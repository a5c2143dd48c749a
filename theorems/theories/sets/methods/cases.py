"""A case that linear formulas leave open, with every other part of them an unknown."""

from __future__ import annotations

from math import prod
from typing import Any

from theorems.prover import limits
from theorems.prover.effort import Effort
from theorems.prover.proofs import Stuck
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, ZERO, Term


class Cases:
    """It knows as much of integers as the kernel's arithmetic does."""

    def __init__(self, effort: Effort):
        import z3

        self.z3, self.effort, self.context = z3, effort, effort.solver.tactic.ctx
        self.solver = z3.SimpleSolver(ctx=self.context)
        self.solver.set("rlimit", limits.Z3_PATIENT, "ctrl_c", False)
        self.written: dict[Term, Any] = {}
        self.values: dict[Term, str] = {}
        self.model: Any = None

    def add(self, formula: Term) -> None:
        self.solver.add(self._write(formula, True))

    def has_case(self) -> bool:
        """Raises Stuck if z3 cannot tell."""
        self.effort.spend(limits.Z3_CALL + limits.GROUND_ROW_COST * len(self.written))
        answer = self.solver.check()
        if answer == self.z3.unknown:
            raise Stuck
        self.model, self.values = self.solver.model() if answer == self.z3.sat else None, {}
        return self.model is not None

    def value(self, term: Term, is_formula: bool = False) -> str:
        if term not in self.values:
            self.effort.spend(limits.GROUND_VALUE_COST)
            self.values[term] = self.model.eval(self._write(term, is_formula), True).sexpr()
        return self.values[term]

    def holds(self, formula: Term) -> bool:
        return self.value(formula, True) == "true"

    def _write(self, term: Term, is_formula: bool = False) -> Any:
        if term not in self.written:
            self.effort.spend(limits.GROUND_COST)
            self.written[term] = self._formula(term) if is_formula else self._number(term)
        return self.written[term]

    def _formula(self, term: Term) -> Any:
        z3 = self.z3
        if term.op in ("le", "lt", "eq"):
            a, b = map(self._write, term.args)
            if all(map(is_integer, term.args)):
                self.solver.add(z3.Or(a + 1 <= b, a == b, b + 1 <= a))
            return a <= b if term.op == "le" else a < b if term.op == "lt" else a == b
        joins = {"and": z3.And, "or": z3.Or, "not": z3.Not, "implies": z3.Implies}
        if term.op not in joins:
            return z3.FreshBool(ctx=self.context)
        return joins[term.op](*(self._write(part, True) for part in term.args), self.context)

    def _number(self, term: Term) -> Any:
        match term:
            case Term("number"):
                return self.z3.RealVal(str(term.data), self.context)
            case Term("add" | "mul", (first, *rest)):
                fold: Any = sum if term.op == "add" else prod
                return fold(map(self._write, rest), start=self._write(first))
            case Term("neg", (part,)):
                return -self._write(part)
            case Term("if" | "indicator", (condition, *branches)):
                values = map(self._write, branches or (ONE, ZERO))
                return self.z3.If(self._write(condition, True), *values, self.context)
        return self.z3.FreshReal(ctx=self.context)
