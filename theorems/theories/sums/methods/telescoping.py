"""Adding up a fact about each step, in which the terms of consecutive steps cancel."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.prover import (
    arithmetic,
    binders,
    goals,
    hypotheses,
    induction,
    inequalities,
    instances,
    intervals,
    limits,
    normal,
)
from theorems.prover.algebra import (
    all_atoms,
    atoms_of,
    compound_atoms,
    constant_of,
    has_binder,
    linear_in,
    product,
    quotient,
    tidy,
    total,
)
from theorems.prover.context import Context
from theorems.prover.effort import Exhausted
from theorems.prover.memory import remembered
from theorems.prover.ordering import in_order
from theorems.prover.proofs import (
    Stuck,
    chain,
    derive,
    generalize,
    instance,
    left,
    logic,
    need,
    right,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace, substitute
from theorems.terms.formulas import eq, le
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, TRUE, ZERO, Sort, Symbol, Term, make
from theorems.theories.linear.vectors import is_vector
from theorems.theories.sums.methods import indices, merging, ranges, unrolling
from theorems.theories.sums.rules import body_of

_STEP = Symbol("step~0", Sort.INTEGER)()
_NEXT = {_STEP.data: _STEP + 1}
_LAWS = ("independent", "identical")


def _monomials(term: Term, moves: Callable[[Term], bool]) -> dict[Term, Term]:
    """The coefficient of each product of factors that move, with the atoms as they are written."""
    q, found = quotient(term), dict[Term, list[Term]]()
    scale, divisors = q.factors_of(q.bottom)
    for c, factors in q.monomials(q.top):
        own = quotient(product([*factors, *((f, -k) for f, k in divisors)], c / scale)).factors()
        moving = [pair for pair in own[1] if moves(pair[0])]
        free = product([pair for pair in own[1] if pair not in moving], own[0])
        found.setdefault(tidy(product(moving)), []).append(free)
    return {monomial: tidy(total(parts)) for monomial, parts in found.items()}


def _potential(context: Context, gap: Term) -> Term:
    """A term u for which `gap` has u(t) - u(t + 1) among its terms."""

    def reads(factor: Term) -> bool:
        return _STEP.data in factor.symbols and bool(_sequences(factor))

    def moved(term: Term, steps: int) -> Term:
        return right(indices.tidied(context, substitute(term, {_STEP.data: _STEP + steps})))

    monomials = _monomials(moved(gap, 0), reads)
    later = {monomial: tidy(moved(monomial, 1)) for monomial in monomials if monomial != ONE}
    # Where the two coefficients differ, as 1 and 1 - c do, the difference stays in the sum.
    return total(tidy(-moved(monomials[n], -1)) * m for m, n in later.items() if n in monomials)


@remembered
def _relation(universal: Term) -> Term | None:
    """What a fact about each step says at `_STEP`, if it reads one sequence at two places."""
    domain, f = universal.args
    if domain.op not in ("range", "integers"):
        return None
    body = apply(f, _STEP)
    body = body.args[1] if body.op == "implies" and domain.op == "integers" else body
    body = body.args[-1] if body.op == "and" else body
    reads = (node for node in body.subterms() if node.op in ("symbol", "range"))
    places = {(t.data, k, a) for t in reads for k, a in enumerate(t.args) if is_integer(a)}
    places = {place for place in places if _STEP.data in place[2].symbols}
    is_recurrence = len({place[:2] for place in places}) < len(places)
    return body if is_recurrence and body.op in ("le", "lt", "eq") else None


def _over_a_range(context: Context, universal: Proof, goal: Term) -> Proof:
    """A fact about all integers, or a half-line, as far as the goal reads. Raises Stuck."""
    domain, f = universal.conclusion.args
    if domain.op == "range":
        return universal
    body = apply(f, _STEP)
    guard, body = body.args if body.op == "implies" else (TRUE, body)
    reads = (n for n in goal.subterms() if n.op == "range" or n.data in _sequences(body))
    places = [arg for read in reads for arg in read.args if not arg.loose and is_integer(arg)]
    places.sort(key=lambda place: (bool(place.symbols), constant_of(place)))
    ends = dict(enumerate(places[:1] + places[-1:]))
    for bound in hypotheses.conjuncts(guard):
        if bound.op in ("le", "lt") and _STEP in bound.args:
            k = 1 - bound.args.index(_STEP)
            ends[k] = tidy(bound.args[k] + (1 - 2 * k) * (bound.op == "lt"))
    if len(ends) < 2 or not all(
        is_integer(e) and _STEP.data not in e.symbols for e in ends.values()
    ):
        raise Stuck
    steps = make("range", ends[0], ends[1])
    t, inside = context.inside(steps, "t")
    fact = instance("specialize", universal.conclusion, t, given=[universal])
    allowed = need(goals.quickly(inside, substitute(guard, {_STEP.data: t})))
    return generalize(t, steps, logic(substitute(body, {_STEP.data: t}), fact, allowed))


def _differences(context: Context, domain: Term, u: Term) -> Proof:
    """The sum of u(t) - u(t + 1) over a range is u at its start, less u after its end."""
    low, f = domain.args[0], bind(_STEP.data, apply(u, _STEP) - apply(u, _STEP + 1), "t")
    start, again = (indices.tidied(context, apply(u, t)) for t in (low, low - 1 + 1))
    if right(start) != right(again):
        raise Stuck

    def closed_form(partial_sum: Term, end: Term) -> Term:
        return eq(partial_sum, apply(u, low) - apply(u, end + 1))

    whole = ranges.by_induction(context, make("sum", domain, f), closed_form, start, again)
    return Proof("logic", whole.conclusion, (whole,), label="telescoping")


def _apart(context: Context, atom: Term) -> Proof:
    """A sum as a combination of the sums of its monomials, as they are written."""
    x, inside, body = binders.opened(context, atom)
    neat = indices.tidied(inside, body)
    monomials = _monomials(right(neat), intervals.mentions(x))
    constant = monomials.pop(ONE, ZERO)
    split = normal.by_ring(
        inside, right(neat), make("add", constant, *(c * m for m, c in monomials.items()))
    )
    pairs = (t for m, c in monomials.items() for t in (c, body_of(binders.closed(atom, x, m))))
    given = [generalize(x, atom.args[0], chain(neat, split))]
    return goals.by_rule(context, "linear", atom, constant, *pairs, given=given)


def _summed(context: Context, universal: Proof, relation: Term, domain: Term) -> Proof:
    """The fact, added up over `domain`. Raises Stuck."""
    t, inside = context.inside(domain, "t")
    fact = goals.by_rule(inside, "specialize", universal.conclusion, t, given=[universal])
    fact = logic(substitute(relation, {_STEP.data: t}), fact)
    if any(atom.op == "log" for atom in atoms_of(relation)):
        fact = hypotheses.in_normal_form(instances.for_term(inside, fact.conclusion), fact)
    gap = fact.conclusion.args[1] - fact.conclusion.args[0]
    u = bind(_STEP.data, _potential(context, substitute(gap, {t.data: _STEP})), "t")
    if u.args[0] == ZERO:
        raise Stuck
    step = apply(u, t) - apply(u, t + 1)
    whole = make("sum", domain, bind(t.data, gap, "t"))
    rest = make("sum", domain, bind(t.data, gap - step, "t"))
    differences = _differences(context, domain, u)
    bodies = (body_of(left(differences)), body_of(rest))
    proofs = []
    for sign in (ONE, -ONE)[: 1 + (relation.op == "eq")]:
        merger = merging.Merger(whole, ZERO, tuple((sign, f) for f in bodies))
        each = derive(le(0, merger.at(t)), fact, opaque=(*fact.conclusion.args, step))
        proofs.append(merging.from_bodies(context, merger, t, each))
    parts, ends = _apart(context, rest), indices.tidied(context, right(differences))
    result = (eq if relation.op == "eq" else le)(0, right(ends) + right(parts))
    hidden = (right(differences), right(ends), right(parts))
    return derive(result, *proofs, differences, ends, parts, opaque=hidden)


def _sequences(term: Term) -> set[Symbol]:
    return {symbol for symbol in term.symbols if symbol.arguments}


def _recurrences(context: Context, goal: Term) -> list[tuple[Proof, Term]]:
    """First those that speak of least else, and of them the one that was derived last."""
    own, found = _sequences(goal), []
    for universal in reversed(context.universals):
        relation = _relation(universal.conclusion)
        if relation is not None and not own.isdisjoint(relation.symbols):
            found.append((universal, relation))
    return sorted(found, key=lambda pair: len(_sequences(pair[1]) ^ own))


def _about(context: Context, goal: Term, universal: Proof) -> Context:
    """Only the facts about these sequences, and no recurrence: each instance of one is costly."""

    def select() -> Context:
        own = _sequences(goal) | _sequences(universal.conclusion)
        facts = [*context.facts, *(u for u in context.universals if not _is_recurrence(u))]
        means = (fact for above in context.ancestors() for fact in above.finite_means)
        kept = [f for f in facts if _sequences(f.conclusion) <= own or f.conclusion.op in _LAWS]
        return Context(context.effort, context.prover).knowing([*kept, *means])

    return context.remember(("about", goal, universal), select)


def _is_recurrence(universal: Proof) -> bool:
    return _relation(universal.conclusion) is not None


def _by_adding_up(
    context: Context, goal: Term, depth: int, universal: Proof, relation: Term
) -> Proof | None:
    sums = [atom for atom in all_atoms(goal) if atom.op == "sum" and atom.args[0].op == "range"]
    places = [arg for node in goal.subterms() if node.op == "symbol" for arg in node.args]
    low, high = universal.conclusion.args[0].args
    domains = [atom.args[0] for atom in sums] + [make("range", low, high)]
    domains += [make("range", low, tidy(high - 1))] * (high in places)
    for domain in dict.fromkeys(domains):
        with suppress(Stuck, Refused):
            summed = _summed(context.shallow(), universal, relation, domain)
            informed = instances.for_term(context.knowing([summed]), summed.conclusion)
            facts = [_apart(context.shallow(), atom) for atom in sums]
            facts += [instance("range_size", *domain.args)]
            proof = arithmetic.as_written(informed.knowing(facts), goal)
            return proof or need(goals.deepening(informed, goal, depth))
    return None


def _by_first_value(context: Context, goal: Term, depth: int, universal: Proof) -> Proof | None:
    """The bound's terms that read the first value are the potential, whose last one it dropped."""
    term = goal.args[1] - goal.args[0]
    sums = [atom for atom in atoms_of(term) if atom.op == "sum"]
    if goal.op != "le" or {atom.args[0].op for atom in sums} != {"range"}:
        return None
    domain, q = sums[0].args[0], quotient(term)
    low, (t, inside) = domain.args[0], context.knowing([universal]).inside(domain, "t")
    reads = {node for atom in atoms_of(term) if atom.op != "sum" for node in atom.subterms()}
    reads = {n for n in reads if n.op == "symbol" and n.data in _sequences(universal.conclusion)}
    first = {
        n: n.data(tidy(t + n.args[0] - low))
        for n in reads
        if len(n.args) == 1 and tidy(low - n.args[0]) in (ZERO, ONE)
    }
    parts = []
    for c, factors in q.monomials(q.top):
        monomial = product(factors, c) / q.expanded(q.bottom)
        inner = [f for f, _ in factors if f in sums]
        if len(inner) == 1 and inner[0].args[0] == domain:
            parts.append(tidy(monomial / inner[0]) * apply(inner[0].args[1], t))
        elif (now := replace(monomial, first)) != monomial:
            parts.append(now - substitute(now, {t.data: t + 1}))
        elif reads.isdisjoint(monomial.subterms()):
            parts.append(monomial / tidy(domain.args[1] - low + 1))
    if not first:
        return None
    each = generalize(t, domain, need(goals.deepening(inside, le(0, total(parts)), depth - 1)))
    return _by_adding_up(
        context, goal, depth, each, le(0, substitute(total(parts), {t.data: _STEP}))
    )


