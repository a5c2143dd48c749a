"""The constructions that give points any labels with a sine, or with a threshold network."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, product
from random import Random

from flint import arb

from algorithms.capacity.sine_class import sine_frequency, sine_label, sine_points
from algorithms.capacity.threshold_networks import (
    ThresholdNetwork,
    labelling_network,
    network_points,
)
from theorems import numbers
from theorems.library.experiments import Trial


def sine_shatters(_: Random) -> Iterator[Trial]:
    for n in range(1, 8):
        points, frequencies = sine_points(n), map(sine_frequency, product((0, 1), repeat=n))
        traces = {tuple(sine_label(r, z) for z in points) for r in frequencies}
        yield Trial(len(traces) == 2**n, {"n": n, "traces": len(traces)})


def sine_signs(random: Random) -> Iterator[Trial]:
    """The sine itself is enclosed, so nothing rests on `sine_label`."""
    while True:
        labels = random.choices((0, 1), k=random.randint(8, 40))
        r = sine_frequency(labels)
        with numbers.precision(128):
            t = arb.pi() * r
            sines = [numbers.ball(t * numbers.rational(z)).sin() for z in sine_points(len(labels))]
            signs = [int(numbers.sign(sine) >= 0) for sine in sines]
        yield Trial(signs == labels, {"labels": labels, "t/pi": r})


def network_labels(random: Random) -> Iterator[Trial]:
    """The bound is positive from h = 5, which needs d >= 9."""
    while True:
        d, h = random.choice([(9, 5), (10, 5), (10, 6), (10, 8), (11, 11)])
        points = network_points(d, h)
        labels = random.choices((0, 1), k=len(points))
        network = labelling_network(d, h, labels)
        weights = network.parameters
        enough = 2 ** (32 * len(points)) >= Fraction(h, 4) ** weights
        holds = weights == d * h + 2 * h + 1 and enough and list(map(network, points)) == labels
        yield Trial(holds, {"d": d, "h": h, "labels": labels})


def networks_on_a_line(random: Random) -> Iterator[Trial]:
    """A case is informative if the output switches as often as it may."""
    while True:
        h = random.randint(1, 4)
        slopes = random.choices((-1, 1), k=h)
        places = sorted(random.sample(range(-8, 9), h))
        hidden = [[-slope * place, slope] for slope, place in zip(slopes, places, strict=True)]
        output = [random.randint(-1, 0), *random.choices((-2, -1, 1, 2), k=h)]
        network = ThresholdNetwork(hidden, output)
        switches = sum(a != b for a, b in pairwise(network([z]) for z in range(-9, 10)))
        yield Trial(switches <= h, {"network": network}, informative=switches == h)
