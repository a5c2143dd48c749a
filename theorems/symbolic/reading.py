"""sympy to terms. Where sympy means something else by a name, its meaning is spelled out."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce, wraps
from itertools import count
from typing import Any, ParamSpec

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from theorems.symbolic import inert
from theorems.symbolic.domains import is_nonnegative, runs_forward
from theorems.symbolic.errors import SympyError, as_sympy, refuse_evaluated
from theorems.symbolic.names import Names, assumed, is_usable
from theorems.symbolic.writing import head, member_values
from theorems.terms.ambiguity import is_fractional
from theorems.terms.binding import bind
from theorems.terms.functions import is_integer
from theorems.terms.operators import operators
from theorems.terms.spelling import index_in
from theorems.terms.term import (
    FALSE,
    INFINITY,
    INTEGERS,
    ONE,
    OUTCOMES,
    REALS,
    SPACE,
    TRUE,
    ZERO,
    Sort,
    Symbol,
    Term,
    element_sort,
    evaluation,
    make,
    number,
)

_OP_OF, _RELATION_OF = (
    {
        head(operator.from_sympy): name
        for name, operator in operators().items()
        if operator.from_sympy and operator.signature.result == sort
    }
    for sort in (Sort.REAL, Sort.CONDITION)
)
_SPELLED_OUT: dict[Any, Callable[..., Term]] = {
    sp.tan: lambda x: make("sin", x) / make("cos", x),
    sp.cot: lambda x: make("cos", x) / make("sin", x),
    sp.sec: lambda x: 1 / make("cos", x),
    sp.csc: lambda x: 1 / make("sin", x),
    sp.coth: lambda x: make("cosh", x) / make("sinh", x),
    sp.sech: lambda x: 1 / make("cosh", x),
    sp.csch: lambda x: 1 / make("sinh", x),
    sp.sign: lambda x: make("if", make("eq", x, 0), 0, make("sign", x)),
    sp.Heaviside: lambda x, at_zero: make(
        "if", make("eq", x, 0), at_zero, make("indicator", make("gt", x, 0))
    ),
    sp.Mod: lambda x, y: x - y * make("floor", x / y),
    sp.frac: lambda x: x - make("floor", x),
    sp.KroneckerDelta: lambda i, j, *_: make("indicator", make("eq", i, j)),
    sp.UnevaluatedExpr: lambda x: x,
    inert.Bracketed: lambda x: x,
}
_OUTCOME = Symbol("#outcome", Sort.OUTCOME)
_MOST_PARTS, _MOST_LEVELS, _MOST_DIGITS = 50_000, 160, 100_000
P = ParamSpec("P")


def _limited(read: Callable[P, Term]) -> Callable[P, Term]:
    """sympy shares subexpressions, so a short program can build a vast one."""

    @wraps(read)
    def limited(*args: P.args, **options: P.kwargs) -> Term:
        term = read(*args, **options)
        if term.size > _MOST_PARTS or term.depth > _MOST_LEVELS:
            raise SympyError(
                f"this expression has over {_MOST_PARTS} parts or {_MOST_LEVELS} levels: split it"
            )
        return term

    return limited


@dataclass(frozen=True)
class Reader:
    names: Names = field(default_factory=Names)
    vectors: frozenset[str] = frozenset()
    least: dict[str, int] = field(default_factory=dict)
    bound: dict[Any, Symbol] = field(default_factory=dict)
    outcomes: tuple[Symbol, ...] = (_OUTCOME,)
    counter: count[int] = field(default_factory=count)

    def whole(self, expr: Any) -> Term:
        """A hypothesis or conclusion. One with a random name holds at every outcome."""
        condition = self.condition(expr, outermost=True)
        if _OUTCOME not in condition.symbols:
            return condition
        return make("forall", OUTCOMES, bind(_OUTCOME, condition, "ω"))

    @_limited
    def condition(self, expr: Any, outermost: bool = False) -> Term:
        if isinstance(expr, sp.Lt | sp.Gt) and expr.gts is sp.oo:
            return make("lt", self.value(expr.lts), INFINITY)
        if type(expr) in _RELATION_OF:
            return make(_RELATION_OF[type(expr)], *map(self.value, expr.args))
        if expr is sp.true or expr is sp.false:
            return TRUE if expr else FALSE
        match expr:
            case sp.And() | sp.Or() | sp.Not():
                return make(type(expr).__name__.lower(), *map(self.condition, expr.args))
            case sp.Implies():
                premise, result = map(self.condition, expr.args)
                if outermost:
                    return make("implies", premise, result)
                return make("or", make("not", premise), result)
            case sp.ITE():
                test, yes, no = map(self.condition, expr.args)
                return make("or", make("and", test, yes), make("and", make("not", test), no))
            case sp.Equivalent():
                parts = [self.condition(arg) for arg in expr.args]
                return make("or", make("and", *parts), make("not", make("or", *parts)))
            case inert.Every():
                return self.binder(expr, lambda inner, body: inner.condition(body, outermost))
            case inert.Surely():
                inner = self.under_outcome()
                body = inner.condition(expr.args[0], outermost)
                return make("forall", OUTCOMES, bind(inner.outcomes[-1], body, "ω"))
            case sp.Expr():
                raise SympyError(f"{expr} is a number, not a relation: compare it, as in ... >= 0")
        raise _unsupported(expr)

    @_limited
    def value(self, expr: Any) -> Term:
        if expr in self.bound:
            return self.bound[expr]()
        match expr:
            case sp.Rational():
                return number(Fraction(expr.p, expr.q))
            case sp.Float():
                return _decimal(expr)
            case _ if expr is sp.E or expr is sp.pi:
                return Term("e" if expr is sp.E else "pi")
            case sp.Symbol() | sp.Idx() | sp.Indexed() | AppliedUndef():
                return self.named(expr)
            case sp.Add():
                # Subtracting a number prints better than adding a negative one.
                terms = (
                    -self.value(-a) if a.is_Number and a < 0 else self.value(a) for a in expr.args
                )
                return make("add", *terms)
            case sp.Mul():
                return self.product(expr.args)
            case sp.Pow() if expr.exp.is_Rational and expr.exp < 0:
                return self.product((expr,))
            case sp.Pow():
                return self.power(*expr.args)
            case sp.log() if len(expr.args) == 2:
                return make("div", *(make("log", self.value(arg)) for arg in expr.args))
            case sp.Max() | sp.Min():
                return reduce(
                    lambda a, b: make(_OP_OF[type(expr)], a, b), map(self.value, expr.args)
                )
            case sp.factorial():
                return make("factorial", self.integer(expr.args[0], expr))
            case sp.binomial():
                return self.binomial(expr)
            case sp.Piecewise():
                return self.piecewise(expr)
            case sp.Sum() | sp.Product():
                return self.repeated(expr, expr.limits)
            case _ if type(expr) in _SPELLED_OUT:
                return _SPELLED_OUT[type(expr)](*map(self.value, expr.args))
            case inert.Count():
                return make("card", self.finite(expr.args[0]))
            case _ if type(expr) in _OP_OF:
                return make(_OP_OF[type(expr)], *map(self.value, expr.args))
            case inert.Value():
                return self.inert_value(expr)
            case Boolean():
                raise SympyError(f"{expr} is a relation, not a number: write Indicator(...)")
        raise _unsupported(expr)

    def named(self, expr: Any) -> Term:
        use = self.names.use
        self.refuse_subscript(expr)
        match expr:
            case inert.RandomSymbol():
                return self.random(expr, indexed=False)(self.outcomes[-1]())
            case inert.Size():
                return make("card", self.domain(expr.members))
            case inert.ClassSymbol():
                raise SympyError(f"{expr} is a class: write Card({expr}) for its size")
            case sp.Idx() if expr.lower is None and expr.label.is_Symbol:
                return self.value(expr.label)
            case sp.Idx():
                raise SympyError(f"{expr} is a free Idx: use Symbol('{expr}', integer=True)")
            case sp.Indexed():
                symbol = Symbol(expr.base.name, Sort.REAL, (Sort.INTEGER,) * expr.rank)
                indices = [self.integer(index, expr) for index in expr.indices]
                facts = expr.base.assumptions0
                return use((expr.base, facts), symbol, facts)(*indices)
            case AppliedUndef():
                symbol = Symbol(expr.name, Sort.REAL, (Sort.REAL,) * len(expr.args))
                facts = {k: v for k, v in expr.func.default_assumptions.items() if v is not None}
                return use(expr.func, symbol, facts)(*map(self.value, expr.args))
        symbol = Symbol(expr.name, Sort.INTEGER if expr.is_integer else Sort.REAL)
        return use(expr, symbol, expr.assumptions0)()

    def refuse_subscript(self, expr: Any) -> None:
        """`Symbol("a_i")` does not vary with i. A Dummy is never written as a subscript."""
        named = expr.base if isinstance(expr, sp.Indexed) else expr
        bound = [v.name for v in self.bound if not isinstance(v, sp.Dummy) and not expr.has(v)]
        if index := index_in(named.name, bound, is_applied=not isinstance(expr, sp.Symbol)):
            raise SympyError(
                f"{named.name} is one name, which does not vary with {index}: write"
                f" IndexedBase(name)[{index}], or X[{index}] for a sample, or rename it"
            )

    def random(self, expr: Any, indexed: bool) -> Symbol:
        if not isinstance(expr, inert.RandomSymbol):
            raise SympyError(f"{expr} is not a random variable: make one with Random(name)")
        arguments = (Sort.INTEGER, Sort.OUTCOME) if indexed else (Sort.OUTCOME,)
        return self.names.use(expr, Symbol(expr.name, Sort.REAL, arguments))

    def integer(self, expr: Any, inside: Any) -> Term:
        term = self.value(expr)
        if is_integer(term):
            return term
        if not self.unassuming(expr).is_integer:
            raise SympyError(f"in {inside}, {expr} must be an integer: declare it integer=True")
        return make("floor", term)

    def unassuming(self, expr: Any) -> Any:
        """A Sum runs over its whole range, whatever its index is assumed to be."""
        indices = [v for v, symbol in self.bound.items() if symbol.sort == Sort.INTEGER]
        return expr.xreplace({v: sp.Dummy(integer=True) for v in indices if v.is_Symbol})

    def power(self, base: Any, exponent: Any) -> Term:
        if exponent == 1:
            return self.value(base)
        if exponent == sp.S.Half:
            return make("sqrt", self.value(base))
        return self.value(base) ** self.value(exponent)

    def product(self, factors: tuple[Any, ...]) -> Term:
        above, below, negative = [], [], False
        for factor in factors:
            if factor.is_Rational:
                negative ^= factor.p < 0
                above += [number(abs(factor.p))] * (abs(factor.p) != 1)
                below += [number(factor.q)] * (factor.q != 1)
            elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
                below.append(self.power(factor.base, -factor.exp))
            else:
                above.append(self.value(factor))
        term = _product(above) / _product(below) if below else _product(above)
        return -term if negative else term

    def binomial(self, expr: Any) -> Term:
        n, k = (self.integer(arg, expr) for arg in expr.args)
        if is_nonnegative(self.unassuming(expr.args[0]), self.least):
            return make("binomial", n, k)
        reflected = (-ONE) ** k * make("binomial", k - n - 1, k)
        return make("if", make("ge", n, 0), make("binomial", n, k), reflected)

    def piecewise(self, expr: Any) -> Term:
        *pieces, (last, otherwise) = expr.args
        if otherwise is not sp.true:
            raise SympyError(f"{expr} has no value outside its pieces: end it with (value, True)")
        result = self.value(last)
        for value, condition in reversed(pieces):
            result = _choice(self.condition(condition), self.value(value), result)
        return result

    def repeated(self, expr: Any, limits: tuple[Any, ...]) -> Term:
        """A Sum or Product. By Karr's convention, sympy inverts one whose range runs backward."""
        if not limits:
            return self.value(expr.function)
        index, low, high = limits[-1]
        first, last = self.integer(low, expr), self.integer(high, expr)
        inner = self.under(index, Sort.INTEGER)
        body = bind(inner.bound[index], inner.repeated(expr, limits[:-1]), _hint(index))
        op = "sum" if isinstance(expr, sp.Sum) else "prod"
        forward = make(op, make("range", first, last), body)
        if isinstance(high, sp.Max) and len(high.args) == 2 and low - 1 in high.args:
            end = high.args[high.args[0] == low - 1]
            return make(op, make("range", first, self.integer(end, expr)), body)
        ends = self.unassuming(sp.Tuple(low, high))
        if runs_forward(ends[0], ends[1], self.least):
            return forward
        backward = make(op, make("range", last + 1, first - 1), body)
        return make(
            "if", make("ge", last + 1, first), forward, -backward if op == "sum" else 1 / backward
        )

    def inert_value(self, expr: Any) -> Term:
        first, *rest = expr.args
        match expr:
            case inert.Draw():
                index = self.integer(rest[0], expr)
                return self.random(first, indexed=True)(index, self.outcomes[-1]())
            case inert.Outer() if len(self.outcomes) > 1:
                return replace(self, outcomes=self.outcomes[:-1]).value(first)
            case inert.If():
                return _choice(self.condition(first), *map(self.value, rest))
            case inert.Member() if rest:
                return evaluation(len(rest))(*map(self.value, expr.args))
            case inert.Output():
                symbol = Symbol(first.name, Sort.REAL, (Sort.VECTOR,) * len(rest))
                return self.names.use(first, symbol)(*map(self.vector, rest))
            case inert.Growth() if len(rest) == 1:
                size = self.integer(rest[0], expr)
                return make("growth", self.members(first), member_values(1), size)
            case inert.VCDim() if not rest:
                return make("vcdim", self.members(first), member_values(1))
            case inert.Cover():
                member, _, vector = first.args
                if vector.args[1].has(member):
                    raise SympyError(f"in {expr}, the vectors need one length: keep {member} out")
                place = (self.integer(index, expr) for index in rest[1:])
                vectors = self.binder(first, Reader.vector)
                return make(expr.op, *vectors.args, self.value(rest[0]), *place)
            case inert.Binder():
                return self.binder(expr, Reader.condition if expr.op == "some" else Reader.value)
            case inert.Average():
                inner = self.under_outcome()
                outcome = inner.outcomes[-1]
                body = bind(
                    outcome, (inner.condition if expr.op == "P" else inner.value)(first), "ω"
                )
                sources = [*map(inner.vector, rest)]
                for part in (body, *sources):
                    self.names.refuse_averaged_constants(part, expr)
                if not rest:
                    return make(expr.op, body)
                known = bind(outcome, make("tuple", *sources), "ω")
                return make(expr.op, body, known, self.outcomes[-1]())
        raise _unsupported(expr)

    def vector(self, expr: Any) -> Term:
        return self.binder(expr, Reader.value)

    def under(self, variable: Any, sort: Sort) -> Reader:
        fresh = Symbol(f"#{next(self.counter)}", sort)
        labels = [variable, variable.label] if isinstance(variable, sp.Idx) else [variable]
        least = {name: low for name, low in self.least.items() if name != variable.name}
        return replace(self, bound=self.bound | dict.fromkeys(labels, fresh), least=least)

    def under_outcome(self) -> Reader:
        outcome = Symbol(f"#{next(self.counter)}", Sort.OUTCOME)
        return replace(self, outcomes=(*self.outcomes, outcome))

    def binder(self, expr: Any, read: Callable[[Reader, Any], Term]) -> Term:
        variable, over, body = expr.args
        domain = self.finite(over) if expr.op in ("sum", "prod") else self.domain(over)
        if variable.name in self.vectors and not isinstance(variable, sp.Dummy):
            if domain not in (REALS, SPACE):
                raise SympyError(f"{variable} is a vector: bind it bare, for all vectors")
            domain = SPACE
        sort = element_sort(domain)
        keys = set(assumed(variable.name, variable.assumptions0))
        if sort == Sort.INTEGER:
            keys.discard("integer")
        if isinstance(over, inert.Integers | inert.Between):
            low = over.args[0]
            keys -= {key for key in ("positive", "nonnegative") if getattr(low, f"is_{key}")}
        if keys:
            raise SympyError(
                f"the bound {variable} is {min(keys)}, which its range {over} does not say:"
                " use a plain symbol, and put the condition in the range"
            )
        inner = self.under(variable, sort)
        return make(
            expr.op, domain, bind(inner.bound[variable], read(inner, body), _hint(variable))
        )

    def members(self, expr: Any) -> Term:
        if not isinstance(expr, inert.ClassSymbol):
            raise SympyError(f"{expr} is not a class: make one with Class(name)")
        return self.names.use(expr, Symbol(expr.name, Sort.SET))()

    def finite(self, expr: Any) -> Term:
        if not isinstance(expr, inert.FiniteClassSymbol | inert.Integers | inert.Trace):
            raise SympyError(f"{expr} may be infinite: use a range, or Class(name, finite=True)")
        return self.domain(expr)

    def domain(self, expr: Any) -> Term:
        if expr == sp.S.Reals or expr == sp.S.Integers:
            return REALS if expr == sp.S.Reals else INTEGERS
        match expr:
            case inert.Space():
                return SPACE
            case inert.Integers():
                ends = tuple(map(self.value, expr.args))
                if any(map(is_fractional, ends)):
                    raise SympyError(
                        f"{expr} holds only integers, and an end is not one: use an Interval for"
                        " all real numbers, or round the ends with ceiling and floor"
                    )
                return make("range", *ends)
            case inert.Between():
                low, high = expr.args[:2]
                ends = (
                    -INFINITY if low is -sp.oo and expr.brackets[0] == "(" else self.value(low),
                    INFINITY if high is sp.oo and expr.brackets[1] == ")" else self.value(high),
                )
                return Term("interval", ends, expr.brackets)
            case inert.Trace():
                members, *points = expr.args
                values = member_values(len(points))
                return make("trace", self.members(members), values, *map(self.vector, points))
        return self.members(expr)


