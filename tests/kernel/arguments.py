"""Random worlds, and random arguments for every schema. Many break the schema's conditions."""

from fractions import Fraction
from itertools import count, product
from random import Random

from tests.kernel.model import Model
from tests.kernel.vocabulary import (
    IDENTICAL,
    INDEPENDENT,
    PAIR,
    VALUES,
    F,
    W,
    X,
    cover,
    fn,
    g,
    k,
    law,
    n,
    omega,
    one,
    rv,
    seq,
    sources,
    statement,
    two,
    value_at,
    x,
    y,
    z,
)
from theorems.evaluation.world import Family, Joint, Law, Sample, Table, World
from theorems.terms.binding import apply
from theorems.terms.formulas import both, either, eq, every, implies, le, lt, no, over
from theorems.terms.term import INFINITY, INTEGERS, OUTCOMES, REALS, Term, lift, make

DECLARED = statement("class F", "random X[1..2], W[1..2]", "claim 0 <= 1")
HALVES = [Fraction(a, 2) for a in (-4, -2, -1, 0, 0, 1, 2, 2, 3, 4)]


class Draw(Random):
    has_signs = False

    def pick(self, *options):
        return self.choice(options)

    def law(self, atoms):
        weights = [self.randint(1, 3) for _ in atoms]
        exact = (tuple(map(Fraction, atom)) for atom in atoms)
        return Law({a: Fraction(w, sum(weights)) for a, w in zip(exact, weights, strict=True)})

    def model(self):
        points = [(Fraction(p),) for p in range(3)]
        levels = self.pick((0, 1), (0, 1), (0, 1, 2))
        rows = [[Fraction(self.choice(levels)) for _ in points] for _ in range(self.randint(1, 4))]
        values = {name: self.choice(HALVES) for name in "xyz"}
        values |= {name: Fraction(self.randint(-2, 4)) for name in "nk"}
        values |= {"o": Fraction(self.randrange(16)), "F": Family(points, rows)}
        values["g"] = Table({point: self.choice(HALVES) for point in points}, Fraction(1))
        first, second = self.law([(0,), (1,)]), self.law([(0,), (2,)])
        if self.has_signs and self.random() < 0.9:
            fair = Law(dict.fromkeys([(Fraction(-1),), (Fraction(1),)], Fraction(1, 2)))
            first = self.pick(*[fair] * 5, self.law([(-1,), (1,)]), self.law([(-1,), (0,), (1,)]))
        names = tuple(product("XW", (1, 2)))
        tangled = (Joint(names, self.law(self.sample(list(product((0, 1), repeat=4)), 3))),)
        copies = (Joint(names, self.law([(0, 1, 1, 0), (1, 0, 0, 1)])),)
        iid, unlike = ((Sample(("X",), first), Sample(("W",), w)) for w in (first, second))
        factors = self.pick(iid, iid, iid, iid, unlike, tangled, copies)
        return Model(DECLARED, World(values, factors), junk=self.pick(-3, 0, 7))

    def number(self):
        return lift(self.choice(HALVES))

    def real(self, *leaves, depth=1):
        """A term with a rational value, or one that the logic leaves unspecified."""
        if not depth or self.random() < 0.3:
            return self.pick(*(leaves * 3 or (x, y, z, n)), self.number())
        a, b = (self.real(*leaves, depth=depth - 1) for _ in range(2))
        return self.pick(
            *(a + b, a - b, a * b, a / b, a ** self.randint(-2, 3), g(a), make("abs", a)),
            *(make("max", a, b), make("min", a, b), make("sign", a), make("floor", a)),
            *(make("if", lt(a, b), a, b * b), make("indicator", le(a, b))),
        )

    def positive(self):
        """Mostly."""
        return self.pick(self.real(), make("abs", self.real()) + Fraction(1, 2))

    def integer(self):
        return self.pick(n, k, n + 1, make("floor", x), lift(self.randint(-1, 3)))

    def index(self):
        return self.pick(one, one, two, two, self.integer())

    def condition(self, depth=1, size=1):
        if not depth:
            return self.pick(le, lt, eq)(self.real(depth=size), self.real(depth=size))
        a, b = (self.condition(depth - 1, size) for _ in range(2))
        return self.pick(a, no(a), both(a, b), either(a, b), implies(a, b))

    def range(self):
        return make("range", self.pick(one, one, self.integer()), self.integer())

    def set(self):
        return self.pick(self.range(), self.range(), F)

    def element(self):
        return self.pick(one, lift(0), self.integer())

    def function(self):
        return fn(lambda t: self.pick(self.real(t, x), make("abs", self.real(t, x, depth=2))))

    def total(self, *ops, domain=None):
        return make(self.choice(ops), self.range() if domain is None else domain, self.function())

    def ranged(self):
        return self.total("sum", "prod")

    def anywhere(self, op):
        return self.total(op, domain=self.pick(self.set(), self.set(), self.set(), INTEGERS))

    def reading(self, w, *samples):
        """A term that reads the samples at w, in one of the ways that `reading.py` tells apart."""
        sample, other = (self.choice(samples or (X, W)) for _ in range(2))
        at = sample(self.index(), w)
        return self.pick(
            *(at, at, at, g(at) * other(self.index(), w), at + self.choice((X, W))(one, omega)),
            over("sum", self.pick(PAIR, self.range()), lambda i: i * sample(i, w)),
            over("sum", make("range", 1, make("floor", at) + 1), lambda i: other(one, w) + i),
            other(make("floor", at) + 1, w),
            make("E", rv(lambda v: X(one, v) + W(two, v)), sources(sample), w),
            self.pick(
                cover(lambda f, i: value_at(f, sample(i, w)), Fraction(1, 8)),
                cover(value_at, at / 2 + Fraction(1, 8)),
                cover(value_at, Fraction(1, 8), 1, make("floor", at) + 1),
                cover(lambda f, i: f + i, Fraction(1, 8), members=make("range", 0, at)),
            ),
        )

    def variable(self):
        return rv(lambda w: self.real(self.reading(w), self.reading(w)))

    def given(self):
        return sources(self.pick(X, X, W), indices=self.pick(PAIR, PAIR, make("range", 1, 1)))

    def averaged(self, body):
        """A sum, mean or conditional mean of `body` at something that varies."""
        if self.random() < 0.5:
            return over("sum", self.pick(self.set(), self.set(), INTEGERS), body)
        given = self.pick((), (self.given(), omega))
        return make("E", rv(lambda w: body(self.choice((X, W))(self.index(), w))), *given)

    def two_outcomes(self):
        def body(u, v):
            a, b = self.reading(u, X), self.reading(v, self.pick(W, W, X))
            return self.pick(a * b, make("max", a, b))

        return rv(body)

    def trace(self):
        points = over("vector", self.range(), lambda i: self.pick(i, i - 1, X(i, omega)))
        return make("trace", F, VALUES, points)

    def covering(self):
        def entry(f, i):
            return self.pick(value_at(f, i), value_at(f, X(i, omega)), self.real(f, i) + f)

        radius = self.pick(self.real(), *(Fraction(1, k) for k in (1, 2, 3, 4, 8)))
        members, indices = self.pick(F, F, self.range()), self.pick(PAIR, PAIR, self.range())
        return cover(entry, radius, members=members, indices=indices)

    def weighted(self):
        return [t for _ in range(2) for t in (lift(self.randint(-2, 2)), self.positive())]


