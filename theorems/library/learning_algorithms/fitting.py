"""An estimator in a role: how it is made and fitted, and what it promises.

An implementation that takes the role's keywords is `mapped`, and must solve the role's problem.
Any other class, instance or pipeline runs as it is, and is held only to what it says of itself,
in scikit-learn's names for parameters and fitted attributes.
"""

import inspect
import math
import traceback
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import product
from typing import Any, NoReturn

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import Pipeline

from theorems.library.contract import Check, short
from theorems.library.experiments import Trial
from theorems.library.learning_algorithms.training import Training, features
from theorems.library.roles import BrokenContract

Points = Sequence[Sequence[float]]
# For each parameter, the values that leave a problem as it is, or None for all of them.
# `steps` stands for those of a pipeline before the last.
Neutral = Mapping[str, Collection[Any] | None]
_HARMLESS = "copy_X max_iter n_jobs random_state tol verbose".split()
# Two squares of 49 points, far apart.
_SQUARE = list(product(range(7), range(10, 17)))
_CLUSTERS = [*_SQUARE, *(point[::-1] for point in _SQUARE)]
EASY_SIZE = len(_CLUSTERS)


class Unchecked(Exception):
    """The estimator gives this case nothing to test, and promised nothing else."""


class Refused(Unchecked):
    """It does not take this sample."""


def repeated(trial: Callable[..., Trial]) -> Callable[..., Iterator[Trial]]:
    """The experiment that makes one trial after another."""

    @wraps(trial)
    def trials(*args: Any, **options: Any) -> Iterator[Trial]:
        while True:
            try:
                yield trial(*args, **options)
            except Unchecked:
                yield Trial(True, {}, informative=False)

    return trials


def finite(check: Check, what: str, values: Any, count: int | None = None) -> list[float]:
    with check.running():
        flat = np.ravel(values).tolist()
    found = [check.real(value, f"has in {what}") for value in flat]
    if not all(map(math.isfinite, found)) or count not in (None, len(found)):
        wanted = "finite numbers" if count is None else f"{count} finite numbers"
        check.broken(f"has {short(found)} for {what}, instead of {wanted}")
    return found


def takes(implementation: Any, *args: Any, **keywords: Any) -> bool:
    try:
        inspect.signature(implementation).bind(*args, **keywords)
    except (TypeError, ValueError):
        return False
    return True


@dataclass
class Fit:
    """`options` are the keywords that the implementation was given."""

    check: Check
    estimator: Any
    options: Mapping[str, Any]
    is_mapped: bool
    has_converged: bool = True
    memory: dict[object, Any] = field(default_factory=dict)

    @property
    def is_pipeline(self) -> bool:
        return isinstance(self.estimator, Pipeline)

    @property
    def model(self) -> Any:
        return self.estimator[-1] if self.is_pipeline else self.estimator

    @cached_property
    def parameters(self) -> dict[str, Any]:
        with suppress(AttributeError):
            return dict(self.model.get_params(deep=False))
        return {}

    def tolerance(self, least: float) -> float:
        own = self.parameters.get("tol")
        return max(least, 2 * own) if isinstance(own, float) else least

    def seen(self, points: Points) -> Any:
        """The points as they reach the last step."""
        with self.check.running():
            rows = np.array(points, dtype=float)
            has_steps = self.is_pipeline and len(self.estimator) > 1
            return self.estimator[:-1].transform(rows) if has_steps else rows

    def output(self, method: str, points: Points) -> list[float]:
        """Of the probabilities, that of the second class."""
        with _running(self.check, may_refuse=not self.is_mapped):
            values = getattr(self.estimator, method)(np.array(points, dtype=float))
            values = np.asarray(values)[:, 1] if method == "predict_proba" else values
            if not (self.is_mapped or np.isfinite(values).all()):
                raise ValueError("its output is not finite")
        return finite(self.check, f"its {method}", values, len(points))

    def scores_at(self, points: Points) -> list[float]:
        """Its decision function, or else its estimate of the mean of a label in {-1, 1}."""
        if hasattr(self.estimator, "decision_function"):
            return self.output("decision_function", points)
        if hasattr(self.estimator, "predict_proba"):
            return [2 * p - 1 for p in self.output("predict_proba", points)]
        return self.output("predict", points)

    def scores(self, inputs: Iterable[int]) -> dict[int, float]:
        distinct = sorted(set(inputs))
        return dict(zip(distinct, self.scores_at([features(x) for x in distinct]), strict=True))

    def has(self, *names: str) -> bool:
        return all(hasattr(self.model, name) for name in names)

    def attributes(self, claim: str, *names: str) -> list[Any]:
        """Those that it takes to check the claim."""
        for name in (name for name in names if not self.has(name)):
            if self.is_mapped:
                self.check.broken(f"has no {name}")
            self.cannot_check(claim, f"it has no {name}")
        return [getattr(self.model, name) for name in names]

    def cannot_check(self, claim: str, why: str) -> NoReturn:
        self.check.note(claim, why)
        raise Unchecked

    def require_mapped(self, claim: str) -> None:
        if not self.is_mapped:
            self.cannot_check(claim, self.why_unmapped)

    @property
    def why_unmapped(self) -> str:
        return f"it is not called as {self.check.role.signature.partition(' ->')[0]}"

    def _difference(self, neutral: Neutral | None) -> str:
        """Why its problem may be another one."""
        if not (self.has_converged or self.is_mapped):
            return "it warned that it did not converge"
        if neutral is None:
            return ""
        if self.is_pipeline and len(self.estimator) > 1 and "steps" not in neutral:
            return "its pipeline changes the inputs"
        known = {**dict.fromkeys([*_HARMLESS, *self.options]), **neutral}
        others = [
            f"{name}={short(value)}"
            for name, value in self.parameters.items()
            if name not in self.options
            and (allowed := known.get(name, ())) is not None
            and not (isinstance(value, str | float | int | None) and value in allowed)
        ]
        return f"it has {', '.join(others[:3])}" if others else ""

    @contextmanager
    def promising(self, claim: str, neutral: Neutral | None = None) -> Iterator[None]:
        """A failure inside is no fault of an estimator whose parameters change the problem."""
        try:
            yield
        except BrokenContract:
            if not (why := self._difference(neutral)):
                raise
            if self.is_mapped:
                _require_learning(self.check, self.options)
            self.check.note(claim, why)


