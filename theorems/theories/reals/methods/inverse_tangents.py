"""What the search knows of atan and atanh, beyond their derivatives and values."""

from theorems.kernel import Proof
from theorems.prover import goals, normal
from theorems.prover.context import Context
from theorems.prover.proofs import derive, instance
from theorems.prover.table import Table
from theorems.terms.formulas import both, le
from theorems.terms.term import ONE, Term
from theorems.theories.reals.methods.constants import enclosures


def _at_one(context: Context, atom: Term) -> Proof | None:
    return instance("atan_of_one") if atom.args == (ONE,) else None


def _by_logarithm(context: Context, atom: Term) -> Proof:
    return goals.by_rule(context, "definition", atom, depth=1)


def _range(atom: Term) -> list[Proof]:
    """With bounds on pi, which the goal may not mention."""
    return [instance("atan_range", *atom.args), *enclosures(Term("pi"))]


def _size(context: Context, atom: Term, moving: object) -> Proof:
    half = Term("pi") / 2
    within = both(le(-half, atom), le(atom, half))
    return derive(within, instance("atan_range", *atom.args), opaque=(atom,))


TABLE = Table(
    normal_forms={
        "atan": normal.after_arguments(_at_one),
        "atanh": normal.after_arguments(_by_logarithm),
    },
    facts={"atan": _range},
    magnitudes={"atan": _size},
)
