"""Kinds of data, and the rule of the nearest neighbors."""
