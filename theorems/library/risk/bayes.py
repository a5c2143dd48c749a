"""No rule errs less often than the one that picks a likeliest label."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.risk.witnesses import pair
from theorems.library.sources import KADRI, ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import one_input, table, world

bayes_rule = Theorem(
    id="bayes-rule",
    chapter="risk",
    title="The Bayes rule",
    french="Règle de Bayes",
    summary="At each input, the Bayes rule answers a label that is likeliest given that input. "
    "It needs the law, which a learner does not know.",
    source=ROSSI.part("I", "costs"),
    verdict=Verdict.DEFINITION,
    formula=r"g^*(x) \in \operatorname*{argmax}_{y \in \mathcal{Y}} P(Y = y \mid X = x), "
    r"\quad \mathcal{Y} \text{ finite}",
    implemented_by=("bayes_rule", "joint_laws.posteriors"),
    example="""
    >>> from algorithms.joint_laws import posteriors
    >>> tenths = {("grey", "rain"): 3, ("grey", "dry"): 1, ("blue", "rain"): 1, ("blue", "dry"): 5}
    >>> law = {pair: Fraction(count, 10) for pair, count in tenths.items()}
    >>> posteriors(law)["grey"]
    {'rain': Fraction(3, 4), 'dry': Fraction(1, 4)}
    >>> algorithms.bayes_rule(law)
    {'grey': 'rain', 'blue': 'dry'}
    """,
)

bayes_optimality = Theorem(
    """
    theorem bayes-optimality
      integer k
      random X, Y
      function g
      given k >= 1
      given sum(indicator(g(X) == y), y, 1, k) == 1                  # g predicts one of k labels
      define best = sup(P(Y == y given X), y in 1..k)
      show P(g(X) != Y) >= 1 - E[best]
      claim P(g(X) == Y) <= E[sum(indicator(g(X) == y)*indicator(Y == y), y, 1, k)]
         == E[sum(indicator(g(X) == y)*P(Y == y given X), y, 1, k)]
         <= E[sum(indicator(g(X) == y)*best, y, 1, k)]
         == E[best]

    theorem bayes-optimality/attained
      integer k
      random X, Y
      function g
      given k >= 1
      given sum(indicator(g(X) == y), y, 1, k) == 1
      define best = sup(P(Y == y given X), y in 1..k)
      given when g(X) == y: P(Y == y given X) == best for y in 1..k
      show P(g(X) != Y) == 1 - E[best]
      claim indicator(g(X) == Y) == sum(indicator(g(X) == y)*indicator(Y == y), y, 1, k)
         by cases g(X) == Y
      claim P(g(X) == Y) == E[sum(indicator(g(X) == y)*indicator(Y == y), y, 1, k)]
         == E[sum(indicator(g(X) == y)*P(Y == y given X), y, 1, k)]
         == E[sum(indicator(g(X) == y)*best, y, 1, k)]
         == E[best]

    theorem bayes-optimality/binary
      random X, Y
      function g
      given Y == 1 or Y == -1
      define eta = P(Y == 1 given X)
      define excess = P(sign(g(X)) != Y) - E[min(eta, 1 - eta)]
      show excess == E[abs(2*eta - 1)*indicator(sign(g(X)) != sign(2*eta - 1))]
      show excess >= 0
      show P(sign(2*eta - 1) != Y) == E[min(eta, 1 - eta)]
      claim P(sign(g(X)) != Y) == E[if(g(X) >= 0, 1 - eta, eta)]
    """,
    chapter="risk",
    title="The Bayes rule is optimal",
    french="Optimalité de la règle de Bayes",
    summary="No rule is right more often than the one that picks a likeliest label for each "
    "input. With two labels, a rule pays for each disagreement with it by the gap between the two "
    "labels' probabilities.",
    source=ROSSI.part("I", "costs"),
    roles=("multiclass_bayes_rule",),
    extremal=("labels.bayes_rules",),
    variants=(
        Variant(
            "best = sup",
            "best = inf",
            "a good rule does better than the least likely label",
            world(pair({(0, 1): 1}), k=2, g=table({}, 1)),
        ),
        Variant.without(
            "when g(X) == y: P(Y == y given X) == best for y in 1..k",
            "only a rule that picks likeliest labels attains the bound",
            world(pair({(0, 1): 1}), k=2, g=table({}, 2)),
            part="attained",
        ),
        Variant(
            "abs(2*eta - 1)*indicator",
            "indicator",
            "a disagreement costs little where the labels are nearly equally likely",
            one_input(eta="1/4", score=1),
            part="binary",
        ),
    ),
)

bayes_risk_zero = Theorem(
    """
    theorem bayes-risk-zero
      integer k
      random X, Y
      function g
      given k >= 1
      given sum(indicator(g(X) == y), y, 1, k) == 1
      define best = sup(P(Y == y given X), y in 1..k)
      given when g(X) == y: P(Y == y given X) == best for y in 1..k  # g is a Bayes rule
      define Lstar = 1 - E[best]
      show when Lstar == 0: P(g(X) == Y) == 1
      claim P(g(X) != Y) == Lstar                                    by bayes-optimality/attained
      claim P(g(X) == Y) == 1 - Lstar

    theorem bayes-risk-zero/deterministic
      integer k
      random X, Y
      function g
      given k >= 1
      given sum(indicator(g(X) == y), y, 1, k) == 1
      given P(g(X) == Y) == 1
      define best = sup(P(Y == y given X), y in 1..k)
      show E[best] == 1                                              # that is, Lstar is 0
      claim 1 == P(g(X) == Y) <= E[sum(indicator(g(X) == y)*indicator(Y == y), y, 1, k)]
         == E[sum(indicator(g(X) == y)*P(Y == y given X), y, 1, k)]
         <= E[sum(indicator(g(X) == y)*best, y, 1, k)]
         == E[best]
      claim E[best] <= 1
    """,
    chapter="risk",
    title="When the Bayes risk is zero",
    french="Risque de Bayes nul et problèmes déterministes",
    summary="The Bayes risk is 0 exactly when the label is almost surely a function of the input. "
    "The Bayes rule is then such a function.",
    source=KADRI.on("optimality of the Bayes rule"),
    roles=("multiclass_bayes_rule",),
    extremal=("labels.bayes_rules",),
    variants=(
        Variant.without(
            "when g(X) == y: P(Y == y given X) == best for y in 1..k",
            "without noise some rule is always right, but not every rule",
            world(pair({(0, 1): 1}), k=2, g=table({}, 2)),
        ),
        Variant.without(
            "P(g(X) == Y) == 1",
            "an input that comes with two labels makes every rule err",
            world(pair({(0, 1): "1/2", (0, 2): "1/2"}), k=2, g=table({}, 1)),
            part="deterministic",
        ),
    ),
)

bank_example = Theorem(
    """
    theorem bank-example
      # x is 1 for a customer who gave an e-mail address, and y is 1 for an interested one.
      define prior(y) = if(y == 1, 2/5, 3/5)
      define rate(y) = if(y == 1, 4/5, 2/5)
      define likelihood(x, y) = if(x == 1, rate(y), 1 - rate(y))
      define joint(x, y) = prior(y)*likelihood(x, y)
      define marginal(x) = joint(x, 0) + joint(x, 1)
      define posterior(x) = joint(x, 1)/marginal(x)
      define R(a, b) = joint(0, 1 - a) + joint(1, 1 - b)             # of saying a at 0, b at 1
      given u == 0 or u == 1, v == 0 or v == 1
      show R(u, v) >= R(0, 1) == 8/25
      show marginal(1) == 14/25, posterior(1) == 4/7, posterior(0) == 2/11
      show likelihood(1, 1) > likelihood(1, 0), likelihood(0, 1) < likelihood(0, 0)
      show prior(0) > prior(1), R(0, 0) == 2/5
    """,
    chapter="risk",
    title="The bank's mailing",
    french="Exemple de la banque",
    summary="A bank guesses who wants its offer from who gave an e-mail address. The majority "
    "rule errs 40% of the time. The likelihood and Bayes rules both write to those who gave one, "
    "and err 32% of the time.",
    source=KADRI.on("the bank example"),
    implemented_by=("bayes.majority_rule", "bayes.likelihood_rule", "bayes_rule"),
    example="""
    >>> from algorithms.bayes import bayes_rule, likelihood_rule, majority_rule, risk
    >>> from algorithms.joint_laws import joint_law
    >>> fifth = Fraction(1, 5)
    >>> law = joint_law(
    ...     {1: 2 * fifth, 0: 3 * fifth},
    ...     {1: {"email": 4 * fifth, "none": fifth}, 0: {"email": 2 * fifth, "none": 3 * fifth}},
    ... )
    >>> for rule in (majority_rule, likelihood_rule, bayes_rule):
    ...     print(rule(law), risk(law, rule(law)))
    {'email': 0, 'none': 0} 2/5
    {'email': 1, 'none': 0} 8/25
    {'email': 1, 'none': 0} 8/25
    """,
    errata=(
        Erratum(
            "bank-ml-risk",
            printed="the maximum-likelihood rule has the risk 0.4*0.2 + 0.6*0.4 = 0.24",
            correction="that sum is 0.32, which is also the Bayes risk",
            refutation=Variant.stating(
                "show 0.4*0.2 + 0.6*0.4 == 0.24",
                "0.24 counts only the uninterested customers who are written to",
                world(),
            ),
        ),
    ),
    variants=(
        Variant(
            ">= R(0, 1) == 8/25",
            ">= R(0, 0)",
            "the address tells something, so the majority rule can be beaten",
            world(u=0, v=1),
        ),
    ),
)
