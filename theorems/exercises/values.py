"""A student's case as data: lines such as `X ~ {0: 1/2, 1: 1/2}`, and the world that they give."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from flint import fmpq

from theorems import numbers
from theorems.evaluation.exact import OutOfWork, value_of
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Family, Joint, Law, Point, Sample, Table, Value, World
from theorems.exercises.statements import listed, term_in
from theorems.library.worlds import constant_learner
from theorems.notation import NotationError
from theorems.notation.tokens import tokenize
from theorems.terms.statement import Class, Learner, Random, Statement
from theorems.terms.term import Sort, Term, is_evaluation

_LINE = re.compile(r"([^=~∼]+?)\s*(?:==?|[~∼])(.*)", re.DOTALL)
_VARIABLE = re.compile(r"([\w']+)(?:\[(i|\d{1,6})\])?")
_DEEPEST = 8
_FORMS = {
    "number": "a number, such as 1/2",
    "integer": "an integer",
    "sequence": "a list, such as [0, 1/2], or one number for every index",
    "function": "a table, such as {0: 1, 1: -1/2}, or one number for every point",
    "class": "a list of members, each by its values at 0, 1, ..., such as [[0, 1], [1, 1]]",
    "learner": "the number of the member that it always picks, from 0",
    "law": "a law, such as {0: 1/4, 1: 3/4}",
}


def sorts(statement: Statement) -> dict[str, str]:
    """What each name needs, as a key of `_FORMS`."""
    lines = statement.declarations
    special = {line.symbol.name: "class" for line in lines if isinstance(line, Class)}
    special |= {line.symbol.name: "learner" for line in lines if isinstance(line, Learner)}
    groups = [group for line in lines if isinstance(line, Random) for group in line.groups]
    special |= {symbol.name: "law" for group in groups for symbol in group.symbols}
    plain = {(): "number", (Sort.INTEGER,): "sequence"}
    found = {
        s.name: plain.get(s.arguments, "function")
        for s in sorted(statement.symbols)
        if not s.is_random and not is_evaluation(s)
    }
    integers = {s.name for s in statement.symbols if s.sort == Sort.INTEGER and not s.arguments}
    return found | dict.fromkeys(integers, "integer") | special


def template(statement: Statement) -> str:
    """A line to fill in for each name."""
    lines = [f"{n} = ?  # {_FORMS[sort]}" for n, sort in sorts(statement).items() if sort != "law"]
    for line in statement.declarations:
        if not isinstance(line, Random):
            continue
        draws = [[s.name + "[i]" * (g.indices is not None) for s in g.symbols] for g in line.groups]
        if line.law == "random":
            every = [name for names in draws for name in names]
            draws = [[n.replace("[i]", k) for k in ("[1]", "[2]") for n in every]]
            if any("[i]" in name for name in every):
                lines.append("# The next line is for two indices. List as many as your case has.")
        for names in (list(dict.fromkeys(names)) for names in draws):
            if len(names) == 1:
                lines.append(f"{names[0]} ~ ?  # {_FORMS['law']}")
            else:
                ones, zeros = (", ".join(digit * len(names)) for digit in "10")
                example = f"{{({zeros}): 1/4, ({ones}): 3/4}}"
                lines.append(f"({', '.join(names)}) ~ ?  # a joint law, such as {example}")
    return "\n".join(lines)


def read_values(text: str) -> dict[str, Any]:
    """Numbers, lists and tables by name. Raises InvalidWorld."""
    values: dict[str, Any] = {}
    pending = ""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        pending = f"{pending} {line.partition('#')[0]}".strip()
        is_open = sum(map(pending.count, "([{")) > sum(map(pending.count, ")]}"))
        if not pending or (is_open and number < len(lines)):
            continue
        try:
            if is_open:
                raise InvalidWorld("a bracket is never closed")
            if not (found := _LINE.fullmatch(pending)):
                raise InvalidWorld("write NAME = VALUE, or NAME ~ LAW")
            name = "".join(token.text for token in tokenize(found[1], number))
            if name in values:
                raise InvalidWorld(f"{name} is given twice")
            values[name] = _literal(found[2], 0)
        except NotationError as error:
            raise InvalidWorld(f"line {number}: {error.message}") from None
        except InvalidWorld as error:
            raise InvalidWorld(f"line {number}: {error}") from None
        pending = ""
    return values


def _split(text: str, separator: str) -> list[str]:
    """At the separators that are outside all brackets."""
    pieces, depth, start = [], 0, 0
    for position, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if depth < 0:
            return [text]
        if character == separator and not depth:
            pieces.append(text[start:position])
            start = position + 1
    return [*pieces, text[start:]]


def _literal(text: str, depth: int) -> Any:
    text = text.strip()
    if text in ("", "?"):
        raise InvalidWorld("a value is still to be filled in")
    if depth > _DEEPEST:
        raise InvalidWorld("the brackets are nested too deep")
    items = _split(text[1:-1].strip().removesuffix(","), ",")
    match text[0] + text[-1]:
        case "{}":
            pairs = [_split(item, ":") for item in items]
            if any(len(pair) != 2 for pair in pairs):
                raise InvalidWorld("write a table as {0: 1/4, 1: 0.75}, with a decimal point")
            table = {_literal(k, depth + 1): _literal(v, depth + 1) for k, v in pairs}
            if len(table) < len(pairs):
                raise InvalidWorld("a table lists one point twice")
            return table
        case "[]" | "()" if text[0] == "[" or len(items) > 1:
            return tuple(_literal(item, depth + 1) for item in items)
    return _constant(text)


def _constant(text: str) -> Fraction | Term:
    if "," in "".join(re.split(r"\(.*\)", text)):
        raise InvalidWorld(f"{text} is not one number: use a decimal point, or [ ] for a list")
    term = term_in("", text)
    if term.symbols:
        raise InvalidWorld(f"{text} mentions {min(term.symbols).name}: write a plain number")
    try:
        value = value_of(term, Statement((), (), ()), World())
    except (ArithmeticError, OutOfWork) as error:
        raise InvalidWorld(f"{text} cannot be evaluated: {error or 'it is too large'}") from None
    return numbers.fraction(value) if isinstance(value, fmpq) else term


def world_of(statement: Statement, given: Mapping[str, Any]) -> World:
    """Raises InvalidWorld."""
    needed = sorts(statement)
    values: dict[str, Value] = {}
    factors: list[Joint | Sample] = []
    seen: set[str] = set()
    for key, value in given.items():
        found = [_VARIABLE.fullmatch(part) for part in key.strip("()").split(",")]
        variables = [(match[1], match[2]) for match in found if match and match[1] in needed]
        if len(variables) < len(found):
            raise InvalidWorld(f"the statement has no {key}: it has {listed(list(needed))}")
        seen.update(name for name, _ in variables)
        if all(needed[name] == "law" for name, _ in variables):
            factors.append(_factor(statement, variables, _law(key, value)))
        elif key in needed:
            values[key] = _value(key, needed[key], value)
        else:
            raise InvalidWorld(f"give {variables[0][0]} whole, on a line of its own")
    if missing := [name for name in needed if name not in seen]:
        raise InvalidWorld(f"no value is given for {listed(missing)}")
    return World(values, tuple(factors))


def _exact(name: str, value: Any) -> Fraction:
    if isinstance(value, int | Fraction) or (isinstance(value, float) and math.isfinite(value)):
        return Fraction(value)
    raise InvalidWorld(f"{name} needs rational numbers, such as 1/2 or 0.3")


def _point(name: str, value: Any) -> Point:
    return tuple(_exact(name, x) for x in (value if isinstance(value, tuple | list) else [value]))


def _law(name: str, value: Any) -> Law:
    if not isinstance(value, dict):
        raise InvalidWorld(f"{name} needs {_FORMS['law']}")
    weights = {_point(name, atom): _exact(name, weight) for atom, weight in value.items()}
    if (total := sum(weights.values())) != 1:
        raise InvalidWorld(f"the probabilities of {name} add up to {total}, not to 1")
    return Law({atom: weight for atom, weight in weights.items() if weight})


def _factor(
    statement: Statement, variables: list[tuple[str, str | None]], law: Law
) -> Joint | Sample:
    indexed = {s.name for g in statement.groups() if g.indices is not None for s in g.symbols}
    if all(name in indexed and index in (None, "i") for name, index in variables):
        return Sample(tuple(name for name, _ in variables), law)
    for name, index in variables:
        if (name in indexed) != (index or "").isdigit():
            advice = f"write {name}[1], {name}[2], ..." if name in indexed else "it has no index"
            raise InvalidWorld(f"{name} cannot be drawn so: {advice}")
    return Joint(tuple((name, int(index) if index else None) for name, index in variables), law)


def _value(name: str, sort: str, value: Any) -> Value:
    match sort, value:
        case "number", Term():
            return value
        case "number" | "integer", int() | float() | Fraction():
            return _exact(name, value)
        case "sequence" | "function", int() | float() | Fraction():
            return Table({}, _exact(name, value))
        case "sequence", [*items]:
            return Table({(Fraction(i),): _exact(name, x) for i, x in enumerate(items, 1)})
        case "sequence" | "function", dict():
            return Table({_point(name, at): _exact(name, x) for at, x in value.items()})
        case "class", [[_, *_] as first, *_]:
            points = tuple((Fraction(k),) for k in range(len(first)))
            return Family(points, tuple(_point(name, row) for row in value))
        case "learner", int() | Fraction() if value.denominator == 1:
            return constant_learner(int(value))
    raise InvalidWorld(f"{name} needs {_FORMS[sort]}")
