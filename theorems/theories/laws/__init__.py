"""Named laws, such as the normal and the binomial."""
