"""Statements, and the blocks of steps that derive them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from theorems.terms.binding import substitute
from theorems.terms.classes import Members, evaluation_of
from theorems.terms.term import Symbol, Term

NameKind = Literal["integer", "function", "vector", "vector function", "set", "condition"]


@dataclass(frozen=True)
class Variables:
    """Names drawn together: `X`, `(X, Y)`, or one such draw for each index, as `(X, Y)[1..n]`."""

    symbols: tuple[Symbol, ...]
    indices: Term | None = None


@dataclass(frozen=True)
class Random:
    """`random` says nothing of the law; `independent` and `iid` speak of all the line's draws."""

    law: Literal["random", "independent", "iid"]
    groups: tuple[Variables, ...]


@dataclass(frozen=True)
class Ghost:
    """A copy of an iid sample, independent of all that is declared above."""

    copy: Variables
    original: Variables


@dataclass(frozen=True)
class Signs:
    """Fair signs, independent of each other and of all that is declared above."""

    group: Variables


@dataclass(frozen=True)
class Names:
    """The kind of some names. Only this line tells a vector's symbol from a number's."""

    kind: NameKind
    names: tuple[str, ...]

    @property
    def are_vectors(self) -> bool:
        return self.kind.startswith("vector")


@dataclass(frozen=True)
class Class:
    """A nonempty set of functions, or one such set for each index."""

    symbol: Symbol
    finite: bool
    indices: Term | None = None


@dataclass(frozen=True)
class ConcreteClass:
    """`class F = {z -> t for a}`. F stands for its parameters, and `@F` for `members.values`."""

    symbol: Symbol
    members: Members


@dataclass(frozen=True)
class Learner:
    """Any function into `domain`. Its symbol takes one vector for each of the `sources`."""

    symbol: Symbol
    domain: Term
    sources: tuple[Symbol, ...]


@dataclass(frozen=True)
class Learners:
    """A learner for each index, as in `learner h[n] in G[n] from Z[1..n] for n in 1..oo`.

    Its symbol takes the indices, then a vector for each source. `picks` says that its value is in
    its class, for all indices and then for all outcomes.
    """

    symbol: Symbol
    picks: Term


@dataclass(frozen=True)
class Define:
    """`value` has a lambda for each argument of the symbol, the outcome included."""

    symbol: Symbol
    value: Term


@dataclass(frozen=True)
class Choose(Define):
    """A member with a property: `value` is a `some` term, under the outcome's lambda if random."""

    sources: tuple[Symbol, ...]
    when: Term | None  # under the outcome's lambda


@dataclass(frozen=True)
class Recurrence(Define):
    """A `sequence` line: `value` is a `recurrence`, under the index's and any outcome's lambda."""


Declaration = Random | Ghost | Signs | Names | Class | ConcreteClass | Learner | Learners | Define


