"""The code that tests this chapter's entries."""

from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.worlds import coin, single, world

EVIDENCE = Evidence(
    strategies={
        "generic-uniform-bound": ("capacity.exponential_tails",),
        "entropy-criterion": ("capacity.sampled_classes",),
        "finite-vc-approximation": ("capacity.thresholds_on_distinct_points",),
    },
    worlds={
        "generic-uniform-bound: sqrt(log(1/delta)/(c*n)) for sqrt(log(C/delta)/(c*n))": world(
            single("D", coin("1/2", 0, 2)), n=1, c=1, C=2, delta="2/5", eps=1
        ),
    },
    experiments={
        "vc-criterion": (
            Experiment(
                "for all subsets of m equally likely points, D >= 1 - n/m on each sample",
                "lower_bounds.criteria_experiments.shattered_points",
            ),
            Experiment(
                "on m points that the sines shatter, one of them deviates by at least 1 - n/m",
                "lower_bounds.criteria_experiments.deviating_sines",
            ),
            Experiment(
                "for thresholds on m equally likely points, D >= 1 - n/m on each sample",
                "lower_bounds.criteria_experiments.shattered_points",
                options={"only_thresholds": True},
                teaches="many points are not enough: they must be shattered",
            ),
        ),
        "fat-criterion": (
            Experiment(
                "on m gamma-shattered points, D >= 2 gamma (1 - n/m) on each sample",
                "lower_bounds.criteria_experiments.fat_shattered_points",
            ),
            Experiment(
                "on m gamma-shattered points, D >= 1 - n/m on each sample",
                "lower_bounds.criteria_experiments.fat_shattered_points",
                options={"ignore_margin": True},
                teaches="shattering at a small scale forces only a small deviation",
            ),
        ),
        "infinite-vc-lower-bound": (
            Experiment(
                "on m points, a law that some sine fits perfectly costs the learner (1 - 1/m)^n/2",
                "lower_bounds.learner_experiments.bad_laws",
            ),
            Experiment(
                "a law that some threshold fits perfectly costs threshold ERM (1 - 1/m)^n/2",
                "lower_bounds.learner_experiments.threshold_laws",
                teaches="a class of finite dimension lacks the bad labellings",
            ),
        ),
        "infinite-shattering-slow": (
            Experiment(
                "one noiseless law on four points keeps the learner's exact risk at 1/16 or "
                "more, for n = 1..4",
                "lower_bounds.learner_experiments.one_law_for_all_sizes",
            ),
        ),
        "finite-vc-approximation": (
            Experiment(
                "on 2m alternating labels, the best k intervals have the risk 1/2 - k/(2m), and"
                " the best threshold at least 1/2 - 1/(2m)",
                "lower_bounds.approximation_experiments.alternating_labels",
            ),
        ),
        "slow-approximation": (
            Experiment(
                "one law keeps the best union of k intervals more than a_k above the Bayes "
                "risk, for up to four decreasing a_k below 1/4",
                "lower_bounds.approximation_experiments.blocks_of_labels",
            ),
        ),
        "no-countable-vc-cover": (
            Experiment(
                "the diagonal classifier escapes a list of classes, even as each escape joins "
                "the list",
                "lower_bounds.approximation_experiments.diagonal",
            ),
        ),
    },
)
