"""Syntax trees to sorted terms: names are resolved, and outcomes made explicit."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial, reduce

from theorems.notation import ambiguities, binders, classes, limits
from theorems.notation.binders import quantify
from theorems.notation.definitions import bound_in, expand, is_condition, is_set, used_by
from theorems.notation.forms import CALLED, FORMS, GIVES, OPENED_BY, is_constant
from theorems.notation.miscalls import product_or_call, require_arguments
from theorems.notation.scope import Kind, ParameterKind, Scope
from theorems.notation.syntax import RELATION_OF, Node
from theorems.notation.tokens import Token
from theorems.terms.binding import apply
from theorems.terms.classes import Members
from theorems.terms.functions import is_integer
from theorems.terms.operators import Trait, having
from theorems.terms.spelling import BUILT_IN
from theorems.terms.term import (
    INFINITY,
    OUTCOMES,
    Sort,
    Symbol,
    Term,
    conjunction,
    evaluation,
    make,
    member_values,
    number,
)


def links_of(node: Node) -> list[tuple[Node, Token, Node]]:
    """The links of a chain, which must all point one way."""
    first, *links = node.children
    ways = [link.token for link in links if link.token.text != "=="]
    for sign in ways:
        if len(links) > 1 and (sign.text == "!=" or sign.text[0] != ways[0].text[0]):
            what = "!= cannot be chained" if sign.text == "!=" else "this chain goes both ways"
            raise sign.error(f"{what}, so its ends do not compare: split it in two")
    sides = [first, *(link.children[0] for link in links)]
    return [(sides[k], link.token, sides[k + 1]) for k, link in enumerate(links)]


class Elaborator:
    """An operator's forms read their arguments with these methods."""

    bound, aggregate, class_named = binders.bound, binders.aggregate, binders.class_named
    domain, finite, indices = binders.domain_of, binders.finite_domain, binders.indices
    set, of_reals, sets_of_one_kind = binders.set_of, binders.of_reals, binders.sets_of_one_kind
    class_with_values = classes.class_with_values
    as_integer, bound_in = binders.as_integer, staticmethod(bound_in)

    def __init__(self, scope: Scope):
        self.scope = scope

    def for_every_outcome(self, condition: Term) -> Term:
        return quantify(condition, [(self.scope.outcome, "ω", OUTCOMES)])

    def condition(self, node: Node) -> Term:
        if (used := used_by(self.scope, node)) and used.is_condition:
            return expand(self, node, used, self.condition)
        match node.kind:
            case "chain":
                return conjunction(*(self.relation(*link) for link in links_of(node)))
            case "and" | "or" | "not":
                return make(node.kind, *map(self.condition, node.children))
            case "for":
                with self.bound(node.children[1:]) as bound:
                    return quantify(self.condition(node.children[0]), bound)
            case "call" if node.is_condition and self.is_built_in(node):
                return self.built_in(node)
            case "name" | "call" if is_condition(self.scope, node):
                args = [*map(self.number_or_member, node.children)]
                symbol = Symbol(node.token.text, Sort.CONDITION, (Sort.REAL,) * len(args))
                return self.scope.use(node.token, symbol)(*args)
        self.real(node)
        advice = "compare it, as in `... >= 0`"
        if node.following and node.following.text == ",":
            advice = "compare each name on its own, as in `x > 0, y > 0`"
        raise node.token.error(f"this is a number, not a relation: {advice}")

    def relation(self, left: Node, sign: Token, right: Node) -> Term:
        small, large = (right, left) if sign.text == ">" else (left, right)
        if sign.text in ("<", ">") and self.scope.is_infinity(large):
            return make("lt", self.real(small), INFINITY)
        if sign.text == "==" and self.is_infinite(right):
            return FORMS["== oo"].read(self, Node("call", sign, (left, right)))
        if sign.text == "==" and is_set(self.scope, left):
            both_ways = (Node("call", sign, sides) for sides in ((left, right), (right, left)))
            return conjunction(*(FORMS["subset"].read(self, way) for way in both_ways))
        return make(RELATION_OF[sign.text], self.real(left), self.real(right))

    def is_infinite(self, node: Node) -> bool:
        return self.scope.is_infinity(node.children[0] if node.kind == "neg" else node)

    def anything(self, node: Node) -> Term:
        if is_set(self.scope, node):
            return self.set(node)
        return self.condition(node) if self.is_condition(node) else self.real(node)

    def number_or_member(self, node: Node) -> Term:
        """No function takes a member of a concrete class, since it would see the parameters."""
        return self.member(node, "member") if self.names_member(node) else self.real(node)

    def conditions(self, nodes: Sequence[Node]) -> list[Term]:
        """Those that stand with commas between them."""
        found = [*map(self.condition, nodes)]
        ambiguities.of_items(self.scope, nodes, found)
        return found

    def is_condition(self, node: Node) -> bool:
        return is_condition(self.scope, node)

    def note_averaged(self, average: Token, part: Term, is_source: bool) -> None:
        ambiguities.of_average(self.scope, average, part, is_source)

    def arguments(self, node: Node, count: int) -> tuple[Node, ...]:
        require_arguments(node, count)
        return node.children

    def values_of_members(self, token: Token, arity: int) -> Term:
        """The function (f, z) -> f(z). Members take one number of points throughout a block."""
        known = self.scope.member_arity = self.scope.member_arity or arity
        if known != arity:
            raise token.error(
                f"members of a class take {known} argument(s) elsewhere in this block"
            )
        return member_values(arity)

    def end_of_range(self, node: Node) -> Term:
        if self.is_infinite(node):
            raise node.token.error("a range starts at an integer: write m..n, m..oo or -oo..oo")
        term = self.real(node)
        self.refuse_real_names(node, term, "bounds a range")
        return term

    def index(self, node: Node) -> Term:
        term = self.real(node)
        self.refuse_real_names(node, term, "is used as an index")
        if not is_integer(term):
            raise node.token.error("an index must be an integer: round it with floor(...)")
        return term

    def refuse_real_names(self, node: Node, term: Term, role: str) -> None:
        if is_integer(term):
            return
        if term.op != "symbol":
            for arg in term.args:
                self.refuse_real_names(node, arg, role)
            return
        name = term.data.name
        for spelled, local in self.scope.locals.items():
            if local.symbol == term.data:
                if local.is_parameter and local.kind == "real":
                    raise ParameterKind(local, "integer")
                name = spelled
        advice = "round it with floor(...)"
        if not term.args and name not in self.scope.declared:
            advice = f"declare `integer {name}`"
        raise node.token.error(f"{name} {role} but may be any real number: {advice}")

    def real(self, node: Node) -> Term:
        if used := used_by(self.scope, node):
            return expand(self, node, used, self.real)
        term = self._real(node)
        if node.kind in ("name", "call", "index"):
            ambiguities.of_name(self.scope, node, term)
        if term.depth > limits.DEPTH:
            raise node.token.error(f"this term is over {limits.DEPTH} levels deep: simplify it")
        if term.size > limits.SIZE:
            raise node.token.error(f"this term has over {limits.SIZE} parts: split it")
        if term.op in ("pow", "factorial") and (limits.digits(term) or 0) > limits.DIGITS:
            raise node.token.error(
                f"this number has over {limits.DIGITS} digits: compare logarithms instead"
            )
        return term

    def _real(self, node: Node) -> Term:
        token = node.token
        match node.kind:
            case _ if node.is_condition and (node.kind != "call" or self.is_built_in(node)):
                raise token.error("a relation is not a number: write indicator(...) around it")
            case "number":
                return _literal(token)
            case "add" | "mul" | "div" | "neg" | "pow" | "factorial":
                return make(node.kind, *map(self.real, node.children))
            case "name" | "index" if self.names_member(node):
                name = token.text + "[...]" * (token.text in self.scope.indexed_learners)
                raise token.error(f"{name} is a function of a class: apply it, {name}(z)")
            case "member":
                return self.built_in(node)
            case "call" if self.picks_member(node):
                raise token.error(f"this is a function of a class: `define h = {token.text}(...)`")
            case "applied":
                return self.value_of_member(token, node.children[0], node.children[1:])
            case "name" if self.scope.is_infinity(node):
                message = (
                    f"{token.raw} is not a number: it stands only in `t < oo`, which says that t is"
                    " finite, after ->, and at the end of a range or an interval, as in [0, oo)"
                )
                return ambiguities.of_infinity(self.scope, token, message)
            case "name" | "call" | "index" if self.is_built_in(node):
                if token.text == "{":
                    raise token.error("braces make a set: group with round brackets, as in e^(2*x)")
                if node.is_set:
                    size = f"card({token.text}(...))"
                    raise token.error(f"a {token.text} is a set: write {size} for its size")
                return self.built_in(node)
            case "name" | "index" | "range" | "interval" if is_set(self.scope, node) and (
                token.text not in self.scope.classes and token.text not in self.scope.concrete
            ):
                raise token.error("a set or a list cannot stand here: a number must")
            case "arrow":
                raise token.error("a function cannot stand here: apply it, or write lim(t, x -> a)")
            case "name" | "call" if is_condition(self.scope, node):
                raise token.error("a relation is not a number: write indicator(...) around it")
            case "name":
                return self.named(token)
            case "call" if token.text == "->":
                raise token.error(
                    "say how it converges: add `as n -> oo`,"
                    " or `in probability` or `almost surely` if it is random"
                )
            case "call":
                return self.call(node)
            case "index":
                return self.indexed(node)
        raise token.error(f"`{'in' if node.kind == 'binder' else token.text}` cannot stand here")

    def is_member(self, node: Node) -> bool:
        name, scope = node.token.text, self.scope
        if name in scope.locals:
            kind = scope.locals[name].kind
            return kind == "member" or isinstance(kind, Members)
        return name in scope.learners or name in scope.chosen

    def class_of(self, member: Node) -> Kind:
        name, local = member.token.text, self.scope.locals.get(member.token.text)
        return local.kind if local else self.scope.classes_of.get(name, "member")

    def names_member(self, node: Node) -> bool:
        """As `f` does, or `h[n]` for a sequence of learners."""
        name, scope = node.token.text, self.scope
        is_indexed = name in scope.indexed_learners and name not in scope.locals
        is_named = node.kind in ("name", "index")[: 1 + is_indexed] and self.is_member(node)
        return is_named or self.picks_member(node)

    def picks_member(self, node: Node) -> bool:
        """As `argmin(t, f in F)` does."""
        picks = node.kind == "call" and node.token.text in having(Trait.PICKS)
        over = node.children[-1].children if picks and self.is_built_in(node) else ()
        if not over or node.children[-1].kind != "binder":
            return False
        return self.scope.holds_members(self.domain(over[0]))

    def member(self, node: Node, of: Kind | None = None) -> Term:
        name, scope = node.token.text, self.scope
        local = scope.locals.get(name)
        if self.names_member(node) and of not in (None, self.class_of(node)):
            wanted = of.domain if isinstance(of, Members) else "an abstract class"
            raise node.token.error(
                f"this takes a member of {wanted}, which {name} is not: use its values {name}(z),"
                " or a `definition`, which serves every class"
            )
        if not local and (count := scope.indexed_learners.get(name)):
            if node.kind != "index" or len(node.children) != count:
                indices = ", ".join(["j"] * (count - 1) + ["n"])
                raise node.token.error(f"{name} is a sequence of learners: write {name}[{indices}]")
            return apply(scope.learners[name], *map(self.index, node.children), scope.outcome())
        if self.picks_member(node):
            return self.built_in(node)
        if node.kind == "name" and self.is_member(node):
            ambiguities.of_name(self.scope, node, term := self.named(node.token))
            return term
        if node.kind == "name" and local and local.is_parameter and local.kind == "real":
            raise ParameterKind(local, of or self.scope.likely_class(node.token.text))
        raise node.token.error("expected a member of a class: bind one, as in `for f in F`")

    def named(self, token: Token) -> Term:
        name, scope = token.text, self.scope
        if name in scope.locals:
            return scope.locals[name].symbol()
        if name in scope.indexed_learners:
            return self.member(Node("name", token))
        if name in scope.learners:
            return apply(scope.learners[name], scope.outcome())
        if name in scope.defined:
            return self.use_definition(Node("name", token))
        if name in scope.randoms:
            return self.indexed(Node("name", token))
        if name in scope.classes:
            raise token.error(f"{name} is a class: write card({name}) for its size")
        if name in scope.concrete:
            raise token.error(f"{name} is a class: bind a member, as in `for f in {name}`")
        if name in BUILT_IN or name in scope.functions:
            raise token.error(
                f"{name} is a function: put its argument in brackets, {name}(x)"
                + ", or write oo for infinity" * (name == "inf")
            )
        return scope.use(
            token, Symbol(name, Sort.INTEGER if name in scope.integers else Sort.REAL)
        )()

    def use_definition(self, node: Node) -> Term:
        symbol, kinds = self.scope.defined[node.token.text]
        if not kinds and node.children:
            raise product_or_call(node.token, declared=True)
        require_arguments(node, len(kinds))
        self.scope.mentioned += len(self.scope.mentions[symbol])
        if self.scope.mentioned > 4 * limits.SIZE:
            raise node.token.error(f"unfolded, this has over {limits.SIZE} parts: split it")
        args = [*map(self.argument, node.children, kinds)]
        if symbol.is_random:
            args.append(self.scope.outcome())
        return Term("symbol", tuple(args), symbol, "" if symbol in self.scope.recurrences else "()")

    def argument(self, node: Node, kind: Kind) -> Term:
        if kind == "member" or isinstance(kind, Members):
            return self.member(node, kind)
        return {"integer": self.index, "set": self.set}.get(kind, self.real)(node)

    def indexed(self, node: Node) -> Term:
        token, scope = node.token, self.scope
        name = token.text
        if name in scope.randoms and name not in scope.locals:
            symbol, indices = scope.randoms[name]
            if len(node.children) != (indices is not None):
                advice = f"write {name} alone" if indices is None else f"write {name}[i]"
                shape = "one variable" if indices is None else "a sample"
                raise token.error(f"{name} is declared as {shape}: {advice}")
            return symbol(*map(self.index, node.children), scope.outcome())
        local = scope.locals.get(name)
        if local.kind == "sequence" if local else name in scope.sequences:
            return make("entry", self.named(token), self.index(*self.arguments(node, 1)))
        if local and local.is_parameter and local.kind == "real":
            raise ParameterKind(local, "sequence")
        if name in scope.functions or name in scope.defined:
            return self.call(node)
        is_taken = name in scope.declared and name not in scope.vectors | scope.integers
        if name in scope.locals or is_constant(name) or is_taken:
            raise token.error(f"{name} is not a sequence: write {name}*(...) for a product")
        args = tuple(map(self.index, node.children))
        sort = Sort.INTEGER if name in scope.integers else Sort.REAL
        return scope.use(token, Symbol(name, sort, (Sort.INTEGER,) * len(args)))(*args)

    def call(self, node: Node) -> Term:
        token, scope, args = node.token, self.scope, node.children
        name = token.text
        local = scope.locals.get(name)
        if local and local.is_parameter and local.kind == "real" and scope.has_classes:
            raise ParameterKind(local, scope.likely_class(name, len(args)))
        if self.is_member(node):
            return self.value_of_member(token, Node("name", token), args)
        if local:
            raise product_or_call(token, declared=True)
        if name in scope.defined:
            return self.use_definition(node)
        if name in scope.functions:
            symbol = scope.use(token, Symbol(name, Sort.REAL, (Sort.REAL,) * len(args)))
            return symbol(*map(self.number_or_member, args))
        raise product_or_call(token, name in scope or is_constant(name))

    def value_of_member(self, token: Token, node: Node, args: Sequence[Node]) -> Term:
        member, points = self.member(node), [*map(self.real, args)]
        if isinstance(members := self.class_of(node), Members):
            if len(points) not in (1, members.arity):
                raise token.error(f"{token.text} takes {members.arity} argument(s)")
            return classes.applied(self, members, member, points)
        self.values_of_members(token, len(points))
        return evaluation(len(points))(member, *points)

    def is_built_in(self, node: Node) -> bool:
        """A name that the block declares or binds hides an operator's."""
        word, scope = node.token.text, self.scope
        if word not in GIVES or word in scope.declared or word in scope.locals:
            return False
        if word in OPENED_BY and word in scope.reals:
            return False
        if is_constant(word):
            return node.kind == "name"
        if word in FORMS and (fits := FORMS[word].fits):
            return node.kind != "name" and fits(self, node)
        return node.kind == "call" or (node.kind == "index" and word in BUILT_IN)

    def built_in(self, node: Node) -> Term:
        word = node.token.text
        return FORMS[word].read(self, node) if word in FORMS else self.operation(node)

    def operation(self, node: Node) -> Term:
        """A plain call."""
        token, args, operator = node.token, node.children, CALLED[node.token.text]
        if operator.function:
            if token.text in self.scope.reals:
                raise product_or_call(token, declared=True)
            self.scope.called.add(token.text)
        if Trait.SELECTS in operator.traits and len(args) >= 2:
            if any(arg.kind == "binder" for arg in args):
                raise token.error(f"{token.text} takes numbers: write sup or inf over a set")
            return reduce(partial(make, operator.name), map(self.real, args))
        return make(operator.name, *map(self.real, self.arguments(node, operator.arity or 0)))


def _literal(token: Token) -> Term:
    mantissa, *exponent = re.split("[eE]", token.text)
    size = limits.LITERAL_DIGITS
    if len(token.text) > size or (exponent and abs(int(exponent[0])) > size):
        raise token.error(f"this number has over {size} digits: write it as a power, or take logs")
    return number(Fraction(token.text), "" if mantissa.isdigit() and not exponent else token.text)
