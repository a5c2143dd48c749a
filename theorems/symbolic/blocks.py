"""The parts of a derivation as the lines of a block."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from typing import Any

import sympy as sp

from theorems.notation import NotationError, is_block
from theorems.notation.binders import quantify
from theorems.notation.tokens import tokenize
from theorems.symbolic import declarations as nodes
from theorems.symbolic.chains import Chain, Later, StepReader, one_line, range_of
from theorems.symbolic.definitions import Defined, declare
from theorems.symbolic.errors import SympyError, refuse_evaluated
from theorems.symbolic.inert import RandomSymbol
from theorems.symbolic.read_back import Reading
from theorems.symbolic.statements import Setting, is_name, parted
from theorems.symbolic.steps import Hint, Obtain, Step, Without, listed
from theorems.terms.ambiguity import marked_real
from theorems.terms.statement import Block, Declaration, Define
from theorems.terms.term import OUTCOMES, Term
from theorems.terms.text import Printer

_NAMING = re.compile(r"(?:obtain|choose|define|sequence) (\w+'*)")
_LAW = re.compile(r"\s*(?:(?P<copy>ghost|signs)|random|independent|iid)\s+\w")


@dataclass(frozen=True)
class Parts:
    id: str
    claims: list[Any]
    given: list[Any]
    steps: list[Any] = field(default_factory=list)
    by: Sequence[Hint] = ()
    false: Mapping[str, Any] = field(default_factory=dict)
    metadata: Mapping[str, Any] = field(default_factory=dict)
    integers: Sequence[str] = ()


def _as_step(part: Any) -> Step:
    return part if isinstance(part, Step) else Step(part)


def _words(text: str) -> set[str]:
    try:
        return {token.text for token in tokenize(text, 1)}
    except NotationError:  # It is reported with its line.
        return set()


class BlockWriter:
    """It reads the parts in order, and prints them once it knows all their names."""

    def __init__(self, parts: Parts, least: dict[str, int]):
        self.parts = parts
        given, claims = parts.given, []
        for item in given:
            refuse_evaluated(item, "a hypothesis")
        for claim in parts.claims:
            if isinstance(claim, str | Step):
                claims.append(_as_step(claim))
            else:
                # The premise of one claim is no hypothesis of the others.
                given, conclusions = parted(listed(claim) if parts.claims[1:] else claim, given)
                claims += map(Step, conclusions)
        if not claims:
            raise SympyError(f"{parts.id} claims nothing: give it a relation")
        self.setting = Setting(given, parts.integers, least)
        self.reader = self.setting.reader
        self.steps = StepReader(self.reader)
        self.lines: list[Later] = []
        self.written = 0  # how many definitions have their lines
        self.laws_stated = 0  # how many hypotheses of sympy.stats the statement has
        self.hypotheses: list[Term] = []
        self.shown: list[Chain] = []
        self.proof: list[Chain] = []
        self.stated: set[str] = set()  # the names of the statement
        self.read(claims)
        variants = [self.variant(why, edit) for why, edit in parts.false.items()]
        for law in self.reader.draws.hypotheses[self.laws_stated :]:
            if not all(symbol.is_random for symbol in law.symbols):
                raise SympyError(
                    f"only a step or a variant has the variable of sympy.stats that needs `{law}`,"
                    " and a proof cannot add a hypothesis: list the variable in `given`"
                )
        self.hypotheses += (assumed := self.assumptions())
        conditions = [term for chain in (*self.shown, *self.proof) for term in chain.conditions()]
        self.whole = self.setting.statement(self.hypotheses, conditions)
        self.refuse_reordering(given)
        self.text = self.printed(assumed, variants)

    def refuse_reordering(self, given: list[Any]) -> None:
        """Laws in sympy are printed first, but a ghost or a sign is independent of those above."""
        declared = {s.name for item in self.setting.declared for s in item.atoms(RandomSymbol)}
        # A variable that has no declaration comes last.
        undeclared = [
            nodes.AnyLaw(source)
            for source, _ in self.reader.names.known.values()
            if isinstance(source, RandomSymbol)
            and source.name in self.stated - declared - self.setting.named_elsewhere
        ]
        for text, later in combinations([*given, *undeclared], 2):
            if isinstance(text, str) and (law := _LAW.match(text)):
                is_copy = isinstance(later, nodes.GhostCopy | nodes.FairSigns)
                if is_copy or (law["copy"] and isinstance(later, nodes.Law)):
                    raise SympyError(
                        f"`{later}` would come before `{text}`, which changes what is independent:"
                        " declare both in sympy, or put the one in sympy first"
                    )

    def read(self, claims: list[Step]) -> None:
        steps, by = self.parts.steps, self.parts.by
        given = [line for item in self.setting.items for line in self.given(item)]
        # Hints may speak of what the steps introduce, so they then go on a last step.
        is_last = bool(steps and (by or any(hints for c in claims for _, hints in c.links)))
        chains = [
            self.steps.chain(c.plain() if is_last else c, () if is_last else by) for c in claims
        ]
        self.definitions()
        self.lines += given
        self.laws_stated = len(self.reader.draws.hypotheses)
        self.stated.update(self.reader.names.known, *map(self.names_in, chains))
        is_alone = not (chains[1:] or steps or self.parts.false)
        if is_alone and len(chains[0].terms) != 1:
            self.claim(chains[0])
            return
        self.shown = [chain.ends() for chain in chains]
        self.lines += (partial(_line, "show", chain) for chain in self.shown)
        for step in steps:
            self.step(step)
        for claim in claims:
            if is_last or claim.links[1:]:
                self.claim(self.steps.chain(claim, by))

    def claim(self, chain: Chain) -> None:
        self.definitions()
        self.proof.append(chain)
        self.lines.append(partial(_line, "claim", chain))

    def definitions(self) -> None:
        for line in [*self.reader.defined.values()][self.written :]:
            self.declaration(line)
        self.written = len(self.reader.defined)

    def declaration(self, line: Declaration) -> None:
        self.lines.append(lambda printer: printer.declaration(line))

    def as_it_is(self, line: str) -> None:
        """A whole line of the notation, which may introduce a name."""
        self.definitions()
        self.setting.named_elsewhere.update(_NAMING.findall(line)[:1])
        self.lines.append(lambda _: line)

    def given(self, item: Any) -> Iterator[Later]:
        """The line of a hypothesis, which comes below all that the statement defines."""
        if isinstance(item, str):
            self.stated |= _words(text := one_line(item))
            if is_block(text):
                self.as_it_is(text)
            else:
                yield lambda _: f"given {text}"
        elif is_name(item):
            self.setting.introduce(item)
        else:
            self.hypotheses.append(hypothesis := self.reader.whole(item))
            yield lambda printer: f"given {printer.show(hypothesis)}"

    def step(self, step: Any) -> None:
        if isinstance(step, str) and is_block(step):
            self.as_it_is(one_line(step))
        elif isinstance(step, Defined):
            declare(self.reader, step)
            self.definitions()
        elif isinstance(step, nodes.GhostCopy | nodes.FairSigns):
            self.declaration(self.setting.declare_later(step))
        elif isinstance(step, nodes.Declared):
            raise SympyError(f"a proof cannot assume `{step}`: put it in `given`")
        elif isinstance(step, Obtain):
            self.obtain(step)
        else:
            self.claim(self.steps.chain(_as_step(step)))

    def obtain(self, step: Obtain) -> None:
        witness, *over = listed(step.witness)
        bare = sp.Dummy(witness.name, **witness.assumptions0)
        _, domain, _ = range_of(self.reader, (bare, *over) if over else bare)
        self.setting.named_elsewhere.add(witness.name)
        chain = self.steps.chain(step)
        self.definitions()
        self.lines.append(
            lambda p: _line(f"obtain {p.binder(witness.name, domain)} with", chain, p)
        )

    def variant(self, why: str, edit: Any) -> Later:
        """A claim takes the place of the first one."""
        if isinstance(edit, Without) and isinstance(edit.hypothesis, str):
            edit = f"without {edit.hypothesis}"
        if isinstance(edit, str):
            return lambda _: f"{one_line(edit)}: {why}"
        if isinstance(edit, Without):
            refuse_evaluated(edit.hypothesis, "the hypothesis of Without")
            dropped = self.reader.whole(edit.hypothesis)
            return lambda printer: f"without {printer.show(dropped)}: {why}"
        new, old = self.steps.chain(_as_step(edit)).ends(), replace(self.shown[0], hints=[])
        if self.written < len(self.reader.defined):
            raise SympyError(f"the variant `{why}` has a Define of its own: add that to `given`")
        own = self.names_in(new) - self.stated
        assumed = [h for h in self.reader.names.hypotheses if {s.name for s in h.symbols} <= own]
        new = replace(new, when=[*assumed, *new.when])
        return lambda printer: f"with {new.text(printer)} instead of {old.text(printer)}: {why}"

    def names_in(self, chain: Chain) -> set[str]:
        """The free names, with those of the definitions that it uses."""
        names: set[str] = set()
        for part in (*chain.links, *chain.when, *(domain for _, _, domain in chain.binders)):
            names |= _words(part) if isinstance(part, str) else {s.name for s in part.symbols}
        for name, line in reversed(self.reader.defined.items()):
            names |= {s.name for s in line.value.symbols} if name in names else set()
        return names - {name for _, name, _ in chain.binders}

    def assumptions(self) -> list[Term]:
        """What symbols assume. That of a name which only steps have is a condition of those."""
        laws = self.reader.draws.hypotheses
        stated = self.stated.union(s.name for law in laws for s in law.symbols)
        found = []
        for assumption in self.reader.names.hypotheses:
            names = {symbol.name for symbol in assumption.symbols}
            if names <= stated:
                found.append(assumption)
            elif names.isdisjoint(self.setting.named_elsewhere):
                for chain in self.proof:
                    chain.when[:0] = [assumption] * (names <= self.names_in(chain))
        return [*dict.fromkeys([*found, *laws])]

    def printed(self, assumed: list[Term], variants: list[Later]) -> str:
        printer = Printer(frozenset(self.reader.names.known) - self.setting.named_elsewhere)
        lines = [
            printer.declaration(d) for d in self.whole.declarations if not isinstance(d, Define)
        ]
        lines += [f"given {printer.show(hypothesis)}" for hypothesis in assumed]
        lines += [line(printer) for line in self.lines]
        false = [("false", line(printer)) for line in variants]
        integers = sorted(printer.integers - self.whole.names_of("integer"))
        lacking = {"real": marked_real(self.whole), "integer": integers}
        lines[:0] = [f"{kind} {', '.join(names)}" for kind, names in lacking.items() if names]
        lines = [*_metadata(self.parts.metadata.items()), *lines, *_metadata(false)]
        return "\n  ".join([f"theorem {self.parts.id}", *lines]) + "\n"

    def compare(self, block: Block) -> None:
        """Raises SympyError unless `block`, which was read from the text, has each of the terms."""
        reading, lines = Reading(block), self.whole.declarations
        outcome = [(self.reader.outcomes[0], "ω", OUTCOMES)]
        steps = [quantify(term, outcome) for term in self.whole.conclusions]
        # What the symbols assume comes first.
        hypotheses = self.whole.hypotheses[len(self.whole.hypotheses) - len(self.hypotheses) :]
        lost = [
            *(d.symbol.name for d in lines if isinstance(d, Define) and not reading.defines(d)),
            *(term for term in hypotheses if not reading.has(reading.hypotheses, term)),
            *(term for term in steps if not reading.has(reading.steps, term)),
        ]
        for part in lost:
            raise SympyError(
                f"as text, `{part}` would be read as something else: rename any symbol that has"
                " the name of a function or a word of the notation, or write this part as text"
            )
        self.setting.refuse_misread(block.statement)


def _line(keyword: str, chain: Chain, printer: Printer) -> str:
    return f"{keyword} {chain.text(printer)}"


def _metadata(fields: Any) -> Iterator[str]:
    for key, value in fields:
        text = " ".join(", ".join(map(str, listed(value))).split())
        if re.search(r"(^| )#( |$)", text):
            raise SympyError(f"in the {key}, a # between spaces would start a comment: move it")
        yield from [f"{key:<7} {text}"] * bool(text)
