"""The lectures that the entries come from."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Source:
    author: str
    year: int
    place: str = ""

    def part(self, number: str, topic: str) -> "Source":
        return replace(self, place=f"part {number}, {topic}")

    def on(self, topic: str) -> "Source":
        """For a lecture without parts."""
        return replace(self, place=topic)

    def __str__(self) -> str:
        return f"{self.author} {self.year}" + (f", {self.place}" if self.place else "")


ROSSI = Source("Rossi", 2008)
KADRI = Source("Kadri", 2019)
