import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theorems.notation import NotationError, Unreadable, read_block, read_blocks
from theorems.terms.text import statement_lines

PRELUDE = "integer n\nfinite class F\nfunction g\niid X[1..n]\nrandom Y\n"
WORDS = (
    "x n i f F g X Y X[1] e 0 1 2.5 1e9 ( ) ( ) [ ] , , + - * / ^ ! | <= == > != .. : ² √"
    " and or not for in given by when with from of"
    " sum( sup( E[ P( Var[ if( max( card( trace( growth( log("
    " induction cases \nclaim \ngiven \nshow"
).split(" ")
CHARACTERS = "xe01 _'.,:#()[]|!=<^-\t\r\n\0\ufeff\u0301\u2028éεΣ²⁻₁½٣①√≤…"
STARTS = "claim|given|show|define u =|define u(t) =|choose h in F with|learner|iid|ghost|signs"


def doubling(count):
    lines = [f"define s{k + 1} = s{k} + s{k}" for k in range(count)]
    return "\n".join(["define s0 = x", *lines, f"claim s{count} > 0"])


def squaring(count):
    lines = [f"define f{k + 1}(t) = f{k}(f{k}(t))" for k in range(count)]
    return "\n".join(["define f0(t) = t*t", *lines, f"claim f{count}(x) > 0"])


OVERSIZED = {
    "brackets": "claim " + "(" * 10_000 + "x" + ")" * 10_000 + " > 0",
    "calls": "claim " + "exp(" * 5_000 + "x" + ")" * 5_000 + " > 0",
    "averages": "random X\nclaim " + "E[" * 5_000 + "X" + "]" * 5_000 + " > 0",
    "tower": "claim 9^9^9^9 > 0",
    "chains": "claim " + "indicator(0 <= " * 40 + "x" + " <= 1)" * 40 + " >= 0",
    "factorials": "claim x" + "!" * 10_000 + " > 0",
    "minuses": "claim " + "-" * 10_000 + "x > 0",
    "negations": "claim " + "not " * 10_000 + "x > 0",
    "powers": "claim " + "x^" * 10_000 + "x > 0",
    "quotients": "claim " + "x/" * 10_000 + "x > 0",
    "maximum": "claim max(" + "x, " * 5_000 + "x) > 0",
    "binders": "claim "
    + "+".join(f"v{k}" for k in range(2_000))
    + " > 0 for "
    + ", ".join(f"v{k}" for k in range(2_000)),
    "nested binders": "claim " + "sup(x, i in " * 2_000 + "F" + ")" * 2_000 + " > 0",
    "literal": "claim 1e999999999 > 0",
    "line": "claim " + "x + " * 20_000 + "x > 0",
    "doubling": doubling(200),
    "squaring": squaring(40),
    "composition": "define f(t) = "
    + "exp(" * 40
    + "t"
    + ")" * 40
    + "\nclaim "
    + "f(" * 40
    + "f(x)"
    + ")" * 40
    + " > 0",
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_oversized_input_is_refused(name):
    with pytest.raises(NotationError):
        read_block(OVERSIZED[name])


def assert_read_or_refused(text):
    for block in read_blocks(text):
        if isinstance(block, Unreadable):
            assert block.error.line >= 1
            assert block.error.column >= 1
        else:
            assert statement_lines(block.statement)


@settings(max_examples=500)
@given(st.sampled_from(STARTS.split("|")), st.lists(st.sampled_from(WORDS), max_size=12))
def test_any_run_of_tokens_is_read_or_refused(start, words):
    assert_read_or_refused(PRELUDE + " ".join([start, *words]))


@settings(max_examples=200)
@given(st.text(CHARACTERS, max_size=20))
def test_any_text_is_read_or_refused(text):
    assert_read_or_refused(text)
    assert_read_or_refused(f"claim {text} >= 0")


def test_nested_ranges_are_read_without_backtracking():
    term = "1"
    for k in range(23):
        term = f"sup(1, t{k} in ({term})..9)"
    assert read_block(f"claim {term} >= 0").statement.conclusions


def test_a_block_of_too_many_steps_is_refused():
    with pytest.raises(NotationError, match="over 2000 lines and relations"):
        read_block("claim " + " <= ".join(["x"] * 2500))
