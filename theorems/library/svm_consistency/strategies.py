"""Balls of a kernel's space, their covers, and the SVM of a single input."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from hypothesis import strategies as st

from algorithms import conditional_risk, hinge_loss
from theorems.evaluation.world import Joint, Rule, Sample, World
from theorems.library import scales
from theorems.library.learning_algorithms.strategies import chooser
from theorems.library.learning_algorithms.training import some_sample, training_of
from theorems.library.svm_consistency.witnesses import constant_scores, exact_machine, scores_world
from theorems.library.worlds import coin, constant_learner, family, law, pair, table, vectors, world

_small = st.integers(-3, 3)


def _centers(low: int, high: int, radius: Fraction) -> list[Fraction]:
    """A least cover of an interval."""
    return [low + (2 * j + 1) * radius for j in range(ceil((high - low) / (2 * radius)))]


@st.composite
def invertible_grams(draw: st.DrawFn) -> World:
    """The features (1, 0) and (a, b), with the inverse of their Gram matrix."""
    a, b = Fraction(draw(_small)), Fraction(draw(st.integers(1, 3)))
    adjugate = {(1, 1): a * a + b * b, (1, 2): -a, (2, 1): -a, (2, 2): Fraction(1)}
    inverse = table({at: entry / b**2 for at, entry in adjugate.items()})
    y = table({1: draw(_small), 2: draw(_small)})
    return world(**vectors(Phi={1: (1, 0), 2: (a, b)}), n=2, x=table({1: 1, 2: 2}), y=y, M=inverse)


@st.composite
def aligned_features(draw: st.DrawFn) -> World:
    """A vector parallel to the only feature, whose norm or squared norm is kappa."""
    size = draw(scales.widths)
    kappa = draw(st.sampled_from([size, size**2]))
    return world(**vectors(g=(draw(scales.widths),), Phi={0: (size,)}), kappa=kappa)


@st.composite
def aligned_scores(draw: st.DrawFn) -> World:
    """A score parallel to the features is at an end of its range."""
    r, kappa = draw(scales.widths), draw(scales.widths)
    y = draw(st.sampled_from([-1, 1]))
    return world(**vectors(g=(r,), Phi={0: (kappa,)}), x=0, y=y, r=r, kappa=kappa)


@st.composite
def covered_coins(draw: st.DrawFn) -> World:
    """Multiples of one rare event."""
    n, p = draw(st.integers(1, 40)), draw(scales.rare_probabilities)
    eps = (1 - p) * draw(scales.among("1 1 9/10 3/4"))
    members = family(*((0, Fraction(k, 4)) for k in range(5)))
    centers = _centers(0, 1, eps / 3)
    c = table({(j, 1): center for j, center in enumerate(centers, 1)})
    return world(Sample(("Z",), coin(p)), F=members, c=c, N=len(centers), n=n, a=0, b=1, eps=eps)


@st.composite
def covered_balls(draw: st.DrawFn) -> World:
    """A rare label moves the empirical risk across nearly the whole range of the loss."""
    n, p = draw(st.integers(1, 40)), draw(scales.rare_probabilities)
    eps = 2 * (1 - p) * draw(scales.among("1 1 9/10 3/4"))
    scores = [Fraction(k, 2) for k in range(-2, 3)]
    return constant_scores(scores, _centers(-1, 1, eps / 3), p, n=n, eps=eps, r=1)


@st.composite
def covered_machines(draw: st.DrawFn) -> World:
    """At lam = 1/2 the SVM attains the bound on its norm. At times lam is overstated."""
    n, p = draw(st.integers(8, 24)), draw(scales.rare_probabilities)
    eps = 2 * (1 - p) * draw(scales.among("1 1 9/10"))
    centers = _centers(-1, 1, eps / 3)
    c = table({(j, 0): center for j, center in enumerate(centers, 1)})
    case = exact_machine(n, p, scales.HALF, c=c, N=len(centers), eps=eps, kappa=1)
    return replace(case, values={**case.values, "lam": draw(scales.among("1/2 1/2 1/2 1/2 16"))})


@st.composite
def rival_machines(draw: st.DrawFn) -> World:
    """The SVM and the population SVM of noisy labels. At times one of them is replaced."""
    n, noise = draw(st.integers(1, 9)), draw(scales.among("1/10 1/8 1/20 1/100"))
    eps = (1 - 2 * noise) * draw(scales.among("99/100 9/10 3/4"))
    u = vectors(u=(draw(scales.among("1 1 1 1 1 -1")),))
    lam = draw(scales.among("1/8 1/16 1/100"))
    case = exact_machine(n, 1 - noise, lam, **u, gap=0, eps=eps, d=eps, Astar=2 * noise)
    if draw(scales.among("1 1 1 1 1 0")):
        return case
    return replace(case, values={**case.values, "h": constant_learner(0)})


@st.composite
def interpolants(draw: st.DrawFn) -> World:
    """One input, whose Bayes label is u, and a score g with the least gap that it allows."""
    p, lam = draw(scales.probabilities), draw(scales.among("1/4 1/16 1/100 1"))
    g, u = Fraction(draw(st.integers(-8, 8)), 4), Fraction(1 if 2 * p >= 1 else -1)
    at_g, at_u = (Fraction(conditional_risk(hinge_loss, v, p)) + lam * v * v for v in (g, u))
    scores = vectors(g=(g,), u=(u,), Phi={0: (1,)})
    return world(pair({(0, 1): p, (0, -1): 1 - p}), **scores, lam=lam, gap=at_g - at_u)


@st.composite
def svm_balls(draw: st.DrawFn) -> World:
    """The role `svm` fills in g, its kernel's features and the radius of its ball."""
    choose = chooser(draw)
    training = training_of("svm", choose, some_sample(choose, range(2, 6)), view="ball")
    x, y = choose(training.sample)
    return training.pending(world(**vectors(g=(0,), Phi={0: (0,)}), x=x, y=y, r=1, kappa=1))


