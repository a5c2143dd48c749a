"""Untrusted search methods for finite sums and products."""
