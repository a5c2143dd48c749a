"""Classes, candidates and penalties among which a sample chooses."""

from dataclasses import replace
from fractions import Fraction
from math import exp

from hypothesis import strategies as st

import algorithms
from theorems.evaluation.learners import Vote
from theorems.evaluation.world import Rule, World
from theorems.library import scales
from theorems.library.complexity_control.witnesses import one_example, two_candidates, two_classes
from theorems.library.worlds import (
    coin_class,
    constant_learner,
    family,
    law,
    pair,
    rival_losses,
    single,
    table,
    world,
)


@st.composite
def lucky_samples(draw: st.DrawFn) -> World:
    """A sample on which a coin's frequency falls well below its mean."""
    n, p = 4 + draw(scales.log_uniform(4)), draw(scales.probabilities)
    return coin_class(n, 1 - p, x=draw(scales.deviations(n, p)))


@st.composite
def careless_learners(draw: st.DrawFn) -> World:
    """ERM on a short sample, or the worse of two models on one long enough for the bound."""
    eps = draw(scales.among("99/100 9/10 1/2"))
    if draw(st.booleans()):
        return rival_losses(300, 0, constant_learner(1), d=1, eps=eps)
    return rival_losses(draw(scales.log_uniform(4)), draw(scales.probabilities), d=1, eps=eps)


@st.composite
def penalized_classes(draw: st.DrawFn) -> World:
    """Short samples, with dimensions large enough for the bound to be below 1."""
    n, first = draw(scales.log_uniform(4)), draw(st.integers(1, 6))
    dimensions = first, first + draw(st.integers(1, 3))
    return two_classes(
        n, draw(scales.probabilities), dimensions, eps=draw(scales.among("1/4 1/20"))
    )


@st.composite
def heavy_penalties(draw: st.DrawFn) -> World:
    """One example, whose penalty is near eps or eps/2; or enough to exclude a bad model."""
    if draw(st.integers(0, 7)) == 7:
        sure = rival_losses(1400, 0, d=1, eps="19/20")
        return replace(sure, factors=(*sure.factors, single("Others", law({100: 1}))))
    d, p = draw(st.sampled_from([100, 200])), draw(scales.probabilities)
    eps = draw(scales.among("20 25 60 90"))
    return one_example(p, 100, d=d, eps=eps)


@st.composite
def validated_candidates(draw: st.DrawFn) -> World:
    m, held_out = draw(st.sampled_from([(1, 4), (1, 5), (2, 4), (12, 1)]))
    p, delta = draw(scales.among("1/10 1/20 1/4 9/10")), draw(scales.among("9/10 3/4 1/12"))
    return two_candidates(m, held_out, p, delta=delta)


@st.composite
def growing_ranges(draw: st.DrawFn) -> World:
    """Sizes on both sides of the least that a regression schedule allows."""
    d, ratio, B = draw(st.integers(1, 4)), draw(st.integers(1, 3)), draw(scales.among("1 4 100"))
    n = d * ratio**2 * draw(st.sampled_from([2_500, 3_000, 5_000, 10]))
    return world(n=n, d=d, B=B, eps=B / ratio)


@st.composite
def truncated_fits(draw: st.DrawFn) -> World:
    """g is the histogram that is fitted on the law's atoms, with truncated targets."""
    examples = st.tuples(st.integers(0, 1), st.integers(-8, 8))
    atoms, level = (
        draw(st.lists(examples, min_size=2, max_size=4, unique=True)),
        draw(st.integers(1, 4)),
    )
    rule = algorithms.HistogramRegressor(2, bounds=(0, 2), truncation=level)
    values = rule.fit([[x] for x, _ in atoms], [y for _, y in atoms]).predict([[0], [1]])
    return world(
        pair({atom: Fraction(1, len(atoms)) for atom in atoms}),
        g=table({x: Fraction(value) for x, value in enumerate(values)}),
        p=draw(scales.among("1 2 3/2 3")),
        M=level,
    )


@st.composite
def trade_offs(draw: st.DrawFn) -> World:
    """Models that each fit better and cost more than the last, with weights at which two tie."""
    models = range(draw(st.integers(2, 4)))
    lam = draw(st.integers(1, 5))
    return world(
        G=family(*((k,) for k in models)),
        A=table({k: (len(models) - 1 - k) ** 2 for k in models}),
        R=table({k: k for k in models}),
        lam=lam,
        mu=lam + draw(st.sampled_from([1, 2, 4, 0])),
    )


@st.composite
def long_validations(draw: st.DrawFn) -> World:
    """Twice the radius is within a tenth of the gap between the candidates, on either side."""
    held_out, p = 100 * draw(st.integers(4, 6)), draw(scales.among("3/10 7/25"))
    radius = (1 - 2 * p) / 2 * draw(scales.among("0.99 0.95 1.11"))
    delta = Fraction(f"{4 * exp(-2 * held_out * radius**2):.2e}")
    case = two_candidates(1, held_out, p, delta=delta)
    return replace(
        case, values={**case.values, "h": Rule(Vote(0, 0, 0), "always the first member")}
    )
