"""The Bayes rule and its risk."""

from fractions import Fraction
from random import Random

from theorems.exercises import Code, Counterexample, Formula, Wrong, drawn, edited, theorem


def _law(random: Random) -> tuple[dict[tuple[int, int], Fraction]]:
    counts = {(x, y): random.randint(0, 4) for x in range(random.randint(2, 4)) for y in (-1, 1)}
    counts[0, 1] += 1
    total = sum(counts.values())
    return ({pair: Fraction(count, total) for pair, count in counts.items() if count},)


_BY_INPUT = "pairs = [(law.get((x, 1), 0), law.get((x, -1), 0)) for x in {x for x, _ in law}]\n"

EXERCISES = [
    Code(
        "bayes-risk",
        """
        A joint law is a dict {(x, y): probability}, with labels y in {-1, 1}. Pairs of probability
        0 are left out. Return the least probability of error of any rule that predicts y from x.
        """,
        signature="bayes_risk(law)",
        cases=drawn(_law),
        solution=_BY_INPUT + "return sum(min(p, q) for p, q in pairs)",
        wrong=[
            Wrong(
                "ignores the law of X",
                _BY_INPUT + "return sum(min(p, q) / (p + q) for p, q in pairs) / len(pairs)",
                "You count every input equally. Weigh each by its probability.",
            ),
            Wrong(
                "best constant rule",
                _BY_INPUT + "return min(map(sum, zip(*pairs)))",
                "That is the risk of the best constant rule. A rule may look at x.",
            ),
            Wrong(
                "randomized rule",
                _BY_INPUT + "return sum(2 * p * q / (p + q) for p, q in pairs)",
                "That is the risk of drawing the label at random from its law given x.",
            ),
        ],
        hints=["Settle each input separately.", "At one input, which label errs least often?"],
    ),
    Formula(
        "cost-of-disagreeing",
        """
        At some input the label is 1 with probability p, and otherwise -1. A rule predicts the less
        likely label there. By how much does its probability of error exceed the Bayes rule's?
        """,
        statement="given 0 <= p <= 1",
        solution="abs(2*p - 1)",
        wrong=[
            Wrong("no absolute value", "2*p - 1", "Either label can be the likelier one."),
            Wrong("half the gap", "abs(p - 1/2)", "One error rises as the other falls."),
            Wrong("error, not excess", "max(p, 1 - p)", "Subtract the Bayes rule's own error."),
        ],
        hints=["Write both probabilities of error when p > 1/2, then when p < 1/2."],
    ),
    Counterexample(
        "plug-in-without-root",
        """
        The excess risk of the sign of a score g is at most the root of its mean squared distance
        to the regression function m. Show that the root cannot be left out.
        """,
        statement=edited(
            theorem("plug-in-bound"), "E[abs(g(X) - m)] <= sqrt(E[(g(X) - m)^2])", "E[(g(X) - m)^2]"
        ),
        solution="(X, Y) ~ {(0, 1): 3/5, (0, -1): 2/5}\ng = -1/100",
        wrong=[
            Wrong(
                "the score has the right sign",
                "(X, Y) ~ {(0, 1): 3/5, (0, -1): 2/5}\ng = 1/100",
                "Your score predicts as well as the Bayes rule, so the left side is 0.",
                when="excess == 0",
            ),
            Wrong(
                "no noise",
                "(X, Y) ~ {(0, 1): 1}\ng = -1/100",
                "Without noise, a wrong sign is at distance at least 1, which a square enlarges.",
                when="E[min(eta, 1 - eta)] == 0",
            ),
        ],
        hints=["One input is enough.", "A square shrinks small numbers. Keep m and g near 0."],
    ),
]
