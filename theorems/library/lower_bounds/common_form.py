"""The form that the uniform bounds share."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, single, world

generic_uniform_bound = Theorem(
    """
    theorem generic-uniform-bound
      integer n
      random D
      given n >= 1, c > 0, 0 < delta <= C
      given P(D > eps) <= C*exp(-c*n*eps^2)
      given eps >= sqrt(log(C/delta)/(c*n))
      show P(D > eps) <= delta
      claim log(C/delta) <= c*n*eps^2
      claim P(D > eps) <= C*exp(-c*n*eps^2) <= C*exp(-log(C/delta)) == delta

    theorem generic-uniform-bound/finite-class               # m models, losses in a range of B
      integer n
      random D
      given n >= 1, m >= 1, B > 0, 0 < delta < 1
      given P(D > eps) <= 2*m*exp(-2*n*eps^2/B^2)
      given eps >= sqrt(B^2*log(2*m/delta)/(2*n))
      show P(D > eps) <= delta
      define C = 2*m
      define c = 2/B^2
      claim P(D > eps) <= delta                                      by generic-uniform-bound

    theorem generic-uniform-bound/growth                     # S traces on n points
      integer n
      random D
      given n >= 1, S >= 1, 0 < delta < 1
      given P(D > eps) <= 8*S*exp(-n*eps^2/8)
      given eps >= sqrt(8*log(8*S/delta)/n)
      show P(D > eps) <= delta
      define C = 8*S
      define c = 1/8
      claim P(D > eps) <= delta                                      by generic-uniform-bound

    theorem generic-uniform-bound/covering                   # on average, N balls of radius eps/8
      integer n
      random D
      given n >= 1, N >= 1, B > 0, 0 < delta < 1
      given P(D > eps) <= 8*N*exp(-n*eps^2/(128*B^2))
      given eps >= sqrt(128*B^2*log(8*N/delta)/n)
      show P(D > eps) <= delta
      define C = 8*N
      define c = 1/(128*B^2)
      claim P(D > eps) <= delta                                      by generic-uniform-bound
    """,
    chapter="lower-bounds",
    title="The common form of the uniform bounds",
    french="Forme générale des bornes uniformes",
    summary="The bounds for finite classes, VC classes and covers all read C exp(-c n eps^2), "
    "where the range of the loss sets c and the capacity of the class sets C. Any such tail gives "
    "a confidence radius, in which the capacity enters only through its logarithm.",
    source=ROSSI.part("II", "summary"),
    missing="Only the step from a tail of this form to a confidence radius is proved. The tail "
    "itself is a hypothesis here, so nothing is said of any class.",
    extremal=("capacity.exponential_tails",),
    variants=(
        Variant(
            "sqrt(log(C/delta)/(c*n))",
            "sqrt(log(1/delta)/(c*n))",
            "the radius must pay for the capacity",
            world(single("D", coin("1/2", 0, 2)), n=1, c=1, C=2, delta="2/5", eps=1),
        ),
        Variant(
            "sqrt(log(C/delta)/(c*n))",
            "log(C/delta)/(c*n)",
            "the radius falls with the square root of n",
            world(single("D", coin("1/2")), n=4, c=1, C=1, delta="2/5", eps="1/4"),
        ),
    ),
)
