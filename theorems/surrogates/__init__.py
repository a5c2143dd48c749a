"""What can be said of a margin loss: is it convex, is it calibrated, and what is its psi."""

from theorems.surrogates.analysis import analyze, loss
from theorems.surrogates.answers import Analysis, Answer, BadLoss, Evidence

__all__ = ["Analysis", "Answer", "BadLoss", "Evidence", "analyze", "loss"]
