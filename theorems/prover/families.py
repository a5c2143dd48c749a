"""A name for a term that stands where a sequence or a random variable might, as X[i]^3 does.

The kernel generalizes only over numbers, so the term is put back in each step of the proof.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce

from theorems.kernel import Proof, Refused
from theorems.kernel.rules import SCHEMAS
from theorems.prover.algebra import TRANSPARENT, unknowns
from theorems.prover.ordering import occurring
from theorems.prover.proofs import need
from theorems.terms.binding import apply, bind, substitute, transform
from theorems.terms.formulas import both, implies
from theorems.terms.term import CONNECTIVES, RELATIONS, TRUE, Sort, Symbol, Term, is_evaluation

LAWS = ("independent", "identical")


def _reads(term: Term) -> list[Term]:
    return [u for u in unknowns(term) if u.op == "symbol" and u.args]


def _function_of(term: Term, symbol: Symbol) -> Term | None:
    """`term` as a function of the arguments at which it reads `symbol`, if it has no others."""
    own = [read for read in _reads(term) if read.data == symbol]
    is_number = term.op in TRANSPARENT and term.op not in (*CONNECTIVES, *RELATIONS)
    if not is_number or len(own) != 1 or any(u.op != "symbol" for u in unknowns(term)):
        return None
    variables = [Symbol(f"argument{k}~0", sort) for k, sort in enumerate(symbol.arguments)]
    places = {arg: x() for arg, x in zip(own[0].args, variables, strict=True)}

    def visit(node: Term, _: int) -> Term | None:
        is_read = node.op == "symbol"
        return node.with_args(tuple(places.get(a, a) for a in node.args)) if is_read else None

    body = transform(term, visit)
    return None if body.loose else reduce(lambda f, x: bind(x, f, "x"), variables[::-1], body)


def named(formula: Term, function: Term, name: Symbol) -> Term:
    """`formula` with `name` for each value of `function`."""
    body = function
    while body.op == "lambda":
        body = body.args[0]

    def visit(node: Term, _: int) -> Term | None:
        for read in _reads(node) if node.op == body.op else ():
            if read.data.arguments == name.arguments and apply(function, *read.args) == node:
                return name(*read.args)
        return None

    return transform(formula, visit)


def choices(relation: Term, facts: Sequence[Term]) -> Iterator[tuple[Symbol, Term]]:
    """Each symbol that the relation reads only through one function, and the largest such."""
    taken: set[Symbol] = set()
    for symbol in occurring(relation):
        if not symbol.arguments or symbol.sort != Sort.REAL or is_evaluation(symbol):
            continue
        probe, about = symbol._replace(name="family~0"), [f for f in facts if symbol in f.symbols]
        found = (_function_of(t, symbol) for t in relation.subterms() if symbol in t.symbols)
        functions = sorted(dict.fromkeys(f for f in found if f is not None), key=lambda f: -f.size)
        for function in functions if symbol not in taken else ():
            fold = partial(named, function=function, name=probe)
            if symbol not in fold(relation).symbols and (
                not about or any(fold(fact) != fact for fact in about)
            ):
                taken |= function.symbols
                yield symbol, function
                break


def instantiated(proof: Proof, values: Mapping[Symbol, Term], laws: Sequence[Proof]) -> Proof:
    """The same proof about the values. Raises Stuck if some step depends on a name's shape.

    A rule that asks which draws a term reads is given one of the `laws` of the draws themselves.
    """
    put = partial(substitute, values=values)
    rebuilt: dict[Proof, Proof] = {}
    for node in proof.nodes():
        premises = tuple(rebuilt[premise] for premise in node.premises)
        args = tuple(map(put, node.args))
        if node.rule == "arithmetic":
            formulas = node.conclusion, *(premise.conclusion for premise in node.premises)
            parts = dict.fromkeys(t for f in formulas for t in f.subterms() if not t.loose)
            args += tuple(put(t) for t in parts if t.op == "symbol" and t.data in values)
        step = Proof(node.rule, put(node.conclusion), premises, args, node.label)
        if node.rule in SCHEMAS and args != node.args:
            options = [step, *(_under(law, step) for law in laws)]
            step = need(next(filter(_is_instance, options), None))
        rebuilt[node] = step
    return rebuilt[proof]


def _under(law: Proof, step: Proof) -> Proof:
    kind = law.conclusion.op
    premises = tuple(law if p.conclusion.op == kind else p for p in step.premises)
    args = tuple(law.conclusion if a.op == kind and not k else a for k, a in enumerate(step.args))
    return Proof(step.rule, step.conclusion, premises, args, step.label)


def _is_instance(step: Proof) -> bool:
    try:
        conditions, result = SCHEMAS[step.rule](*step.args)
    except Refused:
        return False
    shown = {TRUE, *(premise.conclusion for premise in step.premises)}
    return step.conclusion == implies(both(*(c for c in conditions if c not in shown)), result)
