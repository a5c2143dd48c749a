"""The pseudo-dimension and fat shattering, and the covering numbers that they bound."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Computed, Erratum, Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI

_RUN, _VALUES = "covering.dimension_experiments", "covering.errata_values"
_PDIM = r"\operatorname{Pdim}"

pseudo_dimension = Theorem(
    id="pseudo-dimension",
    chapter="covering",
    title="Pseudo-dimension",
    french="Pseudo-dimension",
    summary="The VC dimension of the subgraphs of a class: the most points, each with a level of "
    "its own, at which the class can pass above or below the levels in every way.",
    source=ROSSI.part("II", "pseudo-dimension"),
    verdict=Verdict.DEFINITION,
    formula=rf"{_PDIM}(F) = \operatorname{{VCdim}} "
    r"\{ (z, t) \mapsto \mathbf{1}\{t \le f(z)\} : f \in F \}",
    implemented_by=("subgraphs.pseudo_dimension", "subgraphs.subgraph_class"),
    example="""
    >>> from algorithms.subgraphs import pseudo_dimension, subgraph_class
    >>> lines = [[a*x + b for x in range(4)] for a in (-1, 0, 1) for b in range(3)]
    >>> pseudo_dimension(lines), algorithms.vc_dimension(subgraph_class(lines))
    (2, 2)
    """,
)

pdim_covering = Theorem(
    id="pdim-covering",
    chapter="covering",
    title="The pseudo-dimension bounds covering numbers",
    french="Majoration du nombre de couverture par la pseudo-dimension",
    summary="With a finite pseudo-dimension, the covering number is polynomial in 1/eps, whatever "
    "the points and their number. The lecture credits Pollard, and gives no proof.",
    source=ROSSI.part("II", "pseudo-dimension"),
    verdict=Verdict.CITED,
    formula=r"\begin{aligned} &0 \le f \le B \text{ for all } f \in F,\quad "
    r"0 < \varepsilon \le B \\ &N(\varepsilon, F_z) \le \left( \frac{4eB}{\varepsilon} "
    rf"\log \frac{{2eB}}{{\varepsilon}} \right)^{{{_PDIM}(F)}} \end{{aligned}}",
    experiments=(
        Experiment("the bound holds for small finite classes", f"{_RUN}.covers_by_pdim"),
        Experiment(
            "the bound holds with Pdim - 1 as its exponent",
            f"{_RUN}.covers_by_pdim",
            options={"less": 1},
            teaches="constants have pseudo-dimension 1, and need about B/(2 eps) balls",
        ),
    ),
    errata=(
        Erratum(
            "pdim-cover-range",
            printed="The bound is stated for every eps.",
            correction="It needs 0 < eps <= B.",
            refutation=Computed(
                "claim N <= (4*e*B/eps*log(2*e*B/eps))^d",
                f"{_VALUES}.wide_radius",
                "N is the covering number of the constants 0 and 1, and d their pseudo-dimension.",
            ),
        ),
    ),
)

fat_shattering = Theorem(
    id="fat-shattering",
    chapter="covering",
    title="Fat-shattering dimension",
    french="Dimension de pulvérisation avec marge",
    summary="As for the pseudo-dimension, but the class must clear each level by a margin gamma. "
    "The levels are chosen once, before the signs.",
    source=ROSSI.part("II", "fat shattering"),
    verdict=Verdict.DEFINITION,
    formula=r"\begin{aligned} \operatorname{fat}_\gamma(F) = \max \{ n :\ "
    r"&\exists z_1, \dots, z_n,\ \exists t \in \mathbb{R}^n,\ \forall u \in \{-1, 1\}^n, \\ "
    r"&\exists f \in F,\ \forall i,\ u_i (f(z_i) - t_i) \ge \gamma \},\quad \gamma > 0 "
    r"\end{aligned}",
    implemented_by=(
        "fat_shattering.fat_shattering_dimension",
        "fat_shattering.fat_shattering_levels",
    ),
    example="""
    >>> from algorithms.fat_shattering import fat_shattering_dimension, fat_shattering_levels
    >>> box = [(a, b) for a in (0, 2) for b in (0, 6)]
    >>> [fat_shattering_dimension(box, gamma) for gamma in (1, 2, 3, 4)]
    [2, 1, 1, 0]
    >>> fat_shattering_levels(box, [1], 3)
    (Fraction(3, 1),)
    """,
    errata=(
        Erratum(
            "fat-quantifier-order",
            printed="For all signs u, there are levels t and a function f that clears them.",
            correction="There are levels t such that, for all signs u, some f clears them.",
            refutation=Computed(
                "claim printed <= corrected",
                f"{_VALUES}.levels_after_signs",
                "The class holds only the constant 1/2, on four points, with B = 1 and gamma = "
                "1/2. The two numbers are its dimension under each definition.",
            ),
            argued="The levels t = (1 - u)/2 serve on any number of points. So as printed, one "
            "function has an infinite dimension although its means converge, against the "
            "necessary condition that the lecture states next.",
        ),
    ),
)

fat_covering = Theorem(
    id="fat-covering",
    chapter="covering",
    title="Fat shattering bounds covering numbers",
    french="Majoration du nombre de couverture par la dimension avec marge",
    summary="A finite dimension at the margin eps/4 keeps the log of the covering number of order "
    "(log n)^2. The lecture credits Alon and others; on small classes the bound is very loose.",
    source=ROSSI.part("II", "fat shattering"),
    verdict=Verdict.CITED,
    formula=r"\begin{aligned} &0 \le f \le B \text{ for all } f \in F,\quad "
    r"0 < \varepsilon \le B,\quad 1 \le d = \operatorname{fat}_{\varepsilon/4}(F) \le n \\ "
    r"&N(\varepsilon, F_z) < 2 \left( \frac{4nB^2}{\varepsilon^2} \right)"
    r"^{\lceil d \log_2 (4eBn/(d\varepsilon)) \rceil} \end{aligned}",
    experiments=(Experiment("the bound holds for small finite classes", f"{_RUN}.covers_by_fat"),),
    errata=(
        Erratum(
            "fat-scale-unlinked",
            printed="The bound at the radius eps takes d = fat_gamma(F), for any gamma.",
            correction="The margin is gamma = eps/4, with 1 <= d <= n and 0 < eps <= B.",
            refutation=Computed(
                "claim balls^(n/m) < 2*(4*n/eps^2)^(d*log2(4*e*n/(d*eps)))",
                f"{_VALUES}.fine_cube",
                "B is 1, and the class is the cube {0, 1/2}^m with (1, 0, ..., 0). For m = 3, d is "
                "its dimension at gamma = 1/2, and the cube needs `balls` balls of radius 1/(8m).",
            ),
            argued="For any n, only the first point has two values 1 apart, so d stays 1. And two "
            "corners are at least 1/(2n) apart, so each of the 2^n needs a ball of radius 1/(8n).",
        ),
    ),
)

finite_pdim_not_necessary = Theorem(
    id="finite-pdim-not-necessary",
    chapter="covering",
    title="Small covers without a finite pseudo-dimension",
    french="Une pseudo-dimension finie n'est pas nécessaire",
    summary="Nondecreasing functions into [0, 1] shatter any number of points, with ever smaller "
    "margins. Yet staircases with m steps cover them at the radius 2/m, whatever n is. The "
    "lecture makes the remark without this example.",
    source=ROSSI.part("II", "fat shattering"),
    verdict=Verdict.CITED,
    formula=r"\begin{aligned} &F = \{ f : \mathbb{R} \to [0, 1] \text{ nondecreasing} \} \\ "
    rf"&{_PDIM}(F) = \infty,\quad N(2/m, F_z) \le \binom{{2m}}{{m}} "
    r"\text{ for all } m, n \ge 1 \text{ and } z \in \mathbb{R}^n \end{aligned}",
    experiments=(
        Experiment(
            "nondecreasing functions on n points have pseudo-dimension n",
            f"{_RUN}.monotone_shattering",
        ),
        Experiment(
            "a nondecreasing function is within 2/m of a staircase with m steps",
            f"{_RUN}.staircases",
        ),
        Experiment(
            "the same staircase is within 2/m of any function",
            f"{_RUN}.staircases",
            options={"monotone": False},
            teaches="without monotonicity a function can jump at every point",
        ),
    ),
)

pdim_translation = Theorem(
    id="pdim-translation",
    chapter="covering",
    title="Adding a fixed function keeps the pseudo-dimension",
    french="Invariance de la pseudo-dimension par translation",
    summary="Adding h to every member moves the level at each point z by h(z), and changes "
    "nothing else. The levels must be free to leave the range of the class.",
    source=ROSSI.part("II", "covering numbers in practice"),
    verdict=Verdict.TESTED,
    formula=rf"{_PDIM} \{{ h + f : f \in F \}} = {_PDIM}(F) \quad \text{{for any function }} h",
    experiments=(
        Experiment("h + F has the pseudo-dimension of F", f"{_RUN}.translations"),
        Experiment(
            "it still does if each member gets an h of its own",
            f"{_RUN}.translations",
            options={"shared": False},
            teaches="the levels can follow only one function",
        ),
    ),
)

pdim_monotone = Theorem(
    id="pdim-monotone",
    chapter="covering",
    title="A monotone map cannot raise the pseudo-dimension",
    french="Pseudo-dimension d'une composée par une fonction croissante",
    summary="Where a nondecreasing h puts one value above another, they were in that order "
    "before. So the points that h o F shatters are shattered by F.",
    source=ROSSI.part("II", "covering numbers in practice"),
    verdict=Verdict.TESTED,
    formula=rf"{_PDIM} \{{ h \circ f : f \in F \}} \le {_PDIM}(F) "
    r"\quad \text{for nondecreasing } h",
    experiments=(
        Experiment("h o F has at most the pseudo-dimension of F", f"{_RUN}.compositions"),
        Experiment(
            "it does for any h",
            f"{_RUN}.compositions",
            options={"monotone": False},
            teaches="an h that oscillates makes new patterns",
        ),
    ),
)

vector_space_pdim = Theorem(
    id="vector-space-pdim",
    chapter="covering",
    title="The pseudo-dimension of a vector space",
    french="Pseudo-dimension d'un espace vectoriel",
    summary="On k + 1 points, the values of a space of dimension k obey a linear relation, which "
    "rules out one way of passing the levels.",
    source=ROSSI.part("II", "example of Lugosi and Zeger"),
    verdict=Verdict.TESTED,
    formula=r"G \subseteq \operatorname{span}(\phi_1, \dots, \phi_k) \implies "
    rf"{_PDIM}(G) \le k",
    experiments=(
        Experiment(
            "a finite set of combinations of k features has pseudo-dimension at most k",
            f"{_RUN}.linear_models",
        ),
        Experiment(
            "at k + 1 points with any levels, the whole space misses a pattern",
            f"{_RUN}.whole_spaces",
        ),
        Experiment(
            "the pseudo-dimension is at most k - 1",
            f"{_RUN}.linear_models",
            options={"less": 1},
            teaches="independent features reach k",
        ),
    ),
    gaps=(
        Gap(
            "pdim-vector-space",
            "The earlier theorem on signs of a vector space applies to g(x) - t, and gives only "
            "k + 1. For k, take c != 0 with sum c_i g(x_i) = 0 for all g on k + 1 points. The "
            "patterns that follow the signs of c and of -c would bound sum c_i t_i by 0 from both "
            "sides, and from one strictly.",
        ),
    ),
)
