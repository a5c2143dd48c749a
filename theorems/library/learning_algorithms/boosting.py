"""Additive models and AdaBoost."""
