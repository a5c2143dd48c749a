"""Each method for real functions, on claims of its kind and on false ones close to them."""

import pytest

from theorems.checking.proving import Attempt, Task
from theorems.notation import read_block
from theorems.prover import Effort, memory
from theorems.prover.explanation import explain
from theorems.prover.statistics import TALLIES

ACUTE, UNIT, WHOLE = "given 0 < x < pi/2; ", "given 0 < p < 1; ", "integer n; given n >= 1; "
ENTROPY = "-p*log(p) - (1 - p)*log(1 - p)"
KL = "given 0 < p < 1, 0 < q < 1; claim p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))"
SERIES = "integer n; given n >= 0, x >= 0; "
SOFTPLUS = "given s > 0; claim log(1 + exp(x)) <= (x - s)/2 + log(1 + exp(s)) + (x^2 - s^2)*"
TRUE = {
    "taylor": [
        ACUTE + "claim (sin(x)/x)^2 + tan(x)/x > 2",
        ACUTE + "claim cos(x) < (sin(x)/x)^3",
        ACUTE + "claim tan(x)/x < pi^2/(pi^2 - 4*x^2)",
        "given 0 < x <= pi; claim sin(x)/x >= (pi^2 - x^2)/(pi^2 + x^2)",
        "given x > 0; claim atan(x) < pi*x/(1 + 2*sqrt(1 + x^2))",
        "given x < 0; claim atan(x) > pi*x/(1 + 2*sqrt(1 + x^2))",
        UNIT + f"claim {ENTROPY} >= 4*log(2)*p*(1 - p)",
        UNIT + f"claim {ENTROPY} <= log(2)*(4*p*(1 - p))^(7/10)",
        UNIT + f"claim {ENTROPY} <= log(2)*(4*p*(1 - p))^(1/log(4))",
        "claim log(cosh(x)) >= x^2/2 - x^4/12",
        "given x >= 0; claim exp(-x)*sin(x) <= 0.33",
        "given x >= 1; claim x^3*exp(-x) + log(x)/x <= 1.75",
    ],
    "solving": ["given c > 0, c^2 == 2, 0 < x < 1; claim cos(c*x) > 1 - x^2"],
    "variations": [SOFTPLUS + "tanh(s/2)/(4*s)", KL + " >= 2*(p - q)^2"],
    "approximants": [KL + " >= 2*(p - q)^2 + (p - q)^4/3"],
    "boxes": [
        "given 0 <= x <= 1, 0 <= y <= 1, 1 <= z <= 2; claim exp(x*y)*sin(z) + log(z + x) <= 3.75",
        "given x^2 + y^2 <= 1; claim exp(x*y) + sin(x + y) <= 2.7",
    ],
    "large powers": [
        "given 0 <= x <= 1; claim x*(1 - x)^99 <= 1/(e*99)",
        "given 0 <= x <= 1000; claim (1 - x/1000)^1000 <= exp(-x)",
        "given a <= b; claim a^77 <= b^77",
    ],
    "logs of powers": [
        "given 0 < a < b; claim (1 + a)/(3 + b)^11 < (2 + b)/(3 + a)^7",
        "given 0 < a < b, c > 1, d > 0; claim (a + c + d)^7 < (b + c + d^2 + d)^9",
    ],
    "both signs": ["given -1 <= x <= 1; claim abs(sin(x) - x + x^3/6) <= 1/120"],
    "Stirling": [WHOLE + "claim factorial(n) >= 2.5*sqrt(n)*(n/e)^n"],
    "partial sums": [
        SERIES + "claim exp(-x)*sum(x^k/factorial(k), k, 0, n) <= 1",
        "integer n; given n >= 1, 0 <= x < 1; claim sum(x^k/k, k, 1, n) <= -log(1 - x)",
    ],
    "relation": [
        "given 2 < x < 4; claim cos(x) < 0",
        "given -pi <= x <= 0, y >= 0; claim y*sin(x) <= 0",
        "given 0 < x < pi; claim tan(x/2) == sin(x)/(1 + cos(x))",
        "claim sin(x) == 3*sin(x/3) - 4*sin(x/3)^3",
    ],
}
# Most fail by very little, or only very close to a point, or only far out.
FALSE = [
    ACUTE + "claim cos(x) < (sin(x)/x)^3 - x^4/14",
    "given 0 <= x <= 1; claim exp(x) > 1 + x + x^2/2 + x^3/7",
    "given 0 < x <= 1; claim x*log(x) + 10^9*x >= 0",
    "given x >= 1; claim log(x) <= 10^6 + 1/x",
    "given x >= 0; claim exp(x/10^6) <= 2 + x^2",
    "given x >= 1; claim x*sin(x) + 0.999*x + 1 >= 0",
    "given x > 0; claim x*log(x) >= -1/e + 10^(-30)",
    "given x > 0; claim atan(x) < 3.14159*x/(1 + 2*sqrt(1 + x^2))",
    "given c^2 == 2, 0 < x < 1; claim sin(c*x) > 0",
    SOFTPLUS + "tanh(s/2)/(4.000001*s)",
    KL + " >= 2*(p - q)^2 + 0.44445*(p - q)^4",
    "given x^2 + y^2 <= 1; claim exp(x*y) + sin(x + y) <= 2.636",
    "given x <= 0; claim (1 + x/50)^50 <= exp(x)",
    "given a <= b; claim a^78 <= b^78",
    "given 0 < a < b, c > 0; claim (a + c)^7 < (b + c)^9",
    WHOLE + "claim factorial(n) >= 2.507*sqrt(n)*(n/e)^n",
    "integer n; given n >= 0, x >= -1; claim sum(x^k/factorial(k), k, 0, n) <= exp(x)",
    "given 0 < x <= pi; claim sin(x) > 0",
    "given 2 < x < 4.72; claim cos(x) < 0",
    "claim sin(x) == 3*sin(x/3) + 4*sin(x/3)^3",
]


def searched(text, work=1_500_000, pruning=True):
    TALLIES.clear()
    memory.forget()
    statement = read_block(text.replace("; ", "\n")).statement
    return Attempt(Task(statement), Effort(work, pruning=pruning)).run()


@pytest.mark.parametrize(("method", "text"), [(m, t) for m, texts in TRUE.items() for t in texts])
def test_a_claim_is_proved_by_the_method_of_its_kind(method, text):
    assert searched(text)
    assert TALLIES[method].successes


@pytest.mark.parametrize("pruning", [False, True])
@pytest.mark.parametrize("text", FALSE)
def test_a_false_neighbor_has_no_proof(text, pruning):
    assert searched(text, 250_000, pruning) is None


def test_the_pieces_of_the_line_are_explained():
    proved = searched(UNIT + f"claim {ENTROPY} >= 4*log(2)*p*(1 - p)")
    text = "\n".join(explain(proved.fact.statement, proved.proof))
    assert "for 0 < p <= " in text and "the leading term of its expansion is positive" in text
