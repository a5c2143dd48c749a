"""The text of a statement: taken from the library or a file, edited, and parted from its proof."""

import re
from collections.abc import Sequence
from functools import cached_property
from graphlib import TopologicalSorter
from os import PathLike
from pathlib import Path

from theorems import library
from theorems.api.claims import read_file
from theorems.checking.counterexamples import quick_search
from theorems.checking.proving import Attempt, Task
from theorems.evaluation.world import World
from theorems.exercises.exercise import Refusal, tidy
from theorems.library.entry import definitions_for
from theorems.notation import Unreadable, read_block
from theorems.notation.upgrade import upgrade_source
from theorems.outline import KEYWORDS, outline
from theorems.prover import Effort
from theorems.prover.limits import WORK_PER_SECOND
from theorems.refuter import Case
from theorems.refuter.sentences import point_and_clauses
from theorems.terms.statement import Block, Statement
from theorems.terms.term import FALSE, Term
from theorems.terms.text import statement_lines

_LINE_START = re.compile(rf"^(?=[ \t]*(?:theorem|definition|{'|'.join(KEYWORDS)})\b)", re.MULTILINE)
VACUOUS = "its hypotheses contradict each other, so any answer would be proved"
_HINT = re.compile(r"\s+by .*")


class OwnText(str):
    """A block of a teacher's file or folder, which leads back to its entry there."""

    name: str
    path: Path

    @cached_property
    def entry(self) -> library.Theorem:
        return library.load(self.path).get(self.name)


def theorem(name: str, file: str | PathLike[str] | None = None) -> str:
    """The block of this name, with its proof, from the library, a `.thm` file or a folder."""
    if file is None:
        return library.get(name).main.standalone
    is_folder = Path(file).is_dir()
    text = OwnText(library.load(file).get(name).main.standalone if is_folder else _in(file, name))
    text.name, text.path = name, Path(file).resolve()
    return text


def with_definitions(statement: str, file: str | PathLike[str] | None = None) -> str:
    """The statement, below the definitions that it uses from the library, a file or a folder."""
    texts = (library.BUILT_IN if file is None else library.load(file)).texts
    parts = {path: outline(text) for path, text in texts.items()}
    imports = {path: filter(None, [p.imported_from(path) for p in parts[path]]) for path in parts}
    in_order = (part for path in TopologicalSorter(imports).static_order() for part in parts[path])
    definitions = [part for part in in_order if part.kind == "definition"]
    return "\n".join([*definitions_for(statement, definitions), tidy(statement)])


def _in(file: str | PathLike[str], name: str) -> str:
    """The file's other blocks may be unfinished."""
    names = []
    for block in read_file(Path(file)):
        if isinstance(block, Unreadable) and block.name in (name, Path(file).stem):
            raise Refusal(f"{file}, {block.error}")
        if block.name == name:
            return block.standalone if isinstance(block, Block) else block.source
        names.append(block.name)
    raise Refusal(f"{file} has no theorem {name}: it has {', '.join(names)}")


def edited(text: str, old: str, new: str = "") -> str:
    """The statement with `new` for `old`, or without the hypothesis `old`."""
    return tidy(library.Variant(old, new, "", World(), original=parted(text)[0]).text)


def upgraded(statement: str) -> str:
    """A statement of version 0.1.0, with the meaning that it had."""
    # The reader needs a term in place of a `?`, and a claim.
    blank, claim = "(314159265358979)", "\nclaim 0 == 0"
    text = upgrade_source(statement.replace("?", blank) + claim)
    return text.replace(blank, "?").removesuffix(claim).strip()


def logical_lines(text: str) -> list[tuple[str, str]]:
    """Each line with its continuations, under its keyword. Comments and the header are left out."""
    pieces = _LINE_START.split(re.sub(r"[ \t]*#.*", "", text))
    found = [(re.split(r"\W", piece.strip())[0], piece.strip()) for piece in pieces]
    return [(word, line) for word, line in found if line and word != "theorem"]


def parted(text: str) -> tuple[str, str]:
    """A block's statement, which ends with its `show` lines, and its proof."""
    lines = logical_lines(tidy(text))
    words = [word for word, _ in lines]
    proof = [line for word, line in lines if word == "claim"]
    if "show" in words:
        end = len(words) - words[::-1].index("show")
        stated = [_HINT.sub("", line) for word, line in lines[:end] if word != "claim"]
        proof = [line for k, (word, line) in enumerate(lines) if word == "claim" or k >= end]
    elif proof:
        stated = statement_lines(read_block(text).statement)
    else:
        stated = [line for _, line in lines]
    return "\n".join(stated), "\n".join(proof)


def condition_in(setting: str, condition: str) -> Statement:
    """The statement that, under the lines of `setting`, the condition holds."""
    return read_block(f"{setting}\nclaim {condition}").steps[0].statement


def term_in(setting: str, text: str) -> Term:
    return condition_in(setting, f"({text}) == 0").conclusions[0].args[0]


def is_proved(statement: Statement) -> bool:
    return Attempt(Task(statement), Effort(WORK_PER_SECOND)).run() is not None


def is_vacuous(statement: Statement) -> bool:
    """Whether the kernel proves that the hypotheses contradict each other."""
    absurd = statement.concluding(FALSE)
    return bool(statement.hypotheses) and not quick_search(absurd, 0)[1] and is_proved(absurd)


def place(statement: Statement, world: World) -> str:
    """A case in words, as in `n = 2, eps = 1/2`."""
    point, clauses = point_and_clauses(statement, world)
    return "; ".join(filter(None, [point, *clauses]))


def at(statement: Statement, case: Case) -> str:
    where = place(statement, case.world)
    return f"At {where}: " if where else ""


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
