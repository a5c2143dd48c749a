"""Where an entry comes from."""

import re
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Source:
    author: str
    year: int | None = None
    place: str = ""

    @classmethod
    def read(cls, text: str) -> "Source":
        """As in `Rossi 2008, part II`. Any other text is kept whole."""
        found = re.fullmatch(r"(.+?) ([1-9][0-9]{3})(?:, (.+))?", text)
        return cls(found[1], int(found[2]), found[3] or "") if found else cls(text)

    def part(self, number: str, topic: str) -> "Source":
        return replace(self, place=f"part {number}, {topic}")

    def __bool__(self) -> bool:
        return bool(self.author)

    def __str__(self) -> str:
        return (
            self.author + f" {self.year}" * bool(self.year) + f", {self.place}" * bool(self.place)
        )


ROSSI = Source("Rossi", 2008)
