"""A statement as one formula of the kernel's total logic, with definedness spelled out."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec

from theorems.kernel.sorts import operator_of
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import (
    PRIVATE,
    both,
    either,
    eq,
    every,
    finite,
    function,
    implies,
    le,
    member,
    no,
    nonempty,
    over,
    variable,
)
from theorems.terms.statement import (
    Class,
    Ghost,
    Learner,
    Learners,
    Random,
    Signs,
    Statement,
    Variables,
)
from theorems.terms.term import (
    CONNECTIVES,
    FORMS,
    ONE,
    OUTCOMES,
    REALS,
    TRUE,
    Sort,
    Symbol,
    Term,
    element_sort,
    is_finiteness,
    make,
)
from theorems.theories.analysis import filters
from theorems.theories.probability.means import finite_means, integrable, means_in
from theorems.theories.recurrences.meaning import Recurrences

_SINGLE = make("range", ONE, ONE)
Arguments = ParamSpec("Arguments")
Walk = Callable[Concatenate["Meaning", Arguments], Term]


def _once(walk: Walk[Arguments]) -> Walk[Arguments]:
    """The walks call each other on the same parts, which would double the work at each level."""

    @wraps(walk)
    def remembered(self: "Meaning", /, *args: Arguments.args, **named: Arguments.kwargs) -> Term:
        key = walk, *args
        if key not in self.walked:
            self.walked[key] = walk(self, *args, **named)
        return self.walked[key]

    return remembered


class Meaning:
    """`value`, `defined`, `true` and `false` take the unfolded terms of one statement."""

    def __init__(self, statement: Statement):
        self.statement = statement.unfolded
        self.indices = {s: group.indices for group in statement.groups() for s in group.symbols}
        self.indices |= statement.sequences_of_classes()
        self.picks = {d.symbol: d.picks for d in statement.declarations if isinstance(d, Learners)}
        self.recurrences = Recurrences(statement.definitions)
        self.ranges: dict[Term, Term] = {}  # the domain of each variable that has been opened
        self.variables: dict[tuple[Term, Term], Term] = {}
        self.walked: dict[tuple[object, ...], Term] = {}

    def formula(self) -> Term:
        return make("implies", Term("and", self.hypotheses()), self.conclusion())

    def conclusion(self) -> Term:
        return both(*(self.shown(c, self.finite) for c in self.means_to_show()), self.claim())

    def claim(self) -> Term:
        return both(*(self.shown(c, self.true) for c in self.statement.conclusions))

    def shown(self, condition: Term, read: Callable[[Term], Term]) -> Term:
        """A conclusion that a conditional mean is finite may fail on a null set."""
        match condition:
            case Term("forall", (Term("outcomes"), body)) if is_finiteness(body.args[0]):
                return either(read(condition), le(make("E", self.fails(body, read)), 0))
        return read(condition)

    def fails(self, body: Term, read: Callable[[Term], Term]) -> Term:
        return self.under(OUTCOMES, body, lambda t: make("indicator", no(read(t))))

    def means_to_show(self) -> list[Term]:
        """Those of the conclusions that are not taken to be finite."""
        granted = finite_means(self.statement)
        return [c for c in means_in(*self.statement.conclusions) if c not in granted]

    def hypotheses(self) -> tuple[Term, ...]:
        granted = map(self.finite, finite_means(self.statement))
        assumed = both(*self.declared(), *map(self.true, self.statement.hypotheses), *granted)
        return assumed.args if assumed.op == "and" else (assumed,)

    def finite(self, condition: Term) -> Term:
        """One of the conditions of `means_in`. It does not say that the body is defined."""
        match condition:
            case Term("forall", (Term("outcomes"), body)):
                surely = self.for_all(OUTCOMES, body, self.finite)
                return self.almost_surely(surely, body, self.finite)
            case Term("forall", (domain, body)):
                return self.for_all(domain, body, self.finite)
            case Term("implies", (premise, rest)):
                return implies(self.true(premise), self.finite(rest))
        mean = condition.args[0]
        return both(*(integrable(self.value(t)) for t in (Term("E", mean.args), mean)))

    def under(self, domain: Term, body: Term, read: Callable[[Term], Term]) -> Term:
        x = self.variables.setdefault((domain, body), variable(element_sort(domain)))
        self.ranges[x] = domain
        return bind(x.data, read(apply(body, x)), body.hint or "x")

    def for_all(self, domain: Term, body: Term, read: Callable[[Term], Term]) -> Term:
        inside = self.under(domain, body, read)
        return TRUE if inside.args[0] == TRUE else make("forall", self.value(domain), inside)

    @_once
    def value(self, term: Term) -> Term:
        """What `term` denotes wherever it is defined."""
        if term.op in FORMS:
            return self.by_parts(term)
        return operator_of(term).meaning(self, term)

    def by_parts(self, term: Term) -> Term:
        return term.with_args(tuple(map(self.value, term.args)))

    @_once
    def defined(self, term: Term) -> Term:
        """The condition under which `term` has a value."""
        if term.op == "symbol":
            return both(*map(self.defined, term.args), self.is_indexed(term))
        return TRUE if term.op in FORMS else operator_of(term).defined(self, term)

    def almost_surely(
        self, surely: Term, body: Term, read: Callable[[Term], Term], *given: Term
    ) -> Term:
        """That `read(body)` holds almost surely, given what says that it holds at every outcome.

        Countably many null sets can be left out of the space, but not one for each real number.
        """
        fails = self.fails(body, read)
        opened = (symbol for symbol in fails.symbols if symbol.name.startswith(PRIVATE))
        if fails.args[0].loose and any(symbol.sort != Sort.INTEGER for symbol in opened):
            return either(surely, le(make("E", fails, *given), 0))
        return surely

    def is_total(self, condition: Term) -> bool:
        if condition.op == "forall":
            domain, body = condition.args
            inside = self.under(domain, body, lambda t: TRUE if self.is_total(t) else t)
            return self.defined(domain) == TRUE and inside.args[0] == TRUE
        if condition.op in CONNECTIVES:
            return all(map(self.is_total, condition.args))
        return self.defined(condition) == TRUE

    def is_finite(self, domain: Term) -> Term:
        return TRUE if domain.op == "range" else finite(self.value(domain))

    def is_indexed(self, read: Term) -> Term:
        """That a sample, or a sequence of classes or of learners, is read at its indices."""
        if (picks := self.picks.get(read.data)) is not None:
            conditions = []
            for index in read.args[: read.data.arguments.count(Sort.INTEGER)]:
                conditions.append(self.is_among(index, picks.args[0]))
                picks = apply(picks.args[1], index)
            return both(*conditions)
        indices = self.indices.get(read.data)
        return TRUE if indices is None else self.is_among(read.args[0], indices)

    def is_among(self, index: Term, indices: Term) -> Term:
        own = self.ranges.get(index, REALS)
        first = own.args[0] if own.op == "range" else index
        if own == indices or indices == make("onward", first):
            return TRUE
        return member(self.value(index), self.value(indices))

    def true(self, condition: Term) -> Term:
        return self.has_truth(condition, True)

    def false(self, condition: Term) -> Term:
        return self.has_truth(condition, False)

    @_once
    def has_truth(self, condition: Term, truth: bool) -> Term:
        """That `condition` is defined and has the given truth value, in strong Kleene logic."""
        match condition:
            case Term("and" | "or", parts):
                join = both if (condition.op == "and") == truth else either
                return join(*(self.has_truth(part, truth) for part in parts))
            case Term("not", (part,)):
                return self.has_truth(part, not truth)
            case Term("implies", (premise, consequence)):
                holds, follows = self.true(premise), self.has_truth(consequence, truth)
                return implies(holds, follows) if truth else both(holds, follows)
            case Term("forall", (domain, body)) if truth:
                return both(self.defined(domain), self.for_all(domain, body, self.true))
            case Term("forall", (domain, body)):
                never = self.for_all(domain, body, lambda t: no(self.false(t)))
                return both(self.defined(domain), no(never))
            case Term("eventually") if truth:
                return filters.eventually(self, condition, self.true)
            case Term("eventually"):
                return filters.often(self, condition, self.false)
        value = self.value(condition)
        return both(self.defined(condition), value if truth else no(value))

    def declared(self) -> list[Term]:
        """What the declarations assume."""
        facts: list[Term] = []
        above: list[Variables] = []
        independent: list[tuple[Variables, ...]] = []
        for line in self.statement.declarations:
            match line:
                case Class(symbol, is_finite, None):
                    facts.append(_is_class(symbol, is_finite))
                case Class(symbol, is_finite, Term() as indices):
                    facts.append(every(indices, partial(_is_class, symbol, is_finite), "j"))
                case Learners(_, picks):
                    facts.append(self.true(picks))
                case Learner():
                    facts.append(self.learns(line))
                case Random(law, groups):
                    independent += [groups] * (law != "random")
                    facts += [_draws("identical", groups)] * (law == "iid")
                    facts += [self.defined(g.indices) for g in groups if g.indices is not None]
                    above += groups
                case Ghost(group, _) | Signs(group):
                    independent += [(*groups, group) for groups in independent]
                    facts.append(_draws("independent", (group,), together=tuple(above)))
                    if isinstance(line, Ghost):
                        facts.append(_draws("identical", (line.original, group)))
                        independent.append((line.original, group))
                    else:
                        facts += _fair(group)
                    above.append(group)
        facts += [_draws("independent", groups) for groups in independent]
        return facts + self.recurrences.equations(self)

    def learns(self, line: Learner) -> Term:
        def picks(outcome: Term) -> Term:
            sources = (_vector(s, self.indices[s], outcome) for s in line.sources)
            return self.value(make("in", line.symbol(*sources), line.domain))

        return every(OUTCOMES, picks, "ω")


def _is_class(symbol: Symbol, is_finite: bool, *index: Term) -> Term:
    return both(nonempty(symbol(*index)), finite(symbol(*index)) if is_finite else TRUE)


def _at(symbol: Symbol, index: Term, outcome: Term) -> Term:
    return symbol(index, outcome) if len(symbol.arguments) == 2 else symbol(outcome)


def _vector(symbol: Symbol, indices: Term | None, outcome: Term) -> Term:
    return over(
        "vector", _SINGLE if indices is None else indices, lambda i: _at(symbol, i, outcome), "i"
    )


def _draws(op: str, groups: tuple[Variables, ...], together: tuple[Variables, ...] = ()) -> Term:
    """A law of the draws of `groups`, and of one more draw that holds all of `together`."""

    def draws(outcome: Term) -> Term:
        def each(group: Variables) -> Term:
            indices = _SINGLE if group.indices is None else group.indices
            return over("vector", indices, lambda i: draw(group, i), "i")

        def draw(group: Variables, i: Term) -> Term:
            return make("tuple", *(_at(symbol, i, outcome) for symbol in group.symbols))

        rest = [_vector(s, group.indices, outcome) for group in together for s in group.symbols]
        whole_draw = [over("vector", _SINGLE, lambda _: make("tuple", *rest))] if rest else []
        return make("tuple", *map(each, groups), *whole_draw)

    return make(op, function(Sort.OUTCOME, draws, "ω"))


def _fair(signs: Variables) -> list[Term]:
    def for_each(body: Callable[[Callable[[Term], Term]], Term]) -> Term:
        def at(i: Term) -> Term:
            return body(lambda outcome: _at(signs.symbols[0], i, outcome))

        return at(ONE) if signs.indices is None else every(signs.indices, at, "i")

    return [
        for_each(lambda s: every(OUTCOMES, lambda w: either(eq(s(w), 1), eq(s(w), -1)), "ω")),
        for_each(lambda s: eq(make("E", function(Sort.OUTCOME, s, "ω")), 0)),
    ]
