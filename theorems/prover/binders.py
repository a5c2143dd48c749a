from theorems.prover import inequalities


def at_least(c, t, s, d):
    return inequalities.of_reals(c, t, s, d)
