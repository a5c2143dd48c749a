"""The commands. Only the one that runs is imported, and it imports what it needs as it does."""

from importlib import import_module

import click

# The module, the command in it, and its purpose.
_COMMANDS = {
    "check": ("checking", "check", "Prove or refute a claim, or the derivations in files."),
    "replay": ("replaying", "replay", "Check a certificate with the kernel alone."),
    "upgrade": ("upgrading", "upgrade", "Rewrite what is now refused in files of version 0.1.0."),
    "verify": ("verifying", "verify", "Run a library's proofs and property tests."),
    "list": ("browsing", "list_entries", "List a library's entries."),
    "show": ("browsing", "show", "Show an entry of a library, or an axiom."),
    "errata": ("browsing", "errata", "Show where the transcribed lectures are false."),
    "bound": ("calculating", "bound", "Compute a bound, or solve it for the sample size."),
    "loss": ("analyzing", "loss", "Say whether a margin loss is convex and calibrated."),
    "docs": ("documenting", "docs", "Write a site of the library, or of your own files."),
    "exercises": ("exercising", "group", "Hand out, check and mark exercises."),
}


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> object:
        """click would print "Aborted!" and exit with 1."""
        try:
            return super().invoke(context)
        except KeyboardInterrupt:
            context.exit(130)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            # With them all at hand, click suggests the nearest.
            for other in _COMMANDS:
                self.get_command(context, other)
            return None
        module, function, purpose = _COMMANDS[name]
        command: click.Command = getattr(import_module(f"theorems.cli.{module}"), function)
        command.short_help = purpose
        self.add_command(command, name)
        return command


@click.group(
    cls=_Commands,
    epilog='To begin: theorems check "log(1 + x) <= x" --given "x > -1"',
    context_settings={"show_default": True},
)
@click.version_option(package_name="learning-theorems", message="%(package)s %(version)s")
def app() -> None:
    """Check derivations and test the theorems of statistical learning theory."""
