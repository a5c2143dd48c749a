"""The model solutions on neighbors and perceptrons compute what `algorithms` does."""

import numpy as np
import pytest

from algorithms.neighbors import KNeighborsClassifier
from algorithms.networks import Network, backpropagate
from theorems.exercises import bundled


def test_the_neighbors_vote_as_the_estimator_does():
    exercise = bundled("nearest-neighbors")
    for (sample, k, x), result in zip(exercise.cases, exercise.expected, strict=True):
        # A far example of another label is never a neighbor, and ensures two classes.
        inputs, labels = zip(*sample, (100, 3), strict=True)
        model = KNeighborsClassifier(k).fit(np.reshape(inputs, (-1, 1)), labels)
        assert model.predict([[x]]) == [result]


def test_the_gradient_is_that_of_backpropagation():
    exercise = bundled("backpropagate")
    for (a, b, c, c0, x, y), result in zip(exercise.cases, exercise.expected, strict=True):
        g = Network(np.reshape(a, (-1, 1)), np.array(b), np.array(c), c0)
        gradient = backpropagate(g, np.array([[x]], float), np.array([y], float))[1]
        assert gradient.a.ravel() == pytest.approx(result)
