"""Goals with integrals, and the normal forms of erf and Gamma."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import goals, normal
from theorems.prover.algebra import all_atoms, atoms_of, constant_of, factored, product, tidy
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.memory import remembered
from theorems.prover.proofs import (
    Stuck,
    chain,
    changes,
    instance,
    logic,
    need,
    rewritten,
    right,
    same,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, Term, is_infinite, number
from theorems.theories.integrals.ends import ends_of, from_to
from theorems.theories.integrals.methods import comparing, tails
from theorems.theories.integrals.methods.evaluating import attempt, value_of


@remembered
def _integrals(goal: Term) -> list[Term]:
    atoms = (a for a in all_atoms(goal) if a.op in ("integral", "has_integral"))
    return list(dict.fromkeys(Term("integral", atom.args) for atom in atoms))


def _informed(context: Context, found: Sequence[Proof]) -> Context:
    return context.knowing(logic(c, proof) for proof in found for c in conjuncts(proof.conclusion))


def _knowing(context: Context, found: Sequence[Proof], goal: Term, depth: int) -> Proof | None:
    informed = _informed(context, found)
    return None if informed is context else goals.prove(informed, goal, depth)


def _existence(context: Context, goal: Term, depth: int) -> Proof:
    total = Term("integral", goal.args)
    return logic(
        goal, comparing.existence(context, total) or tails.of_integral(context, total, depth)
    )


def _easier_first(context: Context, goal: Term, depth: int) -> Proof | None:
    """An integral that is known to exist may dominate another."""
    wanted = (part for part in goal.args if part.op == "has_integral")
    found = filter(None, (goals.quickly(context, part) for part in wanted))
    return _knowing(context, list(found), goal, depth)


def _by_values(context: Context, goal: Term, depth: int) -> Proof | None:
    """Say what each integral equals, once."""
    new = [
        t for t in _integrals(goal) if all(("said", t) not in c.cache for c in context.ancestors())
    ]
    found = {
        total: value_of(context, total)
        or attempt(context, tails.of_integral, total, depth)
        or attempt(context, comparing.by_terms, total)
        for total in new
    }
    others = dict.fromkeys([*_integrals(goal), *comparing.known_integrals(context)])
    substitutions = (
        attempt(context, comparing.substituted, total, other)
        for total in new
        for other in others
        if other != total
    )
    informed = _informed(context, [*filter(None, [*found.values(), *substitutions])])
    if informed is context:
        return None
    informed.cache.update((("said", total), True) for total, proof in found.items() if proof)
    return goals.prove(informed, goal, depth)


def _with_plain_ends(context: Context, atom: Term) -> Proof:
    ends = ends_of(atom.args[0])
    plain = [same(end) if is_infinite(end) else normal.normal(context, end) for end in ends]
    if not any(map(changes, plain)):
        return same(atom)
    result = atom.with_args((from_to(*map(right, plain)), atom.args[1]))
    return instance("congruence", atom, result, given=[*filter(changes, plain)])


def _means(goal: Term) -> list[Term]:
    return [Term("E", atom.args) for atom in all_atoms(goal) if atom.op in ("E", "integrable")]


def _by_tail_bounds(context: Context, goal: Term, depth: int) -> Proof | None:
    found = []
    for mean in _means(goal):
        with suppress(Stuck):
            found.append(context.remember(("tails", mean), partial(tails.of_mean, context, mean)))
    return _knowing(context, found, goal, depth)


def _erf(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    if factored(x)[0] >= 0:
        return None
    odd = by_lemma(context, "erf-is-odd", x=tidy(-x))
    equal = logic(odd.conclusion.args[0], odd)
    return chain(rewritten(atom, normal.by_ring(context, x, -tidy(-x))), equal)


def _gamma(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    if x == tidy(ONE / 2) or is_integer(x):
        known = instance("gamma_values", x if is_integer(x) else ONE)
        half, whole = known.conclusion.args
        if not is_integer(x):
            return chain(rewritten(atom, normal.by_ring(context, x, ONE / 2)), logic(half, known))
        return logic(whole.args[1], known, need(goals.quickly(context, whole.args[0])))
    if not 1 <= constant_of(x) <= 20:
        return None
    step = goals.by_rule(context, "gamma_recurrence", lower := tidy(x - 1))
    shifted = rewritten(atom, normal.by_ring(context, x, lower + 1))
    return chain(shifted, logic(step.conclusion.args[0], step))


def _has_integrals(context: Context) -> bool:
    kinds = ("has_integral", "has_density")
    return context.remember("integrals", lambda: any(f.op in kinds for f in context.known))


def _roots_apart(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    """A Gaussian integral brings sqrt(pi), which has to meet the sqrt(2*pi*v) of a density."""
    roots = [atom for atom in atoms if atom.op == "sqrt"]
    return [p for root in roots if _has_integrals(context) and (p := _apart(context, root))]


def _apart(context: Context, root: Term) -> Proof | None:
    (x,) = root.args
    constant, factors = factored(x)
    factors += [
        (number(n), k) for n, k in ((constant.numerator, 1), (constant.denominator, -1)) if n != 1
    ]
    if constant <= 0 or [k for _, k in factors] in ([], [1]):
        return None
    (b, k), a = factors[-1], tidy(product(factors[:-1]))
    with suppress(Stuck):
        known = by_lemma(context, "root-of-a-product" if k > 0 else "root-of-a-quotient", a=a, b=b)
        result = logic(conjuncts(known.conclusion)[-1], known)
        inner = normal.by_ring(context, x, result.conclusion.args[0].args[0])
        return normal.then(context, chain(rewritten(root, inner), result))
    return None


def _has_integral(_: Context, goal: Term) -> bool:
    return bool(_integrals(goal))


def _has_sum_too(_: Context, goal: Term) -> bool:
    return {"sum", "integral"} <= {atom.op for atom in atoms_of(goal)}


def _compares_integrals(context: Context, goal: Term) -> bool:
    return _has_integral(context, goal) and not _has_sum_too(context, goal)


_LOGIC, _RELATIONS = Stage.LOGIC, ("le", "lt", "eq")
TABLE = Table(
    [
        Method("an integral exists", _LOGIC, 30, _existence, ("has_integral",)),
        Method(
            "integrals that exist",
            _LOGIC,
            15,
            _easier_first,
            ("and",),
            lambda _, goal: len(_integrals(goal)) > 1,
        ),
        Method("values of integrals", _LOGIC, 15, _by_values, ("eq",), _has_integral),
        Method(
            "integrand by integrand",
            _LOGIC,
            16,
            comparing.by_integrands,
            _RELATIONS,
            _compares_integrals,
        ),
        Method(
            "integral test", _LOGIC, 15, comparing.by_integral_test, ("le", "lt"), _has_sum_too, 1
        ),
        Method("integrals in closed form", _LOGIC, 17, _by_values, ("le", "lt"), _has_integral),
        Method(
            "integrating a tail bound",
            _LOGIC,
            18,
            _by_tail_bounds,
            (*_RELATIONS, "integrable"),
            lambda context, goal: context.is_outermost and tails.bounds_on_tails(context),
            least_depth=1,
        ),
    ],
    normal_forms={
        "integral": _with_plain_ends,
        "erf": normal.after_arguments(_erf),
        "Gamma": normal.after_arguments(_gamma),
    },
    relations=[_roots_apart],
    facts={
        "erf": lambda atom: [instance("erf_is_odd", *atom.args)],
        "Gamma": lambda atom: [instance("gamma_recurrence", *atom.args)],
    },
)
