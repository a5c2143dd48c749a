"""Concentration and finite classes."""
