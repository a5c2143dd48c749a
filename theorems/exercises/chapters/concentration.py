"""From Markov's inequality to Hoeffding's."""

from fractions import Fraction

from theorems.exercises import (
    Code,
    Counterexample,
    Derivation,
    Extremal,
    Formula,
    Property,
    Wrong,
    drawn,
    edited,
    theorem,
)


def _tail(event: str, factor: int = 1) -> str:
    mass = "math.comb(n, k) * p**k * (1 - p) ** (n - k)"
    return f"return {factor} * sum({mass} for k in range(n + 1) if {event})"


def _markov_test(values: str, event: str = "x >= t") -> str:
    return f"""
        @given(st.integers(1, 6), st.fractions(0, 1, max_denominator=6), {values})
        def test_bound(bound, t, p, other):
            X = {{t: p, t * other: 1 - p}} if other != 1 else {{t: 1}}
            assert sum(w for x, w in X.items() if {event}) <= bound(X=X, t=t)
        """


def _coin_test(sizes: str, gaps: str) -> str:
    return f"""
        @given({sizes}, st.fractions(0, 1, max_denominator=10), st.data())
        def test_bound(bound, n, p, data):
            eps = {gaps}
            assume(eps > 0)
            far = [k for k in range(n + 1) if abs(Fraction(k, n) - p) >= eps]
            tail = sum(math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in far)
            assert tail <= bound(n=n, eps=eps, X={{0: 1 - p, 1: p}})
        """


