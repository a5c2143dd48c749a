"""The roles of this chapter."""

from theorems.library.role import Role, role

ROLES: list[tuple[str, Role]] = [
    role(
        "sigmoid(t) -> (value, derivative)",
        "1/(1 + exp(-t)), with its derivative",
        "networks.sigmoid",
        part="derivative",
        exported_as="networks.sigmoid",
    ),
    role(
        "cross_entropy(score, y) -> (value, derivative)",
        "-y log q - (1 - y) log(1 - q) for q = sigmoid(score), with its derivative in the score",
        "networks.cross_entropy",
        exported_as="networks.cross_entropy",
    ),
    role(
        "least_squares(points, targets) -> weights",
        "a w that minimizes sum_i (y_i - <w, x_i>)^2, from arrays of floats",
        "linear_models.least_squares",
        exported_as="least_squares.least_squares",
    ),
]
