"""Sequences that are defined by a first value and a step."""
