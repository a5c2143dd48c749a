"""What the VC inequality says of a classifier's risk. F holds the 0-1 losses of the models."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.vc_theory.uniform_convergence import BINARY_CLASS, DEVIATION
from theorems.library.worlds import coin_class, constant_learner, rival_losses

_MINIMIZER = """
      learner h in F from Z
      given Pn(h) <= Pn(f) for f in F"""

vc_risk_interval = Theorem(
    f"""
    theorem vc-risk-interval{DEVIATION}
      given n >= 1, 0 < delta < 1
      define r = 2*sqrt(2*(log(growth(F, n)) + log(8/delta))/n)
      show P(D > r) <= delta
      claim log(growth(F, n)) + log(8/delta) > 0
      claim P(D > r) <= 8*growth(F, n)*exp(-n*r^2/8)                 by vc-inequality
         == delta

    theorem vc-risk-interval/dimension{DEVIATION}
      integer d
      given vcdim(F) <= d, 3 <= d <= n, 0 < delta < 1
      define r = 2*sqrt(2*(d*log(n) + log(8/delta))/n)
      show P(D > r) <= delta
      claim d*log(n) + log(8/delta) > 0
      claim growth(F, n) <= sum(binomial(n, i), i, 0, d)             by sauer
         <= n^d                                                      by sauer-polynomial/from-two
      claim P(D > r) <= 8*growth(F, n)*exp(-n*r^2/8)                 by vc-inequality
         <= 8*n^d*exp(-n*r^2/8) == delta
    """,
    chapter="vc-theory",
    title="Confidence intervals for a VC class",
    french="Intervalle de confiance uniforme sur le risque",
    summary="Let F hold the 0-1 losses of a class of classifiers. With probability 1 - delta, "
    "every risk is within r of its empirical risk. Only the form with the dimension rests on "
    "Sauer's lemma.",
    source=ROSSI.part("II", "bounds on the risk"),
    verdict=Verdict.CONDITIONAL,
    assumes=("loss-class-growth", "sauer-splitting"),
    on_paper=("loss-class-growth",),
    missing="The growth function and the dimension here are those of the 0-1 losses, where the "
    "lecture takes those of the classifiers. That they are the same is loss-class-growth, which "
    "is only tested.",
    roles=("uniform_deviation",),
    extremal=("long_samples.confidence_levels",),
    variants=(
        Variant(
            "log(8/delta))/n)",
            "log(8/delta)))/n",
            "the radius falls with the square root of n",
            coin_class(400, "1/2", delta="1/2"),
        ),
    ),
)

vc_erm_bound = Theorem(
    f"""
    theorem vc-erm-bound{BINARY_CLASS}{_MINIMIZER}
      integer d
      given vcdim(F) <= d, 3 <= d <= n, 0 < delta < 1
      define r = 2*sqrt(2*(d*log(n) + log(8/delta))/n)
      show P(m(h) > inf(m(f), f in F) + 2*r) <= delta
      define D = sup(abs(Pn(f) - m(f)), f in F)
      claim d*log(n) + log(8/delta) > 0
      claim m(h) <= Pn(h) + D <= Pn(f) + D <= m(f) + 2*D for f in F
      claim m(h) <= inf(m(f), f in F) + 2*D
      claim P(m(h) > inf(m(f), f in F) + 2*r) <= P(D > r)
         <= delta                                                    by vc-risk-interval/dimension
    """,
    chapter="vc-theory",
    title="ERM over a VC class",
    french="Borne pour la minimisation du risque empirique en dimension finie",
    summary="Let F hold the 0-1 losses of a class of dimension at most d. With high probability, "
    "a minimizer of the empirical risk is within about sqrt(d log(n)/n) of the best in the class.",
    source=ROSSI.part("II", "bounds on the risk"),
    verdict=Verdict.CONDITIONAL,
    assumes=("loss-class-growth", "sauer-splitting"),
    on_paper=("loss-class-growth",),
    missing="The dimension here is that of the 0-1 losses, where the lecture takes that of the "
    "classifiers. That the two are equal is loss-class-growth, which is only tested.",
    experiments=(
        Experiment(
            "on samples long enough for 2r to be below 1, the exact probability that ERM prefers "
            "the worse of two constant classifiers is at most delta",
            "vc_theory.long_rivalries.trials",
        ),
    ),
    variants=(
        Variant.without(
            "Pn(h) <= Pn(f) for f in F",
            "the bound is about a minimizer, not about any learner",
            rival_losses(1000, 0, constant_learner(1), d=3, delta="1/2"),
        ),
    ),
)

vc_expected_excess = Theorem(
    f"""
    theorem vc-expected-excess{BINARY_CLASS}{_MINIMIZER}
      integer d
      given vcdim(F) <= d, d >= 1, n >= 2
      show E[m(h)] - inf(m(f), f in F) <= 2*sqrt(d*log(n)/n)
      define v = 2*sqrt(n*d*log(n))
      define A = sup(-v*(Pn(f) - m(f)), f in F)
      claim v > 0
      claim growth(F, n) <= sum(binomial(n, i), i, 0, d)             by sauer
         <= n^d + 1                                                  by sauer-polynomial
         <= exp(2*d*log(n))
      claim E[exp(A)] <= growth(F, n)*exp(v^2/(2*n))                 by vc-inequality-sharp/moments
         <= exp(2*d*log(n))*exp(v^2/(2*n)) == exp(v^2/n)
      claim E[A] <= log(E[exp(A)]) <= v^2/n
      claim m(h) <= Pn(h) + A/v <= Pn(f) + A/v for f in F
      claim E[m(h)] <= E[Pn(f) + A/v] == m(f) + E[A]/v <= m(f) + v/n for f in F
      claim E[m(h)] - inf(m(f), f in F) <= v/n == 2*sqrt(d*log(n)/n)
    """,
    chapter="vc-theory",
    title="Mean excess risk of ERM",
    french="Espérance de l'erreur d'estimation",
    summary="Let F hold the 0-1 losses of a class of dimension at most d. On average, a minimizer "
    "of the empirical risk is within 2 sqrt(d log(n)/n) of the best in the class.",
    source=ROSSI.part("II", "complements"),
    verdict=Verdict.CONDITIONAL,
    assumes=("loss-class-growth", "sauer-splitting"),
    on_paper=("loss-class-growth",),
    missing="The dimension here is that of the 0-1 losses, where the lecture takes that of the "
    "classifiers. That the two are equal is loss-class-growth, which is only tested.",
    extremal=("long_samples.short_rivalries",),
    errata=(
        Erratum(
            "expected-excess-n1",
            printed="E L(g_n*) - inf_G L <= c sqrt(V log(n)/n), for every n",
            correction="for n >= 2, where c = 2 works",
            refutation=Variant(
                "n >= 2",
                "n >= 1",
                "the bound is 0 for one example, which can mislead",
                lambda: rival_losses(1, "1/4", d=1),
            ),
        ),
    ),
)
