"""The sympy nodes for what sympy lacks, or means differently. An operator's record may add one.

A random variable is read at the outcome of the innermost P, E or Var around it. `Outer` steps out
of one of those, and prints as `h°`.
"""

# mypy: disable-error-code="misc"
from __future__ import annotations

from functools import lru_cache
from importlib import import_module
from typing import Any, ClassVar

import sympy as sp
from sympy.logic.boolalg import Boolean
from sympy.printing.pretty.stringpict import prettyForm

from theorems.symbolic.entry_symbols import Name, is_called
from theorems.symbolic.errors import as_sympy
from theorems.terms.operators import Operator, SympyNode, always, operators
from theorems.terms.term import Sort


class Node(sp.Basic):
    """Prints by putting its arguments into the templates `plain` and `typeset`."""

    plain: ClassVar[str]
    typeset: ClassVar[str]
    op: ClassVar[str]  # of the term that it stands for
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
    """A class of functions, or a sequence of classes `G[j]`."""

    _iterable = False
    __iter__ = None

    def __getitem__(self, index: Any) -> Any:
        return IndexedSet(self, *index if isinstance(index, tuple) else [index])


class FiniteClassSymbol(ClassSymbol):
    """A finite class of functions."""


class SetSymbol(sp.Symbol):
    """Any set of reals."""


class ConditionSymbol(sp.Symbol):
    """Any condition on reals. `Holds` applies it."""


class Holds(Condition):
    plain, typeset = "{0}({rest})", r"{0}\left({rest}\right)"


class IndexedSet(Node):
    plain, typeset = "{0}[{rest}]", "{{{0}}}_{{{rest}}}"


class When(Condition):
    """An implication whose premise does not hold where it is undefined."""

    plain, typeset = "(when {0}: {1})", r"\left({0} \implies {1}\right)"


class Quantity(Node):
    """A mean, a count or the like. It is free as `a[1]` is, so sympy treats it as a variable."""

    is_symbol = _diff_wrt = True

    @property
    def name(self) -> str:
        return str(self)

    @property
    def free_symbols(self) -> set[Any]:
        inside: set[Any] = super().free_symbols
        is_bound = isinstance(self, Binder) or any(symbol.is_Dummy for symbol in inside)
        return inside if is_bound or reach(self) else inside | {self}

    def _eval_derivative(self, symbol: Any) -> Any:
        return sp.S.One if symbol == self else None if self.has(symbol) else sp.S.Zero

    def _eval_subs(self, old: Any, new: Any) -> Any:
        is_text = type(old) is sp.Symbol and not old.name.isidentifier()
        # A user's Growth(F, n) has an n of its own.
        is_twin = type(old) is type(self) and self.has(Name) and old.name == self.name
        if is_twin or (is_text and is_called(old, self.name)):
            return new
        return super()._eval_subs(old, new)


class Size(Name):
    """`card(G)`. As a symbol, it can be substituted, solved for and passed to lambdify."""

    @property
    def members(self) -> Any:
        return FiniteClassSymbol(self.name[len("card(") : -1])

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return size_of(new) if old == self.members else super()._eval_subs(old, new)

    def _latex(self, printer: Any) -> str:
        return rf"\left|{printer._print(self.members)}\right|"


def size_of(members: Any) -> Any:
    if isinstance(members, FiniteClassSymbol):
        return Size(f"card({members.name})", integer=True, positive=True)
    return members if members.is_Integer else NODES["Count"](members)


class Draw(Value):
    plain, typeset = "{0}[{1}]", "{{{0}}}_{{{1}}}"


class Member(Value):
    """`Member(f, z)` is the value at z of f, a member of a class."""

    plain, typeset = "{0}({rest})", r"{0}\left({rest}\right)"


class Output(Value):
    """What a learner returns: its name, any indices, and a vector for each source."""

    plain, typeset = "{0}", "{0}"

    @property
    def free_symbols(self) -> set[Any]:
        return set().union(*[arg.free_symbols for arg in self.args])

    @property
    def indices(self) -> list[Any]:
        return [arg for arg in self.args[1:] if getattr(arg, "op", None) != "vector"]

    def _sympystr(self, printer: Any) -> str:
        indices = ", ".join(map(printer._print, self.indices))
        return str(self.args[0].name) + "°" * (reach(self) > 1) + f"[{indices}]" * bool(indices)

    def _latex(self, printer: Any) -> str:
        indices = ", ".join(map(printer._print, self.indices))
        name = printer._print(self.args[0]) + f"_{{{indices}}}" * bool(indices)
        return rf"{{{name}}}^{{\circ}}" if reach(self) > 1 else str(name)


class Integers(Node):
    """The integers between two ends, both included."""

    op, plain, typeset = "range", "{0}..{1}", r"\left\{{{0}, \dots, {1}\right\}}"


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


