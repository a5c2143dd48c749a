"""A checked derivation, laid out as on a blackboard: chains of numbered steps."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from theorems.checking.results import Result, StepResult
from theorems.site.prose import Line, Paragraph, declared, line_of, scope_of, unwrapped
from theorems.terms.latex import SUM, printer_of
from theorems.terms.statement import Block, Cases, Chain, Choose, Induction, Statement, Step
from theorems.terms.term import RELATIONS, Term

_RESTATED = re.compile(r"^( +)step (\d+) gives .*(\n\1    .*)*", re.MULTILINE)


@dataclass(frozen=True)
class Link:
    """One step. `method` is prose, such as `induction on $n$`; `cites` and `steps` are what its
    proof used."""

    number: int
    line: Line
    result: StepResult
    method: str
    cites: tuple[str, ...]
    steps: tuple[int, ...]

    @property
    def argument(self) -> list[str]:
        """The proof in words. An earlier step stands typeset above, so its number is enough."""
        return _RESTATED.sub(r"\1step (\2) holds", "\n".join(self.result.explanation)).splitlines()


@dataclass(frozen=True)
class Passage:
    """New names, then a chain. If it has a `start`, each link begins with its relation."""

    setting: list[Paragraph]
    opening: str
    start: str
    links: list[Link]


def passages(block: Block, result: Result) -> Iterator[Passage]:
    results = enumerate(result.steps, 1)
    known = set(block.statement.declarations)
    for chain in block.chains:
        statement = chain.steps[0].statement
        new = [line for line in statement.declarations if line not in known]
        known.update(new)
        start, scope, lines = _chained(chain, block.statement)
        opening = f"{scope[0].upper()}{scope[1:]}:" if scope else ""
        # Only the relations of `show` stand above their own proof.
        if chain is not block.chains[0] and chain.steps[0].line < block.steps[0].line:
            opening = "Hence the statement:"
        links = [
            _link(step, line, *next(results)) for step, line in zip(chain.steps, lines, strict=True)
        ]
        setting = declared(new, printer_of(statement))
        if new and isinstance(new[-1], Choose):  # Its step says what the choice delivers.
            setting[-1] = Paragraph(setting[-1].words)
        yield Passage(setting, opening, start, links)


def _chained(chain: Chain, whole: Statement) -> tuple[str, str, list[Line]]:
    """The first side, the scope that the links share, and each link."""
    claims = [_claim(step, whole) for step in chain.steps]
    printer = printer_of(chain.ends.concluding(*claims))
    links = [unwrapped(claim, printer) for claim in claims]
    scopes = {scope_of(binders, conditions) for _, _, binders, conditions in links}
    is_chain = len(claims) > 1 and len(chain.ends.conclusions) == 1
    if not is_chain or len(scopes) > 1 or any(body.op not in RELATIONS for body, *_ in links):
        return "", "", [line_of(claim, printer) for claim in claims]
    lefts = [inner.show(body.args[0], SUM) for body, inner, *_ in links]
    lines = [
        Line(inner.show(body).removeprefix(left).strip())
        for left, (body, inner, *_) in zip(lefts, links, strict=True)
    ]
    return lefts[0], scopes.pop(), lines


def _claim(step: Step, whole: Statement) -> Term:
    """A step holds under the statement's hypotheses, so any other one must be shown with it."""
    claim = step.statement.conclusions[0]
    for hypothesis in reversed(step.statement.hypotheses):
        if hypothesis not in whole.hypotheses:
            claim = Term("implies", (hypothesis, claim))
    return claim


def _link(step: Step, line: Line, number: int, result: StepResult) -> Link:
    printer = printer_of(step.statement)
    methods = []
    for hint in step.hints if result.verdict.is_proof else ():
        if isinstance(hint, Induction):
            methods.append(f"induction on ${printer.name(hint.variable.name)}$")
        elif isinstance(hint, Cases):
            methods.append(f"cases on ${printer.show(hint.condition)}$")
    cites = tuple(name for name in result.uses if name[0] != "#")
    steps = tuple(sorted(int(name[1:]) for name in result.uses if name[0] == "#"))
    return Link(number, line, result, " and ".join(methods), cites, steps)
