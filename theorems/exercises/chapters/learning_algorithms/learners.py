"""Nearest neighbors, ridge regression and perceptrons."""

from fractions import Fraction
from random import Random

from theorems.exercises import Code, Counterexample, Formula, Wrong, drawn
from theorems.exercises.exercise import Exercise
from theorems.exercises.statements import with_definitions


def _votes(random: Random) -> tuple[list[tuple[int, int]], int, int]:
    n = random.randint(3, 7)
    sample = [(random.randrange(6), random.randrange(3)) for _ in range(n)]
    return sample, random.randint(1, n - 1), random.randrange(6)


def _neighbors(
    key: str = "abs(pair[0] - x)",
    count: str = "k",
    winner: str = "max(sorted(votes), key=votes.count)",
) -> str:
    return f"""
        votes = [y for _, y in sorted(sample, key=lambda pair: {key})[:{count}]]
        return {winner}
        """


def _network(random: Random) -> tuple[object, ...]:
    k = random.randint(1, 3)
    a, b, c = ([random.choice((-2, -1, 1, 2)) for _ in range(k)] for _ in range(3))
    return a, b, c, random.randint(-1, 1), random.choice((-1, Fraction(1, 2), 2)), Fraction(1, 3)


def _gradient(delta: str = "2 * (g - y)", term: str = "w * h * (1 - h) * x") -> str:
    return f"""
        hidden = [1 / (1 + math.exp(-(u * x + v))) for u, v in zip(a, b)]
        g = c0 + sum(w * h for w, h in zip(c, hidden))
        return [{delta} * {term} for w, h in zip(c, hidden)]
        """


EXERCISES: tuple[Exercise, ...] = (
    Code(
        "nearest-neighbors",
        """
        The sample lists pairs (input, label) of integers. Return the most frequent label among the
        k examples whose inputs are nearest to x. Of two examples at one distance, the earlier in
        the sample is the nearer. Of two labels with as many votes, the smaller wins.
        """,
        signature="knn(sample, k, x)",
        cases=drawn(_votes),
        solution=_neighbors(),
        wrong=[
            Wrong(
                "equal distances ordered by label",
                _neighbors(key="(abs(pair[0] - x), pair[1])"),
                "Sorting pairs (distance, label) lets the label decide between equal distances.",
            ),
            Wrong(
                "signed distance",
                _neighbors(key="pair[0] - x"),
                "A difference is not a distance: you take the leftmost inputs.",
            ),
            Wrong("one neighbor too many", _neighbors(count="k + 1"), "You count k + 1 votes."),
            Wrong(
                "equal votes go to the nearest",
                _neighbors(winner="max(votes, key=votes.count)"),
                "On equal votes you return the label met first, and not the smaller one.",
            ),
        ],
        hints=[
            "Python's sort is stable: sorting by the distance alone keeps the order on ties.",
            "max returns the first of its best candidates. In which order must it see the labels?",
        ],
    ),
    Formula(
        "three-neighbors",
        """
        Near some input, each label is wrong with probability p, independently: it differs from the
        Bayes rule's answer. There are two labels. With what probability does the majority of three
        neighbors differ from the Bayes rule's answer?
        """,
        statement="given 0 <= p <= 1/2",
        solution="3*p^2 - 2*p^3",
        wrong=[
            Wrong("exactly two", "3*p^2*(1 - p)", "Three wrong labels are a majority too."),
            Wrong("all three", "p^3", "Two wrong labels are enough."),
            Wrong("union bound", "3*p^2", "That counts three wrong labels three times."),
        ],
        hints=["The number of wrong labels is binomial. Add up the chances of 2 and of 3."],
    ),
    Formula(
        "ridge-on-a-line",
        """
        A sample of n pairs of numbers has sum x_i^2 = A and sum x_i*y_i = B. Which w minimizes
        (1/n) sum (y_i - w*x_i)^2 + lam*w^2?
        """,
        statement="integer n\ngiven n >= 1, A > 0, lam > 0",
        solution="B/(A + n*lam)",
        wrong=[
            Wrong(
                "sum for mean", "B/(A + lam)", "The errors are averaged, and the penalty is not."
            ),
            Wrong("no penalty", "B/A", "That is ordinary least squares. The penalty shrinks w."),
            Wrong("one factor 2", "B/(A + 2*n*lam)", "Both squares give a 2 when differentiated."),
        ],
        hints=["Expand the square: the criterion is a parabola in w."],
    ),
    Code(
        "backpropagate",
        """
        A perceptron with one input is g(x) = c0 + sum_i c[i]*sigma(a[i]*x + b[i]), where
        sigma(t) = 1/(1 + exp(-t)). Return the list of the derivatives of (y - g(x))^2 with respect
        to each a[i].
        """,
        signature="gradient_in_a(a, b, c, c0, x, y)",
        cases=drawn(_network, 30),
        solution=_gradient(),
        wrong=[
            Wrong("sign", _gradient(delta="2 * (y - g)"), "The residual falls when g rises."),
            Wrong(
                "output weight skipped",
                _gradient(term="h * (1 - h) * x"),
                "A unit acts on g through its weight c[i].",
            ),
            Wrong(
                "value for slope",
                _gradient(term="w * h * x"),
                "You multiply by sigma where the chain rule has its derivative.",
            ),
            Wrong(
                "derivative in b",
                _gradient(term="w * h * (1 - h)"),
                "That is the derivative in b[i]. The weight a[i] is multiplied by x.",
            ),
        ],
        hints=[
            "Go forward first, and keep each unit's output h. The sigmoid's slope is h*(1 - h).",
            "Multiply four derivatives: the loss in g, g in h, h in its input, and that in a[i].",
        ],
    ),
    Counterexample(
        "a-unit-is-not-convex",
        """
        One sigmoid unit of weight a sees the input 1, and the target is y. Show that its squared
        error is not convex in a. Descent on a perceptron therefore has no guarantee.
        """,
        statement=with_definitions("""
            given 0 <= y <= 1
            define error(a) = (y - sigmoid(a))^2
            show error((s + t)/2) <= (error(s) + error(t))/2
            """),
        solution="y = 0\ns = 0\nt = 10",
        wrong=[
            Wrong(
                "around the minimum",
                "y = 1/2\ns = -1\nt = 1",
                "Midway you are at the minimum. Look where the error levels off.",
                when="error((s + t)/2) == 0",
            ),
        ],
        hints=["The error is bounded. Can a convex function rise, and then level off?"],
    ),
)
