"""Rounding, factorials and binomial coefficients."""
