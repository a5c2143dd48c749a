import math

import pytest
import sympy as sp

from theorems import library
from theorems.library.bound_shape import NoBound, bound_in
from theorems.notation import read_block
from theorems.symbolic import (
    Card,
    Class,
    E,
    ForAll,
    Growth,
    Random,
    SympyError,
    VCDim,
    from_sympy,
    inert,
)
from theorems.symbolic.entry_symbols import Name
from theorems.terms.text import to_text

USUAL = {"a": 0, "b": 2, "n": 40, "d": 3, "k": 3, "delta": sp.Rational(1, 8), "w": sp.S.Half}


def unknowns(bound):
    """Its numbers, means and counts, or None if it also has a sequence or a function."""
    names = {s: sp.Dummy() for s in bound.free_symbols if isinstance(s, inert.Quantity)}
    rest = bound.xreplace(names)
    numbers = rest.free_symbols - {*names.values()}
    if rest.atoms(sp.core.function.AppliedUndef) or not all(isinstance(s, Name) for s in numbers):
        return None
    return sorted([*numbers, *(q for q in names if rest.has(names[q]))], key=str)


@pytest.mark.parametrize("chapter", library.BUILT_IN.chapters)
def test_every_closed_bound_is_alive(chapter):
    for entry in library.select([chapter]):
        if not hasattr(entry, "bound") or not (names := unknowns(bound := entry.bound)):
            continue
        assert [entry.symbols[s.name] for s in names] == names
        point = {s: sp.S(USUAL.get(s.name, 2)) for s in names}
        value = bound.subs(point).doit()
        assert value.is_real and value.is_number, entry.id
        if not bound.has(inert.Quantity):
            assert bound.subs({s.name: v for s, v in point.items()}).doit() == value
        numbers = [int(v) if v.is_Integer else float(v) for v in point.values()]
        for module in ("math", "numpy"):
            assert sp.lambdify(names, bound, module)(*numbers) == pytest.approx(float(value))
        assert "**" not in sp.latex(bound)
        if not bound.has(sp.Sum, sp.Max, sp.Min, sp.Abs, sp.ceiling, sp.Piecewise):
            is_differentiated_and_solved(bound, point)


def is_differentiated_and_solved(bound, point):
    for name, at in point.items():
        if any(other != name and other.has(name) for other in point):
            continue  # growth(F, n) is not a known function of n.
        step = sp.Rational(1, 10**20)
        rise = bound.xreplace({**point, name: at + step}) - bound.xreplace(point)
        assert float(bound.diff(name).subs(point)) == pytest.approx(float((rise / step).n(40)))
    if once := [s for s in point if bound.count(s) == 1]:
        name, level = once[-1], sp.Symbol("level")
        roots = sp.solve(bound - level, name, simplify=False, check=False)
        there = {
            **point,
            **{s.expand(basic=False): v for s, v in point.items()},
            level: bound.subs(point),
        }
        assert any(complex(r.subs(there)) == pytest.approx(complex(point[name])) for r in roots)


def test_a_confidence_bound_is_its_radius_and_gives_the_sample_size():
    entry = library.get("finite-class-erm")
    radius = entry.bound.subs({"a": 0, "b": 1, "card(G)": 100, "delta": 0.05})
    (size,) = sp.solve(radius - 0.1, entry.symbols["n"])
    assert size == pytest.approx(2 * math.log(4000) / 0.01)
    assert entry.bound.diff(Card(Class("G", finite=True))) != 0


@pytest.mark.parametrize(
    ("id", "quantity"),
    [
        ("markov", lambda _: E(Random("X"))),
        ("vc-criterion", lambda _: VCDim(Class("F"))),
        ("vc-inequality", lambda names: Growth(Class("F"), names["n"])),
    ],
)
def test_a_mean_or_a_count_acts_as_a_variable(id, quantity):
    entry = library.get(id)
    bound, part = entry.bound, quantity(entry.symbols)
    assert bound.subs(str(part), 3) == bound.subs(part, 3) != bound
    assert not bound.subs(part, 3).has(inert.Quantity)
    (root,) = sp.solve(bound - 1, part)
    assert sp.simplify(bound.subs(part, root)) == 1
    names = sorted(bound.free_symbols, key=str)
    assert sp.lambdify(names, bound)(*[2] * len(names)) > 0


