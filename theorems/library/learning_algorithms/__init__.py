"""Learning algorithms."""

TOPICS: tuple[str, ...] = (
    *("neighbors", "networks", "likelihoods", "inner_products", "kernels", "hinge", "svm"),
    *("boosting", "convex_boosting", "margins", "linear_models"),
)
