"""The line `learner h in G from Z`, and its form with indices."""

from theorems.notation.binders import quantify
from theorems.notation.elaboration import Elaborator
from theorems.notation.syntax import Node, Parser
from theorems.notation.tokens import Token
from theorems.terms.binding import bind, substitute
from theorems.terms.statement import Learner, Learners
from theorems.terms.term import Sort, Symbol, Term, make


def read_learner(terms: Elaborator, parser: Parser) -> Learner | Learners:
    scope, name, indices = terms.scope, parser.name(), []
    if parser.accept("["):
        indices = parser.names()
        parser.expect("]")
    parser.expect("in", f"name the class, as in `{name.text} in F`")
    members = parser.domain()
    if parser.next.text != "from":
        terms.class_named(members)
    parser.expect("from", "name what it learns from, as in `from X, Y`")
    sources = [_source(parser)]
    while parser.accept(","):
        sources.append(_source(parser))
    over = parser.binders() if parser.accept("for") else []
    if sorted(i.text for i in indices) != sorted(binder.token.text for binder in over):
        raise name.error(
            f"give each index its range, as in `learner {name.text}[n] in G from Z[1..n]"
            " for n in 1..oo`"
        )
    with terms.bound(over) as binders:
        if [i.text for i in indices] != [spelled for _, spelled, _ in binders]:
            raise over[0].token.error(f"list the indices in the order that {name.text} has them")
        if any(variable.sort != Sort.INTEGER for variable, _, _ in binders):
            raise over[0].token.error("an index is an integer: give it a range such as 1..oo")
        domain = terms.class_named(members)
        vectors = [_vector(terms, *source) for source in sources]
    arguments = (Sort.INTEGER,) * len(binders) + (Sort.VECTOR,) * len(vectors)
    symbol = Symbol(name.text, Sort.REAL, arguments)
    learned = symbol(*(variable() for variable, _, _ in binders), *vectors)
    picks = quantify(terms.for_every_outcome(make("in", learned, domain)), binders)
    # A statement unfolds only its hypotheses and conclusions.
    for defined, value in reversed(scope.values.items()):
        picks, learned = (substitute(term, {defined: value}) for term in (picks, learned))
    value = bind(scope.outcome, learned, "ω")
    for variable, spelled, _ in reversed(binders):
        value = bind(variable, value, spelled)
    scope.declare(name)
    scope.note_class(name.text, scope.concrete_class_of(domain))
    scope.learners[name.text] = value
    scope.indexed_learners |= {name.text: len(binders)} if binders else {}
    if binders or domain.args or any(part is not None for _, part in sources):
        return Learners(symbol, picks)
    return Learner(symbol, domain, tuple(scope.randoms[token.text][0] for token, _ in sources))


def _source(parser: Parser) -> tuple[Token, Node | None]:
    name = parser.name()
    if not parser.accept("["):
        return name, None
    part = parser.domain()
    if part.kind != "range":
        raise part.token.error(f"write {name.text} for all its draws, or {name.text}[1..n]")
    parser.expect("]")
    return name, part


def _vector(terms: Elaborator, name: Token, part: Node | None) -> Term:
    whole = terms.scope.vector(name)
    if part is None:
        return whole
    if terms.scope.randoms[name.text][1] is None:
        raise name.error(f"{name.text} is declared as one variable: write {name.text} alone")
    indices = terms.domain(part)
    if terms.scope.outcome in indices.symbols:
        raise part.token.error("the draws that a learner sees cannot be chosen at random")
    return make("vector", indices, whole.args[1])
