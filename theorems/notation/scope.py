"""What each name of a block stands for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from theorems.notation.errors import Ambiguity, NotationError
from theorems.notation.syntax import Node
from theorems.notation.tokens import Token
from theorems.terms.binding import bind, substitute
from theorems.terms.classes import Members, enclosing
from theorems.terms.spelling import BUILT_IN, is_product
from theorems.terms.term import ONE, Sort, Symbol, Term, make

if TYPE_CHECKING:
    from theorems.notation.definitions import Definition

# A "member" is of an abstract class. The kind of a concrete class's member is that class.
Kind = Literal["real", "integer", "member", "vector", "set", "sequence"] | Members

_SORTS: dict[Kind, Sort] = {"integer": Sort.INTEGER, "vector": Sort.ELEMENT, "set": Sort.SET}


@dataclass(frozen=True)
class Local:
    """A bound name. Its symbol cannot be typed, so it differs from every free one."""

    symbol: Symbol
    kind: Kind
    is_parameter: bool = False


class ParameterKind(Exception):
    """A parameter of a `define` turned out to be an integer or a member: read the line again."""

    def __init__(self, local: Local, kind: Kind):
        self.local, self.kind = local, kind


@dataclass
class Scope:
    integers: set[str] = field(default_factory=set)
    reals: set[str] = field(default_factory=set)  # may also be declared integer, vector or function
    functions: set[str] = field(default_factory=set)
    vectors: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    predicates: set[str] = field(default_factory=set)  # declared by `condition`
    subclasses: set[Symbol] = field(default_factory=set)  # the bound sets that hold members
    sequences: set[str] = field(default_factory=set)  # the witnesses that are sequences
    witnessed: dict[str, Term] = field(default_factory=dict)  # the set of each name's last `exists`
    values: dict[Symbol, Term] = field(default_factory=dict)  # of each definition
    declared: dict[str, Token] = field(default_factory=dict)
    free: dict[str, tuple[Symbol, Token]] = field(default_factory=dict)
    ever_bound: set[str] = field(default_factory=set)
    bound_as_real: set[str] = field(default_factory=set)
    locals: dict[str, Local] = field(default_factory=dict)
    randoms: dict[str, tuple[Symbol, Term | None]] = field(default_factory=dict)
    classes: dict[str, bool] = field(default_factory=dict)  # whether each is finite
    concrete: dict[str, Members] = field(default_factory=dict)
    vector_points: dict[Term, list[int]] = field(default_factory=dict)  # by a class's `values`
    # The concrete class of a learner or a choice, or of a name where it was last bound.
    classes_of: dict[str, Members] = field(default_factory=dict)
    learners: dict[str, Term] = field(default_factory=dict)  # from any indices and the outcome
    indexed_classes: set[str] = field(default_factory=set)
    indexed_learners: dict[str, int] = field(default_factory=dict)  # how many indices each has
    defined: dict[str, tuple[Symbol, tuple[Kind, ...]]] = field(default_factory=dict)
    recurrences: set[Symbol] = field(default_factory=set)
    chosen: set[str] = field(default_factory=set)
    outcome: Symbol = field(default=Symbol("#outcome", Sort.OUTCOME))
    member_arity: int | None = None
    variables_made: int = 0
    mentions: dict[Symbol, frozenset[Symbol]] = field(default_factory=dict)  # of each definition
    mentioned: int = 0  # how many symbols the uses of definitions have brought in
    ambiguities: list[Ambiguity] = field(default_factory=list)
    # Each name that may have been meant to be random, and the mean that has it.
    averaged: dict[str, str] = field(default_factory=dict)
    needs: dict[Term, Term] = field(default_factory=dict)  # of each named law's parameters
    limited: set[Symbol] = field(default_factory=set)  # the numbers that `given` speaks of
    called: set[str] = field(default_factory=set)  # the names read as built-in functions
    derivatives: dict[str, Token] = field(default_factory=dict)  # the last x of a diff(t, x)
    has_infinity: bool = False  # whether the name oo has stood for it
    # The file's definitions, or why one cannot be used.
    definitions: Mapping[str, "Definition | str"] = field(default_factory=dict)
    conditions: dict[str, "Definition"] = field(default_factory=dict)  # named by `define`
    used: dict[str, "Definition"] = field(default_factory=dict)  # each after those that it uses
    borrowed: list[Token] = field(default_factory=list)  # the names that they bring in
    expansions: int = 0

    def definition_named(self, name: str) -> "Definition | None":
        """A name that the block declares or binds hides the file's."""
        if name in self.conditions and name not in self.locals:
            return self.conditions[name]
        found = None if name in self else self.definitions.get(name.removesuffix("#"))
        return None if isinstance(found, str) else found

    def holds_members(self, domain: Term) -> bool:
        """Whether a set is a class, or is made of members of one."""
        if domain.op == "symbol":
            return domain.data.name in self.classes or domain.data in self.subclasses
        is_part = domain.op in ("trace", "filter", "union", "intersection", "subsets")
        return is_part and self.holds_members(domain.args[0])

    @property
    def has_classes(self) -> bool:
        return bool(self.classes or self.concrete)

    def concrete_class_of(self, domain: Term) -> Members | None:
        """The concrete class that a set is, or is a part of."""
        whole = enclosing(domain)
        return self.concrete.get(whole.data.name) if whole.op == "symbol" else None

    def likely_class(self, name: str, arity: int | None = None) -> Kind:
        """Of a parameter that is used as a member. Each use of its `define` is checked."""
        fitting = [members for members in self.concrete.values() if arity in (None, members.arity)]
        if self.classes_of.get(name) in fitting:
            return self.classes_of[name]
        is_abstract = self.classes and (arity is None or self.member_arity in (None, arity))
        return fitting[-1] if fitting and not is_abstract else "member"

    def note_class(self, name: str, kind: Kind | None) -> None:
        self.classes_of.pop(name, None)
        if isinstance(kind, Members):
            self.classes_of[name] = kind

    def unfolded_in(self, variable: Symbol, term: Term) -> Term:
        """`term` with those definitions written out that depend on `variable`."""
        for symbol, value in reversed(self.values.items()):
            if variable in self.mentions[symbol]:
                term = substitute(term, {symbol: value})
        return term

    def new_variable(self, sort: Sort) -> Symbol:
        self.variables_made += 1
        return Symbol(f"#{self.variables_made}", sort)

    def refuse_built_in(self, token: Token) -> None:
        if token.text in BUILT_IN:
            raise token.error(f"{token.text} is built in: choose another name")

    def __contains__(self, name: object) -> bool:
        """Whether the block has given `name` a meaning of its own."""
        return name in self.declared or name in self.reals or name in self.locals

    def declare_real(self, token: Token) -> None:
        self._refuse_new_meaning(token)
        name = token.text
        if name in self.declared and name not in self.integers | self.functions | self.vectors:
            raise self._declared_twice(token)
        self.reals.add(name)

    def _refuse_new_meaning(self, token: Token) -> None:
        self.refuse_built_in(token)
        if token.text in self.used:
            raise token.error(
                f"{token.text} stands for its definition above: declare it before its first use"
            )
        if token.text in self.called:
            raise token.error(f"{token.text} is built in above: declare it before its first use")
        if token.text == "oo" and self.has_infinity:
            raise token.error("oo stands for infinity above: declare it before its first use")

    def _declared_twice(self, token: Token) -> NotationError:
        line = self.declared[token.text].line
        return token.error(f"{token.text} is already declared on line {line}: keep one, or rename")

    def declare(self, token: Token, may_be_real: bool = False) -> None:
        self._refuse_new_meaning(token)
        name = token.text
        if name in self.reals and not may_be_real:
            raise token.error(f"{name} is already declared `real`: keep one, or rename")
        if name in self.vectors:
            raise token.error(
                f"{name} is already declared a vector: for a function write `vector function"
                f" {name}`, and for a random vector apply one to a random point, as in Phi(X)"
            )
        if name in self.declared:
            raise self._declared_twice(token)
        if name in self.free:
            line = self.free[name][1].line
            raise token.error(f"{name} is used on line {line}: declare it before its first use")
        self.declared[name] = token

    def use(self, token: Token, symbol: Symbol) -> Symbol:
        """Record a free name, which keeps one shape throughout the block."""
        name = token.text
        if name in self.ever_bound:
            raise token.error(f"{name} is both free and bound in this block: rename one of the two")
        known, first = self.free.setdefault(name, (symbol, token))
        if known != symbol:
            raise token.error(
                f"{name} is {_shape(symbol)} here and {_shape(known)} on line {first.line}:"
                " make them agree, or rename one"
            )
        return symbol

    def kind_of(self, name: str) -> Kind:
        """What a bare bound name or a parameter ranges over."""
        is_vector = name in self.vectors and name not in self.functions
        return "integer" if name in self.integers else "vector" if is_vector else "real"

    def may_bind(self, name: str) -> bool:
        """Whether the declaration of a name only gives its kind."""
        return self.kind_of(name) != "real"

    def is_infinity(self, node: Node) -> bool:
        name = node.token.text
        found = node.kind == "name" and name in ("oo", "∞") and name not in self
        self.has_infinity |= found and name == "oo"
        return found

    @contextmanager
    def binding(
        self, token: Token, kind: Kind, is_parameter: bool = False, may_hide: bool = False
    ) -> Iterator[Symbol]:
        self.refuse_built_in(token)
        name = token.text
        if not (is_parameter or may_hide):
            if name in self.free or (name in self.declared and not self.may_bind(name)):
                raise token.error(
                    f"{name} is both free and bound in this block: rename one of the two"
                )
            if name in self.locals:
                raise token.error(f"{name} is already bound here: give the inner one another name")
            self.ever_bound.add(name)
            self.note_class(name, kind)
            if kind == "real":
                self.bound_as_real.add(name)
        symbol = self.new_variable(_SORTS.get(kind, Sort.REAL))
        self.subclasses.update([symbol] * (kind == "set" and is_parameter and bool(self.classes)))
        outside = self.locals
        self.locals = {**outside, name: Local(symbol, kind, is_parameter)}
        try:
            yield symbol
        finally:
            self.locals = outside

    @contextmanager
    def new_outcome(self) -> Iterator[Symbol]:
        outside, self.outcome = self.outcome, self.new_variable(Sort.OUTCOME)
        try:
            yield self.outcome
        finally:
            self.outcome = outside

    def vector(self, token: Token) -> Term:
        """All the values of a random name at the current outcome."""
        if token.text not in self.randoms:
            raise token.error(
                f"{token.text} is not a random variable: declare `random {token.text}`"
            )
        if token.text in self.locals:
            raise token.error(
                f"{token.text} is a parameter here, which stands for a value and not for a random"
                " variable: write the term out for each variable, or rename the parameter"
            )
        symbol, indices = self.randoms[token.text]
        if indices is None:
            return self.single(symbol(self.outcome()))
        index = self.new_variable(Sort.INTEGER)
        return make("vector", indices, bind(index, symbol(index(), self.outcome()), "i"))

    def single(self, value: Term) -> Term:
        return make("vector", make("range", ONE, ONE), Term("lambda", (value,), None, "i"))

    def refuse_run_together(self) -> None:
        """`2ab` beside `a` and `b` is far more often a product than a third name."""
        numbers = {name for name, (symbol, _) in self.free.items() if not symbol.arguments}
        letters = numbers | {name for name, (_, indices) in self.randoms.items() if indices is None}
        for name in sorted(numbers - set(self.declared) - self.reals):
            if is_product(name, letters):
                raise self.free[name][1].error(
                    f"{name} has two readings: write {'*'.join(name)} for the product,"
                    f" or {name[0]}_{name[1:]} for a name of its own"
                )


def _shape(symbol: Symbol) -> str:
    count = len(symbol.arguments)
    if not count:
        return "a number"
    if symbol.arguments[0] == Sort.INTEGER:
        return "a sequence" if count == 1 else f"an array with {count} indices"
    return f"a function of {count} argument{'s' * (count > 1)}"
