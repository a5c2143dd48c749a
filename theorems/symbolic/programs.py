"""A block as a Python program that builds it in sympy and checks it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import sympy as sp

from theorems.symbolic import inert, steps
from theorems.symbolic.calls import Call, over
from theorems.symbolic.code import Code
from theorems.symbolic.definitions import Define as define
from theorems.symbolic.layout import wrapped
from theorems.symbolic.spelling import Speller
from theorems.symbolic.view import declarations_of
from theorems.symbolic.writing import Writer
from theorems.terms import statement as s
from theorems.terms.binding import apply
from theorems.terms.term import Sort, Symbol, Term, conjunction, make
from theorems.terms.text import Printer, to_text


def program(block: s.Block, title: str, library: str | None = None) -> str:
    """With the proof, if a `Derivation` can hold it. `library` is the path of the one it cites."""
    code = _Program(block)
    try:
        if code.add_proof():
            exec(code.text(), {})  # Only to see that it builds: this has no check, and no title.
            return code.text(title, library, "theorem")
    except ValueError:
        code = _Program(block)
        code.body.append("# The proof is left out, since a step of it has no form in sympy.")
    return code.text(title, library, "claim, given")


def _has_no_name(line: s.Declaration) -> bool:
    """In sympy only numbers and vectors, and functions of those, are given names."""
    if not isinstance(line, s.ConcreteClass | s.Define):
        return False
    return Sort.SET in (line.symbol.sort, *line.symbol.arguments)


class _Program:
    def __init__(self, block: s.Block):
        self.block, statement = block, block.statement
        lines = tuple(dict.fromkeys(d for step in block.steps for d in step.statement.declarations))
        self.unfold = s.Statement(tuple(filter(_has_no_name, lines)), (), ()).unfold
        whole = replace(statement, declarations=lines)
        free = frozenset(symbol for step in block.steps for symbol in step.statement.symbols)
        taken = frozenset(symbol.name for symbol in (*free, *whole.definitions))
        fields: dict[str, Any] = vars(Writer.of(whole)) | {
            "taken": taken,
            "pinned": True,
            "outermost": False,
        }
        self.speller = Speller(**fields, vectors=whole.vectors)
        self.code = Code(self.speller.spellings, free)
        self.definitions: list[str] = []
        self.seen: set[Any] = set()
        given = [*self.declared(statement), *map(self.condition, statement.hypotheses)]
        claims = [*map(self.condition, statement.conclusions)]
        claim = self.code.show(claims if claims[1:] else claims[0])
        self.body = [f"given = {self.code.show(given)}", f"claim = {claim}"]

    def condition(self, term: Term) -> Any:
        return self.speller.whole(self.unfold(term))

    def declared(self, statement: s.Statement, in_proof: bool = False) -> Iterator[Any]:
        """The declarations that are new, and in a proof the new definitions too."""
        for node in declarations_of(statement.unfolded, self.speller):
            if node not in self.seen:
                self.seen.add(node)
                yield node
        for line in (line for line in statement.declarations if line not in self.seen):
            self.seen.add(line)
            if isinstance(line, s.ConcreteClass):
                self.name_class(line)
            elif isinstance(line, s.Define) and not _has_no_name(line):
                yield from [self.name_value(line)][:in_proof]

    def name_class(self, line: s.ConcreteClass) -> None:
        members, name = self.condition(make("vcdim", *line.members)).args[0], line.symbol.name
        if (text := self.code.show(members)) not in self.code.variables.values():
            self.code.classes[text] = self.code.variable(line, name)
            self.definitions.append(f"{self.code.classes[text]} = {text}")

    def name_value(self, line: s.Define) -> Any:
        named, value = self.speller.define(replace(line, value=self.unfold(line.value)))
        if isinstance(value, sp.Lambda):
            names = value.variables
            value = Call(sp.Lambda, tuple(names) if names[1:] else names[0], value.expr)
        call = self.code.show(Call(define, line.symbol.name, value))
        self.definitions.append(f"{self.code.show(named)} = {call}")
        return named

    def add_proof(self) -> bool:
        """Whether there is one."""
        found: list[Any] = []
        *chains, last = self.block.chains
        if tuple(step.statement.conclusions[0] for step in last.steps) == last.ends.conclusions:
            chains += [s.Chain((step,), step.statement) for step in last.steps if step.hints]
        else:
            chains.append(last)
        for chain in chains:
            new = (line for line in chain.ends.declarations if line not in self.seen)
            chosen = [line for line in new if isinstance(line, s.Choose)]
            self.seen.update(chosen)
            found += self.declared(chain.ends, in_proof=True)
            found += [self.obtain(line, chain.steps[0]) for line in chosen] or self.chain(chain)
        if not found:
            return False
        self.code.imported["theorems.symbolic"].add("Derivation")
        theorem = f"Derivation({self.code.show(self.block.name)}, claim, given, steps)"
        self.body += [f"steps = {self.code.show(found)}", f"theorem = {theorem}"]
        return True

    def obtain(self, line: s.Choose, step: s.Step) -> Call | str:
        """A `choose` with a condition or with sources has no form in sympy, and stays text."""
        outcome = [Symbol("ω", Sort.OUTCOME)()] * line.symbol.is_random
        if line.when is not None or line.sources:
            names = [hint.name for hint in step.hints if isinstance(hint, s.Cite)]
            text = Printer(self.speller.taken).declaration(line)
            return text + f" by {', '.join(names)}" * bool(names)
        domain, wanted = apply(line.value, *outcome).args
        witness = line.symbol(*outcome)
        binder = over(self.condition(witness), self.condition(domain))
        hints = {"by": [*map(self.hint, step.hints)]} if step.hints else {}
        return Call(steps.Obtain, binder, self.condition(apply(wanted, witness)), **hints)

    def chain(self, chain: s.Chain) -> list[Call]:
        links = [self.link(step.statement) for step in chain.steps]
        hints = [[*map(self.hint, step.hints)] for step in chain.steps]
        scopes = {self.code.show(Call(steps.Step, **scope)) for _, scope in links}
        if links[1:] and len(scopes) == 1 and all(link.is_Relational for link, _ in links):
            parts = [links[0][0].lhs]
            for (link, _), own in zip(links, hints, strict=True):
                parts += [link.rel_op, link.rhs, *own]
            return [Call(steps.Step, *parts, **links[0][1])]
        if links[1:]:
            links, hints = [*links, self.link(chain.ends)], [*hints, []]
        pairs = zip(links, hints, strict=True)
        return [Call(steps.Step, link, *own, **scope) for (link, scope), own in pairs]

    def link(self, statement: s.Statement) -> tuple[Any, dict[str, Any]]:
        """Its condition, and the `over` and `when` of its Step."""
        link, binders = self.condition(conjunction(*statement.conclusions)), list[Any]()
        when = [*map(self.condition, statement.hypotheses[len(self.block.statement.hypotheses) :])]
        while isinstance(link, inert.Every) and not link.args[1].has(inert.Sequences):
            link, binders = link.args[2], [*binders, over(*link.args[:2])]
        if isinstance(link, inert.When) and not when:
            when, link = [link.args[0]], link.args[1]
        scope = {"when": when, "over": binders}
        return link, {
            key: items if items[1:] else items[0] for key, items in scope.items() if items
        }

    def hint(self, hint: s.Hint) -> Call:
        match hint:
            case s.Induction(variable, others):
                return Call(
                    steps.Induction, variable.name, *[[x.name for x in others]] * bool(others)
                )
            case s.Cases(condition):
                return Call(steps.Cases, self.value(condition))
        values = {name: self.value(value) for name, value in hint.values if name[0] != "@"}
        head = (steps.By, hint.name) if isinstance(hint, s.Cite) else (steps.Taking,)
        return Call(*head, *[values] * bool(values))

    def value(self, term: Term) -> Any:
        """One with a bound name stays text, since a hint does not say what that ranges over."""
        arrows, is_text = "", False
        while term.op == "lambda":
            name = term.hint.removesuffix("~")
            is_text |= name != "ω"
            arrows += f"{name} -> " * (name == term.hint != "ω")
            term = apply(term, Symbol(name, Sort.OUTCOME if name == "ω" else Sort.REAL)())
        if term.op == "symbol" and term.data.sort == Sort.SET and not term.args:
            return term.data.name
        return arrows + to_text(term) if is_text else self.condition(term)

    def text(self, title: str = "", library: str | None = None, checked: str = "") -> str:
        names = "check, library" if library else "check"
        checked += f", library=library.load({self.code.show(library)})" if library else ""
        plain = "".join(letter if letter.isprintable() else " " for letter in title)
        sections = [
            ["import sympy as sp"],
            [f"from theorems import {names}", *self.code.imports()],
            [*(f"# {line}" for line in textwrap.wrap(plain, 96)), *self.code.symbols()],
            self.definitions,
            self.body[:2],
            self.body[2:],
            [f"print(check({checked}))"] * bool(checked),
        ]
        return "\n\n".join("\n".join(map(wrapped, lines)) for lines in sections if lines) + "\n"
