"""Density estimation: under the log loss, the best guess is the law itself."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.sources import KADRI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

log_loss_risk = Theorem(
    id="log-loss-risk",
    chapter="risk",
    title="The risk of a density",
    french="Risque en estimation de densité",
    summary="A guessed mass function or density pays minus the logarithm of what it gives to the "
    "outcome. Ruling out an outcome that can occur makes the risk infinite.",
    source=KADRI.on("density estimation"),
    verdict=Verdict.DEFINITION,
    formula=r"\begin{aligned} &R(q) = E\big[-\log q(X)\big], \text{ where this mean is defined,} "
    r"\\ &\text{for } q \ge 0 \text{ with } \textstyle\sum_x q(x) = 1 \text{ or } \int q = 1 "
    r"\end{aligned}",
    implemented_by=("densities.log_loss_risk", "losses.log_loss", "densities.frequencies"),
    example="""
    >>> from algorithms.densities import frequencies, log_loss_risk
    >>> coin = {"H": Fraction(1, 2), "T": Fraction(1, 2)}
    >>> [round(log_loss_risk(coin, frequencies(tosses)), 4) for tosses in ("HT", "HHHT", "HH")]
    [0.6931, 0.837, inf]
    """,
)

gibbs_inequality = Theorem(
    """
    theorem gibbs-inequality/term
      given p >= 0, q >= 0, p == 0 or q > 0
      define gap = if(p > 0, p*log(p) - p*log(q), 0) + q - p
      show gap >= 0
      show when q != p: gap > 0
      claim when p > 0: gap == p*(q/p - 1 - log(q/p))
      claim when p > 0: log(q/p) <= q/p - 1
      claim when p > 0 and q != p: log(q/p) < q/p - 1

    theorem gibbs-inequality
      integer k
      given p[x] >= 0, q[x] >= 0 for x in 1..k
      given p[x] == 0 or q[x] > 0 for x in 1..k                      # or else Rq is infinite
      given sum(p[x], x, 1, k) == 1
      given sum(q[x], x, 1, k) == 1
      define loss(u, v) = if(u > 0, -u*log(v), 0)
      define Rq = sum(loss(p[x], q[x]), x, 1, k)
      define Rp = sum(loss(p[x], p[x]), x, 1, k)
      show Rq >= Rp
      show when Rq == Rp: q[x] == p[x] for x in 1..k
      define gap(x) = loss(p[x], q[x]) - loss(p[x], p[x]) + q[x] - p[x]
      claim gap(x) >= 0 for x in 1..k                                by gibbs-inequality/term
      claim when q[x] != p[x]: gap(x) > 0 for x in 1..k              by gibbs-inequality/term
      claim sum(gap(x), x, 1, k) == Rq - Rp
      claim gap(z) <= sum(gap(x), x, 1, k) for z in 1..k

    theorem gibbs-inequality/null
      random W
      given W >= 0, E[W] <= 0
      show P(W > 0) <= 0

    theorem gibbs-inequality/any-law
      random X
      function p, q
      given p(X) > 0, q(X) > 0
      given E[q(X)/p(X)] <= 1                    # the mass of q where p > 0, if X has the density p
      show E[-log(q(X))] >= E[-log(p(X))]
      show when E[-log(q(X))] == E[-log(p(X))]: P(q(X) != p(X)) == 0
      define gap = q(X)/p(X) - 1 - log(q(X)/p(X))
      claim gap >= 0
      claim when q(X) != p(X): gap > 0
      claim E[gap] <= E[-log(q(X))] - E[-log(p(X))]
      claim when E[gap] <= 0: P(gap > 0) <= 0                        by gibbs-inequality/null
      claim P(q(X) != p(X)) <= P(gap > 0)
    """,
    chapter="risk",
    title="Gibbs' inequality",
    french="Inégalité de Gibbs",
    summary="Among all mass functions, the true one alone has the least risk under the log loss. "
    "The argument, from log t <= t - 1, also covers countable laws and densities.",
    source=KADRI.on("density estimation"),
    roles=("log_loss_risk",),
    extremal=("labels.mass_functions",),
    errata=(
        Erratum(
            "density-normalization",
            printed="among the functions P' with values in [0, 1], R(P') is least at P' = P",
            correction="P' must also sum to 1",
            refutation=Variant(
                "sum(q[x], x, 1, k) == 1",
                "q[x] <= 1 for x in 1..k",
                "giving every outcome the mass 1 would cost nothing",
                world(k=2, p=table({}, "1/2"), q=table({}, 1)),
            ),
        ),
    ),
)
