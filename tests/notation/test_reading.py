import pytest

from theorems.notation import NotationError, Unreadable, read_block, read_blocks
from theorems.terms.statement import Cite


def read(text):
    return read_block(text).statement


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("claim x**2 = ln(y)", "claim x^2 == log(y)"),
        ("claim 2n + n! ≥ |x|", "claim 2*n + factorial(n) >= abs(x)"),
        ("claim 2 × ε − x·y ≤ x²", "claim 2*eps - x*y <= x^2"),
        ("claim x^2!=0", "claim x^2 != 0"),
        ("claim 1e-3 < 0.1", "claim 0.001 < 1e-1"),
        ("\ufefftheorem a\r\n\tgiven\u00a0x > 0\r\n  claim x >= 0 # why", "given x>0\nclaim x>=0"),
        ("claim -x^2 <= 2^-y^2", "claim -(x^2) <= 2^(-(y^2))"),
        ("claim x <= y\n  < z\n == w", "claim x < w"),
        ("claim x == y == z", "claim x == z"),
        ("claim x <= 1\nclaim y <= 2", "claim y <= 2"),
        ("given x > 0\nshow x >= 0\ndefine u = x\nclaim u > -1", "given x > 0\nclaim x >= 0"),
        (
            "given b > 0, a[i] > 0 for i in 1..3\nclaim b > 1",
            "given b > 0\ngiven a[j] > 0 for j in 1..3\nclaim b > 1",
        ),
    ],
)
def test_two_spellings_give_one_statement(typed, plain):
    assert read(typed) == read(plain)


def test_only_e_and_pi_are_constants():
    statement = read("claim e + pi + S + N + E + gamma + lambda >= a[1]")
    assert {s.name for s in statement.symbols} == {"S", "N", "E", "gamma", "lambda", "a"}


def test_each_link_is_a_step_with_its_own_citation():
    block = read_block("claim x <= y by first-lemma\n <= z")
    assert [(s.line, s.hints) for s in block.steps] == [(1, (Cite("first-lemma"),)), (2, ())]
    assert not block.statement.hypotheses


def test_a_law_speaks_only_of_its_own_line():
    lines = read("iid X, Y\nindependent Z\nclaim E[X] <= E[Z]").declarations
    assert [(line.law, len(line.groups)) for line in lines] == [("iid", 2), ("independent", 1)]


def test_a_random_name_outside_an_average_holds_at_every_outcome():
    statement = read("random X\ngiven X == 0 or X == 1\nclaim Var[X] == 0")
    assert statement.hypotheses[0].args[0].op == "outcomes"
    assert statement.conclusions[0].op == "eq"


def test_definitions_unfold_without_capture():
    text = "define T(u) = sum(u*i, i, 1, 2)\nclaim sum(T(i), i, 1, 3) >= 0"
    assert str(read(text).unfolded.conclusions[0]) == "sum(sum(i*i', i', 1, 2), i, 1, 3) >= 0"
    drawn = read("random X\ndefine m(t) = E[t*X]\nclaim E[m(X)] >= 0").unfolded
    assert str(drawn.conclusions[0]) == "E[E[X°*X]] >= 0"


@pytest.mark.parametrize(
    "definition",
    [
        "m(T) = E[T^2] - E[T]^2",
        "m(T) = P(T > 0)",
        "m(T) = E[Y given T]",
        "m(T) = E[Y given T > 0]",
        "m(X) = E[X*Y]",
        "m(X) = E[Y given X]",
        "m(X) = card(trace(F, X))",
    ],
)
def test_a_parameter_is_never_taken_for_a_random_variable(definition):
    with pytest.raises(NotationError, match="stands for a value"):
        read(f"random X, Y, W\nclass F\ndefine {definition}\nclaim m(X) == m(W)")


def test_a_parameter_hides_a_class():
    with pytest.raises(NotationError, match="expected a class"):
        read("finite class F\ndefine m(F) = card(F)\nclaim m(1) == m(2)")


def test_an_unreadable_block_does_not_hide_the_next():
    first, second = read_blocks("theorem a\nclaim 1/2n > 0\ntheorem b\nclaim x >= x")
    assert isinstance(first, Unreadable)
    assert (second.name, second.line) == ("b", 3)


@pytest.mark.parametrize(
    ("text", "line", "column", "advice"),
    [
        ("claim 1/2n > 0", 1, 7, "1/(2*n) or (1/2)*n"),
        ("claim e^2x > 0", 1, 7, "e^(2*x) or (e^2)*x"),
        ("claim f(x) > 0", 1, 7, "function f"),
        ("claim x > 0,5", 1, 11, "0.5"),
        ("claim a + b > 2ab", 1, 16, "a*b"),
        ("claim n!! > 0", 1, 9, "factorial(factorial(n))"),
        ("claim x <= y >= z", 1, 14, "split it"),
        ("claim x != y != z", 1, 9, "split it"),
        ("claim (x > 0", 1, 13, "close the `(`"),
        ("claim x) > 0", 1, 8, "remove it"),
        ("claim e^{x} > 0", 1, 9, "round brackets"),
        ("claim log(x, 2) > 0", 1, 7, "log(x)/log(b)"),
        ("claim x + 1", 1, 7, "compare it"),
        ("claim sum(i, i, 1, n) > 0", 1, 20, "integer n"),
        ("claim i > sum(i, i, 1, 3)", 1, 18, "rename"),
        ("claim E[x] > 0", 1, 7, "random X"),
        ("clam x > 0", 1, 1, "`claim`"),
        ("given x > 0", 1, 1, "add a line"),
        ("show x > 0\ngiven x > 1", 2, 1, "above it"),
        ("claim x > 0\ngiven x > 1", 2, 1, "move it up"),
        ("given n > 0\ninteger n\nclaim n > 0", 2, 9, "before its first use"),
        ("class F\nclaim card(F) > 0", 2, 7, "finite class F"),
        ("random X[1..3]\nclaim X > 0", 2, 7, "X[i]"),
        ("random X\nghost Y of X\nclaim Y > 0", 2, 12, "iid sample"),
        ("claim 9^9^9^9 > 0", 1, 10, "logarithms"),
        ("claim x²^3 == x^6", 1, 9, "add brackets"),
        ("claim 5!=100", 1, 8, "a! == b"),
        ("claim n!=n*(n - 1)!", 1, 8, "a! == b"),
        ("claim n²! > 0", 1, 9, "add brackets"),
        ("given k^2 >= k for k\ninteger k\nclaim 0 == 1", 2, 9, "before its first use"),
        ("given |u| == u for u\nvector u\nclaim 0 == 1", 2, 8, "before its first use"),
    ],
)
def test_a_refusal_gives_the_place_and_the_fix(text, line, column, advice):
    with pytest.raises(NotationError) as refusal:
        read(text)
    assert (refusal.value.line, refusal.value.column) == (line, column)
    assert advice in refusal.value.message
