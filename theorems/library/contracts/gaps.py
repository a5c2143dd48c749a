"""The searched H, H-minus and psi equal the closed forms, in the blocks about one named loss."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from theorems.library.contracts.audition import Audition
from theorems.library.roles import ROLES

_GRID = 2**20
_STEPS = 4


def _named_loss(audition: Audition) -> Callable[..., Any] | None:
    role = ROLES.get(f"{audition.block.name.partition('/')[2]}_loss")
    return role.reference if role else None


def _probability(audition: Audition) -> Fraction:
    """One that a float holds exactly."""
    return Fraction(max(0, min(round(audition.number("p") * _GRID), _GRID)), _GRID)


def least_conditional_risk(audition: Audition) -> None:
    if loss := _named_loss(audition):
        p = _probability(audition)
        audition.expect(audition.call(loss, float(p)), audition.value(audition.term("H", p)), "H")


def least_wrong_sign_risk(audition: Audition) -> None:
    if loss := _named_loss(audition):
        p = _probability(audition)
        at_zero = audition.value(audition.term("C", 0, p))
        audition.expect(audition.call(loss, float(p)), at_zero, "the risk of the score 0")


def psi_transform(audition: Audition) -> None:
    if loss := _named_loss(audition):
        psi = audition.call(loss, _STEPS)
        u = Fraction(audition.random.randint(0, _STEPS), _STEPS)
        with audition.running():
            result = psi(float(u))
        expected = audition.value(audition.term("psi", u))
        audition.expect(result, expected, "psi", what=f"gave, at {u},")
