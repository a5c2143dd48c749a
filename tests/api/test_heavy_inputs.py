"""Small inputs that would take much time or memory. Each must end by counted work or be refused."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy as sp

from theorems import check
from theorems.symbolic import SympyError


def nested(pattern, times, text="x"):
    for _ in range(times):
        text = pattern.replace("@", text)
    return text


HEAVY = {
    "tower": f"given x > 1\nclaim {nested('(@)^40', 5)} > x",
    "tower of numbers": f"claim {nested('(@)^40', 6, 'max(2, 3)')} > 2",
    "squares": f"given x > 1\nclaim {nested('(@ + 1)^2', 30)} > x",
    "bars": f"claim {nested('abs(@ - 1)', 30)} <= abs(x) + 30",
    "variances": f"random X\nclaim {nested('Var[X + @]', 20, 'X')} >= 0",
    "alternatives": f"claim {nested('indicator(1/x > 0 or @ > 0)', 14)} > 0 or x <= 0",
    "power of a sum": "random X, Y, Z, W\nclaim E[(X + Y + Z + W + 1)^40] >= E[X]*0",
    "long sum": "claim " + " + ".join(["x^2"] * 1200) + " >= 0",
}


@pytest.mark.parametrize("name", HEAVY)
def test_a_true_heavy_claim_meets_no_backstop(name):
    (step,) = check(HEAVY[name], timeout=0.3, examples=10).steps
    assert step.verdict in ("proved", "tested")
    assert "stopped" not in step.detail


@pytest.mark.parametrize(
    "grow",
    [
        lambda e: sp.Add(sp.sin(e, evaluate=False), sp.cos(e, evaluate=False), evaluate=False),
        lambda e: sp.sign(e, evaluate=False),
        lambda _: sp.Float(10) ** 10**9,
    ],
    ids=["shared", "spelled out twice", "float"],
)
def test_a_vast_sympy_expression_is_refused(grow):
    expression = sp.Symbol("x", real=True)
    for _ in range(30):
        expression = grow(expression)
    with pytest.raises(SympyError, match="has over"):
        check(sp.Ge(expression, -3, evaluate=False))


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import theorems\nprint(theorems.check('x^2 >= 0').verdict)\n")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("proved\n", "")


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(3) as threads:
        results = threads.map(check, ["x^2 >= 0", "x >= 0"] * 3)
    assert [result.verdict for result in results] == ["proved", "refuted"] * 3