@dataclass(frozen=True)
class Statement:
    """Wherever the hypotheses are defined and true, so is each conclusion.

    It takes the means that it writes to be finite. A step takes `finite_means`, those of the
    statement that it derives, and claims that its other means are finite too.
    """

    declarations: tuple[Declaration, ...]
    hypotheses: tuple[Term, ...]
    conclusions: tuple[Term, ...]
    finite_means: tuple[Term, ...] | None = None

    @cached_property
    def definitions(self) -> dict[Symbol, Term]:
        """The value of each defined name, with earlier definitions unfolded."""
        lines = (line for line in self.declarations if isinstance(line, Define))
        return {line.symbol: self._meanings[line.symbol] for line in lines}

    @cached_property
    def _meanings(self) -> dict[Symbol, Term]:
        values: dict[Symbol, Term] = {}
        for line in self.declarations:
            if isinstance(line, Define):
                values[line.symbol] = substitute(line.value, values)
            elif isinstance(line, ConcreteClass):
                names = line.symbol, evaluation_of(line.symbol, line.members.arity)
                values |= zip(names, [substitute(t, values) for t in line.members], strict=True)
        return values

    @cached_property
    def vectors(self) -> frozenset[str]:
        """The declared names whose values are vectors."""
        lines = (line for line in self.declarations if isinstance(line, Names))
        return frozenset(name for line in lines if line.are_vectors for name in line.names)

    def names_of(self, kind: NameKind) -> frozenset[str]:
        lines = (line for line in self.declarations if isinstance(line, Names))
        return frozenset(name for line in lines if line.kind == kind for name in line.names)

    def unfold(self, term: Term) -> Term:
        return substitute(term, self._meanings)

    @cached_property
    def unfolded(self) -> Statement:
        """The same statement with no `define`, `choose` or concrete class."""
        if not self._meanings:
            return self
        return Statement(
            tuple(self._unfolded_lines()),
            tuple(map(self.unfold, self.hypotheses)),
            tuple(map(self.unfold, self.conclusions)),
            self.finite_means,
        )

    def _unfolded_lines(self) -> Iterator[Declaration]:
        for line in self.declarations:
            if isinstance(line, Learner):
                yield replace(line, domain=self.unfold(line.domain))
            elif isinstance(line, Learners):
                yield replace(line, picks=self.unfold(line.picks))
            elif not isinstance(line, Define | ConcreteClass):
                yield line

    def groups(self) -> Iterator[Variables]:
        """Every group of random variables, in the order declared."""
        for line in self.declarations:
            match line:
                case Random(_, groups):
                    yield from groups
                case Ghost(group, _) | Signs(group):
                    yield group

    def sequences_of_classes(self) -> Iterator[tuple[Symbol, Term]]:
        for line in self.declarations:
            if isinstance(line, Class) and line.indices is not None:
                yield line.symbol, line.indices

    @cached_property
    def has_sequences(self) -> bool:
        """Whether it declares an infinite sample, or classes or learners with indices."""
        is_endless = any(g.indices is not None and g.indices.op != "range" for g in self.groups())
        learns = any(isinstance(line, Learners) for line in self.declarations)
        return is_endless or learns or any(self.sequences_of_classes())

    @cached_property
    def symbols(self) -> frozenset[Symbol]:
        """What a world must give a value to: the free symbols, and the declared random ones."""
        plain = self.unfolded
        found = {symbol for group in self.groups() for symbol in group.symbols}
        terms = [*plain.hypotheses, *plain.conclusions]
        terms += [group.indices for group in self.groups() if group.indices is not None]
        terms += [line.domain for line in plain.declarations if isinstance(line, Learner)]
        terms += [line.picks for line in plain.declarations if isinstance(line, Learners)]
        terms += [indices for _, indices in self.sequences_of_classes()]
        return frozenset(found.union(*[term.symbols for term in terms]))

    def concluding(self, *conclusions: Term) -> Statement:
        return replace(self, conclusions=conclusions)


@dataclass(frozen=True)
class Cite:
    """`by NAME with a := t`. Each value is for the cited result's symbol of that name.

    As a `Define`'s, a value has a lambda for each parameter, then one for the outcome if it is
    random. It may mention the statement's defined names. Before those, it has a lambda with the
    hint `i~` for each name i that it mentions and that the step binds.
    """

    name: str
    values: tuple[tuple[str, Term], ...] = ()


@dataclass(frozen=True)
class Induction:
    """`by induction n generalizing d`"""

    variable: Symbol
    generalizing: tuple[Symbol, ...] = ()


@dataclass(frozen=True)
class Cases:
    """`by cases x <= 0`"""

    condition: Term


@dataclass(frozen=True)
class Taking:
    """`by taking x := t`: values, as a `Cite`'s, for the names that quantifiers bind."""

    values: tuple[tuple[str, Term], ...]


Hint = Cite | Induction | Cases | Taking


@dataclass(frozen=True)
class Step:
    """One link of a chain, one relation of `show`, or what a `choose` must deliver."""

    line: int
    statement: Statement
    hints: tuple[Hint, ...] = ()
    column: int = 1


@dataclass(frozen=True)
class Chain:
    """The steps of one `claim`, `choose` or `show`, and the relation between a chain's ends."""

    steps: tuple[Step, ...]
    ends: Statement
    is_cumulative: bool = False  # each step may use those before it


@dataclass(frozen=True)
class Block:
    """A statement and its derivation. The last chain's `ends` is the statement."""

    name: str
    line: int
    chains: tuple[Chain, ...]
    source: str
    added: tuple[str, ...] = ()  # the lines of `source` that a reader of LaTeX supplied
    # The text to read it from alone, if that is not `source`: with the definitions that it uses.
    rewritten: str = field(default="", compare=False)
    metadata: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)  # on how it was read
    file: str = field(default="", compare=False)  # of an imported block
    # For each imported result that it names, the blocks of that file down to the result.
    imported: Mapping[str, Sequence[Any]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def standalone(self) -> str:
        return self.rewritten or self.source

    @property
    def statement(self) -> Statement:
        return self.chains[-1].ends

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for chain in self.chains for step in chain.steps)
