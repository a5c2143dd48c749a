"""`theorems list` and `theorems show`"""

from __future__ import annotations

import textwrap
from dataclasses import asdict
from functools import partial
from textwrap import indent
from typing import TYPE_CHECKING, Annotated

import typer

from theorems.cli import terminal
from theorems.cli.terminal import refuse, say

if TYPE_CHECKING:
    from theorems.library import Theorem

fill = partial(textwrap.fill, break_on_hyphens=False)
_LISTED = ("id", "chapter", "title", "verdict", "scope", "missing", "assumes")


def list_entries(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="GROUP", help="Groups or chapters.")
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
    status = max(len(entry.status) for entry in entries)
    for entry in entries:
        if json:
            terminal.say_json({key: getattr(entry, key) for key in _LISTED})
            continue
        if entry.chapter != chapter:
            say("\n" * bool(chapter) + (chapter := entry.chapter))
        assuming = f" (assuming {', '.join(entry.assumes)})" * bool(entry.assumes)
        say(
            f"  {entry.id:<{width}}  {entry.status:<{status}}  {entry.title}{assuming}",
            entry.status,
        )
    if not json:
        if any(entry.missing for entry in entries):
            say("\nin part: not all of the result is checked; `theorems show ID` says what is not")
        say(f"\ngroups: {', '.join(library.GROUPS)}")


def show(id: terminal.Entry, axioms: terminal.Axioms = False, json: terminal.Json = False) -> None:
    """Show an entry with its algorithms and false variants, or an axiom or rule of the kernel."""
    from theorems import library
    from theorems.library.assumptions import on_record

    try:
        entry = library.get(id)
    except library.UnknownEntry as error:
        if id in library.GROUPS:
            refuse(f"{id} is a group: show one of {', '.join(library.GROUPS[id])}")
        if not _show_axiom(id, json):
            refuse(error)
        return
    if axioms:
        _show_axioms_of(entry, json)
        return
    false = [(variant.name, variant.teaches) for variant in entry.variants]
    false += [(e.checks, e.teaches) for e in entry.experiments if e.teaches]
    if json:
        keys = ("french", "summary", "text", "roles", "formula", "implemented_by", "example")
        fields = {key: getattr(entry, key) for key in (*_LISTED, *keys)} | asdict(entry.assumptions)
        variants = [{"name": name, "teaches": teaches} for name, teaches in false]
        terminal.say_json({**fields, "source": str(entry.source), "variants": variants})
        return
    say(f"{entry.title} ({entry.french})")
    assuming = f", assuming {', '.join(entry.assumes)}" * bool(entry.assumes)
    say(f"{entry.source}; recorded as {entry.status}{assuming}", entry.status)
    for name in entry.result_names:
        for line in on_record(name).lines:
            say(f"{name}: " * (len(entry.result_names) > 1) + line)
    if entry.missing:
        say(fill(f"Missing: {entry.missing}", 100))
    say(f"\n{fill(entry.summary, 100)}")
    headings = "The general statement, which is only cited", "What the verdict is about"
    if not entry.verdict.is_proof:
        headings = "", "Finite parts of it, which are only tested"
    texts = zip((*headings, ""), (entry.formula, entry.text.rstrip(), entry.example), strict=True)
    for heading, text in texts:
        if text:
            say(f"\n{heading}" * bool(heading and entry.formula) + f"\n{indent(text, '  ')}")
    if entry.implemented_by:
        say(f"\nImplemented by {', '.join(f'algorithms.{name}' for name in entry.implemented_by)}")
    checked = [(e.checks, e.monte_carlo) for e in entry.experiments if not e.teaches]
    _section(
        "Checked in finite cases", [(text, mc and f"Monte-Carlo: {mc}") for text, mc in checked]
    )
    _section(
        f"Runs against (try yours with: theorems verify {entry.id} --using ROLE=module:name)",
        [(library.ROLES[name].signature, library.ROLES[name].description) for name in entry.roles],
    )
    _section("False variants", false)
    _section("Errata (see: theorems errata)", [(e.id, e.correction) for e in entry.errata])
    _section("Gaps in the printed argument", [(gap.id, gap.note) for gap in entry.gaps])


def _show_axiom(name: str, json: bool) -> bool:
    from theorems.cli import axioms

    found = axioms.described(name)
    for item in found:
        if json:
            terminal.say_json(item)
        else:
            say(f"{item['id']}: {item['kind']} of `{item['theory']}`, taken without proof")
            say(f"\n{indent(item['text'], '  ')}")
    return bool(found)


def _show_axioms_of(entry: Theorem, json: bool) -> None:
    from theorems.api.verification import Plan, verify_all
    from theorems.checking.steps import Settings
    from theorems.checking.workers import shared_pool
    from theorems.cli import axioms

    (run,) = verify_all([entry], Plan(Settings(examples=1)), shared_pool())
    if not run.verdict.is_proof:
        refuse(f"{entry.id} is {run.status}: only a proof rests on axioms")
    names = sorted({name for block in run.derivation.blocks for name in block.axioms})
    if json:
        terminal.say_json({"id": entry.id, "axioms": names, "assumes": run.assumes})
        return
    say(f"{entry.id} is {run.status}, from", run.status)
    say("\n".join(axioms.lines(names, "  ")))
    if run.assumes:
        say(f"  unproved results: {', '.join(run.assumes)}")


def _section(title: str, items: list[tuple[str, str]]) -> None:
    if items:
        say(f"\n{title}")
    for head, body in items:
        say(fill(head, 100, initial_indent="  ", subsequent_indent="  "))
        if body:
            say(indent(fill(body, 94), " " * 6))


def errata(json: terminal.Json = False) -> None:
    """Show where the transcribed lectures are false, with each counterexample computed afresh."""
    from theorems.api import errata as api

    confirmed = True
    for found in api.errata():
        confirmed &= found.counterexample is not None
        if json:
            terminal.say_json(found.to_json())
            continue
        say(f"{found.verdict:<9}{found.id} ({found.source})", found.verdict)
        values = "; ".join(f"{k} = {v}" for k, v in (found.counterexample or {}).items())
        sides = f": left {found.left}, right {found.right}" * bool(found.left)
        rows = {
            "printed": found.printed,
            "take": found.setting,
            "false": found.claim,
            "at": (values or "no variable") + sides,
            "on paper": found.argued,
            "correct": f"{found.correction} (theorems show {found.entry})",
        }
        for label, text in rows.items():
            if text:
                say(fill(text, 100, initial_indent=f"{label:>17}  ", subsequent_indent=" " * 19))
        say()
    if not json:
        say(api.CAVEAT)
    raise typer.Exit(0 if confirmed else 1)
