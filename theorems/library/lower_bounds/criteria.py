"""Conditions that are necessary, as well as sufficient, for uniform convergence."""

from theorems.checking.verdicts import Verdict
from theorems.evaluation.world import Sample
from theorems.library.entry import Theorem
from theorems.library.errata import Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, family, world

_RUN = "lower_bounds.criteria_experiments"
_SOURCE = ROSSI.part("II", "necessary conditions")

entropy_criterion = Theorem(
    """
    theorem entropy-criterion/jensen
      integer n
      class F
      iid Z[1..n]
      given n >= 1
      given f(z) == 0 or f(z) == 1 for f in F, z
      define N = card(trace(F, Z))
      show E[log(N)] <= log(E[N]), E[N] <= growth(F, n)
    """,
    chapter="lower-bounds",
    title="The entropy criterion",
    french="Condition nécessaire et suffisante par l'entropie de VC",
    summary="Under one fixed law, the means converge uniformly just when the number of traces on "
    "the sample grows more slowly than any exponential. The logarithm may stand inside the "
    "expectation, which is the VC entropy, or outside, which is the larger, annealed entropy.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested part only compares the two entropies and the growth function. Both "
    "equivalences are only cited.",
    formula=r"""\begin{aligned}
    &\text{for a binary class } F \text{ and i.i.d. } Z_1, Z_2, \dots \text{ of a fixed law,} \\
    &\sup_{f \in F} |P_n f - P f| \to 0 \text{ almost surely} \\
    &\iff \frac{E \log |F_{Z_1, \dots, Z_n}|}{n} \to 0
    \iff \frac{\log E\, |F_{Z_1, \dots, Z_n}|}{n} \to 0
    \end{aligned}""",
    roles=("traces", "growth"),
    extremal=("capacity.sampled_classes",),
    variants=(
        Variant(
            "E[log(N)] <= log(E[N])",
            "E[log(N)] >= log(E[N])",
            "the two entropies differ as soon as the number of traces is random",
            world(Sample(("Z",), coin("1/2")), F=family((0, 0), (0, 1)), n=1),
            part="jensen",
        ),
    ),
)

vc_criterion = Theorem(
    id="vc-criterion",
    chapter="lower-bounds",
    title="The VC criterion",
    french="Condition nécessaire et suffisante de convergence uniforme universelle",
    summary="The means converge uniformly, at one rate for all laws, just when the VC dimension is "
    "finite. Under the uniform law on m shattered points, some function is 1 on the sample and 0 "
    "elsewhere, so the deviation is at least 1 - n/m.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &\text{for a binary class } F \text{ and i.i.d. data,} \\
    &\sup_P P\Big(\sup_{f \in F} |P_n f - P f| > \varepsilon\Big) \to 0
    \text{ for every } \varepsilon > 0 \iff \operatorname{VCdim}(F) < \infty
    \end{aligned}""",
    experiments=(
        Experiment(
            "for all subsets of m equally likely points, D >= 1 - n/m on each sample",
            f"{_RUN}.shattered_points",
        ),
        Experiment(
            "on m points that the sines shatter, one of them deviates by at least 1 - n/m",
            f"{_RUN}.deviating_sines",
        ),
        Experiment(
            "for thresholds on m equally likely points, D >= 1 - n/m on each sample",
            f"{_RUN}.shattered_points",
            options={"only_thresholds": True},
            teaches="many points are not enough: they must be shattered",
        ),
    ),
    gaps=(
        Gap(
            "universal-quantifier",
            'The lecture does not say where "for every law" stands. Here the rate must be the '
            "same for all laws: the subsets of the integers converge uniformly under each fixed "
            "law, yet have an infinite dimension. In the definition of universal learning it is "
            "the opposite: the sample size must depend on the law, since there is no free lunch.",
        ),
    ),
)

fat_criterion = Theorem(
    id="fat-criterion",
    chapter="lower-bounds",
    title="The fat-shattering criterion",
    french="Condition nécessaire et suffisante par la dimension avec marge",
    summary="For bounded real functions, the fat-shattering dimension at every scale takes the "
    "place of the VC dimension. Under the uniform law on m points that are shattered with the "
    "margin gamma, the deviation is at least 2 gamma (1 - n/m).",
    source=_SOURCE,
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &\text{for a class } F \text{ with values in } [0, B] \text{ and i.i.d. data,} \\
    &\sup_P P\Big(\sup_{f \in F} |P_n f - P f| > \varepsilon\Big) \to 0
    \text{ for every } \varepsilon > 0 \\
    &\iff \operatorname{fat}_\gamma(F) < \infty \text{ for every } \gamma > 0
    \end{aligned}""",
    experiments=(
        Experiment(
            "on m gamma-shattered points, D >= 2 gamma (1 - n/m) on each sample",
            f"{_RUN}.fat_shattered_points",
        ),
        Experiment(
            "on m gamma-shattered points, D >= 1 - n/m on each sample",
            f"{_RUN}.fat_shattered_points",
            options={"ignore_margin": True},
            teaches="shattering at a small scale forces only a small deviation",
        ),
    ),
    gaps=(
        Gap(
            "bounded-target-necessary",
            "The lecture lists a bounded target among the necessary conditions. Boundedness is a "
            "hypothesis of the criterion, and it bears on the loss class: a bounded loss needs no "
            "bound on Y.",
        ),
    ),
)
