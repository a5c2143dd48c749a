"""A relation from known ones that lead from its one side to the other, as they are written."""

from collections.abc import Iterator

from theorems.kernel import Proof
from theorems.prover import limits
from theorems.prover.algebra import all_atoms
from theorems.prover.context import Context
from theorems.prover.proofs import derive
from theorems.prover.table import Method, Stage, Table
from theorems.terms.term import Term

_RELATIONS = ("le", "lt", "eq")


def _relation(fact: Proof) -> Term:
    formula = fact.conclusion
    return formula.args[1] if formula.op == "implies" else formula


def _steps(link: Proof, goal: Term) -> Iterator[tuple[Term, ...]]:
    relation = _relation(link)
    if relation.op == "eq":
        yield from (relation.args, relation.args[::-1])
    elif goal.op != "eq":
        yield relation.args


def _paths(links: list[Proof], goal: Term, backward: bool = False) -> dict[Term, list[Proof]]:
    """How each term is reached from the goal's left side, or reaches its right side."""
    paths: dict[Term, list[Proof]] = {goal.args[backward]: []}
    for reached in (queue := list(paths)):
        for link in links:
            for step in _steps(link, goal):
                if step[backward] == reached and (onward := step[not backward]) not in paths:
                    paths[onward] = [*paths[reached], link]
                    queue.append(onward)
    return paths


def _sides(links: list[Proof]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(side for link in links for side in _relation(link).args))


def _by_chain(context: Context, goal: Term, depth: int) -> Proof | None:
    links = [fact for fact in context.facts if _relation(fact).op in _RELATIONS]
    plain = [link for link in links if link.conclusion.op != "implies"]
    path = _paths(plain, goal).get(goal.args[1])
    if path and (goal.op != "lt" or any(link.conclusion.op == "lt" for link in path)):
        return derive(goal, *path, opaque=_sides(path))
    if len(plain) == len(links) or not (onward := _paths(links, goal)).get(goal.args[1]):
        return None
    between = onward.keys() & _paths(links, goal, backward=True).keys()
    return _by_cases(context, goal, [k for k in links if between >= {*_relation(k).args}])


def _by_cases(context: Context, goal: Term, links: list[Proof]) -> Proof | None:
    """Chains under conditions, which z3 must find to cover every case."""
    guards = {
        a for k in links if k.conclusion.op == "implies" for a in all_atoms(k.conclusion.args[0])
    }
    about = [f for f in context.facts if guards.issuperset(all_atoms(f.conclusion))]
    premises = list(dict.fromkeys([*links, *about]))
    opaque = tuple(side for side in _sides(links) if side.args)
    if context.effort.follows([p.conclusion for p in premises], goal, limits.Z3_QUICK, opaque):
        return Proof("arithmetic", goal, tuple(premises), opaque, "cases")
    return None


TABLE = Table([Method("known chain", Stage.RELATION, 10, _by_chain, _RELATIONS)])
