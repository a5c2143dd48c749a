"""Instances of for-all hypotheses, at the terms that a goal mentions."""

from collections.abc import Iterator
from itertools import islice

from theorems.kernel import Proof
from theorems.prover import goals, hypotheses, limits, matching
from theorems.prover.algebra import BINDERS, all_atoms, constant_of, has_binder, tidy, unknowns
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.ordering import in_order
from theorems.prover.proofs import Stuck, instance, logic
from theorems.terms.binding import apply
from theorems.terms.formulas import both, implies, member
from theorems.terms.functions import is_integer
from theorems.terms.term import TRUE, Sort, Symbol, Term, element_sort
from theorems.theories.linear import VECTOR_OPERATORS

# An argument place: the operator or symbol, and the argument's number.
Place = tuple[object, int]
ANY_OUTCOME = Symbol("ω~0", Sort.OUTCOME)()
_PROBE = Symbol("probe~0", Sort.INTEGER)()
_PLACED: tuple[str, ...] = ("symbol", "binomial", "maxtraces", "factorial", "growth", "range")
_PLACED += ("entry", "inner", "norm", *VECTOR_OPERATORS)


@remembered
def _arguments(term: Term) -> dict[Place, list[Term]]:
    found: dict[Place, list[Term]] = {}
    for node in term.subterms():
        if node.op in _PLACED:
            for k, arg in enumerate(node.args):
                if not arg.loose and arg.op != "vector":
                    found.setdefault((node.data or node.op, k), []).append(arg)
    return found


@remembered
def _places(function: Term) -> list[tuple[Place, Term]]:
    """Where the variable is an argument, up to a constant that is added to it."""
    found = []
    for place, args in _arguments(apply(function, _PROBE)).items():
        for arg in args:
            if all_atoms(arg) == (_PROBE,) and tidy(arg - constant_of(arg)) == _PROBE:
                found.append((place, tidy(arg - _PROBE)))
    return found


def members(context: Context, domain: Term) -> list[Term]:
    """The terms that are known to be in a class, or chosen from a range."""
    found = [f.args[0] for f in context.known if f.op == "in" and f.args[1] == domain]
    chosen = (f.args[1] for f in context.known if f.op == "le" and f.args[1].op == "some")
    return found + [x for x in chosen if x.args[0] == domain]


def _is_witness(term: Term) -> bool:
    """Whether a member was chosen for a property, and not only because its set is nonempty."""
    return term.op == "some" and term.args[1].args[0].loose > 0


@remembered
def _is_heavy(term: Term) -> bool:
    return term.op in BINDERS or (term.op != "some" and any(map(_is_heavy, term.args)))


def matched(context: Context, universal: Term, term: Term) -> list[Term]:
    """Values that make a sum or mean of the for-all look like one of `term`."""
    wanted = Symbol(f"{matching.MARK}value")
    patterns = [
        a
        for a in all_atoms(apply(universal.args[1], wanted()))
        if wanted in a.symbols and a.op in BINDERS
    ]

    def search() -> list[Term]:
        matcher, start = matching.Matcher(context.shallow()), matching.Guess({})
        pairs = ((p, atom) for p in patterns for atom in all_atoms(term) if atom.op == p.op)
        guesses = (
            guess
            for pair in pairs
            for guess in islice(matcher.match(*pair, start), limits.ATOM_MATCHES)
        )
        return [guess.values[wanted] for guess in guesses if wanted in guess.values]

    if universal.args[0].op not in ("reals", "interval") or context.effort.aside:
        return []
    with context.effort.on_the_side():
        return context.remember(("matched", universal, term), search)


def values_for(context: Context, universal: Term, term: Term) -> list[Term]:
    domain, body = universal.args
    sort = element_sort(domain)
    if sort == Sort.OUTCOME:
        return [s() for s in in_order(term.symbols) if s.sort == sort] or [ANY_OUTCOME] * (
            not _is_heavy(body)
        )
    if domain.op in ("symbol", "trace"):
        present = {s() for s in term.symbols if not s.arguments}.union(*_arguments(term).values())
        return [m for m in members(context, domain) if m in present or _is_witness(m)]
    arguments = _arguments(term)
    found = [
        tidy(arg - offset) if offset.data else arg
        for place, offset in _places(body)
        for arg in arguments.get(place, ())
    ]
    if sort == Sort.INTEGER:
        found += [
            s()
            for s in in_order(term.symbols)
            if s.sort == sort and not s.arguments and domain.op == "range"
            if "~" in s.name or (not _places(body) and s not in domain.symbols and _is_heavy(body))
        ]
        found += members(context, domain)
        if not found and domain.op == "range" and not _is_heavy(term):
            # The goal may follow from the range's not being empty.
            scope = (c.variable for c in context.ancestors() if c.variable is not None)
            found = [x for x in scope if is_integer(x) and member(x, domain) in context.known]
    elif not _places(body):
        namesakes = (
            u.conclusion for u in context.universals if u.conclusion.args[1].hint == body.hint
        )
        found += [value for other in namesakes for value in matched(context, other, term)]
        if context.effort.is_quantified:
            found += [x for x in context.variables() if x.data.name.startswith(f"{body.hint}~")]
        found = found or [
            u for u in unknowns(term) if u.op == "symbol" and not u.args and not is_integer(u)
        ]
    return [t for t in dict.fromkeys(found) if sort != Sort.INTEGER or is_integer(t)]


