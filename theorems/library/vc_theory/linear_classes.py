"""Signs of linear combinations: the VC dimension is the dimension of the space."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Computed, Erratum, Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

_RUN = "vc_theory.linear_experiments"

halfplanes = Theorem(
    id="halfplanes",
    chapter="vc-theory",
    title="Half-planes have VC dimension 3",
    french="Dimension de Vapnik-Chervonenkis des demi-plans",
    summary="Half-planes shatter the corners of a triangle, though not three points on a line. "
    "Four points always miss at least two of their sixteen labellings.",
    source=ROSSI.part("II", "VC dimension, example"),
    verdict=Verdict.TESTED,
    formula=r"""\begin{aligned}
    &F = \{(x, y) \mapsto \mathbf{1}\{ax + by + c \ge 0\} : a, b, c \in \mathbb{R}\} \\
    &S_F(3) = 8, \quad S_F(4) = 14 < 16, \quad \operatorname{VCdim}(F) = 3 \\
    &\text{three points are shattered just when they are not collinear}
    \end{aligned}""",
    implemented_by=("halfspaces.halfspace_traces", "halfspaces.separating_halfspace"),
    example="""
    >>> from algorithms.halfspaces import halfspace_traces, separating_halfspace
    >>> square = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> len(halfspace_traces(square[:3])), len(halfspace_traces(square))
    (8, 14)
    >>> separating_halfspace(square, [0, 1, 1, 0]) is None
    True
    """,
    experiments=(
        Experiment("three points are shattered just when not collinear", f"{_RUN}.triples"),
        Experiment(
            "four points have 14 traces if no three are collinear, and otherwise fewer",
            f"{_RUN}.quadruples",
        ),
        Experiment(
            "any three distinct points are shattered",
            f"{_RUN}.triples",
            options={"even_collinear": True},
            teaches="the VC dimension asks for one shattered set, not for all",
        ),
    ),
)

vector_space_vc = Theorem(
    """
    theorem vector-space-vc/sign-pattern
      integer n, j
      given 1 <= j <= n, c[j] < 0
      given (c[i] >= 0 and g[i] >= 0) or (c[i] < 0 and g[i] < 0) for i in 1..n
      show sum(c[i]*g[i], i, 1, n) > 0
      claim c[i]*g[i] >= 0 for i in 1..n
      claim 0 < c[j]*g[j] <= sum(c[i]*g[i], i, 1, n)
    """,
    chapter="vc-theory",
    title="VC dimension of a space of functions",
    french="Dimension de Vapnik-Chervonenkis d'un espace vectoriel de fonctions",
    summary="The values of a p-dimensional space of functions on p + 1 points obey a linear "
    "relation. No function can follow the signs of its coefficients, so the points are not "
    "shattered.",
    source=ROSSI.part("II", "generalized linear models"),
    verdict=Verdict.TESTED,
    missing="The finite part states one step, that no function follows the signs of a linear "
    "relation. The bound on the dimension is only tried on examples.",
    formula=r"""\begin{aligned}
    &G \text{ a vector space of real functions, } \dim G = p \\
    &\implies \operatorname{VCdim}\{z \mapsto \mathbf{1}\{g(z) \ge 0\} : g \in G\} \le p
    \end{aligned}""",
    implemented_by=("feature_classes.point_dependence", "feature_classes.unreachable_labelling"),
    extremal=("capacity.matching_signs",),
    variants=(
        Variant.without(
            "c[j] < 0",
            "a relation with no negative coefficient must be negated first",
            world(n=1, j=1, c=table({1: 1}), g=table({})),
            part="sign-pattern",
        ),
    ),
    experiments=(
        Experiment(
            "on p + 1 points, no weights give the signs of a linear dependence",
            f"{_RUN}.dependent_points",
        ),
        Experiment(
            "on p + 1 points, the signs of g + b miss a labelling too",
            f"{_RUN}.dependent_points",
            options={"offset": True},
            teaches="an offset adds a dimension to the space",
        ),
    ),
    gaps=(
        Gap(
            "linear-vc-proof",
            "The printed proof takes functions with g_j(z_i) = 1{i = j} from shattering, which "
            "prescribes signs and not values. Take instead a c with sum c_i g(z_i) = 0 on G and "
            "some c_i < 0. A g that is >= 0 just where c_i is would make that sum positive.",
        ),
    ),
)

glm_vc = Theorem(
    id="glm-vc",
    chapter="vc-theory",
    title="VC dimension of a generalized linear model",
    french="Dimension de Vapnik-Chervonenkis d'un modèle linéaire généralisé",
    summary="With linearly independent features, the VC dimension is the number of weights. "
    "Polynomials of degree k in d variables thus have the dimension binomial(d + k, k).",
    source=ROSSI.part("II", "VC dimension and number of parameters"),
    verdict=Verdict.TESTED,
    formula=r"""\begin{aligned}
    &\varphi_1, \dots, \varphi_p \text{ linearly independent} \\
    &\implies \operatorname{VCdim}\Big\{z \mapsto \mathbf{1}\Big\{\sum_{i=1}^p w_i \varphi_i(z)
    \ge 0\Big\} : w \in \mathbb{R}^p\Big\} = p
    \end{aligned}""",
    implemented_by=("feature_classes.polynomial_features", "feature_classes.independent_points"),
    experiments=(
        Experiment("the VC dimension is the rank of the features", f"{_RUN}.feature_tables"),
        Experiment(
            "polynomials of degree k in d variables have the dimension binomial(d + k, k)",
            f"{_RUN}.polynomials",
        ),
        Experiment(
            "the VC dimension is the number of features",
            f"{_RUN}.feature_tables",
            options={"count_features": True},
            teaches="a feature that is a combination of the others adds nothing",
        ),
    ),
    errata=(
        Erratum(
            "glm-vc-equals-p",
            printed="VCdim = p, for any p features",
            correction="VCdim is the dimension of their span, which is p if they are independent",
            refutation=Computed(
                "claim V == p",
                f"{_RUN}.repeated_feature",
                "V is the VC dimension for the p = 2 features phi_1 = phi_2 = 1",
            ),
        ),
    ),
)
