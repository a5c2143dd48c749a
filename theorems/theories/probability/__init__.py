"""Means, independence and conditioning."""
