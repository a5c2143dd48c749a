"""What the search knows of means: normal forms, complements and sizes."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import binders, goals, inequalities, instances, normal
from theorems.prover.algebra import all_atoms, factored, product, tidy, total
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, chain, derive, generalize, right, same
from theorems.prover.table import Table
from theorems.terms.binding import apply
from theorems.terms.formulas import eq, le
from theorems.terms.term import ONE, OUTCOMES, ZERO, Term, make
from theorems.theories.probability.means import integrable
from theorems.theories.probability.methods import declarations, finiteness, mean_forms
from theorems.theories.reals.methods import magnitude
from theorems.theories.sums.methods import estimates, linearity, merging
from theorems.theories.sums.rules import body_of, with_body


def _mean(context: Context, atom: Term) -> Proof:
    if proof := mean_forms.with_known_outside(context, atom):
        return normal.then(context, proof)
    regrouped = partial(_integrable_parts, context, atom)
    return linearity.expanded(context, atom, mean_forms.of_monomial, regrouped)


def _integrable_parts(
    context: Context, mean: Term, x: Term, coefficients: dict[Term, Term]
) -> dict[Term, Term]:
    """Monomials that may not be integrable stay together, as X and Y if only E[X + Y] exists."""
    apart = {
        monomial: c
        for monomial, c in coefficients.items()
        if monomial == ONE or goals.quickly(context, integrable(binders.closed(mean, x, monomial)))
    }
    rest = tidy(total(c * m for m, c in coefficients.items() if m not in apart))
    if rest == ZERO:
        return apart
    constant, factors = factored(rest)
    free = [(f, k) for f, k in factors if x.data not in f.symbols]
    return {
        **apart,
        tidy(product(pair for pair in factors if pair not in free)): product(free, constant),
    }


@remembered
def _is_conditional(atom: Term) -> bool:
    """Whether it is a conditional mean, or a sum, product or supremum of terms with one."""
    if atom.op == "E":
        return len(atom.args) > 1
    return any(t.op == "E" and t.args[1:] and not t.args[2].loose for t in atom.subterms())


def _unconditioned(context: Context, atom: Term) -> Proof:
    """Given Z, a mean over variables independent of Z is a plain mean in which Z is held fixed."""
    if atom.op != "E":
        x, inside, body = binders.opened(context, atom)
        return binders.with_equal_body(atom, x, normal.normal(inside, body))
    fixed = mean_forms.with_known_outside(context, atom) or same(atom)
    for law in declarations.declared(context, "independent"):
        with suppress(Stuck):
            return chain(fixed, goals.by_rule(context, "irrelevant", law, *right(fixed).args))
    raise Stuck


def _complements(context: Context, found: Sequence[Term]) -> list[Proof]:
    """P(a < b) is 1 - P(b <= a), if both are at hand."""
    equations = []
    for atom in found if context.is_shallow else ():
        match atom:
            case Term("E", (Term(_, (Term("indicator", (event,)),)) as f, *_)):
                if event.op not in ("lt", "not"):
                    continue
                opposite = le(*event.args[::-1]) if event.op == "lt" else event.args[0]
                g = f.with_args((make("indicator", opposite),))
                stated = (all_atoms(fact.conclusion) for fact in context.facts)
                if any(with_body(atom, g) in atoms for atoms in (found, *stated)):
                    x, _ = context.inside(OUTCOMES, f.hint)
                    each = eq(apply(f, x), make("add", 1, -1 * apply(g, x)))
                    given = [generalize(x, OUTCOMES, derive(each))]
                    equations.append(goals.by_rule(context, "linear", atom, 1, -1, g, given=given))
    return equations


def _size_of_mean(context: Context, term: Term, moving: magnitude.Moving) -> Proof:
    index, _, _, each = magnitude.of_body(context, term, moving, is_uniform=True)
    bound = magnitude.bound_of(each)
    context.keep_at_hand(finiteness.bounded(term, index, each))
    sides = (merging.Merger(term, bound, ((sign, body_of(term)),)) for sign in (ONE, -ONE))
    facts = estimates.between(context, term, index, each, *sides)
    return derive(magnitude.within(term, bound), *facts, opaque=(term, bound))


TABLE = Table(
    normal_forms={"E": _mean},
    shallow_forms=[(_is_conditional, _unconditioned)],
    relations=[_complements],
    bounds={"E": estimates.bounds},
    signs={"E": estimates.sign},
    magnitudes={"E": _size_of_mean},
    comparisons={"E": partial(inequalities.by_difference, merging.by_bodies)},
    elements={"outcomes": lambda *_: instances.ANY_OUTCOME},
    aliases={"E": mean_forms.frozen},
)
