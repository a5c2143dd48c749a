"""Put a finished site into a folder that may hold other people's files.

A manifest lists what was written, with digests. Only a file that still matches is replaced or
removed.
"""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from theorems.site import SiteError

MANIFEST = ".theorems-site.json"
Manifest = dict[str, list[str]]


def require_room(out: Path, names: Iterable[str] = ("index.html",)) -> None:
    """Refuse if writing these files would overwrite anything that is not ours."""
    blocking = next(folder for folder in (out, *out.absolute().parents) if _exists(folder))
    if not blocking.is_dir():
        raise SiteError(f"{blocking} is not a folder: name a new folder for the site")
    manifest = _read_manifest(out)
    taken = sorted({str(path) for name in names if (path := _in_the_way(out, name, manifest))})
    if taken:
        shown = ", ".join(taken[:3]) + f" and {len(taken) - 3} more" * (len(taken) > 3)
        raise SiteError(
            f"the site would overwrite {shown}, which this command did not write or which has"
            " been edited since: move that away, or name another folder"
        )


def publish(site: Path, out: Path) -> None:
    """Make `out` hold the files of `site`. On any error, it is left as it was."""
    files = sorted(path for path in site.rglob("*") if path.is_file())
    new = {path.relative_to(site).as_posix(): [_digest(path)] for path in files}
    require_room(out, new)
    old = _read_manifest(out)
    stale = [
        name for name in old if name not in new and _exists(out / name) and _is_ours(out, name, old)
    ]
    out.mkdir(parents=True, exist_ok=True)
    # Inside `out`, so that every move below is a rename on one file system.
    with TemporaryDirectory(prefix=".theorems-", dir=out) as scratch:
        staged, kept = Path(scratch, "new"), Path(scratch, "old")
        shutil.copytree(site, staged, copy_function=shutil.copyfile)
        # If the process is killed, the next run must know both generations for its own.
        both = {name: sorted({*old.get(name, ()), *new.get(name, ())}) for name in old | new}
        _stage_manifest(both, staged).replace(out / MANIFEST)
        moves = [(out / name, kept / name) for name in stale]
        for name in new:
            moves += [(out / name, kept / name)] * _exists(out / name)
            moves.append((staged / name, out / name))
        _stage_manifest(new, staged)
        try:
            _move_all([*moves, (staged / MANIFEST, out / MANIFEST)])
        except BaseException:
            _stage_manifest(old, staged).replace(out / MANIFEST)
            raise
    for name in stale:
        for folder in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):  # It still holds something.
                (out / folder).rmdir()


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    begun: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.replace(source)
        raise


def _in_the_way(out: Path, name: str, manifest: Manifest) -> Path | None:
    for folder in reversed(PurePosixPath(name).parents[:-1]):
        path = out / folder
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            return path
    path = out / name
    if not _exists(path):
        return None
    is_unchanged = (
        not path.is_symlink() and path.is_file() and _digest(path) in manifest.get(name, ())
    )
    return None if is_unchanged else path


def _is_ours(out: Path, name: str, manifest: Manifest) -> bool:
    is_inside = (out / name).resolve().is_relative_to(out.resolve())
    return is_inside and not _in_the_way(out, name, manifest)


def _exists(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _read_manifest(out: Path) -> Manifest:
    path = out / MANIFEST
    if not _exists(path):
        return {}
    try:
        return {
            name: list(digests) for name, digests in json.loads(path.read_bytes())["files"].items()
        }
    except (ValueError, LookupError, TypeError, AttributeError):
        raise SiteError(
            f"{path} is damaged, so the site's files cannot be told from yours: name another folder"
        ) from None


def _stage_manifest(manifest: Manifest, staged: Path) -> Path:
    (staged / MANIFEST).write_text(json.dumps({"files": manifest}, indent=0), encoding="utf-8")
    return staged / MANIFEST
