"""The table of facts about the built-in functions. Each returns its conditions and its result."""

from fractions import Fraction

from theorems.terms.formulas import (
    Instance,
    both,
    either,
    eq,
    implies,
    integers,
    le,
    literal,
    lt,
    nonzero,
    over,
    require,
    schema,
)
from theorems.terms.term import Operand, Term, make, number


def exp(x: Operand) -> Term:
    return make("exp", x)


def log(x: Operand) -> Term:
    return make("log", x)


def factorial(n: Operand) -> Term:
    return make("factorial", n)


def binomial(n: Operand, k: Operand) -> Term:
    return make("binomial", n, k)


def _weighted(pairs: tuple[Term, ...]) -> list[tuple[Term, Term]]:
    """Arguments k1, x1, k2, x2... with written integers k."""
    return [(number(literal(k)), x) for k, x in zip(pairs[::2], pairs[1::2], strict=True)]


@schema
def definition(term: Term) -> Instance:
    """e and the hyperbolic functions by exp, ceil by floor, and a negative power by division."""
    match term:
        case Term("e"):
            return [], eq(term, exp(1))
        case Term("sinh", (x,)):
            return [], eq(term, (exp(x) - exp(-x)) / 2)
        case Term("cosh", (x,)):
            return [], eq(term, (exp(x) + exp(-x)) / 2)
        case Term("tanh", (x,)):
            return [], eq(term, (exp(2 * x) - 1) / (exp(2 * x) + 1))
        case Term("ceil", (x,)):
            return [], eq(term, -make("floor", -x))
    require(term.op == "pow", "this term has no definition")
    base, power = term.args
    invertible = either(lt(0, base), both(nonzero(base), eq(make("floor", power), power)))
    return [invertible], eq(term, 1 / base**-power)


@schema
def exp_positive(x: Term) -> Instance:
    return [], lt(0, exp(x))


@schema
def exp_increasing(x: Term, y: Term) -> Instance:
    return [], both(implies(lt(x, y), lt(exp(x), exp(y))), implies(le(x, y), le(exp(x), exp(y))))


@schema
def exp_tangent(x: Term, a: Term) -> Instance:
    """exp lies above its tangent at a, and touches it only there."""
    tangent = exp(a) * (1 + x - a)
    return [], both(le(tangent, exp(x)), either(eq(x, a), lt(tangent, exp(x))))


@schema
def log_increasing(x: Term, y: Term) -> Instance:
    """log is strictly increasing on the positive numbers."""
    order = implies(lt(x, y), lt(log(x), log(y))), implies(le(x, y), le(log(x), log(y)))
    return [lt(0, x)], both(*order)


@schema
def log_tangent(x: Term, a: Term) -> Instance:
    """log lies below its tangent at a, and touches it only there."""
    rise = a * (log(x) - log(a))
    return [lt(0, x), lt(0, a)], both(le(rise, x - a), either(eq(x, a), lt(rise, x - a)))


@schema
def exp_of_sum(x: Term, *pairs: Term) -> Instance:
    """exp(k1 u1 + k2 u2 + ...) is exp(u1)^k1 exp(u2)^k2 ..., for written integers k."""
    terms = _weighted(pairs)
    total = make("add", *(k * u for k, u in terms))
    return [eq(x, total)], eq(exp(x), make("mul", *(exp(u) ** k for k, u in terms)))


@schema
def exp_of_log(x: Term) -> Instance:
    return [lt(0, x)], eq(exp(log(x)), x)


@schema
def log_of_exp(x: Term) -> Instance:
    return [], eq(log(exp(x)), x)


@schema
def log_of_product(x: Term, *pairs: Term) -> Instance:
    """log(u1^k1 u2^k2 ...) is k1 log u1 + k2 log u2 + ..., for u > 0 and written integers k."""
    factors = _weighted(pairs)
    conditions = [eq(x, make("mul", *(u**k for k, u in factors))), *(lt(0, u) for _, u in factors)]
    return conditions, eq(log(x), make("add", *(k * log(u) for k, u in factors)))


