"""Certificates of arithmetic: what is found is checked, and nothing else passes."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from theorems.checking.blocks import check_blocks
from theorems.checking.steps import Settings
from theorems.checking.tables import pack, unpack
from theorems.checking.workers import InProcess
from theorems.kernel import Proof, Refused, certify
from theorems.kernel.arithmetic import Certificate, Clauses, check
from theorems.kernel.meaning import Meaning
from theorems.kernel.problems import problem_of
from theorems.kernel.solver import Solver
from theorems.library.results import Results
from theorems.notation import read_block, read_blocks
from theorems.prover import limits
from theorems.prover.certificates.finding import certificate_of, with_certificates
from theorems.prover.proofs import assume
from theorems.terms.formulas import either, eq, le, lt, no
from theorems.terms.term import FALSE, ONE, Symbol, lift, make

x, y, z = (Symbol(name)() for name in "xyz")


def in_one_step(text):
    statement = read_block(text.replace("; ", "\n")).statement
    meaning = Meaning(statement)
    premises = tuple(map(assume, meaning.hypotheses()))
    return statement, Proof("arithmetic", meaning.conclusion(), premises, label="leaf")


# Each is true with the first value, and false with the second.
KINDS = {
    "a sum": ("given x <= y, 2*y < z; claim 2*x + {} < z", 0, 1),
    "cases": ("claim abs(x + y) + {} <= abs(x) + max(y, -y)", 0, 1),
    "integers": ("integer m, n; given m < n; claim m + {} <= n", 1, 2),
    "a product": ("given 0 <= x <= 1, y >= 0; claim x*y <= {}*y", 1, "1/2"),
    "quotients": ("given 0 < x <= y, z >= 0; claim z/y <= {}*z/x", 1, "1/2"),
    "a factor": ("given x*(y - z)^3 > 0, x < 0; claim y + {} < z", 0, 1),
    "a root": ("given y^2 == x, z^2 == x, y >= 0, z >= {}; claim y == z", 0, -1),
    "conjugates": (
        "given x^2 + y^2 == 1, z^2 == x^2 - x^4, x >= 0, y >= 0, z >= {}; claim x*y == z",
        0,
        -1,
    ),
    "a discriminant": ("given x^2 + y*x + z == 0; claim {}*z <= y^2", 4, 5),
    "one variable": ("given x^2 == 2, x > 0; claim x^5 - x^3 < {}", "2.8285", "2.8284"),
    "an interval": ("given 0 <= x <= 1; claim x^7*(1 - x)^3 < {}", "0.00223", "0.00222"),
    "squares": ("claim x^4 + y^4 + z^4 >= {}*x*y*z*(x + y + z)", 1, "1.01"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_certificate_is_found_stored_and_checked_without_z3(kind, monkeypatch):
    text, true, _ = KINDS[kind]
    statement, proof = in_one_step(text.format(true))
    assert certify(statement, proof, {}).trusts == {"z3"}
    stored = pack(with_certificates(proof))
    monkeypatch.delattr(Solver, "has_no_solution")
    assert certify(statement, unpack(stored), {}).trusts == set()


@pytest.mark.parametrize("kind", KINDS)
def test_a_certificate_does_not_serve_a_false_neighbour(kind):
    text, true, false = KINDS[kind]
    certificate, _ = certificate_of(in_one_step(text.format(true))[1].problem)
    statement, proof = in_one_step(text.format(false))
    with pytest.raises(Refused):
        certify(statement, replace(proof, certificate=certificate), {})
    assert certificate_of(proof.problem)[0] is None


def test_easy_algebra_needs_no_search_but_contradictory_hypotheses_are_still_noticed(monkeypatch):
    assert checked("given x > 1, x^2 < x\nclaim x < 0")[0].verdict == "vacuous"
    monkeypatch.delattr("theorems.prover.search.Search.run")
    (result,) = checked("given a >= 0, b >= 0\nclaim sqrt(a + b) <= sqrt(a) + sqrt(b)")
    assert (result.verdict, result.trusts) == ("proved", ())


def test_a_premise_that_is_not_needed_is_dropped():
    _, proof = in_one_step("given x >= 1, z^2 <= y, y >= 2; claim x*y >= 2")
    kept = [premise.conclusion for premise in with_certificates(proof).premises]
    assert kept == [proof.premises[k].conclusion for k in (0, 2)]


def test_a_proof_without_a_certificate_says_whose_word_it_takes(monkeypatch):
    text = "theorem a\n  given x >= 1, y >= 0\n  claim x*exp(y) + 1 >= x + exp(y)\n"
    text += "theorem b\n  given u >= 1\n  claim u*exp(u) + 1 >= u + exp(u) by a\n"
    assert [r.trusts for r in checked(text)] == [(), ()]
    monkeypatch.setattr("theorems.checking.proving.with_certificates", lambda proof: proof)
    for result in checked(text):
        assert (result.verdict, result.to_json()["trusts"]) == ("proved", ("z3",))
        assert "trusting z3" in repr(result)


def test_no_remark_takes_the_word_of_z3_without_saying_so(monkeypatch):
    monkeypatch.setattr("theorems.checking.proving.with_certificates", lambda proof: proof)
    (false,) = checked("claim x^3*exp(y) >= 0")
    assert (false.verdict, false.steps[0].repair) == ("refuted", None)
    (chain,) = checked("given x >= 1, y >= 0\nclaim x + exp(y) <= 0\n  <= x*exp(y) + 1")
    assert "trusting z3" in chain.notes[0]


def checked(text):
    return list(check_blocks(read_blocks(text), Settings(), InProcess(), Results()))


# x >= 0, -x >= 0 and y > 0 hold at x = 0. They are the literals 2, 3 and -4.
SOLVABLE = problem_of([le(0, x), le(x, 0), lt(0, y)], FALSE, ())
FORGERIES = {
    "nothing": Certificate(),
    "a sum that is 0, with no strict term": Certificate(
        sums=((("1", "1", (2,)), ("1", "1", (3,))),)
    ),
    "a negative weight": Certificate(sums=((("-1", "1", ()),),)),
    "a weight that is no number": Certificate(sums=((("-x1", "1", ()), ("1", "1", (-4,))),)),
    "a weight of 0": Certificate(sums=((("0", "1", (-4,)),),)),
    "a square of 0": Certificate(sums=((("1", "0", (-4,)),),)),
    "a square that may be 0": Certificate(sums=((("1", "x0", ()), ("1", "1", (2, 3))),)),
    "a strict and a weak factor": Certificate(sums=((("1", "1", (2, -4)), ("1", "1", (3, -4))),)),
    "a positive sum": Certificate(sums=((("1", "1", ()),),)),
    "an empty sum": Certificate(sums=((),)),
    "a literal that is no atom": Certificate(sums=((("1", "1", (-1,)),),)),
    "a sum for one case only": Certificate(sums=((("1", "1", (2,)), ("1", "1", (-2,))),)),
    "a lemma that does not follow": Certificate(lemmas=((-2,),)),
    "the literal 0": Certificate(lemmas=((0,),)),
    "a literal that is no number": Certificate(lemmas=((float("nan"),),)),
    "a huge power": Certificate(atoms=("(x0 + x1 + 1)^999999999",)),
    "a division by 0": Certificate(atoms=("1/0",)),
    "a new variable": Certificate(atoms=("x7",)),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_certificate_is_refused(forgery):
    atoms = Clauses(SOLVABLE).atoms
    assert {k: str(p) for k, p in atoms.items()} == {2: "x0", 3: "-x0", 4: "-x1"}
    statement, proof = in_one_step("given 0 <= x, x <= 0, 0 < y; claim 0 == 1")
    with pytest.raises(Refused):
        certify(statement, replace(proof, certificate=FORGERIES[forgery]), {})
    with pytest.raises((Refused, LookupError, ValueError)):
        check(SOLVABLE, FORGERIES[forgery])


def random_term(draw, point, depth):
    """With its value at the point."""
    if not depth:
        leaf = draw.choice([x, y, z, draw.randint(-2, 2)])
        return lift(leaf), Fraction(leaf) if isinstance(leaf, int) else point[leaf]
    (a, u), (b, v) = (random_term(draw, point, draw.randrange(depth)) for _ in range(2))
    return draw.choice(
        [
            *((a + b, u + v), (a - b, u - v), (a * b, u * v), (a**2, u**2), (a**0, Fraction(1))),
            (a / b, u / v if v else Fraction(0)),
            (make("abs", a), abs(u)),
            (make("sign", a), Fraction(-1 if u < 0 else 1)),
            (make("max", a, b), max(u, v)),
            (make("min", a, b), min(u, v)),
            (make("indicator", lt(a, b)), Fraction(u < v)),
            (make("if", eq(a, b), a + ONE, b), u + 1 if u == v else v),
        ]
    )


def test_no_certificate_is_found_for_facts_that_a_point_meets_even_if_z3_lies(monkeypatch):
    """Moving one fact off the point often leaves no solution, and then z3 must agree."""
    monkeypatch.setattr(limits, "CERTIFICATE_WORK", 20_000)
    draw, refuted = random.Random(0), 0
    for _ in range(50):
        point = {v: Fraction(draw.randint(-2, 2), draw.choice([1, 1, 2])) for v in (x, y, z)}
        terms = [random_term(draw, point, 3) for _ in range(3)]
        tight = [draw.choice([le(t, v), le(v, t), eq(t, v)]) for t, v in terms]
        term, value = random_term(draw, point, 3)
        facts = [*tight, *(eq(v, point[v]) for v in draw.sample([x, y, z], draw.randint(1, 3)))]
        with monkeypatch.context() as patch:
            patch.setattr("theorems.prover.effort.Effort.refutes", lambda *_: draw.random() < 0.5)
            assert certificate_of(problem_of(facts, no(eq(term, value)), ()))[0] is None
        moved = problem_of(facts, either(lt(term, value), eq(term, value)), ())
        if (certificate := certificate_of(moved)[0]) is not None:
            check(moved, certificate)
            assert Solver().has_no_solution(moved, 10**7, 60)
            refuted += 1
    certificate_of.cache_clear()
    assert refuted >= 25
