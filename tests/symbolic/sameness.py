"""When two statements are the same, decided without sympy.

sympy reorders sums, products, `and` and `or`, writes a/b as a*b^-1, and may turn a relation round.
So arithmetic is computed to 50 digits at one arbitrary point, and all else is hashed.
"""

import operator
from functools import reduce
from zlib import crc32

import mpmath

from theorems.terms.binding import apply
from theorems.terms.functions import is_integer
from theorems.terms.statement import Class, Ghost, Learner, Learners, Random, Signs
from theorems.terms.term import OUTCOMES, Sort, Symbol, Term, element_sort, make

MP = mpmath.mp.clone()
MP.dps = 50
ARITHMETIC = {
    "add": lambda *parts: MP.fsum(parts),
    "mul": lambda *parts: reduce(operator.mul, parts),
    "neg": operator.neg,
    "div": operator.truediv,
    "pow": MP.power,
    "abs": abs,
    "e": lambda: +MP.e,
    "pi": lambda: +MP.pi,
    **{name: getattr(MP, name) for name in "exp log sqrt sin cos sinh cosh tanh".split()},
}
ARITHMETIC |= {f"v{name}": ARITHMETIC[name] for name in ("add", "mul", "neg", "div")}


def hashed(*parts):
    return 1 + MP.mpf(crc32(repr(parts).encode())) / 2**32


def digits(term, depth=0):
    return MP.nstr(MP.chop(value(term, depth), 1e-40), 25)


def value(term, depth, sort=Sort.REAL):
    match term:
        case Term("number", _, number):
            return MP.mpf(number.numerator) / number.denominator
        case Term("lambda"):
            return value(apply(term, Symbol(f"#{depth}", sort)()), depth + 1)
        case Term("ge" | "gt" as op, (left, right)):
            return value(make({"ge": "le", "gt": "lt"}[op], right, left), depth)
        case Term("sign", (x,)):
            return value(make("if", make("ge", x, 0), 1, -1), depth)
        case Term("indicator", (condition,)):
            return value(make("if", condition, 1, 0), depth)
        case Term("floor" | "ceil", (x,)) if is_integer(x):
            return value(x, depth)
        case Term("max" | "min" as op, parts) if not term.symbols:
            return {"max": max, "min": min}[op](value(part, depth) for part in parts)
        case Term("and" | "or" | "max" | "min" | "eq" | "ne" as op):
            parts = {digits(part, depth) for part in flattened(term, op)}
            return hashed(op, sorted(parts))
        case Term(op, args) if op in ARITHMETIC:
            try:
                return ARITHMETIC[op](*(value(arg, depth) for arg in args))
            except ZeroDivisionError:
                return hashed("undefined")
    sort = element_sort(term.args[0]) if term.args else Sort.REAL
    parts = (MP.nstr(MP.chop(value(arg, depth, sort), 1e-40), 25) for arg in term.args)
    data = term.data.name if term.op == "symbol" else term.data
    return hashed(term.op, data, *parts)


def flattened(term, op):
    return [
        inner for part in term.args for inner in (flattened(part, op) if part.op == op else [part])
    ]


def clauses(conditions):
    """The parts of a conjunction are as good as the whole."""
    for condition in conditions:
        if condition.op == "forall" and condition.args[0] == OUTCOMES:
            yield from clauses([apply(condition.args[1], Symbol("#outcome", Sort.OUTCOME)())])
        else:
            yield from clauses(condition.args) if condition.op == "and" else [digits(condition)]


def declared(statement):
    def group(variables):
        return variables.symbols, variables.indices is not None and digits(variables.indices)

    for line in statement.declarations:
        match line:
            case Random(law, groups):
                yield law, *map(group, groups)
            case Ghost(copy, original):
                yield "ghost", group(copy), group(original)
            case Signs(signs):
                yield "signs", group(signs)
            case Learner(symbol, domain, sources):
                yield "learner", symbol, digits(domain), sources
            case Learners(symbol, picks):
                yield "learner", symbol, digits(picks)
            case Class(symbol, finite, indices) if symbol in statement.symbols:
                yield "class", symbol, finite, indices is not None and digits(indices)


def essence(statement):
    statement = statement.unfolded
    lines = list(declared(statement))
    return {
        "symbols": statement.symbols,
        "vectors": statement.vectors & {symbol.name for symbol in statement.symbols},
        # A ghost or a sign is independent of what is declared above it.
        "laws": [line for line in lines if line[0] not in ("class", "learner")],
        "declarations": set(lines),
        "hypotheses": set(clauses(statement.hypotheses)),
        "conclusions": set(clauses(statement.conclusions)),
    }
