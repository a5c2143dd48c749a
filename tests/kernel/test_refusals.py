"""Each way of breaking a rule is refused. Most of these proofs would show something false."""

import dataclasses
from fractions import Fraction

import pytest

from tests.kernel.vocabulary import (
    IDENTICAL,
    INDEPENDENT,
    PAIR,
    VALUES,
    F,
    W,
    X,
    cover,
    fn,
    g,
    instance,
    law,
    n,
    omega,
    one,
    replay,
    rv,
    seq,
    sources,
    statement,
    two,
    value_at,
    x,
    y,
)
from theorems.kernel import Fact, Proof, Refused, certify
from theorems.kernel.meaning import Meaning
from theorems.kernel.replay import parameters
from theorems.terms.binding import bind, substitute
from theorems.terms.formulas import SCHEMAS, both, eq, every, le, lt, member, nonzero, over
from theorems.terms.statement import Ghost, Random, Signs, Variables
from theorems.terms.term import (
    FALSE,
    INFINITY,
    INTEGERS,
    OUTCOMES,
    REALS,
    TRUE,
    Sort,
    Symbol,
    Term,
    lift,
    make,
)
from theorems.theories.reals.calculus import derivative

IDENTITY, FIRST = fn(lambda t: t), rv(lambda w: X(one, w))
SUM, PRODUCT, SUP = (make(op, PAIR, IDENTITY) for op in ("sum", "prod", "sup"))
TO_X, OVER_F = make("sum", make("range", 1, x), IDENTITY), make("sum", F, IDENTITY)
ALWAYS, HALF = seq(lambda i: TRUE), Fraction(1, 2)
POINTS = [over("vector", indices, lambda i: i) for indices in (PAIR, make("range", 1, 3))]
COVERING = cover(value_at, x)
UNEVEN = make("covering", PAIR, seq(lambda f: over("vector", make("range", 1, f), lambda i: i)), x)
NEED_INTEGERS = [
    ("least_cover", COVERING, x, seq(lambda j, i: j)),
    ("covered", cover(value_at, x, members=PAIR), x),
    ("specialize", every(INTEGERS, lambda i: le(i, i * i)), x),
    ("specialize", every(PAIR, lambda i: le(i, i * i)), x),
    *(("induction", ALWAYS, x, n), ("induction", ALWAYS, n, x), ("factorial_step", x)),
    *(("power_of_sum", y, x, n), ("power_of_sum", y, n, x)),
    *(
        (rule, *args)
        for rule in (
            "binomial_by_factorials",
            "binomial_support",
            "pascal",
            "absorption",
            "range_size",
        )
        for args in ((x, n), (n, x))
    ),
    *((rule, TO_X) for rule in ("empty_range", "single_term", "reverse_index")),
    *((rule, *a) for rule in ("split_range", "shift_index") for a in ((TO_X, n), (SUM, x))),
    *(("binomial_theorem", y, y, x), ("size", PAIR, x), ("term_below_sum", SUM, x)),
    ("choice", make("some", PAIR, ALWAYS), x),
    ("two_valued", make("growth", F, VALUES, x), 0, 1),
    ("same_law", IDENTICAL, IDENTITY, 0, x, 1, 1),
    ("growth_monotone", make("growth", F, VALUES, n), x),
    ("factorial_step", two**n),
    ("factorial_step", n / 2),
]
MINUS = seq(lambda i: rv(lambda w: -1))
BROKEN = {
    "integers only": NEED_INTEGERS,
    "written integer": [
        *(("exp_of_sum", x, HALF, y), ("log_of_product", x, n, y), ("root", x, HALF, 2)),
        ("mean_value", IDENTITY, x, y, n),
    ],
    "positive fraction": [("root", x, 0, 2), ("root", x, 1, -2)],
    "no axiom": [("definition", make("log", x)), ("empty_range", SUP)],
    "argument 2 is shorter": [("reverse_index", OVER_F), ("exp_tangent", x)],
    "only a for-all": [("specialize", SUM, 1)],
    "expected (sum|prod|range)": [
        *(("linear", PRODUCT, 0), ("nonnegative", SUP), ("term_below_sum", PRODUCT, 1)),
        *(("swap", SUP), ("swap", over("sum", PAIR, lambda i: SUP))),
        ("swap", make("E", rv(lambda w: make("E", rv(lambda v: X(one, v) * W(one, w)))))),
        *(("term_below_sum", SUP, 1), ("product_monotone", SUM, IDENTITY)),
        *(("product_of_products", SUM, IDENTITY), ("product_of_exps", PRODUCT)),
    ],
    "inner range depends": [
        ("swap", over("sum", PAIR, lambda i: make("sum", make("range", 1, i), IDENTITY))),
        ("swap", make("E", rv(lambda w: make("sum", make("range", 1, X(one, w)), IDENTITY)))),
        (
            "swap",
            over(
                "sum",
                PAIR,
                lambda i: make("E", FIRST, sources(X, indices=make("range", 1, i)), omega),
            ),
        ),
    ],
    "expected a mean": [
        ("integrable_combination", SUM, 0, 1, IDENTITY),
        ("integrable_sum", over("sum", PAIR, lambda i: SUM)),
    ],
    "two choices": [
        ("congruence", *(make("some", domain, fn(lambda t, c=c: le(c, t))) for c in (x, y)))
        for domain in (REALS, F)
    ],
    "expected a (supremum|choice|trace|growth|VC)": [
        *(("upper_bound", SUM, x), ("least_upper_bound", SUM, x), ("maximum", SUM)),
        *(("choice", SUM, 1), ("trace_size", F), ("two_valued", SUM, 0, 1), ("dimension", x)),
        *(("growth_monotone", SUM, n), ("trace_is_subclass", F, x), ("trace_represents", F, x)),
    ],
    **{
        why: [
            ("cover_exists", t, x),
            ("cover_size", t),
            ("covered", t, 1),
            ("least_cover", t, 1, x),
        ]
        for why, t in (
            ("expected a covering", make("packing", *COVERING.args)),
            ("one range of indices", UNEVEN),
        )
    },
    "one sample": [("trace_represents", make("trace", F, fn(lambda f, a, b: a), *POINTS), x)],
    "differ as rational": [("ring", x + 1, x), ("ring", make("sqrt", x**2), x)],
    "expected equations": [("ring", x, y, le(x, y))],
    "division by zero": [("ring", 1 / (x - x), 0), ("compute", one / 0)],
    "different operators": [
        *(("congruence", g(x), make("exp", x)), ("congruence", SUM, OVER_F)),
        ("congruence", X(one, omega), X(one, Symbol("other", Sort.OUTCOME)())),
    ],
    "cannot be computed": [("compute", x), ("enclosure", x + y, 64, 9, x, 1, 2)],
    "not known to be rational": [("compute", make("sqrt", 2))],
    "not positive": [("enclosure", x, 64, 99, x, -2, -1)],
    "undecided": [("enclosure", t, 64, 99, x, 0, 1) for t in (x, 1 / x, make("log", x) ** 0)],
    "written numbers": [("enclosure", x, 64, 9, x, y, 2)],
    "precision": [("enclosure", one, 1, 9)],
    "not smooth": [
        (
            "mean_value",
            fn(lambda t: make("sum", make("range", 0, make("floor", t)), IDENTITY)),
            x,
            y,
            0,
        ),
        ("mean_value", fn(lambda t: make("sum", F, fn(lambda _: t))), x, y, 0),
        *(("mean_value", f, x, y, 0) for f in (fn(lambda t: make("floor", t)), fn(lambda t: g(t)))),
    ],
    "expected independence": [
        ("independent_parts", IDENTICAL, rv(lambda u, v: X(one, u) * W(one, v))),
        ("independent_functions", INDEPENDENT, IDENTICAL),
        ("independent_functions", IDENTICAL, INDEPENDENT),
        ("independent_product", law("identical", X), fn(lambda i, t: t)),
        ("irrelevant", IDENTICAL, FIRST, sources(W), omega),
        ("integrable_pair", IDENTICAL, rv(lambda w: one), FIRST),
        ("exchange", IDENTICAL, FIRST, 0, 1, ALWAYS, IDENTICAL),
        ("flip_signs", IDENTICAL, FIRST, 0, MINUS),
    ],
    "not a law": [("independent_product", make("independent", FIRST), IDENTITY)],
    "expected identical": [
        ("same_law", INDEPENDENT, IDENTITY, 0, 1, 1, 1),
        ("same_law", IDENTICAL, IDENTITY, -1, 1, 1, 1),
        ("identical_functions", INDEPENDENT, IDENTITY, 0),
        ("exchange", INDEPENDENT, FIRST, 0, 1, ALWAYS),
    ],
    "depends on the outcome": [
        (rule, *args)
        for f in [rv(lambda u, v: X(make("floor", W(one, v)), u))]
        for rule, *args in (("independent_parts", INDEPENDENT, f), ("known", f, sources(X), omega))
    ],
    "declared names": [
        ("exchange", law("identical", X, other), FIRST, 0, 1, ALWAYS)
        for other in (X, lambda i, w: -W(i, w), lambda i, w: W(i + 1, w))
    ],
    "one variable": [
        ("exchange", law("identical", X, lambda i, w, u=u: u(w)), FIRST, 0, 1, ALWAYS)
        for u in [Symbol("U", Sort.REAL, (Sort.OUTCOME,))]
    ],
    "too large": [
        ("ring", term, 0)
        for term in (((x**200) ** 200) ** 200, make("add", *map(g, map(lift, range(30)))) ** 8)
    ],
    "an empty range has no such value": [("compute", make("sup", make("range", 1, 0), IDENTITY))],
    "too long a sum": [("compute", make("sum", make("range", 1, 10**6), IDENTITY))],
    "too long a computation": [
        ("compute", over("sum", r, lambda i, r=r: over("sum", r, lambda j: i * j)))
        for r in [make("range", 1, 500)]
    ],
    "expected a draw": [
        (
            "independent_product",
            make("independent", rv(lambda w: make("tuple", POINTS[0]))),
            IDENTITY,
        )
    ],
    "different indices": [
        ("exchange", make("identical", rv(lambda w: make("tuple", *POINTS))), FIRST, 0, 1, ALWAYS)
    ],
    "outside any variable": [
        ("irrelevant", INDEPENDENT, rv(body), sources(W), omega)
        for body in [lambda w: make("indicator", make("integrable", FIRST, sources(X), w))]
    ],
    "the law has other groups": [
        ("exchange", IDENTICAL, FIRST, 0, 1, ALWAYS, law("independent", *groups))
        for groups in ((X,), (X, W, lambda i, w: X(i + 2, w)), (X, lambda i, w: -W(i, w)))
    ],
    "a declared name": [
        ("flip_signs", law("independent", signs), FIRST, 0, MINUS)
        for signs in (lambda i, w: -X(i, w), lambda i, w: X(i + 1, w), lambda i, w: X(one, w))
    ],
    "no such group": [("flip_signs", INDEPENDENT, FIRST, 2, MINUS)],
    "the signs occur twice": [
        ("flip_signs", law("independent", X, lambda i, w: X(i + 2, w)), FIRST, 0, MINUS)
    ],
    "cannot be flipped": [
        ("flip_signs", INDEPENDENT, rv(lambda w: make("E", FIRST, sources(X), w)), 0, MINUS)
    ],
    "cannot be exchanged": [
        ("exchange", IDENTICAL, rv(lambda w: make("E", FIRST, sources(X), w)), 0, 1, ALWAYS)
    ],
}


