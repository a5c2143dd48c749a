"""From one model to a finite class, and to the model that minimizes the empirical risk."""

from theorems.evaluation.world import Sample
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import (
    binary_models,
    coin,
    constant_learner,
    family,
    independent_coins,
    law,
    minimizing,
    world,
)

union_bound = Theorem(
    """
    theorem union-bound
      integer m
      random U[1..m]
      given m >= 1
      show P(sup(U[j], j, 1, m) >= eps) <= sum(P(U[j] >= eps), j, 1, m)
      claim P(sup(U[j], j, 1, m) >= eps) <= E[sum(indicator(U[j] >= eps), j, 1, m)]
         == sum(P(U[j] >= eps), j, 1, m)
    """,
    chapter="concentration",
    title="The union bound",
    french="Borne de l'union",
    summary="The largest of several variables is large only if one of them is, whatever their "
    "joint law.",
    source=ROSSI.part("II", "finite classes"),
    extremal=("sums.coin_maxima",),
    variants=(
        Variant(
            "sum(P(",
            "sup(P(",
            "each variable is one more chance to be large",
            world(Sample(("U",), coin("1/2")), m=2, eps=1),
        ),
    ),
)

erm_uniform_deviation = Theorem(
    """
    theorem erm-uniform-deviation
      integer n
      finite class G
      function c
      iid (X, Y)[1..n]
      learner h in G from X, Y
      define Ln(g) = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L(g) = E[c(g(X[1]), Y[1])]
      define D = sup(abs(Ln(g) - L(g)), g in G)
      given n >= 1
      given Ln(h) <= Ln(g) for g in G
      show L(h) <= inf(L(g), g in G) + 2*D, abs(Ln(h) - L(h)) <= D
      claim L(h) <= Ln(h) + D <= Ln(g) + D <= L(g) + 2*D for g in G
    """,
    chapter="concentration",
    title="ERM and the uniform deviation",
    french="Minimisation du risque empirique et erreur uniforme",
    summary="On every sample, a minimizer of the empirical risk is within twice the uniform "
    "deviation of the best risk in the class.",
    source=ROSSI.part("II", "uniform error"),
    missing="Only finite classes are covered, where the lecture takes any class.",
    roles=("empirical_risk", "erm"),
    extremal=("classes.rival_models",),
    variants=(
        Variant(
            "2*D",
            "D",
            "the deviation is paid twice: for the chosen model and for the best one",
            minimizing(family((0, 1), (1, 0)), coin("3/4"), n=2),
        ),
        Variant.without(
            "Ln(h) <= Ln(g) for g in G",
            "a small deviation does not help a learner that ignores the sample",
            binary_models(family((0,), (1,)), law({0: 1}), n=1, h=constant_learner(1)),
        ),
    ),
)

finite_class_deviation = Theorem(
    """
    theorem finite-class-deviation
      integer n
      finite class G
      function c
      iid (X, Y)[1..n]
      define Ln(g) = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L(g) = E[c(g(X[1]), Y[1])]
      define D = sup(abs(Ln(g) - L(g)), g in G)
      given n >= 1, a < b, eps > 0
      given a <= c(g(X[i]), Y[i]) <= b for g in G, i in 1..n
      show P(D >= eps) <= 2*card(G)*exp(-2*n*eps^2/(b - a)^2)
      claim P(D >= eps) <= sum(P(abs(Ln(g) - L(g)) >= eps), g in G)
         <= sum(2*exp(-2*n*eps^2/(b - a)^2), g in G)                 by fixed-model-deviation
         == 2*card(G)*exp(-2*n*eps^2/(b - a)^2)
    """,
    chapter="concentration",
    title="Uniform deviation of a finite class",
    french="Déviation uniforme sur une classe finie",
    summary="A union bound extends Hoeffding's inequality to all the models of a finite class at "
    "once, at the price of their number.",
    source=ROSSI.part("II", "finite classes"),
    roles=("empirical_risk",),
    extremal=("classes.independent_models", "classes.fair_coin_class"),
    variants=(
        Variant(
            "2*card(G)",
            "2",
            "each model is one more chance to deviate",
            lambda: independent_coins(2, 2, "1/2"),
        ),
        Variant(
            "card(G)",
            "sqrt(card(G))",
            "for independent models the union bound is nearly exact",
            lambda: independent_coins(32, 6, "1/2"),
        ),
        Variant(
            "card(G)",
            "(1 + log(card(G)))",
            "the logarithm belongs to the radius, not to the probability",
            lambda: independent_coins(16, 5, "1/2"),
        ),
        Variant(
            "2*card(G)",
            "card(G)",
            "each model has two tails",
            lambda: independent_coins(2, 2, "1/2"),
        ),
        Variant(
            "-2*n",
            "-2.2*n",
            "a class of one fair coin has the exponent 2",
            binary_models(family((0, 1)), coin("1/2"), n=402, eps="97/402"),
        ),
        Variant(
            "-2*n",
            "-4*n",
            "one draw of a rare event forbids twice the exponent",
            binary_models(family((0, 1)), coin("0.1"), n=1, eps="0.9"),
        ),
    ),
)

finite_class_erm = Theorem(
    """
    theorem finite-class-erm
      integer n
      finite class G
      function c
      iid (X, Y)[1..n]
      learner h in G from X, Y
      define Ln(g) = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L(g) = E[c(g(X[1]), Y[1])]
      given n >= 1, a < b, 0 < delta < 1
      given a <= c(g(X[i]), Y[i]) <= b for g in G, i in 1..n
      given Ln(h) <= Ln(g) for g in G
      define r = (b - a)*sqrt(log(2*card(G)/delta)/(2*n))
      show P(L(h) > inf(L(g), g in G) + 2*r) <= delta
      define D = sup(abs(Ln(g) - L(g)), g in G)
      claim L(h) <= inf(L(g), g in G) + 2*D                          by erm-uniform-deviation
      claim P(L(h) > inf(L(g), g in G) + 2*r) <= P(D >= r)
         <= 2*card(G)*exp(-2*n*r^2/(b - a)^2)                        by finite-class-deviation
         == delta
    """,
    chapter="concentration",
    title="ERM over a finite class",
    french="Borne pour la minimisation du risque empirique sur une classe finie",
    summary="With high probability, a minimizer of the empirical risk is nearly the best model of "
    "a finite class. The gap grows with the logarithm of the class's size and falls with the "
    "square root of the sample's.",
    source=ROSSI.part("II", "capacity and bound"),
    missing="The bound is proved at each sample size. That the risk then tends almost surely to "
    "the best of the class, as the lecture adds, is not stated.",
    roles=("empirical_risk", "erm"),
    extremal=("classes.misleading_samples",),
    variants=(
        Variant.without(
            "Ln(h) <= Ln(g) for g in G",
            "the bound is about a minimizer, not about any learner",
            binary_models(family((0,), (1,)), law({0: 1}), n=5, delta="1/2", h=constant_learner(1)),
        ),
    ),
)