@st.composite
def svm_learners(draw: st.DrawFn) -> World:
    """The role `svm` is fitted on each sample of n draws from an urn, and becomes the learner."""
    # A short sample of noisy labels sometimes points the wrong way.
    urn = [(1, -1), *[(1, 1)] * draw(st.sampled_from([9, 14]))]
    urn += [(3, -1)] * draw(st.sampled_from([0, 0, 2]))
    n = draw(st.integers(2, 3))
    optional = {"offset": False}
    training = training_of("svm", chooser(draw), urn, optional=optional, view="learner")
    rival = vectors(u=(1,))
    unfitted = exact_machine(n, 1, Fraction(1, 8), **rival, gap=0, eps=1, d=1, Astar=0)
    return training.pending(unfitted)


@st.composite
def near_centers(draw: st.DrawFn) -> World:
    """The center is 0. The score is delta at the usual input, and -delta at a rare one."""
    p, delta = draw(scales.rare_probabilities), draw(scales.among("1/2 1 1/8"))
    examples = Sample(("X", "Y"), law({(0, 1): 1 - p, (1, 1): p}))
    tables = {"S": table({0: 1, 1: 1}), "g": table({0: delta, 1: -delta}), "c": table({})}
    return world(examples, n=draw(st.integers(1, 3)), N=1, k=1, B=1, delta=delta, **tables)


@st.composite
def wrong_signs(draw: st.DrawFn) -> World:
    """The score 1 is best. The learner takes a negative one always, or once it sees a label -1."""
    p, lam = draw(scales.among("99/100 49/50 199/200 3/4 1")), Fraction(1, 1000)
    wrong, d, gap = Fraction(-1, 100 if p > 0.9 else 1), Fraction(3, 2), Fraction(0)
    h = Rule(lambda sources: int(-1 in sources[1]), "wrong once a label is -1")
    if p == 1:
        h, d, gap = constant_learner(1), 10 * lam, 1 - wrong
    n, numbers = draw(st.integers(1, 2)), {"lam": lam, "gap": gap, "d": d, "eps": d / 3}
    least = 2 * (1 - p) + lam - d / 3
    return scores_world((1, wrong), p, h=h, n=n, Astar=least, **numbers, **vectors(u=(1,)))


@st.composite
def memorizers(draw: st.DrawFn) -> World:
    """Two inputs have the label 1. From one example, the learner gets the other input wrong."""
    space = vectors(Phi={0: (1, 0), 1: (0, 1)}, w={0: (1, -1), 1: (-1, 1)}, u=(1, 1))
    h = Rule(lambda sources: int(sources[0][0]), "the member that is right at X[1]")
    p, eps = draw(scales.among("1/100 1/50 1/20")), draw(scales.among("2/5 1/2 9/10"))
    examples = Sample(("X", "Y"), law({(0, 1): 1 - p, (1, 1): p}))
    return world(
        examples, F=family((1, -1), (-1, 1)), h=h, n=1, lam="1/100", gap=0, eps=eps, **space
    )


@st.composite
def near_thresholds(draw: st.DrawFn) -> World:
    """D is as large as M allows, and M is at its threshold or just below."""
    eps, p = draw(scales.widths), draw(scales.probabilities)
    low = eps / 3 * draw(scales.among("9/10 99/100 0"))
    atoms = law({(low + 2 * eps / 3, low): 1 - p, (eps, eps / 3): p})
    return world(Joint((("D", None), ("M", None)), atoms), eps=eps, p=p)


@st.composite
def short_segments(draw: st.DrawFn) -> World:
    """A ball of one dimension, seen at one input. It needs one center or two, and e^H > 2."""
    r, delta = draw(scales.among("1 2")), draw(scales.among("1 1/2"))
    sizes = {"r": r, "eps": r * delta, "delta": delta, "H": Fraction(7, 10)}
    return world(**vectors(Phi={0: (1,)}), S=table({0: 1}), **sizes)


@st.composite
def single_centers(draw: st.DrawFn) -> World:
    """The score 0 covers the unit ball of one dimension, and one label may be rare."""
    p = draw(scales.among("1/100 1/20 1/2"))
    labels = Sample(("X", "Y"), law({(0, 1): p, (0, -1): 1 - p}))
    line = vectors(Phi={0: (1,)}, b={1: (0,)})
    return world(labels, **line, S=table({0: 1}), n=1, N=1, r=1, R=1, kappa=1, delta=1)
