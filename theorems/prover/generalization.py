"""Terms and written numbers that a goal may hold for as it would for any variable."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from theorems.kernel import Refused
from theorems.kernel.equality import is_algebraic
from theorems.kernel.sorts import Sorter
from theorems.prover import limits
from theorems.prover.algebra import TRANSPARENT, atoms_of, has_binder, linear_in, tidy
from theorems.prover.ordering import order
from theorems.prover.relevance import is_numeric
from theorems.terms.binding import replace
from theorems.terms.formulas import le, lt
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, ZERO, Sort, Symbol, Term, number

_PROBE = Symbol("general~0")()


class Choice(NamedTuple):
    """Closed terms to name, once `regroup` has written each formula with them in sight."""

    values: tuple[Term, ...]
    is_likely: bool
    regroup: Callable[[Term], Term] = lambda formula: formula


def _places(term: Term) -> Iterator[Term]:
    """Each subterm, as often as it is written."""
    yield term
    for arg in term.args:
        yield from _places(arg)


def _is_literal(term: Term) -> bool:
    """Such as 60, -1/3 or 10^6."""
    if term.op == "pow":
        return is_algebraic(term) and term.args[0].op == "number"
    return term.op in ("number", "neg", "div") and all(map(_is_literal, term.args))


def sort_of(value: Term, formulas: Sequence[Term]) -> Sort:
    """A written integer stays one only as an exponent, an index or the like."""

    def needs_integer(node: Term) -> bool:
        places = node.args[1:] if node.op == "pow" else node.args * (node.op not in TRANSPARENT)
        return any(_is_made_with(arg, value) for arg in places)

    nodes = (node for formula in formulas for node in formula.subterms() if node.op != "lambda")
    is_whole = is_integer(value) and (value.symbols or any(map(needs_integer, nodes)))
    return Sort.INTEGER if is_whole else Sort.REAL


def _is_made_with(term: Term, value: Term) -> bool:
    return term == value or (is_algebraic(term) and any(_is_made_with(a, value) for a in term.args))


def _owns(value: Term, formulas: Sequence[Term]) -> bool:
    """Whether some symbol occurs only inside `value`."""
    return bool(value.symbols.difference(*(replace(f, {value: _PROBE}).symbols for f in formulas)))


def _gives_a_value(fact: Term, value: Term) -> bool:
    """Whether `fact` only says that a logarithm, root or quotient inside `value` is defined."""
    relation = fact.args[0] if fact.op == "not" else fact
    inner = {t.args[-1] for t in value.subterms() if t.op in ("log", "sqrt", "div")}
    return ZERO in relation.args and not inner.isdisjoint(relation.args)


def _is_affine(term: Term) -> bool:
    atom, *others = atoms_of(term)
    line = None if others or atom.args else linear_in(term, atom)
    return line is not None


def _owners(values: Sequence[Term], relation: Term, facts: Sequence[Term]) -> tuple[Term, ...]:
    """The first of the values that hold every occurrence of a symbol, and share none."""
    found: list[Term] = []
    for value in values:
        formulas = [relation, *(fact for fact in facts if not _gives_a_value(fact, value))]
        if all(value.symbols.isdisjoint(v.symbols) for v in found) and _owns(value, formulas):
            found.append(value)
    return tuple(found)


def choices(relation: Term, facts: Sequence[Term]) -> Iterator[Choice]:
    """Terms that stand where a variable might, then written numbers, then any repeated term."""
    counts, sorter = Counter(t for f in (relation, *facts) for t in _places(f)), Sorter()
    closed = [t for t in relation.subterms() if not t.loose and t.op != "lambda"]
    numbers = [t for t in closed if t.op != "some" and sorter.sort(t) == Sort.REAL]
    compound = sorted((t for t in numbers if t.args and t.symbols), key=order, reverse=True)
    repeated = [t for t in compound if counts[t] > 1][: limits.GENERAL_TERMS]
    plain = [t for t in repeated if not has_binder(t) and t.op != "symbol"]
    if everywhere := _owners(plain, relation, facts):
        yield Choice(everywhere, True)
    # Nothing is gained by a name for 1 - x, unless the hypotheses speak of that too.
    curved = [t for t in plain if not _is_affine(t)]
    if (in_goal := _owners(curved, relation, ())) and in_goal != everywhere:
        yield Choice(in_goal, True)
    if is_numeric(relation):
        yield from _regroupings(relation, compound[::-1][: limits.GENERAL_TERMS])
    whole = (arg for t in relation.subterms() if not _is_literal(t) for arg in t.args)
    yield from _literals(relation, facts, [*dict.fromkeys(filter(_is_literal, whole))], counts)
    yield from (Choice((value,), False) for value in repeated)


def _literals(
    relation: Term, facts: Sequence[Term], literals: Sequence[Term], counts: Counter[Term]
) -> Iterator[Choice]:
    """The least common first: 60 is likelier than 2 to stand for any number."""

    def height(literal: Term) -> int:
        value = tidy(literal).data
        return int(max(abs(value.numerator), value.denominator))

    for value in sorted(literals, key=height, reverse=True)[: limits.GENERAL_LITERALS]:
        is_whole = sort_of(value, [relation, *facts]) == Sort.INTEGER
        is_rare = height(value) > limits.COMMON_NUMBER
        if is_rare and value.op == "number" and value.data.denominator == 1:
            forms = value - ONE, value + ONE, number(2) * value
            near = {tidy(form): form for form in forms if counts[tidy(form)]}
            yield from [Choice((value,), True, partial(replace, values=near))] * bool(near)
        if is_rare or (height(value) > 1 and counts[value] > 1 and _is_telling(value, relation)):
            yield Choice((value,), is_rare and (is_whole or counts[value] > 1))


def _is_telling(small: Term, relation: Term) -> bool:
    """A small number is named only if sample points can check that, or if it ends a range."""
    return is_numeric(relation) or any(
        t.op == "range" and t.args[1] == small for t in relation.subterms()
    )


def _regroupings(relation: Term, values: Sequence[Term]) -> Iterator[Choice]:
    """Terms that the relation is a function of, though it writes them out, as a^2*b^2 does a*b."""
    for value in values:
        for x in atoms_of(value)[:1] if is_algebraic(value) and atoms_of(value)[1:] else ():
            with suppress(Refused):
                if (line := linear_in(value, x)) and line[0] != ZERO:
                    regroup = partial(_regrouped, value, {x: (_PROBE - line[1]) / line[0]})
                    if not _owns(value, [relation]) and _owns(value, [regroup(relation)]):
                        yield Choice((value,), True, regroup)


def _regrouped(value: Term, solved: dict[Term, Term], formula: Term) -> Term:
    """`formula` after a change of variable, if that leaves none of the atoms of `value`."""

    def changed(term: Term) -> Term:
        if term in solved:
            return solved[term]
        if term.op not in TRANSPARENT or term.symbols.isdisjoint(value.symbols):
            return term
        inner = term.with_args(tuple(map(changed, term.args)))
        is_mixed = is_algebraic(inner) and not set(atoms_of(value)).isdisjoint(atoms_of(inner))
        return tidy(inner) if is_mixed else inner

    with suppress(Refused):
        if set(atoms_of(value)).isdisjoint((result := changed(formula)).subterms()):
            return replace(result, {_PROBE: value})
    return formula


def bounds(value: Term, sort: Sort, is_true: Callable[[Term], bool]) -> list[Term]:
    """What a statement about a variable would most likely assume of it: a sign, or a size."""
    below = [le(1, value)] * (sort == Sort.INTEGER)
    below += [lt(0, value), le(0, value), lt(-1, value), le(-1, value)]
    above = [lt(value, 0), le(value, 0), lt(value, 1), le(value, 1)]
    return [
        bound
        for ladder in (below, above)
        if (bound := next(filter(is_true, ladder), None)) is not None
    ]


def further_bounds(value: Term) -> list[Term]:
    """For a goal that the usual ones leave false, the weakest first."""
    return [
        le(1, value),
        lt(1, value),
        le(value, Fraction(1, 2)),
        *(le(k, value) for k in (2, 4, 9)),
    ]
