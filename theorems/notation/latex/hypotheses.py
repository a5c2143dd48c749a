"""The conditions and definitions beside a link, as lines of the notation."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from theorems.notation.latex import conditions, domains
from theorems.notation.latex.context import NUMBER, Shape
from theorems.notation.latex.dots import run_of
from theorems.notation.latex.expressions import Writer
from theorems.notation.latex.items import Item, Row, has_relation, is_name, items_in, listed, split
from theorems.notation.latex.links import Link
from theorems.notation.latex.names import Use
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.usage import stem_of


@dataclass
class Hypotheses:
    """Made once the claim is written, so that it knows which names are the claim's."""

    writer: Writer
    claimed: set[str] = field(init=False)  # the labels of the claim's free names
    ranged: dict[str, str] = field(init=False)  # the domain of each index that is not one of them

    def __post_init__(self) -> None:
        uses = self.writer.names.uses.values()
        self.claimed = {use.label for use in uses if not use.is_bound}
        self.ranged = {u.label: u.domain for u in uses if u.is_bound and ".." in u.domain}

    def definition(self, link: Link) -> str:
        names, (head, *call) = self.writer.names, link.left
        parameters = listed(call[0].parts[0]) if call else []
        kind = Shape("function", len(parameters)) if call else NUMBER
        label = names.label(head, head.sub)
        uses = [use for use in names.free if (use.label, use.shape) == (label, kind)]
        if len(uses) != 1 or uses[0].is_given or not all(map(is_name, parameters)):
            raise Unread("the definition does not fit")
        if names.context.shape_of(label) or link.conditions:
            raise Unread("the definition is not the only one")
        with self.writer.restoring():
            bound = [domains.bind(self.writer, x, "") for (x,) in parameters]
            for (x,), use in zip(parameters, bound, strict=True):
                use.is_applied = f"{stem_of(x)}_" in names.usage.applied
            value = self.writer.number(link.right)
        uses[0].is_given = uses[0].is_defined = True
        listing = f"({', '.join(use.placeholder for use in bound)})" * bool(bound)
        return f"define {uses[0].placeholder}{listing} = {value}"

    def stated(self, rows: Sequence[Row]) -> list[str]:
        """A text for each row. That of `j = 1, ..., n` is empty if j only serves the others."""
        are_ranges = list(map(self._take_range, rows))
        pairs = zip(rows, are_ranges, strict=True)
        return ["" if is_range else self._hypothesis(row) for row, is_range in pairs]

    def offered(self, row: Row) -> str:
        """A condition from the prose, which must bear on the names that are already there."""
        names = self.writer.names
        before, indices = set(names.free), self._indices_in(row)
        text = self._hypothesis(row)
        used = [use for use in names.found_in(text) if not use.is_bound]
        if text and (before.isdisjoint(used) or any(x in row for x in indices)):
            raise Unread("the condition is about other names")
        if any(use.shape.kind == "function" and use not in before for use in used):
            raise Unread("the condition brings in a function")
        return text

    def nonempty(self, given: list[str]) -> list[str]:
        """Whoever writes a sum from 1 to n means n to be at least 1, unless they say more of n."""
        names = self.writer.names

        def is_spoken_of(use: Use) -> bool:
            is_compared = any(f"({use.placeholder} " in text for text in given)
            return is_compared or use.name in names.context.scope.free

        found = []
        for low, high in names.ranges:
            ends = names.found_in(low + high)
            are_plain = all(use.shape == NUMBER and not use.is_bound for use in ends)
            if ends and are_plain and not any(map(is_spoken_of, names.found_in(high))):
                found.append(f"{high} >= {low}")
        return found

    def _take_range(self, row: Row) -> bool:
        variables = variables_of(row)
        if len(variables) != 1 or not variables[0].is_bare:
            return False
        (index,) = variables
        if index.text in self.claimed or index.text not in self.writer.names.usage.subscripts:
            return False
        if domain := domains.indices_in(self.writer, row):
            self.ranged[index.text] = domain
        return bool(domain)

    def _indices_in(self, row: Row) -> list[Item]:
        free = {use.label for use in self.writer.names.free}
        found = {x.text: x for x in items_in(row) if x.text in self.ranged and x.text not in free}
        return list(found.values())

    def _hypothesis(self, row: Row) -> str:
        """An index that only the claim binds ranges here as it does there."""
        writer = self.writer
        if not has_relation(row):
            if not all(map(is_name, listed(row))):
                raise Unread("a condition is not a relation")
            return ""
        indices = self._indices_in(row)
        if {x.text for x in indices} & {x.text for x in variables_of(row)}:
            raise Unread("a condition restricts an index: write its range, as in i = 1, ..., n")
        with writer.restoring():
            bound = [domains.bind(writer, x, self.ranged[x.text]) for x in indices]
            subject = split(row, lambda item: item.is_relation)[0][0]
            if run := run_of(listed(subject)):
                index, low, high, term = run
                bound.append(domains.bind(writer, index, domains.from_to(writer, low, high)))
                row = (*term, *row[len(subject) :])
            text = conditions.assumption(writer, row)
        used = [use.binder for use in bound if use.placeholder in text]
        return text + f" for {', '.join(used)}" * bool(used)


def variables_of(row: Row) -> list[Item]:
    """The names that a condition is about: x in `x > a` and in `a < x < b`."""
    sides, signs = split(row, lambda item: item.is_relation)
    names = listed(sides[len(signs) == 2])
    return [x for (x,) in names] if all(map(is_name, names)) else []
