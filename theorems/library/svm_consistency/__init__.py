"""Consistency of support vector machines."""
