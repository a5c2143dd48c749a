import math
from fractions import Fraction

import numpy as np
import pytest

from algorithms import exponential_loss, hinge_loss
from algorithms.losses.calibration_gap import (
    convex_envelope,
    is_calibrated,
    least_conditional_risk,
    least_wrong_sign_risk,
    psi_transform,
    uncalibrated_at,
)


def ramp(t):
    return min(1, max(0, 1 - t))


@pytest.mark.parametrize("p", [0, 0.1, 0.5, 0.75, 1])
@pytest.mark.parametrize(
    ("loss", "least", "least_wrong"),
    [
        (exponential_loss, lambda p: 2 * math.sqrt(p * (1 - p)), lambda p: 1),
        (lambda t: np.exp(-3 * t), lambda p: 2 * math.sqrt(p * (1 - p)), lambda p: 1),
        (lambda t: max(0, math.pi - t), lambda p: 2 * math.pi * min(p, 1 - p), lambda p: math.pi),
        (ramp, lambda p: min(p, 1 - p), lambda p: max(p, 1 - p)),
        (lambda t: t <= 0, lambda p: min(p, 1 - p), lambda p: max(p, 1 - p)),
        (lambda t: 1 / (1 + math.exp(t)), lambda p: min(p, 1 - p), lambda p: 0.5),
    ],
)
def test_the_infima_equal_their_closed_forms(loss, least, least_wrong, p):
    assert least_conditional_risk(loss, p) == pytest.approx(least(p), abs=1e-12)
    assert least_wrong_sign_risk(loss, p) == pytest.approx(least_wrong(p), abs=1e-12)


def test_psi_bridges_a_concave_stretch_of_the_gap():
    def loss(t):  # the best wrong score is -1 for small u, and 0 for large u
        return 1 if t == 0 else 0 if t > 0 else 1.5

    gap = least_wrong_sign_risk(loss, 2 / 3) - least_conditional_risk(loss, 2 / 3)
    assert gap == pytest.approx(1 / 2)
    assert psi_transform(loss, 12)(1 / 3) == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("loss", "expected"),
    [
        (hinge_loss, True),
        (ramp, True),
        (lambda t: abs(1 - t) ** 1.5, True),
        (lambda t: 1e-20 * math.exp(-t), True),
        (lambda t: max(0, -t), False),
        (lambda t: max(0, 1 - t, 1 - 1.001 * t), False),
        (lambda t: 0.1, False),
        (math.exp, False),
    ],
)
def test_calibration_is_recognized(loss, expected):
    assert is_calibrated(loss) is expected


def test_a_kink_fails_where_its_slopes_say():
    assert 1 / 2 < uncalibrated_at(lambda t: max(0, 1 - t, 1 - 2 * t)) <= 2 / 3


def test_the_envelope_is_exact_on_fractions():
    points = [(0, 0), (1, 1), (1, Fraction(1, 3)), (2, 2), (3, 1), (4, 5)]
    assert convex_envelope(points) == [(0, 0), (3, 1), (4, 5)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: is_calibrated(lambda t: 1 - t), "at least 0"),
        (lambda: is_calibrated(lambda t: math.nan), "it is nan"),
        (lambda: is_calibrated(lambda t: math.inf), "infinite"),
        (lambda: least_conditional_risk(ramp, 1.5), "probability"),
        (lambda: psi_transform(ramp, 0), "steps"),
        (lambda: psi_transform(ramp, 2)(-0.5), "defined on"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
