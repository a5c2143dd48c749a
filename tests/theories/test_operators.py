"""What must hold of every operator, so that a new one is tested as soon as it is declared."""

import math
import subprocess
import sys
from dataclasses import MISSING, fields
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import arb

from theorems import numbers
from theorems.evaluation.exact import Evaluator, Truth
from theorems.evaluation.floats import compile_float
from theorems.evaluation.world import World
from theorems.kernel import Refused
from theorems.kernel.meaning import Meaning
from theorems.kernel.sorts import Sorter
from theorems.notation import read_block
from theorems.symbolic import from_sympy, to_sympy
from theorems.terms.functions import Fold, Function, Smooth, functions, is_integer
from theorems.terms.operators import Operator, Signature, operators
from theorems.terms.statement import Statement
from theorems.terms.term import OUTCOMES, Symbol, Term, make, number

x, y = Symbol("x")(), Symbol("y")()
POINTS = [Fraction(k, 4) for k in (-8, -4, -1, 0, 2, 4, 5, 12)]
EMPTY = Statement((), (), ())


def holds(condition):
    return Evaluator(EMPTY, World()).truth(condition) is Truth.TRUE


def points_of(name):
    return product(POINTS, repeat=operators()[name].arity)


def exact(name, point):
    return functions()[name].exact(*map(numbers.rational, point))


def in_domain(name, point):
    return holds(functions()[name].domain(*map(number, point)))


@pytest.mark.parametrize("record", [Operator, Signature, Function, Fold, Smooth])
def test_no_field_has_a_default(record):
    assert all(f.default is MISSING and f.default_factory is MISSING for f in fields(record))


@pytest.mark.parametrize("walk", ["admit", "sort", "value", "defined"])
def test_the_kernel_refuses_an_unknown_operator(walk):
    reader = Sorter() if walk in ("admit", "sort") else Meaning(EMPTY)
    with pytest.raises(Refused, match="`zeta` is not an operator"):
        getattr(reader, walk)(1 + make("zeta", x))


@pytest.mark.parametrize("name", operators())
def test_a_signature_refuses_arguments_of_other_sorts(name):
    function = Term("lambda", (OUTCOMES,))
    for count, arg in product(range(1, 6), (OUTCOMES, function)):
        with pytest.raises(Refused):
            Sorter().sort(Term(name, (arg,) * count))


@pytest.mark.parametrize("name", functions())
def test_a_function_has_an_exact_value_just_on_its_domain(name):
    for point in points_of(name):
        if in_domain(name, point):
            value = exact(name, point)
            assert not is_integer(make(name, *point)) or value.q == 1
        else:
            with pytest.raises(numbers.Undefined):
                exact(name, point)


@pytest.mark.parametrize("name", functions())
def test_every_kind_of_number_gives_the_same_value(name):
    function = functions()[name]
    for point in (point for point in points_of(name) if in_domain(name, point)):
        floats = [*map(float, point)]
        with np.errstate(all="ignore"):
            in_arrays, _ = function.arrays(np, *((np.array(v), np.array(0.0)) for v in floats))
        found = function.floating(*floats), function.precise(*map(arb, floats)), in_arrays
        assert [*map(float, found)] == pytest.approx([float(exact(name, point))] * 3)


@pytest.mark.parametrize("name", [name for name, f in functions().items() if f.smooth])
def test_a_derivative_is_the_slope_of_the_values(name):
    smooth, step = functions()[name].smooth, Fraction(1, 10**5)
    derivative = compile_float(smooth.derivative(x), [x.data])
    inside = [at for at in POINTS if holds(smooth.differentiable(number(at)))]
    assert inside
    for at in inside:
        slope = float(exact(name, [at + step]) - exact(name, [at - step])) / float(2 * step)
        assert math.isclose(derivative([float(at)]), slope, rel_tol=1e-6, abs_tol=1e-8)


@pytest.mark.parametrize("name", [name for name, op in operators().items() if op.names])
def test_a_call_reads_back_from_text_and_from_sympy(name):
    operator = operators()[name]
    term = make(name, *(x, y)[: operator.arity])
    head = "vector x, y\n" * (name in ("inner", "norm"))
    for spelled in operator.names:
        written = str(term).replace(name, spelled)
        assert read_block(f"{head}claim {written} >= 0").statement.conclusions[0].args[0] == term
    assert from_sympy(to_sympy(term)) == term


def test_the_operators_load_neither_sympy_nor_numpy():
    program = (
        "import sys, theorems.kernel; from theorems.terms.operators import operators; operators();"
        "print(sorted({'hypothesis', 'mpmath', 'numpy', 'sympy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
