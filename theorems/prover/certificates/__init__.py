"""Finding the certificates that let the kernel check arithmetic without z3."""
