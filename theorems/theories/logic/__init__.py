"""Connectives, quantifiers, and numbers from conditions."""