@pytest.mark.parametrize(("id", "name"), [("pollard-inequality", "E[N]"), ("hoeffding", "R")])
def test_a_quantity_has_the_name_that_the_statement_gives_it(id, name):
    entry = library.get(id)
    rest = entry.bound.subs(entry.symbols[name], 3)
    assert all(isinstance(symbol, Name) for symbol in rest.free_symbols)


def test_the_growth_function_is_not_constant_in_n():
    entry = library.get("vc-inequality")
    assert entry.bound.diff(entry.symbols["n"]).has(sp.Derivative)


def test_a_users_bound_takes_names_under_an_integral(tmp_path):
    (path := tmp_path / "mine.thm").write_text("claim x <= integral(c*u, u, 0, x)")
    assert library.load(path).get("mine").bound.subs({"c": 3, "x": 2}).doit() == 6


def test_a_users_symbol_binds_an_entrys_name():
    markov, t = library.get("markov"), sp.Symbol("t", real=True)
    claim = ForAll(markov.lhs <= markov.rhs, (t, sp.Interval(1, 2)))
    assert str(from_sympy(claim)) == "P(X >= t) <= E[X]/t for t in [1, 2]"
    with pytest.raises(SympyError, match="two different symbols"):
        from_sympy(sp.Sum(markov.rhs, (sp.Symbol("t", integer=True), 1, 3)))


def test_sauers_bound_at_numbers():
    sauer = library.get("sauer")
    assert sauer.rhs.subs({sauer.symbols["n"]: 6, sauer.symbols["d"]: 2}).doit() == 22


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("P(X > E[X] + sqrt(log(1/u)/m)) <= u", "sqrt(log(1/u)/m)"),
        ("P(X < m*c - sqrt(log(1/u))) <= u", "sqrt(log(1/u))"),
        ("P(X - c - log(1/u) > 0) <= 2*u", "log(1/u)"),
        ("P(X <= Y + sqrt(c/m) + log(1/u)/m) >= 1 - u", "sqrt(c/m) + log(1/u)/m"),
        ("with probability 1 - u: forall x: abs(X - x) <= 1/u", "1/u"),
        ("P(X > 1/u or X < -(1/u)) <= u", "1/u"),
        ("P(abs(X) > 2/sqrt(m)) <= 0.05", "2/sqrt(m)"),
        ("P(abs(X) <= c) >= 1 - 2*exp(-m*c)", "2*exp(-m*c)"),
        ("exp(-c) >= P(X > sqrt(2*c))", "exp(-c)"),
        ("P(X > sqrt(-2*log(u)/m) - log(u)/m) <= u", "sqrt(-2*log(u)/m) - log(u)/m"),
        ("P(X > c - log(u)/m) <= u", "-log(u)/m"),
        ("P(X > sqrt(log(1/u)) - 1/m) <= u", "sqrt(log(1/u)) - 1/m"),
        ("P(X >= E[X] - sqrt(log(1/u)) - 1/m) >= 1 - u", "sqrt(log(1/u)) + 1/m"),
        ("P(X - m*c < -sqrt(log(1/u))) <= u", "sqrt(log(1/u))"),
        ("P(X - m*c + sqrt(log(1/u)) < 0) <= u", "sqrt(log(1/u))"),
        ("P(X - m*c > sqrt(log(1/u))) <= u", "sqrt(log(1/u))"),
        ("P(X <= u^2) <= u", "u"),
        ("P(X > c) <= u", "u"),
        ("when c > 0: E[X] <= c/x for x in [1, 2]", "c/x"),
    ],
)
def test_the_bound_comes_from_the_shape(claim, expected):
    statement = read_block(f"random X, Y\nclaim {claim}").statement
    assert to_text(bound_in(statement, "it").value) == expected


@pytest.mark.parametrize("id", ["empirical-risk", "borel-cantelli", "no-free-lunch"])
def test_an_entry_with_no_bound_says_so(id):
    with pytest.raises(NoBound, match=f"{id} states no bound"):
        _ = library.get(id).bound
