"""The paragraph for each method. None stands for a shape that is not known here."""

from __future__ import annotations

from theorems.kernel import Proof
from theorems.prover import explanation_algebra
from theorems.prover import explanation_rules as rules
from theorems.prover.explanation_derivatives import derivative
from theorems.prover.explanation_teller import Argument, Paragraph, Teller, as_case
from theorems.prover.explanation_terms import (
    balanced,
    restates,
    shortest,
    simplest,
)
from theorems.terms.term import ZERO, Term, make


def _cases(teller: Teller, node: Proof) -> list[str] | None:
    if any(case.rule != "discharge" for case in node.premises):
        return None
    possible = [case for case in node.premises if case.premises[0].label != "impossible"]
    arguments = [teller.argue(case.premises) for case in possible]
    if len(possible) < 2:
        return [line for argument in arguments for line in argument.written()]
    conditions = [teller.show(balanced(case.conclusion.args[0])) for case in possible]
    if arguments[0] == arguments[1]:
        start = f"take the cases {' and '.join(conditions)}"
        if arguments[0] == Argument():
            return [f"{start}: each is arithmetic"]
        return [start, *as_case("in each", arguments[0])]
    pairs = zip(conditions, arguments, strict=True)
    return [line for c, argument in pairs for line in as_case(f"if {c}", argument)]


def _logarithms(teller: Teller, node: Proof) -> list[str] | None:
    large, small = next(p for p in node.premises if p.rule == "log_increasing").args
    relation = Term(node.conclusion.op, (simplest(small), simplest(large)))
    rest = teller.argue(node.premises[:1]).written() or ["the rest is arithmetic"]
    return [f"take logarithms in {teller.show(relation)}", *rest]


def _hypothesis(teller: Teller, node: Proof) -> list[str] | None:
    rest, fact = node.premises
    goal = Term(rest.conclusion.op, (ZERO, simplest(rest.conclusion.args[1])))
    start = f"given {teller.show(balanced(fact.conclusion))}, it suffices that"
    return teller.argue([rest]).under(f"{start} {teller.show(balanced(goal))}")


def _taylor(teller: Teller, node: Proof) -> list[str] | None:
    return rules.pieces(node, teller.show)


def _approximant(teller: Teller, node: Proof) -> list[str] | None:
    bound = node.premises[-1].conclusion
    if restates(bound, rules.concluded(teller.goal)):
        # The bound is the claim, so its own proof is the reason.
        return teller.argue(node.premises[-1].premises[:1]).written()
    return [f"use the bound {teller.show(make(bound.op, *map(simplest, bound.args)))}"]


def _naming(teller: Teller, node: Proof) -> list[str] | None:
    """A proof for any value of some names, which are the user's if they are defined."""
    values, names = [], []
    while node.rule == "specialize":
        values.append(node.args[1])
        node = node.premises[0]
    for _ in values:
        names.append(node.args[0])
        node = node.premises[0]
    if all(name.data in teller.statement.definitions for name in names):
        return None
    while node.rule == "discharge":
        node = node.premises[0]
    written = [
        f"{teller.show(n)} for {teller.show(v)}" for n, v in zip(names, values[::-1], strict=True)
    ]
    teller.taken |= {name.data.name for name in names}
    general = teller.show(rules.concluded(node.conclusion))
    if (argument := teller.argue([node])) == Argument():
        return []
    return [f"write {' and '.join(written)}", *argument.under(general)]


def _slack(teller: Teller, node: Proof) -> list[str] | None:
    tight, *links = node.premises
    if all(link.conclusion.op == "eq" for link in links):
        return None
    return teller.argue([tight]).under(f"it suffices that {teller.show(tight.conclusion)}")


def _tangent_line(teller: Teller, node: Proof) -> list[str] | None:
    lines = []
    for bound in dict.fromkeys(node.premises[:-1]):
        step = bound.premises[0]
        claim = teller.show(balanced(rules.concluded(step.conclusion)))
        lines += teller.argue([step]).under(f"the tangent line gives {claim}")
    return [*lines, f"add this up over the variables, and use {teller.show(node.args[0])}"]


def _weighted_means(teller: Teller, node: Proof) -> list[str] | None:
    bound, rest = teller.show(node.args[0]), node.premises[0]
    start = f"by the weighted inequality of arithmetic and geometric means, {bound}"
    return [start, *teller.argue([rest]).under(f"it suffices that {teller.show(rest.conclusion)}")]


