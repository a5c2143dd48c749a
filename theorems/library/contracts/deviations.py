"""The suprema of symmetrization equal the statements' D, Gap and R on seeded samples."""

from dataclasses import dataclass
from fractions import Fraction

from theorems.library.contracts.audition import Audition
from theorems.library.contracts.observation import columns_at, plain


@dataclass(frozen=True)
class _Setting:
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


def _setting(audition: Audition, shift: Fraction = Fraction(0)) -> _Setting | None:
    if not (functions := audition.small_class("F")) or not (law := audition.small_law("Z")):
        return None
    atoms = [z for (z,) in law]
    values = [[plain(value - shift) for value in row] for row in columns_at(functions, atoms)]
    return _Setting(atoms, list(law.values()), values, audition.positions(len(atoms)))


def uniform_deviation(audition: Audition) -> None:
    if case := _setting(audition):
        expected = audition.value_at(audition.term("D"), {"Z": case.at(case.sample)})
        result = audition.call(case.values, case.weights, case.sample)
        audition.expect(result, expected, "D", case.scale)


def ghost_deviation(audition: Audition) -> None:
    if case := _setting(audition):
        ghost = audition.positions(len(case.atoms))
        samples = {"Z": case.at(case.sample), "W": case.at(ghost)}
        expected = audition.value_at(audition.term("Gap"), samples)
        audition.expect(audition.call(case.values, case.sample, ghost), expected, "Gap", case.scale)


def rademacher_deviation(audition: Audition) -> None:
    c = audition.number("c")
    if case := _setting(audition, c):
        signs = audition.random.choices((-1, 1), k=len(case.sample))
        samples = {"Z": case.at(case.sample), "s": list(map(Fraction, signs))}
        expected = audition.value_at(audition.term("R"), samples, c=c)
        audition.expect(audition.call(case.values, case.sample, signs), expected, "R", case.scale)


def rademacher_average(audition: Audition) -> None:
    c = audition.number("c")
    if case := _setting(audition, c):
        sample = case.sample[:4]  # the evaluator goes through all 2^n signs
        expected = audition.value_at(audition.term("R"), {"Z": case.at(sample)}, c=c)
        audition.expect(audition.call(case.values, sample), expected, "E[R given Z]", case.scale)
