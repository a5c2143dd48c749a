"""The code that tests this chapter's entries."""

from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.risk.witnesses import pair
from theorems.library.worlds import table, world

EVIDENCE = Evidence(
    strategies={
        "majority-rule": ("labels.majority_rules",),
        "likelihood-rule": ("labels.likelihood_rules",),
        "bayes-optimality": ("labels.bayes_rules",),
        "bayes-risk-zero": ("labels.bayes_rules",),
        "gibbs-inequality": ("labels.mass_functions",),
        "mean-iff-probability": ("learned.learned_models",),
    },
    worlds={
        "majority-rule: <= 1/2 for <= P(Y != y)": world(
            pair({(0, y): "1/3" for y in (1, 2, 3)}), k=3, m=1, g=table({}, 1)
        ),
        "majority-rule: without prior(y) <= prior(m) for y in 1..k": world(
            pair({(0, 2): 1}), k=2, m=1, g=table({}, 1)
        ),
        "bank-ml-risk": world(),
        "density-normalization": world(k=2, p=table({}, "1/2"), q=table({}, 1)),
    },
    experiments={
        "consistency": (
            Experiment(
                "the histogram rule has 0 <= E L(g_n) - L* <= sum_x d (1 - d^2/(2 P(x)))^n, "
                "where d = |P(x, 1) - P(x, -1)|",
                "risk.convergence.excess_decays",
            ),
            Experiment(
                "the nearest-neighbor rule meets the same bound",
                "risk.convergence.excess_decays",
                options={"nearest": True},
                teaches="one neighbor copies the noise of its label, however long the sample is",
            ),
        ),
        "probably-approximately-optimal": (
            Experiment(
                "for the histogram rule, P(L(g_n) > L* + eps) < delta at and just after the "
                "first n_0 at which its bound on E L(g_n) - L* is below eps delta",
                "risk.convergence.tail_is_small",
            ),
            Experiment(
                "the n_0 of one law also serves a law with more inputs",
                "risk.convergence.one_size_fits_all",
                teaches="no sample size is enough for every law",
            ),
        ),
    },
)
