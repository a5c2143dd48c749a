"""Untrusted search methods for real numbers and the elementary functions."""
