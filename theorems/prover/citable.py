"""An earlier result, read for citation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from itertools import filterfalse

from theorems.kernel import Proof
from theorems.kernel.axioms import statements
from theorems.kernel.meaning import Meaning
from theorems.kernel.replay import parameters
from theorems.prover import limits
from theorems.prover.algebra import BINDERS, is_finiteness
from theorems.prover.matching import MARK
from theorems.prover.memory import remembered
from theorems.prover.ordering import in_order, occurring
from theorems.prover.proofs import Stuck, assume, discharge, generalize, instance, logic
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.classes import Members
from theorems.terms.formulas import both, implies, member, variable
from theorems.terms.functions import is_integer
from theorems.terms.operators import Trait, having
from theorems.terms.statement import (
    Cite,
    Class,
    ConcreteClass,
    Ghost,
    Random,
    Signs,
    Statement,
    Taking,
)
from theorems.terms.term import CONNECTIVES, TRUE, Sort, Symbol, Term, element_sort, is_evaluation

_TELLING = {*BINDERS, "@", "given", "indicator", "abs", "max", "min", "sign", "exp", "log", "sqrt"}
_TELLING |= {"binomial", "growth", "trace", "covering", "inner", "norm"}


def as_function(symbol: Symbol, body: Callable[..., Term] | None = None) -> Term:
    variables = [Symbol(f"argument{k}~0", sort) for k, sort in enumerate(symbol.arguments)]
    term = (body or symbol)(*(x() for x in variables))
    for x in reversed(variables):
        term = bind(x, term, "x")
    return term


def names_in(statement: Statement) -> dict[Symbol, Term]:
    """What each free or defined name of a statement stands for."""
    meaning = Meaning(statement)

    def value(symbol: Symbol, *args: Term) -> Term:
        return meaning.value(statement.unfold(symbol(*args)))

    symbols = [*in_order(statement.symbols - statement.definitions.keys()), *statement.definitions]
    return {symbol: as_function(symbol, partial(value, symbol)) for symbol in symbols}


def fitted(symbol: Symbol, value: Term, opened: Sequence[Symbol]) -> Term | None:
    """`value` with the arguments of `symbol`, which it may ignore. None if it has others."""
    outcomes = [s() for s in opened if s.sort == Sort.OUTCOME]

    def body(*args: Term) -> Term:
        result = value
        indices = [arg for arg in args if arg.data.sort != Sort.OUTCOME]
        at = [arg for arg in args if arg not in indices] or outcomes
        while result.op == "lambda" and result.hint.endswith("~"):
            result = apply(result, [s() for s in opened if s.name.startswith(result.hint)].pop())
        while result.op == "lambda":
            result = apply(result, at[0] if result.hint == "ω" else indices.pop(0))
        if symbol.sort == Sort.INTEGER and not is_integer(result):
            raise Stuck
        return result

    with suppress(IndexError, Stuck):
        return as_function(symbol, body)
    return None


def sort_of_first(function: Term) -> Sort:
    """A variable that stands as an index is an integer."""
    x = variable(Sort.REAL)
    reads = (t for t in apply(function, x).subterms() if t.op == "symbol")
    pairs = (pair for t in reads for pair in zip(t.data.arguments, t.args, strict=True))
    is_index = any(sort == Sort.INTEGER and x.data in arg.symbols for sort, arg in pairs)
    return Sort.INTEGER if is_index else Sort.REAL


def values_of(statement: Statement, cite: Cite | Taking) -> dict[str, Term]:
    """The values after `with`, in the kernel's terms."""
    meaning = Meaning(statement)

    def read(value: Term) -> Term:
        if value.op != "lambda":
            return meaning.value(value)
        x = variable(Sort.OUTCOME if value.hint == "ω" else sort_of_first(value))
        return bind(x.data, read(apply(value, x)), value.hint)

    return {name: read(statement.unfold(value)) for name, value in cite.values}


def concrete_classes(statement: Statement) -> list[dict[str, Term]]:
    """For each, as values: its parameters, and how a member applies. The goal's come first."""
    plain = statement.unfolded
    terms = (part for term in (*plain.conclusions, *plain.hypotheses) for part in term.subterms())
    found = [
        Members(*t.args[:2]) for t in terms if t.op in ("growth", "vcdim", "shatters", "trace")
    ]
    lines = [line for line in statement.declarations if isinstance(line, ConcreteClass)]
    written = {symbol for term in statement.conclusions for symbol in term.symbols}
    for line in sorted(lines, key=lambda line: line.symbol not in written):
        found.append(Members(*map(statement.unfold, line.members)))
    usable = (
        m for m in dict.fromkeys(found) if not (m.is_named or m.domain.loose or m.values.loose)
    )
    return [values_of(statement, Taking(members.as_values(""))) for members in usable]


