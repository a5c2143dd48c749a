"""A statement in a world that gives some functions by formulas, as one without those names."""

from functools import lru_cache

from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Family, Formula, World
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.functions import is_integer
from theorems.terms.statement import Statement
from theorems.terms.term import ONE, RELATIONS, ZERO, Sort, Symbol, Term, conjunction, is_evaluation
from theorems.theories.linear.coordinates import dimension_of, in_coordinates

# Each has a value just where all its arguments have.
_TOTAL = {"number", "add", "neg", "mul", "abs", "max", "min", "sign", "exp", "sin", "cos", "tanh"}
_READ_ROWS = {"trace", "growth", "vcdim", "shatters"}


def with_formulas(statement: Statement, world: World) -> Statement:
    """Raises InvalidWorld unless each formula is a value that its name may have."""
    given = tuple((k, v.function) for k, v in world.values.items() if isinstance(v, Formula))
    if not given:
        return statement
    if statement.has_sequences or world.laws:
        raise InvalidWorld("a world with formulas has only finite samples and laws")
    if any(is_evaluation(Symbol(name)) for name, _ in given):
        for family in (value for value in world.values.values() if isinstance(value, Family)):
            is_table = type(family) is Family and not any(any(p) for p in family.points[:1])
            if not is_table or len({row[0] for row in family.rows}) < family.size:
                raise InvalidWorld("the members of a class with a formula must differ at 0")
    return _substituted(in_coordinates(statement, dimension_of(world)), given)


@lru_cache(maxsize=500)
def _substituted(statement: Statement, given: tuple[tuple[str, Term], ...]) -> Statement:
    plain, formulas = statement.unfolded, dict(given)
    values = {
        symbol: (_of_members if is_evaluation(symbol) else _as_value_of)(
            symbol, formulas[symbol.name]
        )
        for symbol in plain.symbols
        if symbol.name in formulas
    }
    parts = conjunction(*plain.hypotheses, *plain.conclusions).subterms()
    if any(map(is_evaluation, values)) and any(part.op in _READ_ROWS for part in parts):
        raise InvalidWorld("a class with a formula is read only through its members")
    hypotheses, conclusions = (
        tuple(substitute(term, values) for term in terms)
        for terms in (plain.hypotheses, plain.conclusions)
    )
    return Statement(plain.declarations, hypotheses, conclusions)


def is_function(symbol: Symbol) -> bool:
    """Whether it names a function or a sequence of numbers, and nothing random or learned."""
    is_numeric = {symbol.sort, *symbol.arguments} <= {Sort.REAL, Sort.INTEGER}
    return is_numeric and bool(symbol.arguments) and not is_evaluation(symbol)


def _as_value_of(symbol: Symbol, function: Term) -> Term:
    """`function`, such that an application has a value just where its arguments have.

    Raises InvalidWorld unless its shape shows it to be total, with values of the right sort.
    """
    variables = [Symbol(f"?{k}", sort) for k, sort in enumerate(symbol.arguments)]
    body = function
    for variable in variables:
        body = apply(body, variable()) if body.op == "lambda" else Term("oo")
    is_sorted = symbol.sort == Sort.REAL or is_integer(body)
    if function.symbols or not (is_function(symbol) and _is_total(body) and is_sorted):
        raise InvalidWorld(f"the formula of {symbol.name} must have a value everywhere")
    for variable in variables:
        body = body if variable in body.symbols else body + 0 * variable()
    for variable in reversed(variables):
        body = bind(variable, body)
    return body


def _of_members(symbol: Symbol, function: Term) -> Term:
    """Each member is a multiple of `function`, by the first value of its row."""
    point = symbol.arguments[1:]
    shape = _as_value_of(Symbol(symbol.name[1:], Sort.REAL, point), function)
    if not _is_positive(apply(function, *[ONE] * len(point))):
        raise InvalidWorld("the multiples of this formula may be one function")
    member, *variables = (Symbol(f"?{k}") for k in range(len(point) + 1))
    body = symbol(member(), *[ZERO] * len(point)) * apply(shape, *(x() for x in variables))
    for variable in (*reversed(variables), member):
        body = bind(variable, body)
    return body


def _is_total(term: Term) -> bool:
    match term:
        case Term("indicator", (Term(op, args),)) if op in RELATIONS:
            return all(map(_is_total, args))
        case Term("div", (_, base)) | Term("log" | "sqrt", (base,)):
            is_inside = _is_positive(base)
        case Term("pow", (Term("neg", (base,)) | base, power)):
            is_natural = power.op == "number" and power.data >= 0
            is_inside = is_integer(power) and (is_natural or _is_positive(base))
        case _:
            is_inside = term.op in _TOTAL or term.op == "symbol"
    return is_inside and all(map(_is_total, term.args))


def _is_positive(term: Term) -> bool:
    match term:
        case Term("number", _, value):
            return bool(value > 0)
        case Term("add" | "mul" | "min" | "abs", args):
            return bool(args) and all(map(_is_positive, args))
        case Term("max", args):
            return any(map(_is_positive, args))
        case Term("pow" | "sqrt", (base, *_)):
            return _is_positive(base)
    return term.op == "exp"
