"""Consistency, and the rates at which the penalty may fall."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import world

_SOURCE = ROSSI.part("IV", "consistency")

svm_consistency = Theorem(
    """
    theorem svm-consistency/tail
      given n >= 1, N >= 1, lam > 0, kappa > 0, eps > 0
      given log(N)/(n*lam) <= eps^2/(18*kappa^2)
      show 2*N*exp(-n*eps^2*lam/(9*kappa^2)) <= 2*exp(-n*eps^2*lam/(18*kappa^2))
    """,
    chapter="svm-consistency",
    title="Universal consistency of the SVM",
    french="Consistance universelle des MVS",
    summary="With a universal kernel, let lam tend to 0 so slowly that n lam outgrows the entropy "
    "of the SVM's ball. Then the bound on the deviation vanishes, and for every law the SVM's "
    "probability of error tends to the Bayes risk.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested part states only that the bound on the deviation is small once n lam "
    "outgrows the entropy. The limit of the risk is only cited.",
    formula=r"""\begin{aligned}
    &K \text{ a universal kernel on a compact metric space, the hinge loss, no offset} \\
    &g_n \text{ the SVM with the penalty } \lambda_n > 0, \quad \lambda_n \to 0, \quad
    \frac{\log N_\infty(\varepsilon, \mathcal{H}_{\sqrt{2/\lambda_n}})}{n \lambda_n} \to 0
    \text{ for every } \varepsilon > 0 \\
    &\implies L(\operatorname{sign} g_n) \to L^* \text{ in probability, for every law}
    \end{aligned}""",
    implemented_by=("svm.SVM",),
    variants=(
        Variant.without(
            "log(N)/(n*lam) <= eps^2/(18*kappa^2)",
            "a ball that grows too fast has too many centers",
            world(n=1, N=2, lam=1, kappa=1, eps=1),
            part="tail",
        ),
    ),
    experiments=(
        Experiment(
            "on two inputs, with lam = 1/sqrt(n) and n = 64, the Gaussian SVM misses the Bayes "
            "risk with an exact probability below 1/10",
            "svm_consistency.runs.missed_bayes_risks",
        ),
        Experiment(
            "the same with lam = 1",
            "svm_consistency.runs.missed_bayes_risks",
            options={"lam": 1},
            teaches="under a fixed penalty, the likelier input decides for its neighbor",
        ),
    ),
)

svm_schedule = Theorem(
    """
    theorem svm-schedule
      given n > 0, lam > 0, eps > 0, H <= c*(sqrt(2/lam)/eps)^gamma
      show H/(n*lam) <= c*(sqrt(2)/eps)^gamma/(n*lam^(1 + gamma/2))
      claim (sqrt(2/lam)/eps)^gamma == (sqrt(2)/eps)^gamma/lam^(gamma/2)
      claim lam^(1 + gamma/2) == lam*lam^(gamma/2)

    theorem svm-schedule/power
      define lam = n^(-a)
      define b = 1 - a*(1 + gamma/2)
      given gamma > 0, 0 < a < 2/(2 + gamma), M > 0, n > 0
      given log(n) >= max(log(M)/a, log(M)/b)
      show lam <= 1/M, n*lam^(1 + gamma/2) >= M
      claim b > 0
      claim log(M) <= a*log(n)
      claim log(M) <= b*log(n)
      claim n*lam^(1 + gamma/2) == exp(b*log(n)) >= M
    """,
    chapter="svm-consistency",
    title="Schedules for the penalty",
    french="Vitesse de décroissance de la régularisation",
    summary="If the entropy H of the SVM's ball is polynomial, the ratio in the condition for "
    "consistency is at most a constant over n lam^(1 + gamma/2). With lam = n^-a and a < 2/(2 + "
    "gamma), that product and 1/lam pass any M from an explicit n on.",
    source=_SOURCE,
    missing="The ratio is bounded, and the powers of n are shown to pass any M. That such a "
    "schedule makes the SVM consistent is svm-consistency, which is only cited.",
    variants=(
        Variant(
            "lam^(1 + gamma/2)",
            "lam",
            "the ball grows as lam falls, so a large n lam is not enough",
            world(n=1, lam="1/2", eps=1, gamma=2, c=1, H=4),
        ),
        Variant(
            "0 < a < 2/(2 + gamma)",
            "0 < a < 1",
            "a faster decay lets the entropy win",
            world(n=16, a="3/4", gamma=2, M=1),
            part="power",
        ),
    ),
)
