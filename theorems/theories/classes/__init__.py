"""Suprema, choice, and classes of functions."""