@remembered
def _at(universal: Term, candidate: Term) -> tuple[Term, Term]:
    return member(candidate, universal.args[0]), apply(universal.args[1], candidate)


def _instances(context: Context, universal: Proof, term: Term) -> Iterator[Proof]:
    formula = universal.conclusion
    for candidate in values_for(context, formula, term):
        context.effort.spend(limits.MATCH_COST)
        inside, body = _at(formula, candidate)
        if context.is_new(body):
            shown = None if inside == TRUE else _evident(context, inside)
            if shown or inside == TRUE:
                yield Proof(
                    "specialize", body, (universal, *filter(None, [shown])), (formula, candidate)
                )
            elif formula.args[0].op == "interval":
                yield instance("specialize", formula, candidate, given=[universal])


def _evident(context: Context, formula: Term) -> Proof | None:
    if formula in context.known:
        return context.known[formula]
    if formula.op == "and":
        parts = [_evident(context, part) for part in formula.args]
        return logic(formula, *filter(None, parts)) if all(parts) else None
    if formula.op == "in" or (context.effort.nesting and _is_heavy(formula)):
        return None
    # Under a quantifier's variable the context is a new one, which would ask the same again.
    is_nested = context.effort.is_quantified and context.effort.aside
    if is_nested and any(c.cache.get(("evident", formula), 0) is None for c in context.ancestors()):
        return None

    # Proving a for-all makes a new context, in which the same premise would be tried again.
    if formula.op == "forall" and context.effort.aside >= limits.NESTED_PREMISES:
        return None

    def search() -> Proof | None:
        with context.effort.on_the_side():
            if formula.op in ("forall", "finite", "defined") or formula.args[0].op == "forall":
                return goals.quickly(context, formula)
        return goals.by_arithmetic(context.shallow(), formula)

    return context.once(("evident", formula), search)


def _detached(context: Context, term: Term) -> Iterator[Proof]:
    """What an implication gives once the evident parts of its premise are taken as shown."""
    for fact in context.facts:
        if fact.conclusion.op != "implies" or fact.conclusion.args[1] in context.known:
            continue
        premise, consequence = fact.conclusion.args
        if _is_heavy(fact.conclusion) and (
            context.effort.aside or not (has_binder(term) and hypotheses.bears_on(premise, term))
        ):
            continue
        parts = {
            p: _evident(context, p) for p in (premise.args if premise.op == "and" else [premise])
        }
        rest = both(*(part for part, proof in parts.items() if proof is None))
        if rest == TRUE or any(part.op == "forall" and proof for part, proof in parts.items()):
            yield logic(implies(rest, consequence), fact, *filter(None, parts.values()))


def for_term(context: Context, term: Term) -> Context:
    """The context with the instances that bear on `term`, and the implications that apply."""

    key = "instances", term, bool(context.effort.aside)

    def extend() -> Context:
        result, count = context, 0
        for _ in range(limits.INSTANCE_ROUNDS):
            found = [
                p for universal in result.universals for p in _instances(result, universal, term)
            ]
            found += [*_detached(result, term), *_memberships(result, term)]
            found = [proof for proof in found if result.is_new(proof.conclusion)]
            if not found or count > limits.INSTANCES:
                break
            result, count = result.knowing(found, is_routine=True), count + len(found)
        result.cache[key] = result
        return result

    if (
        context.universals
        or choices(term)
        or any(f.conclusion.op == "implies" for f in context.facts)
    ):
        return context.remember(key, extend)
    return context


@remembered
def choices(term: Term) -> tuple[Term, ...]:
    """The chosen members that a term mentions."""
    if term.op == "some" and not term.loose:
        return (term,)
    return tuple(dict.fromkeys(found for arg in term.args for found in choices(arg)))


def _memberships(context: Context, term: Term) -> Iterator[Proof]:
    for chosen in choices(term):
        inside = member(chosen, chosen.args[0])
        if (
            inside.op == "in"
            and inside not in context.known
            and (proof := goals.quickly(context, inside))
        ):
            yield proof


def element(context: Context, domain: Term) -> Term:
    """A term that is likely to be in the set. Raises Stuck."""
    if domain.op in context.table.elements:
        return context.table.elements[domain.op](context, domain)
    for found in members(context, domain):
        return found
    raise Stuck
