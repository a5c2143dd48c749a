"""Terms that are easily taken for others. The readers refuse them, and the printer avoids them."""

from collections.abc import Callable, Iterator, Mapping

from theorems.terms import spelling
from theorems.terms.binding import apply, transform
from theorems.terms.functions import is_integer
from theorems.terms.operators import Trait, having
from theorems.terms.statement import ConcreteClass, Define, Statement
from theorems.terms.term import ZERO, Sort, Symbol, Term, holds_members, is_evaluation

# The free symbols of each defined name.
Mentions = Mapping[Symbol, frozenset[Symbol]]
_WAYS = {"le": "<", "lt": "<", "ge": ">", "gt": ">"}


def free_in(term: Term, mentions: Mentions) -> list[Symbol]:
    """The symbols that a world gives values to, through any definitions."""
    found = {s for symbol in term.symbols for s in mentions.get(symbol, (symbol,))}
    return sorted(s for s in found if not s.name.startswith("#") and not is_evaluation(s))


def averaged_constants(part: Term, mentions: Mentions) -> list[Symbol]:
    """If nothing that a mean averages is random, the names that may have been meant to be."""
    symbols = free_in(part, mentions)
    if any(symbol.is_random for symbol in symbols):
        return []
    values = [s for s in symbols if s.sort != Sort.SET and {*s.arguments} <= {Sort.INTEGER}]
    return [symbol for symbol in values if symbol.sort == Sort.REAL] or values


def averaged_parts(term: Term) -> Iterator[Term]:
    """What each P, E and Var in `term` averages, or is conditioned on."""
    for part in term.subterms():
        if part.op in having(Trait.AVERAGE):
            yield part.args[0]
            yield from part.args[1].args[0].args if part.args[1:] else ()


def beside_averages(term: Term) -> frozenset[Symbol]:
    """If `term` has a P, E or Var, its symbols that stand outside them."""
    outside = transform(term, lambda part, _: ZERO if part.op in having(Trait.AVERAGE) else None)
    return frozenset() if outside == term else outside.symbols


def is_fractional(end: Term) -> bool:
    """Whether the end of a range suggests that real numbers are meant: 0.1 or 1/n, but not n/2."""
    match end:
        case Term("number"):
            return not is_integer(end) or "." in end.hint
        case Term("add" | "neg" | "pow", args):
            return any(map(is_fractional, args))
        case Term("div", (top, _)):
            return _is_constant(top)
        case Term("mul", args):
            return _is_constant(end) and any(map(is_fractional, args))
    is_aggregate = any(arg.op == "lambda" for arg in end.args[1:])
    return _is_constant(end) and not is_integer(end) and not is_aggregate


def _is_constant(term: Term) -> bool:
    return not (term.symbols or term.loose)


def has_index(function: Term) -> bool:
    """Whether a lambda has its variable where only an integer can stand, as in `a[i + 1]`."""
    variable = Symbol("#index", Sort.INTEGER)
    body = apply(function, variable())

    def reaches(term: Term) -> bool:
        is_arithmetic = term.op in ("add", "mul", "neg")
        return any(map(reaches, term.args)) if is_arithmetic else term.data == variable

    def counts(term: Term) -> list[Term]:
        if term.op != "symbol":
            return [*term.args] * (term.op in having(Trait.OF_INTEGERS))
        pairs = zip(term.data.arguments, term.args, strict=True)
        return [arg for sort, arg in pairs if sort == Sort.INTEGER]

    return any(reaches(count) for term in body.subterms() for count in counts(term))


def may_share_domain(name: str, own: Term, following: str, domain: Term) -> bool:
    """Whether `for x, y in D` may mean that x is in D too. `own` is where a bare x ranges."""
    if own.op != "reals":
        return (own.op, domain.op) == ("integers", "range")
    if holds_members(domain):
        return spelling.are_alike(name, following)
    if domain.op == "range":
        return spelling.are_alike(name, following) or spelling.is_index_letter(name)
    return domain.op == "interval"


def may_share_bounds(first: Term, second: Term, text: Callable[[Term], str]) -> bool:
    """Whether the two conditions, with a comma between, read as `0 <= p, q <= 1` does."""
    before = first.args[-1] if first.op == "and" and first.args else first
    after = second.args[0] if second.op == "and" and second.args else second
    if before.op not in _WAYS or _WAYS[before.op] != _WAYS.get(after.op):
        return False
    (low, p), (q, high) = before.args, after.args
    is_named = p.op == q.op and p.op in ("symbol", *having(Trait.MAGNITUDE | Trait.AVERAGE))
    if not is_named or p in after.args or q == low or low == high or _sort(p) != _sort(q):
        return False
    if _is_constant(low) and before is first and after is second:
        return True
    are_apart = not spelling.are_alike(text(low), text(p))  # unlike in `a <= b, c <= d`
    return are_apart and spelling.are_alike(text(p), text(q))


def _sort(term: Term) -> tuple[bool, bool]:
    return is_integer(term), any(symbol.is_random for symbol in term.symbols)


def marked_real(statement: Statement) -> list[str]:
    """The names that a text must declare `real`, to be read as `statement`."""
    mentions = {symbol: value.symbols for symbol, value in statement.definitions.items()}
    terms = [*statement.hypotheses, *statement.conclusions]
    for line in statement.declarations:
        if isinstance(line, Define):
            terms.append(line.value)
        terms += line.members if isinstance(line, ConcreteClass) else ()
    symbols = {symbol for term in terms for symbol in free_in(term, mentions)} | statement.symbols
    sequences = {s.name for s in symbols if s.arguments[:1] == (Sort.INTEGER,)}
    numbers = {s.name for s in symbols if s.arguments in ((), (Sort.OUTCOME,))}
    found = {
        symbol
        for symbol in symbols
        if symbol.name in (*spelling.INFINITIES, "integrable")
        or (not symbol.arguments and spelling.entry_in(symbol.name, sequences))
        or (not symbol.arguments and spelling.is_product(symbol.name, numbers))
    }
    for term in terms:
        found.update(s for part in averaged_parts(term) for s in averaged_constants(part, mentions))
        for function in (part for part in term.subterms() if part.op == "lambda"):
            inside = free_in(function, mentions)
            found.update(
                s for s in inside if spelling.index_in(s.name, [function.hint], bool(s.arguments))
            )
    is_value = {Sort.REAL, Sort.INTEGER}.issuperset
    return sorted(s.name for s in found if is_value({s.sort, *s.arguments}))
