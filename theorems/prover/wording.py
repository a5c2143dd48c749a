"""The kernel's terms, as a user would write them."""

from collections.abc import Iterable

from theorems.kernel.meaning import Meaning
from theorems.prover.explanation_terms import neat
from theorems.terms.binding import apply, shift, substitute, transform
from theorems.terms.formulas import both
from theorems.terms.statement import Statement
from theorems.terms.term import INFINITY, Sort, Symbol, Term, make
from theorems.terms.text import to_text
from theorems.theories.minimizers.operators import as_written

# A function with no more parts than u^2 would be seen everywhere.
_LEAST_PARTS = 4


class Wording:
    """Knows the names of one statement."""

    def __init__(self, statement: Statement):
        self.taken = {symbol.name for symbol in (*statement.symbols, *statement.definitions)}
        self.patterns: list[tuple[Term, Term]] = []  # a definition's value, and its use
        self.meaning = meaning = Meaning(statement)
        for symbol, value in reversed(statement.definitions.items()):
            holes = [Symbol(f"?{k}", sort)() for k, sort in enumerate(symbol.arguments)]
            body = meaning.value(apply(value, *holes))
            is_function = any(sort != Sort.OUTCOME for sort in symbol.arguments)
            if body.size >= (_LEAST_PARTS if is_function else 2):
                use = Term("symbol", tuple(holes), symbol, "()" * is_function)
                self.patterns += [(form, use) for form in dict.fromkeys((body, neat(body)))]

    def stated(self, formula: Term) -> Term:
        """Without the conditions for its terms to have values, which a claim asserts anyway."""
        match formula:
            case Term("and", parts):
                implied = self.conditions(parts)
                return both(*(self.stated(part) for part in parts if part not in implied))
            case Term("implies", parts):
                return formula.with_args(tuple(map(self.stated, parts)))
            case Term("forall", (domain, function)):
                return make("forall", domain, self.meaning.under(domain, function, self.stated))
        return formula

    def conditions(self, formulas: Iterable[Term]) -> tuple[Term, ...]:
        """Those under which the formulas' terms have values."""
        needs = both(*map(self.meaning.defined, formulas))
        return needs.args if needs.op == "and" else (needs,)

    def folded(self, term: Term) -> Term:
        """With the defined names in place of their values."""

        def visit(node: Term, _: int) -> Term | None:
            for pattern, use in self.patterns:
                found: dict[Term, Term] = {}
                if _matches(pattern, node, 0, found) and len(found) == len(use.args):
                    return use.with_args(tuple(transform(found[h], visit) for h in use.args))
            return None

        return transform(term, visit) if self.patterns else term

    def written(self, term: Term) -> Term:
        """Folded and tidied, with P, Var, inf and != back."""
        return transform(self.folded(neat(self.folded(term))), _abbreviated)

    def text(self, term: Term) -> str:
        """The search's variables get plain names."""
        return to_text(self.written(self.stated(substitute(term, self.plain_names(term.symbols)))))

    def plain_names(self, symbols: Iterable[Symbol]) -> dict[Symbol, Term]:
        taken, names = set(self.taken), {}
        for symbol in sorted(filter(is_internal, symbols)):
            name = symbol.name.partition("~")[0]
            while name in taken:
                name += "'"
            taken.add(name)
            names[symbol] = symbol._replace(name=name)()
        return names


def is_internal(symbol: Symbol) -> bool:
    """Whether it is a variable that the search introduced."""
    return "~" in symbol.name and not symbol.arguments


def _matches(pattern: Term, term: Term, depth: int, found: dict[Term, Term]) -> bool:
    """Fills in `found`. A hole cannot mention the `depth` variables that the pattern binds."""
    if pattern.op == "symbol" and pattern.data.name[0] == "?":
        value = shift(term, -depth)
        return shift(value, depth) == term and found.setdefault(pattern, value) == value
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return False
    depth += pattern.op == "lambda"
    return all(_matches(*pair, depth, found) for pair in zip(pattern.args, term.args, strict=True))


def _abbreviated(node: Term, _: int) -> Term | None:
    match node:
        case Term("E", (Term(_, (Term("indicator", (event,)),)) as f, *given)):
            short = make("P", f.with_args((event,)), *given)
        case Term(
            "E", (Term(_, (Term("pow", (Term("add", (t, mean)), Term("number", _, 2))),)) as f,)
        ) if mean == -shift(make("E", f.with_args((t,))), 1):
            short = make("Var", f.with_args((t,)))
        case Term("some") if (best := as_written(node)) is not None:
            short = best
        case Term("integrable", args):
            short = make("lt", Term("E", args), INFINITY)
        case Term("le", (Term("indicator", (first,)), Term("indicator", (second,)))):
            short = make("implies", first, second)
        case Term("not", (Term("eq", sides),)):
            short = make("ne", *sides)
        case Term(
            "le" | "lt" | "eq" as op,
            (Term("number", _, 0), Term("add", (large, Term("neg", (small,))))),
        ):
            short = make(op, small, large)
        case _:
            return None
    return transform(short, _abbreviated)
