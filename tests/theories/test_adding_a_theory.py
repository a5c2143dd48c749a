"""The example of docs/adding-a-theory.md, added to a copy of the package."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import theorems

PAGE = (Path(__file__).parents[2] / "docs" / "adding-a-theory.md").read_text(encoding="utf-8")


def test_one_new_folder_gives_the_verdicts_that_the_page_shows(tmp_path):
    shutil.copytree(Path(theorems.__file__).parent, tmp_path / "theorems")
    folder = tmp_path / "theorems" / "theories" / "hyperbolic"
    folder.mkdir()
    files = re.findall(r"^`([\w.]+)`:\n\n```\w+\n(.*?)^```$", PAGE, re.M | re.S)
    for name, text in [("__init__.py", ""), *files]:
        (folder / name).write_text(text, encoding="utf-8")
    rows = re.findall(r"^\| `(.*)` \| (proved|refuted) \|$", PAGE, re.M)
    blocks = (f"theorem row-{k}\n  claim {claim}\n" for k, (claim, _) in enumerate(rows))
    (tmp_path / "claims.thm").write_text("".join(blocks), encoding="utf-8")

    command = [sys.executable, "-m", "theorems", "check", "claims.thm", "--json"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    verdicts = [json.loads(line)["verdict"] for line in run.stdout.splitlines()]
    assert verdicts == [verdict for _, verdict in rows] and len(rows) == 4
