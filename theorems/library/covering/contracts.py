"""Covering and packing numbers equal the statement's N and M on a few of the class's vectors."""

from fractions import Fraction

from theorems.library.contract import Check
from theorems.library.observation import plain
from theorems.library.worlds import family, table

_MOST_ROWS, _MOST_COLUMNS = 6, 4


def _agrees(check: Check, name: str) -> None:
    """The radius is a distance between two rows, or a part of it, so that ties occur."""
    if not (functions := check.small_class("F")):
        return
    random, width = check.random, len(functions.points)
    columns = random.sample(range(width), min(width, _MOST_COLUMNS))
    members = list(functions.rows)[:_MOST_ROWS]
    rows = [[plain(f[z]) for z in columns] for f in members]
    u, v = random.choices(members, k=2)
    distance = sum((abs(u[z] - v[z]) for z in columns), Fraction(0)) / len(columns)
    eps = (distance or Fraction(1)) / random.choice((1, 2, 2, 3))
    points = table({i + 1: i for i in range(len(columns))})
    term, n = check.term(name, eps), Fraction(len(columns))
    expected = check.value(term, F=family(*rows), z=points, n=n)
    if (result := check.integer(check.call(rows, eps))) != expected:
        check.broken(f"returned {result}, but {name}({eps}) is {expected:.0f}")


def covering_number(check: Check) -> None:
    _agrees(check, "N")


def packing_number(check: Check) -> None:
    _agrees(check, "M")
