"""Refuting what no world can judge, such as a limit, by a proof of the contrary at an instance."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from theorems.checking import suspects
from theorems.checking.proving import Attempt, Proved, Task
from theorems.checking.results import Counterexample, StepResult
from theorems.checking.verdicts import Verdict
from theorems.kernel import Refused
from theorems.kernel.meaning import Meaning
from theorems.prover import Effort
from theorems.refuter import opened
from theorems.terms.formulas import eq, existential, no
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Statement
from theorems.terms.term import INFINITY, RELATIONS, Term, conjunction, is_finiteness, make
from theorems.terms.text import to_text

_TRIED, _SHARE = 4, 0.1  # instances, and the part of a step's work that each may take
_TOTAL = {"number", "bound", "symbol", "add", "neg", "mul"}


def _is_endless(term: Term) -> bool:
    endless = {*having(Trait.QUANTIFIES), "vcdim"}
    return any(t.op in endless or existential(t) for t in term.subterms())


def _keeps_domains(statement: Statement, instance: suspects.Instance) -> bool:
    """A constant in place of f would give f(1/x) a value at 0."""
    functions = ((s, f) for s, f in instance.items() if s.arguments)
    constants = {symbol for symbol, f in functions if not f.args[0].loose}
    terms = conjunction(*statement.hypotheses, *statement.conclusions).subterms()
    uses = (term for term in terms if term.op == "symbol" and term.data in constants)
    return all(part.op in _TOTAL for use in uses for part in use.subterms())


def _proved(work: float, *conditions: Term) -> Proved | None:
    """From nothing, and on no solver's word."""
    with suppress(Refused):
        found = Attempt(Task(Statement((), (), conditions)), Effort(_SHARE * work)).run()
        return found if found and not found.trusts else None
    return None


def _value(side: Term, contrary: Proved, work: float) -> str:
    """What the proof found a limit to be, once that is proved by itself."""
    if not _is_endless(side):
        return to_text(side)
    meant = Meaning(contrary.fact.statement).value(side)
    equations = (node.conclusion for node in contrary.proof.nodes() if node.conclusion.op == "eq")
    values = [e.args[1] for e in equations if e.args[0] == meant and not _is_endless(e.args[1])]
    best = min((v for v in values if not v.symbols), key=lambda v: v.size, default=None)
    return to_text(best) if best is not None and _proved(work, eq(side, best)) else ""


def refuted(result: StepResult, statement: Statement, work: float) -> StepResult | None:
    plain = statement.unfolded
    if not any(map(_is_endless, plain.hypotheses + plain.conclusions)):
        return None
    suspected = ((part, at) for part in opened(plain) for at in suspects.of(part))
    found = (pair for pair in suspected if _keeps_domains(*pair))
    for part, instance in islice(found, _TRIED):
        closed = suspects.at(part, instance)
        claim = conjunction(*closed.conclusions)
        sides = claim.args if claim.op in RELATIONS and not is_finiteness(claim) else ()
        if contrary := _proved(work, *closed.hypotheses, no(claim)):
            values = [_value(side, contrary, work) for side in sides]
            why = "left {}, right {}".format(*values) if sides and all(values) else ""
            return _fault(result, Verdict.REFUTED, instance, why or "the contrary is proved")
        for side in filter(_is_endless, sides):
            if _proved(work, *closed.hypotheses, no(make("lt", side, INFINITY))):
                return _fault(result, Verdict.UNDEFINED, instance, f"{side} has no value")
    return None


def _fault(
    result: StepResult, verdict: Verdict, instance: suspects.Instance, why: str
) -> StepResult:
    values: Counterexample = {}
    for symbol, value in instance.items():
        number = value.data if value.op == "number" else None
        is_whole = number is not None and number.denominator == 1
        values[symbol.name] = (
            to_text(value) if number is None else int(number) if is_whole else number
        )
    point = ", ".join(f"{name} = {value}" for name, value in values.items())
    detail = ": ".join(filter(None, (point and f"at {point}", why)))
    return replace(result, verdict=verdict, detail=detail, counterexample=values)
