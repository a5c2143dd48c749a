"""Families of worlds in which the bounds are nearly tight, mixed in with the generic ones."""
