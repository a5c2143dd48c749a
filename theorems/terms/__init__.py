"""Sorted, immutable terms with nameless bound variables; statements; printing."""
