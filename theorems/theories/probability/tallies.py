"""A sum over a coin's draws as two terms, if its summand has sums too, as in a variance."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.evaluation.shapes import is_bound, is_read, loose, reads_only_at, remembered
from theorems.numbers import fraction
from theorems.terms.binding import apply, bind, transform
from theorems.terms.term import ZERO, Sort, Symbol, Term, make, number

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

_OUTCOME = Symbol("outcome:tallied", Sort.OUTCOME)
_FEW_DRAWS = 24  # which are as quick to sort


@remembered
def _is_nested(term: Term, outcome: int) -> bool:
    if outcome not in loose(term):
        return False
    if term.op == "sum" and not reads_only_at(term.args[1].args[0], outcome + 1, 0):
        return True
    return any(_is_nested(arg, outcome + (term.op == "lambda")) for arg in term.args)


def by_tallies(evaluator: Evaluator, body: Term) -> Term:
    """A term equal to `body`, whose one loose variable is the outcome."""
    if not _is_nested(body, 0):
        return body

    def visit(node: Term, _: int) -> Term | None:
        if node.op != "sum" or node.loose or not _is_nested(bind(_OUTCOME, node).args[0], 0):
            return None
        found = _tallied(evaluator, node)
        return None if found is None else transform(found, visit)

    opened = apply(Term("lambda", (body,)), _OUTCOME())
    found = transform(opened, visit)
    return body if found == opened else bind(_OUTCOME, found).args[0]


def _tallied(evaluator: Evaluator, total: Term) -> Term | None:
    """Each atom's count times the summand at that atom."""
    (domain, summand), space = total.args, evaluator.space
    if domain.op != "range" or _OUTCOME in domain.symbols:
        return None
    indices, reads = evaluator.integers(domain, ()), set[Symbol]()

    def at(values: dict[Symbol, Term]) -> Term:
        def visit(node: Term, depth: int) -> Term | None:
            if is_read(node) and is_bound(node.args[0], depth) and node.args[-1].data == _OUTCOME:
                reads.add(node.data)
                return values.get(node.data, ZERO)
            return None

        return transform(summand.args[0], visit)

    if at({}).loose or indices.stop - indices.start <= _FEW_DRAWS:
        return None
    places = {s: p for s in sorted(reads) if (p := space.sample_of(s.name))}
    factors = {factor for factor, _ in places.values()}
    if len(factors) != 1 or any(s not in places or space.indices[s.name] != indices for s in reads):
        return None
    if space.size(factor := factors.pop()) != 2:
        return None
    evaluator.spend(total.size)
    heads, tails = (
        {symbol: number(fraction(atom[position])) for symbol, (_, position) in places.items()}
        for atom, _ in space.atoms(factor)
    )
    # Atoms that the summand cannot tell apart are all counted as the first.
    same = (make("eq", s(Term("bound", (), 0), _OUTCOME()), x) for s, x in heads.items())
    count = total.with_args((domain, summand.with_args((make("indicator", make("and", *same)),))))
    # At an atom that was not drawn, the summand need not have a value.
    counts = (count, heads), (indices.stop - indices.start - count, tails)
    return make("add", *(make("if", make("eq", k, 0), 0, k * at(atom)) for k, atom in counts))
