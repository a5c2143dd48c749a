"""The lines of one block to its statement and steps."""

import difflib

from theorems.notation import ambiguities, limits
from theorems.notation.binders import quantify
from theorems.notation.declarations import Declarations
from theorems.notation.definitions import bound_in
from theorems.notation.elaboration import Elaborator, links_of
from theorems.notation.errors import Ambiguity, NotationError
from theorems.notation.instances import values_after_with
from theorems.notation.scope import Scope
from theorems.notation.syntax import RELATION_OF, Node, Parser
from theorems.notation.tokens import Token
from theorems.outline import KEYWORDS, METADATA
from theorems.terms.binding import apply
from theorems.terms.dependence import random_witness, ties
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Cases, Chain, Cite, Hint, Induction, Statement, Step, Taking
from theorems.terms.term import INFINITY, RELATIONS, Sort, Term, conjunction, is_finiteness, make
from theorems.theories.linear.vectors import IllTyped, typed

UPGRADE = "; `theorems upgrade FILE` rewrites an older file as it was read then"
_ASSUMING = ("given", "random", "independent", "iid", "class", "finite", "learner")


class BlockReader:
    def __init__(self) -> None:
        self.scope = Scope()
        self.terms = Elaborator(self.scope)
        self.declarations = Declarations(self.terms)
        self.hypotheses: list[Term] = []
        self.chains: list[Chain] = []
        self.shown: list[Step] = []
        self.item_count = 0
        self.has_claim = False
        self.unused: Token | None = None
        self.lines: list[list[Token]] = []
        self.cited: set[Token] = set()  # the pieces of a theorem's name

    def read(self, tokens: list[Token]) -> None:
        parser = Parser(tokens, self.scope, self.scope.indexed_learners)
        self.lines.append(tokens)
        keyword = parser.take()
        word = keyword.text
        for token in [keyword, *(token for token in tokens if token.text in RELATION_OF)]:
            self.count_item(token)
        if word not in KEYWORDS:
            words = [*KEYWORDS, *METADATA, "theorem", "definition", "import"]
            close = difflib.get_close_matches(word.lower(), words, 1, 0.7)
            advice = f"did you mean `{close[0]}`?" if close else "start it with `claim` or `given`"
            raise keyword.error(f"a line cannot start with `{keyword.raw}`: {advice}")
        if self.shown and (word in _ASSUMING or (word == "show" and self.proof_has_begun())):
            raise keyword.error(f"the lines below `show` are its proof: move `{word}` above it")
        if word in (*_ASSUMING, "choose", "obtain"):
            self.unused = keyword
        readers = {
            "given": self.given,
            "claim": self.claim,
            "show": self.show,
            "choose": self.choose,
            "obtain": self.obtain,
        }
        try:
            (readers.get(word) or self.declarations.readers[word])(parser)
            parser.finish()
            self.hypotheses += self.declarations.assumed
            self.declarations.assumed.clear()
            statement = self.statement()
        except IllTyped as error:
            raise keyword.error(str(error)) from None
        finally:
            ambiguities.of_products(self.scope, parser.products)
        if word in ("define", "choose", "obtain", "sequence"):
            self.refuse_large(keyword, *statement.definitions.values())

    @property
    def names(self) -> list[Token]:
        return [t for line in self.lines for t in line if t.kind == "name" and t not in self.cited]

    def ambiguities(self) -> list[Ambiguity]:
        """Those that no declaration settles. A look-alike may be the cause of the others."""
        names = [*self.names, *self.scope.borrowed]
        found = [*ambiguities.of_spellings(self.scope, names), *self.scope.ambiguities]
        found = [a for a in found if not (a.constant and a.constant.text in self.scope.reals)]
        return sorted(found, key=lambda ambiguity: ambiguity.token.line)

    def refuse_ambiguous(self) -> None:
        for found in self.ambiguities():
            raise found.token.error(found.message + UPGRADE)

    def proof_has_begun(self) -> bool:
        first = self.shown[0]
        declared = len(self.declarations.lines) > len(first.statement.declarations)
        return declared or any(chain.steps[0].line > first.line for chain in self.chains)

    def statement(self, *conclusions: Term) -> Statement:
        return typed(Statement(tuple(self.declarations.lines), tuple(self.hypotheses), conclusions))

    def count_item(self, token: Token) -> None:
        """Each step holds all that is above it, so the cost of a block is quadratic."""
        self.item_count += 1
        if self.item_count > limits.BLOCK_ITEMS:
            raise token.error(
                f"this block has over {limits.BLOCK_ITEMS} lines and relations:"
                " start new ones with `theorem NAME`"
            )

    def refuse_large(self, token: Token, *terms: Term) -> None:
        if any(term.size > limits.SIZE or term.depth > limits.DEPTH for term in terms):
            raise token.error(
                f"unfolded, this has over {limits.SIZE} parts or {limits.DEPTH} levels: split it"
            )

    def step(self, token: Token, condition: Term, hints: tuple[Hint, ...] = ()) -> Step:
        """A `when` that no binder reaches is one more hypothesis of the step."""
        statement = self.statement(condition)
        (condition,) = statement.conclusions
        self.refuse_large(token, statement.unfold(condition))
        if condition.op == "implies":
            when, condition = condition.args
            hypotheses = (*statement.hypotheses, when)
            statement = Statement(statement.declarations, hypotheses, (condition,))
        return Step(token.line, statement, hints, token.column)

    def items(self, parser: Parser, split_chains: bool) -> list[tuple[Token, Term]]:
        """Conditions separated by commas. A `for` covers the items before it that use its names."""
        found: list[tuple[Token, Term]] = []
        while not found or parser.comma():
            when, nodes = self.when(parser), [parser.condition()]
            while parser.comma():
                nodes.append(parser.condition())
            over = parser.binders() if parser.accept("for") else []
            # An item that binds those names itself, as a limit does, is not covered.
            names = {binder.token.text for binder in over}
            apart = {
                node: self.pieces(node, split_chains)
                for node in nodes
                if nodes[1:] and names and names <= {token.text for token in bound_in(node)}
            }
            with self.terms.bound(over) as binders:
                items = [apart.get(node) or self.pieces(node, split_chains) for node in nodes]
                wholes = [conjunction(*(piece for _, piece in pieces)) for pieces in items]
                ambiguities.of_items(self.scope, nodes, wholes)
                if over and parser.next.text == ",":
                    ambiguities.of_last_binder(self.scope, over[-1], parser.ahead(1), nodes)
                for pieces in items:
                    for token, condition in pieces:
                        if when:
                            condition = make("implies", self.terms.condition(when), condition)
                        condition = quantify(condition, binders, *(piece for _, piece in pieces))
                        found.append((token, self.stated(token, condition)))
        return found

    def stated(self, token: Token, condition: Term) -> Term:
        """A hypothesis or a conclusion of the block, which holds at every outcome."""
        condition = self.terms.for_every_outcome(condition)
        if name := random_witness(condition):
            raise token.error(
                f"{name} could depend on the outcome or not: write `exists {name}: P(...) == 1`"
                f" for a constant, or else `exists random {name}: ...`"
            )
        return condition

    def refuse_ties(self) -> None:
        steps = [*self.shown, *(step for chain in self.chains for step in chain.steps)]
        for step in steps if self.scope.derivatives else ():
            for tie in ties(step.statement):
                x = tie.variable
                place = self.scope.derivatives.get(x) or step
                way = "write the mean as a sum or an integral"
                way = way if tie.is_law else f"use `define {tie.name} = ...`"
                advice = f"{way} if it varies, or else diff(t, u -> {x}) with u for {x} in t"
                raise NotationError(f"{tie}: {advice}", place.line, place.column)

    def pieces(self, node: Node, split_chains: bool) -> list[tuple[Token, Term]]:
        if split_chains and node.kind == "chain":
            return [(link[1], self.terms.relation(*link)) for link in links_of(node)]
        return [(node.token, self.terms.condition(node))]

    def when(self, parser: Parser) -> Node | None:
        if not parser.accept("when"):
            return None
        condition = parser.condition()
        parser.expect(":", "write `when CONDITION: ...`")
        return condition

    def given(self, parser: Parser) -> None:
        for token, condition in self.items(parser, split_chains=False):
            self.refuse_large(token, self.statement().unfold(condition))
            if condition not in self.scope.needs.values() or condition not in self.hypotheses:
                self.hypotheses.append(condition)
            if not any(symbol.is_random for symbol in condition.symbols):
                self.scope.limited |= condition.symbols

    def show(self, parser: Parser) -> None:
        items = self.items(parser, split_chains=True)
        hints = self.hints(parser, *(condition for _, condition in items))
        for token, condition in items:
            self.refuse_large(token, self.statement().unfold(condition))
            self.shown.append(Step(token.line, self.statement(condition), hints, token.column))

    def choose(self, parser: Parser) -> None:
        start = parser.next
        line, delivered = self.declarations.choose(parser)
        value = self.statement().unfold(line.value)
        if line.symbol.is_random:
            outcome = self.scope.outcome()
            for term in apply(value, outcome).subterms():
                reads = term.op == "symbol" and outcome in term.args
                if reads and term.data not in line.sources:
                    name = term.data.name
                    raise start.error(f"this choice depends on {name}: add {name} after `from`")
        step = self.step(start, self.terms.for_every_outcome(delivered), self.hints(parser))
        self.chains.append(Chain((step,), step.statement))

    def obtain(self, parser: Parser) -> None:
        start, delivered = parser.next, self.declarations.obtain(parser)
        step = self.step(start, self.terms.for_every_outcome(delivered), self.hints(parser))
        self.chains.append(Chain((step,), step.statement))

    def claim(self, parser: Parser) -> None:
        when, node = self.when(parser), parser.condition()
        over: list[Node] = []
        hints_at: dict[int, int] = {}  # where the hints of each link begin
        while True:
            count = len(node.children) - 1 if node.kind == "chain" else 1
            if parser.accept("for"):
                over += parser.binders()
                if parser.next.text in RELATION_OF:
                    ambiguities.of_link_after(self.scope, over[-1], parser.next)
            elif parser.next.text == "by" and count - 1 not in hints_at:
                hints_at[count - 1], line = parser.position, parser.next.line
                while parser.next.kind != "end" and parser.next.line == line:
                    if parser.take().text == ",":
                        line = parser.next.line
            elif node.kind == "chain" and parser.next.text in RELATION_OF:
                link = Node("link", parser.take(), (parser.sum(),))
                node = Node("chain", node.token, (*node.children, link))
            else:
                break
        if parser.comma():
            advice = "start another `claim`, or use `show`"
            advice = "a condition on the names of `for` goes after `when`" if over else advice
            raise parser.next.error(f"a claim is one chain: {advice}")
        parser.finish()
        with self.terms.bound(over) as binders:
            guard = self.terms.condition(when) if when else None
            pieces = self.pieces(node, split_chains=True)

        def step(token: Token, condition: Term, link: int | None = None) -> Step:
            if guard is not None:
                condition = make("implies", guard, condition)
            condition = quantify(condition, binders, *(piece for _, piece in pieces))
            if not self.shown:
                self.stated(token, condition)
            start = None if link is None else hints_at.get(link)
            hints = () if start is None else self.hints_on_line(parser, start, condition)
            return self.step(token, self.terms.for_every_outcome(condition), hints)

        steps = tuple(step(*piece, link) for link, piece in enumerate(pieces))
        if pieces[1:] and (odd := [t for t, piece in pieces if piece.op not in RELATIONS]):
            raise odd[0].error("a chain compares numbers: make this link a claim of its own")
        ends = step(node.token, _ends([condition for _, condition in pieces]))
        self.chains.append(
            _chain(steps, ends.statement, [self.statement().unfold(c) for _, c in pieces])
        )
        self.has_claim, self.unused = True, None

    def hints_on_line(self, parser: Parser, start: int, claim: Term) -> tuple[Hint, ...]:
        tokens = [parser.tokens[start]]
        for token in parser.tokens[start + 1 : -1]:
            if token.line != tokens[-1].line and tokens[-1].text != ",":
                break
            tokens.append(token)
        alone = Parser(tokens, self.scope.declared, self.scope.indexed_learners)
        hints = self.hints(alone, claim)
        parser.products += alone.products
        if alone.next.text in RELATION_OF:
            raise alone.next.error("`by` ends a line: continue the chain on the next one")
        alone.finish()
        return hints

    def hints(self, parser: Parser, *claims: Term) -> tuple[Hint, ...]:
        found: list[Hint] = []
        while parser.accept("," if found else "by"):
            is_keyword = parser.ahead(1).spaced and parser.ahead(1).text not in (",", "", "with")
            if is_keyword and parser.next.text == "taking":
                found.append(Taking(values_after_with(self.declarations, parser, claims, "taking")))
            elif is_keyword and parser.accept("induction"):
                found.append(self.induction(parser))
            elif is_keyword and parser.accept("cases"):
                condition = self.terms.condition(parser.condition())
                found.append(Cases(*self.statement(condition).conclusions))
            else:
                start = parser.position
                if parser.next.kind not in ("name", "number"):
                    raise parser.unexpected("a theorem's name after `by`")
                parser.take()
                while not parser.next.spaced and parser.next.text != ",":
                    parser.take()
                self.cited.update(parser.tokens[start : parser.position])
                name = parser.spelled(start, parser.position)
                found.append(Cite(name, values_after_with(self.declarations, parser, claims)))
        return tuple(found)

    def induction(self, parser: Parser) -> Induction:
        parser.accept("on")
        names = [parser.name()]
        if parser.accept("generalizing"):
            while len(names) == 1 or parser.next.kind == "name":
                names.append(parser.name())
        for token in names:
            if token.text not in self.scope.free:
                raise token.error(
                    f"{token.text} is not a free name of this block: check its spelling"
                )
        variable, *others = (self.scope.free[token.text][0] for token in names)
        if variable.sort != Sort.INTEGER:
            raise names[0].error(f"induction needs an integer: declare `integer {variable.name}`")
        return Induction(variable, tuple(others))

    def finish(self, line: int) -> tuple[Chain, ...]:
        self.scope.refuse_run_together()
        self.refuse_ambiguous()
        self.refuse_ties()
        if self.shown:
            conclusions = (step.statement.conclusions[0] for step in self.shown)
            ends = self.shown[0].statement.concluding(*conclusions)
            return (*self.chains, Chain(tuple(self.shown), ends))
        if not self.has_claim:
            raise NotationError(
                "nothing is claimed here: add a line such as `claim x^2 >= 0`", line
            )
        if self.unused:
            raise self.unused.error(f"no claim follows this `{self.unused.text}`: move it up")
        return tuple(self.chains)


def _chain(steps: tuple[Step, ...], ends: Statement, links: list[Term]) -> Chain:
    """A series inside a chain may converge only because of its bound, so that link comes first."""
    series = having(Trait.SERIES)
    inner = [link for link in links[:-1] if any(t.op in series for t in link.args[1].subterms())]
    is_bounded_later = any(link.op in ("le", "lt") for link in inner)
    return Chain(steps[::-1] if is_bounded_later else steps, ends, is_cumulative=bool(inner))


def _ends(links: list[Term]) -> Term:
    if len(links) == 1:
        return links[0]
    if is_finiteness(links[0]):  # oo > a >= b
        return make("lt", links[-1].args[1], INFINITY)
    ops = {link.op for link in links}
    op = next(op for op in ("lt", "gt", "le", "ge", "eq") if op in ops)
    return make(op, links[0].args[0], links[-1].args[1])
