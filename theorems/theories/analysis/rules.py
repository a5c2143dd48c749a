"""Taylor's theorem, with Peano's remainder. No statement can say "an elementary function"."""

from math import factorial

from theorems.terms.binding import apply, bind
from theorems.terms.formulas import Instance, both, eq, literal, require, schema, variable
from theorems.terms.term import REALS, Sort, Term, make
from theorems.theories.reals.calculus import derivative, regular

_HIGHEST_ORDER = 8


@schema
def taylor_limit(limit: Term, f: Term, a: Term, order: Term) -> Instance:
    """If u tends to a, where f is smooth, then r(u) tends to c_n = f^(n)(a)/n!.

    Here f(y) = c_0 + c_1 (y - a) + ... + r(y) (y - a)^n, and r(a) is c_n. If n is 0, r is f.
    """
    n, y = literal(order), variable(Sort.REAL)
    require(limit.op == "lim" and 0 <= n <= _HIGHEST_ORDER, "expected a limit and an order")
    derivatives = [apply(f, y)]
    for _ in range(n):
        derivatives.append(derivative(derivatives[-1], y))
    is_smooth = both(*(regular(each, y, smooth=True) for each in derivatives))
    values = [apply(bind(y.data, each), a) for each in derivatives]
    rest, last, expansion = derivatives[0], values[0], []
    if n:
        terms = (value / factorial(k) * (y - a) ** k for k, value in enumerate(values[:-1]))
        start, last, power = make("add", *terms), values[-1] / factorial(n), (y - a) ** n
        rest = make("if", eq(y, a), last, (derivatives[0] - start) / power)
        expansion = [
            make("forall", REALS, bind(y.data, eq(derivatives[0], start + rest * power), "y"))
        ]
    domain, u, growing = limit.args
    along = domain, u.with_args((apply(bind(y.data, rest), u.args[0]),)), growing
    conditions = [make("converges", *limit.args), eq(limit, a), apply(bind(y.data, is_smooth), a)]
    return conditions, both(*expansion, make("converges", *along), eq(make("lim", *along), last))
