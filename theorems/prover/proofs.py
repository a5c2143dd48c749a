"""Building proofs. Nothing here is checked until the kernel replays it."""

from __future__ import annotations

from theorems.kernel import Proof
from theorems.kernel.equality import is_algebraic
from theorems.kernel.rules import SCHEMAS
from theorems.terms.binding import bind
from theorems.terms.formulas import both, either, eq, implies, le, lt
from theorems.terms.term import ONE, TRUE, ZERO, Operand, Term, lift, make

_SEEN_BY_Z3 = ("abs", "max", "min", "sign", "indicator", "if", "le", "lt", "eq", "not", "and", "or")


class Stuck(Exception):
    """This line of attack needs something that cannot be shown."""


def need(proof: Proof | None) -> Proof:
    if proof is None:
        raise Stuck
    return proof


def assume(formula: Term) -> Proof:
    return Proof("assume", formula)


def discharge(formula: Term, proof: Proof) -> Proof:
    return Proof("discharge", make("implies", formula, proof.conclusion), (proof,))


def generalize(x: Term, domain: Term, proof: Proof) -> Proof:
    body = bind(x.data, proof.conclusion, x.data.name.partition("~")[0])
    return Proof("generalize", make("forall", domain, body), (proof,), (x,))


def logic(conclusion: Term, *premises: Proof, label: str = "") -> Proof:
    """By propositional logic alone."""
    if len(premises) == 1 and premises[0].conclusion == conclusion:
        return premises[0]
    return Proof("logic", conclusion, premises, label=label)


def derive(
    conclusion: Term, *premises: Proof, opaque: tuple[Term, ...] = (), label: str = ""
) -> Proof:
    """By polynomial arithmetic. Making large terms `opaque` keeps the replay trivial."""
    if len(premises) == 1 and premises[0].conclusion == conclusion:
        return premises[0]
    hidden = [term for term in dict.fromkeys(opaque) if term.args and not _made_of(term, opaque)]
    return Proof("arithmetic", conclusion, premises, tuple(hidden), label)


def _made_of(term: Term, parts: tuple[Term, ...]) -> bool:
    """Whether hiding `term` would hide how it depends on the other hidden terms."""
    visible = is_algebraic(term) or term.op in _SEEN_BY_Z3
    return visible and all(arg in parts or _made_of(arg, parts) for arg in term.args)


def instance(rule: str, *args: Operand, given: tuple[Proof, ...] | list[Proof] = ()) -> Proof:
    """An instance of a schema. Conditions that are not `given` stay in front of its result."""
    terms = tuple(map(lift, args))
    conditions, result = SCHEMAS[rule](*terms)
    proved = [proof.conclusion for proof in given]
    left = both(*(c for c in conditions if c != TRUE and c not in proved))
    return Proof(rule, implies(left, result), tuple(given), terms)


def conditions_of(rule: str, *args: Operand) -> list[Term]:
    return [c for c in SCHEMAS[rule](*map(lift, args))[0] if c != TRUE]


def same(term: Term) -> Proof:
    return Proof("arithmetic", eq(term, term), args=(term,))


def left(equation: Proof) -> Term:
    return equation.conclusion.args[0]


def right(equation: Proof) -> Term:
    return equation.conclusion.args[1]


def changes(equation: Proof) -> bool:
    return left(equation) != right(equation)


def flip(equation: Proof) -> Proof:
    return derive(eq(right(equation), left(equation)), equation, opaque=equation.conclusion.args)


def chain(*equations: Proof) -> Proof:
    """a == b, b == c, ... gives a == z."""
    links = [equation for equation in equations if changes(equation)] or [equations[0]]
    sides = tuple(dict.fromkeys(side for link in links for side in link.conclusion.args))
    return derive(eq(left(links[0]), right(links[-1])), *links, opaque=sides)


def transfer(conclusion: Term, proof: Proof, *equations: Proof) -> Proof:
    """`conclusion`, from a relation between terms that the equations show equal to its sides."""
    if proof.conclusion == conclusion:
        return proof
    sides = tuple(dict.fromkeys(side for link in equations for side in link.conclusion.args))
    return derive(conclusion, proof, *filter(changes, equations), opaque=sides)


def rewritten(term: Term, *equations: Proof) -> Proof:
    """`term` equals itself with each argument replaced as the equations say."""
    values = {left(equation): right(equation) for equation in equations}
    result = term.with_args(tuple(values.get(arg, arg) for arg in term.args))
    if result == term:
        return same(term)
    return instance("congruence", term, result, given=list(filter(changes, equations)))


def goal_of(term: Term, strict: bool) -> Term:
    return (lt if strict else le)(0, term)


def is_cited(fact: Proof) -> bool:
    """A proved equation is seldom a simplification, unlike one that is assumed."""
    return any(node.rule == "cite" or node.label == "cited" for node in fact.nodes())


def integrality(n: Term) -> Proof:
    """Naming a relation between integers is what tells z3 that nothing lies between them."""
    return derive(both(*(either(le(n, k), lt(k, n)) for k in (ZERO, ONE))))
