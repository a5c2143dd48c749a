"""Stronger conditions, in which a supremum, an infimum or a least count is written as its value.

The search for proofs seldom computes one. Where it is attained is only a guess, so the stronger
condition also says that it is attained there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import islice

from theorems.checking.grids import best_point, points_of, seems_true
from theorems.terms.binding import apply, bind, fresh, replace, substitute
from theorems.terms.formulas import both, contains, no
from theorems.terms.term import REALS, Symbol, Term, element_sort, make, number
from theorems.theories.logic.expansion import is_unbounded, ranges_endlessly

_MOST_POINTS, _MOST_INSTANCES, _MOST_TRIED = 3, 40, 3
# The variables of the quantifiers around a term, outermost first, each with its set.
Binders = tuple[tuple[Symbol, Term], ...]


def at_best_points(condition: Term) -> Term:
    """With the best of a few values for each extreme over a line, from the inside out."""
    reasons: list[Term] = []

    def visit(term: Term, binders: Binders) -> Term:
        if not any(part.op in ("sup", "inf") for part in term.subterms()):
            return term
        if term.loose or term.op == "diff" or not ranges_endlessly(term):
            return term.with_args(tuple(visit(arg, binders) for arg in term.args))
        domain, function = visit(term.args[0], binders), term.args[1]
        taken = {symbol.name for symbol in (*condition.symbols, *dict(binders))}
        x = fresh("x", element_sort(domain), taken=taken)
        body = visit(apply(function, x()), (*binders, (x, domain)))
        term = term.with_args((domain, bind(x, body, function.hint)))
        if term.op == "forall" or not (points := _best_points(term, binders)):
            return term
        join, order = ("max", "ge") if term.op == "sup" else ("min", "le")
        value = reduce(partial(make, join), (apply(term.args[1], at) for at in points))
        is_best = make("forall", domain, bind(x, make(order, value, body), function.hint))
        found = (*(contains(domain, at) for at in points), is_best)
        reasons.extend(_for_all(binders, reason) for reason in found)
        return value

    rest = visit(condition, ())
    return both(*dict.fromkeys(reasons), rest)


def _read(binders: Binders, term: Term) -> Binders:
    """Those that `term` mentions, or that the sets of those do."""
    if not binders:
        return ()
    *outer, (x, domain) = binders
    if x not in term.symbols:
        return _read((*outer,), term)
    return (*_read((*outer,), Term("tuple", (term, domain))), (x, domain))


def _for_all(binders: Binders, condition: Term) -> Term:
    for x, domain in reversed(_read(binders, condition)):
        condition = make("forall", domain, bind(x, condition))
    return condition


def _instances(binders: Binders, term: Term) -> Iterator[Term]:
    if not binders:
        yield term
        return
    (x, domain), *inner = binders
    for point in points_of(domain):
        at = {x: number(point)}
        yield from _instances(tuple((y, substitute(d, at)) for y, d in inner), substitute(term, at))


def _best_points(extreme: Term, binders: Binders) -> list[Term]:
    """Empty unless a few serve for all the values of the variables around it."""
    binders, found = _read(binders, extreme), dict[Term, None]()
    if binders and is_unbounded(extreme.args[1]):
        return []
    for instance in islice(_instances(binders, extreme), _MOST_INSTANCES):
        if (point := best_point(instance)) is None:
            return []
        found[number(point)] = None
        if len(found) > _MOST_POINTS:
            return []
    return list(found)


def at_least_counts(condition: Term, written: Callable[[Term], Term]) -> Term:
    """`condition`, `written` out with a number for each least count, such as that of a cover.

    Its test cannot be written out for a variable, but it can for each number in turn.
    """
    for least in condition.subterms():
        match least:
            case Term(
                "inf",
                (
                    Term("filter", (Term("onward", (Term("number", _, low),)), test)),
                    Term("lambda", (Term("bound", _, 0),)),
                ),
            ) if not least.loose and low.denominator == 1:
                failed: list[Term] = []
                for count in (number(low + k) for k in range(_MOST_TRIED)):
                    if seems_true(passed := written(apply(test, count))):
                        rest = at_least_counts(replace(condition, {least: count}), written)
                        return both(*failed, passed, rest)
                    failed.append(_at_points(written(no(apply(test, count)))))
    return written(condition)


def _at_points(condition: Term, is_asserted: bool = True) -> Term:
    """Where it denies something of every number, it denies it of a few. The search for proofs
    would not find a point that a cover misses, which depends on the centers."""
    match condition:
        case Term("not", (part,)):
            return no(_at_points(part, not is_asserted))
        case Term("and" | "or", parts):
            return condition.with_args(tuple(_at_points(part, is_asserted) for part in parts))
        case Term("implies", (premise, part)):
            return condition.with_args((premise, _at_points(part, is_asserted)))
        case Term("forall", (domain, function)) if is_asserted:
            body = _at_points(function.args[0])
            return condition.with_args((domain, function.with_args((body,))))
        case Term("forall", (Term("reals"), function)):
            return both(*(apply(function, number(at)) for at in points_of(REALS)))
    return condition
