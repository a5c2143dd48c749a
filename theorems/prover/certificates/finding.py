"""A certificate for each step of arithmetic or logic in a proof."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from theorems.kernel import Proof, Refused
from theorems.kernel.arithmetic import TRUE, Certificate
from theorems.kernel.problems import Problem
from theorems.kernel.solver import Solver
from theorems.prover import limits
from theorems.prover.certificates import cores
from theorems.prover.certificates.cases import Cases
from theorems.prover.certificates.conflicts import Atoms, Conflict, Unrefuted
from theorems.prover.certificates.nonlinear import Nonlinear
from theorems.prover.effort import Effort, Exhausted
from theorems.prover.memory import remembered


def with_certificates(proof: Proof, work: float = limits.CERTIFICATES_WORK) -> Proof:
    """Also without the premises that z3 was given and did not need.

    After one step is left to z3's word, or `work` is spent, so are those that follow.
    """
    found: dict[Proof, Proof] = {}
    pending = [proof]
    while pending:
        if (node := pending.pop()) in found:
            continue
        found[node] = node
        if work > 0 and node.certificate is None and node.rule in ("arithmetic", "logic"):
            for candidate in _candidates(node):
                certificate, spent = certificate_of(candidate.problem)
                work -= spent
                if certificate is not None:
                    found[node] = replace(candidate, certificate=certificate)
                    break
            else:
                work = 0
        pending += found[node].premises
    rebuilt: dict[Proof, Proof] = {}
    for node in proof.nodes():
        if node in found:
            premises = tuple(rebuilt[premise] for premise in found[node].premises)
            rebuilt[node] = replace(found[node], premises=premises)
    return rebuilt[proof]


def _candidates(node: Proof) -> list[Proof]:
    """A premise that is not used may still name the integers that a step compares."""
    if node.label == "leaf" and (count := len(node.premises)):
        kept = _needed(node.problem, count)
        if len(kept) < count:
            return [replace(node, premises=tuple(node.premises[k] for k in kept)), node]
    return [node]


def quick_certificate(problem: Problem) -> Certificate | None:
    found = _quickly(problem)
    return found and found[0].certificate(found[1])


@lru_cache(maxsize=1_024)
def certificate_of(problem: Problem) -> tuple[Certificate | None, float]:
    """With the work that it took, if it was not quickly found."""
    if (certificate := quick_certificate(problem)) is not None:
        return certificate, 0
    effort = _effort()
    found = _refuted(problem, effort, effort.refutes)
    return found and found[0].certificate(found[1]), effort.spent


def _needed(problem: Problem, count: int) -> Sequence[int]:
    """Which of its `count` premises a problem needs."""
    first = len(problem.facts) - 1 - count
    if found := _quickly(problem):
        atoms, conflict = found
        clauses = (clause for reason in conflict.reasons() for clause in reason.clauses)
        used = {clause[-1] for clause in clauses if clause[0] == -TRUE and len(clause) <= 2}
        return [k for k in range(count) if atoms.facts[first + k] in used]
    effort = _effort()

    def suffices(premises: list[int]) -> bool:
        facts = *problem.facts[:first], *(problem.facts[first + k] for k in sorted(premises))
        return effort.refutes(problem._replace(facts=(*facts, problem.facts[-1])))

    with suppress(Exhausted):
        return [] if suffices([]) else sorted(cores.minimal(range(count), suffices))
    return range(count)


@lru_cache(maxsize=1)
def _quickly(problem: Problem) -> tuple[Atoms, Conflict] | None:
    return _refuted(problem, Effort(limits.QUICK_CERTIFICATE_WORK), None)


def _refuted(
    problem: Problem, effort: Effort, solver: cores.Oracle | None
) -> tuple[Atoms, Conflict] | None:
    with suppress(Unrefuted, Exhausted, Refused, RecursionError):
        atoms = Atoms(problem, effort.spend)
        return atoms, Cases(atoms, Nonlinear(atoms, solver).refute).refute()
    return None


_solver = remembered(Solver)


def _effort() -> Effort:
    effort = Effort(limits.CERTIFICATE_WORK)
    effort.solver = _solver()
    return effort
