"""A failure as a short test to paste. It holds its case as data, so it needs no Hypothesis."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pkgutil import resolve_name
from textwrap import indent
from typing import TYPE_CHECKING, Any

from theorems.checking.worlds import noting_picks
from theorems.evaluation.world import World
from theorems.library.catalog import shown
from theorems.library.python_source import PUBLIC, Writer, literal
from theorems.library.roles import BrokenContract
from theorems.library.trials import judged
from theorems.library.usage import Implementations, Usage, prepared
from theorems.terms.statement import Block

if TYPE_CHECKING:
    from theorems.library.entry import Theorem
    from theorems.library.shrinking import Run


class Reproducers:
    """`typed` has the `module:name` by which each of `using` was given, if it was."""

    def __init__(self, entry: Theorem, using: Implementations, typed: Mapping[str, str]):
        self.entry, self.using, self.typed = entry, using, typed

    def of_case(self, block: Block, world: World) -> str | None:
        """None if the world cannot be written down."""
        writer, (noted, picks) = Writer(), noting_picks(world)
        if picks:
            # Only the picks that lead to the failure are kept.
            with suppress(BrokenContract):
                judged(block.statement, prepared(self.entry, block, noted, Usage(self.using)))
        try:
            case = writer.world(world, picks)
        except ValueError:
            return None
        named = [f"block={literal(block.name)}"] * (block.name != self.entry.id)
        return self._test(writer, [f"case = {case}"], "retest", ["case", *named])

    def of_run(self, run: Run) -> str:
        draws = [f"draws={list(run.draws)}"] * bool(run.draws)
        checks = literal(run.experiment.checks)
        arguments = [checks, f"trials={run.trials}", f"seed={run.seed}", *draws]
        return self._test(Writer(), [], "rerun", arguments)

    def _test(self, writer: Writer, lines: list[str], function: str, arguments: list[str]) -> str:
        writer.imports[PUBLIC].add(function)
        missing: list[str] = []
        arguments = [literal(self.entry.id), *arguments]
        if (library := self.entry.library) and not library.is_built_in:
            is_saved = self.entry.path is not None and self.entry.path.is_file()
            path = literal(shown(library.path)) if is_saved else None
            missing += ["my_library"] * (path is None)
            arguments.append(f"library={path or 'my_library'}")
        roles = []
        for role, code in self.using.items():
            name = self.typed.get(role) or _name_of(code)
            missing += [f"my_{role}"] * (name is None)
            roles.append(f"{literal(role)}: {literal(name) if name else f'my_{role}'}")
        arguments += ["using={" + ", ".join(roles) + "}"] * bool(roles)
        call = f"{function}({', '.join(arguments)})"
        if len(call) > 90:
            call = f"{function}(\n" + "".join(f"    {each},\n" for each in arguments) + ")"
        head = [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(writer.imports.items())
        ]
        head += [f"\n# Define or import {' and '.join(missing)} here."] * bool(missing)
        title = re.sub("[^A-Za-z0-9]+", "_", self.entry.id)
        body = indent("\n".join([*lines, call]), "    ")
        return "\n".join(head) + f"\n\n\ndef test_{title}():\n{body}\n"


def _name_of(code: Callable[..., Any]) -> str | None:
    """The `module:name` by which another program finds it."""
    module = getattr(code, "__module__", "__main__")
    name = f"{module}:{getattr(code, '__qualname__', '')}"
    with suppress(ValueError, ImportError, AttributeError):
        if module != "__main__" and resolve_name(name) is code:
            return name
    return None
