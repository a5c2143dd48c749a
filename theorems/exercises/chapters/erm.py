"""Empirical risk minimization over a finite class, and over polynomials."""

from fractions import Fraction
from random import Random

from algorithms.linear.polynomial_fit import noisy_sine
from theorems.exercises import (
    Code,
    Counterexample,
    Derivation,
    Extremal,
    Formula,
    Wrong,
    drawn,
    theorem,
)
from theorems.exercises.statements import with_definitions


def _losses(random: Random) -> tuple[list[list[int | Fraction]]]:
    n, values = random.randint(2, 4), (0, 0, 1, 1, 2, Fraction(1, 2))
    return ([[random.choice(values) for _ in range(n)] for _ in range(random.randint(2, 4))],)


def _least(key: str) -> str:
    return f"return min(range(len(losses)), key=lambda g: {key})"


_Sample = list[tuple[int, Fraction]]


def _sine_samples(size: int) -> tuple[_Sample, _Sample]:
    """The test inputs lie between the training inputs."""
    points = noisy_sine(range(2 * size - 1), seed=size)
    sample = [(int(x), round(y, 1)) for x, y in points]
    return sample[::2], sample[1::2]


def _fit_errors(
    powers: str = "range(degree + 1)",
    result: str = "error(train, train), error(train, test)",
    count: str = "len(sample)",
) -> str:
    return f"""
        def error(fitted, sample):
            # A vector holds values at the fitted inputs, which alone enter dot, then at the others.
            n, points, basis = len(fitted), fitted + sample, []
            def dot(u, v):
                return sum(a * b for a, b in zip(u[:n], v))
            def residual(v):
                for u in basis:
                    step = dot(v, u) / dot(u, u)
                    v = [a - step * b for a, b in zip(v, u)]
                return v
            for j in {powers}:
                u = residual([Fraction(x) ** j for x, _ in points])
                if any(u[:n]):
                    basis.append(u)
            return sum(r * r for r in residual([y for _, y in points])[n:]) / {count}
        return {result}
        """


