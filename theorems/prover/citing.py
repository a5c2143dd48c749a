"""Using an earlier theorem: find an instance that bears on the goal, and prove its hypotheses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.kernel.meaning import Meaning
from theorems.kernel.replay import parameters
from theorems.kernel.sorts import Sorter
from theorems.prover import (
    binders,
    bounds,
    finiteness,
    goals,
    hypotheses,
    instances,
    mean_forms,
    normal,
)
from theorems.prover.algebra import BINDERS, all_atoms, atoms_of
from theorems.prover.matching import MARK, Guess, Matcher, open_symbols
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, logic, need, right
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import both, implies, no
from theorems.terms.functions import is_integer
from theorems.terms.statement import Class, Ghost, Random, Signs, Statement
from theorems.terms.term import Sort, Symbol, Term, element_sort, is_evaluation
from theorems.theories.reals.calculus import derivative

if TYPE_CHECKING:
    from theorems.prover.context import Context

_GUESSES, _TRIED = 12, 4
_HYPOTHESIS_DEPTH = 2
_NOTE_PRIORITY, _MOST_UNNAMED, _UNNAMED_WORK = 10, 6, 120_000
_TELLING = {*BINDERS, "@", "given", "indicator", "abs", "max", "min", "sign", "exp", "log", "sqrt"}
_TELLING |= {"binomial", "growth", "trace", "covering", "inner", "norm"}


def _as_function(symbol: Symbol, body: Callable[..., Term] | None = None) -> Term:
    variables = [Symbol(f"argument{k}~0", sort) for k, sort in enumerate(symbol.arguments)]
    term = (body or symbol)(*(variable() for variable in variables))
    for variable in reversed(variables):
        term = bind(variable, term, "x")
    return term


def names_in(statement: Statement) -> dict[Symbol, Term]:
    """What each free or defined name of a statement stands for."""
    meaning = Meaning(statement)

    def value(symbol: Symbol, *args: Term) -> Term:
        return meaning.value(statement.unfold(symbol(*args)))

    symbols = sorted({*statement.symbols, *statement.definitions})
    return {symbol: _as_function(symbol, partial(value, symbol)) for symbol in symbols}


class Theorem:
    def __init__(self, name: str, statement: Statement, is_named: bool = False):
        self.name, self.statement, self.is_named = name, statement, is_named

    @cached_property
    def formula(self) -> Term:
        return Meaning(self.statement).formula()

    @cached_property
    def marked(self) -> dict[Symbol, Symbol]:
        return {s: s._replace(name=MARK + s.name) for s in parameters(self.formula)}

    @cached_property
    def claims(self) -> tuple[Term, ...]:
        """The conclusions, without the definedness of their terms."""
        meaning = Meaning(self.statement)
        return tuple(map(meaning.value, meaning.statement.conclusions))

    def at(self, values: list[Term]) -> Proof:
        formula = substitute(self.formula, dict(zip(self.marked, values, strict=True)))
        return Proof("cite", formula, args=tuple(values), label=self.name)

    def conclusion(self, cited: Proof, given: Sequence[Proof], part: slice = slice(None)) -> Proof:
        """What an instance says, under those of its hypotheses that are not `given`."""
        assumed, conclusion = cited.conclusion.args
        rest = both(*(h for h in assumed.args if all(h != proof.conclusion for proof in given)))
        bare = both(*self.claims[part])
        wanted = substitute(bare, dict(zip(self.marked, cited.args, strict=True)))
        return hypotheses.essence(
            logic(implies(rest, conclusion), cited, *given), implies(rest, wanted)
        )

    def as_stated(self) -> Proof:
        return self.at(list(map(_as_function, self.marked)))

    def _pattern(self, term: Term) -> Term:
        return substitute(term, {old: _as_function(new) for old, new in self.marked.items()})

    @cached_property
    def hypotheses(self) -> tuple[Term, ...]:
        given = self._pattern(self.formula.args[0]).args
        return tuple(filterfalse(finiteness.is_finiteness, given))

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
        return list(map(_outline, self._shapes))

    @cached_property
    def needs(self) -> list[frozenset[str]]:
        """For each side of a relation, what a goal must have for that side to occur in it."""
        sides = (side for relation in self._shapes for side in relation.args)
        return [own for side in sides if (own := _features(side))]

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


@dataclass(frozen=True)
class _Use:
    """One conclusion of a theorem, at values that a part of the goal suggested."""

    number: int
    values: tuple[Term, ...]
    target: Term = field(compare=False)
    doubts: int = field(compare=False)


def facts_for(context: Context, term: Term) -> list[Proof]:
    """Conclusions of the theorems at hand that speak of the atoms of `term`."""
    effort = context.effort
    is_opaque = any(a.op in (*BINDERS, "symbol", "growth") and a.args for a in all_atoms(term))
    is_main_goal = context.is_outermost and len(context.cases()) < 2
    theorems = [theorem for theorem in effort.theorems if theorem.name not in effort.citing]
    named = [theorem for theorem in theorems if theorem.is_named]
    others = _likeliest(context, theorems, term) if is_opaque or is_main_goal else []

    def instances_by(method: Callable[..., list[Proof]], theorem: Theorem) -> list[Proof]:
        effort.citing.append(theorem.name)
        key = "cited", method, theorem.name, term
        found = context.remember(key, partial(method, context, theorem, term))
        effort.citing.pop()
        return found

    if context.cache.get(("has cited", term)):
        return []
    found = [proof for theorem in named for proof in instances_by(_as_named, theorem)]
    if not found:
        found = [proof for theorem in named for proof in instances_by(_matched, theorem)]
        for theorem in others:
            # One that only looks alike must not take the work of the others.
            found += effort.race([partial(instances_by, _matched, theorem)], _UNNAMED_WORK) or []
    return [proof for proof in found if proof.conclusion not in context.known]


def _likeliest(context: Context, theorems: Sequence[Theorem], term: Term) -> list[Theorem]:
    """Of the results that nobody named and that have a side which could occur in the goal, the few
    whose outline is most like its own. Ties go to the shortest."""
    present = _features(term) | {formula.op for formula in context.known}
    present |= {"vectors"} if context.effort.vectors else set()
    outline = _outline(term)

    distances = {
        t: min(len(own - outline) - len(own & outline) for own in t.outlines)
        for t in theorems
        if not t.is_named and t.setting <= present and any(n <= present for n in t.needs)
    }
    # A whole formula is costly to make, so only those that may be chosen are measured.
    furthest = max(sorted(distances.values())[:_MOST_UNNAMED], default=0)
    near = [theorem for theorem, distance in distances.items() if distance <= furthest]
    return sorted(near, key=lambda t: (distances[t], t.formula.size))[:_MOST_UNNAMED]


@remembered
def _outline(term: Term, outer: str = "") -> frozenset[tuple[str, str]]:
    """Each telling operator, alone and with the nearest one around it."""
    own = "exp" if term.op == "pow" and term.args[1].op != "number" else term.op
    own = "@" if term.op == "symbol" and is_evaluation(term.data) else own
    found = {("", own), (outer, own)} if own in _TELLING else set()
    return frozenset(found.union(*(_outline(arg, own if found else outer) for arg in term.args)))


def _features(term: Term) -> frozenset[str]:
    """The telling operators of a term. A symbolic power is an exp, and may hide a log."""
    found = {"@" if t.op == "symbol" and is_evaluation(t.data) else t.op for t in term.subterms()}
    found |= {"given" for t in term.subterms() if t.op == "E" and t.args[1:]}
    found |= {"exp" for t in term.subterms() if t.op == "pow" and t.args[1].op != "number"}
    return frozenset(found & _TELLING)


def _targets(context: Context, term: Term) -> list[Term]:
    raw = [atom for atom in all_atoms(term) if atom.args]
    found = [*(mean_forms.frozen(atom) for atom in raw), *raw]
    with suppress(Stuck):
        reduced = right(
            normal.normal(context if binders.is_cheap(term) else context.shallow(), term)
        )
        found += [a for a in all_atoms(reduced) if a.args and a.op not in (*BINDERS, "symbol")]
    return list(dict.fromkeys(found))


def _by_namesakes(context: Context, theorem: Theorem, term: Term) -> Iterator[_Use]:
    """An author who reuses all of a theorem's names most likely means that instance."""
    names = {(s.name, s.arguments): value for s, value in context.effort.names.items()}
    if theorem.is_named and all((s.name, s.arguments) in names for s in theorem.marked):
        values = {marked: names[s.name, s.arguments] for s, marked in theorem.marked.items()}
        own = {atom for atom in atoms_of(term) if atom.args}
        for number, relation in theorem.relations:
            wanted = {atom for atom in atoms_of(substitute(relation, values)) if atom.args}
            if wanted and wanted == own:
                yield _Use(number, tuple(values.values()), term, 0)


