from pathlib import Path

import pytest
import sympy as sp
from hypothesis import given as given_cases
from hypothesis import settings
from sympy import stats

import algorithms
from tests.generators import statements
from theorems import bound, check, library, verify
from theorems.symbolic import (
    By,
    Cases,
    Class,
    Count,
    Define,
    Derivation,
    E,
    Exists,
    ForAll,
    Ghost,
    Growth,
    Iid,
    Induction,
    Jointly,
    Learned,
    Learner,
    Member,
    Obtain,
    Random,
    Sample,
    Signs,
    Step,
    SympyError,
    SympyView,
    Taking,
    VCDim,
    Where,
    Without,
)

COURSE = Path(__file__).parents[2] / "docs" / "examples" / "course"
x, y, z, f = sp.symbols("x y z f", real=True)
u = sp.Symbol("u", positive=True)
n, i = sp.symbols("n i", integer=True)
a, g, X, F = sp.IndexedBase("a"), sp.Function("g"), Random("X"), Class("F")


def lines(derivation):
    return [line.strip() for line in derivation.text.splitlines()[1:]]


def test_a_derivation_prints_as_its_block():
    total, sample = Define("T", sp.Sum(X[i], (i, 1, n))), Sample(X, n)
    derivation = Derivation(
        "all",
        E(total) <= n,
        [Iid(sample), "n >= 1"],
        [
            Ghost(Sample(Random("W"), n), sample),
            Step(a[i], "<=", x, By("markov", t=a[i]), "<", y, Cases(x > 0), over=(i, 1, n)),
            Step(total >= u, by=Induction(n), when=x > 0),
            Obtain(z, g(z) > 1, by=Taking({y: sp.Lambda(f, f**2)})),
        ],
        title="All  of\nit",
        false={"why": Without("n >= 1")},
    )
    assert lines(derivation) == [
        "title   All of it",
        "integer n",
        "function g",
        "iid X[1..n]",
        "define T = sum(X[i], i, 1, n)",
        "given n >= 1",
        "show E[T] <= n",
        "ghost W of X",
        "claim a[i] <= x  by markov with t := a[i]",
        "< y for i in 1..n  by cases x > 0",
        "claim when u > 0 and x > 0: T >= u  by induction n",
        "obtain z with g(z) > 1  by taking y := f -> f^2",
        "false   without n >= 1: why",
    ]


@settings(max_examples=15)
@given_cases(statements(random=True))
def test_any_statement_in_sympy_reads_back_from_its_text(statement):
    try:
        Derivation("any", SympyView(statement).statement)
    except SympyError as error:
        assert "would be read as something else" not in str(error)


def test_text_that_would_be_read_as_something_else_is_refused():
    with pytest.raises(SympyError, match="read as something else"):
        Derivation("twice", x > y, ["integer x"])


def test_each_link_of_a_chain_gets_its_verdict():
    result = check(Step(x * y, "<=", (x**2 + y**2) / 2, "<=", x**2), explain=True)
    assert [step.verdict for step in result.steps] == ["proved", "refuted"]
    assert result.steps[0].explanation


def test_the_premise_of_one_claim_is_no_hypothesis_of_another():
    result = check(Derivation("both", [sp.Implies(y > 0, y >= 0), y > 0]))
    assert [step.verdict for step in result.steps] == ["proved", "refuted"]
    with pytest.raises(SympyError, match="claim it alone"):
        Derivation("both", [library.get("markov").statement, X >= 0])


def test_text_beside_sympy_makes_nothing_independent_by_its_place():
    claim, signs = "E[W*X] == 0", Signs(Random("W"))
    for given in (["signs W", Jointly(X)], ["signs W", X >= 0], ["random X", signs]):
        with pytest.raises(SympyError, match="changes what is independent"):
            check(claim, given)
    assert lines(Derivation("first", claim, [Jointly(X), "signs W"]))[:2] == ["random X", "signs W"]
    assert lines(Derivation("last", claim, [signs, "random X"]))[:2] == ["signs W", "random X"]


def test_a_bound_name_that_is_given_as_an_integer_is_one():
    assert check(ForAll(x**2 >= x, x)).verdict == "refuted"
    for given in ((), "y > 0"):
        assert check(ForAll(x**2 >= x, x), given, integer="x").verdict == "proved"


def test_two_spellings_of_epsilon_do_not_become_one_name():
    with pytest.raises(SympyError, match="only looks like"):
        check(Step(sp.Symbol("ε"), "==", sp.Symbol("epsilon")))


def test_a_bound_symbol_keeps_to_its_sign():
    assert lines(Derivation("all", Step(u >= x, over=u))) == ["show u >= x for u in (0, oo)"]
    some = Derivation("some", x >= 0, steps=[Obtain(u, u > x)])
    assert lines(some)[1] == "obtain u in (0, oo) with u > x"
    with pytest.raises(SympyError, match="is positive"):
        Derivation("closed", Step(u >= x, over=(u, sp.Interval(0, 1))))


