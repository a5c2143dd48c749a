"""Syntax trees to sorted terms: names are resolved, and outcomes made explicit."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from fractions import Fraction
from functools import reduce

from theorems.notation import limits
from theorems.notation.miscalls import product_or_call, require_arguments
from theorems.notation.scope import BUILT_IN, CONSTANTS, SPECIAL_FORMS, Kind, ParameterKind, Scope
from theorems.notation.syntax import RELATION_OF, Node
from theorems.notation.tokens import Token
from theorems.terms.binding import apply, bind
from theorems.terms.functions import is_integer
from theorems.terms.term import (
    AGGREGATES,
    AVERAGES,
    COVERS,
    INTEGERS,
    OUTCOMES,
    REALS,
    SPACE,
    Sort,
    Symbol,
    Term,
    conjunction,
    evaluation,
    make,
    number,
)

_CONDITIONS = ("chain", "and", "or", "not", "for")
_ABBREVIATIONS: dict[str, Callable[[Term], Term]] = {
    "log2": lambda x: make("log", x) / make("log", 2),
    "log10": lambda x: make("log", x) / make("log", 10),
    "tan": lambda x: make("sin", x) / make("cos", x),
}
_OF_VECTORS = {"inner": 2, "norm": 1}
# A bound variable, its name and its domain.
Binder = tuple[Symbol, str, Term]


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


def quantify(condition: Term, binders: Sequence[Binder], *beside: Term) -> Term:
    """Put `condition` under those binders that it, or a link `beside` it in a chain, mentions."""
    for symbol, name, domain in reversed(binders):
        if any(symbol in term.symbols for term in (condition, *beside)):
            condition = make("forall", domain, bind(symbol, condition, name))
    return condition


class Elaborator:
    def __init__(self, scope: Scope):
        self.scope = scope

    def for_every_outcome(self, condition: Term) -> Term:
        return quantify(condition, [(self.scope.outcome, "ω", OUTCOMES)])

    def condition(self, node: Node) -> Term:
        match node.kind:
            case "chain":
                return conjunction(*(self.relation(*link) for link in links_of(node)))
            case "and" | "or" | "not":
                return make(node.kind, *map(self.condition, node.children))
            case "for":
                with ExitStack() as stack:
                    binders = self.enter(stack, node.children[1:])
                    return quantify(self.condition(node.children[0]), binders)
        self.real(node)
        raise node.token.error("this is a number, not a relation: compare it, as in `... >= 0`")

    def relation(self, left: Node, sign: Token, right: Node) -> Term:
        return make(RELATION_OF[sign.text], self.real(left), self.real(right))

    def enter(self, stack: ExitStack, binders: Sequence[Node]) -> list[Binder]:
        """Bring the names of `for`, `sum` or `sup` into scope until `stack` closes."""
        if len(binders) > limits.BRACKETS:
            raise binders[limits.BRACKETS].token.error(
                f"over {limits.BRACKETS} names are bound here: use a sequence, as in a[i]"
            )
        entered = []
        for node in binders:
            name = node.token.text
            bare = {"integer": INTEGERS, "vector": SPACE}.get(self.scope.kind_of(name), REALS)
            domain = self.domain(node.children[0]) if node.children else bare
            kind: Kind = "member" if domain.op in ("symbol", "trace") else "real"
            if bare == SPACE != domain:
                raise node.token.error(f"{name} is a vector: write it bare, for all vectors")
            if domain.op in ("range", "integers"):
                kind = "integer"
            elif name in self.scope.integers:
                raise node.token.error(f"{name} is an integer: give it a range such as 1..n")
            entered.append(
                (stack.enter_context(self.scope.binding(node.token, kind)), name, domain)
            )
        return entered

    def domain(self, node: Node) -> Term:
        match node:
            case Node("range", _, (low, high)):
                return make("range", self.end_of_range(low), self.end_of_range(high))
            case Node("interval", opening, (low, high, closing)):
                brackets = opening.text + closing.token.text
                return Term("interval", (self.real(low), self.real(high)), brackets)
            case Node("call", Token(text="trace"), (members, *points)) if points:
                vectors = [self.scope.vector(point.token) for point in points]
                sizes = {vector.args[0] for vector in vectors}
                if len(sizes) > 1 or any(point.kind != "name" for point in points):
                    raise node.token.error(
                        "a trace is taken on one whole sample: write trace(F, Z)"
                    )
                values = self.values_of_members(node.token, len(points))
                return make("trace", self.class_named(members), values, *vectors)
        return self.class_named(node)

    def class_named(self, node: Node) -> Term:
        name = node.token.text
        if node.kind != "name" or name not in self.scope.classes:
            raise node.token.error(
                "expected a class or a range: declare `class F`, or write 1..n or [a, b]"
            )
        return Symbol(name, Sort.SET)()

    def finite_domain(self, node: Node, domain: Term) -> Term:
        named = domain.op == "symbol"
        if not (self.scope.classes[domain.data.name] if named else domain.op in ("range", "trace")):
            mend = f"declare `finite class {domain.data.name}`" if named else "give a range 1..n"
            raise node.token.error(f"{node.token.text} needs a finite set: {mend}")
        return domain

    def values_of_members(self, token: Token, arity: int) -> Term:
        """The function (f, z) -> f(z), which a trace or a growth function counts."""
        variables = [self.scope.new_variable(Sort.REAL) for _ in range(arity + 1)]
        term = self.evaluate_member(token, *(variable() for variable in variables))
        for variable in reversed(variables):
            term = bind(variable, term, "f" if variable is variables[0] else "z")
        return term

    def evaluate_member(self, token: Token, member: Term, *points: Term) -> Term:
        arity = self.scope.member_arity = self.scope.member_arity or len(points)
        if arity != len(points):
            raise token.error(
                f"members of a class take {arity} argument(s) elsewhere in this block"
            )
        return evaluation(arity)(member, *points)

    def end_of_range(self, node: Node) -> Term:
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
        mend = "round it with floor(...)"
        if not term.args and name not in self.scope.declared:
            mend = f"declare `integer {name}`"
        raise node.token.error(f"{name} {role} but may be any real number: {mend}")

    def real(self, node: Node) -> Term:
        term = self._real(node)
        if term.depth > limits.DEPTH:
            raise node.token.error(f"this term is over {limits.DEPTH} levels deep: simplify it")
        if term.op in ("pow", "factorial") and (limits.digits(term) or 0) > limits.DIGITS:
            raise node.token.error(
                f"this number has over {limits.DIGITS} digits: compare logarithms instead"
            )
        return term

    def _real(self, node: Node) -> Term:
        token = node.token
        match node.kind:
            case "number":
                return _literal(token)
            case "add" | "mul" | "div" | "neg" | "pow" | "abs" | "factorial":
                return make(node.kind, *map(self.real, node.children))
            case "name" if self.is_member(node):
                raise token.error(
                    f"{token.text} is a function of a class: apply it, {token.text}(z)"
                )
            case "name":
                return self.named(token)
            case "call" | "index" if self.is_average(node):
                return self.average(node)
            case "call":
                return self.call(node)
            case "index":
                return self.indexed(node)
            case kind if kind in _CONDITIONS:
                raise token.error("a relation is not a number: write indicator(...) around it")
        raise token.error(f"`{'in' if node.kind == 'binder' else token.text}` cannot stand here")

    def is_member(self, node: Node) -> bool:
        name, scope = node.token.text, self.scope
        if name in scope.locals:
            return scope.locals[name].kind == "member"
        return name in scope.learners or name in scope.chosen

    def member(self, node: Node) -> Term:
        local = self.scope.locals.get(node.token.text)
        if node.kind == "name" and self.is_member(node):
            return self.named(node.token)
        if node.kind == "name" and local and local.is_parameter and local.kind == "real":
            raise ParameterKind(local, "member")
        raise node.token.error("expected a member of a class: bind one, as in `for f in F`")

    def named(self, token: Token) -> Term:
        name, scope = token.text, self.scope
        if name in scope.locals:
            return scope.locals[name].symbol()
        if name in CONSTANTS:
            return Term(name)
        if name in scope.learners:
            return apply(scope.learners[name], scope.outcome())
        if name in scope.defined:
            return self.use_definition(Node("name", token))
        if name in scope.randoms:
            return self.indexed(Node("name", token))
        if name in scope.classes:
            raise token.error(f"{name} is a class: write card({name}) for its size")
        if name in BUILT_IN or name in SPECIAL_FORMS or name in scope.functions:
            raise token.error(f"{name} is a function: put its argument in brackets, {name}(x)")
        return scope.use(
            token, Symbol(name, Sort.INTEGER if name in scope.integers else Sort.REAL)
        )()

    def use_definition(self, node: Node) -> Term:
        symbol, kinds = self.scope.defined[node.token.text]
        if not kinds and node.children:
            raise product_or_call(node.token, declared=True)
        require_arguments(node, len(kinds))
        readers = {"integer": self.index, "member": self.member}
        pairs = zip(kinds, node.children, strict=True)
        args = [readers.get(kind, self.real)(child) for kind, child in pairs]
        if symbol.is_random:
            args.append(self.scope.outcome())
        return Term("symbol", tuple(args), symbol, "()")

    def indexed(self, node: Node) -> Term:
        token, scope = node.token, self.scope
        name = token.text
        if name in scope.randoms and name not in scope.locals:
            symbol, indices = scope.randoms[name]
            if len(node.children) != (indices is not None):
                mend = f"write {name} alone" if indices is None else f"write {name}[i]"
                shape = "one variable" if indices is None else "a sample"
                raise token.error(f"{name} is declared as {shape}: {mend}")
            return symbol(*map(self.index, node.children), scope.outcome())
        if (
            name in BUILT_IN
            or name in SPECIAL_FORMS
            or name in scope.functions | set(scope.defined)
        ):
            return self.call(node)
        is_taken = name in scope.declared and name not in scope.vectors
        if name in scope.locals or name in CONSTANTS or is_taken:
            raise token.error(f"{name} is not a sequence: write {name}*(...) for a product")
        args = tuple(map(self.index, node.children))
        return scope.use(token, Symbol(name, Sort.REAL, (Sort.INTEGER,) * len(args)))(*args)

    def call(self, node: Node) -> Term:
        token, scope, args = node.token, self.scope, node.children
        name = token.text
        local = scope.locals.get(name)
        if self.is_member(node) or (local and local.is_parameter and scope.classes):
            member = self.member(Node("name", token))
            return self.evaluate_member(token, member, *map(self.real, args))
        if local:
            raise product_or_call(token, declared=True)
        if name in scope.defined:
            return self.use_definition(node)
        if name in scope.functions:
            symbol = scope.use(token, Symbol(name, Sort.REAL, (Sort.REAL,) * len(args)))
            members = [arg.kind == "name" and self.is_member(arg) for arg in args]
            readers = [self.member if is_member else self.real for is_member in members]
            return symbol(*(read(arg) for read, arg in zip(readers, args, strict=True)))
        if name in BUILT_IN:
            row = BUILT_IN[name]
            if row.name in ("max", "min") and len(args) >= 2:
                if any(arg.kind == "binder" for arg in args):
                    raise token.error(f"{name} takes numbers: write sup or inf over a set")
                return reduce(lambda a, b: make(row.name, a, b), map(self.real, args))
            require_arguments(node, row.arity)
            return make(row.name, *map(self.real, args))
        if name in SPECIAL_FORMS:
            return self.special_form(node)
        if name in COVERS and name not in scope.declared:
            return self.cover(node)
        if name in _OF_VECTORS and name not in scope.declared:
            require_arguments(node, _OF_VECTORS[name])
            return make(name, *map(self.real, args))
        raise product_or_call(token, name in scope.declared or name in CONSTANTS)

    def special_form(self, node: Node) -> Term:
        name, args = node.token.text, node.children
        if name in AGGREGATES:
            return self.aggregate(node)
        if name == "trace":
            raise node.token.error("a trace is a set: write card(trace(F, Z)) for its size")
        require_arguments(node, {"if": 3, "growth": 2}.get(name, 1))
        match name:
            case "indicator":
                return make(name, self.condition(args[0]))
            case "if":
                return make(name, self.condition(args[0]), self.real(args[1]), self.real(args[2]))
            case "card":
                return make(name, self.finite_domain(node, self.domain(args[0])))
            case "growth" | "vcdim":
                values = self.values_of_members(node.token, 1)
                return make(name, self.class_named(args[0]), values, *map(self.index, args[1:]))
        return _ABBREVIATIONS[name](self.real(args[0]))

    def aggregate(self, node: Node) -> Term:
        name = node.token.text
        match node.children:
            case (body, Node("name", index), low, high):
                over = Node("binder", index, (Node("range", index, (low, high)),))
            case (body, Node("binder" | "name") as over) | (Node("for", _, (body, over)),):
                pass
            case _:
                raise node.token.error(f"write {name}(body, i, lo, hi) or {name}(body, f in F)")
        with ExitStack() as stack:
            ((variable, spelled, domain),) = self.enter(stack, [over])
            if name in ("sum", "prod"):
                self.finite_domain(node, domain)
            return make(name, domain, bind(variable, self.real(body), spelled))

    def cover(self, node: Node) -> Term:
        name = node.token.text
        place = ["j", "k"] * (name == "center")
        match node.children:
            case (
                body,
                Node("binder") as over,
                Node("binder", _, (along,)) as index,
                size,
                *at,
            ) if along.kind == "range" and len(at) == len(place):
                pass
            case _:
                form = ", ".join(["body, f in F, i in 1..n, eps", *place])
                raise node.token.error(f"write {name}({form}), or declare a {name} of your own")
        with ExitStack() as stack:
            (f, f_name, members), (i, i_name, indices) = self.enter(stack, [over, index])
            if f in indices.symbols:
                raise along.token.error(f"the vectors need one length: keep {f_name} out of it")
            vector = make("vector", indices, bind(i, self.real(body), i_name))
        return make(name, members, bind(f, vector, f_name), self.real(size), *map(self.index, at))

    def is_average(self, node: Node) -> bool:
        name, scope = node.token.text, self.scope
        if name not in AVERAGES or name in scope.locals or name in scope.declared:
            return False
        if name == "P":
            return node.children[0].kind in _CONDITIONS or (
                node.kind == "call" and bool(scope.randoms)
            )
        return (
            node.kind == "index"
            or name == "Var"
            or (bool(scope.randoms) and name not in scope.free)
        )

    def average(self, node: Node) -> Term:
        token, (body, *rest) = node.token, node.children
        name, scope = token.text, self.scope
        if not scope.randoms:
            raise token.error(f"nothing here is random: declare it above {name}, as in `random X`")
        if [extra.kind for extra in rest] not in ([], ["given"]):
            raise token.error(f"{name} takes one argument: join events with `and`")
        sources = rest[0].children if rest else ()
        with scope.new_outcome() as outcome:
            value = self.condition(body) if name == "P" else self.real(body)
            if any(source.kind in _CONDITIONS for source in sources):
                event = conjunction(*map(self.condition, sources))
                return _given_event(token, outcome, value, event)
            known = make("tuple", *map(self.source, sources))
        if not sources:
            return make(name, bind(outcome, value, "ω"))
        return make(name, bind(outcome, value, "ω"), bind(outcome, known, "ω"), scope.outcome())

    def source(self, node: Node) -> Term:
        if node.kind == "name" and node.token.text in self.scope.randoms:
            return self.scope.vector(node.token)
        return self.scope.single(self.real(node))


def _given_event(token: Token, outcome: Symbol, value: Term, event: Term) -> Term:
    """Conditioning on an event is the elementary quotient."""
    if token.text == "Var":
        raise token.error("Var takes variables after `given`, not an event: expand it with E")
    joint = make("and", value, event) if token.text == "P" else value * make("indicator", event)
    return make(token.text, bind(outcome, joint, "ω")) / make("P", bind(outcome, event, "ω"))


def _literal(token: Token) -> Term:
    mantissa, *exponent = re.split("[eE]", token.text)
    size = limits.LITERAL_DIGITS
    if len(token.text) > size or (exponent and abs(int(exponent[0])) > size):
        raise token.error(f"this number has over {size} digits: write it as a power, or take logs")
    return number(Fraction(token.text), "" if mantissa.isdigit() and not exponent else token.text)