@schema
def square_root(x: Term) -> Instance:
    """For x >= 0, sqrt(x) is x^(1/2), the nonnegative number whose square is x."""
    r = make("sqrt", x)
    return [le(0, x)], both(le(0, r), eq(r**2, x), eq(x ** Fraction(1, 2), r))


@schema
def root(x: Term, p: Term, q: Term) -> Instance:
    """For x >= 0, x^(1/q) is the nonnegative q-th root of x, and x^(p/q) is its p-th power."""
    require(literal(p) >= 1 and literal(q) >= 1, "expected a positive fraction")
    r = x ** Fraction(1, literal(q))
    return [le(0, x)], both(le(0, r), eq(r**q, x), eq(x ** Fraction(literal(p), literal(q)), r**p))


@schema
def power_by_exp(base: Term, power: Term) -> Instance:
    return [lt(0, base)], eq(base**power, exp(power * log(base)))


@schema
def power_of_zero(base: Term, power: Term) -> Instance:
    return [eq(base, 0), le(0, power)], eq(base**power, make("indicator", eq(power, 0)))


@schema
def power_of_sum(base: Term, m: Term, n: Term) -> Instance:
    integers(m, n)
    return [either(nonzero(base), both(le(0, m), le(0, n)))], eq(base ** (m + n), base**m * base**n)


@schema
def circle(x: Term) -> Instance:
    return [], eq(make("sin", x) ** 2 + make("cos", x) ** 2, 1)


@schema
def angle_sum(x: Term, y: Term) -> Instance:
    """The addition formulas of sin and cos."""
    sx, cx, sy, cy = (make(op, angle) for angle in (x, y) for op in ("sin", "cos"))
    return [], both(
        eq(make("sin", x + y), sx * cy + cx * sy), eq(make("cos", x + y), cx * cy - sx * sy)
    )


@schema
def opposite_angle(x: Term) -> Instance:
    return [], both(eq(make("sin", -x), -make("sin", x)), eq(make("cos", -x), make("cos", x)))


@schema
def quadrants(x: Term) -> Instance:
    """The signs of sin on [0, pi] and of cos on [-pi/2, pi/2]: positive inside, 0 at the ends."""
    pi, facts = Term("pi"), []
    for value, low, high in ((make("sin", x), number(0), pi), (make("cos", x), -pi / 2, pi / 2)):
        facts.append(implies(both(lt(low, x), lt(x, high)), lt(0, value)))
        facts.append(implies(either(eq(x, low), eq(x, high)), eq(value, 0)))
    return [], both(*facts)


@schema
def floor_brackets(x: Term) -> Instance:
    return [], both(le(make("floor", x), x), lt(x, make("floor", x) + 1))


@schema
def factorial_step(n: Term) -> Instance:
    integers(n)
    return [le(0, n)], both(le(1, factorial(n)), eq(factorial(n + 1), (n + 1) * factorial(n)))


@schema
def binomial_by_factorials(n: Term, k: Term) -> Instance:
    integers(n, k)
    return [le(0, k), le(k, n)], eq(
        binomial(n, k), factorial(n) / (factorial(k) * factorial(n - k))
    )


@schema
def binomial_support(n: Term, k: Term) -> Instance:
    """binomial(n, k) is at least 1 for k in 0..n, and 0 for other integers."""
    integers(n, k)
    inside = both(le(0, k), le(k, n))
    return [], both(implies(inside, le(1, binomial(n, k))), either(inside, eq(binomial(n, k), 0)))


@schema
def pascal(n: Term, k: Term) -> Instance:
    integers(n, k)
    return [le(0, n)], eq(binomial(n + 1, k), binomial(n, k) + binomial(n, k - 1))


@schema
def absorption(n: Term, k: Term) -> Instance:
    integers(n, k)
    return [], eq(k * binomial(n, k), n * binomial(n - 1, k - 1))


@schema
def binomial_theorem(x: Term, y: Term, n: Term) -> Instance:
    """The sum of binomial(n, k) x^k y^(n - k) over k in 0..n is (x + y)^n, for n >= 0."""
    integers(n)
    total = over("sum", make("range", 0, n), lambda k: binomial(n, k) * x**k * y ** (n - k), "k")
    return [le(0, n)], eq(total, (x + y) ** n)
