"""Vectors of an inner product space: telling them from numbers, and writing them as arithmetic.

The readers build sums and products without knowing which names are vectors. `typed` then gives
each operation on vectors its own operator, or refuses it.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from theorems.terms.classes import Members
from theorems.terms.recurrences import Parts
from theorems.terms.statement import Choose, ConcreteClass, Declaration, Define, Statement
from theorems.terms.term import ZERO, Sort, Term, make
from theorems.terms.text import to_text
from theorems.theories.linear import VECTOR_OPERATORS

ZERO_VECTOR = make("vadd")

# What each enclosing bound variable is, innermost first.
_Bound = tuple[int, ...]
_NUMBER, _VECTOR, _SEQUENCE = range(3)


class IllTyped(ValueError):
    """A vector stands where a number must, or a number where a vector must."""


def is_vector(term: Term, names: frozenset[str], bound: _Bound = ()) -> bool:
    """For a typed term, where `names` are the symbols whose values are vectors."""
    if term.op == "bound":
        return bool(term.data < len(bound) and bound[term.data])
    if term.op in ("entry", "recurrence"):
        return is_vector(term.args[term.op == "recurrence"], names, bound)
    is_named = term.op == "symbol" and term.data.name in names
    return is_named or term.op in VECTOR_OPERATORS or term.op == "decoded"


def is_vector_sequence(whole: Term, names: frozenset[str]) -> bool:
    """For a recurrence, under the for-alls of what is bound outside it."""
    while whole.op == "forall":
        whole = whole.args[1].args[0]
    return is_vector(whole, names)


def holds_vectors(domain: Term) -> bool:
    return domain.op in ("space", "ball")


def _kind_in(domain: Term) -> int:
    if domain.op == "sequences" and holds_vectors(domain.args[1]):
        return _SEQUENCE
    return _VECTOR if holds_vectors(domain) else _NUMBER


def binds_vectors(domain: Term) -> bool:
    """Whether a set's members are vectors, or sequences of them."""
    return _kind_in(domain) != _NUMBER


def has_vectors(statement: Statement) -> bool:
    """A statement may declare none, and still speak of the vector 0 or of all vectors."""
    plain = statement.unfolded
    return bool(plain.vectors) or any(map(_takes_vectors, plain.hypotheses + plain.conclusions))


def typed(statement: Statement) -> Statement:
    """Raises IllTyped."""
    names = statement.vectors
    lines: list[Declaration] = []
    for line in statement.declarations:
        if isinstance(line, Define):
            line, is_valued = _definition(line, names)
            names |= {line.symbol.name} if is_valued else set()
        elif isinstance(line, ConcreteClass):
            line = replace(line, members=Members(*(_typed(t, names, ()) for t in line.members)))
        lines.append(line)
    hypotheses, conclusions = (
        tuple(_typed(term, names, ()) for term in terms)
        for terms in (statement.hypotheses, statement.conclusions)
    )
    return Statement(tuple(lines), hypotheses, conclusions)


def _definition(line: Define, names: frozenset[str]) -> tuple[Define, bool]:
    """The line typed, and whether it defines a vector."""
    bound = tuple(int(sort == Sort.ELEMENT) for sort in reversed(line.symbol.arguments))
    functions, value = [], line.value
    for _ in bound:
        functions.append(value)
        value = value.args[0]
    value = _typed(value, names, bound)
    is_valued = is_vector(value, names, bound)
    for function in reversed(functions):
        value = function.with_args((value,))
    if isinstance(line, Choose) and line.when is not None:
        line = replace(line, when=_typed(line.when, names, ()))
    return replace(line, value=value), is_valued


@lru_cache(maxsize=2_000)
def _takes_vectors(term: Term) -> bool:
    takes = term.op in ("inner", "norm", "space", "ball", "coded", "decoded")
    takes |= term.op == "symbol" and Sort.ELEMENT in term.data.arguments
    return takes or any(map(_takes_vectors, term.args))


def _typed(term: Term, names: frozenset[str], bound: _Bound) -> Term:
    if not (names or any(bound) or _takes_vectors(term)):
        return term
    if _kind_in(term):
        raise IllTyped("a set of vectors stands only after a bound name, as in `for v in ball(r)`")
    if term.op == "entry" and _is_sequence(term.args[0], bound):
        index = _typed(term.args[1], names, bound)
        return _of_numbers(term.with_args((term.args[0], index)), index, names, bound)
    if _is_sequence(term, bound):
        raise IllTyped("a sequence of vectors is read one entry at a time, as in c[j]")
    if term.op in ("recurrence", "set_recurrence"):
        return _typed_recurrence(Parts.of(term), names, bound).term
    binds_vector = _kind_in(term.args[0]) if term.args else _NUMBER
    if binds_vector and term.op not in ("forall", "sup", "inf"):
        raise IllTyped(f"`{term.op}` cannot range over all vectors: range over a class instead")
    inner = (_NUMBER, *bound) if term.op == "lambda" else bound
    if binds_vector or term.op == "sum":
        domain, function = term.args
        inner = (binds_vector, *bound)
        body = _typed(function.args[0], names, inner)
        parts = _typed_set(domain, names, bound), function.with_args((body,))
        if not is_vector(body, names, inner):
            return term.with_args(parts)
        if term.op != "sum" or domain.op != "range":
            raise _refusal(term, "only a sum over a range takes vectors")
        return make("vsum", make("vector", *parts))
    args = tuple(_typed(arg, names, inner) for arg in term.args)
    return _applied(term, args, [is_vector(arg, names, inner) for arg in args])


