"""The margin losses, their conditional risks and the closed forms of these, as terms."""

from collections.abc import Callable
from typing import Any

from theorems.library.outputs import Computation, Finder, Place, Unsuited
from theorems.library.patterns import formula, match
from theorems.library.roles import ROLES
from theorems.numbers import Real
from theorems.terms.term import Term

LARGEST_SCORE = 30  # so that a plain exp(-t) cannot overflow
_PHI = {
    "hinge": "max(0, 1 - {})",
    "exponential": "exp(-{})",
    "square": "(1 - {})^2",
    "logistic": "log(1 + exp(-{}))",
}
_STEPS = 4

hinge_loss, exponential_loss, square_loss, logistic_loss = (
    formula("t", phi.format("t"), floats_within=LARGEST_SCORE) for phi in _PHI.values()
)


def _of_a_loss(spellings: dict[str, str], output: Callable[..., Any], name: str) -> Finder:
    """For a term with a spelling for each loss. `output` gets the loss and the numbers in it."""

    def find(term: Term) -> Computation | None:
        fitting = ((loss, match(term, text)) for loss, text in spellings.items())
        loss, found = next((pair for pair in fitting if pair[1]), ("", None))
        if not found:
            return None

        def compute(at: Place) -> Real:
            values = {key: float(at.number(part)) for key, part in found.items()}
            if not 0 <= values["p"] <= 1 or abs(values.get("t", 0)) > LARGEST_SCORE:
                raise Unsuited
            return at.output(output(at, ROLES[f"{loss}_loss"].reference, **values), name)

        return compute

    return find


def _psi(at: Place, loss: Callable[..., Any], p: float) -> Any:
    if p * _STEPS % 1:
        raise Unsuited
    psi = at.check.call(loss, _STEPS)
    with at.check.running():
        return psi(p)


conditional_risk = _of_a_loss(
    {loss: f"p*{phi.format('t')} + (1 - p)*{phi.format('(-t)')}" for loss, phi in _PHI.items()},
    lambda at, loss, t, p: at.check.call(loss, t, p),
    "C",
)
least_conditional_risk = _of_a_loss(
    {"hinge": "2*min(p, 1 - p)", "exponential": "2*sqrt(p*(1 - p))", "square": "4*p*(1 - p)"},
    lambda at, loss, p: at.check.call(loss, p),
    "H",
)
least_wrong_sign_risk = _of_a_loss(
    {loss: f"p*{phi.format(0)} + (1 - p)*{phi.format('(-0)')}" for loss, phi in _PHI.items()},
    lambda at, loss, p: at.check.call(loss, p),
    "the risk of the score 0",
)
psi_transform = _of_a_loss({"exponential": "1 - sqrt(1 - p^2)"}, _psi, "psi")
