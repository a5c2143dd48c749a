"""A statement about polynomials, quotients, roots and cases, as one step of arithmetic.

Most such steps have a certificate that is found sooner than the search can start.
"""

from collections.abc import Iterator
from dataclasses import replace

from theorems.kernel import Proof
from theorems.kernel.meaning import Meaning
from theorems.prover.certificates.finding import quick_certificate
from theorems.prover.proofs import assume, instance
from theorems.terms.statement import Statement
from theorems.terms.term import CONNECTIVES, RELATIONS, Term

_SEMIALGEBRAIC = {
    *("number", "symbol", "add", "mul", "neg", "div", "pow", "sqrt"),
    *("abs", "sign", "max", "min", "if", "indicator", *RELATIONS, *CONNECTIVES),
}
_MOST_PARTS, _HIGHEST_POWER = 300, 12


def is_semialgebraic(statement: Statement) -> bool:
    conditions = (*statement.unfolded.hypotheses, *statement.unfolded.conclusions)
    return sum(condition.size for condition in conditions) <= _MOST_PARTS and all(
        term.op in _SEMIALGEBRAIC and (term.op != "pow" or _is_small(term.args[1]))
        for condition in conditions
        for term in condition.subterms()
    )


def _is_small(power: Term) -> bool:
    return power.op == "number" and 0 <= max(power.data.as_integer_ratio()) <= _HIGHEST_POWER


def in_one_step(statement: Statement) -> Proof | None:
    meaning = Meaning(statement)
    given, goal = meaning.hypotheses(), meaning.conclusion()
    premises = *map(assume, given), *_roots(Term("and", (goal, *given)))
    proof = Proof("arithmetic", goal, premises, label="leaf")
    certificate = quick_certificate(proof.problem)
    return None if certificate is None else replace(proof, certificate=certificate)


def _roots(formula: Term) -> Iterator[Proof]:
    for term in formula.subterms():
        if term.op == "sqrt":
            yield instance("square_root", *term.args)
        elif term.op == "pow" and (power := term.args[1].data) > 0 and power.denominator > 1:
            yield instance("root", term.args[0], *power.as_integer_ratio())
