"""A fitted SVM as exact vectors, with its exact duality gap."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property

import numpy as np

from theorems.library.contract import Check, short
from theorems.library.learning_algorithms.fitting import Fit, finite
from theorems.library.learning_algorithms.training import INPUTS, Example, Training, features

Vector = tuple[Fraction, ...]
Space = Mapping[int, Vector]
# Wide enough for a solver that stops at the customary tolerance of 1e-3.
LARGEST_GAP = 0.002
# A constant feature of this size turns an offset into a weight that costs next to nothing.
LARGE_FEATURE = Fraction(1024)
_UNIT = 2**44
# A solver may keep its kernel in single precision, whose errors the multipliers scale.
_SINGLE_ROUNDING = 1e-6
_ZERO = Fraction(0)
_OF_SVM = dict.fromkeys(
    "steps lam sigma offset hard_margin C kernel degree gamma coef0 class_weight shrinking "
    "probability cache_size decision_function_shape break_ties".split()
)


def inner(u: Iterable[Fraction], v: Iterable[Fraction]) -> Fraction:
    return sum((a * b for a, b in zip(u, v, strict=True) if a and b), _ZERO)


def length_above(v: Vector) -> Fraction:
    """A short rational, no less than the norm."""
    return Fraction(math.isqrt(math.ceil(inner(v, v) * 4**20)) + 1, 2**20)


def gram(kernel: str, inputs: Sequence[int]) -> np.ndarray:
    """Of the linear kernel, or the gaussian one of width 1."""
    points = np.array([features(x) for x in inputs])
    distances = ((points[:, np.newaxis] - points) ** 2).sum(axis=2)
    return np.array(points @ points.T if kernel == "linear" else np.exp(-distances / 2))


@cache
def space_of(kernel: str, inputs: tuple[int, ...]) -> Space:
    """Features of the kernel. The gaussian one's are a Cholesky factor, rounded to 2^-44."""
    if kernel == "linear":
        return {x: tuple(map(Fraction, features(x))) for x in inputs}
    rows = np.rint(np.linalg.cholesky(gram(kernel, inputs)) * _UNIT).astype(int).tolist()
    return {x: tuple(Fraction(a, _UNIT) for a in row) for x, row in zip(inputs, rows, strict=True)}


def expansion(space: Space, sample: Sequence[Example], coefficients: Sequence[Fraction]) -> Vector:
    axes = zip(*(space[x] for x, _ in sample), strict=True)
    return tuple(inner(coefficients, axis) for axis in axes)


@dataclass(frozen=True)
class Machine:
    """The score <g, space[x]> + b, for the mean hinge loss under `weights` plus lam |g|^2.

    `b` is None if the problem has no offset. `coefficients` are the solver's alpha_i y_i.
    """

    space: Space
    sample: Sequence[Example]
    weights: Sequence[Fraction]
    lam: Fraction
    coefficients: Sequence[Fraction]
    g: Vector
    b: Fraction | None

    def score(self, x: int) -> Fraction:
        return inner(self.g, self.space[x]) + (self.b or 0)

    @cached_property
    def margins(self) -> list[Fraction]:
        return [y * self.score(x) for x, y in self.sample]

    @property
    def slacks(self) -> list[Fraction]:
        return [max(_ZERO, 1 - margin) for margin in self.margins]

    @property
    def objective(self) -> Fraction:
        return inner(self.weights, self.slacks) + self.lam * inner(self.g, self.g)

    @cached_property
    def feasible(self) -> list[Fraction]:
        """Nearby alpha_i y_i with 0 <= alpha_i <= p_i/(2 lam). With an offset, they sum to 0."""
        examples = zip(self.coefficients, self.sample, self.weights, strict=True)
        alphas = [(max(_ZERO, min(c * y, p / (2 * self.lam))), y) for c, (_, y), p in examples]
        return [alpha * y for alpha, y in alphas] if self.b is None else balanced(alphas)

    @cached_property
    def gap(self) -> Fraction:
        """The objective less a dual value, which bounds its excess over the minimum.

        dual = 2 lam sum_i alpha_i - lam |sum_i alpha_i y_i K(x_i, .)|^2
        """
        u = expansion(self.space, self.sample, self.feasible)
        return self.objective - self.lam * (2 * sum(map(abs, self.feasible)) - inner(u, u))

    def without_offset(self, t: Fraction = LARGE_FEATURE) -> "Machine":
        """The same scores for the kernel K + t^2, where the gap grows by lam (b/t)^2."""
        if self.b is None:
            return self
        space = {x: (*feature, t) for x, feature in self.space.items()}
        return replace(
            self, space=space, coefficients=self.feasible, g=(*self.g, self.b / t), b=None
        )


def balanced(alphas: Sequence[tuple[Fraction, int]]) -> list[Fraction]:
    """The products alpha y, with the heavier label scaled down until they sum to 0."""
    mass = {side: sum(alpha for alpha, y in alphas if y == side) for side in (-1, 1)}
    return [alpha and y * alpha * min(mass.values()) / mass[y] for alpha, y in alphas]


def require_small_gap(check: Check, gap: Fraction | float, largest: float = LARGEST_GAP) -> None:
    if not gap <= largest:
        check.broken(f"has the duality gap {float(gap):.3g}, above {largest:.3g}")


def knows_kernel(fit: Fit) -> bool:
    return fit.is_mapped and not fit.is_pipeline


