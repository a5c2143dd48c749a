"""On finitely many points, a rich kernel's space holds every function."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np

from algorithms.kernels import KernelName, choose_kernel
from algorithms.kernels.hard_margin import NotSeparable
from algorithms.kernels.rkhs import Expansion, as_points
from algorithms.kernels.svm import SVM
from theorems.library.experiments import Trial

_GRID = list(product(range(-2, 3), repeat=2))
_CLOSE = 1e-6


def any_signs(random: Random, kernel: KernelName = "gaussian") -> Iterator[Trial]:
    while True:
        points = random.sample(_GRID, random.randint(2, 8))
        signs = [1, -1, *random.choices((-1, 1), k=len(points) - 2)]
        machine = SVM(kernel=kernel, offset=False, hard_margin=True)
        try:
            holds = machine.fit(points, signs).predict(points).tolist() == signs
        except NotSeparable:
            holds = False
        yield Trial(holds, {"points": points, "signs": signs})


def any_values(random: Random, kernel: KernelName = "gaussian") -> Iterator[Trial]:
    chosen = choose_kernel(kernel)
    while True:
        points = as_points(random.sample(_GRID, random.randint(1, 12)))
        values = np.array([random.randint(-9, 9) for _ in points], dtype=np.float64)
        g = Expansion(chosen, points, np.linalg.lstsq(chosen(points, points), values)[0])
        error = float(np.abs(g(points) - values).max())
        case = {"points": points.tolist(), "values": values.tolist(), "error": error}
        yield Trial(error <= _CLOSE, case)
