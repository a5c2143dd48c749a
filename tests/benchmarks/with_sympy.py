"""What sympy says of a claim, when asked in each of the ways that a practised user would try."""

import signal
import time
from contextlib import contextmanager
from dataclasses import dataclass

import sympy as sp

from theorems.terms.binding import apply, fresh
from theorems.terms.term import Sort

_OPERATORS = {
    **{"le": sp.Le, "lt": sp.Lt, "eq": sp.Eq, "ne": sp.Ne, "ge": sp.Ge, "gt": sp.Gt},
    **{"and": sp.And, "or": sp.Or, "not": sp.Not, "add": sp.Add, "mul": sp.Mul, "pow": sp.Pow},
    **{"abs": sp.Abs, "max": sp.Max, "min": sp.Min, "ceil": sp.ceiling},
    **{name: getattr(sp, name) for name in "exp log sqrt sin cos sinh cosh tanh".split()},
    **{name: getattr(sp, name) for name in "floor factorial binomial".split()},
    "neg": lambda x: -x,
    "div": lambda x, y: x / y,
    "e": lambda: sp.E,
    "pi": lambda: sp.pi,
    "sign": lambda x: sp.Piecewise((1, x >= 0), (-1, True)),
    "if": lambda condition, yes, no: sp.Piecewise((yes, condition), (no, True)),
    "indicator": lambda condition: sp.Piecewise((1, condition), (0, True)),
}
_REWRITES = (
    lambda gap: gap,
    lambda gap: sp.factor(gap.doit()),
    lambda gap: sp.expand(gap.rewrite(sp.exp) if gap.has(sp.sinh, sp.cosh, sp.tanh) else gap),
    lambda gap: sp.simplify(gap.doit()),
    lambda gap: sp.simplify(gap.replace(sp.log, lambda x: sp.expand_log(sp.log(sp.factor(x))))),
)


class _OutOfTime(BaseException):
    """Not an Exception, which sympy would catch."""


@dataclass(frozen=True)
class _Question:
    """Whether `relation(gap, 0)` holds wherever the hypotheses do."""

    relation: type
    gap: sp.Expr
    hypotheses: tuple

    def domain(self, x):
        """Where the hypotheses that mention only x hold."""
        own = (h.as_set() for h in self.hypotheses if h.free_symbols == {x})
        return sp.Intersection(sp.S.Reals, *own)


def ask_sympy(claim, seconds):
    deadline = time.monotonic() + seconds
    try:
        question = _question(claim.statement.unfolded)
    except (KeyError, TypeError, ValueError):
        return "unknown"
    methods = (_by_assumptions, _by_solveset, _by_minimum, _by_ask)
    for method in methods:
        # A method that hangs must leave time for the others.
        share = (deadline - time.monotonic()) * (1 if method is methods[-1] else 0.6)
        try:
            with _limit(share):
                answer = method(question)
        except (Exception, _OutOfTime):  # sympy gives up with errors of every type
            continue
        if answer is not None:
            return "proved" if answer else "refuted"
    return "unknown"


def _by_assumptions(question):
    """Bounds become assumptions on symbols, by a change of variable where that is needed."""
    signed, moved = {}, {}
    for x in question.gap.free_symbols:
        domain, sort = question.domain(x), {"integer" if x.is_integer else "real": True}
        low, high = domain.inf, domain.sup
        sign = "nonnegative" if low in domain else "positive"
        if low >= 0:
            signed[x] = sp.Dummy(**sort, **{sign if low == 0 else "positive": True})
        if x.is_integer and not low.is_integer:
            continue
        if low.is_finite and high.is_finite and not (x.is_integer or high in domain):
            u = sp.Dummy(**{sign: True})
            moved[x] = (low + high * u) / (1 + u)
        elif low.is_finite:
            moved[x] = low + sp.Dummy(**sort, **{sign: True})
    gaps = dict.fromkeys(question.gap.subs(change) for change in (signed, moved))
    for rewrite in _REWRITES:
        for gap in gaps:
            answer = question.relation(rewrite(gap), 0)
            if answer in (sp.true, sp.false):
                return bool(answer)
    return None


def _by_solveset(question):
    x, domain = _one_variable(question)
    failures = sp.solveset(question.relation(question.gap, 0).negated, x, domain)
    if failures.has(sp.ConditionSet):
        return None
    return (failures & sp.S.Integers if x.is_integer else failures).is_empty


def _by_minimum(question):
    x, domain = _one_variable(question)
    if question.relation not in (sp.Ge, sp.Gt):
        return None
    least = sp.minimum(question.gap, x, domain)
    if question.relation(least, 0) is sp.true:
        return True
    return False if least.is_extended_negative and not x.is_integer else None


def _by_ask(question):
    return sp.ask(question.relation(question.gap, 0), sp.And(*question.hypotheses))


def _one_variable(question):
    (x,) = question.gap.free_symbols.union(*(h.free_symbols for h in question.hypotheses))
    return x, question.domain(x)


def _question(statement):
    conclusion, *others = statement.conclusions
    if others:
        raise ValueError("one relation at a time")
    left, right = map(_expression, conclusion.args)
    if conclusion.op in ("le", "lt"):
        left, right = right, left
    relation = {"le": sp.Ge, "ge": sp.Ge, "lt": sp.Gt, "gt": sp.Gt, "eq": sp.Eq, "ne": sp.Ne}
    hypotheses = sp.And.make_args(sp.And(*map(_expression, statement.hypotheses)))
    return _Question(relation[conclusion.op], left - right, tuple(sp.ordered(hypotheses)))


def _expression(term):
    """Unlike `to_sympy`, this lets sympy evaluate as it builds."""
    match term.op, term.args:
        case "number", _:
            return sp.Rational(term.data)
        case "symbol", ():
            sort = "integer" if term.data.sort == Sort.INTEGER else "real"
            return sp.Symbol(term.data.name, **{sort: True})
        case "sum" | "prod", (domain, body):
            index = fresh("index", Sort.INTEGER, term)()
            limits = tuple(map(_expression, (index, *domain.args)))
            return (sp.Sum if term.op == "sum" else sp.Product)(
                _expression(apply(body, index)), limits
            )
    return _OPERATORS[term.op](*map(_expression, term.args))


@contextmanager
def _limit(seconds):
    def stop(*_):
        raise _OutOfTime

    before = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, max(seconds, 1e-3))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
