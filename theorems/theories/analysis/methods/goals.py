"""Goals about limits, and about what holds eventually."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, permutations

from theorems.kernel import Proof
from theorems.prover import goals
from theorems.prover.algebra import BINDERS, all_atoms, product, total
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import Stuck, assume, derive, discharge, instance, logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, mentions_first, shift
from theorems.terms.formulas import either, eq, every, existential, implies, lt, no
from theorems.terms.functions import functions, is_integer
from theorems.terms.term import Term, is_infinite, make, number
from theorems.theories.analysis.filters import target_of
from theorems.theories.analysis.methods import laws, series, tails
from theorems.theories.analysis.methods.known import argument, divergence, lifted
from theorems.theories.analysis.methods.series import Series
from theorems.theories.analysis.methods.tails import Approach


def _holds(context: Context, approach: Approach, condition: Term, depth: int) -> Proof:
    tail = laws.along(context, approach, depth, condition.hint)
    return tail.close(tail.holds(tail.at(condition)))


def _by_signs(context: Context, goal: Term, depth: int) -> Proof | None:
    """An inequality holds eventually if the difference of its sides has the right leading term."""
    approach, wanted = Approach.of(goal), goal.args[1]
    for parts in laws.coverings(approach):
        with suppress(Stuck):
            return _from_parts(context, goal, [_holds(context, p, wanted, depth) for p in parts])
    return None


def _from_parts(context: Context, goal: Term, facts: list[Proof]) -> Proof:
    """From the same condition on the parts of a covering."""
    fact, approach = facts[0], Approach.of(goal)
    if facts[1:]:
        halves = [tails.unguarded(context, half) for half in facts]
        fact = tails.following(
            context, approach.widest.around("eventually", fact.conclusion.args[1]), halves, 0
        )
    fact = tails.restricted(context, fact, approach)
    return fact if fact.conclusion == goal else tails.following(context, goal, [fact], 0)


def _often_by_signs(context: Context, goal: Term, depth: int) -> Proof | None:
    """What holds eventually, if only on one side of a point, holds often."""
    never, whole = goal.args[0], Approach.of(goal.args[0]).widest
    fails = tails.unguarded(context, assume(never))
    wanted = lifted(never.args[1], no(fails.conclusion.args[1].args[0]))
    for part in (whole, *laws.sides(whole)):
        with suppress(Stuck):
            facts = [_holds(context, part, wanted, depth), tails.restricted(context, fails, part)]
            none = tails.following(context, part.goes_on.args[0], facts, 0)
            return logic(goal, tails.goes_on(context, part, depth), discharge(never, none))
    return None


def _diverges(context: Context, goal: Term, depth: int) -> Proof | None:
    stated = divergence(goal)
    assert stated is not None
    approach, function, sign = stated
    options = laws.limits_on_parts(context, approach, function, depth)
    found = next((parts for parts in options if all(p.infinity == sign for p in parts)), None)
    if found is None:
        return None

    def at_bound(inside: Context, late: Term) -> Proof:
        assert inside.variable is not None
        passes = (limit.proof for limit in found)
        facts = [instance("specialize", p.conclusion, inside.variable, given=[p]) for p in passes]
        return _from_parts(inside, late, facts)

    return goals.for_all(context, goal, at_bound)


def _order_of_growth(_: Context, goal: Term) -> tuple[Approach, Term] | None:
    """The approach, and the ratio that a constant is to bound."""
    match existential(goal):
        case Term("reals"), Term(_, (Term("eventually", (domain, f, growing)),)):
            match conjuncts(f.args[0])[-1]:
                case Term("le", (small, Term("mul", (Term("bound", _, 1), large)))):
                    parts = domain, growing, lifted(f, small / large)
                    if not any(map(mentions_first, parts)):
                        domain, growing, ratio = (shift(part, -1) for part in parts)
                        return Approach(domain, growing), ratio
    return None


def _constants(context: Context, approach: Approach, ratio: Term, depth: int) -> Iterator[Term]:
    for parts in laws.coverings(approach):
        with suppress(Stuck):
            each = (laws.along(context, part, depth, ratio.hint) for part in parts)
            yield 1 + total(dict.fromkeys(tail.ceiling(tail.at(ratio)) for tail in each))
            break
    # Those of the orders that are known bound their sums, products and compositions.
    known = [c for c in context.variables() if c.data.name.startswith("C~")]
    yield product((1 + make("abs", c), 1) for c in known) if known else number(2)
    for inner, outer in permutations(known, 2):
        yield make("abs", inner) * outer


def _by_a_constant(context: Context, goal: Term, depth: int) -> Proof | None:
    universal, order = goal.args[0], _order_of_growth(context, goal)
    assert order is not None
    for c in _constants(context, *order, depth):
        if proof := goals.prove(context, apply(universal.args[1], c).args[0], depth):
            return logic(goal, instance("specialize", universal, c), proof, label="example")
    return None


def _goes_on(context: Context, goal: Term, depth: int) -> Proof:
    return tails.goes_on(context, Approach.of(goal.args[0]), depth)


def _often(context: Context, goal: Term, depth: int) -> Proof | None:
    """Once it is known that the set goes on, the claim's denial can contradict that."""
    far = tails.goes_on(context, Approach.of(goal.args[0]).widest, depth)
    return (
        None
        if far.conclusion in context.known
        else goals.prove(context.knowing([far]), goal, depth)
    )


