"""Signs that the shape of a term makes evident, and numbers that lie in an interval."""

from theorems.kernel import Proof
from theorems.prover import arithmetic, limits
from theorems.prover.algebra import has_binder, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, instance, need
from theorems.prover.table import Table
from theorems.terms.formulas import le, lt
from theorems.terms.term import ZERO, Term, is_infinite


def _by_shape(context: Context, term: Term) -> Proof:
    match term:
        case Term("exp", (x,)):
            return instance("exp_positive", x)
        case Term("abs" | "indicator", args):
            return derive(le(0, term), opaque=args)
        case Term("pow", (base, Term("number", _, k))) if (
            k.denominator == 1 and 0 < k <= limits.LARGEST_POWER and not k % 2
        ):
            return derive(le(0, term), opaque=(base,))
        case Term("add" | "mul" | "div", args) if has_binder(term) or term.op != "add":
            parts = [need(arithmetic.evident_sign(context, arg)) for arg in args]
            if term.op == "div" and not arithmetic.is_strict(parts[1]):
                raise Stuck
            strict = (any if term.op == "add" else all)(map(arithmetic.is_strict, parts))
            return derive((lt if strict else le)(0, term), *parts, opaque=args)

    raise Stuck


def _within(context: Context, interval: Term) -> Term:
    low, high = interval.args
    if is_infinite(low) or is_infinite(high):
        inner = [end + step for end, step in ((low, 1), (high, -1)) if not is_infinite(end)]
        return tidy(inner[0]) if inner else ZERO
    return tidy((low + high) / 2)


TABLE = Table(
    signs=dict.fromkeys(("exp", "abs", "indicator", "pow", "add", "mul", "div"), _by_shape),
    elements={"interval": _within, "reals": lambda *_: ZERO},
)
