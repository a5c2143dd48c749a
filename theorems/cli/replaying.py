"""`theorems replay`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from theorems.cli import terminal
from theorems.cli.terminal import say

if TYPE_CHECKING:
    from theorems.checking.replaying import Replayed, Unproved

_INDENT = " " * 12


def replay(
    certificate: Annotated[
        Path, typer.Argument(metavar="CERTIFICATE", help="Written by check --certificate.")
    ],
    json: terminal.Json = False,
    timeout: Annotated[
        float, typer.Option(min=0.01, max=86_400, metavar="SECONDS", help="The limit for the file.")
    ] = 600.0,
) -> None:
    """Check a certificate's proofs with the kernel alone, and print what they prove.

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
        raise typer.Exit(code)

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
    raise typer.Exit(code)
