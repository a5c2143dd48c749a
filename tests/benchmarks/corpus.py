"""The files of tests/claims, as data."""

import json
from dataclasses import dataclass
from pathlib import Path

from theorems.notation import claim_text, read_block, read_blocks

CLAIMS = Path(__file__).parents[1] / "claims"


@dataclass(frozen=True)
class Claim:
    id: str
    text: str
    true: bool

    @property
    def statement(self):
        return read_block(self.text).statement


def read_claims(path):
    rows = map(json.loads, Path(path).read_text(encoding="utf-8").splitlines())
    return [
        Claim(row["id"], claim_text(row["claim"], row["given"], row["integers"]), row["true"])
        for row in rows
    ]


def read_derivations(path, true):
    """The blocks whose header says `expect: proved`, or else all the others."""
    blocks = read_blocks(Path(path).read_text(encoding="utf-8"))
    return [b for b in blocks if ("expect: proved" in b.source.partition("\n")[0]) == true]
