"""An average of a term with a learner that counts, as one of a term with two cases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.evaluation.learners import Vote
from theorems.evaluation.world import Family, Rule
from theorems.numbers import fraction
from theorems.terms.binding import apply, bind, replace, shift, transform
from theorems.terms.term import Sort, Symbol, Term, make, number

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

_OUTCOME = Symbol("outcome:voted", Sort.OUTCOME)
_FEW_MEMBERS = 4


def by_cases(evaluator: Evaluator, op: str, body: Term) -> Term | None:
    """P or E of `body`, whose one loose variable is the outcome, with one `Vote` written out."""
    for symbol, line in evaluator.learners.items():
        if symbol not in body.symbols or line.domain.op != "symbol":
            continue
        vote, name = evaluator.given(symbol.name, Rule).pick, line.domain.data.name
        family = evaluator.world.values.get(name)
        if not (isinstance(vote, Vote) and isinstance(family, Family)):
            continue
        rows = range(family.size)
        if family.size > _FEW_MEMBERS or vote.below not in rows or vote.above not in rows:
            continue
        opened = apply(Term("lambda", (body,)), _OUTCOME())
        for learned in opened.subterms():
            if learned.data == symbol and _OUTCOME in learned.symbols and not learned.loose:
                evaluator.spend(body.size)
                members = [number(fraction(evaluator.member(name, row))) for row in rows]
                cases = _cases(op, _listed(opened, line.domain, members), learned, vote, members)
                return make(op, bind(_OUTCOME, cases, "ω"))
    return None


def by_members(evaluator: Evaluator, condition: Term) -> Term:
    """A condition that implies this one: `x == inf(...)` or `x <= inf(...)` member by member."""
    if condition.op not in ("le", "eq", "ge"):
        return condition
    value, least = condition.args[:: -1 if condition.op == "ge" else 1]
    if condition.op == "eq" and value.op == "inf":
        value, least = least, value
    if least.op != "inf" or least.args[0].op != "symbol":
        return condition
    domain, each = least.args
    if domain.data.name not in evaluator.classes:  # Another set may be empty, and have no inf.
        return condition

    def for_all(relation: str) -> Term:
        return make(
            "forall", domain, each.with_args((make(relation, shift(value, 1), *each.args),))
        )

    is_attained = make("not", for_all("lt"))
    return make("and", for_all("le"), is_attained) if condition.op == "eq" else for_all("le")


def _listed(term: Term, domain: Term, members: list[Term]) -> Term:
    """Member by member, `Pn(h) <= Pn(g)` has equal sides where g is h, which no ball could show."""

    def visit(node: Term, _: int) -> Term | None:
        if node.op != "forall" or node.args[0] != domain:
            return None
        return Term("and", tuple(apply(node.args[1], member) for member in members))

    return transform(term, visit)


def _cases(op: str, body: Term, learned: Term, vote: Vote, members: list[Term]) -> Term:
    if vote.below == vote.above:
        return replace(body, {learned: members[vote.above]})
    indices, entry = learned.args[0].args
    is_one = entry.with_args((make("indicator", make("eq", entry.args[0], 1)),))
    passes = make("ge", make("sum", indices, is_one), vote.least)
    above, below = (replace(body, {learned: members[row]}) for row in (vote.above, vote.below))
    if op == "E":
        return make("if", passes, above, below)
    return make("or", make("and", passes, above), make("and", make("not", passes), below))
