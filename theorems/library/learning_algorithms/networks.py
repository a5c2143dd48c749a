"""Perceptrons with one hidden layer."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

_SOURCE = ROSSI.part("I", "multilayer perceptrons")
_ZERO, _ONE = table({}), table({}, 1)

sigmoid = Theorem(
    """
    theorem sigmoid/odds
      given 0 < s < 1, -1 <= h <= 1
      define chord = (exp(h) - 1)/(1 - s + s*exp(h))
      show abs(chord - h) <= h^2
      claim chord <= exp(h) - 1 <= h + h^2
      claim chord >= 1 - exp(-h) >= h - h^2

    theorem sigmoid
      define sigma(t) = 1/(1 + exp(-t))
      show sigma(x) > 0, sigma(x) < 1
      show when x < y: sigma(x) < sigma(y)
      show when eps > 0 and x <= log(eps): sigma(x) < eps
      show when eps > 0 and x >= -log(eps): sigma(x) > 1 - eps
      claim sigma(x) < exp(x)
      claim 1 - sigma(x) < exp(-x)

    theorem sigmoid/derivative
      define sigma(t) = 1/(1 + exp(-t))
      define slope(t) = sigma(t)*(1 - sigma(t))
      given -1 <= h <= 1
      show abs(sigma(x + h) - sigma(x) - h*slope(x)) <= h^2/4
      define s = sigma(x)
      define chord = (exp(h) - 1)/(1 - s + s*exp(h))
      claim 0 < s < 1
      claim abs(chord - h) <= h^2                                    by sigmoid/odds
      claim sigma(x + h) - sigma(x) == slope(x)*chord
      claim 0 <= slope(x) <= 1/4
    """,
    chapter="learning-algorithms",
    title="The sigmoid",
    french="Fonction sigmoïde",
    summary="A sigmoid is a nondecreasing function from the reals to [0, 1], with the limits 0 and "
    "1. The logistic function is one, and its derivative is sigma (1 - sigma), which "
    "backpropagation reads off the value.",
    source=_SOURCE,
    implemented_by=("networks.sigmoid",),
    roles=("sigmoid",),
    variants=(
        Variant("exp(-t)", "exp(t)", "with this sign it decreases", world(x=0, y=1, eps=0)),
        Variant(
            "sigma(t)*(1 - sigma(t))",
            "sigma(t)",
            "the slope vanishes at both ends",
            world(x=0, h="1/2"),
            part="derivative",
        ),
    ),
)

mlp_class = Theorem(
    id="mlp-class",
    chapter="learning-algorithms",
    title="Perceptrons with one hidden layer",
    french="Perceptrons multi-couches",
    summary="Each of k hidden units applies a sigmoid to an affine function of the input, and the "
    "output is an affine function of the units. A last map into [0, 1] turns it into the "
    "probability of a class.",
    source=_SOURCE,
    verdict=Verdict.DEFINITION,
    formula=r"\begin{aligned} &\mathcal{G}(k) = \Big\{ x \mapsto c_0 + \sum_{i=1}^k c_i \, "
    r"\sigma\big(\langle a_i, x \rangle + b_i\big) \Big\} \\ &\text{for two classes: } \tau \circ g"
    r", \text{ with } g \in \mathcal{G}(k) \text{ and } \tau \colon \mathbb{R} \to [0, 1] "
    r"\end{aligned}",
    implemented_by=("networks.Network", "mlp.MLPRegressor", "mlp.MLPClassifier"),
    example="""
    >>> import numpy as np
    >>> from algorithms.networks import Network, sigmoid
    >>> corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    >>> either, both = -10, -30  # the offsets of two units, whose difference is the exclusive or
    >>> g = Network(a=np.full((2, 2), 20), b=np.array([either, both]), c=np.array([8, -8]), c0=-4)
    >>> g(corners).round(2).tolist()
    [-4.0, 4.0, 4.0, -4.0]
    >>> sigmoid(g(corners))[0].round(2).tolist()
    [0.02, 0.98, 0.98, 0.02]
    """,
)

mlp_least_squares = Theorem(
    id="mlp-least-squares",
    chapter="learning-algorithms",
    title="Fitting a perceptron, and choosing its size",
    french="Moindres carrés et ensemble de validation",
    summary="Each size is fitted by least squares, and examples that were held out choose among "
    "the sizes. The fit is only a descent on a criterion that is not convex, so it may miss the "
    "minimum.",
    source=_SOURCE,
    verdict=Verdict.TESTED,
    missing="Only the choice of the size is tested. Nothing checks that a fitted network "
    "minimizes the squared error.",
    formula=r"\begin{aligned} g_k &\in \operatorname{argmin}_{g \in \mathcal{G}(k)} \sum_{i=1}^n "
    r"\big(y_i - g(x_i)\big)^2 \\ k^* &\in \operatorname{argmin}_{1 \le k \le K} "
    r"\sum_{i=n+1}^{n+l} \big(y_i - g_k(x_i)\big)^2 \end{aligned}",
    implemented_by=("mlp.MLPRegressor", "selection.HoldOut"),
    experiments=(
        Experiment(
            "on a noisy sine, the chosen network has the least held-out error among 1, 2 and 4 "
            "units, computed exactly from the predictions",
            "learning_algorithms.network_experiments.chosen_size",
        ),
        Experiment(
            "the criterion is convex: midway between two networks it is at most their mean",
            "learning_algorithms.network_experiments.convexity",
            teaches="exchanging two units keeps the function, and midway they are one unit",
        ),
    ),
)

weight_decay = Theorem(
    """
    theorem weight-decay
      integer k, d
      function a, da
      define size(i, t) = (c[i] + t*dc[i])^2 + (b[i] + t*db[i])^2
         + sum((a(i, j) + t*da(i, j))^2, j, 1, d)
      define penalty(t) = lam*sum(size(i, t), i, 1, k)
      define along(i) = c[i]*dc[i] + b[i]*db[i] + sum(a(i, j)*da(i, j), j, 1, d)
      define step(i) = dc[i]^2 + db[i]^2 + sum(da(i, j)^2, j, 1, d)
      given k >= 1, d >= 1
      show penalty(h) - penalty(0)
         == 2*lam*h*sum(along(i), i, 1, k) + lam*h^2*sum(step(i), i, 1, k)
      claim size(i, h) == size(i, 0) + 2*h*along(i) + h^2*step(i) for i in 1..k
    """,
    chapter="learning-algorithms",
    title="Weight decay",
    french="Régularisation (weight decay)",
    summary="Weight decay minimizes the mean squared error plus lam > 0 times the sum of the "
    "squared weights. Moving the weights by h times any direction shows that the penalty's "
    "gradient is 2 lam times the weights, so each step of descent shrinks them. The lecture "
    "leaves c_0 out of the penalty in part I and includes it in part III; here it is left out.",
    source=_SOURCE,
    missing="Only the change of the penalty along a line is proved, from which its gradient can "
    "be read. Neither the squared error nor a minimizer of the whole criterion is stated.",
    implemented_by=("networks.backpropagate", "mlp.MLPRegressor"),
    variants=(
        Variant(
            "2*lam*h",
            "lam*h",
            "the derivative of a square has a factor 2",
            world(k=1, d=1, h=1, lam=1, a=_ONE, b=_ONE, c=_ONE, da=_ONE, db=_ONE, dc=_ONE),
        ),
    ),
    experiments=(
        Experiment(
            "in exact arithmetic, lam adds the penalty to backpropagation's value, 2 lam times "
            "each weight to its gradient, and nothing for c_0",
            "learning_algorithms.network_experiments.decay",
        ),
    ),
)

backpropagation = Theorem(
    """
    theorem backpropagation
      integer k, d
      real c0, dc0
      function sigma, loss, a, da
      define u(i) = sum(a(i, j)*x[j], j, 1, d) + b[i]
      define v(i) = sum((a(i, j) + da(i, j))*x[j], j, 1, d) + b[i] + db[i]
      define g = c0 + sum(c[i]*sigma(u(i)), i, 1, k)
      define moved = c0 + dc0 + sum((c[i] + dc[i])*sigma(v(i)), i, 1, k)
      given k >= 1, d >= 1
      given loss(moved) - loss(g) == delta*(moved - g)
      given sigma(v(i)) - sigma(u(i)) == s[i]*(v(i) - u(i)) for i in 1..k
      define back(i) = delta*c[i]*s[i]
      define unit(i) = delta*sigma(v(i))*dc[i] + back(i)*db[i]
         + sum(back(i)*x[j]*da(i, j), j, 1, d)
      show loss(moved) - loss(g) == delta*dc0 + sum(unit(i), i, 1, k)
      claim v(i) - u(i) == db[i] + sum(x[j]*da(i, j), j, 1, d) for i in 1..k
      claim unit(i) == delta*sigma(v(i))*dc[i] + back(i)*(v(i) - u(i))
         == delta*((c[i] + dc[i])*sigma(v(i)) - c[i]*sigma(u(i))) for i in 1..k
      claim sum(unit(i), i, 1, k) == delta*(moved - g - dc0)
    """,
    chapter="learning-algorithms",
    title="Backpropagation",
    french="Rétro-propagation",
    summary="One pass backward gives every derivative of an example's loss, in a few operations "
    "for each parameter. Here is the chain rule for finite changes of the weights, at any size: "
    "delta and s are the slopes of chords of the loss and of the activation. As the changes "
    "vanish these tend to derivatives, and the factor of each change to the gradient.",
    source=_SOURCE,
    missing="The chain rule is proved with the slopes of chords in place of derivatives. The "
    "limit that gives the gradient is not proved, and the count of operations is only tested.",
    implemented_by=("networks.backpropagate",),
    extremal=("networks.moved_networks",),
    variants=(
        Variant(
            "delta*c[i]*s[i]",
            "delta*s[i]",
            "the error reaches a unit only through its output weight",
            world(
                **dict.fromkeys(("a", "da", "b", "c", "dc", "x"), _ZERO),
                **dict.fromkeys(("db", "s"), _ONE),
                **dict.fromkeys(("k", "d", "delta"), 1),
                **dict.fromkeys(("c0", "dc0"), 0),
                sigma=table({1: 1}),
                loss=_ZERO,
            ),
        ),
    ),
    experiments=(
        Experiment(
            "run on symbols, with an unknown activation and an unknown loss, the code returns "
            "sympy's derivatives",
            "learning_algorithms.network_experiments.symbolic_gradient",
        ),
        Experiment(
            "it takes at most 10 operations for each parameter and example, where an activation, "
            "a loss or a derivative of either counts as one",
            "learning_algorithms.network_experiments.operation_count",
        ),
    ),
)
