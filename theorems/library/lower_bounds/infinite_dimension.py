"""No learner does well on a class of infinite VC dimension."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import world

_RUN = "lower_bounds.learner_experiments"
_SOURCE = ROSSI.part("II", "negative results")

infinite_vc_lower_bound = Theorem(
    """
    theorem infinite-vc-lower-bound/unseen-mass
      integer n, m
      given n >= 1, m >= 1, eps > 0
      given m >= n/(2*eps)
      show (1 - 1/m)^n/2 >= 1/2 - eps
      claim (1 - 1/m)^n >= 1 - n/m
    """,
    chapter="lower-bounds",
    title="Infinite VC dimension defeats every learner",
    french="Borne inférieure pour une dimension de Vapnik-Chervonenkis infinie",
    summary="Label m shattered points at random: some member of the class is perfect, yet a "
    "learner errs half the time where it has seen nothing. Some labelling thus costs it "
    "(1 - 1/m)^n/2, which passes the lecture's 1/(2e) once m > n, and tends to 1/2.",
    source=_SOURCE,
    verdict=Verdict.TESTED,
    missing="The finite part states only that (1 - 1/m)^n/2 is near 1/2 for a large m. The bad "
    "law is built only for a few learners, on small sets.",
    formula=r"""\begin{aligned}
    &\operatorname{VCdim}(G) = \infty \implies \text{for every learner, } n \text{ and }
    \varepsilon > 0, \text{ some law has} \\
    &\inf_{g \in G} L(g) = 0 \quad \text{and} \quad
    E\, L(g_n) \ge \frac{1}{2} - \varepsilon > \frac{1}{2e} - \varepsilon
    \end{aligned}""",
    implemented_by=("no_free_lunch.no_free_lunch_law",),
    variants=(
        Variant.without(
            "m >= n/(2*eps)",
            "a sample sees most of a small set",
            world(n=1, m=1, eps="1/4"),
            part="unseen-mass",
        ),
    ),
    experiments=(
        Experiment(
            "on m points, a law that some sine fits perfectly costs the learner (1 - 1/m)^n/2",
            f"{_RUN}.bad_laws",
        ),
        Experiment(
            "a law that some threshold fits perfectly costs threshold ERM (1 - 1/m)^n/2",
            f"{_RUN}.threshold_laws",
            teaches="a class of finite dimension lacks the bad labellings",
        ),
    ),
)

infinite_shattering_slow = Theorem(
    id="infinite-shattering-slow",
    chapter="lower-bounds",
    title="Arbitrarily slow learning on a shattered infinite set",
    french="Convergence arbitrairement lente pour une classe qui pulvérise un ensemble infini",
    summary="If the class shatters an infinite set, the bad law need not change with n: one law "
    "keeps the learner above any given rate for ever. The experiment finds such a law for the "
    "first few sample sizes.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &G \text{ shatters an infinite set}, \quad
    \tfrac{1}{16} \ge a_1 \ge a_2 \ge \dots, \quad a_n \to 0 \\
    &\implies \text{for every learner, some law has } \inf_{g \in G} L(g) = 0
    \text{ and } E\, L(g_n) \ge a_n \text{ for all } n
    \end{aligned}""",
    experiments=(
        Experiment(
            "one noiseless law on four points keeps the learner's exact risk at 1/16 or more, "
            "for n = 1..4",
            f"{_RUN}.one_law_for_all_sizes",
        ),
    ),
)
