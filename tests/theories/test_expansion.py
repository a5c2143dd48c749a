"""A condition that is written out agrees, point by point, with its evaluation in the world."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from flint import fmpq

from theorems import numbers
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.families import Structured
from theorems.evaluation.world import World
from theorems.notation import read_block
from theorems.refuter.choices import Choices
from theorems.refuter.worlds import WorldMaker
from theorems.terms.statement import Statement
from theorems.terms.term import REALS, make
from theorems.theories.linear.coordinates import in_coordinates
from theorems.theories.logic.expansion import Expansion

POINTS = [fmpq(k, 2) for k in (-2, 0, 1, 2, 4)]
SMALL = "integer n; given 1 <= n <= 3; "


@pytest.mark.parametrize(
    "text",
    [
        "random X; claim E[exp(u*X)] <= 1 + u^2 for u",
        "random X, Y; claim P(X > u given Y) <= 1/2 for u",
        "random X, Y; claim E[Var[u*X + u^2*Y given Y]] < u for u",
        "random X; claim when X > u: 1/(X - u - 1) > u for u",
        "function f; claim f(u + c) <= f(c)*u + f(1)/u for u",
        "class F; claim sup(f(u)*u, f in F) >= inf(f(2*u), f in F) + 1/2 for u",
        SMALL + "iid X[1..n]; claim E[(sum(X[i], i, 1, n) - u)^2] > prod(a[i] + u, i, 1, n) for u",
        SMALL + "independent X[1..n]; claim E[abs(X[i] - u)] <= 1 or i == 2 for i in 1..n, u",
        SMALL + "iid X[1..n]; claim P(X[i] < u) < if(c > u, 1/u, 1/2) for i in 1..n, u",
    ],
)
def test_at_each_point_it_has_the_truth_that_enumeration_gives(text):
    statement = read_block(text.replace("; ", "\n")).statement
    random, maker, truths = Random(0), WorldMaker(statement), set()
    for world in filter(None, (maker(Choices(random.randrange)) for _ in range(8))):
        if any(isinstance(value, Structured) for value in world.values.values()):
            continue
        for point in POINTS:
            claim = statement.conclusions[0]
            with numbers.precision(128):
                evaluator = Evaluator(statement, world, fast=False)
                expected = evaluator.truth(only_at(claim, point))
                written = Expansion(Evaluator(statement, world)).of(claim)
                assert not written.symbols
                assert bare().truth(only_at(written, point)) is expected
            truths.add(expected)
    assert len(truths) > 1


def test_a_ball_is_written_by_coordinates():
    statement = read_block("vector w, v\nclaim inner(w, v) <= 1 for v in ball(2)").statement
    plain, world = in_coordinates(statement, 2), World({"w.1": Fraction(1), "w.2": Fraction(-1)})
    written = Expansion(Evaluator(plain, world)).of(plain.conclusions[0])
    body = written.args[1].args[0].args[1].args[0]
    for x, y in product(POINTS, repeat=2):
        assert (bare().truth(body, (y, x)).value == "true") == (x * x + y * y > 4 or x - y <= 1)


def test_a_sequence_of_vectors_is_written_by_coordinates():
    text = "vector w\nclaim forall c[1..2] in ball(1): inner(w, c[1]) <= inner(w, c[2]) + 1/2"
    plain = in_coordinates(read_block(text).statement, 1)
    written = Expansion(Evaluator(plain, World({"w.1": Fraction(2)}))).of(plain.conclusions[0])
    body = written.args[1].args[0].args[1].args[0]
    for x, y in product(POINTS, repeat=2):
        expected = max(x * x, y * y) > 1 or 4 * x <= 4 * y + 1
        assert (bare().truth(body, (y, x)).value == "true") == expected


def bare():
    return Evaluator(Statement((), (), ()), World())


def only_at(term, point):
    if term == REALS:
        return make("listed", numbers.fraction(point))
    return term.with_args(tuple(only_at(arg, point) for arg in term.args))
