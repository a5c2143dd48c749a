"""A benchmark measures the search, and leaves the user's cache alone."""

import os

os.environ["THEOREMS_NO_CACHE"] = "1"
