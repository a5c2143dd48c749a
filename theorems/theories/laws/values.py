"""Whether a variable has a named law in a world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.evaluation.lookup import exactly
from theorems.evaluation.truth import Truth
from theorems.numbers import Real, Undefined, fraction
from theorems.terms.binding import shift
from theorems.terms.formulas import eq
from theorems.terms.term import Term, make
from theorems.theories.laws.families import density, is_discrete, support, validity
from theorems.theories.laws.named import Named

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator
    from theorems.evaluation.shapes import Scope


def require_valid(evaluator: Evaluator, law: Term, scope: Scope) -> None:
    if not evaluator.decided(validity(law), scope):
        raise Undefined(f"{evaluator.text(law)} is no law")


def if_valid(evaluator: Evaluator, law: Term, term: Term, scope: Scope) -> Real:
    require_valid(evaluator, law, scope)
    return evaluator.real(term, scope)


def named(evaluator: Evaluator, law: Term, scope: Scope) -> Named:
    require_valid(evaluator, law, scope)
    return Named(law.op, tuple(fraction(exactly(v)) for v in evaluator.reals(law.args, scope)))


def has_law(evaluator: Evaluator, term: Term, scope: Scope) -> Truth:
    variable, law = term.args
    require_valid(evaluator, law, scope)
    if evaluator.world.laws:
        read = variable.args[0]
        actual = evaluator.world.laws.get(read.data.name)
        evaluator.space.locate(read.data.name, evaluator._index(read, (None, *scope)))
        return Truth.TRUE if actual == named(evaluator, law, scope) else Truth.UNDECIDED
    if support(law).op != "range":
        return Truth.UNDECIDED if is_discrete(law) else Truth.FALSE
    # The masses add up to 1, so no other value has any.
    j, read = Term("bound", (), 0), shift(variable, 1)
    chance = make("P", read.with_args((eq(read.args[0], shift(j, 1)),)))
    each = Term("lambda", (eq(chance, density(shift(law, 1), j)),), None, "j")
    return evaluator.truth(make("forall", support(law), each), scope)
