"""Taking the steps of a recurrence one at a time."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, induction, limits
from theorems.prover.algebra import all_atoms, tidy
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.instances import ANY_OUTCOME
from theorems.prover.proofs import (
    Stuck,
    assume,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
    transfer,
)
from theorems.prover.table import Method, Preparation, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import both, either, eq, le, member
from theorems.terms.term import OUTCOMES, Sort, Symbol, Term, element_sort, make

_FOLLOWING = Term("bound", (), 0) + 1
_INDUCTING = ("inducting",)


def _distance(first: Term, last: Term) -> int | None:
    """If it is a small number."""
    gap = tidy(last - first)
    return int(gap.data) if gap.op == "number" and gap.data <= limits.RECURRENCE_STEPS else None


def _entries(context: Context, term: Term) -> list[Term]:
    names = context.effort.recurrences
    if names.isdisjoint(term.symbols):
        return []
    return [t for t in term.subterms() if t.op == "symbol" and t.data in names]


def _steps(context: Context, entry: Term) -> Iterator[Proof]:
    """Those that lead from the first value to this one, or else the last of them."""
    for fact in context.universals:
        steps, function = fact.conclusion.args
        # The left side of an equation, or the smaller set of the first of two inclusions.
        x = conjuncts(function.args[0])[0].args[:1]
        is_own = x and x[0].data == entry.data and x[0].args[1:] == entry.args[1:]
        if is_own and x[0].args[0] == _FOLLOWING and steps.op in ("range", "onward"):
            count = _distance(steps.args[0], entry.args[0])
            indices = [steps.args[0] + k for k in range(count or 0)]
            for t in map(tidy, [entry.args[0] - 1] if count is None else indices):
                with suppress(Stuck):
                    inside = need(goals.by_arithmetic(context.shallow(), member(t, steps)))
                    step = instance("specialize", fact.conclusion, t, given=[fact, inside])
                    yield _at_index(step, entry.data(t + 1, *entry.args[1:]))


def _at_index(step: Proof, entry: Term) -> Proof:
    """A step of sets, with the index simplified: no normal form reaches that of a set."""
    match step.conclusion:
        case Term("and", (Term("forall") as small, Term("forall") as large)) if large.args[1].args[
            0
        ] == make("in", Term("bound", (), 0), entry):
            index = tidy(entry.args[0])
            plain = entry.with_args((index, *entry.args[1:]))
        case _:
            return step

    def restated(inclusion: Term, domain: Term, body: Term) -> Proof:
        x = Symbol(f"x~0{step.conclusion.size}", element_sort(domain))()
        sides = make("in", x, entry), make("in", x, plain)
        same = instance("congruence", *sides, given=[derive(eq(entry.args[0], index))])
        at = instance("specialize", inclusion, x, given=[logic(inclusion, step)])
        return generalize(x, domain, logic(apply(body, x), at, same, assume(member(x, domain))))

    ways = (
        restated(small, plain, small.args[1]),
        restated(large, large.args[0], replace(large.args[1], {entry: plain})),
    )
    return logic(both(*(way.conclusion for way in ways)), *ways)


def _by_members(context: Context, goal: Term, depth: int) -> Proof | None:
    informed = _unrolled(context, goal)
    return None if informed is context else goals.prove(informed, goal, depth)


def _has_sets(context: Context, goal: Term) -> bool:
    return any(entry.data.sort == Sort.SET for entry in _entries(context, goal))


def _unrolled(context: Context, goal: Term) -> Context:
    def steps(entry: Term) -> list[Proof]:
        return context.remember(("steps", entry), lambda: list(_steps(context, entry)))

    entries = (entry for entry in _entries(context, goal) if not entry.loose)
    return context.knowing([step for entry in entries for step in steps(entry)])


def _step_by_step(context: Context, goal: Term, depth: int) -> Proof | None:
    """What is asked of all steps is known of all but the last few, or there are only a few."""
    (first, last), body = goal.args[0].args, goal.args[1]
    known = (f for f in context.known if f.op == "forall" and f.args[1] == body)
    earlier = [f for f in known if f.args[0].op == "range" and f.args[0].args[0] == first]
    for fact in (*earlier, None):
        done = first - 1 if fact is None else fact.args[0].args[1]
        if (count := _distance(done, last)) is not None:
            break
    else:
        return None

    def by_cases(inside: Context, wanted: Term) -> Proof:
        t = inside.variable
        assert t is not None
        cases = [assume(member(t, goal.args[0]))]
        if fact is not None:
            cases.append(instance("specialize", fact, t, given=[context.known[fact]]))
        for index in (tidy(done + k + 1) for k in range(count)):
            at = inside.assuming(eq(t, index))
            # An instance at the index itself unrolls as far as that.
            at = _unrolled(at, apply(body, index))
            proof = goals.absurd(at, wanted) or goals.deepening(at, wanted, depth)
            cases.append(discharge(eq(t, index), need(proof)))
        ends = [tidy(done + k) for k in range(count + 1)]
        cases += [derive(either(le(t, end), le(end + 1, t))) for end in ends]
        return derive(wanted, *cases)

    return goals.for_all(context, goal, by_cases)


def _closed_forms(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """Each mean of the goal, with what is known to equal a random entry in the entry's place."""
    known = (fact.conclusion for fact in context.universals)
    for _, function in (formula.args for formula in known if formula.args[0] == OUTCOMES):
        equation = conjuncts(apply(function, ANY_OUTCOME))[-1]
        if equation.op == "eq" and equation.args[0] in _entries(context, equation):
            for mean in (atom for atom in all_atoms(goal) if atom.op == "E" and not atom.args[1:]):
                body = apply(mean.args[0], ANY_OUTCOME)
                if (solved := replace(body, {equation.args[0]: equation.args[1]})) != body:
                    yield mean, make("E", bind(ANY_OUTCOME.data, solved, "ω"))