class Theorem:
    def __init__(self, name: str, statement: Statement, is_named: bool = False):
        self.name, self.statement, self.is_named = name, statement, is_named
        self.rule = "cite"
        self.given: dict[Symbol, Term] = {}  # the author's values, for marked symbols

    def with_values(self, values: Mapping[str, Term]) -> Theorem:
        """`values` are the kernel's terms, by the names in the result."""
        other = copy(self)
        other.given = {m: values[s.name] for s, m in self.marked.items() if s.name in values}
        for symbol, marked in self.marked.items():
            if is_evaluation(symbol):
                other.given.setdefault(marked, as_function(symbol))
        return other

    def at_classes(
        self, values: Mapping[str, Term], classes: Sequence[Mapping[str, Term]]
    ) -> Iterator[Mapping[str, Term]]:
        """`values`, with each concrete class in turn for a class that they leave open."""
        lines = self.statement.declarations
        own = [line.symbol.name for line in lines if isinstance(line, Class)]
        if self.is_named and own and values.keys().isdisjoint(own):
            for members in classes[: limits.TRIED_GUESSES]:
                yield {**members, own[0]: members[""], **values}
        yield values

    def values_at(self, term: Term) -> dict[Symbol, Term]:
        """The author's values. They are read at the outcome and the bound names of `term`."""
        opened = in_order(term.symbols)
        found = {symbol: fitted(symbol, value, opened) for symbol, value in self.given.items()}
        return {symbol: value for symbol, value in found.items() if value is not None}

    @cached_property
    def formula(self) -> Term:
        return Meaning(self.statement).formula()

    @cached_property
    def marked(self) -> dict[Symbol, Symbol]:
        """Each symbol under a name that sorts by where it first occurs, the conclusion first."""
        symbols = occurring(*reversed(self.formula.args))
        return {s: s._replace(name=f"{MARK}{k:03}{s.name}") for k, s in enumerate(symbols)}

    @cached_property
    def claims(self) -> tuple[Term, ...]:
        """The conclusions. That their terms are defined is noise, but for limits and sets."""
        meaning = Meaning(self.statement)
        conclusions = meaning.statement.conclusions
        return tuple((meaning.true if is_quantified(c) else meaning.value)(c) for c in conclusions)

    def at(self, values: list[Term]) -> Proof:
        chosen = dict(zip(self.marked, values, strict=True))
        args = tuple(chosen[symbol] for symbol in parameters(self.formula))
        return Proof(self.rule, substitute(self.formula, chosen), args=args, label=self.name)

    def conclusion(self, cited: Proof, given: Sequence[Proof], part: slice = slice(None)) -> Proof:
        """What an instance says, under those of its hypotheses that are not `given`."""
        assumed, conclusion = cited.conclusion.args
        rest = both(*(h for h in assumed.args if all(h != proof.conclusion for proof in given)))
        bare = both(*self.claims[part])
        wanted = substitute(bare, dict(zip(parameters(self.formula), cited.args, strict=True)))
        return _essence(logic(implies(rest, conclusion), cited, *given), implies(rest, wanted))

    def as_stated(self) -> Proof:
        return self.at(list(map(as_function, self.marked)))

    def _pattern(self, term: Term) -> Term:
        return substitute(term, {old: as_function(new) for old, new in self.marked.items()})

    @cached_property
    def pattern(self) -> Term:
        return self._pattern(self.formula)

    @cached_property
    def hypotheses(self) -> tuple[Term, ...]:
        given = self.pattern.args[0].args
        return tuple(filterfalse(is_finiteness, given))

    @cached_property
    def relations(self) -> list[tuple[int, Term]]:
        """The relations of each conclusion. A variable that they hold for is one more symbol."""

        def opened(universal: Term) -> Term:
            domain, body = universal.args
            return apply(body, Symbol(f"{MARK}{universal.size}", element_sort(domain))())

        patterns = enumerate(map(self._pattern, self.claims))
        return [(k, found) for k, pattern in patterns for found in _relations(pattern, opened)]

    @cached_property
    def outlines(self) -> list[frozenset[tuple[str, str]]]:
        return list(map(outline_of, self._shapes))

    @cached_property
    def needs(self) -> list[frozenset[str]]:
        """For each side of a relation, what a goal must have for that side to occur in it."""
        sides = (side for relation in self._shapes for side in relation.args)
        return [own for side in sides if (own := features_of(side))]

    @cached_property
    def _shapes(self) -> list[Term]:
        """The operators of `relations`, at less cost."""
        return [
            found
            for claim in self.claims
            for found in _relations(claim, lambda f: f.args[1].args[0])
        ]

    @cached_property
    def setting(self) -> set[str]:
        """What the declarations ask of a goal's context."""
        found = {"vectors"} if self.statement.vectors else set()
        for line in self.statement.declarations:
            match line:
                case Class(_, True):
                    found.add("finite")
                case Random("iid") | Ghost():
                    found |= {"independent", "identical"}
                case Random("independent") | Signs():
                    found.add("independent")
        return found


