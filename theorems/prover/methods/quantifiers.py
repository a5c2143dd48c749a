"""Witnesses, for an `exists` that is known and for one that is to be shown; and indirect proofs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce
from itertools import islice, product

from theorems.kernel import Proof, Refused
from theorems.kernel.sorts import Sorter
from theorems.prover import arithmetic, citable, goals, instances, limits, witnesses
from theorems.prover.algebra import all_atoms, solutions
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.matching import MARK, open_symbols
from theorems.prover.memory import remembered
from theorems.prover.patterns import matched
from theorems.prover.proofs import Stuck, assume, discharge, generalize, instance, logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import contains, either, existential, member, no
from theorems.terms.functions import is_integer
from theorems.terms.term import (
    CONNECTIVES,
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Sort,
    Symbol,
    Term,
    element_sort,
    make,
)

_RELATIONS = ("le", "lt", "eq")


@remembered
def _has_quantifier(formula: Term) -> bool:
    """Whether it says more than arithmetic can see."""
    if formula.op in CONNECTIVES:
        return any(map(_has_quantifier, formula.args))
    return formula.op not in (*_RELATIONS, "in", "integrable")


@remembered
def _has_witness(formula: Term) -> bool:
    if existential(formula):
        return True
    if formula.op == "forall":
        return _has_witness(formula.args[1].args[0])
    parts = (
        formula.args[formula.op == "implies" :] if formula.op in ("and", "or", "implies") else ()
    )
    return formula.op in ("eventually", "converges") or any(map(_has_witness, parts))


@remembered
def _has_quantified_case(goal: Term) -> bool:
    """Whether a value depends on a quantified condition, which arithmetic can take as it stands."""
    return any(a.op in ("indicator", "if") and _has_quantifier(a.args[0]) for a in all_atoms(goal))


def _taken(context: Context, quantified: Term) -> Iterator[Term]:
    """The author's values for the name that a for-all binds."""
    domain, body = quantified.args
    opened = [x.data for x in context.variables()]
    arguments = (Sort.INTEGER,) * (domain.op == "sequences")
    for name, value in context.effort.taken:
        if name == body.hint:
            found = citable.fitted(Symbol(name, element_sort(domain)), value, opened)
            if found is not None:
                yield found
            elif (
                arguments
                and (f := citable.fitted(Symbol(name, Sort.REAL, arguments), value, opened))
                is not None
            ):
                yield make("sequence", domain.args[0], Term("lambda", f.args, None, "i"))


def _namesakes(context: Context, quantified: Term) -> list[Term]:
    domain, body = quantified.args
    is_member = element_sort(domain) == Sort.OUTCOME or domain.op in ("symbol", "subsets")
    # A witness in the same set would be one more member, without end.
    is_member &= not any((found := existential(t)) and found[0] == domain for t in body.subterms())
    free = [s() for s in context.symbols() if not s.arguments]
    return [
        x
        for x in dict.fromkeys([*context.variables(), *free])
        if _is_of_sort(x, domain)
        and (
            x.data.name.partition("~")[0] == body.hint or (is_member and _is_in(context, x, domain))
        )
    ]


def _is_in(context: Context, x: Term, domain: Term) -> bool:
    return all(part in context.known for part in conjuncts(member(x, domain)))


def _is_of_sort(x: Term, domain: Term) -> bool:
    wanted = element_sort(domain)
    with suppress(Refused):
        return is_integer(x) if wanted == Sort.INTEGER else Sorter().sort(x) == wanted
    return False


def _specialized(context: Context, fact: Proof, x: Term, depth: int = 0) -> Proof:
    """Raises Stuck."""
    inside = member(x, fact.conclusion.args[0])
    shown = [need(goals.deepening(context, inside, depth))] if inside != TRUE else []
    return instance("specialize", fact.conclusion, x, given=[fact, *shown])


