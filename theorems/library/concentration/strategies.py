"""Coins, for which Hoeffding's bounds have the right exponent, and classes of them."""

from fractions import Fraction

from hypothesis import strategies as st

from theorems.evaluation.world import Sample, World
from theorems.library import scales
from theorems.library.worlds import (
    binary_models,
    coin,
    coin_interval,
    coin_model,
    family,
    independent_coins,
    law,
    minimizing,
    single,
    table,
    world,
)


@st.composite
def independent_models(draw: st.DrawFn) -> World:
    """Models that err independently, for which a union bound loses little."""
    n = draw(st.integers(1, 10))
    eps = draw(scales.deviations(n, scales.HALF))
    return independent_coins(draw(scales.log_uniform(5)) + draw(st.integers(0, 1)), n, eps)


@st.composite
def fair_coin_class(draw: st.DrawFn) -> World:
    n = draw(scales.log_uniform(12))
    eps = draw(scales.deviations(n, scales.HALF))
    return binary_models(family((0, 1)), coin(scales.HALF), n=n, eps=eps)


def _rivals(k: int, p: Fraction, n: int, **values: Fraction) -> World:
    """Model j errs everywhere but at the input j. Only the last input is likely."""
    models = family(*([int(x != j) for x in range(k)] for j in range(k)))
    inputs = law({**dict.fromkeys(range(k - 1), p / (k - 1)), k - 1: 1 - p})
    return minimizing(models, inputs, n=n, **values)


@st.composite
def rival_models(draw: st.DrawFn) -> World:
    """On a tie, the worse model wins and both deviate."""
    return _rivals(draw(st.integers(2, 3)), draw(scales.probabilities), draw(st.integers(1, 4)))


@st.composite
def misleading_samples(draw: st.DrawFn) -> World:
    """Long enough for the bound to exclude a bad model, which a rare sample still prefers."""
    n = draw(st.integers(9, 16))
    delta = draw(scales.among("1/2 3/4 9/10 1/4"))
    return _rivals(2, draw(scales.rare_probabilities), n, delta=delta)


@st.composite
def rare_deviations(draw: st.DrawFn) -> World:
    n = draw(st.integers(1, 5))
    deviations = Sample(("W",), coin(draw(scales.rare_probabilities)))
    return world(deviations, m=draw(st.integers(1, n)), n=n, eps="1/2")


@st.composite
def centered_coins(draw: st.DrawFn) -> World:
    """The lemma is tight for a fair coin as s tends to 0, and for a biased one at some s."""
    p, width = draw(scales.probabilities), draw(scales.widths)
    a, b = -p * width, (1 - p) * width
    s = draw(st.sampled_from([1, -1])) * Fraction(draw(scales.log_uniform(8)), 16) / width
    return world(single("X", coin(p, a, b)), a=a, b=b, s=s)


@st.composite
def coin_sums(draw: st.DrawFn) -> World:
    n, p = draw(scales.log_uniform(6)), draw(scales.probabilities)
    a, width = draw(scales.offsets), draw(scales.widths)
    eps = n * width * draw(scales.deviations(n, p))
    draws = Sample(("X",), coin(p, a, a + width))
    return world(draws, n=n, eps=eps, a=table({}, a), b=table({}, a + width))


@st.composite
def coin_models(draw: st.DrawFn) -> World:
    """A biased coin, in any unit of loss."""
    n, p = draw(scales.log_uniform(6)), draw(scales.probabilities)
    a, width = draw(scales.offsets), draw(scales.widths)
    return coin_model(n, p, width * draw(scales.deviations(n, p)), a, a + width)


@st.composite
def fair_coin_models(draw: st.DrawFn) -> World:
    """Only a long sample separates the exponent from the factor in front."""
    n = draw(scales.log_uniform(18))
    return coin_model(n, scales.HALF, draw(scales.deviations(n, scales.HALF)))


@st.composite
def coin_intervals(draw: st.DrawFn) -> World:
    n, p = draw(scales.log_uniform(7)), draw(scales.probabilities)
    a, width = draw(scales.offsets), draw(scales.widths)
    return coin_interval(n, p, draw(scales.among("1/2 3/4 9/10 1/4 1/10 1/100")), a, a + width)


@st.composite
def tight_coins(draw: st.DrawFn) -> World:
    """A variable that is 0 or t attains Markov's bound."""
    p, t = draw(scales.probabilities), draw(scales.widths)
    return world(single("X", coin(p, 0, t)), t=t)


@st.composite
def three_point_laws(draw: st.DrawFn) -> World:
    """A variable that is -t, 0 or t attains Chebyshev's bound."""
    p, t = draw(scales.probabilities), draw(scales.widths)
    return world(single("X", law({-t: p / 2, 0: 1 - p, t: p / 2})), t=t)


@st.composite
def coin_totals(draw: st.DrawFn) -> World:
    n, p = draw(scales.log_uniform(5)), draw(scales.probabilities)
    width = draw(scales.widths)
    t = n * width * draw(scales.deviations(n, p))
    return world(Sample(("X",), coin(p, 0, width)), n=n, t=t)


@st.composite
def coin_maxima(draw: st.DrawFn) -> World:
    """Rare independent events seldom overlap."""
    events = Sample(("U",), coin(draw(scales.rare_probabilities)))
    return world(events, m=draw(st.integers(1, 6)), eps=draw(scales.among("1 1/2")))


@st.composite
def rare_ties(draw: st.DrawFn) -> World:
    """The losses are 2 and 0, except at a rare input, where both are 1. D is the least bound."""
    p = draw(scales.rare_probabilities)
    tie = minimizing(family((1, 2), (0, 2)), coin(p), n=1)
    values = {**tie.values, "c": table({(1, 0): 2, (2, 0): 1})}
    return World(values, (*tie.factors, single("D", law({1 - p: 1}))))