def test_a_term_that_is_not_smooth_has_no_derivative():
    with pytest.raises(Refused, match="no derivative"):
        derivative(make("floor", x), x)


def assume(formula):
    return Proof("assume", formula)


def refused(proof, why, known=None):
    with pytest.raises(Refused, match=why):
        replay(proof, known)


@pytest.mark.parametrize(
    ("why", "rule", "args"),
    [(why, rule, args) for why, uses in BROKEN.items() for rule, *args in uses],
)
def test_a_schema_refuses_arguments_that_it_does_not_hold_for(why, rule, args):
    refused(Proof(rule, TRUE, args=tuple(map(lift, args))), why)


@pytest.mark.parametrize(
    "use",
    [
        ("independent_parts", INDEPENDENT, rv(lambda u, v: X(one, u) * X(one, v))),
        ("independent_parts", law("independent", X), rv(lambda u, v: X(one, u) * W(one, v))),
        (
            "irrelevant",
            INDEPENDENT,
            rv(lambda w: W(make("floor", W(one, w)), w)),
            sources(X),
            omega,
        ),
        ("integrable_pair", INDEPENDENT, FIRST, FIRST),
        ("known", rv(lambda u, v: W(one, u)), sources(X), omega),
        *(
            ("known", rv(body), sources(X), omega)
            for body in (
                lambda u, v: cover(lambda f, i: value_at(f, W(one, u)), x),
                lambda u, v: cover(value_at, W(one, u)),
                lambda u, v: cover(value_at, x, 1, make("floor", W(one, u))),
                lambda u, v: cover(value_at, x, members=make("range", 1, W(one, u))),
                lambda u, v: cover(value_at, x, indices=make("range", 1, W(one, u))),
            )
        ),
        ("known", rv(lambda u, v: over("sequence", PAIR, lambda i: W(i, u))), sources(X), omega),
        ("known", rv(lambda u, v: make("E", FIRST, sources(W), u)), sources(X), omega),
        ("known", rv(lambda u, v: X(one, u)), sources(lambda i, w: g(X(i, w))), omega),
    ],
)
def test_reading_the_wrong_variable_gives_a_false_condition(use):
    assert both(*SCHEMAS[use[0]](*use[1:])[0]) == FALSE


