"""Untrusted search methods for means, independence and conditioning."""
