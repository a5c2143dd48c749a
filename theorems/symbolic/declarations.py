"""Declarations and whole statements as sympy nodes."""

# mypy: disable-error-code="misc"
from typing import Any, ClassVar, Literal

from theorems.symbolic.inert import Condition, Node


class Together(Node):
    """Random variables drawn together, once."""

    plain = typeset = "({all})"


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

    plain, typeset = "given {0}: {1}", r"{0} \implies {1}"

    def fill(self, template: str, printer: Any) -> str:
        return template.format(*(", ".join(map(printer._print, part)) for part in self.args))
