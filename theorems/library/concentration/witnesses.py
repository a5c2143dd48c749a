"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from theorems.evaluation.world import Sample
from theorems.library.worlds import (
    binary_models,
    coin,
    coin_interval,
    coin_model,
    constant_learner,
    family,
    independent_coins,
    law,
    table,
    world,
)

WORLDS = {
    "hoeffding: -2.2*eps^2 for -2*eps^2": world(
        Sample(("X",), coin("1/2")), n=402, eps=97, a=table({}), b=table({}, 1)
    ),
    "fixed-model-interval: > 0.9*r for > r": coin_interval(100, "1/2", "5e-7"),
    "fixed-model-deviation: -2.02*n for -2*n": coin_model(61000, "1/2", "0.08"),
    "fixed-model-interval: log(1/delta) for log(2/delta)": coin_interval(1, "1/2", "3/4"),
    "finite-class-deviation: 2 for 2*card(G)": lambda: independent_coins(2, 2, "1/2"),
    "finite-class-deviation: sqrt(card(G)) for card(G)": lambda: independent_coins(32, 6, "1/2"),
    "finite-class-deviation: (1 + log(card(G))) for card(G)": lambda: independent_coins(
        16, 5, "1/2"
    ),
    "finite-class-deviation: -2.2*n for -2*n": binary_models(
        family((0, 1)), coin("1/2"), n=402, eps="97/402"
    ),
    "finite-class-erm: without Ln(h) <= Ln(g) for g in G": binary_models(
        family((0,), (1,)), law({0: 1}), n=5, delta="1/2", h=constant_learner(1)
    ),
}
