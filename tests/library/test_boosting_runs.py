import pytest
from hypothesis import find, settings

from algorithms import AdaBoost
from theorems import library
from theorems.evaluation.judgement import Status, judge
from theorems.library.learning_algorithms.strategies import adaboost_rounds
from theorems.library.properties import run_properties
from theorems.library.usage import Usage, prepared

ENTRY = library.get("adaboost-exp-loss/rational")


class HalvedSteps(AdaBoost):
    def fit(self, X, y):
        super().fit(X, y)
        self.steps_ = self.steps_ / 2
        return self


def test_the_bound_is_judged_on_the_rounds_that_the_estimator_ran():
    waiting = find(
        adaboost_rounds(),
        lambda world: world.values["fit"].options["rounds"] == 3 and world.values["n"] == 3,
        settings=settings(phases=["generate"], max_examples=2000),
    )
    training = waiting.values["fit"]
    model = AdaBoost(3).fit(training.points, training.labels)
    world = prepared(ENTRY, ENTRY.main, waiting, Usage({}))
    errors = [float(error) for error in world.values["r"].entries.values()]
    assert len(errors) == 3 and errors == pytest.approx(model.errors_)
    assert judge(ENTRY.main.statement, world).status == Status.HOLDS


def test_a_wrong_step_breaks_the_contract():
    failure = run_properties(ENTRY, examples=30, using={"adaboost": HalvedSteps}).failure
    assert (failure.kind, failure.role) == ("contract", "adaboost")
