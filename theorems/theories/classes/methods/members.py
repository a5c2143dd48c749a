"""Goals that some member of a class settles, or each member does."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import binders, goals, inequalities, instances, normal
from theorems.prover.algebra import all_atoms, atoms_of
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import (
    Stuck,
    assume,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
    right,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import le, lt, member, no
from theorems.terms.functions import is_integer
from theorems.terms.term import FALSE, Term
from theorems.theories.classes.methods import suprema, traces
from theorems.theories.sums.methods import ranges


def _by_choice(context: Context, goal: Term, depth: int) -> Proof | None:
    """The chosen member has the property that it was chosen for, if some member has it."""
    for chosen in instances.choices(goal):
        domain, wanted = chosen.args
        if apply(wanted, chosen) == goal:
            informed = suprema.with_witnesses(context, goal, of_goal=False)
            for x in reversed(instances.members(informed, domain)):
                if x != chosen and (proof := goals.prove(informed, apply(wanted, x), depth)):
                    return logic(goal, goals.by_rule(informed, "choice", chosen, x), proof)
    return None


def _by_members(context: Context, goal: Term, depth: int) -> Proof | None:
    """Suprema that are attained, and sums that are at least one of their terms."""
    term, strict = goal.args[1], goal.op == "lt"
    informed = suprema.with_witnesses(context, term, of_goal=True)
    facts = [*_single_terms(informed, term), *_at_a_common_member(informed, term)]
    if informed is context and not facts:
        return None
    informed = informed.knowing(facts)
    informed = instances.for_term(informed, term)
    informed.cache["witnesses", term] = informed
    return inequalities.by_numbers(
        informed, term, strict, depth - 1
    ) or inequalities.by_contradiction(informed, goal, depth)


def _single_terms(context: Context, term: Term) -> Iterator[Proof]:
    for total in (atom for atom in all_atoms(term) if atom.op in ("sum", "prod")):
        domain = total.args[0]
        elements = instances.members(context, domain)
        if domain.op == "range" and total.op == "sum":
            elements += [domain.args[0]] * (not context.cases() or not elements)
            applied = (atom for atom in all_atoms(term) if atom.op == "symbol")
            elements += [arg for atom in applied for arg in atom.args if is_integer(arg)]
        for element in dict.fromkeys(elements):
            with suppress(Stuck):
                if total.op == "sum":
                    proof = goals.by_rule(context, "term_below_sum", total, element)
                else:
                    proof = ranges.around(context, total, element)
                if proof.conclusion not in context.known:
                    yield proof


def _at_a_common_member(context: Context, term: Term) -> Iterator[Proof]:
    """Suprema that are added up are at least their values at one member, so inf <= sup."""
    found = [atom for atom in atoms_of(term) if atom.op == "sup"]
    if len(found) < 2 or any(atom.args[0] != found[0].args[0] for atom in found):
        return
    slopes = [suprema.slope_in(context.shallow(), term, atom) for atom in found]
    for atom in found if all(slope and slope[0] > 0 for slope in slopes) else ():
        with suppress(Stuck):
            member, bound = (
                instances.element(context, atom.args[0]),
                suprema.upper_bound(context, atom),
            )
            yield goals.by_rule(context, "specialize", bound.conclusion, member, given=[bound])


def _near_a_supremum(context: Context, goal: Term, depth: int) -> Proof | None:
    """Some member comes within any distance of a supremum."""
    never = goal.args[0]
    x, inside = context.inside(never.args[0], never.args[1].hint)
    lacks = apply(never.args[1], x)
    relation = conjuncts(lacks.args[0])[-1] if lacks.op == "not" else lacks
    formulas = (relation, *(fact.conclusion for fact in context.facts))
    atoms = dict.fromkeys(atom for formula in formulas for atom in all_atoms(formula))
    for supremum in (a for a in atoms if a.op == "sup" and a.args[0] == never.args[0]):
        if relation.op not in ("le", "lt") or x.data in supremum.symbols:
            continue
        gap = (relation.args[1] - relation.args[0]) * (1 if lacks.op == "not" else -1)
        with suppress(Stuck):
            bound = right(normal.normal(inside.shallow(), apply(supremum.args[1], x) - gap))
            if x.data not in bound.symbols:
                above = need(goals.prove(context, lt(bound, supremum), depth))
                here = instance("specialize", never, x, given=[assume(never)])
                others = (
                    goals.in_turn(inside, conjuncts(lacks.args[0])[:-1], depth)
                    if lacks.op == "not"
                    else []
                )
                given = [here, need(goals.quickly(inside, member(x, never.args[0]))), *others]
                fails = logic(no(relation) if lacks.op == "not" else lacks, *given)
                each = goals.prove(
                    inside.knowing([fails]), le(apply(supremum.args[1], x), bound), depth
                )
                all_below = [generalize(x, never.args[0], need(each))]
                below = goals.by_rule(
                    context, "least_upper_bound", supremum, bound, given=all_below
                )
                absurd = derive(FALSE, above, below, opaque=(bound, supremum))
                return logic(goal, discharge(never, absurd), label="indirect")
    return None


def _is_upper_bound(context: Context, goal: Term) -> bool:
    return suprema.bounded_by_supremum(goal) is not None


def _as_upper_bound(context: Context, goal: Term, depth: int) -> Proof | None:
    supremum = suprema.bounded_by_supremum(goal)
    return None if supremum is None else suprema.upper_bound(context, supremum)


def _is_chosen(context: Context, goal: Term) -> bool:
    x, domain = goal.args
    if domain.op == "trace" and x == traces.element(context, domain):
        return True
    return x.op == "some" and x.args[0] == domain


def _as_chosen(context: Context, goal: Term, depth: int) -> Proof:
    x, domain = goal.args
    if domain.op == "trace" and x == traces.element(context, domain):
        return logic(goal, traces.represented(context, domain))
    return logic(goal, goals.by_rule(context, "choice", x, instances.element(context, domain)))


def _of_traces(context: Context, goal: Term, depth: int) -> Proof | None:
    match goal:
        case Term("finite", (Term("trace") as trace,)):
            return logic(goal, goals.by_rule(context, "trace_size", trace))
        case Term("defined", (Term("growth", (_, _, n)) as growth,)):
            two_valued = traces.two_valued(context, growth)
            return logic(goal, two_valued, need(goals.quickly(context, le(0, n))))
    return None


def _has_wrapped_supremum(context: Context, goal: Term) -> bool:
    return bool(binders.wrapped(goal)) and any(atom.op == "sup" for atom in atoms_of(goal))


TABLE = Table(
    [
        Method(
            "choice",
            Stage.LOGIC,
            0,
            _by_choice,
            fits=lambda _, goal: instances.choices(goal),
            least_depth=1,
        ),
        Method(
            "upper bound",
            Stage.LOGIC,
            10,
            _as_upper_bound,
            ("forall",),
            _is_upper_bound,
            is_final=True,
        ),
        Method(
            "near a supremum",
            Stage.LOGIC,
            18,
            _near_a_supremum,
            ("not",),
            lambda context, goal: goal.args[0].op == "forall" and context.names_witnesses,
            least_depth=1,
        ),
        Method(
            "suprema as numbers",
            Stage.LOGIC,
            14,
            suprema.as_numbers,
            ("le", "lt", "eq"),
            lambda context, goal: context.names_witnesses and suprema.of_reals(goal),
        ),
        Method("chosen member", Stage.LOGIC, 10, _as_chosen, ("in",), _is_chosen, is_final=True),
        Method(
            "all labellings",
            Stage.LOGIC,
            20,
            traces.below_all_labellings,
            ("le",),
            lambda _, goal: (goal.args[0].op, goal.args[1].op) == ("growth", "pow"),
            least_depth=1,
        ),
        Method("finitely many traces", Stage.LOGIC, 20, _of_traces, ("finite", "defined")),
        Method(
            "least upper bound",
            Stage.BODY,
            10,
            suprema.by_least_upper_bound,
            is_favored=_has_wrapped_supremum,
        ),
        # A case often says which member matters.
        Method("members", Stage.BODY, 25, _by_members, fits=lambda context, _: context.cases()),
        Method("members", Stage.BODY, 40, _by_members, fits=lambda context, _: not context.cases()),
    ]
)
