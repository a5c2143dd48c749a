"""The mathematics, a folder for each theory. The rest of the package is generic."""
