"""Traces, dimensions and the suprema of symmetrization, against the evaluator's enumeration."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

from theorems.evaluation import families
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Family
from theorems.library.catalog import BUILT_IN
from theorems.library.contract import SMALL_DOMAIN, Check, short
from theorems.library.observation import columns_at, plain
from theorems.library.worlds import family
from theorems.terms.term import Term, make

Row = tuple[int, ...]


@cache
def _term(op: str) -> Term:
    """`growth(F, n)` or `vcdim(F)`, as Sauer's lemma has it."""
    statement = BUILT_IN.get("sauer").main.statement.unfolded
    terms = (*statement.hypotheses, *statement.conclusions)
    return next(part for term in terms for part in term.subterms() if part.op == op)


def _binary_rows(check: Check) -> list[list[int]] | None:
    functions = check.small_class("F")
    if functions is None or any(value not in (0, 1) for row in functions.rows for value in row):
        return None
    return [[int(value) for value in row] for row in functions.rows]


def _expect_count(check: Check, result: Any, expected: float, name: str) -> None:
    if check.integer(result) != expected:
        check.broken(f"returned {result}, but {name} is {expected:.0f}")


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


def vc_dimension(check: Check) -> None:
    if rows := _binary_rows(check):
        _expect_count(check, check.call(rows), check.value(_term("vcdim")), "vcdim(F)")


def growth(check: Check) -> None:
    """It equals growth(F, n), and so is below the right side of any corollary."""
    n = min(int(check.number("n")), 2 * SMALL_DOMAIN)
    if "F" not in check.world.values:
        _growth_below_corollary(check, n)
    elif n >= 0 and (rows := _binary_rows(check)):
        expected = check.value(_term("growth"), n=Fraction(n))
        _expect_count(check, check.call(rows, n), expected, "growth(F, n)")


def _growth_below_corollary(check: Check, n: int) -> None:
    """For a statement that bounds the sum in Sauer's lemma."""
    statement = check.block.statement.unfolded
    claim, known = statement.conclusions[0], BUILT_IN.get("sauer-polynomial").main.statement
    if n < 0 or claim.op not in ("le", "lt") or claim.args[0] != known.conclusions[0].args[0]:
        return
    random, d = check.random, min(int(check.number("d")), 2 * SMALL_DOMAIN)
    k = random.randint(1, 5)
    arbitrary = family(*(random.choices((0, 1), k=k) for _ in range(random.randint(1, 10))))
    functions = random.choice([arbitrary, families.thresholds(k), families.intervals(k)])
    sizes = check.with_values(n=Fraction(n), d=Fraction(d))
    lemma = replace(check, block=BUILT_IN.get("sauer").main, world=sizes)
    rows = [[int(value) for value in row] for row in functions.rows]
    count = check.integer(check.call(rows, n))
    if lemma.value(_term("vcdim"), F=functions) <= d:
        bound = claim.args[1]
        verdict = judge(statement.concluding(make("le", count, bound)), sizes)
        if verdict.status == Status.FAILS:
            check.broken(f"returned {count}, but for d = {d}, {bound} is {verdict.right}")
    _expect_count(check, count, lemma.value(_term("growth"), F=functions), "growth(F, n)")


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


@dataclass(frozen=True)
class _Sampled:
    """The class F as a table with a column for each atom of Z, and a sample of columns."""

    atoms: list[Fraction]
    weights: list[Fraction]
    values: list[list[int | Fraction]]
    sample: list[int]

    @property
    def scale(self) -> float:
        return max(abs(float(value)) for row in self.values for value in row)

    def at(self, columns: list[int]) -> list[Fraction]:
        return [self.atoms[column] for column in columns]


def _setting(check: Check, shift: Fraction = Fraction(0)) -> _Sampled | None:
    if not (functions := check.small_class("F")) or not (law := check.small_law("Z")):
        return None
    atoms = [z for (z,) in law]
    values = [[plain(value - shift) for value in row] for row in columns_at(functions, atoms)]
    return _Sampled(atoms, list(law.values()), values, check.positions(len(atoms)))


def uniform_deviation(check: Check) -> None:
    if case := _setting(check):
        expected = check.value_at(check.term("D"), {"Z": case.at(case.sample)})
        result = check.call(case.values, case.weights, case.sample)
        check.expect(result, expected, "D", case.scale)


def ghost_deviation(check: Check) -> None:
    if case := _setting(check):
        ghost = check.positions(len(case.atoms))
        samples = {"Z": case.at(case.sample), "W": case.at(ghost)}
        expected = check.value_at(check.term("Gap"), samples)
        check.expect(check.call(case.values, case.sample, ghost), expected, "Gap", case.scale)


def rademacher_deviation(check: Check) -> None:
    c = check.number("c")
    if case := _setting(check, c):
        signs = check.random.choices((-1, 1), k=len(case.sample))
        samples = {"Z": case.at(case.sample), "s": list(map(Fraction, signs))}
        expected = check.value_at(check.term("R"), samples, c=c)
        check.expect(check.call(case.values, case.sample, signs), expected, "R", case.scale)


def rademacher_average(check: Check) -> None:
    c = check.number("c")
    if case := _setting(check, c):
        sample = case.sample[:4]  # the evaluator goes through all 2^n signs
        expected = check.value_at(check.term("R"), {"Z": case.at(sample)}, c=c)
        check.expect(check.call(case.values, sample), expected, "E[R given Z]", case.scale)
