"""Surrogate losses."""

TOPICS: tuple[str, ...] = (
    *("motivation", "plug_in", "admissibility"),
    *("calibration", "criteria", "domination"),
)
