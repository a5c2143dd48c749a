"""Lebesgue integrals over intervals, and the functions erf and Gamma."""
