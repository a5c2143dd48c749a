"""Sets of reals, and sequences as values."""
