"""At small sizes, a claim about sequences is one about a few numbers, which are searched well.

This also reaches the edges: an empty range, a negative size, an entry past the hypotheses' range.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Table, Value, World
from theorems.refuter import scalar
from theorems.refuter.plan import Plan
from theorems.refuter.probing import holds, indices, probe
from theorems.refuter.report import Case
from theorems.refuter.spans import numbers_in
from theorems.terms.binding import substitute, transform
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term, conjunction, number
from theorems.theories.sums.written_out import is_over_a_range, written_out

_SIZES = tuple(map(Fraction, (1, 2, 0, 3, -1)))
_MOST_SIZES, _MOST_INSTANCES, _MOST_NUMBERS, _MOST_TERMS, _EXAMPLES = 4, 5, 16, 6, 20
_BARE = Statement((), (), ())
Entries = dict[str, tuple[str, Fraction]]  # from a new number to its sequence and index


def counterexample(statement: Statement, seed: int) -> Case | None:
    """For a statement without vectors."""
    plan = Plan(statement)
    if not plan.sequences or statement.symbols != {*plan.numbers, *plan.sequences}:
        return None
    plain = plan.statement
    for sizes in islice(_sizes(plan), _MOST_INSTANCES):
        entries: Entries = {}
        values = {symbol: number(size) for symbol, size in sizes.items()}
        sides = (
            tuple(_unrolled(substitute(term, values), entries) for term in terms)
            for terms in (plain.hypotheses, plain.conclusions)
        )
        small = Statement((), *sides)
        if not scalar.is_scalar(small) or len(small.symbols) > _MOST_NUMBERS:
            continue
        found = scalar.search(small, examples=_EXAMPLES, seed=seed).counterexample
        world = found and _world(plan, sizes, entries, found.world)
        if world and (judged := judge(statement, world)).status in (Status.FAILS, Status.UNDEFINED):
            return Case(world, judged)
    return None


def _sizes(plan: Plan) -> Iterator[dict[Symbol, Fraction]]:
    """Values for the integers that bound a range or are an index, the smallest first."""
    terms = conjunction(*plan.statement.hypotheses, *plan.statement.conclusions).subterms()
    places = (t for t in terms if t.op == "range" or t.data in plan.sequences)
    named = {symbol for term in places for arg in term.args for symbol in arg.symbols}
    sizes = sorted(named.intersection(plan.numbers))
    if len(sizes) > _MOST_SIZES:
        return
    spans = [plan.spans[symbol.name] for symbol in sizes]
    options = [[k for k in _SIZES if k in s] or numbers_in(s, whole=True)[:2] for s in spans]
    own = conjunction(*(h for h in plan.statement.hypotheses if h.symbols <= set(sizes)))
    for ranks in sorted(product(*(range(len(values)) for values in options)), key=sum):
        chosen = {s: values[k] for s, values, k in zip(sizes, options, ranks, strict=True)}
        if holds(own, _BARE, World({symbol.name: k for symbol, k in chosen.items()})):
            yield chosen


def _is_constant(term: Term) -> bool:
    return not (term.loose or term.symbols)


def _unrolled(term: Term, entries: Entries) -> Term:
    def visit(node: Term, _: int) -> Term | None:
        if is_over_a_range(node) and _is_constant(node.args[0]):
            places = indices(node.args[0], World())
            plain = written_out(node, places) if len(places) <= _MOST_TERMS else None
            return node if plain is None else _unrolled(plain, entries)
        if node.op == "symbol" and node.data.arguments == (Sort.INTEGER,):
            index = probe(node.args[0], _BARE, World()) if _is_constant(node.args[0]) else None
            if index is not None:
                name = f"{node.data.name}[{index}]"
                entries[name] = node.data.name, index
                return Symbol(name, node.data.sort)()
        return None

    return transform(term, visit)


def _world(
    plan: Plan, sizes: dict[Symbol, Fraction], entries: Entries, found: World
) -> World | None:
    values: dict[str, Value] = {s.name: sizes.get(s, Fraction(0)) for s in plan.numbers}
    tables: dict[str, dict[tuple[Fraction, ...], Fraction]] = {s.name: {} for s in plan.sequences}
    for name, value in found.values.items():
        if name not in entries:
            values[name] = value
        elif isinstance(value, Fraction):
            sequence, index = entries[name]
            tables[sequence][index,] = value
        else:
            return None
    return World(values | {name: Table(table) for name, table in tables.items()})
