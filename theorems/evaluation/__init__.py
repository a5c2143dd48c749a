"""A term's exact value in a finite world."""
