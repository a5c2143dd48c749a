"""Names and small builders that the kernel's tests share."""

from theorems.kernel import Proof, certify
from theorems.notation import read_block
from theorems.terms.formulas import SCHEMAS, both, function, implies, over
from theorems.terms.statement import Statement
from theorems.terms.term import TRUE, Sort, Symbol, evaluation, lift, make

x, y, z = (Symbol(name)() for name in "xyz")
n, k = (Symbol(name, Sort.INTEGER)() for name in "nk")
omega = Symbol("o", Sort.OUTCOME)()
F = Symbol("F", Sort.SET)()
g = Symbol("g", Sort.REAL, (Sort.REAL,))
X, W = (Symbol(name, Sort.REAL, (Sort.INTEGER, Sort.OUTCOME)) for name in "XW")
value_at = evaluation(1)
one, two = lift(1), lift(2)
PAIR = make("range", 1, 2)


def fn(body, sort=Sort.REAL):
    """A Python function of any number of arguments, as nested lambdas."""

    def curried(*taken):
        if len(taken) == body.__code__.co_argcount:
            return lift(body(*taken))
        return function(sort, lambda variable: curried(*taken, variable))

    return curried()


def rv(body):
    return fn(body, Sort.OUTCOME)


def seq(body):
    return fn(body, Sort.INTEGER)


def law(op, *draws, indices=PAIR):
    """That the values of each `draw(i, w)` are independent, or identical."""

    def group(draw, w):
        return over("vector", indices, lambda i: make("tuple", draw(i, w)))

    return make(op, rv(lambda w: make("tuple", *(group(draw, w) for draw in draws))))


def sources(*samples, indices=PAIR):
    def vector(sample, w):
        return over("vector", indices, lambda i: sample(i, w))

    return rv(lambda w: make("tuple", *(vector(sample, w) for sample in samples)))


def cover(entry, radius, *place, members=F, indices=PAIR):
    """The covering number of the vectors of `entry(f, i)`, or with a `place` a center's entry."""
    vectors = over("vector", members, lambda f: over("vector", indices, lambda i: entry(f, i)))
    return make("center" if place else "covering", *vectors.args, radius, *place)


def statement(*lines):
    return read_block("\n".join(lines)).statement


def instance(rule, *args):
    """A schema's instance, with all its conditions in front."""
    terms = tuple(map(lift, args))
    conditions, result = SCHEMAS[rule](*terms)
    return Proof(rule, implies(both(*conditions), result), args=terms)


def replay(proof, known=None):
    """Raises Refused unless each step is right and nothing is left assumed."""
    return certify(Statement((), (), ()), Proof("logic", TRUE, (proof,)), known or {})


VALUES = fn(lambda f, point: value_at(f, point))
INDEPENDENT, IDENTICAL = law("independent", X, W), law("identical", X, W)
