"""For an entry whose formula is an estimator's definition: that the fitted one meets it."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from theorems.library.contract import Check
from theorems.library.experiments import Trial
from theorems.library.learning_algorithms.fitting import repeated
from theorems.library.learning_algorithms.promises import PROMISES, SIZES
from theorems.library.learning_algorithms.training import some_sample, training_of
from theorems.library.learning_algorithms.views import fitted


@repeated
def _fit(random: Random, check: Check) -> Trial:
    """A promise that is not kept ends the experiment, as a broken contract."""
    optional = {"metric": random.choice(list(SIZES))} if check.role.name.startswith("knn") else {}
    sample = some_sample(random.choice, range(5, 11))
    training = training_of(check.role.name, random.choice, sample, optional=optional)
    PROMISES[check.role.name](fitted(check, training), training)
    return Trial(True, {"fit": training})


def meets_formula(random: Random, check: Check, most: int | None = None) -> Iterator[Trial]:
    return islice(_fit(random, check), most)
