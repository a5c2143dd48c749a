"""Polynomial arithmetic and propositional logic, decided by z3's nlsat.

Whatever is not a polynomial becomes a variable, so z3 never sees a division, a power or an integer.
"""

import time
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import z3
from flint import fmpz

from theorems.terms.functions import is_integer
from theorems.terms.term import Term

_CONNECTIVES = {"and": "and true", "or": "or false", "not": "not", "implies": "=>"}
_RELATIONS = {"le": "<=", "lt": "<", "eq": "="}
_ARITHMETIC = {"add": "+ 0.0", "mul": "* 1.0", "neg": "-"}
_BY_CASES = {
    "abs": "(let ((a {})) (ite (< a 0.0) (- a) a))",
    "sign": "(ite (< {} 0.0) (- 1.0) 1.0)",
    "max": "(let ((a {}) (b {})) (ite (< a b) b a))",
    "min": "(let ((a {}) (b {})) (ite (< a b) a b))",
}
HIGHEST_POWER = 40
# z3 multiplies out without counting the work, so a term of a higher degree becomes a variable.
_HIGHEST_DEGREE = 400
# A longer text is given a name, so that a term that occurs twice is not written twice.
_LONGEST_TEXT = 2_000


class _Problem:
    """SMT-LIB text, with the facts that the variables made for it satisfy."""

    def __init__(self, opaque: Sequence[Term] | None):
        self.lines: list[str] = []
        self.texts: dict[Term, str] = {}
        self.degrees: dict[Term, float] = {}
        self.opaque = opaque

    def variable(self, sort: str) -> str:
        self.lines.append(f"(declare-const v{len(self.lines)} {sort})")
        return f"v{len(self.lines) - 1}"

    def short(self, text: str, sort: str) -> str:
        if len(text) <= _LONGEST_TEXT:
            return text
        self.lines.append(f"(define-fun v{len(self.lines)} () {sort} {text})")
        return f"v{len(self.lines) - 1}"

    def degree(self, term: Term) -> float:
        """Roughly that of the term as a polynomial, in which a long number counts as a power."""
        if term not in self.degrees:
            match term:
                case Term("number", _, value):
                    degree = (value.numerator.bit_length() + value.denominator.bit_length()) / 1000
                case Term("mul", args):
                    degree = sum(map(self.degree, args))
                case Term("pow", (base, Term("number", _, n))) if 0 <= n <= HIGHEST_POWER:
                    degree = n * self.degree(base)
                case Term(op, args) if op in ("add", "neg", "div", "if", *_BY_CASES):
                    degree = max(map(self.degree, args), default=0)
                case _:
                    degree = 1
            self.degrees[term] = degree
        return self.degrees[term]

    def condition(self, term: Term) -> str:
        if term not in self.texts:
            self.texts[term] = self.short(self._condition(term), "Bool")
        return self.texts[term]

    def _condition(self, term: Term) -> str:
        if term.op in _CONNECTIVES:
            return f"({_CONNECTIVES[term.op]} {' '.join(map(self.condition, term.args))})"
        if term.op not in _RELATIONS or self.opaque is None:
            return self.variable("Bool")
        a, b = map(self.real, term.args)
        if all(map(is_integer, term.args)):
            self.lines.append(
                f"(assert (or (<= (+ {a} 1.0) {b}) (= {a} {b}) (<= (+ {b} 1.0) {a})))"
            )
        return f"({_RELATIONS[term.op]} {a} {b})"

    def real(self, term: Term) -> str:
        if term not in self.texts:
            self.texts[term] = self.short(self._real(term), "Real")
        return self.texts[term]

    def _real(self, term: Term) -> str:
        match term:
            case Term("number", _, value):
                return _number(value)
            case _ if term in (self.opaque or ()):
                pass
            case Term("mul" | "pow") if self.degree(term) > _HIGHEST_DEGREE:
                pass
            case Term(op, args) if op in _ARITHMETIC:
                return f"({_ARITHMETIC[op]} {' '.join(map(self.real, args))})"
            case Term(op, args) if op in _BY_CASES:
                return _BY_CASES[op].format(*map(self.real, args))
            case Term("indicator", (condition,)):
                return f"(ite {self.condition(condition)} 1.0 0.0)"
            case Term("if", (condition, yes, no)):
                return f"(ite {self.condition(condition)} {self.real(yes)} {self.real(no)})"
            case Term("div", (top, Term("number", _, divisor))) if divisor:
                return f"(* {self.real(top)} {_number(1 / divisor)})"
            case Term("div", (top, bottom)):
                a, b, quotient = self.real(top), self.real(bottom), self.variable("Real")
                self.lines.append(f"(assert (or (= {b} 0.0) (= (* {quotient} {b}) {a})))")
                return quotient
            case Term("pow", (base, Term("number", _, n))):
                if n.denominator == 1 and 0 <= n <= HIGHEST_POWER:
                    return f"(let ((a {self.real(base)})) (* 1.0 1.0{' a' * int(n)}))"
        return self.variable("Real")


def _number(value: Fraction) -> str:
    # Python's own integers refuse to print over 4,300 digits.
    size = f"(/ {fmpz(abs(value.numerator))}.0 {fmpz(value.denominator)}.0)"
    return f"(- {size})" if value < 0 else size


def problem_text(premises: Sequence[Term], conclusion: Term, opaque: Sequence[Term] | None) -> str:
    """A problem that has no solution only if the premises imply the conclusion.

    The `opaque` terms become variables too. With None, so does every relation.
    """
    problem = _Problem(opaque)
    claims = [*map(problem.condition, premises), f"(not {problem.condition(conclusion)})"]
    return "\n".join([*problem.lines, *(f"(assert {claim})" for claim in claims)])


class Polynomials:
    """`work` is z3's own count of its steps, so an answer does not depend on the machine's load.

    That count leaves some work out, so a call is also stopped after `seconds` of processor time.
    """

    work, was_stopped, _counted = 0, False, 0

    @cached_property
    def tactic(self) -> z3.Tactic:
        return z3.Tactic("qfnra-nlsat", z3.Context())

    def follows(
        self,
        premises: Sequence[Term],
        conclusion: Term,
        opaque: Sequence[Term] | None,
        work: int,
        seconds: float,
    ) -> bool:
        """True only if z3 finds that the premises imply the conclusion."""
        return self.has_no_solution(problem_text(premises, conclusion, opaque), work, seconds)

    def has_no_solution(self, problem: str, work: int, seconds: float) -> bool:
        allowed = seconds
        while True:
            solver, before = self.tactic.solver(), self._counted
            solver.set("rlimit", work, "timeout", int(1500 * allowed) + 1, "ctrl_c", False)
            solver.from_string(problem)
            start, clock = time.process_time(), time.monotonic()
            answer = solver.check()
            self._counted = solver.statistics().get_key_value("rlimit count")
            self.was_stopped = answer == z3.unknown and time.monotonic() - clock >= allowed
            if not self.was_stopped or time.process_time() - start >= seconds:
                self.work += self._counted - before
                return bool(answer == z3.unsat)
            allowed *= 4  # z3's timeout is by the wall clock, and the machine was busy
