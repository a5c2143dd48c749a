"""Terms and statements as the notation writes them, in the author's order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from theorems.terms.ambiguity import marked_real, may_share_bounds, may_share_domain
from theorems.terms.binding import apply
from theorems.terms.classes import Members
from theorems.terms.naming import Naming
from theorems.terms.operators import Printed, operators, shorthands
from theorems.terms.statement import (
    Choose,
    Class,
    ConcreteClass,
    Declaration,
    Define,
    Ghost,
    Learner,
    Learners,
    Names,
    Random,
    Recurrence,
    Signs,
    Statement,
    Variables,
)
from theorems.terms.term import (
    Sort,
    Symbol,
    Term,
    is_evaluation,
    is_sample,
)

FOR, OR, AND, NOT, RELATION, SUM, PRODUCT, NEGATION, POWER, ATOM = range(10)


@dataclass(frozen=True)
class Printer(Naming):
    averaged: int | None = None  # how many binders enclose the innermost P or E, itself included
    integers: set[str] = field(default_factory=set)  # the bare names that were bound as integers
    sequences: set[str] = field(default_factory=set)  # those last bound as sequences

    def show(self, term: Term, level: int = FOR) -> str:
        text, own = self.parts(term)
        return text if own >= level else f"({text})"

    def listed(self, terms: tuple[Term, ...]) -> str:
        return ", ".join(self.show(term, OR) for term in terms)

    def parts(self, term: Term) -> Printed:
        match term:
            case Term("number", _, value):
                level = PRODUCT if value.denominator > 1 else NEGATION if value < 0 else ATOM
                return (term.hint, ATOM) if term.hint else (str(value), level)
            case Term("bound", _, index):
                return self.bound[-1 - index] if index < len(self.bound) else f"#{index}", ATOM
            case Term("symbol"):
                return self.symbol(term), ATOM
            case Term("lambda", (body,)):
                inner = self.under(term)
                return f"{inner.bound[-1]} -> {inner.show(body)}", FOR
        for shorthand in shorthands().get(term.op, ()):
            if printed := shorthand.text(self, term):
                return printed
        operator = operators().get(term.op)
        return operator.text(self, term) if operator else self.call(term)

    def call(self, term: Term) -> Printed:
        """By another of the operator's names, if the statement has taken its first."""
        names = operators()[term.op].names if term.op in operators() else ()
        name = next((n for n in names if n not in self.taken and n not in self.bound), term.op)
        return (f"{name}({self.listed(term.args)})" if term.args else name), ATOM

    def symbol(self, term: Term) -> str:
        symbol: Symbol = term.data
        if is_evaluation(symbol):
            return f"{self.show(term.args[0], ATOM)}({self.listed(term.args[1:])})"
        name, shown = symbol.name, []
        for sort, arg in zip(symbol.arguments, term.args, strict=True):
            if sort not in (Sort.OUTCOME, Sort.VECTOR):
                shown.append(arg)
            elif self.is_frozen(arg) and not name.endswith("°"):
                name += "°"
        if not shown:
            return name
        brackets = "[]" if term.hint != "()" and symbol.arguments[0] == Sort.INTEGER else "()"
        return f"{name}{brackets[0]}{self.listed(tuple(shown))}{brackets[1]}"

    def is_frozen(self, term: Term) -> bool:
        """Whether `term` is drawn outside the innermost P or E, as unfolding can make it."""
        if self.averaged is None:
            return False
        index = len(self.bound) - self.averaged
        if term.op == "vector":
            term, index = term.args[1].args[0].args[-1], index + 1
        return term != Term("bound", (), index)

    def source(self, vector: Term) -> str:
        """What is conditioned on or learned from: a whole sample by its name, else one value."""
        if vector.op != "vector":
            return self.show(vector)
        inner, entry = self.under(vector.args[1]), vector.args[1].args[0]
        if entry.op == "symbol" and entry.args[:1] == (Term("bound", (), 0),):
            return str(entry.data.name)
        return inner.show(entry, SUM)

    def bounded(self, name: str, domain: Term) -> str:
        """As `binder`, where `in` cannot be left out."""
        self.binder(name, domain)
        return f"{name} in {self.show(domain)}"

    def binder(self, name: str, domain: Term) -> str:
        self.sequences.discard(name)
        self.integers.update([name] * (domain.op == "integers"))
        if domain.op == "sequences":
            indices, values = domain.args
            self.sequences.add(name)
            return self.binder(f"{name}[{self.show(indices)}]", values)
        is_bare = domain.op in ("reals", "integers", "space")
        return name if is_bare else f"{name} in {self.show(domain)}"

    def members(self, members: Members) -> str:
        """A class, by its name or written out."""
        if members.is_named:
            return self.show(members.domain)
        parameters, inner, points, body = self.inside_class(members)
        binders = [outer.binder(name, domain) for outer, name, domain in parameters]
        for place, ((_, name, own), (_, following, domain)) in enumerate(pairwise(parameters)):
            binders[place] += " in (-oo, oo)" * may_share_domain(name, own, following, domain)
        head = f"({', '.join(points)})" if points[1:] else points[0]
        return f"{{{head} -> {inner.show(body, OR)} for {', '.join(binders)}}}"

    def variables(self, group: Variables) -> str:
        names = _names(group.symbols)
        text = names if len(group.symbols) == 1 else f"({names})"
        return text if group.indices is None else f"{text}[{self.show(group.indices)}]"

    def declaration(self, line: Declaration) -> str:
        match line:
            case Names(kind, names):
                return f"{kind} {', '.join(names)}"
            case Random(law, groups):
                return f"{law} {', '.join(map(self.variables, groups))}"
            case Ghost(copy, original):
                names = tuple(self.variables(Variables(g.symbols)) for g in (copy, original))
                return f"ghost {names[0]} of {names[1]}"
            case Signs(group):
                return f"signs {self.variables(group)}"
            case Class(symbol, finite, indices):
                return f"{'finite ' * finite}class {self.variables(Variables((symbol,), indices))}"
            case Learners():
                return self.learners(line)
            case ConcreteClass(symbol, members):
                return f"class {symbol.name} = {self.members(members)}"
            case Learner(symbol, domain, sources):
                return f"learner {symbol.name} in {self.show(domain)} from {_names(sources)}"
            case Choose():
                return self.choice(line)
            case Recurrence():
                inner, sides, t, steps = self.inside_recurrence(line)
                over = f" for {inner.show(t)} in {inner.show(steps)}" * (steps.op == "range")
                return "sequence {} = {}, {} = {}".format(*map(inner.show, sides)) + over
            case Define(symbol):
                printer, parameters, value = self.inside_definition(line)
                head = f"{symbol.name}({', '.join(parameters)})" if parameters else symbol.name
                return f"define {head} = {printer.show(value)}"

    def learners(self, line: Learners) -> str:
        inner, indices, picks = self.inside_learners(line)
        vectors = picks.args[0].args[len(indices) :]
        sources = [inner.source(v) + f"[{inner.show(v.args[0])}]" * is_sample(v) for v in vectors]
        over = ", ".join(outer.binder(name, domain) for outer, name, domain in indices)
        return f"learner {inner.show(picks)} from {', '.join(sources)}" + f" for {over}" * bool(
            over
        )

    def choice(self, line: Choose) -> str:
        inner, members, wanted = self.inside_choice(line)
        if members.op != "symbol":
            named = self.binder(line.symbol.name, members)
            return f"obtain {named} with {inner.show(wanted, OR)}"
        text = f"choose {line.symbol.name} in {self.show(members)}"
        if line.sources:
            text += f" from {_names(line.sources)}"
        text += f" with {inner.show(wanted, OR)}"
        if line.when is not None:
            text += f" when {self.under_outcome().show(line.when.args[0], OR)}"
        return text


