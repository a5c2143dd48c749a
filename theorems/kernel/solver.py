"""z3's nlsat, which guides the search, and whose word stands in for a missing certificate."""

import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from flint import fmpz

from theorems.kernel.problems import Problem, problem_of
from theorems.terms.term import Term

_REALS = {"add": "+ 0.0", "mul": "* 1.0 1.0", "neg": "-", "if": "ite"}
_TRUTHS = {"and": "and true", "or": "or false", "not": "not", "le": "<=", "lt": "<", "eq": "="}
# A longer text is given a name, so that a row that is used twice is not written twice.
_LONGEST_TEXT = 2_000


def problem_text(problem: Problem) -> str:
    """In SMT-LIB."""
    lines: list[str] = []
    texts: list[str] = []
    for op, args in problem.rows:
        sort = "Bool" if op in _TRUTHS or op == "flag" else "Real"
        if op == "number":
            # Python's own integers refuse to print over 4,300 digits.
            text = f"(/ {fmpz(abs(args[0]))}.0 {fmpz(args[1])}.0)"
            text = f"(- {text})" if args[0] < 0 else text
        elif op in ("variable", "flag"):
            text = f"v{len(lines)}"
            lines.append(f"(declare-const {text} {sort})")
        else:
            text = f"({_REALS.get(op) or _TRUTHS[op]} {' '.join([texts[k] for k in args])})"
        if len(text) > _LONGEST_TEXT:
            lines.append(f"(define-fun v{len(lines)} () {sort} {text})")
            text = f"v{len(lines) - 1}"
        texts.append(text)
    return "\n".join([*lines, *(f"(assert {texts[k]})" for k in problem.facts)])


class Solver:
    """`work` is z3's own count of its steps, so an answer does not depend on the machine's load.

    That count leaves some work out, so a call is also stopped after `seconds` of processor time.
    """

    work, was_stopped, _counted = 0, False, 0

    @cached_property
    def tactic(self) -> Any:
        import z3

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
        return self.has_no_solution(problem_of(premises, conclusion, opaque), work, seconds)

    def has_no_solution(self, problem: Problem, work: int, seconds: float) -> bool:
        allowed, text = seconds, problem_text(problem)
        while True:
            solver, before = self.tactic.solver(), self._counted
            solver.set("rlimit", work, "timeout", int(1500 * allowed) + 1, "ctrl_c", False)
            solver.from_string(text)
            start, clock = time.process_time(), time.monotonic()
            answer = str(solver.check())
            self._counted = solver.statistics().get_key_value("rlimit count")
            self.was_stopped = answer == "unknown" and time.monotonic() - clock >= allowed
            if not self.was_stopped or time.process_time() - start >= seconds:
                self.work += self._counted - before
                return answer == "unsat"
            allowed *= 4  # z3's timeout is by the wall clock, and the machine was busy
