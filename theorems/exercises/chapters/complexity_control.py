"""Sieves, penalties and validation sets."""

from random import Random

from theorems.exercises import Code, Counterexample, Formula, Wrong, drawn


def _classes(random: Random) -> tuple[list[int], list[int], int]:
    """Training errors that fall about as fast as the penalty rises."""
    n, count = random.choice((200, 500, 1000, 4000)), random.randint(2, 6)
    errors = sorted(random.sample(range(n // 2), count), reverse=True)
    return errors, sorted(random.sample(range(1, 12), count)), n


def _choice(penalty: str = "math.sqrt(8 * V * math.log(math.e * n) / n)") -> str:
    return f"""
        totals = [k / n + {penalty} for k, V in zip(errors, dimensions)]
        return totals.index(min(totals))
        """


EXERCISES = [
    Code(
        "choose-by-srm",
        """
        On n examples, the ERM of class j makes errors[j] mistakes, and the class has the VC
        dimension dimensions[j]. Return the j, counted from 0, that structural risk minimization
        selects with the penalty of `theorems show srm`.
        """,
        signature="choose(errors, dimensions, n)",
        cases=[([50, 0], [1, 2], 200), ([50, 0], [1, 2], 150), *drawn(_classes, 100)],
        solution=_choice(),
        wrong=[
            Wrong("no penalty", _choice("0"), "The largest class always fits the sample best."),
            Wrong(
                "log n",
                _choice("math.sqrt(8 * V * math.log(n) / n)"),
                "The logarithm is of e*n. That e leaves the factor exp(-V) in the union bound.",
            ),
            Wrong(
                "no square root",
                _choice("8 * V * math.log(math.e * n) / n"),
                "A deviation falls with the square root of n.",
            ),
        ],
        hints=["Add the penalty to the error rate, and not to the number of errors."],
    ),
    Formula(
        "penalty-for-a-union",
        """
        A class of dimension V deviates by r with probability about n^V*exp(-n*r^2/8). Give the
        least r that brings this down to exp(-V), so that the classes can be summed.
        """,
        statement="""
            integer n
            given n >= 1, V >= 1
            define r = ?
            show r >= 0, n^V*exp(-n*r^2/8) <= exp(-V)
            """,
        best="least",
        solution="sqrt(8*V*log(e*n)/n)",
        wrong=[
            Wrong("log n", "sqrt(8*V*log(n)/n)", "That only cancels n^V, and leaves 1."),
            Wrong("n forgotten", "sqrt(8*V*log(e*n))", "The exponent has n*r^2, not r^2."),
            Wrong("V outside the root", "V*sqrt(8*log(e*n)/n)", "The exponent needs V only once."),
        ],
        hints=["Take logarithms, and solve for r^2."],
    ),
    Formula(
        "hold-out-radius",
        """
        K models are fitted on m examples and compared on l others, with a loss in [0, 1]. Give the
        least r for which Hoeffding's inequality and a union bound put every validation error
        within r of its risk, with probability 1 - delta.
        """,
        statement="""
            integer m, l, K
            given m >= 1, l >= 1, K >= 1, 0 < delta < 1
            define r = ?
            show r >= 0, 2*K*exp(-2*l*r^2) <= delta
            """,
        best="least",
        solution="sqrt(log(2*K/delta)/(2*l))",
        wrong=[
            Wrong(
                "the whole sample",
                "sqrt(log(2*K/delta)/(2*(m + l)))",
                "The m training examples shaped the models, so they cannot also judge them.",
            ),
            Wrong("K forgotten", "sqrt(log(2/delta)/(2*l))", "Each model is a chance to deviate."),
            Wrong(
                "K outside the logarithm",
                "sqrt(K*log(2/delta)/(2*l))",
                "The union bound multiplies the probability by K, and not the exponent.",
            ),
        ],
        hints=["Given the training part, the models are a finite class of size K."],
    ),
    Counterexample(
        "class-grows-too-fast",
        """
        A sieve uses a class of dimension d at size n. Show that a long sample and d <= n/100 do
        not bring its tail bound below 1.
        """,
        statement="""
            integer n, d
            given n >= 1000, 1 <= d <= n/100
            show 8*(n^d + 1)*exp(-n/32) <= 1
            """,
        solution="n = 1000\nd = 10",
        wrong=[
            Wrong(
                "a slow schedule",
                "n = 1000\nd = 2",
                "Here d*log(n)/n is small, which is the right condition.",
                when="d*log(n)/n < 1/32",
            ),
            Wrong(
                "a short sample",
                "n = 100\nd = 1",
                "Any bound fails on a short sample. Take n >= 1000.",
                when="n < 1000",
            ),
        ],
        hints=["Compare d*log(n) with n/32."],
    ),
    Formula(
        "price-of-a-norm",
        """
        A ridge fit minimizes (w - y)^2 + lam*w^2 over w. Give the least value, and see how the
        weight lam trades the fit for the norm.
        """,
        statement="""
            given lam > 0
            show (w - y)^2 + lam*w^2 >= ?
            """,
        best="greatest",
        solution="lam*y^2/(1 + lam)",
        wrong=[
            Wrong(
                "no shrinkage", "lam*y^2", "That is the value at w = y. A smaller w does better."
            ),
            Wrong("the fit alone", "(lam*y/(1 + lam))^2", "Add the penalty at the minimizer."),
            Wrong("the penalty alone", "lam*(y/(1 + lam))^2", "Add the error at the minimizer."),
        ],
        hints=["The derivative in w vanishes at y/(1 + lam)."],
    ),
]
