"""The support vector machine and its dual."""

from theorems.checking.verdicts import Verdict
from theorems.evaluation.world import World
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import Number, table, vectors, world

_SOURCE = ROSSI.part("I", "support vector machines")
_TRIALS = "learning_algorithms.kernel_trials"


def _opposite_points(g: Number = 1, xi: Number = 0, a: Number = 1, **values: Number) -> World:
    """The inputs -1 and 1 are their own labels, under the linear kernel."""
    line = vectors(g=(g,), k={1: (-1,), 2: (1,)})
    slacks, multipliers = table({}, xi), table({}, a)
    return world(**line, n=2, y=table({1: -1, 2: 1}), b=0, xi=slacks, a=multipliers, **values)


svm_objective = Theorem(
    id="svm-objective",
    chapter="learning-algorithms",
    title="The support vector machine",
    french="Machine à vecteurs de support",
    summary="The machine minimizes the mean hinge loss plus a penalty on the norm of g. The offset "
    "b is not penalized.",
    source=_SOURCE,
    verdict=Verdict.DEFINITION,
    formula=r"""
        \min_{g \in \mathcal{H},\, b \in \mathbb{R}}
        \frac{1}{n} \sum_{i=1}^n \max(0, 1 - y_i (g(x_i) + b)) + \lambda \lVert g\rVert^2,
        \quad \lambda > 0
        """,
    implemented_by=("SVM",),
    example="""
        >>> svm = algorithms.SVM(lam=1, kernel="linear").fit([[-1], [1]], [-1, 1])
        >>> svm.g_.norm(), svm.objective_
        (0.5, 0.75)
        """,
    experiments=(
        Experiment(
            "a feasible point of the dual puts the SVM's exact objective within 1e-6 of the least",
            f"{_TRIALS}.certificates",
        ),
        Experiment(
            "the same for the machine fitted with lam/2",
            f"{_TRIALS}.certificates",
            options={"penalty": 1 / 2},
            teaches="that is scikit-learn's SVC with C = 1/(lam n), which should be 1/(2 lam n)",
        ),
    ),
)

svm_slack_form = Theorem(
    """
    theorem svm-slack-form
      integer n
      vector g, k
      define margin(i) = y[i]*(inner(g, k[i]) + b)
      define hinge(i) = max(0, 1 - margin(i))
      define J = sum(hinge(i), i, 1, n)/n + lam*norm(g)^2
      define C = 1/(lam*n)
      given lam > 0, n >= 1
      given margin(i) >= 1 - xi[i], xi[i] >= 0 for i in 1..n
      show J/lam <= norm(g)^2 + C*sum(xi[i], i, 1, n)
      show J/lam == norm(g)^2 + C*sum(hinge(i), i, 1, n)
      show margin(i) >= 1 - hinge(i), hinge(i) >= 0 for i in 1..n
      claim sum(hinge(i), i, 1, n) <= sum(xi[i], i, 1, n)
      claim J/lam == norm(g)^2 + C*sum(hinge(i), i, 1, n) <= norm(g)^2 + C*sum(xi[i], i, 1, n)
    """,
    chapter="learning-algorithms",
    title="The slack form of the SVM",
    french="Formulation avec variables d'écart",
    summary="With k[i] for K(x_i, .), the hinge losses are the least feasible slacks. At each g "
    "and b, the best value of the slack problem is thus the SVM's objective over lam, and the two "
    "problems have the same minimizers.",
    source=_SOURCE,
    extremal=("machines.fitted_machines",),
    variants=(
        Variant(
            "C = 1/(lam*n)",
            "C = 1/(2*lam*n)",
            "that C goes with half the squared norm, as in scikit-learn",
            _opposite_points(g=0, xi=1, lam=1),
        ),
        Variant(
            "xi[i] >= 0",
            "xi[i] >= -1",
            "a negative slack would reward a point for being far inside its class",
            _opposite_points(g=2, xi=-1, lam=1),
        ),
    ),
)

