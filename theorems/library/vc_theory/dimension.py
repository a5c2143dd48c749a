"""The growth function and the VC dimension."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import family, world

growth_function = Theorem(
    """
    theorem growth-function/range
      integer n
      class F
      given f(z) == 0 or f(z) == 1 for f in F, z
      given n >= 0
      show growth(F, n) <= 2^n, growth(F, n) >= 1
    """,
    chapter="vc-theory",
    title="Traces and the growth function",
    french="Coefficient de pulvérisation",
    summary="On n points, a class of binary functions shows only finitely many value vectors, its "
    "traces. The growth function counts them on the n points that give the most.",
    source=ROSSI.part("II", "VC dimension"),
    verdict=Verdict.DEFINITION,
    formula=r"""\begin{aligned}
    F_z &= \{(f(z_1), \dots, f(z_n)) : f \in F\} \subseteq \{0, 1\}^n \\
    S_F(n) &= \max_{z_1, \dots, z_n} |F_z| \le 2^n
    \end{aligned}""",
    implemented_by=("traces", "growth"),
    example="""
    >>> sorted(algorithms.traces(algorithms.thresholds(range(5)), [1, 3]))
    [(0, 0), (0, 1), (1, 1)]
    >>> [algorithms.growth(algorithms.intervals(range(5)), n) for n in range(5)]
    [1, 2, 4, 7, 11]
    """,
    roles=("traces", "growth"),
    extremal=("classes.set_families",),
    variants=(
        Variant(
            "2^n",
            "n + 1",
            "thresholds have n + 1 traces, but a class may have them all",
            world(F=family((0, 0), (0, 1), (1, 0), (1, 1)), n=2),
            part="range",
        ),
    ),
)

vc_dimension = Theorem(
    """
    theorem vc-dimension/shattered-sizes
      integer n
      class F
      given f(z) == 0 or f(z) == 1 for f in F, z
      given n >= 0
      show when n <= vcdim(F): growth(F, n) == 2^n
      show when n > vcdim(F): growth(F, n) < 2^n
    """,
    chapter="vc-theory",
    title="Shattering and the VC dimension",
    french="Dimension de Vapnik-Chervonenkis",
    summary="A class shatters some points if it can give them every labelling. Its VC dimension is "
    "the size of the largest set that it shatters, which is 0 for a single function.",
    source=ROSSI.part("II", "VC dimension"),
    verdict=Verdict.DEFINITION,
    formula=r"""\begin{aligned}
    &F \text{ shatters } z_1, \dots, z_n \iff |F_z| = 2^n \\
    &\operatorname{VCdim}(F) = \sup\{n \ge 0 : S_F(n) = 2^n\}
    \end{aligned}""",
    implemented_by=("shatters", "vc_dimension", "shattering.missing_trace"),
    example="""
    >>> from algorithms.shattering import missing_trace
    >>> intervals = algorithms.intervals(range(5))
    >>> algorithms.shatters(intervals, [0, 4]), missing_trace(intervals, [0, 2, 4])
    (True, (1, 0, 1))
    >>> algorithms.vc_dimension(intervals), algorithms.vc_dimension([[0, 1, 1]])
    (2, 0)
    """,
    roles=("vc_dimension",),
    extremal=("classes.set_families",),
    variants=(
        Variant(
            "n > vcdim(F)",
            "n >= vcdim(F)",
            "the dimension is the last size that is shattered, not the first that is not",
            world(F=family((0,), (1,)), n=1),
            part="shattered-sizes",
        ),
    ),
)