def ring(d):
    a, b, c = d.real(), d.real(), d.real(depth=0)
    return d.pick(
        (a / b * b, a),
        ((a + b) ** 2, a * a + 2 * a * b + b**2),
        (a**-2 * a, 1 / a),
        (a / b + 1 / c, (a * c + b) / (b * c)),
        (x * y + x, c * y + c, eq(x, c)),
        (x / lift(0), one, eq(0, x)),
        (a + b, a + c),
    )


def congruence(d):
    a = d.real()
    b, f, domain = d.pick(a + 0, a * 1, d.real()), d.function(), d.set()
    near = fn(lambda t: d.pick(make("abs", apply(f, t)), apply(f, make("max", t, 1))))
    op, u, w = d.pick("sum", "prod", "sup"), d.variable(), d.variable()
    return d.pick(
        (g(a), g(b)),
        (le(a, x), le(b, x)),
        (make("indicator", lt(a, x)), make("indicator", le(b, x))),
        (make(op, domain, f), make(op, domain, near)),
        (make(op, d.range(), f), make(op, d.range(), f)),
        (make("E", u), make("E", d.pick(w, rv(lambda v: make("abs", apply(u, v)))))),
        (make("E", u, d.given(), omega), make("E", u, d.given(), omega)),
        [
            cover(lambda t, i, h=h: apply(h, t) * i, Fraction(1, 2), *place, members=domain)
            for place in [d.pick((), (1, 2))]
            for h in (f, near)
        ],
    )


