"""The lines that introduce names."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Literal

from theorems.notation import classes
from theorems.notation.definitions import definition_of, heading, is_condition, is_set
from theorems.notation.draws import hypotheses_on
from theorems.notation.elaboration import Elaborator
from theorems.notation.learners import read_learner
from theorems.notation.recurrences import read_recurrence
from theorems.notation.scope import Kind, ParameterKind
from theorems.notation.syntax import Node, Parser
from theorems.notation.tokens import Token
from theorems.terms.ambiguity import free_in
from theorems.terms.binding import bind
from theorems.terms.classes import named
from theorems.terms.formulas import no
from theorems.terms.functions import is_integer
from theorems.terms.statement import (
    Choose,
    Class,
    ConcreteClass,
    Declaration,
    Define,
    Ghost,
    NameKind,
    Names,
    Random,
    Signs,
    Variables,
)
from theorems.terms.term import INTEGERS, REALS, Sort, Symbol, Term, conjunction, make


class Declarations:
    """Reads declarations, and keeps those read so far."""

    def __init__(self, terms: Elaborator):
        self.terms, self.scope = terms, terms.scope
        self.lines: list[Declaration] = []
        self.assumed: list[Term] = []  # by `~` and `in` on the last line
        self.readers: dict[str, Callable[[Parser], None]] = {
            "integer": lambda parser: self.names(parser, "integer"),
            "real": self.reals,
            "set": lambda parser: self.names(parser, "set"),
            "condition": lambda parser: self.names(parser, "condition"),
            "function": lambda parser: self.names(parser, "function"),
            "vector": lambda parser: self.names(
                parser, "vector function" if parser.accept("function") else "vector"
            ),
            "random": lambda parser: self.random(parser, "random"),
            "independent": lambda parser: self.random(parser, "independent"),
            "iid": lambda parser: self.random(parser, "iid"),
            "class": lambda parser: self.classes(parser, finite=False),
            "finite": lambda parser: self.classes(parser, finite=True),
            "learner": self.learner,
            "ghost": self.ghost,
            "signs": self.signs,
            "define": self.define,
            "sequence": self.sequence,
        }

    def names(self, parser: Parser, kind: NameKind) -> None:
        tokens, scope = parser.names(), self.scope
        sets = {"integer": scope.integers, "function": scope.functions, "vector": scope.vectors}
        sets |= {"set": scope.sets, "condition": scope.predicates}
        for token in tokens:
            scope.declare(token, may_be_real=True)
            if kind in ("integer", "vector") and token.text in scope.bound_as_real:
                raise token.error(
                    f"{token.text} ranges over real numbers above: declare it before its first use"
                )
            for word in kind.split():
                sets[word].add(token.text)
        self.lines.append(Names(kind, tuple(token.text for token in tokens)))

    def reals(self, parser: Parser) -> None:
        """An undeclared name is real too, so the statement keeps no trace of this line."""
        for token in parser.names():
            self.scope.declare_real(token)

    def classes(self, parser: Parser, finite: bool) -> None:
        if finite:
            parser.expect("class", "write `finite class G`")
        if parser.ahead(1).text == "==":
            self.concrete_class(parser, finite)
            return
        while True:
            token = parser.name()
            indices = self.indices(parser, token)
            self.scope.declare(token)
            self.scope.classes[token.text] = finite
            self.scope.indexed_classes.update([token.text] * (indices is not None))
            symbol = Symbol(token.text, Sort.SET, () if indices is None else (Sort.INTEGER,))
            self.lines.append(Class(symbol, finite, indices))
            if not parser.accept(","):
                return

    def concrete_class(self, parser: Parser, finite: bool) -> None:
        name, sign, node = parser.name(), parser.take(), parser.domain()
        members = classes.concrete(self.terms, node)
        if finite or members is None or members.is_named:
            raise sign.error(f"write `class {name.text} = {{z -> t for a in D, b}}`")
        if any(self.scope.outcome in term.symbols for term in members):
            raise name.error(f"{name.text} would be random: make the random part a parameter")
        self.scope.declare(name)
        symbol = Symbol(name.text, Sort.SET)
        self.scope.concrete[name.text] = own = named(symbol, members.arity)
        self.scope.vector_points[own.values] = classes.vector_points(members)
        self.lines.append(ConcreteClass(symbol, members))

    def drawn_together(self, parser: Parser) -> list[Token]:
        if not parser.accept("("):
            return [parser.name()]
        tokens = parser.names()
        parser.expect(")")
        return tokens

    def introduce(self, tokens: list[Token], indices: Term | None) -> Variables:
        arguments = (Sort.OUTCOME,) if indices is None else (Sort.INTEGER, Sort.OUTCOME)
        symbols = tuple(Symbol(token.text, Sort.REAL, arguments) for token in tokens)
        for token, symbol in zip(tokens, symbols, strict=True):
            self.scope.declare(token)
            self.scope.randoms[token.text] = symbol, indices
        return Variables(symbols, indices)

    def indices(self, parser: Parser, name: Token) -> Term | None:
        """The `[1..n]` or `[1..oo]` after a name, if it is there."""
        if not parser.accept("["):
            return None
        node = parser.domain()
        if node.kind != "range":
            raise node.token.error(f"give the sample's indices, as in {name.text}[1..n]")
        indices = self.terms.domain(node)
        plain = all(s.name in self.scope.integers for s in indices.symbols)
        if not (plain and all(map(is_integer, indices.args))):
            raise node.token.error("a sample's size is made of declared integers, as in 1..2*n")
        parser.expect("]")
        return indices

    def variables(self, parser: Parser) -> Variables:
        tokens = self.drawn_together(parser)
        return self.introduce(tokens, self.indices(parser, tokens[0]))

    def random(self, parser: Parser, law: Literal["random", "independent", "iid"]) -> None:
        start, covered = parser.next, 0
        groups: list[Variables] = []
        while not groups or parser.accept(","):
            groups.append(self.variables(parser))
            if parser.next.text in ("~", "in"):
                self.assumed += hypotheses_on(self.terms, parser, groups[covered:])
                covered = len(groups)
        if law == "iid" and len({len(group.symbols) for group in groups}) > 1:
            raise start.error("a pair and a single variable cannot share a law: use two lines")
        self.lines.append(Random(law, tuple(groups)))

    def signs(self, parser: Parser) -> None:
        start, group = parser.next, self.variables(parser)
        if len(group.symbols) > 1:
            raise start.error("signs are single variables: write `signs s[1..n]`")
        self.lines.append(Signs(group))

    def ghost(self, parser: Parser) -> None:
        copies = self.drawn_together(parser)
        parser.expect("of", "write `ghost W of Z`")
        originals = self.drawn_together(parser)
        names = tuple(token.text for token in originals)
        for line in self.lines:
            for group in line.groups if isinstance(line, Random) and line.law == "iid" else ():
                if tuple(s.name for s in group.symbols) == names and len(copies) == len(names):
                    self.lines.append(Ghost(self.introduce(copies, group.indices), group))
                    return
        raise originals[0].error(
            "a ghost copies a whole iid sample: write `ghost W of Z` or `ghost (U, V) of (X, Y)`"
        )

    def member_of(self, parser: Parser) -> tuple[Token, Node]:
        name = parser.name()
        parser.expect("in", f"name the class, as in `{name.text} in F`")
        return name, parser.domain()

    def learner(self, parser: Parser) -> None:
        self.lines.append(read_learner(self.terms, parser))

    def sequence(self, parser: Parser) -> None:
        name, line = read_recurrence(self.terms, parser)
        self.name_value(name, line, ("integer",))
        self.scope.recurrences.add(line.symbol)
        if line.symbol.sort == Sort.SET:
            self.scope.sets.add(name.text)
            self.scope.free[name.text] = line.symbol, name

    def define(self, parser: Parser) -> None:
        (name, parameters), scope = heading(parser, "define"), self.scope
        parameters += [binder.token for binder in parser.parameters()]
        body = parser.anything()
        is_parameter = body.kind == "name" and body.token.text in (p.text for p in parameters)
        says, collects = is_condition(scope, body), is_set(scope, body)
        if not is_parameter and (says or collects):
            visible = {k: v for k, v in scope.definitions.items() if k not in scope}
            text = definition_of(name, parameters, body, visible)
            scope.declare(name)
            scope.conditions[name.text] = replace(text, is_condition=says, is_set=collects)
        else:
            if not parameters and body.kind == "call" and self.terms.names_member(body):
                body, scope.chosen = replace(body, kind="member"), scope.chosen | {name.text}
            self.name_value(name, *self.function(name.text, parameters, body))

    def name_value(self, name: Token, line: Define, kinds: tuple[Kind, ...] = ()) -> None:
        scope = self.scope
        scope.declare(name)
        scope.defined[name.text] = line.symbol, kinds
        scope.mentions[line.symbol] = frozenset(free_in(line.value, scope.mentions))
        scope.values[line.symbol] = line.value
        self.lines.append(line)

    def function(
        self, name: str, parameters: list[Token], body: Node
    ) -> tuple[Define, tuple[Kind, ...]]:
        """The term as a function of the parameters, and what each of them ranges over."""
        kinds = {token.text: self.scope.kind_of(token.text) for token in parameters}
        noted = len(self.scope.ambiguities)
        while True:
            del self.scope.ambiguities[noted:]
            try:
                with ExitStack() as stack:
                    variables = {
                        stack.enter_context(
                            self.scope.binding(token, kinds[token.text], True)
                        ): token
                        for token in parameters
                    }
                    value = self.terms.anything(body)
                break
            except ParameterKind as found:
                kinds[variables[found.local.symbol].text] = found.kind
        hints = {variable: token.text for variable, token in variables.items()}
        if self.scope.outcome in value.symbols:
            hints[self.scope.outcome] = "ω"
        sort = Sort.INTEGER if is_integer(value) else Sort.REAL
        for variable, hint in reversed(hints.items()):
            value = bind(variable, value, hint)
        symbol = Symbol(name, sort, tuple(variable.sort for variable in hints))
        return Define(symbol, value), tuple(kinds.values())

    def choose(self, parser: Parser) -> tuple[Choose, Term]:
        """Read a `choose` line, and return what the chosen member must be shown to satisfy."""
        name, members = self.member_of(parser)
        domain, outcome = self.terms.class_named(members), self.scope.outcome
        sources = parser.names() if parser.accept("from") else []
        for source in sources:
            self.scope.vector(source)
        parser.expect("with", "say which member, as in `with f(Z[1]) > 0`")
        wanted = parser.condition()
        when = self.terms.condition(parser.condition()) if parser.accept("when") else None
        kind: Kind = self.scope.concrete_class_of(domain) or "member"
        with self.scope.binding(name, kind, is_parameter=True) as variable:
            value = make("some", domain, bind(variable, self.terms.condition(wanted), name.text))
        random = outcome in value.symbols
        line = Choose(
            Symbol(name.text, Sort.REAL, (Sort.OUTCOME,) * random),
            bind(outcome, value, "ω") if random else value,
            tuple(self.scope.randoms[source.text][0] for source in sources),
            None if when is None else bind(outcome, when, "ω"),
        )
        self.name_value(name, line)
        self.scope.chosen.add(name.text)
        self.scope.note_class(name.text, kind)
        delivered = self.terms.condition(wanted)
        return line, delivered if when is None else make("implies", when, delivered)

    def obtain(self, parser: Parser) -> Term:
        """Read an `obtain` line, and return what the witnesses must be shown to satisfy."""
        binders, scope, terms = parser.named_values(), self.scope, self.terms
        parser.expect("with", "say what it satisfies, as in `obtain x with f(x) > 0`")
        wanted, delivered = parser.condition(), []
        for place, binder in enumerate(binders):
            name, outcome = binder.token, scope.outcome
            with terms.bound(binders[place:], scope.witnessed) as bound:
                condition = terms.condition(wanted)
            for symbol, hint, over in reversed(bound[1:]):
                condition = no(make("forall", over, bind(symbol, no(condition), hint)))
            variable, _, domain = bound[0]
            terms.of_reals(name, domain)
            value = make("some", domain, bind(variable, condition, name.text))
            is_random = outcome in value.symbols
            symbol = Symbol(name.text, variable.sort, (Sort.OUTCOME,) * is_random)
            line = Choose(symbol, bind(outcome, value, "ω") if is_random else value, (), None)
            self.name_value(name, line)
            members = scope.concrete_class_of(domain)
            scope.chosen.update([name.text] * (bool(members) or scope.holds_members(domain)))
            scope.note_class(name.text, members)
            scope.sequences.update([name.text] * (domain.op == "sequences"))
            if domain not in (REALS, INTEGERS):
                delivered.append(make("in", terms.named(name), domain))
        return conjunction(*delivered, terms.condition(wanted))
