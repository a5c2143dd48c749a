"""The links of the SVM's consistency."""

from theorems.exercises import Counterexample, Formula, Wrong
from theorems.exercises.statements import with_definitions

EXERCISES = [
    Formula(
        "largest-hinge-loss",
        """
        A function of norm at most r in a kernel's space has the value s at some point, so that
        |s| <= r*kappa. Give the best upper bound on its hinge loss there.
        """,
        statement="""
            given r > 0, kappa > 0, abs(s) <= r*kappa
            show max(0, 1 - s) <= ?
            """,
        best="least",
        solution="1 + r*kappa",
        wrong=[
            Wrong("the bound on the score", "r*kappa", "What does the score 0 cost?"),
            Wrong("the diagonal", "1 + r*kappa^2", "kappa is already the square root of K(x, x)."),
            Wrong("the width", "2*r*kappa", "That bounds the width of the range, not its top."),
        ],
        hints=["The loss falls as the margin grows. How negative can the margin be?"],
    ),
    Formula(
        "svm-of-one-example",
        """
        With one example, of label 1 and K(x, x) = k, the SVM without offset has the norm t >= 0
        that minimizes J below. For k <= 2*lam, give that t. Compare it with svm-norm-bound.
        """,
        statement=with_definitions("""
            given lam > 0, 0 < k <= 2*lam
            define t = ?
            define J(s) = hinge_loss(s*sqrt(k)) + lam*s^2
            show J(t) <= J(u)
            """),
        solution="sqrt(k)/(2*lam)",
        wrong=[
            Wrong("the hard margin", "1/sqrt(k)", "Reaching the margin 1 costs too much here."),
            Wrong("a lost 2", "sqrt(k)/lam", "The derivative of lam*s^2 is 2*lam*s."),
            Wrong("the bound", "sqrt(1/(2*lam))", "The bound is attained only at k = 2*lam."),
        ],
        hints=["Below the margin 1, J is a parabola. Check that its vertex lies there."],
    ),
    Counterexample(
        "penalty-falls-too-fast",
        """
        With an entropy of exponent gamma, consistency asks that n*lam^(1 + gamma/2) grow. Show
        that lam = n^-a can make it fall below 1, although n*lam grows.
        """,
        statement="""
            given n > 1, gamma > 0, 0 < a < 1
            define lam = n^(-a)
            show n*lam^(1 + gamma/2) >= 1
            """,
        solution="n = 16\ngamma = 2\na = 3/4",
        wrong=[
            Wrong(
                "a valid schedule",
                "n = 16\ngamma = 2\na = 1/4",
                "The exponent of n in the product is not negative here.",
                when="a*(1 + gamma/2) <= 1",
            ),
            Wrong(
                "n*lam does not grow",
                "n = 16\ngamma = 2\na = 2",
                "Keep a below 1, so that n*lam still grows.",
                when="a >= 1",
            ),
        ],
        hints=["Write the product as one power of n."],
    ),
    Formula(
        "score-on-a-ball",
        """
        In a kernel's space, g(x) is the inner product of g with p = K(x, .), and k = K(x, x).
        Give the best bound on |g(x)| over the ball of radius r, in r and k.
        """,
        statement="""
            vector g, p
            given norm(g) <= r, inner(p, p) == k
            show abs(inner(g, p)) <= ?
            """,
        solution="r*sqrt(k)",
        wrong=[
            Wrong("the diagonal without its root", "r*k", "k is the squared norm of K(x, .)."),
            Wrong("the squared radius", "r^2*sqrt(k)", "Doubling g doubles its values."),
        ],
        hints=["Which inequality relates an inner product to two norms?"],
    ),
]
