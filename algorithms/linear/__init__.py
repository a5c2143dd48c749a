"""Linear models: least squares, regression under other losses, and Fisher's discriminant."""
