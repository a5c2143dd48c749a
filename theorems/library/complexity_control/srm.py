"""Structural risk minimization, and how far its penalized risk can fall below its risk.

The notation has no sequence of classes, so a member f of F holds one loss f(j, .) from each.
`lead` never compares a penalized risk with itself, which exact evaluation could not decide.
"""

from theorems.checking.verdicts import Verdict
from theorems.library.complexity_control.witnesses import two_classes
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum, Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import world

UPPER_TAILS = Experiment(
    "on 120 examples, the exact tail of what StructuralRiskMinimization returns among histograms "
    "is below the bound of srm-upper-tail",
    "complexity_control.selector_tails.srm_upper_tails",
)

srm = Theorem(
    id="srm",
    chapter="complexity-control",
    title="Structural risk minimization",
    french="Minimisation du risque structurel",
    summary="Minimize the empirical risk in each class, add a penalty for the class's dimension, "
    "and keep the least total. Unlike a sieve, this lets the examples choose the class.",
    source=ROSSI.part("III", "structural risk minimization"),
    verdict=Verdict.DEFINITION,
    formula=r"""\begin{aligned}
    g_{n,j} &\in \operatorname{argmin}_{g \in G^{(j)}} L_n(g), \qquad
    r(j, n) = \sqrt{\frac{8 V_j \log(e n)}{n}} \\
    g_n^* &= g_{n,J}, \qquad J \in \operatorname{argmin}_j \big( L_n(g_{n,j}) + r(j, n) \big)
    \end{aligned}""",
    implemented_by=(
        "selection.StructuralRiskMinimization",
        "class_choice.srm_penalty",
        "class_choice.srm_choice",
    ),
    example="""
    >>> from algorithms.class_choice import srm_choice
    >>> from algorithms.minimizers import erm_interval
    >>> sample = [(x, 1 if x % 2 else -1) for x in range(4)]  # two intervals fit it
    >>> rules = [erm_interval(sample, pieces=j) for j in (1, 2, 3)]  # of dimension 2j
    >>> risks = [Fraction(sum(g(x) != y for x, y in sample), 4) for g in rules]
    >>> [1 + srm_choice(risks, [2, 4, 6], 4 * copies) for copies in (25, 250)]
    [1, 2]
    """,
    gaps=(
        Gap(
            "srm-penalty-index",
            "The lecture charges a model for the first class that holds it, but its proof charges "
            "g_nj for class j. Minimize over j, which for nested classes is the same rule.",
        ),
    ),
)

