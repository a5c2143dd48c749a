"""The meaning of the notation in one world, and what a judgement reports."""

from fractions import Fraction as Q

import pytest

from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Family, Joint, Law, Rule, Sample, Table, World
from theorems.notation import read_block
from theorems.terms.term import make

COIN = Law({(Q(0),): Q(1, 2), (Q(1),): Q(1, 2)})
RARE = Law({(Q(0),): Q(9, 10), (Q(1),): Q(1, 10)})
X = Joint((("X", None),), COIN)
CONSTANTS = Family(((Q(0),),), ((Q(0),), (Q(1),)))


def judged(text, *factors, **values):
    values = {name: Q(v) if isinstance(v, int | str) else v for name, v in values.items()}
    return judge(read_block(text).statement, World(values, factors))


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("0.1 + 0.2 == 0.3", "holds"),
        ("0^0 + sign(0) == 2", "holds"),
        ("binomial(3, 4) + binomial(3, -1) + sum(i^2, i, 5, 1) == 0", "holds"),
        ("if(1 > 0, 1, 1/0) == 1", "holds"),
        ("indicator(1 > 0 or 1/0 > 0) == 1", "holds"),
        ("indicator(1 < 0 and 1/0 > 0) == 0", "holds"),
        ("indicator(1 > 0 and 1/0 > 0) == 0", "undefined"),
        ("0*log(0) == 0", "undefined"),
        ("(1/0)^0 == 1", "undefined"),
        ("1/0 == 1/0", "undefined"),
        ("(-8)^(1/3) == -2", "undefined"),
        ("log(e) == 1", "holds"),
        ("exp(log(2)) == 2", "holds"),
        ("sqrt(2)^2 == 2", "holds"),
        ("sqrt(2)*sqrt(6) == 2*sqrt(3)", "holds"),
        ("log(4) - 2*log(2) == 0", "holds"),
        ("floor(log(8)/log(2)) == 3", "holds"),
        ("2*exp(-2*sqrt(log(6)/2)^2) == 1/3", "holds"),
        ("sqrt((1 - pi)^2) == 1 - pi", "fails"),
        ("sqrt(2)^2 < 2", "fails"),
        ("1/(sqrt(2)^2 - 2) > 0", "undefined"),
        ("1 + exp(-100) <= 1", "fails"),
        ("1 + exp(-10000) <= 1", "agrees"),
        ("sin(1)^2 + cos(1)^2 <= 1", "agrees"),
        ("sin(1)^2 + cos(1)^2 < 1", "undecided"),
        ("sin(exp(10^6)) <= 0", "undecided"),
        ("exp(exp(exp(exp(10)))) <= 1", "undecided"),
        ("floor(pi)^(10^8) <= 1", "fails"),
        ("sum(1/i, i, 1, 10^30) <= 1", "undecided"),
        ("sum(1/i^200, i, 1, 20000) <= 2", "undecided"),
    ],
)
def test_a_closed_claim_has_its_meaning(claim, status):
    assert judged(f"claim {claim}").status == status


@pytest.mark.parametrize(
    ("hypothesis", "x"),
    [
        ("x^2 == 2", make("sqrt", 2)),
        ("x <= exp(-2)", make("exp", -2)),
        ("log(x) >= -1", 1 / make("e")),
    ],
)
def test_an_irrational_value_can_meet_a_hypothesis_exactly(hypothesis, x):
    assert judged(f"given {hypothesis}\nclaim x <= 0", x=x).status == Status.FAILS


def test_a_world_without_a_value_is_no_fault_of_the_claim():
    assert judged("claim x^2 >= 0", x=make("sqrt", -1)).status == Status.EXCLUDED


def test_a_mean_given_an_event_needs_values_only_on_the_event():
    assert judged("random X\nclaim E[1/X given X > 0] == 1", X).status == Status.HOLDS
    assert judged("random X\nclaim E[1/X given X >= 0] == 1", X).status == Status.UNDEFINED


def test_what_is_conditioned_on_needs_a_value_at_every_outcome():
    text = "random X\ngiven X == 0 or E[X given X, 1/X] == 1\nclaim 0 == 1"
    assert judged(text, X).status == Status.EXCLUDED


@pytest.mark.parametrize("hypotheses", ["1/x > 0, x >= 0", "x >= 0, 1/x > 0", "x > 0"])
def test_a_false_or_undefined_hypothesis_excludes_the_case(hypotheses):
    assert judged(f"given {hypotheses}\nclaim x < 0", x=0).status == Status.EXCLUDED


