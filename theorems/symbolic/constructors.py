"""Probability, suprema and declarations, for theorems that are written in sympy."""

from collections.abc import Iterable
from typing import Any

import sympy as sp

from theorems.symbolic import declarations, inert
from theorems.symbolic.declarations import Repeated, Together
from theorems.symbolic.errors import SympyError, as_sympy, refuse_evaluated
from theorems.symbolic.writing import head

_INDEX = sp.Dummy("i", dummy_index=999_999, integer=True)


def Random(name: str) -> Any:
    """A real random variable. Once it is declared in a `Sample`, its draws are `X[i]`."""
    return inert.RandomSymbol(name, real=True)


def Class(name: str, finite: bool = False) -> Any:
    """A nonempty class of functions. `Member(f, z)` applies one of them."""
    return (inert.FiniteClassSymbol if finite else inert.ClassSymbol)(name)


def AnySet(name: str) -> Any:
    """Any set of reals."""
    return inert.SetSymbol(name)


def AnyCondition(name: str) -> Any:
    """Any condition on reals. `Holds(A, x)` applies it."""
    return inert.ConditionSymbol(name)


def ClassOf(member: Any, over: Any) -> Any:
    """The class of the functions `member`, a `Lambda`, as a parameter ranges over `over`."""
    body = member.expr
    for point in reversed(member.variables):
        body = inert.Mapping(point, sp.S.Reals, body)
    return inert.Functions(*_binding(over), body)


def Trace(members: Any, *samples: Any) -> Any:
    """The members of a class, told apart only by their values on the samples."""
    return inert.Trace(members, *vectors(samples))


def Card(members: Any) -> Any:
    """The size of a finite class, as a symbol."""
    if not isinstance(members, inert.FiniteClassSymbol):
        raise SympyError(f"{members} is not a finite class: make it with Class(name, finite=True)")
    return inert.size_of(members)


def Sample(variables: Any, size: Any, first: Any = 1) -> Any:
    """`size` draws, numbered from `first`, of a variable or of a tuple drawn together."""
    if first is -sp.oo and size is sp.oo:
        return Repeated(_group(variables), sp.S.Integers)
    return Repeated(_group(variables), inert.Integers(first, as_sympy(size) + first - 1))


def Jointly(*groups: Any) -> Any:
    """Declares variables or samples with any joint law."""
    return declarations.AnyLaw(*map(_group, groups))


def Independent(*groups: Any) -> Any:
    """Declares that variables, tuples and the draws of samples are all independent."""
    return declarations.IndependentLaw(*map(_group, groups))


def Iid(*groups: Any) -> Any:
    """As `Independent`, and all with one law."""
    return declarations.IidLaw(*map(_group, groups))


def Ghost(copy: Any, original: Any) -> Any:
    """Declares a copy of an iid sample, independent of all that is declared before it."""
    return declarations.GhostCopy(_group(copy), _group(original))


def Signs(group: Any) -> Any:
    """Declares fair signs, independent of all that is declared before them."""
    return declarations.FairSigns(_group(group))


def Vectors(*names: Any) -> Any:
    """Declares that these symbols, `IndexedBase`s and `Function`s have vectors for values."""
    return declarations.InSpace(*(sp.Symbol(getattr(name, "name", name)) for name in names))


def Learned(name: str, *sources: Any, at: Any = ()) -> Any:
    """The member that a learner picks. Declare it with `Learner`. `at` gives any indices."""
    return inert.Output(
        sp.Symbol(name), *(at if isinstance(at, tuple) else [at]), *vectors(sources)
    )


def P(event: Any, given: Any = ()) -> Any:
    """A probability, given the values of some variables or samples."""
    refuse_evaluated(event, "the event")
    return inert.Probability(event, *vectors(given))


def E(value: Any, given: Any = ()) -> Any:
    """An expectation, given the values of some variables or samples."""
    return inert.Expectation(value, *vectors(given))


def Var(value: Any, given: Any = ()) -> Any:
    """A variance, given the values of some variables or samples."""
    return inert.Variance(value, *vectors(given))


