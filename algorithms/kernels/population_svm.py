"""The support vector machine that knows the law."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from algorithms.kernels import Kernel, KernelName, choose_kernel, gram_matrix, require_kernel
from algorithms.kernels.rkhs import Expansion, as_points
from algorithms.kernels.smo import solve_svm
from algorithms.risks.joint_laws import require_joint_law
from algorithms.tables import Real


@dataclass(frozen=True)
class PopulationSVM:
    """The score g + intercept, whose `objective` is at most `duality_gap` above the minimum."""

    g: Expansion
    intercept: float
    objective: float
    duality_gap: float


def population_svm(
    law: Mapping[tuple[Any, int], Real],
    lam: float,
    kernel: KernelName | Kernel = "gaussian",
    *,
    sigma: float = 1.0,
    degree: int = 2,
    offset: bool = False,
    tol: float = 1e-10,
) -> PopulationSVM:
    """Minimize E max(0, 1 - Y (g(X) + b)) + lam |g|^2, for a law {(x, y): probability}.

    An input is a number or a tuple, and a label is -1 or 1. Without `offset`, b = 0.
    g has a center for each pair of positive probability, in the order of the law.
    """
    require_joint_law(law)
    atoms = [atom for atom, probability in law.items() if probability > 0]
    points = as_points([x for x, _ in atoms])
    chosen = choose_kernel(kernel, sigma=sigma, degree=degree)
    if callable(kernel):
        require_kernel(chosen, points)
    solution = solve_svm(
        gram_matrix(chosen, points),
        np.array([y for _, y in atoms]),
        float(lam),
        weights=np.array([float(law[atom]) for atom in atoms]),
        offset=offset,
        tol=tol,
    )
    if not solution.converged:
        warnings.warn(
            f"the duality gap is {solution.duality_gap:.3g}, above tol = {tol}: raise lam or tol",
            ConvergenceWarning,
            stacklevel=2,
        )
    g = Expansion(chosen, points, solution.coefficients)
    return PopulationSVM(g, solution.intercept, solution.objective, solution.duality_gap)