def _by_induction(context: Context, goal: Term, depth: int, universal: Proof) -> Proof | None:
    places = (
        arg for node in goal.subterms() if node.op in ("symbol", "range") for arg in node.args
    )
    ends = {symbol for index in places for symbol in index.symbols if not symbol.arguments}
    informed = context.knowing([universal])
    informed.cache["telescoping"] = True
    for n in in_order(symbol for symbol in ends if symbol.sort == Sort.INTEGER):
        with suppress(Stuck):
            return induction.induct(informed, goal, n, (), depth)
    return None


def _up_to_names(context: Context, goal: Term) -> Iterator[Term]:
    """The sums on whose upper end there can be an induction."""
    for atom in atoms_of(goal) if context.is_outermost else ():
        if atom.op == "sum" and atom.args[0].op == "range":
            end = atom.args[0].args[1]
            yield from [atom] * (end.op == "symbol" and not end.args)


def _differenced(context: Context, goal: Term) -> Iterator[tuple[Term, set[Term]]]:
    """A sum up to a name whose terms read sequences at t and at t + 1, and the latter reads."""
    for atom in _up_to_names(context, goal):
        body = apply(atom.args[1], _STEP)
        reads = {node for node in body.subterms() if node.op == "symbol" and not node.loose}
        if later := reads & {substitute(read, _NEXT) for read in reads if _STEP in read.args}:
            yield atom, later


