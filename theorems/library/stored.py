"""The proofs that the search has found for the library, so that `verify` need only replay them.

Nothing here is trusted: the kernel checks each one, and a step that has none is searched for.
`python -m theorems.library.storing` brings them up to date.
"""

import json
import lzma
from collections.abc import Mapping
from pathlib import Path

from theorems.checking.tables import Tables

FOLDER = Path(__file__).parent / "stored_proofs"


def path_of(id: str) -> Path:
    return FOLDER / f"{id.partition('/')[0]}.json.xz"


def load(id: str) -> dict[str, Tables]:
    """An entry's proofs, each under the key of its task."""
    path = path_of(id)
    return dict(json.loads(lzma.decompress(path.read_bytes()))) if path.exists() else {}


def save(id: str, proofs: Mapping[str, Tables]) -> None:
    text = json.dumps(proofs, separators=(",", ":"), sort_keys=True)
    path_of(id).write_bytes(lzma.compress(text.encode()))
