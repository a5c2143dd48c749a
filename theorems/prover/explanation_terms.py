"""The search's terms, rearranged by algebra alone into what one would write on a blackboard."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Context
from fractions import Fraction

from theorems.kernel import Refused
from theorems.prover.algebra import factored, product, quotient, tidy, total
from theorems.terms.binding import transform
from theorems.terms.term import FALSE, ONE, TRUE, ZERO, Term, make, number

_PASSES = 3


def neat(term: Term) -> Term:
    """With x/2 for 1/2*x, and with a positive term at the head of each sum."""

    term = transform(term, _as_infimum)
    # Tidying a part can leave a unit in the whole, as in x/(1 - 0)^2.
    for _ in range(_PASSES):
        before, term = term, transform(term, _neater)
        if term == before:
            break
    return term


def _neater(node: Term, _: int) -> Term | None:
    match node:
        case Term("neg", (Term("neg", (inner,)),)):
            return transform(inner, _neater)
        case Term("div" | "pow", (inner, Term("number", _, 1))):
            return transform(inner, _neater)
        case Term("pow", (Term("number", _, 1), _)):
            return ONE
        case Term("div", (top, Term("card", (Term("range", (low, high)),)))):
            return transform(top, _neater) / transform(tidy(high - low + 1), _neater)
        case Term("pow", (Term("exp", (power,)), Term("number") as k)):
            with suppress(Refused):
                return make("exp", transform(tidy(k * power), _neater))
        case Term("if", (test, yes, no)) if test in (TRUE, FALSE):
            return transform(yes if test == TRUE else no, _neater)
        case Term("exp", (power,)) if power == ONE:
            return Term("e")
        case Term("exp", (Term("mul", (power, Term("log", (base,)))),)):
            return transform(base**power, _neater)
        case Term("number", _, value) if (
            value.denominator > 999 and 10**30 % value.denominator == 0
        ):
            exact = Context(prec=1000).divide(value.numerator, value.denominator)
            return number(value, f"{exact:f}") if value > 0 else node
    if node.op in ("mul", "div") and (signed := _without_units(node)) != node:
        return transform(signed, _neater)
    if node.op in ("mul", "div") and (cancelled := _cancelled(node)) is not None:
        return transform(cancelled, _neater)
    if node.op == "add":
        parts = [transform(part, _neater) for part in _summands(node)]
        parts = [part for part in parts if part not in (ZERO, -ZERO)]
        for part in parts[:]:
            if part in parts and -part in parts:
                parts.remove(part)
                parts.remove(-part)
        if len(parts) > 1 and all(part.op == "number" for part in parts):
            return tidy(total(parts))
        return total(sorted(parts, key=lambda part: part.op == "neg"))
    top, bottom = node.args if node.op == "div" else (node, None)
    if top.op == "mul" and top.args[0].op == "number" and top.args[0].data.denominator > 1:
        share = top.args[0].data
        above = product([(transform(arg, _neater), 1) for arg in top.args[1:]], share.numerator)
        rest = () if bottom is None else bottom.args if bottom.op == "mul" else (bottom,)
        return above / product([(transform(arg, _neater), 1) for arg in rest], share.denominator)
    if top.op == "number" and top.data.denominator > 1 and bottom is not None:
        below = number(top.data.denominator) * transform(bottom, _neater)
        return number(top.data.numerator) / below
    return None


def _powers(term: Term, power: int = 1) -> Iterator[tuple[Term, int]]:
    match term:
        case Term("mul" | "div", factors):
            for k, factor in enumerate(factors):
                yield from _powers(factor, -power if k and term.op == "div" else power)
        case Term("pow", (base, Term("number", _, k))) if k.denominator == 1:
            yield base, power * int(k)
        case _:
            yield term, power


def _cancelled(term: Term) -> Term | None:
    """n for n^2/n. None if no factor is both above and below."""
    above, below = Counter[Term](), Counter[Term]()
    for base, power in _powers(term):
        (above if power > 0 else below)[base] += abs(power) * (base != ONE)
    if not above & below:
        return None
    return product([*(above - below).items(), *((b, -k) for b, k in (below - above).items())])


def _as_infimum(node: Term, _: int) -> Term | None:
    """The kernel knows only suprema: -inf(t) is sup(-t) there."""
    match node:
        case Term("sup", (domain, Term(_, (Term("neg", (body,)),)) as f)):
            return -make("inf", domain, f.with_args((transform(body, _as_infimum),)))
    return None


def _without_units(term: Term) -> Term:
    """x for 1*x, -x for -1*x, and x/t for 1/t*x."""
    if term.op not in ("mul", "div") or len(term.args) < 2:
        return term
    first, *rest = (_without_units(term.args[0]), *term.args[1:])
    if first.op == "neg" or (first.op == "number" and first.data < 0):
        size = first.args[0] if first.op == "neg" else number(-first.data)
        return _opposite(_without_units(make(term.op, size, *rest)))
    if term.op == "mul" and (k := next((k for k, t in enumerate(rest, 1) if t.op == "neg"), 0)):
        factors = (t.args[0] if j == k else t for j, t in enumerate((first, *rest)))
        return _opposite(_without_units(make("mul", *factors)))
    if term.op == "mul" and ONE in (first, *rest):
        return product((factor, 1) for factor in (first, *rest) if factor != ONE)
    if term.op == "mul" and first.op == "div" and first.args[0] == ONE:
        return product((factor, 1) for factor in rest) / first.args[1]
    return make(term.op, first, *rest)


def _opposite(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else -term


def _summands(term: Term, negated: bool = False, keeps_bodies: bool = False) -> Iterator[Term]:
    """With `keeps_bodies`, the t of `1*t` or `-1*t` stays whole: it is a sum's or a mean's body."""
    is_body, term = keeps_bodies and term.op == "mul", _without_units(term)
    if term.op == "neg" and is_body:
        yield term.args[0] if negated else term
    elif term.op in ("add", "neg") and not is_body:
        for arg in term.args:
            yield from _summands(arg, negated != (term.op == "neg"), keeps_bodies)
    elif term.op == "number" and term.data < 0:
        yield from _summands(number(-term.data), not negated)
    else:
        yield -term if negated else term


def in_factors(term: Term) -> Term:
    constant, factors = factored(term)
    turned = []
    for factor, power in factors:
        signs = [part.op == "neg" for part in _summands(factor)]
        is_even_split = 2 * sum(signs) == len(signs)
        if 2 * sum(signs) > len(signs) or (is_even_split and constant < 0 and power % 2):
            constant, factor = -constant if power % 2 else constant, tidy(-factor)
        turned.append((factor, power))
    return product(turned, constant)


def is_product(term: Term) -> bool:
    try:
        return sum(power for _, power in factored(term)[1] if power > 0) > 1
    except Refused:
        return False


def _term_by_term(term: Term) -> Term:
    parts = list(_summands(term))
    whole = [part for part in parts if quotient(part).bottom.is_one()]
    return total([tidy(total(whole)), *(in_factors(part) for part in parts if part not in whole)])


def simplest(*equal: Term) -> Term:
    """The shortest way found to write any of these. Factors show a sign, so they count as less."""
    forms = [(1.0, neat(term)) for term in equal]
    for term in equal:
        with suppress(Refused):
            forms.append((0.7 if is_product(term) else 1.2, neat(in_factors(term))))
            forms.append((0.99, neat(_term_by_term(term))))
    return min(forms, key=lambda form: form[0] * len(repr(form[1])))[1]


def ratio(a: Term, b: Term) -> Fraction | None:
    """a/b, if algebra makes it a number other than 0."""
    with suppress(Refused):
        constant, factors = factored(a / b)
        return constant if constant and not factors else None
    return None


def scaled(term: Term, by: Fraction) -> Term:
    if by < 0:
        return -scaled(term, -by)
    return term if by == 1 else total(by * part for part in _summands(term))


def balanced(relation: Term) -> Term:
    """`b <= a` for `0 <= a - b`."""
    if relation.op == "not" and relation.args[0].op in ("le", "lt"):
        inner = relation.args[0]
        return balanced(make("lt" if inner.op == "le" else "le", *inner.args[::-1]))
    if relation.op == "not":
        return make("not", balanced(relation.args[0]))
    if relation.op == "eq" and relation.args[0].op == "number":
        return make("eq", *relation.args[::-1])
    if relation.op not in ("le", "lt"):
        return relation
    small, large = relation.args
    if ZERO in (small, large):
        gap = transform(large - small, _as_infimum)
        parts = [t for t in _summands(gap, keeps_bodies=True) if t not in (ZERO, -ZERO)]
        small = total(part.args[0] for part in parts if part.op == "neg")
        large = total(part for part in parts if part.op != "neg")
    if not small.symbols and large.symbols:
        return make("ge" if relation.op == "le" else "gt", large, small)
    return make(relation.op, small, large)


def shortest(relation: Term) -> Term:
    """Balanced, and with like terms collected if that leaves much less to read."""
    forms = [balanced(relation)]
    if relation.op in ("le", "lt"):
        with suppress(Refused):
            gap = relation.args[1] - relation.args[0]
            forms.append(balanced(make(relation.op, 0, neat(_term_by_term(neat(gap))))))
    return forms[-1] if len(repr(neat(forms[-1]))) < 0.8 * len(repr(neat(forms[0]))) else forms[0]


def _gap(relation: Term) -> Term:
    """The larger side less the smaller, with every function's arguments multiplied out."""

    def visit(node: Term, _: int) -> Term | None:
        if node.op in ("exp", "log", "sqrt", "abs", "sin", "cos") and not node.loose:
            return node.with_args((tidy(transform(node.args[0], visit)),))
        return None

    return transform(relation.args[1] - relation.args[0], visit)


def is_identity(relation: Term) -> bool:
    """Whether algebra alone makes its sides equal."""
    with suppress(Refused):
        return relation.op in ("le", "eq") and tidy(_gap(relation)) == ZERO
    return False


def restates(first: Term, second: Term) -> bool:
    """Whether two inequalities differ only by moving terms and by a positive factor."""
    with suppress(Refused):
        if {first.op, second.op} <= {"le", "lt"}:
            return (ratio(_gap(first), _gap(second)) or 0) > 0
    return False