def closed(d):
    a, b = d.number(), d.number()
    power = over(d.pick("sum", "prod"), make("range", 1, d.randint(-1, 4)), lambda i: a + i)
    return [d.pick(a / b, a**b, power, make("binomial", a, b), make("factorial", a), a * b - 1)]


def enclosure(d):
    t = d.pick(x, -x)
    curve = d.pick(
        make("exp", t) - t * t, t**3 + 1, make("log", t + 2), 1 / (t + 1), make("cos", t)
    )
    return curve, 64, 40, t, d.pick(-1, Fraction(-1, 2), 0, 0), d.pick(1, 1, 2)


def taylor(d):
    """A curve with its derivatives, which may or may not be 0 where the cuts start."""
    c = d.pick(0, 0, 1)
    chain = d.pick(
        [lambda t: make("exp", t) - t * t],
        [lambda t: make("sqrt", t + 2) * t**2 + (t + 3) ** -2 + make("atan", t) ** 3],
        [lambda t: make("log", 1 + t) - c, lambda t: 1 / (1 + t)],
        [
            lambda t: 1 - make("cos", t) - c * t,
            lambda t: make("sin", t) - c,
            lambda t: make("cos", t),
        ],
    )
    return x, *map(fn, chain), 0, Fraction(1, 2), 1, Fraction(3, 2)


def mean_value(d):
    curves = [
        *(lambda t: t**3, lambda t: -1 / t, lambda t: t * t, lambda t: -(t**-1) + t),
        *(lambda t: make("sqrt", t), lambda t: make("log", t), lambda t: t * make("log", t)),
        *(lambda t: make("exp", t) - t, lambda t: make("sin", t), lambda t: make("cos", t)),
        *(lambda t: make("tanh", t), lambda t: make("cosh", t), lambda t: make("sinh", t) * z),
        *(lambda t: t**t, lambda t: lift(2) ** t, lambda t: t / (1 + t * t), lambda t: t**0),
        lambda t: over("sum", make("range", -1, 2), lambda i: t**i * i),
        lambda t: over("sum", make("range", 0, 3), lambda i: t**i / make("factorial", i)),
    ]
    return fn(d.choice(curves)), x, x + d.pick(-1, 0, 1, 1, 1, 2, 2), d.pick(0, 1)


def exp_of_sum(d):
    p, u, q, v = pairs = d.weighted()
    return d.pick(p * u + q * v, p * u + q * v, x), *pairs


def log_of_product(d):
    p, u, q, v = pairs = d.weighted()
    return d.pick(u**p * v**q, u**p * v**q, x), *pairs


def linear(d):
    c, a, b, h = d.real(), d.real(), d.real(), d.function()
    total = d.averaged(lambda t: c + a * apply(h, t))
    body = total.args[total.op == "sum"]
    part = Term("lambda", (body.args[0].args[1].args[1],))
    return total, c, d.pick(a, a, b), part


def swap(d):
    def inner(s):
        return d.pick(
            d.averaged(lambda t: d.real(s, t)),
            over("sum", make("range", 1, make("floor", s)), lambda t: s * t),
        )

    return [d.averaged(inner)]


def of_a_mean(arguments):
    """Arguments whose first is a mean."""
    return lambda d: next(args for _ in count() if (args := arguments(d))[0].op == "E")


def independent_functions(d):
    draws = [lambda i, w: g(X(i, w)), lambda i, w: X(i, w) * W(i, w), lambda i, w: W(3 - i, w)]
    draws += [lambda i, w: W(i, w), lambda i, w: X(one, w), lambda i, w: d.reading(w)]
    indices = d.pick(PAIR, make("range", 1, 1), d.range())
    return INDEPENDENT, law("independent", *d.sample(draws, d.pick(1, 2)), indices=indices)


def exchange(d):
    def body(w):
        return d.reading(w, X) * d.reading(w, W) + X(one, w) * X(two, w)

    larger = d.pick((), (INDEPENDENT,), (law("independent", W, X),))
    return IDENTICAL, rv(body), 0, 1, seq(lambda i: d.pick(eq(i, 1), le(n, i))), *larger


def flip_signs(d):
    d.has_signs = True

    def body(w):
        return X(one, w) * d.pick(1, X(two, w), W(one, w), d.reading(w)) + d.pick(0, X(two, w) ** 2)

    def factor(i, w):
        return d.pick(-one, -one, W(i, w), make("if", eq(i, 1), -1, 1), X(3 - i, w), X(i, w), two)

    each = seq(lambda i: rv(lambda w: factor(i, w)))
    return d.pick(INDEPENDENT, INDEPENDENT, law("independent", X)), rv(body), 0, each


