"""Roots: what defines them, and getting rid of one by a new variable or by raising to a power."""

from contextlib import suppress
from fractions import Fraction
from math import lcm

from theorems.kernel import Proof, Refused
from theorems.kernel.equality import is_algebraic
from theorems.prover import limits, normal
from theorems.prover.algebra import atoms_of, constant_of, product, total
from theorems.prover.memory import remembered
from theorems.prover.proofs import assume, derive, goal_of, instance, rewritten
from theorems.terms.formulas import eq, le
from theorems.terms.term import Term, make, number
from theorems.theories.reals.methods.algebraic import sums
from theorems.theories.reals.methods.algebraic.givens import (
    Givens,
    as_fact,
    by_cases,
    either_sign,
    follows,
    is_strict,
    term_of,
    told,
)

# (rest, factor, k, root) stands for rest + factor*root^k.
Isolated = tuple[Term, Term, int, Term]


@remembered
def exponent(atom: Term) -> Fraction | None:
    """That of a root, or of any rational power that algebra takes for an atom."""
    if atom.op != "pow":
        return Fraction(1, 2) if atom.op == "sqrt" else None
    if is_algebraic(atom) or atoms_of(atom.args[1]):
        return None
    with suppress(Refused):
        power = constant_of(atom.args[1])
        return power if max(power.denominator, abs(int(power))) <= limits.EXPANDED_POWER else None
    return None


def degree(root: Term) -> int:
    return (exponent(root) or 1).denominator


def root_of(base: Term, degree: int) -> Term:
    return make("sqrt", base) if degree == 2 else base ** Fraction(1, degree)


def roots_in(givens: Givens, term: Term) -> list[Term]:
    """Those that the facts do not define yet."""
    return [atom for atom in atoms_of(term) if exponent(atom) and atom not in givens.opened]


def definition(givens: Givens, root: Term) -> tuple[Proof, Proof]:
    """The root's sign, and that a power of it is its base. Raises Stuck."""

    def define() -> tuple[Proof, Proof]:
        base, q = root.args[0], degree(root)
        positive = givens.quickly(base, True)
        sign = positive or givens.context.known.get(le(0, base)) or givens.need(base)
        given = [follows(base, False, sign)]
        if root.op == "sqrt":
            rule = instance("square_root", base, given=given)
        else:
            rule = instance("root", base, 1, q, given=given)
        hidden = base, root
        own = derive(goal_of(root, bool(positive)), rule, sign, opaque=hidden)
        return own, derive(eq(root**q, base), rule, opaque=hidden)

    for above in (givens, givens.parent):
        if above and ("root", root) in above.cache:
            return above.remember(("root", root), define)
    return givens.remember(("root", root), define)


def as_powers(givens: Givens, term: Term) -> list[Proof]:
    """Equations that write each x^(p/q) by x^(1/q), and sqrt(x^2) as abs(x)."""
    equations = []
    for atom in roots_in(givens, term):
        power, base = exponent(atom), atom.args[0]
        assert power is not None
        if atom.op == "pow" and atom.args[1].op != "number":
            equations.append(rewritten(atom, givens.equal(atom.args[1], number(power))))
        elif atom.op == "sqrt" and (size := _as_absolute(givens, atom)):
            equations.append(size)
        elif power < 0:
            equations.append(normal.of_atom(givens.context, atom))
        elif power.numerator > 1:
            rule = instance("root", base, *power.as_integer_ratio(), given=[givens.need(base)])
            equation = rule.conclusion.args[-1]
            equations.append(derive(equation, rule, opaque=equation.args))
    return equations


def _as_absolute(givens: Givens, root: Term) -> Proof | None:
    match root.args[0]:
        case Term("pow", (base, Term("number", _, 2))):
            rule = instance("square_root", base**2)
            return derive(eq(root, make("abs", base)), rule, opaque=(base,))
    return None


