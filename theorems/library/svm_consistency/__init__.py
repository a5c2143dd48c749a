"""Consistency of support vector machines."""

TOPICS = (
    "machines",
    "regularization",
    "sup_norm",
    "balls",
    "deviation",
    "oracle",
    "entropy",
    "schedules",
)
