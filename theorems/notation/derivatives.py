"""Derivatives whose other names a hypothesis ties to their variable."""

from collections.abc import Sequence

from theorems.notation.tokens import Token
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Step
from theorems.terms.term import Symbol, Term


def refuse_tied(derivatives: Sequence[tuple[Token, Symbol, Term]], steps: Sequence[Step]) -> None:
    """`diff(t, x)` holds the other names fixed, though an equation may seem to make them vary."""
    given = (h for step in steps if derivatives for h in step.statement.unfolded.hypotheses)
    parts = dict.fromkeys(part for h in given for part in (h.args if h.op == "and" else (h,)))
    for law in (t for part in parts for t in part.subterms() if t.op in having(Trait.LAW)):
        drawn, parameters = law.args[0].args[0].data, law.args[1].symbols
        for token, x, body in derivatives:
            whole = max((s.statement for s in steps), key=lambda s: len(s.definitions)).unfold(body)
            means = (t for t in whole.subterms() if t.op in having(Trait.AVERAGE))
            if x in parameters and any(drawn in mean.symbols for mean in means):
                raise token.error(
                    f"the law of {drawn.name} is held fixed here, but a hypothesis ties it to"
                    f" {token.raw}: write the mean as a sum or an integral if it varies, or else"
                    f" diff(t, u -> {token.raw}) with u for {token.raw} in t"
                )
    for equation in (part for part in parts if part.op == "eq"):
        alone = {side.data for side in equation.args if side.op == "symbol" and not side.args}
        is_about_slope = any(part.op in having(Trait.DERIVATIVE) for part in equation.subterms())
        for token, x, body in derivatives:
            names = {y for y in body.symbols & equation.symbols if not y.arguments} - {x}
            tied = names & alone if x in alone or is_about_slope else names
            for y in sorted(tied) if x in equation.symbols else ():
                raise token.error(
                    f"{y.name} is held fixed here, but a hypothesis ties it to {token.raw}:"
                    f" use `define {y.name} = ...` if it varies, or else diff(t, u -> {token.raw})"
                    f" with u for {token.raw} in t"
                )
