"""The mean of a function of one variable, from that variable's density."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from theorems.kernel import Proof, Refused
from theorems.prover import goals, normal
from theorems.prover.algebra import has_binder
from theorems.prover.clauses import clauses_of, followed
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, chain, instance, logic, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import both, variable
from theorems.terms.term import Sort, Term
from theorems.theories.integrals.methods.evaluating import equation, value_of
from theorems.theories.probability.means import integrable


@remembered
def _gives_density(formula: Term) -> bool:
    return any(part.op == "has_density" for part in formula.subterms())


def _laws(context: Context) -> list[Proof]:
    facts = (*context.facts, *context.universals)
    return context.remember("laws", lambda: [f for f in facts if _gives_density(f.conclusion)])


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
        drawn, f = _as_function(mean) or (None, None)
        for law in _densities(context, drawn) if drawn is not None else ():
            with suppress(Stuck, Refused):
                return instance("mean_by_density", law.conclusion, f, given=[law])
        return None

    return context.once(("density", mean), search)


def _value(context: Context, mean: Term) -> Proof | None:
    """That the mean is finite, and a term without means or integrals that it equals."""
    known = _by_density(context, mean)
    if known is None or known.conclusion.args[0].op == "integrable":
        return known
    last = known.conclusion.args[-1]
    value = value_of(context, last.args[1]) if last.op == "eq" else None
    if value is None:
        return None
    equal = chain(equation(known), equation(value))
    return logic(both(integrable(mean), equal.conclusion), known, value, equal)


def _means(goal: Term) -> list[Term]:
    found = (t for t in goal.subterms() if t.op in ("E", "integrable") and not t.loose)
    return list(dict.fromkeys(Term("E", term.args) for term in found))


def _by_laws(context: Context, goal: Term, depth: int) -> Proof | None:
    found = (_value(context, mean) or _by_density(context, mean) for mean in _means(goal))
    informed = context.knowing(logic(c, p) for p in found if p for c in p.conclusion.args)
    return None if informed is context else goals.prove(informed, goal, depth)


def _closed_forms(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    """The means that their laws make plain numbers."""
    found = []
    for atom in atoms if _laws(context) else ():
        if atom.op == "E" and (proof := _value(context, atom)):
            with suppress(Stuck):
                value = normal.then(context, equation(proof))
                found += [value] * (not has_binder(right(value)))
    return found


TABLE = Table(
    [
        Method(
            "named laws",
            Stage.LOGIC,
            16,
            _by_laws,
            ("le", "lt", "eq", "integrable"),
            lambda context, _: _laws(context),
        )
    ],
    relations=[_closed_forms],
)
