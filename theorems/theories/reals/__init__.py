"""Real numbers and the elementary functions."""
