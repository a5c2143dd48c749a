"""The formulas that are tried for a function or a sequence, simplest first. None is trusted."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from theorems.notation import read_block
from theorems.terms.binding import apply, bind
from theorems.terms.functions import is_integer
from theorems.terms.term import Sort, Symbol, Term, number

# A function of u, and its derivative or a subgradient.
_FUNCTIONS = """
u : 1
u^2 : 2*u
abs(u) : sign(u)
1 : 0
max(0, 1 - u) : -indicator(u < 1)
exp(u) : exp(u)
u^3 : 3*u^2
sin(u) : cos(u)
max(0, u) : indicator(u > 0)
max(0, min(1, 1 - u))
indicator(u <= 0)
max(-1, min(1, u))
0 : 0
exp(-u) : -exp(-u)
(1 - u)^2 : 2*(u - 1)
min(1, abs(u))
sign(u)
min(1, u^2)
"""
_SEQUENCES = "1/N 1 n (-1)^n 1/N^2 -1/N (-1)^n/N 1/sqrt(N) 1/2^n 0 n^2 1+1/N -n"
# Each (a, b, c, d) makes a*f(b*u + c) + d of f.
_CHANGES = """
1,1,0,0  2,1,0,0  1/2,1,0,0  -1,1,0,0  4,1,0,0  1,1,0,1  1,1,-1,0  1,1/2,0,0  1,2,0,0  1/4,1,0,0
1,1,0,-1
"""

Candidate = tuple[Term, Term | None]  # a lambda for each argument; and so for its derivative


@cache
def _read(name: str, body: str) -> Term:
    block = read_block(f"integer n\ndefine f({name}) = {body}\nclaim 0 == 0")
    return next(iter(block.statement.definitions.values()))


def names(count: int) -> Sequence[str]:
    return "uvw"[:count] if count <= 3 else [f"u{k}" for k in range(count)]


def _links(variables: Sequence[Term]) -> list[Term]:
    """The ways in which several arguments become one."""
    first, last = variables[0], variables[-1]
    return [first - last, first * last, first, last, last - first] if variables[1:] else [first]


def _affine(slope: Fraction, term: Term, offset: Fraction) -> Term:
    if term.op == "number":
        return number(slope * term.data + offset)
    if term.op == "mul" and term.args[0].op == "number":
        slope, term = slope * term.args[0].data, term.args[1]
    if slope != 1:
        whole = term if abs(slope.numerator) == 1 else abs(slope.numerator) * term
        whole = whole if slope.denominator == 1 else whole / slope.denominator
        term = whole if slope > 0 else -whole
    return term + offset if offset > 0 else term - -offset if offset else term


def _functions(variables: Sequence[Symbol]) -> Iterator[Candidate]:
    def closed(body: Term) -> Term:
        for variable in reversed(variables):
            body = bind(variable, body)
        return body

    lines, links = _FUNCTIONS.strip().splitlines(), _links([x() for x in variables])
    ranked = sorted(
        product(enumerate(lines), enumerate(_CHANGES.split()), enumerate(links)),
        key=lambda row: (row[0][0] + 1) * (row[1][0] + 1) * (row[2][0] + 1),
    )
    for (_, line), (_, change), (_, link) in ranked:
        a, b, c, d = map(Fraction, change.split(","))
        value, *slope = (apply(_read("u", f), _affine(b, link, c)) for f in line.split(":"))
        derivative = closed(_affine(a * b, slope[0], Fraction(0))) if slope else None
        yield closed(_affine(a, value, d)), derivative


@cache
def for_sorts(sort: Sort, arguments: tuple[Sort, ...]) -> list[Candidate]:
    if arguments == (Sort.INTEGER,):
        bodies = _SEQUENCES.replace("N", "max(1,n)").split()
        found: dict[Term, Term | None] = dict.fromkeys(_read("n", body) for body in bodies)
    else:
        found = {}
        for value, slope in _functions(list(map(Symbol, names(len(arguments)), arguments))):
            found.setdefault(value, slope)
    at = [Symbol(f"x{k}", kind)() for k, kind in enumerate(arguments)]
    return [(f, g) for f, g in found.items() if sort == Sort.REAL or is_integer(apply(f, *at))]
