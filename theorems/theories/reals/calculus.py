"""The mean value theorem. The kernel differentiates for itself."""

from theorems.terms.binding import apply
from theorems.terms.formulas import (
    Instance,
    Refused,
    both,
    either,
    every,
    le,
    literal,
    lt,
    nonzero,
    over,
    schema,
)
from theorems.terms.functions import Smooth, functions, is_integer
from theorems.terms.term import ONE, TRUE, ZERO, Term, make, number


def _is_written_integer(term: Term) -> bool:
    return term.op == "number" and term.data.denominator == 1


def _smooth(op: str) -> Smooth | None:
    return functions()[op].smooth if op in functions() else None


def derivative(term: Term, x: Term) -> Term:
    """The derivative in the variable `x`, wherever `regular(term, x, smooth=True)` holds."""
    if x.data not in term.symbols:
        return ZERO
    match term:
        case Term("symbol", ()):
            return ONE
        case Term("add" | "neg", args):
            return make(term.op, *(derivative(arg, x) for arg in args))
        case Term("mul", args):
            moving = [k for k, arg in enumerate(args) if x.data in arg.symbols]
            terms = (make("mul", *args[:k], derivative(args[k], x), *args[k + 1 :]) for k in moving)
            return make("add", *terms)
        case Term("div", (top, bottom)):
            return (derivative(top, x) - term * derivative(bottom, x)) / bottom
        case Term("pow", (base, n)) if _is_written_integer(n):
            return n * base ** number(n.data - 1) * derivative(base, x) if n.data else ZERO
        case Term("pow", (base, power)):
            growth = derivative(power, x) * make("log", base) + power * derivative(base, x) / base
            return term * growth
        case Term("sum", (Term("range") as indices, f)) if x.data not in indices.symbols:
            return over("sum", indices, lambda i: derivative(apply(f, i), x), f.hint)
        case Term(op, (arg,)) if outer := _smooth(op):
            return outer.derivative(arg) * derivative(arg, x)
    raise Refused(f"`{term.op}` has no derivative")


def regular(term: Term, x: Term, smooth: bool) -> Term:
    """A condition on x. On a set where it holds, `term` is continuous, and if asked, smooth."""
    if x.data not in term.symbols or term == x:
        return TRUE
    match term:
        case Term("mul", (u, Term("log", (v,)))) if u == v and not smooth:
            # u log u tends to 0, which is its value at 0 whatever log 0 is.
            return both(regular(u, x, smooth), le(0, u))
        case Term("sum", (Term("range") as indices, f)) if x.data not in indices.symbols:
            return every(indices, lambda i: regular(apply(f, i), x, smooth), f.hint)
        case Term("add" | "neg" | "mul"):
            own = TRUE
        case Term("div", (_, bottom)):
            own = nonzero(bottom)
        case Term("pow", (base, n)) if _is_written_integer(n):
            own = TRUE if n.data >= 0 else nonzero(base)
        case Term("pow", (base, n)) if is_integer(n) and x.data not in n.symbols and not smooth:
            own = either(lt(0, base), le(0, n))
        case Term("pow", (base, power)):
            own = lt(0, base) if smooth else either(lt(0, base), both(le(0, base), lt(0, power)))
        case Term(op, (arg,)) if outer := _smooth(op):
            own = (outer.differentiable if smooth else outer.continuous)(arg)
        case _:
            raise Refused(f"`{term.op}` is not smooth")
    return both(*(regular(arg, x, smooth) for arg in term.args), own)


@schema
def mean_value(f: Term, a: Term, b: Term, strict: Term) -> Instance:
    """f(a) <= f(b) if a <= b, f is continuous on [a, b], and smooth with f' >= 0 on (a, b).

    With `strict` 1, the same holds with < and >. No hypothesis on a or b says anything of t.
    """
    below = lt if literal(strict) else le
    closed, inside = (Term("interval", (a, b), brackets) for brackets in ("[]", "()"))
    return [
        below(a, b),
        every(closed, lambda t: regular(apply(f, t), t, smooth=False), f.hint),
        every(inside, lambda t: regular(apply(f, t), t, smooth=True), f.hint),
        every(inside, lambda t: below(0, derivative(apply(f, t), t)), f.hint),
    ], below(apply(f, a), apply(f, b))
