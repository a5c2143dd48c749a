"""Learning algorithms."""

TOPICS: tuple[str, ...] = (
    *("neighbors", "networks", "likelihoods", "inner_products", "kernels", "hinge", "svm"),
    *("boosting", "adaboost_loss", "convex_boosting", "margins", "linear_models"),
)
