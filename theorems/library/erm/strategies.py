"""Small classes with a learner that is good, careless or perverse."""

from fractions import Fraction

from hypothesis import strategies as st

from theorems.evaluation.world import Point, Rule, World
from theorems.library import scales
from theorems.library.worlds import (
    binary_models,
    coin,
    coin_model,
    family,
    opposite_models,
    pair,
    table,
    world,
)


@st.composite
def learned_models(draw: st.DrawFn) -> World:
    """The learner takes the first model whose empirical risk is within a slack of the least."""
    rows = draw(st.permutations([(0, 1), (1, 0), (1, 1), (0, 0)]))[: draw(st.integers(2, 3))]
    n, p = draw(st.integers(1, 5)), draw(scales.probabilities)
    slack = Fraction(draw(st.integers(0, n)), n)

    def pick(sources: tuple[Point, ...]) -> int:
        errors = [sum(row[int(x)] for x in sources[0]) for row in rows]
        return next(j for j, count in enumerate(errors) if count <= min(errors) + n * slack)

    least = min((1 - p) * row[0] + p * row[1] for row in rows)
    return binary_models(
        family(*rows),
        coin(p),
        h=Rule(pick, f"the first model within {slack} of the least Ln"),
        n=n,
        r=slack,
        B=1,
        Lstar=least * draw(scales.among("1 1 1/2 0 2")),
        eps=draw(scales.among("1/10 1/4 1/2 1/100")),
    )


@st.composite
def fixed_models(draw: st.DrawFn) -> World:
    """One model whose loss is a coin, with a deviation that a sample can reach."""
    n, p = draw(scales.log_uniform(6)), draw(scales.probabilities)
    return coin_model(n, p, draw(scales.deviations(n, p)))


@st.composite
def two_rivals(draw: st.DrawFn) -> World:
    """ERM between two models, on a sample long enough for the finite-class bound to bite."""
    n, p = draw(st.integers(5, 9)), draw(scales.among("1/10 1/20 1/8 1/16 1/100"))
    eps = (1 - 2 * p) * draw(scales.among("99/100 99/100 9/10 3/4 1"))
    return opposite_models(n, p, eps=eps)


@st.composite
def plug_in_estimates(draw: st.DrawFn) -> World:
    """Estimates on the wrong side of 1/2, but barely, cost the most for their error."""
    etas = draw(st.lists(st.integers(0, 16).map(lambda k: Fraction(k, 16)), min_size=1, max_size=3))
    weights = {
        (x, y): (eta if y else 1 - eta) / len(etas) for x, eta in enumerate(etas) for y in (0, 1)
    }
    g = table({x: draw(scales.among("1/2 51/100 1/4 3/4")) for x in range(len(etas))})
    return world(pair(weights), g=g, t=draw(scales.among("1/16 1/8 1/4 1/2 1 4")))


@st.composite
def tied_rivals(draw: st.DrawFn) -> World:
    """On a tie, the worse of two opposite models wins, and both deviate by half of its excess."""
    p = draw(scales.rare_probabilities)
    return opposite_models(2 * draw(st.integers(1, 3)), p, r=0, Lstar=p)


@st.composite
def error_counts(draw: st.DrawFn) -> World:
    """Two models that err on the first few examples. One error more may be a small share."""
    n = draw(st.integers(1, 24))
    errors = n - draw(st.integers(0, n))
    counts = {"h": errors, "g": errors - draw(st.integers(-1, 1))}
    models = {name: table(dict.fromkeys(range(1, k + 1), 1)) for name, k in counts.items()}
    return world(n=n, x=table({i: i for i in range(1, n + 1)}), y=table({}), **models)


@st.composite
def long_rivals(draw: st.DrawFn) -> World:
    """Only thousands of examples separate the exponent from the factor in front."""
    n, p = 1000 * draw(st.integers(1, 6)), draw(scales.among("7/20 3/10 2/5"))
    return opposite_models(n, p, eps=scales.just_below(1 - 2 * p))


@st.composite
def symmetric_points(draw: st.DrawFn) -> World:
    """Three points that no line with a slope fits better than a constant."""
    x, y = draw(st.integers(1, 2)), draw(st.integers(-3, 3))
    return world(n=3, d=0, x=table({1: -x, 3: x}), y=table({2: y}))
