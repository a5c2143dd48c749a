"""AdaBoost's training error under its bounds."""

from fractions import Fraction

from theorems.library.worlds import table, world
from theorems.site.figures.plots import Curve, Figure, Plot, figure
from theorems.site.figures.values import sides

_POINTS, _ROUNDS = 200, 120


@figure("adaboost", "adaboost-exp-loss")
def error_under_its_bound() -> Figure:
    # Every figure's module is loaded with the site, and scikit-learn is slow to import.
    from sklearn.datasets import make_circles

    from algorithms.boosting import boost

    points, classes = make_circles(_POINTS, noise=0.15, factor=0.5, random_state=0)
    y = 2 * classes - 1
    history = boost(points, y, _ROUNDS)
    scores, errors = 0 * y, []
    for kept in history:
        scores = scores + kept.step * kept.stump(points)
        errors.append(float(((scores >= 0) != (y > 0)).mean()))
    rounds = range(1, len(history) + 1)
    r = table({t: Fraction(kept.error) for t, kept in enumerate(history, 1)})
    curves = [Curve("training error", rounds, errors)]
    product, exponential = sides("adaboost-exp-loss/edges")
    for bound in product, exponential:
        values = [bound(world(T=t, r=r)) for t in rounds]
        curves.append(
            Curve(f"${bound.latex}$", rounds, values, "solid" if bound is product else "dashed")
        )
    return Figure(
        f"AdaBoost with stumps, on {_POINTS} points of two noisy concentric circles. The stump of"
        " round $t$ has the weighted error $r_t$. The training error can rise in a round, but the"
        " product of the normalizers, which is the mean exponential loss, always falls.",
        [Plot("rounds $T$", curves, y_range=(0, 1))],
    )