def test_a_hypothesis_over_an_interval_is_never_confirmed():
    assert judged("given t^2 <= x for t in [0, 1]\nclaim x < 0", x=1).status == Status.UNDECIDED


def test_a_random_relation_is_about_every_outcome_and_names_the_one_that_fails():
    judgement = judged("random X\nclaim X + i >= 3 - i*(2 - i) for i in 2..3", X)
    assert (judgement.status, judgement.left, judgement.right) == (Status.FAILS, "2", "3")
    assert judgement.detail == "where X = 0, i = 2"


def test_the_closest_instance_is_reported():
    judgement = judged("random X\nclaim X + 1 <= 4", X)
    assert (judgement.left, judgement.detail, judgement.closeness) == ("2", "where X = 1", 0.5)


def test_the_risk_of_a_learner_is_random_and_is_not_its_training_error():
    text = "class F\niid Z[1..1]\nlearner h in F from Z\ndefine L(f) = P(f(Z[1]) != Z[1])\nclaim "
    copy = Rule(lambda sources: int(sources[0][0]), "the label seen")
    for claim in ("P(h(Z[1]) != Z[1]) == 0", "P(L(h) == 9/10) == 1/10"):
        assert judged(text + claim, Sample(("Z",), RARE), F=CONSTANTS, h=copy).status == "holds"


@pytest.mark.parametrize(
    ("claim", "informative"),
    [
        ("when X > 1: X <= 5", False),
        ("when X > 0: X <= 5", True),
        ("when X < 1: X <= 2*X", False),
        ("P(X > 0) <= 3/4", True),
        ("P(X > 0) <= 1", False),
        ("P(X > 1) <= 1/2", False),
        ("P(X > 0) <= 2*P(X > 0)", False),
        ("3/2*P(X > 0) >= P(X > 0)", True),
    ],
)
def test_a_case_is_informative_when_it_could_have_failed(claim, informative):
    judgement = judged(f"random X\nclaim {claim}", X)
    assert (judgement.status, judgement.informative) == (Status.HOLDS, informative)


def test_overlapping_sides_agree_under_a_quantifier():
    assert judged("random X\nclaim sin(X)^2 + cos(X)^2 == 1", X).status == Status.AGREES


def test_an_undefined_claim_names_the_term():
    assert judged("random X\nclaim E[log(X)] <= 0", X).detail.startswith("log(X) has no value")
    assert judged("claim sum(1/(i - 2), i, 1, 3) <= 0").detail.startswith("1/(i - 2) has no value")


@pytest.mark.parametrize("claim", ["1 + 1e-30 <= 1 + 1e-31", "pi + exp(-300) <= pi"])
def test_printed_sides_differ(claim):
    judgement = judged(f"claim {claim}")
    assert Q(judgement.left) > Q(judgement.right)


SAME_SIGN = Joint((("X", None), ("Y", None)), Law({(Q(x), Q(x)): Q(1, 2) for x in (-1, 1)}))
TWINS = Joint((("X", None), ("Y", None)), Law({(Q(0), Q(0)): Q(1, 2), (Q(1), Q(1)): Q(1, 2)}))


@pytest.mark.parametrize(
    ("text", "factors", "values"),
    [
        ("independent X, Y\nclaim E[X*Y] == 0", [TWINS], {}),
        ("iid X, Y\nclaim E[X] == E[Y]", [X, Joint((("Y", None),), RARE)], {}),
        ("random X\nclaim E[X] == 0", [Joint((("X", None),), Law({(Q(1),): Q(1, 2)}))], {}),
        ("random X\nclaim E[X] == 0", [X, X], {}),
        ("random X\nsigns Y\nclaim E[X*Y] == 0", [SAME_SIGN], {}),
        ("signs X\nsigns Y\nclaim E[X*Y] == 0", [SAME_SIGN], {}),
        ("signs X\nrandom Y\nclaim E[X] == 0", [TWINS], {}),
        ("integer n\nclaim if(1 > 0, 1, n) == 0", [], {"n": "1/2"}),
        ("integer n\nclaim n == 0", [], {"n": make("sqrt", 2)}),
        ("claim x == 0", [], {"x": Table({})}),
        (
            "class F\nrandom X\nlearner h in F from X\nclaim h(X) == 0",
            [X],
            {"F": CONSTANTS, "h": Rule(lambda _: 2, "no member")},
        ),
    ],
)
def test_an_invalid_world_is_refused(text, factors, values):
    with pytest.raises(InvalidWorld):
        judged(text, *factors, **values)
