"""Inequalities that hold in every inner product space."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import vectors, world

cauchy_schwarz = Theorem(
    """
    theorem cauchy-schwarz
      vector u, v
      show abs(inner(u, v)) <= norm(u)*norm(v)
      claim 0 <= norm(norm(v)^2*u - inner(u, v)*v)^2
         == norm(v)^2*(norm(u)^2*norm(v)^2 - inner(u, v)^2)
      claim inner(u, v)^2 <= norm(u)^2*norm(v)^2

    theorem cauchy-schwarz/triangle
      vector u, v
      show norm(u + v) <= norm(u) + norm(v)
      claim norm(u + v)^2 == norm(u)^2 + 2*inner(u, v) + norm(v)^2
         <= (norm(u) + norm(v))^2                                  by cauchy-schwarz
    """,
    chapter="learning-algorithms",
    title="The Cauchy-Schwarz inequality",
    french="Inégalité de Cauchy-Schwarz",
    summary="In any dimension, an inner product is at most the product of the norms, and so the "
    "norm obeys the triangle inequality.",
    source=ROSSI.part("IV", "concentration in a ball of the kernel's space"),
    variants=(
        Variant(
            "<= norm(u)*norm(v)",
            "== norm(u)*norm(v)",
            "only parallel vectors attain the bound",
            world(**vectors(u=(1, 0), v=(0, 1))),
        ),
        Variant(
            "norm(u + v) <= norm(u) + norm(v)",
            "norm(u + v)^2 <= norm(u)^2 + norm(v)^2",
            "squared norms add up only at a right angle",
            world(**vectors(u=(1,), v=(1,))),
            part="triangle",
        ),
    ),
)
