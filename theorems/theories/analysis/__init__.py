"""Limits, series and derivatives."""