def _converges(context: Context, goal: Term, depth: int) -> Proof:
    return logic(goal, laws.limit_of(context, Approach.of(goal), goal.args[1], depth).proof)


def _limits_in(formula: Term) -> list[Term]:
    return [atom for part in conjuncts(formula) for atom in all_atoms(part) if atom.op == "lim"]


def _from(context: Context, found: list[Proof], goal: Term, depth: int) -> Proof | None:
    informed = context.knowing(found)
    return None if informed is context else goals.prove(informed, goal, depth)


def _by_values(context: Context, goal: Term, depth: int) -> Proof | None:
    """Say what each limit of the goal is."""
    found = []
    for term in _limits_in(goal):
        with suppress(Stuck):
            limit = laws.limit_of(context, Approach.of(term), term.args[1], depth)
            found += [limit.proof] * (limit.value != term)
    sums = {term: each for term in _limits_in(goal) if (each := Series.at(term))}
    for (term, one), (_, other) in combinations(sums.items(), 2):
        if one.summand == other.summand:
            with suppress(Stuck):
                limit = laws.limit_of(context, series.ALONG, term.args[1], depth)
                found.append(series.from_another_index(context, one, limit, other.start).proof)
    new = [p for p in found if any(part not in context.known for part in p.conclusion.args)]
    return _from(context, new, goal, depth)


def _by_squeezing(context: Context, goal: Term, depth: int) -> Proof | None:
    claim = conjuncts(goal)[-1]
    term, value = claim.args if claim.args[0].op == "lim" else claim.args[::-1]
    approach = Approach.of(term)
    for whole in dict.fromkeys((approach.widest, approach)):
        with suppress(Stuck):
            tail = laws.along(context, whole, depth, term.args[1].hint)
            limit = laws.narrowed(
                context, tail.sandwiched(tail.at(term.args[1]), value), approach, depth
            )
            return _from(context, [limit.proof], goal, depth)
    return None


def _bounded_series(context: Context, goal: Term) -> Series | None:
    claim = conjuncts(goal)[-1] if goal.args else goal
    is_bound = claim.op in ("le", "eq") and claim not in context.known and context.names_witnesses
    return Series.at(claim.args[0]) if is_bound else None


def _term_by_term(context: Context, goal: Term, depth: int) -> Proof | None:
    """A series against another, or against a bound on its partial sums. It then converges."""
    *defined, claim = conjuncts(goal)
    small, large, bound = Series.at(claim.args[0]), Series.at(claim.args[1]), claim.args[1]
    assert small is not None
    has_sum = series.ALONG.around("converges", small.sums)
    shown = goals.in_turn(context, [part for part in defined if part != has_sum], depth)
    informed, values = context.knowing(shown), {"a": small.summand, "m": small.start}
    if large is None or large.start != small.start:
        if claim.op != "le":
            return None
        fact = by_lemma(informed, "series-with-bounded-sums", (), depth, B=bound, **values)
        return logic(goal, *shown, fact)

    def compared(k: Term) -> Term:
        return make(claim.op, apply(small.summand, k), apply(large.summand, k))

    each = every(make("onward", small.start), compared, small.summand.hint)
    given, values["b"] = [need(goals.deepening(informed, each, depth + 1))], large.summand
    for name in (
        ("series-comparison", "series-is-monotone") if claim.op == "le" else ("series-of-equals",)
    ):
        with suppress(Stuck):
            return logic(goal, *shown, by_lemma(informed, name, given, depth, **values))
    return None


