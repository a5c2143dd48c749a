"""A statement about infinite sequences as one about their first terms, which a world can give.

Each world of the second extends to one of the first, in which every hypothesis and conclusion has
the same truth value:

- an iid sample goes on with fresh draws. If the statement reads it without end, as a limit of
  averages does, its law must have one atom;
- any other random sequence repeats its second term, or in that same case its first;
- a sequence of classes repeats one class, and one of learners repeats a rule of the first draw.

What does not then become constant, such as the limit of a formula in n, stays undecided.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial, reduce
from math import inf

from theorems.terms.binding import apply, bind, transform
from theorems.terms.formulas import contains, eq, every, le, variable
from theorems.terms.functions import is_integer
from theorems.terms.operators import operators
from theorems.terms.statement import (
    Class,
    Declaration,
    Ghost,
    Learner,
    Learners,
    Random,
    Signs,
    Statement,
    Variables,
)
from theorems.terms.term import (
    FALSE,
    INTEGERS,
    ONE,
    OUTCOMES,
    REALS,
    Sort,
    Symbol,
    Term,
    element_sort,
    is_sample,
    make,
    number,
)
from theorems.theories.analysis.filters import UPWARD
from theorems.theories.probability import AVERAGES
from theorems.theories.probability.convergence import convergence

_UNROLLED = 4  # the most terms that are split off the start of a for-all or a series


class _NoWorld(Exception):
    """This way of continuing a world does not settle the statement."""


def _is_endless(group: Variables) -> bool:
    return group.indices is not None and group.indices.op != "range"


def _start(group: Variables) -> int:
    (first,) = (group.indices.args if group.indices is not None else ()) or (ONE,)
    if first.op != "number":
        raise _NoWorld
    return int(first.data)


def _repeats(symbol: Symbol, start: int, outcome: Term) -> Term:
    return eq(symbol(number(start), outcome), symbol(number(start + 1), outcome))


class _Prefix:
    def __init__(self, statement: Statement, is_constant: bool):
        self.statement, self.is_constant = statement, is_constant
        lines = statement.declarations
        laws = [d for d in lines if isinstance(d, Random) and any(map(_is_endless, d.groups))]
        self.groups = {s: g for d in laws for g in d.groups if _is_endless(g) for s in g.symbols}
        self.repeating = {s for d in laws if d.law == "random" for g in d.groups for s in g.symbols}
        self.drawn = self.groups.keys() - self.repeating
        self.classes = dict(statement.sequences_of_classes())
        self.learners = {d.symbol: d for d in lines if isinstance(d, Learners)}
        self.ranges: dict[Term, Term | None] = {}  # of each variable; None if it tends to oo
        self.ends: list[Term] = []  # the last draw that is read is the largest of these
        self.assumed: list[Term] = []
        starts = {_start(self.groups[s]) for s in self.drawn}
        if len(starts) > 1 or (not is_constant and sum(d.law != "random" for d in laws) > 1):
            raise _NoWorld

    def least(self, index: Term) -> float:
        """A lower bound. Toward a limit only the large values of its variable matter."""
        match index:
            case Term("number") | Term("neg", (Term("number"),)):
                return float(index.data if index.op == "number" else -index.args[0].data)
            case Term("add", parts):
                bounds = [*map(self.least, parts)]
                return -inf if -inf in bounds else sum(bounds)
            case Term("mul", (Term("number", _, factor), other)) if factor > 0:
                return float(factor) * self.least(other)
        domain = self.ranges.get(index, REALS)
        if domain is None:
            return inf
        return self.least(domain.args[0]) if domain.op in ("range", "onward") else -inf

    def is_closed(self, term: Term) -> bool:
        return not any(s() in self.ranges for s in term.symbols if not s.arguments)

    def largest(self, index: Term) -> Term:
        """An upper bound without variables."""
        if self.is_closed(index):
            return index
        if index.op == "add":
            return make("add", *map(self.largest, index.args))
        if (domain := self.ranges.get(index)) is None or domain.op != "range":
            raise _NoWorld
        return self.largest(domain.args[1])

    def require_in(self, index: Term, indices: Term) -> None:
        """By its range, or else by one more hypothesis, which only leaves out some worlds."""
        first = indices.args[0] if indices.op == "onward" else None
        is_late = first is not None and first.op == "number" and self.least(index) >= first.data
        if is_late or indices in (INTEGERS, self.ranges.get(index)):
            return
        is_entry = index.op == "symbol" and index.data.arguments == (Sort.INTEGER,)
        if not self.is_closed(indices) or not (is_entry or self.is_closed(index)):
            raise _NoWorld
        if is_entry:
            self.assumed.append(every(INTEGERS, lambda i: contains(indices, index.data(i)), "i"))
        else:
            self.assumed.append(contains(indices, index))

    def read(self, term: Term) -> Term:
        group, (index, outcome) = self.groups[term.data], term.args
        index, start = self.walk(index), _start(group)
        if term.data in self.drawn and not self.is_constant:
            if group.indices == INTEGERS and self.least(index) < start:
                raise _NoWorld
            self.ends.append(self.largest(index))
            return term.with_args((index, outcome))
        last = start + (not self.is_constant)
        if not self.is_constant and self.least(index) < last:
            self.largest(index)  # which fails if both terms are read without end
        kept = number(last) if self.least(index) >= last else make("min", index, last)
        is_early = group.indices == INTEGERS and self.least(index) < start
        return term.with_args((make("max", kept, start) if is_early else kept, outcome))

    def at_first_draw(self, body: Term, outcome: Term) -> Term | None:
        """If the outcome is read at one draw of the iid sample, the body has its law at any."""
        reads = {
            part
            for part in body.subterms()
            if part.op == "symbol" and part.data in self.drawn and part.args[1] == outcome
        }
        if len({read.args[0] for read in reads}) != 1:
            return None
        index, start = (read := next(iter(reads))).args[0], _start(self.groups[read.data])
        without = transform(body, lambda part, _: ONE if part in reads else None)
        if index.loose or outcome.data in without.symbols | index.symbols:
            return None
        if self.least(index) < start or any(s.is_random for s in index.symbols):
            return None
        return transform(
            body, lambda part, _: part.data(number(start), outcome) if part in reads else None
        )

    def surely(self, condition: Term, outcome: Term) -> Term:
        """What holds at every outcome."""
        if condition.op == "and":
            return condition.with_args(tuple(self.surely(c, outcome) for c in condition.args))
        if condition.op == "forall" and outcome.data not in condition.args[0].symbols:
            domain, body = condition.args
            x = self.opened(domain)
            inside = self.surely(apply(body, x), outcome)
            return make("forall", domain, bind(x.data, inside, body.hint))
        moved = self.at_first_draw(condition, outcome)
        return condition if moved is None else moved

    def opened(self, domain: Term, is_far: bool = False) -> Term:
        x = variable(element_sort(domain))
        self.ranges[x] = None if is_far else domain
        return x

    def averaged(self, term: Term) -> Term:
        w = self.opened(OUTCOMES)
        body = apply(term.args[0], w)
        late = body.args[0] if body.op == "not" else body
        if term.op == "P" and late.op == "eventually" and late.args[::2] == (INTEGERS, UPWARD):
            n = self.opened(INTEGERS, is_far=True)
            event = apply(late.args[1], n)
            each = self.at_first_draw(event, w) if n.data in event.symbols else None
            chance = None if each is None else make("P", bind(w.data, each, "ω"))
            if chance is not None and self.is_closed(chance):
                # What has a positive probability at each independent draw happens again and again.
                self.assumed.append(le(0, self.walk(chance)))
                sure = make("indicator", eq(self.walk(chance), 1))
                return sure if late is body else 1 - sure
        moved = self.at_first_draw(body, w)
        return make(term.op, bind(w.data, self.walk(body if moved is None else moved), "ω"))

    def converging(self, gap: Term) -> Term | None:
        """A sequence with one law converges, in either mode, only if it is its limit."""
        n, w = self.opened(INTEGERS, is_far=True), self.opened(OUTCOMES)
        body = apply(gap, n, w)
        moved = self.at_first_draw(body, w)
        size = self.walk(body if moved is None else moved)
        is_zero = eq(make("P", bind(w.data, eq(size, 0), "ω")), 1)
        return None if n.data in size.symbols else is_zero

    def learned(self, term: Term) -> Term:
        line, count = self.learners[term.data], term.data.arguments.count(Sort.INTEGER)
        picks, vectors = line.picks, []
        for index in term.args[:count]:
            self.require_in(index, picks.args[0])
            picks = apply(picks.args[1], index)
        for vector in term.args[count:]:
            indices, entry = vector.args
            group = self.groups.get(entry.args[0].data)
            if is_sample(vector):
                if group is None or entry.args[0].data in self.repeating:
                    raise _NoWorld
                first = number(_start(group))
                if indices.op not in ("range", "onward") or indices.args[0] != first:
                    raise _NoWorld
                for end in indices.args[1:]:
                    self.require_in(end, make("onward", first))
                indices = make("range", first, first)
            vectors.append(make("vector", indices, entry))
        return Symbol(term.data.name, Sort.REAL, (Sort.VECTOR,) * len(vectors))(*vectors)

    def walk(self, term: Term) -> Term:
        match term:
            case Term("symbol", _, symbol) if symbol in self.groups:
                return self.read(term)
            case Term("symbol", _, symbol) if symbol in self.learners:
                return self.learned(term)
            case Term("symbol", (index,), symbol) if symbol in self.classes:
                self.require_in(index, self.classes[symbol])
                return Symbol(symbol.name, Sort.SET)()
            case Term("vector", (indices, _)) if indices.op != "range":
                raise _NoWorld
            case Term(op, (_,)) if op in AVERAGES:
                return self.averaged(term)
            case Term("forall") if found := convergence(term):
                if (settled := self.converging(found[1])) is not None:
                    return settled
            case Term("forall" | "series", (Term("onward", (Term("number") as first,)), body)):
                lasts = (_start(self.groups[s]) + 1 for s in self.repeating & self.groups.keys())
                if 0 < max(lasts, default=-inf) - first.data <= _UNROLLED:
                    rest = make(term.op, make("onward", first.data + 1), body)
                    joined = make("and" if term.op == "forall" else "add", apply(body, first), rest)
                    return self.walk(joined)
        found_term = term.with_args(tuple(self.argument(term, k) for k in range(len(term.args))))
        match found_term:
            case Term("div", (Term("sum", (Term("range", (low, high)), body)), size)):
                is_count = (low, high) == (ONE, size) and is_integer(size) and self.least(size) >= 1
                if is_count and not body.args[0].loose:
                    return body.args[0]
        return found_term

    def argument(self, term: Term, place: int) -> Term:
        part = term.args[place]
        if part.op != "lambda":
            return self.walk(part)
        binds = operators()[term.op].signature.binds if term.op in operators() else None
        domain = binds(term) if binds else REALS
        is_limit = term.op in ("lim", "eventually") and term.args[2] == UPWARD
        x = self.opened(domain, is_limit and domain.op in ("integers", "onward"))
        return bind(x.data, self.walk(apply(part, x)), part.hint)

    def condition(self, term: Term) -> Term:
        if term.op == "forall" and term.args[0] == OUTCOMES:
            w = self.opened(OUTCOMES)
            body = self.surely(apply(term.args[1], w), w)
            term = make("forall", OUTCOMES, bind(w.data, body, "ω"))
        return self.walk(term)

    def shortened(self, group: Variables) -> Variables:
        if not _is_endless(group):
            return group
        start = _start(group)
        if group.symbols[0] in self.repeating:
            for symbol in group.symbols * self.is_constant:
                self.assumed.append(every(OUTCOMES, partial(_repeats, symbol, start), "ω"))
            return replace(group, indices=make("range", start, start + 1))
        ends = [end for end in self.ends if end.op != "number" or end.data > start]
        if ends and self.learners:
            raise _NoWorld
        last = reduce(partial(make, "max"), dict.fromkeys(ends), number(start))
        for symbol in group.symbols * self.is_constant:
            w = variable(Sort.OUTCOME)
            spread = make("Var", bind(w.data, symbol(number(start), w), "ω"))
            self.assumed.append(le(spread, 0))
        return replace(group, indices=make("range", start, last))

    def learner(self, line: Learners) -> Learner:
        picks = self.walk(line.picks)
        member = next(part for part in picks.subterms() if part.op == "in")
        learned, members = member.args
        if members.loose:
            raise _NoWorld
        return Learner(learned.data, members, tuple(v.args[1].args[0].data for v in learned.args))

    def declarations(self) -> Iterator[Declaration]:
        for line in self.statement.declarations:
            match line:
                case Random(law, groups) if any(map(_is_endless, groups)):
                    if law == "independent" and len({len(g.symbols) for g in groups}) > 1:
                        raise _NoWorld
                    shorter = tuple(map(self.shortened, groups))
                    yield Random("random" if law == "random" else "iid", shorter)
                case Ghost(group, _) | Signs(group) if _is_endless(group):
                    raise _NoWorld
                case Learner(_, _, sources) if not self.groups.keys().isdisjoint(sources):
                    raise _NoWorld
                case Learners():
                    yield self.learner(line)
                case Class(symbol, finite, Term()):
                    yield Class(Symbol(symbol.name, Sort.SET), finite)
                case _:
                    yield line

    def granted(self, condition: Term) -> Term:
        """That a mean is finite. If this cannot be said, only worlds with finite laws are left."""
        with suppress(_NoWorld):
            return self.condition(condition)
        return FALSE

    def finite(self) -> Statement:
        hypotheses = [*map(self.condition, self.statement.hypotheses)]
        conclusions = tuple(map(self.condition, self.statement.conclusions))
        means = self.statement.finite_means
        means = means and tuple(map(self.granted, means))
        lines = tuple(self.declarations())
        return Statement(lines, (*hypotheses, *dict.fromkeys(self.assumed)), conclusions, means)


@lru_cache(maxsize=256)
def on_prefixes(statement: Statement) -> Statement | None:
    """The statement itself if it has no such sequences, and None if no world can judge it."""
    if not statement.has_sequences:
        return statement
    for is_constant in (False, True):
        with suppress(_NoWorld):
            return _Prefix(statement.unfolded, is_constant).finite()
    return None


def continuation(statement: Statement) -> dict[str, str]:
    """In words, how a world of `on_prefixes` goes on."""
    found = {f"{s.name}[j]": f"{s.name}, for each j" for s, _ in statement.sequences_of_classes()}
    for line in statement.declarations:
        if isinstance(line, Learners):
            found[f"{line.symbol.name}[...]"] = f"{line.symbol.name} of the first draw"
        elif isinstance(line, Random):
            for group in filter(_is_endless, line.groups):
                start = _start(group)
                for name in (symbol.name for symbol in group.symbols if line.law == "random"):
                    early = f", and {name}[{start}] before" * (group.indices == INTEGERS)
                    found[f"{name}[i]"] = f"{name}[{start + 1}] from i = {start + 1} on{early}"
    return found