EXERCISES = [
    Code(
        "minimize-empirical-risk",
        """
        losses[g][i] is the loss of model g on example i. Return the index of the model with the
        least empirical risk, and the first such index if there is a tie.
        """,
        signature="erm(losses)",
        cases=drawn(_losses),
        theorem="finite-class-erm",
        solution=_least("sum(losses[g])"),
        wrong=[
            Wrong("worst case", _least("max(losses[g])"), "The risk is a mean, not a maximum."),
            Wrong(
                "counts mistakes",
                _least("sum(loss > 0 for loss in losses[g])"),
                "A loss need not be 0 or 1.",
            ),
            Wrong("last of a tie", _least("(sum(losses[g]), -g)"), "Ties go to the first index."),
            Wrong("risk for index", "return min(map(sum, losses))", "Return the model's index."),
        ],
        hints=["Every row has the same length, so sums rank the models as means do."],
    ),
    Extremal(
        "deviation-paid-twice",
        """
        Two models have the risks L1, L2 and the empirical risks R1, R2, and ERM picks the first.
        Its excess risk is at most twice the largest deviation D. Come within 5% of that.
        """,
        statement="""
            define D = max(abs(R1 - L1), abs(R2 - L2))
            given 0 <= L1 <= 1, 0 <= L2 <= 1, 0 <= R1 <= 1, 0 <= R2 <= 1
            given R1 <= R2, D > 0
            show L1 - min(L1, L2) >= 1.9*D
            """,
        solution="L1 = 3/4\nL2 = 1/4\nR1 = 1/2\nR2 = 1/2",
        wrong=[
            Wrong(
                "not a minimizer",
                "L1 = 1\nL2 = 0\nR1 = 0.9\nR2 = 0.1",
                "ERM would pick the second model here.",
                when="R1 > R2",
            ),
            Wrong(
                "one model deviates",
                "L1 = 1\nL2 = 1/2\nR1 = 1/2\nR2 = 1/2",
                "One deviation gives at most D. Both models must be misjudged.",
                when="D > 0 and (R1 == L1 or R2 == L2)",
            ),
        ],
        hints=["The worse model must look better than it is, and the better one worse."],
    ),
    Counterexample(
        "class-size-matters",
        """
        A member of G gives a model's loss at each point. Refute this uniform bound, which leaves
        out the number of models.
        """,
        statement=with_definitions("""
            integer n
            finite class G
            iid Z[1..n]
            given n >= 1, eps > 0
            given 0 <= g(z) <= 1 for g in G, z
            define gap(g) = abs(empirical_mean(g, Z, n) - true_mean(g, Z))
            show P(sup(gap(g), g in G) >= eps) <= 2*exp(-2*n*eps^2)
            """),
        solution="""
            n = 2
            eps = 1/2
            G = [[0, 0, 1, 1], [0, 1, 0, 1]]
            Z[i] ~ {0: 1/4, 1: 1/4, 2: 1/4, 3: 1/4}
            """,
        wrong=[
            Wrong(
                "the models deviate together",
                "n = 2\neps = 1/2\nG = [[0, 1], [1, 0]]\nZ[i] ~ {0: 1/2, 1: 1/2}",
                "Your class deviates no more often than one member, as copies or opposites do.",
                when="P(sup(gap(g), g in G) >= eps) == sup(P(gap(g) >= eps), g in G)",
            ),
        ],
        hints=["Make the models' losses independent.", "Four points carry two independent coins."],
    ),
    Derivation(
        "union-over-a-class",
        "Extend the bound for one model to a finite class. The steps below are flawed.",
        statement=theorem("finite-class-deviation"),
        may_cite=["fixed-model-deviation", "union-bound"],
        start="""
            claim P(D >= eps) <= sup(P(abs(Ln(g) - L(g)) >= eps), g in G)
               <= 2*card(G)*exp(-2*n*eps^2/(b - a)^2)
            """,
        wrong=[
            Wrong(
                "supremum taken out of a probability",
                "claim P(D >= eps) <= sup(P(abs(Ln(g) - L(g)) >= eps), g in G)",
                "Different samples can mislead different models.",
            ),
        ],
        hints=[
            "The supremum is large when at least one model deviates.",
            "Bound each term of a sum over G by fixed-model-deviation, in a step of its own.",
        ],
        effort=3,
    ),
    Formula(
        "finite-class-excess",
        """
        A class has K models, with losses in [0, 1]. ERM's excess risk exceeds t only if some model
        deviates by t/2. Give the least t that this bound guarantees with probability 1 - delta.
        """,
        statement="""
            integer n, K
            given n >= 1, K >= 1, 0 < delta < 1
            define t = ?
            show 2*K*exp(-2*n*(t/2)^2) <= delta
            """,
        solution="2*sqrt(log(2*K/delta)/(2*n))",
        wrong=[
            Wrong(
                "outer 2 lost",
                "sqrt(log(2*K/delta)/(2*n))",
                "That bounds the deviation. The excess risk pays it twice.",
            ),
            Wrong("bits", "2*sqrt(log2(2*K/delta)/(2*n))", "exp is undone by the natural log."),
            Wrong(
                "K outside the logarithm",
                "2*sqrt(K*log(2/delta)/(2*n))",
                "K multiplies a probability, so it ends up inside the logarithm.",
            ),
        ],
        hints=["Set the left side equal to delta, and solve for t."],
    ),
    Code(
        "overfit-a-polynomial",
        """
        train and test list points (x, y) of a noisy sine, with distinct x. Among the polynomials of
        at most this degree, find the one with the least mean squared error on train. Return that
        error, and its mean squared error on test. The degree is below len(train). Then raise the
        degree on a sample of your own: only one of the two errors must fall.
        """,
        signature="errors(train, test, degree)",
        cases=[(*_sine_samples(size), d) for size in (3, 4, 6) for d in range(1, size)],
        solution=_fit_errors(),
        wrong=[
            Wrong(
                "fits the test sample",
                _fit_errors(result="error(train, train), error(test, test)"),
                "You fit a second polynomial to test, which hides overfitting. Keep the first.",
            ),
            Wrong(
                "degree for coefficients",
                _fit_errors(powers="range(degree)"),
                "A polynomial of degree d has d + 1 coefficients.",
            ),
            Wrong(
                "no constant term",
                _fit_errors(powers="range(1, degree + 1)"),
                "Your polynomials all pass through the origin. Add the power 0.",
            ),
            Wrong(
                "sum for mean",
                _fit_errors(count="1"),
                "Divide by the number of points, or samples of two sizes cannot be compared.",
            ),
        ],
        hints=[
            "This is linear least squares, on the features 1, x, ..., x^degree.",
            "numpy.polyfit is accurate enough here, once the Fractions are turned into floats.",
        ],
    ),
]