def _by_parts(context: Context, goal: Term, depth: int) -> Proof | None:
    """Summation by parts: the bound holds with the last term, which it dropped, put back."""
    term = goal.args[1] - goal.args[0]
    for atom, later in _differenced(context, goal):
        lines = {a: linear_in(term, a) for a in atoms_of(term) if a.args[:1] == atom.args[:1]}
        weights = {a: line[0] for a, line in lines.items() if line and a.op == "sum"}
        if len(weights) < len(lines) or any(map(has_binder, weights.values())):
            continue
        monomials = _monomials(apply(atom.args[1], _STEP), intervals.mentions(_STEP)).items()
        ahead = total(c * m for m, c in monomials if not later.isdisjoint(m.subterms()))
        dropped = weights[atom] * substitute(ahead, {_STEP.data: atom.args[0].args[1]})
        rest = tidy(replace(term, dict.fromkeys(weights, ZERO))) - dropped
        with suppress(Stuck, Refused), context.effort.without_notes():
            plain = _without_updates(context)
            sign = need(goals.quickly(plain, le(0, dropped)))
            solve = partial(goals.deepening, depth=depth - 1)
            stronger = ranges.growing(plain, weights, rest, solve, "by parts")
            gap = right(stronger)
            parts = normal.by_ring(instances.for_term(plain, term), term, gap + dropped)
            return derive(goal, stronger, sign, parts, opaque=(*goal.args, gap, dropped))
    return None


