"""`sequence` lines and `argmin`: verdicts, reading, printing and sympy."""

import re
from pathlib import Path

import pytest
import sympy as sp

from theorems import check
from theorems.checking.assumptions import written_means
from theorems.checking.proving import Attempt, Task
from theorems.notation import NotationError, read_block, read_blocks
from theorems.prover import Effort
from theorems.symbolic import (
    ArgMin,
    Recurrence,
    SympyView,
    from_sympy,
    statement_from_sympy,
    to_sympy,
)
from theorems.terms.latex import statement_latex
from theorems.terms.text import statement_lines

FOLDER = Path(__file__).parents[1] / "claims"
TEXT = "".join(
    (FOLDER / f"{name}.thm").read_text("utf-8") for name in ("recurrences", "minimizers")
)
EXPECTED = dict(re.findall(r"theorem (\S+) +# expect: (\w+)", TEXT))
BLOCKS = {block.name: block for block in read_blocks(TEXT)}


def read(text):
    return read_block(text.replace("; ", "\n")).statement


@pytest.mark.parametrize("name", EXPECTED)
def test_a_claim_gets_its_verdict(name):
    assert check(BLOCKS[name].source).verdict == EXPECTED[name]


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name] != "proved"])
def test_the_search_alone_proves_nothing_false_or_undefined(name):
    assert Attempt(Task(BLOCKS[name].statement), Effort(100_000, pruning=False)).run() is None


@pytest.mark.parametrize("name", EXPECTED)
def test_a_statement_reads_back_from_its_text(name):
    statement = BLOCKS[name].statement
    assert read_block("\n".join(statement_lines(statement))).statement == statement
    assert statement_latex(statement)


@pytest.mark.parametrize(
    "name", ["geometric", "running-mean", "walk", "growing-set", "average", "tie"]
)
def test_a_statement_reads_back_from_sympy(name):
    statement = BLOCKS[name].statement
    written = SympyView(statement).statement
    assert SympyView(statement_from_sympy(written)).conclusions == SympyView(statement).conclusions


def test_sympy_writes_both():
    a, x, t, w = sp.symbols("a x t w")
    entry, least = Recurrence(2 * x, x, (t, 0, sp.oo), a, 3), ArgMin((w - a) ** 2, w)
    assert check(sp.Eq(entry, 8 * least)).verdict == "proved"
    assert check(sp.Eq(entry, 4 * least)).verdict == "refuted"
    assert from_sympy(to_sympy(from_sympy(entry))) == from_sympy(entry)


def test_a_recurrence_is_typeset_by_its_equations():
    shown = statement_latex(read("sequence x[0] = a, x[t + 1] = x[t]/2; claim x[1] <= a"))
    assert r"x_{0} := a,\ x_{t + 1} := \frac{x_{t}}{2}" in shown


def test_an_assumed_mean_names_the_sequence():
    text = "random X\nsequence x[0] = X, x[t + 1] = x[t]/2\nclaim E[x[1]] <= E[x[1]] + 1"
    assert written_means(read(text)) == ("E[x[1]]",)


def test_a_random_step_with_a_supremum_is_not_taken_to_be_measurable():
    text = "random X\nfunction f\nsequence x[0] = X, x[t + 1] = sup(f(x[t], u), u)\n"
    result = check(text + "given x[1] >= 0\nclaim E[x[1]] >= 0")
    assert result.verdict == "proved" and result.assumes_measurable


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sequence x[0] = 1, x[t + 1] = x[t] + x[t - 1]", "only the last value"),
        ("sequence x[0] = 1, x[t + 1] = x[t + 1] + 1", "only the last value"),
        ("sequence x[0] = 0, x[1] = 1, x[t + 2] = x[t]", "one first value"),
        ("sequence x[0] = x[1], x[t + 1] = x[t]", "cannot use x"),
        ("sequence x[0] = 1, x[t] = x[t - 1]", "x[t + 1] = b"),
        ("sequence x[0] = 1, x[t + 1] = x[t] for t in 1..5", "start at the first index"),
        ("define eta = 1/t; sequence x[0] = 1, x[t + 1] = eta*x[t]", "also a fixed number"),
        ("random X; sequence x[0] = X, x[t + 1] = x[t] - E[x[t]]", "inside a mean"),
        ("vector a; sequence x[0] = 1, x[t + 1] = x[t]*a", "all numbers or all vectors"),
        ("given x[0] > 0; sequence x[0] = 1, x[t + 1] = x[t]", "before its first use"),
        ("random X; sequence S[0] = {X}, S[t + 1] = S[t]", "cannot be random"),
        ("sequence S[0] = {0}, S[t + 1] = S[t]; given 0 in S", "a sequence"),
        ("vector w; claim norm(argmin(norm(w), w)) == 0", "over numbers or a class"),
        ("class F; claim argmin(f(0), f in F) == 0", "a function of a class"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        read(text + "; claim 0 == 0")


def test_the_new_words_are_still_free_as_names():
    text = "function argmin\nclaim argmin(argmax) + recurrence +\nsequence >= sequence"
    assert check(text + "\n+ argmin(argmax) - recurrence^2 - 1").verdict == "proved"
