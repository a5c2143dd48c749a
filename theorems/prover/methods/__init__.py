"""The methods that belong to no one theory."""
