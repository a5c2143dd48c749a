"""A proof as a short argument for the blackboard. Every formula shown is read off the proof."""

from __future__ import annotations

from contextlib import suppress

from theorems.kernel import Proof, Refused, certify
from theorems.prover import explanation_rules as rules
from theorems.prover import limits
from theorems.prover.effort import Effort
from theorems.prover.explanation_layout import laid_out
from theorems.prover.explanation_methods import PARAGRAPHS
from theorems.prover.explanation_teller import Teller, sign_of
from theorems.prover.explanation_terms import (
    in_factors,
    is_product,
)
from theorems.prover.search import Search
from theorems.terms.statement import Statement
from theorems.terms.term import ZERO

_MOST_LINES = 40
_FEW_LINES, _BARE = 6, "by polynomial arithmetic"
_ROUTINE = {"E is linear", "summation is linear"}


def explain(statement: Statement, proof: Proof) -> list[str]:
    """`proof` is one that the kernel has accepted for `statement`."""
    teller = Teller(statement, proof, PARAGRAPHS)
    lines = _tell(teller, proof)
    # An earlier equation is applied wherever it fits, also where the argument works without it.
    own = {idea for idea in teller.ideas if not idea.startswith("step ")}
    if own - _ROUTINE and own != teller.ideas and (alone := _without_steps(statement)):
        other = Teller(statement, alone, PARAGRAPHS)
        if (
            len(shorter := _tell(other, alone)) <= len(lines)
            and other.ideas - _ROUTINE == own - _ROUTINE
        ):
            teller, lines = other, shorter
    # A bare certificate says little, where a student could be shown squares or cases.
    if not teller.ideas and _BARE in lines[0] and (alone := _without_steps(statement)):
        other = Teller(statement, alone, PARAGRAPHS)
        if len(told := _tell(other, alone)) <= _FEW_LINES and other.ideas == {"algebraic"}:
            teller, lines = other, told
    lines = laid_out(lines, teller)
    if len(lines) > _MOST_LINES:
        return [*lines[:_MOST_LINES], f"and {len(lines) - _MOST_LINES} more lines"]
    return lines


def _without_steps(statement: Statement) -> Proof | None:
    """A proof that cites nothing, if one is quickly found."""
    with suppress(Refused):
        if proof := Search(statement, Effort(limits.EXPLAINING_WORK)).run():
            certify(statement, proof, {})
            return proof
    return None


def _tell(teller: Teller, proof: Proof) -> list[str]:
    return teller.argue([proof]).written() or _direct(teller, proof)


def _direct(teller: Teller, proof: Proof) -> list[str]:
    """An argument with no method and no reason."""
    claim = rules.concluded(proof.conclusion)
    if claim.op in ("le", "lt") and claim.args[0] != ZERO:
        gap = teller.normal_form(claim.args[1] - claim.args[0], proof)
        if gap == ZERO:
            return [_by_algebra(teller, proof)]
        if is_product(gap):
            shown = teller.show(in_factors(gap))
            return [f"the sides differ by {shown}, which is {sign_of(claim, 1)}"]
    if claim.op == "eq" and claim.args[0] == claim.args[1]:
        return ["the two sides are the same, once their names are written out"]
    if claim.op == "eq" and any(node.label == "algebra" for node in proof.nodes()):
        return [_by_algebra(teller, proof)]
    used = {node.rule for node in proof.nodes()}
    how = ", with roots cleared" * bool(used & {"root", "square_root"})
    how = how or ", as exp is positive" * ("exp_positive" in used)
    source = " from the hypotheses" * bool(teller.statement.hypotheses) + _instances(teller, proof)
    return [f"this follows{source} {_BARE}{how}"]


def _instances(teller: Teller, proof: Proof) -> str:
    """The values at which hypotheses about all real numbers are used."""
    found = dict.fromkeys(
        f"{general.args[1].hint} = {teller.show(value)}"
        for node in proof.nodes()
        if node.rule == "specialize"
        for general, value in [node.args]
        if general in teller.hypotheses and general.args[0].op in ("reals", "interval")
    )
    return f" at {' and '.join(found)}," * bool(found)


def _by_algebra(teller: Teller, proof: Proof) -> str:
    assumed = (node.conclusion for node in proof.nodes() if node.rule == "assume")
    stated = (f for f in assumed if f in teller.hypotheses and f.op != "not")
    has_equation = any(part.op == "eq" for f in stated for part in f.subterms())
    return "the two sides are equal, by algebra" + " and the hypotheses" * has_equation
