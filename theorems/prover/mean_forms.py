from theorems.prover.proofs import same


def with_known_outside(c, a):
    return None


def by_values(c, a, x, t):
    return same(t)


def of_monomial(c, a):
    return None


def frozen(a):
    return a
