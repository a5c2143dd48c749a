"""Whether text that was printed from terms has been read as those terms."""

from collections.abc import Collection, Iterator

from theorems.terms.formulas import contains, eq
from theorems.terms.spelling import plain
from theorems.terms.statement import Block, Define
from theorems.terms.term import FALSE, ONE, TRUE, ZERO, Symbol, Term, make, number


class Reading:
    """A block's conditions and definitions, but for the brackets and signs that printing moves."""

    def __init__(self, block: Block):
        lines = (line for step in block.steps for line in step.statement.declarations)
        self.values = {line.symbol.name: line.value for line in lines if isinstance(line, Define)}
        statement = block.statement
        self.hypotheses = self._clauses(statement.hypotheses)
        self.steps: set[Term] = set()
        for step in block.steps:
            (claim,) = step.statement.conclusions
            for when in step.statement.hypotheses[len(statement.hypotheses) :]:
                claim = make("implies", when, claim)
            self.steps |= self._clauses([claim, _unguarded(claim)])

    def has(self, part: set[Term], condition: Term) -> bool:
        return self._clauses([condition]) <= part

    def defines(self, line: Define) -> bool:
        found = self.values.get(_name(line.symbol))
        return found is not None and self._normal(found) == self._normal(line.value)

    def _clauses(self, conditions: Collection[Term]) -> set[Term]:
        return {clause for whole in conditions for clause in _split(self._normal(whole))}

    def _normal(self, term: Term) -> Term:
        match term:
            case Term("number" | "neg" | "mul" | "div"):
                factors = [*self._factors(term)]
                sign = number((-1) ** factors.count(-ONE))
                above = (f for f in factors if f not in (ONE, -ONE) and f.op != "div")
                return make("mul", sign, *above, *(f for f in factors if f.op == "div"))
            case Term("in", (x, Term("interval" | "range" | "onward" | "listed") as domain)):
                return self._normal(contains(domain, x))
            case Term("symbol", args, symbol):
                # The text's reader works out the sorts of a defined name.
                name = _name(symbol)
                own = Symbol(name) if name in self.values else symbol._replace(name=name)
                return own(*map(self._normal, args))
            case Term("add" | "and" | "or" as op, args) if args:
                parts = [self._normal(arg) for arg in args]
                flat = [
                    inner for part in parts for inner in (part.args if part.op == op else [part])
                ]
                return Term(op, tuple(flat)) if flat[1:] else flat[0]
        if term in (TRUE, FALSE):
            return self._normal(eq(ZERO, ZERO) if term == TRUE else make("ne", ZERO, ZERO))
        return term.with_args(tuple(map(self._normal, term.args)))

    def _factors(self, term: Term) -> Iterator[Term]:
        """A divisor stays whole, as `div` of it, so the product is defined where the term is."""
        match term:
            case Term("number", _, value):
                yield from [-ONE] * (value < 0)
                yield number(abs(value.numerator))
                if value.denominator != 1:
                    yield make("div", self._normal(number(value.denominator)))
            case Term("neg" | "mul", parts):
                yield from [-ONE] * (term.op == "neg")
                yield from (factor for part in parts for factor in self._factors(part))
            case Term("div", (top, bottom)):
                yield from self._factors(top)
                yield make("div", self._normal(bottom))
            case _:
                yield self._normal(term)


def _name(symbol: Symbol) -> str:
    return plain(symbol.name).replace("epsilon", "eps")


def _unguarded(term: Term) -> Term:
    """For a step whose `when` was given as text."""
    if term.op in ("forall", "lambda"):
        return term.with_args((*term.args[:-1], _unguarded(term.args[-1])))
    return term.args[1] if term.op == "implies" else term


def _split(term: Term) -> Iterator[Term]:
    """Each part of a conjunction, under the quantifiers and premises of the whole."""
    if term.op == "and":
        yield from (clause for part in term.args for clause in _split(part))
    elif term.op in ("forall", "implies", "lambda"):
        yield from (term.with_args((*term.args[:-1], part)) for part in _split(term.args[-1]))
    else:
        yield term
