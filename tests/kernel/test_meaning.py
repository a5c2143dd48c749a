"""A statement's formula is true in a world exactly when the evaluator finds no fault there."""

from fractions import Fraction

import pytest

from tests.kernel.arguments import HALVES, Draw
from tests.kernel.model import Model
from tests.kernel.vocabulary import statement
from theorems import numbers
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.truth import Truth
from theorems.evaluation.world import Family, Rule, Sample, Table, World
from theorems.kernel.meaning import Meaning
from theorems.kernel.sorts import Sorter
from theorems.terms.term import Sort, Term

DECLARATIONS = [
    *("integer n, k", "finite class F", "iid X[1..n]", "random Z", "learner h in F from X"),
]
TERMS = [
    *("x", "1/x", "x^k", "x^y", "0^x", "sqrt(x)", "log(x)", "0*log(y)", "a[k]", "factorial(x)"),
    *("binomial(x, k)", "if(x > 0, 1/x, 1/y)", "if(1/x > 0, 1, 0)", "indicator(x > 0 or 1/y > 0)"),
    *("indicator(not (1/x > 0 and y > 0))", "sum(1/(i - 1), i, k, n)", "prod(a[i], i, 1, k)"),
    *("sup(a[i], i, k, n)", "inf(1/a[i], i, 1, k)", "X[k]", "1/Z", "E[X[k]]", "E[1/Z]", "Var[Z]"),
    *("P(Z == 0 or 1/Z > 0)", "P(X[1] > 0 given Z > x)", "E[1/Z given Z]", "E[1/X[1] given X]"),
    *("if(Z == 0, 0, E[1/Z given Z])", "Var[X[1] + Z given Z]", "P(1/Z > x given Z^2)"),
    *("E[X[1] given 1/Z]", "growth(F, k)", "vcdim(F)", "card(F)", "card(trace(F, X))", "E[h(Z)]"),
    *("sup(1/f(x), f in F)", "sum(f(Z), f in trace(F, X))", "maxtraces(k, 1)"),
    *("covering(f(X[i]), f in F, i in 1..k, x)", "packing(1/f(i), f in F, i in 1..n, 1/x)"),
    *("center(f(i), f in F, i in 0..1, 1/4, n, k)", "covering(m/a[i], m in n..k, i in 1..2, 1)"),
]
CONDITIONS = [
    *("{} <= {}", "{} != {}", "{} > 0 or {} >= 0", "not ({} < 1 and {} > 0)"),
    *("when {} > 0: {} >= 0", "{} + X[j] >= {} for j in k..n"),
    "when 1/a[j] > {}: {} > 0 for j in 1..2",
]


def world(draw):
    points = [(Fraction(p),) for p in range(3)]
    levels = draw.pick((0, 1), (0, 1, 2))
    rows = [[Fraction(draw.choice(levels)) for _ in points] for _ in range(draw.randint(1, 3))]
    values = {name: draw.choice(HALVES) for name in "xy"}
    values |= {"n": Fraction(draw.randint(0, 2)), "k": Fraction(draw.randint(-1, 3))}
    values |= {"a": Table({p: draw.choice(HALVES) for p in points}), "F": Family(points, rows)}
    values["h"] = Rule(lambda samples: int(sum(samples[0])) % len(rows), "the sum")
    laws = [draw.law(draw.sample([(0,), (1,), (2,), (-1,)], 2)) for _ in range(2)]
    return World(values, (Sample(("X",), laws[0]), Sample(("Z",), laws[1])))


def compare(claimed, draw):
    """The evaluator's status in a new world, once the formula is seen to agree with it."""
    meaning, case = Meaning(claimed), world(draw)
    status = judge(claimed, case).status
    if status in (Status.UNDECIDED, Status.AGREES):
        return status
    with numbers.precision(128):
        model = Model(claimed, case, junk=draw.pick(-3, 0, 7))
        given, whole = (
            model.truth(Term("and", meaning.hypotheses())),
            model.truth(meaning.formula()),
        )
    if Truth.UNDECIDED in (given, whole):
        return Status.UNDECIDED
    assert (given is Truth.FALSE) == (status == Status.EXCLUDED), (claimed, case)
    assert (whole is Truth.FALSE) == (status in (Status.FAILS, Status.UNDEFINED)), (claimed, case)
    return status


@pytest.mark.parametrize("term", TERMS)
def test_a_term_is_defined_and_compares_as_in_the_evaluator(term):
    draw, claimed = Draw(term), statement(*DECLARATIONS, f"claim {term} > y")
    assert Sorter().sort(Meaning(claimed).formula()) == Sort.CONDITION
    statuses = [compare(claimed, draw) for _ in range(20)]
    assert statuses.count(Status.UNDECIDED) <= 5


@pytest.mark.parametrize("shape", CONDITIONS)
def test_hypotheses_and_conclusions_follow_kleene_logic(shape):
    draw, statuses = Draw(shape), set()
    for _ in range(32):
        given, claim = (s.format(*draw.sample(TERMS, 2)) for s in (draw.choice(CONDITIONS), shape))
        claimed = statement(*DECLARATIONS, f"given {given}", f"claim {claim}")
        statuses.update(compare(claimed, draw) for _ in range(4))
    assert {Status.HOLDS, Status.FAILS, Status.UNDEFINED, Status.EXCLUDED} <= statuses


@pytest.mark.parametrize("term", TERMS)
def test_in_a_finite_world_a_term_is_finite_where_it_has_a_value(term):
    draw = Draw(term)
    claimed = statement(*DECLARATIONS, f"claim {term} < oo")
    assert Status.UNDEFINED not in {compare(claimed, draw) for _ in range(3)}


def test_ghosts_signs_and_choices_have_what_their_declarations_assume():
    lines = ["ghost W of X", "signs s[1..n]", "choose c in F from X with c(X[1]) > 0"]
    draw, claimed = Draw(0), statement(*DECLARATIONS, *lines, "claim E[s[1]*c(W[1]) + c(Z)] > 0")
    assert {Status.HOLDS, Status.UNDEFINED} <= {compare(claimed, draw) for _ in range(12)}
