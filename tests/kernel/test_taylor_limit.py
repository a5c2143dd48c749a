"""The rule `taylor_limit`. No finite world has a limit, so it is computed near the point."""

from fractions import Fraction

import pytest

from tests.kernel.arguments import Draw
from tests.kernel.vocabulary import fn, g, instance, replay, x
from theorems import numbers
from theorems.evaluation.truth import Truth
from theorems.kernel import Proof, Refused
from theorems.terms.binding import apply
from theorems.terms.formulas import SCHEMAS, both, implies, le
from theorems.terms.functions import functions
from theorems.terms.term import REALS, lift, make
from theorems.theories.analysis.filters import toward


def call(name):
    return fn(lambda t: make(name, t))


SMOOTH = [name for name, function in functions().items() if function.smooth]
BODIES = {
    **{name: call(name) for name in SMOOTH},
    "quotient": fn(lambda t: (t + 3) / (t * (t + 2))),
    "power": fn(lambda t: t**t),
    "root": fn(lambda t: t ** Fraction(1, 3)),
    "inverse": fn(lambda t: t**-2),
}
STEP, MODEL = Fraction(1, 10**9), Draw("taylor_limit").model()


def arguments(f, point, order):
    return make("lim", REALS, fn(lambda t: t), toward(lift(point))), f, lift(point), lift(order)


def is_near(a, b, distance):
    return MODEL.truth(le(make("abs", a - b), distance)) is Truth.TRUE


@pytest.mark.parametrize("name", BODIES)
def test_the_remainder_is_near_its_limit_and_completes_the_polynomial(name):
    met = 0
    with numbers.precision(256):
        for point in (-2, -1, 0, Fraction(1, 2), 1):
            for order in range(4):
                conditions, result = SCHEMAS["taylor_limit"](*arguments(BODIES[name], point, order))
                if MODEL.truth(conditions[-1]) is not Truth.TRUE:
                    continue
                met += 1
                *expansions, _, (limit, value) = (part.args for part in result.args)
                for y in map(lift, (point - STEP, point, point + STEP)):
                    assert is_near(apply(limit.args[1], y), value, 10**4 * STEP)
                    for _, identity in expansions:
                        assert is_near(*apply(identity, y).args, STEP**5)
    assert met >= 8


@pytest.mark.parametrize("name", ["log", "sqrt", "quotient", "power", "root", "inverse"])
def test_a_function_must_be_smooth_at_the_point(name):
    conditions, _ = SCHEMAS["taylor_limit"](*arguments(BODIES[name], 0, 0))
    assert MODEL.truth(conditions[-1]) is Truth.FALSE


def test_no_condition_can_be_left_out():
    args = arguments(BODIES["log"], x, 1)
    replay(instance("taylor_limit", *args))
    conditions, result = SCHEMAS["taylor_limit"](*args)
    for dropped in conditions:
        claimed = implies(both(*(c for c in conditions if c != dropped)), result)
        with pytest.raises(Refused, match="side condition"):
            replay(Proof("taylor_limit", claimed, args=args))


@pytest.mark.parametrize(
    "args",
    [
        *(arguments(call(op), 0, 0) for op in ("abs", "floor", "sign")),
        arguments(fn(lambda t: g(t)), 0, 0),
        *(arguments(BODIES["exp"], 0, order) for order in (-1, 9, Fraction(1, 2), x)),
        (x, *arguments(BODIES["exp"], 0, 0)[1:]),
    ],
)
def test_other_functions_and_orders_are_refused(args):
    with pytest.raises(Refused):
        SCHEMAS["taylor_limit"](*args)
