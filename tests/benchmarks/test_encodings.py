import pytest

from tests.benchmarks.claims import answer
from tests.benchmarks.corpus import Claim

EVERY, SOLVERS = ("sympy", "z3", "cvc5"), ("z3", "cvc5")
EXPECTED = [
    (EVERY, "given x > 1\nclaim x^2 > x", "proved"),
    (EVERY, "given x > 0\nclaim x^2 >= x", "refuted"),
    (EVERY, "claim exp(x) > 0", "proved"),
    (SOLVERS, "claim 3*(1/3) + max(x, -x) == 1 + abs(x)", "proved"),
    (SOLVERS, "given x >= 4\nclaim sqrt(x) >= 2", "proved"),
    (SOLVERS, "integer n\ngiven n > 0\nclaim n >= 1", "proved"),
    (SOLVERS, "given x == 0\nclaim x^(-2) == 0", "refuted"),
    (SOLVERS, "integer n\ngiven n >= 1\nclaim sum(1/i, i, 1, n) >= 1", "unknown"),
    (("z3",), "claim exp(x) >= x", "unknown"),
    (("cvc5",), "given x > 0\nclaim log(x) < x", "proved"),
]


@pytest.mark.parametrize("tool", EVERY)
def test_a_peer_settles_easy_claims_and_never_refutes_through_an_inexact_encoding(tool):
    pytest.importorskip(tool)
    expected = {text: verdict for tools, text, verdict in EXPECTED if tool in tools}
    found = {text: answer(tool, Claim("easy", text, True), 60).verdict for text in expected}
    assert found == expected
