"""What no learner can do under every law."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.risk.witnesses import pair
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

_SOURCE = ROSSI.part("I", "no free lunch")

no_free_lunch = Theorem(
    id="no-free-lunch",
    chapter="erm",
    title="No free lunch",
    french="Pas de repas gratuit",
    summary="For any learner and sample size, some law without noise makes the learner almost as "
    "bad as a coin. Spread the law over so many inputs that the sample misses most of them, and "
    "average over their labelings.",
    source=_SOURCE,
    verdict=Verdict.TESTED,
    missing="The bad law is built, and its risk computed, only for a few learners and small "
    "samples. Nothing checks the result for every learner.",
    formula=r"\begin{aligned} &\mathcal{X} \text{ infinite, two labels. For any learner, } n "
    r"\text{ and } \varepsilon > 0, \\ &\exists P \colon \ L^* = 0 \text{ and } "
    r"E\,L(g_n) \ge \tfrac12 - \varepsilon \end{aligned}",
    implemented_by=("no_free_lunch.no_free_lunch_law",),
    experiments=(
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
)

arbitrarily_slow_rates = Theorem(
    id="arbitrarily-slow-rates",
    chapter="erm",
    title="Arbitrarily slow rates",
    french="Convergence arbitrairement lente",
    summary="No learner has a rate of convergence that holds under every law. Inputs of smaller "
    "and smaller probability leave, at each sample size, a share of the law unseen.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    formula=r"\begin{aligned} &\mathcal{X} \text{ infinite, two labels. For any learner and } "
    r"a_n \downarrow 0 \text{ with } a_1 \le \tfrac1{16}, \\ &\exists P \colon \ L^* = 0 "
    r"\text{ and } E\,L(g_n) \ge a_n \text{ for all } n \end{aligned}",
    implemented_by=("no_free_lunch.mean_risk_over_labelings",),
    experiments=(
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
)

bayes_risk_hard_to_estimate = Theorem(
    id="bayes-risk-hard-to-estimate",
    chapter="erm",
    title="The Bayes risk is hard to estimate",
    french="Difficulté d'estimer le risque optimal",
    summary="Until an input repeats, labels that were fixed at random look like fresh coin flips. "
    "The Bayes risk is 0 in one case and 1/2 in the other, so any estimate is far from one.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    formula=r"\begin{aligned} &\mathcal{X} \text{ infinite, two labels. For any estimator } "
    r"\hat L_n,\ n \text{ and } \varepsilon > 0, \\ &\exists P \colon \ "
    r"E\,\big|\hat L_n - L^*\big| \ge \tfrac14 - \varepsilon \end{aligned}",
    implemented_by=("bayes_risk_estimation.misleading_law",),
    experiments=(
        Experiment(
            "on K inputs, coin flips or some fixed labeling give an estimator a mean error of at "
            "least P(no input repeats)/4",
            "erm.adversaries.misled_estimators",
        ),
        Experiment(
            "that error is at least P(no input repeats)/3",
            "erm.adversaries.misled_estimators",
            options={"divisor": 3},
            teaches="the constant estimate 1/4 is never off by more than 1/4",
        ),
    ),
)

classification_easier = Theorem(
    """
    theorem classification-easier/margin
      random X, Y
      function g
      given Y == 0 or Y == 1, t > 0
      define eta = P(Y == 1 given X)
      define m = E[(g(X) - eta)^2]
      define excess = P(indicator(g(X) > 1/2) != Y) - E[min(eta, 1 - eta)]
      show excess <= 2*sqrt(m*P(0 < abs(eta - 1/2) and abs(eta - 1/2) <= t)) + 2*m/t
    """,
    chapter="erm",
    title="Classification is easier than regression",
    french="La régression est plus difficile que la discrimination",
    summary="Thresholding a consistent estimate of the regression function gives a classifier "
    "whose excess risk vanishes faster than the estimate's root mean square error. A small error "
    "changes the label only where the two labels are nearly as likely.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested part states a bound for one fixed estimate. The limit is only cited.",
    formula=r"\begin{aligned} &Y \in \{0, 1\},\ g_n = \mathbf{1}\{\eta_n > \tfrac12\},\ "
    r"m_n = E\big(\eta_n(X) - \eta(X)\big)^2 \to 0 \\ &\implies "
    r"\frac{E\,L(g_n) - L^*}{\sqrt{m_n}} \to 0, \text{ with } 0/0 = 0 \end{aligned}",
    extremal=("learned.plug_in_estimates",),
    experiments=(
        Experiment(
            "the same bound holds for the histogram estimate, with means over its sample",
            "erm.adversaries.histogram_plug_in",
        ),
    ),
    variants=(
        Variant(
            " + 2*m/t",
            " + 2*m",
            "an error of d where eta is d from 1/2 costs about d, not its square",
            world(pair({(0, 1): "3/4", (0, 0): "1/4"}), g=table({}, "1/2"), t="1/8"),
            part="margin",
        ),
    ),
)
