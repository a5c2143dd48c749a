"""A derivation in sympy, or in sympy and text, as a block of the notation.

Each sympy object is read as a term and printed, and the whole is read as any other text. It is
refused unless each of those terms is then found in it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import sympy as sp

from theorems.notation import NotationError, Unreadable, is_block, read_blocks
from theorems.notation.binders import quantify
from theorems.notation.blocks import UPGRADE
from theorems.notation.latex import is_latex
from theorems.notation.tokens import tokenize
from theorems.outline import METADATA, without_comment
from theorems.symbolic import declarations as nodes
from theorems.symbolic import inert
from theorems.symbolic.constructors import ForAll
from theorems.symbolic.definitions import Defined, declare
from theorems.symbolic.domains import least_values
from theorems.symbolic.errors import SympyError, as_sympy, refuse_evaluated
from theorems.symbolic.read_back import Reading
from theorems.symbolic.reading import Reader
from theorems.symbolic.statements import Setting, parted
from theorems.symbolic.steps import By, Cases, Hint, Induction, Obtain, Step, Taking, Without
from theorems.symbolic.steps import listed as as_list
from theorems.terms.ambiguity import marked_real, may_share_domain
from theorems.terms.binding import substitute
from theorems.terms.statement import Block, Define, Names, Statement
from theorems.terms.term import RELATIONS, Sort, Symbol, Term, conjunction, element_sort, make
from theorems.terms.text import FOR, OR, SUM, Printer
from theorems.theories.linear.vectors import typed

_NAMING = re.compile(r"\s*(?:obtain|choose|define|sequence)\s+(\w+'*)")
# Text that is written once all the names are known.
Later = Callable[[Printer], str]


class Derivation:
    """A theorem with its proof, which `check` takes and a library can `add`.

    `claim` is a relation, a `Step` or a list of those. `given` has hypotheses, declarations and
    `Define`s, and `steps` the proof. Any of them may be text. The keywords are lines of metadata,
    and `false` maps what each false variant teaches to a claim or a `Without`. Raises SympyError.
    """

    def __init__(
        self,
        id: str,
        claim: Any,
        given: Any = (),
        steps: Any = (),
        *,
        by: Any = (),
        false: Mapping[str, Any] | None = None,
        **metadata: Any,
    ):
        if not isinstance(id, str) or not re.fullmatch(r"\w[\w./'-]*", id):
            raise SympyError(
                f"{id!r} is no id: start with one word, as in Derivation('markov', ...)"
            )
        for key in metadata.keys() - set(METADATA):
            raise SympyError(f"{key} is no line of metadata: use one of {', '.join(METADATA)}")
        source = _Source(
            id, as_list(claim), as_list(given), as_list(steps), by, false or {}, metadata
        )
        block, writer = _read(source)
        if isinstance(block, Unreadable):
            raise SympyError(f"in {id}, {block.error.message}")
        self.id, self.block = id, block
        self.cites: tuple[Any, ...] = tuple(dict.fromkeys(writer.cited))  # those given as objects

    @property
    def text(self) -> str:
        """The block, as a `.thm` file has it."""
        return self.block.source + "\n"

    def __repr__(self) -> str:
        return self.block.source

    def _repr_latex_(self) -> str:
        from theorems.terms.latex import statement_latex

        return f"$${statement_latex(self.block.statement)}$$"


def read_mixed(
    claim: Any, given: list[Any], integers: list[str]
) -> tuple[Block | Unreadable, tuple[Any, ...]]:
    """A claim that is a `Step`, or that mixes text and sympy, and the objects that it cites."""
    block, writer = _read(_Source("claim", [claim], given, integers=integers))
    return block, tuple(writer.cited)


@dataclass(frozen=True)
class _Source:
    id: str
    claims: list[Any]
    given: list[Any]
    steps: list[Any] = field(default_factory=list)
    by: Any = ()
    false: Mapping[str, Any] = field(default_factory=dict)
    metadata: Mapping[str, Any] = field(default_factory=dict)
    integers: Sequence[str] = ()


def _read(
    source: _Source, least: dict[str, int] | None = None
) -> tuple[Block | Unreadable, _Writer]:
    try:
        writer = _Writer(source, least or {})
        text = writer.text()
    except RecursionError:
        raise SympyError("this expression is nested too deeply: simplify it") from None
    block = next(read_blocks(text))
    if isinstance(block, Unreadable):
        return replace(block, error=_quoting(block.error, text)), writer
    # A hypothesis in text too may say that a Sum runs forward.
    if least is None and (found := least_values(block.statement.unfolded.hypotheses)):
        return _read(source, found)
    writer.compare(block)
    return block, writer


def _quoting(error: NotationError, text: str) -> NotationError:
    """The author has not seen these lines, so their numbers would say nothing."""
    lines = ["", *(line.strip() for line in text.split("\n"))]
    message = error.message.removesuffix(UPGRADE)
    message = re.sub(r"on line (\d+)", lambda found: f"in `{lines[int(found[1])]}`", message)
    return NotationError(f"`{lines[error.line]}`: {message}", error.line, error.column)


def _one_line(text: str) -> str:
    if is_latex(text):
        raise SympyError(f"{text} is LaTeX, which cannot stand beside sympy: use the notation")
    return " ".join(" ".join(map(without_comment, text.splitlines())).split())


def _words(text: str) -> set[str]:
    try:
        return {token.text for token in tokenize(text, 1)}
    except NotationError:  # It is reported with its line.
        return set()


@dataclass
class _Claim:
    """A `Step` in terms, where a bound name is a symbol of that name. Text stays as it is."""

    links: list[tuple[Term | str, list[Later]]]
    when: list[Term | str]
    binders: list[tuple[Symbol, str, Term]]

    @property
    def parts(self) -> list[Term | str]:
        return [*(link for link, _ in self.links), *self.when, *(d for *_, d in self.binders)]

    def conditions(self) -> Iterator[Term]:
        links = [link for link, _ in self.links if isinstance(link, Term)]
        when = [part for part in self.when if isinstance(part, Term)]
        for link in links:
            is_guarded = 0 < len(when) == len(self.when)
            guarded = make("implies", conjunction(*when), link) if is_guarded else link
            yield quantify(guarded, self.binders, *links)

    def ends(self) -> _Claim:
        links = [link for link, _ in self.links if isinstance(link, Term)]
        op = next(op for op in ("lt", "gt", "le", "ge", "eq", "ne") if op in {k.op for k in links})
        return replace(self, links=[(make(op, links[0].args[0], links[-1].args[1]), [])])

    def text(self, printer: Printer, with_hints: bool = True) -> str:
        printer = replace(printer, taken=printer.taken | {name for _, name, _ in self.binders})
        level = OR if self.when or self.binders else FOR

        def show(part: Term | str, level: int) -> str:
            return part if isinstance(part, str) else printer.show(part, level)

        lines = [show(self.links[0][0], level)]
        for link, _ in self.links[1:]:
            assert isinstance(link, Term)
            lines.append(f"{RELATIONS[link.op]} {printer.show(link.args[1], SUM)}")
        if self.when[1:]:
            lines[0] = f"when {' and '.join(f'({show(w, FOR)})' for w in self.when)}: {lines[0]}"
        elif self.when:
            lines[0] = f"when {show(self.when[0], OR)}: {lines[0]}"
        over = [printer.binder(name, domain) for _, name, domain in self.binders]
        for place, ((_, name, own), (_, following, domain)) in enumerate(pairwise(self.binders)):
            over[place] += " in (-oo, oo)" * may_share_domain(name, own, following, domain)
        lines[-1] += f" for {', '.join(over)}" * bool(over)
        for place, (_, hints) in enumerate(self.links if with_hints else ()):
            lines[place] += f"  by {', '.join(hint(printer) for hint in hints)}" * bool(hints)
        return "\n     ".join(lines)


class _Writer:
    """It reads the parts in order, and prints them once it knows all their names."""

    def __init__(self, source: _Source, least: dict[str, int]):
        self.source, self.cited = source, list[Any]()
        given, claims = source.given, []
        for item in given:
            refuse_evaluated(item, "a hypothesis")
        for claim in source.claims:
            if not isinstance(claim, str | Step):
                given, conclusions = parted(claim, given)
                claims += [Step(conclusion) for conclusion in conclusions]
            else:
                claims.append(Step(claim) if isinstance(claim, str) else claim)
        if not claims:
            raise SympyError(f"{source.id} claims nothing: give it a relation")
        self.setting = Setting(given, source.integers, keeps_text=True)
        self.setting.take_least(least)
        self.reader = self.setting.reader
        self.lines: list[Later] = []
        self.hypotheses: list[Term] = []
        self.shown: list[_Claim] = []
        self.proof: list[_Claim] = []
        self.variants: list[Later] = []
        self.written = 0  # how many definitions have their lines
        self.bound: set[str] = set()  # the names that the steps so far bind
        self.stated: set[str] = set()  # the words of the statement's text

        for item in self.setting.items:
            self.given(item)
        chains = [self.claim(claim, source.by) for claim in claims]
        self.definitions()
        self.stated.update(*map(self.names_in, chains), self.reader.names.known)
        first = chains[0].links
        is_alone = not (chains[1:] or source.steps or source.false)
        if is_alone and (first[1:] or isinstance(first[0][0], str)):
            self.proof.append(chains[0])
            self.line("claim", chains[0])
            return
        self.shown = [chain.ends() if chain.links[1:] else chain for chain in chains]
        for claim in self.shown:
            self.line("show", claim)
        for step in source.steps:
            self.step(step)
        for chain in (chain for chain in chains if chain.links[1:]):
            self.proof.append(chain)
            self.line("claim", chain)
        self.variants = [self.variant(why, edit) for why, edit in source.false.items()]

    def line(self, keyword: str, claim: _Claim) -> None:
        self.definitions()
        self.lines.append(lambda printer: f"{keyword} {claim.text(printer)}")

    def definitions(self) -> None:
        for line in [*self.reader.defined.values()][self.written :]:
            self.lines.append(lambda printer, line=line: printer.declaration(line))  # type: ignore[misc]
        self.written = len(self.reader.defined)

    def raw(self, text: str) -> None:
        """A whole line of the notation, which may introduce a name."""
        self.setting.named_elsewhere.update(_NAMING.findall(text)[:1])
        self.lines.append(lambda _: text)

    def given(self, item: Any) -> None:
        if isinstance(item, str):
            text = _one_line(item)
            self.stated |= _words(text)
            self.raw(text if is_block(text) else f"given {text}")
            return
        hypothesis = self.setting.hypothesis(item)
        self.definitions()
        if hypothesis is not None:
            self.hypotheses.append(hypothesis)
            self.lines.append(lambda printer: f"given {printer.show(hypothesis)}")

    def step(self, step: Any) -> None:
        if isinstance(step, str) and is_block(step):
            self.raw(_one_line(step))
        elif isinstance(step, Defined):
            declare(self.reader, step)
            self.definitions()
        elif isinstance(step, nodes.GhostCopy | nodes.FairSigns):
            self.setting.later.append(line := self.setting.declaration(step))
            self.lines.append(lambda printer: printer.declaration(line))
        elif isinstance(step, nodes.Declared):
            raise SympyError(f"a proof cannot assume `{step}`: put it in `given`")
        elif isinstance(step, Obtain):
            self.obtain(step)
        else:
            self.proof.append(claim := self.claim(step if isinstance(step, Step) else Step(step)))
            self.line("claim", claim)

    def obtain(self, step: Obtain) -> None:
        variable, *over = as_list(step.witness)
        bare = sp.Symbol(variable.name, **variable.assumptions0)
        _, domain = self.range_of(self.reader, (bare, *over) if over else bare)
        self.setting.named_elsewhere.add(variable.name)
        claim = self.claim(step)
        self.definitions()
        self.lines.append(
            lambda p: f"obtain {p.binder(variable.name, domain)} with {claim.text(p)}"
        )

    def range_of(self, reader: Reader, over: Any) -> tuple[Any, Term]:
        """A bare symbol ranges over the values that its sign allows."""
        if isinstance(over, sp.Symbol) and over.is_nonnegative:
            half_line = sp.Interval(0, sp.oo, left_open=bool(over.is_positive))
            over = (
                (over, int(bool(over.is_positive)), sp.oo) if over.is_integer else (over, half_line)
            )
        every = ForAll(sp.Eq(0, sp.Dummy(), evaluate=False), over)
        variable, domain = every.args[:2]
        return every, reader.condition(every.func(variable, domain, sp.true)).args[0]

    def claim(self, step: Step, by: Any = ()) -> _Claim:
        reader, binders, names = self.reader, [], dict[Symbol, Term]()
        for over in step.over:
            every, domain = self.range_of(reader, over)
            variable, start = every.args[0], (every.args[1].args or [None])[0]
            is_range = isinstance(every.args[1], inert.Integers)
            reader = reader.under(variable, element_sort(domain), start if is_range else None)
            symbol = Symbol(variable.name, element_sort(domain))
            binders.append((symbol, variable.name, substitute(domain, names)))
            names[reader.bound[variable]] = symbol()

        def read(part: Any, outermost: bool) -> Term | str:
            if isinstance(part, str):
                return _one_line(part)
            return substitute(reader.condition(as_sympy(part), outermost), names)

        when = [read(part, False) for part in as_list(step.when)]
        guards = least_values(part for part in when if isinstance(part, Term))
        reader = replace(reader, least=reader.least | guards)
        links = [read(link, True) for link, _ in step.links]
        for (link, _), term in zip(step.links, links, strict=True) if links[1:] else ():
            if not isinstance(term, Term) or term.op not in RELATIONS:
                raise SympyError(f"a chain compares numbers: make {link} a Step of its own")
        terms = (part for link in links if isinstance(link, Term) for part in link.subterms())
        self.bound.update(part.hint for part in terms if part.op == "lambda")
        self.bound.update(name for _, name, _ in binders)
        common = Step("", by=by).links[0][1]
        hints = ([*map(self.hint, [*own, *common])] for _, own in step.links)
        return _Claim([*zip(links, hints, strict=True)], when, binders)

    def hint(self, hint: Hint) -> Later:
        if isinstance(hint, Induction):
            others = " ".join(map(str, as_list(hint.generalizing)))
            return lambda _: f"induction {hint.variable}" + f" generalizing {others}" * bool(others)
        if isinstance(hint, Cases):
            refuse_evaluated(hint.condition, "the condition of Cases")
            condition = self.value(hint.condition)
            return lambda printer: f"cases {condition(printer)}"
        assert isinstance(hint, By | Taking)
        head = "taking"
        if isinstance(hint, By):
            head = _one_line(hint.name) + " with" * bool(hint.values)
            self.cited += [] if isinstance(hint.result, str) else [hint.result]
        values = {name: self.value(value) for name, value in hint.values.items()}
        return lambda p: f"{head} {', '.join(f'{k} := {v(p)}' for k, v in values.items())}".strip()

    def value(self, value: Any) -> Later:
        """In a hint, where it may mention what the steps bind."""
        reader, parameters = self.reader, list[Any]()
        if isinstance(value, Defined) and value.parameters and not value.args[2:]:
            value = declare(reader, value).name
        is_name = isinstance(value, inert.RandomSymbol) and value.name in reader.names.known
        if is_name or isinstance(value, sp.FunctionClass | sp.IndexedBase | inert.ClassSymbol):
            value = str(value)
        if isinstance(value, str):
            return lambda _: _one_line(value)
        if isinstance(value := as_sympy(value), sp.Lambda):
            parameters, value = list(value.variables), value.expr
        free = self.bound - reader.names.known.keys()
        local = [*parameters, *(s for s in value.free_symbols if s.is_Symbol and s.name in free)]
        for variable in local:
            reader = reader.under(variable, Sort.INTEGER if variable.is_integer else Sort.REAL)
        term = reader.value(value) if isinstance(value, sp.Expr) else reader.condition(value)
        term = substitute(term, {reader.bound[v]: Symbol(v.name)() for v in local})
        head = "".join(f"{parameter.name} -> " for parameter in parameters)
        names = {variable.name for variable in local}
        return lambda p: head + replace(p, taken=p.taken | names).show(term, OR)

    def variant(self, why: str, edit: Any) -> Later:
        """Its claim takes the place of the first one."""
        if isinstance(edit, Without):
            refuse_evaluated(edit.hypothesis, "the hypothesis of Without")
            if isinstance(edit.hypothesis, str):
                edit = f"without {edit.hypothesis}"
            else:
                dropped = self.reader.whole(edit.hypothesis)
                return lambda printer: f"false without {printer.show(dropped)}: {why}"
        if isinstance(edit, str):
            return lambda _: f"false {_one_line(edit)}: {why}"
        new, old = self.claim(edit if isinstance(edit, Step) else Step(edit)), self.shown[0]
        return lambda p: f"false with {new.text(p, False)} instead of {old.text(p, False)}: {why}"

    def names_in(self, claim: _Claim) -> set[str]:
        """The free names, with those of the definitions that it uses."""
        names = set[str]().union(
            *(_words(p) if isinstance(p, str) else {s.name for s in p.symbols} for p in claim.parts)
        )
        for name, line in reversed(self.reader.defined.items()):
            names.update(s.name for s in line.value.symbols if name in names)
        return names - {name for _, name, _ in claim.binders}

    def assumptions(self) -> list[Term]:
        """What symbols assume. That of a name which only steps have is a condition of those."""
        laws = self.reader.draws.hypotheses
        stated = self.stated.union(s.name for law in laws for s in law.symbols)
        found = []
        for assumption in self.reader.names.hypotheses:
            names = {symbol.name for symbol in assumption.symbols}
            if names <= stated:
                found.append(assumption)
            for claim in self.proof if not names <= stated else ():
                claim.when[:0] = [assumption] * (names <= self.names_in(claim))
        return [*dict.fromkeys([*found, *laws])]

    def text(self) -> str:
        assumed = self.assumptions()
        self.hypotheses += assumed
        conditions = [term for claim in (*self.shown, *self.proof) for term in claim.conditions()]
        self.statement = whole = self.setting.statement(self.hypotheses, conditions)
        printer = Printer(frozenset(self.reader.names.known) - self.setting.named_elsewhere)
        body = [line(printer) for line in self.lines]
        head = [printer.declaration(d) for d in whole.declarations if not isinstance(d, Define)]
        head += [f"given {printer.show(hypothesis)}" for hypothesis in assumed]
        variants = [" ".join(line(printer).split()) for line in self.variants]
        kinds = {"real": marked_real(whole), "integer": sorted(printer.integers - _declared(whole))}
        lacking = [f"{kind} {', '.join(names)}" for kind, names in kinds.items() if names]
        lines = [*self.metadata(), *lacking, *head, *body, *variants]
        return "\n  ".join([f"theorem {self.source.id}", *lines]) + "\n"

    def metadata(self) -> Iterator[str]:
        for key, value in self.source.metadata.items():
            text = " ".join(", ".join(map(str, as_list(value))).split())
            if re.search(r"(^| )#( |$)", text):
                raise SympyError(f"in the {key}, a # between spaces would start a comment: move it")
            yield from [f"{key:<7} {text}"] * bool(text)

    def compare(self, block: Block) -> None:
        reading, declarations = Reading(block), self.statement.declarations

        def terms(claims: Iterable[_Claim]) -> list[Term]:
            outcome = [(self.reader.outcomes[0], "ω", make("outcomes"))]
            return [quantify(term, outcome) for claim in claims for term in claim.conditions()]

        expected = (
            (reading.hypotheses, self.hypotheses),
            (reading.steps, terms([*self.proof, *self.shown])),
        )
        lost: list[object] = [
            d.symbol.name for d in declarations if isinstance(d, Define) and not reading.defines(d)
        ]
        for part, conditions in expected:
            conditions = list(typed(Statement(declarations, (), tuple(conditions))).conclusions)
            lost += [condition for condition in conditions if not reading.has(part, condition)]
        for part in lost:
            raise SympyError(
                f"as text, `{part}` would be read as something else: rename any symbol that is"
                " called as a function or a word of the notation is, or write this part as text"
            )


def _declared(statement: Statement) -> set[str]:
    lines = (line for line in statement.declarations if isinstance(line, Names))
    return {name for line in lines for name in line.names}
