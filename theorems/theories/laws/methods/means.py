"""The mean of a function of one variable, from that variable's density."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, normal
from theorems.prover.algebra import has_binder
from theorems.prover.clauses import clauses_of, followed
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, chain, instance, logic, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import both, variable
from theorems.terms.term import Sort, Term
from theorems.theories.integrals.methods.evaluating import attempt, equation, inherited, value_of
from theorems.theories.laws.methods import discrete
from theorems.theories.probability.means import integrable


@remembered
def _gives_density(formula: Term) -> bool:
    return any(part.op == "has_density" for part in formula.subterms())


def _laws(context: Context) -> list[Proof]:
    def find() -> list[Proof]:
        return [f for f in (*context.facts, *context.universals) if _gives_density(f.conclusion)]

    return context.remember("laws", find)


@remembered
def _as_function(mean: Term) -> tuple[Term, Term] | None:
    """The one variable that a mean reads, and the function of it that is averaged."""
    outcome, x = variable(Sort.OUTCOME), variable(Sort.REAL)
    body = apply(mean.args[0], outcome)
    reads = [part for part in body.subterms() if outcome in part.args]
    if mean.args[1:] or len(reads) != 1 or reads[0].op != "symbol" or reads[0].loose:
        return None
    return bind(outcome.data, reads[0], "ω"), bind(x.data, replace(body, {reads[0]: x}), "x")


def _densities(context: Context, drawn: Term) -> Iterator[Proof]:
    read = drawn.args[0]
    for fact in _laws(context):
        for clause in clauses_of(fact.conclusion):
            if clause.head.op == "has_density" and clause.head.args[0].args[0].data == read.data:
                values = dict(zip(clause.variables, read.args[:-1], strict=False))
                last = [fact, *followed(context, fact, clause, values, 0)][-1]
                if last.conclusion.op == "has_density" and last.conclusion.args[0] == drawn:
                    yield last


def _by_density(context: Context, mean: Term) -> Proof | None:
    """What the mean equals, and when it is finite."""

    def search() -> Proof | None:
        if not (found := _as_function(mean)):
            return None
        law = next(_densities(context, found[0]), None)
        return law and instance("mean_by_density", law.conclusion, found[1], given=[law])

    return context.once(("density", mean), search)


def _by_integral(context: Context, mean: Term, known: Proof) -> Proof:
    value = need(value_of(context, right(equation(known))))
    equal = chain(equation(known), equation(value))
    return logic(both(integrable(mean), equal.conclusion), known, value, equal)


def _value(context: Context, mean: Term) -> Proof | None:
    """That the mean is finite, and a simpler term that it equals."""

    def search() -> Proof | None:
        if not (known := _by_density(context, mean)):
            return None
        is_discrete = known.args[0].args[1].op in ("range", "onward")
        return attempt(context, discrete.value if is_discrete else _by_integral, mean, known)

    return inherited(context, ("mean", mean), search)


def _means(goal: Term) -> list[Term]:
    found = (t for t in goal.subterms() if t.op in ("E", "integrable") and not t.loose)
    return list(dict.fromkeys(Term("E", term.args) for term in found))


def _from(context: Context, found: Sequence[Proof | None], goal: Term, depth: int) -> Proof | None:
    informed = context.knowing(logic(c, p) for p in found if p for c in p.conclusion.args)
    return None if informed is context else goals.prove(informed, goal, depth)


def _by_values(context: Context, goal: Term, depth: int) -> Proof | None:
    """A mean without a closed form may be made of the first two moments."""
    found = {mean: _value(context, mean) for mean in _means(goal)}
    rest = (_as_function(mean) for mean, proof in found.items() if not proof)
    moments = (
        Term("E", (drawn.with_args((power,)),))
        for drawn, f in filter(None, rest)
        if f.args[0].op == "pow"
        for power in (drawn.args[0], drawn.args[0] ** 2)
    )
    return _from(context, [*found.values(), *(_value(context, m) for m in moments)], goal, depth)


def _by_densities(context: Context, goal: Term, depth: int) -> Proof | None:
    """The means that have no closed form, as sums or integrals."""
    rest = (mean for mean in _means(goal) if not _value(context, mean))
    return _from(context, [_by_density(context, mean) for mean in rest], goal, depth)


def _closed_forms(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    """The means that their laws make plain numbers."""
    found = []
    for atom in atoms:
        if atom.op == "E" and _laws(context) and (proof := _value(context, atom)):
            with suppress(Stuck):
                value = normal.then(context, equation(proof))
                found += [value] * (not has_binder(right(value)))
    return found


def _has_laws(context: Context, goal: Term) -> bool:
    return bool(_laws(context) and _means(goal))


_GOALS = ("le", "lt", "eq", "integrable")
TABLE = Table(
    [
        Method("means under named laws", Stage.LOGIC, 14, _by_values, _GOALS, _has_laws),
        Method("means by densities", Stage.LOGIC, 91, _by_densities, _GOALS, _has_laws),
    ],
    relations=[_closed_forms],
)
