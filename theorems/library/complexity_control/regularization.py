"""The path of penalized minimizers."""

from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import family, table, world

_RUN = "complexity_control.regression_experiments"

regularization = Theorem(
    """
    theorem regularization/near-minimizers
      given 0 < lam < mu
      given A1 + lam*R1 <= A2 + lam*R2 + gap1, A2 + mu*R2 <= A1 + mu*R1 + gap2
      show R2 <= R1 + (gap1 + gap2)/(mu - lam), A1 <= A2 + (mu*gap1 + lam*gap2)/(mu - lam)

    theorem regularization
      class G
      function A, R
      given 0 < lam < mu
      define Low = inf(A(k) + lam*R(k), k in G)
      define High = inf(A(k) + mu*R(k), k in G)
      show when A(f) + lam*R(f) <= Low and A(g) + mu*R(g) <= High:
        R(g) <= R(f) for f in G, g in G
      show when A(f) + lam*R(f) <= Low and A(g) + mu*R(g) <= High:
        A(f) <= A(g) for f in G, g in G
    """,
    chapter="complexity-control",
    title="Regularization",
    french="Régularisation",
    summary="Minimize an empirical criterion A plus lam times a complexity R. A larger weight mu "
    "gives a model that is no more complex and fits no better. For a solver, this holds up to "
    "its gaps. The lecture gives only the principle.",
    source=ROSSI.part("III", "regularization"),
    implemented_by=("least_squares.LeastSquares", "svm.SVM"),
    extremal=("selection.trade_offs",),
    experiments=tuple(
        Experiment(
            f"for two weights, {learner} ends within 1e-6 of each minimum, and its norm and its "
            "loss are in order up to these exact gaps",
            f"{_RUN}.{run}",
        )
        for learner, run in (("ridge regression", "ridge_paths"), ("the SVM", "svm_paths"))
    ),
    variants=(
        Variant(
            "lam < mu",
            "lam <= mu",
            "two minimizers for one weight can trade fit for complexity",
            world(G=family((0,), (1,)), A=table({0: 1}), R=table({1: 1}), lam=1, mu=1),
        ),
    ),
)
