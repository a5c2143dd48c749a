"""The facts about exp, log, roots and the rest that go to z3 along with a goal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, permutations

from theorems.kernel import Proof
from theorems.prover import hypotheses, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, has_binder
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, instance, integrality
from theorems.prover.table import Premises, Table
from theorems.terms.functions import functions, is_integer
from theorems.terms.term import ONE, Term, make
from theorems.theories.reals.methods.constants import enclosures

# z3 knows some functions itself, and the normal form relates the values of sin and cos.
_INTERPRETED = {"sqrt", "abs", "sign", "max", "min", "sin", "cos"}


def _about(context: Context, formulas: Sequence[Term]) -> Premises:
    """The facts that are always worth giving, and groups of costlier ones such as tangents."""
    atoms = list(dict.fromkeys(atom for formula in formulas for atom in all_atoms(formula)))
    table, facts = context.table, list[Proof]()
    with suppress(Stuck):
        facts = normal.among(context, atoms)
    atoms = list(dict.fromkeys([*atoms, *(a for f in facts for a in all_atoms(f.conclusion))]))
    kinds: dict[object, list[Term]] = {}
    for atom in atoms:
        if atom.op in table.bounds:
            facts += hypotheses.bounds_on(context, atom)
        elif not atom.symbols and atom.op not in ("sqrt", "abs", "indicator", "if"):
            facts += _found(enclosures, atom)
        elif atom.op in table.facts:
            facts += _found(table.facts[atom.op], atom)
        if atom.op in table.pair_facts or (
            atom.args and all(arg.op != "lambda" for arg in atom.args)
        ):
            kinds.setdefault((atom.op, atom.data), []).append(atom)
    pairs = [
        pair for alike in kinds.values() for pair in combinations(alike[: limits.PAIRED_ATOMS], 2)
    ]
    pairs += [(atom, other) for atom in atoms if atom.symbols for other in _landmarks(atom)]
    # The log of a mean is compared with each exp that may bound the mean.
    logs = [atom for atom in atoms if atom.op == "log" and has_binder(atom)]
    for bound in kinds.get(("exp", None), [])[: limits.PAIRED_ATOMS] if logs else ():
        facts.append(instance("log_of_exp", *bound.args))
        pairs += [(atom, make("log", bound)) for atom in logs]
    facts += [
        fact
        for pair in pairs
        for fact in _found(table.pair_facts.get(pair[0].op, _congruence), *pair)
    ]
    groups = [*(_tangents(*pair) for pair in pairs), *map(_costly, atoms)]
    return facts, [group for group in groups if group]


def _landmarks(atom: Term) -> list[Term]:
    """Where the function of `atom` has a value that is known."""
    if atom.op != "log":
        return [make("exp", 0)] * (atom.op == "exp")
    inner = [a for a in atoms_of(atom.args[0]) if a.op == "exp" and a.symbols]
    return [make("log", x) for x in (ONE, *inner)]


@remembered
def _found(find: Callable[..., Iterable[Proof]], *atoms: Term) -> tuple[Proof, ...]:
    return tuple(find(*atoms))


def _of_atom(atom: Term) -> tuple[Proof, ...]:
    match atom:
        case Term("exp", (x,)):
            return instance("exp_positive", x), instance("compute", make("exp", 0))
        case Term("log"):
            at_one, *at_exps = _landmarks(atom)
            inverses = (instance("log_of_exp", *other.args[0].args) for other in at_exps)
            return instance("compute", at_one), *inverses
        case Term("sqrt", (x,)):
            return (instance("square_root", x),)
        case Term("pow", (x, Term("number", _, power))) if power.numerator == 1:
            return (instance("root", x, 1, power.denominator),)
        case Term("pow", (x, power)):
            positive = instance("exp_positive", power * make("log", x))
            return instance("power_by_exp", x, power), positive, instance("power_of_zero", x, power)
    return ()


@remembered
def _costly(atom: Term) -> tuple[Proof, ...]:
    return (integrality(atom),) if atom.op == "symbol" and is_integer(atom) else ()


def _increasing(a: Term, b: Term) -> Iterator[Proof]:
    """How two values of one function compare, given how their arguments do."""
    for pair in permutations(a.args + b.args) if a.symbols or b.symbols else ():
        yield instance(f"{a.op}_increasing", *pair)


def _congruence(a: Term, b: Term) -> Iterator[Proof]:
    if a.op == "symbol" or (a.op in functions() and a.op not in _INTERPRETED):
        differing = [x for x, y in zip(a.args, b.args, strict=True) if x != y]
        if all(
            x.op != "vector" and (x.op != "symbol" or x.data.sort != "outcome") for x in differing
        ):
            yield instance("congruence", a, b)


@remembered
def _tangents(a: Term, b: Term) -> tuple[Proof, ...]:
    if a.op not in ("exp", "log") or not (a.symbols or b.symbols):
        return ()
    return tuple(instance(f"{a.op}_tangent", *pair) for pair in permutations(a.args + b.args))


TABLE = Table(
    premises=[_about],
    facts=dict.fromkeys(("exp", "log", "sqrt", "pow"), _of_atom),
    pair_facts=dict.fromkeys(("exp", "log"), _increasing),
)