svm_dual = Theorem(
    """
    theorem svm-dual
      integer n
      vector g, k
      define Q = sum(sum(a[i]*a[j]*y[i]*y[j]*inner(k[i], k[j]), j, 1, n), i, 1, n)
      define primal = norm(g)^2 + C*sum(xi[i], i, 1, n)
      define dual = sum(a[i], i, 1, n) - Q/4
      define u = sum(a[i]*y[i]*k[i], i, 1, n)
      given y[i]*(inner(g, k[i]) + b) >= 1 - xi[i], xi[i] >= 0 for i in 1..n
      given 0 <= a[i] <= C for i in 1..n
      given sum(a[i]*y[i], i, 1, n) == 0
      show dual <= primal
      show norm(g - u/2)^2 <= primal - dual
      claim a[i] <= a[i]*y[i]*(inner(g, k[i]) + b) + C*xi[i] for i in 1..n
      claim sum(a[i], i, 1, n) <= sum(a[i]*y[i]*(inner(g, k[i]) + b) + C*xi[i], i, 1, n)
         == inner(g, u) + b*sum(a[i]*y[i], i, 1, n) + C*sum(xi[i], i, 1, n)
         == inner(g, u) + C*sum(xi[i], i, 1, n)
      claim 0 <= norm(g - u/2)^2 == norm(g)^2 - inner(g, u) + Q/4 <= primal - dual
    """,
    chapter="learning-algorithms",
    title="The dual of the SVM",
    french="Problème dual",
    summary="With k[i] for K(x_i, .), any feasible multipliers bound the slack problem from "
    "below, and where the gap closes, g is half their expansion u.",
    source=_SOURCE,
    missing="Only weak duality is proved: the dual value is at most the primal one. That the two "
    "optima are equal is not proved, and is only tested on the SVM's output.",
    extremal=("machines.fitted_machines", "machines.opposite_points"),
    variants=(
        Variant("Q/4", "Q/8", "the bound is attained", _opposite_points(C=1)),
        Variant.without(
            "sum(a[i]*y[i], i, 1, n) == 0",
            "a free offset needs the two labels to have the same total weight",
            world(
                **vectors(g=(0,), k={1: (0,)}),
                n=1,
                y=table({}, 1),
                a=table({}, 1),
                xi=table({}),
                b=1,
                C=1,
            ),
        ),
    ),
    errata=(
        Erratum(
            "svm-dual-constants",
            printed="The slack problem is equivalent to maximizing sum a - a'Qa, under the same "
            "constraints.",
            correction="Maximize sum a - a'Qa/4. The printed dual is that of the slack problem "
            "with 4C, and its value is a quarter of that one's.",
            refutation=Variant.stating(
                """
                theorem svm-dual
                  integer n
                  vector g, k
                  define u = sum(a[i]*y[i]*k[i], i, 1, n)
                  define primal = norm(g)^2 + C*sum(xi[i], i, 1, n)
                  define printed = sum(a[i], i, 1, n) - norm(u)^2
                  given y[i]*(inner(g, k[i]) + b) >= 1 - xi[i], xi[i] >= 0 for i in 1..n
                  given 0 <= 4*a[i] <= C for i in 1..n
                  given sum(a[i]*y[i], i, 1, n) == 0
                  # The printed dual is stationary at a, which is therefore its maximum.
                  given 2*y[i]*inner(u, k[i]) == 1 for i in 1..n
                  # The primal meets the true dual at 4*a, and is therefore at its minimum.
                  given primal == 4*sum(a[i], i, 1, n) - norm(4*u)^2/4
                  show primal == printed
                """,
                "at their optima on the points -1 and 1, the primal is 1 and the printed dual 1/4",
                _opposite_points(a="1/4", C=1),
            ),
        ),
    ),
    experiments=(
        Experiment(
            "at the SVM's output, with either kernel, the two values are within 1e-6",
            f"{_TRIALS}.equal_values",
        ),
    ),
)
