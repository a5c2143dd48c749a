"""Equations between means that differ by a flip of fair signs."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice

from theorems.kernel import Proof
from theorems.prover import goals, instances
from theorems.prover.context import Context
from theorems.prover.ordering import in_order
from theorems.prover.proofs import Stuck, right
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import iff
from theorems.terms.term import ONE, TRUE, Sort, Symbol, Term
from theorems.theories.probability.means import integrable
from theorems.theories.probability.methods import declarations
from theorems.theories.probability.reading import groups_of

_INDEX = Symbol("index~0", Sort.INTEGER)()


def _two_valued(context: Context) -> set[Symbol]:
    """The names of which a hypothesis says that they are one number or another."""

    def names(formula: Term) -> Iterator[Term]:
        match formula:
            case Term("forall" | "lambda" | "and", parts):
                yield from (name for part in parts for name in names(part))
            case Term("or", (Term("eq", (name, _)), Term("eq"))):
                yield name
            case Term("eq", (Term("pow" | "abs", (name, *_)), Term("number", _, 1))):
                yield name

    found = (name for universal in context.universals for name in names(universal.conclusion))
    return {name.data for name in found if name.op == "symbol"}


def sign_groups(context: Context, mean: Term) -> Iterator[tuple[Term, int, Symbol]]:
    """A law that has all that `mean` reads, and the number and name of a group of signs in it."""
    read = {symbol for symbol in mean.symbols if symbol.is_random}
    names = context.remember("two-valued", lambda: _two_valued(context))
    laws = declarations.declared(context, "independent") if read & names else []
    found = {}
    for law in (law for law in laws if read <= law.symbols and not mean.args[1:]):
        for k, group in enumerate(groups_of(law, instances.ANY_OUTCOME)):
            sign, *rest = apply(group.args[1], _INDEX).args
            if not rest and sign.op == "symbol" and sign.data in read & names:
                found[sign.data] = law, k, sign.data
    yield from found.values()


def flipped(context: Context, mean: Term, reader: Term) -> list[Proof]:
    """That `mean` is the same with its signs negated, or times labels that it or `reader` has."""

    def search() -> Iterator[Proof]:
        w = instances.ANY_OUTCOME
        for law, k, sign in sign_groups(context, mean):
            names = in_order((_two_valued(context) & (mean.symbols | reader.symbols)) - {sign})
            labels = [
                s(*(w if sort == Sort.OUTCOME else _INDEX for sort in s.arguments))
                for s in names
                if len(s.arguments) <= 1 + s.is_random
            ]
            for value in (*labels, *(-label for label in labels), -ONE):
                factor = bind(_INDEX.data, bind(w.data, value, "ω"), "i")
                with suppress(Stuck):
                    yield goals.by_rule(context, "flip_signs", law, mean.args[0], k, factor)

    return context.remember(("flipped", mean, reader), lambda: list(search()))


def exchanged(context: Context, mean: Term, reader: Term) -> Iterator[Proof]:
    """That `mean`, which reads signs, is the same after an exchange with a ghost of `reader`."""
    always = Term("lambda", (TRUE,))
    for law, _, _ in islice(sign_groups(context, mean), 1):
        for identical in declarations.declared(context, "identical"):
            groups = enumerate(groups_of(identical, instances.ANY_OUTCOME))
            for (k, _), (m, ghost) in combinations(groups, 2):
                if not ghost.symbols.isdisjoint(s for s in reader.symbols if s.is_random):
                    with suppress(Stuck):
                        args = identical, mean.args[0], k, m, always, law
                        yield goals.by_rule(context, "exchange", *args)


def images(context: Context, mean: Term, reader: Term | None = None) -> list[list[Proof]]:
    """Chains of equations to means with the same law, by the ghosts that it or `reader` reads."""
    reader = mean if reader is None else reader

    def search() -> Iterator[list[Proof]]:
        for start in ([], *([flip] for flip in flipped(context, mean, reader))):
            yield from [start] * bool(start)
            for swap in exchanged(context, right(start[0]) if start else mean, reader):
                yield [*start, swap]

    return context.remember(("images", mean, reader), lambda: list(search()))


def finite_together(equation: Proof) -> Proof:
    both_ways = iff(*map(integrable, equation.conclusion.args))
    return Proof(f"integrable_{equation.rule}", both_ways, equation.premises, equation.args)
