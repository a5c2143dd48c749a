"""The example of docs/adding-a-theory.md, added to a copy of the package."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import theorems

PAGE = (Path(__file__).parents[2] / "docs" / "adding-a-theory.md").read_text(encoding="utf-8")
THROUGH_SYMPY = """
from theorems.notation import read_block
from theorems.symbolic import from_sympy, to_sympy
from theorems.terms.latex import to_latex

term = read_block("claim average(asinh(x*i), i in 1..3) >= 0").statement.conclusions[0].args[0]
print(term, to_latex(term), to_sympy(term), from_sympy(to_sympy(term)), sep="\\n")
"""


def test_one_new_folder_gives_the_verdicts_that_the_page_shows(tmp_path):
    shutil.copytree(Path(theorems.__file__).parent, tmp_path / "theorems")
    folder = tmp_path / "theorems" / "theories" / "hyperbolic"
    folder.mkdir()
    files = re.findall(r"^`([\w.]+)`:\n\n```\w+\n(.*?)^```$", PAGE, re.M | re.S)
    for name, text in [("__init__.py", ""), *files]:
        (folder / name).write_text(text, encoding="utf-8")
    rows = re.findall(r"^\| `(.*)` \| (proved|refuted|undefined) \|$", PAGE, re.M)
    blocks = (f"theorem row-{k}\n  claim {claim}\n" for k, (claim, _) in enumerate(rows))
    (tmp_path / "claims.thm").write_text("".join(blocks), encoding="utf-8")

    command = [sys.executable, "-m", "theorems", "check", "claims.thm", "--json"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    verdicts = [json.loads(line)["verdict"] for line in run.stdout.splitlines()]
    assert verdicts == [verdict for _, verdict in rows] and len(rows) == 8

    run = subprocess.run(
        [sys.executable, "-c", THROUGH_SYMPY], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert run.stdout.splitlines() == [
        "average(asinh(x*i), i, 1, 3)",
        r"\operatorname*{average}_{i=1}^{3} \operatorname{arsinh}(x i)",
        "average(asinh(_i*x), _i in 1..3)",
        "average(asinh(x*i), i, 1, 3)",
    ], run.stderr
