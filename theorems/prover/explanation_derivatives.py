"""An argument by derivatives, in words."""

from __future__ import annotations

from fractions import Fraction

from theorems.kernel import Proof
from theorems.prover.explanation_teller import Argument, Teller, sign_of
from theorems.prover.explanation_terms import (
    ratio,
    scaled,
    simplest,
)
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.term import ZERO, Symbol, Term

_PROBE = Symbol("probe~0")()


def derivative(teller: Teller, node: Proof) -> list[str] | None:
    """A function's value at an anchor, and the sign of its slope on each side that matters."""
    pairs = [p.premises[0].premises for p in node.premises if p.rule == "discharge"]
    pairs = [pair for pair in pairs if len(pair) == 2 and pair[1].rule == "mean_value"]
    if not pairs or (growth := pairs[0][1].premises[-1]).rule != "generalize":
        return None
    begins, sides = pairs[0][0], [side for _, side in pairs]
    t, slope = growth.args[0], growth.premises[0].conclusion.args[1]
    # Below the anchor, the kernel is given the opposite function.
    at_anchor = begins.conclusion.args[1]
    ways = [Fraction(1 if apply(*side.args[:2]) == at_anchor else -1) for side in sides]
    anchor, x = sides[0].args[1:3][:: int(ways[0])]
    f = bind(t.data, scaled(apply(sides[0].args[0], t), ways[0]))
    _name_variables(teller, sides, x, f.symbols | anchor.symbols)
    name, by, lines = _function_for(teller, f, x, t)
    at, where = teller.show(t), teller.show(simplest(anchor))

    start = teller.normal_form(at_anchor, begins)
    value = f"{name}({where}) = {teller.show(simplest(scaled(start, by)))}"
    forms = [scaled(form, ways[0] * by) for form in (teller.normal_form(slope, growth), slope)]
    formula = f"{name}'({at}) = {teller.show(simplest(*forms))}"
    if start.op == "number":
        lines.append(f"{value}, and {formula}")
    else:
        argument = teller.argue([begins], Term("le", (ZERO, start)))
        lines += [*argument.under(f"{value} {sign_of(begins.conclusion, by)}"), formula]

    teller.functions[f"{name}'"] = [apply(bind(t.data, form), _PROBE) for form in forms]
    is_inherited = anchor in teller.anchors[-1:] and len(sides) == 1
    teller.anchors.append(anchor)
    teller.slopes.append(f"{name}'")
    arguments = [teller.argue(side.premises[-1:]) for side in sides]
    teller.anchors.pop()
    teller.slopes.pop()
    claims = [
        f"{name}'({at}) {sign_of(side.conclusion, way * by)}"
        + f" for {at} {'>' if way > 0 else '<'} {where}" * (not is_inherited)
        for side, way in zip(sides, ways, strict=True)
    ]
    if len(sides) == 2 and arguments[0] == arguments[1]:
        gap = teller.show(simplest(t - anchor if by > 0 else anchor - t))
        claims = [f"{name}'({at}) has the sign of {gap}"]
    if is_inherited and arguments[0] == Argument():
        lines[-1] += f" {sign_of(sides[0].conclusion, ways[0] * by)}"
    else:
        for claim, argument in zip(claims, arguments, strict=False):
            lines += argument.under(claim)
    if not teller.anchors:
        lines.append(f"so {name} is {'least' if by > 0 else 'greatest'} at {at} = {where}")
    return lines


def _name_variables(teller: Teller, sides: list[Proof], x: Term, others: frozenset[Symbol]) -> None:
    """The variable that runs from the anchor to x takes the name of x, where that is clear."""
    used = set(map(teller.name, others))
    names = [teller.name(x.data)] if x.op == "symbol" and not x.args else []
    names += [name for name in "uvwyz" if name not in teller.taken]
    name = next((name for name in names if name not in used), "u'")
    teller.names.update({side.premises[-1].args[0].data: name for side in sides})


def _function_for(teller: Teller, f: Term, x: Term, t: Term) -> tuple[str, Fraction, list[str]]:
    """A name for f up to a constant, the constant that makes f that, and an introduction."""
    name = next((n for n in teller.slopes[-1:] if _scale(teller, n, f)), None)
    name = name or next((n for n in teller.functions if _scale(teller, n, f)), None)
    if name is None:
        name = teller.letters.pop(0) if teller.letters else f"f{len(teller.functions)}"
        if x.op == "symbol" and not x.args and (by := ratio(teller.normal_gap, apply(f, x))):
            teller.functions[name] = [scaled(apply(f, _PROBE), by)]
            gap = teller.show(substitute(teller.gap, {x.data: t}))
            return (
                name,
                by,
                [f"let {name}({teller.show(t)}) = {gap}, the difference of the sides"],
            )
        teller.functions[name] = [apply(f, _PROBE)]
    by = _scale(teller, name, f) or Fraction(1)
    if name in teller.slopes[-1:]:
        return name, by, []
    form, at = simplest(scaled(apply(f, t), by)), teller.show(t)
    place = "" if at == teller.show(x) else f", at {at} = {teller.show(x)}"
    return name, by, [f"it comes down to the sign of {name}({at}) = {teller.show(form)}{place}"]


def _scale(teller: Teller, name: str, f: Term) -> Fraction | None:
    return next(filter(None, (ratio(k, apply(f, _PROBE)) for k in teller.functions[name])), None)