def _cites_for_terms(context: Context, goal: Term) -> bool:
    """A named result without a limit is meant for the terms of a series, and not for its sum."""
    if _bounded_series(context, goal) is None:
        return False
    named = [theorem.formula for theorem in context.effort.theorems if theorem.is_named]
    return bool(named) and all(part.op != "lim" for each in named for part in each.subterms())


def _parts_of_series(context: Context, goal: Term) -> list[tuple[str, Series, Term]]:
    """The goal's partial sums and terms of convergent series, with the lemmas that bound them."""
    found = []
    is_due = context.names_witnesses and not context.effort.applying
    for whole, _ in series.known_series(context) if is_due else ():
        for name, function in (
            ("partial-sum-below-series", whole.sums),
            ("term-below-series", whole.summand),
        ):
            ends = (argument(context, function, atom) for atom in all_atoms(goal) if atom.args)
            found += [(name, whole, n) for n in ends if n is not None and is_integer(n)]
    return found


def _below_series(context: Context, goal: Term, depth: int) -> Proof | None:
    found = []
    for name, whole, n in _parts_of_series(context, goal):
        with suppress(Stuck):
            found.append(by_lemma(context, name, a=whole.summand, m=whole.start, n=n))
    return _from(context, found, goal, depth)


def _with_weights(context: Context, goal: Term, depth: int) -> Proof | None:
    return _from(context, series.bounds_on_weights(context), goal, depth)


def _has_weights(context: Context, goal: Term) -> bool:
    is_due = context.names_witnesses and not context.effort.applying
    return is_due and bool(series.bounds_on_weights(context))


def _compares_series(context: Context, goal: Term) -> bool:
    return bool(_bounded_series(context, goal) and Series.at(conjuncts(goal)[-1].args[1]))


def _open_case(context: Context, goal: Term) -> Term | None:
    """A term whose sign decides which piece of a function a limit at a point is on."""
    for limit in _limits_in(goal) if context.names_witnesses else ():
        point = target_of(limit.args[2])
        if point is None or is_infinite(point):
            continue
        for atom in all_atoms(apply(limit.args[1], point)):
            edges = (
                functions()[atom.op].edges(*atom.args) if atom.op in ("abs", "max", "min") else ()
            )
            for gap in (a - b for a, b in edges):
                cases = lt(0, gap), lt(gap, 0), eq(gap, 0)
                if gap.symbols and not any(case in context.known for case in cases):
                    return gap
    return None


def _has_open_case(context: Context, goal: Term) -> bool:
    return _open_case(context, goal) is not None


def _by_pieces(context: Context, goal: Term, depth: int) -> Proof | None:
    gap = _open_case(context, goal)
    assert gap is not None
    cases = [implies(case, goal) for case in (lt(0, gap), lt(gap, 0), eq(gap, 0))]
    shown = [need(goals.deepening(context, case, depth)) for case in cases]
    trichotomy = derive(either(*(case.args[0] for case in cases)), opaque=(gap,))
    return logic(goal, trichotomy, *shown, label="cases")


def _states_a_limit(context: Context, goal: Term) -> bool:
    claim = conjuncts(goal)[-1] if goal.args else goal
    has_limit = claim.op == "eq" and any(side.op == "lim" for side in claim.args)
    return has_limit and claim not in context.known and not context.effort.applying


def _standing_for_limits(context: Context, goal: Term) -> dict[Term, Term]:
    """The goal's limits, and its atoms that are known to be limits, each with that limit."""
    found = {term: term for term in _limits_in(goal)}
    for formula in (fact.conclusion for fact in context.facts if fact.conclusion.op == "eq"):
        for term, value in (formula.args, formula.args[::-1]):
            if term.op == "lim" and value in all_atoms(goal):
                found.setdefault(value, term)
    return found


