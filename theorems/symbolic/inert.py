"""The sympy nodes for what sympy lacks, or means differently.

A random variable is read at the outcome of the innermost P, E or Var around it. `Outer` steps out
of one of those, and prints as `h°`.
"""

# mypy: disable-error-code="misc"
from __future__ import annotations

from functools import lru_cache
from typing import Any, ClassVar

import sympy as sp
from sympy.logic.boolalg import Boolean
from sympy.printing.pretty.stringpict import prettyForm

from theorems.symbolic.errors import as_sympy


class Node(sp.Basic):
    """Prints by putting its arguments into the templates `plain` and `typeset`."""

    plain: ClassVar[str]
    typeset: ClassVar[str]
    is_number = False

    def __new__(cls, *args: Any) -> Any:
        return sp.Basic.__new__(cls, *map(as_sympy, args))

    def fill(self, template: str, printer: Any) -> str:
        parts = [printer._print(arg) for arg in self.args]
        return template.format(*parts, all=", ".join(parts), rest=", ".join(parts[1:]))

    def _sympystr(self, printer: Any) -> str:
        return self.fill(self.plain, printer)

    def _latex(self, printer: Any) -> str:
        return self.fill(self.typeset, printer)

    def _pretty(self, printer: Any) -> Any:
        return prettyForm(sp.sstr(self))


class Value(Node, sp.Expr):
    is_commutative = True
    is_real = True

    def __lt__(self, other: Any) -> Any:
        # sympy takes every real to be finite, and would answer True.
        return sp.Lt(self, other, evaluate=other is not sp.oo)


class Condition(Node, Boolean):
    @property
    def binary_symbols(self) -> set[Any]:
        return set()


class RandomSymbol(sp.Symbol):
    """A random variable, or a sample whose draws are `X[i]`."""

    _iterable = False
    __iter__ = None

    def __getitem__(self, index: Any) -> Any:
        return Draw(self, index)


class ClassSymbol(sp.Symbol):
    """A class of functions."""


class FiniteClassSymbol(ClassSymbol):
    """A finite class of functions."""


class Size(sp.Symbol):
    """`card(G)`. As a symbol, it can be substituted, solved for and passed to lambdify."""

    @property
    def members(self) -> Any:
        return FiniteClassSymbol(self.name[len("card(") : -1])

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return size_of(new) if old == self.members else None

    def _latex(self, printer: Any) -> str:
        return rf"\left|{printer._print(self.members)}\right|"


def size_of(members: Any) -> Any:
    if isinstance(members, FiniteClassSymbol):
        return Size(f"card({members.name})", integer=True, positive=True)
    return members if members.is_Integer else Count(members)


class Draw(Value):
    plain, typeset = "{0}[{1}]", "{{{0}}}_{{{1}}}"


class Member(Value):
    """`Member(f, z)` is the value at z of f, a member of a class."""

    plain, typeset = "{0}({rest})", r"{0}\left({rest}\right)"


class Output(Value):
    """What a learner returns: its name, and a vector for each source."""

    plain, typeset = "{0}", "{0}"

    @property
    def free_symbols(self) -> set[Any]:
        return set().union(*[arg.free_symbols for arg in self.args])

    def _sympystr(self, printer: Any) -> str:
        return str(self.args[0].name) + "°" * (reach(self) > 1)

    def _latex(self, printer: Any) -> str:
        name = printer._print(self.args[0])
        return rf"{{{name}}}^{{\circ}}" if reach(self) > 1 else str(name)


class Count(Value):
    plain, typeset = "card({0})", r"\left|{0}\right|"
    is_integer = True


class Growth(Value):
    """`Growth(F, n)` is the growth function of a class."""

    plain, typeset = "growth({all})", r"\operatorname{{growth}}\left({all}\right)"
    is_integer = True


class VCDim(Value):
    """`VCDim(F)` is the VC dimension of a class."""

    plain, typeset = "vcdim({0})", r"\operatorname{{vcdim}}\left({0}\right)"
    is_integer = True


class MaxTraces(Value):
    plain, typeset = "maxtraces({all})", r"\operatorname{{maxtraces}}\left({all}\right)"
    is_integer = True


class Inner(Value):
    """`Inner(u, v)` is the inner product of two vectors."""

    plain, typeset = "inner({all})", r"\left\langle {all} \right\rangle"


class Norm(Value):
    """`Norm(u)` is the norm of a vector."""

    plain, typeset = "norm({0})", r"\left\lVert {0} \right\rVert"


class Space(Node):
    """`Space()` is the set of all vectors."""

    plain, typeset = "vectors", r"\mathcal{{H}}"


class Trace(Node):
    plain, typeset = "trace({all})", r"\operatorname{{trace}}\left({all}\right)"


class Integers(Node):
    """The integers between two ends, both included."""

    plain, typeset = "{0}..{1}", r"\left\{{{0}, \dots, {1}\right\}}"


