"""The rules about means, and a statement's formula, under uniform, geometric and Pareto laws."""

from fractions import Fraction
from random import Random

import pytest

from tests.kernel.arguments import ARGUMENTS, Draw
from tests.kernel.vocabulary import (
    IDENTICAL,
    INDEPENDENT,
    PAIR,
    W,
    X,
    fn,
    instance,
    law,
    omega,
    one,
    replay,
    rv,
    seq,
    sources,
    statement,
    two,
)
from theorems import numbers
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.truth import Truth
from theorems.evaluation.world import World
from theorems.kernel import Proof, Refused
from theorems.kernel.meaning import Meaning
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import SCHEMAS, both, eq, implies, le, lt, over
from theorems.terms.term import OUTCOMES, Term, lift, make
from theorems.theories.laws.named import Named
from theorems.theories.probability.closed_forms import ClosedForms
from theorems.theories.probability.infinite import Infinite, Pareto

# It has mean 2, and no second moment.
HEAVY = Pareto(Fraction(2))
LAWS = [
    HEAVY,
    Pareto(Fraction(1)),
    Pareto(Fraction(3)),
    Named.of("Uniform", 0, 1),
    Named.of("Geometric", Fraction(1, 2)),
]
SAMPLES = statement("iid X[1..2], W[1..2]", "claim 0 <= 1")
CASES = 40


class Model(ClosedForms):
    """The kernel's total logic, where all the variables are independent and have one law."""

    def __init__(self, drawn, claimed=SAMPLES, values=None):
        laws = {symbol.name: drawn for group in claimed.groups() for symbol in group.symbols}
        super().__init__(claimed.unfolded, World(values or {}, laws=laws), 10**9)
        self.met_infinite_mean = False

    def finite_mean(self, mean, scope):
        try:
            return super().mean(mean, scope)
        except Infinite:
            self.met_infinite_mean = True
            return None

    def mean(self, term, scope):
        return self.finite_mean(term, scope) or {}

    def _truth(self, term, scope):
        if term.op == "integrable":
            is_finite = self.finite_mean(Term("E", term.args), scope) is not None
            return Truth.TRUE if is_finite else Truth.FALSE
        if term.op in ("independent", "identical"):
            return Truth.TRUE
        return super()._truth(term, scope)

    def almost_surely(self, condition):
        with numbers.precision(128):
            return self.truth(make("forall", OUTCOMES, bind(omega.data, condition)))


def piece(d, t):
    return d.choice(
        (
            *(t, t, t**2, t**3, t - 2, 1 / t, lift(2) ** t * make("indicator", eq(t, 1))),
            *(t**2 * make("indicator", le(t, 3)), make("max", t, 2), make("abs", t - 2)),
        )
    )


def read(d, w, *samples):
    return piece(d, d.choice(samples or (X, W))(d.choice((one, two)), w))


def variable(d):
    return rv(lambda w: read(d, w) * d.choice((1, read(d, w))) + d.randint(-1, 1))


def mean(d, body):
    return make("E", rv(body), *d.choice(((), (), (sources(X), omega))))


def linear(d):
    constant, terms = d.choice((0, 0, 1)), [(d.randint(-1, 2), variable(d)) for _ in range(2)]
    terms = terms[: d.randint(1, 2)]
    total = mean(d, lambda w: make("add", constant, *(c * apply(f, w) for c, f in terms)))
    return total, constant, *(part for term in terms for part in term)


def dominated(d):
    f, g = (rv(lambda w: X(one, w) ** d.randint(0, 2)) for _ in range(2))
    return mean(d, lambda w: apply(f, w) * make("indicator", lt(2, W(one, w)))), 0, 1, g


def mean_of_sum(d):
    return [mean(d, lambda w: over("sum", PAIR, lambda i: piece(d, X(i, w)) * read(d, w, W)))]


def congruence(d):
    f, least = variable(d), d.choice((0, 1, 2))
    first = rv(lambda w: apply(f, w) * X(one, w))
    return make("E", first), make("E", rv(lambda w: apply(f, w) * make("max", X(one, w), least)))