def _both_ways(teller: Teller, node: Proof) -> list[str] | None:
    arguments = [teller.argue([half]) for half in node.premises]
    if arguments[0] == arguments[1]:
        return None
    halves = zip(node.premises, arguments, strict=True)
    return [
        line for half, argument in halves for line in argument.under(teller.show(half.conclusion))
    ]


def _induction(teller: Teller, node: Proof) -> list[str] | None:
    if len(node.premises) < 2 or node.premises[1].rule != "generalize":
        return None
    _, start, end = node.args
    base, step = node.premises[:2]
    is_down = end.op == "neg"
    n, first = (teller.show(simplest(-term if is_down else term)) for term in (end, start))
    k = teller.show(step.args[0])
    onward = f"from {n} = -{k} to -{k} - 1" if is_down else f"from {k} to {k} + 1"
    return [
        f"by induction on {n}{', downward' * is_down}",
        *as_case(f"at {n} = {first}", teller.argue([base])),
        *as_case(onward, teller.argue([step]), "the claim carries over"),
    ]


def _pointwise(teller: Teller, node: Proof) -> list[str] | None:
    """A bound on each term of a sum, mean, product or supremum."""
    if not node.premises or (each := node.premises[-1]).rule != "generalize":
        return None
    if rules.evident(node):
        return None
    x, body = each.args[0], each.premises[0].conclusion
    name, others = teller.name(x.data), {teller.name(s) for s in body.symbols - {x.data}}
    while name in others:
        name += "'"
    teller.names[x.data] = name
    if body.op == "le" and body.args[0].op == "neg":  # as under an infimum
        body = make("le", 0, body.args[1] + body.args[0].args[0])
    is_mean = each.conclusion.args[0].op == "outcomes"
    where = "at every outcome" if is_mean else f"for each {name}"
    if body.op == "and":
        claim = f"0 <= {teller.show(body.args[-1])}"
    else:
        claim = teller.show(shortest(teller.wording.folded(body)))
    return [*teller.argue([each]).under(f"{where}, {claim}"), rules.gathering(node)]


def _example(teller: Teller, node: Proof) -> list[str] | None:
    universal, x = node.premises[0].args
    name, value = universal.args[1].hint, teller.show(x if x.op == "sequence" else simplest(x))
    start = f"for the same {name}" if value.rstrip("'") == name else f"for {name} = {value}"
    return as_case(start, teller.argue(node.premises[1:]))


def _best(teller: Teller, node: Proof) -> list[str] | None:
    best, alone = node.premises[:2]
    name, point = best.conclusion.args[1].hint, teller.show(simplest(node.conclusion.args[1]))
    return teller.argue([best, alone]).under(f"{name} = {point} does better than any other point")


def _indirect(teller: Teller, node: Proof) -> list[str] | None:
    lines = as_case("if not", teller.argue(node.premises[0].premises), "there is a contradiction")
    return [*lines, "this is a contradiction"] if lines[0] == "if not:" else lines


def _instances(teller: Teller, node: Proof) -> list[str] | None:
    """The instances are the same steps in every such proof, so only their places are named."""
    step = next(n for n in reversed(list(node.nodes())) if n.rule == "arithmetic")
    places = dict.fromkeys(teller.show(p.args[1]) for p in step.premises if p.rule == "specialize")
    lines = _indirect(teller, node) or []
    return lines + [f"what holds for all is used at {', '.join(places)}"] * bool(places)


def _far_enough(teller: Teller, node: Proof) -> list[str] | None:
    """Inside another argument, it is mostly a matter of course."""
    if node.conclusion != rules.concluded(teller.goal):
        return None
    everywhere = next(p for p in node.premises[0].premises if p.rule == "generalize")
    given = teller.show(everywhere.premises[0].conclusion.args[0])
    known = teller.argue([p for p in node.premises[0].premises[1:] if p is not everywhere])
    return [
        *known.under(f"eventually, {given}"),
        *as_case("from there on", teller.argue([everywhere])),
    ]


PARAGRAPHS: dict[str, Paragraph] = {
    "example": _example,
    "best": _best,
    "indirect": _indirect,
    "instances": _instances,
    "far enough": _far_enough,
    "cases": _cases,
    "anchor": derivative,
    "logarithms": _logarithms,
    "hypothesis": _hypothesis,
    "taylor": _taylor,
    "approximant": _approximant,
    "naming": _naming,
    "slack": _slack,
    "both ways": _both_ways,
    "weighted means": _weighted_means,
    "tangent line": _tangent_line,
    "algebraic": lambda teller, node: explanation_algebra.tell(node, teller.show),
    "induction": _induction,
    **dict.fromkeys(("nonnegative", "least_upper_bound", "product_monotone"), _pointwise),
}
