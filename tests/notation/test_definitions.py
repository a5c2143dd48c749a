import pytest

from theorems.notation import NotationError, Unreadable, read_block, read_blocks
from theorems.terms.text import statement_lines


def meaning(text):
    return read_block(text).statement.unfolded


SAMPLE = "integer n\nclass F\niid Z[1..n]\n"


@pytest.mark.parametrize(
    ("definitions", "block", "written_out"),
    [
        ("h(z) = max(0, 1 - z)", "claim h(2*x) >= 0", "claim max(0, 1 - 2*x) >= 0"),
        ("sq(x) = x^2", "claim sq(a + b) >= 0", "claim (a + b)^2 >= 0"),
        ("c = 2", "claim c > 1", "claim 2 > 1"),
        ("c = 2", "real c\nclaim c > 1", "claim c > 1"),
        ("c = 2", "claim c^2 >= 0 for c", "claim x^2 >= 0 for x"),
        ("unit(x) = 0 <= x <= 1", "given unit(p)\nclaim p <= 1", "given 0 <= p <= 1\nclaim p <= 1"),
        ("twice(f, x) = f(f(x))", "claim twice(exp, t) > 1", "claim exp(exp(t)) > 1"),
        ("scaled(x) = a*x", "given a > 0\nclaim scaled(1) > 0", "given a > 0\nclaim a*1 > 0"),
        (
            "total(x) = sum(x*i, i, 1, 3)",
            "integer i\nclaim total(i) >= i",
            "integer i\nclaim sum(i*k, k, 1, 3) >= i",
        ),
        (
            "top(x) = sup(x - y^2, y)",
            "integer y\nclaim top(1) >= y",
            "integer y\nclaim sup(1 - u^2, u) >= y",
        ),
        (
            "a(x) = x + 1\ndefinition b(x) = 2*a(x)",
            "define a(x) = 0\nclaim b(t) > a(t)",
            "claim 2*(t + 1) > 0",
        ),
        (
            "var(X) = E[X^2] - E[X]^2",
            "random U, V\nclaim var(U + V) >= 0",
            "random U, V\nclaim E[(U + V)^2] - E[U + V]^2 >= 0",
        ),
        (
            "big(X) = X > 1",
            "random U\nclaim P[big(U)] <= E[U given big(U)]",
            "random U\nclaim P(U > 1) <= E[U given U > 1]",
        ),
        (
            "mean(f, Z, n) = sum(f(Z[i]), i, 1, n)/n",
            SAMPLE + "claim sup(mean(g, Z, n), g in F) <= 1",
            SAMPLE + "claim sup(sum(g(Z[i]), i, 1, n)/n, g in F) <= 1",
        ),
        (
            "risk(f, Z) = E[f(Z[1])]",
            SAMPLE + "learner h in F from Z\nclaim risk(h, Z) <= 1",
            SAMPLE + "learner h in F from Z\ndefine L(f) = E[f(Z[1])]\nclaim L(h) <= 1",
        ),
        (
            "sq(u) = inner(u, u)",
            "vector v\nclaim sq(v) >= 0",
            "vector v\nclaim inner(v, v) >= 0",
        ),
        (
            "positive(a, n) = a[i] > 0\n  for i in 1..n",
            "integer m\ngiven positive(b, m)\nclaim b[1] > 0",
            "integer m\ngiven b[i] > 0 for i in 1..m\nclaim b[1] > 0",
        ),
    ],
)
def test_a_definition_means_its_text_with_the_arguments_in_place(definitions, block, written_out):
    text = f"definition {definitions}\n\ntheorem t\n{block}"
    assert meaning(text) == meaning(written_out)
    assert read_block(read_block(text).standalone).statement == read_block(text).statement


def test_a_definition_keeps_its_name_in_the_statement():
    block = read_block("definition h(z) = max(0, 1 - z)\ntheorem t\nshow x >= x\nshow h(x) >= 0")
    assert statement_lines(block.statement)[0] == "define h(z) = max(0, 1 - z)"
    assert "h(x) >= 0" in statement_lines(block.statement)[-1]


def test_a_definition_over_the_blocks_sample_keeps_its_name():
    text = f"definition m(f) = E[f(Z[1])]\ntheorem t\n{SAMPLE}claim m(f) <= 1 for f in F"
    assert "define m(f) = E[f(Z[1])]" in statement_lines(read_block(text).statement)


