"""Necessary conditions and lower bounds."""

TOPICS: tuple[str, ...] = ("common_form", "criteria", "infinite_dimension", "approximation")
