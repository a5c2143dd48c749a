"""Whole statements from sympy, declarations included."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import sympy as sp

from theorems.symbolic import declarations as nodes
from theorems.symbolic import inert
from theorems.symbolic.definitions import Defined, declare
from theorems.symbolic.domains import least_values
from theorems.symbolic.errors import SympyError, as_sympy, refuse_evaluated
from theorems.symbolic.reading import Reader
from theorems.terms.binding import transform
from theorems.terms.dependence import ties
from theorems.terms.functions import is_integer
from theorems.terms.statement import (
    Class,
    Declaration,
    Ghost,
    Learner,
    Learners,
    NameKind,
    Names,
    Random,
    Signs,
    Statement,
    Variables,
)
from theorems.terms.term import ZERO, Sort, Symbol, Term, is_evaluation, make
from theorems.theories.linear.vectors import IllTyped, typed


def conjuncts(conditions: Iterable[Any]) -> Iterator[Any]:
    for condition in conditions:
        yield from conjuncts(condition.args) if isinstance(condition, sp.And) else [condition]


def statement_from_sympy(claim: Any, given: Any = (), integers: Iterable[str] = ()) -> Statement:
    """The statement that `claim` holds under `given`: hypotheses, and declarations such as `Iid`.

    A symbol is real, and its assumptions become hypotheses. Raises SympyError.
    """
    given = [given] if isinstance(given, sp.Basic | bool | str) else list(given)
    for item in given:
        refuse_evaluated(item, "a hypothesis")
    try:
        given, conclusions = parted(claim, given)
        setting = Setting([*map(as_sympy, given)], integers, {})
        for item in filter(is_name, setting.items):
            setting.introduce(item)
        hypotheses = [*map(setting.reader.whole, setting.stated)]
        statement = setting.statement(hypotheses, [*map(setting.reader.whole, conclusions)])
        setting.refuse_misread(statement)
        return statement
    except RecursionError:
        raise SympyError("this expression is nested too deeply: simplify it") from None


def parted(claim: Any, given: list[Any]) -> tuple[list[Any], list[Any]]:
    """All that is given, by `claim` too, and the conclusions."""
    if isinstance(claim, list) and claim:
        for conclusion in claim:
            refuse_evaluated(conclusion, "a claim")
            if isinstance(conclusion, nodes.Claim):
                raise SympyError("a whole statement has its own hypotheses: claim it alone")
        return given, list(conjuncts(map(as_sympy, claim)))
    refuse_evaluated(claim, "the claim")
    claim = as_sympy(claim)
    if isinstance(claim, nodes.Claim):
        return [*claim.args[0], *given], list(claim.args[1])
    if isinstance(claim, sp.Implies) and not inert.reach(claim.args[0]):
        given, claim = [*given, claim.args[0]], claim.args[1]
    return given, list(conjuncts([claim]))


def is_name(item: Any) -> bool:
    """A `Define` or a variable of `sympy.stats`, which `given` may list for text to use."""
    return isinstance(item, Defined) or inert.is_from_stats(item)


class Setting:
    """Reads the declarations of `given`, and keeps its other `items`, text among them.

    `least` has lower bounds on integers, beside those that its hypotheses in sympy state.
    """

    def __init__(self, given: list[Any], integers: Iterable[str], least: dict[str, int]):
        given = [item if isinstance(item, str) else as_sympy(item) for item in given]
        given = [item for item in conjuncts(given) if item is not sp.true]
        spaces = [item for item in given if isinstance(item, nodes.InSpace)]
        vectors = frozenset(name.name for item in spaces for name in item.args)
        self.reader = Reader(vectors=vectors, integers=frozenset(integers))
        self.declared = [i for i in given if isinstance(i, nodes.Declared) and i not in spaces]
        self.items = [item for item in given if not isinstance(item, nodes.Declared)]
        self.stated = [item for item in self.items if not (isinstance(item, str) or is_name(item))]
        self.lines = [_declaration(item, self.reader) for item in self.declared]
        self.later: list[Declaration] = []  # those of a proof
        self.named_elsewhere: set[str] = set()  # by an `obtain`, or by a line of text
        # A first reading, which keeps nothing else.
        first = Reader(vectors=vectors, integers=self.reader.integers)
        stated = least_values([*map(first.whole, self.stated), *first.names.hypotheses])
        self.reader = replace(self.reader, least=stated | least)

    def introduce(self, name: Any) -> None:
        if isinstance(name, Defined):
            declare(self.reader, name)
        else:
            self.reader.value(name)

    def declare_later(self, item: Any) -> Declaration:
        self.later.append(_declaration(item, self.reader))
        return self.later[-1]

    def statement(self, hypotheses: list[Term], conclusions: list[Term]) -> Statement:
        """With all the names that have been read, and what their symbols assume."""
        reader, lines = self.reader, self.lines
        reader.names.refuse_entries()
        hypotheses = [
            *dict.fromkeys([*reader.names.hypotheses, *reader.draws.hypotheses]),
            *hypotheses,
        ]
        learners = [line for line in lines if isinstance(line, Learner | Learners)]
        laws = [*reader.draws.declarations(), *(line for line in lines if line not in learners)]
        named = self.named_elsewhere | reader.defined.keys()
        symbols = [symbol for symbol in reader.names.symbols if symbol.name not in named]
        terms = [*hypotheses, *conclusions, *(line.value for line in reader.defined.values())]
        statement = Statement(
            (
                *_implicit(reader, symbols, terms),
                *laws,
                # Last, so that no ghost or sign is taken to be independent of them.
                *_undeclared(symbols, [*laws, *self.later], learners),
                *learners,
                *reader.defined.values(),
            ),
            tuple(hypotheses),
            tuple(conclusions),
        )
        whole = replace(statement, declarations=(*statement.declarations, *self.later))
        learning = [item for item in self.declared if isinstance(item, nodes.Learner)]
        _refuse_part_samples(whole.unfolded, learning, reader)
        try:
            return typed(statement)
        except IllTyped as error:
            raise SympyError(f"{error} (in sympy, `given` declares them with Vectors)") from None

    def refuse_misread(self, statement: Statement) -> None:
        given = statement.concluding().symbols
        used = {s for term in statement.unfolded.conclusions for s in term.symbols}
        for name in sorted(self.reader.ever_bound.intersection(s.name for s in given - used)):
            raise SympyError(
                f"{name} is bound in one place, and is one fixed number in `given`: rename one of"
                f" the two, or write ForAll(..., ({name}, lo, hi)) for a hypothesis on every {name}"
            )
        for tie in ties(statement):
            x = tie.variable
            way = (
                "the mean as a Sum or an Integral" if tie.is_law else f"{tie.name} in terms of {x}"
            )
            raise SympyError(
                f"{tie}: write {way} if it varies, or else Subs(Derivative(t, u), u, {x}) with u"
                f" for {x} in t"
            )


def _variables(group: Any, reader: Reader) -> Variables:
    if isinstance(group, nodes.Together):
        return Variables(tuple(reader.random(name, indexed=False) for name in group.args))
    together, indices = group.args[0], reader.domain(group.args[1])
    plain = all(s.sort == Sort.INTEGER for s in indices.symbols)
    if not (plain and all(map(is_integer, indices.args))):
        raise SympyError(f"the size of {group} must be an integer: declare it integer=True")
    return Variables(tuple(reader.random(name, indexed=True) for name in together.args), indices)


def _declaration(item: Any, reader: Reader) -> Declaration:
    if isinstance(item, nodes.Classes):
        name, over = item.args
        symbol = reader.names.use(name, Symbol(name.name, Sort.SET, (Sort.INTEGER,)))
        return Class(symbol, isinstance(name, inert.FiniteClassSymbol), reader.domain(over))
    if isinstance(item, nodes.Learners):
        inside = picks = reader.whole(item.args[0])
        while inside.op == "forall":
            inside = inside.args[1].args[0]
        is_member = inside == make("in", *inside.args)
        if not is_member or Sort.VECTOR not in getattr(inside.args[0].data, "arguments", ()):
            raise SympyError(f"{item} does not put a learner in a class")
        return Learners(inside.args[0].data, picks)
    if isinstance(item, nodes.Learner):
        if len(item.args) != 2 or not isinstance(item.args[0], inert.Output):
            raise SympyError("write Learner(h, G), with h = Learned(name, samples)")
        learned = reader.value(item.args[0])
        entries = [vector.args[1].args[0] for vector in learned.args]
        if not all(entry.op == "symbol" and entry.data.is_random for entry in entries):
            raise SympyError(f"{item.args[0]} must learn from random variables or whole samples")
        return Learner(learned.data, reader.members(item.args[1]), tuple(e.data for e in entries))
    groups = tuple(_variables(group, reader) for group in item.args)
    if isinstance(item, nodes.FairSigns):
        if len(groups[0].symbols) > 1:
            raise SympyError("signs are single variables: write Signs(Sample(s, n))")
        return Signs(groups[0])
    is_ghost = isinstance(item, nodes.GhostCopy)
    if not groups:
        raise SympyError("a declaration names nothing: pass it a variable or a Sample")
    if (is_ghost or item.law == "iid") and len({len(group.symbols) for group in groups}) > 1:
        raise SympyError("a pair and a single variable cannot share a law: declare them apart")
    return Ghost(*groups) if is_ghost else Random(item.law, groups)


def _implicit(reader: Reader, symbols: list[Symbol], terms: list[Term]) -> Iterator[Declaration]:
    """The declarations that the symbols themselves carry."""
    vectors = reader.vectors
    integers = [symbol.name for symbol in symbols if symbol.sort == Sort.INTEGER]
    integers += sorted(reader.integers.difference(integers))
    functions = [s.name for s in symbols if (s.sort, *s.arguments[:1]) == (Sort.REAL, Sort.REAL)]
    sets = [
        s.name for source, s in reader.names.known.values() if isinstance(source, inert.SetSymbol)
    ]
    plain = {
        s for s in symbols if s.sort == Sort.REAL and {*s.arguments} <= {Sort.REAL, Sort.INTEGER}
    }
    if any(symbol.name in vectors and symbol not in plain for symbol in symbols):
        raise SympyError("a vector is a plain Symbol, IndexedBase or Function: rename the other")
    kinds: dict[NameKind, list[str]] = {
        "integer": integers,
        "function": [name for name in functions if name not in vectors],
        "set": sets,
        "condition": [symbol.name for symbol in symbols if symbol.sort == Sort.CONDITION],
        "vector": sorted(vectors.difference(functions)),
        "vector function": [name for name in functions if name in vectors],
    }
    yield from (Names(kind, tuple(names)) for kind, names in kinds.items() if names)
    for source, symbol in reader.names.known.values():
        if (symbol.sort, symbol.arguments) == (Sort.SET, ()) and symbol.name not in sets:
            yield Class(symbol, isinstance(source, inert.FiniteClassSymbol))
    arities = {s for term in terms for s in term.symbols if is_evaluation(s)}
    if len(arities) > 1:
        raise SympyError("members of a class take different numbers of arguments: make them agree")


def _undeclared(
    symbols: list[Symbol], laws: list[Any], learners: list[Learner | Learners]
) -> Iterator[Declaration]:
    """Check the declarations, and give any joint law to the variables that have none."""
    named = [s for group in Statement(tuple(laws), (), ()).groups() for s in group.symbols]
    named += [line.symbol for line in learners]
    for place, line in enumerate(laws):
        iid = [
            g for d in laws[:place] if isinstance(d, Random) and d.law == "iid" for g in d.groups
        ]
        if isinstance(line, Ghost) and not (
            line.original in iid and line.copy.indices == line.original.indices
        ):
            raise SympyError("a ghost copies a whole sample: declare that Iid first, at one size")
    for symbol in symbols:
        name = symbol.name
        if named.count(symbol) > 1:
            raise SympyError(f"{name} is declared twice: keep one declaration")
        if symbol in named:
            continue
        if Sort.VECTOR in symbol.arguments:
            raise SympyError(f"{name} has no class: add Learner({name}, G) to `given`")
        if symbol.is_random and len(symbol.arguments) > 1:
            raise SympyError(
                f"{name} has no indices: add Iid(Sample({name}, n)) or the like to `given`"
            )
        if symbol.is_random:
            yield Random("random", (Variables((symbol,)),))


def _refuse_part_samples(statement: Statement, learners: list[Any], reader: Reader) -> None:
    """A learner or a condition takes a sample at the size declared for it."""
    indices = {s: group.indices for group in statement.groups() for s in group.symbols}
    terms = [*statement.hypotheses, *statement.conclusions]
    terms += [reader.value(item.args[0]) for item in learners]
    prefixes = {line.symbol for line in statement.declarations if isinstance(line, Learners)}
    terms = [transform(t, lambda part, _: ZERO if part.data in prefixes else None) for t in terms]
    for part in (part for term in terms for part in term.subterms()):
        match part:
            case Term("vector", (over, Term(_, (Term("symbol", (Term("bound", _, 0), _), name),)))):
                if name.is_random and over != indices[name]:
                    raise SympyError(f"{name.name} is sampled at two sizes: use one Sample for it")
