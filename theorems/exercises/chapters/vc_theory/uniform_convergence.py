"""The ghost sample and the VC inequality."""

from fractions import Fraction

from theorems.exercises import Code, Counterexample, Derivation, Wrong, edited, theorem


def _least_size(growth: str = "(n + 1)", divisor: int = 8) -> str:
    return f"""
        n = 1
        while n < (needed := {divisor} * math.log(8 * {growth} / delta) / eps**2):
            n = math.ceil(needed)
        return n
        """


EXERCISES = [
    Derivation(
        "variance-of-a-mean",
        """
        The ghost sample's mean must be near the true mean. Prove it for bounded variables. The
        derivation below starts well and then slips.
        """,
        statement=theorem("bounded-variance"),
        start="""
            claim Var[X[1]] <= E[(X[1] - a - B/2)^2] <= B^2/4
            claim Var[M] == Var[X[1]]/n^2
            """,
        wrong=[
            Wrong(
                "n terms forgotten",
                "claim Var[M] == Var[X[1]]/n^2",
                "The factor 1/n comes out squared, but the sum has n variances.",
            ),
        ],
        hints=["Apply Chebyshev's inequality to M at eps/2.", "Then write Var[M] with Var[X[1]]."],
    ),
    Counterexample(
        "ghost-needs-a-long-sample",
        "The symmetrization lemma asks for n*eps^2 >= 2*B^2. Refute it without that hypothesis.",
        statement=edited(theorem("ghost-symmetrization"), "n*eps^2 >= 2*B^2"),
        solution="""
            n = 1
            eps = 1/20
            a = 0
            B = 1
            F = [[0, 1]]
            Z[i] ~ {0: 0.9, 1: 0.1}
            W[i] ~ {0: 0.9, 1: 0.1}
            """,
        wrong=[
            Wrong(
                "the hypothesis still holds",
                "n = 8\neps = 1/2\na = 0\nB = 1\nF = [[0, 1]]\n"
                "Z[i] ~ {0: 0.9, 1: 0.1}\nW[i] ~ {0: 0.9, 1: 0.1}",
                "Here n*eps^2 >= 2*B^2, so the lemma applies.",
                when="n*eps^2 >= 2*B^2",
            ),
            Wrong(
                "the samples differ too often",
                "n = 1\neps = 1/4\na = 0\nB = 1\nF = [[0, 1]]\n"
                "Z[i] ~ {0: 1/2, 1: 1/2}\nW[i] ~ {0: 1/2, 1: 1/2}",
                "Your right side is at least 1. Make the two samples agree most of the time.",
                when="2*P(Gap > eps/2) >= 1",
            ),
        ],
        hints=[
            "One function and one draw are enough.",
            "Find a sample that always misses the mean, and usually equals its ghost.",
        ],
    ),
    Counterexample(
        "ghost-false-step",
        """
        These three steps should show that the ghost sample's mean M is near the true mean at least
        half the time. One of them is false. Find a case in which it fails.
        """,
        statement="""
            integer n
            iid X[1..n]
            given n >= 1, eps > 0, n*eps^2 >= 2
            given 0 <= X[i] <= 1 for i in 1..n
            define M = sum(X[i], i, 1, n)/n
            show P(abs(M - E[X[1]]) < eps/2) >= 1 - 4*Var[X[1]]/(n*eps^2)
            show 1 - 4*Var[X[1]]/(n*eps^2) >= 1 - 1/(n*eps^2)
            show 1 - 1/(n*eps^2) <= 1/2
            """,
        solution="n = 3\neps = 1\nX[i] ~ {0: 1/2, 1: 1/2}",
        wrong=[
            Wrong(
                "blames the variance",
                "n = 2\neps = 1\nX[i] ~ {-1: 1/2, 1: 1/2}",
                "Within [0, 1] a variance is at most 1/4, so the second step is sound.",
                when="Var[X[1]] > 1/4",
            ),
            Wrong(
                "sample too short",
                "n = 1\neps = 1\nX[i] ~ {0: 1/2, 1: 1/2}",
                "The lemma leaves out short samples. A step fails although n*eps^2 >= 2.",
                when="n*eps^2 < 2",
            ),
            Wrong(
                "on the boundary",
                "n = 2\neps = 1\nX[i] ~ {0: 1/2, 1: 1/2}",
                "At n*eps^2 = 2 one step is an equality, which hides its direction.",
                when="n*eps^2 == 2",
            ),
        ],
        hints=[
            "Name the reason for each step. To reach the goal, which way must each one point?",
            "What happens to each side as n grows?",
        ],
    ),
    Code(
        "vc-sample-size",
        """
        The VC inequality bounds the probability of a uniform deviation above eps by
        8*S(n)*exp(-n*eps^2/8), where S is the growth function. For the thresholds x -> 1{x >= t},
        return the least n >= 1 that makes this at most delta. It can pass 10^8, which is too far
        to count one by one.
        """,
        signature="sample_size(eps, delta)",
        cases=[
            (Fraction(eps), Fraction(1, odds))
            for eps in ("1/2", "3/4", "9/10", "1/10", "1/1000")
            for odds in (2, 3, 5, 10, 20, 100, 10**6)
        ],
        solution=_least_size(),
        wrong=[
            Wrong(
                "dimension for growth",
                _least_size("1"),
                "The VC dimension is 1, but S(n) counts the labelings of n points, and grows.",
            ),
            Wrong(
                "one labeling forgotten",
                _least_size("n"),
                "A threshold can lie below all n points, between two, or above them all.",
            ),
            Wrong(
                "double sample",
                _least_size("(2 * n + 1)"),
                "S(2n) belongs to the bound on a double sample. This one has S(n).",
            ),
            Wrong(
                "another exponent",
                _least_size(divisor=32),
                "You divide the exponent by 32, as a weaker form of the inequality does.",
            ),
        ],
        hints=[
            "Count the labelings that thresholds give to n distinct points.",
            "Taking logarithms leaves n on both sides. Iterate, or double n and then bisect.",
        ],
    ),
]
