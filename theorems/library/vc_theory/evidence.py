"""The code that tests this chapter's entries."""

from theorems.evaluation.world import Sample
from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.worlds import (
    binary_class,
    coin,
    coin_class,
    constant_learner,
    every_subset,
    family,
    rival_losses,
    world,
)

EVIDENCE = Evidence(
    strategies={
        "growth-function": ("classes.set_families",),
        "vc-dimension": ("classes.set_families",),
        "vector-space-vc": ("capacity.matching_signs",),
        "sauer-splitting": ("classes.small_set_families",),
        "sauer": ("classes.set_families",),
        "sauer-polynomial": ("classes.sizes_and_dimensions",),
        "sauer-exponential": ("classes.sizes_and_dimensions",),
        "loss-class": ("capacity.losses_of_a_model",),
        "bounded-variance": ("sums.bounded_coins",),
        "ghost-symmetrization": ("symmetrization.ghost_coins", "symmetrization.ghost_subsets"),
        "ghost-finite-values": ("capacity.sampled_classes",),
        "ghost-hoeffding": ("long_samples.two_coin_samples",),
        "vc-expected-trace": ("long_samples.coin_classes", "long_samples.threshold_classes"),
        "vc-inequality": ("long_samples.coin_classes", "long_samples.threshold_classes"),
        "vc-inequality-sharp": ("long_samples.coin_classes", "long_samples.threshold_classes"),
        "vc-double-sample": ("long_samples.coin_classes", "long_samples.threshold_classes"),
        "vc-risk-interval": ("long_samples.confidence_levels",),
        "vc-expected-excess": ("long_samples.short_rivalries",),
    },
    worlds={
        "nn-vc-lower-bound-range": world(h=6507),
        "loss-class-sign": world(v=1, y=1),
        "ghost-symmetrization: without n*eps^2 >= 2*B^2": binary_class(
            family((0, 1)), coin("0.1"), "Z", "W", n=1, eps="0.05"
        ),
        "ghost-symmetrization: Gap > eps for Gap > eps/2": lambda: every_subset(
            20, "Z", "W", n=4, eps="0.79"
        ),
        "symmetrization-half-direction": world(n=3, eps=1),
        "vc-expected-trace: -4*n*eps^2 for -n*eps^2/8": coin_class(12, "1/2", eps="0.49"),
        "vc-risk-interval: log(8/delta)))/n for log(8/delta))/n)": coin_class(
            400, "1/2", delta="1/2"
        ),
        "vc-erm-bound: without Pn(h) <= Pn(f) for f in F": rival_losses(
            1000, 0, constant_learner(1), d=3, delta="1/2"
        ),
        "expected-excess-n1": lambda: rival_losses(1, "1/4", d=1),
        "talagrand-small-eps": world(
            Sample(("Z",), coin("1/2")), F=family((0, 0), (0, 1)), n=1, gamma=100
        ),
    },
    computed={
        "glm-vc-equals-p": "vc_theory.linear_experiments.repeated_feature",
        "vc-union-bound-random-set": "vc_theory.random_union.singletons",
    },
    experiments={
        "halfplanes": (
            Experiment(
                "three points are shattered just when not collinear",
                "vc_theory.linear_experiments.triples",
            ),
            Experiment(
                "four points have 14 traces if no three are collinear, and otherwise fewer",
                "vc_theory.linear_experiments.quadruples",
            ),
            Experiment(
                "any three distinct points are shattered",
                "vc_theory.linear_experiments.triples",
                options={"even_collinear": True},
                teaches="the VC dimension asks for one shattered set, not for all",
            ),
        ),
        "vector-space-vc": (
            Experiment(
                "on p + 1 points, no weights give the signs of a linear dependence",
                "vc_theory.linear_experiments.dependent_points",
            ),
            Experiment(
                "on p + 1 points, the signs of g + b miss a labelling too",
                "vc_theory.linear_experiments.dependent_points",
                options={"offset": True},
                teaches="an offset adds a dimension to the space",
            ),
        ),
        "glm-vc": (
            Experiment(
                "the VC dimension is the rank of the features",
                "vc_theory.linear_experiments.feature_tables",
            ),
            Experiment(
                "polynomials of degree k in d variables have the dimension binomial(d + k, k)",
                "vc_theory.linear_experiments.polynomials",
            ),
            Experiment(
                "the VC dimension is the number of features",
                "vc_theory.linear_experiments.feature_tables",
                options={"count_features": True},
                teaches="a feature that is a combination of the others adds nothing",
            ),
        ),
        "sine-infinite-vc": (
            Experiment(
                "the points 2^-i get every labelling, for n up to 7",
                "vc_theory.parameter_experiments.sine_shatters",
            ),
            Experiment(
                "up to 40 points 2^-i get random labels, by rigorous bounds on the sine",
                "vc_theory.parameter_experiments.sine_signs",
            ),
        ),
        "threshold-network-vc": (
            Experiment(
                "a network of W weights gives random labels to more points than the bound",
                "vc_theory.parameter_experiments.network_labels",
            ),
            Experiment(
                "with one input, no network alternates on h + 2 points",
                "vc_theory.parameter_experiments.networks_on_a_line",
            ),
        ),
        "loss-class-growth": (
            Experiment(
                "a class and its loss class have one growth function and one dimension",
                "vc_theory.loss_class_experiments.equal_growth",
            ),
            Experiment(
                "with three labels too, there are as many traces of losses as of predictions",
                "vc_theory.loss_class_experiments.three_labels",
                teaches="with three labels, an error does not tell which prediction was made",
            ),
        ),
        "vc-erm-bound": (
            Experiment(
                "on samples long enough for 2r to be below 1, the exact probability that ERM "
                "prefers the worse of two constant classifiers is at most delta",
                "vc_theory.long_rivalries.trials",
            ),
        ),
        "polynomial-growth-ulln": (
            Experiment(
                "for thresholds, the exact tails P(D > eps) for n = 1..12 sum to at most 1/eps^2",
                "vc_theory.rate_experiments.summed_tails",
            ),
        ),
        "vc-chaining-rate": (
            Experiment(
                "if the labels lean to a threshold's by 1/sqrt(n), the exact mean excess risk "
                "of ERM is between 0.05/sqrt(n) and 1/sqrt(n)",
                "vc_theory.rate_experiments.threshold_excess",
            ),
            Experiment(
                "the mean excess risk of threshold ERM is at most 1/n",
                "vc_theory.rate_experiments.threshold_excess",
                options={"fast": True},
                teaches="with noisy labels, the square root cannot be removed",
            ),
        ),
        "talagrand-tail": (
            Experiment(
                "for thresholds, the exact P(D > eps) is at most 2 exp(-2 n eps^2)",
                "vc_theory.rate_experiments.threshold_tails",
            ),
            Experiment(
                "for thresholds, the exact P(D > eps) is at most 2 exp(-3 n eps^2)",
                "vc_theory.rate_experiments.threshold_tails",
                options={"exponent": 3},
                teaches="the exponent 2 is the best possible",
            ),
        ),
    },
)
