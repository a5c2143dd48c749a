"""What the hooks and the collected tests share."""

from typing import NamedTuple

import pytest


class Options(NamedTuple):
    accepted: tuple[str, ...]
    timeout: float


OPTIONS = pytest.StashKey[Options]()
RESTS_ON = "theorems_rests_on"
