"""Means under infinite laws are exact, known to be infinite, or undecided."""

from fractions import Fraction

import pytest

from theorems.checking.known import within
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Law, Sample, World
from theorems.notation import read_block
from theorems.theories.laws.named import Named
from theorems.theories.probability.infinite import Pareto

UNIFORM, GEOMETRIC = Named.of("Uniform", 0, 1), Named.of("Geometric", Fraction(1, 2))
PARETO_1, PARETO_2, PARETO_3 = (Pareto(Fraction(index)) for index in (1, 2, 3))


def judged(law, *lines):
    statement = read_block("\n".join(["iid X, Y", *lines])).statement
    return judge(statement, World(laws={"X": law, "Y": law}))


@pytest.mark.parametrize(
    ("law", "term", "value"),
    [
        (UNIFORM, "E[X^2*Y]", "1/6"),
        (UNIFORM, "Var[X - Y]", "1/6"),
        (UNIFORM, "E[1/sqrt(X)]", "2"),
        (UNIFORM, "E[abs(X - 1/4)]", "5/16"),
        (UNIFORM, "P(1/X^2 >= 9 or Y > 1/2)", "2/3"),
        (UNIFORM, "P(X == Y) + P(X == 1/2)", "0"),
        (UNIFORM, "E[X given X > 1/2]", "3/4"),
        (UNIFORM, "E[E[X*Y given X]^2]", "1/12"),
        (UNIFORM, "E[Var[X*Y given X]]", "1/36"),
        (UNIFORM, "E[(1/X + Y) - 1/X]", "1/2"),
        (UNIFORM, "E[exp(2*X + 1)]", "(e^3 - e)/2"),
        (UNIFORM, "E[2^X]", "1/log(2)"),
        (UNIFORM, "E[indicator(X > 1/3)/X]", "log(3)"),
        (PARETO_3, "Var[X]", "3/4"),
        (PARETO_3, "E[prod(X + i, i, 1, 2)]", "19/2"),
        (PARETO_1, "E[min(X, 4)]", "1 + log(4)"),
        (PARETO_1, "E[sqrt(X)] + E[max(1/X, 1/2)]", "2 + 5/8"),
        (Pareto(Fraction(2), 2), "E[X] + E[abs(X)] + P(X > 1)", "1 + 1/9"),
        (GEOMETRIC, "E[X^3]", "26"),
        (GEOMETRIC, "E[(3/2)^X]", "3"),
        (GEOMETRIC, "E[X*exp(-X)]", "2*e/(2*e - 1)^2"),
        (GEOMETRIC, "P(X == 3) + P(X > 5/2) + P(X >= 1)", "1/8 + 1/4 + 1"),
        (GEOMETRIC, "E[if(X <= 2, factorial(X), X)]", "2"),
        (GEOMETRIC, "E[indicator(X < 2)*(X - 1)*3^Y]", "0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mean_has_its_exact_value(law, term, value):
    assert judged(law, f"claim {term} == {value}").status in (Status.HOLDS, Status.AGREES)
    assert judged(law, f"claim {term} >= {value} + 1/10^30").status == Status.FAILS


@pytest.mark.parametrize(
    ("law", "term"),
    [
        *((UNIFORM, t) for t in ("E[1/X]", "E[1/X - 1/Y]", "E[(Y - 1/2)/X]", "E[Y/X given Y]")),
        *((PARETO_2, t) for t in ("E[X^2]", "Var[X]", "E[exp(X/100)]", "E[X^2 given X > 9]")),
        *((GEOMETRIC, t) for t in ("E[2^X]", "E[2^X/X]", "E[exp(X)]", "0*E[3^X - 2^X]")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_infinite_mean_is_known_to_be(law, term):
    assert judged(law, f"claim {term} < oo").status == Status.FAILS
    assert judged(law, f"given {term} >= 0", "claim 0 == 1").status == Status.EXCLUDED
    assert judged(law, f"claim {term} < -1").status == Status.EXCLUDED


@pytest.mark.parametrize(
    ("law", "claim"),
    [
        (UNIFORM, "E[(exp(X) - 1)/X] < oo"),  # finite, though neither part is
        (UNIFORM, "E[1/(X - 1/2)] < oo"),
        (UNIFORM, "P(X <= Y) == 0"),
        (UNIFORM, "P(X^2 <= 1/2) == 0"),
        (UNIFORM, "E[Y given X + Y] == 0"),
        (UNIFORM, "X != t for t"),  # true for each t, and false for all at once
        (GEOMETRIC, "E[2^X/X^2] < oo"),
        (GEOMETRIC, "P(X == Y) == 0"),
        (GEOMETRIC, "not (E[(X - 3)*2^Y given X] < oo)"),  # finite where X is 3
        (PARETO_1, "E[log(X)] < oo"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_has_no_closed_form_is_undecided(law, claim):
    assert judged(law, f"claim {claim}").status == Status.UNDECIDED


def test_a_hypothesis_holds_almost_surely():
    assert judged(UNIFORM, "given 0 < X < 1, X != Y", "claim 0 == 1").status == Status.FAILS
    assert judged(UNIFORM, "given X < 99/100", "claim 0 == 1").status == Status.EXCLUDED
    assert judged(GEOMETRIC, "given X != 7", "claim 0 == 1").status == Status.EXCLUDED


def test_an_infinite_mean_that_only_a_step_writes_is_no_fault():
    block = read_block("random X\nshow P(X > 0) <= 1\nclaim E[X^2] < 0")
    step = within(block, block.steps[0].statement)
    assert judge(step, World(laws={"X": PARETO_2})).status == Status.UNDECIDED
    assert judge(step, World(laws={"X": PARETO_3})).status == Status.FAILS


def test_a_ghost_has_the_law_of_its_sample():
    statement = read_block("iid X[1..2]\nghost W of X\nclaim E[(X[1] - W[1])^2] == 3/2").statement
    assert judge(statement, World(laws={"X": PARETO_3})).status == Status.HOLDS


@pytest.mark.parametrize(
    ("declared", "laws"),
    [("iid X, Y", {"X": UNIFORM, "Y": PARETO_1}), ("random X, Y", {"X": UNIFORM})],
)
def test_the_laws_must_fit_the_declarations(declared, laws):
    with pytest.raises(InvalidWorld):
        judge(read_block(f"{declared}\nclaim X < Y").statement, World(laws=laws))


@pytest.mark.parametrize("claim", ["E[X^2] < oo", "E[X] < oo or X < 0", "P(E[X] < oo) == 1"])
def test_a_finite_law_says_nothing_of_whether_a_mean_is_finite(claim):
    world = World(factors=(Sample(("X",), Law({(Fraction(1),): Fraction(1)})),))
    judgement = judge(read_block(f"random X\nclaim {claim}").statement, world)
    assert (judgement.status, judgement.informative) == (Status.HOLDS, False)
