"""Complexity control."""
