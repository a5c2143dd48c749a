"""From a class of models to the class of their losses."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, table, unlabelled, world

loss_class = Theorem(
    """
    theorem loss-class
      integer n
      function f, g, c
      iid (X, Y)[1..n]
      define Ln = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L = E[c(g(X[1]), Y[1])]
      given n >= 1
      given f(X[i], Y[i]) == c(g(X[i]), Y[i]) for i in 1..n
      show E[f(X[1], Y[1])] == L, sum(f(X[i], Y[i]), i, 1, n)/n == Ln
    """,
    chapter="vc-theory",
    title="The loss class",
    french="Classe des fonctions de coût",
    summary="Each model g gives a function f of the pair (x, y), its loss. The true and empirical "
    "means of f are the risk and the empirical risk of g, so a uniform law of large numbers for "
    "these functions bounds the risks of all the models.",
    source=ROSSI.part("II", "application to classification"),
    implemented_by=("loss_table", "shattering.zero_one_loss_class"),
    roles=("empirical_risk",),
    extremal=("capacity.losses_of_a_model",),
    variants=(
        Variant(
            "== L,",
            "== Ln,",
            "the mean of the loss is the risk, which a sample only estimates",
            world(
                unlabelled(coin("1/2")),
                n=1,
                g=table({1: 1}),
                c=table({(1, 0): 1}),
                f=table({(1, 0): 1}),
            ),
        ),
    ),
)

loss_class_growth = Theorem(
    """
    theorem loss-class-growth/bijection
      given v == -1 or v == 1, y == -1 or y == 1
      define u = indicator(v != y)
      show u == (1 - v*y)/2, v == (1 - 2*u)*y
    """,
    chapter="vc-theory",
    title="A class and its 0-1 losses grow alike",
    french="Égalité des dimensions d'une classe et de sa classe de coût",
    summary="Once the labels are known, a binary prediction and its loss determine each other. A "
    "class of classifiers and its loss class therefore have equally many traces.",
    source=ROSSI.part("II", "application to classification"),
    verdict=Verdict.TESTED,
    missing="The finite part states only that a prediction and its loss determine each other. "
    "That the growth functions and the dimensions are equal is only tried on examples.",
    formula=r"""\begin{aligned}
    &G \text{ with values in } \{-1, 1\}, \quad
    F = \{(x, y) \mapsto \mathbf{1}\{g(x) \ne y\} : g \in G\}, \quad y \in \{-1, 1\} \\
    &\implies S_F(n) = S_G(n) \text{ for all } n, \quad
    \operatorname{VCdim}(F) = \operatorname{VCdim}(G)
    \end{aligned}""",
    implemented_by=("shattering.zero_one_loss_class",),
    experiments=(
        Experiment(
            "a class and its loss class have one growth function and one dimension",
            "vc_theory.loss_class_experiments.equal_growth",
        ),
        Experiment(
            "with three labels too, there are as many traces of losses as of predictions",
            "vc_theory.loss_class_experiments.three_labels",
            teaches="with three labels, an error does not tell which prediction was made",
        ),
    ),
    errata=(
        Erratum(
            "loss-class-sign",
            printed="u = (v/y + 1)/2 and g(x) = (2u - 1) y, for the loss u of the prediction v",
            correction="u = (1 - v y)/2 and g(x) = (1 - 2u) y",
            refutation=Variant(
                "u == (1 - v*y)/2, v == (1 - 2*u)*y",
                "u == (v/y + 1)/2, v == (2*u - 1)*y",
                "a correct prediction has the loss 0, not 1",
                world(v=1, y=1),
                part="bijection",
            ),
        ),
    ),
)
