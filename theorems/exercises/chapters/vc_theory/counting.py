"""Growth functions, the VC dimension and Sauer's lemma."""

from itertools import product
from random import Random

from theorems.exercises import (
    Code,
    Derivation,
    Extremal,
    Formula,
    Property,
    Wrong,
    drawn,
    theorem,
)


def _family(random: Random) -> list[list[int]]:
    width = random.randint(2, 5)
    return [random.choices((0, 1), k=width) for _ in range(random.randint(1, 3 * width))]


def _sets(*sizes: int, on: int = 4) -> str:
    return f"F = {[list(row) for row in product((0, 1), repeat=on) if sum(row) in sizes]}"


_COUNTS = """width = len(family[0])
def count(points):
    return len({tuple(row[z] for z in points) for row in family})
def counts(size):
    return map(count, itertools.combinations(range(width), size))
"""


def _dimension(shattered: str) -> str:
    return _COUNTS + f"return max(k for k in range(width + 1) if {shattered})"


def _sauer_test(sizes: str, relation: str = "<=") -> str:
    return f"""
        @given({sizes}, st.data())
        def test_bound(bound, n, data):
            d = data.draw(st.integers(1, n))
            assert sum(math.comb(n, i) for i in range(d + 1)) {relation} bound(n=n, d=d)
        """


EXERCISES = [
    Formula(
        "growth-of-intervals",
        "How many different subsets of n points on a line can an interval [a, b] pick out?",
        statement="integer n\ngiven n >= 1",
        solution="n*(n + 1)/2 + 1",
        wrong=[
            Wrong("empty set forgotten", "n*(n + 1)/2", "An interval can also miss every point."),
            Wrong("single points forgotten", "binomial(n, 2) + 1", "Both ends can be one point."),
            Wrong("every subset", "2^n", "No interval holds two points without those between."),
        ],
        hints=["A nonempty subset is fixed by its first and last points."],
    ),
    Code(
        "growth-function",
        """
        A class is a 0/1 table, with a row for each function and a column for each point. Return
        the largest number of distinct value vectors that it has on n points, which may repeat.
        """,
        signature="growth(family, n)",
        cases=drawn(lambda r: (_family(r), r.randint(1, 4))),
        theorem="sauer",
        solution=_COUNTS + "return max(counts(min(n, width)))",
        wrong=[
            Wrong(
                "first points only",
                _COUNTS + "return count(range(min(n, width)))",
                "You read the first n columns. Take the best choice of n points.",
            ),
            Wrong(
                "a bound for the count",
                "return min(2**n, len(family))",
                "That is an upper bound. Two rows can agree on the chosen points.",
            ),
        ],
        hints=[
            "Repeating a point adds no vector.",
            "itertools.combinations lists sets of columns.",
        ],
    ),
    Code(
        "vc-dimension",
        """
        A class is a 0/1 table, with a row for each function and a column for each point. Return
        the size of the largest set of points on which it has every possible value vector.
        """,
        signature="vc_dimension(family)",
        cases=drawn(lambda r: (_family(r),), 100),
        theorem="sauer",
        solution=_dimension("2**k in counts(k)"),
        wrong=[
            Wrong(
                "log of the size",
                "return len(set(map(tuple, family))).bit_length() - 1",
                "2^d functions are needed to shatter d points, but they may not be enough.",
            ),
            Wrong(
                "every set shattered",
                _dimension("min(counts(k)) == 2**k"),
                "One shattered set of that size is enough.",
            ),
            Wrong(
                "first points only",
                _dimension("count(range(k)) == 2**k"),
                "The shattered set need not be the first columns.",
            ),
        ],
        hints=["k points are shattered when the rows have 2^k distinct restrictions to them."],
    ),
    Extremal(
        "sauer-equality",
        "Find a class of VC dimension 2 that reaches Sauer's bound on four points.",
        statement="""
            class F
            given f(z) == 0 or f(z) == 1 for f in F, z
            given vcdim(F) <= 2
            show growth(F, 4) == sum(binomial(4, i), i, 0, 2)
            """,
        solution=_sets(0, 1, 2),
        wrong=[
            Wrong("sets of size exactly 2", _sets(2), "The bound has three terms, not one."),
            Wrong(
                "shatters three points",
                _sets(0, 1, 2, 3),
                "Some three points get all eight vectors, so the dimension is too large.",
                when="vcdim(F) > 2",
            ),
        ],
        hints=["Read each term of the bound as a number of subsets."],
    ),
    Derivation(
        "sauer-closed-form",
        "Bound Sauer's sum by (e*n/d)^d. The derivation below is unfinished.",
        statement=theorem("sauer-exponential"),
        start="claim (d/n)^d*sum(binomial(n, i), i, 0, d) <= sum(binomial(n, i)*(d/n)^i, i, 0, d)",
        wrong=[
            Wrong(
                "binomial theorem on a partial sum",
                "claim sum(binomial(n, i)*(d/n)^i, i, 0, d) == (1 + d/n)^n",
                "The binomial theorem needs every term, up to n.",
            ),
        ],
        hints=["Add terms until the binomial theorem applies.", "Finish with 1 + x <= exp(x)."],
        effort=4,
    ),
    Property(
        "sauer-property",
        "Test the bound on Sauer's sum. One false bound survives every small case.",
        statement=theorem("sauer-exponential"),
        hidden=["(n/d)^d", "(e*n/d)^(d - 1)", "(2*n/d)^d"],
        solution=_sauer_test("st.integers(1, 100)"),
        wrong=[
            Wrong("draws no hard case", _sauer_test("st.integers(1, 10)")),
            Wrong("rejects the true bound", _sauer_test("st.integers(1, 100)", ">=")),
        ],
        hints=["Draw n, then d up to n.", "Integers are exact at any size. Let n reach 100."],
    ),
]
