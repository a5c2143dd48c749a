"""The chapter's statements, judged exactly on what the SVM returns.

No finite world confirms a hypothesis on every vector: the duality gap stands for it.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice, product
from random import Random

from flint import fmpq_mat

from theorems import library, numbers
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Value, World
from theorems.library.bounds import chance
from theorems.library.contract import Check
from theorems.library.experiments import Trial
from theorems.library.learning_algorithms.fitting import finite, fit, repeated
from theorems.library.learning_algorithms.machines import (
    Machine,
    Vector,
    inner,
    length_above,
    machine_of,
    require_small_gap,
    space_of,
)
from theorems.library.learning_algorithms.training import Example, Training, some_sample
from theorems.library.svm_consistency.solutions import (
    FiniteLaw,
    bayes_label,
    frequencies,
    learner_of,
    located,
    of_law,
)
from theorems.library.variants import Variant
from theorems.library.worlds import pair, table, vectors, world
from theorems.terms.statement import Statement

_KERNELS = ("linear", "gaussian")
_SQUARE = (0, 1, 3, 4)
# These runs fit the SVM on every sample of a law, so they stop after a few laws.
_LAWS = 4


@cache
def _statement(block: str, *edits: tuple[str, str]) -> Statement:
    entry = library.get(block)
    statement, text = entry.main.statement, entry.texts[block]
    for old, new in edits:
        edited = Variant(old, new, "").of(block, {block: text})
        statement, text = edited.statement, edited.text
    return statement


def _trial(statement: Statement, case: World, /, **shown: object) -> Trial:
    """A case is built to meet the hypotheses, so one that leaves them fails too."""
    judged = judge(statement, case)
    holds = judged.status in (Status.HOLDS, Status.AGREES)
    return Trial(holds, {**shown, "status": judged.status}, judged.informative)


def _training(lam: Fraction, kernel: str, sample: list[Example]) -> Training:
    options = {"lam": float(lam), "kernel": kernel}
    return Training(
        {}, role="svm", options=options, sample=tuple(sample), optional={"offset": False}
    )


def _law(random: Random, atoms: int) -> FiniteLaw:
    chosen = random.sample(list(product(_SQUARE, (-1, 1))), atoms)
    return frequencies([atom for atom in chosen for _ in range(random.randint(1, 6))])


def _values(machine: Machine) -> dict[str, Value]:
    space = vectors(Phi=machine.space, g=machine.g)
    return {**space, "lam": machine.lam, "gap": machine.gap}


@repeated
def sample_norms(random: Random, check: Check, edit: tuple[str, str] | None = None) -> Trial:
    edits = [("Jn(g) <= Jn(v) + gap for v", ""), *([edit] if edit else [])]
    lam, sample = Fraction(1, 2 ** random.randint(0, 6)), some_sample(random.choice, range(2, 7))
    training = _training(lam, random.choice(_KERNELS), sample)
    if random.randrange(4) == 0:
        # Two orthogonal examples, as far from 0 as attains the bound.
        far = random.randint(1, 2)
        training = _training(Fraction(far**2, 4), "linear", [(far, 1), (3 * far, -1)])
    machine = machine_of(fit(check, training), training, inputs=()).without_offset()
    x, y = (table(dict(enumerate(column, 1))) for column in zip(*training.sample, strict=True))
    case = world(**_values(machine), x=x, y=y, n=len(training.sample))
    statement = _statement("svm-norm-bound/approximate", *edits)
    return _trial(statement, case, fit=training, gap=float(machine.gap))


def _population(check: Check, law: FiniteLaw, lam: Fraction, kernel: str) -> Machine:
    found = check.call(located(law), float(lam), kernel)
    with check.running():
        given = found.g.coefficients
    coefficients = finite(check, "g.coefficients", given, len(law))
    machine = of_law(space_of(kernel, _SQUARE), law, lam, coefficients)
    require_small_gap(check, machine.gap)
    return machine


@repeated
def population_norms(random: Random, check: Check) -> Trial:
    statement = _statement("svm-norm-bound/population", ("J(g) <= J(v) + gap for v", ""))
    law, lam = _law(random, random.randint(1, 5)), Fraction(1, 2 ** random.randint(0, 6))
    machine = _population(check, law, lam, kernel := random.choice(_KERNELS))
    return _trial(statement, world(pair(law), **_values(machine)), kernel=kernel, law=law, lam=lam)


@repeated
def vanishing_penalties(random: Random, check: Check) -> Trial:
    law, lam = _law(random, random.randint(2, 8)), Fraction(1, 4 ** random.randint(1, 6))
    machine = _population(check, law, lam, "gaussian")
    rows = fmpq_mat([list(map(numbers.rational, machine.space[x])) for x in _SQUARE])
    interpolant = rows.solve(fmpq_mat([[bayes_label(law, x)] for x in _SQUARE]))
    u = vectors(u=list(map(numbers.fraction, interpolant.entries())))
    case = world(pair(law), **_values(machine), **u)
    return _trial(_statement("regularization-vanishes/interpolant"), case, law=law, lam=lam)


def _two_inputs(p: Fraction) -> dict[Example, Fraction]:
    return {(0, 1): 1 - p, (1, -1): p}


@repeated
def _deviation(random: Random, check: Check) -> Trial:
    law, n = _two_inputs(Fraction(1, random.randint(8, 20))), random.choice((24, 36))
    training = _training(Fraction(1, 2), "gaussian", [])
    learner = learner_of(check, training, law, n, t=Fraction(1))
    eps = Fraction(random.randint(130, 138), 100)
    centers: list[Vector] = []
    for scores in map(learner.scores, learner.outputs.values()):
        if all(max(abs(a - b) for a, b in zip(scores, c, strict=True)) > eps / 3 for c in centers):
            centers.append(scores)
    c = table({(j, x): s for j, row in enumerate(centers, 1) for x, s in enumerate(row)})
    # The norm's bound is attained, so the ball must allow for the solver's gap.
    lam = min(learner.lam, *(1 / (2 * length_above(g) ** 2) for g in learner.outputs.values()))
    kappa = length_above(max(learner.space.values(), key=lambda feature: inner(feature, feature)))
    case = learner.world(c=c, N=len(centers), eps=eps, kappa=kappa, lam=lam)
    return _trial(_statement("svm-deviation/ball"), case, law=law, n=n, eps=eps)


def deviations(random: Random, check: Check) -> Iterator[Trial]:
    """Only a sample of the rare example deviates enough to bring the bound below 1."""
    return islice(_deviation(random, check), _LAWS)


@repeated
def _missed_bayes_risk(random: Random, check: Check, lam: Fraction) -> Trial:
    n, p = 64, Fraction(random.choice((43, 45, 50, 55, 57)), 100)
    training = _training(lam, "gaussian", list(_two_inputs(p)))
    fit(check, training).require_mapped("that it reaches the Bayes risk")
    learner = learner_of(check, training, _two_inputs(p), n)
    scores = {sample.count((1, -1)): learner.scores(g) for sample, g in learner.outputs.items()}
    miss = chance([k for k, (first, second) in scores.items() if first < 0 or second >= 0], n, p)
    return Trial(miss < Fraction(1, 10), {"law": _two_inputs(p), "missed": float(miss)})


def missed_bayes_risks(random: Random, check: Check, lam: float = 1 / 8) -> Iterator[Trial]:
    """The labels have no noise, so the Bayes risk is missed when either sign is wrong."""
    return islice(_missed_bayes_risk(random, check, Fraction(lam)), _LAWS)
