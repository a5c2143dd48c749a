"""Structural risk minimization among histograms."""

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Matrix
from algorithms.selection import StructuralRiskMinimization
from algorithms.selection.histograms import HistogramClassifier
from theorems.site.figures.plots import Curve, Figure, Plot, figure

_STRIPES, _NOISE = 8, 0.1
_SIZES = (1_000, 20_000)
_DOUBLINGS = range(10)


@figure("srm", "srm-upper-tail")
def trade_off() -> Figure:
    return Figure(
        f"Histograms with $2^j$ cells, and so $V_j = 2^j$, on {_STRIPES} stripes of alternating "
        f"labels with {_NOISE:.0%} noise. The training error falls with $j$ and the penalty "
        "rises. Their sum stays above the risk, but the penalty is cautious: only the long sample "
        "pays for the class that holds the Bayes rule.",
        [_plot(n) for n in _SIZES],
    )


def _plot(n: int) -> Plot:
    random = np.random.default_rng(0)
    X = random.random((n, 1))
    y = _is_odd_stripe(X) ^ (random.random(n) < _NOISE)
    cells = [2**j for j in _DOUBLINGS]
    rules = [HistogramClassifier(bins, bounds=(0, 1)) for bins in cells]
    srm = StructuralRiskMinimization(rules, cells).fit(X, y)
    # Every rule is constant on the finest cells, so their centers give its exact risk.
    centers = (np.arange(cells[-1])[:, np.newaxis] + 0.5) / cells[-1]
    wrong = [np.mean(rule.fit(X, y).predict(centers) != _is_odd_stripe(centers)) for rule in rules]
    totals, best = list(srm.empirical_risks_ + srm.penalties_), srm.best_index_
    curves = [
        Curve("penalized risk", _DOUBLINGS, totals),
        Curve("penalty $r(j, n)$", _DOUBLINGS, list(srm.penalties_), "dashed"),
        Curve("training error", _DOUBLINGS, list(srm.empirical_risks_), "dashed"),
        Curve("risk", _DOUBLINGS, [_NOISE + (1 - 2 * _NOISE) * float(w) for w in wrong]),
        Curve("selected", [best], [totals[best]], "circles", 0),
    ]
    return Plot("$j$", curves, f"$n = {n}$", y_range=(0, 1.2))


def _is_odd_stripe(points: Matrix) -> NDArray[np.bool_]:
    return np.asarray(np.floor(_STRIPES * points[:, 0]) % 2 == 1)
