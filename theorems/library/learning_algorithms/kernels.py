"""Kernels and their Hilbert spaces."""
