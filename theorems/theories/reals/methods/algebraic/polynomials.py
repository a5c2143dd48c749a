"""The sign of a quotient of polynomials: by its factors, its coefficients, or squares."""

from collections.abc import Iterator
from fractions import Fraction

from theorems.kernel import Proof
from theorems.numbers import fraction
from theorems.prover.algebra import Factors, Quotient, atoms_of, product, quotient, total
from theorems.prover.proofs import Stuck, derive, goal_of
from theorems.prover.squares import decomposition
from theorems.terms.formulas import nonzero
from theorems.terms.term import ZERO, Term
from theorems.theories.reals.methods.algebraic import sums
from theorems.theories.reals.methods.algebraic.givens import (
    Givens,
    follows,
    is_equation,
    term_of,
    told,
)


def by_coefficients(givens: Givens, term: Term, strict: bool) -> Proof | None:
    """A polynomial whose terms are each plainly nonnegative."""
    ring = givens.algebra(term)
    if not ring.bottom.is_one() or min(ring.top.coeffs(), default=0) < 0:
        return None
    found = [sums.of_monomial(givens, *monomial) for monomial in ring.monomials(ring.top)]
    if None in found:
        return None
    plain = sums.nonnegative(givens, [summand for summand in found if summand], strict)
    return told(
        "coefficients", follows(term, strict, plain, givens.equal(term, term_of(plain))), plain
    )


