"""A block and a context of known statements to verdicts, under limits."""
