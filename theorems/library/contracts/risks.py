"""Regression losses, risks and the regression function equal the statements' own terms."""

import math
from collections.abc import Mapping
from fractions import Fraction

from theorems.evaluation.world import Table
from theorems.library.contracts.audition import ROUNDING, SMALL_DOMAIN, Audition, short
from theorems.library.contracts.observation import looked_up, plain, unwrapped


def regression_loss(audition: Audition) -> None:
    """It equals the statement's `loss`, at the predictions s and t."""
    has_eps = audition.role.part == "insensitive"
    if has_eps and audition.number("eps") < 0:
        return
    others = {name: audition.number(name) for name in ("y", "eps")[: 1 + has_eps]}
    for prediction in map(audition.number, "st"):
        expected = audition.value(audition.term("loss", prediction), **others)
        arguments = [prediction, *others.values()]
        scale = float(max(map(abs, arguments)))
        audition.expect(audition.call(*map(plain, arguments)), expected, "the loss", scale)


def risk(audition: Audition) -> None:
    """It equals the statement's probability of `error`."""
    if law := audition.small_law("X", "Y"):
        rule = {plain(x): plain(looked_up(audition.given("g", Table), x)) for x, _ in law}
        result = audition.call({unwrapped(atom): weight for atom, weight in law.items()}, rule)
        audition.expect(result, audition.value(audition.term("error")), "P(g(X) != Y)")


def regression_function(audition: Audition) -> None:
    """As g, it is at no `distance` from eta."""
    if "distance" not in audition.definitions or not (law := audition.small_law("X", "Y")):
        return
    rule = audition.call({unwrapped(atom): weight for atom, weight in law.items()})
    if not isinstance(rule, Mapping):
        audition.broken(f"returned {short(rule)}, which is not a mapping from x to a number")
    means = {x: audition.real(rule.get(x), f"maps {x} to") for x, _ in law}
    if not all(map(math.isfinite, means.values())):
        audition.broken(f"returned {short(rule)}, with an infinite mean")
    g = Table({(x,): Fraction(value) for x, value in means.items()})
    distance = math.sqrt(audition.value(audition.term("distance"), g=g))
    if distance > ROUNDING * max(1.0, *(abs(float(y)) for _, y in law)):
        audition.broken(f"returned {short(rule)}, at the distance {distance:.6g} from E[Y given X]")


def log_loss_risk(audition: Audition) -> None:
    """It equals the statement's Rq."""
    if "Rq" not in audition.definitions or not 1 <= (k := audition.number("k")) <= SMALL_DOMAIN:
        return
    p, q = (
        {x: looked_up(audition.given(name, Table), Fraction(x)) for x in range(1, int(k) + 1)}
        for name in "pq"
    )
    are_laws = all(sum(law.values()) == 1 and min(law.values()) >= 0 for law in (p, q))
    if are_laws and all(q[x] for x in p if p[x]):
        audition.expect(audition.call(p, q), audition.value(audition.term("Rq")), "R(q)")
