"""What a statement holds fixed, or lets vary, against what it seems to say.

The readers of text and of sympy refuse the same places, each in its own words.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from theorems.terms.binding import apply, mentions_first
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Statement
from theorems.terms.term import CONNECTIVES, OUTCOMES, Symbol, Term

RANDOM = "random"  # the hint of an `exists` that says so


def random_witness(condition: Term) -> str | None:
    """The B of `exists B: abs(X) <= B`, which seems to bound X, but may vary with the outcome."""
    return next((name for name, is_said in random_witnesses(condition) if not is_said), None)


def random_witnesses(
    term: Term, outcome: int | None = None, denial: Term | None = None
) -> Iterator[tuple[str, bool]]:
    """Each with whether it is said to be random. `outcome` is the index of the one in scope."""
    match term:
        case Term("forall", (domain, Term(_, (body,)) as function)):
            if denial is not None and outcome is not None and mentions_first(term, outcome):
                yield function.hint, denial.hint == RANDOM
            inner = 0 if domain == OUTCOMES else None if outcome is None else outcome + 1
            yield from random_witnesses(body, inner, denial)
        case Term("not", (part,)):
            yield from random_witnesses(part, outcome, term if denial is None else None)
        case Term("and" | "or" | "implies", parts):
            for part in parts[term.op == "implies" :]:
                yield from random_witnesses(part, outcome, denial)


def said_random(condition: Term) -> Term:
    """With each witness that may depend on the outcome marked so."""
    names = {name for name, _ in random_witnesses(condition)}

    def marked(term: Term) -> Term:
        if term.op not in (*CONNECTIVES, "forall", "lambda"):
            return term
        is_witness = term.op == "not" and term.args[0].op == "forall"
        is_random = is_witness and term.args[0].args[1].hint in names
        return Term(
            term.op, tuple(map(marked, term.args)), None, RANDOM if is_random else term.hint
        )

    return marked(condition) if names else condition


class Tie(NamedTuple):
    """A derivative in `variable` holds something fixed that a hypothesis ties to it."""

    variable: str
    name: str
    is_law: bool  # whether that is the law of `name`, and not its value

    def __str__(self) -> str:
        fixed = f"the law of {self.name}" if self.is_law else self.name
        return f"{fixed} is held fixed here, but a hypothesis ties it to {self.variable}"


def ties(statement: Statement) -> Iterator[Tie]:
    plain = statement.unfolded
    for term in (*plain.hypotheses, *plain.conclusions):
        yield from _ties_in(term, plain.hypotheses)


def _ties_in(term: Term, given: Sequence[Term]) -> Iterator[Tie]:
    if not _has_derivative(term):
        return
    match term:
        case Term("lambda"):
            yield from _ties_in(apply(term, Symbol(f"{term.hint}#{term.depth}")()), given)
            return
        case Term("implies", (premise, _)) | Term("or", (Term("not", (premise,)), _)):
            given = (*given, premise)
        case Term(op, (_, function, Term("symbol", (), x) as point)):
            # With another name, as in diff(t, u -> x), the author has said what varies.
            if op in having(Trait.DERIVATIVE) and function.hint == _name(x):
                yield from _ties_to(x, apply(function, point), given)
    for part in term.args:
        yield from _ties_in(part, given)


def _ties_to(x: Symbol, body: Term, given: Sequence[Term]) -> Iterator[Tie]:
    means = [part for part in body.subterms() if part.op in having(Trait.AVERAGE)]
    for law in (part for h in given for part in h.subterms() if part.op in having(Trait.LAW)):
        drawn = law.args[0].args[0].data
        if x in law.args[1].symbols and any(drawn in mean.symbols for mean in means):
            yield Tie(_name(x), drawn.name, is_law=True)
    for equation in (part for part in _conjuncts(given) if part.op == "eq" and x in part.symbols):
        alone = {side.data for side in equation.args if side.op == "symbol" and not side.args}
        names = {y for y in body.symbols & equation.symbols if not y.arguments} - {x}
        for y in sorted(names & alone if x in alone or _has_derivative(equation) else names):
            yield Tie(_name(x), _name(y), is_law=False)


def _conjuncts(conditions: Sequence[Term]) -> Iterator[Term]:
    for condition in conditions:
        yield from _conjuncts(condition.args) if condition.op == "and" else (condition,)


def _has_derivative(term: Term) -> bool:
    return any(part.op in having(Trait.DERIVATIVE) for part in term.subterms())


def _name(symbol: Symbol) -> str:
    return symbol.name.partition("#")[0]