def by_factors(givens: Givens, term: Term, strict: bool) -> Proof | None:
    """Clear the denominators, and drop the factors whose sign is known."""
    ring = givens.algebra(term)
    constant, factors = ring.factors()
    if [k for _, k in factors] in ([], [1]):
        return None
    odd = (f for f, k in factors if k > 0 and k % 2)
    # The factor whose sign is least plain is left to show.
    main = max(odd, key=lambda f: (_is_mixed(f), f.size), default=None)
    facts: list[tuple[Proof, int]] = []
    squares: Factors = []
    left: Factors = []
    for factor, k in factors:
        is_square = k > 0 and not k % 2 and not strict
        is_open = is_square or (factor == main and k == 1)
        found = _sign_of_divisor(givens, factor) if k < 0 and _is_mixed(factor) else None
        if found := found or (None if is_open else givens.sign(factor, k > 0 and not strict)):
            constant *= found[0] ** abs(k)
            facts.append((found[1], k))
        elif strict and k > 0:
            left.append((factor, k))
        else:
            left += [(factor, 1)] * (k % 2)
            squares += [(factor, k - k % 2)] * (k != 1)
    if len(left) == len(factors) and not squares:
        return None
    sign = 1 if constant > 0 else -1
    rest = givens.need(givens.algebra(product(left, sign)).term(), strict)
    above = [(rest, 1), *((fact, k) for fact, k in facts if k > 0)]
    top = sums.Summand(abs(constant), above, [(f, k) for f, k in squares if k > 0])
    below = [(fact, -k) for fact, k in facts if k < 0]
    below += [(_square(givens, f), -k // 2) for f, k in squares if k < 0]
    whole, divisors = sums.nonnegative(givens, [top], strict), []
    if below:
        bottom = sums.nonnegative(givens, [sums.Summand(Fraction(1), below)], True)
        parts = term_of(whole), term_of(bottom)
        divisors = [derive(nonzero(parts[1]), bottom, opaque=parts)]
        whole = derive(goal_of(parts[0] / parts[1], strict), whole, bottom, opaque=parts)
    identity = givens.equal(term, term_of(whole), given=divisors)
    return told("factors", follows(term, strict, whole, identity), rest, shown=[term_of(whole)])


def _is_mixed(factor: Term) -> bool:
    return bool(min(quotient(factor).top.coeffs()) < 0)


def _sign_of_divisor(givens: Givens, divisor: Term) -> tuple[int, Proof] | None:
    """It is worth more work than other signs, since without it the degree grows."""
    above, below = givens.points.signs(divisor)
    sign = 1 if above.any() else -1
    proof = None if above.any() == below.any() else givens.show(product([(divisor, 1)], sign), True)
    return None if proof is None else (sign, proof)


def _square(givens: Givens, divisor: Term) -> Proof:
    return derive(goal_of(divisor**2, True), givens.is_nonzero(divisor), opaque=(divisor,))


def cleared(givens: Givens, fact: Proof) -> Proof:
    """The fact without denominators, and without factors of known sign. Raises Stuck."""
    term = term_of(fact)
    ring = givens.algebra(term)
    if ring.bottom.is_one():
        return fact
    bottom = ring.expanded(ring.bottom)
    if not (found := givens.sign(bottom)):
        raise Stuck
    scale, top = term_of(found[1]), ring.expanded(ring.top * found[0])
    identity = givens.equal(top, term * scale)
    return derive(
        fact.conclusion.with_args((ZERO, top)), fact, found[1], identity, opaque=(top, term, scale)
    )


def solutions(givens: Givens, term: Term, by_numbers: bool) -> Iterator[tuple[Proof, Proof]]:
    """An equation among the facts, and the value that it gives to an atom in which it is linear.

    With `by_numbers` the atom's coefficient is a number, and otherwise it has a known sign.
    """
    for fact in filter(is_equation, givens.facts):
        zero = term_of(fact)
        ring = givens.algebra(zero)
        # What is defined by cases goes first, and a root stays for as long as it can.
        for atom in sorted(ring.names, key=lambda a: (a.op in ("sqrt", "pow"), a.op == "symbol")):
            powers = ring.powers_of(atom)
            if max(powers, default=0) != 1 or powers[1].is_constant() != by_numbers:
                continue
            slope = ring.expanded(powers[1])
            if by_numbers or (atom in atoms_of(term) and givens.sign(slope)):
                value = givens.algebra(atom - zero / slope).term()
                gap = givens.equal(zero, slope * (atom - value))
                premises = fact, gap, *([] if by_numbers else [givens.is_nonzero(slope)])
                solved = fact.conclusion.with_args((atom, value))
                yield fact, derive(solved, *premises, opaque=(zero, slope, value, atom))


def by_elimination(givens: Givens, term: Term, strict: bool, fact: Proof, value: Proof) -> Proof:
    def without_atom() -> Givens:
        return givens.only(givens.restated(f, value) for f in givens.facts if f is not fact)

    inside = givens.remember(("without", value.conclusion), without_atom)
    if value.conclusion.args[0] not in atoms_of(term):
        return inside.need(term, strict)
    proof = inside.through(givens.rewritten(term, value), strict)
    return told("elimination", proof, proof, shown=value.conclusion.args)


def by_squares(givens: Givens, term: Term, strict: bool) -> Proof | None:
    """Squares, times facts. Without facts, a multiple of the polynomial may still be such a sum."""
    zeros = list(filter(is_equation, givens.facts))
    signs = [fact for t, fact in givens.signs.items() if t.symbols or atoms_of(t)]
    ring = givens.algebra(term, *map(term_of, (*signs, *zeros)))
    signs = [fact for fact in signs if not _is_implied(givens, ring, fact)]
    nonnegative, zero = ([ring.quotient(term_of(f))[0] for f in facts] for facts in (signs, zeros))
    found = decomposition(ring.top, nonnegative, zero, givens.spend)
    if found is None:
        return None
    summands = [
        sums.of_square(givens, ring, fraction(weight), root, [signs[k] for k in indices])
        for weight, root, indices in found[0]
    ]
    plain = sums.nonnegative(givens, summands, strict)
    pairs = [(ring.expanded(m), z) for m, z in zip(found[1], zeros, strict=True) if len(m)]
    vanishing = [_times_zero(factor, zero) for factor, zero in pairs]
    identity = givens.equal(term, total(map(term_of, (plain, *vanishing))))
    parts = map(term_of, (plain, *vanishing))
    proof = follows(term, strict, plain, identity, *vanishing, opaque=list(parts))
    return told("squares", proof, plain, shown=[zero.conclusion for _, zero in pairs])


def _times_zero(factor: Term, zero: Proof) -> Proof:
    parts = factor, term_of(zero)
    return derive(zero.conclusion.with_args((ZERO, factor * parts[1])), zero, opaque=parts)


def _is_implied(givens: Givens, ring: Quotient, fact: Proof) -> bool:
    """Whether it only says what the signs of its atoms do."""
    polynomial = ring.quotient(term_of(fact))[0]
    monomials = ring.monomials(polynomial)
    return term_of(fact) not in ring.atoms and all(sums.of_monomial(givens, *m) for m in monomials)