def almost_surely(d):
    null = rv(lambda w: X(one, w) * d.pick(0, 0, 1, -1, W(one, w)))
    return null, rv(lambda w: d.pick(make("abs", d.reading(w)), d.reading(w), -apply(null, w)))


def definition(d):
    call = make(d.pick("sinh", "cosh", "tanh", "atanh", "ceil"), d.real())
    return [d.pick(Term("e"), call, call, d.real() ** d.real(), d.real() ** d.real())]


def specialize(d):
    def claim(t):
        return le(d.real(t, depth=0), d.pick(two, t * t, x))

    interval = d.pick(
        *(Term("interval", (lift(0), two), ends) for ends in ("[]", "()", "[)", "(]")),
        *(Term("interval", (lift(0), INFINITY), ends) for ends in ("[)", "()")),
        Term("interval", (-INFINITY, one), "(]"),
    )
    return d.pick(
        (every(d.pick(d.set(), interval, REALS, INTEGERS), claim), d.element()),
        (every(OUTCOMES, lambda w: claim(d.reading(w))), omega),
    )


def induction(d):
    claims = (lambda i: le(i, i * i), lambda i: le(x, i), lambda i: le(i, y), lambda i: lt(0, g(i)))
    return seq(d.choice(claims)), d.pick(lift(0), lift(-1), k), n


def supremum_and_bound(d):
    return d.total("sup", domain=d.set()), d.pick(d.real(), lift(3))


def choice(d):
    return make(
        "some", d.set(), fn(lambda t: le(d.real(t, depth=0), value_at(lift(0), t)))
    ), d.element()


def least_cover(d):
    covering = d.covering()
    own = seq(lambda j, i: make("center", *covering.args, j, i))
    others = seq(lambda j, i: d.pick(j - 1, value_at(j - 1, i), (j - 1) / 2))
    return covering, d.pick(covering, covering - 1, d.randint(0, 4)), d.pick(own, others)


def _each(*kinds):
    return lambda d: [kind(d) for kind in kinds]


def _member(d):
    return d.pick(0, 0, 1, 2, 3)


R, P, Z = Draw.real, Draw.positive, Draw.integer


def _vector(d, depth=2):
    if not depth or d.random() < 0.2:
        return d.pick(x, y, z)
    u, v, a = _vector(d, depth - 1), _vector(d, depth - 1), d.pick(x, y, d.number())
    terms = over("vector", d.range(), lambda i: make("vmul", i, make("vadd", g(i), u)))
    return d.pick(
        *(make("vadd"), make("vadd", u, v), make("vneg", u)),
        *(make("vmul", a, u), make("vdiv", u, a), make("vsum", terms)),
    )


