"""The search methods for rounding, factorials and binomial coefficients."""
