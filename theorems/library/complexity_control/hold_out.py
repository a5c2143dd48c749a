"""Choosing among fitted candidates on examples that none of them has seen."""

from theorems.library.complexity_control.witnesses import two_candidates
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant

holdout_selection = Theorem(
    """
    theorem holdout-selection/selected
      integer K
      random T[1..K], L[1..K]
      given K >= 1
      given L[j] >= 0 for j in 1..K
      define Risk = sup(if(T[j] <= inf(T[k], k in 1..K), L[j], 0), j in 1..K)
      define Best = inf(L[k], k in 1..K)
      show P(Risk > Best + 2*r) <= sum(P(abs(T[j] - L[j]) >= r), j in 1..K)
      define Least = inf(T[k], k in 1..K)
      define D = sup(abs(T[k] - L[k]), k in 1..K)
      claim Best >= 0
      claim abs(T[j] - L[j]) <= D for j in 1..K
      claim D >= 0
      claim Least - D <= L[j] for j in 1..K
      claim Least - D <= Best
      claim if(T[j] <= Least, L[j], 0) <= Best + 2*D for j in 1..K
      claim Risk <= Best + 2*D
      claim P(Risk > Best + 2*r) <= P(D >= r)
         <= sum(P(abs(T[j] - L[j]) >= r), j in 1..K)                 by union-bound

    theorem holdout-selection/one-candidate
      integer l
      function c
      iid Z[1..l]
      given l >= 1, r > 0
      given 0 <= c(z) <= 1 for z
      show P(abs(sum(c(Z[i]), i, 1, l)/l - E[c(Z[1])]) >= r) <= 2*exp(-2*l*r^2)
      claim P(abs(sum(c(Z[i]), i, 1, l)/l - E[c(Z[1])]) >= r)
         == P(abs(sum(c(Z[i]) - E[c(Z[i])], i, 1, l)) >= l*r)
         <= 2*exp(-2*l*r^2)                                          by hoeffding

    theorem holdout-selection/fixed
      integer l, K
      function c
      iid Z[1..l]
      given l >= 1, K >= 1, 0 < delta < 1
      given 0 <= c(j, z) <= 1 for j in 1..K, z
      define T(j) = sum(c(j, Z[i]), i, 1, l)/l
      define L(j) = E[c(j, Z[1])]
      define Risk = sup(if(T(j) <= inf(T(k), k in 1..K), L(j), 0), j in 1..K)
      define r = sqrt(log(2*K/delta)/(2*l))
      show P(Risk > inf(L(k), k in 1..K) + 2*r) <= delta
      claim r > 0
      claim P(abs(T(j) - L(j)) >= r) <= 2*exp(-2*l*r^2) for j in 1..K
        by holdout-selection/one-candidate
      claim P(Risk > inf(L(k), k in 1..K) + 2*r)
         <= sum(P(abs(T(j) - L(j)) >= r), j in 1..K)                 by holdout-selection/selected
         <= 2*K*exp(-2*l*r^2) == delta

    theorem holdout-selection
      integer m, l, K
      class F
      iid U[1..m], Z[1..l]
      learner h in F from U
      given l >= 1, K >= 1, 0 < delta < 1
      given 0 <= f(j, z) <= 1 for f in F, j in 1..K, z
      define T(j) = sum(h(j, Z[i]), i, 1, l)/l
      define L(j, f) = E[f(j, Z[1])]
      define Risk = sup(if(T(j) <= inf(T(k), k in 1..K), L(j, h), 0), j in 1..K)
      define Best = inf(L(k, h), k in 1..K)
      define r = sqrt(log(2*K/delta)/(2*l))
      show P(Risk > Best + 2*r) <= delta, P(Risk > Best + 2*r given U) <= delta
      claim P(Risk > Best + 2*r given U) <= delta                    by holdout-selection/fixed
      claim P(Risk > Best + 2*r) == E[P(Risk > Best + 2*r given U)] <= delta
    """,
    chapter="complexity-control",
    title="Selection on a validation set",
    french="Choix de modèle par ensemble de validation",
    summary="K candidates are fitted on U in any way, and h(j, .) is the loss of the j-th. Given "
    "U they are a finite class, so the winner on the l examples Z is nearly the best of them, "
    "however complex they are. Risk is that of the worst winner, if several tie.",
    source=ROSSI.part("III", "model choice"),
    missing="Only finitely many candidates are covered. The lecture lets the first part of the "
    "sample give any class, such as one of finite VC dimension.",
    implemented_by=("selection.HoldOut",),
    extremal=("selection.validated_candidates",),
    experiments=(
        Experiment(
            "when HoldOut chooses k for the nearest neighbors, the exact probability of an excess "
            "above 2r is at most delta",
            "complexity_control.selector_tails.hold_out_tails",
        ),
    ),
    variants=(
        Variant(
            "(2*l))",
            "(2*(m + l)))",
            "only the examples that are held out narrow the radius",
            two_candidates(12, 1, "1/10", delta="1/12"),
        ),
    ),
)