def _hint(variable: Any) -> str:
    return str(variable.name) if is_usable(variable.name) else "x"


def _decimal(expr: Any) -> Term:
    """A Float is the decimal that it prints as, unless rounding has made it another number."""
    if expr and abs(sp.log(abs(expr))) > _MOST_DIGITS * math.log(10):
        raise SympyError(f"a float has over {_MOST_DIGITS} digits: compare logarithms instead")
    if sp.Float(str(expr), precision=expr._prec) != expr:
        raise SympyError(
            f"the float {float(expr)!r} has been rounded: write it exactly, as in Rational(1, 3)"
        )
    return number(Fraction(str(expr)))


def _product(factors: list[Term]) -> Term:
    return make("mul", *factors) if len(factors) > 1 else factors[0] if factors else ONE


def _choice(condition: Term, yes: Term, no: Term) -> Term:
    if (yes, no) == (ONE, ZERO):
        return make("indicator", condition)
    if (yes, no) == (ONE, number(-1)) and condition.op == "ge" and condition.args[1] == ZERO:
        return make("sign", condition.args[0])
    return make("if", condition, yes, no)


def _unsupported(expr: Any) -> SympyError:
    fix = "rewrite it with the functions of the notation, or as an undefined Function"
    if type(expr).__module__.startswith("sympy.stats"):
        fix = "use Random, P, E and Var from theorems.symbolic"
    elif expr in (sp.oo, -sp.oo):
        fix = (
            "every value and every end of a range must be a finite real number; oo stands only in"
            " Lt(t, oo, evaluate=False) and at the end of an Interval"
        )
    elif expr in (sp.zoo, sp.nan, sp.I):
        fix = "every value must be a finite real number"
    elif isinstance(expr, sp.Integral | sp.Derivative | sp.Limit):
        fix = "evaluate it first, with .doit()"
    return SympyError(f"{expr} ({type(expr).__name__}) is not supported: {fix}")


def from_sympy(expr: Any) -> Term:
    """The term or condition that `expr` stands for. Of its symbols' assumptions, only `integer`
    is part of a term: `statement_from_sympy` keeps them all."""
    refuse_evaluated(expr, "the expression")
    expr = as_sympy(expr)
    if not isinstance(expr, sp.Expr):
        return Reader().whole(expr)
    term = Reader().value(expr)
    if _OUTCOME in term.symbols:
        raise SympyError(f"{expr} is random: put it in a relation, or inside P, E or Var")
    return term
