"""The code that tests this chapter's entries."""

from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.worlds import binary_models, coin, constant_learner, family, law, minimizing

EVIDENCE = Evidence(
    strategies={
        "pointwise-lln": ("learned.fixed_models",),
        "risk-decomposition": ("learned.learned_models",),
        "erm-consistency": ("learned.two_rivals",),
        "failure-sources": ("learned.learned_models",),
        "classification-easier": ("learned.plug_in_estimates",),
    },
    worlds={
        "erm-consistency: finite-class: without Ln(h) <= Ln(g) for g in G": binary_models(
            family((0,), (1,)), law({0: 1}), n=5, eps="0.9", h=constant_learner(1)
        ),
        "failure-sources: 2*D for approximation + 2*D": minimizing(
            family((1,)), law({0: 1}), n=1, r=0, Lstar=0
        ),
        "failure-sources: D + r for 2*D + r": minimizing(
            family((0, 1), (1, 0)), coin("3/4"), n=2, r=0, Lstar=0
        ),
    },
    computed={
        "erm-zero-training-error": "erm.interpolation.conflicting_labels",
        "degree-11-not-unique": "erm.interpolation.two_minimizers",
    },
    experiments={
        "erm-instances": (
            Experiment("erm picks a stump with the fewest errors", "erm.minimizers.fewest_errors"),
            Experiment(
                "no nearby polynomial has a smaller empirical risk than the least-squares one",
                "erm.minimizers.least_squares",
            ),
            Experiment(
                "no other mass function is as likely as the frequencies",
                "erm.minimizers.greatest_likelihood",
            ),
        ),
        "interpolation-overfits": (
            Experiment(
                "without conflicting labels, the nearest-neighbor rule has L_n = 0 and L >= L*",
                "erm.interpolation.nearest_neighbor",
            ),
            Experiment(
                "the same holds on every sample",
                "erm.interpolation.nearest_neighbor",
                options={"conflicts": True},
                teaches="no function gives one input two labels",
            ),
        ),
        "polynomial-overfitting": (
            Experiment(
                "on 11 points of a sine with noise 0.2, the training error never rises with the"
                " degree, and is 0 at degrees 10 and 11",
                "erm.interpolation.training_errors",
            ),
            Experiment(
                "midway between 11 evenly spaced inputs, the exact mean test error of degree 5 "
                "is below those of degrees 1 and 10",
                "erm.interpolation.midway_errors",
            ),
            Experiment(
                "the test error never rises with the degree either",
                "erm.interpolation.midway_errors",
                options={"falling": True},
                teaches="each new coefficient also fits the noise",
            ),
        ),
        "no-free-lunch": (
            Experiment(
                "on K = ceil(n/(2 eps)) inputs, the law built against a learner has L* = 0 and "
                "E L(g_n) >= (1 - 1/K)^n/2 >= 1/2 - eps",
                "erm.adversaries.bad_laws",
            ),
            Experiment(
                "the law built against one learner is as bad for any other",
                "erm.adversaries.bad_laws",
                options={"swapped": True},
                teaches="each law is easy for some learner, so the law must come second",
            ),
        ),
        "arbitrarily-slow-rates": (
            Experiment(
                "for one law p of the inputs and each n up to 3, the mean of E L(g_n) over the "
                "labelings is at least sum_j p_j (1 - p_j)^n/2",
                "erm.adversaries.unseen_inputs",
            ),
            Experiment(
                "that mean is at least sum_j p_j (1 - p_j)^n",
                "erm.adversaries.unseen_inputs",
                options={"factor": 2},
                teaches="a guess at an unseen input is right half the time",
            ),
        ),
        "bayes-risk-hard-to-estimate": (
            Experiment(
                "on K inputs, coin flips or some fixed labeling give an estimator a mean error "
                "of at least P(no input repeats)/4",
                "erm.adversaries.misled_estimators",
            ),
            Experiment(
                "that error is at least P(no input repeats)/3",
                "erm.adversaries.misled_estimators",
                options={"divisor": 3},
                teaches="the constant estimate 1/4 is never off by more than 1/4",
            ),
        ),
        "classification-easier": (
            Experiment(
                "the same bound holds for the histogram estimate, with means over its sample",
                "erm.adversaries.histogram_plug_in",
            ),
        ),
    },
)
