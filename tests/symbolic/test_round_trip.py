from pathlib import Path

import mpmath
import pytest
import sympy as sp
from flint import fmpq
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.generators import DECLARATIONS, RANDOM_DECLARATION, statements, terms, worlds
from theorems import numbers
from theorems.evaluation.exact import value_of
from theorems.evaluation.judgement import Status, judge
from theorems.notation import read_blocks
from theorems.symbolic import SympyView, from_sympy, statement_from_sympy, to_sympy
from theorems.terms.statement import Class, Learner, Statement

CLAIMS = Path(__file__).parents[1] / "claims"
BLOCKS = [
    block
    for name in ("notation.thm", "probability.thm")
    for block in read_blocks((CLAIMS / name).read_text(encoding="utf-8"))
]
UNSETTLED = {Status.UNDECIDED, Status.AGREES}


def value(term, world):
    """The value, or None where there is none."""
    declarations = (*DECLARATIONS, *[RANDOM_DECLARATION] * bool(world.factors))
    try:
        return value_of(term, Statement(declarations, (), ()), world)
    except numbers.Undefined:
        return None
    except numbers.Undecided:
        return assume(False)


@given(terms(random=True), st.lists(worlds(random=True), min_size=3, max_size=3))
def test_a_term_keeps_its_value_and_its_domain(term, cases):
    back = from_sympy(to_sympy(term))
    for world in cases:
        before, after = value(term, world), value(back, world)
        assert (before is None) == (after is None)
        if isinstance(before, fmpq) and isinstance(after, fmpq):
            assert before == after
        elif before is not None:
            with numbers.precision(128):
                assert numbers.ball(before).overlaps(numbers.ball(after))


@pytest.mark.parametrize("random", [False, True])
@settings(max_examples=50)
@given(data=st.data())
def test_a_statement_keeps_its_verdict_in_each_world(random, data):
    statement = data.draw(statements(random=random))
    back = statement_from_sympy(SympyView(statement).statement)
    for world in data.draw(st.lists(worlds(random), min_size=3, max_size=3)):
        verdicts = {judge(statement, world).status, judge(back, world).status}
        assert len(verdicts) == 1 or verdicts & UNSETTLED or is_split(statement, verdicts)


def is_split(statement, verdicts):
    """Neither holds. Once `A and B` is two conclusions, either may be the one reported."""
    return verdicts == {Status.FAILS, Status.UNDEFINED} and any(
        part.op == "and" for term in statement.conclusions for part in term.subterms()
    )


@given(terms(tables=False), worlds())
def test_mpmath_agrees_with_the_evaluator_on_closed_forms(term, world):
    exact = value(term, world)
    assume(isinstance(exact, fmpq) or (exact is not None and exact.rad() < 1e-20))
    expr = to_sympy(term)
    # At a jump, rounding would decide the value.
    is_smooth = not any(part.op in JUMPS for part in term.subterms())
    assume(is_smooth or not any(part.op in ROUNDED for part in term.subterms()))
    names = sorted(expr.free_symbols, key=str)
    point = [world.values[name.name] for name in names]
    assume(all(number.denominator in (1, 2) for number in point))
    arguments = [
        int(v) if s.is_integer else mpmath.mpf(float(v)) for s, v in zip(names, point, strict=True)
    ]
    found = sp.lambdify(names, expr, "mpmath")(*arguments)
    assert complex(found) == pytest.approx(float(numbers.ball(exact)), rel=1e-6, abs=1e-6)


JUMPS = {"floor", "ceil", "sign", "if", "indicator"}
ROUNDED = {"div", "pow", "sqrt", "log", "exp"}


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.name)
def test_a_theorem_comes_back_with_its_declarations(block):
    statement, view = block.statement, SympyView(block.statement)
    back = statement_from_sympy(view.statement)
    assert list(back.groups()) == list(statement.groups())
    assert back.symbols == statement.symbols
    for kind in (Class, Learner):
        assert [d for d in back.declarations if isinstance(d, kind)] == [
            d for d in statement.declarations if isinstance(d, kind)
        ]
    assert SympyView(back).declarations == view.declarations
    assert all(printer(view.statement) for printer in (str, sp.pretty, sp.latex))
