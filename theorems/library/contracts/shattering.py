"""Traces, growth and VC dimension, against the evaluator's own enumeration."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from theorems.evaluation import families
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Family
from theorems.library.catalog import BUILT_IN
from theorems.library.contracts.audition import SMALL_DOMAIN, Audition, short
from theorems.library.worlds import family
from theorems.terms.term import Term, make

Row = tuple[int, ...]


@cache
def _term(op: str) -> Term:
    """`growth(F, n)` or `vcdim(F)`, as Sauer's lemma has it."""
    statement = BUILT_IN.get("sauer").main.statement.unfolded
    terms = (*statement.hypotheses, *statement.conclusions)
    return next(part for term in terms for part in term.subterms() if part.op == op)


def _binary_rows(audition: Audition) -> list[list[int]] | None:
    functions = audition.small_class("F")
    if functions is None or any(value not in (0, 1) for row in functions.rows for value in row):
        return None
    return [[int(value) for value in row] for row in functions.rows]


def _expect_count(audition: Audition, result: Any, expected: float, name: str) -> None:
    if audition.integer(result) != expected:
        audition.broken(f"returned {result}, but {name} is {expected:.0f}")


def _expect_rows(audition: Audition, result: Any, expected: set[Row]) -> None:
    try:
        rows = [tuple(row) for row in result]
        distinct = set(rows)
    except Exception:
        audition.broken(f"returned {short(result)}, which is not a collection of rows")
    if missing := expected - distinct:
        audition.broken(f"returned {short(result)}, without the row {min(missing)}")
    if extra := [row for row in rows if row not in expected]:
        audition.broken(f"returned {short(result)}, with the wrong row {short(extra[0])}")
    if audition.role.name == "traces" and len(rows) > len(distinct):
        audition.broken(f"returned {short(result)}, which counts a trace twice")


def _restricted(functions: Family, columns: list[int]) -> set[Row]:
    return {tuple(int(row[column]) for column in columns) for row in functions.rows}


def traces(audition: Audition) -> None:
    """They are the value vectors of F on the points, which may repeat and come in any order."""
    if rows := _binary_rows(audition):
        points = audition.positions(len(rows[0]))
        _expect_rows(audition, audition.call(rows, points), _restricted(family(*rows), points))


def vc_dimension(audition: Audition) -> None:
    if rows := _binary_rows(audition):
        _expect_count(audition, audition.call(rows), audition.value(_term("vcdim")), "vcdim(F)")


def growth(audition: Audition) -> None:
    """It equals growth(F, n), and so is below the right side of any corollary."""
    n = min(int(audition.number("n")), 2 * SMALL_DOMAIN)
    if "F" not in audition.world.values:
        _growth_below_corollary(audition, n)
    elif n >= 0 and (rows := _binary_rows(audition)):
        expected = audition.value(_term("growth"), n=Fraction(n))
        _expect_count(audition, audition.call(rows, n), expected, "growth(F, n)")


def _growth_below_corollary(audition: Audition, n: int) -> None:
    if n < 0:
        return
    random, d = audition.random, min(int(audition.number("d")), 2 * SMALL_DOMAIN)
    k = random.randint(1, 5)
    arbitrary = family(*(random.choices((0, 1), k=k) for _ in range(random.randint(1, 10))))
    functions = random.choice([arbitrary, families.thresholds(k), families.intervals(k)])
    sizes = audition.with_values(n=Fraction(n), d=Fraction(d))
    lemma = replace(audition, block=BUILT_IN.get("sauer").main, world=sizes)
    rows = [[int(value) for value in row] for row in functions.rows]
    count = audition.integer(audition.call(rows, n))
    if lemma.value(_term("vcdim"), F=functions) <= d:
        statement = audition.block.statement
        bound = statement.conclusions[0].args[1]
        verdict = judge(statement.concluding(make("le", count, bound)), sizes)
        if verdict.status == Status.FAILS:
            audition.broken(f"returned {count}, but for d = {d}, {bound} is {verdict.right}")
    _expect_count(audition, count, lemma.value(_term("growth"), F=functions), "growth(F, n)")


def _on_a_line(audition: Audition, structured: type[families.Structured]) -> None:
    """The evaluator's class is on the points 0..k-1, which stand for the ranks of any others."""
    points = [(place - 3) / 2 for place in audition.positions(SMALL_DOMAIN)]
    levels = sorted(set(points))
    expected = _restricted(structured(len(levels)), [levels.index(x) for x in points])
    _expect_rows(audition, audition.call(points), expected)


def thresholds(audition: Audition) -> None:
    _on_a_line(audition, families.thresholds)


def intervals(audition: Audition) -> None:
    _on_a_line(audition, families.intervals)
