"""Hypothesis strategies for your own tests. A size is a number, or a pair `(least, most)`."""

from theorems import library
from theorems.library.data import (
    classes,
    datasets,
    gram_matrices,
    joint_laws,
    laws,
    loss_tables,
    margin_losses,
    rationals,
    real_classes,
    samples,
    weights,
)

__all__ = [
    "classes",
    "datasets",
    "gram_matrices",
    "joint_laws",
    "laws",
    "loss_tables",
    "margin_losses",
    "rationals",
    "real_classes",
    "samples",
    "weights",
]

# A test that first asks for an entry in sympy would load it within Hypothesis's deadline, and fail.
_ = library.get("markov").statement
