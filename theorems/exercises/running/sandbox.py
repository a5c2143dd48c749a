"""A bubblewrap sandbox that holds Python, a few packages, and nothing else."""

import os
import shutil
import site
import sys
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from theorems.exercises.running import guest
from theorems.exercises.running.host import Launcher, NoStart, OutOfTime, Stopped, package_paths

NOBODY = 65534
SCRATCH_BYTES = 16 << 20
_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64")
# Under any other name, Hypothesis would take them for the student's, and draw their constants.
_PACKAGES = "/site-packages"


class NoSandbox(RuntimeError):
    """Student code cannot be confined here. The message says why."""


def sandbox(private: Iterable[Path] = ()) -> Launcher:
    """A launcher that has been tried. `private` paths stay hidden wherever they lie."""
    if sys.platform != "linux":
        raise NoSandbox("bubblewrap runs only on Linux")
    program = shutil.which("bwrap")
    if program is None:
        raise NoSandbox("bubblewrap (bwrap) is not installed")
    python = str(Path(sys.executable).resolve())
    # Root ignores the limit on processes, even in a user namespace, so the guest gives it up.
    is_root = os.geteuid() == 0
    rights = "--cap-add CAP_SETUID --cap-add CAP_SETGID" if is_root else "--unshare-user"
    command = [
        program,
        *"--unshare-net --unshare-pid --unshare-ipc --unshare-uts --unshare-cgroup-try".split(),
        *f"--die-with-parent --new-session --cap-drop ALL {rights}".split(),
        *f"--perms 1777 --size {SCRATCH_BYTES} --tmpfs /tmp --chdir /tmp".split(),
        *_mounts(python, private),
        *"--dev /dev --remount-ro /dev --remount-ro /".split(),
        *(python, "-SB", "/guest.py"),
    ]
    return tried(Launcher(tuple(command), (_PACKAGES,), NOBODY if is_root else None))


@cache
def for_own_code() -> Launcher:
    """The sandbox where there is one, so that code meets what it will meet in grading."""
    try:
        return sandbox()
    except NoSandbox:
        return Launcher()


def tried(launcher: Launcher) -> Launcher:
    """A launcher that cannot run a right answer would give every student a zero."""
    source = "import decimal\ndef echo(x): return x"
    try:
        with launcher.running("echo.py", source, "echo", seconds=20) as running:
            running.call(0)
    except (NoStart, OutOfTime, Stopped, OSError) as error:
        raise NoSandbox(f"a trial run failed: {error}") from None
    return launcher


def _mounts(python: str, private: Iterable[Path]) -> list[str]:
    prefix = Path(sys.base_prefix)
    wanted = [*map(Path, _LIBRARIES), prefix / "lib", prefix / sys.platlibdir]
    wanted += [path.resolve() for path in wanted]
    shown = [path for path in dict.fromkeys(wanted) if path.is_dir()]
    binds = {path: path for path in (*shown, Path(python), Path("/etc/ld.so.cache"))}
    for package in package_paths():
        for path in (package, package.with_name(f"{package.name}.libs")):
            binds[Path(_PACKAGES, path.name)] = path
    binds[Path("/guest.py")] = Path(guest.__file__)
    options = []
    for inside, outside in binds.items():
        # Left to itself, bubblewrap may make parents that only root can enter.
        options += ["--dir", str(inside.parent), "--ro-bind-try", str(outside), str(inside)]
    own = (find_spec(name) for name in ("theorems", "algorithms"))
    hidden = [Path(spec.origin).parent for spec in own if spec and spec.origin]
    hidden += [*map(Path, site.getsitepackages([sys.base_prefix, sys.prefix])), *private]
    real = {path.resolve() for path in hidden if path.exists()}
    for path in sorted(path for path in real if real.isdisjoint(path.parents)):
        for root in (root for root in shown if path.is_relative_to(root.resolve())):
            place = str(root / path.relative_to(root.resolve()))
            empty = (
                ["--tmpfs", place, "--remount-ro"] if path.is_dir() else ["--ro-bind", os.devnull]
            )
            options += [*empty, place]
    return options
