"""The code that tests this chapter's entries."""

from theorems.evaluation.world import Joint, World
from theorems.library.covering.tuples import tuples
from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.worlds import (
    binary_class,
    coin,
    coin_class,
    every_subset,
    family,
    law,
    table,
    world,
)


def _first_draw_apart() -> World:
    draws = (Joint((("Z", i),), law({int(i > 1): 1})) for i in range(1, 270))
    return world(*draws, F=family((0, 1)), n=269, eps="0.996", B=1)


_BITS, _HALVES = ((0,), (1,)), ((1,), ("1/2",))

_ZERO, _ONE = table({}), table({}, 1)

EVIDENCE = Evidence(
    strategies={
        "packing-covering": ("covers.small_classes",),
        "random-sign-identity": ("symmetrization.swapped_coins",),
        "rademacher-symmetrization": (
            "symmetrization.signed_coins",
            "symmetrization.signed_atoms",
            "symmetrization.signed_subsets",
        ),
        "conditional-rademacher-tail": ("long_samples.signed_constants",),
        "pollard-inequality": ("long_samples.bounded_classes",),
        "regression-uniform-bound": ("long_samples.bounded_losses",),
        "cover-of-sums": ("covers.summands",),
        "cover-of-products": ("covers.factors",),
        "lp-loss-envelope": ("covers.linear_predictions",),
        "lp-cover-transfer": ("covers.bounded_models",),
        "lp-cover-bound": ("covers.weight_grids",),
    },
    worlds={
        "packing-covering: <= M(2*eps) for <= M(eps)": world(
            F=family((0, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)),
            z=table({2: 1, 3: 2}),
            n=3,
            eps="1/3",
            B=1,
        ),
        "rademacher-symmetrization: without n*eps^2 >= 2*B^2": binary_class(
            family((0, 1)), coin("0.1"), "Z", n=1, eps="0.05", c=0
        ),
        "rademacher-symmetrization: P(R for 4*P(R": lambda: every_subset(
            16, "Z", n=4, eps="0.71", c=0
        ),
        "rademacher-symmetrization: R > eps for R > eps/4": binary_class(
            family((0, 1)), coin("0.1"), "Z", n=4, eps="0.899", c=0
        ),
        "cover-discretization: M + r/2 for M + r": world(
            F=family((0,), (1,)), z=table({}), s=table({}, 1), n=1, r="1/2", B=1
        ),
        "cover-discretization: without abs(s[i]) <= 1 for i in 1..n": world(
            F=family((0,), (1,)), z=table({}), s=table({}, 2), n=1, r="1/2", B=1
        ),
        "conditional-rademacher-tail: (8*B^2) for (128*B^2)": coin_class(1, 1, eps=3, B=1),
        "pollard-needs-iid": _first_draw_apart,
        "cover-of-sums: t for m*t": world(
            H=tuples(_BITS, _BITS), z=table({}), n=1, k=2, K=1, t="1/2"
        ),
        "cover-of-sums: sum(b(l), l, 1, k) for prod(b(l), l, 1, k)": world(
            H=tuples(((0,), (1,)), ((0,), (2,), (4,))), z=table({}), n=1, k=2, K=4, t="1/8"
        ),
        "cover-of-products: eps/(2*B1) for eps/(2*B2)": world(
            H=tuples(_BITS, ((4,),)), z=table({}), n=1, B1=1, B2=4, eps=1
        ),
        "cover-of-products: 1..n, eps/2) for 1..n, eps)": world(
            H=tuples(_HALVES, _HALVES), z=table({}), n=1, B1=1, B2=1, eps="1/2"
        ),
        "power-lipschitz-abs": world(a=-1, b=0, p=2),
        "lp-cover-transfer: p*beta^(p - 1) for p*(2*beta)^(p - 1)": world(
            G=family((1,), ("1/2",)), x=_ZERO, y=table({}, -1), n=1, p=2, beta=1, eps="1/2"
        ),
        "lp-cover-transfer: without abs(y[i]) <= beta for i in 1..n": world(
            G=family((0,), (1,)), x=_ZERO, y=table({}, 4), n=1, p=2, beta=1, eps=2
        ),
        "lz-dropped-log": world(p=1, k=1, beta=1, eps=1),
        "lz-range-small-beta": world(p=2, beta="1/44", r="1/88"),
    },
    computed={
        "packing-direction": "covering.errata_values.close_packing",
        "pdim-cover-range": "covering.errata_values.wide_radius",
        "fat-quantifier-order": "covering.errata_values.levels_after_signs",
        "fat-scale-unlinked": "covering.errata_values.fine_cube",
    },
    experiments={
        "pollard-inequality": (
            Experiment(
                "on samples long enough for the bound to be below 1, it is above the exact tail"
                " of a class of two opposite functions",
                "covering.long_tails.trials",
                options={"id": "pollard-inequality"},
            ),
        ),
        "regression-uniform-bound": (
            Experiment(
                "on samples long enough for the bound to be below 1, it is above the exact tail"
                " of a class of two opposite functions",
                "covering.long_tails.trials",
                options={"id": "regression-uniform-bound"},
            ),
        ),
        "pdim-covering": (
            Experiment(
                "the bound holds for small finite classes",
                "covering.dimension_experiments.covers_by_pdim",
            ),
            Experiment(
                "the bound holds with Pdim - 1 as its exponent",
                "covering.dimension_experiments.covers_by_pdim",
                options={"less": 1},
                teaches="constants have pseudo-dimension 1, and need about B/(2 eps) balls",
            ),
        ),
        "fat-covering": (
            Experiment(
                "the bound holds for small finite classes",
                "covering.dimension_experiments.covers_by_fat",
            ),
        ),
        "finite-pdim-not-necessary": (
            Experiment(
                "nondecreasing functions on n points have pseudo-dimension n",
                "covering.dimension_experiments.monotone_shattering",
            ),
            Experiment(
                "a nondecreasing function is within 2/m of a staircase with m steps",
                "covering.dimension_experiments.staircases",
            ),
            Experiment(
                "the same staircase is within 2/m of any function",
                "covering.dimension_experiments.staircases",
                options={"monotone": False},
                teaches="without monotonicity a function can jump at every point",
            ),
        ),
        "pdim-translation": (
            Experiment(
                "h + F has the pseudo-dimension of F", "covering.dimension_experiments.translations"
            ),
            Experiment(
                "it still does if each member gets an h of its own",
                "covering.dimension_experiments.translations",
                options={"shared": False},
                teaches="the levels can follow only one function",
            ),
        ),
        "pdim-monotone": (
            Experiment(
                "h o F has at most the pseudo-dimension of F",
                "covering.dimension_experiments.compositions",
            ),
            Experiment(
                "it does for any h",
                "covering.dimension_experiments.compositions",
                options={"monotone": False},
                teaches="an h that oscillates makes new patterns",
            ),
        ),
        "vector-space-pdim": (
            Experiment(
                "a finite set of combinations of k features has pseudo-dimension at most k",
                "covering.dimension_experiments.linear_models",
            ),
            Experiment(
                "at k + 1 points with any levels, the whole space misses a pattern",
                "covering.dimension_experiments.whole_spaces",
            ),
            Experiment(
                "the pseudo-dimension is at most k - 1",
                "covering.dimension_experiments.linear_models",
                options={"less": 1},
                teaches="independent features reach k",
            ),
        ),
    },
)
