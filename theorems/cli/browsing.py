"""`theorems list` and `theorems show`"""

from textwrap import fill, indent
from typing import Annotated

import typer

from theorems.cli import terminal
from theorems.cli.terminal import refuse, say


def list_entries(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[GROUP ...]", help="Groups or chapters.")
    ] = None,
    json: terminal.Json = False,
) -> None:
    """List the library's entries, with their recorded verdicts."""
    from theorems import library

    try:
        entries = library.select(names or ())
    except library.UnknownEntry as error:
        refuse(error)
    width, chapter = max(len(entry.id) for entry in entries), ""
    for entry in entries:
        if json:
            keys = ("id", "chapter", "title", "verdict")
            terminal.say_json({key: getattr(entry, key) for key in keys})
            continue
        if entry.chapter != chapter:
            say("\n" * bool(chapter) + (chapter := entry.chapter))
        say(f"  {entry.id:<{width}}  {entry.verdict:<11} {entry.title}", entry.verdict)
    if not json:
        say(f"\ngroups: {', '.join(library.GROUPS)}")


def show(id: Annotated[str, typer.Argument(metavar="ID")], json: terminal.Json = False) -> None:
    """Show an entry: its statement, the algorithms that it runs against, and its false variants."""
    from theorems import library

    try:
        entry = library.get(id)
    except library.UnknownEntry as error:
        if id in library.GROUPS:
            refuse(f"{id} is a group: show one of {', '.join(library.GROUPS[id])}")
        refuse(error)
    if json:
        keys = ("id", "chapter", "title", "french", "summary", "verdict", "text", "roles")
        variants = [{"name": v.name, "teaches": v.teaches} for v in entry.variants]
        fields = {key: getattr(entry, key) for key in keys}
        terminal.say_json({**fields, "source": str(entry.source), "variants": variants})
        return
    say(f"{entry.title} ({entry.french})")
    say(f"{entry.source}; recorded as {entry.verdict}", entry.verdict)
    say(f"\n{fill(entry.summary, 100)}\n\n{indent(entry.text.rstrip(), '  ')}")
    if entry.roles:
        say(f"\nRuns against (try yours with: theorems verify {entry.id} --using ROLE=module:name)")
        for role in (library.ROLES[name] for name in entry.roles):
            say(f"  {role.signature}\n      {role.description}")
    if entry.variants:
        say("\nFalse variants")
        for variant in entry.variants:
            say(f"  {variant.name}\n      {variant.teaches}")
