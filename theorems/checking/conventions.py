"""Ways in which a formula that fails as it was read is still what its author meant."""

from fractions import Fraction

from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.refuter import refute
from theorems.terms.binding import transform
from theorems.terms.statement import Statement
from theorems.terms.term import Term, make, number


def is_rounded(statement: Statement) -> bool:
    """Whether it says 1/3 = 0.3, 33% or 3.3*10^-1, or rounds term by term."""
    (claim,) = statement.conclusions
    if claim.op != "eq" or statement.symbols:
        return False

    def rounds(value: Term, written: Term) -> bool:
        near = _near(value, written)
        if near and judge(statement.concluding(*near), World()).status == Status.HOLDS:
            return True
        is_alike = value.op == written.op and value.op in ("add", "mul", "neg")
        pairs = zip(value.args, written.args, strict=False)
        return value == written or (is_alike and all(rounds(*pair) for pair in pairs))

    return rounds(*claim.args) or rounds(*claim.args[::-1])


def _near(value: Term, written: Term) -> tuple[Term, ...]:
    """That `written` is `value` rounded or cut short. Nothing, if it is not a number."""
    if is_scaled := written.op in ("mul", "div") and _is_scale(written.args[1], written.op):
        written, scale = written.args
        value = value * scale if scale.op == "number" else value / scale
    if written.op == "neg":
        value, written = -value, written.args[0]
    decimals = written.hint.partition(".")[2]
    # A lone digit, as in 7/2 = 3, is no approximation.
    if written.op != "number" or not (decimals or written.data > 9 or is_scaled):
        return ()
    unit = Fraction(1, 10 ** len(decimals))
    below = make("le", written - unit / 2, value) if decimals else make("lt", written - 1, value)
    return below, make("lt", value, written + unit)


def _is_scale(factor: Term, op: str) -> bool:
    """A percentage's hundred, or a power of ten."""
    return (
        factor == number(100)
        if op == "div"
        else factor.op == "pow" and factor.args[0] == number(10)
    )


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
