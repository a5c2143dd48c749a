"""A sequence of witnesses, one for each index."""

from theorems.kernel import Proof
from theorems.prover import goals, normal, witnesses
from theorems.prover.context import Context
from theorems.prover.proofs import generalize, instance, logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import existential, member, no, variable
from theorems.terms.term import REALS, Sort, Term, make


def _asked_of_each(goal: Term) -> Term | None:
    """For `exists c: forall k: A(k, c[k])`, the function of k and t that gives A(k, t)."""
    domain, body = existential(goal) or (REALS, goal)
    if domain.op != "sequences" or domain.args[1] != REALS:
        return None
    c, t, k = variable(Sort.REAL), variable(Sort.REAL), variable(Sort.INTEGER)
    each = apply(body, c)
    if each.op != "forall" or each.args[0] != domain.args[0]:
        return None
    asked = replace(apply(each.args[1], k), {make("entry", c, k): t})
    return None if c.data in asked.symbols else bind(k.data, bind(t.data, asked, "t"), "k")


def _by_choice(context: Context, goal: Term, depth: int) -> Proof | None:
    if (asked := _asked_of_each(goal)) is None:
        return None
    domain, lacks = goal.args[0].args
    k, inside = context.inside(domain.args[0], "k")
    wanted = apply(asked, k)
    chosen = make("some", REALS, wanted)
    code = make("sequence", domain.args[0], bind(k.data, chosen, "k"))
    there_is = no(make("forall", REALS, wanted.with_args((no(wanted.args[0]),))))
    found = witnesses.witness(need(goals.prove(inside, there_is, depth)), chosen)
    entry = normal.normal(inside, make("entry", code, k))
    each = apply(lacks, code).args[0]
    holds = need(goals.prove(inside.knowing([found, entry]), apply(each.args[1], k), depth))
    listed = need(goals.prove(context, member(code, domain), depth))
    example = instance("specialize", goal.args[0], code, given=[listed])
    return logic(goal, example, generalize(k, domain.args[0], holds), label="example")


def _fits(_: Context, goal: Term) -> bool:
    return _asked_of_each(goal) is not None


TABLE = Table([Method("choice", Stage.LOGIC, 18, _by_choice, ("not",), _fits, 1)])
