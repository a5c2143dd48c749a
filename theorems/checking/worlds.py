"""A finite world as plain data. What is read back is only a proposal, to be judged."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from theorems.evaluation.families import BITS, AllSubsets, HammingBall, Structured, Uniform, uniform
from theorems.evaluation.learners import Memorizer, Vote
from theorems.evaluation.world import (
    Family,
    Formula,
    Joint,
    Law,
    Point,
    Rule,
    Sample,
    Table,
    Value,
    World,
)
from theorems.terms.functions import functions
from theorems.terms.statement import Statement
from theorems.terms.term import RELATIONS, Term, is_evaluation, number

# What a learner has picked, by the values of its sources.
Picks = dict[tuple[Point, ...], int]
_JOINING = {"add", "mul", "indicator", *RELATIONS}


def noting_picks(world: World) -> tuple[World, dict[str, Picks]]:
    """The same world, whose learners fill the tables as it is judged. Most rules are code."""
    picks: dict[str, Picks] = {}

    def noting(name: str, rule: Rule) -> Rule:
        table = picks[name] = {}
        return replace(rule, pick=lambda sources: table.setdefault(sources, rule.pick(sources)))

    rules = {
        name: noting(name, value)
        for name, value in world.values.items()
        if isinstance(value, Rule) and not isinstance(value.pick, Memorizer | Vote)
    }
    return replace(world, values={**world.values, **rules}), picks


def pack(world: World, picks: Mapping[str, Picks]) -> object:
    """Raises ValueError for an infinite law."""
    if world.laws:
        raise ValueError("an infinite law has no table")
    values = {name: _value(value, picks.get(name, {})) for name, value in world.values.items()}
    proofs = {"proofs": dict(world.proofs)} if world.proofs else {}
    return {"values": values, "factors": list(map(_factor, world.factors)), **proofs}


def unpack(data: Any) -> World:
    """Malformed data raises ValueError, TypeError, LookupError or AttributeError."""
    values = {name: _read_value(value) for name, value in data["values"].items()}
    factors = tuple(map(_read_factor, data["factors"]))
    return World(values, factors, proofs=dict(data.get("proofs", {})))


def has_distinct_members(world: World, statement: Statement) -> bool:
    """Whether the rows of each class differ as functions. The evaluator counts rows as members."""
    arities = {len(symbol.arguments) - 1 for symbol in statement.symbols if is_evaluation(symbol)}
    return all(
        len(set(family.rows)) == len(family.rows)
        and len(set(family.points)) == len(family.points)
        and len(arities.union(map(len, family.points))) <= 1
        for family in world.values.values()
        if isinstance(family, Family) and not isinstance(family, Structured)
    )


def _value(value: Value, picks: Picks) -> object:
    match value:
        case Fraction() | int():
            return _number(value)
        case Term():
            return _term(value)
        case Formula(function):
            return ["formula", _term(function)]
        case Table(entries, default):
            return ["table", _entries(entries), _number(default)]
        case Structured():
            return [
                "structured",
                value.title,
                value.k,
                _numbers(value.levels),
                *value.parameters[2:],
            ]
        case Rule(Memorizer(family, sources, seen), description):
            return ["memorizer", _value(family, {}), list(sources), seen, description]
        case Rule(Vote(least, below, above), description):
            return ["vote", least, below, above, description]
        case Family(points, rows):
            return ["family", list(map(_numbers, points)), list(map(_numbers, rows))]
        case Rule(symmetric=symmetric):
            table = [[list(map(_numbers, sources)), int(row)] for sources, row in picks.items()]
            return ["rule", table, symmetric]
    raise ValueError("this value has no table")


def _term(term: Term) -> object:
    match term:
        case Term("number", _, value):
            return ["term", _number(value)]
        case Term("bound", _, index):
            return ["term", index]
        case Term("lambda", (body,)):
            return ["lambda", term.hint, _term(body)]
        case Term(op, args, None):
            return ["term", op, list(map(_term, args))]
    raise ValueError("this term has no table")


def _read_value(data: Any) -> Value:
    match data:
        case str():
            return _read_number(data)
        case ["term", *_]:
            return _read_term(data)
        case ["formula", function]:
            return Formula(_read_term(function))
        case ["table", entries, default]:
            return Table(_read_entries(entries), _read_number(default))
        case ["structured", title, int(size), *rest]:
            kind = {kind.title: kind for kind in Structured.__subclasses__()}[title]
            low, high = _read_numbers(rest[0]) if rest else BITS
            return kind(size, (low, high), *map(int, rest[1:]))
        case ["memorizer", members, sources, int(seen), str(description)]:
            if isinstance(family := _read_value(members), AllSubsets | HammingBall):
                return Rule(Memorizer(family, tuple(map(int, sources)), seen), description)
        case ["vote", int(least), int(below), int(above), str(description)]:
            return Rule(Vote(least, below, above), description)
        case ["family", points, rows]:
            return Family(tuple(map(_read_numbers, points)), tuple(map(_read_numbers, rows)))
        case ["rule", table, bool(symmetric)]:
            picks = {tuple(map(_read_numbers, sources)): int(row) for sources, row in table}
            return Rule(lambda sources: picks.get(sources, 0), "a table of picks", symmetric)
    raise ValueError("a value is malformed")


def _read_term(data: Any) -> Term:
    match data:
        case ["lambda", str(name), body] if name.isidentifier():
            return Term("lambda", (_read_term(body),), None, name)
        case ["term", int(index)] if index >= 0:
            return Term("bound", (), index)
        case ["term", value]:
            return number(_read_number(value))
        case ["term", str(op), args] if op in _JOINING or op in functions():
            return Term(op, tuple(map(_read_term, args)))
    raise ValueError("a term is malformed")


def _factor(factor: Joint | Sample) -> object:
    weights = factor.law.weights
    law = (
        [weights.size, _numbers(weights.rest)]
        if isinstance(weights, Uniform)
        else _entries(weights)
    )
    if isinstance(factor, Joint):
        return ["joint", factor.variables, law]
    return ["sample", factor.names, law]


def _read_factor(data: Any) -> Joint | Sample:
    kind, drawn, weights = data
    match weights:
        case [int(size), rest]:
            law = uniform(size, *_read_numbers(rest))
        case _:
            law = Law(_read_entries(weights))
    if kind == "joint":
        return Joint(tuple((str(name), i if i is None else int(i)) for name, i in drawn), law)
    return Sample(tuple(map(str, drawn)), law)


def _entries(entries: Mapping[Point, Fraction]) -> object:
    return [[_numbers(point), _number(value)] for point, value in entries.items()]


def _read_entries(data: Any) -> dict[Point, Fraction]:
    return {_read_numbers(point): _read_number(value) for point, value in data}


def _numbers(values: Iterable[Fraction]) -> list[str]:
    return list(map(_number, values))


def _read_numbers(data: Any) -> Point:
    return tuple(map(_read_number, data))


def _number(value: Fraction | int) -> str:
    # Python refuses to convert very long integers to decimal and back.
    return f"{value.numerator:x}/{value.denominator:x}"


def _read_number(text: Any) -> Fraction:
    top, bottom = text.split("/")
    return Fraction(int(top, 16), int(bottom, 16))