def _names(symbols: tuple[Symbol, ...]) -> str:
    return ", ".join(symbol.name for symbol in symbols)


def to_text(term: Term) -> str:
    """`term` in the notation. Inside P or E, a mark as in `h°` means "drawn outside"."""
    return Printer(frozenset(symbol.name for symbol in term.symbols)).show(term)


def conditions_text(conditions: Sequence[Term]) -> str:
    """Separated by commas, with the brackets that `0 <= p, (q <= 1)` needs."""
    texts = [*map(to_text, conditions)]
    for place, pair in enumerate(pairwise(conditions), 1):
        if may_share_bounds(*pair, to_text):
            texts[place] = f"({texts[place]})"
    return ", ".join(texts)


def statement_lines(statement: Statement) -> list[str]:
    """Lines of the notation that read back as `statement`."""
    terms = [*statement.hypotheses, *statement.conclusions]
    terms += [line.value for line in statement.declarations if isinstance(line, Define)]
    symbols = statement.symbols.union(statement.definitions, *[term.symbols for term in terms])
    printer = Printer(frozenset(symbol.name for symbol in symbols))
    lines = [
        *map(printer.declaration, statement.declarations),
        *_listing("given", statement.hypotheses, printer),
        *_listing("show", statement.conclusions, printer),
    ]
    declared = (name for d in statement.declarations if isinstance(d, Names) for name in d.names)
    lacking = {
        "real": marked_real(statement),
        "integer": sorted(printer.integers.difference(declared)),
    }
    return [*(f"{kind} {', '.join(names)}" for kind, names in lacking.items() if names), *lines]


def _listing(keyword: str, items: tuple[Term, ...], printer: Printer) -> list[str]:
    """Plain items share a line; one with `for` or `when` stands alone."""
    lines: list[str] = []
    last: Term | None = None
    for item in items:
        text, level = printer.parts(item)
        if item.op == "forall" and level > FOR:  # for every outcome
            item = apply(item.args[1], Symbol("#outcome", Sort.OUTCOME)())
        fits = lines and level > FOR and len(lines[-1]) + len(text) < 80
        if fits and last is not None and not may_share_bounds(last, item, to_text):
            lines[-1] += f", {text}"
        else:
            lines.append(f"{keyword} {text}")
        last = item if level > FOR else None
    return lines
