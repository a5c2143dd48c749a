"""The built-in functions: one row gives a function's names, domain and derivative."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from theorems.terms.binding import apply, fresh
from theorems.terms.term import TRUE, Sort, Term, conjunction, element_sort, make


@dataclass(frozen=True)
class Function:
    """`derivative` holds inside the domain; a function without one is not smooth."""

    name: str
    aliases: tuple[str, ...] = ()
    arity: int = 1
    domain: Callable[..., Term] = lambda *_: TRUE
    derivative: Callable[[Term], Term] | None = None


def whole(term: Term) -> Term:
    """The condition that `term` is an integer."""
    return TRUE if is_integer(term) else make("eq", make("floor", term), term)


FUNCTIONS = {
    row.name: row
    for row in (
        Function("exp", derivative=lambda x: make("exp", x)),
        Function("log", ("ln",), domain=lambda x: make("gt", x, 0), derivative=lambda x: 1 / x),
        Function(
            "sqrt",
            domain=lambda x: make("ge", x, 0),
            derivative=lambda x: 1 / (2 * make("sqrt", x)),
        ),
        Function("sin", derivative=lambda x: make("cos", x)),
        Function("cos", derivative=lambda x: -make("sin", x)),
        Function("sinh", derivative=lambda x: make("cosh", x)),
        Function("cosh", derivative=lambda x: make("sinh", x)),
        Function("tanh", derivative=lambda x: 1 - make("tanh", x) ** 2),
        Function("abs", ("Abs",)),
        Function("sign", ("sgn",)),
        Function("max", ("Max",), arity=2),
        Function("min", ("Min",), arity=2),
        Function("floor"),
        Function("ceil", ("ceiling",)),
        Function("factorial", domain=lambda n: conjunction(whole(n), make("ge", n, 0))),
        Function(
            "binomial", ("binom",), arity=2, domain=lambda n, k: conjunction(whole(n), whole(k))
        ),
        Function(
            "maxtraces",
            arity=2,
            domain=lambda n, d: conjunction(whole(n), whole(d), make("ge", n, 0), make("ge", d, 0)),
        ),
    )
}

_ALWAYS_INTEGER = frozenset(
    {"floor", "ceil", "sign", "factorial", "binomial", "maxtraces", "indicator"}
    | {"card", "growth", "vcdim", "covering", "packing"}
)


@lru_cache(maxsize=4096)
def is_integer(term: Term) -> bool:
    """Whether the shape of `term` makes it an integer. A loose variable is not known to be one."""
    match term:
        case Term("number", _, value):
            return bool(value.denominator == 1)
        case Term("symbol", _, symbol):
            return bool(symbol.sort == Sort.INTEGER)
        case Term("add" | "mul" | "neg" | "abs" | "max" | "min", args):
            return all(map(is_integer, args))
        case Term("if", (_, yes, no)):
            return is_integer(yes) and is_integer(no)
        case Term("pow", (base, Term("number", _, power))):
            return bool(power.denominator == 1 and power >= 0) and is_integer(base)
        case Term("some", (domain, _)):
            return domain.op == "range"
        case Term("sum" | "prod", (domain, body)):
            return is_integer(apply(body, fresh("i", element_sort(domain), body)()))
    return term.op in _ALWAYS_INTEGER
