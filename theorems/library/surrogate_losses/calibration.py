"""Calibrated losses: a small surrogate risk forces a small probability of error."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import one_input, world

# For each loss phi: its least conditional risk H, and its transform psi.
LOSSES = {
    "hinge": """
      define phi(z) = max(0, 1 - z)
      define H(z) = 2*min(z, 1 - z)
      define psi(z) = z""",
    "exponential": """
      define phi(z) = exp(-z)
      define H(z) = 2*sqrt(z*(1 - z))
      define psi(z) = 1 - sqrt(1 - z^2)""",
    "square": """
      define phi(z) = (1 - z)^2
      define H(z) = 4*z*(1 - z)
      define psi(z) = z^2""",
    "logistic": """
      define phi(z) = log(1 + exp(-z))
      define xlogx(z) = if(z > 0, z*log(z), 0)
      define H(z) = -xlogx(z) - xlogx(1 - z)
      define psi(z) = (xlogx(1 + z) + xlogx(1 - z))/2""",
}
_MINIMIZERS = {
    "hinge": "sign(2*q - 1)",
    "exponential": "log(q/(1 - q))/2",
    "square": "2*q - 1",
    "logistic": "log(q/(1 - q))",
}
# The derivative of psi, which gives its supporting lines.
_SLOPES = {
    "hinge": "1",
    "exponential": "z/sqrt(1 - z^2)",
    "square": "2*z",
    "logistic": "log((1 + z)/(1 - z))/2",
}
LOSS_ROLES = tuple(f"{loss}_loss" for loss in LOSSES)

calibrated_examples = Theorem(
    "".join(
        f"""
    theorem calibrated-examples/{loss}{definitions}
      define C(z, r) = r*phi(z) + (1 - r)*phi(-z)
      given 0 <= p <= 1, s*(2*p - 1) <= 0                    # s has the wrong sign
      given 0 < q < 1, 0 < u <= 1, 0 <= w <= 1
      show H(p) + psi(abs(2*p - 1)) <= C(s, p)
      show H(p) <= C(t, p)
      show C({_MINIMIZERS[loss]}, q) == H(q)
      show psi(u) > 0
      show phi(w*x + (1 - w)*y) <= w*phi(x) + (1 - w)*phi(y)
      claim H(p) <= C(t, p)
      claim H(p) + psi(abs(2*p - 1)) == phi(0) <= C(s, p)
    """
        for loss, definitions in LOSSES.items()
    ),
    chapter="surrogate-losses",
    title="Four calibrated losses",
    french="Exemples de coûts calibrés",
    summary="The hinge, exponential, square and logistic losses are convex. For each, a score of "
    "the wrong sign costs at least psi more than the least conditional risk H, and psi is "
    "positive off 0. The losses |1 - t|^r, for every r >= 1, are in calibration/power.",
    source=ROSSI.part("IV", "examples of convex risks"),
    missing="Each psi is proved to be a lower bound on the cost of a wrong sign, but not the best "
    "one. The lecture's losses |1 - t|^r are proved calibrated in calibration/power, and not "
    "here.",
    roles=(*LOSS_ROLES, "conditional_risk", "conditional_minimizer"),
    extremal=("scores.conditional_risks",),
    variants=tuple(
        Variant(
            "+ psi(",
            "+ 1.01*psi(",
            "the score 0 costs exactly H + psi",
            world(p=1, s=0, t=0, q="1/2", u=1, w=0, x=0, y=0),
            part=loss,
        )
        for loss in LOSSES
    ),
)

psi_inequality = Theorem(
    """
    theorem psi-inequality
      random X, Y
      function g, phi, H, psi, slope
      given Y == 1 or Y == -1
      define C(t, p) = p*phi(t) + (1 - p)*phi(-t)
      given H(p) <= C(t, p) for t in (-oo, oo), p in [0, 1]
      given when t*(2*p - 1) <= 0: psi(abs(2*p - 1)) <= C(t, p) - H(p)
        for t in (-oo, oo), p in [0, 1]
      given psi(0) == 0
      given psi(v) + slope(v)*(u - v) <= psi(u) for u in [0, 1], v in (0, 1)
      define eta = P(Y == 1 given X)
      define excess = P(sign(g(X)) != Y) - E[min(eta, 1 - eta)]
      show psi(excess) <= E[phi(Y*g(X))] - E[H(eta)]
      define U = abs(2*eta - 1)*indicator(sign(g(X)) != sign(2*eta - 1))
      claim excess == E[U]                                           by bayes-optimality/binary
      claim psi(U) <= C(g(X), eta) - H(eta)           by cases sign(g(X)) == sign(2*eta - 1)
      define A = E[phi(Y*g(X)) given X]
      claim C(g(X), eta) == A
      claim psi(1/2) + slope(1/2)*(U - 1/2) <= psi(U) <= A - H(eta)  # so psi(U) has a mean
      claim psi(excess) == psi(E[U])
         <= E[psi(U)]                                                by jensen
         <= E[A - H(eta)] == E[phi(Y*g(X))] - E[H(eta)]
    """
    + "".join(
        f"""
    theorem psi-inequality/{loss}
      random X, Y
      function g
      given Y == 1 or Y == -1{definitions}
      define eta = P(Y == 1 given X)
      define excess = P(sign(g(X)) != Y) - E[min(eta, 1 - eta)]
      show psi(excess) <= E[phi(Y*g(X))] - E[H(eta)]
      define C(t, p) = p*phi(t) + (1 - p)*phi(-t)
      define slope(z) = {_SLOPES[loss]}
      claim H(p) <= C(t, p) for t in (-oo, oo), p in [0, 1]
      claim when t*(2*p - 1) <= 0: psi(abs(2*p - 1)) == phi(0) - H(p)
         <= C(t, p) - H(p) for t in (-oo, oo), p in [0, 1]
      claim psi(v) + slope(v)*(u - v) <= psi(u) for u in [0, 1], v in (0, 1)
      claim 1 >= excess >= 0                                         by bayes-optimality/binary
      claim psi(excess) <= E[phi(Y*g(X))] - E[H(eta)]                by psi-inequality
    """
        for loss, definitions in LOSSES.items()
    ),
    chapter="surrogate-losses",
    title="The psi inequality",
    french="Inégalité de calibration",
    summary="The excess surrogate risk of a score bounds, through psi, the excess probability of "
    "error of its sign.",
    source=ROSSI.part("IV", "convex risk"),
    missing="The inequality is proved for any convex psi that bounds the cost of a wrong sign "
    "from below, and for four named losses. The lecture's psi, a convex envelope that every loss "
    "has, is not constructed.",
    roles=(*LOSS_ROLES, "bayes_rule", "svm", "adaboost"),
    extremal=("scores.single_inputs", "scores.svm_scores", "scores.adaboost_scores"),
    untestable=("psi-inequality",),
    variants=(
        *(
            Variant(
                "show psi(excess)",
                "show 1.01*psi(excess)",
                "one input with the score 0 gives equality",
                one_input(eta=0, score=0),
                part=loss,
            )
            for loss in LOSSES
        ),
        *(
            Variant(
                "show psi(excess)",
                "show excess",
                "a smooth loss pays only a square for a small excess of error",
                one_input(eta="1/4", score=0),
                part=loss,
            )
            for loss in ("exponential", "square", "logistic")
        ),
    ),
)
