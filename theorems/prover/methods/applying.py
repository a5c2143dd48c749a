"""Using a fact or a named result of any logical form, at the instance that a goal suggests."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from theorems.kernel import Proof, Refused
from theorems.kernel.sorts import Sorter
from theorems.prover import citable, goals, limits
from theorems.prover.algebra import all_atoms
from theorems.prover.clauses import Clause, clauses_of, followed, last_parts
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.matching import MARK, open_symbols
from theorems.prover.patterns import Values, matched
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import substitute
from theorems.terms.term import Sort, Symbol, Term, is_evaluation, make

_RELATIONS = ("le", "lt", "eq")
_LOOSE = 3  # the places where a conclusion may differ from what it is used for


@dataclass(frozen=True)
class _Rule:
    """A known fact, or else a named result."""

    fact: Proof | None = None
    theorem: citable.Theorem | None = None
    given: Values = field(default_factory=dict)

    @property
    def clauses(self) -> Sequence[Clause]:
        if self.theorem:
            return clauses_of(self.theorem.pattern)[1:]
        return clauses_of(self.fact.conclusion)[1:] if self.fact else ()

    def symbols(self, clause: Clause) -> list[Symbol]:
        return [*(self.theorem.marked.values() if self.theorem else ()), *clause.variables]

    def results(self, context: Context, clause: Clause, values: Values, depth: int) -> list[Proof]:
        """Each step toward the clause's head."""
        if not self.theorem:
            return list(followed(context, self.fact, clause, values, depth)) if self.fact else []
        cited = self.theorem.at([values[symbol] for symbol in self.theorem.marked.values()])
        context.effort.citing.append(self.theorem.name)
        try:
            with suppress(Refused):
                Sorter().sort(cited.conclusion)
                return list(followed(context, cited, clause, values, max(depth, 2)))
            return []
        finally:
            context.effort.citing.pop()


def _facts(context: Context) -> list[_Rule]:
    implications = (fact for fact in context.facts if fact.conclusion.op == "implies")
    return [_Rule(fact) for fact in reversed([*implications, *context.universals])]


def _theorems(context: Context, goal: Term) -> list[_Rule]:
    effort, here = context.effort, make("tuple", goal, *context.variables())
    named = (t for t in effort.theorems if t.is_named and t.name not in effort.citing)
    return [_Rule(theorem=theorem, given=theorem.values_at(here)) for theorem in named]


def _namesake(context: Context, rule: _Rule, symbol: Symbol) -> Term | None:
    """A variable that was introduced under the same name, or else that name of the statement."""
    own = (
        next((s for s, m in rule.theorem.marked.items() if m == symbol), None)
        if rule.theorem
        else None
    )
    if own and is_evaluation(own):
        return citable.as_function(own)
    name = own.name if own else symbol.name.removeprefix(MARK).partition("~")[0]
    plain = {s: s() for s in context.symbols() if not s.arguments}
    introduced: dict[Symbol, Term] = {x.data: x for x in context.variables()}
    for other, value in reversed([*(plain | context.effort.names).items(), *introduced.items()]):
        is_alike = (other.name.partition("~")[0], other.arguments) == (name, symbol.arguments)
        if is_alike and symbol.sort in (
            other.sort,
            Sort.REAL if other.sort == Sort.INTEGER else "",
        ):
            return value
    return None


def _completed(
    context: Context, rule: _Rule, clause: Clause, values: Values, premises: Sequence[Term]
) -> Iterator[Values]:
    """Values for the other symbols: from known facts that are premises, and else by name."""
    missing = [symbol for symbol in rule.symbols(clause) if symbol not in values]
    if not (missing and premises):
        named = {symbol: _namesake(context, rule, symbol) for symbol in missing}
        if None not in named.values():
            yield {**values, **{s: value for s, value in named.items() if value is not None}}
        return
    pattern, *rest = sorted(premises, key=lambda p: (p.op in _RELATIONS and p.size < 8, -p.size))
    pattern = substitute(pattern, values)
    facts = (
        [f for f in reversed(context.known) if f.op == pattern.op] if open_symbols(pattern) else []
    )
    most = _LOOSE if rule.theorem and pattern.op not in _RELATIONS else 0
    found = filter(None, (matched(context.effort, pattern, f, values, most) for f in facts))
    for more, _ in sorted(found, key=lambda match: match[1])[: limits.TRIED_GUESSES]:
        if len(more) > len(values):
            yield from _completed(context, rule, clause, more, rest)
    yield from _completed(context, rule, clause, values, rest)


