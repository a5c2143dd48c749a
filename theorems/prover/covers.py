"""Covering numbers: that one exists, a center near a member, and covers that bound one."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.kernel.covers import parts_of
from theorems.prover import goals, instances, suprema
from theorems.prover.algebra import all_atoms
from theorems.prover.proofs import Stuck, conditions_of, generalize, instance, need
from theorems.terms.binding import apply, bind
from theorems.terms.functions import is_integer
from theorems.terms.term import Sort, Term, make

if TYPE_CHECKING:
    from theorems.prover.context import Context


def exists(context: Context, covering: Term) -> Proof:
    """The vectors are bounded by the supremum of their norms. Raises Stuck."""
    members, bounded = conditions_of("cover_exists", covering, 0)[-1].args
    norms = make("sup", members, bounded.with_args(bounded.args[0].args[:1]))
    informed = context.knowing([suprema.upper_bound(context, norms)], is_routine=True)
    return goals.by_rule(informed, "cover_exists", covering, norms)


def informed(context: Context, goal: Term) -> Context:
    """The context with what the goal's covering numbers, and its suprema over centers, need."""
    found: list[Proof | None] = []
    for atom in all_atoms(goal):
        if atom.op == "covering" and goal.op in ("le", "lt") and atom in all_atoms(goal.args[0]):
            for universal in context.universals:
                if universal.conclusion.args[0] == atom.args[0]:
                    found.append(_once(context, _least, atom, universal.conclusion))
        elif atom.op == "sup":
            for covering in (end for end in atom.args[0].args if end.op == "covering"):
                for f in instances.members(context, covering.args[0]):
                    if f in goal.subterms():
                        found.append(_once(context, _near, covering, f))
    return context.knowing(filter(None, found))


def _once(context: Context, method: Callable[..., Proof], *args: Term) -> Proof | None:
    def attempt() -> Proof | None:
        with suppress(Stuck):
            return method(context, *args)
        return None

    return context.once((method, *args), attempt)


def _near(context: Context, covering: Term, f: Term) -> Proof:
    return goals.by_rule(context, "covered", covering, f)


def _least(context: Context, covering: Term, universal: Term) -> Proof:
    """From `inf(sum(abs(value - center), i, 1, n)/n, j in 1..m) <= r for f in F`."""
    members, _, value, _ = parts_of(covering)
    f, inside = context.inside(members, "f")
    j, i = (context.effort.fresh(name, Sort.INTEGER) for name in "ji")
    stated = apply(universal.args[1], f)
    nearest = _within(stated.args[-1] if stated.op == "and" else stated, "le", "neg", "sup")
    total = _within(apply(nearest.args[1], j), "neg", "div", "sum")
    own, *others = _within(apply(total.args[1], i), "abs", "add").args
    if own != value(f, i) or len(others) != 1 or nearest.args[0].op != "range":
        raise Stuck
    count, center = nearest.args[0].args[1], _within(others[0], "neg").args[0]
    if f.data in count.symbols | center.symbols or not is_integer(count):
        raise Stuck
    centers = bind(j.data, bind(i.data, center, "i"), "j")
    defined, each = conditions_of("least_cover", covering, count, centers)
    inside = inside.knowing([goals.by_rule(inside, "specialize", universal, f)])
    inside = suprema.with_witnesses(inside, nearest, of_goal=True)
    near = need(goals.deepening(inside, apply(each.args[1], f), 1))
    given = [need(goals.quickly(context, defined)), generalize(f, members, near)]
    return instance("least_cover", covering, count, centers, given=given)


def _within(term: Term, *ops: str) -> Term:
    """The last of these operators, each of which is the first argument of the one before."""
    if term.op != ops[0]:
        raise Stuck
    return _within(term.args[0], *ops[1:]) if ops[1:] else term