def with_powers(givens: Givens, term: Term, equations: list[Proof]) -> Proof:
    """That `term` equals itself with atoms replaced as the equations say, and its sums kept."""
    values = {equation.conclusion.args[0]: term_of(equation) for equation in equations}

    def replaced(part: Term) -> Term:
        if is_algebraic(part):
            return part.with_args(tuple(map(replaced, part.args)))
        return values.get(part, part)

    return givens.equal(term, replaced(term), *equations)


def without_powers(givens: Givens, fact: Proof) -> Proof:
    """The fact, with each x^(p/q) written by x^(1/q)."""
    while equations := as_powers(givens, term_of(fact)):
        fact = givens.restated(fact, *equations)
    return fact


def opening(givens: Givens, roots: list[Term]) -> Givens:
    """With the roots as variables, which the facts define."""
    pairs = [definition(givens, root) for root in roots]
    return givens.knowing(
        *(f for sign, power in pairs for f in (sign, as_fact(power))), opened=roots
    )


def _is_monomial(givens: Givens, root: Term) -> bool:
    ring = givens.algebra(root.args[0])
    is_plain = all(
        atom in givens.signs and atom not in roots_in(givens, atom) for atom in ring.names
    )
    return bool(ring.names) and len(ring.top) == len(ring.bottom) == 1 and is_plain


def has_only_monomials(givens: Givens, term: Term) -> bool:
    variable = [root for root in roots_in(givens, term) if root.symbols]
    return bool(variable) and all(_is_monomial(givens, root) for root in variable)


