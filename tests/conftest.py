"""Property tests are seeded and keep no database, so every run sees the same cases."""

import os
import tempfile

from hypothesis import HealthCheck, settings

# The tests of the cache turn it on, in folders of their own.
os.environ["THEOREMS_NO_CACHE"] = "1"
# The programs that the tests start share it, so Hypothesis reads our modules only once.
os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = tempfile.gettempdir() + "/learning-theorems-tests"
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A stored exercise folder has tests of its own, with a wrong answer among them.
collect_ignore = ["stored/lab", "stored/handout"]
