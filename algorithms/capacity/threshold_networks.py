"""Networks of threshold units T(a) = 1{a >= 0}, with one hidden layer."""

from collections.abc import Sequence
from dataclasses import dataclass

from algorithms.tables import Real, Table, require_number, width


@dataclass(frozen=True)
class ThresholdNetwork:
    """z -> T(b_0 + sum_k b_k T(a_k0 + sum_j a_kj z_j)), with a = `hidden` and b = `output`."""

    hidden: Table
    output: Sequence[Real]

    def __post_init__(self) -> None:
        width(self.hidden, "the table of hidden weights")
        width([self.output], "the output weights")
        if len(self.output) != len(self.hidden) + 1:
            raise ValueError(f"output must hold an offset and {len(self.hidden)} weights")

    @property
    def parameters(self) -> int:
        """W = dh + 2h + 1, for d inputs and h hidden units."""
        return sum(map(len, self.hidden)) + len(self.output)

    def __call__(self, z: Sequence[Real]) -> int:
        if len(z) != len(self.hidden[0]) - 1:
            raise ValueError(f"the network has {len(self.hidden[0]) - 1} inputs, not {len(z)}")
        return _unit(self.output, [_unit(weights, z) for weights in self.hidden])


def network_points(d: int, h: int) -> list[tuple[int, ...]]:
    """Return (x, x^2, ..., x^d) for x = 0, 2, ..., 2dh: dh + 1 points that h units shatter."""
    _require_sizes(d, h)
    return [tuple(x**j for j in range(1, d + 1)) for x in range(0, 2 * d * h + 1, 2)]


def labelling_network(d: int, h: int, labels: Sequence[int]) -> ThresholdNetwork:
    """Return a network of h hidden units that gives `network_points(d, h)` these 0/1 labels.

    On that curve a unit is the sign of a polynomial of degree d, so it can switch at any d places.
    Unit k is off until its own block of d gaps, and there switches wherever the label does. Its
    output weight is the direction of the block's first switch.
    """
    _require_sizes(d, h)
    if len(labels) != d * h + 1 or not set(labels) <= {0, 1}:
        raise ValueError(f"labels must hold 0 or 1 for each of the {d * h + 1} points")
    hidden, output = [], [labels[0] - 1]
    for start in range(0, d * h, d):
        switches = [2 * i + 1 for i in range(start, start + d) if labels[i] != labels[i + 1]]
        hidden.append(_negative_before(switches, d))
        output.append(1 - 2 * labels[start])
    return ThresholdNetwork(hidden, output)


def _negative_before(roots: Sequence[int], degree: int) -> list[int]:
    """The coefficients of -prod (root - x), lowest first."""
    coefficients = [-1, *[0] * degree]
    for root in roots:
        shifted = [0, *coefficients[:-1]]
        coefficients = [root * a - b for a, b in zip(coefficients, shifted, strict=True)]
    return coefficients


def _unit(weights: Sequence[Real], inputs: Sequence[Real]) -> int:
    activation = sum(w * x for w, x in zip(weights, [1, *inputs], strict=True))
    require_number(activation, "a unit's input")
    return int(activation >= 0)


def _require_sizes(d: int, h: int) -> None:
    if not all(isinstance(size, int) and size >= 1 for size in (d, h)):
        raise ValueError(f"d and h must be integers >= 1, not {d!r} and {h!r}")
