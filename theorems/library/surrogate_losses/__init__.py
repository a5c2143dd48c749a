"""Surrogate losses."""

TOPICS: tuple[str, ...] = ("plug_in", "admissibility", "calibration", "criteria")
