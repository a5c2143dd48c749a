"""The values in `by NAME with a := t, f := u -> t`."""

from collections.abc import Sequence
from dataclasses import replace

from theorems.notation import classes
from theorems.notation.declarations import Declarations
from theorems.notation.definitions import bound_in
from theorems.notation.forms import CALLED
from theorems.notation.scope import Scope
from theorems.notation.syntax import Node, Parser
from theorems.notation.tokens import Token
from theorems.terms.binding import bind
from theorems.terms.statement import Define, Statement
from theorems.terms.term import Term
from theorems.theories.linear.vectors import typed


def values_after_with(
    declarations: Declarations, parser: Parser, claims: Sequence[Term], word: str = "with"
) -> tuple[tuple[str, Term], ...]:
    """A value may mention the names that the `claims` bind, and those of an `exists` above."""
    bound = {part.hint for claim in claims for part in claim.subterms() if part.op == "lambda"}
    scope = declarations.scope
    bound |= {name for name in scope.witnessed if name not in scope.defined}
    # A definition binds names of its own, and a mode of convergence binds eps.
    unwritten = {"eps", *(name.partition("#")[0] for name in scope.ever_bound)}
    declared = {name for name in scope.declared if not scope.may_bind(name)}
    bound &= scope.ever_bound | (unwritten - scope.free.keys() - declared)
    values: dict[str, Term] = {}
    names: list[str] = []
    while parser.next.text == ("," if names else word):
        if names and parser.ahead(2).text != "==":
            break
        parser.take()
        name = parser.name()
        if name.text in names:
            raise name.error(f"{name.text} is given two values: keep one")
        names.append(name.text)
        parser.expect("==", f"write `{word} {name.text} := ...`")
        parameters, start = _parameters(parser), parser.position
        body = parser.anything()
        if members := classes.concrete(declarations.terms, body):
            for key, term in members.as_values(name.text):
                (values[key],) = typed(
                    Statement(tuple(declarations.lines), (), (term,))
                ).conclusions
            continue
        others = bound - {token.text for token in (*parameters, *bound_in(body))}
        outer = {t.text: t for t in parser.tokens[start : parser.position] if t.text in others}
        value = _value(declarations, [*outer.values(), *parameters], body)
        values[name.text] = _marked(value, len(outer))
    return tuple(values.items())


def _marked(function: Term, count: int) -> Term:
    """With a `~` after the names of its first variables, which the search gives values to."""
    if not count:
        return function
    return Term("lambda", (_marked(function.args[0], count - 1),), None, f"{function.hint}~")


def _parameters(parser: Parser) -> list[Token]:
    """Those of `u -> v -> t` or `(u, v) -> t`."""
    found: list[Token] = []
    while more := parser.parameters():
        found += [binder.token for binder in more]
    return found


def _value(declarations: Declarations, parameters: list[Token], body: Node) -> Term:
    scope, name = declarations.scope, body.token.text
    if body.kind == "name" and not parameters:
        if declarations.terms.is_member(body):
            member = declarations.terms.member(body)
            return bind(scope.outcome, member, "ω") if scope.outcome in member.symbols else member
        kind, count = _shape(scope, name)
        parameters = [replace(body.token, text=f"u{k}#") for k in range(count)]
        if parameters:
            body = Node(kind, body.token, tuple(Node("name", token) for token in parameters))
    line, _ = declarations.function("#value", parameters, body)
    checked = typed(Statement((*declarations.lines, line), (), ())).declarations[-1]
    assert isinstance(checked, Define)
    return checked.value


def _shape(scope: Scope, name: str) -> tuple[str, int]:
    """How a bare name is applied, and to how many arguments: `g` stands for `u -> g(u)`."""
    if name in scope.randoms:
        return "index", int(scope.randoms[name][1] is not None)
    if name in scope.defined:
        return "call", len(scope.defined[name][1])
    if definition := scope.definition_named(name):
        return "call", len(definition.parameters)
    if name in scope.free:
        return "call" if name in scope.functions else "index", len(scope.free[name][0].arguments)
    if name in scope.predicates:
        return "call", 1
    if name in CALLED and name not in scope:
        return "call", CALLED[name].arity or 0
    return "call", int(name in scope.functions)
