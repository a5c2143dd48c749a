"""The sets that a bound variable ranges over."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice, pairwise, product
from typing import TYPE_CHECKING, Any

from flint import fmpq

from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import Scope, compared_draws, loose, only_looked_up
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.truth import Truth
from theorems.evaluation.world import Family, Table
from theorems.numbers import ZERO, Real, Undecided, Undefined, compare, fraction, rational
from theorems.terms.binding import shift
from theorems.terms.formulas import contains
from theorems.terms.operators import operators
from theorems.terms.term import ENDLESS, Term, is_infinite

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

_PROBES = [fmpq(k, 2) for k in (0, 2, -2, 1, -1, 4, -4, 20, -20)]
_MOST_SEQUENCES = 30  # that are tried, of infinitely many
_BUILT = "bound symbol listed filter image union intersection subsets sequences".split()


def _is_class(evaluator: Evaluator, domain: Term) -> bool:
    return domain.op == "symbol" and isinstance(
        evaluator.world.values.get(domain.data.name), Family
    )


def holds(evaluator: Evaluator, condition: Term, scope: Scope) -> bool:
    """As for a hypothesis, an undefined condition does not hold."""
    with suppress(Undefined):
        return evaluator.decided(condition, scope)
    return False


def _sequences(
    evaluator: Evaluator, domain: Term, values: list[fmpq], scope: Scope
) -> Iterator[fmpq]:
    if domain.args[0].op != "range":
        raise Undecided("infinite sequences cannot be listed")
    indices = evaluator.integers(domain.args[0], scope)
    evaluator.spend(len(indices))
    for entries in product(values, repeat=len(indices)):
        evaluator.spend(len(indices))
        yield evaluator.code_of(indices, entries)


def _built(evaluator: Evaluator, domain: Term, scope: Scope) -> Iterable[Any]:
    """The elements of a set that is made of others, each once."""

    def of(part: Term) -> list[fmpq]:
        found = list(islice(elements(evaluator, part, scope), 4 * max(0, evaluator.work) + 4))
        evaluator.spend(len(found) // 4)
        return found

    evaluator.spend(1)
    match domain:
        case Term("bound", _, index):
            return tuple(scope[index])
        case Term("symbol", args, name):
            at = [fraction(exactly(value)) for value in evaluator.reals(args, scope)]
            table = evaluator.given(name.name, Table)
            if table.default:
                raise InvalidWorld(f"{name.name} must be a finite set")
            return [rational(p[-1]) for p, has in table.entries.items() if has and [*p[:-1]] == at]
        case Term("filter", (base, condition)):
            return [x for x in of(base) if holds(evaluator, condition.args[0], (x, *scope))]
        case Term("sequences", (_, values)):
            return _sequences(evaluator, domain, of(values), scope)
        case Term("subsets", (base,)):
            members = of(base)
            evaluator.spend(2 ** min(len(members), 40))
            return [part for k in range(len(members) + 1) for part in combinations(members, k)]
        case Term("intersection", parts):
            first, other = sorted(parts, key=lambda part: part.op in ENDLESS)
            return [x for x in of(first) if _decided(has(evaluator, other, x, scope))]
        case Term("union", parts):
            found: list[Real] = [x for part in parts for x in of(part)]
        case Term("image", (base, f)):
            found = [evaluator.real(f.args[0], (x, *scope)) for x in of(base)]
        case _:
            found = evaluator.reals(domain.args, scope)
    return list(dict.fromkeys(map(exactly, found)))


def _decided(truth: Truth) -> bool:
    if truth not in (Truth.TRUE, Truth.FALSE):
        raise Undecided("a membership cannot be decided")
    return truth is Truth.TRUE


def has(evaluator: Evaluator, domain: Term, x: Real, scope: Scope) -> Truth:
    if domain.op in ("reals", "integers", "interval", "range", "onward"):
        evaluator.reals([end for end in domain.args if not is_infinite(end)], scope)
        return evaluator.truth(contains(shift(domain, 1), Term("bound", (), 0)), (x, *scope))
    if domain.op == "filter":
        inside = _decided(has(evaluator, domain.args[0], x, scope))
        inside = inside and holds(evaluator, domain.args[1].args[0], (x, *scope))
    elif domain.op in ("union", "intersection"):
        parts = [_decided(has(evaluator, part, x, scope)) for part in domain.args]
        inside = any(parts) if domain.op == "union" else all(parts)
    elif domain.op == "sequences":
        indices, entries = evaluator.entries_of(x)
        if domain.args[0].op != "range" or indices != evaluator.integers(domain.args[0], scope):
            raise Undecided("sequences with other indices cannot be compared")
        inside = all(_decided(has(evaluator, domain.args[1], entry, scope)) for entry in entries)
    else:
        inside = any(compare(x, other) == 0 for other in elements(evaluator, domain, scope))
    return Truth.TRUE if inside else Truth.FALSE


def is_finite(evaluator: Evaluator, domain: Term, scope: Scope) -> Truth:
    """A set that cannot be listed is undecided, unless it is plainly infinite."""
    if domain.op in ("reals", "integers", "onward"):
        evaluator.reals(domain.args, scope)
        return Truth.FALSE
    size(evaluator, domain, scope)
    return Truth.TRUE


def size(evaluator: Evaluator, domain: Term, scope: Scope) -> int:
    if domain.op == "range":
        indices = evaluator.integers(domain, scope)
        return max(0, indices.stop - indices.start)
    if _is_class(evaluator, domain):
        return evaluator.family(domain.data.name).size
    return sum(1 for _ in elements(evaluator, domain, scope))


def elements(evaluator: Evaluator, domain: Term, scope: Scope) -> Iterator[fmpq]:
    """The elements of a finite set."""
    if _is_class(evaluator, domain):
        name = domain.data.name
        return (evaluator.member(name, row) for row in range(evaluator.family(name).size))
    if domain.op in _BUILT:
        return iter(_built(evaluator, domain, scope))
    members = operators()[domain.op].in_world
    found: Iterator[fmpq] = (
        members(evaluator, domain, scope) if members else evaluator.no_value(domain)
    )
    return found


def thresholds(evaluator: Evaluator, body: Term) -> list[fmpq] | None:
    """If a variable is only compared with draws, a number in each position among their atoms."""
    names = compared_draws(body, 0)
    if not names or evaluator.world.laws:
        return None
    space = evaluator.space
    return around(
        {
            atom[place]
            for number, factor in enumerate(space.factors)
            for place, name in enumerate(factor.names)
            if name in names
            for atom, _ in space.atoms(number)
        }
    )


def around(levels: set[fmpq]) -> list[fmpq]:
    """A number in each position relative to the levels."""
    ordered = sorted(levels) or [ZERO]
    return [ordered[0] - 1, *ordered, *((a + b) / 2 for a, b in pairwise(ordered)), ordered[-1] + 1]


def candidates(
    evaluator: Evaluator, domain: Term, body: Term, scope: Scope
) -> tuple[Iterable[Real], bool]:
    """Elements of `domain`, and whether `body` takes all of its values on them."""
    if domain.op == "interval" and any(map(is_infinite, domain.args)):
        side = int(is_infinite(domain.args[0]))
        end, is_closed = evaluator.real(domain.args[side], scope), domain.data[side] in "[]"
        steps = [step for step in _PROBES if step > 0 or (step == 0 and is_closed)]
        return [end - step if side else end + step for step in steps], False
    if domain.op == "interval":
        low, high = (evaluator.real(end, scope) for end in domain.args)
        inside = [low + (high - low) * fmpq(k, 8) for k in range(1, 8)] * (compare(low, high) < 0)
        ends = [end for end, side in zip((low, high), domain.data, strict=True) if side in "[]"]
        return inside + ends * bool(inside), False
    if domain.op == "onward":
        low = evaluator.real(domain.args[0], scope)
        if only_looked_up(body, 0):
            whole = [point for point in evaluator.points(body) if point.q == 1 and point > low]
            return [low, *whole, max([low, *whole]) + 1], True
        return [low + step for step in (0, 1, 2, 3, 10)], False
    if domain.op == "filter":
        condition = domain.args[1].args[0]
        found, complete = candidates(
            evaluator, domain.args[0], Term("tuple", (body, condition)), scope
        )
        return (x for x in found if holds(evaluator, condition, (x, *scope))), complete
    if domain.op == "sequences":
        values, complete = candidates(evaluator, domain.args[1], Term("bound", (), 0), scope)
        chosen = _sequences(
            evaluator, domain, [*map(exactly, islice(values, None if complete else 3))], scope
        )
        return (chosen, True) if complete else (islice(chosen, _MOST_SEQUENCES), False)
    if domain.op not in ("reals", "integers"):
        return elements(evaluator, domain, scope), True
    if 0 not in loose(body):
        return [ZERO], True
    if domain.op == "reals" and (cuts := thresholds(evaluator, body)):
        return cuts, True
    complete = only_looked_up(body, 0)
    points = evaluator.points(body) if complete else _PROBES
    return [point for point in points if domain.op == "reals" or point.q == 1], complete
