"""Necessary conditions and lower bounds."""
