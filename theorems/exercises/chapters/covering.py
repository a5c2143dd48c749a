"""Covers, packings, fat shattering and Rademacher averages."""

from fractions import Fraction
from itertools import product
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


def _vectors_and_radius(random: Random) -> tuple[list[list[int]], Fraction]:
    """Some distances equal the radius."""
    rows = random.sample(list(product(range(4), repeat=2)), random.randint(3, 6))
    return [list(row) for row in rows], Fraction(random.randint(1, 3), 2)


def _near(relation: str = "<= len(u) * eps") -> str:
    return f"""def near(u, v):
    return sum(abs(a - b) for a, b in zip(u, v)) {relation}
"""


def _subset_size(best: str, condition: str) -> str:
    return f"""sizes = range(1, len(vectors) + 1)
subsets = (chosen for k in sizes for chosen in itertools.combinations(vectors, k))
return {best}(len(chosen) for chosen in subsets if {condition})"""


_LEAST_COVER = _subset_size("min", "all(any(near(u, c) for c in chosen) for u in vectors)")
_PAIRS = "(near(u, v) for u, v in itertools.combinations(chosen, 2))"
_LARGEST_PACKING = _subset_size("max", f"not any{_PAIRS}")
_FIRST_COME = """chosen = []
for u in vectors:
    if not any(near(u, c) for c in chosen):
        chosen.append(u)
return len(chosen)"""
_FULLEST_FIRST = """left, count = vectors, 0
while left:
    center = max(vectors, key=lambda c: sum(near(u, c) for u in left))
    left, count = [u for u in left if not near(u, center)], count + 1
return count"""


def _class_and_margin(random: Random) -> tuple[list[list[int]], int]:
    width = random.randint(2, 3)
    values = [random.choices(range(9), k=width) for _ in range(random.randint(2, 6))]
    return values, random.randint(1, 2)


def _fat_dimension(
    levels: str = "{f[z] + margin for f in values}",
    margin: str = "gamma",
    shattered: str = "any(all(cleared(t, u) for u in signs) for t in levels)",
) -> str:
    return f"""
        width, margin = len(values[0]), {margin}
        def shatters(points):
            def cleared(t, u):
                gaps = ((s * (f[z] - c) for z, c, s in zip(points, t, u)) for f in values)
                return any(min(row) >= margin for row in gaps)
            # A level can be lowered until it is the margin above some value.
            levels = list(itertools.product(*({levels} for z in points)))
            signs = list(itertools.product((-1, 1), repeat=len(points)))
            return {shattered}
        d = 0
        while any(map(shatters, itertools.combinations(range(width), d + 1))):
            d += 1
        return d
        """


EXERCISES = [
    Code(
        "cover-from-within",
        """
        The distance between two vectors is the mean of their absolute differences. Return the
        fewest closed balls of radius eps that hold all the vectors, if each center must be one of
        the vectors. (The covering number allows any center, and can be smaller.)
        """,
        signature="inner_cover(vectors, eps)",
        cases=drawn(_vectors_and_radius, 40),
        solution=_near() + _LEAST_COVER,
        wrong=[
            Wrong(
                "sum for mean",
                _near("<= eps") + _LEAST_COVER,
                "Divide the sum of the differences by the number of coordinates.",
            ),
            Wrong(
                "open balls",
                _near("< len(u) * eps") + _LEAST_COVER,
                "A vector at distance exactly eps from a center is covered.",
            ),
            Wrong(
                "first uncovered vector",
                _near() + _FIRST_COME,
                "Making each uncovered vector a center gives a cover, but not always a least one.",
            ),
            Wrong(
                "fullest ball first",
                _near() + _FULLEST_FIRST,
                "The fullest ball can leave scattered vectors behind. Try every set of centers.",
            ),
        ],
        hints=["There are at most six vectors. Try every set of centers, the smallest first."],
    ),
    Code(
        "repair-the-packing-number",
        """
        The distance between two vectors is the mean of their absolute differences, and N(eps) is
        the fewest closed balls of radius eps, centered anywhere, that hold the given ones. Suppose
        that M(eps) is defined as the most vectors whose distances are all at most eps. Then
        M(2*eps) <= N(eps) <= M(eps) is false. Repair the comparison, and return M(eps).
        """,
        signature="packing_number(vectors, eps)",
        cases=drawn(_vectors_and_radius, 40),
        theorem="packing-covering",
        solution=_near() + _LARGEST_PACKING,
        wrong=[
            Wrong(
                "close for far",
                _near() + _subset_size("max", f"all{_PAIRS}"),
                "That count grows with eps, while N falls. A packing keeps its members apart.",
            ),
            Wrong(
                ">= for >",
                _near("< len(u) * eps") + _LARGEST_PACKING,
                "One closed ball holds two vectors at distance exactly 2*eps, so >= breaks "
                "M(2*eps) <= N(eps).",
            ),
            Wrong(
                "maximal for maximum",
                _near() + _FIRST_COME,
                "No vector can be added to your packing, but another packing is larger.",
            ),
        ],
        hints=[
            "For M(2*eps) <= N(eps), no ball of radius eps may hold two of the vectors counted.",
            "Try the vectors [0] and [2], with eps = 1.",
        ],
    ),
    Code(
        "repair-fat-shattering",
        """
        values[f][z], in [0, 8], is the value of function f at point z. Suppose that a set of points
        is called shattered when, for all signs u, there are levels t in [0, 8] and a function f
        with u[z]*(f(z) - t[z]) >= gamma at each of its points. Then the constant 4 alone shatters
        every set, for gamma <= 4. Put the quantifiers in the right order, and return the size of
        the largest shattered set.
        """,
        signature="fat_dimension(values, gamma)",
        cases=[
            ([[0, 1], [0, 7], [2, 1], [2, 7]], 1),
            *drawn(_class_and_margin, 30),
            *(([list(f) for f in product((0, 2), (3, 7), (4, 8))], gamma) for gamma in (1, 2, 3)),
        ],
        solution=_fat_dimension(),
        wrong=[
            Wrong(
                "levels after the signs",
                _fat_dimension(
                    "(0, 8)", shattered="all(any(cleared(t, u) for t in levels) for u in signs)"
                ),
                "Your levels move with the signs. One choice of levels must serve all the signs.",
            ),
            Wrong(
                "levels fixed in the middle",
                _fat_dimension("(4,)"),
                "Each point may have its own level, which need not be the middle of the range.",
            ),
            Wrong(
                "margin doubled",
                _fat_dimension(margin="2 * gamma"),
                "High and low values are 2*gamma apart, but each is only gamma from the level.",
            ),
        ],
        hints=[
            "Only the function may depend on the signs.",
            "At a point z, it is enough to try the levels f(z) + gamma, for f in the class.",
        ],
    ),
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
