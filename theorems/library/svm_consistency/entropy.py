"""How many balls cover a ball of a kernel's space, in the sup norm."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import family, table, vectors, world

_SOURCE = ROSSI.part("IV", "covering numbers")

rkhs_entropy_scaling = Theorem(
    """
    theorem rkhs-entropy-scaling
      vector g
      vector function Phi
      function c
      given r > 0
      show norm(r*g) == r*norm(g)
      show abs(inner(r*g, Phi(x)) - r*c(x)) == r*abs(inner(g, Phi(x)) - c(x))

    theorem rkhs-entropy-scaling/polynomial
      given r > 0, eps > 0, H <= c*(eps/r)^(-gamma)
      show H <= c*(r/eps)^gamma
      claim (eps/r)^(-gamma) == (r/eps)^gamma
    """,
    chapter="svm-consistency",
    title="Covering a ball of any radius",
    french="Nombre de couverture d'une boule de rayon quelconque",
    summary="Multiplying by r maps the unit ball onto the ball of radius r, and multiplies each "
    "distance to a center c by r. So covers of the first within eps/r are covers of the second "
    "within eps, and the reverse. A polynomial bound on the first's log covering number H, which "
    "smooth kernels are assumed to have, carries over.",
    source=_SOURCE,
    missing="No covering number is stated. The proved parts show only that multiplying by r "
    "multiplies norms and distances by r, and rewrite a power.",
    variants=(
        Variant(
            "- r*c(x))",
            "- c(x))",
            "the centers must grow with the ball",
            world(**vectors(g=(1,), Phi={0: (1,)}), c=table({}, 1), x=0, r=2),
        ),
        Variant(
            "c*(r/eps)^gamma",
            "c*r/eps^gamma",
            "the radius gets the exponent too",
            world(r=2, eps=1, gamma=2, c=1, H=4),
            part="polynomial",
        ),
    ),
)

gaussian_entropy = Theorem(
    """
    theorem gaussian-entropy/truncation
      integer m
      define kept = exp(-x^2)*sum(x^(2*k)/factorial(k), k, 0, m - 1)
      given m >= 1
      show 1 - kept <= x^(2*m)/factorial(m)
    """,
    chapter="svm-consistency",
    title="Entropy of the Gaussian kernel",
    french="Entropie métrique du noyau gaussien",
    summary="On a compact set, the unit ball of the Gaussian kernel is nearly of finite dimension. "
    "On the line and at width 1, its features are exp(-x^2/2) x^k/sqrt(k!), and the squared norm "
    "beyond the first m falls like 1/m!. The constant c depends on the set, its dimension d and "
    "the width.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested part bounds only what is lost by keeping the first m features on a line. "
    "The bound on the covering number is only cited.",
    formula=r"""\begin{aligned}
    &\text{for the Gaussian kernel on a compact subset of } \mathbb{R}^d
    \text{ there is a } c \text{ such that} \\
    &\log N_\infty(\varepsilon, \mathcal{H}_1)
    \le c \left(\log \frac{1}{\varepsilon}\right)^{d + 1}
    \quad \text{for } 0 < \varepsilon \le \frac{1}{2}
    \end{aligned}""",
    variants=(
        Variant(
            "factorial(m)",
            "factorial(m + 1)",
            "near 0, the first feature left out is nearly all that is lost",
            world(m=1, x="1/2"),
            part="truncation",
        ),
    ),
    errata=(
        Erratum(
            "gaussian-entropy-range",
            printed="For the Gaussian kernel on R^d, log N(eps, H_1) <= c log(1/eps)^(d + 1).",
            correction="It holds on a compact set, for 0 < eps <= 1/2.",
            refutation=Variant.stating(
                """
                theorem printed
                  class F
                  given 0 < eps < 1, c > 0, d >= 1
                  claim log(covering(f(x), f in F, i in 1..1, eps)) <= c*log(1/eps)^(d + 1)
                """,
                "the bound vanishes as eps nears 1, where two balls are still needed",
                world(F=family((1,), (-1,)), x=0, eps="19/20", c=100, d=1),
            ),
            argued="F is K(x, .) and its negative, which lie in the unit ball and are 2 apart at "
            "x. One c is computed, and an eps nearer to 1 defeats any other.",
        ),
    ),
)