@pytest.mark.parametrize(
    ("variant", "read"),
    [
        (u * x >= 0, "when u > 0: x*u >= 0"),
        (Exists(y**2 < x, y), "exists y: y^2 < x"),
        (Count(Where(i > x, (i, 1, 3))) >= 1, "card({i in 1..3: i > x}) >= 1"),
    ],
)
def test_a_variant_keeps_its_assumptions_and_its_colons(variant, read):
    derivation = Derivation("one", x**2 >= x, x >= 1, false={"see: why": variant})
    (found,) = library.new().add(derivation).variants
    assert (str(found.statement.conclusions[0]), found.teaches) == (read, "see: why")


def test_a_name_that_the_claim_does_not_mention_stays_bound():
    assert check(Step(n >= 1, over=(i, 1, n))).verdict == "proved"


def test_a_defined_name_varies_with_what_it_mentions():
    square = Define("q", x**2)
    assert check(sp.Eq(sp.Derivative(square, x), 2 * x)).verdict == "proved"
    assert square.subs(x, 3) == 9


def test_a_mean_in_a_defined_function_does_not_average_a_learner():
    sample = Sample(X, n)
    risk, h = Define("L", sp.Lambda(f, E(Member(f, X[1])))), Learned("h", sample)
    given = [Iid(sample), Learner(h, F)]
    statement = Derivation("risk", risk(h) >= 0, given).block.statement
    assert str(statement.unfolded.conclusions[0]) == "E[h°(X[1])] >= 0"
    with pytest.raises(SympyError, match="name the mean"):
        Derivation("risk", risk(h).unfolded() >= 0, given)


def test_text_and_sympy_share_their_names():
    assert check("u*x >= u", given=x >= 1 + u).verdict == "proved"
    total = sp.Sum(a[i] ** 2, (i, 1, sp.Symbol("m")))
    assert check(total >= 0, given="m >= 0", integer="m").verdict == "proved"
    assert "a is a sequence" in check(a[1] >= 0, given="a > 0").error.message
    with pytest.raises(SympyError, match="i is bound in one place"):
        check(sp.Sum(a[i], (i, 1, n)) >= 0, given=[a[i] >= 0, "n >= 1"])


def test_a_step_cannot_bring_in_what_a_law_needs():
    normal = stats.Normal("N", 0, x)
    with pytest.raises(SympyError, match="a proof cannot add a hypothesis"):
        Derivation("sign", x > 0, steps=[E(normal) >= 0])
    assert check("Var[N] == x^2", given=normal).verdict == "proved"


def test_a_false_lemma_proves_nothing():
    result = check(Derivation("more", x + 1 >= y, by=Derivation("wrong", x >= y)))
    assert (result.verdict, result.notes) == ("refuted", ("wrong is refuted, so it was not used",))


def test_an_added_derivation_is_an_entry_like_any_other(tmp_path):
    d = sp.Symbol("d", integer=True, nonnegative=True)
    binary = ForAll(ForAll(sp.Eq(Member(f, z), 0) | sp.Eq(Member(f, z), 1), z), (f, F))
    given, count = [binary, n >= 0, VCDim(F) <= d], sp.Sum(sp.binomial(n, i), (i, 0, d))
    lemma = Derivation("mine/lemma", Growth(F, n) <= count, given, by="sauer")
    course = library.new()
    entry = course.add(Derivation("mine", Growth(F, n) <= count, given, by=lemma, roles="growth"))
    later = Derivation("later", Growth(F, n) <= count + 1, given, by="mine")
    assert check(later, library=course).verdict == "proved"
    course.add(later)
    assert course.get("mine") is entry and entry.names == ["mine/lemma", "mine"]
    course.add(square := Derivation("square", x**2 <= u**2, sp.Abs(x) <= u))
    assert bound("square", {u: 3}, library=course).value == bound(square, {u: 3}).value == "9"

    @settings(max_examples=2, deadline=None)
    @given_cases(entry.cases)
    def holds(case):
        entry.assert_holds(case, growth=algorithms.growth)

    holds()
    course.save(tmp_path / "mine.thm")
    found = verify(tmp_path / "mine.thm", examples=1)
    assert [each.id for each in found if each.verdict == "proved"] == ["mine", "later", "square"]


def test_a_loaded_library_takes_derivations_and_loses_nothing(tmp_path):
    course, target = library.load(COURSE), tmp_path / "more.thm"
    before = course.entries()
    for derivation, message in [
        (Derivation("large-mistakes", x >= y), "also the name of"),
        (Derivation("r", x >= y, by="nope"), "no entry 'nope'"),
        (Derivation("r", x >= y, roles="erm"), "tests nothing"),
        (Derivation("r", sp.Symbol("hinge") >= 0, by="hinge-bounds-mistakes"), "rename it"),
    ]:
        with pytest.raises(library.UnreadableLibrary, match=message):
            course.add(derivation)
    assert course.entries() == before
    course.add(Derivation("r", x >= y))
    course.add(Derivation("r", sp.Max(0, 1 - z) >= 1, z <= 0, by="hinge-bounds-mistakes"))
    target.write_text("# notes")
    with pytest.raises(FileExistsError):
        course.save(target)
    with pytest.raises(ValueError, match="were loaded"):
        course.save(COURSE / "risk.thm")
    course.save(target, overwrite=True)
    assert list(library.load(target).get("r").citations) == ["hinge-bounds-mistakes"]
