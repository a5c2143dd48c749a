"""The kernel's terms, as a user would write them."""

from theorems.kernel.meaning import Meaning
from theorems.terms.binding import apply, bind, transform
from theorems.terms.statement import Statement
from theorems.terms.term import INFINITY, Sort, Symbol, Term, make
from theorems.terms.text import to_text


def readable(term: Term, statement: Statement | None = None) -> str:
    """With P, inf and != back, the search's variables under plain names, and definitions folded."""
    taken = {symbol.name for symbol in term.symbols if "~" not in symbol.name}
    names: dict[Symbol, Symbol] = {}
    for symbol in sorted(s for s in term.symbols if "~" in s.name):
        name = symbol.name.partition("~")[0]
        while name in taken:
            name += "'"
        taken.add(name)
        names[symbol] = symbol._replace(name=name)
    folded = _definitions(statement, term) if statement else {}

    def visit(node: Term, _: int) -> Term | None:
        match node:
            case _ if node in folded:
                return folded[node]
            case Term("symbol", (), symbol) if symbol in names:
                return names[symbol]()
            case Term("E", (Term(_, (Term("indicator", (event,)),)) as f, *given)):
                return make("P", *(transform(t, visit) for t in (f.with_args((event,)), *given)))
            case Term("integrable", args):
                return make("lt", Term("E", tuple(transform(t, visit) for t in args)), INFINITY)
            case Term("neg", (Term("sup", (domain, Term(_, (Term("neg", (body,)),)) as f)),)):
                return transform(make("inf", domain, f.with_args((body,))), visit)
            case Term("le", (Term("indicator", (first,)), Term("indicator", (second,)))):
                return transform(make("implies", first, second), visit)
            case Term("not", (Term("eq", sides),)):
                return transform(make("ne", *sides), visit)
            case Term(
                "le" | "lt" as op,
                (Term("number", _, 0), Term("add", (large, Term("neg", (small,))))),
            ):
                return transform(make(op, small, large), visit)
        return None

    return to_text(transform(term, visit))


def _definitions(statement: Statement, term: Term) -> dict[Term, Term]:
    """What each name without parameters stands for, at each outcome that `term` can mention."""
    meaning, found = Meaning(statement), {}
    probe = Symbol("ω", Sort.OUTCOME)
    outcomes = [s() for s in sorted(term.symbols) if s.sort == Sort.OUTCOME]
    for symbol, value in statement.definitions.items():
        if not symbol.arguments and value.args:
            found[meaning.value(value)] = symbol()
        elif symbol.arguments == (Sort.OUTCOME,):
            function = bind(probe, meaning.value(apply(value, probe())))
            found.update({apply(function, w): symbol(w) for w in [*outcomes, Term("bound", (), 0)]})
    return found
