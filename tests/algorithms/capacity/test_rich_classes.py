import math
from fractions import Fraction
from itertools import product

import pytest

from algorithms.capacity.sine_class import sine_frequency, sine_label, sine_points
from algorithms.capacity.threshold_networks import (
    ThresholdNetwork,
    labelling_network,
    network_points,
)


def test_a_sine_gives_eight_points_every_labelling():
    for labels in product((0, 1), repeat=8):
        r = sine_frequency(labels)
        assert tuple(sine_label(r, z) for z in sine_points(8)) == labels
        assert tuple(int(math.sin(math.pi * r * z) >= 0) for z in sine_points(8)) == labels


def test_the_zeros_of_the_sine_have_the_label_one():
    assert [sine_label(1, Fraction(k, 2)) for k in range(-2, 5)] == [1, 0, 1, 1, 1, 0, 1]


def test_two_hidden_units_compute_exclusive_or():
    network = ThresholdNetwork([[-1, 1, 1], [-2, 1, 1]], [-1, 1, -1])
    assert [network(z) for z in product((0, 1), repeat=2)] == [0, 1, 1, 0]


@pytest.mark.parametrize(("d", "h"), [(1, 1), (1, 6), (2, 3), (3, 2), (6, 1)])
def test_a_network_gives_its_points_every_labelling(d, h):
    for labels in product((0, 1), repeat=d * h + 1):
        network = labelling_network(d, h, labels)
        assert tuple(map(network, network_points(d, h))) == labels
        assert network.parameters == d * h + 2 * h + 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sine_frequency([-1, 1]), "0 or 1"),
        (lambda: sine_points(-1), "integer"),
        (lambda: ThresholdNetwork([[0, 1]], [1]), "an offset and 1 weights"),
        (lambda: ThresholdNetwork([[0, 1]], [0, 1])([1, 2]), "1 inputs, not 2"),
        (lambda: labelling_network(2, 2, [0, 1]), "5 points"),
        (lambda: network_points(0, 1), "integers >= 1"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