def simplified(expr: Any) -> Any:
    """With the arithmetic done that was held back to keep its domain, as in x/x."""
    if isinstance(expr, Bracketed):
        return simplified(expr.args[0])
    is_arithmetic = isinstance(expr, sp.Add | sp.Mul | sp.Pow | sp.Function)
    return (
        expr.func(*map(simplified, expr.args)) if is_arithmetic and not expr.is_Piecewise else expr
    )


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

    def __new__(cls, variable: Any, domain: Any, body: Any) -> Any:
        return super().__new__(cls, variable, domain, pinned(as_sympy(body)))

    @property
    def bound_symbols(self) -> list[Any]:
        return [self.args[0]]

    @property
    def free_symbols(self) -> set[Any]:
        variable, domain, *bodies = self.args
        inside = {s for body in bodies for s in body.free_symbols if not s.has(variable)}
        return inside.union(domain.free_symbols)

    def _eval_subs(self, old: Any, new: Any) -> Any:
        variable, domain, *bodies = self.args
        if variable not in old.free_symbols:
            if variable in new.free_symbols:
                renamed = sp.Dummy(variable.name, **variable.assumptions0)
                variable, bodies = renamed, [body._subs(variable, renamed) for body in bodies]
            bodies = [body._subs(old, new) for body in bodies]
        return self.func(variable, domain._subs(old, new), *bodies)


class Along(Binder):
    """A binder with one more body: a function of the variable, which grows without bound."""

    def __new__(cls, variable: Any, domain: Any, body: Any, growing: Any) -> Any:
        return Node.__new__(cls, variable, domain, pinned(as_sympy(body)), growing)


class Every(Binder, Condition):
    op, plain, typeset = "forall", "({2} for {0} in {1})", r"\left(\forall {0} \in {1} : {2}\right)"


class Witnessed(sp.Not):
    """The denial that a condition fails everywhere, which prints as `exists`."""

    def fill(self, template: str, printer: Any) -> str:
        match self.args[0]:
            case Every(args=(variable, domain, sp.Not(args=(body,)))):
                return template.format(*map(printer._print, (variable, domain, body)))
        return str(printer._print(sp.Not(*self.args, evaluate=False)))

    def _sympystr(self, printer: Any) -> str:
        return self.fill("(exists {0} in {1}: {2})", printer)

    def _latex(self, printer: Any) -> str:
        return self.fill(r"\left(\exists {0} \in {1} : {2}\right)", printer)

    _pretty = Node._pretty


class Functions(Binder):
    """A concrete class: a parameter, its set, and the member as a `Mapping` of each point."""

    op, plain, typeset = "class", "{{{2} for {0} in {1}}}", r"\left\{{{2} : {0} \in {1}\right\}}"


class Mapping(Binder):
    op, plain, typeset = "class", "{0} -> {2}", r"{0} \mapsto {2}"


class Vector(Binder):
    """The values that are conditioned on or learned from. A whole sample prints as its name."""

    op, plain, typeset = "vector", "", ""

    def fill(self, template: str, printer: Any) -> str:
        variable, _, entry = self.args
        is_sample = isinstance(entry, Draw) and entry.args[1] == variable
        return str(printer._print(entry.args[0] if is_sample else entry))


class Average(Node):
    """Binds the outcome in a body, and in the vectors conditioned on, which follow the body."""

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


class Mean(Average):
    """P, E or Var."""

    def doit(self, **hints: Any) -> Any:
        """Apply linearity, and compute under the laws in the hint `given`, or of `sympy.stats`."""
        return import_module("theorems.theories.probability.symbolic").evaluated(self, hints)

    def _eval_expand_basic(self, **_: Any) -> Any:
        return import_module("theorems.theories.probability.symbolic").expanded(self)


class Distribution(Node):
    """A named law."""


class Surely(Average, Condition):
    op, plain, typeset = "forall", "surely({0})", r"\left(\forall \omega : {0}\right)"


class Outer(Value):
    """A value drawn outside the innermost P, E or Var."""

    plain, typeset = "({0})°", r"\left({0}\right)^{{\circ}}"

    def __new__(cls, value: Any) -> Any:
        return super().__new__(cls, value) if reach(value) else value

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return Outer(self.args[0]._subs(old, new.args[0] if isinstance(new, Outer) else new))


def is_from_stats(expr: Any) -> bool:
    """Whether it is a variable of `sympy.stats`, which is slow to import."""
    return isinstance(expr, sp.Expr) and expr.is_symbol and hasattr(expr, "pspace")


@lru_cache(maxsize=4096)
def reach(expr: Any) -> int:
    """0 if `expr` is not random, 1 if it reads the present outcome, 2 the one outside it..."""
    if isinstance(expr, RandomSymbol) or is_from_stats(expr):
        return 1
    inner = max(map(reach, expr.args), default=0) if isinstance(expr, sp.Basic) else 0
    if isinstance(expr, Average):
        return max(inner - 1, int(len(expr.args) > 1 and isinstance(expr, Value)))
    return inner + isinstance(expr, Outer)


def _class_of(operator: Operator, node: SympyNode) -> type:
    kind = {Sort.REAL: Value, Sort.CONDITION: Condition}.get(operator.signature.result, Node)
    fields = {"op": operator.name, "plain": node.plain, "typeset": node.typeset}
    fields |= {"__module__": __name__, "__doc__": f"`{operator.name}`, as in the notation."}
    facts = {"is_integer": True} if operator.is_integer is always else {}
    bases = (globals()[node.base], kind) if node.base else (kind,)
    is_quantity = kind is Value and Distribution not in bases
    return type(node.name, (Quantity,) * is_quantity + bases, fields | facts)


NODES: dict[str, Any] = {
    op.sympy_node.name: _class_of(op, op.sympy_node) for op in operators().values() if op.sympy_node
}


def __getattr__(name: str) -> Any:
    if name not in NODES:
        raise AttributeError(name)
    return NODES[name]
