"""What the real regressors and the SVM return, in exact arithmetic."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from random import Random
from typing import Any

from algorithms.kernels.svm import SVM
from algorithms.linear.least_squares import LeastSquares
from algorithms.risks.joint_laws import sorted_samples
from theorems import library
from theorems.evaluation.judgement import Status, judge
from theorems.library.contract import Check
from theorems.library.experiments import Trial
from theorems.library.learning_algorithms.fitting import takes
from theorems.library.worlds import world

_Sample = Sequence[tuple[int, int]]
# A model's loss, its squared norm, and a bound on how far their weighted sum is from the least.
_Solution = tuple[Fraction, Fraction, Fraction]
_LARGEST_GAP = Fraction(1, 10**6)


@cache
def _histogram(make: Callable[..., Any], sample: _Sample, cells: int) -> list[Fraction]:
    rule = make(cells, bounds=(0, cells), truncation=1)
    rule.fit([[x] for x, _ in sample], [y for _, y in sample])
    return list(map(Fraction, rule.predict([[x] for x in range(cells)])))


def histogram_errors(random: Random, check: Check) -> Iterator[Trial]:
    """The target is 0 or 3. Truncated at 1, its mean in a cell is the chance of a 3."""
    if not takes(check.implementation, 1, bounds=(0, 1), truncation=1):
        check.note("its rate", "it does not take bins, bounds and truncation")
        return
    for _ in range(30):
        cells, n = random.choice([(1, 2), (1, 12), (2, 3), (2, 5)])
        means = [Fraction(random.randint(1, 7), 8) for _ in range(cells)]
        law = {(x, y): (m if y else 1 - m) / cells for x, m in enumerate(means) for y in (0, 3)}
        error = sum(
            chance * (value - mean) ** 2 / cells
            for sample, chance in sorted_samples(law, n)
            for value, mean in zip(
                _histogram(check.implementation, sample, cells), means, strict=True
            )
        )
        yield Trial(error <= Fraction(cells, n), {"means": ", ".join(map(str, means)), "n": n})


def _ridge(sample: _Sample, lam: Fraction) -> _Solution:
    fit = LeastSquares(float(lam), offset=False).fit(
        [[x] for x, _ in sample], [y for _, y in sample]
    )
    w, n = Fraction(fit.coef_[0]), len(sample)
    curvature = Fraction(sum(x * x for x, _ in sample), n) + lam
    best = Fraction(sum(x * y for x, y in sample), n) / curvature
    loss = sum(((w * x - y) ** 2 for x, y in sample), Fraction(0)) / n
    return loss, w**2, curvature * (w - best) ** 2


def _svm(sample: _Sample, lam: Fraction) -> _Solution:
    """On a line and without an offset, the objective is least at a corner or a vertex."""
    fit = SVM(float(lam), kernel="linear", offset=False)
    fit.fit([[x] for x, _ in sample], [y for _, y in sample])
    w, margins = Fraction(fit.decision_function([[1]])[0]), [x * y for x, y in sample]

    def hinge(slope: Fraction) -> Fraction:
        return sum((max(Fraction(0), 1 - slope * m) for m in margins), Fraction(0)) / len(margins)

    corners = [Fraction(1, m) for m in margins if m]
    # Between two corners, the margins that pay are the smallest or the largest ones.
    ordered, cuts = sorted(margins), range(len(margins) + 1)
    paying = [*(ordered[:cut] for cut in cuts), *(ordered[cut:] for cut in cuts)]
    vertices = [sum(part) / (2 * lam * len(margins)) for part in paying]
    least = min(hinge(slope) + lam * slope**2 for slope in (*corners, *vertices))
    return hinge(w), w**2, hinge(w) + lam * w**2 - least


def _paths(solve: Callable[[_Sample, Fraction], _Solution], random: Random) -> Iterator[Trial]:
    statement = library.get("regularization/near-minimizers").main.statement
    while True:
        labels = [-1, 1, *random.choices((-1, 1), k=4)]
        sample = [(y + random.randint(-2, 2), y) for y in labels]
        lam, mu = (Fraction(2) ** k for k in sorted(random.sample(range(-5, 3), 2)))
        (A1, R1, gap1), (A2, R2, gap2) = solve(sample, lam), solve(sample, mu)
        case = world(lam=lam, mu=mu, A1=A1, R1=R1, gap1=gap1, A2=A2, R2=R2, gap2=gap2)
        holds = max(gap1, gap2) <= _LARGEST_GAP and judge(statement, case).status == Status.HOLDS
        yield Trial(holds, {"sample": sample, "lam": lam, "mu": mu}, R1 != R2)


ridge_paths = partial(_paths, _ridge)
svm_paths = partial(_paths, _svm)
