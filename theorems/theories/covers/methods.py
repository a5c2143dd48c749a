"""Covering numbers: that one exists, a center near a member, and covers that bound one."""

from collections.abc import Callable
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, instances
from theorems.prover.algebra import all_atoms
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    assume,
    conditions_of,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
)
from theorems.prover.table import Attempts, Method, Preparation, Stage, Table
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import eq, le, lt, member, no, nonempty
from theorems.terms.functions import is_integer
from theorems.terms.term import Sort, Term, make
from theorems.theories.classes.methods import suprema
from theorems.theories.covers.rules import parts_of


def _exists(context: Context, goal: Term, depth: int) -> Proof | None:
    """That a covering number has a value, shown as far out as possible so as to be shown once."""
    (covering,) = goal.args
    home = context.home(covering)
    return _once(home, _bounded, covering) or _once(context, _bounded, covering)


def _bounded(context: Context, covering: Term) -> Proof:
    """Each coordinate is below a bound that a fact states, or else below its supremum."""
    members, indices, value, radius = parts_of(covering)
    i, at_i = context.inside(indices, "i")
    f, at_f = at_i.inside(members, "f")
    size = make("abs", value(f, i))
    for fact in instances.for_term(at_f, size).facts:
        stated = fact.conclusion
        if stated.op == "le" and stated.args[0] == size and f.data not in stated.args[1].symbols:
            bound, each = stated.args[1], generalize(f, members, fact)
            break
    else:
        bound = make("sup", members, bind(f.data, size, "f"))
        each = suprema.upper_bound(at_i, bound)
    plain = nonempty(members), nonempty(indices), lt(0, radius)
    given = [*(need(goals.quickly(context, c)) for c in plain), generalize(i, indices, each)]
    return instance("cover_exists", covering, bind(i.data, bound, "i"), given=given)


def _informed(context: Context, goal: Term) -> Context:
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
    members, indices, value, radius = parts_of(covering)
    f, inside = context.inside(members, "f")
    j, i = (context.effort.fresh(name, Sort.INTEGER) for name in "ji")
    whole = apply(universal.args[1], f)
    stated = whole.args[-1] if whole.op == "and" else whole
    top = _within(stated, "le", "neg", "sup")
    total, size = _within(apply(top.args[1], j), "neg", "div").args
    own, *others = _within(apply(_within(total, "sum").args[1], i), "abs", "add").args
    count, reach = _within(top.args[0], "range").args[1], stated.args[1]
    if (own, len(others), total.args[0]) != (value(f, i), 1, indices):
        raise Stuck
    centers = bind(j.data, bind(i.data, _within(others[0], "neg").args[0], "i"), "j")
    places, card = make("range", 1, count), make("card", indices)
    varies = not {f.data, j.data}.isdisjoint(make("tuple", centers, count, reach, size).symbols)
    if varies or places != top.args[0] or not is_integer(count):
        raise Stuck
    defined, each = conditions_of("least_cover", covering, count, centers)
    wanted = defined, le(reach, radius), eq(card, size), lt(0, size)
    has_value, *sizes = (need(goals.quickly(context, goal)) for goal in wanted)
    own_fact, some = goals.by_rule(inside, "specialize", universal, f), nonempty(places)
    has_center = own_fact if some in whole.args else need(goals.quickly(context, some))
    # If every center were far from f, the least distance would not be attained.
    far = apply(each.args[1], f).args[0]
    at_j = instance("specialize", far, j, given=[assume(far), assume(member(j, places))])
    least = logic(stated, own_fact)
    hidden = total, top, reach, radius, card, size
    missed = derive(lt(apply(top.args[1], j), top), at_j, least, *sizes, opaque=hidden)
    attained = goals.by_rule(inside, "maximum", top)
    near = logic(no(far), discharge(far, generalize(j, places, missed)), attained, has_center)
    given = [has_value, generalize(f, members, near)]
    return instance("least_cover", covering, count, centers, given=given)


def _within(term: Term, *ops: str) -> Term:
    """The last of these operators, each of which is the first argument of the one before."""
    if term.op != ops[0]:
        raise Stuck
    return _within(term.args[0], *ops[1:]) if ops[1:] else term


def _bounds(context: Context, covering: Term) -> Attempts:
    yield lambda: goals.by_rule(context, "cover_size", covering)


TABLE = Table(
    methods=[
        Method(
            "a cover exists",
            Stage.LOGIC,
            10,
            _exists,
            ("defined",),
            lambda _, goal: goal.args[0].op == "covering",
            is_final=True,
        )
    ],
    preparations=[Preparation(Stage.RELATION, 10, _informed)],
    bounds={"covering": _bounds},
)
