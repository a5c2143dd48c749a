"""Kernels and their Hilbert spaces."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, vectors, world

_SOURCE = ROSSI.part("I", "support vector machines")
_TRIALS = "learning_algorithms.kernel_trials"

psd_kernel = Theorem(
    """
    theorem psd-kernel
      integer n
      vector function Phi
      define K(s, t) = inner(Phi(s), Phi(t))
      show sum(sum(a[i]*a[j]*K(x[i], x[j]), j, 1, n), i, 1, n) >= 0
      show K(s, t) == K(t, s)
      claim sum(sum(a[i]*a[j]*K(x[i], x[j]), j, 1, n), i, 1, n)
         == norm(sum(a[i]*Phi(x[i]), i, 1, n))^2 >= 0
    """,
    chapter="learning-algorithms",
    title="Positive semidefinite kernels",
    french="Noyau symétrique positif",
    summary="A kernel is a symmetric function whose double sum over any finite family is "
    "nonnegative. Every inner product of features is one, since the sum is then a squared norm.",
    source=_SOURCE,
    implemented_by=("kernels.polynomial_kernel", "definiteness.is_positive_semidefinite"),
    variants=(
        Variant(
            "inner(Phi(s), Phi(t))",
            "norm(Phi(s) - Phi(t))^2",
            "symmetry and nonnegative values do not make a kernel",
            world(**vectors(Phi={1: (1,)}), n=2, a=table({1: 1, 2: -1}), x=table({1: 1}), s=0, t=0),
        ),
        Variant(
            "K(s, t) == K(t, s)",
            "K(s, t) >= 0",
            "a kernel can take negative values",
            world(**vectors(Phi={0: (1,), 1: (-1,)}), n=1, a=table({}), x=table({}), s=0, t=1),
        ),
    ),
    experiments=(
        Experiment(
            "the Gram matrices of (1 + <x, x'>)^d pass an exact LDL test",
            f"{_TRIALS}.polynomial_grams",
        ),
        Experiment(
            "so do those of (1 + <x, x'>)^d - 2",
            f"{_TRIALS}.polynomial_grams",
            options={"shift": 2},
            teaches="a difference of kernels need not be a kernel",
        ),
    ),
)

gaussian_kernel = Theorem(
    id="gaussian-kernel",
    chapter="learning-algorithms",
    title="The Gaussian kernel",
    french="Noyau gaussien",
    summary="The Gaussian function of the distance is a kernel, at every width. On distinct points "
    "its Gram matrices are even invertible, though often too nearly singular for floats to tell.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    formula=r"""
        \sum_{i=1}^n \sum_{j=1}^n a_i a_j
        \exp\left(-\frac{\lVert x_i - x_j\rVert^2}{2\sigma^2}\right) \ge 0
        \quad \text{for } \sigma > 0
        """,
    implemented_by=("kernels.gaussian_kernel", "definiteness.gaussian_is_definite"),
    experiments=(
        Experiment(
            "on distinct points, every pivot of an LDL factorization in intervals is positive",
            f"{_TRIALS}.gaussian_grams",
        ),
        Experiment(
            "the same with the cube of the distance",
            f"{_TRIALS}.gaussian_grams",
            options={"power": 3},
            teaches="a bell shape does not make a kernel",
        ),
    ),
)

rkhs = Theorem(
    """
    theorem rkhs/exchange
      integer n, m
      function F
      given n >= 0
      show sum(sum(F(i, j), j, 1, m), i, 1, n) == sum(sum(F(i, j), i, 1, n), j, 1, m)
      claim sum(sum(F(i, j), j, 1, m), i, 1, n) == sum(sum(F(i, j), i, 1, n), j, 1, m)
         by induction n

    theorem rkhs
      integer n, m
      function K
      define g(t) = sum(a[i]*K(x[i], t), i, 1, n)
      define h(t) = sum(b[j]*K(z[j], t), j, 1, m)
      define product = sum(sum(a[i]*b[j]*K(x[i], z[j]), j, 1, m), i, 1, n)
      given K(x[i], z[j]) == K(z[j], x[i]) for i in 1..n, j in 1..m
      given n >= 0
      show product == sum(b[j]*g(z[j]), j, 1, m), product == sum(a[i]*h(x[i]), i, 1, n)
      claim product == sum(sum(a[i]*b[j]*K(x[i], z[j]), i, 1, n), j, 1, m)    by rkhs/exchange
         == sum(b[j]*g(z[j]), j, 1, m)
      claim sum(a[i]*b[j]*K(x[i], z[j]), j, 1, m) == sum(a[i]*b[j]*K(z[j], x[i]), j, 1, m)
         == a[i]*h(x[i]) for i in 1..n
      claim product == sum(a[i]*h(x[i]), i, 1, n)

    theorem rkhs/definite
      integer n
      function K
      define g(t) = sum(a[i]*K(x[i], t), i, 1, n)
      define square = sum(sum(a[i]*a[j]*K(x[i], x[j]), j, 1, n), i, 1, n)
      # K is positive on the family x[1..n], t with the coefficients a[1..n], c.
      given square + 2*c*g(t) + c^2*K(t, t) >= 0 for c
      given square == 0
      show g(t) == 0
      define c0 = -g(t)/(1 + K(t, t)^2)
      claim square + 2*c0*g(t) + c0^2*K(t, t) >= 0

    theorem rkhs/features
      integer n, m
      vector function Phi
      define K(s, t) = inner(Phi(s), Phi(t))
      define g = sum(a[i]*Phi(x[i]), i, 1, n)
      define h = sum(b[j]*Phi(z[j]), j, 1, m)
      show inner(g, h) == sum(sum(a[i]*b[j]*K(x[i], z[j]), j, 1, m), i, 1, n)
      show inner(g, Phi(t)) == sum(a[i]*K(x[i], t), i, 1, n)
    """,
    chapter="learning-algorithms",
    title="The Hilbert space of a kernel",
    french="Espace de Hilbert à noyau reproduisant",
    summary="The product of two expansions depends only on their values, and an expansion of norm "
    "0 vanishes everywhere. So it is an inner product, that of the features if the kernel has "
    "any. The completion of these finite spans is the Hilbert space of the kernel.",
    source=_SOURCE,
    missing="Only finite sums of kernel functions are covered. That their completion is a Hilbert "
    "space of functions is not proved.",
    implemented_by=("rkhs.Expansion",),
    untestable=("rkhs/definite",),
    variants=(
        Variant(
            "K(x[i], z[j]) == K(z[j], x[i])",
            "K(x[i], z[j]) >= K(z[j], x[i])",
            "without symmetry, the product depends on how h is written",
            world(
                n=1,
                m=1,
                a=table({}, 1),
                b=table({}, 1),
                x=table({}),
                z=table({}, 1),
                K=table({(0, 1): 1}),
            ),
        ),
    ),
    experiments=(
        Experiment(
            "an Expansion's inner products and squared norms are within 1e-9 of the exact sums",
            f"{_TRIALS}.inner_products",
        ),
    ),
)

representer = Theorem(
    """
    theorem representer
      integer n
      vector g, k, v
      function c
      define J(v) = sum(c(i, inner(v, k[i])), i, 1, n) + lam*norm(v)^2
      define p = sum(a[j]*k[j], j, 1, n)
      given lam > 0
      given inner(g, k[i]) == inner(p, k[i]) for i in 1..n
      show J(g) == J(p) + lam*norm(g - p)^2
      show when J(g) <= J(p): g == p
      claim inner(g, p) == sum(a[i]*inner(g, k[i]), i, 1, n)
         == sum(a[i]*inner(p, k[i]), i, 1, n) == norm(p)^2
      claim norm(g)^2 == norm(p)^2 + norm(g - p)^2
      claim sum(c(i, inner(g, k[i])), i, 1, n) == sum(c(i, inner(p, k[i])), i, 1, n)
      claim J(g) == J(p) + lam*norm(g - p)^2
    """,
    chapter="learning-algorithms",
    title="The representer theorem",
    french="Théorème du représentant",
    summary="Let k[i] be K(x_i, .), and p the orthogonal projection of g on their span. The two "
    "have the same values on the sample, so whatever the cost c, g only pays a larger penalty. A "
    "minimizer is therefore its own projection.",
    source=_SOURCE,
    missing="The projection p of g on the span is taken as given. That every g has one, and so "
    "that every minimizer lies in the span, is not proved.",
    extremal=("machines.projections",),
    variants=(
        Variant(
            "lam > 0",
            "lam >= 0",
            "without a penalty, a minimizer is free outside the sample",
            world(**vectors(g=(0, 1), k={1: (1, 0)}), n=1, a=table({}), c=table({}), lam=0),
        ),
    ),
    experiments=tuple(
        Experiment(
            f"adding c K(z, .) at a new point z lowers the objective of {learner} by at most 1e-6",
            f"{_TRIALS}.outside_the_span",
            options={"is_ridge": is_ridge},
        )
        for learner, is_ridge in (("the SVM", False), ("kernel ridge", True))
    ),
)