def _forward(context: Context) -> list[Proof]:
    """Instances at the author's values or at a variable of the same name, and consequences."""
    found = []
    for fact in context.universals:
        formula = fact.conclusion
        alike = _namesakes(context, formula) if len(context.known) < limits.FORWARD_FACTS else []
        if not _has_witness(formula):
            alike = [x for x in alike if x.data.name.startswith(f"{formula.args[1].hint}~")]
        if formula.args[0].op == "sequences":  # Only those of the same length.
            alike = [x for x in alike if member(x, formula.args[0]).args[0] in context.known]
        taken = [x for x in _taken(context, formula) if _is_of_sort(x, formula.args[0])]
        for x in taken or alike:
            if context.is_new(apply(formula.args[1], x)):
                with suppress(Stuck):
                    found.append(_specialized(context, fact, x, 2 * bool(taken)))
    for fact in (fact for fact in context.facts if fact.conclusion.op == "implies"):
        premise, consequence = fact.conclusion.args
        is_due = _has_quantifier(consequence) or all(p in context.known for p in conjuncts(premise))
        if is_due and context.is_new(consequence):
            attempt = partial(goals.quickly, context, premise)
            briefly = partial(context.effort.race, [attempt], limits.FORWARD_WORK)
            if proof := context.once(("premise", premise), briefly):
                found.append(logic(consequence, fact, proof))
    return found


def _unopened(context: Context) -> Proof | None:
    facts = (fact for fact in context.facts if witnesses.is_named_later(fact.conclusion))
    return next((fact for fact in facts if fact.conclusion not in context.opened), None)


def _inferred(context: Context) -> list[Proof]:
    if "forward" not in context.cache:
        context.effort.applying += limits.NESTED_RESULTS - 1
        try:
            with context.working_on("forward", []), context.effort.without_notes():
                context.cache["forward"] = _forward(context)
        finally:
            context.effort.applying -= limits.NESTED_RESULTS - 1
    found: list[Proof] = context.cache["forward"]
    return found


def _has_more(context: Context, goal: Term) -> bool:
    is_whole = goal.op not in ("forall", "implies") and context.names_witnesses
    is_free = is_whole and context.effort.applying < limits.NESTED_RESULTS - 1
    return is_free and bool(_unopened(context) or _inferred(context))


def _by_what_is_known(context: Context, goal: Term, depth: int) -> Proof | None:
    """Name the witness of a known `exists`, or else add what follows at once."""
    if (fact := _unopened(context)) is None:
        informed = context.knowing(_inferred(context))
        informed.applied = context.applied
        return goals.prove(informed, goal, depth)
    domain, body = fact.conclusion.args[0].args

    def enter() -> tuple[Term, Context]:
        x, inside = context.copy().inside(domain, body.hint)
        inside.opened |= {fact.conclusion}
        return x, inside.assuming(apply(body, x).args[0])

    x, inside = context.remember(("witness", fact), enter)
    inside.applied = context.applied
    lacks, proof = apply(body, x), need(goals.prove(inside, goal, depth))
    never = generalize(x, domain, logic(lacks, discharge(lacks.args[0], proof), assume(no(goal))))
    return logic(goal, fact, discharge(no(goal), never), label="witness")


def _leaves(formula: Term, level: int = 0) -> Iterator[Term]:
    """The parts of what a witness must satisfy. The names of inner quantifiers are open too."""
    yield formula
    if formula.op in CONNECTIVES:
        for part in formula.args:
            yield from _leaves(part, level)
    elif formula.op == "forall":
        inner = Symbol(f"{MARK}inner{level}", element_sort(formula.args[0]))
        yield from _leaves(apply(formula.args[1], inner()), level + 1)


def _from_facts(context: Context, wanted: Symbol, parts: list[Term]) -> Iterator[Term]:
    """Values at which a part is known, and then those at which a fact has one of its atoms."""
    facts = list(reversed(context.known))
    atoms = dict.fromkeys(a for fact in facts for a in all_atoms(fact) if a.args)
    keys = [a for part in parts for a in all_atoms(part) if a.args and wanted in a.symbols]
    for patterns, targets in ((parts, facts), (keys, atoms)):
        for pattern in sorted(dict.fromkeys(patterns), key=lambda part: -part.size):
            for target in (t for t in targets if t.op == pattern.op):
                if (found := matched(context.effort, pattern, target, {})) and wanted in found[0]:
                    yield found[0][wanted]


