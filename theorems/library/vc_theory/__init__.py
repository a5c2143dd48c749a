"""Vapnik-Chervonenkis theory."""

TOPICS: tuple[str, ...] = (
    *("dimension", "linear_classes", "parameter_counts", "sauer", "loss_classes"),
    *("ghost_sample", "ghost_traces", "uniform_convergence", "risk_bounds", "rates"),
)
