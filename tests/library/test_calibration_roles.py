import pytest

from algorithms import conditional_risk
from algorithms.losses.calibration_gap import least_conditional_risk, psi_transform
from theorems import library
from theorems.library.properties import run_properties


def only_labels(loss, p):
    return min(conditional_risk(loss, t, p) for t in (-1, 1))


def psi_of_p(loss, steps):
    psi = psi_transform(loss, steps)
    return lambda u: psi((1 + u) / 2)


@pytest.mark.parametrize(
    ("id", "role", "bug"),
    [
        ("calibration/square", "least_conditional_risk", only_labels),
        ("calibration/hinge", "least_wrong_sign_risk", least_conditional_risk),
        ("psi-characterization/exponential", "psi_transform", psi_of_p),
    ],
)
def test_a_planted_bug_breaks_its_contract(id, role, bug):
    assert run_properties(library.get(id), examples=20, using={role: bug}).failure.role == role
