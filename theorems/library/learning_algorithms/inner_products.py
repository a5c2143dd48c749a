"""Inequalities that hold in every inner product space."""
