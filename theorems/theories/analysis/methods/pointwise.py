"""Reasoning at one point far along an approach, where whatever holds eventually may be assumed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial, reduce, wraps
from typing import Any, TypeVar, cast

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, citable, goals, limits
from theorems.prover.algebra import TRANSPARENT, all_atoms
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import Stuck, assume, derive, discharge, generalize, logic, need
from theorems.terms.binding import apply, bind
from theorems.terms.term import ONE, Operand, Term, lift
from theorems.theories.analysis.methods import tails
from theorems.theories.analysis.methods.tails import Approach

Function = TypeVar("Function", bound=Callable[..., Any])


def once(method: Function) -> Function:
    """Keep a method's answer or its failure. One that comes back to itself is stuck."""

    @wraps(method)
    def remembered(self: Tail, *args: Hashable) -> Any:
        key, cache = (method.__name__, *args), self.inside.cache
        if key not in cache:
            self.context.effort.spend(limits.GOAL_COST)
            with self.inside.working_on(key, Stuck()), self.context.effort.without_notes():
                try:
                    cache[key] = method(self, *args)
                except (Stuck, Refused) as failure:
                    cache[key] = type(failure)() if isinstance(failure, Stuck) else Stuck()
        if isinstance(cache[key], Stuck):
            raise type(cache[key])
        return cache[key]

    return cast(Function, remembered)


class Tail:
    """Terms are written at the variable `x`, and the methods raise Stuck.

    A proof about `x` may assume what `use` has been given. `close` releases those assumptions.
    """

    def __init__(self, context: Context, approach: Approach, depth: int, name: str = "x"):
        self.context, self.approach, self.depth, self.name = context, approach, depth, name
        self.x, self.inside = context.copy().inside(approach.domain, name)
        self._late: dict[Term, Proof] = {}
        self._assumed: dict[Proof, tuple[Term, ...]] = {}

    def moves(self, term: Term) -> bool:
        return self.x.data in term.symbols

    def unknowns(self, term: Term) -> set[Term]:
        """The moving atoms that are not elementary functions."""
        atoms = (atom for atom in all_atoms(term) if self.moves(atom) and atom != self.x)
        return {
            atom for atom in atoms if atom.op not in (*TRANSPARENT, "floor", "ceil", "factorial")
        }

    def function(self, term: Term) -> Term:
        return bind(self.x.data, term, self.name)

    def at(self, function: Term) -> Term:
        return apply(function, self.x)

    def use(self, late: Proof) -> Proof:
        """The condition of a proved `eventually`, whose set is this one or has fewer conditions."""
        late = tails.restricted(self.context, late, self.approach)
        condition = self.at(late.conclusion.args[1])
        self._late.setdefault(condition, late)
        return assume(condition)

    def _assumptions(self, proof: Proof) -> tuple[Term, ...]:
        if proof not in self._assumed:
            found = dict.fromkeys(a for p in proof.premises for a in self._assumptions(p))
            if proof.rule == "assume":
                found[proof.conclusion] = None
            elif proof.rule == "discharge":
                found.pop(proof.conclusion.args[0], None)
            self._assumed[proof] = tuple(found)
        return self._assumed[proof]

    def close(self, proof: Proof) -> Proof:
        """That what has been proved of `x` holds eventually."""
        context, approach, wanted = self.context, self.approach, proof.conclusion
        if proof.rule == "assume" and wanted in self._late:
            return self._late[wanted]
        used = [condition for condition in self._assumptions(proof) if condition in self._late]
        facts = [self._late[c] for c in used] or [tails.beyond(context, approach, ONE)]
        joined = reduce(partial(tails.together, context, approach), facts)
        given = self.at(joined.conclusion.args[1])
        for condition in used:
            proof = discharge(condition, proof)
        each = discharge(given, logic(wanted, proof, assume(given)))
        values = {"A": self.function(given), "B": self.function(wanted), **approach.names}
        everywhere = generalize(self.x, approach.domain, each)
        return by_lemma(context, "eventually-monotone", [joined, everywhere], **values)

    def constant(self, goal: Term) -> Proof:
        """A condition that does not mention `x`."""
        with self.context.effort.on_the_side(), self.context.effort.without_notes():
            proof = goals.deepening(self.context, goal, 1)
            if not proof and goal.op == "lt":  # the search may have noted a failure for good
                proof = arithmetic.closes(self.context, goal)
            return need(proof)

    @once
    def searched(self, condition: Term) -> Proof:
        """From the hypotheses, with no regard to limits."""
        goal = self.approach.around("eventually", self.function(condition))
        depth = min(self.depth, 1)
        with self.context.effort.on_the_side():
            search = partial(tails.eventually, self.context, goal, depth)
            return self.use(need(self.context.effort.race([search], limits.POINTWISE_WORK[depth])))

    @once
    def far(self) -> Context:
        """Where `x` has passed the points at which the hypotheses start to hold."""
        late = tails.landmarks(self.context, self.approach.widest, self.function(self.x))
        return self.inside.knowing(map(self.use, late))

    def lemma(
        self,
        name: str,
        given: Sequence[Proof] = (),
        facts: Sequence[Proof] = (),
        opaque: tuple[Term, ...] = (),
        /,
        **values: Operand,
    ) -> Proof:
        """A lemma along this approach, with terms at `x` for its functions.

        What it needs eventually, and is not `given`, must follow from the `facts` by arithmetic.
        """
        if name in self.context.effort.hidden:
            raise Stuck
        theorem = citable.of_theory(name)
        chosen = {name: lift(value) for name, value in (self.approach.names | values).items()}
        for symbol in (s for s in theorem.marked if s.arguments):
            if chosen[symbol.name].op != "lambda":
                chosen[symbol.name] = self.function(chosen[symbol.name])
        shown = {part for proof in given for part in conjuncts(proof.conclusion)}
        needed = theorem.at([chosen[symbol.name] for symbol in theorem.marked]).conclusion.args[0]

        def show(premise: Term) -> Proof:
            if premise.op == "eventually":
                return self.close(derive(self.at(premise.args[1]), *facts, opaque=opaque))
            return self.goes_on() if premise == self.approach.goes_on else self.constant(premise)

        more = [show(premise) for premise in conjuncts(needed) if premise not in shown]
        return by_lemma(self.context, name, [*given, *more], **chosen)

    @once
    def goes_on(self) -> Proof:
        goal = self.approach.goes_on
        return need(goals.prove(self.context, goal, min(self.depth, 1)))
