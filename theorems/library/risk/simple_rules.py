"""Two rules that use only a part of the law: the priors, or the likelihoods."""

from theorems.library.entry import Theorem
from theorems.library.risk.witnesses import pair
from theorems.library.sources import KADRI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

majority_rule = Theorem(
    """
    theorem majority-rule/maximum
      integer k, m
      function prior
      given 1 <= m <= k
      given prior(y) <= prior(m) for y in 1..k
      show sup(prior(y), y in 1..k) == prior(m)

    theorem majority-rule
      integer k, m
      random X, Y
      function g
      define prior(y) = P(Y == y)
      given 1 <= m <= k, g(X) == m
      given prior(y) <= prior(m) for y in 1..k
      define largest = sup(prior(y), y in 1..k)
      show P(g(X) != Y) == 1 - largest
      show P(g(X) != Y) <= P(Y != y) for y in 1..k
      claim largest == prior(m)                                      by majority-rule/maximum
      claim P(g(X) != Y) == P(Y != m) == 1 - prior(m)
    """,
    chapter="risk",
    title="The majority rule",
    french="Règle majoritaire",
    summary="Always answering the commonest label errs whenever another label comes up. No other "
    "constant answer does better.",
    source=KADRI.on("classification rules"),
    roles=("majority_rule",),
    extremal=("labels.majority_rules",),
    variants=(
        Variant(
            "<= P(Y != y)",
            "<= 1/2",
            "among three labels, the commonest can be wrong most of the time",
            world(pair({(0, y): "1/3" for y in (1, 2, 3)}), k=3, m=1, g=table({}, 1)),
        ),
        Variant.without(
            "prior(y) <= prior(m) for y in 1..k",
            "a rarer label is wrong more often",
            world(pair({(0, 2): 1}), k=2, m=1, g=table({}, 1)),
        ),
    ),
)

likelihood_rule = Theorem(
    """
    theorem likelihood-rule
      integer k, m
      random X, Y
      function g
      define prior(y) = P(Y == y)
      define likelihood(y) = P(X == x given Y == y)
      define posterior(y) = P(Y == y given X == x)
      given 1 <= m <= k, g(x) == m, P(X == x) > 0, prior(m) > 0
      given likelihood(y) <= likelihood(m) for y in 1..k
      given prior(y) == prior(m) for y in 1..k
      show posterior(y) <= posterior(m) for y in 1..k
      claim posterior(y) == likelihood(y)*prior(m)/P(X == x)
         <= likelihood(m)*prior(m)/P(X == x) == posterior(m) for y in 1..k

    theorem likelihood-rule/risk
      integer k
      random X, Y
      function g
      define likelihood(y) = P(Y == y given X)/P(Y == y)             # relative to the law of X
      given k >= 1
      given sum(indicator(g(X) == y), y, 1, k) == 1
      given when g(X) == y: likelihood(y) >= likelihood(z) for y in 1..k, z in 1..k
      given P(Y == y) == 1/k for y in 1..k
      define best = sup(P(Y == y given X), y in 1..k)
      show P(g(X) != Y) == 1 - E[best]                               by bayes-optimality/attained
      claim likelihood(y) == k*P(Y == y given X) for y in 1..k
      claim when g(X) == y: P(Y == y given X) >= P(Y == z given X) for y in 1..k, z in 1..k
      claim when g(X) == y: P(Y == y given X) >= best for y in 1..k
      claim P(Y == y given X) <= best for y in 1..k
    """,
    chapter="risk",
    title="The maximum-likelihood rule",
    french="Règle du maximum de vraisemblance",
    summary="This rule picks the label under which the input is likeliest. If all labels are "
    "equally common it is a Bayes rule; otherwise it can favor a rare label wrongly.",
    source=KADRI.on("classification rules"),
    roles=("likelihood_rule",),
    extremal=("labels.likelihood_rules",),
    variants=(
        Variant.without(
            "prior(y) == prior(m) for y in 1..k",
            "a label that explains the input best may be too rare to be the likeliest",
            world(
                pair({(0, 1): "1/4", (0, 2): "1/2", (1, 2): "1/4"}), k=2, m=1, x=0, g=table({}, 1)
            ),
        ),
    ),
)