def _from_bounds(x: Term, parts: list[Term]) -> Iterator[Term]:
    """Where a relation becomes an equation, and points between and beyond those."""
    roots: list[Term] = []
    for part in (part for part in parts if part.op in _RELATIONS):
        with suppress(Refused):
            roots += solutions(part.args[1] - part.args[0], x)
    roots = [root for root in dict.fromkeys(roots) if not open_symbols(root)]
    if is_integer(x):
        roots = [root if is_integer(root) else make("floor", root) for root in roots]
    yield from roots
    if not is_integer(x):
        for root, op in product(roots if roots[1:] else (), ("min", "max")):
            yield (root + reduce(partial(make, op), (r for r in roots if r != root))) / 2
    for op, step in (("max", 1), ("min", -1)) if roots else ():
        yield reduce(partial(make, op), roots) + step


def _candidates(context: Context, universal: Term) -> Iterator[Term]:
    domain, body = universal.args
    yield from _taken(context, universal)
    x = Symbol(f"{MARK}witness", element_sort(domain))
    parts = [
        p for c in (apply(body, x()), member(x(), domain)) for p in _leaves(c) if x in p.symbols
    ]
    for part in (part for part in parts if part.op == "eq" and x() in part.args):
        yield part.args[part.args[0] == x()]
    if domain.op == "image":
        yield from (apply(domain.args[1], y) for y in _namesakes(context, domain)[::-1])
    yield from _namesakes(context, universal)[::-1]
    yield from _from_facts(context, x, parts)
    yield from domain.args if domain.op == "listed" else instances.members(context, domain)
    at_hand = [v for v in reversed(context.variables()) if _is_of_sort(v, domain)]
    yield from at_hand
    if x.sort in (Sort.REAL, Sort.INTEGER) and domain.op not in ("symbol", "sequences"):
        yield from _from_bounds(x(), parts)
        alike = [v for v in at_hand if v.data.name.partition("~")[0] == body.hint]
        yield from (reduce(partial(make, op), alike) for op in ("max", "min") if alike[1:])
        yield from (ZERO, ONE)
    with suppress(Stuck):
        yield instances.element(context, domain)


def _by_witness(context: Context, goal: Term, depth: int) -> Proof | None:
    universal = goal.args[0]
    domain, body = universal.args

    def attempt(x: Term) -> Proof:
        inside, lacks = member(x, domain), no(apply(body, x))
        wanted = lacks.args[0].args[0] if lacks.args[0].op == "not" else lacks
        shown = [logic(inside, *goals.in_turn(context, conjuncts(inside), depth))] * (
            inside != TRUE
        )
        proof = need(goals.deepening(context.knowing(shown), wanted, depth))
        return logic(
            goal, instance("specialize", universal, x, given=shown), proof, label="example"
        )

    if taken := [x for x in _taken(context, universal) if _is_of_sort(x, domain)]:
        return context.effort.race([partial(attempt, x) for x in taken], context.effort.work)
    found = (x for x in _candidates(context, universal) if not open_symbols(x))
    usable = dict.fromkeys(
        x for x in islice(found, 4 * limits.TRIED_WITNESSES) if _is_of_sort(x, domain)
    )
    attempts = [partial(attempt, x) for x in islice(usable, limits.TRIED_WITNESSES)]
    with context.effort.without_notes():
        shares = limits.WITNESS_SHARES[: depth + 1]
        return context.effort.race(attempts, *shares, favorite=next(iter(attempts), None))


def _obtained(context: Context, goal: Term) -> list[Term]:
    """The witnesses that `obtain` names, of which nothing is known yet."""
    chosen = instances.choices(goal) if context.names_witnesses else ()
    own = (x for x in chosen if x.args[0].op not in ("symbol", "trace") or context.opened)
    return [x for x in own if any(p not in context.known for p in conjuncts(apply(x.args[1], x)))]


def _by_obtaining(context: Context, goal: Term, depth: int) -> Proof | None:
    chosen = min(_obtained(context, goal), key=lambda x: x.size)
    domain, wanted = chosen.args
    there_is = no(make("forall", domain, wanted.with_args((no(wanted.args[0]),))))
    found = witnesses.witness(need(goals.prove(context, there_is, depth)), chosen)
    return goals.prove(context.knowing([found]), goal, depth)


