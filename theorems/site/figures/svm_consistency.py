"""The risk of the SVM as the sample grows."""

from fractions import Fraction

import numpy as np

from algorithms.arrays import Vector
from algorithms.kernels.population_svm import population_svm
from theorems.site.figures.plots import Curve, Figure, Plot, figure

_INPUTS = np.linspace(0, 1, 24)
_ETA = 0.55 + 0.4 * np.sin(4 * np.pi * _INPUTS)
_ATOMS = [(float(x), y) for y in (1, -1) for x in _INPUTS]
_WEIGHTS = np.concatenate([_ETA, 1 - _ETA]) / len(_INPUTS)
_OCTAVES = range(3, 17)
_SAMPLES, _SIGMA, _FIXED = 6, 0.2, 1 / 8


def _scores(counts: Vector, lam: float) -> Vector:
    """The SVM of a sample is that of its empirical law, whose size does not grow with n."""
    law = {a: Fraction(int(k), int(counts.sum())) for a, k in zip(_ATOMS, counts, strict=True)}
    return population_svm(law, lam, sigma=_SIGMA, tol=1e-4).g(_INPUTS)


def _risk(scores: Vector) -> float:
    return float(np.where(scores >= 0, 1 - _ETA, _ETA).mean())


@figure("svm-consistency", "svm-schedule")
def risk_along_a_schedule() -> Figure:
    random = np.random.default_rng(0)
    samples = {k: random.multinomial(2**k, _WEIGHTS, _SAMPLES).astype(float) for k in _OCTAVES}
    schedules = {
        r"$\lambda = n^{-2/3}$": {k: 2 ** (-2 * k / 3) for k in _OCTAVES},
        rf"$\lambda = {_FIXED}$": dict.fromkeys(_OCTAVES, _FIXED),
    }
    risks, last = [], []
    for color, (label, lams) in enumerate(schedules.items(), 1):
        fits = [[_scores(counts, lams[k]) for counts in samples[k]] for k in _OCTAVES]
        means = [float(np.mean([_risk(scores) for scores in row])) for row in fits]
        risks.append(Curve(label, _OCTAVES, means, color=color))
        last.append(Curve(label, _INPUTS.tolist(), fits[-1][0].tolist(), color=color))
    bayes = _risk(2 * _ETA - 1)
    risks.append(Curve("Bayes risk", _OCTAVES, [bayes] * len(_OCTAVES), "dashed", 0))
    last.append(Curve(r"$2\eta(x) - 1$", _INPUTS.tolist(), (2 * _ETA - 1).tolist(), "points", 0))
    return Figure(
        f"The Gaussian SVM without offset, with $\\sigma = {_SIGMA}$, on noisy labels of"
        f" {len(_INPUTS)} equally likely inputs. Each risk is computed from the law, and averaged"
        f" over {_SAMPLES} samples. Along the schedule it approaches the Bayes risk. Under a fixed"
        " penalty, some signs stay wrong however long the sample is.",
        [
            Plot(r"$\log_2 n$", risks, "Probability of error"),
            Plot("$x$", last, f"The scores at $n = 2^{{{_OCTAVES[-1]}}}$", level=0),
        ],
    )
