"""The commands. Each imports what it needs when it runs, so `--help` is quick."""

from typing import Annotated

import typer

from theorems.cli import (
    analyzing,
    browsing,
    calculating,
    checking,
    documenting,
    exercising,
    replaying,
    upgrading,
    verifying,
)

app = typer.Typer(
    help="Check derivations and test the theorems of statistical learning theory.",
    epilog='To begin: theorems check "log(1 + x) <= x" --given "x > -1"',
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"learning-theorems {version('learning-theorems')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


# A formula may start with a minus sign.
_FORMULAS = {"ignore_unknown_options": True}
for name, command, purpose in (
    ("check", checking.check, "Prove or refute a claim, or the derivations in files."),
    ("replay", replaying.replay, "Check a certificate with the kernel alone."),
    ("upgrade", upgrading.upgrade, "Rewrite what is now refused in files of version 0.1.0."),
    ("verify", verifying.verify, "Run a library's proofs and property tests."),
    ("list", browsing.list_entries, "List a library's entries."),
    ("show", browsing.show, "Show an entry of a library, or an axiom."),
    ("errata", browsing.errata, "Show where the transcribed lectures are false."),
    ("bound", calculating.bound, "Compute a bound, or solve it for the sample size."),
    ("loss", analyzing.loss, "Say whether a margin loss is convex and calibrated."),
    ("docs", documenting.docs, "Write a site of the library, or of your own files."),
):
    settings = _FORMULAS if name in ("check", "loss") else None
    app.command(name, short_help=purpose, context_settings=settings)(command)
app.add_typer(exercising.app, name="exercises", short_help="Hand out, check and mark exercises.")
