"""The public functions, with the library as the default context."""