def _instances(context: Context, rule: _Rule, clause: Clause, values: Values) -> Iterator[Values]:
    """The likeliest first: those with the fewest premises that are not known as they stand."""

    def doubts(whole: Values) -> int:
        return sum(substitute(p, whole) not in context.known for p in clause.premises)

    by_facts = islice(_completed(context, rule, clause, values, clause.premises), limits.GUESSES)
    found = {
        frozenset(v.items()): v for v in (*_completed(context, rule, clause, values, ()), *by_facts)
    }
    yield from sorted(found.values(), key=doubts)[: limits.ATOM_MATCHES + 1]


def _as_written(context: Context, goal: Term, depth: int) -> Proof | None:
    """The goal is an instance of a conclusion."""
    is_named = depth and not context.effort.comparing
    for rule in [*(_theorems(context, goal) if is_named else ()), *_facts(context)]:
        for clause in (c for c in rule.clauses if substitute(c.head, rule.given).op == goal.op):
            found = matched(context.effort, clause.head, goal, rule.given)
            for values in _instances(context, rule, clause, found[0]) if found else ():
                for proof in rule.results(context, clause, values, max(depth - 1, 0))[-1:]:
                    if proof.conclusion == goal:
                        return proof
    return None


def _by_atoms(
    context: Context, head: Term, goal: Term, values: Values, most: int
) -> Iterator[Values]:
    """Each atom of a relation in turn is made one of the goal's, if it can be."""
    keys = sorted((a for a in all_atoms(head) if a.args and open_symbols(a)), key=lambda a: -a.size)
    keys = [key for key in keys if not (key.op == "symbol" and key.data.name.startswith(MARK))]
    atoms = [atom for atom in all_atoms(goal) if atom.args]

    def matches(key: Term, start: Values) -> list[Values]:
        found = (matched(context.effort, key, a, start, most) for a in atoms if a.op == key.op)
        return [more for more, _ in sorted(filter(None, found), key=lambda match: match[1])]

    for first in keys[: limits.ATOM_MATCHES + 1]:
        for found in matches(first, values)[: limits.TRIED_GUESSES]:
            for key in keys:
                found = next(iter(matches(key, found)), found)
            yield found


def _starts(context: Context, rule: _Rule, goal: Term) -> Iterator[tuple[int, Clause, Values]]:
    """Clauses and values that bear on the goal, with how far they are from it."""
    most = _LOOSE if rule.theorem else 1
    for clause in (c for c in rule.clauses if c.head.op not in ("and", "implies")):
        for part in conjuncts(goal)[::-1]:
            is_relation = clause.head.op in _RELATIONS
            if clause.head.op == part.op:
                found = matched(context.effort, clause.head, part, rule.given, most)
                if found and (found[1] < len(part.args) or not is_relation):
                    yield found[1], clause, found[0]
            if is_relation:
                for values in _by_atoms(context, clause.head, part, rule.given, most - 1):
                    yield 2, clause, values
    if rule.theorem:
        is_spelled_out = len(rule.given) == len(rule.theorem.marked)
        yield (-1 if is_spelled_out else _LOOSE + 1), rule.clauses[0], rule.given


