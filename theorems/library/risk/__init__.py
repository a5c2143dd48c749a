"""Risk and optimal rules."""

TOPICS: tuple[str, ...] = (
    *("setting", "losses", "simple_rules", "bayes", "regression", "density", "consistency"),
)
