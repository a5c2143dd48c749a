"""Lugosi and Zeger's example: the L_p loss of linear models with weights in an l1 ball."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import family, table, world

_SOURCE = ROSSI.part("II", "example of Lugosi and Zeger")
_ZERO, _ONE = table({}), table({}, 1)

lp_loss_envelope = Theorem(
    """
    theorem lp-loss-envelope/monotone
      given p >= 0, 0 <= y <= x
      claim y^p <= x^p

    theorem lp-loss-envelope/residual
      given p >= 0, abs(u) <= beta, abs(y) <= beta
      define x = abs(u - y)
      show x^p <= (2*beta)^p
      claim 0 <= x <= 2*beta
      claim x^p <= (2*beta)^p                                  by lp-loss-envelope/monotone

    theorem lp-loss-envelope
      integer k
      given p >= 1, abs(y) <= beta, sum(abs(w[j]), j, 1, k) <= beta
      given abs(phi[j]) <= 1 for j in 1..k
      define u = sum(w[j]*phi[j], j, 1, k)
      show abs(u - y)^p <= (2*beta)^p, abs(u) <= beta
      claim -abs(w[j]) <= w[j]*phi[j] <= abs(w[j]) for j in 1..k
      claim abs(u) <= sum(abs(w[j]), j, 1, k) <= beta
      claim abs(u - y)^p <= (2*beta)^p                         by lp-loss-envelope/residual
    """,
    chapter="covering",
    title="The envelope of the Lp loss",
    french="Majoration du coût Lp",
    summary="With features in [-1, 1] and weights of l1 norm at most beta, a prediction u lies in "
    "[-beta, beta]. If the target does too, the loss is at most (2 beta)^p.",
    source=_SOURCE,
    extremal=("covers.linear_predictions",),
    variants=(
        Variant(
            "(2*beta)^p",
            "2*beta^p",
            "the prediction and the target can lie at opposite ends",
            world(k=1, p=2, beta=1, y=-1, w=_ONE, phi=_ONE),
        ),
        Variant.without(
            "abs(phi[j]) <= 1 for j in 1..k",
            "small weights do not tame a large feature",
            world(k=1, p=1, beta=1, y=0, w=_ONE, phi=table({}, 3)),
        ),
    ),
)

power_lipschitz = Theorem(
    """
    theorem power-lipschitz/positive
      given p >= 1, 0 < y <= x
      claim x^p - y^p <= p*(x - y)*x^(p - 1)

    theorem power-lipschitz/ordered
      given p >= 1, 0 <= y <= x
      show 0 <= x^p - y^p <= p*(x - y)*x^(p - 1)
      claim when y > 0: x^p - y^p <= p*(x - y)*x^(p - 1)       by power-lipschitz/positive
      claim when y == 0: x^p - y^p <= p*(x - y)*x^(p - 1)      by cases x > 0

    theorem power-lipschitz
      given p >= 1
      show abs(abs(a)^p - abs(b)^p) <= p*abs(a - b)*max(abs(a), abs(b))^(p - 1)
      claim when abs(a) <= abs(b): abs(abs(a)^p - abs(b)^p)
         <= p*(abs(b) - abs(a))*abs(b)^(p - 1)                 by power-lipschitz/ordered
         <= p*abs(a - b)*max(abs(a), abs(b))^(p - 1)
      claim when abs(b) <= abs(a): abs(abs(a)^p - abs(b)^p)
         <= p*(abs(a) - abs(b))*abs(a)^(p - 1)                 by power-lipschitz/ordered
         <= p*abs(a - b)*max(abs(a), abs(b))^(p - 1)

    theorem power-lipschitz/bounded
      given p >= 1, abs(a) <= M, abs(b) <= M
      show abs(abs(a)^p - abs(b)^p) <= p*abs(a - b)*M^(p - 1)
      define m = max(abs(a), abs(b))
      claim m^(p - 1) <= M^(p - 1)                             by lp-loss-envelope/monotone
      claim abs(abs(a)^p - abs(b)^p) <= p*abs(a - b)*m^(p - 1) by power-lipschitz
         <= p*abs(a - b)*M^(p - 1)
    """,
    chapter="covering",
    title="A power is locally Lipschitz",
    french="Inégalité des accroissements finis pour la puissance p",
    summary="Between two numbers, the p-th power of the absolute value changes no faster than it "
    "does at the one that is farther from 0.",
    source=_SOURCE,
    variants=(
        Variant(
            "p >= 1",
            "p > 0",
            "a concave power is steepest near 0",
            world(a=1, b=0, p="1/2"),
        ),
        Variant(
            "max(abs",
            "min(abs",
            "the slope at the smaller number is too small",
            world(a=1, b=0, p=2),
        ),
    ),
    errata=(
        Erratum(
            "power-lipschitz-abs",
            printed="The last factor is max(a, b)^(p-1), and a and b are signed residuals.",
            correction="It is max(|a|, |b|)^(p-1).",
            refutation=Variant(
                "max(abs(a), abs(b))",
                "max(a, b)",
                "the larger number need not be the one farther from 0",
                world(a=-1, b=0, p=2),
            ),
        ),
    ),
)

lp_cover_transfer = Theorem(
    """
    theorem lp-cover-transfer/losses
      given p >= 1, abs(u) <= beta, abs(t) <= beta, abs(y) <= beta
      show abs(abs(u - y)^p - abs(t - y)^p) <= p*(2*beta)^(p - 1)*abs(u - t)
      define a = u - y
      define b = t - y
      define M = 2*beta
      claim abs(abs(a)^p - abs(b)^p) <= p*abs(a - b)*M^(p - 1) by power-lipschitz/bounded

    theorem lp-cover-transfer/any-loss
      integer n
      class G
      function c
      given n >= 1, r > 0, L > 0, L*r <= eps
      given abs(g(x[i])) <= beta, abs(c(g(x[i]), y[i])) <= C for g in G, i in 1..n
      given abs(c(g(x[i]), y[i]) - c(t, y[i])) <= L*abs(g(x[i]) - t)
        for g in G, i in 1..n, t in [-beta, beta]
      define N = covering(g(x[i]), g in G, i in 1..n, r)
      show covering(c(g(x[i]), y[i]), g in G, i in 1..n, eps) <= N
      define u(j, k) = center(g(x[i]), g in G, i in 1..n, r, j, k)
      define v(j, i) = max(-beta, min(beta, u(j, i)))
      define gap(g, j, i) = abs(c(g(x[i]), y[i]) - c(v(j, i), y[i]))
      claim sum(gap(g, j, i), i, 1, n) <= L*sum(abs(g(x[i]) - u(j, i)), i, 1, n)
        for g in G, j in 1..N
      claim inf(sum(gap(g, j, i), i, 1, n)/n, j in 1..N) <= eps for g in G

    theorem lp-cover-transfer
      integer n
      class G
      given n >= 1, p >= 1, beta > 0, eps > 0
      given abs(g(x[i])) <= beta for g in G, i in 1..n
      given abs(y[i]) <= beta for i in 1..n
      define c(u, v) = abs(u - v)^p
      define L = p*(2*beta)^(p - 1)
      define r = eps/L
      define Losses = covering(c(g(x[i]), y[i]), g in G, i in 1..n, eps)
      define Models = covering(g(x[i]), g in G, i in 1..n, r)
      show Losses <= Models
      define C = (2*beta)^p
      claim abs(c(g(x[i]), y[i])) <= C for g in G, i in 1..n   by lp-loss-envelope/residual
      claim Losses <= Models             by lp-cover-transfer/any-loss, lp-cover-transfer/losses
    """,
    chapter="covering",
    title="From a cover of the models to a cover of the losses",
    french="Couverture de la classe des coûts Lp",
    summary="On [-beta, beta] the Lp loss is Lipschitz with constant L = p (2 beta)^(p-1). So the "
    "clipped centers of an (eps/L)-cover of the models give an eps-cover of the losses.",
    source=_SOURCE,
    extremal=("covers.bounded_models",),
    untestable=("lp-cover-transfer/any-loss",),
    variants=(
        Variant(
            "p*(2*beta)^(p - 1)",
            "p*beta^(p - 1)",
            "a residual can be twice as large as a prediction",
            world(G=family((1,), ("1/2",)), x=_ZERO, y=table({}, -1), n=1, p=2, beta=1, eps="1/2"),
        ),
        Variant.without(
            "abs(y[i]) <= beta for i in 1..n",
            "the loss is steep far from the target",
            world(G=family((0,), (1,)), x=_ZERO, y=table({}, 4), n=1, p=2, beta=1, eps=2),
        ),
    ),
)

lp_cover_bound = Theorem(
    """
    theorem lp-cover-bound
      integer n, k
      class W
      given n >= 1, k >= 1, 0 < r <= 2*beta
      given sum(abs(w(j)), j, 1, k) <= beta for w in W
      given abs(phi[j, i]) <= 1 for j in 1..k, i in 1..n
      define N = covering(sum(w(j)*phi[j, i], j, 1, k), w in W, i in 1..n, r)
      define x = 4*e*beta/r
      show N <= 2*(x*log(x))^k <= 2*x^(2*k), N <= (1 + 2*beta/r)^k
    """,
    chapter="covering",
    title="Covering linear models with bounded weights",
    french="Nombre de couverture des modèles linéaires à poids bornés",
    summary="For any set W of weight vectors of l1 norm at most beta, the covering number is "
    "polynomial in beta/r, whatever the number of points. The first bound is Haussler's at "
    "pseudo-dimension k; the last, which the lecture lacks, compares volumes of weights.",
    source=_SOURCE,
    verdict=Verdict.TESTED,
    extremal=("covers.weight_grids",),
    variants=(
        Variant(
            "(1 + 2*beta/r)^k",
            "1 + 2*beta/r",
            "each weight multiplies the number of balls",
            world(
                W=family(*((0, a, b) for a in range(-2, 3) for b in range(abs(a) - 2, 3 - abs(a)))),
                phi=table({(2, 2): -1}, 1),
                n=2,
                k=2,
                beta=2,
                r="0.49",
            ),
        ),
        Variant(
            "0 < r <= 2*beta",
            "0 < r",
            "one ball is always needed, and the logarithm turns negative",
            world(W=family((0,)), phi=_ONE, n=1, k=1, beta=1, r=12),
        ),
    ),
    errata=(
        Erratum(
            "lz-dropped-log",
            printed="The last line bounds 2 (x log x)^k by 2 x^k.",
            correction="It is at most 2 x^(2k), for x >= 1. The printed end bound still holds for "
            "beta >= 1/2 and a radius of at most 2 beta, by the bound from volumes.",
            refutation=Variant.stating(
                """
                theorem lz-dropped-log
                  integer k
                  given p >= 1, k >= 1, beta > 0, eps > 0
                  define x = e*p*2^(2*p)*beta^(2*p - 1)/eps
                  claim 2*(x*log(x))^k <= 2*x^k
                """,
                "the logarithm exceeds 1 as soon as x exceeds e",
                world(p=1, k=1, beta=1, eps=1),
            ),
        ),
        Erratum(
            "lz-range-small-beta",
            printed="The models' covering number at radius r is at most 2 x^k, with "
            "x = e 2^(p+1) beta^p / r.",
            correction="That x comes from the range of the losses. The models have the range "
            "2 beta, which gives x = 4 e beta / r, for r <= 2 beta.",
            refutation=Variant.stating(
                """
                theorem lz-range-small-beta
                  given p >= 1, 0 < r <= 2*beta
                  define x = e*2^(p + 1)*beta^p/r
                  claim covering(beta*w, w in -1..1, i in 1..1, r) <= 2*x
                """,
                "for a small beta the losses vary far less than the models",
                world(p=2, beta="1/44", r="1/88"),
            ),
        ),
    ),
)
