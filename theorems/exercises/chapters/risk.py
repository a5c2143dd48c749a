"""The best predictions under a known law, and their risks."""

from fractions import Fraction
from random import Random

from algorithms.risks.densities import frequencies
from theorems.exercises import (
    Code,
    Counterexample,
    Derivation,
    Formula,
    Wrong,
    drawn,
    edited,
    theorem,
)


def _law(random: Random) -> tuple[dict[tuple[int, int], Fraction]]:
    counts = {(x, y): random.randint(0, 4) for x in range(random.randint(2, 4)) for y in (-1, 1)}
    counts[0, 1] += 1
    total = sum(counts.values())
    return ({pair: Fraction(count, total) for pair, count in counts.items() if count},)


_BY_INPUT = "pairs = [(law.get((x, 1), 0), law.get((x, -1), 0)) for x in {x for x, _ in law}]\n"
_BANK = (Fraction(2, 5), [Fraction(3, 5), Fraction(2, 5)], [Fraction(1, 5), Fraction(4, 5)])


def _customers(random: Random) -> tuple[Fraction, list[Fraction], list[Fraction]]:
    """No input is as likely under both labels, so the likelihood rule's risk has one value."""
    while True:
        inputs = random.randint(2, 3)
        urns = [random.choices(range(inputs), k=5) for _ in range(2)]
        no, yes = ([Fraction(urn.count(x), 5) for x in range(inputs)] for urn in urns)
        if all(a != b for a, b in zip(no, yes, strict=True)):
            return Fraction(random.randint(1, 9), 10), no, yes


def _three_risks(
    majority: str = "min(p, 1 - p)",
    likelihood: str = "risk(lambda a, b: b > a)",
    bayes: str = "risk(lambda a, b: p * b > (1 - p) * a)",
) -> str:
    return f"""
        def risk(says_yes):
            return sum((1 - p) * a if says_yes(a, b) else p * b for a, b in zip(no, yes))
        return {majority}, {likelihood}, {bayes}
        """


def _regression_law(random: Random) -> tuple[dict[tuple[int, int], Fraction]]:
    outcomes = [(x, y) for x in range(3) for y in (-2, 0, 1, 4)]
    urn = [(0, 1), (0, 4), *random.choices(outcomes, k=random.randint(2, 6))]
    return (frequencies(sorted(urn)),)


def _at_each_input(prediction: str) -> str:
    return f"""
        rows = {{}}
        for (x, y), w in law.items():
            rows.setdefault(x, {{}})[y] = w
        return {{x: {prediction} for x, row in rows.items()}}
        """


EXERCISES = [
    Code(
        "three-rules",
        """
        A customer wants a bank's offer with probability p. The bank sees an input x, which has the
        probability yes[x] among those who want it, and no[x] among the others. Return the
        probabilities of error of the majority rule, the maximum-likelihood rule and the Bayes rule.
        The example is Kadri's bank, where x = 1 is a customer who gave an e-mail address. There
        two of the rules agree, which they need not.
        """,
        signature="three_risks(p, no, yes)",
        cases=[_BANK, *drawn(_customers, 40)],
        solution=_three_risks(),
        wrong=[
            Wrong(
                "one kind of error",
                _three_risks(likelihood="sum((1 - p) * a for a, b in zip(no, yes) if b > a)"),
                "The likelihood rule also errs when it passes over an interested customer.",
            ),
            Wrong(
                "errors not weighed by the prior",
                _three_risks(likelihood="sum(map(min, no, yes))"),
                "The likelihood rule ignores p, but its risk weighs each kind of error by it.",
            ),
            Wrong(
                "likelihood for posterior",
                _three_risks(bayes="risk(lambda a, b: b > a)"),
                "Your Bayes rule compares P(x | y). It must compare P(y)*P(x | y).",
            ),
            Wrong(
                "majority at each input",
                _three_risks(majority="risk(lambda a, b: p * b > (1 - p) * a)"),
                "The majority rule does not look at x. A majority at each x is the Bayes rule.",
            ),
        ],
        hints=[
            "The three rules pick the label y with the largest P(y), P(x | y) and P(y | x).",
            "At x, saying yes errs with probability (1 - p)*no[x], and saying no with p*yes[x].",
        ],
    ),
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
    Code(
        "best-squared-prediction",
        """
        A joint law is a dict {(x, y): probability}, with numbers y. Return the function g with the
        least risk E[(g(X) - Y)^2], as a dict {x: g(x)}.
        """,
        signature="regression_function(law)",
        cases=drawn(_regression_law, 40),
        theorem="regression-function",
        solution=_at_each_input("sum(y * w for y, w in row.items()) / sum(row.values())"),
        wrong=[
            Wrong(
                "joint for conditional",
                _at_each_input("sum(y * w for y, w in row.items())"),
                "The weights at one x add up to P(X = x), not to 1. Divide by it.",
            ),
            Wrong(
                "best constant",
                _at_each_input("sum(y * w for (_, y), w in law.items())"),
                "E[Y] is the best constant. A function may look at x.",
            ),
            Wrong(
                "values not weighed",
                _at_each_input("Fraction(sum(row), len(row))"),
                "You count each value of y once. Weigh it by its probability.",
            ),
            Wrong(
                "likeliest value",
                _at_each_input("max(row, key=row.get)"),
                "The likeliest value is best for the 0-1 loss. A square also counts the distance.",
            ),
        ],
        hints=[
            "Settle each input separately.",
            "At one input, the risk is a parabola in g(x). Where is its lowest point?",
        ],
    ),
    Derivation(
        "gibbs-by-a-tangent",
        """
        Under the log loss, the sum below is the risk of the true mass function p, less that of a
        guess q. Prove Gibbs' inequality: no guess does better. The step below is flawed.
        """,
        statement="""
            integer k
            given p[x] > 0, q[x] > 0 for x in 1..k
            given sum(p[x], x, 1, k) == 1, sum(q[x], x, 1, k) == 1
            show sum(p[x]*log(q[x]/p[x]), x, 1, k) <= 0
            """,
        start="claim p[x]*log(q[x]/p[x]) <= 0 for x in 1..k  # then sum over x",
        solution="claim sum(p[x]*log(q[x]/p[x]), x, 1, k) <= sum(q[x] - p[x], x, 1, k) == 0",
        wrong=[
            Wrong(
                "term by term",
                "claim p[x]*log(q[x]/p[x]) <= 0 for x in 1..k",
                "q does better wherever it is larger. It loses in the sum, since its mass is 1.",
            ),
            Wrong(
                "tangent on the wrong side",
                "claim log(q[x]/p[x]) >= q[x]/p[x] - 1 for x in 1..k",
                "The logarithm is concave, so it lies below its tangents.",
            ),
        ],
        hints=[
            "Compare log(t) with its tangent at 1, for t = q[x]/p[x]. Keep that quotient whole.",
            "Multiply by p[x], and sum over x. What do the terms q[x] - p[x] add up to?",
        ],
    ),
]
