"""The counterexamples that the search has found to the library's false variants.

Nothing here is trusted: each is judged again, and a variant that has none is searched for.
`python -m theorems.library.storing` brings them up to date.
"""

import hashlib
import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from theorems.checking import worlds
from theorems.checking.confirmation import judged
from theorems.evaluation.judgement import Status
from theorems.evaluation.world import Rule, World
from theorems.library.case import describe
from theorems.library.stored import FOLDER
from theorems.terms.statement import Statement
from theorems.terms.text import statement_lines

_PATH = FOLDER / "witnesses.json"


def key(id: str, statement: Statement) -> str:
    text = "\n".join(statement_lines(statement))
    return f"{id} {hashlib.sha256(text.encode()).hexdigest()[:16]}"


def find(id: str, statement: Statement) -> World | None:
    """The stored world, if the statement fails in it."""
    with suppress(ValueError, LookupError):
        world = _unpack(*_record()[key(id, statement)])
        if judged(statement, world).status == Status.FAILS:
            return world
    return None


def pack(statement: Statement, world: World) -> object:
    """None unless the world that is read back is judged and described as this one is."""
    noted, picks = worlds.noting_picks(world)
    judgement = judged(statement, noted)
    learners = {k: v.description for k, v in world.values.items() if isinstance(v, Rule)}
    with suppress(ValueError):
        data = json.loads(json.dumps([worlds.pack(world, picks), learners]))
        again = _unpack(*data)
        is_alike = describe(statement, again) == describe(statement, world)
        if is_alike and judged(statement, again) == judgement:
            return data
    return None


def save(found: Mapping[str, object], entries: Collection[str] | None = None) -> None:
    """With `entries`, the counterexamples of the others are kept."""
    if entries is not None:
        found = {**{k: v for k, v in _record().items() if k.split()[0] not in entries}, **found}
    compact = json.JSONEncoder(separators=(",", ":")).encode
    lines = (f"{compact(name)}:{compact(data)}" for name, data in sorted(found.items()))
    _PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def _unpack(data: object, learners: Mapping[str, str]) -> World:
    world = worlds.unpack(data)
    rules = {k: v for k, v in world.values.items() if isinstance(v, Rule)}
    described = {k: replace(rule, description=learners[k]) for k, rule in rules.items()}
    return replace(world, values={**world.values, **described})


@cache
def _record() -> Mapping[str, Any]:
    record: dict[str, Any] = json.loads(_PATH.read_text(encoding="utf-8"))
    return record
