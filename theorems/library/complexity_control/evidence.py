"""The code that tests this chapter's entries."""

from theorems.evaluation.world import Joint
from theorems.library.complexity_control.witnesses import two_candidates
from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.worlds import law, table, world

_XY = (("X", None), ("Y", None))

EVIDENCE = Evidence(
    strategies={
        "sieve-tail": ("selection.careless_learners",),
        "regression-sieve": ("selection.growing_ranges",),
        "target-truncation": ("selection.truncated_fits",),
        "cover-tail-sharp": ("selection.lucky_samples",),
        "srm-upper-tail": ("selection.penalized_classes",),
        "srm-comparison-tail": ("selection.heavy_penalties",),
        "holdout-selection": ("selection.validated_candidates",),
        "regularization": ("selection.trade_offs",),
    },
    worlds={
        "regression-sieve: schedule: d*log(x)/n for d*B^2*log(x)/n": world(
            n=10, d=1, B=100, eps=100
        ),
        "target-truncation: ^1 for ^(1/p)": world(
            Joint(_XY, law({(0, 2): 1})), g=table({}), p=2, M=1
        ),
        "srm-missing-n": world(n=2, K=3),
        "srm-n-times-r": world(n=10**6, V=1, eps=1),
        "holdout-selection: (2*(m + l))) for (2*l))": two_candidates(12, 1, "1/10", delta="1/12"),
    },
    computed={
        "sieve-index": "complexity_control.errata_values.fine_histogram",
        "srm-limsup-equality": "complexity_control.errata_values.better_class",
    },
    experiments={
        "sieve-consistency": (
            Experiment(
                "on 400 examples, the exact tail of the excess risk of what Sieve returns among"
                " histograms is below the bound of sieve-tail",
                "complexity_control.selector_tails.sieve_tails",
            ),
        ),
        "sieve-tail": (
            Experiment(
                "on 400 examples, the exact tail of the excess risk of what Sieve returns among"
                " histograms is below the bound of sieve-tail",
                "complexity_control.selector_tails.sieve_tails",
            ),
        ),
        "regression-sieve": (
            Experiment(
                "with targets truncated to [0, 1], the exact mean estimation error of "
                "HistogramRegressor on k cells is at most k/n",
                "complexity_control.regression_experiments.histogram_errors",
            ),
        ),
        "mlp-density": (
            Experiment(
                "a staircase of k logistic units is within 1/k of a 1-Lipschitz function on [0,"
                " 1], at each of 25 points",
                "complexity_control.network_experiments.staircases",
            ),
            Experiment(
                "so is a staircase whose units all have slope 1",
                "complexity_control.network_experiments.staircases",
                options={"steep": False},
                teaches="only the output weights are bounded: the inner ones must grow",
            ),
        ),
        "mlp-consistency": (
            Experiment(
                "exact ERM over a grid G of networks with outputs in [0, 1] has a mean "
                "estimation error of at most sqrt(log(|G|)/(2n))",
                "complexity_control.network_experiments.weight_grids",
            ),
        ),
        "srm-upper-tail": (
            Experiment(
                "on 120 examples, the exact tail of what StructuralRiskMinimization returns "
                "among histograms is below the bound of srm-upper-tail",
                "complexity_control.selector_tails.srm_upper_tails",
            ),
        ),
        "srm-comparison-tail": (
            Experiment(
                "on 1,400 examples, the exact tail of the penalized risk that erm and "
                "srm_choice return is below the bound of srm-comparison-tail",
                "complexity_control.selector_tails.srm_comparison_tails",
            ),
        ),
        "srm-consistency": (
            Experiment(
                "on 120 examples, the exact tail of what StructuralRiskMinimization returns "
                "among histograms is below the bound of srm-upper-tail",
                "complexity_control.selector_tails.srm_upper_tails",
            ),
            Experiment(
                "on 1,400 examples, the exact tail of the penalized risk that erm and "
                "srm_choice return is below the bound of srm-comparison-tail",
                "complexity_control.selector_tails.srm_comparison_tails",
            ),
            Experiment(
                "if a finer histogram gains t more than it adds to the penalty, "
                "StructuralRiskMinimization misses it with probability at most 2 exp(-2 n t^2)",
                "complexity_control.selector_tails.srm_misses",
            ),
        ),
        "holdout-selection": (
            Experiment(
                "when HoldOut chooses k for the nearest neighbors, the exact probability of an "
                "excess above 2r is at most delta",
                "complexity_control.selector_tails.hold_out_tails",
            ),
        ),
        "regularization": (
            Experiment(
                "for two weights, ridge regression ends within 1e-6 of each minimum, and its "
                "norm and its loss are in order up to these exact gaps",
                "complexity_control.regression_experiments.ridge_paths",
            ),
            Experiment(
                "for two weights, the SVM ends within 1e-6 of each minimum, and its norm and "
                "its loss are in order up to these exact gaps",
                "complexity_control.regression_experiments.svm_paths",
            ),
        ),
    },
)
