"""Risk and optimal rules."""
