"""Student code runs in a process of its own, and only values come back."""