def Distributed(variable: Any, law: Any) -> Any:
    """The condition that a variable or a draw has a named law, such as `Normal(m, v)`."""
    return head("laws:Distributed")(variable, law)


def Integrable(value: Any) -> Any:
    """The condition that the mean of `abs(value)` is finite."""
    return E(sp.Abs(value, evaluate=False)) < sp.oo


def Indicator(condition: Any) -> Any:
    """1 where `condition` holds, and 0 where it fails."""
    refuse_evaluated(condition, "the condition")
    return inert.If(condition, 1, 0)


def Sign(value: Any) -> Any:
    """The notation's sign, which is 1 at 0."""
    return inert.If(sp.Ge(value, 0, evaluate=False), 1, -1)


def Sup(body: Any, over: Any) -> Any:
    """`over` is `x`, `(x, Interval(a, b))`, `(i, lo, hi)` for an integer i, or `(f, a class)`."""
    return inert.Supremum(*_binding(over, body), body)


def Inf(body: Any, over: Any) -> Any:
    """`over` is as for `Sup`."""
    return inert.Infimum(*_binding(over, body), body)


def ArgMin(body: Any, over: Any) -> Any:
    """The one point at which `body` is least. `over` is as for `Sup`."""
    return inert.Minimizer(*_binding(over, body), body)


def ArgMax(body: Any, over: Any) -> Any:
    """The one point at which `body` is greatest. `over` is as for `Sup`."""
    return inert.Maximizer(*_binding(over, body), body)


def Recurrence(step: Any, last: Any, over: Any, start: Any, index: Any) -> Any:
    """x[index], where x[lo] is `start` and x[t + 1] is `step`, with the symbol `last` for x[t].

    `over` is `(t, lo, hi)`, where hi may be `oo`.
    """
    update = inert.Update(*_binding(over), inert.Update(last, sp.S.Reals, step))
    return inert.Iterate(update, start, index)


def SumOver(body: Any, over: Any) -> Any:
    """A sum over `(f, a finite class)`, or over `(i, lo, hi)`, where an empty range gives 0."""
    return inert.SetSum(*_binding(over), body)


def ForAll(condition: Any, over: Any, *more: Any) -> Any:
    """`over` is as for `Sup`, and so are `more`, whose ranges may depend on those before them."""
    refuse_evaluated(condition, "the condition")
    body = ForAll(condition, *more) if more else condition
    return inert.Every(*_binding(over, body), body)


def Exists(condition: Any, over: Any, *more: Any) -> Any:
    """The arguments are as for `ForAll`."""
    refuse_evaluated(condition, "the condition")
    body = Exists(condition, *more) if more else condition
    return sp.Not(ForAll(sp.Not(body, evaluate=False), over))


def Often(condition: Any, over: Any) -> Any:
    """That it holds for infinitely many values of an integer."""
    refuse_evaluated(condition, "the condition")
    return sp.Not(Eventually(sp.Not(condition, evaluate=False), over))


def Factorial(n: Any) -> Any:
    """The notation's factorial, which has a value only on the natural numbers."""
    return head("integers:Factorial")(as_sympy(n))


def BinomialCoefficient(n: Any, k: Any) -> Any:
    """The notation's `binomial`, which is 0 for k outside 0..n, so for every negative n."""
    return head("integers:Binomial")(as_sympy(n), as_sympy(k))


def Eventually(condition: Any, over: Any, growing: Any = None) -> Any:
    """That it holds once the variable of `over`, or else the function `growing` of it, is large."""
    variable, domain = _binding(over)
    return inert.Eventually(variable, domain, condition, variable if growing is None else growing)


def LimitOver(body: Any, over: Any, growing: Any = None) -> Any:
    """A limit within a set. The other arguments are as for `Eventually`."""
    variable, domain = _binding(over)
    return inert.LimitAlong(variable, domain, body, variable if growing is None else growing)


def ProductOver(body: Any, over: Any) -> Any:
    """`over` is as for `SumOver`. An empty range gives 1."""
    return inert.SetProduct(*_binding(over), body)


def Some(condition: Any, over: Any) -> Any:
    """An element of which the condition holds, as `choose` names one."""
    return inert.Chosen(*_binding(over, condition), condition)