srm_upper_tail = Theorem(
    """
    theorem srm-upper-tail/penalty
      integer n
      given n >= 1, V >= 1, eps > 0
      define r = sqrt(8*V*log(e*n)/n)
      show (n^V + 1)*exp(-n*(eps + r)^2/8) <= 2*exp(-n*eps^2/8)*exp(-V), n*r >= 1
      claim log(e*n) >= 1
      claim n*r^2 == 8*V*log(e*n) >= 8
      claim n*r >= 1
      claim n^V + 1 <= 2*n^V
      claim exp(-n*(eps + r)^2/8) <= exp(-n*eps^2/8 - V*log(e*n))
      claim (n^V + 1)*exp(-n*(eps + r)^2/8) <= 2*n^V*exp(-n*eps^2/8 - V*log(e*n))
         == 2*exp(-n*eps^2/8)*exp(-V)

    theorem srm-upper-tail/one-class
      integer n
      class F
      iid Z[1..n]
      given n >= 1, V >= 1, eps > 0
      given 0 <= f(z) <= 1 for f in F, z
      define N = covering(f(Z[i]), f in F, i in 1..n, 1/(4*n))
      given E[N] <= n^V + 1
      define D = sup(E[f(Z[1])] - sum(f(Z[i]), i, 1, n)/n, f in F)
      define r = sqrt(8*V*log(e*n)/n)
      show P(D - r >= eps) <= 2*exp(-n*eps^2/8)*exp(-V)
      define x = eps + r
      claim n*r >= 1                                                 by srm-upper-tail/penalty
      claim n*x >= 1
      claim P(D - r >= eps) == P(D >= x)
         <= E[N]*exp(-n*x^2/8)                                       by cover-tail-sharp
         <= (n^V + 1)*exp(-n*x^2/8)
         <= 2*exp(-n*eps^2/8)*exp(-V)                                by srm-upper-tail/penalty

    theorem srm-upper-tail/selected
      integer K
      random T[1..K], L[1..K], U[1..K]
      given K >= 1, eps > 0
      given T[j] >= 0, L[j] - T[j] <= U[j] for j in 1..K
      define Least = inf(T[k], k in 1..K)
      define lead(j) = inf(if(k == j, 0, T[k] - T[j]), k in 1..K)
      define Risk = sup(if(lead(j) >= 0, L[j], 0), j in 1..K)
      show P(Risk - Least > eps) <= sum(P(U[j] >= eps), j in 1..K)
      define Top = sup(U[k], k in 1..K)
      claim Least >= 0
      claim U[j] <= Top for j in 1..K
      claim lead(j) <= inf(T[k] - T[j], k in 1..K) <= Least - T[j] for j in 1..K
      claim if(lead(j) >= 0, L[j], 0) <= Least + max(Top, 0) for j in 1..K
      claim Risk <= Least + max(Top, 0)
      claim P(Risk - Least > eps) <= P(Top >= eps)
         <= sum(P(U[j] >= eps), j in 1..K)                           by union-bound

    theorem srm-upper-tail/any-penalties
      integer n, K
      class F
      iid Z[1..n]
      learner h in F from Z
      given n >= 1, K >= 1, eps > 0
      given 0 <= f(j, z) <= 1 for f in F, j in 1..K, z
      given r[j] >= 0 for j in 1..K
      define Pn(j, f) = sum(f(j, Z[i]), i, 1, n)/n
      define m(j, f) = E[f(j, Z[1])]
      define T(j) = Pn(j, h) + r[j]
      define Least = inf(T(k), k in 1..K)
      define lead(j) = inf(if(k == j, 0, T(k) - T(j)), k in 1..K)
      define Risk = sup(if(lead(j) >= 0, m(j, h), 0), j in 1..K)
      define U(j) = sup(m(j, f) - Pn(j, f), f in F) - r[j]
      show P(Risk - Least > eps) <= sum(P(U(j) >= eps), j in 1..K)
      define L(j) = m(j, h)
      claim P(Risk - Least > eps) <= sum(P(U(j) >= eps), j in 1..K)  by srm-upper-tail/selected

    theorem srm-upper-tail
      integer n, K
      class F
      iid Z[1..n]
      learner h in F from Z
      given n >= 1, K >= 1, eps > 0
      given 0 <= f(j, z) <= 1 for f in F, j in 1..K, z
      define N(j) = covering(f(j, Z[i]), f in F, i in 1..n, 1/(4*n))
      given V[j] >= 1, E[N(j)] <= n^V[j] + 1 for j in 1..K
      define Pn(j, f) = sum(f(j, Z[i]), i, 1, n)/n
      define m(j, f) = E[f(j, Z[1])]
      define r(j) = sqrt(8*V[j]*log(e*n)/n)
      define T(j) = Pn(j, h) + r(j)
      define Least = inf(T(k), k in 1..K)
      define lead(j) = inf(if(k == j, 0, T(k) - T(j)), k in 1..K)
      define Risk = sup(if(lead(j) >= 0, m(j, h), 0), j in 1..K)
      show P(Risk - Least > eps) <= 8*exp(-n*eps^2/8)*sum(exp(-V[j]), j in 1..K)
      define U(j) = sup(m(j, f) - Pn(j, f), f in F) - r(j)
      claim P(U(j) >= eps) <= 2*exp(-n*eps^2/8)*exp(-V[j]) for j in 1..K by srm-upper-tail/one-class
      claim P(Risk - Least > eps) <= sum(P(U(j) >= eps), j in 1..K)  by srm-upper-tail/any-penalties
         <= sum(2*exp(-n*eps^2/8)*exp(-V[j]), j in 1..K)
         <= 8*exp(-n*eps^2/8)*sum(exp(-V[j]), j in 1..K)
    """,
    chapter="complexity-control",
    title="The penalized risk bounds the risk",
    french="Majoration du risque par le risque pénalisé",
    summary="Class j has the losses f(j, .), and h(j, .) is the one learned in it. N(j) counts "
    "its traces, so by Sauer's lemma a binary class of dimension at most V[j] meets the "
    "hypothesis. Risk is that of the selected model, whose lead is not negative, and the worst if "
    "several tie.",
    source=ROSSI.part("III", "proof for structural risk minimization"),
    missing="Only finitely many classes are covered, where the lecture takes a sequence. The "
    "bound on the number of traces is a hypothesis, in place of the VC dimension: to get it one "
    "needs Sauer's lemma and loss-class-growth, which are not proved.",
    formula=r"""\begin{aligned}
    &g_n^* \text{ chosen by structural risk minimization, for the 0-1 loss,} \\
    &V_j = \operatorname{VCdim}(G^{(j)}) \ge 1, \quad \tilde L_j = L_n(g_{n,j}) + r(j, n), \quad
    \varepsilon > 0 \\
    &\implies P\Big(L(g_n^*) - \inf_j \tilde L_j > \varepsilon\Big)
    \le 8 e^{-n \varepsilon^2 / 8} \sum_{j \ge 1} e^{-V_j}
    \end{aligned}""",
    roles=("srm_penalty", "srm_choice"),
    extremal=("selection.penalized_classes",),
    experiments=(UPPER_TAILS,),
    variants=(
        Variant(
            "Pn(j, h) + r(j)",
            "Pn(j, h)",
            "only the penalty pays for the factor exp(-V)",
            two_classes(2, "1/2", (4, 5), eps="1/4"),
        ),
    ),
    errata=(
        Erratum(
            "srm-missing-n",
            printed="sum_j n^(V_j) exp(-r(j,n)^2/8) <= sum_j exp(-V_j)",
            correction="the exponent is -n r(j,n)^2/8, which makes the two sums equal",
            refutation=Variant.stating(
                """
                integer n, K
                given n >= 1, K >= 1
                define r(j) = sqrt(8*j*log(e*n)/n)
                show sum(n^j*exp(-r(j)^2/8), j, 1, K) <= sum(exp(-j), j, 1, K)
                """,
                "with V_j = j and n = 2, every term is too large",
                world(n=2, K=3),
            ),
        ),
    ),
    gaps=(
        Gap(
            "srm-growth-bound",
            "The proof bounds the growth function by n^V, where Sauer's lemma gives n^V + 1. The "
            "VC inequality holds with less than the factor 8, which makes up for it.",
        ),
    ),
)
