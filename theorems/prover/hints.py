"""`by cases` and `by induction`."""

from collections.abc import Sequence
from contextlib import suppress

from theorems.kernel import Proof
from theorems.kernel.meaning import Meaning
from theorems.prover import abstraction, goals, induction
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, logic, need
from theorems.terms.binding import substitute
from theorems.terms.statement import Cases, Hint, Induction, Statement
from theorems.terms.term import Sort, Term

Split = Term | Induction


def splits(statement: Statement, hints: Sequence[Hint]) -> list[Split]:
    """The conditions to split on, in the kernel's terms, and then the inductions."""
    meaning = Meaning(statement)
    cases = [meaning.value(statement.unfold(h.condition)) for h in hints if isinstance(h, Cases)]
    return [*cases, *(hint for hint in hints if isinstance(hint, Induction))]


def folded(hints: Sequence[Split], names: abstraction.Names) -> list[Split]:
    """The same hints, for a goal that has names for some of its terms."""

    def renamed(hint: Induction) -> Induction:
        around = (
            n for t, n in names.items() if hint.variable in t.symbols and n.sort == Sort.INTEGER
        )
        return Induction(next(around, hint.variable), hint.generalizing)

    return [renamed(h) if isinstance(h, Induction) else abstraction.fold(h, names) for h in hints]


def follow(context: Context, goal: Term, hints: Sequence[Split], depth: int) -> Proof | None:
    """A hint that leads nowhere does no harm: the goal is then tried without it."""
    if hints and depth:
        with suppress(Stuck):
            return need(_hinted(context, goal, hints, depth))
    return goals.prove(context, goal, depth)


def _hinted(context: Context, goal: Term, hints: Sequence[Split], depth: int) -> Proof | None:
    if not hints:
        return goals.deepening(context, goal, depth)
    hint, rest = hints[0], hints[1:]
    # That a set is finite is shown by the same induction as its size.
    is_counted = isinstance(hint, Induction) and any(
        part.op == "finite" and hint.variable in part.symbols for part in goal.args
    )
    # So may be that each step of a recurrence has a value.
    has_steps = isinstance(hint, Induction) and goal.symbols & context.effort.recurrences
    if goal.op == "and" and not is_counted:
        defined = None
        with suppress(*[Stuck] * bool(has_steps)):
            defined = goals.in_turn(context, goal.args[:-1], depth)
        if defined is not None:
            inside = context.knowing(defined)
            return logic(goal, *defined, need(_hinted(inside, goal.args[-1], hints, depth)))
    if isinstance(hint, Induction):
        return induction.induct(context, goal, hint.variable, hint.generalizing, depth)
    outcomes = [
        symbol for symbol in hint.symbols if symbol.sort == Sort.OUTCOME and "~" not in symbol.name
    ]
    if not outcomes:
        return goals.by_cases(context, goal, hint, lambda case: _hinted(case, goal, rest, depth))
    if goal.op != "forall" or goal.args[0].op != "outcomes":
        return None

    def at_outcome(inside: Context, body: Term) -> Proof | None:
        assert inside.variable is not None
        return _hinted(
            inside, body, [substitute(hint, {outcomes[0]: inside.variable}), *rest], depth
        )

    return goals.for_all(context, goal, at_outcome)
