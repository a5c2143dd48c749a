"""Terms and statements in LaTeX, in the author's order, with amsmath and amssymb only.

Nothing has two readings: a name of several letters is one `\\mathit`, a name's own subscript is
upright where an index is italic, and a product is written with `\\cdot` before any bracket.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace

from theorems.terms.ambiguity import marked_real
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
    ZERO,
    Sort,
    Symbol,
    Term,
    is_evaluation,
    is_sample,
    number,
)

# OPEN is a sum or supremum, which takes in every factor to its right.
FOR, OR, AND, NOT, RELATION, SUM, NEGATION, OPEN, PRODUCT, POWER, ATOM = range(11)
_GREEK = {
    name: "\\" + name
    for name in "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma"
    " tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega".split()
} | {"eps": r"\varepsilon", "lam": r"\lambda"}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c",
        "grave acute hat tilde bar breve dot ddot mathring check".split(),
        strict=True,
    )
)
RELATIONS = {"le": r"\le", "lt": "<", "eq": "=", "ne": r"\ne", "ge": r"\ge", "gt": ">"}
_KINDS = {
    "set": "set",
    "condition": "condition",
    "function": "real function",
    "vector": "vector",
    "vector function": "vector function",
}
_LAWS = {"random": "random", "independent": "independent", "iid": "i.i.d."}
_TALL = re.compile(r"\\(?:frac|sum|prod|sup|inf|binom|begin|left)(?![a-z])")


def _letters(text: str) -> str:
    pieces = []
    for character in text:
        base, *marks = list(unicodedata.normalize("NFD", character))
        if base.isascii() and base.isalnum() and all(mark in _ACCENTS for mark in marks):
            for mark in marks:
                base = f"\\{_ACCENTS[mark]}{{{base}}}"
        elif character in "_#$%&{}":
            base = "\\" + character
        else:
            base = rf"\text{{[U+{ord(character):04X}]}}"
        pieces.append(base)
    return "".join(pieces)


def _name(name: str, taken: frozenset[str] = frozenset()) -> str:
    """`x_1` has a subscript, and so has `x1` unless both are there. `lam` yields to `lambda`.

    Beside an `n`, `Ln` is the lectures' L_n, unless L is a sequence.
    """
    bare = name.rstrip("'")
    primes = name[len(bare) :]
    if re.fullmatch("[A-Z]n", name) and "n" in taken and f"{name[0]}[]" not in taken:
        return f"{name[0]}_{{n}}"
    stem, _, subscript = bare.partition("_")
    if not (stem and subscript):
        stem, subscript = bare, ""
        numbered = re.fullmatch(r"(\D+)([0-9]+)", bare)
        if numbered and f"{numbered[1]}_{numbered[2]}{primes}" not in taken:
            stem, subscript = numbered.groups()
    if stem in _GREEK and not (stem == "lam" and any(n.startswith("lambda") for n in taken)):
        text = _GREEK[stem]
    else:
        text = _letters(stem) if len(stem) == 1 else rf"\mathit{{{_letters(stem)}}}"
    return text + primes + (rf"_{{\mathrm{{{_letters(subscript)}}}}}" if subscript else "")


def fenced(text: str, left: str = "(", right: str = ")") -> str:
    return rf"\left{left}{text}\right{right}" if _TALL.search(text) else left + text + right


@dataclass(frozen=True)
class Printer(Naming):
    """Typesets the terms of one statement. `taken` has its names, and `a[]` for a sequence."""

    outcomes: tuple[int, ...] = ()  # the places in `bound` that hold an outcome

    def name(self, name: str) -> str:
        return _name(name, self.taken.union(self.bound))

    def under_outcome(self) -> Printer:
        return replace(super().under_outcome(), outcomes=(*self.outcomes, len(self.bound)))

    @property
    def variable(self) -> str:
        return self.name(self.bound[-1])

    def show(self, term: Term, level: int = FOR) -> str:
        text, own = self.parts(term)
        return text if own >= level else fenced(text)

    def listed(self, terms: tuple[Term, ...]) -> str:
        return ", ".join(map(self.show, terms))

    def arguments(self, terms: tuple[Term, ...]) -> str:
        return fenced(self.listed(terms)) if terms else ""

    def parts(self, term: Term) -> Printed:
        match term:
            case Term("number", _, value):
                if re.fullmatch(r"[0-9]*\.[0-9]+", term.hint):
                    return term.hint, ATOM
                top, bottom = abs(value.numerator), value.denominator
                text, level = (
                    (str(top), ATOM) if bottom == 1 else (rf"\frac{{{top}}}{{{bottom}}}", POWER)
                )
                return ("-" + text, NEGATION) if value < 0 else (text, level)
            case Term("bound", _, index):
                known = index < len(self.bound)
                return self.name(self.bound[-1 - index] if known else f"#{index}"), ATOM
            case Term("symbol"):
                return self.symbol(term)
            case Term("lambda", (body,)):
                inner = self.under(term)
                return rf"{inner.variable} \mapsto {inner.show(body)}", FOR
        for shorthand in shorthands().get(term.op, ()):
            if printed := shorthand.latex(self, term):
                return printed
        return operators()[term.op].latex(self, term)

    def marked(self, text: str, outcome: Term) -> str:
        """One circle for each P or E between here and the place where `outcome` is drawn."""
        if outcome.op != "bound":
            return text
        place = len(self.bound) - 1 - outcome.data
        circles = r"\circ" * sum(other > place for other in self.outcomes)
        return f"{{{raised(text, circles)}}}" if circles else text

    def symbol(self, term: Term) -> tuple[str, int]:
        symbol: Symbol = term.data
        if is_evaluation(symbol):
            return self.show(term.args[0], ATOM) + fenced(self.listed(term.args[1:])), ATOM
        text, args = self.name(symbol.name), term.args
        if Sort.VECTOR in symbol.arguments:
            count = symbol.arguments.index(Sort.VECTOR)
            text = _subscripted(text, self.listed(args[:count])) if count else text
            entry = args[count].args[1].args[0] if args[count].op == "vector" else args[count]
            inner = replace(self, bound=(*self.bound, "i"))
            return inner.marked(text, entry.args[-1]) if entry.args else text, ATOM
        shown = args[:-1] if symbol.is_random else args
        if shown and term.hint != "()" and symbol.arguments[0] == Sort.INTEGER:
            text = _subscripted(text, self.listed(shown))
        elif shown:
            text += fenced(self.listed(shown))
        return self.marked(text, args[-1]) if symbol.is_random else text, ATOM

    def names(self, symbols: tuple[Symbol, ...]) -> str:
        return ", ".join(self.name(symbol.name) for symbol in symbols)

    def members(self, members: Members) -> str:
        """A class, by its name or written out."""
        if members.is_named:
            return self.show(members.domain)
        parameters, inner, points, body = self.inside_class(members)
        binders = (rf"{self.name(name)} \in {outer.show(over)}" for outer, name, over in parameters)
        head = ", ".join(map(self.name, points))
        member = rf"{f'({head})' if points[1:] else head} \mapsto {inner.show(body)}"
        return fenced(f"{member} : {', '.join(binders)}", r"\{", r"\}")

    def variables(self, group: Variables) -> str:
        def draw(index: Term | None) -> str:
            names = [self.name(symbol.name) for symbol in group.symbols]
            if index is not None:
                names = [_subscripted(name, self.show(index)) for name in names]
            return names[0] if len(names) == 1 else f"({', '.join(names)})"

        if group.indices is None:
            return draw(None)
        if group.indices.op == "range":
            return r", \dots, ".join(map(draw, group.indices.args))
        (first,) = group.indices.args or (ZERO,)
        second = number(first.data + 1) if first.op == "number" else first + 1
        return r"\dots, " * (not group.indices.args) + rf"{draw(first)}, {draw(second)}, \dots"

    def learners(self, line: Learners) -> tuple[str, str, str, str]:
        """The learner, its class, its sources, and the ranges of its indices."""
        inner, indices, picks = self.inside_learners(line)
        sources = (
            inner.variables(
                Variables((v.args[1].args[0].data,), v.args[0] if is_sample(v) else None)
            )
            for v in picks.args[0].args[len(indices) :]
        )
        over = (rf"{outer.name(name)} \in {outer.show(domain)}" for outer, name, domain in indices)
        learner, members = map(inner.show, picks.args)
        return learner, members, ", ".join(sources), ", ".join(over)

    def declaration(self, line: Declaration) -> str:
        match line:
            case Names(kind, names):
                text = ", ".join(map(self.name, names))
                if kind == "integer":
                    return rf"{text} \in \mathbb{{Z}}"
                noun = f"{_KINDS[kind]}s" if names[1:] else f"a {_KINDS[kind]}"
                return rf"{text} \text{{ {noun}}}"
            case Random(law, groups):
                return rf"{', '.join(map(self.variables, groups))} \text{{ {_LAWS[law]}}}"
            case Ghost(copy, original):
                relation = r"\text{ an independent copy of }"
                return f"{self.variables(copy)} {relation} {self.variables(original)}"
            case Signs(group):
                return rf"{self.variables(group)} \text{{ independent fair signs}}"
            case Class(symbol, finite, Term() as indices):
                each = self.variables(Variables((symbol,), indices))
                return rf"{each} \text{{ {'finite ' * finite}classes}}"
            case Learners():
                learner, members, sources, over = self.learners(line)
                text = rf"{learner} \in {members} \text{{ learned from }} {sources}"
                return text + rf" \text{{ for }} {over}" * bool(over)
            case Class(symbol, finite):
                return rf"{self.name(symbol.name)} \text{{ a {'finite ' * finite}class}}"
            case ConcreteClass(symbol, members):
                return f"{self.name(symbol.name)} := {self.members(members)}"
            case Learner(symbol, domain, sources):
                head = rf"{self.name(symbol.name)} \in {self.show(domain)}"
                return rf"{head} \text{{ learned from }} {self.names(sources)}"
            case Choose():
                return self.choice(line)
            case Recurrence():
                inner, sides, t, steps = self.inside_recurrence(line)
                over = rf" \text{{ for }} {inner.show(t)} \in {inner.show(steps)}"
                return r"{} := {},\ {} := {}".format(*map(inner.show, sides)) + over
            case Define(symbol):
                printer, parameters, value = self.inside_definition(line)
                head = f"({', '.join(map(printer.name, parameters))})" if parameters else ""
                return f"{self.name(symbol.name)}{head} := {printer.show(value)}"

    def choice(self, line: Choose) -> str:
        inner, members, wanted = self.inside_choice(line)
        text = rf"{inner.variable} \in {self.show(members)} \text{{ chosen}}"
        if line.sources:
            text += rf" \text{{ from }} {self.names(line.sources)}"
        text += rf" \text{{ with }} {inner.show(wanted, OR)}"
        if line.when is not None:
            text += rf" \text{{ when }} {self.under_outcome().show(line.when.args[0], OR)}"
        return text


def raised(base: str, power: str) -> str:
    return f"{{{base}}}^{{{power}}}" if "'" in base else f"{base}^{{{power}}}"


def _subscripted(name: str, index: str) -> str:
    return f"{{{name}}}_{{{index}}}" if "_" in name or "'" in name else f"{name}_{{{index}}}"


def _printer(*terms: Term, names: frozenset[Symbol] = frozenset()) -> Printer:
    symbols = names.union(*[term.symbols for term in terms])
    sequences = {f"{s.name}[]" for s in symbols if s.arguments[:1] == (Sort.INTEGER,)}
    return Printer(frozenset(s.name for s in symbols) | sequences)


def printer_of(statement: Statement) -> Printer:
    values = [line.value for line in statement.declarations if isinstance(line, Define)]
    names = statement.symbols.union(statement.definitions)
    return _printer(*statement.hypotheses, *statement.conclusions, *values, names=names)


def to_latex(term: Term) -> str:
    """`term` for math mode. Inside P or E, a raised circle means "drawn outside"."""
    return _printer(term).show(term)


def context_latex(statement: Statement) -> list[str]:
    """A formula for each declaration, then one for each hypothesis."""
    printer = printer_of(statement)
    declared = map(printer.declaration, statement.declarations)
    names = ", ".join(map(printer.name, marked_real(statement)))
    return [
        *[rf"{names} \text{{ real}}"] * bool(names),
        *declared,
        *map(printer.show, statement.hypotheses),
    ]


def statement_latex(statement: Statement) -> str:
    """One formula, without `$`: the context a line an item, and then the conclusions."""
    context, printer = context_latex(statement), printer_of(statement)
    results = [printer.show(term) for term in statement.conclusions]
    if not context and len(results) == 1:
        return results[0]
    rows = [
        (rf"\text{{{word}}}\quad " if place == 0 else "") + f"& {text}"
        for word, texts in (("Given", context), ("then", results))
        for place, text in enumerate(texts)
    ]
    return r"\begin{aligned} " + r" \\ ".join(rows) + r" \end{aligned}"
