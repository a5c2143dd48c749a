"""What a class that is given by a formula does on a few points, one labelling at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from itertools import product

from theorems.kernel import Proof
from theorems.prover import goals, solutions, witnesses
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import (
    Stuck,
    assume,
    derive,
    discharge,
    flip,
    generalize,
    instance,
    logic,
    need,
)
from theorems.terms.binding import apply
from theorems.terms.classes import Members
from theorems.terms.formulas import both, contains, eq, exists, function, member, no, over
from theorems.terms.term import FALSE, REALS, TRUE, Operand, Sort, Symbol, Term, make, number
from theorems.theories.classes.methods.parameters import (
    by_index,
    entries_read,
    listing,
    substituted,
)

Labels = tuple[Term, ...]


def unknowns(name: str, count: int) -> list[Term]:
    return [Symbol(f"{name}{k}~0")() for k in range(count)]


def _at(context: Context, universal: Proof, x: Term) -> Proof:
    inside = member(x, universal.conclusion.args[0])
    shown = [need(goals.deepening(context, inside, 1))] if inside != TRUE else []
    return instance("specialize", universal.conclusion, x, given=[universal, *shown])


def _plainly(value: Term, label: Term) -> Term:
    """That the two are equal."""
    if value.op != "indicator":
        return eq(value, label)
    return value.args[0] if label.data else no(value.args[0])


def for_each(context: Context, goal: Term, proofs: dict[Term, Proof]) -> Proof:
    """A for-all, from its instance at each element of its set."""
    domain, body = goal.args
    x, inside = context.inside(domain, body.hint)
    cases = [
        discharge(eq(x, element), substituted(inside, proof, flip(assume(eq(x, element))), body))
        for element, proof in proofs.items()
    ]
    is_one = make("or", *(eq(x, element) for element in proofs))
    return generalize(
        x, domain, logic(apply(body, x), derive(is_one, assume(member(x, domain))), *cases)
    )


@dataclass(frozen=True)
class TwoValued:
    """Each method raises Stuck where it finds no proof."""

    context: Context
    members: Members

    @cached_property
    def labels(self) -> Labels:
        value = apply(self.members.values, *unknowns("x", 2))
        for a, b in ((0, 1), (-1, 1)):
            if goals.quickly(self.context, make("or", eq(value, a), eq(value, b))):
                return number(a), number(b)
        raise Stuck

    def lemma(self, name: str, *given: Proof, part: int | None = None, **values: Operand) -> Proof:
        values |= dict(self.members.as_values("F")) | dict(zip("ab", self.labels, strict=True))
        return by_lemma(self.context, name, given, 1, part, **values)

    def labellings(self, n: int) -> list[Labels]:
        """Those that leave out at most one point come first, as they often settle the matter."""
        return sorted(product(self.labels, repeat=n), key=lambda y: y.count(self.labels[0]))

    def gives(self, f: Term, points: Sequence[Term], labels: Labels) -> Term:
        return both(*map(eq, (apply(self.members.values, f, z) for z in points), labels))

    def solution(
        self, points: Sequence[Term], wanted: Sequence[Labels], free: Sequence[Term] = ()
    ) -> list[Term] | None:
        """A member for each labelling, and then the values of the `free` points."""
        members = unknowns("member", len(wanted))
        formula = both(
            *(contains(self.members.domain, f) for f in members),
            *(self.gives(f, points, y) for f, y in zip(members, wanted, strict=True)),
            *(fact.conclusion for fact in self.about(points)),
        )
        parts = [entries_read(x, formula) or [x] for x in (*members, *free)]
        found = solutions.of(self.context.effort, formula, [atom for own in parts for atom in own])
        if found is None:
            return None
        return [listing([found[p] for p in own]) if own[0].args else found[own[0]] for own in parts]

    def about(self, points: Sequence[Term]) -> list[Proof]:
        """The plain facts about the names in the points."""
        names = frozenset[Symbol]().union(*(z.symbols for z in points))
        facts = (
            fact for fact in self.context.facts if not names.isdisjoint(fact.conclusion.symbols)
        )
        return [f for f in facts if all(t.op != "lambda" for t in f.conclusion.subterms())]

    def conflict(self, points: Sequence[Term]) -> list[Labels]:
        """Few labellings that cannot all be given; none, if all can."""
        every = self.labellings(len(points))
        for tried in (every[: len(points) + 1], every):
            if self.solution(points, tried) is None:
                kept = tried
                for labels in reversed(tried):
                    others = [y for y in kept if y != labels]
                    kept = others if self.solution(points, others) is None else kept
                return kept
        return []

    def absurd(self, members: dict[Labels, Proof], places: Sequence[Term]) -> Proof:
        """From `exists f: forall x: f(x) == its label`, for labellings in conflict."""
        known = self.about(places)
        facts = [*known]
        for labels, there_is in members.items():
            found = witnesses.witness(there_is)
            *inside, denied = conjuncts(found.conclusion)
            values = logic(denied.args[0].args[0], found)
            facts += [logic(part, found) for part in inside]
            for x, y in zip(places, labels, strict=True):
                equation = _at(self.context, values, x)
                facts.append(
                    self.checked(_plainly(equation.conclusion.args[0], y), equation, *known)
                )
        return self.checked(FALSE, *facts)

    def checked(self, goal: Term, *facts: Proof) -> Proof:
        denied = both(no(goal), *(fact.conclusion for fact in facts))
        if solutions.of(self.context.effort, denied) is not None:
            raise Stuck
        return derive(goal, *facts)

    def labelled(self, p: Term, n: int) -> Term:
        """That the points p[1], ..., p[n] get every labelling."""
        indices, value = make("range", 1, n), partial(apply, self.members.values)

        def has(c: Term, f: Term) -> Term:
            return over("forall", indices, lambda i: eq(value(f, apply(p, i)), make("entry", c, i)))

        labellings = make("sequences", indices, make("listed", *self.labels))
        return over("forall", labellings, lambda c: exists(self.members.domain, partial(has, c)))

    def dimension_below(self, n: int, conflict: Sequence[Labels]) -> Proof:
        lists = make("sequences", make("range", 1, n), REALS)
        z, _ = self.context.inside(lists, "z")
        p = function(Sort.INTEGER, lambda i: make("entry", z, i))
        labelled = assume(self.labelled(p, n))
        members = {
            y: self.lemma("one-labelling", labelled, n=n, p=p, y=by_index(y)) for y in conflict
        }
        never = logic(eq(*self.labels), self.absurd(members, [*map(number, range(1, n + 1))]))
        each = generalize(z, lists, discharge(labelled.conclusion, never))
        return self.lemma("vcdim-below-by-contradiction", each, n=n)

    def dimension_at_least(self, n: int, defined: Proof) -> Proof:
        free = unknowns("point", n)
        if (found := self.solution(free, self.labellings(n), free)) is None:
            raise Stuck
        p, places = by_index(found[-n:]), [*map(number, range(1, n + 1))]
        is_first = lambda c, i: eq(make("entry", c, i), self.labels[0])  # noqa: E731
        proof = self.by_labellings(self.labelled(p, n), places, found[:-n], is_first)
        return self.lemma("vcdim-at-least", proof, defined, n=n, p=p)

    def shatters(self, points: Term) -> Proof:
        places, (a, b), value = points.args, self.labels, partial(apply, self.members.values)

        def has(subset: Term, f: Term) -> Term:
            return over(
                "forall", points, lambda x: eq(value(f, x), make("if", make("in", x, subset), a, b))
            )

        goal = over(
            "forall",
            make("subsets", points),
            lambda t: exists(self.members.domain, partial(has, t)),
        )
        every, known = self.labellings(len(places)), self
        if (members := self.solution(places, every)) is None:
            raise Stuck
        if points.symbols:
            wanted = (
                exists(self.members.domain, partial(self.gives, points=places, labels=y))
                for y in every
            )
            found = [need(goals.deepening(self.context, there_is, 1)) for there_is in wanted]
            members = [witnesses.counterexample_to(f.conclusion.args[0]) for f in found]
            known = TwoValued(self.context.knowing(map(witnesses.witness, found)), self.members)
        proof = known.by_labellings(goal, places, members, lambda t, x: make("in", x, t))
        return self.lemma("definition-of-shatters", proof, part=1, S=points)

    def fails_to_shatter(self, shattered: Term) -> Proof:
        points = shattered.args[2]

        def labelling(labels: Labels) -> Proof:
            def at(x: Term) -> Term:
                cases = zip(points.args, labels, strict=True)
                return reduce(lambda rest, k: make("if", eq(x, k[0]), k[1], rest), cases, labels[0])

            y = function(Sort.REAL, at)
            return self.lemma("labelling-by-a-function", assume(shattered), S=points, y=y)

        never = self.absurd({y: labelling(y) for y in self.conflict(points.args)}, points.args)
        return logic(no(shattered), discharge(shattered, never))

    def by_labellings(
        self,
        goal: Term,
        places: Sequence[Term],
        members: Sequence[Term],
        is_first: Callable[[Term, Term], Term],
    ) -> Proof:
        """`forall c: exists f: forall x: f(x) == its label`, from a member for each labelling."""
        domain, body = goal.args
        c, inside = self.context.inside(domain, body.hint)
        never, cases = apply(body, c).args[0], []
        two = inside.universals[-1:] * (domain.op == "sequences")
        is_label = [_at(self.context, fact, x) for fact in two for x in places]
        for labels, f in zip(self.labellings(len(places)), members, strict=True):
            has, case, proofs = apply(never.args[1], f).args[0], [], {}
            for x, y in zip(places, labels, strict=True):
                case.append(is_first(c, x) if y == self.labels[0] else no(is_first(c, x)))
                equation = apply(has.args[1], x)
                value = need(goals.quickly(self.context, eq(equation.args[0], y)))
                given = value, assume(case[-1]), *is_label
                proofs[x] = derive(equation, *given, opaque=equation.args[:1])
            lacks = _at(self.context, assume(never), f)
            proof = logic(
                no(never), discharge(never, logic(FALSE, lacks, for_each(inside, has, proofs)))
            )
            cases.append(reduce(lambda below, part: discharge(part, below), case, proof))
        return generalize(c, domain, logic(no(never), *cases, label="cases"))
