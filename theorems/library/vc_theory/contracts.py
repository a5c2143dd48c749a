"""Traces, two classes and the Rademacher average, against the evaluator's enumeration."""

from typing import Any

from theorems.evaluation import families
from theorems.evaluation.world import Family
from theorems.library.contract import SMALL_DOMAIN, Check, short
from theorems.library.observation import columns_at, plain
from theorems.library.worlds import family

Row = tuple[int, ...]


def _binary_rows(check: Check) -> list[list[int]] | None:
    functions = check.small_class("F")
    if functions is None or any(value not in (0, 1) for row in functions.rows for value in row):
        return None
    return [[int(value) for value in row] for row in functions.rows]


def _expect_rows(check: Check, result: Any, expected: set[Row]) -> None:
    try:
        rows = [tuple(row) for row in result]
        distinct = set(rows)
    except Exception:
        check.broken(f"returned {short(result)}, which is not a collection of rows")
    if missing := expected - distinct:
        check.broken(f"returned {short(result)}, without the row {min(missing)}")
    if extra := [row for row in rows if row not in expected]:
        check.broken(f"returned {short(result)}, with the wrong row {short(extra[0])}")
    if check.role.name == "traces" and len(rows) > len(distinct):
        check.broken(f"returned {short(result)}, which counts a trace twice")


def _restricted(functions: Family, columns: list[int]) -> set[Row]:
    return {tuple(int(row[column]) for column in columns) for row in functions.rows}


def traces(check: Check) -> None:
    """They are the value vectors of F on the points, which may repeat and come in any order."""
    if rows := _binary_rows(check):
        points = check.positions(len(rows[0]))
        _expect_rows(check, check.call(rows, points), _restricted(family(*rows), points))


def _on_a_line(check: Check, structured: type[families.Structured]) -> None:
    """The evaluator's class is on the points 0..k-1, which stand for the ranks of any others."""
    points = [(place - 3) / 2 for place in check.positions(SMALL_DOMAIN)]
    levels = sorted(set(points))
    expected = _restricted(structured(len(levels)), [levels.index(x) for x in points])
    _expect_rows(check, check.call(points), expected)


def thresholds(check: Check) -> None:
    _on_a_line(check, families.thresholds)


def intervals(check: Check) -> None:
    _on_a_line(check, families.intervals)


def rademacher_average(check: Check) -> None:
    """It is the mean of the statement's R over the signs, of which the evaluator tries all."""
    if (functions := check.small_class("F")) and (law := check.small_law("Z")):
        c, atoms = check.number("c"), [z for (z,) in law]
        values = [[plain(value - c) for value in row] for row in columns_at(functions, atoms)]
        sample = check.positions(len(atoms))[:4]
        expected = check.value_at(check.term("R"), {"Z": [atoms[k] for k in sample]}, c=c)
        scale = max(abs(float(value)) for row in values for value in row)
        check.expect(check.call(values, sample), expected, "E[R given Z]", scale)