def _as_named(context: Context, theorem: Theorem, term: Term) -> list[Proof]:
    proofs = (_applied(context, theorem, use) for use in _by_namesakes(context, theorem, term))
    return list(islice(filter(None, proofs), 1))


def _matched(context: Context, theorem: Theorem, term: Term) -> list[Proof]:
    with context.effort.on_the_side():
        uses = dict.fromkeys(sorted(_uses(context, theorem, term), key=lambda use: use.doubts))
    found, served = [], Counter[Term]()
    for use in list(uses)[: 2 * _TRIED]:
        if served[use.target] < 2 and (proof := _applied(context, theorem, use)):
            served[use.target] += (1 if use.doubts else 2) * (use.target.op in BINDERS)
            found.append(proof)
    return found


def _uses(context: Context, theorem: Theorem, term: Term) -> Iterator[_Use]:
    matcher, targets = Matcher(context), _targets(context, term)
    for number, relation in theorem.relations:
        keys = [atom for atom in atoms_of(relation) if atom.args]
        keys.sort(key=lambda atom: (atom.op not in BINDERS, atom not in relation.args, -atom.size))
        starts = [
            (key, target)
            for key in keys[: 1 + all(k.op in BINDERS for k in keys)]
            for target in targets
        ]
        if not keys and theorem.is_named:
            parts = [
                t for t in term.subterms() if not t.loose and t.op in ("add", "mul", "div", "pow")
            ]
            starts = [
                (side, part) for side in relation.args for part in parts[:12] if part.op == side.op
            ]
        for key, target in starts:
            firsts = sorted(
                islice(matcher.match(key, target, Guess({})), _GUESSES), key=lambda g: g.doubts
            )
            for first in firsts[:_TRIED]:
                for second in islice(
                    _other_atoms(matcher, [k for k in keys if k != key], targets, first), _TRIED
                ):
                    for whole in islice(
                        _completed(context, theorem, relation, term, second), _TRIED
                    ):
                        yield _Use(
                            number,
                            tuple(whole.values[s] for s in theorem.marked.values()),
                            target,
                            whole.doubts,
                        )


