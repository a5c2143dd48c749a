"""Losses, risks and the regression function, as terms of a statement."""

from collections.abc import Mapping
from typing import Any

from theorems.evaluation.shapes import is_read
from theorems.library.contract import SMALL_DOMAIN, short
from theorems.library.outputs import Computation, Place, Unsuited
from theorems.library.patterns import as_sum, draws_in, formula, match
from theorems.numbers import Real
from theorems.terms.term import Term

squared_error = formula("u y", "(y - u)^2")
absolute_error = formula("u y", "abs(y - u)")


def insensitive_loss(term: Term) -> Computation | None:
    if not (found := match(term, "max(abs(y - u) - eps, 0)")):
        return None

    def compute(at: Place) -> Real:
        u, y, eps = (at.number(found[name]) for name in ("u", "y", "eps"))
        if eps < 0:
            raise Unsuited
        return at.output(at.check.call(u, y, eps), "the loss")

    return compute


def log_loss_risk(term: Term) -> Computation | None:
    """The sum of -p log q over the outcomes, for two laws on a range."""
    whole = as_sum(term)
    found = whole and match(whole.body, "if(p > 0, -p*log(q), 0)", "-p*log(q)")
    if not (whole and found):
        return None

    def compute(at: Place) -> Real:
        outcomes = at.elements(whole.indices, SMALL_DOMAIN)
        p, q = ({int(x): at.number(found[name], x) for x in outcomes} for name in "pq")
        if not all(sum(law.values()) == 1 and min(law.values()) >= 0 for law in (p, q)):
            raise Unsuited
        return at.output(at.check.call(p, q), "the risk")

    return compute


def _small_law(at: Place, *terms: Term) -> dict[Any, Any]:
    """The joint law of terms that are under an outcome's lambda."""
    law = at.law(lambda outcome: tuple(at.number(term, outcome) for term in terms))
    if len(law) > SMALL_DOMAIN**2 or any(isinstance(x, float) for atom in law for x in atom):
        raise Unsuited
    return law


def risk(term: Term) -> Computation | None:
    """P(g(X) != Y), where any function of one variable may be the prediction."""
    if term.op != "P" or term.args[1:] or (event := term.args[0].args[0]).op != "ne":
        return None
    prediction, label = sorted(event.args, key=is_read)
    inputs = set(draws_in(prediction))
    if len(inputs) != 1 or is_read(prediction) or not is_read(x := inputs.pop()) or x.loose > 1:
        return None

    def compute(at: Place) -> Real:
        rule = dict(iter(pairs := _small_law(at, x, prediction)))
        if len(rule) < len(pairs):  # The prediction depends on more than x.
            raise Unsuited
        return at.output(at.check.call(_small_law(at, x, label), rule), "the risk")

    return compute


def _given_one(term: Term, op: str) -> tuple[Term, Term] | None:
    """The variable and the body of a mean or a probability that is given one variable."""
    if term.op != op or not term.args[1:] or len(sources := term.args[1].args[0].args) != 1:
        return None
    return (sources[0], term.args[0].args[0]) if len(sources[0].args[1].args[0].args) == 1 else None


def _labelled(at: Place, source: Term, label: Term) -> dict[Any, Any]:
    law = at.law(
        lambda outcome: (
            at.plain(at.evaluator.vector(source, (outcome, *at.scope))[0]),
            at.number(label, outcome),
        )
    )
    if len(law) > SMALL_DOMAIN**2:
        raise Unsuited
    return law


def regression_function(term: Term) -> Computation | None:
    """E[Y given X]."""
    if not (found := _given_one(term, "E")):
        return None

    def compute(at: Place) -> Real:
        (x,) = at.evaluator.vector(found[0], (at.scope[term.args[2].data], *at.scope))
        rule = at.check.call(_labelled(at, *found))
        if not isinstance(rule, Mapping):
            at.check.broken(f"returned {short(rule)}, which is not a mapping from x to a number")
        return at.output(rule.get(at.plain(x)), f"the mean of y at x = {x}")

    return compute


def bayes_risk(term: Term) -> Computation | None:
    """E[min(eta, 1 - eta)], where eta is the probability of one of two labels given X."""
    found = match(term.args[0].args[0], "min(eta, 1 - eta)") if term.op == "E" else None
    given = _given_one(found["eta"], "P") if found and not term.args[1:] else None
    if not given or given[1].op != "eq" or term.loose:
        return None
    source, (label, positive) = given[0], sorted(given[1].args, key=is_read, reverse=True)

    def compute(at: Place) -> Real:
        law = _labelled(at, source, label)
        if positive.loose or len({y for _, y in law} - {at.number(positive)}) > 1:
            raise Unsuited
        return at.output(at.check.call(law), "the Bayes risk")

    return compute
