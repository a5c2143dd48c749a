"""Terms and statements in LaTeX, in the author's order, with amsmath and amssymb only.

Nothing has two readings: a name of several letters is one `\\mathit`, a name's own subscript is
upright where an index is italic, and a product is written with `\\cdot` before any bracket.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace

from theorems.terms.ambiguity import marked_real
from theorems.terms.naming import Naming
from theorems.terms.statement import (
    Choose,
    Class,
    Declaration,
    Define,
    Ghost,
    Learner,
    Names,
    Random,
    Signs,
    Statement,
    Variables,
)
from theorems.terms.term import (
    AGGREGATES,
    AVERAGES,
    Sort,
    Symbol,
    Term,
    as_arithmetic,
    is_evaluation,
)
from theorems.terms.text import chain_links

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
_RELATIONS = {"le": r"\le", "lt": "<", "eq": "=", "ne": r"\ne", "ge": r"\ge", "gt": ">"}
_STANDARD = frozenset("exp log sin cos sinh cosh tanh max min".split())
_OPERATORS = frozenset("exp log sin cos sinh cosh tanh sign E Var".split())
_FENCES = {
    "abs": (r"\lvert ", r"\rvert"),
    "norm": (r"\lVert ", r"\rVert"),
    "inner": (r"\langle ", r"\rangle"),
    "floor": (r"\lfloor ", r"\rfloor"),
    "ceil": (r"\lceil ", r"\rceil"),
}
_CONSTANTS = {"e": "e", "pi": r"\pi", "reals": r"\mathbb{R}", "integers": r"\mathbb{Z}"}
_CONSTANTS |= {"space": r"\mathcal{H}", "oo": r"\infty"}
_KINDS = {"function": "real function", "vector": "vector", "vector function": "vector function"}
_AVERAGES = {"P": r"\mathbb{P}", "E": r"\mathbb{E}", "Var": r"\operatorname{Var}"}
_LAWS = {"random": "random", "independent": "independent", "iid": "i.i.d."}
_WORD = re.compile(r"\\math(?:it|bb|bf)")
_NAME_OF_LETTERS = re.compile(r"\\mathit\{\w+\}")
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


def _fenced(text: str, left: str = "(", right: str = ")") -> str:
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
        return text if own >= level else _fenced(text)

    def base(self, term: Term) -> str:
        """In `\\log(1 + x)^2`, the power could be taken for that of the argument."""
        if term.op not in _OPERATORS:
            return self.show(term, ATOM)
        operand = term.args[0].args[0] if term.op in AVERAGES else term.args[0]
        is_clear = operand.op in ("symbol", "bound") or (term.op, operand.op) == ("E", "mul")
        return self.show(term) if is_clear else _fenced(self.show(term))

    def listed(self, terms: tuple[Term, ...]) -> str:
        return ", ".join(map(self.show, terms))

    def parts(self, term: Term) -> tuple[str, int]:
        show = self.show
        match term := as_arithmetic(term):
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
            case Term("add", (first, *rest)):
                text = show(first, NEGATION)
                for arg in rest:
                    sign, arg = ("-", arg.args[0]) if arg.op == "neg" else ("+", arg)
                    text += f" {sign} {show(arg, OPEN)}"
                return text, SUM
            case Term("mul", factors) if factors:
                return self.product(factors)
            case Term("div", (Term("sum") as total, Term("symbol", ()) as count)):
                return rf"\frac{{1}}{{{show(count)}}} {show(total)}", OPEN
            case Term("div", (top, bottom)):
                return rf"\frac{{{show(top)}}}{{{show(bottom)}}}", POWER
            case Term("neg", (arg,)):
                return f"-{show(arg, OPEN)}", NEGATION
            case Term("pow", (base, power)):
                return _raised(self.base(base), show(power)), POWER
            case Term("sqrt", (arg,)):
                return rf"\sqrt{{{show(arg)}}}", POWER
            case Term("factorial", (arg,)):
                is_plain = arg.op in ("symbol", "bound", "number")
                return (show(arg, ATOM) if is_plain else _fenced(show(arg))) + "!", POWER
            case Term("binomial", (top, bottom)):
                return rf"\binom{{{show(top)}}}{{{show(bottom)}}}", ATOM
            case Term(op, args) if op in _FENCES:
                return _fenced(self.listed(args), *_FENCES[op]), ATOM
            case Term("indicator", (condition,)):
                return r"\mathbf{1}" + _fenced(show(condition), r"\{", r"\}"), ATOM
            case Term("if", (condition, yes, no)):
                rows = rf"{show(yes)} & \text{{if }} {show(condition)} \\ {show(no)}"
                return rf"\begin{{cases}} {rows} & \text{{otherwise}} \end{{cases}}", RELATION
            case Term(op, (domain, body)) if op in AGGREGATES:
                inner = self.under(body)
                over = rf"_{{{inner.variable} \in {show(domain)}}}"
                if domain.op == "range" and op in ("sum", "prod"):
                    over = (
                        f"_{{{inner.variable}={show(domain.args[0])}}}^{{{show(domain.args[1])}}}"
                    )
                return f"\\{op}{over} {inner.show(body.args[0], OPEN)}", OPEN
            case Term("some", (domain, body)):
                inner = self.under(body)
                head = rf"\text{{some }} {inner.variable} \in {show(domain)}"
                return _fenced(f"{head} : {inner.show(body.args[0])}"), ATOM
            case Term(op, (body, *given)) if op in AVERAGES:
                inner = self.under_outcome()
                text = inner.show(body.args[0])
                if given:
                    text += r" \mid " + inner.listed(given[0].args[0].args)
                text = _AVERAGES[op] + _fenced(text, *("()" if op == "P" else "[]"))
                return self.marked(text, given[1]) if given else text, ATOM
            case Term("vector", (_, Term(_, (entry,)) as function)):
                inner = self.under(function)
                if entry.op == "symbol" and entry.args[:1] == (Term("bound", (), 0),):
                    return inner.marked(self.name(entry.data.name), entry.args[-1]), ATOM
                return inner.parts(entry)
            case Term("range", (low, high)):
                return _fenced(rf"{show(low)}, \dots, {show(high)}", r"\{", r"\}"), ATOM
            case Term("interval", ends, brackets):
                return _fenced(self.listed(ends), *brackets), ATOM
            case Term("trace" | "growth" | "vcdim" as op, (members, _, *rest)):
                return rf"\operatorname{{{op}}}{_fenced(self.listed((members, *rest)))}", ATOM
            case Term("covering" | "center" | "packing"):
                return self.cover(term), ATOM
            case Term("lambda", (body,)):
                inner = self.under(term)
                return rf"{inner.variable} \mapsto {inner.show(body)}", FOR
            case Term(op, ()) if op in _CONSTANTS:
                return _CONSTANTS[op], ATOM
        return self.logic(term)

    def logic(self, term: Term) -> tuple[str, int]:
        show = self.show
        match term:
            case Term(op, (left, right)) if op in _RELATIONS:
                return f"{show(left, SUM)} {_RELATIONS[op]} {show(right, SUM)}", RELATION
            case Term("in", (element, domain)):
                return rf"{show(element, SUM)} \in {show(domain)}", RELATION
            case Term("and" | "or", ()):
                return (r"\top" if term.op == "and" else r"\bot"), ATOM
            case Term("and") if links := chain_links(term):
                tail = "".join(f" {_RELATIONS[k.op]} {show(k.args[1], SUM)}" for k in links)
                return show(links[0].args[0], SUM) + tail, RELATION
            case Term("and" | "or", args):
                word = rf" \text{{ {term.op} }} "
                return word.join(show(arg, NOT) for arg in args), AND if term.op == "and" else OR
            case Term("not", (arg,)):
                return rf"\lnot {show(arg, ATOM)}", NOT
            case Term("implies", (condition, consequence)):
                return rf"{show(condition, OR)} \implies {show(consequence, OR)}", FOR
            case Term("forall", (Term("outcomes"), Term(_, (body,)))):
                return self.under_outcome().parts(body)
            case Term("forall", (domain, body)):
                inner = self.under(body)
                head = rf"\forall {inner.variable} \in {show(domain)}"
                return rf"{head} :\; {inner.show(body.args[0])}", FOR
        head = f"\\{term.op}" if term.op in _STANDARD else rf"\operatorname{{{_letters(term.op)}}}"
        return head + (_fenced(self.listed(term.args)) if term.args else ""), ATOM

    def cover(self, term: Term) -> str:
        members, function, radius, *place = term.args
        indices, entry = function.args[0].args
        outer = self.under(function)
        inner = outer.under(entry)
        low, high = map(outer.show, indices.args)
        vector = f"{_fenced(inner.show(entry.args[0]))}_{{{inner.variable}={low}}}^{{{high}}}"
        vectors = _fenced(rf"{vector} : {outer.variable} \in {self.show(members)}", r"\{", r"\}")
        head = rf"\operatorname{{{term.op}}}" + (f"_{{{self.listed((*place,))}}}" if place else "")
        return head + _fenced(f"{self.show(radius)}, {vectors}")

    def product(self, factors: tuple[Term, ...]) -> tuple[str, int]:
        text, last, level = "", "", PRODUCT
        for place, factor in enumerate(factors):
            piece, own = self.parts(factor)
            if own == OPEN and place == len(factors) - 1:
                level = OPEN
            elif own < (POWER if place else PRODUCT):
                piece = _fenced(piece)
            if place:
                after_number = re.fullmatch(r"[0-9.]+", text)
                looks_applied = re.match(r"(\\left)?\(", piece) and not after_number
                looks_one_number = re.match(r"[0-9.]|\\frac", piece)
                is_dotted = looks_one_number or (looks_applied and factors[place - 1].op != "pow")
                # Without a little space, a word runs into its neighbour.
                is_word = _WORD.match(piece) or (_WORD.match(last) and last[-1] == "}")
                is_dotted = is_dotted or all(map(_NAME_OF_LETTERS.fullmatch, (last, piece)))
                text += r" \cdot " if is_dotted else r" \, " if is_word else " "
            text, last = text + piece, piece
        return text, level

    def marked(self, text: str, outcome: Term) -> str:
        """One circle for each P or E between here and the place where `outcome` is drawn."""
        if outcome.op != "bound":
            return text
        place = len(self.bound) - 1 - outcome.data
        circles = r"\circ" * sum(other > place for other in self.outcomes)
        return f"{{{_raised(text, circles)}}}" if circles else text

    def symbol(self, term: Term) -> tuple[str, int]:
        symbol: Symbol = term.data
        if is_evaluation(symbol):
            return self.show(term.args[0], ATOM) + _fenced(self.listed(term.args[1:])), ATOM
        text, args = self.name(symbol.name), term.args
        if Sort.VECTOR in symbol.arguments:
            entry = args[0].args[1].args[0] if args[0].op == "vector" else args[0]
            inner = replace(self, bound=(*self.bound, "i"))
            return inner.marked(text, entry.args[-1]) if entry.args else text, ATOM
        shown = args[:-1] if symbol.is_random else args
        if shown and term.hint != "()" and symbol.arguments[0] == Sort.INTEGER:
            text = _subscripted(text, self.listed(shown))
        elif shown:
            text += _fenced(self.listed(shown))
        return self.marked(text, args[-1]) if symbol.is_random else text, ATOM

    def names(self, symbols: tuple[Symbol, ...]) -> str:
        return ", ".join(self.name(symbol.name) for symbol in symbols)

    def variables(self, group: Variables) -> str:
        def draw(index: Term | None) -> str:
            names = [self.name(symbol.name) for symbol in group.symbols]
            if index is not None:
                names = [_subscripted(name, self.show(index)) for name in names]
            return names[0] if len(names) == 1 else f"({', '.join(names)})"

        if group.indices is None:
            return draw(None)
        return r", \dots, ".join(map(draw, group.indices.args))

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
            case Class(symbol, finite):
                return rf"{self.name(symbol.name)} \text{{ a {'finite ' * finite}class}}"
            case Learner(symbol, domain, sources):
                head = rf"{self.name(symbol.name)} \in {self.show(domain)}"
                return rf"{head} \text{{ learned from }} {self.names(sources)}"
            case Choose():
                return self.choice(line)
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


def _raised(base: str, power: str) -> str:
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
