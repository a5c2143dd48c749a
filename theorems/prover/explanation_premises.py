"""Which premises of a proof its explanation follows: those that the argument needs."""

from collections.abc import Callable, Container, Sequence
from enum import IntEnum

from theorems.kernel import Proof
from theorems.kernel.solver import Solver
from theorems.prover import limits
from theorems.prover.algebra import is_finiteness
from theorems.prover.trimming import without_unneeded
from theorems.terms.term import Term

GLUE = ("logic", "arithmetic", "discharge", "generalize", "specialize")
# Beyond this many facts, a run of arithmetic is trimmed a step at a time.
_MOST_FACTS = 60


class Role(IntEnum):
    """What a node does for the argument, and so how much of it is told."""

    CONDITION = 0  # only the results that it cites
    REWRITING = 1  # those and its ideas
    CENTRAL = 2


class Premises:
    """`has_words` tells the nodes that can be told, and `labels` those that are told as a whole."""

    def __init__(
        self,
        proof: Proof,
        claimed: Sequence[Term],
        has_words: Callable[[Proof], bool],
        labels: Container[str],
    ):
        self.claimed, self.labels, self.solver = claimed, labels, Solver()
        self.worded: set[Proof] = set()
        self.citing: set[Proof] = set()
        for node in proof.nodes():
            if has_words(node) or not self.worded.isdisjoint(node.premises):
                self.worded.add(node)
            if node.rule == "cite" or not self.citing.isdisjoint(node.premises):
                self.citing.add(node)
        self.trimmed: dict[Proof, Sequence[Proof]] = {}

    def of(self, node: Proof, role: Role) -> list[tuple[Proof, Role]]:
        """Those that can say something. That a term is defined or a mean finite goes unsaid."""
        found = []
        for premise in self.needed(node):
            own = min(role, self._role(premise, node, role))
            is_routine = is_finiteness(premise.conclusion) and not is_finiteness(node.conclusion)
            if premise in (self.worded if own else self.citing) and not is_routine:
                found.append((premise, own))
        return found

    def needed(self, node: Proof) -> Sequence[Proof]:
        parts = node.conclusion.args
        if node.conclusion.op == "and" and parts == tuple(p.conclusion for p in node.premises):
            # The parts before the claim only say that its terms are defined.
            return [p for p in node.premises if p.conclusion in (parts[-1], *self.claimed)]
        if not self._is_arithmetic(node):
            return node.premises
        if node not in self.trimmed:
            self.trimmed[node] = self._fewest(node)
        return self.trimmed[node]

    def _role(self, premise: Proof, node: Proof, role: Role) -> Role:
        if _is_citation(node) and node.premises[0].rule == "cite":
            return role if premise is node.premises[0] else Role.CONDITION
        if node.rule in GLUE and role == Role.CENTRAL:
            return role
        ending = premise.conclusion
        while ending.op in ("forall", "lambda", "implies", "and") and ending.args:
            ending = ending.args[-1]
        is_equation = ending.op in ("eq", "independent", "identical")
        return Role.REWRITING if is_equation else Role.CONDITION

    def _is_arithmetic(self, node: Proof) -> bool:
        is_whole = node.label in self.labels or _is_citation(node) or conjunction_behind(node)
        return node.rule in ("arithmetic", "logic") and not is_whole

    def _fewest(self, node: Proof) -> Sequence[Proof]:
        """A whole run of arithmetic is trimmed at once, since a rewriting is often undone later."""
        facts: dict[Term, Proof] = {}
        pending, seen = list(node.premises), set[Proof]()
        while pending:
            if (fact := pending.pop()) in seen:
                continue
            seen.add(fact)
            if fact in self.worded and self._is_arithmetic(fact) and fact.conclusion.op != "and":
                pending += fact.premises
            else:
                facts[fact.conclusion] = fact
        run = [*facts.values()][::-1]
        if len(run) <= _MOST_FACTS and self._follows(run, node):
            return self._without_unneeded(run, node)
        return self._without_unneeded(node.premises, node)

    def _without_unneeded(self, facts: Sequence[Proof], node: Proof) -> list[Proof]:
        told = [fact for fact in reversed(facts) if fact in self.worded]
        told.sort(key=lambda fact: fact not in self.citing)
        return without_unneeded(facts, told, lambda rest: self._follows(rest, node))

    def _follows(self, facts: Sequence[Proof], node: Proof) -> bool:
        formulas = [fact.conclusion for fact in facts]
        return self.solver.follows(
            formulas, node.conclusion, (), limits.Z3_TRIMMING, limits.Z3_EXPLAINING_SECONDS
        )


def _is_citation(node: Proof) -> bool:
    """Whether it applies a cited result to its hypotheses."""
    return node.rule == "logic" and any(
        first.rule in ("cite", "theory") for first in node.premises[:1]
    )


def conjunction_behind(node: Proof) -> tuple[Term, ...]:
    """The parts of the premise, if the node only picks one of them."""
    if node.rule != "logic" or len(node.premises) != 1:
        return ()
    whole = node.premises[0].conclusion
    return whole.args if whole.op == "and" and node.conclusion in whole.args else ()