def _coefficients(fit: Fit, n: int) -> tuple[list[Fraction], Fraction]:
    check, names = fit.check, ("support_", "dual_coef_", "intercept_")
    support, dual, offset = fit.attributes("that it solves the SVM's problem", *names)
    support = finite(check, "support_", support)
    if not set(support) <= set(range(n)):
        check.broken(f"has {short(support)} for support_, which are not indices of examples")
    coefficients = [_ZERO] * n
    for index, c in zip(support, finite(check, "dual_coef_", dual, len(support)), strict=True):
        coefficients[int(index)] += Fraction(c)
    return coefficients, Fraction(finite(check, "intercept_", offset, 1)[0])


def machine_of(fit: Fit, training: Training, inputs: Iterable[int] = INPUTS) -> Machine:
    """Its scores are those of its coefficients, and its duality gap is small."""
    if (key := tuple(sorted({*inputs, *(x for x, _ in training.sample)}))) not in fit.memory:
        fit.memory[key] = _machine(fit, training, fit.scores(key))
    machine: Machine = fit.memory[key]
    return machine


def _machine(fit: Fit, training: Training, scores: Mapping[int, float]) -> Machine:
    check, sample, n = fit.check, training.sample, len(training.sample)
    coefficients, b = _coefficients(fit, n)
    weights, lam = [Fraction(1, n)] * n, Fraction(training.options["lam"])
    if not knows_kernel(fit):
        return _projected(fit, sample, scores, coefficients, b, lam)
    space = space_of(training.options["kernel"], tuple(scores))
    g = expansion(space, sample, coefficients)
    offset = b if fit.options.get("offset", True) else None
    machine = Machine(space, sample, weights, lam, coefficients, g, offset)
    scale = float(sum(map(abs, coefficients)))
    for x, score in scores.items():
        expected = float(machine.score(x))
        check.expect(score, expected, "its expansion", scale, f"scores {features(x)} with")
    if fit.options.get("hard_margin"):
        _require_widest(fit, machine)
    else:
        require_small_gap(check, machine.gap, fit.tolerance(LARGEST_GAP))
    return machine


def _require_widest(fit: Fit, machine: Machine) -> None:
    """If the c_i y_i are nonnegative and the c_i sum to 0, no margin exceeds |u|/sum |c_i|,
    where u = sum c_i x_i: average the constraints with these weights."""
    tolerance, least = fit.tolerance(LARGEST_GAP), min(machine.margins)
    if abs(least - 1) > tolerance:
        fit.check.broken(f"has the least margin {float(least):.6g}, instead of 1")
    pairs = zip(machine.coefficients, machine.sample, strict=True)
    c = balanced([(abs(coefficient), y) for coefficient, (_, y) in pairs])
    u, total = expansion(machine.space, machine.sample, c), sum(map(abs, c))
    if not total or inner(u, u) * inner(machine.g, machine.g) > (1 + 2 * tolerance) * total**2:
        fit.check.broken("has multipliers that leave room for a wider margin")


def _projected(
    fit: Fit,
    sample: Sequence[Example],
    scores: Mapping[int, float],
    coefficients: list[Fraction],
    b: Fraction,
    lam: Fraction,
) -> Machine:
    """Under an unknown kernel, each input's feature is its projection on the line of g.

    That keeps every score and the norm, since |g|^2 = sum_i c_i g(x_i).
    """
    n, values = len(sample), {x: Fraction(score) - b for x, score in scores.items()}
    alphas = [c * y for c, (_, y) in zip(coefficients, sample, strict=True)]
    if max(alphas) <= 0:
        fit.check.broken("has no positive multiplier")
    own = lam if fit.is_mapped else _own_penalty(fit, n)
    why = "its pipeline changes the inputs" if fit.is_mapped else fit.why_unmapped
    fit.check.note("its kernel" if own else "its penalty and its kernel", why)
    lam = own or 1 / (2 * n * max(alphas))
    square = inner(coefficients, (values[x] for x, _ in sample))
    norm = Fraction(max(math.sqrt(max(square, _ZERO)), 2**-20))
    space = {x: (value / norm,) for x, value in values.items()}
    offset = b if b or (fit.is_mapped and fit.options.get("offset", True)) else None
    machine = Machine(space, sample, [Fraction(1, n)] * n, lam, coefficients, (norm,), offset)
    with fit.promising("that it solves the SVM's problem", _OF_SVM):
        rounding = _SINGLE_ROUNDING * float(sum(map(abs, alphas)))
        gap = _slackness(machine, alphas, own and 1 / (2 * n * own))
        require_small_gap(fit.check, gap, fit.tolerance(LARGEST_GAP) + rounding)
    return machine


def _own_penalty(fit: Fit, n: int) -> Fraction | None:
    """The lam that its parameters state. Only beside `class_weight` is C surely scikit-learn's."""
    own = fit.parameters
    if isinstance(own.get("C"), int | float) and own.get("class_weight", True) is None:
        return 1 / (2 * n * Fraction(own["C"])) if own["C"] < math.inf else None
    is_soft = isinstance(own.get("lam"), int | float) and own.get("hard_margin") is False
    return Fraction(own["lam"]) if is_soft else None


def _slackness(machine: Machine, alphas: Sequence[Fraction], C: Fraction | None) -> Fraction:
    """The duality gap, from the margins alone. Without C, each label's is its largest alpha."""
    labels, top = [y for _, y in machine.sample], C or max(alphas)
    largest = {s: max(a for a, y in zip(alphas, labels, strict=True) if y == s) for s in (-1, 1)}
    examples = zip(alphas, (C or largest[y] or top for y in labels), machine.margins, strict=True)
    gaps = [abs(c - a) * (1 - m) if m < 1 else a * (m - 1) for a, c, m in examples]
    imbalance = abs(sum(machine.coefficients, _ZERO)) * (machine.b is not None)
    outside = max(_ZERO, max(alphas) - top, -min(alphas))
    return (sum(gaps, _ZERO) / len(gaps) + imbalance + outside) / top
