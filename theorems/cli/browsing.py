"""`theorems list` and `theorems show`"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from textwrap import indent
from typing import TYPE_CHECKING

import click
from click.exceptions import Exit

from theorems.cli import terminal
from theorems.cli.inputs import opened, prefix
from theorems.cli.progress import with_progress
from theorems.cli.terminal import refuse, say

if TYPE_CHECKING:
    from theorems.api.verification import Verification
    from theorems.library import Theorem

fill = partial(textwrap.fill, break_on_hyphens=False)


@click.command()
@terminal.ENTRIES
@terminal.JSON
def list_entries(words: Sequence[str], json: bool) -> None:
    """List a library's entries. Built-in verdicts are the recorded ones, and yours are checked.

    A NAME is an entry, a group or a chapter. PATH is your own .thm file or folder: without it,
    the library is the built-in one.
    """
    with opened(words) as (library, names):
        entries = library.select(names)
        rows = list(zip(entries, _verdicts(entries, json), strict=True))
    width, chapter = max(len(entry.id) for entry in entries), ""
    status = max(len(known.status) for _, known in rows)
    for entry, known in rows:
        if json:
            terminal.say_json(_listed(entry, known))
            continue
        if entry.chapter != chapter:
            say("\n" * bool(chapter) + (chapter := entry.chapter))
        title = entry.title * (entry.title != entry.id)
        title += f" (assuming {', '.join(known.assumes)})" * bool(known.assumes)
        say(f"  {entry.id:<{width}}  {known.status:<{status}}  {title}".rstrip(), known.status)
    if not json:
        if any(entry.missing for entry in entries):
            command = f"theorems show{prefix(words)} ID"
            say(f"\nin part: not all of the result is checked; `{command}` says what is not")
        if library.groups:
            say(f"\ngroups: {', '.join(library.groups)}")


def _verdicts(entries: Sequence[Theorem], json: bool) -> Iterable[Theorem | Verification]:
    if entries[0].is_recorded:
        return entries  # The checker is slow to import.
    from theorems.api.verification import verdicts_of

    return with_progress(verdicts_of(entries), len(entries), "checking", json)


def _listed(entry: Theorem, known: Theorem | Verification) -> dict[str, object]:
    names = {"id": entry.id, "chapter": entry.chapter, "title": entry.title}
    return names | {key: getattr(known, key) for key in ("verdict", "scope", "missing", "assumes")}


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="[PATH] ID")
@terminal.AXIOMS
@click.option("--python", is_flag=True, help="Print a program that builds it in sympy.")
@terminal.JSON
def show(words: Sequence[str], axioms: bool, python: bool, json: bool) -> None:
    """Show an entry with its algorithms and false variants, or an axiom or rule of the kernel.

    PATH is your own .thm file or folder. Without it, the library is the built-in one.
    """
    from theorems.library import UnknownEntry

    if axioms and python:
        refuse("give --axioms or --python, not both")
    with opened(words) as (library, names):
        if len(names) != 1:
            refuse(f"name one entry: `theorems list{prefix(words)}` shows them")
        try:
            entry = library.get(names[0])
        except UnknownEntry:
            if names[0] in library.groups:
                refuse(f"{names[0]} is a group: show one of {', '.join(library.groups[names[0]])}")
            if not python and _show_axiom(names[0], json):
                return
            raise
        if axioms:
            _show_axioms_of(entry, json)
        elif python:
            _show_program(entry, json)
        else:
            (known,) = _verdicts([entry], json)
            _show_entry(entry, known, prefix(words), json)


def _show_entry(entry: Theorem, known: Theorem | Verification, library: str, json: bool) -> None:
    from theorems.library import ROLES, Theorem
    from theorems.library.assumptions import Assumptions, on_record

    false = [(variant.name, variant.teaches) for variant in entry.variants]
    false += [(e.checks, e.teaches) for e in entry.experiments if e.teaches]
    if json:
        keys = ("french", "summary", "text", "roles", "formula", "implemented_by", "example")
        fields = _listed(entry, known) | {key: getattr(entry, key) for key in keys}
        variants = [{"name": name, "teaches": teaches} for name, teaches in false]
        fields |= asdict(known.assumptions)
        terminal.say_json({**fields, "source": str(entry.source), "variants": variants})
        return
    if isinstance(known, Theorem):
        how, problem, means = "recorded as ", "", {n: on_record(n) for n in entry.result_names}
    else:
        how, problem = "", known.problem
        blocks = (block for block in known.derivation.blocks if block.name in entry.result_names)
        means = {block.name: Assumptions.of(block) for block in blocks}
    say(entry.title + f" ({entry.french})" * bool(entry.french))
    assuming = f", assuming {', '.join(known.assumes)}" * bool(known.assumes)
    source = f"{entry.source}; " * bool(str(entry.source))
    say(f"{source}{how}{known.status}{assuming}" + f": {problem}" * bool(problem), known.status)
    for name, assumed in means.items():
        for line in assumed.lines:
            say(f"{name}: " * (len(means) > 1) + line)
    if entry.missing:
        say(fill(f"Missing: {entry.missing}", 100))
    if entry.summary:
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
    command = f"theorems verify{library} {entry.id} --using ROLE=module:name"
    checked = [(e.checks, e.monte_carlo) for e in entry.experiments if not e.teaches]
    _section(
        "Checked in finite cases", [(text, mc and f"Monte-Carlo: {mc}") for text, mc in checked]
    )
    _section(
        f"Runs against (try yours with: {command})",
        [(ROLES[name].signature, ROLES[name].description) for name in entry.roles],
    )
    _section("False variants", false)
    corrections = [(erratum.id, erratum.correction) for erratum in entry.errata]
    _section(f"Errata (see: theorems errata{library})", corrections)
    _section("Gaps in the printed argument", [(gap.id, gap.note) for gap in entry.gaps])


def _show_program(entry: Theorem, json: bool) -> None:
    from theorems.library.entry import NotStated
    from theorems.symbolic import SympyError

    try:
        program = entry.python
    except (NotStated, SympyError) as error:
        refuse(error)
    if json:
        terminal.say_json({"id": entry.id, "python": program})
    else:
        say(program.rstrip())


def _show_axiom(name: str, json: bool) -> bool:
    from theorems.cli import axioms

    found = axioms.described(name)
    for item in found:
        if json:
            terminal.say_json(item)
        else:
            basis = "proved from the axioms" if item["kind"] == "lemma" else "taken without proof"
            say(f"{item['id']}: {item['kind']} of `{item['theory']}`, {basis}")
            say(f"\n{indent(item['text'], '  ')}")
    return bool(found)


def _show_axioms_of(entry: Theorem, json: bool) -> None:
    from theorems.api.verification import Plan, verify_all
    from theorems.checking.steps import Settings
    from theorems.checking.workers import shared_pool
    from theorems.cli import axioms

    (run,) = verify_all(
        [entry], Plan(Settings(examples=1 if entry.is_recorded else 100)), shared_pool()
    )
    if not run.verdict.is_proof:
        refuse(f"{entry.id} is {run.status}: only a proof rests on axioms")
    names = axioms.expanded(name for block in run.derivation.blocks for name in block.axioms)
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


@click.command()
@terminal.ENTRIES
@terminal.JSON
def errata(words: Sequence[str], json: bool) -> None:
    """Show where the transcribed lectures are false, with each counterexample computed afresh.

    A NAME is an entry, a group or a chapter. PATH is your own .thm file or folder: without it,
    the library is the built-in one.
    """
    from theorems.api import errata as api

    with opened(words) as (library, names):
        entries = library.select(names)
    confirmed = True
    for found in api.errata(entries):
        confirmed &= found.counterexample is not None
        if json:
            terminal.say_json(found.to_json())
            continue
        say(
            f"{found.verdict:<9}{found.id}" + f" ({found.source})" * bool(found.source),
            found.verdict,
        )
        values = "; ".join(f"{k} = {v}" for k, v in (found.counterexample or {}).items())
        sides = f": left {found.left}, right {found.right}" * bool(found.left)
        rows = {
            "printed": found.printed,
            "take": found.setting,
            "false": found.claim,
            "at": (values or "no variable") + sides,
            "on paper": found.argued,
            "correct": f"{found.correction} (theorems show{prefix(words)} {found.entry})",
        }
        for label, text in rows.items():
            if text:
                say(fill(text, 100, initial_indent=f"{label:>17}  ", subsequent_indent=" " * 19))
        say()
    if library.is_built_in and not json:
        say(api.CAVEAT)
    raise Exit(0 if confirmed else 1)
