"""Using an earlier theorem: find an instance that bears on the goal, and prove its hypotheses."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from string import digits

from theorems.kernel import Proof, Refused
from theorems.kernel.sorts import Sorter
from theorems.prover import (
    arithmetic,
    binders,
    citable,
    goals,
    instances,
    intervals,
    likeness,
    limits,
    normal,
    unification,
)
from theorems.prover.algebra import (
    BINDERS,
    all_atoms,
    atoms_of,
    compound_atoms,
    has_binder,
    is_finiteness,
)
from theorems.prover.context import Context
from theorems.prover.matching import MARK, Guess, Matcher, open_symbols
from theorems.prover.ordering import in_order
from theorems.prover.proofs import Stuck, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import both, no
from theorems.terms.functions import is_integer
from theorems.terms.term import Sort, Symbol, Term
from theorems.theories.reals.calculus import derivative

_Finder = Callable[[Context, citable.Theorem, Term], list[Proof]]


@dataclass(frozen=True)
class _Use:
    """One conclusion of a theorem, at values that a part of the goal suggested."""

    number: int
    values: tuple[Term, ...]
    target: Term = field(compare=False)
    doubts: int = field(compare=False)


def _by_citing(context: Context, goal: Term, depth: int) -> Proof | None:
    """From the instance that the author means, the one that is written, or those alike."""
    term = goal.args[1]
    if context.cache.get(("has cited", term)):
        return None
    theorems = [t for t in context.effort.theorems if t.name not in context.effort.citing]

    def named(find: _Finder) -> list[Proof]:
        return [p for t in theorems if t.is_named for p in _instances(find, context, t, term)]

    if meant := named(_as_meant):
        proof = _from(context, meant, goal, depth)
        # Without `with`, the names may agree by chance.
        if proof or any(theorem.given for theorem in theorems):
            return proof
    with suppress(Stuck):
        if proof := _from(context, named(_as_written), goal, min(depth, 1)):
            return proof
    found = named(_matched)
    is_opaque = any(a.op in (*BINDERS, "symbol", "growth") and a.args for a in all_atoms(term))
    is_main_goal = context.is_outermost and len(context.cases()) < 2
    likeliest = _likeliest(context, theorems, term) if is_opaque or is_main_goal else []
    # The goal may simply be one of them, as it is written.
    for theorem in likeliest if is_main_goal else ():
        literal = partial(_instances, _as_written, context, theorem, term)
        with suppress(Stuck):
            written = context.effort.race([literal], limits.LITERAL_SHARES[0]) or []
            if proof := _from(context, written, goal, 0):
                return proof
    for theorem in likeliest:
        # One that only looks alike must not take the work of the others.
        attempt = partial(_instances, _matched, context, theorem, term)
        found += context.effort.race([attempt], limits.UNNAMED_WORK) or []
    with suppress(Stuck):
        if proof := _from(context, found, goal, depth):
            return proof
    return _from(context, named(_BY_PARTS), goal, depth) if depth > 1 else None


def _instances(
    find: _Finder, context: Context, theorem: citable.Theorem, term: Term
) -> list[Proof]:
    context.effort.citing.append(theorem.name)
    key = "cited", find, theorem.name, *theorem.given.items(), term
    try:
        return context.remember(key, partial(find, context, theorem, term))
    finally:
        context.effort.citing.pop()


def _from(context: Context, cited: Sequence[Proof], goal: Term, depth: int) -> Proof | None:
    if not (new := [proof for proof in cited if proof.conclusion not in context.known]):
        return None
    informed = instances.for_term(context.knowing(new), both(*(p.conclusion for p in new)))
    informed.cache["has cited", goal.args[1]] = True
    search = goals.prove if has_binder(goal) else goals.deepening
    return arithmetic.as_written(informed, goal) or search(informed, goal, depth)


def _likeliest(
    context: Context, theorems: Sequence[citable.Theorem], term: Term
) -> list[citable.Theorem]:
    if not (unnamed := [theorem for theorem in theorems if not theorem.is_named]):
        return []
    present = citable.features_of(term) | {formula.op for formula in context.known}
    present |= {"vectors"} if context.effort.vectors else set()
    chosen, selection = likeness.likeliest(unnamed, present, citable.outline_of(term))
    context.effort.selections.add(selection)
    return chosen


def _targets(context: Context, term: Term) -> list[Term]:
    raw = [atom for atom in all_atoms(term) if atom.args]
    found = [*(context.table.alias(atom) for atom in raw), *raw]
    with suppress(Stuck):
        reduced = right(
            normal.normal(context if binders.is_cheap(term) else context.shallow(), term)
        )
        found += [a for a in all_atoms(reduced) if a.args and a.op not in (*BINDERS, "symbol")]
    return list(dict.fromkeys(found))


def _as_meant(context: Context, theorem: citable.Theorem, term: Term) -> list[Proof]:
    """At the values after `with`. A symbol that has none may be meant to keep its name."""
    values = theorem.values_at(term)
    is_spelled_out = bool(values) and len(values) == len(theorem.marked)
    values = _namesakes(context, theorem) | values
    if len(values) < len(theorem.marked):
        return []
    numbers = (
        range(len(theorem.claims))
        if is_spelled_out
        else [
            k
            for k, relation in theorem.relations
            if compound_atoms(substitute(relation, values)) == compound_atoms(term) != set()
        ]
    )
    ordered = tuple(values[symbol] for symbol in theorem.marked.values())
    proofs = filter(None, (_applied(context, theorem, _Use(k, ordered, term, 0)) for k in numbers))
    return list(proofs if is_spelled_out else islice(proofs, 1))


def _namesakes(context: Context, theorem: citable.Theorem) -> dict[Symbol, Term]:
    names = {(s.name, s.arguments): value for s, value in context.effort.names.items()}
    return {
        m: names[key] for s, m in theorem.marked.items() if (key := (s.name, s.arguments)) in names
    }


def _as_written(
    context: Context, theorem: citable.Theorem, term: Term, by_parts: bool = False
) -> list[Proof]:
    """The likeliest instance whose relation is the goal, or has just the goal's atoms."""
    literal = unification.instances_like(context, theorem, term, by_parts)
    uses = dict.fromkeys(_Use(number, values, term, doubts) for number, values, doubts in literal)
    ranked = sorted(uses, key=lambda use: use.doubts)[: limits.TRIED_GUESSES]
    attempts = [partial(_applied, context, theorem, use) for use in ranked]
    shares = limits.LITERAL_SHARES if ranked[1:] else ()
    with context.effort.without_notes():
        proof = context.effort.race(attempts, *shares, *[math.inf] * (by_parts or not shares))
    return [proof] if proof else []