def _other_atoms(
    matcher: Matcher, keys: list[Term], targets: list[Term], guess: Guess
) -> Iterator[Guess]:
    if not keys:
        yield guess
        return
    key = substitute(keys[0], guess.values)
    if not open_symbols(key):
        yield from _other_atoms(
            matcher, keys[1:], targets, guess if key in targets else guess.doubting()
        )
        return
    found = [g for target in targets for g in islice(matcher.match(key, target, guess), 2)]
    for option in [*sorted(found, key=lambda g: g.doubts)[:2], guess.doubting()]:
        yield from _other_atoms(matcher, keys[1:], targets, option)


def _completed(
    context: Context, theorem: Theorem, relation: Term, term: Term, guess: Guess
) -> Iterator[Guess]:
    """Values for the symbols that the goal's atoms leave open."""
    missing = [symbol for symbol in theorem.marked.values() if symbol not in guess.values]
    if not missing:
        yield guess
        return
    context.effort.spend(100)
    options: list[Guess] = []
    for hypothesis in theorem.hypotheses:
        pattern = substitute(hypothesis, guess.values)
        if open_symbols(pattern) and any(
            symbol.arguments for symbol in pattern.symbols - set(missing)
        ):
            options += [
                *_from_facts(context, pattern, guess),
                *_from_bounds(Matcher(context), pattern, guess),
            ]
            if options:
                break
    if not options:
        gap = substitute(relation.args[1] - relation.args[0], guess.values)
        options = [
            Matcher(context).solved(gap - term, guess),
            *_by_name(context, term, missing[0], guess),
        ]
    for option in options:
        if len(option.values) > len(guess.values):
            yield from _completed(context, theorem, relation, term, option)