def two_outcomes(d):
    return rv(lambda u, v: read(d, u, X) * read(d, v, W) + d.randint(0, 1))


INSTANCES = {
    "linear": linear,
    "nonnegative": lambda d: [mean(d, lambda w: apply(variable(d), w))],
    "swap": lambda d: d.choice(
        (mean_of_sum(d), [over("sum", PAIR, lambda i: mean(d, lambda w: i * piece(d, X(i, w))))])
    ),
    "congruence": congruence,
    "almost_surely": lambda d: (
        rv(lambda w: X(one, w) ** 2 * make("indicator", lt(X(one, w), d.choice((0, 1, 1, 9))))),
        variable(d),
    ),
    "independent_parts": lambda d: (INDEPENDENT, two_outcomes(d)),
    "independent_product": lambda d: (
        law("independent", X),
        fn(lambda i, t: make("if", eq(i, 1), piece(d, t), d.choice((0, 1, 1)) * piece(d, t))),
    ),
    "same_law": lambda d: (IDENTICAL, fn(lambda t: piece(d, t)), 0, 1, 1, 2),
    "exchange": lambda d: (IDENTICAL, variable(d), 0, 1, seq(lambda i: eq(i, 1))),
    "tower": lambda d: (variable(d), sources(X)),
    "known": lambda d: (two_outcomes(d), sources(X), omega),
    "irrelevant": lambda d: (INDEPENDENT, rv(lambda w: read(d, w, W)), sources(X), omega),
    "dominated": dominated,
    "integrable_combination": linear,
    "integrable_sum": mean_of_sum,
    "integrable_factor": lambda d: (
        INDEPENDENT,
        rv(lambda w: read(d, w, X)),
        rv(lambda w: read(d, w, W)),
    ),
    "integrable_pair": lambda d: (
        INDEPENDENT,
        rv(lambda w: read(d, w, X)),
        rv(lambda w: read(d, w, W)),
    ),
}
INSTANCES |= {
    "integrable_product": INSTANCES["independent_product"],
    "integrable_conditional": INSTANCES["tower"],
    "integrable_almost_surely": INSTANCES["tower"],
    **{f"integrable_{r}": INSTANCES[r] for r in ("same_law", "exchange", "known", "irrelevant")},
}

SQUARE, OTHER = rv(lambda w: X(one, w) ** 2), rv(lambda w: W(one, w))
# Given X, its mean is 1. It is not integrable.
BALANCED = rv(lambda u, v: X(one, u) ** 2 * (W(one, v) - 2) + 1)
SUM_OF_BOTH = make("E", rv(lambda w: apply(SQUARE, w) + apply(OTHER, w)))
POWERS = make("E", rv(lambda w: over("sum", PAIR, lambda i: X(i, w) ** i)))
# Under HEAVY, each has a false result and one false condition, which is about integrability.
NEEDED = [
    ("linear", SUM_OF_BOTH, 0, 1, SQUARE, 1, OTHER),
    ("linear", SUM_OF_BOTH, 0, 1, OTHER, 1, SQUARE),
    ("linear", make("E", rv(lambda w: apply(SQUARE, w) + 1)), 1, 1, SQUARE),
    ("swap", POWERS),
    ("swap", over("sum", PAIR, lambda i: make("E", rv(lambda w: X(i, w) ** i)))),
    ("almost_surely", SQUARE, rv(lambda w: -1)),
    ("independent_parts", INDEPENDENT, BALANCED),
    ("tower", rv(lambda w: apply(BALANCED, w, w)), sources(X)),
    ("dominated", make("E", SQUARE), 0, 1, SQUARE),
    ("integrable_combination", SUM_OF_BOTH, 0, 1, SQUARE, 1, OTHER),
    ("integrable_combination", SUM_OF_BOTH, 0, 1, OTHER, 1, SQUARE),
    ("integrable_sum", POWERS),
    ("integrable_pair", INDEPENDENT, SQUARE, OTHER),
    ("integrable_pair", INDEPENDENT, OTHER, SQUARE),
    ("integrable_factor", INDEPENDENT, rv(lambda w: one), SQUARE),
    ("integrable_product", law("independent", X), fn(lambda i, t: t**i)),
    ("integrable_conditional", SQUARE, sources(X)),
    ("integrable_almost_surely", SQUARE, sources(W)),
]


