"""A statement in a textbook's words: let, define, suppose, then.

Prose here is a string whose formulas stand between dollar signs. Users' free text never enters it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from theorems.terms.latex import OR, Printer, printer_of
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
    Signs,
    Statement,
    Variables,
)
from theorems.terms.term import Sort, Symbol, Term, is_evaluation

_LAWS = {"random": "", "independent": "independent ", "iid": "i.i.d. "}
_GLOSSARY = {
    "card": r"$\operatorname{card}$ counts the members of a class",
    "trace": r"$\operatorname{trace}(F, Z)$ keeps one member of $F$ for each vector of values"
    " on $Z$",
    "growth": r"$\operatorname{growth}(F, n)$ is the growth function of $F$ at $n$ points",
    "vcdim": r"$\operatorname{vcdim}(F)$ is the VC dimension of $F$",
    "maxtraces": r"$\operatorname{maxtraces}(n, d)$ is the size of the largest family on $n$ points"
    " whose VC dimension is at most $d$",
    "covering": r"$\operatorname{covering}(\varepsilon, A)$ is the fewest closed balls of radius"
    r" $\varepsilon$, centered anywhere, that cover $A$ under the mean absolute difference",
    "center": r"$\operatorname{center}_{j, k}(\varepsilon, A)$ is coordinate $k$ of center $j$ in a"
    r" fixed least cover of $A$ at radius $\varepsilon$",
    "packing": r"$\operatorname{packing}(\varepsilon, A)$ is the most vectors of $A$ whose mean"
    r" absolute differences all exceed $\varepsilon$",
    "sign": r"$\operatorname{sign}(0) = 1$",
}


@dataclass(frozen=True)
class Line:
    """A displayed formula in LaTeX, and in prose its range: `for all $t$ such that ...`."""

    formula: str
    scope: str = ""

    def ending(self, mark: str) -> Line:
        if self.scope:
            return replace(self, scope=self.scope + mark)
        return replace(self, formula=self.formula + mark)


@dataclass(frozen=True)
class Paragraph:
    """Prose, then rows of formulas. Those of one row stand side by side if there is room."""

    words: str
    rows: tuple[tuple[Line, ...], ...] = ()


def statement_prose(statement: Statement) -> list[Paragraph]:
    """The last paragraph holds the conclusions."""
    printer = printer_of(statement)
    paragraphs = declared(statement.declarations, printer, _undeclared(statement, printer))
    hypotheses = [line_of(term, printer) for term in statement.hypotheses]
    if _fit_in_a_sentence(hypotheses):
        supposed = listed([f"${line.formula}$" for line in hypotheses])
        paragraphs.append(Paragraph(f"Suppose that {supposed}."))
    elif hypotheses:
        plain = [line for line in hypotheses if not line.scope]
        scoped = [[line] for line in hypotheses if line.scope]
        paragraphs.append(_paragraph("Suppose that", [plain, *scoped]))
    conclusions = [[line_of(term, printer)] for term in statement.conclusions]
    return _joined([*paragraphs, _paragraph("Then" if paragraphs else "", conclusions)])


def declared(
    lines: Sequence[Declaration], printer: Printer, others: Sequence[tuple[str, str]] = ()
) -> list[Paragraph]:
    """A sentence that introduces the names, then the definitions and choices in their order."""
    names = [introduced(line, printer) for line in lines if not isinstance(line, Define)]
    names += others
    paragraphs = []
    if names:
        items = [f"${name}$ {'' if i else 'be '}{kind}" for i, (name, kind) in enumerate(names)]
        paragraphs.append(Paragraph(f"Let {listed(items, '; ')}."))
    definitions: list[Line] = []
    for line in [*(line for line in lines if isinstance(line, Define)), None]:
        if line and not isinstance(line, Choose):
            definitions.append(Line(printer.declaration(line)))
            continue
        if definitions:
            paragraphs.append(_paragraph("Define", [definitions]))
            definitions = []
        if isinstance(line, Choose):
            paragraphs.append(_choice(line, printer))
    return _joined(paragraphs)


def introduced(line: Declaration, printer: Printer) -> tuple[str, str]:
    """The names of a declaration in LaTeX, and what they are in prose."""
    match line:
        case Names(keyword, names):
            noun = {"function": "real function", "vector function": "function"}.get(
                keyword, keyword
            )
            kind = _counted(noun, len(names) > 1)
            if keyword == "vector" and any(f"{name}[]" in printer.taken for name in names):
                kind = "vectors, or sequences of vectors," if names[1:] else "a sequence of vectors"
            if line.are_vectors:
                kind += f" {'of' if keyword == 'vector' else 'into'} the inner product space"
                kind += r" $\mathcal{H}$"
            return ", ".join(map(printer.name, names)), kind
        case Random(law, groups):
            several = len(groups) > 1 or groups[0].indices is not None
            is_tuple = any(len(group.symbols) > 1 for group in groups)
            kind = _counted(f"random {'vector' if is_tuple else 'variable'}", several)
            if several:
                kind = _LAWS[law] + kind + " with any joint law" * (law == "random")
            return ", ".join(map(printer.variables, groups)), kind
        case Ghost(copy, original):
            return printer.variables(
                copy
            ), f"an independent copy of ${printer.variables(original)}$"
        case Signs(group):
            return printer.variables(
                group
            ), "fair signs, independent of each other and of the above"
        case Class(symbol, finite, Term() as indices):
            each = printer.variables(Variables((symbol,), indices))
            return each, f"{'finite ' * finite}classes of functions"
        case Learners():
            learner, members, sources, over = printer.learners(line)
            kind = f"a member of ${members}$ learned from ${sources}$"
            return learner, kind + f", for each ${over}$" * bool(over)
        case Class(symbol, finite):
            return printer.name(symbol.name), f"a {'finite ' * finite}class of functions"
        case ConcreteClass():
            return printer.declaration(line), "a class of functions"
        case Learner(symbol, domain, sources):
            kind = f"a member of ${printer.show(domain)}$ learned from ${printer.names(sources)}$"
            return printer.name(symbol.name), kind
    return printer.declaration(line), ""


def unwrapped(term: Term, printer: Printer) -> tuple[Term, Printer, list[str], list[str]]:
    """A relation without its quantifiers and conditions, its printer, and those two in prose."""
    binders: list[str] = []
    conditions: list[str] = []
    while term.op in ("forall", "implies"):
        first, second = term.args
        if term.op == "implies":
            conditions.append(f"${printer.show(first, OR)}$")
            term = second
        elif first.op == "outcomes":
            term, printer = second.args[0], printer.under_outcome()
        else:
            domain = "" if first.op == "reals" else rf" \in {printer.show(first)}"
            term, printer = second.args[0], printer.under(second)
            binders.append(f"${printer.variable}{domain}$")
    return term, printer, binders, conditions


def scope_of(binders: Sequence[str], conditions: Sequence[str]) -> str:
    words = ["for all " + " and all ".join(binders)] * bool(binders)
    words += [f"{'such that' if binders else 'when'} {listed(conditions)}"] * bool(conditions)
    return " ".join(words)


def line_of(term: Term, printer: Printer) -> Line:
    body, inner, binders, conditions = unwrapped(term, printer)
    return Line(inner.show(body), scope_of(binders, conditions))


def glossary(statements: Iterable[Statement], above: Iterable[Statement] = ()) -> str:
    """A sentence on those of the notation's own functions that occur here and not above."""
    new = _operators(statements) - _operators(above)
    found = [meaning for op, meaning in _GLOSSARY.items() if op in new]
    return f"Here {listed(found, '; ')}." if found else ""


