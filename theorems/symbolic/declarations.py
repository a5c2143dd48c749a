"""Declarations and whole statements as sympy nodes."""

# mypy: disable-error-code="misc"
from typing import Any, ClassVar, Literal

from sympy.printing.pretty.stringpict import prettyForm

from theorems.symbolic.inert import Condition, Node


class Together(Node):
    """Random variables drawn together, once."""

    plain = typeset = "({all})"

    def fill(self, template: str, printer: Any) -> str:
        return super().fill(template if self.args[1:] else "{0}", printer)


class Repeated(Node):
    """A `Together`, drawn at each index of a range."""

    plain, typeset = "{0}[{1}]", "{0}_{{{1}}}"


class Declared(Condition):
    """What `given` may hold besides hypotheses."""


class Law(Declared):
    law: ClassVar[Literal["random", "independent", "iid"]]


class AnyLaw(Law):
    law, plain, typeset = "random", "random {all}", r"{all} \text{{ random}}"


class IndependentLaw(Law):
    law, plain, typeset = "independent", "independent {all}", r"{all} \text{{ independent}}"


class IidLaw(Law):
    law, plain, typeset = "iid", "iid {all}", r"{all} \text{{ i.i.d.}}"


class GhostCopy(Declared):
    plain, typeset = "ghost {0} of {1}", r"{0} \text{{ a ghost copy of }} {1}"


class FairSigns(Declared):
    plain, typeset = "signs {0}", r"{0} \text{{ fair signs}}"


class InSpace(Declared):
    """The names whose values are vectors."""

    plain, typeset = "vector {all}", r"{all} \text{{ vectors}}"


class Learner(Declared):
    """`Learner(h, G)` declares that h, made by `Learned`, is a member of the class G."""

    plain, typeset = "learner {0} in {1}", r"{0} \in {1}"


class Learners(Declared):
    """That a learner with indices is in its class, for each of them."""

    plain, typeset = "learner {0}", "{0}"


class Classes(Declared):
    """A class for each index of a range."""

    plain, typeset = "class {0}[{1}]", r"{0}_{{{1}}} \text{{ classes}}"


class Claim(Condition):
    """A tuple of declarations and hypotheses, and a tuple of conclusions.

    Unlike in `Implies`, a random hypothesis holds at every outcome, not just the conclusion's.
    """

    def rows(self, printer: Any) -> list[tuple[str, Any]]:
        """Each part, printed, with the word that stands before it."""
        groups = zip(("given", "show"), self.args, strict=True)
        parts = ((word * (k == 0), part) for word, group in groups for k, part in enumerate(group))
        return [(word, printer._print(part)) for word, part in parts]

    def _sympystr(self, printer: Any) -> str:
        return "\n".join(f"{word:<6}{part}" for word, part in self.rows(printer))

    def _latex(self, printer: Any) -> str:
        rows = (rf"\text{{{word}}} & {part}" for word, part in self.rows(printer))
        return r"\begin{array}{ll} " + r" \\ ".join(rows) + r" \end{array}"

    def _pretty(self, printer: Any) -> Any:
        rows = (part.left(f"{word:<6}")[0] for word, part in self.rows(printer))
        lines = "\n".join(rows).split("\n")
        return prettyForm("\n".join(line.ljust(max(map(len, lines))) for line in lines))
