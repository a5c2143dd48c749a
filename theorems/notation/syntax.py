"""Tokens to syntax trees. What has two readings is refused with both."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, replace

from theorems.notation import limits
from theorems.notation.errors import NotationError
from theorems.notation.forms import GIVES, OPENED_BY, SIGNS
from theorems.notation.tokens import UNSUPPORTED, Token, spelled
from theorems.terms.operators import Trait, having
from theorems.terms.spelling import RESERVED
from theorems.terms.term import RELATIONS, Sort

RELATION_OF = {sign: op for op, sign in RELATIONS.items()}
_MODES = ("in probability", "almost surely")
_CLOSING = {"(": ")", "[": "]"}
PAIRS = _CLOSING | {signs[0]: signs[-1] for signs in SIGNS if signs[1:]}


@dataclass(frozen=True)
class Node:
    """`kind` is a term's operator, or a form such as name, call, index, chain or binder."""

    kind: str
    token: Token
    children: tuple[Node, ...] = ()
    is_bracketed: bool = False
    # The text of an item, an argument, a domain or an end of one, and the token after it.
    tokens: tuple[Token, ...] = ()
    following: Token | None = None

    @property
    def is_condition(self) -> bool:
        """As it is written, whatever a definition makes of it."""
        is_form = self.kind == "call" and GIVES.get(self.token.text) == Sort.CONDITION
        return is_form or self.kind in ("chain", "and", "or", "not", "for")

    @property
    def is_set(self) -> bool:
        is_form = self.kind == "call" and GIVES.get(self.token.text) in (Sort.SET, Sort.FAMILY)
        return is_form or self.kind in ("range", "interval")


def decimal_comma(before: Token, after: Token) -> NotationError:
    return before.error(
        f"{before.raw},{after.raw} has two readings: write {before.raw}.{after.raw} for the number,"
        f" or {before.raw}, {after.raw} with a space for two items"
    )


