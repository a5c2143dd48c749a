"""Rademacher averages."""

from random import Random

from theorems.exercises import Code, Wrong, drawn


def _class_and_sample(random: Random) -> tuple[list[list[int]], list[int]]:
    width = random.randint(2, 3)
    values = [random.choices((-1, 0, 1, 2), k=width) for _ in range(random.randint(2, 3))]
    return values, random.choices(range(width), k=random.randint(2, 4))


def _average(signs: str, result: str) -> str:
    return f"""
        n = len(sample)
        patterns = itertools.product({signs}, repeat=n)
        sums = [[sum(s * f[z] for s, z in zip(p, sample)) for f in values] for p in patterns]
        return {result} / Fraction(n * 2**n)
        """


EXERCISES = [
    Code(
        "rademacher-average",
        """
        values[f][z] is the value of function f at point z, and the sample lists n points. Return
        the mean, over independent fair signs s, of max over f of |sum of s[i]*f(sample[i])|/n.
        """,
        signature="rademacher_average(values, sample)",
        cases=drawn(_class_and_sample),
        theorem="rademacher-symmetrization",
        solution=_average("(-1, 1)", "sum(max(map(abs, row)) for row in sums)"),
        wrong=[
            Wrong(
                "no absolute value",
                _average("(-1, 1)", "sum(map(max, sums))"),
                "This definition takes the absolute value of each sum.",
            ),
            Wrong(
                "maximum outside the mean",
                _average("(-1, 1)", "max(sum(map(abs, column)) for column in zip(*sums))"),
                "The function is chosen after the signs are drawn.",
            ),
            Wrong(
                "signs in {0, 1}",
                _average("(0, 1)", "sum(max(map(abs, row)) for row in sums)"),
                "A sign is -1 or 1.",
            ),
        ],
        hints=["Go through all 2^n sign patterns with itertools.product."],
    ),
]
