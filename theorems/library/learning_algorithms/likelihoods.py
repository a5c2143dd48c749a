"""Training criteria that are likelihoods."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

bernoulli_likelihood = Theorem(
    """
    theorem bernoulli-likelihood/logarithm
      integer n
      given n >= 1
      given 0 < p[i] < 1 for i in 1..n
      define L = prod(p[i]^y[i]*(1 - p[i])^(1 - y[i]), i, 1, n)
      define cost(i) = -y[i]*log(p[i]) - (1 - y[i])*log(1 - p[i])
      claim L == prod(exp(-cost(i)), i, 1, n) == exp(-sum(cost(i), i, 1, n))

    theorem bernoulli-likelihood/order
      given Lf == exp(-Cf), Lg == exp(-Cg)
      show -log(Lg) == Cg
      show when Cg < Cf: Lg > Lf
      show when Lg > Lf: Cg < Cf

    theorem bernoulli-likelihood
      integer n
      given n >= 1
      given y[i] == 0 or y[i] == 1 for i in 1..n
      given 0 < f[i] < 1, 0 < g[i] < 1 for i in 1..n
      define mass(p, t) = p^t*(1 - p)^(1 - t)
      define cost(p, t) = -t*log(p) - (1 - t)*log(1 - p)
      define Lf = prod(mass(f[i], y[i]), i, 1, n)
      define Lg = prod(mass(g[i], y[i]), i, 1, n)
      define Cf = sum(cost(f[i], y[i]), i, 1, n)
      define Cg = sum(cost(g[i], y[i]), i, 1, n)
      show -log(Lg) == Cg                 by bernoulli-likelihood/order
      show when Cg < Cf: Lg > Lf          by bernoulli-likelihood/order
      show when Lg > Lf: Cg < Cf          by bernoulli-likelihood/order
      claim Lf == exp(-Cf)                by bernoulli-likelihood/logarithm
      claim Lg == exp(-Cg)                by bernoulli-likelihood/logarithm
    """,
    chapter="learning-algorithms",
    title="Cross-entropy is a likelihood",
    french="Maximum de vraisemblance en discrimination",
    summary="A model gives each example the probability g of the label 1. Minus the logarithm of "
    "the sample's likelihood is the cross-entropy, so of two models the likelier has the smaller "
    "one, and both criteria have the same optimum in any class.",
    source=ROSSI.part("I", "multilayer perceptrons"),
    implemented_by=("networks.cross_entropy", "mlp.MLPClassifier"),
    roles=("cross_entropy",),
    extremal=("networks.rival_probabilities",),
    variants=(
        Variant(
            "-t*log(p) - (1 - t)*log(1 - p)",
            "-t*log(p)",
            "the examples of label 0 have a cost too",
            world(n=1, y=table({}), f=table({}, "1/2"), g=table({}, "1/2")),
        ),
    ),
)

gaussian_likelihood = Theorem(
    """
    theorem gaussian-likelihood/logarithm
      integer n
      given n >= 1, v > 0
      define density(r) = exp(-r^2/(2*v))/sqrt(2*pi*v)
      define cost(r) = r^2/(2*v) + log(2*pi*v)/2
      define S = sum((y[i] - g[i])^2, i, 1, n)
      claim density(r) == exp(-cost(r)) for r
      claim prod(density(y[i] - g[i]), i, 1, n) == prod(exp(-cost(y[i] - g[i])), i, 1, n)
         == exp(-S/(2*v) - (n/2)*log(2*pi*v))

    theorem gaussian-likelihood
      integer n
      given n >= 1, v > 0
      define density(r) = exp(-r^2/(2*v))/sqrt(2*pi*v)
      define Lf = prod(density(y[i] - f[i]), i, 1, n)
      define Lg = prod(density(y[i] - g[i]), i, 1, n)
      define Sf = sum((y[i] - f[i])^2, i, 1, n)
      define Sg = sum((y[i] - g[i])^2, i, 1, n)
      show -log(Lg) == Sg/(2*v) + (n/2)*log(2*pi*v)
      show when Sg < Sf: Lg > Lf
      show when Lg > Lf: Sg < Sf
      claim Lf == exp(-Sf/(2*v) - (n/2)*log(2*pi*v))  by gaussian-likelihood/logarithm
      claim Lg == exp(-Sg/(2*v) - (n/2)*log(2*pi*v))  by gaussian-likelihood/logarithm
    """,
    chapter="learning-algorithms",
    title="Least squares is a likelihood",
    french="Maximum de vraisemblance pour un bruit gaussien",
    summary="Suppose that each target is the model's value plus independent gaussian noise of "
    "variance v. Of two models, the likelier then has the smaller sum of squared residuals, "
    "whatever v is.",
    source=ROSSI.part("I", "multilayer perceptrons"),
    implemented_by=("least_squares.LeastSquares",),
    variants=(
        Variant(
            "(n/2)*log",
            "(1/2)*log",
            "each example brings its own normalizing constant",
            world(n=2, v=1, y=table({}), f=table({}), g=table({})),
        ),
        Variant(
            "Sg/(2*v)",
            "Sg/v",
            "the exponent of the density has a half",
            world(n=1, v=1, y=table({}, 1), f=table({}), g=table({})),
        ),
    ),
)
