"""When a margin loss is calibrated."""
