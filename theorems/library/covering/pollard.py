"""Pollard's inequality: a cover of the sample's values takes the place of the traces."""

from theorems.evaluation.world import Joint, World
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum, Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin_class, coin_loss_class, family, law, world


def _on_long_samples(id: str) -> Experiment:
    return Experiment(
        "on samples long enough for the bound to be below 1, it is above the exact tail of a class "
        "of two opposite functions",
        "covering.long_tails.trials",
        options={"id": id},
    )


def _first_draw_apart() -> World:
    draws = (Joint((("Z", i),), law({int(i > 1): 1})) for i in range(1, 270))
    return world(*draws, F=family((0, 1)), n=269, eps="0.996", B=1)


conditional_rademacher_tail = Theorem(
    """
    theorem conditional-rademacher-tail/centers
      integer n, N
      signs s[1..n]
      given n >= 1, N >= 1, t > 0, B > 0
      given 0 <= g[j, i] <= B for j in 1..N, i in 1..n
      define C(j) = abs(sum(s[i]*g[j, i], i, 1, n))/n
      show P(sup(C(j), j in 1..N) >= t) <= 2*N*exp(-n*t^2/(2*B^2))
      claim P(C(j) >= t) <= 2*exp(-n*t^2/(2*B^2)) for j in 1..N      by ghost-hoeffding/signs
      claim P(sup(C(j), j in 1..N) >= t) <= sum(P(C(j) >= t), j in 1..N)
         <= 2*N*exp(-n*t^2/(2*B^2))

    theorem conditional-rademacher-tail/fixed-points
      integer n
      class F
      signs s[1..n]
      given n >= 1, eps > 0, B > 0
      given 0 <= f(z[i]) <= B for f in F, i in 1..n
      define R = sup(abs(sum(s[i]*f(z[i]), i, 1, n))/n, f in F)
      define N = covering(f(z[i]), f in F, i in 1..n, eps/8)
      show P(R > eps/4) <= 2*N*exp(-n*eps^2/(128*B^2))
      define c(j, k) = center(f(z[i]), f in F, i in 1..n, eps/8, j, k)
      define g(j, i) = max(0, min(B, c(j, i)))
      define M = sup(abs(sum(s[i]*g(j, i), i, 1, n))/n, j in 1..N)
      claim R <= M + eps/8                                           by cover-discretization
      claim P(R > eps/4) <= P(M >= eps/8)
         <= 2*N*exp(-n*eps^2/(128*B^2))          by conditional-rademacher-tail/centers

    theorem conditional-rademacher-tail
      integer n
      class F
      iid Z[1..n]
      signs s[1..n]
      given n >= 1, eps > 0, B > 0
      given 0 <= f(z) <= B for f in F, z
      define R = sup(abs(sum(s[i]*f(Z[i]), i, 1, n))/n, f in F)
      define N = covering(f(Z[i]), f in F, i in 1..n, eps/8)
      show P(R > eps/4 given Z) <= 2*N*exp(-n*eps^2/(128*B^2))
        by conditional-rademacher-tail/fixed-points
    """,
    chapter="covering",
    title="Random signs against a cover",
    french="Borne conditionnelle sur la moyenne de Rademacher",
    summary="Given the sample, a class correlates with random signs only if a center of its cover "
    "does, and Hoeffding's inequality bounds each of the N centers.",
    source=ROSSI.part("II", "proof of Pollard's inequality"),
    extremal=("long_samples.signed_constants",),
    variants=(
        Variant(
            "(128*B^2)",
            "(8*B^2)",
            "the threshold eps/4 alone costs a factor 16 in the exponent",
            coin_class(1, 1, eps=3, B=1),
        ),
    ),
    gaps=(
        Gap(
            "cover-centers-bounded",
            "The centers may lie anywhere, so Hoeffding's inequality has no range to use. Clipping "
            "them to [0, B] only brings them nearer to the class.",
        ),
    ),
)

pollard_inequality = Theorem(
    """
    theorem pollard-inequality
      integer n
      class F
      iid Z[1..n]
      given n >= 1, eps > 0, B > 0
      given 0 <= f(z) <= B for f in F, z
      define D = sup(abs(sum(f(Z[i]), i, 1, n)/n - E[f(Z[1])]), f in F)
      define N = covering(f(Z[i]), f in F, i in 1..n, eps/8)
      show P(D > eps) <= 8*E[N]*exp(-n*eps^2/(128*B^2))
      signs s[1..n]
      define R = sup(abs(sum(s[i]*f(Z[i]), i, 1, n))/n, f in F)
      claim P(R > eps/4 given Z) <= 2*N*exp(-n*eps^2/(128*B^2)) by conditional-rademacher-tail
      claim when n*eps^2 >= 2*B^2: P(D > eps)
         <= 4*P(R > eps/4)                                              by rademacher-symmetrization
         == 4*E[P(R > eps/4 given Z)]
         <= 8*E[N]*exp(-n*eps^2/(128*B^2))
      claim when n*eps^2 < 2*B^2: P(D > eps) <= 1 <= 8*exp(-n*eps^2/(128*B^2))
         <= 8*E[N]*exp(-n*eps^2/(128*B^2))
    """,
    chapter="covering",
    title="Pollard's inequality",
    french="Inégalité de Pollard",
    summary="The means of a bounded class of real functions converge uniformly, unless its mean "
    "covering number outweighs an exponential in n.",
    source=ROSSI.part("II", "Pollard's theorem"),
    roles=("uniform_deviation",),
    extremal=("long_samples.bounded_classes",),
    experiments=(_on_long_samples("pollard-inequality"),),
    variants=(
        Variant(
            "-n*eps^2/(128*B^2)",
            "-4*n*eps^2/B^2",
            "the exponent cannot beat that of one fair coin",
            coin_class(12, "1/2", eps="0.49", B=1),
        ),
    ),
    errata=(
        Erratum(
            "pollard-needs-iid",
            printed="the bound, for variables that are only independent",
            correction="they must also have one law, as the proof assumes",
            refutation=Variant(
                "iid Z",
                "independent Z",
                "the first draw's mean says nothing of the others'",
                _first_draw_apart,
            ),
        ),
    ),
)

regression_uniform_bound = Theorem(
    """
    theorem regression-uniform-bound
      integer n
      class G
      function c, x, y
      iid Z[1..n]
      define loss(g, z) = c(g(x(z)), y(z))
      given n >= 1, eps > 0, B > 0
      given 0 <= loss(g, z) <= B for g in G, z
      define D = sup(abs(sum(loss(g, Z[i]), i, 1, n)/n - E[loss(g, Z[1])]), g in G)
      define N = covering(loss(g, Z[i]), g in G, i in 1..n, eps/8)
      show P(D > eps) <= 8*E[N]*exp(-n*eps^2/(128*B^2))            by pollard-inequality
    """,
    chapter="covering",
    title="Uniform convergence of bounded losses",
    french="Convergence uniforme en régression",
    summary="An example z has the input x(z) and the target y(z). If the loss is bounded, "
    "Pollard's inequality for the class of losses makes every empirical risk near its risk.",
    source=ROSSI.part("II", "application to regression"),
    extremal=("long_samples.bounded_losses",),
    experiments=(_on_long_samples("regression-uniform-bound"),),
    variants=(
        Variant(
            "-n*eps^2/(128*B^2)",
            "-4*n*eps^2/B^2",
            "the exponent cannot beat that of one fair coin",
            coin_loss_class(12, "1/2", "0.49"),
        ),
    ),
)
