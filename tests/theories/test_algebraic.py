"""Polynomials, quotients and roots: each argument proves a claim, and not its false neighbour."""
# ruff: noqa: E501

import pytest

from theorems import check
from theorems.checking.proving import Attempt, Task
from theorems.notation import read_block
from theorems.prover import Effort, memory
from theorems.prover.explanation import explain

POSITIVE = "a > 0, b > 0, c > 0"
TRIANGLE = "a + b > c, b + c > a, c + a > b"
# The argument's label, the hypotheses, the claim with a place for a number, and that number in a
# true claim and in a false one.
CLAIMS = [
    ("differences", POSITIVE, "a/(b + c) + b/(c + a) + c/(a + b) >= {}", "3/2", "1.501"),
    ("differences", TRIANGLE, "a^2*b*(a - b) + b^2*c*(b - c) + c^2*a*(c - a) >= {}*a^4", "0", "0.001"),
    ("coefficients", TRIANGLE, "a/(b + c) + b/(c + a) + c/(a + b) < {}", "2", "1.99"),
    ("differences", "1 <= a <= 2, 1 <= b <= 2, 1 <= c <= 2", "(a + b + c)*(1/a + 1/b + 1/c) <= {}", "10", "9.99"),
    ("elimination", "a >= 0, b >= 0, c >= 0, a + b + c == 3", "a^2*b + b^2*c + c^2*a + a*b*c <= {}", "4", "3.99"),
    ("squares", "", "(a^2 + b^2 + c^2)^2 >= {}*(a^3*b + b^3*c + c^3*a)", "3", "3.001"),
    ("squares", POSITIVE, "x^2/a + y^2/b + z^2/c >= {}*(x + y + z)^2/(a + b + c)", "1", "1.001"),
    ("squares", "a^2 + b^2 + c^2 == 2", "a + b + c <= a*b*c + {}", "2", "1.99"),
    ("homogeneous", f"{POSITIVE}, a*b + b*c + c*a == 3", "1/(1 + a^2) + 1/(1 + b^2) + 1/(1 + c^2) >= {}", "3/2", "1.51"),
    ("homogeneous", f"{POSITIVE}, a*b + b*c + c*a >= 3", "a^3/b + b^3/c + c^3/a >= {}", "3", "3.01"),
    ("homogeneous", f"{POSITIVE}, a^2 + b^2 + c^2 <= 3", "1/(1 + a*b) + 1/(1 + b*c) + 1/(1 + c*a) >= {}", "3/2", "1.51"),
    ("new variables", f"{POSITIVE}, a + b + c == 3", "sqrt(a) + sqrt(b) + sqrt(c) >= {}*(a*b + b*c + c*a)", "1", "1.01"),
    ("raising", POSITIVE, "sqrt((a*b + b*c + c*a)/3) <= ((a + b)*(b + c)*(c + a)/{})^(1/3)", "8", "8.01"),
    ("Cauchy-Schwarz", POSITIVE, "sqrt(2*a/(a + b)) + sqrt(2*b/(b + c)) + sqrt(2*c/(c + a)) <= {}", "3", "2.99"),
    ("Hoelder", POSITIVE, "sqrt(a/(b + c)) + sqrt(b/(c + a)) + sqrt(c/(a + b)) > {}", "2", "2.01"),
    ("geometric mean", f"{POSITIVE}, a + b + c == 3", "sqrt((a + b)/(c + a*b)) + sqrt((b + c)/(a + b*c)) + sqrt((c + a)/(b + c*a)) >= {}", "3", "3.01"),
    ("one root", TRIANGLE, "sqrt(a + b - c) + sqrt(b + c - a) + sqrt(c + a - b) <= {}*(sqrt(a) + sqrt(b) + sqrt(c))", "1", "0.99"),
    ("each root", POSITIVE, "a/(a + sqrt((a + b)*(a + c))) + b/(b + sqrt((b + c)*(b + a))) + c/(c + sqrt((c + a)*(c + b))) <= {}", "1", "0.99"),
    ("tangents", f"{POSITIVE}, a + b + c == 3", "(a + 7*b)^(1/3) + (b + 7*c)^(1/3) + (c + 7*a)^(1/3) <= {}", "6", "5.99"),
    ("either sign", "a >= 0, b >= 0, c >= 0", "a^3 + b^3 + c^3 - 3*a*b*c >= {}*abs((a - b)*(b - c)*(c - a))", "4", "5"),
    ("vanishing", "a >= 0, b >= 0, c >= 0, a + b + c == 3", "a/sqrt(1 + b) + b/sqrt(1 + c) + c/sqrt(1 + a) >= {}/sqrt(2)", "3", "3.01"),
    ("tangent line", f"{POSITIVE}, a + b + c == 3", "sin(a) + sin(b) + sin(c) <= {}*sin(1)", "3", "2.99"),
    ("tangent line", f"{POSITIVE}, a*b*c == 1", "a*exp(a) + b*exp(b) + c*exp(c) >= {}*e", "3", "3.01"),
    ("tangent line", f"{POSITIVE}, a + b + c == 3", "a^a*b^b*c^c >= {}", "1", "1.01"),
    ("weighted means", f"{POSITIVE}, a + b + c == 3", "a^b*b^c*c^a <= {}", "1", "0.99"),
]  # fmt: skip


def statement(given, claim):
    return read_block(f"given {given}\n" * bool(given) + f"claim {claim}").statement


def proved(claim, effort):
    memory.forget()
    return Attempt(Task(claim), effort).run()


@pytest.mark.parametrize(("label", "given", "claim", "true", "_"), CLAIMS)
def test_a_true_claim_is_proved_and_explained(label, given, claim, true, _):
    claim = statement(given, claim.format(true))
    found = proved(claim, Effort(2_000_000))
    assert found and not found.fact.trusts
    assert label in {node.label for node in found.proof.nodes()}
    assert "polynomial arithmetic" not in "".join(explain(claim, found.proof))


@pytest.mark.parametrize(("_", "given", "claim", "true", "false"), CLAIMS)
def test_its_false_neighbour_is_not_proved(_, given, claim, true, false):
    assert proved(statement(given, claim.format(false)), Effort(200_000, pruning=False)) is None


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        (POSITIVE, "a^3 + b^3 + c^3 > 3*a*b*c"),
        ("a >= 0, b >= 0, c >= 0", "a^3 + b^3 + c^3 + a*b*c > 0"),
        ("a > 0, b > 0", "a^3 + b^3 + c^3 >= 3*a*b*c"),
        (f"{POSITIVE}, a*b + b*c + c*a <= 3", "a^3/b + b^3/c + c^3/a >= 3"),
    ],
)
def test_a_claim_that_is_strict_or_lacks_a_hypothesis_is_not_proved(given, claim):
    assert proved(statement(given, claim), Effort(200_000, pruning=False)) is None


def test_a_claim_that_one_certificate_proves_is_explained_by_its_squares():
    (step,) = check("a^2 + b^2 + c^2 >= a*b + b*c + c*a", explain=True).steps
    (line,) = step.explanation
    assert line.startswith("the sides differ by") and line.count(")^2") == 2


def test_an_explanation_shows_the_squares():
    claim = statement(POSITIVE, "x^2/a + y^2/b + z^2/c >= (x + y + z)^2/(a + b + c)")
    first, *_, last = explain(claim, proved(claim, Effort(500_000)).proof)
    assert first.startswith("drop the factors and divisors")
    assert last.startswith("the sides differ by") and last.count(")^2") == 3
