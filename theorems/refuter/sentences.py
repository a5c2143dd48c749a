"""A case in words, as a lecturer would say it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from math import prod

from theorems.evaluation.families import Structured, Uniform
from theorems.evaluation.judgement import Judgement
from theorems.evaluation.shapes import is_read
from theorems.evaluation.world import Factor, Family, Law, Point, Rule, Table, World, law_of
from theorems.refuter.description import describe, drawn_names, in_brackets
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Term, conjunction, is_evaluation

_COUNTS = "no one two three four five six seven eight nine".split()
_MOST_FACTORS = 8  # among which a variable is looked for as a product


def in_words(statement: Statement, world: World, judgement: Judgement) -> str:
    """The case and what goes wrong in it. Plain numbers need no sentence."""
    point, clauses = point_and_clauses(statement, world)
    if not clauses:
        sides = f"left {judgement.left}, right {judgement.right}" if judgement.left else ""
        why = ", ".join(filter(None, (judgement.detail, sides)))
        return ": ".join(filter(None, (point and f"at {point}", why)))
    sides = f"the left side is {judgement.left} and the right side is {judgement.right}"
    why = ", ".join(filter(None, (judgement.detail, judgement.left and sides)))
    if not judgement.left and (not why or why.startswith("where ")):
        why = f"the claim is false {why}".strip()
    why = f"At {point}, {why}" if point else why if why.startswith("where ") else f"Then {why}"
    # A sentence that starts with a name keeps its case.
    return " ".join(
        f"{text[0].upper()}{text[1:]}." if text.startswith(("the ", "where ")) else f"{text}."
        for text in (*clauses, why)
    )


def point_and_clauses(statement: Statement, world: World) -> tuple[str, list[str]]:
    """The numbers, vectors and lists, as in `n = 2, eps = 1/2`, and a clause for all else."""
    described = describe(statement, world)
    functions = {
        s.name for s in statement.symbols if s.sort == Sort.REAL and Sort.REAL in s.arguments
    }
    sequences = {s.name for s in statement.symbols if s.arguments == (Sort.INTEGER,)}
    laws = [(drawn_names(statement, factor), factor) for factor in world.factors]
    drawn = {in_brackets(names) for names, _ in laws}
    point, clauses = [], list(_laws(laws))
    for name, text in described.items():
        value = world.values.get(name)
        if isinstance(value, Rule):
            clauses.append(f"the learner {name} is {text}")
        elif isinstance(value, Structured):
            clauses += _structured(name, value, statement, world)
        elif isinstance(value, Family) and " -> " in text:
            clauses.append(f"{name} is {text}")
        elif isinstance(value, Family):
            clauses.append(f"{name} has {_members(value)}")
        elif " -> " in text:
            at, _, body = text.partition(" -> ")
            left, right = "[]" if name in sequences else "()"
            clauses.append(f"{name}{left}{at.strip('()')}{right} = {body}")
        elif name in functions and text.startswith(f"{name}("):
            values, _, rest = text.rpartition(", ")
            clauses.append(f"{values}, and {name} is {rest}")
        elif isinstance(value, Table) and text.startswith(f"{name}["):
            point.append(text)
        elif name in drawn:
            continue
        elif name in world.laws or "[" in name or text.endswith(("everywhere", "every index")):
            clauses.append(f"{name} is {text}")
        else:
            point.append(f"{name} = {text}")
    return ("; " if any("," in part for part in point) else ", ").join(point), clauses


def _listed(items: Iterable[object], word: str = "and") -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} {word} {last}" if first else last


def _some(names: Sequence[str]) -> str:
    first = re.fullmatch(r"(.+)\[(-?\d+)]", names[0])
    run = [f"{first[1]}[{int(first[2]) + k}]" for k in range(len(names))] if first else []
    is_run = len(names) > 4 and list(names) == run
    return f"{names[0]}, ..., {names[-1]}" if is_run else _listed(names)


def _structured(name: str, family: Structured, statement: Statement, world: World) -> Iterator[str]:
    """With what its name leaves open and the case uses: an order, and values off its points."""
    rules = (value for value in world.values.values() if isinstance(value, Rule))
    is_counted = family.size < len(_COUNTS) and any("member" in r.description for r in rules)
    yield f"{name} has {_members(family)}" if is_counted else f"{name} is {family!r}"
    plain = statement.unfolded
    parts = conjunction(*plain.hypotheses, *plain.conclusions).subterms()
    values = [part for part in parts if part.op == "symbol" and is_evaluation(part.data)]
    if any(value.args[2:] for value in values):
        yield f"the members of {name} read only their first argument"
    if not all(_is_drawn_among(value.args[1], family, world) for value in values):
        yield f"the value of a member of {name} at any other point is the one that it has at 0"


def _is_drawn_among(point: Term, family: Structured, world: World) -> bool:
    if not is_read(point):
        return False
    for factor in (factor for factor in world.factors if point.data.name in factor.names):
        weights = factor.law.weights
        atoms: Iterable[Point] = weights
        if isinstance(weights, Uniform):
            atoms = [(Fraction(weights.size - 1), *weights.rest)]
        places = [k for k, name in enumerate(factor.names) if name == point.data.name]
        if not all(atom[k] % 1 == 0 <= atom[k] < family.width for atom in atoms for k in places):
            return False
    return True


def _members(family: Family) -> str:
    count = _COUNTS[family.size] if family.size < len(_COUNTS) else family.size
    members = "member" if family.size == 1 else "members"
    if not family.rows:
        return "no members"
    if all(len(set(row)) == 1 for row in family.rows):
        return f"{count} constant {members}, {_listed(row[0] for row in family.rows)}"
    values, points = (_listed(map(in_brackets, rows)) for rows in (family.rows, family.points))
    return f"{count} {members}, with the values {values} at the points {points}"


def _laws(laws: Sequence[tuple[list[str], Factor]]) -> Iterator[str]:
    """A variable that is constant, or that others determine, is said apart from the law."""
    free: list[tuple[str, str]] = []
    determined: list[tuple[str, str]] = []
    for names, factor in laws:
        kept, law, others = _reduced(names, factor.law)
        determined += others
        apart = ", independently for each i" * names[0].endswith("[i]")
        free += [(in_brackets(own), _law(part) + apart) for own, part in _split(kept, law)]
    for pairs in (free, determined):
        for text, run in groupby(pairs, key=lambda pair: pair[1]):
            names = [name for name, _ in run]
            yield f"{_some(names)} {'are' if names[1:] else 'is'} {text}"
        if pairs is free and free[1:]:
            yield f"{_some([name for name, _ in free])} are independent"


def _reduced(names: list[str], law: Law) -> tuple[list[str], Law, list[tuple[str, str]]]:
    if isinstance(weights := law.weights, Uniform) and weights.size > 1:
        constants = [(n, f"always {x}") for n, x in zip(names[1:], weights.rest, strict=True)]
        return names[:1], Law(Uniform(weights.size)), constants
    kept: dict[str, Point] = {}
    known: dict[Point, str] = {}
    others = []
    for name, column in zip(names, zip(*weights, strict=True), strict=True):
        if len(set(column)) == 1:
            others.append((name, f"always {column[0]}"))
        elif text := known.get(column) or _combination(column, known):
            others.append((name, f"equal to {text}"))
            known.setdefault(column, name)
        else:
            kept[name], known[column] = column, name
    atoms = zip(zip(*kept.values(), strict=True), weights.values(), strict=False)
    return list(kept), law_of(atoms), others


def _split(names: list[str], law: Law) -> list[tuple[list[str], Law]]:
    """Each variable with a law of its own, if they are independent."""
    if not names[1:]:
        return [(names, law)] if names else []
    atoms = law.weights.items()
    parts = [law_of(((atom[k],), w) for atom, w in atoms) for k in range(len(names))]
    is_product = all(
        w == prod(part.weights[x,] for part, x in zip(parts, atom, strict=True))
        for atom, w in atoms
    )
    return list(zip(([n] for n in names), parts, strict=True)) if is_product else [(names, law)]


def _combination(column: Point, known: dict[Point, str]) -> str:
    if opposite := known.get(tuple(-x for x in column)):
        return f"-{opposite}"
    for first, second in combinations(list(known)[:_MOST_FACTORS], 2):
        if all(x * y == z for x, y, z in zip(first, second, column, strict=True)):
            return f"{known[first]}*{known[second]}"
    return ""


def _law(law: Law) -> str:
    weights = law.weights
    if not isinstance(weights, Uniform) and dict(Uniform(len(weights))) == weights:
        weights = Uniform(len(weights))
    if isinstance(weights, Uniform) and weights.size > 2:
        return str(weights)
    atoms: list[tuple[Point, Fraction]] = sorted(weights.items())
    if len({weight for _, weight in atoms}) == 1:
        values = _listed((in_brackets(atom) for atom, _ in atoms), "or")
        return f"{values}, each with probability {atoms[0][1]}"
    return _listed(f"{in_brackets(atom)} with probability {weight}" for atom, weight in atoms)