def _as_known(context: Context, goal: Term) -> Proof:
    """An implication may be known without those of its premises that hold anyway. Raises Stuck."""
    if goal.op == "implies" and goal not in context.known:
        premise, consequence = goal.args
        for fact in (fact for fact in context.facts if fact.conclusion.op == "implies"):
            rest = [p for p in conjuncts(fact.conclusion.args[0]) if p not in conjuncts(premise)]
            if fact.conclusion.args[1] == consequence and all(p in context.known for p in rest):
                return logic(goal, fact, *(context.known[p] for p in rest))
    return need(context.known.get(goal))


def _by_known_parts(context: Context, goal: Term, depth: int) -> Proof:
    return logic(goal, *(_as_known(context, part) for part in conjuncts(goal)))


def _indirectly(context: Context, goal: Term, depth: int) -> Proof | None:
    denied = goal.args[0] if goal.op == "not" else no(goal)
    if denied in context.known:
        return None
    proof = need(goals.prove(context.assuming(denied), FALSE, depth))
    return logic(goal, discharge(denied, proof), label="indirect")


def _by_conflict(context: Context, goal: Term, depth: int) -> Proof | None:
    """Show what a fact denies."""
    if proof := goals.absurd(context, goal):
        return proof
    for fact in (fact for fact in reversed(context.facts) if fact.conclusion.op == "not"):
        denied = fact.conclusion.args[0]
        is_closed = _has_quantifier(denied) and denied.op != "forall"  # else it has been opened
        if is_closed and (proof := goals.prove(context, denied, depth)):
            return logic(goal, fact, proof)
    return None


def _open_case(context: Context) -> Term | None:
    """A condition that would release a quantified part of a fact."""
    for formula in (fact.conclusion for fact in reversed(context.facts)):
        options = formula.args if formula.op == "or" else ()
        if formula.op == "implies" and _has_quantifier(formula.args[1]):
            options = no(formula.args[0]), formula.args[1]
        if _has_quantifier(formula) and not any(o in context.known for o in options):
            cases = (o.args[0] if o.op == "not" else o for o in options)
            for case in (c for c in cases if c not in context.known and no(c) not in context.known):
                return case
    return None


def _by_cases(context: Context, goal: Term, depth: int) -> Proof | None:
    case, again = _open_case(context), partial(goals.deepening, goal=goal, depth=depth - 1)
    return None if case is None else goals.by_cases(context, goal, case, again)


def _reasons(context: Context, goal: Term) -> list[Proof]:
    """The facts that give the goal under some condition."""
    return [
        f for f in context.facts if f.conclusion.op == "implies" and f.conclusion.args[1] == goal
    ]


def _by_known_cases(context: Context, goal: Term, depth: int) -> Proof:
    reasons = _reasons(context, goal)
    one_holds = either(*(reason.conclusion.args[0] for reason in reasons))
    return logic(goal, need(goals.deepening(context, one_holds, min(depth, 1))), *reasons)


def _last_option(context: Context, goal: Term, depth: int) -> Proof | None:
    """All but one option of a known disjunction are ruled out."""
    for fact in (fact for fact in context.facts if fact.conclusion.op == "or"):
        if goal in (options := fact.conclusion.args):
            return logic(
                goal, fact, *(need(goals.quickly(context, no(o))) for o in options if o != goal)
            )
    return None


def _by_membership(context: Context, goal: Term, depth: int) -> Proof | None:
    inside = goal.args[0] if goal.op == "not" else goal
    meant = contains(inside.args[1], inside.args[0])
    proof = need(goals.prove(context, meant if goal is inside else no(meant), depth))
    return logic(goal, instance("membership", *inside.args), proof)


def _by_propositions(context: Context, goal: Term, depth: int) -> Proof | None:
    """A membership that a known disjunction or implication leaves no way around."""
    mentions = (f for f in context.facts if f.conclusion.op in CONNECTIVES)
    if any(goal in fact.conclusion.subterms() for fact in mentions):
        return goals.by_arithmetic(context.shallow(), goal)
    return None


