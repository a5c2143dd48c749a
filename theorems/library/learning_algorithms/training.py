"""A sample that an estimator has yet to learn from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from theorems.evaluation.world import Table, World

Example = tuple[int, int]
Choose = Callable[[Sequence[Any]], Any]
_GRID_WIDTH = 3
INPUTS = range(9)

_KERNEL_MACHINE = {"lam": (1 / 8, 1 / 64, 1 / 2), "kernel": ("linear", "gaussian")}
_PERCEPTRON = {"k": (2, 1, 3), "lam": (1 / 128, 1 / 512)}
_HISTOGRAM = {"bins": (_GRID_WIDTH,), "bounds": ((-0.5, 2.5),)}
# The values that each role's keywords take.
OPTIONS: dict[str, Mapping[str, Sequence[Any]]] = {
    "scorer": {},
    "svm": _KERNEL_MACHINE,
    "adaboost": {"rounds": range(1, 7)},
    "convex_boosting": {"rounds": range(1, 7), "lam": (1, 4), "loss": ("exponential", "logistic")},
    "knn": {"k": range(1, 5)},
    "knn_regressor": {"k": range(1, 5)},
    "mlp": _PERCEPTRON,
    "mlp_classifier": _PERCEPTRON,
    "fisher": {},
    "ridge": {"lam": _KERNEL_MACHINE["lam"]},
    "kernel_ridge": _KERNEL_MACHINE,
    "polynomial_regression": {"degree": (1, 2, 0)},
    "lp_regression": {"p": (2, 3), "beta": (1, 1 / 4)},
    "histogram_regressor": {**_HISTOGRAM, "truncation": (1,)},
    "histogram_classifier": _HISTOGRAM,
}


def features(x: int) -> list[float]:
    """The inputs 0, 1, 2, ... are the points of a grid in the plane, row by row."""
    return [float(x % _GRID_WIDTH), float(x // _GRID_WIDTH)]


@dataclass(frozen=True)
class Training(Table):
    """It stands for the output of `role(**options)`, until that is fitted on the pairs (x, y).

    The `optional` keywords go only to an implementation that names them. `view` says which names
    the output then gives values to: by default its scores become the function g.
    """

    role: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    sample: tuple[Example, ...] = ()
    optional: Mapping[str, Any] = field(default_factory=dict)
    view: str = "scores"

    @property
    def points(self) -> list[list[float]]:
        return [features(x) for x, _ in self.sample]

    @property
    def labels(self) -> list[int]:
        return [y for _, y in self.sample]

    def __str__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"{self.role}({options}).fit({self.points}, {self.labels})"

    def pending(self, world: World) -> World:
        """The values of `world` serve wherever the role does not enter."""
        return replace(world, values={**world.values, "fit": self})


def training_of(role: str, choose: Choose, sample: Sequence[Example], **more: Any) -> Training:
    options = {name: choose(values) for name, values in OPTIONS[role].items()}
    return Training({}, role=role, options=options, sample=tuple(sample), **more)


def some_sample(choose: Choose, sizes: Sequence[int] = range(4, 11)) -> list[Example]:
    """Both labels occur."""
    labels = [-1, 1, *(choose((-1, 1)) for _ in range(choose(sizes) - 2))]
    return [(choose(INPUTS), y) for y in labels]