@partial(remembered, most=1_000)
def of_theory(name: str) -> Theorem:
    """An axiom or a lemma."""
    theorem = Theorem(name, statements()[name].statement, is_named=True)
    theorem.rule = "theory"
    return theorem


@remembered
def is_quantified(term: Term) -> bool:
    """Whether a statement's term has more logic than for-alls around relations."""
    if term.op == "symbol" and term.data.sort == Sort.CONDITION:
        return True
    is_nested = term.op in ("not", "or", "implies", "indicator") and any(
        part.op == "forall" for part in term.args[: 1 if term.op == "implies" else None]
    )
    is_witness = term.op == "some" and term.args[0].op != "symbol"
    # That such a supremum has a value, for each of the outer names, is a fact with quantifiers.
    varies = term.op in ("sup", "inf") and term.args[0].op in ("reals", "interval") and term.loose
    is_own = is_nested or is_witness or bool(varies) or term.op in having(Trait.QUANTIFIES)
    return is_own or any(map(is_quantified, term.args))


def _relations(claim: Term, opened: Callable[[Term], Term]) -> Iterator[Term]:
    pending = [claim]
    for formula in pending:
        match formula:
            case Term("forall"):
                pending.append(opened(formula))
            case Term("implies", (_, consequence)):
                pending.append(consequence)
            case Term("and", parts):
                pending += parts
            case Term("le" | "lt" | "eq"):
                yield formula


# Reading a statement for citation is costly, and the library's are read for step after step.
prepared = remembered(Theorem, most=1_000)


@remembered
def outline_of(term: Term, outer: str = "") -> frozenset[tuple[str, str]]:
    """Each telling operator, alone and with the nearest one around it."""
    own = "exp" if term.op == "pow" and term.args[1].op != "number" else term.op
    own = "@" if term.op == "symbol" and is_evaluation(term.data) else own
    found = {("", own), (outer, own)} if own in _TELLING else set()
    return frozenset(found.union(*(outline_of(arg, own if found else outer) for arg in term.args)))


def features_of(term: Term) -> frozenset[str]:
    """The telling operators of a term. A symbolic power is an exp, and may hide a log."""
    found = {"@" if t.op == "symbol" and is_evaluation(t.data) else t.op for t in term.subterms()}
    found |= {"given" for t in term.subterms() if t.op == "E" and t.args[1:]}
    found |= {"exp" for t in term.subterms() if t.op == "pow" and t.args[1].op != "number"}
    return frozenset(found & _TELLING)


def _leaves(formula: Term) -> list[Term]:
    if formula.op not in CONNECTIVES or not formula.args:
        return [formula]
    return [leaf for part in formula.args for leaf in _leaves(part)]


def _essence(proof: Proof, wanted: Term) -> Proof:
    """`wanted`, from the same formula with definedness spelled out, which would only be noise."""
    formula = proof.conclusion
    if formula == wanted:
        return proof
    if wanted.op == "and":
        parts = [_essence(proof, part) for part in wanted.args]
        return logic(both(*(part.conclusion for part in parts)), *parts)
    options = formula.args if formula.op == "and" else (formula,)
    is_flat = wanted.op != "implies" and all(leaf.op != "forall" for leaf in _leaves(wanted))
    if wanted in options or is_flat:
        return logic(wanted, proof)
    alike = [part for part in options if part.op == wanted.op and part.args[0] == wanted.args[0]]
    inner = wanted
    while (inner := _leaves(inner)[-1]).op == "forall":
        inner = inner.args[1].args[0]
    alike = [part for part in alike if inner in part.subterms()]
    if wanted.op not in ("forall", "implies") or not alike:
        return proof
    part = logic(alike[-1], proof)
    if wanted.op == "implies":
        premise = wanted.args[0]
        return discharge(
            premise, _essence(logic(part.conclusion.args[1], part, assume(premise)), wanted.args[1])
        )
    domain, body = wanted.args
    x = Symbol(f"{body.hint}~0{wanted.size}", element_sort(domain))()
    special = instance(
        "specialize",
        part.conclusion,
        x,
        given=[part, assume(member(x, domain))][: 1 + (member(x, domain) != TRUE)],
    )
    return generalize(x, domain, _essence(special, apply(body, x)))
