"""A `Step` and its hints in terms, and then as the text that follows `claim` or `show`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import sympy as sp

from theorems.notation.binders import quantify
from theorems.notation.latex import is_latex
from theorems.outline import without_comment
from theorems.symbolic import inert
from theorems.symbolic.constructors import ForAll
from theorems.symbolic.definitions import Defined, declare
from theorems.symbolic.domains import least_values
from theorems.symbolic.errors import SympyError, as_sympy, refuse_evaluated
from theorems.symbolic.reading import Reader
from theorems.symbolic.steps import By, Cases, Hint, Induction, Step, Taking, listed
from theorems.terms.ambiguity import may_share_domain
from theorems.terms.binding import bind, substitute
from theorems.terms.classes import Binder
from theorems.terms.term import RELATIONS, Sort, Symbol, Term, conjunction, element_sort, make
from theorems.terms.text import FOR, OR, SUM, Printer

# Text that is written once all the names are known.
Later = Callable[[Printer], str]


def one_line(text: str) -> str:
    if is_latex(text):
        raise SympyError(f"{text} is LaTeX, which cannot stand beside sympy: use the notation")
    return " ".join(" ".join(map(without_comment, text.splitlines())).split())


@dataclass
class Chain:
    """A name of `binders` is a symbol of that name in the terms. Text stays as it is."""

    links: list[Term | str]
    hints: list[list[Later]]  # of each link
    when: list[Term | str]
    binders: list[Binder]

    @property
    def terms(self) -> list[Term]:
        return [link for link in self.links if isinstance(link, Term)]

    def guarded(self, link: Term) -> Term:
        """Without a guard that is text."""
        when = [part for part in self.when if isinstance(part, Term)]
        return make("implies", conjunction(*when), link) if when and when == self.when else link

    def conditions(self) -> Iterator[Term]:
        return (quantify(self.guarded(link), self.binders, *self.terms) for link in self.terms)

    def ends(self) -> Chain:
        """What it states, as one link. `for` would drop a name that this does not mention."""
        if not (links := self.terms):
            return self
        link = links[0]
        if links[1:]:
            op = min((link.op for link in links), key=["lt", "gt", "le", "ge", "eq", "ne"].index)
            link = make(op, links[0].args[0], links[-1].args[1])
        hints = [[]] if links[1:] else self.hints
        is_text = any(isinstance(part, str) for part in self.when)
        if is_text or all(symbol in link.symbols for symbol, _, _ in self.binders):
            return replace(self, links=[link], hints=hints)
        link = self.guarded(link)
        for symbol, name, domain in reversed(self.binders):
            link = make("forall", domain, bind(symbol, link, name))
        return Chain([link], hints, [], [])

    def text(self, printer: Printer) -> str:
        printer = replace(printer, taken=printer.taken | {name for _, name, _ in self.binders})

        def show(part: Term | str, level: int) -> str:
            return part if isinstance(part, str) else printer.show(part, level)

        lines = [show(self.links[0], OR if self.when or self.binders else FOR)]
        lines += [f"{RELATIONS[link.op]} {show(link.args[1], SUM)}" for link in self.terms[1:]]
        guards = [
            f"({w})" if isinstance(w, str) and self.when[1:] else show(w, OR + bool(self.when[1:]))
            for w in self.when
        ]
        lines[0] = f"when {' and '.join(guards)}: " * bool(guards) + lines[0]
        over = [printer.binder(name, domain) for _, name, domain in self.binders]
        for place, ((_, name, own), (_, following, domain)) in enumerate(pairwise(self.binders)):
            over[place] += " in (-oo, oo)" * may_share_domain(name, own, following, domain)
        lines[-1] += f" for {', '.join(over)}" * bool(over)
        for place, hints in enumerate(self.hints):
            lines[place] += f"  by {', '.join(hint(printer) for hint in hints)}" * bool(hints)
        return "\n     ".join(lines)


def range_of(reader: Reader, over: Any) -> tuple[Any, Term, Any]:
    """The variable, its set, and any first integer. A bare one keeps to its sign."""
    if isinstance(over, sp.Symbol) and over.is_nonnegative:
        is_open = bool(over.is_positive)
        ends = (int(is_open), sp.oo) if over.is_integer else [sp.Interval(0, sp.oo, is_open)]
        over = (over, *ends)
    every = ForAll(sp.Eq(0, sp.Dummy(), evaluate=False), over)
    variable, domain, _ = every.args
    first = domain.args[0] if isinstance(domain, inert.Integers) else None
    return variable, reader.condition(every.func(variable, domain, sp.true)).args[0], first


@dataclass
class StepReader:
    reader: Reader
    bound: set[str] = field(default_factory=set)  # the names that the steps so far bind
    cited: list[Any] = field(default_factory=list)  # the results that they give as objects

    def chain(self, step: Step, by: Sequence[Hint] = ()) -> Chain:
        reader, binders, names = self.reader, [], dict[Symbol, Term]()
        for over in step.over:
            variable, domain, first = range_of(reader, over)
            reader = reader.under(variable, element_sort(domain), first)
            symbol = Symbol(variable.name, element_sort(domain))
            binders.append((symbol, variable.name, substitute(domain, names)))
            names[reader.bound[variable]] = symbol()

        def read(part: Any, outermost: bool) -> Term | str:
            if isinstance(part, str):
                return one_line(part)
            return substitute(reader.condition(as_sympy(part), outermost), names)

        when = [read(part, False) for part in listed(step.when)]
        guards = least_values(part for part in when if isinstance(part, Term))
        reader = replace(reader, guards=guards)
        chain = Chain([read(link, True) for link, _ in step.links], [], when, binders)
        for (link, _), term in zip(step.links, chain.terms, strict=True) if step.links[1:] else ():
            if term.op not in RELATIONS:
                raise SympyError(f"a chain compares numbers: make {link} a Step of its own")
        self.bound.update(
            t.hint for link in chain.terms for t in link.subterms() if t.op == "lambda"
        )
        self.bound.update(name for _, name, _ in binders)
        chain.hints = [[*map(self.hint, [*own, *by])] for _, own in step.links]
        return chain if step.links[1:] else chain.ends()

    def hint(self, hint: Hint) -> Later:
        if isinstance(hint, Induction):
            others = " ".join(map(str, listed(hint.generalizing)))
            words = f"induction {hint.variable}" + f" generalizing {others}" * bool(others)
            return lambda _: one_line(words)
        if isinstance(hint, Cases):
            refuse_evaluated(hint.condition, "the condition of Cases")
            condition = self.value(hint.condition)
            return lambda printer: f"cases {condition(printer)}"
        assert isinstance(hint, By | Taking)
        head = "taking"
        if isinstance(hint, By):
            head = one_line(hint.name) + " with" * bool(hint.values)
            self.cited += [] if isinstance(hint.result, str) else [hint.result]
        values = {one_line(name): self.value(value) for name, value in hint.values.items()}
        return lambda p: f"{head} {', '.join(f'{k} := {v(p)}' for k, v in values.items())}".strip()

    def value(self, value: Any) -> Later:
        """In a hint, where it may mention what the steps bind."""
        reader, parameters = self.reader, list[Any]()
        if isinstance(value, Defined) and value.parameters and not value.args[2:]:
            value = declare(reader, value).name
        is_name = isinstance(value, inert.RandomSymbol) and value.name in reader.names.known
        if is_name or isinstance(value, sp.FunctionClass | sp.IndexedBase | inert.ClassSymbol):
            value = {sp.Abs: "abs", sp.gamma: "Gamma"}.get(value, str(value))
        if isinstance(value, str):
            return lambda _: one_line(value)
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
