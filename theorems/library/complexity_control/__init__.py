"""Complexity control."""

TOPICS = (
    *("sieves", "minkowski", "regression", "networks"),
    *("cover_tail", "srm", "srm_consistency", "hold_out", "regularization"),
)