class Between(Node):
    """An interval. Its last two arguments are 1 for an open end and 0 for a closed one."""

    plain = typeset = "{0}, {1}"

    @property
    def brackets(self) -> str:
        return "[("[int(self.args[2])] + "])"[int(self.args[3])]

    def fill(self, template: str, printer: Any) -> str:
        return self.brackets[0] + super().fill(template, printer) + self.brackets[1]


class Computable(Value):
    """Evaluates once its arguments allow it. lambdify, diff and doit see its `ordinary` form."""

    def ordinary(self) -> Any:
        raise NotImplementedError

    def _pythoncode(self, printer: Any) -> Any:
        return printer._print(self.ordinary())

    _mpmathcode = _numpycode = _lambdacode = _pythoncode


class If(Computable):
    """A Piecewise that stays in place: sympy moves a real one out of binders that it cannot see."""

    plain = "if({all})"
    typeset = r"\begin{{cases}} {1} & \text{{if }} {0} \\ {2} & \text{{otherwise}} \end{{cases}}"

    def __new__(cls, condition: Any, yes: Any, no: Any) -> Any:
        if condition is sp.true or condition is sp.false:
            return as_sympy(yes if condition else no)
        return super().__new__(cls, condition, yes, no)

    def ordinary(self) -> Any:
        return sp.Piecewise((self.args[1], self.args[0]), (self.args[2], True), evaluate=False)

    def _eval_derivative(self, symbol: Any) -> Any:
        return If(self.args[0], *(branch.diff(symbol) for branch in self.args[1:]))

    def _sympystr(self, printer: Any) -> str:
        return self.fill("indicator({0})" if self.args[1:] == (1, 0) else self.plain, printer)

    def _latex(self, printer: Any) -> str:
        indicator = r"\mathbf{{1}}\left\{{{0}\right\}}"
        return self.fill(indicator if self.args[1:] == (1, 0) else self.typeset, printer)


class Binomial(Computable):
    """Defined on integers only, and 0 for k outside 0..n, so for every negative n."""

    plain, typeset = "binomial({all})", r"\binom{{{0}}}{{{1}}}"
    is_integer = True

    def __new__(cls, n: Any, k: Any) -> Any:
        if n.is_Integer and k.is_Integer:
            return sp.binomial(n, k) if 0 <= k <= n else sp.S.Zero
        return super().__new__(cls, n, k)

    def ordinary(self) -> Any:
        n, k = self.args
        inside = sp.And(k >= 0, k <= n)
        return If(inside, Factorial(n) / (Factorial(k) * Factorial(n - k)), 0)


class Factorial(Computable):
    """Defined on the natural numbers only, where sympy's extends to the gamma function."""

    plain, typeset = "factorial({0})", r"\left({0}\right)!"
    is_integer = True

    def __new__(cls, n: Any) -> Any:
        return sp.factorial(n) if n.is_Integer and n >= 0 else super().__new__(cls, n)

    def ordinary(self) -> Any:
        return sp.factorial(self.args[0], evaluate=False)


class Product(sp.Product):
    """sympy's own, except that lambdify can print it."""

    def _pythoncode(self, printer: Any) -> str:
        loops = " ".join(
            "for {} in range(int({}), int({}) + 1)".format(*map(printer._print, limit))
            for limit in reversed(self.limits)
        )
        return f"{printer._module_format('math.prod')}({printer._print(self.function)} {loops})"

    _mpmathcode = _numpycode = _pythoncode


class Bracketed(Value):
    """A denominator that is itself a quotient. Bare, sympy would print 1/(1/x) as 1/1/x."""

    plain, typeset = "({0})", r"\left({0}\right)"

    def __new__(cls, value: Any) -> Any:
        return value if value.is_Atom else super().__new__(cls, value)

    def _pythoncode(self, printer: Any) -> str:
        return self.fill(self.plain, printer)

    _mpmathcode = _numpycode = _lambdacode = _pythoncode

    def _eval_derivative(self, symbol: Any) -> Any:
        return self.args[0].diff(symbol)

    def _eval_evalf(self, precision: int) -> Any:
        return self.args[0]._eval_evalf(precision)

    def doit(self, **hints: Any) -> Any:
        return self.args[0].doit(**hints)


def pinned(expr: Any) -> Any:
    """`expr` with `If` for each Piecewise that has a value everywhere."""

    def nested(piecewise: Any) -> Any:
        *pieces, (result, _) = piecewise.args
        for value, condition in reversed(pieces):
            result = If(condition, value, result)
        return result

    if not expr.has(sp.Piecewise):
        return expr
    with sp.evaluate(False):
        return expr.replace(lambda e: e.is_Piecewise and e.args[-1][1] is sp.true, nested)


class Binder(Node):
    """A variable, its domain, and a body in which the variable is bound."""

    op: ClassVar[str]

    def __new__(cls, variable: Any, domain: Any, body: Any) -> Any:
        return super().__new__(cls, variable, domain, pinned(as_sympy(body)))

    @property
    def bound_symbols(self) -> list[Any]:
        return [self.args[0]]

    @property
    def free_symbols(self) -> set[Any]:
        variable, domain, body = self.args
        return {s for s in body.free_symbols if not s.has(variable)}.union(domain.free_symbols)

    def _eval_subs(self, old: Any, new: Any) -> Any:
        variable, domain, body = self.args
        if variable not in old.free_symbols:
            if variable in new.free_symbols:
                renamed = sp.Dummy(variable.name, **variable.assumptions0)
                variable, body = renamed, body._subs(variable, renamed)
            body = body._subs(old, new)
        return self.func(variable, domain._subs(old, new), body)