def test_define_names_a_condition():
    text = "random X\ndefine far(t) = abs(X) > t\ndefine A = far(1) or X == 0\nclaim P(A) <= 1"
    assert meaning(text) == meaning("random X\nclaim P(abs(X) > 1 or X == 0) <= 1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("definition f(x) = f(x) + 1", "defined by itself"),
        ("definition c = 1\ndefinition c = 2", "defined twice"),
        ("definition exp(x) = x", "built in"),
        ("definition s(n) = sum(a_i, i, 1, n)", "does not vary with i"),
        ("definition f(x) = x\nclaim f(1, 2) > 0", "argument"),
        ("definition f(x) = x + k\nclaim sum(f(1), k, 1, 3) > 0", "another meaning here"),
        ("definition f(x) = x + c\ndefinition c = 1\nclaim f(1) > 0", "another meaning here"),
        ("definition c = 1\ngiven c > 0\ninteger c\nclaim c > 0", "before its first use"),
        ("definition ok(x) = x > 0\nclaim ok(1) + 1 > 0", "not a number"),
        ("definition d(X, c) = E[(X - c)^2]\nrandom U, V\nclaim d(U, V) >= 0", "two readings"),
        ("definition W = U^2\ndefinition d(c) = E[c*W]\nrandom U\nclaim d(U) >= 0", "two readings"),
        ("definition f(x) = x\n  - 1\nclaim f(1) > 0", "does not continue"),
        ("title Notes\ntheorem t\nclaim 1 > 0", "outside any block"),
        ('import "other.thm"\nclaim 1 > 0', "only a file can import"),
    ],
)
def test_what_cannot_be_meant_is_refused(text, message):
    with pytest.raises(NotationError, match=message):
        read_block(text)


def test_a_refused_definition_is_not_read_as_any_number():
    blocks = read_blocks("definition c = 1/2n\ntheorem a\nclaim c > 0\ntheorem b\nclaim 1 > 0")
    assert [isinstance(block, Unreadable) for block in blocks] == [True, True, False]


def test_definitions_that_double_are_refused():
    lines = [f"definition c{k + 1} = c{k} and c{k}" for k in range(40)]
    with pytest.raises(NotationError, match="split it"):
        read_block("\n".join(["definition c0 = 1 > 0", *lines, "claim c40"]))


def test_too_many_definitions_are_refused_once():
    (refusal,) = read_blocks("".join(f"definition c{k} = 1\n" for k in range(3000)))
    assert "over 2000 definitions" in refusal.error.message


def test_metadata_is_no_part_of_the_statement():
    block = read_block(
        """theorem markov
  title   Markov's inequality (1884
  summary A variable that is nonnegative, with
          given mean, is rarely large: 50% & more.
  source  Exercise #3  # a remark
  random X
  given X >= 0, t > 0
  claim P(X >= t) <= E[X]/t
  false without X >= 0: negative values can cancel the mean"""
    )
    assert block.statement == meaning("random X\ngiven X >= 0, t > 0\nclaim P(X >= t) <= E[X]/t")
    assert dict(block.metadata)["summary"].endswith("with given mean, is rarely large: 50% & more.")
    assert dict(block.metadata)["source"] == "Exercise #3"


def test_metadata_does_not_swallow_a_deeper_block():
    assert meaning("theorem t\ntitle T\nsummary S\n\tgiven x > 0\n\tclaim x > 0").hypotheses


@pytest.mark.parametrize("name", ["title", "source", "false", "gap", "definition", "import"])
def test_the_new_words_are_still_names(name):
    text = f"given {name} > 0\nclaim 0 <=\n  {name} + max(1,\n{name})"
    assert meaning(text) == meaning(f"given {name} > 0\nclaim 0 <= {name} + max(1, {name})")


def test_with_gives_values_to_a_cited_result():
    block = read_block(
        "integer n\nfunction g\niid Z[1..n]\nclaim g(x) <= 1 by a with t := 2*x, f := u -> u^2,"
        " c := (u, v) -> u - v, h := g, X := Z, Y := Z[1]^2, b, with"
    )
    first, second, third = block.steps[0].hints
    depths = {name: lambdas(value) for name, value in first.values}
    assert depths == {"t": 0, "f": 1, "c": 2, "h": 1, "X": 2, "Y": 1}
    assert (first.name, second.name, second.values, third.name) == ("a", "b", (), "with")


def lambdas(term):
    return 1 + lambdas(term.args[0]) if term.op == "lambda" else 0
