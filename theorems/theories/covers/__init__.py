"""Covering and packing numbers."""