def test_a_written_zero_is_a_divisor_even_when_an_equation_rewrites_it():
    assert nonzero(lift(0)) in SCHEMAS["ring"](x / 0, one, eq(0, x))[0]


def test_a_condition_goes_only_when_it_is_a_premise():
    result, args = SCHEMAS["exp_of_log"](x)[1], (x,)
    shown = Proof("exp_of_log", result, (assume(lt(0, x)),), args)
    replay(Proof("discharge", make("implies", lt(0, x), result), (shown,)))
    refused(shown, "assumes more")
    refused(Proof("exp_of_log", result, (assume(lt(0, y)),), args), "side condition")


@pytest.mark.parametrize(
    ("term", "why"),
    [
        *((Term("number", (), data), "stray data") for data in (3, 3.0, "3")),
        (Term("add", (x, x), "[]"), "stray data"),
        (make("sum", PAIR, Term("lambda", (x,), 0)), "stray data"),
        (Term("bound", (), 0), "escaped"),
        (Term("bound", (), -1), "ill-formed"),
        (Symbol("?0")(), "reserved"),
        *((term, "ill-formed") for term in (omega, TRUE, F, make("exp", x, x), make("inf", F, x))),
        *((term, "ill-formed") for term in (g(), X(omega, one), make("card", OUTCOMES))),
        (make("sum", OUTCOMES, FIRST), "ill-formed"),
        (make("E", IDENTITY), "ill-formed"),
        *((term, "ill-formed") for term in (INFINITY, make("indicator", lt(x, INFINITY)))),
        (make("card", Term("interval", (INFINITY, x), "()")), "ill-formed"),
        (make("indicator", make("integrable", IDENTITY)), "ill-formed"),
        (make("covering", F, IDENTITY, x), "ill-formed"),
        (make("center", *COVERING.args), "ill-formed"),
        (cover(lambda f, i: make("tuple", f, i), x), "ill-formed"),
        (cover(lambda f, i: i, x, members=OUTCOMES), "ill-formed"),
    ],
    ids=lambda value: getattr(value, "op", value),
)
def test_a_malformed_term_is_refused(term, why):
    refused(Proof("logic", make("implies", eq(term, 3), eq(term, 3))), why)