def _from(
    context: Context, rules: Sequence[_Rule], goal: Term, depth: int, each: int
) -> Proof | None:
    """From as many instances of `each` rule, the likeliest that can be had."""
    found: dict[Term, Proof] = {}
    for rule in rules:
        starts = sorted(_starts(context, rule, goal), key=lambda start: start[0])
        uses = {
            (clause.path, frozenset(values.items())): (clause, values)
            for _, clause, start in starts[: 2 * limits.TRIED_INSTANCES]
            for values in _instances(context, rule, clause, start)
        }
        served: set[Term] = set()
        for clause, values in list(uses.values())[: limits.TRIED_INSTANCES]:
            head = substitute(clause.head, values)
            if len(served) >= each or head in context.known or head in found:
                served.add(head)
            elif proofs := rule.results(context, clause, values, depth - 1):
                served.update([head] * (proofs[-1].conclusion == head))
                found |= {p.conclusion: p for p in (proofs if rule.theorem else proofs[-1:])}
                if head in served and head.op == "not" and last_parts(head) == last_parts(goal):
                    break
            elif rule.theorem and not served:
                _note_premise(context, clause, values)
    informed = context.knowing(found.values())
    if informed is context:
        return None
    informed.applied = context.applied | {bool(rules[0].theorem)}
    return goals.deepening(informed, goal, depth)


def _note_premise(context: Context, clause: Clause, values: Values) -> None:
    premises = (substitute(premise, values) for premise in clause.premises)
    for premise in islice((p for p in premises if not goals.prove(context, p, 1)), 1):
        context.effort.note_failure(premise, context.known, limits.HYPOTHESIS_PRIORITY)


def _exactly(context: Context, rule: _Rule, claim: Term, depth: int) -> list[Proof]:
    """The steps toward a relation that is an instance of a conclusion. Loose matches cost more.

    No match settles one function inside another, so those of the same name are tried first.
    """
    for clause in (c for c in rule.clauses if c.head.op == claim.op and claim.op in _RELATIONS):
        named = {s: _namesake(context, rule, s) for s in clause.head.symbols if s.arguments}
        alike = {s: f for s, f in named.items() if f is not None and s.name.startswith(MARK)}
        starts = (
            matched(context.effort, clause.head, claim, {**v, **rule.given}) for v in (alike, {})
        )
        found = next(filter(None, starts), None)
        for values in islice(_instances(context, rule, clause, found[0]), 1) if found else ():
            proofs = rule.results(context, clause, values, depth - 1)
            if proofs and proofs[-1].conclusion == claim:
                return proofs
    return []


def _from_results(context: Context, goal: Term, depth: int) -> Proof | None:
    rules, claim = _theorems(context, goal), (goal, *conjuncts(goal))[-1]
    for rule in rules if claim not in context.known else ():
        if proofs := _exactly(context, rule, claim, depth):
            informed = context.knowing(proofs)
            informed.applied = context.applied | {True}
            if proof := goals.deepening(informed, goal, depth):
                return proof
    return _from(context, rules, goal, depth, limits.ATOM_MATCHES)


def _from_facts(context: Context, goal: Term, depth: int) -> Proof | None:
    return _from(context, _facts(context), goal, depth, limits.TRIED_GUESSES)


def _may_apply(context: Context, goal: Term) -> bool:
    effort = context.effort
    is_side_question = goal.op in _RELATIONS and (effort.aside or effort.comparing)
    is_wanted = effort.is_quantified or any(theorem.given for theorem in effort.theorems)
    return is_wanted and effort.applying < limits.NESTED_RESULTS and not is_side_question


def _may_infer(context: Context, goal: Term, is_named: bool) -> bool:
    is_whole = goal.op not in ("forall", "implies") and context.names_witnesses
    return is_whole and is_named not in context.applied and context.effort.applying < 2


TABLE = Table(
    [
        Method("instance", Stage.LOGIC, 14, _as_written, fits=_may_apply),
        Method(
            "named instances",
            Stage.LOGIC,
            16,
            _from_results,
            fits=lambda context, goal: _may_infer(context, goal, True),
            least_depth=1,
        ),
        Method(
            "instances of facts",
            Stage.LOGIC,
            85,
            _from_facts,
            fits=lambda context, goal: goal.op != "and" and _may_infer(context, goal, False),
            least_depth=1,
        ),
    ]
)
