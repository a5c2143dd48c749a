"""The search's methods for sets and sequences."""
