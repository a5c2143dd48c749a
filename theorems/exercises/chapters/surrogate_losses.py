"""The hinge loss, and calibration."""

from theorems.exercises import Code, Counterexample, Formula, Property, Wrong, edited, theorem
from theorems.exercises.statements import with_definitions

_SLOPES_AT_ZERO = """\
top = max(height for height, _ in lines)
slopes = [slope for height, slope in lines if height == top]
"""


def _hinge_test(probabilities: str) -> str:
    return f"""
        @given({probabilities}, st.integers(-4, 4).map(lambda k: Fraction(k, 2)))
        def test_bound(bound, p, t):
            assert p * max(0, 1 - t) + (1 - p) * max(0, 1 + t) >= bound(p=p, t=t)
        """


EXERCISES = [
    Code(
        "hinge-of-a-margin",
        "Return the hinge loss of the support vector machine, at the margin t = y*g(x).",
        signature="hinge_loss(t)",
        cases=[(t,) for t in (-2.0, 0.0, 0.5, 1.0, 3.0, -0.25, 0.875, 1.5, -10.0)],
        theorem="hinge-loss",
        solution="return max(0, 1 - t)",
        wrong=[
            Wrong("no margin", "return max(0, -t)", "A right sign with a margin below 1 pays too."),
            Wrong("not clipped", "return 1 - t", "A loss is never negative."),
            Wrong("two-sided", "return abs(1 - t)", "A margin beyond 1 costs nothing."),
        ],
        hints=["It is 1 at the margin 0, and falls with slope 1 until it reaches 0."],
    ),
    Formula(
        "least-hinge-risk",
        """
        The label is 1 with probability p, and C(t) is the expected hinge loss of the score t. Give
        the least value of C, as a formula in p.
        """,
        statement=with_definitions("""
            given 0 <= p <= 1
            define phi(z) = hinge_loss(z)
            define C(u) = conditional_risk(phi, u, p)
            show C(t) >= ?
            """),
        best="greatest",
        solution="2*min(p, 1 - p)",
        wrong=[
            Wrong("the Bayes error", "min(p, 1 - p)", "What does a mistake cost at the score 1?"),
            Wrong("one label only", "2*p", "Either label can be the likelier one."),
            Wrong("no margin", "0", "That is the least risk of max(0, -t), which lacks the 1."),
        ],
        hints=["C is piecewise linear, so its minimum is at a corner."],
    ),
    Property(
        "hinge-property",
        "Test the lower bound on the conditional hinge risk. Cover every p.",
        statement="""
            given 0 <= p <= 1
            show p*max(0, 1 - t) + (1 - p)*max(0, 1 + t) >= 1 - abs(2*p - 1)
            """,
        hidden=["2*p", "2*(1 - p)", "4*p*(1 - p)", "1.01*(1 - abs(2*p - 1))"],
        solution=_hinge_test("st.fractions(0, 1, max_denominator=8)"),
        wrong=[
            Wrong("draws no hard case", _hinge_test("st.sampled_from([0, 1])")),
            Wrong("draws cases outside the hypotheses", _hinge_test("st.fractions(0, 2)")),
        ],
        hints=["Use Fractions: the bound is attained.", "Make sure that t hits the corners."],
    ),
    Counterexample(
        "admissibility-needs-a-gap",
        "A score of the wrong sign never minimizes the hinge risk. Find the case that this misses.",
        statement=edited(theorem("hinge-admissibility"), "p != 1/2"),
        solution="p = 1/2\nt = 0",
        wrong=[
            Wrong(
                "one label is likelier",
                "p = 3/4\nt = 0",
                "One label is likelier than the other here, so the theorem applies.",
                when="p != 1/2",
            ),
            Wrong(
                "beyond the margin",
                "p = 1/2\nt = 2",
                "Past the margin, one label's loss keeps growing while the other's stays 0.",
                when="abs(t) > 1",
            ),
        ],
        hints=["For which p is no sign wrong?"],
    ),
    Formula(
        "best-psi",
        """
        With the exponential loss, a score of the wrong sign has conditional risk at least 1, and
        the best score has 2*sqrt(p*(1 - p)). Give the largest psi, in theta = |2*p - 1|.
        """,
        statement="""
            given 0 <= theta <= 1
            define psi = ?
            define p = (1 + theta)/2
            show psi <= 1 - 2*sqrt(p*(1 - p))
            """,
        best="greatest",
        solution="1 - sqrt(1 - theta^2)",
        wrong=[
            Wrong("second order only", "theta^2/2", "That is the first term of its expansion."),
            Wrong("the square loss's psi", "theta^2", "That psi belongs to the square loss."),
            Wrong("the hinge's psi", "theta", "A smooth loss pays only a square for a small gap."),
        ],
        hints=["Write 4*p*(1 - p) in terms of theta."],
    ),
    Code(
        "calibration-triage",
        """
        A loss is the maximum of the lines height + slope*t, given as pairs (height, slope). So
        [(0, 0), (1, -1)] is the hinge loss, [(1, -1), (-1, 1)] is |1 - t|, and [(0, 0), (0, -1)]
        is max(0, -t). Return whether the loss is calibrated.
        """,
        signature="is_calibrated(lines)",
        cases=[
            ([(0, 0), (1, -1)],),
            ([(1, -1), (-1, 1)],),
            ([(0, 0), (0, -1)],),
            ([(0, 0), (1, -1), (1, -2)],),
            ([(0, 0), (1, 1)],),
            ([(0, 0), (2, -1), (1, -3)],),
            ([(1, 0), (0, -1)],),
            ([(3, -2), (0, 0), (3, -2)],),
            ([(2, -3), (2, -1), (0, 1)],),
        ],
        solution=f"{_SLOPES_AT_ZERO}return min(slopes) == max(slopes) < 0",
        wrong=[
            Wrong("convex suffices", "return True", "Every maximum of lines is convex."),
            Wrong(
                "must be monotone",
                f"{_SLOPES_AT_ZERO}falls = all(slope <= 0 for _, slope in lines)\n"
                "return falls and min(slopes) == max(slopes) < 0",
                "Only the behavior at 0 counts: the loss may rise again later.",
            ),
            Wrong(
                "misses the kink at 0",
                f"{_SLOPES_AT_ZERO}return max(slopes) < 0",
                "With a kink at 0, the score 0 is the best for some p above 1/2.",
            ),
            Wrong(
                "flat at 0",
                f"{_SLOPES_AT_ZERO}return min(slopes) == max(slopes) <= 0",
                "With the derivative 0, nothing pulls the score toward the likelier label.",
            ),
        ],
        hints=[
            "The loss is convex, so look at its derivative at 0.",
            "Which lines are on top there?",
        ],
    ),
    Formula(
        "price-of-a-kink",
        """
        This convex loss has the slope -a just left of 0, and -b just right of it. Give the greatest
        p at which the score 0, which takes no side, still has the least conditional risk.
        """,
        statement="""
            given a > b, b > 0
            define p = ?
            define phi(z) = max(0, 1 - a*z, 1 - b*z)
            show phi(0) <= p*phi(t) + (1 - p)*phi(-t)
            """,
        best="greatest",
        solution="a/(a + b)",
        wrong=[
            Wrong("as without a kink", "1/2", "That is the answer when the two slopes are equal."),
            Wrong("slopes exchanged", "b/(a + b)", "A small t > 0 gains b*t with probability p."),
            Wrong("odds for a probability", "a/b", "That is p/(1 - p)."),
        ],
        hints=["Write the slope of the conditional risk just right of 0."],
    ),
]
