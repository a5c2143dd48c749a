"""The names that a printer gives to bound variables."""

from dataclasses import dataclass, replace
from typing import Self

from theorems.terms.binding import apply
from theorems.terms.classes import Members, written
from theorems.terms.recurrences import Parts
from theorems.terms.statement import Choose, Define, Learners, Recurrence
from theorems.terms.term import ZERO, Sort, Term


@dataclass(frozen=True)
class Naming:
    """`taken` has the free names, and `bound` those of the enclosing binders, outermost first."""

    taken: frozenset[str]
    bound: tuple[str, ...] = ()

    def binding(self, name: str) -> Self:
        return replace(self, bound=(*self.bound, name))

    def under(self, function: Term) -> Self:
        name = function.hint or "x"
        while name in self.taken or name in self.bound:
            name += "'"
        return self.binding(name)

    def hiding(self, function: Term) -> Self:
        """As `under`, for a name of a class, which may hide a free one that it does not mention."""
        is_mentioned = any(symbol.name == function.hint for symbol in function.symbols)
        if is_mentioned or function.hint in self.bound or not function.hint:
            return self.under(function)
        return self.binding(function.hint)

    def under_outcome(self) -> Self:
        return self.binding("ω")

    def inside_definition(self, line: Define) -> tuple[Self, list[str], Term]:
        """The naming in a definition's body, its parameters, and that body."""
        inner, parameters, value = self, [], line.value
        mentioned = {symbol.name for symbol in value.symbols}
        for sort in line.symbol.arguments:
            if sort == Sort.OUTCOME:
                inner = inner.under_outcome()
            else:
                # Only its name tells that a parameter is a vector, so it may hide a free one.
                hides = sort == Sort.ELEMENT and value.hint not in mentioned
                inner = inner.binding(value.hint) if hides else inner.under(value)
                parameters.append(inner.bound[-1])
            value = value.args[0]
        return inner, parameters, value

    def inside_class(
        self, members: Members
    ) -> tuple[list[tuple[Self, str, Term]], Self, list[str], Term]:
        """Each parameter after the naming of its set; a member's naming, points and body."""
        binders, body = written(members)
        inner, parameters, points = self, [], []
        for domain, function in binders:
            outer, inner = inner, inner.hiding(function)
            parameters.append((outer, inner.bound[-1], domain))
        while body.op == "lambda":
            inner, body = inner.hiding(body), body.args[0]
            points.append(inner.bound[-1])
        return parameters, inner, points, body

    def inside_choice(self, line: Choose) -> tuple[Self, Term, Term]:
        """The naming in a choice's property, its class, and that property."""
        is_random = line.symbol.is_random
        members, wanted = (line.value.args[0] if is_random else line.value).args
        outer = self.under_outcome() if is_random else self
        return outer.binding(line.symbol.name), members, wanted.args[0]

    def inside_recurrence(self, line: Recurrence) -> tuple[Self, list[Term], Term, Term]:
        """The naming in its step, the sides of its two equations, its index, and their range."""
        t, outcome = Term("bound", (), 0), [Term("bound", (), 1)] * line.symbol.is_random
        steps, step, start, *_ = Parts.of(apply(line.value, ZERO, *outcome))
        following = apply(step, t, line.symbol(t, *outcome))
        entries = (line.symbol(index, *outcome) for index in (steps.args[0], t + 1))
        sides = [side for pair in zip(entries, (start, following), strict=True) for side in pair]
        return self.under_outcome().under(step), sides, t, steps

    def inside_learners(self, line: Learners) -> tuple[Self, list[tuple[Self, str, Term]], Term]:
        """The naming in `h[n] in G[n]`, each index with its naming and range, and that formula."""
        inner, indices, picks = self, [], line.picks
        while picks.args[0].op != "outcomes":
            outer, inner = inner, inner.under(picks.args[1])
            indices.append((outer, inner.bound[-1], picks.args[0]))
            picks = picks.args[1].args[0]
        return inner.under_outcome(), indices, picks.args[1].args[0]