class Supremum(Binder, Value):
    op, plain, typeset = "sup", "sup({2}, {0} in {1})", r"\sup_{{{0} \in {1}}}\left({2}\right)"


class Infimum(Binder, Value):
    op, plain, typeset = "inf", "inf({2}, {0} in {1})", r"\inf_{{{0} \in {1}}}\left({2}\right)"


class SetSum(Binder, Value):
    op, plain, typeset = "sum", "sum({2}, {0} in {1})", r"\sum_{{{0} \in {1}}}\left({2}\right)"


class SetProduct(Binder, Value):
    op, plain, typeset = "prod", "prod({2}, {0} in {1})", r"\prod_{{{0} \in {1}}}\left({2}\right)"


class Chosen(Binder, Value):
    op, plain = "some", "some({2}, {0} in {1})"
    typeset = r"\left(\text{{some }} {0} \in {1} : {2}\right)"


class Every(Binder, Condition):
    op, plain, typeset = "forall", "({2} for {0} in {1})", r"\left(\forall {0} \in {1} : {2}\right)"


class Vector(Binder):
    """The values that are conditioned on or learned from. A whole sample prints as its name."""

    op, plain, typeset = "vector", "", ""

    def fill(self, template: str, printer: Any) -> str:
        variable, _, entry = self.args
        is_sample = isinstance(entry, Draw) and entry.args[1] == variable
        return str(printer._print(entry.args[0] if is_sample else entry))


class Vectors(Binder):
    """The set of the vectors that the members of a class give."""

    op, plain = "vectors", "{0}, {1} in {2}, {3} in {4}"
    typeset = r"\left\{{\left({0}\right)_{{{3} \in {4}}} : {1} \in {2}\right\}}"

    def fill(self, template: str, printer: Any) -> str:
        member, members, vector = self.args
        index, indices, entry = vector.args
        return template.format(*map(printer._print, (entry, member, members, index, indices)))


class Cover(Value):
    """Its arguments are `Vectors` and a radius, and for a center its number and a coordinate."""

    op: ClassVar[str]


class CoveringNumber(Cover):
    op, plain = "covering", "covering({all})"
    typeset = r"\operatorname{{covering}}\left({1}, {0}\right)"
    is_integer = True


class PackingNumber(Cover):
    op, plain = "packing", "packing({all})"
    typeset = r"\operatorname{{packing}}\left({1}, {0}\right)"
    is_integer = True


class CoverCenter(Cover):
    op, plain = "center", "center({all})"
    typeset = r"\operatorname{{center}}_{{{2}, {3}}}\left({1}, {0}\right)"


class Average(Node):
    """Binds the outcome in a body, and in the vectors conditioned on, which follow the body."""

    op: ClassVar[str]

    def __new__(cls, body: Any, *given: Any) -> Any:
        return super().__new__(cls, pinned(as_sympy(body)), *given)

    def fill(self, template: str, printer: Any) -> str:
        body, *given = (printer._print(arg) for arg in self.args)
        bar = " given " if template == self.plain else r" \mid "
        return template.format(body + bar + ", ".join(given) if given else body)

    def _eval_subs(self, old: Any, new: Any) -> Any:
        # A random value put for a constant was drawn outside, so it is not averaged here.
        inside = new if reach(old) else Outer(new)
        return self.func(*(arg._subs(old, inside) for arg in self.args))


class Expectation(Average, Value):
    op, plain, typeset = "E", "E[{0}]", r"\mathbb{{E}}\left[{0}\right]"


class Probability(Average, Value):
    op, plain, typeset = "P", "P({0})", r"\mathbb{{P}}\left({0}\right)"


class Variance(Average, Value):
    op, plain, typeset = "Var", "Var[{0}]", r"\operatorname{{Var}}\left[{0}\right]"


class Surely(Average, Condition):
    op, plain, typeset = "forall", "surely({0})", r"\left(\forall \omega : {0}\right)"


class Outer(Value):
    """A value drawn outside the innermost P, E or Var."""

    plain, typeset = "({0})°", r"\left({0}\right)^{{\circ}}"

    def __new__(cls, value: Any) -> Any:
        return super().__new__(cls, value) if reach(value) else value

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return Outer(self.args[0]._subs(old, new.args[0] if isinstance(new, Outer) else new))


@lru_cache(maxsize=4096)
def reach(expr: Any) -> int:
    """0 if `expr` is not random, 1 if it reads the present outcome, 2 the one outside it..."""
    if isinstance(expr, RandomSymbol):
        return 1
    inner = max(map(reach, expr.args), default=0) if isinstance(expr, sp.Basic) else 0
    if isinstance(expr, Average):
        return max(inner - 1, int(len(expr.args) > 1))
    return inner + isinstance(expr, Outer)
