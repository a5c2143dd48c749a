"""The kinds of exercise, each with its stub and its check."""
