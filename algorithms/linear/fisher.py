"""Fisher's linear discriminant, for any number of classes."""

import warnings

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import LinAlgWarning

from algorithms.arrays import Matrix, Vector
from algorithms.estimators import Classifier
from algorithms.linear.least_squares import centroid

_LEAST_WITHIN = 1e-12


def whitening(centered: Matrix) -> Matrix:
    """Return T such that the rows of `centered @ T` have the identity for covariance.

    Directions in which the sample does not vary are left out, whatever the features' units.
    """
    sizes = np.abs(centered).max(axis=0)
    sizes[sizes == 0] = 1
    _, s, vt = np.linalg.svd(centered / sizes / np.sqrt(len(centered)), full_matrices=False)
    kept = s > 1e-10 * s[0]
    transform: Matrix = vt[kept].T / s[kept] / sizes[:, np.newaxis]
    return transform


class FisherDiscriminant(Classifier):
    """Project on the directions w that maximize w'S_B w / w'S_W w, then pick the nearest class.

    With the class shares p_k, the class means m_k and the overall mean m,
    S_B = sum_k p_k (m_k - m)(m_k - m)' and S_W = (1/n) sum_i (x_i - m_(y_i))(x_i - m_(y_i))'.
    The rule is argmax_k log p_k - |W'(x - m_k)|^2 / 2, which is linear in x. It is the Bayes rule
    of gaussian classes with one covariance, as is scikit-learn's LinearDiscriminantAnalysis.

    If a direction separates classes and does not vary within any, its ratio is infinite. It then
    decides alone, and the fit gives a LinAlgWarning.

    Attributes:
        directions_: the columns of W, as rows, with W'S_W W = I. There are fewer than classes.
        ratios_: their ratios, in decreasing order.
        coef_, intercept_: the score of class k is <coef_[k], x> + intercept_[k].
    """

    def decision_function(self, X: ArrayLike) -> Vector:
        """Return each class's score or, with two classes, the second's less the first's."""
        scores = self._scores(self._checked(X, "classes_"))
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def _learn(self, points: Matrix, labels: NDArray[np.intp]) -> None:
        shares, mean = np.bincount(labels) / len(labels), centroid(points)
        centered = points - mean
        means = np.array([centroid(centered[labels == k]) for k in range(len(shares))])
        # Once S_B + S_W is the identity, the best directions are the principal axes of S_B.
        transform = whitening(centered)
        weighted = np.sqrt(shares)[:, np.newaxis] * means @ transform
        axes = np.linalg.svd(weighted, full_matrices=False).Vh[: len(shares) - 1]
        directions = transform @ axes.T
        within = (((centered - means[labels]) @ directions) ** 2).mean(axis=0)
        if (within < _LEAST_WITHIN).any():
            warnings.warn(
                "a direction separates classes without varying within any, so it decides alone: "
                "use more examples or fewer features",
                LinAlgWarning,
                stacklevel=3,
            )
        directions /= np.sqrt(np.maximum(within, _LEAST_WITHIN))
        projected = means @ directions
        self.directions_, self.ratios_ = directions.T, shares @ projected**2
        self.coef_ = projected @ directions.T
        self.intercept_ = np.log(shares) - (projected**2).sum(axis=1) / 2 - self.coef_ @ mean

    def _scores(self, points: Matrix) -> Matrix:
        scores: Matrix = points @ self.coef_.T + self.intercept_
        return scores
