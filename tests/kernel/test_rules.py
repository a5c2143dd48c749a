"""Every rule against exact evaluation in finite worlds."""

from functools import cache

import pytest

from tests.kernel.arguments import ARGUMENTS, Draw
from tests.kernel.test_integrals import RULES as INTEGRALS
from tests.kernel.vocabulary import instance, replay
from theorems import numbers
from theorems.evaluation.truth import Truth
from theorems.kernel import Proof, Refused
from theorems.kernel.axioms import axioms
from theorems.kernel.solver import Solver
from theorems.terms.formulas import SCHEMAS, both, eq, implies, le, lt, no
from theorems.terms.term import TRUE, lift, make

CASES = 80
# Without their conditions, these fail only on infinite sets.
NEVER_FALSE_HERE = {"maximum", "upper_bound"}
# And these only for infinite laws, which test_infinite_laws.py has.
NEVER_FALSE_HERE |= {"swap", "tower", "dominated", *(r for r in SCHEMAS if "integrable" in r)}


@cache
def cases(rule):
    """The arguments, conditions and result of each instance, and the truth of the last two."""
    draw, found = Draw(rule), []
    with numbers.precision(128):
        for _ in range(CASES):
            args, model = tuple(map(lift, ARGUMENTS[rule](draw))), draw.model()
            try:
                conditions, result = SCHEMAS[rule](*args)
            except (Refused, ArithmeticError):
                continue
            truths = model.truth(both(*conditions)), model.truth(result)
            found.append((args, conditions, result, *truths))
    return found


def test_every_schema_has_a_generator():
    """An axiom need not have one, since test_axioms.py searches its statement."""
    stated = {name.replace("-", "_") for name in axioms()}
    stated.add("taylor_limit")  # no finite world has a limit: see test_taylor_limit.py
    assert set(SCHEMAS) - stated - set(INTEGRALS) <= set(ARGUMENTS) <= set(SCHEMAS)


@pytest.mark.parametrize("rule", sorted(ARGUMENTS))
def test_a_result_holds_wherever_its_conditions_do(rule):
    met = [(result, truth) for _, _, result, given, truth in cases(rule) if given is Truth.TRUE]
    # Equal irrational numbers stay undecided, since their balls overlap.
    assert [result for result, truth in met if truth not in (Truth.TRUE, Truth.UNDECIDED)] == []
    assert len(met) >= CASES // 6


@pytest.mark.parametrize("rule", sorted(set(ARGUMENTS) - NEVER_FALSE_HERE))
def test_the_cases_would_expose_a_rule_without_its_conditions(rule):
    has_conditions = any(both(*conditions) != TRUE for _, conditions, *_ in cases(rule))
    assert has_conditions == any(truth is Truth.FALSE for *_, truth in cases(rule))


@pytest.mark.parametrize("rule", sorted(ARGUMENTS))
def test_an_instance_is_accepted_with_all_its_conditions_and_no_fewer(rule):
    for args, conditions, result, *_ in cases(rule)[:6]:
        whole = instance(rule, *args)
        replay(whole)
        for dropped in conditions:
            claimed = implies(both(*(c for c in conditions if c != dropped)), result)
            if claimed != whole.conclusion:
                with pytest.raises(Refused, match="side condition"):
                    replay(Proof(rule, claimed, args=args))


@pytest.mark.parametrize("rule", ["arithmetic", "logic"])
def test_what_z3_accepts_is_true_in_every_world(rule):
    draw, solver, accepted = Draw(rule), Solver(), 0
    models = [draw.model() for _ in range(30)]
    for _ in range(250):
        a, b, c = draw.real(), draw.real(), draw.real()
        p, q = draw.condition(), draw.condition()
        near_misses = [
            *(([lt(a, b)], le(a + 1, b)), ([], eq(a / b * b, a)), ([], le(a, make("abs", a)))),
            *(([no(eq(b, 0))], eq(a / b * b, a)), ([le(a, b)], le(a * c, b * c))),
            *(([], eq(make("sign", a) * a, make("abs", a))), ([], eq(a**0, 1)), ([p], q)),
            *(([p, implies(p, q)], q), ([implies(p, q), q], p), ([no(both(p, q)), p], no(q))),
        ]
        premises, conclusion = draw.choice(near_misses)
        opaque = None if rule == "logic" else draw.pick((), (), (a,))
        if solver.follows(premises, conclusion, opaque, 200_000, 60):
            accepted += 1
            claim = implies(both(*premises), conclusion)
            assert all(model.truth(claim) is Truth.TRUE for model in models), claim
    assert 30 <= accepted <= 220