def test_an_equal_number_of_another_type_cannot_round_an_exponent():
    rounded = x ** Fraction(1 / 3)
    false = both(le(0, rounded), eq(rounded**3, x), eq(rounded, rounded**1))
    args = x, Term("number", (), 1), Term("number", (), 3)
    refused(Proof("root", make("implies", le(0, x), false), args=args), "stray data")


def test_a_step_needs_a_rule_a_condition_and_the_right_number_of_arguments():
    refused(Proof("trust", TRUE), "no such rule")
    refused(assume(x), "is a condition")
    refused(Proof("circle", TRUE), "circle")


@pytest.mark.parametrize(
    ("rule", "formula"),
    [
        ("logic", le(x, x)),
        *(("arithmetic", f) for f in (eq(x / x, 1), lt(0, x * x), eq(lift(0) ** -2, 0))),
        ("arithmetic", make("implies", lt(0, x), le(1, x))),
        ("arithmetic", make("implies", lt(0, Symbol("n")()), le(1, n))),
        ("arithmetic", eq(Symbol("n")(), n)),
    ],
)
def test_z3_accepts_only_what_follows(rule, formula):
    refused(Proof(rule, formula), "does not follow")


@pytest.mark.parametrize(
    "hypotheses",
    [
        # Met at m = 1/2, v = 0, a = 1, b = -1.
        "0 < m, 1 + v^2 - a^2 == 0, 1 + v^2 - b^2 == 0, 1 + m*b - m*a == 0",
        # Met at a = 2, b = c = v = 1, d = g = 0, f = 1/3.
        "c*f + g*b*c + b*c*d - c*d - b*c*f == 0, 0 < c*c, b > 0, v > 0, a == v + 1,"
        " v + c*f + g*b*c + b*c*d - c*d - v*f - b*c*f - v*a*f == 0",
    ],
)
def test_z3_finds_no_contradiction_where_old_releases_did(hypotheses):
    given = Meaning(statement(f"given {hypotheses}", "claim 0 == 1")).hypotheses()
    refused(Proof("arithmetic", FALSE, tuple(map(assume, given))), "does not follow")