def by_new_variables(givens: Givens, term: Term, strict: bool) -> Proof:
    """Where each root is that of a monomial, each variable becomes a power of its own root."""
    givens = givens.only(without_powers(givens, fact) for fact in givens.facts)
    others = (root for fact in givens.facts for root in roots_in(givens, term_of(fact)))
    every = dict.fromkeys([*roots_in(givens, term), *others])
    roots = [r for r in every if r.symbols and _is_monomial(givens, r)]
    degrees: dict[Term, int] = {}
    for root in roots:
        for x, k in givens.algebra(root.args[0]).factors()[1]:
            degrees[x] = lcm(degrees.get(x, 1), Fraction(k, degree(root)).denominator)
    new = {x: root_of(x, q) if q > 1 else x for x, q in degrees.items()}
    powers = {x: definition(givens, new[x]) for x in new if degrees[x] > 1}
    inside = givens.knowing(
        *(sign for sign, _ in powers.values()), opened=map(new.__getitem__, powers)
    )
    flipped = [derive(eq(x, new[x] ** degrees[x]), powers[x][1], opaque=(new[x],)) for x in powers]
    equations = list(flipped)
    for root in (root for root in roots if root not in new.values()):
        q, (constant, factors) = degree(root), givens.algebra(root.args[0]).factors()
        value = product((new[x], k * degrees[x] // q) for x, k in factors)
        scale = [] if constant == 1 else [root_of(product([], constant), q)]
        value = make("mul", *scale, value)
        sign, power = definition(givens, root)
        plain = make("mul", *(r.args[0] for r in scale), value.args[-1] ** q)
        steps = [
            inside.equal(root.args[0], plain, *flipped),
            inside.equal(
                make("mul", *(r**q for r in scale), value.args[-1] ** q),
                plain,
                *(definition(givens, r)[1] for r in scale),
            ),
            inside.equal(value**q, make("mul", *(r**q for r in scale), value.args[-1] ** q)),
        ]
        sides = [side for step in steps for side in step.conclusion.args if side != value**q]
        same = derive(eq(root**q, value**q), power, *steps, opaque=(root, value, *sides))
        orders = [increasing(givens, *pair, q) for pair in ((root, value), (value, root))]
        equations.append(
            derive(eq(root, value), same, sign, inside.need(value), *orders, opaque=(root, value))
        )
    inside = inside.only(inside.restated(fact, *equations) for fact in inside.facts)
    proof = inside.through(inside.rewritten(term, *equations), strict)
    return told("new variables", proof, proof, shown=[new[x] for x in powers])


def increasing(givens: Givens, small: Term, large: Term, q: int, strict: bool = True) -> Proof:
    """That the q-th power keeps the order of nonnegative numbers."""

    def claim(x: Term, y: Term) -> tuple[list[Term], Term]:
        return [le(0, x), goal_of(y - x, strict)], goal_of(y**q - x**q, strict)

    return givens.lemma(claim, small, large)


def lowered(givens: Givens, term: Term) -> Proof | None:
    """That a polynomial equals one with lower powers of its roots."""
    ring = givens.algebra(term)
    high = [r for r in roots_in(givens, term) if max(ring.powers_of(r), default=0) >= degree(r)]
    if not high:
        return None
    root, q = high[0], degree(high[0])
    split = total(
        ring.expanded(part) * (root**q) ** (k // q) * root ** (k % q)
        for k, part in ring.powers_of(root).items()
    )
    steps = givens.equal(term, split), givens.rewritten(split, definition(givens, root)[1])
    sides = term, split, term_of(steps[1])
    return derive(eq(term, sides[2]), *steps, opaque=sides)


def isolated(givens: Givens, term: Term) -> list[Isolated]:
    """Ways to write a polynomial as rest + factor*root^k, with the easiest first."""
    ring, ways = givens.algebra(term), dict[Isolated, tuple[bool, int]]()
    roots = roots_in(givens, term)
    for root in (r for r in roots if not any(r != s and r in s.subterms() for s in roots)):
        powers = ring.powers_of(root)
        if len(powers.keys() - {0}) == 1:
            k = max(powers)
            rest, factor = powers.get(0, ring.one * 0), powers[k]
            # A root that is alone on its side leaves the other side's sign plain.
            alike = sum((c > 0) == (factor.leading_coefficient() > 0) for c in rest.coeffs())
            way = ring.expanded(rest), ring.expanded(factor), k, root
            ways[way] = not root.symbols, alike
    return sorted(ways, key=ways.__getitem__)


def by_raising(givens: Givens, term: Term, strict: bool, way: Isolated) -> Proof:
    """By comparing the powers of the two parts."""
    rest, factor, k, root = way
    if not (found := givens.sign(factor, weak=True)):
        return either_sign(
            factor,
            lambda case: by_raising(givens.knowing(case), term, strict, way),
        )
    sign, power = definition(givens, root)
    q, is_added = degree(root), found[0] > 0
    product_ = sums.Summand(Fraction(1), [(found[1], 1), (sign, k)])
    size = sums.nonnegative(givens, [product_], product_.is_positive)
    part, other = term_of(size), -rest if is_added else rest
    large, small = (part, other) if is_added else (other, part)
    identity = givens.equal(term, large - small)
    hidden = term, part, rest
    if is_added and (plain := givens.quickly(rest, strict and not is_strict(size))):
        return told("restated", follows(term, strict, plain, size, identity, opaque=hidden), plain)
    raised = term_of(found[1]) ** q * (root**q) ** k
    gap = raised - other**q if is_added else other**q - raised
    steps = givens.equal(large**q - small**q, gap), givens.rewritten(gap, power)
    reduced = term_of(steps[1])

    def compared(inside: Givens, above: Proof) -> Proof:
        proof = inside.need(reduced, strict)
        powers = follows(large**q - small**q, strict, proof, *steps)
        order = increasing(givens, large, small, q, not strict)
        whole = follows(term, strict, powers, above, order, identity, opaque=hidden)
        return told("raising", whole, proof, shown=[number(q)])

    if not is_added:
        return compared(givens, givens.need(rest))
    if not givens.points.size or givens.points.refute(le(0, reduced)):
        first, second = goal_of(rest, strict), goal_of(other, not strict)
        easy = follows(term, strict, assume(first), size, identity, opaque=hidden)
        hard = compared(givens.knowing(assume(second)), size)
        proof = by_cases(first, easy, second, hard, rest)
        return told("restated", proof, proof.premises[2])
    return compared(givens, size)
