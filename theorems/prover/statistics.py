"""How each method has fared in this process. Nothing here steers a search."""

from collections import defaultdict
from dataclasses import dataclass


@dataclass
class Tally:
    """`work` leaves out that of the methods which were tried on its subgoals."""

    tries: int = 0
    successes: int = 0
    work: float = 0


TALLIES: defaultdict[str, Tally] = defaultdict(Tally)