_BY_PARTS = partial(_as_written, by_parts=True)


def _matched(context: Context, theorem: citable.Theorem, term: Term) -> list[Proof]:
    with context.effort.on_the_side():
        uses = dict.fromkeys(sorted(_uses(context, theorem, term), key=lambda use: use.doubts))
    found, served = [], Counter[Term]()
    for use in list(uses)[: 2 * limits.TRIED_GUESSES]:
        if served[use.target] < 2 and (proof := _applied(context, theorem, use)):
            served[use.target] += (1 if use.doubts else 2) * (use.target.op in BINDERS)
            found.append(proof)
    return found


def _uses(context: Context, theorem: citable.Theorem, term: Term) -> Iterator[_Use]:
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
                (side, part)
                for side in relation.args
                for part in parts[: limits.GUESSES]
                if part.op == side.op
            ]
        for key, target in starts:
            firsts = sorted(
                islice(matcher.match(key, target, Guess(theorem.values_at(term))), limits.GUESSES),
                key=lambda g: g.doubts,
            )
            for first in firsts[: limits.TRIED_GUESSES]:
                for second in islice(
                    _other_atoms(matcher, [k for k in keys if k != key], targets, first),
                    limits.TRIED_GUESSES,
                ):
                    for whole in islice(
                        _completed(context, theorem, relation, term, second), limits.TRIED_GUESSES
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
    found = [
        g
        for target in targets
        for g in islice(matcher.match(key, target, guess), limits.ATOM_MATCHES)
    ]
    for option in [*sorted(found, key=lambda g: g.doubts)[: limits.ATOM_MATCHES], guess.doubting()]:
        yield from _other_atoms(matcher, keys[1:], targets, option)


def _completed(
    context: Context, theorem: citable.Theorem, relation: Term, term: Term, guess: Guess
) -> Iterator[Guess]:
    """Values for the symbols that the goal's atoms leave open."""
    missing = [symbol for symbol in theorem.marked.values() if symbol not in guess.values]
    if not missing:
        yield guess
        return
    context.effort.spend(limits.GUESS_COST)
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
            *_candidates(context, term, missing[0], guess),
        ]
    for option in options:
        if len(option.values) > len(guess.values):
            yield from _completed(context, theorem, relation, term, option)


