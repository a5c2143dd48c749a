"""What a covering number is taken of, in sympy."""

# mypy: disable-error-code="misc"
from typing import Any

from theorems.symbolic.inert import Binder


class Vectors(Binder):
    """The set of the vectors that the members of a class give."""

    op, plain = "vectors", "{0}, {1} in {2}, {3} in {4}"
    typeset = r"\left\{{\left({0}\right)_{{{3} \in {4}}} : {1} \in {2}\right\}}"

    def fill(self, template: str, printer: Any) -> str:
        member, members, vector = self.args
        index, indices, entry = vector.args
        return template.format(*map(printer._print, (entry, member, members, index, indices)))