class Parser:
    """A cursor over one logical line, with a method for each level of precedence."""

    def __init__(
        self, tokens: list[Token], declared: Container[str] = (), learners: Container[str] = ()
    ):
        last = tokens[-1]
        self.declared = declared
        self.learners = learners  # the names for which `h[n](x)` is no product
        self.tokens = [*tokens, Token("end", "", last.line, last.column + len(last.raw))]
        self.position = 0
        self.nesting = 0
        self.in_bars = False
        # Each name that a factor follows, with its own last token, which may end a power.
        self.products: list[tuple[Token, Token, Token]] = []

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def ahead(self, distance: int) -> Token:
        return self.tokens[min(self.position + distance, len(self.tokens) - 1)]

    def take(self) -> Token:
        token = self.next
        self.position += token.kind != "end"
        return token

    def accept(self, text: str) -> bool:
        found = self.next.text == text
        self.position += found
        return found

    def expect(self, text: str, advice: str = "") -> None:
        if not self.accept(text):
            raise self.unexpected(f"`{text}`", advice)

    def unexpected(self, wanted: str, advice: str = "") -> NotationError:
        if self.at_decimal_comma():
            return decimal_comma(self.ahead(-1), self.ahead(1))
        found = f"`{self.next.raw}`" if self.next.kind != "end" else "the end of the line"
        return self.next.error(
            f"expected {wanted}, found {found}" + (f": {advice}" if advice else "")
        )

    def at_decimal_comma(self) -> bool:
        before, after = self.ahead(-1), self.ahead(1)
        tight = self.next.text == "," and not self.next.spaced and not after.spaced
        return tight and before.raw.isdigit() and after.kind == "number"

    def comma(self) -> bool:
        """Accept a comma between the items of a line."""
        if self.at_decimal_comma():
            raise decimal_comma(self.ahead(-1), self.ahead(1))
        return self.accept(",")

    def name(self) -> Token:
        if self.next.kind != "name" or self.next.text in RESERVED:
            raise self.unexpected("a name")
        return self.take()

    def names(self) -> list[Token]:
        found = [self.name()]
        while self.accept(","):
            found.append(self.name())
        return found

    def finish(self) -> None:
        if self.next.text in (")", "]"):
            raise self.next.error(f"`{self.next.text}` closes no bracket: remove it, or open one")
        if self.next.kind != "end":
            raise self.unexpected("an operator or the end of the line")

    def spelled(self, start: int, end: int) -> str:
        return spelled(self.tokens[start:end])

    def spanning(self, start: int, node: Node) -> Node:
        return replace(node, tokens=tuple(self.tokens[start : self.position]), following=self.next)

    def condition(self) -> Node:
        """Any term or condition."""
        return self.spanning(self.position, self.joined("or"))

    def nested(self) -> Node:
        """A condition that no bracket encloses."""
        self.deeper(self.next)
        node = self.condition()
        self.nesting -= 1
        return node

    def paired(self, kind: str, left: Node, token: Token, right: Node) -> Node:
        return Node(kind, token, (left, right))

    def quantified(self) -> list[Node] | None:
        """What follows `forall` or `exists`: the body, and then the binders."""
        if self.next.kind != "name" or self.next.text in RESERVED:
            return None
        found = self.named_values()
        self.expect(":", "write `exists x in D: A` or `forall x in D: A`")
        return [self.nested(), *found]

    def named_values(self) -> list[Node]:
        """Binders such as `x`, `x in D`, `x > 0` and `a[1..n] in D`."""
        found: list[Node] = []
        while not found or self.accept(","):
            name, indices = self.name(), self.sequence_indices()
            over = [self.domain()] if self.accept("in") else []
            if not over and self.next.text in (">", ">=", "<", "<="):
                over = [self.spanning(self.position, Node("half-line", self.take(), (self.sum(),)))]
            found.append(self.binder(name, indices, over))
        return found

    def sequence_indices(self) -> Node | None:
        if not self.accept("["):
            return None
        indices = self.domain()
        self.expect("]")
        return indices

    def binder(self, name: Token, indices: Node | None, over: list[Node]) -> Node:
        over = [Node("sequences", name, (indices, *over))] if indices else over
        return Node("binder", name, tuple(over))

    def concrete_class(self) -> Node | None:
        """What stands in the braces of `{z -> t for a in D, b}`."""
        if not (points := self.parameters()):
            return None
        member = Node("arrow", self.ahead(-1), (*points, self.nested()))
        self.expect("for", "name the parameters, as in {z -> a*z + b for a, b}")
        return Node("class", member.token, (member, *self.named_values()))

    def joined(self, word: str) -> Node:
        items: list[Node] = []
        while not items or self.accept(word):
            items.append(self.joined("and") if word == "or" else self.negation())
        return items[0] if len(items) == 1 else Node(word, items[0].token, tuple(items))

    def negation(self) -> Node:
        token = self.next
        if node := self.form(is_condition=True):
            return node
        if self.at_words("with", "probability"):
            return self.with_probability()
        if not self.accept("not"):
            return self.chain()
        self.deeper(token)
        node = Node("not", token, (self.negation(),))
        self.nesting -= 1
        return node

    def at_words(self, *words: str) -> bool:
        return all(self.ahead(k).text == word for k, word in enumerate(words))

    def with_probability(self) -> Node:
        """`with probability p: A` is `P(A) >= p`."""
        token = self.take()
        self.position += 3 if self.at_words("probability", "at", "least") else 1
        least = self.sum()
        self.expect(":", "write `with probability 1 - d: A`")
        chance = Node("call", replace(token, text="P"), (self.nested(),))
        return Node("chain", token, (chance, Node("link", replace(token, text=">="), (least,))))

    def tending(self, term: Node) -> Node:
        """`t -> a`, perhaps with a mode of convergence and then `as n -> oo`."""
        arrow, parts = self.take(), [term, self.sum()]
        mode = next((mode for mode in _MODES if self.at_words(*mode.split())), None)
        if mode is None:
            return self.along(Node("call", arrow, tuple(parts)))
        self.position += 2
        if self.accept("as"):
            parts.append(Node("binder", self.name()))
            self.expect("->", "write `as n -> oo`")
            if not (self.accept("oo") or self.accept("∞")):
                raise self.unexpected("`oo`", "a sequence converges as n -> oo")
        return Node("call", replace(arrow, text=mode), tuple(parts))

    def chain(self) -> Node:
        if parameters := self.parameters():
            return Node("arrow", self.ahead(-1), (*parameters, self.nested()))
        first, links = self.sum(), []
        if self.next.text == "in" or (self.next.text, self.ahead(1).text) == ("not", "in"):
            return self.membership(first)
        if self.next.text == "~":
            return Node("call", self.take(), (first, self.sum()))
        if self.next.text == "->":
            return self.tending(first)
        while self.next.text in RELATION_OF:
            if self.next.raw == "!=" and not self.next.spaced and self.suggests_factorial(first):
                raise self.next.error("!= has two readings here: write a != b, or a! == b")
            links.append(Node("link", self.take(), (self.sum(),)))
        return self.along(Node("chain", first.token, (first, *links))) if links else first

    def at_as(self) -> bool:
        """Elsewhere `as` is an ordinary name."""
        has_name = self.next.text == "as" and self.ahead(1).kind == "name"
        return has_name and self.ahead(2).text in ("->", "in")

    def along(self, claim: Node) -> Node:
        """With `as n -> oo` or `as x in D -> a`, if that comes next."""
        if not self.at_as():
            return claim
        word, name = replace(self.take(), text="as ->"), self.name()
        binder, arrow = (
            Node("binder", name, (self.domain(),) if self.accept("in") else ()),
            self.next,
        )
        self.expect("->", "write `as n -> oo`")
        return Node("call", word, (claim, Node("arrow", arrow, (binder, self.sum()))))

    def parameters(self) -> list[Node]:
        """Those of `u -> t` or `(u, v) -> t`, with the arrow, if they come next."""
        length = 1
        if self.next.text == "(":
            while self.ahead(length).kind == "name" or self.ahead(length).text == ",":
                length += 1
            length += 1
        if self.ahead(length).text != "->" or (length == 1 and self.next.kind != "name"):
            return []
        is_bracketed = self.accept("(")
        names = self.names() if is_bracketed else [self.name()]
        for text in (")", "->") if is_bracketed else ("->",):
            self.expect(text)
        return [Node("binder", name) for name in names]

    def membership(self, element: Node) -> Node:
        negation = self.take() if self.next.text == "not" else None
        node = Node("call", self.take(), (element, self.domain()))
        if self.next.text == "->" and (binder := self.as_binder(node)).kind == "binder":
            node = Node("arrow", self.take(), (binder, self.sum()))
        return Node("not", negation, (node,)) if negation else node

    def as_binder(self, node: Node) -> Node:
        """`x in D` as what binds x, where it may be that."""
        if node.kind == "call" and node.token.text == "in" and node.children[0].kind == "name":
            return Node("binder", node.children[0].token, node.children[1:])
        return node

    def suggests_factorial(self, left: Node) -> bool:
        return left.kind == "number" or any(token.text == "!" for token in self.tokens)

    def sum(self) -> Node:
        items = [self.signed_product()]
        while self.next.text in ("+", "-"):
            sign, item = self.take(), self.signed_product()
            items.append(Node("neg", sign, (item,)) if sign.text == "-" else item)
        return items[0] if len(items) == 1 else Node("add", items[0].token, tuple(items))

    def signed_product(self) -> Node:
        sign = self.take() if self.next.text in ("+", "-") else None
        node = self.product()
        return Node("neg", sign, (node,)) if sign and sign.text == "-" else node

    def product(self) -> Node:
        start, first = self.position, self.next
        factors, slash, quotients = [self.unary()], None, 0

        def so_far() -> Node:
            return factors[0] if len(factors) == 1 else Node("mul", first, tuple(factors))

        while True:
            if self.accept("*"):
                factors.append(self.unary())
                slash = None
            elif self.next.text == "/":
                slash, quotients = self.position, quotients + 1
                if quotients > limits.BRACKETS:
                    raise self.next.error("too many divisions in a row: use one denominator")
                factors = [Node("div", self.take(), (so_far(), self.unary()))]
            elif self.at_factor():
                middle = self.position
                if self.next.kind == "number":
                    raise self.unexpected("an operator", "write * before a number")
                if self.ahead(-1).kind == "name":
                    self.products.append((self.ahead(-1), self.ahead(-1), self.next))
                raised = factors[-1].children[0] if factors[-1].kind == "neg" else factors[-1]
                if raised.kind == "pow" and raised.children[0].kind == "name":
                    self.products.append((raised.children[0].token, self.ahead(-1), self.next))
                factors.append(self.unary())
                if slash is not None:
                    raise self.two_readings(start, slash, middle)
            else:
                return so_far()

    def two_readings(self, start: int, operator: int, middle: int) -> NotationError:
        left, sign = self.spelled(start, operator), self.tokens[operator].text
        near, far = self.spelled(operator + 1, middle), self.spelled(middle, self.position)
        return self.tokens[start].error(
            f"{self.spelled(start, self.position)} has two readings:"
            f" write {left}{sign}({near}*{far}) or ({left}{sign}{near})*{far}"
        )

    def at_factor(self) -> bool:
        token = self.next
        if token.kind == "name":
            return not (token.text in RESERVED or self.at_words("almost", "surely") or self.at_as())
        opens = token.text in PAIRS or (token.text in OPENED_BY and not self.in_bars)
        return token.kind == "number" or (opens and token.text != "[")

    def form(self, is_condition: bool) -> Node | None:
        """What has a syntax of its own, such as `|x|` or `integrable t`, as a call of its word."""
        start, token = self.position, self.next
        form = OPENED_BY.get(token.text)
        if not (form and form.parse) or token.text in self.declared:
            return None
        if (GIVES[form.word] == Sort.CONDITION) != is_condition:
            return None
        self.take()
        if (children := form.parse(self)) is None:
            self.position = start
            return None
        return Node("call", replace(token, text=form.word), tuple(children))

    def between_bars(self, advice: str) -> list[Node]:
        """What follows an opening bar."""
        bar, outside, self.in_bars = self.ahead(-1), self.in_bars, True
        inside = self.sum()
        self.expect(bar.text, advice)
        self.in_bars = outside
        return [inside]

    def unary(self) -> Node:
        token = self.next
        self.deeper(token)
        if self.accept("-"):
            node = Node("neg", token, (self.unary(),))
        else:
            node = self.unary() if self.accept("+") else self.power()
        self.nesting -= 1
        return node

    def deeper(self, token: Token) -> None:
        self.nesting += 1
        if self.nesting > limits.BRACKETS:
            raise token.error(
                f"nested more than {limits.BRACKETS} deep: remove brackets, or use `define`"
            )

    def power(self) -> Node:
        start, base = self.position, self.atom()
        if self.next.text == "!":
            base = Node("factorial", self.take(), (base,))
            if self.next.text == "!":
                raise self.next.error(
                    "!! has two readings: write factorial(factorial(n)), or a prod"
                )
        if self.next.text != "^":
            return base
        caret = self.position
        sign = self.take()
        is_superscript = sign.raw not in ("^", "**")
        node = Node("pow", sign, (base, self.atom() if is_superscript else self.unary()))
        if is_superscript and self.next.text in ("^", "!"):
            raise self.next.error(
                f"{self.next.raw} after {sign.raw} has two readings: add brackets, as in (x²)^3"
            )
        if self.at_factor() and not self.next.spaced and self.ahead(-1).text != ")":
            middle = self.position
            self.atom()
            raise self.two_readings(start, caret, middle)
        return node

    def atom(self) -> Node:
        start, token = self.position, self.next
        if token.kind == "number":
            return Node("number", self.take())
        if token.text == "∞":
            return Node("name", self.take())
        if node := self.form(is_condition=False):
            return node
        if token.text in _CLOSING:
            items = self.bracketed()
            if len(items) == 1:
                return replace(items[0], is_bracketed=True)
            self.refuse_decimal_comma(start)
            raise token.error("a list cannot stand here: remove the comma, or name a function")
        if token.kind != "name" or token.text in RESERVED:
            raise self.unexpected("a number, a name or a bracket", "complete the formula")
        self.take()
        if self.next.text == "{" and token.text + "{" in GIVES:
            return Node("call", replace(token, text=token.text + "{"), (self.atom(),))
        if self.next.text in _CLOSING:
            kind = "call" if self.next.text == "(" else "index"
            try:
                items = self.bracketed()
            except NotationError:
                if kind == "call" and token.text in UNSUPPORTED and token.text not in self.declared:
                    raise token.error(UNSUPPORTED[token.text]) from None
                raise
            if len(items) > 2 and token.text in having(Trait.SELECTS):
                self.refuse_decimal_comma(start, if_others_are_spaced=True)
            node = Node(kind, token, tuple(items))
            if kind == "index" and token.text in self.learners and self.next.text == "(":
                return Node("applied", token, (node, *self.bracketed()))
            return node
        return Node("name", token)

    def refuse_decimal_comma(self, start: int, if_others_are_spaced: bool = False) -> None:
        """Blame a comma between digits, in the brackets just read, for a wrong count of items."""
        end, tight, spaced, depth = self.position, None, False, 0
        for position in range(start, end):
            self.position = position
            depth += (self.next.text in ("(", "[")) - (self.next.text in (")", "]"))
            if depth == 1 and self.at_decimal_comma():
                tight = decimal_comma(self.ahead(-1), self.ahead(1))
            spaced |= depth == 1 and self.next.text == "," and self.ahead(1).spaced
        self.position = end
        if tight and (spaced or not if_others_are_spaced):
            raise tight

    def bracketed(self) -> list[Node]:
        self.take()
        return self.listed()

    def listed(self) -> list[Node]:
        """What follows an opening bracket."""
        opening = self.ahead(-1)
        outside, self.in_bars = self.in_bars, False
        items = [self.argument()]
        while self.accept(","):
            items.append(self.as_binder(self.argument()))
        if self.next.text == "given":
            given, sources = self.take(), [self.condition()]
            while self.accept(","):
                sources.append(self.condition())
            items.append(Node("given", given, tuple(sources)))
        self.expect(PAIRS[opening.text], f"close the `{opening.text}` at column {opening.column}")
        self.in_bars = outside
        return items

    def anything(self) -> Node:
        """A term, a condition, a function or a set."""
        start = self.position
        if self.next.text in _CLOSING and self.opens_interval():
            return self.domain()
        node = self.condition()
        return self.range_from(start, node)

    def opens_interval(self) -> bool:
        """A list of parameters does not, nor a number with a decimal comma."""
        start, is_decimal = self.position, self.ahead(1).kind == self.ahead(3).kind == "number"
        if not self.opens_list() or (
            is_decimal and self.next.text == "(" and not self.ahead(3).spaced
        ):
            return False
        is_function = bool(self.parameters())
        self.position = start
        return not is_function

    def argument(self) -> Node:
        node = self.anything()
        if self.next.text == "for":
            return Node("for", self.take(), (node, *self.binders()))
        return node

    def binders(self) -> list[Node]:
        """What follows `for`: names, each bare or with its domain."""
        if self.next.text in ("all", "every", "each") and self.ahead(1).kind == "name":
            self.position += self.ahead(1).text not in RESERVED
        found: list[Node] = []
        while True:
            name, indices = self.name(), self.sequence_indices()
            over = [self.domain()] if self.accept("in") else []
            found.append(self.binder(name, indices, over))
            following = self.ahead(2).text in ("in", ",", "", ")", "]", "by", "given", ":")
            following |= self.ahead(2).text == "[" and self.ahead(4).text == ".."
            if not (self.next.text == "," and self.ahead(1).kind == "name" and following):
                return found
            self.take()

    def domain(self) -> Node:
        start, opening = self.position, self.next
        if opening.text in _CLOSING and self.opens_list():
            self.take()
            low = self.sum()
            self.expect(",")
            high = self.sum()
            if self.next.text not in (")", "]"):
                raise self.unexpected("`)` or `]`", "close the interval")
            closing = Node("bracket", self.take())
            return self.spanning(start, Node("interval", opening, (low, high, closing)))
        return self.range_from(start, self.spanning(start, self.sum()))

    def range_from(self, start: int, low: Node) -> Node:
        if not self.accept(".."):
            return low
        high = self.spanning(self.position, self.sum())
        return self.spanning(start, Node("range", low.token, (low, high)))

    def opens_list(self) -> bool:
        """Whether a comma stands directly inside the next bracket, and is no quantifier's."""
        depth = 0
        for position in range(self.position, len(self.tokens)):
            text = self.tokens[position].text
            depth += (text in PAIRS) - (text in PAIRS.values())
            is_quantifier = text in ("forall", "exists") and text not in self.declared
            if not depth or (depth == 1 and (text in (",", "for") or is_quantifier)):
                break
        return depth == 1 and text == ","
