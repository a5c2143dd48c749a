"""Exercises on the learners."""

from theorems.exercises.chapters.learning_algorithms import boosting, kernels, learners

EXERCISES = (*learners.EXERCISES, *kernels.EXERCISES, *boosting.EXERCISES)
