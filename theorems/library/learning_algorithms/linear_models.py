"""Least squares and Fisher's discriminant."""
