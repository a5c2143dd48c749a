"""`theorems upgrade`"""

import os
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.exceptions import Exit

from theorems.cli import terminal
from theorems.cli.terminal import say


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...")
def upgrade(files: Sequence[Path]) -> None:
    """Rewrite what is now refused as ambiguous, so that it says what version 0.1.0 read.

    A FILE is a .thm, .tex, .md or .ipynb file.

    That may not be what you meant, so read the changes. A changed file is kept as FILE.bak.
    Exits with 2 if a file cannot be read or written, else 0.
    """
    from theorems.notation import NotationError

    failed = False
    for path in files:
        try:
            _upgrade(path)
        except (NotationError, OSError) as error:
            why = error.message if isinstance(error, NotationError) else error.strerror
            terminal.remark(f"{path} is left as it is: {why}")
            failed = True
    raise Exit(2 * failed)


def _upgrade(path: Path) -> None:
    from difflib import unified_diff

    from theorems.api.claims import read_file
    from theorems.notation import Unreadable
    from theorems.notation.documents import read_document, read_pieces
    from theorems.notation.documents.upgrade import upgrade_document
    from theorems.notation.sources import DOCUMENTS, read_text
    from theorems.notation.upgrade import upgrade_source

    read_text(path)  # It refuses what `check` would.
    old, suffix = path.read_bytes().decode(errors="surrogateescape"), path.suffix.lower()
    if suffix in DOCUMENTS:
        new = upgrade_document(old, read_pieces(path), is_notebook=suffix == ".ipynb")
    else:
        new = upgrade_source(old, keep_infinity=True)
    if new == old:
        say(f"{path}: nothing to upgrade")
    else:
        with terminal.uninterrupted():
            copy = _replace(path, new.encode(errors="surrogateescape"))
        say(f"{path}: upgraded; the original is {copy}")
        for line in list(unified_diff(old.splitlines(), new.splitlines(), n=0))[2:]:
            if not line.startswith("@@"):
                say(f"  {line[0]} {line[1:].strip()[:200]}")
    if suffix in DOCUMENTS:
        errors = [(e.file or path, e.error) for e in read_document(path) if e.error]
    else:
        errors = [(path, b.error) for b in read_file(path) if isinstance(b, Unreadable)]
    for file, error in errors:
        say(f"{file}:{error.line} is still unreadable: {error.message}")


def _replace(path: Path, content: bytes) -> Path:
    """Returns the copy of what was there. The file is never half written."""
    target = path.resolve()
    target.open("r+b").close()  # A file that is read-only stays so.
    names = (Path(f"{path}.bak{k if k > 1 else ''}") for k in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.write_bytes(content)
        shutil.copymode(target, draft)
        copy.touch(mode=0o600, exist_ok=False)
        shutil.copy2(target, copy)
        draft.replace(target)
    return copy
