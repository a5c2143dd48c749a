"""Vectors and inner products."""
