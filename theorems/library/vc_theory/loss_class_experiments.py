"""The traces of random classes of classifiers, and those of their losses."""

from collections.abc import Iterator
from random import Random

from algorithms.capacity.shattering import growth, vc_dimension, zero_one_loss_class
from theorems.library.experiments import Trial


def equal_growth(random: Random) -> Iterator[Trial]:
    while True:
        points = random.randint(1, 4)
        models = [random.choices((0, 1), k=points) for _ in range(random.randint(1, 2**points))]
        losses = zero_one_loss_class(models)
        holds = all(growth(losses, n) == growth(models, n) for n in range(points + 2))
        dimension = vc_dimension(models)
        yield Trial(holds and vc_dimension(losses) == dimension, {"G": models}, dimension > 0)


def three_labels(random: Random) -> Iterator[Trial]:
    while True:
        n = random.randint(1, 3)
        models = {tuple(random.choices(range(3), k=n)) for _ in range(6)}
        losses = [[int(value != y) for value in g for y in range(3)] for g in models]
        yield Trial(growth(losses, n) == len(models), {"G": sorted(models), "n": n})
