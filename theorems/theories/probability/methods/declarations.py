"""The laws that a context declares."""

from theorems.prover.context import Context
from theorems.terms.binding import bind, replace
from theorems.terms.term import Symbol, Term


def declared(context: Context, op: str) -> list[Term]:
    return [formula for formula in context.known if formula.op == op]


def as_function_of(term: Term, draw: tuple[Term, ...]) -> Term:
    """`term` as a function of the entries of one draw."""
    variables = [Symbol(f"entry{k}~0") for k in range(len(draw))]
    result = replace(
        term, {entry: variable() for entry, variable in zip(draw, variables, strict=True)}
    )
    for variable in reversed(variables):
        result = bind(variable, result, "z")
    return result
