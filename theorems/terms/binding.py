"""Binding and substitution. Bound variables are nameless, so nothing can be captured."""

from collections.abc import Callable, Iterable, Mapping

from theorems.terms.term import Sort, Symbol, Term

# Decides what becomes of a subterm under some binders; None means "look inside".
Visitor = Callable[[Term, int], Term | None]


def transform(term: Term, visit: Visitor) -> Term:
    """Rebuild `term` from the outside in, visiting each shared subterm once."""
    return _walk(term, 0, visit, {})


def _walk(node: Term, depth: int, visit: Visitor, done: dict[tuple[int, int], Term]) -> Term:
    key = id(node), depth
    result = done.get(key)
    if result is None:
        result = visit(node, depth)
        if result is None:
            inner = depth + (node.op == "lambda")
            result = node.with_args(tuple([_walk(arg, inner, visit, done) for arg in node.args]))
        done[key] = result
    return result


def shift(term: Term, by: int) -> Term:
    """Move `term` under `by` more binders."""
    if not by or not term.loose:
        return term

    def visit(node: Term, depth: int) -> Term | None:
        if node.loose <= depth:
            return node
        return Term("bound", (), node.data + by) if node.op == "bound" else None

    return transform(term, visit)


def mentions_first(term: Term, depth: int = 0) -> bool:
    """Whether the variable of the innermost binder around `term` occurs in it."""
    if term.loose <= depth or term.op == "bound":
        return term.op == "bound" and term.data == depth
    return any(mentions_first(arg, depth + (term.op == "lambda")) for arg in term.args)


def bind(variable: Symbol, body: Term, hint: str = "") -> Term:
    """The function `variable -> body`."""

    def visit(node: Term, depth: int) -> Term | None:
        if variable not in node.symbols:
            return node
        return Term("bound", (), depth) if node.op == "symbol" and node.data == variable else None

    return Term("lambda", (transform(shift(body, 1), visit),), None, hint or variable.name)


def apply(function: Term, *values: Term) -> Term:
    """Put `values` for the variables of nested lambdas, outermost first."""
    for value in values:
        if function.op != "lambda":
            raise TypeError("only a lambda can be applied")

        def visit(node: Term, depth: int, value: Term = value) -> Term | None:
            if node.loose <= depth:
                return node
            if node.op != "bound":
                return None
            return shift(value, depth) if node.data == depth else Term("bound", (), node.data - 1)

        function = transform(function.args[0], visit)
    return function


def substitute(term: Term, values: Mapping[Symbol, Term]) -> Term:
    """Replace symbols all at once. One that takes arguments is given as that many lambdas."""
    return _substituted(term, values, {})


def _substituted(node: Term, values: Mapping[Symbol, Term], done: dict[int, Term]) -> Term:
    if node.symbols.isdisjoint(values):
        return node
    if id(node) not in done:
        args = tuple([_substituted(arg, values, done) for arg in node.args])
        replaced = node.op == "symbol" and node.data in values
        done[id(node)] = apply(values[node.data], *args) if replaced else node.with_args(args)
    return done[id(node)]


def replace(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace whole subterms, outermost first. Neither side may have a loose variable."""
    return transform(term, lambda node, _: values.get(node))


def fresh(hint: str, sort: Sort, *avoid: Term, taken: Iterable[str] = ()) -> Symbol:
    """A variable named after `hint` that occurs in none of the terms."""
    names = {symbol.name for term in avoid for symbol in term.symbols}.union(taken)
    name = hint or "x"
    while name in names:
        name += "'"
    return Symbol(name, sort)
