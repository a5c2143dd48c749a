"""What a class comes down to on a sample and its ghost."""

from theorems.checking.verdicts import Verdict
from theorems.evaluation.world import Sample
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, family, world

ghost_finite_values = Theorem(
    """
    theorem ghost-finite-values
      integer n
      class F
      iid Z[1..2*n]
      given n >= 1
      given f(z) == 0 or f(z) == 1 for f in F, z
      define gap(f) = abs(sum(f(Z[i]), i, 1, n) - sum(f(Z[i]), i, n + 1, 2*n))/n
      show sup(gap(f), f in F) == sup(gap(f), f in trace(F, Z))
      show card(trace(F, Z)) <= growth(F, 2*n), growth(F, 2*n) <= 4^n
    """,
    chapter="vc-theory",
    title="Finitely many values on a double sample",
    french="Réduction à un nombre fini de valeurs sur l'échantillon double",
    summary="The gap between a sample and its ghost, here the two halves of Z, depends on a "
    "function only through its values on those 2n points. The supremum over an infinite class is "
    "thus a maximum over its traces.",
    source=ROSSI.part("II", "symmetrization lemma"),
    verdict=Verdict.TESTED,
    roles=("traces", "growth"),
    extremal=("capacity.sampled_classes",),
    variants=(
        Variant(
            "<= growth(F, 2*n)",
            "<= growth(F, n)",
            "the ghost's points count too",
            world(Sample(("Z",), coin("1/2")), F=family((0, 0), (0, 1), (1, 1)), n=1),
        ),
    ),
)
