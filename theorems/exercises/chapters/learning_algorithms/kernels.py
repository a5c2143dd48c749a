"""Kernels, margins and the dual of the support vector machine."""

from fractions import Fraction
from random import Random

from theorems.exercises import Code, Counterexample, Formula, Wrong, drawn
from theorems.exercises.exercise import Exercise


def _machine(random: Random) -> tuple[list[list[int]], list[int], list[Fraction], int, Fraction]:
    points = [random.choices((-1, 0, 1, 2), k=2) for _ in range(random.randint(2, 3))]
    gram = [[u * s + v * t for s, t in points] for u, v in points]
    y = random.choices((-1, 1), k=len(points))
    a = [Fraction(random.randint(-2, 2), 2) for _ in points]
    return gram, y, a, random.randint(-1, 1), Fraction(1, random.choice((1, 2, 4)))


def _objective(
    margin: str = "label * (value + b)",
    count: str = "len(y)",
    square: str = "sum(c * value for c, value in zip(a, g))",
) -> str:
    return f"""
        g = [sum(c * k for c, k in zip(a, row)) for row in gram]
        hinge = sum(max(0, 1 - {margin}) for label, value in zip(y, g))
        return Fraction(hinge) / {count} + lam * {square}
        """


EXERCISES: tuple[Exercise, ...] = (
    Counterexample(
        "not-a-kernel",
        """
        Here is the double sum of a symmetric K on two points, with K11 = K(x1, x1) and so on. Show
        that positive values do not make K a kernel.
        """,
        statement="""
            given K11 > 0, K12 > 0, K22 > 0
            show a1^2*K11 + 2*a1*a2*K12 + a2^2*K22 >= 0
            """,
        solution="K11 = 1\nK12 = 2\nK22 = 1\na1 = 1\na2 = -1",
        wrong=[
            Wrong(
                "coefficients of one sign",
                "K11 = 1\nK12 = 2\nK22 = 1\na1 = 1\na2 = 1",
                "No term is negative unless the coefficients have opposite signs.",
                when="a1*a2 >= 0",
            ),
            Wrong(
                "a true kernel",
                "K11 = 2\nK12 = 1\nK22 = 2\na1 = 1\na2 = -1",
                "Your values obey the Cauchy-Schwarz inequality, so they are inner products.",
                when="K12^2 <= K11*K22",
            ),
        ],
        hints=["Make the two points more like each other than like themselves."],
    ),
    Code(
        "svm-objective-value",
        """
        gram[i][j] is K(x_i, x_j), y holds labels in {-1, 1}, and g is the sum of a[i]*K(x_i, .).
        Return the SVM's objective at g and the offset b: the mean hinge loss, plus lam times the
        squared norm of g. Keep Fractions exact.
        """,
        signature="svm_objective(gram, y, a, b, lam)",
        cases=drawn(_machine, 40),
        solution=_objective(),
        wrong=[
            Wrong(
                "offset outside the margin",
                _objective(margin="(label * value + b)"),
                "The label multiplies the offset too.",
            ),
            Wrong("sum for mean", _objective(count="1"), "The loss is a mean over the examples."),
            Wrong(
                "norm of the coefficients",
                _objective(square="sum(c * c for c in a)"),
                "The squared norm of g is the double sum of a[i]*a[j]*K(x_i, x_j).",
            ),
        ],
        hints=["Compute the values g(x_i) first. The squared norm is the sum of a[i]*g(x_i)."],
    ),
    Formula(
        "dual-constant",
        """
        With u for the sum of a[i]*y[i]*K(x_i, .), the part of the SVM's Lagrangian that depends on
        g is norm(g)^2 - inner(g, u). Give its least value over g, in terms of Q = norm(u)^2.
        """,
        statement="""
            vector g, u
            given Q == norm(u)^2
            show norm(g)^2 - inner(g, u) >= ?
            """,
        best="greatest",
        solution="-Q/4",
        wrong=[
            Wrong("half the norm", "-Q/2", "That constant goes with the objective norm(g)^2/2."),
            Wrong("no constant", "-Q", "That is the dual of a problem with another C."),
            Wrong("g = u", "0", "The minimum is not at g = u."),
        ],
        hints=["Complete the square: expand norm(g - u/2)^2."],
    ),
    Formula(
        "widest-band",
        """
        The points p and q have the scores 1 and -1, so they lie on the two edges of the band. Give
        the best lower bound on their distance, in terms of w alone.
        """,
        statement="""
            vector w, p, q
            given inner(w, p) + b == 1, inner(w, q) + b == -1
            show norm(p - q) >= ?
            """,
        best="greatest",
        solution="2/norm(w)",
        wrong=[
            Wrong("half the band", "1/norm(w)", "That is the distance to the middle of the band."),
            Wrong("squared norm", "2/norm(w)^2", "Doubling w halves the band."),
        ],
        hints=["Subtract the two equations, and use the Cauchy-Schwarz inequality."],
    ),
)
