"""`theorems replay`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click
from click.exceptions import Exit

from theorems.cli import terminal
from theorems.cli.terminal import say

if TYPE_CHECKING:
    from theorems.checking.replaying import Replayed, Unproved

_INDENT = " " * 12


@click.command()
@click.argument("certificate", type=Path)
@terminal.JSON
@terminal.timeout(600, "The limit for the file.")
def replay(certificate: Path, json: bool, timeout: float) -> None:
    """Check a certificate's proofs with the kernel alone, and print what they prove.

    CERTIFICATE is a file that `check --certificate` wrote.

    Exits with 2 if the file is unreadable, 1 if a proof is rejected, else 0.
    """
    from theorems.api.certificates import read_certificate
    from theorems.checking import replaying
    from theorems.checking.certificates import RejectedCertificate, UnreadableCertificate
    from theorems.library.results import Results

    def fail(verdict: str, error: Exception, code: int) -> NoReturn:
        if json:
            terminal.say_json({"verdict": verdict, "message": str(error)})
        else:
            say(f"{verdict:<11} {certificate}: {error}", verdict)
        raise Exit(code)

    results: Sequence[Replayed | Unproved]
    try:
        results, code = replaying.replay(read_certificate(certificate), Results(), timeout), 0
    except replaying.PartlyRejected as error:
        results, code = error.results, 1
    except UnreadableCertificate as error:
        fail("unreadable", error, 2)
    except RejectedCertificate as error:
        fail("rejected", error, 1)
    for result in results:
        if json:
            terminal.say_json(result.to_json())
        else:
            say(f"{result.verdict:<11} theorem {result.name}", result.verdict)
            for line in (*(f"  {line}" for line in result.statement), *result.remarks):
                say(_INDENT + line)
    raise Exit(code)
