"""Vectors and inner products."""

# Their values are vectors. `vmul` takes a number first, and `vsum` the `vector` of its terms.
VECTOR_OPERATORS = frozenset({"vadd", "vneg", "vmul", "vdiv", "vsum"})
