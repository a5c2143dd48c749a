"""Arguments and terminal output. Each command imports what it needs, so `--help` is quick."""

import io
import sys

import typer

from theorems.cli import (
    analyzing,
    browsing,
    calculating,
    checking,
    documenting,
    exercising,
    replaying,
    verifying,
)

app = typer.Typer(
    help="Check derivations and test the theorems of statistical learning theory.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
# A claim may start with a minus sign.
app.command(context_settings={"ignore_unknown_options": True})(checking.check)
app.command()(replaying.replay)
app.command()(verifying.verify)
app.command("list")(browsing.list_entries)
app.command()(browsing.show)
app.command()(browsing.errata)
app.command()(calculating.bound)
app.command(context_settings={"ignore_unknown_options": True})(analyzing.loss)
app.command()(documenting.docs)
app.add_typer(exercising.app, name="exercises")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="theorems")
