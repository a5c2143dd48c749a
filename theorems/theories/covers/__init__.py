"""Covering and packing numbers."""

COVERS = frozenset({"covering", "center", "packing"})