def _over_running_totals(context: Context, goal: Term) -> list[Term]:
    """The sums up to a name whose terms divide by a sum up to their own index."""

    def is_running(atom: Term) -> bool:
        divisors = (n.args[1] for n in apply(atom.args[1], _STEP).subterms() if n.op == "div")
        inner = (node for divisor in divisors for node in divisor.subterms() if node.op == "range")
        return any(_STEP.data in domain.symbols for domain in inner)

    return list(filter(is_running, _up_to_names(context, goal)))


def _by_increments(context: Context, goal: Term, depth: int) -> Proof | None:
    """As for AdaGrad: each term is at most what the bound gains, whatever the total so far."""
    term, atom = goal.args[1] - goal.args[0], _over_running_totals(context, goal)[0]
    if not (line := linear_in(term, atom)) or atom.args[0].args[1].data in line[0].symbols:
        return None

    def solve(where: Context, step: Term) -> Proof | None:
        informed = instances.for_term(where, step)
        return inequalities.of_reals(informed, step.args[1], False, depth, wide=True)

    with context.effort.without_notes():
        grown = ranges.growing(context, {atom: line[0]}, line[1], solve, "increments")
    parts = normal.by_ring(context, term, right(grown))
    return derive(goal, grown, parts, opaque=(*goal.args, right(grown)))


def _without_updates(context: Context) -> Context:
    """An equation for the next iterate would only rewrite terms that are about to cancel."""

    def select() -> Context:
        plain = context.copy()
        relations = ((u, _relation(u.conclusion)) for u in context.universals)
        plain.universals = [u for u, r in relations if r is None or r.op != "eq"]
        return plain

    return context.remember("without updates", select)


def _is_between_vectors(context: Context, relation: Term) -> bool:
    return any(is_vector(side, context.effort.vectors) for side in relation.args)


def _from_recurrences(context: Context, goal: Term, depth: int) -> Proof | None:
    context.cache["telescoping", depth, frozenset(compound_atoms(goal))] = True
    sums, inductions = [], []
    for universal, relation in _recurrences(context, goal)[: limits.TELESCOPED_FACTS]:
        about = _about(context, goal, universal)
        try:
            universal = _over_a_range(about, universal, goal)
        except Stuck:
            continue
        if not _is_between_vectors(context, relation):
            sums.append(
                partial(
                    unrolling.by_unrolling,
                    about,
                    goal,
                    depth,
                    universal,
                    bind(_STEP.data, relation),
                )
            )
            sums.append(partial(_by_adding_up, about, goal, depth, universal, relation))
        if relation.op == "eq":
            sums.append(partial(_by_first_value, about, goal, depth, universal))
        inductions.append(partial(_by_induction, about, goal, depth - 1, universal))
    work = limits.VECTOR_WORK if _is_between_vectors(context, goal) else limits.TELESCOPING_WORK
    with context.effort.without_notes():
        return context.effort.race([*sums, *inductions], work * depth)


def _by_telescoping(context: Context, goal: Term, depth: int) -> Proof | None:
    """A goal comes back with its terms moved across, and as the step of an induction."""
    keys = "telescoping", ("telescoping", depth, frozenset(compound_atoms(goal)))
    if any(key in above.cache for above in context.ancestors() for key in keys):
        return None
    try:
        return _from_recurrences(context, goal, depth)
    except Exhausted:
        del context.cache[keys[1]]
        raise


def _fits(context: Context, goal: Term) -> bool:
    return context.is_outermost and bool(_recurrences(context, goal))


_RELATIONS = ("le", "lt", "eq")
TABLE = Table(
    [
        Method(
            "summation by parts",
            Stage.LOGIC,
            85,
            _by_parts,
            ("le",),
            lambda *at: any(_differenced(*at)),
            1,
        ),
        Method("running totals", Stage.LOGIC, 84, _by_increments, ("le",), _over_running_totals, 1),
        Method("telescoping", Stage.LOGIC, 80, _by_telescoping, _RELATIONS, _fits, 1),
    ]
)
