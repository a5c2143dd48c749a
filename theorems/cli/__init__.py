"""Arguments and terminal output."""

import gc
import io
import os
import signal
import sys

# Imports make many objects and no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    """Ctrl-C or `kill` unwinds the command, which ends its workers and removes its drafts."""
    received: list[int] = []

    def unwind(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    def leave() -> None:
        if received:
            os._exit(128 + received[0])

    def unraisable(event: "sys.UnraisableHookArgs") -> None:
        """Python drops an interrupt that lands in a finalizer."""
        leave()
        sys.__unraisablehook__(event)

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.unraisablehook = unraisable
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, unwind)
    _prepare_streams()
    try:
        from theorems.cli.commands import app

        app(prog_name="theorems")
    finally:
        # An import that is cut short may raise any error, and none of them is worth a traceback.
        leave()
        gc.freeze()  # Python would go through every object once more as it exits.


def _prepare_streams() -> None:
    # A worker's pipe must not take the number of a standard stream that the caller has closed.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
