"""The arguments for polynomials, quotients and roots, in words.

Each step has a label, the terms to show as its arguments, and its main parts as its first premises.
"""

from collections.abc import Callable, Iterator, Sequence

from theorems.kernel import Proof
from theorems.prover.explanation_terms import balanced
from theorems.terms.term import Term

Show = Callable[[Term], str]
_LONGEST = 160  # characters of a formula that is still shown

# The steps that leave one thing to show. `{0}` is the first term to show, and `{all}` lists them.
_REDUCTIONS = {
    "factors": "drop the factors and divisors whose sign is known",
    "elimination": "put {0} = {1}",
    "homogeneous": "as {0}, multiply each term by the power of that which evens out the degrees",
    "new variables": "take {all} as the variables",
    "raising": "put a root alone on one side, and raise both sides to the power {0}",
    "Cauchy-Schwarz": "apply the Cauchy-Schwarz inequality to the roots, with the weights {all}",
    "Hoelder": "apply Hölder's inequality to the roots, with the weights {all}",
    "one root": "by Hölder's inequality with the weights {all}, put one root for a sum of roots",
    "geometric mean": "bound the sum of the roots by their geometric mean",
    "each root": "by the inequality of arithmetic and geometric means, {all}",
}
_CASES = {"either sign": (">= 0", "< 0"), "vanishing": ("> 0", "== 0")}


def tell(node: Proof, show: Show) -> list[str]:
    """`node` shows that a difference is nonnegative, or positive."""
    node = _first_step(node)
    parts, shown = node.premises[:-1], [_short(t, show) or "a long formula" for t in node.args]
    match node.label:
        case "coefficients" | "squares":
            return [_as_sum(node, show)]
        case "differences":
            return _by_differences(node, show)
        case "factors" if not parts[0].conclusion.symbols:
            return [f"the sides differ by {shown[0]}, and the sign of each factor is known"]
        case label if label in _CASES:
            cases = zip(_CASES[label], parts, strict=True)
            return [
                line
                for case, part in cases
                for line in _under(f"if {shown[0]} {case}", tell(part, show))
            ]
        case "tangents":
            tangents = [f"  {show(balanced(part.conclusion))}" for part in parts[1:]]
            return [
                "these terms lie above their tangents:",
                *tangents,
                *_next("add them up", parts[:1], show),
            ]
        case label if label in _REDUCTIONS:
            return _next(_REDUCTIONS[label].format(*shown, all=_listed(shown)), parts, show)
    return ["this follows from the hypotheses by arithmetic"]


def _first_step(node: Proof) -> Proof:
    while node.rule == "discharge" or node.label in ("algebraic", "restated"):
        node = node.premises[0]
    return node


def _short(term: Term, show: Show) -> str:
    """Empty if it is too long to read."""
    text = show(term) if term.size <= 2 * _LONGEST else ""
    return text if len(text) <= _LONGEST else ""


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _under(start: str, lines: list[str]) -> list[str]:
    return (
        [f"{start}, {lines[0]}"]
        if len(lines) == 1
        else [f"{start}:", *(f"  {line}" for line in lines)]
    )


def _next(step: str, parts: Sequence[Proof], show: Show) -> list[str]:
    """With several parts, the first is where the hypothesis is tight, and is the one to tell."""
    claim = _first_step(parts[0]).conclusion
    if not claim.symbols:
        return [step]
    text = _short(balanced(claim), show)
    goal = f": it suffices that {text}" if text else ""
    slack = ["likewise for the terms that its slack multiplies"] * (len(parts) > 1)
    return [step + goal, *tell(parts[0], show), *slack]


def _as_sum(node: Proof, show: Show) -> str:
    total = node.premises[0].conclusion.args[1]
    given = f"given {_listed([show(balanced(equation)) for equation in node.args])}, " * bool(
        node.args
    )
    if not total.symbols:
        return f"{given}the sides differ by {show(total)}"
    if text := _short(total, show):
        return f"{given}the sides differ by {text}" + ", and no term is negative" * (
            total.op == "add"
        )
    kind = (
        "squares, each times what is nonnegative"
        if node.label == "squares"
        else "nonnegative terms"
    )
    return f"{given}the sides differ by a sum of {len(total.args)} {kind}"


def _by_differences(node: Proof, show: Show) -> list[str]:
    cones = list(_cones(node.premises[0]))
    names = _listed([show(term) for term in node.args])
    if not cones:
        return ["the hypotheses exclude this case"]
    if len(cones) == 1:
        return tell(cones[0], show)
    start = f"take {len(cones)} cases, by comparing {names} and their differences"
    facts = [
        show(balanced(fact.conclusion))
        for fact in cones[0].premises[0].premises
        if fact.conclusion.symbols
    ]
    where = f"for example, where {_listed(facts)}" if facts else "for example"
    return [
        start,
        "in each, write the goal in those differences",
        *_under(where, tell(cones[0], show)),
    ]


def _cones(node: Proof) -> Iterator[Proof]:
    if node.label:
        yield node
    elif node.rule == "logic":
        for case in (premise for premise in node.premises if premise.rule == "discharge"):
            yield from _cones(case.premises[0])