EXERCISES = [
    Extremal(
        "markov-equality",
        "Find a variable that is not constant, and for which Markov's inequality is an equality.",
        statement="""
            random X
            given X >= 0, t > 0, Var[X] > 0
            show P(X >= t) == E[X]/t
            """,
        solution="t = 2\nX ~ {0: 1/2, 2: 1/2}",
        wrong=[
            Wrong(
                "mass above t",
                "t = 1\nX ~ {0: 1/2, 2: 1/2}",
                "A value above t raises the mean, and does nothing more for the probability.",
                when="P(X > t) > 0",
            ),
            Wrong(
                "mass between 0 and t",
                "t = 2\nX ~ {1: 1/2, 2: 1/2}",
                "A positive value below t raises the mean, and not the probability.",
                when="P(X > 0 and X < t) > 0",
            ),
        ],
        hints=["The proof uses indicator(X >= t) <= X/t. Where is that an equality?"],
    ),
    Property(
        "markov-property",
        "Test Markov's inequality on finite laws. The false bounds are only slightly too small.",
        statement=theorem("markov"),
        hidden=["E[X]/t^2", "E[X]/(t + 1/10)", "(E[X]/t)^2", "0.99*E[X]/t"],
        solution=_markov_test("st.integers(0, 2)"),
        wrong=[
            Wrong("draws cases outside the hypotheses", _markov_test("st.integers(-2, 2)")),
            Wrong("draws no hard case", _markov_test("st.just(1)")),
            Wrong("asserts too little", _markov_test("st.integers(0, 2)", "x > t")),
        ],
        hints=[
            "Build a law from a few values and weights, and sum the weights of the values >= t.",
            "A bound that is 1% too small fails only near equality. See markov-equality.",
        ],
    ),
    Derivation(
        "chebyshev-for-a-sum",
        "Derive the tail bound for a sum of independent variables. The steps below are flawed.",
        statement=theorem("chebyshev-sum"),
        start="""
            claim P(abs(T - E[T]) >= t) <= Var[T]/t    by chebyshev
               == sum(Var[X[i]], i, 1, n)/t^2
            """,
        wrong=[
            Wrong(
                "threshold not squared",
                "claim P(abs(T - E[T]) >= t) <= Var[T]/t by chebyshev",
                "A variance has the unit of t^2, and a probability has no unit.",
            ),
            Wrong(
                "cites a withheld result",
                "claim P(abs(T - E[T]) >= t) <= sum(Var[X[i]], i, 1, n)/t^2 by chebyshev-sum",
            ),
        ],
        hints=["Compare the first step with `theorems show chebyshev`."],
    ),
    Code(
        "exact-tail",
        """
        A model errs on each of n independent examples with probability p. Return the probability
        that its error rate is at distance eps or more from p. Both p and eps are Fractions.
        """,
        signature="tail(n, p, eps)",
        cases=[
            *drawn(
                lambda r: (
                    r.choice([2, 4, 5, 10, 20]),
                    Fraction(r.randint(1, 9), 10),
                    Fraction(r.randint(1, 5), 10),
                )
            ),
            (10, Fraction(1, 2), Fraction(1, 5)),
            (200, Fraction(1, 2), Fraction(2, 5)),
        ],
        solution=_tail("abs(Fraction(k, n) - p) >= eps"),
        wrong=[
            Wrong(
                "> for >=",
                _tail("abs(Fraction(k, n) - p) > eps"),
                "The difference is the case where the distance equals eps. Did you write > for >=?",
            ),
            Wrong(
                "twice one tail",
                _tail("Fraction(k, n) - p >= eps", 2),
                "The two tails are equal only for p = 1/2.",
            ),
            Wrong(
                "floats at the boundary",
                _tail("abs(k / n - p) >= eps"),
                "In floats, 0.7 - 0.5 < 0.2. Compare Fraction(k, n) with p.",
            ),
        ],
        hints=["The number of errors is binomial.", "Sum over the counts k that are far enough."],
    ),
    Formula(
        "best-chernoff-parameter",
        """
        For a centered sum whose squared ranges add up to R, Chernoff's method and Hoeffding's
        lemma bound the tail at eps by B(s), for every s > 0. Which s gives the least bound?
        """,
        statement="""
            given R > 0, eps > 0
            define B(u) = exp(-u*eps + u^2*R/8)
            show B(?) <= B(s)
            """,
        solution="4*eps/R",
        wrong=[
            Wrong("a factor 2 lost", "2*eps/R", "The derivative of s^2/8 is s/4."),
            Wrong("root for minimum", "8*eps/R", "There the exponent is 0 again, not least."),
            Wrong("R squared again", "4*eps/R^2", "R already is a sum of squares."),
        ],
        hints=["The exponent is a parabola in s."],
    ),
    Counterexample(
        "hoeffding-needs-independence",
        "Here is Hoeffding's inequality for variables with any joint law. Refute it.",
        statement="""
            integer n
            random X[1..n]
            given n >= 1, eps > 0
            given 0 <= X[i] <= 1 for i in 1..n
            define M = sum(X[i], i, 1, n)/n
            show P(abs(M - E[M]) >= eps) <= 2*exp(-2*n*eps^2)
            """,
        solution="n = 2\neps = 1/2\n(X[1], X[2]) ~ {(0, 0): 1/2, (1, 1): 1/2}",
        wrong=[
            Wrong(
                "leaves the range",
                "n = 1\neps = 2\nX[1] ~ {-2: 1/2, 2: 1/2}",
                "Only independence is dropped: the variables must stay in [0, 1].",
                when="sup(P(X[i] < 0 or X[i] > 1), i, 1, n) > 0",
            ),
            Wrong(
                "the bound is above 1",
                "n = 2\neps = 1/4\n(X[1], X[2]) ~ {(0, 0): 1/2, (1, 1): 1/2}",
                "No probability exceeds this bound. Take a larger n*eps^2.",
                when="2*exp(-2*n*eps^2) >= 1",
            ),
            Wrong(
                "the variables average out",
                "n = 2\neps = 1/2\nX[i] ~ {0: 1/2, 1: 1/2}",
                "Your mean varies no more than that of independent variables. Tie them together.",
                when="Var[n*M] <= sum(Var[X[i]], i, 1, n)",
            ),
        ],
        hints=["What is the least independent that two variables can be?", "n = 2 is enough."],
    ),
    Counterexample(
        "lemma-needs-centering",
        "Hoeffding's lemma is about a centered variable. Refute it for a variable of any mean.",
        statement=edited(theorem("hoeffding-lemma"), "E[X] == 0"),
        solution="a = 0\nb = 1\ns = 1\nX ~ {1: 1}",
        wrong=[
            Wrong(
                "still centered",
                "a = -1\nb = 1\ns = 1\nX ~ {-1: 1/2, 1: 1/2}",
                "Your variable is centered, so the lemma applies.",
                when="E[X] == 0",
            ),
            Wrong(
                "the mean helps",
                "a = 0\nb = 1\ns = -1\nX ~ {1: 1}",
                "With s and the mean of opposite signs, the left side only shrinks.",
                when="s*E[X] < 0",
            ),
        ],
        hints=["For a small s, compare the two sides to first order."],
    ),
    Property(
        "hoeffding-property",
        """
        Test Hoeffding's inequality on coins, whose tail you can compute exactly. Pass the law of
        one draw as X. Most random cases have a bound above 1 or a tail of 0, and test nothing.
        """,
        statement="""
            integer n
            iid X[1..n]
            given n >= 1, eps > 0
            given 0 <= X[i] <= 1 for i in 1..n
            show P(abs(sum(X[i], i, 1, n)/n - E[X[1]]) >= eps) <= 2*exp(-2*n*eps^2)
            """,
        hidden=["exp(-2*n*eps^2)", "2*exp(-4*n*eps^2)", "2*exp(-2*n^2*eps^2)"],
        solution=_coin_test(
            "st.integers(1, 4)", "abs(Fraction(data.draw(st.integers(0, n)), n) - p)"
        ),
        wrong=[
            Wrong("draws no hard case", _coin_test("st.integers(1, 4)", "Fraction(1, 100)")),
        ],
        hints=[
            "The tail drops just past each distance that the mean can reach. Put eps on one.",
            "Very small samples are the hardest for some of the false bounds.",
        ],
    ),
    Formula(
        "sample-size",
        """
        A loss lies in [a, b]. What is the least whole number n of examples for which Hoeffding's
        two-sided bound at distance eps is at most delta?
        """,
        statement="""
            given a < b, eps > 0, 0 < delta < 1
            define n = ?
            show 2*exp(-2*n*eps^2/(b - a)^2) <= delta
            """,
        solution="ceil((b - a)^2*log(2/delta)/(2*eps^2))",
        wrong=[
            Wrong(
                "rounds down",
                "floor((b - a)^2*log(2/delta)/(2*eps^2))",
                "Rounding down leaves the bound just above delta.",
            ),
            Wrong("not rounded", "(b - a)^2*log(2/delta)/(2*eps^2)", "n is a whole number."),
            Wrong(
                "one tail",
                "ceil((b - a)^2*log(1/delta)/(2*eps^2))",
                "The bound has a factor 2, for its two tails.",
            ),
            Wrong(
                "range not squared",
                "ceil((b - a)*log(2/delta)/(2*eps^2))",
                "n must not depend on the unit of the loss.",
            ),
        ],
        hints=["Take logarithms, and solve for n.", "The notation has floor(...) and ceil(...)."],
    ),
    Derivation(
        "fixed-model-bound",
        "Derive the deviation bound for a fixed model from Hoeffding's inequality for a sum.",
        statement=theorem("fixed-model-deviation"),
        may_cite=["hoeffding"],
        wrong=[
            Wrong(
                "mean and sum confused",
                """
                define T = sum(c(g(X[i]), Y[i]) - E[c(g(X[i]), Y[i])], i, 1, n)
                claim P(abs(Ln - L) >= eps) == P(abs(T) >= eps)
                """,
                "T is a sum and Ln is a mean, so the threshold must be scaled.",
            ),
        ],
        hints=[
            "Define the centered sum T as `theorems show hoeffding` does, with the losses for X.",
            "Write the event in terms of T, then cite hoeffding.",
        ],
    ),
]
