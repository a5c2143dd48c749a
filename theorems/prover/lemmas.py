"""Earlier steps as facts for a later one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from theorems.kernel import Proof
from theorems.prover import arithmetic, citable, goals
from theorems.prover.algebra import has_binder
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import assume, derive, discharge, generalize, instance, logic
from theorems.terms.formulas import le, member
from theorems.terms.statement import Statement
from theorems.terms.term import INTEGERS, REALS, TRUE, Sort, Symbol, Term, element_sort, make

_DOMAINS = {Sort.REAL: REALS, Sort.INTEGER: INTEGERS}


class Lemmas:
    """`links` has a fact for each step, and `ends` one for each run of steps that form a chain.

    A step keeps those of its hypotheses that the context does not share, and holds for every value
    of a number that `statement` does not mention.
    """

    def __init__(self, given: Context, statement: Statement, steps: Mapping[str, Statement]):
        self.defined: list[Proof] = []  # that the steps' terms have values
        self.links = [self._fact(given, statement, *step) for step in steps.items()]
        self.ends: list[Proof] = []
        for link in self.links:
            joined = _joined(self.ends[-1], link) if self.ends else None
            self.ends[len(self.ends) - bool(joined) :] = [joined or link]

    def _fact(self, given: Context, statement: Statement, name: str, step: Statement) -> Proof:
        lemma, cited = _as_stated(name, step)
        assumed, conclusion = cited.conclusion.args
        shared = [given.known[h] for h in assumed.args if h in given.known]
        if conclusion.op == "and" and len(shared) == len(assumed.args):
            self.defined += [logic(part, cited, *shared) for part in conclusion.args[:-1]]
        fact = lemma.conclusion(cited, shared)
        fixed = statement.symbols.union(*(mean.symbols for mean in statement.finite_means or ()))
        fixed = fixed.union(*(fact.conclusion.symbols for fact in shared))
        for symbol in [s for s in lemma.marked if s not in fixed]:
            if not symbol.arguments and symbol.sort in _DOMAINS:
                fact = generalize(symbol(), _DOMAINS[symbol.sort], fact)
        return fact


@partial(remembered, most=200)
def _as_stated(name: str, step: Statement) -> tuple[citable.Theorem, Proof]:
    lemma = citable.Theorem(name, step)
    return lemma, lemma.as_stated()


def _joined(first: Proof, second: Proof) -> Proof | None:
    a, b = first.conclusion, second.conclusion
    if a.op == b.op == "implies" and a.args[0] == b.args[0]:
        bodies = (logic(p.conclusion.args[1], p, assume(a.args[0])) for p in (first, second))
        inner = _joined(*bodies)
        return inner and discharge(a.args[0], inner)
    if a.op == b.op == "forall" and a.args[0] == b.args[0]:
        x = Symbol(f"{a.args[1].hint}~00{a.size}", element_sort(a.args[0]))()
        inside = [assume(m) for m in [member(x, a.args[0])] if m != TRUE]
        inner = _joined(
            *(instance("specialize", p.conclusion, x, given=[p, *inside]) for p in (first, second))
        )
        return inner and generalize(x, a.args[0], inner)
    if not {a.op, b.op} <= {"le", "lt", "eq"}:
        return None
    op = next(op for op in ("lt", "le", "eq") if op in (a.op, b.op))
    for low, high in ((a, b), (b, a)):
        for (start, middle), (again, end) in _ways(low, high):
            if middle == again and middle.args and start != end:
                return derive(make(op, start, end), first, second, opaque=(start, middle, end))
    return None


def _ways(low: Term, high: Term) -> Iterator[tuple[tuple[Term, ...], tuple[Term, ...]]]:
    """An equation can be read in either direction."""
    lows, highs = ([r.args, r.args[::-1]][: 1 + (r.op == "eq")] for r in (low, high))
    return ((first, second) for first in lows for second in highs)


def with_ranges(context: Context) -> Context:
    """What a hypothesis such as `P(A) >= eps` or `Var[X] <= v` says of its plain side alone."""
    found = []
    for formula in (fact.conclusion for fact in context.facts):
        if formula.op in ("le", "lt", "eq") and has_binder(formula):
            for k, side in enumerate(formula.args):
                ends = le(side, 1), le(0, side)
                for goal in ends if formula.op == "eq" else ends[k : k + 1]:
                    is_plain = side.symbols and not has_binder(side) and side.op != "lim"
                    if is_plain and not goals.quickly(context, goal):
                        found.append(arithmetic.closes(context.shallow(), goal, wide=True))
    return context.knowing(filter(None, found))