def _is_refusal(error: Exception) -> bool:
    """scikit-learn's own code raises other errors too on a sample without spread."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return isinstance(error, ValueError) or frame.f_globals.get("__name__", "").startswith(
        "sklearn."
    )


@contextmanager
def _running(check: Check, may_refuse: bool) -> Iterator[list[warnings.WarningMessage]]:
    """With numpy's global generator seeded, which an estimator without a seed draws from."""
    state, refusal = np.random.get_state(), None
    np.random.seed(0)
    try:
        with check.running(), warnings.catch_warnings(record=True, action="always") as caught:
            try:
                yield caught
            except Exception as error:
                if not (may_refuse and _is_refusal(error)):
                    raise
                refusal = error
    finally:
        np.random.set_state(state)
    if refusal:
        said = str(refusal).strip().partition("\n")[0]
        check.note("some samples", f"it refused them: {said}")
        raise Refused


def _fitted(
    check: Check,
    options: Mapping[str, Any],
    optional: Mapping[str, Any],
    points: Points,
    targets: Sequence[float],
    may_refuse: bool | None = None,
) -> Fit:
    make = check.implementation
    is_instance = hasattr(make, "fit") and not isinstance(make, type)
    named: Collection[str] = ()
    with suppress(TypeError, ValueError):
        named = inspect.signature(make).parameters
    offered = {**optional, "n": len(targets)}
    given = {**options, **{name: value for name, value in offered.items() if name in named}}
    if is_instance or (not takes(make, **given) and takes(make)):
        given = {}
    # A role with no keywords cannot tell a mapping from an estimator as it is.
    is_mapped = bool(options and given) or check.role.name not in check.using
    with check.running():
        estimator = clone(make, safe=False) if is_instance else make(**given)
    refuses = not is_mapped if may_refuse is None else may_refuse
    with _running(check, refuses) as caught:
        estimator.fit(np.array(points, dtype=float), np.array(targets))
    warned = any(issubclass(each.category, ConvergenceWarning) for each in caught)
    return Fit(check, estimator, given, is_mapped, not warned)


def _require_learning(check: Check, options: Mapping[str, Any]) -> None:
    """Whatever its problem is, a learner is not wrong on both labellings of two far clusters."""
    if (key := ("learns", check.role.name)) in check.memory:
        return
    doing, errors = check.doing, []
    check.doing = lambda: f"{check.role.name}(...).fit(two clusters that lie far apart)"
    for sign in (1, -1):
        labels = np.repeat([sign, -sign], len(_SQUARE))
        kept = {name: value for name, value in options.items() if name != "n"}
        found = _fitted(check, kept, {}, _CLUSTERS, labels.tolist(), may_refuse=False)
        found.is_mapped = True  # so that it refuses nothing
        outputs = [found.scores_at(_CLUSTERS)]
        if hasattr(found.estimator, "predict"):
            outputs.append(found.output("predict", _CLUSTERS))
        errors.append([np.mean(labels * output < 0) for output in outputs])
    if (np.min(errors, axis=0) > 3 / 4).any():
        check.broken("gives each the sign of the other's label")
    check.memory[key], check.doing = True, doing


def fit_points(
    check: Check,
    points: Points,
    targets: Sequence[float],
    options: Mapping[str, Any],
    optional: Mapping[str, Any],
    may_refuse: bool | None = None,
) -> Fit:
    """Raises Refused. The same fit is made once in a run."""
    keywords = ", ".join(f"{name}={value!r}" for name, value in options.items())
    call = f"{check.role.name}({keywords}).fit({points}, {targets})"
    check.doing, _ = lambda: call, check.implementation
    if (key := (call, repr(optional))) not in check.memory:
        try:
            check.memory[key] = _fitted(check, options, optional, points, targets, may_refuse)
        except Refused:
            _require_learning(check, options)
            raise
    found: Fit = check.memory[key]
    found.check = check
    if not found.is_mapped or not options:
        _require_learning(check, options)
    if options and not found.is_mapped:
        check.doing = lambda: call.replace(keywords, "", 1)
    return found


def fit(check: Check, training: Training, may_refuse: bool | None = None) -> Fit:
    sample = training.points, training.labels
    return fit_points(check, *sample, training.options, training.optional, may_refuse)
