"""Classifying by the sign of an estimate of the regression function."""

from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.surrogate_losses.witnesses import with_eps
from theorems.library.variants import Variant
from theorems.library.worlds import one_input

plug_in_bound = Theorem(
    """
    theorem plug-in-bound
      random X, Y
      function g
      given Y == 1 or Y == -1
      define eta = P(Y == 1 given X)
      define m = 2*eta - 1                                           # the mean of Y given X
      define excess = P(sign(g(X)) != Y) - E[min(eta, 1 - eta)]
      show excess <= E[abs(g(X) - m)] <= sqrt(E[(g(X) - m)^2])
      claim excess == E[abs(m)*indicator(sign(g(X)) != sign(m))]     by bayes-optimality/binary
         <= E[abs(g(X) - m)]
      claim E[abs(g(X) - m)]^2 <= E[abs(g(X) - m)^2]                 by jensen/square
         == E[(g(X) - m)^2]
    """,
    chapter="surrogate-losses",
    title="The plug-in bound",
    french="Borne du classifieur par substitution",
    summary="A score that is near the regression function in mean square has a sign that is "
    "nearly as good as the Bayes rule.",
    source=ROSSI.part("IV", "squared error"),
    roles=("bayes_rule", "svm", "adaboost"),
    extremal=("scores.single_inputs", "scores.svm_scores", "scores.adaboost_scores"),
    errata=(
        Erratum(
            "plug-in-missing-sqrt",
            printed="L(sign g) - L* <= E (g - eta)^2, where eta = E(Y given X)",
            correction="L(sign g) - L* <= E |g - eta| <= sqrt(E (g - eta)^2), for the labels -1 "
            "and 1; consistency still follows",
            refutation=Variant(
                "E[abs(g(X) - m)] <= sqrt(E[(g(X) - m)^2])",
                "E[(g(X) - m)^2]",
                "without the root, a small error in the score would cost almost nothing",
                one_input(eta="3/4", score="-1/8"),
            ),
        ),
    ),
)

plug_in_consistency = Theorem(
    """
    theorem plug-in-consistency/squared-risk
      random X, Y
      function g
      given Y == 1 or Y == -1
      define m = 2*P(Y == 1 given X) - 1
      show E[(g(X) - Y)^2] - E[(m - Y)^2] == E[(g(X) - m)^2]
      claim E[Y given X] == E[2*indicator(Y == 1) - 1 given X] == m
      claim E[(g(X) - m)*(m - Y)] == E[(g(X) - m)*(m - E[Y given X])] == 0

    theorem plug-in-consistency
      random X, Y
      function g
      given Y == 1 or Y == -1
      define eta = P(Y == 1 given X)
      define m = 2*eta - 1                                           # the mean of Y given X
      define excess = P(sign(g(X)) != Y) - E[min(eta, 1 - eta)]
      define gap = E[(g(X) - Y)^2] - E[(m - Y)^2]
      given gap <= eps^2, eps >= 0
      show excess <= eps
      claim E[(g(X) - m)^2] == gap                    by plug-in-consistency/squared-risk
         <= eps^2
      claim excess <= E[abs(g(X) - m)]                by plug-in-bound
         <= sqrt(E[(g(X) - m)^2])                     by plug-in-bound
         <= eps
    """,
    chapter="surrogate-losses",
    title="Consistent regression gives consistent classification",
    french="Consistance du classifieur par substitution",
    summary="A score whose squared risk is within eps^2 of the least has a sign whose risk is "
    "within eps of the Bayes risk. Applied to a learned score at each outcome of the sample, it "
    "carries almost sure convergence from the one risk to the other.",
    source=ROSSI.part("IV", "squared error"),
    missing="The bound is proved for one fixed score. The almost sure convergence for a sequence "
    "of learned scores is not stated.",
    roles=("bayes_rule", "svm"),
    extremal=("surrogates.single_inputs", "surrogates.svm_scores"),
    experiments=(
        Experiment(
            "the histogram regression g of a sample has (L(sign g) - L*)^2 <= A(g) - A*",
            "surrogate_losses.experiments.squared_risk_transfers",
            options={"fit": "histogram"},
        ),
    ),
    variants=(
        Variant(
            "gap <= eps^2",
            "gap <= eps",
            "the squared risk must be far closer to its minimum than the error is to be",
            with_eps(one_input(eta="1/4", score=0), "1/4"),
        ),
    ),
)
