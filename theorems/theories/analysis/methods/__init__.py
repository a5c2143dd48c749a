"""The search's methods for limits."""
