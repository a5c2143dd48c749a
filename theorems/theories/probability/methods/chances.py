"""Probabilities of events that speak of limits or have quantifiers, compared outcome by outcome."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from theorems.kernel import Proof, Refused
from theorems.prover import citable, goals
from theorems.prover.clauses import by_lemma, clauses_of
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.memory import remembered
from theorems.prover.proofs import (
    Stuck,
    assume,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
)
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import both, function, implies, le, member, no, variable
from theorems.terms.term import (
    CONNECTIVES,
    ONE,
    OUTCOMES,
    TRUE,
    ZERO,
    Sort,
    Term,
    make,
    number,
)
from theorems.theories.analysis.methods.series import ALONG, Series
from theorems.theories.analysis.methods.tails import Approach, together
from theorems.theories.sums.methods import merging


def event_of(term: Term) -> Term | None:
    """The condition of which `term` is the probability, with the outcome loose."""
    match term:
        case Term("E", (Term(_, (Term("indicator", (event,)),)),)):
            return event
    return None


def series_of(term: Term) -> Series | None:
    """Of a series of probabilities, or of the claim that it converges."""
    found = Series.at(term)
    return found if found and event_of(found.summand.args[0]) is not None else None


@remembered
def is_quantified(event: Term) -> bool:
    if event.op in CONNECTIVES:
        return any(map(is_quantified, event.args))
    return event.op in ("forall", "eventually", "converges")


def opposite(condition: Term) -> Term:
    return condition.args[0] if condition.op == "not" else no(condition)


class Event(NamedTuple):
    """That of a probability, or its complement."""

    chance: Term
    is_complement: bool = False

    @property
    def probability(self) -> Term:
        return 1 - self.chance if self.is_complement else self.chance

    def at(self, outcome: Term) -> Term:
        condition = apply(self.chance.args[0], outcome).args[0]
        return opposite(condition) if self.is_complement else condition


def sides_in(*conditions: Term) -> tuple[Term, ...]:
    """What the relations compare. A step about the conditions alone need not look inside."""
    found: list[Term] = []
    for part in conditions:
        if part.op in (*CONNECTIVES, "le", "lt", "eq", "indicator"):
            found += sides_in(*part.args)
        elif not is_quantified(part):
            found.append(part)
    return tuple(found)


def _premises(context: Context, given: Sequence[Term]) -> Iterator[Proof]:
    """After `when`, a condition also says that its terms have values, which its event does not."""
    at = {s.sort: s() for condition in given for s in condition.symbols if s.sort == Sort.OUTCOME}
    shapes = {(condition.op, condition.symbols) for condition in given if is_quantified(condition)}
    for fact in context.universals if shapes else ():
        clause = clauses_of(fact.conclusion)[-1]
        values = {s: at[s.sort] for s in clause.variables if s.sort in at}
        for premise in (substitute(premise, values) for premise in clause.premises):
            if (premise.op, premise.symbols) in shapes:
                yield from filter(None, [goals.quickly(without_cases(context), premise)])


def implication(context: Context, given: Sequence[Term], wanted: Term, depth: int) -> Proof:
    """That `wanted` follows from the `given` conditions. Raises Stuck."""
    informed = context.assuming(*given)
    proof = need(goals.deepening(informed.knowing(_premises(informed, given)), wanted, depth))
    for condition in reversed(given):
        proof = discharge(condition, proof)
    return logic(implies(both(*given), wanted), proof)


@remembered
def _is_about_chances(formula: Term) -> bool:
    """Whether it bounds the probability of a quantified event, or takes a limit of some."""
    parts = [*formula.subterms()]
    events = [event for part in parts if (event := event_of(part)) is not None]
    has_limit = any(part.op in ("lim", "converges") for part in parts)
    return any(has_limit or is_quantified(event) for event in events)


def without(context: Context, is_dropped: Callable[[Term], bool]) -> Context:
    """As `forgetting`, which keeps the for-alls."""

    def forget() -> Context:
        child = context.forgetting(is_dropped).copy()
        child.universals = [fact for fact in child.universals if fact.conclusion in child.known]
        return child

    return context.remember(("without", is_dropped), forget)


def without_chances(context: Context) -> Context:
    """Such facts say nothing of one outcome, and would only slow the search."""
    return without(context, _is_about_chances)


@remembered
def _has_quantified_cases(formula: Term) -> bool:
    cases = (part for part in formula.subterms() if part.op in ("implies", "or") and part.args)
    return any(is_quantified(case.args[0]) for case in cases)


def without_cases(context: Context) -> Context:
    """Each goal would start by trying to prove the quantified premises of these facts."""
    return without(context, _has_quantified_cases)


def outcome(context: Context) -> tuple[Term, Context]:
    return without_chances(context).inside(OUTCOMES, "ω")


def union(context: Context, event: Event, others: Sequence[Event], w: Term, covers: Proof) -> Proof:
    """P(event) <= the sum for the others, since at the outcome w it happens only if one does."""
    signed = [(-1, event), *((1, other) for other in others)]
    constant = number(sum(sign for sign, each in signed if each.is_complement))
    parts = tuple((number(-s if e.is_complement else s), e.chance.args[0]) for s, e in signed)
    merger = merging.Merger(event.chance, constant, parts)
    each = derive(le(0, merger.at(w)), covers, opaque=sides_in(*(e.at(w) for _, e in signed)))
    total = make("add", ZERO, *(other.probability for other in others))
    return derive(le(event.probability, total), merging.from_bodies(context, merger, w, each))


def covered(context: Context, event: Event, others: Sequence[Event], depth: int) -> Proof:
    """As `union`, with the search for why the others cover the event. Raises Stuck."""
    w, inside = outcome(context)
    own, theirs = event.at(w), [other.at(w) for other in others]
    ways = [([*map(opposite, theirs)], opposite(own))]
    if len(others) == 1:
        ways.insert(own.op != "forall", ([own], theirs[0]))
    for given, wanted in ways:
        with suppress(Stuck, Refused), context.effort.without_notes():
            return union(context, event, others, w, implication(inside, given, wanted, depth))
    raise Stuck


def in_range(context: Context, chance: Term) -> Proof:
    """0 <= P(A) <= 1."""
    w, _ = context.inside(OUTCOMES, "ω")
    hidden, ends = sides_in(Event(chance).at(w)), []
    for constant, sign in ((ZERO, ONE), (ONE, number(-1))):
        merger = merging.Merger(chance, constant, ((sign, chance.args[0]),))
        each = derive(le(0, merger.at(w)), opaque=hidden)
        ends.append(merging.from_bodies(context, merger, w, each))
    return derive(both(le(0, chance), le(chance, 1)), *ends)


def some_of(chances: Term, indices: Term) -> Term:
    """From n -> P(A(n)), the probability that A(n) holds for some of the indices."""
    return _over(chances, lambda never: make("forall", indices, never))


def often(chances: Term) -> Term:
    """From n -> P(A(n)), the probability that A(n) holds for infinitely many n."""
    return _over(chances, lambda never: ALONG.around("eventually", never))


def _over(chances: Term, always: Callable[[Term], Term]) -> Term:
    def happens(w: Term) -> Term:
        never = function(Sort.INTEGER, lambda n: no(Event(apply(chances, n)).at(w)), chances.hint)
        return make("indicator", no(always(never)))

    return make("E", function(Sort.OUTCOME, happens, "ω"))


def each_of(chance: Term) -> Term | None:
    """The inverse of `often`, which also takes what does not hold eventually."""
    w, n = variable(Sort.OUTCOME), variable(Sort.INTEGER)
    match Event(chance).at(w) if event_of(chance) is not None else None:
        case Term("not", (Term("eventually", (_, never, _)) as late,)) if (
            Approach.of(late) == ALONG
        ):
            happens = make("indicator", opposite(apply(never, n)))
            return bind(n.data, make("E", bind(w.data, happens, "ω")), never.hint)
    return None


def likewise(context: Context, given: Term, wanted: Term, *more: Proof) -> Proof:
    """One `forall` or `eventually` implies another, whose body plainly follows from theirs."""
    domain, facts = given.args[0], [assume(given), *more]
    n, _ = context.inside(domain, "n")
    body = apply(wanted.args[1], n)
    if given.op == "forall":
        inside = [assume(m) for m in [member(n, domain)] if m != TRUE]
        known = [instance("specialize", f.conclusion, n, given=[f, *inside]) for f in facts]
        hidden = sides_in(body, *(fact.conclusion for fact in known))
        return discharge(given, generalize(n, domain, derive(body, *known, opaque=hidden)))
    approach = Approach.of(given)
    late = reduce(partial(together, context, approach), facts)
    own = apply(late.conclusion.args[1], n)
    same = generalize(n, domain, derive(implies(own, body), opaque=sides_in(own, body)))
    values = {"A": late.conclusion.args[1], "B": wanted.args[1], **approach.names}
    return discharge(given, by_lemma(context, "eventually-monotone", [late, same], **values))


def by_indicators(
    context: Context, name: str, chances: Term, chance: Term, given: Sequence[Proof], **more: Term
) -> Proof:
    """A lemma of continuity.thm, for the events of `chances` and one that is made of them."""
    if name in context.effort.hidden:
        raise Stuck
    values = {"X": chances.with_args(chances.args[0].args), "Y": chance.args[0], **more}
    theorem, bare = citable.of_theory(name), [*context.ancestors()][-1]
    cited = theorem.at([values[symbol.name] for symbol in theorem.marked])
    known = {part: proof for proof in given for part in conjuncts(proof.conclusion)}
    w, at_outcome = bare.inside(OUTCOMES, "ω")
    premises = [*given]
    for premise in (p for p in conjuncts(cited.conclusion.args[0]) if p not in known):
        body = apply(premise.args[1], w) if premise.args[:1] == (OUTCOMES,) else TRUE
        if body.op == "implies":
            own, wanted = Event(chance).at(w).args[0], body.args[1]
            pair = (wanted.args[0], own) if wanted.op == "not" else (own, wanted)
            premises.append(generalize(w, OUTCOMES, derive(body, likewise(at_outcome, *pair))))
        else:
            premises.append(_evident(bare, premise))
    return by_lemma(context, name, premises, **values)


def _evident(context: Context, formula: Term) -> Proof:
    """That indicators are between 0 and 1, or are integrable."""
    if formula.op == "forall":
        return need(goals.for_all(context, formula, _evident))
    if formula.op == "and":
        return logic(formula, *(_evident(context, part) for part in formula.args))
    if formula.op in ("le", "lt"):
        events = (side.args[0] for side in formula.args if side.op == "indicator")
        return derive(formula, opaque=sides_in(*events))
    return need(goals.quickly(context, formula))
