"""Vapnik-Chervonenkis theory."""
