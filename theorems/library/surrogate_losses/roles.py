"""The roles of this chapter."""

from theorems.library.role import Role, role


def _searched(signature: str, description: str) -> tuple[str, Role]:
    name = signature.partition("(")[0]
    return role(signature, description, f"gaps.{name}")


ROLES: list[tuple[str, Role]] = [
    _searched("least_conditional_risk(loss, p) -> number", "H(p), the infimum of C(t, p)"),
    _searched("least_wrong_sign_risk(loss, p) -> number", "its infimum over t*(2*p - 1) <= 0"),
    _searched("psi_transform(loss, steps) -> function", "psi, at the multiples of 1/steps"),
]
