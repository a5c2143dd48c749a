"""Untrusted search methods for suprema, choice and classes."""
