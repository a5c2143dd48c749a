"""From counting traces to the VC inequality."""

from theorems.exercises.chapters.vc_theory import classes, counting, uniform_convergence

EXERCISES = [*counting.EXERCISES, *classes.EXERCISES, *uniform_convergence.EXERCISES]