def test_discharge_removes_only_its_own_assumption():
    p, q = lt(0, x), lt(0, y)
    replay(Proof("discharge", make("implies", p, p), (assume(p),)))
    refused(Proof("discharge", make("implies", q, p), (assume(p),)), "assumes more")
    refused(Proof("discharge", make("implies", p, q), (assume(p),)), "no match")
    refused(Proof("discharge", make("and", p, p), (assume(p),)), "no match")


def generalized(variable, domain, premise, body=None):
    body = premise.conclusion if body is None else body
    formula = make("forall", domain, bind(variable.data, body))
    return Proof("generalize", formula, (premise,), (variable,))


def test_generalize_needs_an_arbitrary_variable_of_the_domains_sort():
    replay(generalized(n, PAIR, assume(member(n, PAIR))))
    whole = Proof("arithmetic", make("implies", lt(0, n), le(1, n)))
    refused(generalized(n, REALS, whole), "domain's sort")
    refused(generalized(x, REALS, assume(lt(0, x))), "escapes")
    refused(generalized(x, REALS, instance("exp_positive", x), lt(0, x)), "not an instance")
    same = Proof("arithmetic", eq(x, x))
    refused(Proof("generalize", every(REALS, lambda t: eq(t, x)), (same,), (x,)), "escapes")
    refused(Proof("generalize", every(REALS, lambda t: eq(t, t)), (same,), (x + 0,)), "variable")


def cite(result, **values):
    formula = Meaning(result).formula()
    chosen = {symbol: values.get(symbol.name, symbol()) for symbol in parameters(formula)}
    return Proof("cite", substitute(formula, chosen), args=tuple(chosen.values()), label="it")


