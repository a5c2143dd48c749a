"""What a class can fit: traces, dimensions, covers, deviations and exact minimizers."""
