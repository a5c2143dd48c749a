"""AdaBoost's weights, step and normalizer."""

from random import Random

from theorems.exercises import Code, Formula, Wrong, drawn


def _round(random: Random) -> tuple[list[float], list[int], list[int]]:
    """The base classifier is right on some examples, and wrong on others."""
    margins = [1, -1, *random.choices((1, 1, -1), k=random.randint(1, 4))]
    random.shuffle(margins)
    masses = [random.randint(1, 4) for _ in margins]
    labels = random.choices((-1, 1), k=len(margins))
    predictions = [y * margin for y, margin in zip(labels, margins, strict=True)]
    return [mass / sum(masses) for mass in masses], labels, predictions


def _reweight(
    error: str = "sum(w for w, m in zip(weights, margins) if m < 0)",
    step: str = "math.log((1 - error) / error) / 2",
    total: str = "sum(tilted)",
) -> str:
    return f"""
        import math

        margins = [y * f for y, f in zip(labels, predictions)]
        error = {error}
        step = {step}
        tilted = [w * math.exp(-step * m) for w, m in zip(weights, margins)]
        return [w / {total} for w in tilted]
        """


EXERCISES = [
    Code(
        "adaboost-reweighting",
        """
        One round of AdaBoost. The examples have `weights` that sum to 1 and `labels` in {-1, 1},
        and the round's base classifier gives them `predictions` in {-1, 1}, some right and some
        wrong. Return the list of the next round's weights, as floats.
        """,
        signature="reweight(weights, labels, predictions)",
        cases=drawn(_round),
        solution=_reweight(),
        wrong=[
            Wrong("not normalized", _reweight(total="1"), "The new weights must sum to 1."),
            Wrong(
                "no half",
                _reweight(step="math.log((1 - error) / error)"),
                "With the margins -1 and 1, the step is half of the log-odds.",
            ),
            Wrong(
                "rewards the right answers",
                _reweight(step="math.log(error / (1 - error)) / 2"),
                "A good classifier's mistakes must gain weight, not lose it.",
            ),
            Wrong(
                "unweighted error",
                _reweight(error="margins.count(-1) / len(margins)"),
                "The error of a round is measured under the current weights.",
            ),
        ],
        hints=[
            "Find the weighted error, then the step c, and multiply each weight by exp(-c*y*f).",
            "As a check, the mistakes should end up with exactly half of the weight.",
        ],
    ),
    Formula(
        "adaboost-step",
        """
        A base classifier has the weighted error r. Adding it to the score with the coefficient u
        multiplies the exponential loss by Z(u). Give the best coefficient, as a formula in r.
        """,
        statement="""
            given 0 < r < 1
            define c = ?
            define Z(u) = (1 - r)*exp(-u) + r*exp(u)
            show Z(c) <= Z(s)
            """,
        solution="log((1 - r)/r)/2",
        wrong=[
            Wrong("no half", "log((1 - r)/r)", "At that step, Z is back to 1."),
            Wrong("inverted", "log(r/(1 - r))/2", "A small error should get a positive vote."),
            Wrong("in bits", "log2((1 - r)/r)/2", "The inverse of exp is the natural logarithm."),
        ],
        hints=["Where the derivative of Z vanishes, its two terms are equal."],
    ),
    Formula(
        "adaboost-normalizer",
        """
        A base classifier has the weighted error r, and the step s multiplies the exponential loss
        by the left side below. Give the least value of that factor, as a formula in r.
        """,
        statement="""
            given 0 < r < 1
            show (1 - r)*exp(-s) + r*exp(s) >= ?
            """,
        best="greatest",
        solution="2*sqrt(r*(1 - r))",
        wrong=[
            Wrong("one term only", "sqrt(r*(1 - r))", "Both terms have that value at the minimum."),
            Wrong("no root", "4*r*(1 - r)", "That is the square of the least value."),
            Wrong("no step", "1", "That is the value at s = 0, where nothing is learned."),
        ],
        hints=["The product of the two terms does not depend on s."],
    ),
]