def _typed_recurrence(parts: Parts, names: frozenset[str], bound: _Bound) -> Parts:
    """It has the kind of its first value. If that is 0, the step decides."""
    steps, start, index = (_typed(t, names, bound) for t in (parts.steps, parts.start, parts.place))

    def starting(start: Term) -> Parts:
        inner = (int(is_vector(start, names, bound)), _NUMBER, *bound)
        body = _typed(parts.body, names, inner)
        if is_vector(body, names, inner) != inner[0]:
            raise IllTyped(f"the values of {parts.name} must be all numbers or all vectors")
        step = parts.step.with_args((parts.step.args[0].with_args((body,)),))
        return Parts(steps, step, start, index, parts.values)

    _of_numbers(index, index, names, bound)
    with suppress(*[IllTyped] * (start == ZERO)):
        return starting(start)
    return starting(ZERO_VECTOR)


def _is_sequence(term: Term, bound: _Bound) -> bool:
    return term.op == "bound" and bound[term.data : term.data + 1] == (_SEQUENCE,)


def _of_numbers(term: Term, part: Term, names: frozenset[str], bound: _Bound) -> Term:
    if is_vector(part, names, bound):
        raise _refusal(term, "a vector stands where a number must: take its norm")
    return term


def _typed_set(domain: Term, names: frozenset[str], bound: _Bound) -> Term:
    if domain.op == "ball":
        radius = _typed(domain.args[0], names, bound)
        return _of_numbers(domain.with_args((radius,)), radius, names, bound)
    if not binds_vectors(domain):
        return _typed(domain, names, bound)
    return domain.with_args(tuple(_typed_set(part, names, bound) for part in domain.args))


def _applied(term: Term, args: tuple[Term, ...], vectors: list[bool]) -> Term:
    """The operator of `term` on typed arguments, of which `vectors` marks the vectors."""

    def as_vector(place: int) -> Term:
        if not vectors[place] and args[place] != ZERO:
            shown = args[place]
            is_name = shown.op == "symbol" and not shown.data.is_random
            fix = f"declare `vector {shown.data.name}`" if is_name else "only 0 is also a vector"
            raise _refusal(term, f"a number stands where a vector must: {fix}")
        return args[place] if vectors[place] else ZERO_VECTOR

    places = range(len(args))
    match term.op, vectors:
        case ("inner" | "norm" | "coded", _) | ("eq" | "ne", [True, _] | [_, True]):
            return term.with_args(tuple(map(as_vector, places)))
        case "symbol", _ if Sort.ELEMENT in term.data.arguments:
            wanted = [sort == Sort.ELEMENT for sort in term.data.arguments]
            if all(wanted[k] or not vectors[k] for k in places):
                return term.with_args(tuple(as_vector(k) if wanted[k] else args[k] for k in places))
        case "abs", _ if args[0].op == "norm" and term.args[0].op == "abs":  # ||u||
            return args[0]
        case _ if not any(vectors):
            return term.with_args(args)
        case "add" | "neg", _:
            return make(f"v{term.op}", *map(as_vector, places))
        case "abs", _:
            return make("norm", *args)
        case "div", [True, False]:
            return make("vdiv", *args)
        case "mul", _ if sum(vectors) == 1:
            numbers = [args[k] for k in places if not vectors[k]]
            scalar = make("mul", *numbers) if numbers[1:] else numbers[0]
            return make("vmul", scalar, args[vectors.index(True)])
        case "mul" | "pow", _:
            raise _refusal(term, "vectors do not multiply: write inner(u, v) or norm(u)^2")
    if term.op == "lambda":
        raise IllTyped("only a number can be averaged or bounded: take a norm or an inner product")
    if term.op == "symbol":
        raise _refusal(term, "only a `define` takes a vector, for a parameter declared `vector`")
    raise _refusal(term, "a vector stands where a number must: take its norm or an inner product")


def _refusal(term: Term, why: str) -> IllTyped:
    return IllTyped(why if term.loose or term.size > 30 else f"in {to_text(term)}, {why}")