def has(op, *terms):
    return any(part.op == op for term in terms for part in term.subterms())


def test_every_rule_about_means_is_tried_and_every_integrability_condition_shown_needed():
    about_means, conditional = set(), set()
    for rule, arguments in ARGUMENTS.items():
        draw = Draw(rule)
        for _ in range(12):
            try:
                conditions, result = SCHEMAS[rule](*map(lift, arguments(draw)))
            except (Refused, ArithmeticError):
                continue
            sides = result.args if result.op in ("eq", "le") else ()
            if has("integrable", result) or any(side.op == "E" for side in sides):
                about_means.add(rule)
            if has("integrable", *conditions):
                conditional.add(rule)
    # None of these laws is that of a sign.
    assert about_means - set(INSTANCES) == {"flip_signs", "integrable_flip_signs"}
    assert conditional == {rule for rule, *_ in NEEDED}


@pytest.mark.parametrize("rule", sorted(INSTANCES))
def test_a_result_holds_wherever_its_conditions_do(rule):
    draw, confirmed, infinite = Random(rule), 0, 0
    for _ in range(CASES):
        conditions, result = SCHEMAS[rule](*map(lift, INSTANCES[rule](draw)))
        model = Model(draw.choice(LAWS))
        assert model.almost_surely(implies(both(*conditions), result)) is not Truth.FALSE, result
        confirmed += model.almost_surely(both(*conditions, result)) is Truth.TRUE
        infinite += model.met_infinite_mean
    assert confirmed >= CASES // 5
    assert infinite


@pytest.mark.parametrize("use", NEEDED, ids=lambda use: use[0])
def test_a_rule_is_false_and_refused_without_an_integrability_condition(use):
    whole, model = instance(*use), Model(HEAVY)
    conditions, result = SCHEMAS[whole.rule](*whole.args)
    (unmet,) = (c for c in conditions if model.almost_surely(c) is not Truth.TRUE)
    assert has("integrable", unmet)
    false = implies(both(*(c for c in conditions if c != unmet)), result)
    assert model.almost_surely(false) is Truth.FALSE
    replay(whole)
    with pytest.raises(Refused, match="side condition"):
        replay(Proof(whole.rule, false, args=whole.args))


CONDITIONS = [
    *("E[X] < oo", "E[X^2] < oo", "not (E[X^2] < oo)", "Var[X + Y] < oo", "E[1/X] < oo"),
    *("E[X*Y given Y] < oo", "E[X^k] < oo for k in 1..2", "E[X] + E[X^2] < oo", "X <= 1"),
    *("E[X] <= 1", "E[X^2] >= 1", "Var[X] > 1", "E[X given Y] >= 1", "P(X > 2) <= 1/4"),
    *("when c > 0: E[X^(c + 1)] > 0", "when E[X^2] < oo: E[X^3] < oo", "E[(X - E[X])^2] < oo"),
]


@pytest.mark.parametrize("claim", CONDITIONS)
def test_a_statements_formula_is_false_exactly_where_the_evaluator_refutes_it(claim):
    draw, decided = Random(claim), 0
    for drawn in LAWS * 2:
        given, values = draw.choice(CONDITIONS), {"c": Fraction(draw.randint(0, 1))}
        claimed = statement("independent X, Y", f"given {given}", f"claim {claim}")
        status = judge(claimed, World(values, laws={"X": drawn, "Y": drawn})).status
        if status in (Status.HOLDS, Status.FAILS, Status.EXCLUDED):
            meaning, model = Meaning(claimed), Model(drawn, claimed, values)
            is_met = model.almost_surely(both(*meaning.hypotheses())) is Truth.TRUE
            assert is_met == (status != Status.EXCLUDED), (claimed, drawn)
            is_true = model.almost_surely(meaning.formula()) is Truth.TRUE
            assert is_true == (status != Status.FAILS), (claimed, drawn)
            decided += 1
    assert decided >= 7