def test_cite_keeps_sorts_and_hypotheses_and_is_recorded():
    result = statement("integer n", "given n > 0", "claim n >= 1")
    known = {"it": result}
    assert replay(cite(result, n=make("floor", x)), known).uses == {"it"}
    refused(cite(result, n=x), "another sort", known)
    refused(cite(result), "no result named")
    refused(dataclasses.replace(cite(result), conclusion=le(1, n)), "not an instance", known)
    refused(dataclasses.replace(cite(result), args=()), "cite", known)


def test_cite_takes_neither_outcomes_for_a_class_nor_a_number_for_a_function():
    with_class = statement("class F", "claim 0 <= 1")
    refused(cite(with_class, F=OUTCOMES), "not a set of outcomes", {"it": with_class})
    with_function = statement("function g", "claim g(0) <= g(0)")
    refused(Proof("cite", TRUE, args=(x,), label="it"), "a function", {"it": with_function})


SAMPLED = statement(
    "integer n", "iid X[1..n]", "independent Y[1..n]", "given x > 0", "claim x >= 0"
)
SHOWN = Proof("arithmetic", le(0, x), (assume(lt(0, x)),))
IID, NOT_IID = SAMPLED.groups()


def group(*names, sort=Sort.REAL, arguments=X.arguments, indices=IID.indices):
    return Variables(tuple(Symbol(name, sort, arguments) for name in names), indices)


def test_a_proof_shows_its_own_statement_from_its_own_hypotheses():
    assert certify(SAMPLED, SHOWN, {}).statement == SAMPLED
    with pytest.raises(Refused, match="another statement"):
        certify(statement("given x > 0", "claim x >= 1"), SHOWN, {})
    with pytest.raises(Refused, match="assumes more"):
        certify(statement("claim x >= 0"), SHOWN, {})


def test_a_proof_must_show_that_its_claim_is_defined():
    with pytest.raises(Refused, match="another statement"):
        certify(statement("claim 1/x == 1/x"), Proof("arithmetic", eq(1 / x, 1 / x)), {})


def test_a_proof_may_add_ghosts_and_signs():
    fresh = Ghost(group("W"), IID), Signs(group("s"))
    assert certify(SAMPLED, SHOWN, {}, fresh).statement == SAMPLED


@pytest.mark.parametrize(
    ("why", "fresh"),
    [
        ("only ghosts and signs", [Random("iid", (NOT_IID,))]),
        ("copies an iid", [Ghost(group("W"), NOT_IID)]),
        ("copies an iid", [Ghost(group("W", indices=PAIR), IID)]),
        ("copies an iid", [Ghost(group("V", "W"), IID)]),
        ("not a new name", [Signs(IID)]),
        ("not a new name", [Ghost(NOT_IID, IID)]),
        ("not a new name", [Signs(group("s")), Ghost(group("s"), IID)]),
        ("single variables", [Signs(group("s", "t"))]),
        # The first would be independent of itself, and the second would make X an integer.
        ("one real variable", [Signs(group("s", arguments=(Sort.OUTCOME,), indices=PAIR))]),
        ("one real variable", [Ghost(group("W", sort=Sort.INTEGER), IID)]),
        ("range of numbers", [Signs(group("s", indices=REALS))]),
        ("range of numbers", [Signs(group("s", indices=make("range", 1, make("E", FIRST))))]),
    ],
)
def test_fresh_variables_must_be_ones_that_any_space_can_be_given(why, fresh):
    with pytest.raises(Refused, match=why):
        certify(SAMPLED, SHOWN, {}, tuple(fresh))


def test_a_fact_cannot_be_made_or_changed_from_outside():
    fact, false = certify(SAMPLED, SHOWN, {}), statement("claim 1 <= 0")
    with pytest.raises(Refused):
        Fact(false, frozenset(), False, frozenset(), frozenset(), object())
    with pytest.raises(Refused):
        type("Forged", (Fact,), {})
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(fact, statement=false)
    with pytest.raises(dataclasses.FrozenInstanceError):
        fact.statement = false