def Where(condition: Any, over: Any) -> Any:
    """The set of the elements of which the condition holds."""
    return inert.Those(*_binding(over, condition), condition)


def ImageOf(body: Any, over: Any) -> Any:
    """The set of the values of `body`."""
    return inert.Image(*_binding(over, body), body)


def Sequence(body: Any, over: Any) -> Any:
    """The values of `body` along (i, lo, hi), as one point. `Entry(point, i)` is one of them."""
    return inert.Listing(*_binding(over), body)


def Covering(body: Any, over: Any, indices: Any, radius: Any) -> Any:
    """The covering number of `body` along `indices`, (i, lo, hi). `over` is as for `Sup`."""
    return inert.CoveringNumber(_vectors_of(body, over, indices), radius)


def Packing(body: Any, over: Any, indices: Any, gap: Any) -> Any:
    """The packing number. The arguments are as for `Covering`."""
    return inert.PackingNumber(_vectors_of(body, over, indices), gap)


def Center(body: Any, over: Any, indices: Any, radius: Any, j: Any, k: Any) -> Any:
    """Coordinate k of the j-th center of a least cover. The rest is as for `Covering`."""
    return inert.CoverCenter(_vectors_of(body, over, indices), radius, j, k)


def _vectors_of(body: Any, over: Any, indices: Any) -> Any:
    index, along = _binding(indices)
    if not isinstance(along, inert.Integers):
        raise SympyError(f"{indices} is not a range of indices: write (i, lo, hi)")
    return head("covers:Vectors")(*_binding(over, body), inert.Vector(index, along, body))


def vectors(sources: Any) -> Iterable[Any]:
    for source in sources if isinstance(sources, list | tuple) else [sources]:
        if isinstance(source, Repeated):
            together, indices = source.args
            yield from (inert.Vector(_INDEX, indices, name[_INDEX]) for name in together.args)
        elif isinstance(source, Together):
            yield from vectors(source.args)
        elif isinstance(source, sp.Expr):
            yield inert.Vector(_INDEX, inert.Integers(1, 1), source)
        elif isinstance(source, head("laws:Distributed")):
            raise SympyError(
                f"{source} is a law: give it to `check`, or as in E(X).doit(given=law)"
            )
        else:
            raise SympyError(
                f"{source} is not a variable or a Sample: for an event B, write P(A & B)/P(B)"
            )


def _group(variables: Any) -> Any:
    if isinstance(variables, Together | Repeated):
        return variables
    names = variables if isinstance(variables, list | tuple) else [variables]
    if not names or not all(isinstance(name, inert.RandomSymbol) for name in names):
        raise SympyError(f"{variables} is not a random variable: make one with Random(name)")
    return Together(*names)


def _is_index(variable: Any, body: Any) -> bool:
    entries = as_sympy(body).atoms(sp.Indexed, inert.Draw)
    indices = (index for entry in entries for index in entry.args[1:])
    return any(index.has(variable) and index.is_polynomial(variable) for index in indices)


def _binding(over: Any, body: Any = None) -> tuple[Any, Any]:
    """With a `body`, the variable could range over an interval too."""
    match over:
        case sp.Symbol():
            return over, sp.S.Integers if over.is_integer else sp.S.Reals
        case (sp.Symbol() as variable, low, high) if not isinstance(high, sp.Set):
            if not (body is None or variable.is_integer or _is_index(variable, body)):
                raise SympyError(
                    f"{over} would run over the integers only: write ({variable}, Interval({low},"
                    f" {high})) for real numbers, or declare {variable} integer=True"
                )
            return variable, inert.Integers(low, high)
        case (sp.Symbol() as variable, sp.Interval() as ends) if ends != sp.S.Reals:
            sides = int(bool(ends.left_open)), int(bool(ends.right_open))
            return variable, inert.Between(ends.start, ends.end, *sides)
        case (sp.Symbol() as variable, sp.Basic() as domain):
            return variable, domain
    raise SympyError(f"{over} binds nothing: write x, (i, lo, hi), (x, Interval(a, b)) or (f, F)")