def _operators(statements: Iterable[Statement]) -> set[str]:
    terms: list[Term] = []
    for statement in statements:
        terms += [*statement.hypotheses, *statement.conclusions, *statement.definitions.values()]
    return {part.op for term in terms for part in term.subterms()}


def listed(items: Sequence[str], separator: str = ", ") -> str:
    last = " and " if separator == ", " else "; and " if items[2:] else ", and "
    return last.join(filter(None, [separator.join(items[:-1]), *items[-1:]]))


def _fit_in_a_sentence(lines: Sequence[Line]) -> bool:
    """Beside an `or` or a `for all`, a sentence's `and` would have two readings."""
    is_plain = not any(line.scope or (lines[1:] and r"\text" in line.formula) for line in lines)
    return is_plain and 0 < len(lines) <= 4 and all(len(line.formula) <= 36 for line in lines)


def _undeclared(statement: Statement, printer: Printer) -> list[tuple[str, str]]:
    """Any other name is a real number or a real sequence."""
    named = {n for line in statement.declarations if isinstance(line, Names) for n in line.names}
    free = sorted(s for s in statement.symbols if s.name not in named and not is_evaluation(s))
    kinds: dict[str, list[Symbol]] = {
        "real sequence": [s for s in free if set(s.arguments) == {Sort.INTEGER}],
        "real number": [s for s in free if s.sort == Sort.REAL and not s.arguments],
    }
    return [
        (printer.names(tuple(symbols)), _counted(noun, len(symbols) > 1))
        for noun, symbols in kinds.items()
        if symbols
    ]


def _counted(noun: str, several: bool) -> str:
    return f"{noun}s" if several else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _choice(line: Choose, printer: Printer) -> Paragraph:
    outer = printer.under_outcome() if line.symbol.is_random else printer
    domain, body = (line.value.args[0] if line.symbol.is_random else line.value).args
    inner = replace(outer, bound=(*outer.bound, line.symbol.name))
    sources = f", as a function of ${printer.names(line.sources)}$," if line.sources else ""
    when = "" if line.when is None else f"when ${printer.under_outcome().show(line.when.args[0])}$"
    words = rf"Choose ${inner.variable} \in {outer.show(domain)}${sources} such that"
    return _paragraph(words, [[Line(inner.show(body.args[0]), when)]])


def _paragraph(words: str, rows: Sequence[Sequence[Line]]) -> Paragraph:
    ended = [[line.ending(",") for line in row] for row in rows if row]
    ended[-1][-1] = next(row for row in reversed(rows) if row)[-1].ending(".")
    return Paragraph(words, tuple(map(tuple, ended)))


def _joined(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """A sentence with no formula below it runs on into the next."""
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        if joined and not joined[-1].rows:
            paragraph = replace(paragraph, words=f"{joined.pop().words} {paragraph.words}")
        joined.append(paragraph)
    return joined