def _from_facts(context: Context, pattern: Term, guess: Guess) -> Iterator[Guess]:
    for fact in context.known:
        if fact.op == pattern.op and not fact.symbols.isdisjoint(
            s for s in pattern.symbols if s.arguments
        ):
            found = islice(Matcher(context).match(pattern, fact, guess), 2)
            yield from (g for g in found if g.doubts == guess.doubts)


def _from_bounds(matcher: Matcher, pattern: Term, guess: Guess) -> Iterator[Guess]:
    """For `a <= T <= b` with T known, bound T."""
    match pattern:
        case Term("forall", (domain, body)) if not open_symbols(domain):
            x, inside = matcher.context.inside(domain, body.hint)
            yield from _from_bounds(
                Matcher(inside, matcher.local | {x.data}), apply(body, x), guess
            )
        case Term("and", (*_, Term("le", (low, middle)), Term("le", (again, high)))) if (
            middle == again
        ):
            if not open_symbols(middle):
                allowed = matcher.locals_of(low) | matcher.locals_of(high)
                inside = instances.for_term(matcher.context, middle)
                for ends in bounds.intervals(inside, middle, matcher.local - allowed):
                    for found in islice(matcher.all([(low, ends[0]), (high, ends[1])], guess), 1):
                        yield Guess(found.values, guess.doubts)


def _by_name(context: Context, term: Term, symbol: Symbol, guess: Guess) -> Iterator[Guess]:
    """The symbol of the same name, the derivative of a function already found, or any number."""
    namesake = symbol._replace(name=symbol.name.removeprefix(MARK))
    if namesake in term.symbols or any(namesake in formula.symbols for formula in context.known):
        yield guess.giving(symbol, _as_function(namesake))
    x = Symbol("x~0")
    for other, value in guess.values.items():
        if other.arguments == symbol.arguments == (Sort.REAL,):
            with suppress(Refused):
                yield guess.doubting().giving(
                    symbol, bind(x, derivative(apply(value, x()), x()), "x")
                )
    if not symbol.arguments and symbol.sort in (Sort.REAL, Sort.INTEGER):
        for other in sorted(term.symbols)[:4]:
            if not other.arguments and other.sort in (symbol.sort, Sort.INTEGER):
                yield guess.doubting().giving(symbol, other())


def _applied(context: Context, theorem: Theorem, use: _Use) -> Proof | None:
    """An inequality between integers may be left as a condition, to be split on later."""
    with suppress(Stuck, Refused):
        cited = theorem.at(list(use.values))
        Sorter().sort(cited.conclusion)
        assumed = cited.conclusion.args[0].args
        plain = [h for h in assumed if h.op in ("le", "lt") and all(map(is_integer, h.args))]
        if any(goals.quickly(context, no(hypothesis)) for hypothesis in plain):
            return None
        needed = [h for h in assumed if h not in plain or goals.quickly(context, h)]
        means = list(filter(finiteness.is_finiteness, needed))
        try:
            given = goals.in_turn(context, [h for h in needed if h not in means], _HYPOTHESIS_DEPTH)
            given += [need(goals.quickly(context, h)) for h in means]
            return theorem.conclusion(cited, given, slice(use.number, use.number + 1))
        except Stuck:
            failed = (
                h
                for h in needed
                if theorem.is_named
                and use.doubts <= 1
                and not goals.prove(context, h, _HYPOTHESIS_DEPTH)
            )
            for hypothesis in islice(failed, 1):
                context.effort.note_failure(hypothesis, _NOTE_PRIORITY)
    return None
