"""Whatever is typed, the readers answer with a reading or a reason, in work that stays small."""

import contextlib
import random
import re
import sys

import pytest

from tests.notation.latex.readings import outcomes, table
from theorems import library
from theorems.notation import limits, read_block
from theorems.notation.errors import NotationError
from theorems.notation.latex.claims import read_latex
from theorems.notation.latex.tokens import Unread
from theorems.terms.latex import statement_latex

CONTEXTS = [
    (),
    ("integer n", "iid X[1..n]", "class F", "function f", "vector w", "define S = X[1]"),
    ("random X, Y", "given x > 0, a[1] > 0", "real t", "finite class G", "learner h in G from X"),
]
BLOCKS = [block for entry in library.entries()[::4] for block in entry.blocks[:1]]
FORMULAS = [formula for name in ("readings.txt", "refusals.txt") for formula, _ in table(name)]


def mutants(texts, seed, count):
    """Texts with tokens dropped, added, repeated or swapped, and one in ten of random tokens."""
    chance = random.Random(seed)
    texts = [re.findall(r"\\text\{[^{}]*\}|\\?[A-Za-z]+|\\.|[<>=]=|(?s:.)", text) for text in texts]
    vocabulary = sorted({token for text in texts for token in text})
    for _ in range(count):
        tokens = list(chance.choice(texts))
        if chance.random() < 0.1:
            tokens = chance.choices(vocabulary, k=chance.randint(1, 12))
        for _ in range(chance.randint(1, 3)):
            other = chance.choice([tokens, chance.choice(texts)]) or ["x"]
            place, start = chance.randint(0, len(tokens)), chance.randrange(len(other))
            added = [[], [chance.choice(vocabulary)], other[start : start + chance.randint(1, 8)]]
            tokens[place : place + chance.choice([0, 0, 1, 1, 3])] = chance.choice(added)
        yield "".join(token + " " * bool(re.fullmatch(r"\\\w+", token)) for token in tokens)


def test_a_mutated_formula_is_read_or_refused():
    kinds = set()
    for k, formula in enumerate(mutants(FORMULAS, 0, 900)):
        kinds |= {isinstance(found, Unread) for found in outcomes(formula, *CONTEXTS[k % 3])}
    assert kinds == {True, False}


@pytest.mark.parametrize(
    ("read", "texts"),
    [
        (read_latex, [statement_latex(block.statement) for block in BLOCKS]),
        (read_block, [block.source for block in BLOCKS]),
    ],
    ids=["latex", "notation"],
)
def test_a_mutated_statement_is_read_or_refused(read, texts):
    blocks = []
    for text in mutants(texts, 0, 150):
        with contextlib.suppress(NotationError):
            blocks.append(read(text))
    assert 0 < len(blocks) < 150


NESTS = [
    *[("(", ")"), ("{", "}^2"), ("|", "|"), (r"\sqrt{", "}"), (r"\frac{1}{", "}"), ("x^{", "}")],
    *[("x_{", "}"), ("f(", ")"), (r"\sin ", ""), (r"\sum_{i=1}^n ", ""), (r"\mathbb{E}", "")],
    *[(r"\sqrt[3]{", "}"), ("Cov(X, ", ")"), (r"\mathbb{P}(0 < ", " > 1)"), (r"\hat{", "}")],
    *[(r"\begin{cases}", r"& x > 0\end{cases}"), (r"\text{$", "$}"), (r"\|", r"\|")],
    (r"\sum_{i = 1 + ", "}^n 1"),
]


@pytest.mark.parametrize(("opening", "closing"), NESTS)
@pytest.mark.parametrize("depth", [45, 95, 600])
def test_a_deep_nest_is_read_or_refused(opening, closing, depth):
    (found,) = outcomes(f"{opening * depth}X{closing * depth} > 0")
    assert isinstance(found, Unread) or depth <= limits.BRACKETS


ROWS = [
    *[("", "x + ", "1 > 0"), ("", "x ", "> 0"), ("", "|x| ", "> 0"), ("", "1 < ", "2")],
    *[("x + 1 > 0", ", x > 0", ""), ("", "x > 0, ", r"\implies x^2 > 0"), ("", "x, ", "y > 0")],
    *[("x", r"\\ &= x", ""), ("x", r"\\ &= x \quad (x > 0)", ""), ("x = ", r"\quad ", "x")],
    *[("", r"x^2 > 0 \implies ", "x > 0"), ("x^2 > 0", r"\; x", ""), ("", "x^2 > 0, ", "x > 0")],
    *[("P(X > 0", ", X > 0", ") > 0"), (r"\| x", " + x", r"\| > 0"), ("", "1", " > 0")],
    *[("", r"x^2 > 0 \\ ", ""), ("x_1", " + x_1", r"+ \dots + x_n > 0"), ("f(x", ", 1", ") > 0")],
]


def calls_made(formula):
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        outcomes(formula)
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize(("start", "piece", "end"), ROWS)
def test_twice_the_length_takes_about_twice_the_work(start, piece, end):
    short, long = (calls_made(start + piece * count + end) for count in (40, 80))
    assert long < 2.6 * short


def test_a_formula_past_the_size_limit_is_refused():
    (found,) = outcomes("x+" * limits.FORMULA_TOKENS + "1 > 0")
    assert f"over {limits.FORMULA_TOKENS} tokens" in str(found)
