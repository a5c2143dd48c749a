"""Each inequality of the library with a constant cut by a tenth, found by its shape."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from theorems import library
from theorems.library.entry import Theorem
from theorems.terms.statement import Statement
from theorems.terms.term import ZERO, Term, is_finiteness, number

LESS, MORE = number(Fraction(9, 10)), number(Fraction(11, 10))
_LARGER_SIDE = {"le": 1, "lt": 1, "ge": 0, "gt": 0}


@dataclass(frozen=True)
class Mutant:
    """Its statement concludes only the inequality at `place`, counted from 1, with the `cut`."""

    entry: Theorem
    result: str
    place: int
    cut: str
    statement: Statement

    @property
    def name(self):
        return f"{self.result} {self.place} {self.cut}"

    def reason_in(self, table):
        """A table gives each reason its results, inequalities or mutants, by their names."""
        names = {self.result, f"{self.result} {self.place}", self.name}
        return next((why for why, listed in table.items() if not names.isdisjoint(listed)), None)


def _with(term, position, part):
    return term.with_args((*term.args[:position], part, *term.args[position + 1 :]))


def _inequalities(term, within=lambda whole: whole):
    """Each with a function that puts another in its place. A comparison with 0 has no constant."""
    if term.op == "and":
        for part in term.args:
            yield from _inequalities(part, within)
    elif term.op in ("forall", "lambda", "implies"):
        last = len(term.args) - 1
        yield from _inequalities(term.args[last], lambda new: within(_with(term, last, new)))
    elif term.op in _LARGER_SIDE and ZERO not in term.args and not is_finiteness(term):
        yield term, within


def _error_term(side):
    """In a sum, the summand with a written factor, or else the last unless it is subtracted."""
    places = range(len(side.args)) if side.op == "add" else ()
    written = [
        k for k in places if side.args[k].op == "mul" and side.args[k].args[0].op == "number"
    ]
    if not places or (not written and side.args[-1].op == "neg"):
        return None
    place = (written or places)[-1]
    return _with(side, place, LESS * side.args[place])


def _is_negated(term):
    return _is_negated(term.args[0]) if term.op in ("mul", "div") else term.op == "neg"


def _exponent(side):
    """The first exponential factor: a tenth more of a falling exponent, or less of a rising one."""
    if side.op == "exp":
        return _with(side, 0, (MORE if _is_negated(side.args[0]) else LESS) * side.args[0])
    for place, factor in enumerate(side.args if side.op == "mul" else ()):
        if (smaller := _exponent(factor)) is not None:
            return _with(side, place, smaller)
    return None


def _radius(side):
    """A tail's probability, with a tenth off its threshold or off the threshold's error term."""
    if side.op != "P" or (event := side.args[0].args[0]).op not in _LARGER_SIDE:
        return None
    if (threshold := event.args[1]) == ZERO:
        return None
    smaller = _error_term(threshold)
    event = _with(event, 1, LESS * threshold if smaller is None else smaller)
    return _with(side, 0, _with(side.args[0], 0, event))


def _cuts(inequality):
    large = _LARGER_SIDE[inequality.op]
    for cut, side, edit in (
        ("bound", large, lambda bound: LESS * bound),
        ("term", large, _error_term),
        ("exponent", large, _exponent),
        ("radius", 1 - large, _radius),
    ):
        if (edited := edit(inequality.args[side])) is not None:
            yield cut, _with(inequality, side, edited)


@cache
def mutants():
    return [
        Mutant(entry, name, place, cut, statement.concluding(within(changed)))
        for entry in library.entries()
        for name, statement in entry.statements.items()
        for place, (inequality, within) in enumerate(
            _inequalities(Term("and", statement.conclusions)), 1
        )
        for cut, changed in _cuts(inequality)
    ]
