"""Classes whose VC dimension exceeds their number of parameters."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import world

_RUN = "vc_theory.parameter_experiments"

sine_infinite_vc = Theorem(
    id="sine-infinite-vc",
    chapter="vc-theory",
    title="One parameter, infinite VC dimension",
    french="Dimension de Vapnik-Chervonenkis infinie de la classe des sinus",
    summary="The sign of sin(tz) can give the points 1/2, 1/4, 1/8, ... any labels, which are "
    "written in the binary digits of t/pi. Counting parameters does not measure capacity.",
    source=ROSSI.part("II", "VC dimension and number of parameters"),
    verdict=Verdict.CITED,
    formula=r"\operatorname{VCdim}\{z \mapsto \mathbf{1}\{\sin(tz) \ge 0\} : t \in \mathbb{R}\}"
    r" = \infty",
    implemented_by=("sine_class.sine_frequency", "sine_class.sine_label"),
    experiments=(
        Experiment("the points 2^-i get every labelling, for n up to 7", f"{_RUN}.sine_shatters"),
        Experiment(
            "up to 40 points 2^-i get random labels, by rigorous bounds on the sine",
            f"{_RUN}.sine_signs",
        ),
    ),
)

threshold_network_vc = Theorem(
    id="threshold-network-vc",
    chapter="vc-theory",
    title="VC dimension of a threshold network",
    french="Dimension de Vapnik-Chervonenkis d'un réseau de neurones à seuil",
    summary="With enough inputs, a network of threshold units has a VC dimension of the order of "
    "W log h, for W weights and h hidden units. The construction run here shatters dh + 1 points, "
    "which exceeds the bound at these sizes but lacks its logarithm.",
    source=ROSSI.part("II", "VC dimension and number of parameters"),
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &G = \Big\{z \mapsto T\Big(\beta_0 + \sum_{k=1}^h \beta_k
    T\big(\alpha_{k0} + \textstyle\sum_{j=1}^d \alpha_{kj} z_j\big)\Big)\Big\},
    \quad T(a) = \mathbf{1}\{a \ge 0\} \\
    &d \ge 3, \quad h \le 2^{d/2 - 2}, \quad W = dh + 2h + 1 \\
    &\implies \operatorname{VCdim}(G) \ge \frac{W}{32} \log_2 \frac{h}{4}
    \end{aligned}""",
    implemented_by=("threshold_networks.ThresholdNetwork", "threshold_networks.labelling_network"),
    experiments=(
        Experiment(
            "a network of W weights gives random labels to more points than the bound",
            f"{_RUN}.network_labels",
        ),
        Experiment(
            "with one input, no network alternates on h + 2 points", f"{_RUN}.networks_on_a_line"
        ),
    ),
    errata=(
        Erratum(
            "nn-vc-lower-bound-range",
            printed="VCdim >= W log2(h/4)/32, for any d and h",
            correction="the bound needs d >= 3 and h <= 2^(d/2 - 2)",
            refutation=Variant.stating(
                """
                integer h
                given h >= 1
                show h + 1 >= (3*h + 1)*log2(h/4)/32
                """,
                "with one input, the dimension grows like h and not like h log h",
                world(h=6507),
            ),
            argued="With d = 1, W is 3h + 1. Each hidden unit switches at most once along the "
            "line, so the output cannot alternate on h + 2 points, and VCdim <= h + 1.",
        ),
    ),
)
