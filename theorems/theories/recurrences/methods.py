"""Taking the steps of a recurrence one at a time."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, limits
from theorems.prover.algebra import all_atoms, tidy
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.instances import ANY_OUTCOME
from theorems.prover.proofs import Stuck, assume, derive, discharge, instance, need, transfer
from theorems.prover.table import Method, Preparation, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import either, eq, le, member
from theorems.terms.term import OUTCOMES, Term, make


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
    """Those that lead from the first value to this one."""
    for fact in context.universals:
        match fact.conclusion:
            case Term(_, (Term("range" | "onward") as steps, Term(_, (Term("eq", (x, _)),)))) if (
                x.data == entry.data and x.args[1:] == entry.args[1:]
            ):
                for k in range(_distance(steps.args[0], entry.args[0]) or 0):
                    t = tidy(steps.args[0] + k)
                    with suppress(Stuck):
                        inside = need(goals.by_arithmetic(context.shallow(), member(t, steps)))
                        yield instance("specialize", fact.conclusion, t, given=[fact, inside])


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


def _is_about_steps(context: Context, goal: Term) -> bool:
    return goal.args[0].op == "range" and any(e.loose for e in _entries(context, goal))


TABLE = Table(
    [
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
    ],
    [Preparation(Stage.RELATION, 25, _unrolled)],
)
