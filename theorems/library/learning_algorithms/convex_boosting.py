"""Boosting in the convex hull."""
