"""What a sample cannot teach."""

from random import Random

from theorems.exercises import Code, Wrong, drawn


def _inputs_and_guesses(random: Random) -> tuple[int, list[int]]:
    m = random.randint(2, 4)
    return m, random.choices((0, 1), k=random.randint(2, m))


def _risks(
    samples: str = "product(range(m), repeat=n)",
    out_of: str = "m",
    worst: str = "max(map(mean, table))",
) -> str:
    return f"""
        n = len(guess) - 1
        samples = list(itertools.{samples})
        def risk(labels, sample):
            unseen = [x for x in range(m) if x not in sample]
            prediction = guess[sum(labels[x] for x in sample)]
            return Fraction(sum(labels[x] != prediction for x in unseen), {out_of})
        def mean(values):
            return sum(values) / len(values)
        labelings = itertools.product((0, 1), repeat=m)
        table = [[risk(labels, sample) for sample in samples] for labels in labelings]
        return mean([mean(row) for row in table]), {worst}
        """


EXERCISES = [
    Code(
        "no-free-lunch-by-count",
        """
        There are m equally likely inputs, and a labeling gives each a fixed label, 0 or 1. A
        learner draws n = len(guess) - 1 inputs independently, and sees their labels. At an input
        that it has seen, it repeats the label. Elsewhere it predicts guess[k], where k of its n
        examples have the label 1. Each labeling thus gives it a risk, in the mean over the samples.
        Return the mean of these 2^m risks, and the largest. Which of the two can a clever guess
        lower?
        """,
        signature="mean_and_worst(m, guess)",
        cases=[(3, [0, 1]), *drawn(_inputs_and_guesses, 20)],
        solution=_risks(),
        wrong=[
            Wrong(
                "labeling chosen after the sample",
                _risks(worst="mean([max(column) for column in zip(*table)])"),
                "One labeling must serve for all samples. Take the mean over them, then the max.",
            ),
            Wrong(
                "no repeated draws",
                _risks(samples="permutations(range(m), n)"),
                "Independent draws can repeat an input, and then more inputs stay unseen.",
            ),
            Wrong(
                "unseen inputs only",
                _risks(out_of="len(unseen)"),
                "The risk is over all m inputs, and the learner is right at those that it saw.",
            ),
        ],
        hints=[
            "m is at most 4. Go through all 2^m labelings, and all m^n samples for each.",
            "Check your mean: an input is unseen with probability (1 - 1/m)^n, and half of the "
            "labelings then contradict the guess.",
        ],
    ),
]
