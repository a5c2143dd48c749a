"""The code that tests this chapter's entries."""

from theorems.evaluation.world import World
from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.learning_algorithms.boosting_runs import rational_run
from theorems.library.worlds import Number, table, vectors, world


def _opposite_points(g: Number = 1, xi: Number = 0, a: Number = 1, **values: Number) -> World:
    """The inputs -1 and 1 are their own labels, under the linear kernel."""
    line = vectors(g=(g,), k={1: (-1,), 2: (1,)})
    slacks, multipliers = table({}, xi), table({}, a)
    return world(**line, n=2, y=table({1: -1, 2: 1}), b=0, xi=slacks, a=multipliers, **values)


EVIDENCE = Evidence(
    strategies={
        "backpropagation": ("networks.moved_networks",),
        "bernoulli-likelihood": ("networks.rival_probabilities",),
        "representer": ("machines.projections",),
        "svm-slack-form": ("machines.fitted_machines",),
        "svm-dual": ("machines.fitted_machines", "machines.opposite_points"),
        "adaboost-exp-loss": ("boosting.any_base_models", "boosting.fitted_stumps"),
        "functional-margin": (
            "scores.single_inputs",
            "scores.svm_scores",
            "scores.adaboost_scores",
        ),
        "max-margin": ("machines.separators", "machines.offsets_alone"),
        "soft-margin": ("machines.fitted_machines",),
        "linear-least-squares": ("linear_models.regressions",),
        "fisher-discriminant": ("linear_models.two_classes",),
    },
    worlds={
        "hinge-missing-one": world(u="-1/2", v=1),
        "hinge-vs-unsigned-indicator": world(g=2, y=1),
        "svm-slack-form: C = 1/(2*lam*n) for C = 1/(lam*n)": _opposite_points(g=0, xi=1, lam=1),
        "svm-slack-form: xi[i] >= -1 for xi[i] >= 0": _opposite_points(g=2, xi=-1, lam=1),
        "svm-dual: without sum(a[i]*y[i], i, 1, n) == 0": world(
            **vectors(g=(0,), k={1: (0,)}),
            n=1,
            y=table({}, 1),
            a=table({}, 1),
            xi=table({}),
            b=1,
            C=1,
        ),
        "svm-dual-constants": _opposite_points(a="1/4", C=1),
        "adaboost-exp-loss: line-search: log((1 - r)/r) for log((1 - r)/r)/2": world(
            n=3, s="1/3", y=table({}, 1), h=table({}), f=table({1: -1}, 1)
        ),
        "adaboost-exp-loss: rational: sqrt( for 2*sqrt(": rational_run(
            [1, -1, -1, -1], [[1, 1, 1, -1]]
        ),
        "max-margin: converse: least(w, b) >= 1 for least(w, b) == 1": world(
            **vectors(w=(2,), v=(1,), x={1: (1,)}), n=1, y=table({}, 1), b=0, c=0
        ),
        "linear-least-squares: when inner(r, w) == 0 for when r == 0": world(
            n=1, y=table({}, 1), **vectors(x={1: (1,)}, w=(0,), v=(1,))
        ),
    },
    experiments={
        "knn-rule": (
            Experiment(
                "on a small grid, where ties are common, both estimators follow the formula "
                "under each of three metrics",
                "learning_algorithms.neighbor_experiments.follows_the_formula",
            ),
            Experiment(
                "on evenly spaced inputs whose labels are a step with noise, the exact mean "
                "risk of k = 5 is below those of k = 1 and k = n",
                "learning_algorithms.neighbor_experiments.effect_of_k",
            ),
            Experiment(
                "more neighbors never raise that risk",
                "learning_algorithms.neighbor_experiments.effect_of_k",
                options={"falling": True},
                teaches="distant examples outvote the near ones, until the rule is a constant",
            ),
            Experiment(
                "the prediction does not depend on the order of the sample",
                "learning_algorithms.neighbor_experiments.ignores_order",
                teaches="the order decides between examples at equal distances",
            ),
        ),
        "mlp-least-squares": (
            Experiment(
                "on a noisy sine, the chosen network has the least held-out error among 1, 2 "
                "and 4 units, computed exactly from the predictions",
                "learning_algorithms.network_experiments.chosen_size",
            ),
            Experiment(
                "the criterion is convex: midway between two networks it is at most their mean",
                "learning_algorithms.network_experiments.convexity",
                teaches="exchanging two units keeps the function, and midway they are one unit",
            ),
        ),
        "weight-decay": (
            Experiment(
                "in exact arithmetic, lam adds the penalty to backpropagation's value, 2 lam "
                "times each weight to its gradient, and nothing for c_0",
                "learning_algorithms.network_experiments.decay",
            ),
        ),
        "backpropagation": (
            Experiment(
                "run on symbols, with an unknown activation and an unknown loss, the code "
                "returns sympy's derivatives",
                "learning_algorithms.network_experiments.symbolic_gradient",
            ),
            Experiment(
                "it takes at most 10 operations for each parameter and example, where an "
                "activation, a loss or a derivative of either counts as one",
                "learning_algorithms.network_experiments.operation_count",
            ),
        ),
        "psd-kernel": (
            Experiment(
                "the Gram matrices of (1 + <x, x'>)^d pass an exact LDL test",
                "learning_algorithms.kernel_trials.polynomial_grams",
            ),
            Experiment(
                "so do those of (1 + <x, x'>)^d - 2",
                "learning_algorithms.kernel_trials.polynomial_grams",
                options={"shift": 2},
                teaches="a difference of kernels need not be a kernel",
            ),
        ),
        "gaussian-kernel": (
            Experiment(
                "on distinct points, every pivot of an LDL factorization in intervals is positive",
                "learning_algorithms.kernel_trials.gaussian_grams",
            ),
            Experiment(
                "the same with the cube of the distance",
                "learning_algorithms.kernel_trials.gaussian_grams",
                options={"power": 3},
                teaches="a bell shape does not make a kernel",
            ),
        ),
        "rkhs": (
            Experiment(
                "an Expansion's inner products and squared norms are within 1e-9 of the exact sums",
                "learning_algorithms.kernel_trials.inner_products",
            ),
        ),
        "representer": (
            Experiment(
                "adding c K(z, .) at a new point z lowers the objective of the SVM by at most 1e-6",
                "learning_algorithms.kernel_trials.outside_the_span",
                options={"is_ridge": False},
            ),
            Experiment(
                "adding c K(z, .) at a new point z lowers the objective of kernel ridge by at "
                "most 1e-6",
                "learning_algorithms.kernel_trials.outside_the_span",
                options={"is_ridge": True},
            ),
        ),
        "svm-objective": (
            Experiment(
                "a feasible point of the dual puts the SVM's exact objective within 1e-6 of the"
                " least",
                "learning_algorithms.kernel_trials.certificates",
            ),
            Experiment(
                "the same for the machine fitted with lam/2",
                "learning_algorithms.kernel_trials.certificates",
                options={"penalty": 0.5},
                teaches="that is scikit-learn's SVC with C = 1/(lam n), which should be 1/(2 "
                "lam n)",
            ),
        ),
        "svm-dual": (
            Experiment(
                "at the SVM's output, with either kernel, the two values are within 1e-6",
                "learning_algorithms.kernel_trials.equal_values",
            ),
        ),
        "additive-boosting": (
            Experiment(
                "the squared error of boosted stumps never rises from one round to the next",
                "learning_algorithms.boosting_experiments.squared_error_falls",
            ),
            Experiment(
                "it never rises with steps three times as long",
                "learning_algorithms.boosting_experiments.squared_error_falls",
                options={"stretch": 3},
                teaches="a good base model does not help without a good step",
            ),
        ),
        "adaboost": (
            Experiment(
                "under the exact rational weights D_t, the stump f_t has the least error of any"
                " stump",
                "learning_algorithms.boosting_experiments.stumps_are_best",
            ),
            Experiment(
                "it still has the least error under D_(t+1)",
                "learning_algorithms.boosting_experiments.stumps_are_best",
                options={"delay": 1},
                teaches="the new weights make the last stump no better than chance",
            ),
        ),
        "adaboost-exp-loss": (
            Experiment(
                "the training error of AdaBoost's predictions is at most the product of the "
                "normalizers that it reports, also after a perfect stump",
                "learning_algorithms.boosting_experiments.error_below_normalizers",
            ),
        ),
        "convex-hull-boosting": (
            Experiment(
                "each step after the first lies in (0, 1], and lowers the objective",
                "learning_algorithms.boosting_experiments.hull_objective_falls",
            ),
            Experiment(
                "the objective also falls with the fixed steps 1/2",
                "learning_algorithms.boosting_experiments.hull_objective_falls",
                options={"fixed_step": 0.5},
                teaches="near the minimum, only a short step descends",
            ),
        ),
        "convex-boosting-converges": (
            Experiment(
                "for the exponential and logistic phi, boosted stumps are within 8 M lam^2/(T +"
                " 2) of the mixture that a general solver finds",
                "learning_algorithms.boosting_experiments.hull_rate",
            ),
            Experiment(
                "the first stump alone meets that bound at every T",
                "learning_algorithms.boosting_experiments.hull_rate",
                options={"stalled": True},
                teaches="the best mixture can be far better than the best base model",
            ),
        ),
        "max-margin": (
            Experiment(
                "the hard-margin SVM has the least margin 1, and its multipliers certify that "
                "no hyperplane does better than 1/norm(w), both within 1e-6",
                "learning_algorithms.kernel_trials.widest_margins",
            ),
        ),
        "fisher-discriminant": (
            Experiment(
                "with two to four classes, no rival direction, near or far, beats the exact "
                "ratio of the estimator's first one by a billionth",
                "learning_algorithms.fisher_experiments.greatest_ratio",
            ),
        ),
    },
)
