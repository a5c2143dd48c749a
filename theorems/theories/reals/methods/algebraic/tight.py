"""The point at which an inequality is tight, and simple terms that agree with others near it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from theorems.prover import limits
from theorems.prover.algebra import product, total
from theorems.prover.arrays import np
from theorems.prover.proofs import Stuck
from theorems.prover.samples import Array, Samples, Spend, inputs
from theorems.terms.term import ONE, Term, make, number
from theorems.theories.reals.methods.algebraic.points import vanishes
from theorems.theories.reals.methods.algebraic.roots import root_of

_STEP, _ERROR = 1e-5, 1e-8
# How much of a term's slope its weight follows.
_TILTS = Fraction(1), Fraction(3, 4), Fraction(1, 2), Fraction(1, 4), Fraction(3, 2)


def summands(term: Term) -> list[Term]:
    """As it is written, with a factor or a divisor given to each term of the longest sum."""
    match term:
        case Term("add", parts):
            return [summand for part in parts for summand in summands(part)]
        case Term("neg", (inner,)):
            return [-summand for summand in summands(inner)]
        case Term("div", (top, bottom)) if not bottom.symbols:
            return [summand / bottom for summand in summands(top)]
        case Term("mul", parts) if sum(bool(part.symbols) for part in parts) == 1:
            k = next(k for k, part in enumerate(parts) if part.symbols)
            return [make("mul", *parts[:k], s, *parts[k + 1 :]) for s in summands(parts[k])]
    return [term]


def rational(value: float) -> Fraction:
    """The short fraction that a float stands for. Raises Stuck."""
    for longest in (12, 1000, 20_000) if np.isfinite(value) else ():
        near = Fraction(value).limit_denominator(longest)
        if abs(near - value) <= _ERROR * max(abs(value), 1) / (1 + longest / 1000):
            return near
    raise Stuck


class Tight:
    """A point, with neighbours on both sides of it along each variable."""

    def __init__(self, unknowns: Sequence[Term], place: Array, spend: Spend):
        self.unknowns, self.place = unknowns, place
        steps = np.diag(np.where(place, np.abs(place), 1) * _STEP)
        self.steps = steps.diagonal()
        around = place[:, None] + np.hstack([np.zeros((len(place), 1)), steps, -steps])
        self.around = Samples(around.shape[1], dict(zip(unknowns, around, strict=True)), spend)

    def slopes(self, term: Term) -> tuple[float, Array]:
        """The term's value, and its gradient."""
        values, n = self.around.values(term)[0], len(self.unknowns)
        return float(values[0]), (values[1 : n + 1] - values[n + 1 :]) / (2 * self.steps)

    def _linear(self, coefficients: Array, constant: float = 0) -> Term:
        pairs = zip(map(rational, coefficients), self.unknowns, strict=True)
        return total(
            [*(c * x for c, x in pairs if c), *map(number, filter(None, [rational(constant)]))]
        )

    def _constant(self, value: float) -> Term:
        """A rational, or a root of one."""
        with suppress(Stuck):
            return number(rational(value))
        for degree in (2, 3):
            with suppress(Stuck):
                root = root_of(number(rational(abs(value) ** degree)), degree)
                return root if value > 0 else -root
        raise Stuck

    def plane(self, term: Term) -> Term:
        """The tangent plane. Raises Stuck unless its coefficients are recognized."""
        value, slopes = self.slopes(term)
        if not np.all(np.isfinite(slopes)):
            raise Stuck
        with suppress(Stuck):
            return self._linear(slopes, value - float(slopes @ self.place))
        if not value:
            raise Stuck
        return self._constant(value) * self._linear(
            slopes / value, 1 - float(slopes @ self.place) / value
        )

    def cone(self, term: Term) -> Term:
        """A linear form times a power of the variables' sum, with the term's degree and slopes."""
        value, slopes = self.slopes(term)
        size = self.place.sum()
        if not value or size <= 0 or not np.all(np.isfinite(slopes)):
            raise Stuck
        degree = rational(float(slopes @ self.place) / value)
        if degree.denominator > 3 or degree == 1 or abs(degree) > limits.EXPANDED_POWER:
            raise Stuck
        whole, power = total(self.unknowns), degree - 1
        root = whole if power.denominator == 1 else root_of(whole, power.denominator)
        form = self._linear(size * slopes / value - float(power))
        return self._constant(value / size ** float(degree)) * form * root**power.numerator

    def tilts(self, terms: Sequence[Term]) -> Iterator[list[Term]]:
        """For each term a number, a linear form or a monomial, in about the terms' ratios."""
        values, slopes = map(np.array, zip(*map(self.slopes, terms), strict=True))
        with np.errstate(all="ignore"):
            ratios, logs = values / values[0], slopes * self.place / values[:, None]
        if not np.all(np.isfinite(logs)) or not np.all(self.place > 0):
            yield [ONE] * len(terms)
            return
        scales = [number(_near(ratio)) for ratio in ratios]
        yield scales
        centered, n = logs - logs.mean(axis=1, keepdims=True), len(self.place)
        if (lowest := -centered.min()) < _STEP:
            return
        steepest = 1 / (n * lowest)  # with which no coefficient is negative
        tilts = steepest, *(float(tilt) for tilt in _TILTS if tilt < steepest - _STEP)
        matrices = ((1 + n * tilt * centered) / self.place for tilt in tilts)
        forms = [[*map(self._form, rows / rows[rows > _STEP].min())] for rows in matrices]
        forms.append([self._monomial(row) for row in logs])
        for own in forms:
            yield [form if c == ONE else c * form for c, form in zip(scales, own, strict=True)]

    def _form(self, coefficients: Array) -> Term:
        pairs = zip(map(_near, coefficients), self.unknowns, strict=True)
        return total(product([(x, 1)], c) for c, x in pairs if c)

    def _monomial(self, exponents: Array) -> Term:
        """In the variables' roots of the degree that makes their product linear."""
        n = len(self.unknowns)
        return product(
            (root_of(x, n), round(n * k))
            for x, k in zip(self.unknowns, exponents.tolist(), strict=True)
        )


def _near(value: float) -> Fraction:
    return Fraction(value).limit_denominator(60)


def tight_point(points: Samples, term: Term) -> Tight | None:
    """The first sample point at which the term vanishes, or else the first of all."""
    unknowns = sorted(inputs(term), key=repr)
    if not points.size or not unknowns:
        return None
    first = int(np.argmax(vanishes(points, term)))
    return Tight(unknowns, np.array([points.values(x)[0][first] for x in unknowns]), points.spend)
