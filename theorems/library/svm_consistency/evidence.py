"""The code that tests this chapter's entries."""

from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.svm_consistency.witnesses import fixed_learner
from theorems.library.worlds import family, vectors, world

EVIDENCE = Evidence(
    strategies={
        "rkhs-infinite-vc": ("kernel_balls.invertible_grams",),
        "sup-norm-cover-bound": ("kernel_balls.covered_coins",),
        "reproducing-bound": ("kernel_balls.aligned_features",),
        "hinge-class-range": ("kernel_balls.aligned_scores",),
        "rkhs-ball-deviation": ("kernel_balls.covered_balls",),
        "svm-deviation": ("kernel_balls.covered_machines",),
        "svm-oracle-chain": ("kernel_balls.rival_machines",),
        "svm-excess-tail": ("kernel_balls.rival_machines",),
    },
    worlds={
        "hinge-loss-range": world(**vectors(g=(-1,), Phi={0: (1,)}), x=0, y=1, r=1, kappa=1),
        "svm-excess-tail: without A(u) + lam*norm(u)^2 <= Astar + eps/3": fixed_learner(
            -1, n=1, p=1, lam="1/10", gap=0, eps="1/2", **vectors(u=(-1,))
        ),
        "gaussian-entropy-range": world(F=family((1,), (-1,)), x=0, eps="19/20", c=100, d=1),
    },
    experiments={
        "rkhs-infinite-vc": (
            Experiment(
                "the Gaussian SVM with a hard margin gives distinct points any signs",
                "svm_consistency.richness.any_signs",
            ),
            Experiment(
                "the linear one does too",
                "svm_consistency.richness.any_signs",
                options={"kernel": "linear"},
                teaches="its Gram matrices are singular beyond the dimension",
            ),
        ),
        "universal-kernel": (
            Experiment(
                "on a finite set, a Gaussian expansion is within 1e-6 of any function",
                "svm_consistency.richness.any_values",
            ),
            Experiment(
                "a polynomial expansion of degree 2 is too",
                "svm_consistency.richness.any_values",
                options={"kernel": "polynomial"},
                teaches="a space of finite dimension is not dense",
            ),
        ),
        "svm-norm-bound": (
            Experiment(
                "the SVM meets the bound, at its exact duality gap",
                "svm_consistency.runs.sample_norms",
            ),
            Experiment("so does the population SVM", "svm_consistency.runs.population_norms"),
            Experiment(
                "the SVM meets it with 2.02 for 2",
                "svm_consistency.runs.sample_norms",
                options={"edit": ("(2*lam)", "(2.02*lam)")},
                teaches="the solver's output attains the bound",
            ),
        ),
        "regularization-vanishes": (
            Experiment(
                "the Gaussian population SVM is that close to the least hinge risk",
                "svm_consistency.runs.vanishing_penalties",
            ),
        ),
        "svm-deviation": (
            Experiment(
                "the bound holds for the SVM, fitted on every sample of a finite law",
                "svm_consistency.runs.deviations",
            ),
        ),
        "svm-oracle-chain": (
            Experiment(
                "it holds for the SVM on every sample of a finite law, against the population SVM",
                "svm_consistency.runs.oracle_chains",
            ),
        ),
        "svm-excess-tail": (
            Experiment(
                "it holds for the SVM on every sample of a finite law, against the population SVM",
                "svm_consistency.runs.excess_tails",
            ),
        ),
        "svm-consistency": (
            Experiment(
                "on two inputs, with lam = 1/sqrt(n) and n = 64, the Gaussian SVM misses the "
                "Bayes risk with an exact probability below 1/10",
                "svm_consistency.runs.missed_bayes_risks",
            ),
            Experiment(
                "the same with lam = 1",
                "svm_consistency.runs.missed_bayes_risks",
                options={"lam": 1},
                teaches="under a fixed penalty, the likelier input decides for its neighbor",
            ),
        ),
    },
)