ARGUMENTS = {
    **dict.fromkeys(("exp_positive", "log_of_exp", "circle", "opposite_angle"), _each(R)),
    **dict.fromkeys(("exp_of_log", "square_root", "floor_brackets", "atan_range"), _each(R)),
    "atan_of_one": _each(),
    **dict.fromkeys(("exp_increasing", "exp_tangent", "angle_sum"), _each(R, R)),
    **dict.fromkeys(("log_increasing", "log_tangent", "power_by_exp"), _each(P, P)),
    **dict.fromkeys(
        ("binomial_by_factorials", "binomial_support", "pascal", "absorption"), _each(Z, Z)
    ),
    **dict.fromkeys(("empty_range", "reverse_index"), _each(Draw.ranged)),
    **dict.fromkeys(("split_range", "shift_index"), _each(Draw.ranged, Z)),
    **dict.fromkeys(("upper_bound", "least_upper_bound"), supremum_and_bound),
    **dict.fromkeys(("trace_is_subclass", "trace_represents"), _each(Draw.trace, _member)),
    **{f.__name__: f for f in (ring, congruence, enclosure, mean_value, exp_of_sum, linear, swap)},
    **{f.__name__: f for f in (log_of_product, independent_functions, exchange, almost_surely)},
    **{f.__name__: f for f in (definition, specialize, induction, choice, least_cover)},
    "flip_signs": flip_signs,
    "compute": closed,
    "taylor": taylor,
    **dict.fromkeys(("inner_symmetric", "inner_linear", "same_vector"), _each(_vector, _vector)),
    "norm_squared": _each(_vector),
    "root": lambda d: (d.real(), d.randint(1, 3), d.randint(1, 3)),
    "power_of_zero": lambda d: (d.pick(x - x, x - x, x), d.real()),
    "power_of_sum": lambda d: (d.pick(x, x - x, d.real()), d.integer(), d.integer()),
    "quadrants": lambda d: [d.pick(d.real(), Term("pi"), Term("pi") / 2, d.number() * 2)],
    "factorial_step": _each(Z),
    "binomial_theorem": _each(R, R, Z),
    "nonnegative": lambda d: [d.averaged(lambda t: apply(d.function(), t))],
    "term_below_sum": lambda d: (d.anywhere("sum"), d.element()),
    "range_size": _each(Z, Z),
    "size": lambda d: (d.pick(d.set(), d.set(), INTEGERS), d.element()),
    "single_term": lambda d: [d.total("sum", "prod", domain=make("range", n, d.pick(n, k)))],
    "product_monotone": lambda d: (d.anywhere("prod"), d.function()),
    "product_of_products": lambda d: (d.anywhere("prod"), d.function()),
    "product_of_exps": lambda d: [d.anywhere("sum")],
    "constant_product": lambda d: (d.pick(d.set(), d.set(), REALS), d.real()),
    "maximum": lambda d: [d.total("sup", domain=d.set())],
    "two_valued": lambda d: (make("growth", F, VALUES, d.integer()), 0, d.pick(1, 1, 2)),
    "growth_monotone": lambda d: (make("growth", F, VALUES, d.integer()), d.integer()),
    "trace_size": _each(Draw.trace),
    "dimension": lambda d: [make("vcdim", F, VALUES)],
    "cover_exists": lambda d: (d.covering(), seq(lambda i: d.pick(d.real(i), 9, 30))),
    "cover_size": _each(Draw.covering),
    "covered": _each(Draw.covering, _member),
    "independent_parts": lambda d: (INDEPENDENT, d.two_outcomes()),
    "independent_product": lambda d: (
        law("independent", X, indices=d.pick(PAIR, PAIR, d.range())),
        fn(lambda i, value: d.real(i, value) + value),
    ),
    "same_law": lambda d: (IDENTICAL, d.function(), d.pick(0, 1), d.index(), 1, d.index()),
    "identical_functions": lambda d: (
        IDENTICAL,
        fn(lambda t: make("tuple", d.real(t), t)),
        *d.pick((0, 1), (0, 1), (1,)),
    ),
    "identical_parts": lambda d: (
        law("identical", X, W, indices=d.pick(PAIR, make("range", 1, 1), make("range", 2, 2))),
        *(make("range", d.pick(1, 2), d.pick(1, 2)) for _ in range(2)),
    ),
    "tower": _each(Draw.variable, Draw.given),
    "known": lambda d: (d.two_outcomes(), d.given(), omega),
    "irrelevant": lambda d: (INDEPENDENT, rv(lambda w: d.reading(w, W)), d.given(), omega),
}
ARGUMENTS |= {
    "dominated": of_a_mean(lambda d: (linear(d)[0], d.pick(0, 9, 99), d.real(), d.variable())),
    "integrable_combination": of_a_mean(linear),
    "integrable_sum": of_a_mean(swap),
    "integrable_pair": lambda d: (
        INDEPENDENT,
        rv(lambda w: d.reading(w, X)),
        rv(lambda w: d.reading(w, W)),
    ),
    "integrable_factor": lambda d: (
        INDEPENDENT,
        rv(lambda w: make("abs", d.reading(w, X)) + 1),
        rv(lambda w: d.reading(w, W)),
    ),
    "integrable_product": ARGUMENTS["independent_product"],
    "integrable_almost_surely": ARGUMENTS["tower"],
    "integrable_flip_signs": flip_signs,
    "integrable_conditional": ARGUMENTS["tower"],
    **{f"integrable_{r}": ARGUMENTS[r] for r in ("same_law", "exchange", "known", "irrelevant")},
}


def _written_set(draw, depth=2):
    """A finite one, in any of the ways in which a set is written."""
    if not depth:
        return draw.pick(make("range", draw.integer(), draw.integer()), make("listed", x, y, 1), F)
    first, second = _written_set(draw, depth - 1), _written_set(draw, 0)
    return draw.pick(
        make("union", first, second),
        make("intersection", first, second),
        over("filter", first, lambda u: le(u, z)),
        over("image", first, lambda u: u * u - 1),
    )


ARGUMENTS["membership"] = lambda draw: (draw.pick(x, n, lift(1), lift(0)), _written_set(draw))