def _by_order(context: Context, goal: Term, depth: int) -> Proof | None:
    """An inequality that holds eventually holds in the limit."""
    standing = _standing_for_limits(context, goal)
    terms = list(standing.values())
    approach, gap = Approach.of(terms[0]).widest, goal.args[1] - goal.args[0]
    bodies = {
        a: t.args[1].args[0] for a, t in standing.items() if Approach.of(t).widest == approach
    }

    def along(part: Term) -> Term:
        if part in bodies or any(arg.op == "lambda" for arg in part.args):
            return bodies.get(part, part)
        return part.with_args(tuple(map(along, part.args)))

    limit = laws.limit_of(context, approach, lifted(terms[0].args[1], along(gap)), depth)
    values = {"f": limit.function, "L": limit.value, **approach.names}
    sign = by_lemma(context, "limit-is-nonnegative", [limit.proof], depth, **values)
    own = (laws.limit_of(context, Approach.of(term), term.args[1], depth).proof for term in terms)
    return goals.quickly(context.knowing([sign, *own]), goal)


def _compares_limits(context: Context, goal: Term) -> bool:
    return context.names_witnesses and bool(_standing_for_limits(context, goal))


def _has_limits(context: Context, goal: Term) -> bool:
    return context.names_witnesses and bool(_limits_in(goal))


def _is_elementary(_: Context, goal: Term) -> bool:
    """Or a derivative of such a term."""
    parts = (part for part in goal.args[1].args[0].subterms() if part.loose)
    return not any(part.op in ("symbol", *BINDERS) for part in parts)


def _denies_eventually(_: Context, goal: Term) -> bool:
    return goal.args[0].op == "eventually"


def _is_set_going_on(_: Context, goal: Term) -> bool:
    return goal.args[0].op == "eventually" and goal == Approach.of(goal.args[0]).goes_on


def _plainly_goes_on(context: Context, goal: Term) -> bool:
    """With no need to show that the set's conditions hold eventually."""
    if not _is_set_going_on(context, goal):
        return False
    approach = Approach.of(goal.args[0])
    known = (limit.approach for limit in laws.known_limits(context, approach))
    return approach in (approach.widest, *laws.sides(approach.widest), *known)


_LOGIC, _LATE, _DENIAL = Stage.LOGIC, ("eventually",), ("not",)
_RELATIONS = "and", "le", "eq"  # with the claim that their limits exist
TABLE = Table(
    [
        Method("weights", _LOGIC, 10, _with_weights, fits=_has_weights, is_final=True),
        Method("a set goes on", _LOGIC, 13, _goes_on, _DENIAL, _plainly_goes_on),
        Method("term by term", _LOGIC, 15, _term_by_term, _RELATIONS, _compares_series, 1),
        Method("laws of limits", _LOGIC, 17, _by_values, (*_RELATIONS, "lt"), _has_limits),
        Method("divergence", _LOGIC, 17, _diverges, ("forall",), lambda _, goal: divergence(goal)),
        Method("order of growth", _LOGIC, 18, _by_a_constant, _DENIAL, _order_of_growth),
        Method("terms of a series", _LOGIC, 15, _term_by_term, _RELATIONS, _cites_for_terms, 1),
        Method(
            "partial sums of a series", _LOGIC, 18, _term_by_term, _RELATIONS, _bounded_series, 1
        ),
        Method("squeeze", _LOGIC, 18, _by_squeezing, _RELATIONS, _states_a_limit, 1),
        Method("pieces at a point", _LOGIC, 19, _by_pieces, ("and",), _has_open_case, 1),
        Method("part of a series", _LOGIC, 84, _below_series, ("le", "lt"), _parts_of_series),
        Method("often by signs", _LOGIC, 28, _often_by_signs, _DENIAL, _denies_eventually),
        Method("a part goes on", _LOGIC, 29, _goes_on, _DENIAL, _is_set_going_on),
        Method("leading terms", _LOGIC, 29, _by_signs, _LATE, _is_elementary),
        Method("eventually", _LOGIC, 30, tails.eventually, _LATE),
        Method("often", _LOGIC, 30, _often, _DENIAL, _denies_eventually),
        Method("convergence", _LOGIC, 30, _converges, ("converges",)),
        Method("signs of limits", _LOGIC, 31, _by_signs, _LATE, least_depth=1),
        Method("order of limits", _LOGIC, 92, _by_order, ("le",), _compares_limits, 1),
    ]
)
