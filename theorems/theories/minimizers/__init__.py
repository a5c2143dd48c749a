"""The point at which a term is least or greatest."""
