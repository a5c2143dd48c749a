"""Ways in which a formula that fails as it was read is still what its author meant."""

from fractions import Fraction

from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.refuter import refute
from theorems.terms.binding import transform
from theorems.terms.statement import Statement
from theorems.terms.term import Term, make


def is_rounded(statement: Statement) -> bool:
    """Whether it says 1/3 = 0.33: a decimal of two digits or more, rounded or cut short."""
    (claim,) = statement.conclusions
    if claim.op != "eq" or statement.symbols:
        return False
    for value, written in (claim.args, claim.args[::-1]):
        if written.op == "neg":
            value, written = -value, written.args[0]
        whole, _, decimals = written.hint.partition(".")
        if written.op == "number" and decimals and len((whole + decimals).lstrip("0")) > 1:
            unit = Fraction(1, 10 ** len(decimals))
            near = make("le", written - unit / 2, value), make("lt", value, written + unit)
            if judge(statement.concluding(*near), World()).status == Status.HOLDS:
                return True
    return False


def other_base(statement: Statement, seed: int) -> int | None:
    """A base of the logarithm in which no counterexample is found."""
    for base in (2, 10):

        def visit(node: Term, _: int, base: int = base) -> Term | None:
            if node.op != "log":
                return None
            return make("log", transform(node.args[0], visit)) / make("log", base)

        changed = (transform(claim, visit) for claim in statement.unfolded.conclusions)
        if refute(statement.concluding(*changed), examples=20, seed=seed).counterexample is None:
            return base
    return None
