"""`~ LAW` and `in SET` after the names of a `random`, `independent` or `iid` line."""

from collections.abc import Sequence
from dataclasses import replace

from theorems.notation.binders import quantify
from theorems.notation.elaboration import Elaborator
from theorems.notation.syntax import Node, Parser
from theorems.terms.statement import Variables
from theorems.terms.term import Term


def hypotheses_on(terms: Elaborator, parser: Parser, groups: Sequence[Variables]) -> list[Term]:
    """That each draw has the law or lies in the set, after what the law asks of its parameters."""
    sign, scope, found = parser.take(), terms.scope, []
    what, before = parser.domain(), set(scope.needs)
    index = replace(sign, kind="name", text="i#")
    for group in groups:
        if sign.text == "~" and group.symbols[1:]:
            raise sign.error("a named law is that of one variable: give each name its own")
        for symbol in group.symbols:
            name = replace(index, text=symbol.name)
            with scope.binding(index, "integer") as i:
                draw = Node("index", name, (Node("name", index),))
                draw = Node("name", name) if group.indices is None else draw
                condition = terms.condition(Node("call", sign, (draw, what)))
            binders = [] if group.indices is None else [(i, "i", group.indices)]
            found.append(terms.for_every_outcome(quantify(condition, binders)))
    return [*(c for law, c in scope.needs.items() if c.symbols and law not in before), *found]
