"""Exercises."""

from theorems.exercises.exercise import Exercise

EXERCISES: tuple[Exercise, ...] = ()
