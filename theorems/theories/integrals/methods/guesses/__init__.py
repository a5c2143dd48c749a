"""Kept apart, since the modules of `methods` are imported at start-up and these need sympy."""