def _from_facts(context: Context, pattern: Term, guess: Guess) -> Iterator[Guess]:
    for fact in context.known:
        if fact.op == pattern.op and not fact.symbols.isdisjoint(
            s for s in pattern.symbols if s.arguments
        ):
            found = islice(Matcher(context).match(pattern, fact, guess), limits.ATOM_MATCHES)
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
                for ends in intervals.candidates(inside, middle, matcher.local - allowed):
                    for found in islice(matcher.all([(low, ends[0]), (high, ends[1])], guess), 1):
                        yield Guess(found.values, guess.doubts)


def _candidates(context: Context, term: Term, symbol: Symbol, guess: Guess) -> Iterator[Guess]:
    """The symbol of that name or else kind, the derivative of a function found, or any number."""
    present = term.symbols.union(*(formula.symbols for formula in context.known))
    namesake = symbol._replace(name=symbol.name.lstrip(MARK + digits))
    if namesake in present:
        yield guess.giving(symbol, citable.as_function(namesake))
    elif symbol.arguments or symbol.sort == Sort.SET:
        taken = {s for value in guess.values.values() for s in value.symbols}
        alike = (s for s in in_order(present - taken) if s[1:] == symbol[1:])
        yield from (guess.giving(symbol, citable.as_function(s)) for s in islice(alike, 1))
    x = Symbol("x~0")
    for other, value in guess.values.items():
        if other.arguments == symbol.arguments == (Sort.REAL,):
            with suppress(Refused):
                yield guess.doubting().giving(
                    symbol, bind(x, derivative(apply(value, x()), x()), "x")
                )
    if not symbol.arguments and symbol.sort in (Sort.REAL, Sort.INTEGER):
        for other in in_order(term.symbols)[: limits.TRIED_GUESSES]:
            if not other.arguments and other.sort in (symbol.sort, Sort.INTEGER):
                yield guess.doubting().giving(symbol, other())


def _applied(context: Context, theorem: citable.Theorem, use: _Use) -> Proof | None:
    """An inequality between integers may be left as a condition, to be split on later."""
    with suppress(Stuck, Refused):
        cited = theorem.at(list(use.values))
        Sorter().sort(cited.conclusion)
        assumed = cited.conclusion.args[0].args
        plain = [h for h in assumed if h.op in ("le", "lt") and all(map(is_integer, h.args))]
        if any(goals.quickly(context, no(hypothesis)) for hypothesis in plain):
            return None
        needed = [h for h in assumed if h not in plain or goals.quickly(context, h)]
        means = list(filter(is_finiteness, needed))
        try:
            given = goals.in_turn(
                context, [h for h in needed if h not in means], limits.HYPOTHESIS_DEPTH
            )
            given += [need(goals.quickly(context, h)) for h in means]
            return theorem.conclusion(cited, given, slice(use.number, use.number + 1))
        except Stuck:
            failed = (
                h
                for h in needed
                if theorem.is_named
                and use.doubts <= 1
                and not goals.prove(context, h, limits.HYPOTHESIS_DEPTH)
            )
            for hypothesis in islice(failed, 1):
                context.effort.note_failure(hypothesis, context.known, limits.HYPOTHESIS_PRIORITY)
    return None


def _has_results(context: Context, goal: Term) -> bool:
    return bool(context.effort.theorems)


TABLE = Table(
    [Method("citing", Stage.RELATION, 40, _by_citing, ("le", "lt"), _has_results, least_depth=1)]
)
