"""A teacher's sheet, with one exercise of each kind. It holds the solutions, so keep it private."""

from theorems.exercises import (
    Code,
    Counterexample,
    Derivation,
    Formula,
    Property,
    Wrong,
    bundled,
    drawn,
    edited,
    theorem,
)

EXERCISES = [
    Formula(
        "largest-variance",
        "A score lies between 0 and B. Give the best bound on its variance.",
        statement=theorem("variance-of-a-score", file="notes.thm"),
        solution="B^2/4",
        wrong=[Wrong("uniform law", "B^2/12", "The uniform law is not the most spread out.")],
        hints=["Push all the mass to the two ends."],
        weight=2,
    ),
    Counterexample(
        "negative-values",
        "Refute Markov's inequality for a variable that may be negative.",
        statement=edited(theorem("markov"), "X >= 0"),
        solution="t = 1\nX ~ {-1: 1/2, 1: 1/2}",
    ),
    Property(
        "second-moment",
        "Test that a mean square is at least the square of the mean.",
        statement="random X\nshow E[X^2] >= E[X]^2",
        hidden=["1.01*E[X]^2", "abs(E[X])"],
        solution="""
            @given(st.fractions(-2, 2, max_denominator=4))
            def test_bound(bound, x):
                assert x**2 >= bound(X={x: 1})
            """,
    ),
    Code(
        "mean-loss",
        "Return the empirical risk of a model, from the list of its losses.",
        signature="empirical_risk(losses)",
        cases=drawn(lambda random: (random.choices(range(4), k=random.randint(2, 5)),)),
        theorem="fixed-model-deviation",
        solution="return sum(losses) / len(losses)",
        wrong=[Wrong("a sum", "return sum(losses)", "Divide by the number of examples.")],
    ),
    Derivation(
        "sum-of-variances",
        "Derive Chebyshev's inequality for a sum.",
        statement=theorem("chebyshev-sum"),
        effort=1,
    ),
    bundled("markov-equality", weight=0.5),
]
