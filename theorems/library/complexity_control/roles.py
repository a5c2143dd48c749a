"""The roles of this chapter."""

from theorems.library.role import Role, role

ROLES: list[tuple[str, Role]] = [
    role(
        "srm_penalty(dimension, n) -> number",
        "sqrt(8 dimension log(e n) / n)",
        "penalties.srm_penalty",
    ),
    role(
        "srm_choice(risks, dimensions, n) -> index",
        "a class, counted from 0, whose empirical risk plus penalty is least",
        "penalties.srm_choice",
    ),
]
