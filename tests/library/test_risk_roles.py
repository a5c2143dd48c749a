"""The contracts of the chapter on risk reject plausible bugs, and accept other honest answers."""

import math
from dataclasses import replace

import pytest

from algorithms.risks import bayes, densities
from theorems import library
from theorems.library import ROLES
from theorems.library.properties import run_properties


def failure(id, role, implementation, examples=100):
    entry = replace(library.get(id), variants=())
    return run_properties(entry, examples=examples, using={role: implementation}).failure


def with_ties_downward(rule):
    def mirrored(law):
        return {x: -y for x, y in rule({(x, -y): p for (x, y), p in law.items()}).items()}

    return mirrored


def undivided_means(law):
    return {at: sum(y * p for (x, y), p in law.items() if x == at) for at, _ in law}


BUGS = [
    ("regression-losses", "squared_error", lambda u, y: (u - y) ** 2 / 2),
    ("regression-losses", "absolute_error", lambda u, y: y - u),
    ("regression-losses", "insensitive_loss", lambda u, y, eps: abs(u - y) * (abs(u - y) > eps)),
    ("zero-one-risk", "risk", lambda law, g: sum(g[x] != y for x, y in law) / len(law)),
    ("majority-rule", "majority_rule", lambda law: {x: max(law, key=law.get)[1] for x, _ in law}),
    ("likelihood-rule", "likelihood_rule", bayes.bayes_rule),
    ("bayes-optimality", "multiclass_bayes_rule", bayes.likelihood_rule),
    ("regression-function", "regression_function", undivided_means),
    ("gibbs-inequality", "log_loss_risk", lambda p, q: densities.log_loss_risk(p, p)),
]
HONEST = [
    ("majority-rule", "majority_rule", with_ties_downward(bayes.majority_rule)),
    ("likelihood-rule", "likelihood_rule", with_ties_downward(bayes.likelihood_rule)),
    ("bayes-risk-zero", "multiclass_bayes_rule", with_ties_downward(bayes.bayes_rule)),
]


def test_every_role_of_the_chapter_has_a_planted_bug():
    assert {role for _, role, _ in BUGS} | {"bayes_rule"} == {
        r for r in ROLES if ROLES[r].chapter == "risk"
    }


@pytest.mark.parametrize(("id", "role", "bug"), BUGS, ids=[role for _, role, _ in BUGS])
def test_a_planted_bug_breaks_its_contract(id, role, bug):
    found = failure(id, role, bug)
    assert (found.kind, found.role) == ("contract", role)
    assert found.message.startswith(f"{role}(") and " raised " not in found.message


@pytest.mark.parametrize(("id", "role"), [bug[:2] for bug in BUGS])
@pytest.mark.parametrize("result", [None, math.nan, {}])
def test_a_meaningless_result_breaks_the_contract(id, role, result):
    found = failure(id, role, lambda *args: result)
    assert (found.kind, found.role) == ("contract", role)


@pytest.mark.parametrize(("id", "role", "honest"), HONEST, ids=[role for _, role, _ in HONEST])
def test_ties_may_go_either_way(id, role, honest):
    assert failure(id, role, honest, examples=30) is None
