"""Covering numbers."""
