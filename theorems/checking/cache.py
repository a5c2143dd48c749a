"""A folder of entries by key: private, bounded, and shared by runs that know nothing of each other.

A folder that cannot be read or written is an empty one.
"""

from __future__ import annotations

import os
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# Each part of the folder has its share of the room, so making room reads only one of them.
_PARTS, _PART_BYTES = 64, 2_000_000
_LEAST_BYTES = 4096  # what a file takes on a disk
_OURS = re.compile(r"[0-9a-f]{64}(\.[0-9]+-[0-9]+)?")


def user_cache() -> Cache | None:
    """None if the environment turns it off."""
    if os.environ.get("THEOREMS_NO_CACHE", "") not in ("", "0"):
        return None
    if folder := os.environ.get("THEOREMS_CACHE_DIR"):
        return Cache(Path(os.path.abspath(os.path.expanduser(folder))))
    from platformdirs import user_cache_path

    path = user_cache_path("learning-theorems", appauthor=False)
    # For a user without a home, it would be a folder `~` in the current one.
    return Cache(path) if path.is_absolute() else None


@dataclass(frozen=True)
class Cache:
    """A key is a SHA-256 digest in hexadecimal."""

    folder: Path

    def get(self, key: str) -> bytes:
        """Empty if there is no such entry."""
        path, data = self._path(key), b""
        with suppress(OSError):
            if _is_private(path.parent) and path.is_file():
                with path.open("rb") as file:
                    data = file.read(_PART_BYTES)
                os.utime(path)
        return data

    def put(self, key: str, data: bytes) -> None:
        """The entry appears whole or not at all. Those that were used longest ago make room."""
        path = self._path(key)
        draft = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        with suppress(OSError):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            path.parent.mkdir(0o700, exist_ok=True)
            if len(data) > _PART_BYTES or not _is_private(path.parent):
                return
            _shrink(path.parent, _PART_BYTES - max(len(data), _LEAST_BYTES))
            try:
                with open(draft, "xb", opener=lambda at, flags: os.open(at, flags, 0o600)) as file:
                    file.write(data)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self.folder / f"results-{int(key[:2], 16) % _PARTS:02}" / key


def _is_private(folder: Path) -> bool:
    """On Windows, a user's own folders are."""
    status = folder.lstat()
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)


def _shrink(folder: Path, most: int) -> None:
    files = []
    for name in filter(_OURS.fullmatch, os.listdir(folder)):
        with suppress(FileNotFoundError):
            status = os.lstat(os.path.join(folder, name))
            files.append((status.st_mtime_ns, max(status.st_size, _LEAST_BYTES), name))
    for _, size, name in sorted(files, reverse=True):
        if (most := most - size) < 0:
            (folder / name).unlink(missing_ok=True)
