"""Covering and packing numbers."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Computed, Erratum
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import family, table, world

covering_number = Theorem(
    id="covering-number",
    chapter="covering",
    title="Covering number",
    french="Nombre de couverture",
    summary="The fewest closed balls of radius eps that hold a set of vectors, under the mean "
    "absolute difference. A center need not belong to the set.",
    source=ROSSI.part("II", "covering numbers"),
    verdict=Verdict.DEFINITION,
    formula=r"\begin{aligned} d(u, v) &= \frac{1}{n} \sum_{i=1}^n |u_i - v_i| \\ "
    r"N(\varepsilon, A) &= \min \{ q : \exists c_1, \dots, c_q \in \mathbb{R}^n,\ "
    r"\forall u \in A,\ \min_j d(u, c_j) \le \varepsilon \} \end{aligned}",
    implemented_by=("covers.covering_number", "covers.least_cover", "covers.covering_bracket"),
    example="""
    >>> from algorithms.covers import covering_bracket, covering_number, greedy_cover
    >>> corners = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    >>> covering_number(corners, Fraction(1, 3))  # the origin is a center
    1
    >>> len(greedy_cover(corners, Fraction(1, 3)))  # with centers in the set
    3
    >>> covering_bracket([[x] for x in range(99)], 1)  # too many to search; the number is 33
    (33, 50)
    """,
)

packing_number = Theorem(
    id="packing-number",
    chapter="covering",
    title="Packing number",
    french="Nombre d'empilement (packing number)",
    summary="The most members of a class that are pairwise more than eps apart. Under the "
    "empirical law of n points, the distance is that of covering numbers.",
    source=ROSSI.part("II", "pseudo-dimension"),
    verdict=Verdict.DEFINITION,
    formula=r"M(\varepsilon, F, \mu) = \max \left\{ m : \exists f_1, \dots, f_m \in F,\ "
    r"\forall j \ne k,\ \int |f_j - f_k| \, d\mu > \varepsilon \right\}",
    implemented_by=("covers.packing_number", "covers.largest_packing", "covers.packing_bracket"),
    example="""
    >>> from algorithms.covers import packing_number
    >>> line = [[0], [1], [2], [3], [4]]
    >>> packing_number(line, Fraction(9, 10)), packing_number(line, 1)
    (5, 3)
    """,
    errata=(
        Erratum(
            "packing-direction",
            printed="M(eps) is the size of the largest family whose distances are at most eps, "
            "and M(2 eps) <= N(eps) <= M(eps).",
            correction="The distances are strictly above eps. Since the balls are closed, "
            "distances of at least eps would not do either.",
            refutation=Computed(
                "claim N <= M",
                "covering.errata_values.close_packing",
                "For the points 0 and 1 and eps = 1/4, N is the covering number and M the "
                "packing number as printed.",
            ),
        ),
    ),
)

packing_covering = Theorem(
    """
    theorem packing-covering
      integer n
      class F
      given n >= 1, eps > 0
      given abs(f(z[i])) <= B for f in F, i in 1..n
      define N(r) = covering(f(z[i]), f in F, i in 1..n, r)
      define M(r) = packing(f(z[i]), f in F, i in 1..n, r)
      show M(2*eps) <= N(eps) <= M(eps)
    """,
    chapter="covering",
    title="Packings and covers bound each other",
    french="Lien entre nombres d'empilement et de couverture",
    summary="No ball of radius eps holds two members that are over 2 eps apart. And a packing "
    "that cannot grow is a cover, since a member outside its balls could be added.",
    source=ROSSI.part("II", "pseudo-dimension"),
    verdict=Verdict.TESTED,
    roles=("covering_number", "packing_number"),
    extremal=("covers.small_classes",),
    variants=(
        Variant(
            "M(2*eps)",
            "M(eps)",
            "one ball holds two members that are 2 eps apart",
            world(F=family((0,), (1,)), z=table({}), n=1, eps="1/2", B=1),
        ),
        Variant(
            "<= M(eps)",
            "<= M(2*eps)",
            "members that are close in pairs may have no common center",
            world(
                F=family((0, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)),
                z=table({2: 1, 3: 2}),
                n=3,
                eps="1/3",
                B=1,
            ),
        ),
    ),
)
