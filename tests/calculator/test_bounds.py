import math
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy as sp

from theorems import bound, library
from theorems.calculator import BadQuestion
from theorems.calculator.formula import formula_of
from theorems.symbolic import E, P, Random

UNIT = {"a": 0, "b": 1}
TAILS = [
    entry.id
    for entry in library.entries()
    if entry.verdict.is_proof
    and (first := entry.main.statement.conclusions[0]).op == "le"
    and first.args[0].op == "P"
]


@pytest.mark.parametrize(("eps", "delta"), [("0.05", "0.01"), ("0.3", "0.5"), ("0.001", "1e-9")])
def test_the_least_sample_size_is_the_textbook_one(eps, delta):
    answer = bound("fixed-model-deviation", {**UNIT, "eps": eps}, at_most=delta, solve="n")
    assert answer.solution == math.ceil(math.log(2 / float(delta)) / (2 * float(eps) ** 2))
    assert (answer.extreme, answer.extreme_is_proved) == ("least", True)


def test_a_real_solution_is_rounded_to_the_safe_side_and_has_the_right_root():
    answer = bound("fixed-model-deviation", {**UNIT, "n": 999}, at_most="0.01", solve="eps")
    exact = math.sqrt(math.log(200) / 1998)
    assert Decimal(exact) <= answer.solution < Decimal(exact + 1e-7)
    root = sp.sympify(answer.closed_form).subs({**UNIT, "n": 999, "level": 0.01})
    assert float(root) == pytest.approx(exact)


def test_a_bound_that_rises_before_it_falls_is_solved():
    values = {"growth(F,n)": "n + 1", "eps": "1/2"}
    answer = bound("vc-inequality", values, at_most="0.05", solve="n")
    enough = (n for n in range(1, 999) if 8 * (n + 1) * math.exp(-n / 32) <= 0.05)
    assert (answer.solution, answer.closed_form) == (next(enough), None)


def test_a_bound_that_grows_gives_the_greatest_value():
    values = {**UNIT, "eps": "0.1", "n": 500}
    answer = bound("finite-class-deviation", values, at_most="0.05", solve="card(G)")
    assert (answer.extreme, answer.solution) == ("greatest", math.floor(0.025 * math.exp(10)))


def test_a_confidence_bound_gives_its_radius():
    answer = bound("fixed-model-interval", {**UNIT, "n": 50, "delta": "0.1"})
    assert float(answer.value) == pytest.approx(math.sqrt(math.log(20) / 100), rel=1e-5)


def test_a_probability_bound_above_one_is_flagged():
    assert bound("markov", {"E[X]": 3, "t": 2}).exceeds_one
    answer = bound("markov", {"E[X]": 1, "t": 2}, at_most="0.4")
    assert (answer.exceeds_one, answer.meets_level) == (False, False)
    assert answer.assuming == ("X >= 0", "E[X] is finite")


@pytest.mark.parametrize("id", TAILS)
def test_every_tail_bound_can_be_computed(id):
    names = [symbol.name for symbol in formula_of(library.get(id).main.statement, id).value.symbols]
    usual = {"a": 0, "delta": "1/2", "n": 10_000 if id.startswith("srm") else 100, "d": 3}
    answer = bound(id, {name: usual.get(name, 1) for name in names})
    assert Fraction(answer.value) > 0


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        ({"eps": -1, "n": 5}, {}, "needs eps > 0"),
        ({"eps": 1, "n": "2.5"}, {}, "whole numbers"),
        ({"eps": 1}, {}, "give a value to n"),
        ({"eps": 1, "m": 2}, {}, "has no m: its names are"),
        ({"eps": "n", "n": "eps"}, {}, "in terms of itself"),
        ({"eps": "__import__('os')", "n": 1}, {}, "cannot read"),
        ({"eps": "9^9^9", "n": 1}, {}, "digits"),
        ({"eps": 1}, {"solve": "n"}, "give a level"),
        ({"eps": 1}, {"solve": "n", "at_most": 0}, "no n from 0"),
    ],
)
def test_a_bad_question_gets_its_mend(values, options, message):
    with pytest.raises(BadQuestion, match=message):
        bound("fixed-model-deviation", {**UNIT, **values}, **options)


def test_a_finite_sum_of_numbers_is_computed():
    assert bound("sauer", {"n": 6, "d": 2}).value == "22"
    assert bound("sauer", {"d": 2}, at_most=22, solve="n").solution == 6


def test_the_radius_is_all_that_the_event_adds():
    values = {**UNIT, "card(G)": 100, "delta": "0.05"}
    answer = bound("finite-class-erm", values, at_most="0.1", solve="n")
    assert answer.solution == math.ceil(2 * math.log(4000) / 0.01)
    assert answer.formula.startswith("2*r = ")


def test_the_answer_is_in_the_questions_own_symbols():
    t, level = sp.symbols("t level", positive=True)
    X = Random("X")
    markov = P(t <= X) <= E(X) / t
    assert bound(markov, given=X >= 0).expression.diff(t) == -E(X) / t**2
    assert bound("markov", {E(X): 2}, at_most=level, solve=t).expression == 2 / level


def test_a_new_name_is_not_taken_for_an_index():
    assert "binomial(i, i_1)" in bound("sauer", {"n": "i", "d": 2}).value


@pytest.mark.parametrize("delta", ["1/n", 1 / sp.Symbol("n")])
def test_a_symbolic_value_gives_a_formula(delta):
    entry = library.get("fixed-model-interval")
    n = entry.symbols["n"] if isinstance(delta, str) else 1 / delta
    answer = bound(entry, {**UNIT, entry.symbols["delta"]: delta})
    assert answer.expression == entry.bound.subs({**UNIT, entry.symbols["n"]: n, "delta": 1 / n})
    assert answer.to_json()["value"] == "sqrt(2)*sqrt(log(2*n)/n)/2"
    assert float(bound(entry, {**UNIT, "delta": delta, "n": 8}).value) == pytest.approx(0.416277)


@pytest.mark.parametrize(("name", "other"), [("n", "eps"), ("eps", "n")])
def test_a_symbolic_level_gives_the_solution_as_a_formula(name, other):
    answer = bound("fixed-model-deviation", UNIT, at_most="delta", solve=name)
    point = {"n": 50, "eps": 0.1}
    found = answer.expression.subs({other: point[other], "delta": 2 / math.e})
    assert (answer.solution, float(found)) == (None, pytest.approx(point[name]))


def test_a_users_theorem_in_each_form(tmp_path):
    text = "theorem mine\n random Y\n given Y >= 0, c > 0\n claim P(Y >= 2*c) <= E[Y]/(2*c)\n"
    (path := tmp_path / "mine.thm").write_text(text)
    for theorem in (text, path, str(path), library.load(path).get("mine")):
        answer = bound(theorem, {"E[Y]": 1, "c": 2})
        assert (answer.value, answer.verdict) == ("1/4", "proved")
    Y, c = Random("Y"), sp.Symbol("c", positive=True)
    assert bound(P(c <= Y) <= E(Y) / c, {E(Y): 1, c: 2}, given=Y >= 0).value == "1/2"
    with pytest.raises(BadQuestion, match="is refuted, so it gives no bound"):
        bound(P(c <= Y) <= E(Y) / c, {E(Y): 1, c: 2})
