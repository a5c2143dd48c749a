"""Finite joint laws {(x, y): probability}: their marginals, conditionals and samples."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement, product
from numbers import Integral, Rational
from typing import Any, TypeVar

from algorithms.tables import Real, require_law

X = TypeVar("X", bound=Hashable)
Y = TypeVar("Y", bound=Hashable)

MOST_SAMPLES = 200_000
LONGEST_SAMPLE = 1_000


def joint_law(
    prior: Mapping[Y, Real], likelihoods: Mapping[Y, Mapping[X, Real]]
) -> dict[tuple[X, Y], Real]:
    """Return P(x, y) = P(y) P(x | y), from prior[y] and likelihoods[y][x]."""
    require_law(prior.values(), "the prior")
    for y in prior:
        require_law(likelihoods.get(y, {}).values(), f"the likelihoods of the label {y!r}")
    return {(x, y): prior[y] * p for y in prior for x, p in likelihoods[y].items()}


def input_law(law: Mapping[tuple[X, Y], Real]) -> dict[X, Real]:
    """Return P(x) = sum_y P(x, y), for each x of positive probability."""
    require_joint_law(law)
    marginal: dict[X, Real] = defaultdict(int)
    for (x, _), probability in law.items():
        if probability > 0:
            marginal[x] += probability
    return dict(marginal)


def label_law(law: Mapping[tuple[X, Y], Real]) -> dict[Y, Real]:
    """Return P(y) = sum_x P(x, y), for each y of positive probability."""
    return input_law(_swapped(law))


def posteriors(law: Mapping[tuple[X, Y], Real]) -> dict[X, dict[Y, Real]]:
    """Return P(y | x) = P(x, y)/P(x) as posteriors[x][y], for each x of positive probability."""
    marginal = input_law(law)
    conditionals: dict[X, dict[Y, Real]] = {x: {} for x in marginal}
    for (x, y), probability in law.items():
        if x in marginal:
            share = Fraction(probability) if isinstance(probability, Rational) else probability
            conditionals[x][y] = share / marginal[x]
    return conditionals


def likelihoods(law: Mapping[tuple[X, Y], Real]) -> dict[Y, dict[X, Real]]:
    """Return P(x | y) = P(x, y)/P(y) as likelihoods[y][x], for each y of positive probability."""
    return posteriors(_swapped(law))


def iid_samples(law: Mapping[X, Real], n: int) -> Iterator[tuple[tuple[X, ...], Real]]:
    """Return each sample (z_1, ..., z_n) of positive probability, with prod_i P(z_i)."""
    require_law(law.values(), "the law")
    atoms = [z for z, probability in law.items() if probability > 0]
    require_few_samples(len(atoms), n)
    return ((sample, math.prod(law[z] for z in sample)) for sample in product(atoms, repeat=n))


def sorted_samples(law: Mapping[X, Real], n: int) -> Iterator[tuple[tuple[X, ...], Real]]:
    """Return each sample up to its order, with n!/prod_z n_z! prod_i P(z_i).

    There are binomial(n + K - 1, n) of them on K atoms, each in the order of the law's keys.
    """
    require_law(law.values(), "the law")
    atoms = [z for z, probability in law.items() if probability > 0]
    require_few_samples(len(atoms), n, ordered=False)

    def chance(sample: tuple[X, ...]) -> Real:
        counts = Counter(sample)
        orders = math.factorial(n) // math.prod(map(math.factorial, counts.values()))
        exact = orders * math.prod(Fraction(law[z]) ** k for z, k in counts.items())
        return exact if all(isinstance(law[z], Rational) for z in counts) else float(exact)

    return ((sample, chance(sample)) for sample in combinations_with_replacement(atoms, n))


def require_few_samples(atoms: int, n: int, predictions: int = 1, ordered: bool = True) -> None:
    """Refuse to list the samples of n atoms, each with that many predictions, beyond the limit."""
    if not isinstance(n, Integral) or not 0 <= n <= LONGEST_SAMPLE:
        raise ValueError(f"the sample size is an integer from 0 to {LONGEST_SAMPLE:,}, not {n!r}")
    samples = atoms ** int(n) if ordered else math.comb(n + atoms - 1, n)
    if samples * predictions > MOST_SAMPLES:
        each = f", with {predictions} predictions each," * (predictions > 1)
        raise ValueError(
            f"the samples of {n} draws among {atoms} atoms{each} pass the limit of "
            f"{MOST_SAMPLES:,}: take a shorter sample or fewer atoms"
        )


def require_joint_law(law: Mapping[Any, Real]) -> None:
    """Refuse anything but a law on pairs."""
    for pair in law:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise ValueError(f"the keys of a joint law are pairs (x, y), not {pair!r}")
    require_law(law.values(), "the law")


def _swapped(law: Mapping[tuple[X, Y], Real]) -> dict[tuple[Y, X], Real]:
    require_joint_law(law)
    return {(y, x): probability for (x, y), probability in law.items()}
