"""Refuting polynomial inequalities that all hold at once.

Products of the inequalities often do it. Otherwise z3 says which of them matter, and they are made
simpler, by cases on signs: a factor is divided out, or a variable is eliminated.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from flint import fmpq_mpoly

from theorems.kernel.arithmetic import TRUE
from theorems.prover.certificates import cores, products
from theorems.prover.certificates.conflicts import Atoms, Conflict, Product, Unrefuted, resolved
from theorems.prover.certificates.univariate import subdivided

Literals = Sequence[int]
# A literal, with products of which a sum contradicts its denial.
Consequence = tuple[int, list[Product]]


class Nonlinear:
    """Without a `solver`, it keeps to the quick ways."""

    def __init__(self, atoms: Atoms, solver: cores.Oracle | None):
        self.atoms, self.solver = atoms, solver
        self.known: list[Conflict] = []
        self.tried: set[frozenset[int]] = set()

    def refute(self, literals: Literals) -> Conflict:
        """Raises Unrefuted."""
        literals = list(dict.fromkeys(literals))
        if (conflict := self._at_once(literals)) is None:
            conflict = (
                self._substitute(literals, self._linear_equations)
                or products.within(self.atoms, literals)
                or self._cancel(literals)
                or self._simplified(literals)
            )
            self.known.append(conflict)
        return conflict

    def _at_once(self, literals: Literals) -> Conflict | None:
        known = (c for c in self.known if c.literals.issubset(literals))
        return next(known, None) or self.atoms.combined(Product((k,)) for k in literals)

    def _simplified(self, literals: Literals) -> Conflict:
        if self.solver:
            literals = cores.needed(self.atoms, literals, self.solver)
        if (core := frozenset(literals)) not in self.tried:
            self.tried.add(core)
            ways: list[Callable[[Literals], Conflict | None]] = [
                partial(self._substitute, choose=self._solvable_equations),
                self._divide,
                self._eliminate,
                self._discriminant,
                partial(self._substitute, choose=self._reducing_equations),
                partial(subdivided, self.atoms),
                self._conjugate,
            ]
            for way in ways + [partial(products.with_squares, self.atoms)] * bool(self.solver):
                with suppress(Unrefuted):
                    if conflict := way(literals):
                        return conflict
        raise Unrefuted

    def _by_sign(
        self,
        literals: Literals,
        polynomial: fmpq_mpoly,
        nonzero: Callable[[Literals, tuple[int, ...]], Conflict],
        zero: Callable[[Literals, int], Conflict],
    ) -> Conflict:
        """`nonzero` gets the strict literal that gives the sign, and `zero` one of the equation."""
        if polynomial.is_constant():
            return nonzero(literals, ())
        above, below = self.atoms.atom(polynomial), self.atoms.atom(-polynomial)

        def case(*more: int) -> Conflict:
            if clash := next((k for k in more if -k in literals), None):
                return Conflict(frozenset([clash, -clash]))
            inside = list(dict.fromkeys([*literals, *more]))
            return self._at_once(inside) or (
                zero(inside, above) if more[1:] else nonzero(inside, more)
            )

        def at_least() -> Conflict:
            return resolved(-below, case(-below), partial(case, above, below))

        return resolved(-above, case(-above), at_least)

    def _with(self, kept: Iterable[int], consequences: Iterable[Consequence]) -> Conflict:
        """Refute the kept literals and the consequences."""
        literals, new = list(kept), {}
        for literal, reasons in consequences:
            if literal == -TRUE:
                return self._sum(reasons)
            if literal != TRUE and literal not in literals:
                new[literal] = reasons
        conflict = self.refute([*literals, *new])
        for literal, reasons in new.items():
            conflict = resolved(
                literal, conflict, partial(self._sum, [*reasons, Product((-literal,))])
            )
        return conflict

    def _sum(self, reasons: list[Product]) -> Conflict:
        if (conflict := self.atoms.combined(reasons)) is None:
            raise Unrefuted
        return conflict

    def _reduced(self, literal: int, part: fmpq_mpoly, literals: Literals, zero: int) -> Conflict:
        """Take from a literal a `part` that is a multiple of a polynomial that is 0."""
        atoms = self.atoms
        same = [
            k for k in literals if k == literal or (literal > 0 and k == atoms.opposite(literal))
        ]
        consequences = []
        for k in same:
            own = part if k == literal else -part
            reasons = [Product((k,)), *atoms.multiple(zero, -own / atoms.polynomial(zero))]
            consequences.append((atoms.like(k, atoms.polynomial(k) - own), reasons))
        return self._with((k for k in literals if k not in same), consequences)

    def _linear_equations(self, literals: Literals) -> list[tuple[int, int]]:
        polynomials = {k: self.atoms.polynomial(k) for k in self.atoms.equations(literals)}
        return [(k, _last_variable(p)) for k, p in polynomials.items() if p.total_degree() == 1]

    def _solvable_equations(self, literals: Literals) -> list[tuple[int, int]]:
        degrees = {k: self.atoms.polynomial(k).degrees() for k in self.atoms.equations(literals)}
        return [(k, v) for k in degrees for v, degree in enumerate(degrees[k]) if degree == 1]

    def _reducing_equations(self, literals: Literals) -> list[tuple[int, int]]:
        """Only in its last variable, so that two equations cannot undo each other."""
        atoms, found = self.atoms, []
        for k in atoms.equations(literals):
            v = _last_variable(atoms.polynomial(k))
            others = (atoms.polynomial(j) for j in literals if j not in (k, atoms.opposite(k)))
            if any(p.degrees()[v] >= atoms.polynomial(k).degrees()[v] for p in others):
                found.append((k, v))
        return found

    def _substitute(
        self, literals: Literals, choose: Callable[[Literals], list[tuple[int, int]]]
    ) -> Conflict | None:
        """Reduce the other literals by one of the equations, in the variable chosen with it."""
        atoms = self.atoms

        def cost(choice: tuple[int, int]) -> tuple[int, ...]:
            p, v = atoms.polynomial(choice[0]), choice[1]
            lead = _leading(p, v)
            is_signed = any(atoms.positive(s * lead) in (TRUE, *literals) for s in (1, -1))
            highest = max(atoms.polynomial(j).degrees()[v] for j in literals)
            # A quotient or a choice by cases is the last variable of the equation that defines it.
            is_defined = v == _last_variable(p)
            return (
                p.degrees()[v],
                not is_signed,
                not is_defined,
                lead.total_degree(),
                highest,
                len(p),
            )

        if not (choices := choose(literals)):
            return None
        equation, v = min(choices, key=cost)
        divisor = atoms.polynomial(equation)
        degree = divisor.degrees()[v]
        lead, x = _leading(divisor, v), atoms.ring.gen(v)
        pair = equation, atoms.opposite(equation)

        def nonzero(literals: Literals, sign: tuple[int, ...]) -> Conflict:
            size, consequences = atoms.value(Product(sign)), []
            kept = [k for k in literals if atoms.polynomial(k).degrees()[v] < degree]
            for k in (k for k in literals if k not in kept and k not in pair):
                rest, quotient, times = atoms.polynomial(k), atoms.ring.constant(0), 0
                while (excess := rest.degrees()[v] - degree) >= 0:
                    step = _leading(rest, v) * x**excess * (size / lead)
                    rest, quotient = size * rest - step * divisor, size * quotient + step
                    times += 1
                reasons = [Product((k, *sign * times)), *atoms.multiple(equation, -quotient)]
                consequences.append((atoms.like(k, rest), reasons))
            return self._with([*kept, *pair * (degree > 1)], consequences)

        return self._by_sign(
            literals, lead, nonzero, partial(self._reduced, equation, lead * x**degree)
        )

    def _cancel(self, literals: Literals) -> Conflict | None:
        """Divide every literal by those of its factors that are among the strict literals."""
        atoms, kept, consequences = self.atoms, [], []
        strict = {k: atoms.polynomial(k) for k in literals if k < 0}
        for literal in literals:
            rest, signs = atoms.polynomial(literal), []
            for k, factor in strict.items():
                while rest.total_degree() > factor.total_degree() and (rest % factor).is_zero():
                    rest = rest / factor
                    signs.append(k)
            if signs:
                quotient = atoms.like(literal, rest)
                consequences.append((quotient, [Product((literal,)), Product((-quotient, *signs))]))
            else:
                kept.append(literal)
        return self._with(kept, consequences) if consequences else None

    def _divide(self, literals: Literals) -> Conflict | None:
        """Divide a literal by its simplest factor."""
        atoms = self.atoms
        for literal in literals:
            whole = atoms.polynomial(literal)
            found = whole.factor()[1] if whole.total_degree() > 1 else []
            if sum(k for _, k in found) > 1:
                factor = min(
                    (f for f, _ in found), key=lambda f: (f.total_degree(), len(f), str(f))
                )
                break
        else:
            return None

        def nonzero(literals: Literals, sign: tuple[int, ...]) -> Conflict:
            quotient = atoms.like(literal, whole / atoms.polynomial(sign[0]))
            reasons = [Product((literal,)), Product((-quotient, *sign))]
            return self._with((k for k in literals if k != literal), [(quotient, reasons)])

        return self._by_sign(literals, factor, nonzero, partial(self._reduced, literal, whole))

    def _eliminate(self, literals: Literals) -> Conflict | None:
        """Fourier and Motzkin's step, for a variable that occurs to one power only."""
        atoms, choices = self.atoms, []
        for v in range(atoms.ring.nvars()):
            using = [p for p in map(atoms.polynomial, literals) if p.degrees()[v]]
            if len({monomial[v] for p in using for monomial in p.monoms()} - {0}) == 1:
                leads = [_leading(p, v) for p in using]
                choices.append((sum(not c.is_constant() for c in leads), len(using), v))
        if not choices:
            return None
        v = min(choices)[-1]
        having = [k for k in literals if atoms.polynomial(k).degrees()[v]]
        degree = atoms.polynomial(having[0]).degrees()[v]
        x = atoms.ring.gen(v)

        def signed(literals: Literals, signs: list[tuple[int, ...]]) -> Conflict:
            if len(signs) < len(having):
                literal = having[len(signs)]
                lead = _leading(atoms.polynomial(literal), v)
                return self._by_sign(
                    literals,
                    lead,
                    lambda inside, sign: signed(inside, [*signs, sign]),
                    partial(self._reduced, literal, lead * x**degree),
                )
            bounds = [(Product((k,)), sign) for k, sign in zip(having, signs, strict=True)]
            bounds += [(Product((), x ** (degree // 2)), ())] * (degree % 2 == 0)
            return self._with((k for k in literals if k not in having), self._pairs(bounds, v))

        return signed(literals, [])

    def _discriminant(self, literals: Literals) -> Conflict | None:
        """For a variable that is squared in one literal, and in no other."""
        atoms = self.atoms
        for v in range(atoms.ring.nvars()):
            having = [k for k in literals if atoms.polynomial(k).degrees()[v]]
            is_one = len(having) == 1 or (len(having) == 2 and atoms.equations(having))
            if is_one and atoms.polynomial(having[0]).degrees()[v] == 2:
                lead = _leading(atoms.polynomial(having[0]), v)
                break
        else:
            return None

        def nonzero(literals: Literals, sign: tuple[int, ...]) -> Conflict:
            consequences = []
            for k in having:
                p = atoms.polynomial(k)
                if (_leading(p, v) / atoms.value(Product(sign))).leading_coefficient() < 0:
                    slope = p.derivative(v)
                    reasons = [Product((k, *sign)), Product((), slope)]
                    consequences.append((atoms.like(k, slope**2 - 4 * _leading(p, v) * p), reasons))
            return self._with((k for k in literals if k not in having), consequences)

        return self._by_sign(
            literals,
            lead,
            nonzero,
            partial(self._reduced, having[0], lead * atoms.ring.gen(v) ** 2),
        )

    def _conjugate(self, literals: Literals) -> Conflict | None:
        """Multiply a literal by its conjugate, to be rid of a root of a quadratic equation."""
        atoms = self.atoms
        for equation, literal in product(atoms.equations(literals), literals):
            e, p = atoms.polynomial(equation), atoms.polynomial(literal)
            v = _last_variable(e)
            if (e.degrees()[v], p.degrees()[v]) == (2, 1) and _leading(e, v).is_constant():
                conjugate = p - _leading(p, v) * e.derivative(v) / _leading(e, v)
                signs = {atoms.positive(s * conjugate) for s in (1, -1)}
                if len(p) > 1 and signs.isdisjoint(literals):
                    break
        else:
            return None

        def nonzero(literals: Literals, sign: tuple[int, ...]) -> Conflict:
            whole = Product((literal, *sign))
            quotient = _leading(atoms.value(whole), v) / _leading(e, v)
            norm = atoms.like(literal, atoms.value(whole) - quotient * e)
            return self._with(literals, [(norm, [whole, *atoms.multiple(equation, -quotient)])])

        return self._by_sign(literals, conjugate, nonzero, lambda inside, _: self.refute(inside))

    def _pairs(
        self, bounds: list[tuple[Product, tuple[int, ...]]], v: int
    ) -> Iterator[Consequence]:
        """Each lower bound on the variable against each upper one. A bound comes with its sign."""
        atoms = self.atoms
        sides: dict[bool, list[tuple[Product, tuple[int, ...], fmpq_mpoly]]] = {True: [], False: []}
        for bound, sign in bounds:
            ratio = _leading(atoms.value(bound), v) / atoms.value(Product(sign))
            sides[ratio.leading_coefficient() > 0].append((bound, sign, ratio))
        for (a, a_sign, a_ratio), (b, b_sign, b_ratio) in product(sides[True], sides[False]):
            reasons = [
                a._replace(literals=a.literals + b_sign),
                b._replace(literals=b.literals + a_sign),
            ]
            total = atoms.value(reasons[1]) * a_ratio - atoms.value(reasons[0]) * b_ratio
            yield atoms.like(min(a.literals + b.literals), total), reasons


def _leading(polynomial: fmpq_mpoly, v: int) -> fmpq_mpoly:
    """The coefficient of the highest power of the variable."""
    return polynomial // polynomial.context().gen(v) ** polynomial.degrees()[v]


def _last_variable(polynomial: fmpq_mpoly) -> int:
    return max(v for v, degree in enumerate(polynomial.degrees()) if degree)
