"""What it is for a margin loss to be calibrated, and two ways to tell."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.surrogate_losses.calibration import LOSSES
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

_SOURCE = ROSSI.part("IV", "convex risk")
_BEATS_ZERO = {"exponential": "  by calibration/tilted-mean"}
_RUN = "surrogate_losses.criteria_experiments"

calibration = Theorem(
    """
    theorem calibration/tangent-of-a-power
      given r >= 1, x > 0, y >= 0
      show x^r + r*x^r/x*(y - x) <= y^r
      claim 1 + r*(y/x - 1) <= (y/x)^r == y^r/x^r

    theorem calibration/convex-power
      given r >= 1, 0 <= w <= 1, a >= 0, b >= 0, 0 <= c <= w*a + (1 - w)*b
      show c^r <= w*a^r + (1 - w)*b^r                                by cases c > 0
      claim when c > 0: c^r + r*c^r/c*(a - c) <= a^r             by calibration/tangent-of-a-power
      claim when c > 0: c^r + r*c^r/c*(b - c) <= b^r             by calibration/tangent-of-a-power

    theorem calibration/power-above-a-line
      given r >= 1
      show 1 - r*z <= abs(1 - z)^r
      claim 1 + r*(abs(1 - z) - 1) <= abs(1 - z)^r

    theorem calibration/power-below-exp
      given r >= 1, -1 <= z <= 1
      show abs(1 - z)^r <= exp(-r*z)

    theorem calibration/tilt
      given u != 0
      show (1 + u)*exp(-u) + (1 - u)*exp(u) < 2

    theorem calibration/tilted-mean
      given p != 1/2
      show p*exp(1 - 2*p) + (1 - p)*exp(2*p - 1) < 1
      define u = 2*p - 1
      claim (1 + u)*exp(-u) + (1 - u)*exp(u) < 2                 by calibration/tilt

    theorem calibration/small-score
      given r >= 1, 0 <= p <= 1, p != 1/2, r*z == 2*p - 1
      show p*abs(1 - z)^r + (1 - p)*abs(1 - (-z))^r < 1
      claim abs(1 - z)^r <= exp(-r*z) == exp(1 - 2*p)            by calibration/power-below-exp
      claim abs(1 - (-z))^r <= exp(-r*(-z)) == exp(2*p - 1)      by calibration/power-below-exp
      claim p*exp(1 - 2*p) + (1 - p)*exp(2*p - 1) < 1            by calibration/tilted-mean

    theorem calibration/wrong-score
      given r >= 1, 0 <= p <= 1, s*(2*p - 1) <= 0
      show 1 <= p*abs(1 - s)^r + (1 - p)*abs(1 - (-s))^r
      claim 1 - r*s <= abs(1 - s)^r                              by calibration/power-above-a-line
      claim 1 - r*(-s) <= abs(1 - (-s))^r                        by calibration/power-above-a-line

    theorem calibration
      function phi
      define C(z, q) = q*phi(z) + (1 - q)*phi(-z)
      given 0 <= p <= 1, s*(2*p - 1) <= 0                            # s has the wrong sign
      given g <= 0, phi(0) + g*s <= phi(s), phi(0) - g*s <= phi(-s)
      show C(0, p) <= C(s, p)

    theorem calibration/concave                                      # so any infimum over t is too
      function phi
      define C(z, r) = r*phi(z) + (1 - r)*phi(-z)
      given 0 <= w <= 1, a <= C(t, p), b <= C(t, q)
      show w*a + (1 - w)*b <= C(t, w*p + (1 - w)*q)
    """
    + "".join(
        f"""
    theorem calibration/{loss}{definitions}
      define C(z, q) = q*phi(z) + (1 - q)*phi(-z)
      given 0 <= p <= 1, p != 1/2, s*(2*p - 1) <= 0
      show C(2*p - 1, p) < C(0, p){_BEATS_ZERO.get(loss, "")}
      show C(0, p) <= C(s, p)
    """
        for loss, definitions in LOSSES.items()
    )
    + """
    theorem calibration/power
      define phi(t) = abs(1 - t)^r
      define C(t, q) = q*phi(t) + (1 - q)*phi(-t)
      given r >= 1, 0 <= p <= 1, p != 1/2, s*(2*p - 1) <= 0, 0 <= w <= 1
      define z = (2*p - 1)/r
      define a = abs(1 - x)
      define b = abs(1 - y)
      define c = abs(1 - (w*x + (1 - w)*y))
      show C(z, p) < 1                                           by calibration/small-score
      show 1 <= C(s, p)                                          by calibration/wrong-score
      show phi(w*x + (1 - w)*y) <= w*phi(x) + (1 - w)*phi(y)     by calibration/convex-power
    """,
    chapter="surrogate-losses",
    title="Calibration",
    french="Coût calibré",
    summary="A loss is calibrated when, wherever one label is likelier, the scores of the wrong "
    "sign stay strictly above the least conditional risk. If the loss lies above a falling line "
    "through its value at 0, the best wrong score is 0, so it is enough that some score beats 0. "
    "One does for the hinge, exponential, square and logistic losses, and for the convex "
    "|1 - t|^r with any r >= 1.",
    source=_SOURCE,
    missing="The definition by the infima H and H^- is not stated. What is proved is that one "
    "score beats all those of the wrong sign, for four named losses and for the powers |1 - t|^r.",
    formula=r"""\begin{aligned}
    &C(t, p) = p\,\phi(t) + (1 - p)\,\phi(-t), \quad H(p) = \inf_t C(t, p),
    \quad H^-(p) = \inf_{t(2p - 1) \le 0} C(t, p) \\
    &\phi \text{ is calibrated} \iff H^-(p) > H(p) \text{ for all } p \ne \tfrac12
    \end{aligned}""",
    roles=("least_conditional_risk", "least_wrong_sign_risk"),
    variants=(
        Variant.without(
            "g <= 0",
            "a rising loss rewards the wrong sign",
            world(p=1, s=-1, g=1, phi=table({0: 1, 1: 2})),
        ),
        Variant.without(
            "r >= 1",
            "below the exponent 1, the loss is not convex",
            world(r="1/2", p="3/4", s=0, w="1/2", x=0, y=1),
            part="power",
        ),
    ),
    errata=(
        Erratum(
            "calibration-at-half",
            printed="A loss is calibrated if H^-(p) > H(p) for every p.",
            correction="For every p other than 1/2. There no sign is wrong, so H^- = H, and no "
            "loss would be calibrated.",
            refutation=Variant.stating(
                """
                theorem calibration
                  define C(z) = p*max(0, 1 - z) + (1 - p)*max(0, 1 + z)
                  define H = 2*min(p, 1 - p)
                  given 0 <= p <= 1, s*(2*p - 1) <= 0
                  show C(s) > H
                """,
                "at p = 1/2 even the hinge loss has a best score that counts as wrong",
                world(p="1/2", s=0),
            ),
        ),
    ),
)

psi_characterization = Theorem(
    """
    theorem psi-characterization
      function psi
      given 0 <= u <= 1, 0 < eps <= 1, psi(eps) > 0
      define below_chord(a, b) = b*psi(a) - a*psi(b)
      given below_chord(u, 1) <= 0                                   # psi is convex, and 0 at 0
      given when eps <= u: below_chord(eps, u) <= 0
      show psi(u) <= u*psi(1)
      show u <= eps*max(1, psi(u)/psi(eps))
    """
    + "".join(
        f"""
    theorem psi-characterization/{loss}{definitions}
      given 0 <= u <= 1
      show u^2/2 <= psi(u), psi(u) <= u
    """
        for loss, definitions in LOSSES.items()
    ),
    chapter="surrogate-losses",
    title="Calibration in terms of psi",
    french="Caractérisation de la calibration par psi",
    summary="A loss is calibrated just when psi(u) and u can only vanish together. If a convex "
    "psi is positive off 0, then psi(u) is small with u, and u <= eps once psi(u) <= psi(eps). "
    "And for four losses, psi lies between u^2/2 and u.",
    source=_SOURCE,
    missing="The equivalence itself is not proved, and calibration enters no proof. The proved "
    "parts give two bounds on a convex psi, and show that four named functions psi lie between "
    "u^2/2 and u.",
    formula=r"""\begin{aligned}
    &\text{a loss } \phi \ge 0 \text{ with the transform } \psi \text{ is calibrated} \\
    &\iff \bigl(\psi(u_i) \to 0 \iff u_i \to 0\bigr) \text{ for every sequence in } [0, 1]
    \end{aligned}""",
    roles=("psi_transform",),
    variants=(
        Variant(
            "u^2/2 <= psi(u)",
            "u/2 <= psi(u)",
            "a smooth loss has a psi that vanishes faster than u",
            world(u="1/4"),
            part="square",
        ),
        Variant(
            "u^2/2 <= psi(u)",
            "0.51*u^2 <= psi(u)",
            "the constant 1/2 is Pinsker's, and is the best",
            world(u="1/10"),
            part="logistic",
        ),
    ),
)

convex_calibration = Theorem(
    """
    theorem convex-calibration/falling
      define phi(z) = max(0, 1 + g*z)
      define C(z) = p*phi(z) + (1 - p)*phi(-z)
      given g < 0, 1/2 < p <= 1, s <= 0
      show C(-1/g) < C(s)

    theorem convex-calibration/kink
      define phi(z) = max(0, c + a*z, c + b*z)
      define p = a/(a + b)
      given c >= 0, a < b, b <= 0
      show p > 1/2, phi(0) <= p*phi(t) + (1 - p)*phi(-t)
    """,
    chapter="surrogate-losses",
    title="The criterion for convex losses",
    french="Calibration d'un coût convexe",
    summary="A convex loss is calibrated just when it has a negative derivative at 0. With a kink "
    "there, as max(0, -t) has, the score 0 is the best for some p above 1/2.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested parts cover two kinds of piecewise linear loss. The criterion for every "
    "convex loss is only cited.",
    formula=r"""\text{for a convex } \phi \ge 0: \quad \phi \text{ is calibrated} \iff
    \phi'(0) \text{ exists and } \phi'(0) < 0""",
    experiments=(
        Experiment(
            "the test for calibration agrees with the slopes at 0 of a maximum of lines",
            f"{_RUN}.maxima_of_lines",
        ),
        Experiment(
            "a maximum of lines is calibrated if it falls on both sides of 0",
            f"{_RUN}.maxima_of_lines",
            options={"allow_kink": True},
            teaches="the two slopes at 0 must be equal",
        ),
    ),
    variants=(
        Variant(
            "g < 0",
            "g != 0",
            "a rising loss rewards the wrong sign",
            world(g=1, p=1, s=-1),
            part="falling",
        ),
    ),
)
