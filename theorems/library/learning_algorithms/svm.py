"""The support vector machine and its dual."""
