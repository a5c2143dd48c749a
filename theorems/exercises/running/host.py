"""The checker's end of a student's process: it sends arguments, and reads values under limits."""

from __future__ import annotations

import json
import math
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any, cast

from theorems.exercises.running import guest

OUTPUT_BYTES = 1_000_000
_REPLY_BYTES = 200_000
_SHOWN_BYTES = 300
# Time on the clock for each second of processor time, on a first try and on a second.
PATIENCE = 3, 9
_CLOSE_SECONDS = 3
_START_SECONDS = 60
_ENVIRONMENT = {
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    **dict.fromkeys(("PYTHONUTF8", "PYTHONUNBUFFERED", "PYTHONSAFEPATH"), "1"),
    "PYTHONHASHSEED": "0",
}


class Stopped(BaseException):
    """The student's code gave no value. Not an Exception, so that no search tries to shrink it."""


class Failed(Stopped):
    """An assertion of the student's failed."""


class OutOfTime(BaseException):
    """The clock or the system ended the code, which a busy machine may explain."""


class NoStart(RuntimeError):
    """The process ended before it reached the student's code."""


def package_paths() -> list[Path]:
    specs = (find_spec(name) for name in (*guest.PACKAGES, *guest.NEEDED))
    origins = [Path(spec.origin) for spec in specs if spec and spec.origin]
    return [path.parent if path.stem == "__init__" else path for path in origins]


@dataclass(frozen=True)
class Launcher:
    """How to start the guest. By default it has limits, but all the rights of its caller."""

    command: tuple[str, ...] = (sys.executable, "-SB", guest.__file__)
    path: tuple[str, ...] = ()
    user: int | None = None
    patience: int = PATIENCE[0]

    def more_patient(self) -> Launcher:
        return replace(self, patience=PATIENCE[1])

    @contextmanager
    def running(
        self, file: str, source: str, function: str, seconds: int, examples: int = 0
    ) -> Iterator[Guest]:
        """The student's file, loaded. A property has `examples`. Raises Stopped or OutOfTime."""
        # In our own order, so that the guest finds the same copy of each.
        folders = dict.fromkeys(str(package.parent) for package in package_paths())
        path = self.path or sorted(folders, key=lambda folder: [*sys.path, folder].index(folder))
        options = json.dumps({"path": path, "user": self.user, "seconds": seconds})
        # Python does not start on Windows without this one.
        inherited = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            subprocess.Popen(
                [*self.command, options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=_ENVIRONMENT | inherited,
                start_new_session=True,
            ) as process,
        ):
            if self.user is not None:
                os.chown(folder, self.user, self.user)
            running = Guest(process, seconds, self.patience * seconds)
            try:
                running.load([file, source, function, examples])
                yield running
            finally:
                running.close()


class Guest:
    def __init__(self, process: subprocess.Popen[bytes], seconds: int, clock_seconds: int):
        self.process, self.seconds, self.clock_seconds = process, seconds, clock_seconds
        self.requests, self.replies, self.output = (
            cast(IO[bytes], pipe) for pipe in (process.stdin, process.stdout, process.stderr)
        )
        self.waiting, self.deadline = float(_START_SECONDS), math.inf
        self.late = f"gave no answer within {clock_seconds} s on the clock"
        self.closed = threading.Event()
        self.limit_met = ""
        self.printed = b""
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def load(self, request: list[Any]) -> None:
        try:
            self.exchange(request)
        except (Stopped, OutOfTime):
            self.close()
            raise NoStart(self.printed.decode(errors="replace").strip()) from None
        self.waiting = self.clock_seconds
        self.exchange()

    def call(self, *args: Any) -> Any:
        return self.exchange(args)[1]

    def exchange(self, *messages: Any) -> tuple[str, Any]:
        """Send these, and wait for the next reply."""
        lines = b"".join(json.dumps(guest.encode(item)).encode() + b"\n" for item in messages)
        self.deadline = time.monotonic() + self.waiting
        try:
            with suppress(OSError):
                self.requests.write(lines)
                self.requests.flush()
            line = self.replies.readline(_REPLY_BYTES)
            if not line:
                raise self._ending(self.process.wait())
        finally:
            # The checker's own time, between calls, is not the student's.
            self.waiting, self.deadline = self.deadline - time.monotonic(), math.inf
        if self.limit_met:
            raise self._ending(0)
        try:
            kind, value = guest.decode(json.loads(line))
        except (ValueError, TypeError, RecursionError):
            raise Stopped("gave something too large, or not a value") from None
        if kind in ("error", "failed"):
            raise (Failed if kind == "failed" else Stopped)(f"raised {str(value)[:700]}")
        return str(kind), value

    def _ending(self, code: int) -> BaseException:
        if self.limit_met:
            return (OutOfTime if self.limit_met == self.late else Stopped)(self.limit_met)
        if sys.platform != "win32":
            # A sandbox reports the signal as a shell does.
            if signal.SIGXCPU in (-code, code - 128):
                return Stopped(f"gave no answer within {self.seconds} s of processor time")
            if signal.SIGKILL in (-code, code - 128):
                return OutOfTime("was killed by the system")
        return Stopped(f"ended Python with exit code {code}")

    def close(self) -> None:
        self.closed.set()
        self._kill("")
        with suppress(OSError):
            self.requests.close()
        self.listener.join(_CLOSE_SECONDS)

    def _watch(self) -> None:
        while not self.closed.wait(0.1):
            if time.monotonic() > self.deadline:
                self._kill(self.late)

    def _listen(self) -> None:
        total = 0
        with suppress(OSError, ValueError):
            while chunk := os.read(self.output.fileno(), 1 << 16):
                total += len(chunk)
                self.printed += chunk[: _SHOWN_BYTES - len(self.printed)]
                if total > OUTPUT_BYTES:
                    self._kill(f"printed more than {OUTPUT_BYTES // 10**6} MB")
                    return

    def _kill(self, why: str) -> None:
        self.limit_met = self.limit_met or why
        if self.process.returncode is not None:
            return
        with suppress(OSError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
