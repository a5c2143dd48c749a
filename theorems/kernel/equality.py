"""Equal by algebra, and equal by parts."""

from collections.abc import Mapping

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from theorems.kernel.sorts import Sorter, operator_of
from theorems.terms.binding import apply
from theorems.terms.formulas import Instance, both, eq, every, iff, nonzero, require, schema
from theorems.terms.term import FORMS, REALS, Sort, Term

Quotient = tuple[fmpq_mpoly, fmpq_mpoly]
_LARGEST_POWER = 200
_MOST_MONOMIALS = 100_000
_HIGHEST_DEGREE, _MOST_BITS = 2_000, 1_000_000


def is_algebraic(term: Term) -> bool:
    """Whether the outermost operator is one of a field's."""
    if term.op != "pow":
        return term.op in ("number", "add", "mul", "neg", "div")
    power = term.args[1]
    return (
        power.op == "number" and power.data.denominator == 1 and abs(power.data) <= _LARGEST_POWER
    )


def _have_modest_product(factors: list[Quotient]) -> bool:
    """A tower of powers has few monomials, but no end of degree or of digits."""
    polynomials = [p for factor in factors for p in factor if not p.is_zero()]
    degree = sum(int(p.total_degree()) for p in polynomials)
    bits = sum(int(p.leading_coefficient().height_bits()) for p in polynomials)
    return degree <= _HIGHEST_DEGREE and bits <= _MOST_BITS


class Field:
    """Terms as quotients of polynomials in their atoms. `values` rewrites the first, once."""

    def __init__(self, *terms: Term, values: Mapping[Term, Term] | None = None):
        self.values = values = values or {}
        self.atoms: dict[Term, int] = {}
        self.divisors: dict[Term, None] = {}
        self._quotients: dict[tuple[Term, bool], Quotient] = {}
        seen: set[tuple[Term, bool]] = set()
        pending = [(term, k == 0) for k, term in enumerate(terms)]
        while pending:
            term, replacing = pending.pop()
            if (term, replacing) in seen:
                continue
            seen.add((term, replacing))
            if replacing and term in values:
                pending.append((values[term], False))
            elif is_algebraic(term):
                pending += [(arg, replacing) for arg in reversed(term.args)]
            else:
                self.atoms.setdefault(term, len(self.atoms))
        self.ring = fmpq_mpoly_ctx.get(("x", max(1, len(self.atoms))), "deglex")
        self.one = self.ring.constant(1)

    def quotient(self, term: Term, replacing: bool = True) -> Quotient:
        """Equal to `term` wherever no term in `divisors` is 0. The denominator is then not 0."""
        if replacing and term in self.values:
            term, replacing = self.values[term], False
        if (term, replacing) not in self._quotients:
            top, bottom = self._quotient(term, replacing)
            common = bottom if bottom.is_constant() else top.gcd(bottom)
            self._quotients[term, replacing] = top / common, bottom / common
        return self._quotients[term, replacing]

    def _quotient(self, term: Term, replacing: bool) -> Quotient:
        if not is_algebraic(term):
            return self.ring.gen(self.atoms[term]), self.one
        if term.op == "number":
            return self.ring.constant(fmpq(term.data.numerator, term.data.denominator)), self.one
        parts = [self.quotient(arg, replacing) for arg in term.args]
        if term.op == "neg":
            return -parts[0][0], parts[0][1]
        if term.op == "div":
            parts[1] = self._inverse(term.args[1], parts[1])
        if term.op == "pow":
            power = int(term.args[1].data)
            parts = [parts[0] if power >= 0 else self._inverse(term.args[0], parts[0])] * abs(power)
        require(term.op == "add" or _have_modest_product(parts), "too large")
        top, bottom = self.one * (term.op != "add"), self.one
        for a, b in parts:
            require(max(len(top), len(bottom)) * (len(a) + len(b)) < _MOST_MONOMIALS, "too large")
            if term.op == "add" and b == bottom:
                top = top + a
            else:
                top, bottom = (top * b + a * bottom if term.op == "add" else top * a), bottom * b
        return top, bottom

    def _inverse(self, term: Term, quotient: Quotient) -> Quotient:
        require(not quotient[0].is_zero(), "division by zero")
        if term.op != "number" or not term.data:  # an equation may have rewritten a written 0
            self.divisors[term] = None
        return quotient[1], quotient[0]


@schema
def ring(left: Term, right: Term, *equations: Term) -> Instance:
    """Equal rational functions are equal where no divisor is 0. Equations rewrite the left side."""
    require(all(equation.op == "eq" for equation in equations), "expected equations")
    field = Field(left, right, values={e.args[0]: e.args[1] for e in equations})
    (a, b), (c, d) = field.quotient(left), field.quotient(right, replacing=False)
    require(a * d == b * c, "the two sides differ as rational functions")
    return [*equations, *map(nonzero, field.divisors)], eq(left, right)


@schema
def congruence(left: Term, right: Term) -> Instance:
    """One operator gives equal results on equal arguments, and on functions equal on its domain."""
    sorter = Sorter()

    def parts(a: Term, b: Term) -> list[Term]:
        require((a.op, a.data, len(a.args)) == (b.op, b.data, len(b.args)), "different operators")
        # One rule that saw only which members qualify could pick a Vitali set.
        is_choice = a.op in ("some", "some_set")
        require(not is_choice or a.args[0].op == "range", "two choices need not agree")
        binds = None if a.op in FORMS else operator_of(a).signature.binds
        domain = binds(a) if binds else REALS
        return [c for x, y in zip(a.args, b.args, strict=True) for c in same(x, y, domain)]

    def same(a: Term, b: Term, domain: Term) -> list[Term]:
        if a == b:
            return []
        if a.op == "lambda":
            return [every(domain, lambda x: both(*same(apply(a, x), apply(b, x), REALS)), a.hint)]
        sort = sorter.sort(a)
        if sort in (Sort.REAL, Sort.CONDITION):
            return [eq(a, b) if sort == Sort.REAL else iff(a, b)]
        return parts(a, b)

    return parts(left, right), (eq if sorter.sort(left) == Sort.REAL else iff)(left, right)
