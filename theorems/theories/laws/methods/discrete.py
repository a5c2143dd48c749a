"""Means under the laws on the integers."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, normal
from theorems.prover.algebra import all_atoms, linear_in, tidy
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, chain, generalize, left, logic, need, right
from theorems.terms.binding import apply
from theorems.terms.formulas import both, eq, every, variable
from theorems.terms.functions import is_integer
from theorems.terms.term import Sort, Term, make
from theorems.theories.analysis.methods import laws
from theorems.theories.analysis.methods.tails import Approach
from theorems.theories.integrals.methods.evaluating import equation
from theorems.theories.probability.means import integrable
from theorems.theories.probability.rules import mean as average

_X = variable(Sort.REAL)


def _part_about(proof: Proof, total: Term) -> Proof:
    """The lemma's equation for this sum or series, and that the series converges."""
    parts = proof.conclusion.args if proof.conclusion.op == "and" else (proof.conclusion,)
    for part in parts:
        if part.op == "eq" and part.args[0] == total:
            converges = [Term("converges", total.args)] * (total.op == "lim")
            return logic(both(*converges, part), proof)
    raise Stuck


def _in_table(context: Context, total: Term, p: Term, f: Term) -> Proof:
    """Two moments and the generating function, of the binomial law and of Poisson's."""
    body = apply(f, _X)
    rate = linear_in(body.args[0], _X) if body.op == "exp" else None
    match p.args[0]:
        case Term("mul", (Term("binomial", (n, _)), Term("pow", (chance, _)), _)):
            if body in (_X, _X**2):
                name = "binomial-mean" if body == _X else "binomial-second-moment"
                return _part_about(by_lemma(context, name, n=n, p=chance), total)
            if rate:
                known = equation(by_lemma(context, "binomial-mgf", n=n, p=chance, l=rate[0]))
                return chain(goals.by_rule(context, "congruence", total, left(known)), known)
        case Term("div", (Term("mul", (_, Term("pow", (m, _)))), Term("factorial"))):
            if body in (_X, _X**2):
                return _part_about(by_lemma(context, "poisson-moments", m=m), total)
            if rate:
                return _as_series(context, by_lemma(context, "poisson-mgf", m=m, l=rate[0]), total)
    raise Stuck


def _summand(series: Term) -> Term:
    return series.args[1].args[0].args[1]


def _as_series(context: Context, known: Proof, wanted: Term) -> Proof:
    """A series with the same terms, written otherwise."""
    other, start = equation(known).conclusion.args[0], wanted.args[1].args[0].args[0].args[0]
    values = {"a": _summand(wanted), "b": _summand(other), "m": start}
    same = by_lemma(context, "series-of-equals", [known], 1, **values)
    value = chain(equation(same), equation(known))
    return logic(both(Term("converges", wanted.args), value.conclusion), same, value)


def _thresholds(body: Term) -> Iterator[Term]:
    for atom in all_atoms(body):
        for test in atom.args[0].subterms() if atom.op == "indicator" else ():
            line = test.op in ("le", "lt", "eq") and linear_in(test.args[0] - test.args[1], _X)
            if line and _X.data not in (point := tidy(-line[1] / line[0])).symbols:
                yield point if is_integer(point) else make("floor", point)


def _of_an_event(context: Context, law: Proof, f: Term) -> Proof:
    """Beyond its thresholds an indicator is constant, which leaves a finite sum."""
    (drawn, domain, p), (whole,) = law.conclusion.args, law.premises or (law,)
    stated = (*whole.conclusion.args, *context.known)
    masses = every(
        domain,
        lambda j: eq(average(lambda w: make("indicator", eq(apply(drawn, w), j))), apply(p, j)),
    )
    if masses not in stated:
        raise Stuck
    known = context.known.get(masses) or logic(masses, whole)
    for t in _thresholds(apply(f, _X)):
        with suppress(Stuck):
            c = right(normal.normal(context, apply(f, t + 1)))
            values = {"X": drawn, "f": f, "p": p, "a": domain.args[0], "t": t, "c": c}
            first = make("range", domain.args[0], t)
            j, inside = context.inside(first, "j")
            each = goals.by_rule(inside, "specialize", known.conclusion, j, given=[known])
            given = [generalize(j, first, each)]
            return by_lemma(context, "mean-of-what-ends-constant", given, 1, **values)
    raise Stuck


def value(context: Context, mean: Term, known: Proof) -> Proof:
    """That the mean is finite, and its value, from an instance of `mean_by_density`."""
    law, f = known.args
    last, is_finite = known.conclusion.args[-1], law.args[1].op == "range"
    is_binomial = any(atom.op == "binomial" for atom in all_atoms(apply(law.args[2], _X)))
    if apply(f, _X).op == "indicator" and (is_binomial or not is_finite):
        event = _of_an_event(context, known.premises[0], f)
        return logic(both(integrable(mean), event.conclusion.args[-1]), event)
    if is_binomial:
        equal = chain(equation(known), _in_table(context, last.args[1], law.args[2], f))
        return logic(both(integrable(mean), equal.conclusion), known, equal)
    if is_finite:
        body = apply(f, _X)
        if body.op == "pow" and body.args[0].op == "add" and law.args[1].symbols:
            raise Stuck  # it is simpler by its moments
        return known
    series, sizes = last.args[1].args[1].args[1], known.conclusion.args[0].args[1]
    if any(atom.op == "factorial" for atom in all_atoms(apply(law.args[2], _X))):
        total = _in_table(context, series, law.args[2], f)
    else:
        limit = laws.limit_of(context, Approach.of(series), series.args[1], 1)
        total = need(None if limit.infinity else limit.proof)
    absolute = _as_series(context, total, Term("lim", sizes.args))
    equal = chain(logic(last.args[1].args[1], known, absolute), equation(total))
    return logic(both(integrable(mean), equal.conclusion), known, absolute, equal)