def _is_written_out(_: Context, goal: Term) -> bool:
    inside = goal.args[0] if goal.op == "not" else goal
    return inside.op == "in" and contains(inside.args[1], inside.args[0]) != inside


def _by_congruence(context: Context, goal: Term, depth: int) -> Proof | None:
    """From the same condition on equal terms."""
    alike = [f for f in reversed(context.known) if (f.op, f.data) == (goal.op, goal.data)]
    for fact in alike[: limits.TRIED_INSTANCES]:
        with suppress(Stuck), context.effort.without_notes():
            same = goals.by_rule(context, "congruence", fact, goal, depth=depth - 1)
            return logic(goal, same, context.known[fact])
    return goals.absurd(context, goal)


def _of_sets(context: Context, goal: Term) -> bool:
    return context.effort.is_quantified


def _holds_before_the_end(context: Context, goal: Term) -> bool:
    domain, body = goal.args
    known = (fact.conclusion for fact in context.universals)
    return domain.op == "range" and any(
        (other.args[0].op, other.args[1]) == ("range", body) for other in known
    )


def _by_last_index(context: Context, goal: Term, depth: int) -> Proof | None:
    def split(inside: Context, body: Term) -> Proof | None:
        assert inside.variable is not None
        again = partial(goals.deepening, goal=body, depth=depth)
        return goals.by_cases(
            inside, body, make("eq", inside.variable, goal.args[0].args[1]), again
        )

    return goals.for_all(context, goal, split)


def _of_quantifiers(context: Context, goal: Term) -> bool:
    return context.names_witnesses and context.effort.applying < 2


_LOGIC = Stage.LOGIC
TABLE = Table(
    [
        Method(
            "facts as they stand",
            _LOGIC,
            15,
            lambda context, goal, _: goals.by_arithmetic(context.shallow(), goal),
            _RELATIONS,
            lambda c, _: c.names_witnesses and (c.effort.taken or not c.is_outermost),
        ),
        Method("propositions", _LOGIC, 15, _by_propositions, ("in",), _of_sets),
        Method(
            "known cases",
            _LOGIC,
            11,
            _by_known_cases,
            fits=lambda c, g: c.names_witnesses and g.op not in _RELATIONS and _reasons(c, g)[1:],
        ),
        Method(
            "last index",
            _LOGIC,
            21,
            _by_last_index,
            ("forall",),
            _holds_before_the_end,
            least_depth=1,
        ),
        Method(
            "quantified cases",
            _LOGIC,
            11,
            lambda context, goal, _: arithmetic.as_written(context, goal),
            _RELATIONS,
            lambda _, goal: _has_quantified_case(goal),
        ),
        Method("known parts", _LOGIC, 11, _by_known_parts, ("implies", "and"), _of_quantifiers),
        Method("obtain", _LOGIC, 13, _by_obtaining, fits=_obtained),
        Method("what is known", _LOGIC, 12, _by_what_is_known, fits=_has_more, is_final=True),
        Method(
            "membership", _LOGIC, 11, _by_membership, ("in", "not"), _is_written_out, is_final=True
        ),
        Method(
            "witness",
            _LOGIC,
            19,
            _by_witness,
            ("not",),
            lambda context, goal: goal.args[0].op == "forall" and context.effort.is_quantified,
        ),
        Method(
            "conflict",
            _LOGIC,
            30,
            _by_conflict,
            ("or",),
            lambda c, g: g == FALSE and c.names_witnesses,
        ),
        Method(
            "last option",
            _LOGIC,
            30,
            _last_option,
            fits=lambda c, g: c.names_witnesses and _has_quantifier(g),
        ),
        Method(
            "equal terms",
            _LOGIC,
            80,
            _by_congruence,
            ("symbol", "finite", "in"),
            lambda context, _: context.effort.is_quantified,
            least_depth=1,
        ),
        Method(
            "indirect proof",
            _LOGIC,
            94,
            _indirectly,
            ("not",),
            lambda c, g: (
                _of_quantifiers(c, g) and g.args[0].op not in CONNECTIVES and _has_quantifier(g)
            ),
            least_depth=1,
        ),
        Method("cases of a fact", _LOGIC, 96, _by_cases, fits=_of_quantifiers, least_depth=2),
    ]
)