def _by_closed_forms(context: Context, goal: Term, depth: int) -> Proof | None:
    means = dict(_closed_forms(context, goal))
    equations = [goals.by_rule(context, "congruence", *pair) for pair in means.items()]
    return transfer(goal, need(goals.prove(context, replace(goal, means), depth)), *equations)


def _has_closed_form(context: Context, goal: Term) -> bool:
    return bool(_entries(context, goal)) and any(_closed_forms(context, goal))


def _indices(context: Context, goal: Term) -> list[Symbol]:
    """The names at which a goal reads a recurrence, unless it is part of another argument."""
    entries, effort = _entries(context, goal), context.effort
    if not entries or effort.comparing or effort.aside or effort.applying:
        return []
    if any(above.cache.get(_INDUCTING) for above in context.ancestors()):
        return []
    indices = (atom for entry in entries for atom in all_atoms(entry.args[0]))
    return [*dict.fromkeys(n.data for n in indices if n.op == "symbol" and not n.args)]


def _by_induction(context: Context, goal: Term, depth: int) -> Proof:
    own = context.remember(("for induction",), context.copy)
    own.cache[_INDUCTING] = True
    return induction.induct(own, goal, _indices(context, goal)[0], (), depth)


def _is_about_steps(context: Context, goal: Term) -> bool:
    return goal.args[0].op == "range" and any(e.loose for e in _entries(context, goal))


TABLE = Table(
    [
        Method("steps of sets", Stage.LOGIC, 1, _by_members, fits=_has_sets),
        Method("step by step", Stage.LOGIC, 21, _step_by_step, ("forall",), _is_about_steps),
        Method(
            "closed form",
            Stage.RELATION,
            25,
            _by_closed_forms,
            ("le", "lt", "eq"),
            _has_closed_form,
            1,
        ),
        Method(
            "induction on the steps",
            Stage.LOGIC,
            95,
            _by_induction,
            ("and", "le", "lt", "eq"),
            _indices,
            1,
        ),
    ],
    [Preparation(Stage.RELATION, 25, _unrolled)],
)
