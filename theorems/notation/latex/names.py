"""The notation's name for each symbol of a formula, and the declarations that its uses call for.

A formula is written with a placeholder for each name, since a name is known only once all are:
`b` and `b_i` need two, and so do a free `g` and a bound one.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from theorems.notation.forms import AVERAGES
from theorems.notation.latex.context import CLASS, NUMBER, Context, Shape
from theorems.notation.latex.items import ROUND, Item, Row
from theorems.notation.latex.sorts import NO_SORTS, Kind, Sorts
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.usage import Usage, mark_of
from theorems.outline import KEYWORDS
from theorems.terms.spelling import BUILT_IN, RESERVED

MOST_NAMES = 200
_TAKEN = frozenset({*BUILT_IN, *RESERVED, *KEYWORDS, *AVERAGES})
_OPEN = Kind.UNKNOWN, Kind.UNSURE
_PLACEHOLDER = re.compile(r"\0(\d+)\0")
_ALWAYS_RANDOM, _OFTEN_RANDOM = "XYZ", "STUVW"
_NOISE = ("sigma", "eps", "epsilon", "xi")
_FRACTIONS = frozenset("p alpha beta gamma delta eps epsilon eta theta lambda rho".split())
_COUNTERS = ("n", "m", "k")


@dataclass(eq=False)
class Use:
    """One symbol in one shape."""

    label: str
    shape: Shape
    font: str
    placeholder: str
    depth: int = 0  # for a bound name, how many binders of that name it is under
    is_defined: bool = False
    is_applied: bool = False  # for a parameter, whether it is a function
    is_given: bool = False  # the context or a definition says what it is
    is_integer: bool = False
    is_vector: bool = False
    is_finite: bool = False
    is_random: bool = False
    is_estimate: bool = False  # it looks computed from a sample, as g_n does
    is_averaged: bool = False
    is_seen_outside: bool = False  # of every P and E
    domain: str = ""  # of a bound name, or the indices at which a sequence is read
    name: str = ""
    kind: Kind | None = None  # what the document says that it is

    @property
    def is_bound(self) -> bool:
        return self.depth > 0

    @property
    def binder(self) -> str:
        return f"{self.placeholder} in {self.domain}" if self.domain else self.placeholder

    @property
    def letter(self) -> str:
        return re.split("[_']", self.label)[0]


@dataclass
class Names:
    context: Context
    usage: Usage
    sorts: Sorts = NO_SORTS
    uses: dict[tuple[str, Shape, str, int], Use] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)  # guesses that could make a true claim fail
    caveats: list[str] = field(default_factory=list)  # conventions that could do so
    ranges: dict[tuple[str, str], None] = field(default_factory=dict)
    # Uses that would be misread if they were random, each with the reason.
    not_random: list[tuple[Use, str]] = field(default_factory=list)
    # The samples that are conditioned on, each with the indices that were written.
    whole_samples: list[tuple[Use, str]] = field(default_factory=list)
    subscripts: dict[str, str] = field(default_factory=dict)  # of the norms, and of each law
    in_order: list[Use] = field(default_factory=list)  # by the number in the placeholder
    has_average: bool = False
    has_plain_log: bool = False

    def label(self, item: Item, subscript: Row | None = None) -> str:
        """`\\hat{g}_n^*` is `g_hat_n_star`."""
        pieces = [self._stem(item), item.accent, _word(subscript or ()), mark_of(item)]
        if item.font == "script" and item.sup and item.sup[0].is_fence(ROUND):
            pieces.append(_word(item.sup[0].parts[0]))
        return "_".join(filter(None, pieces)) + "'" * item.primes

    def _stem(self, item: Item) -> str:
        twin = item.text.removeprefix("var") if item.text.startswith("var") else f"var{item.text}"
        if item.font != "greek" and item.text not in ("epsilon", "varepsilon"):
            return item.text
        if item.text.endswith("epsilon"):
            is_apart = twin in self.usage.spellings or "epsilon" in self.context.shapes
            return "epsilon" if item.text == "epsilon" and is_apart else "eps"
        return item.text if twin in self.usage.spellings else item.text.removeprefix("var")

    def use(self, label: str, shape: Shape, item: Item, depth: int = 0) -> Use:
        font = item.font if item.font in ("bold", "script") else ""
        key = label, shape, font, depth
        if key not in self.uses:
            self.uses[key] = Use(label, shape, font, f"\0{len(self.uses)}\0", depth)
            self.uses[key].kind = self.sorts.of(item)
            self.in_order.append(self.uses[key])
            if len(self.uses) > MOST_NAMES:
                raise Unread(f"it has over {MOST_NAMES} names")
        return self.uses[key]

    def found_in(self, text: str) -> list[Use]:
        return [self.in_order[int(place)] for place in dict.fromkeys(_PLACEHOLDER.findall(text))]

    def as_integer(self, text: str) -> str:
        """Declare the plain names of a count, but none that is rounded or is an argument."""
        uses = self.found_in(_outside_calls(text))
        for use in (use for use in uses if use.shape == NUMBER and use.font != "script"):
            is_declared = use.is_integer or use.label in self.context.scope.integers
            if use.letter in _FRACTIONS and not is_declared and uses[1:] and "*" in text:
                raise Unread(rf"a count has {use.label} in it: round it with \lfloor .. \rfloor")
            use.is_integer = True
        return text

    def require_one(self, what: str, subscript: str) -> None:
        """The notation has one norm, and one law for a variable, whatever their subscripts."""
        if self.subscripts.setdefault(what, subscript) != subscript:
            raise Unread(f"it has more than one {what}")

    @property
    def free(self) -> list[Use]:
        return [use for use in self.uses.values() if not use.is_bound]

    def kinds(self) -> dict[str, Kind]:
        """Of the names that are read as numbers on the strength of no declaration."""
        return {
            use.name: use.kind
            for use in self.free
            if use.kind and use.shape != CLASS and use.name not in self.context.shapes
            if not (use.is_integer or (use.is_vector and use.kind in (Kind.VECTOR, *_OPEN)))
            if not (use.kind in _OPEN and (use.is_random or use.shape.kind == "function"))
        }

    def written(self, text: str) -> str:
        return _PLACEHOLDER.sub(lambda found: self.in_order[int(found[1])].name, text)

    def settle(self) -> list[Use]:
        """Name every use. Returns the functions that are also passed whole, as g is in L(g)."""
        self._take_authors_names()
        taken, members = set(self.context.shapes), []
        functions = {u.label: u for u in reversed(self.free) if u.shape.kind == "function"}
        order = sorted(self.uses.values(), key=lambda u: (u.is_bound, u.shape == NUMBER, u.font))
        for use in (use for use in order if not use.name):
            is_plain = use.shape == NUMBER and not use.is_bound
            function = functions.get(use.label) if is_plain else None
            if function and not function.is_given:
                use.name, use.is_given, function.is_given = function.name, True, True
                members.append(function)
            else:
                use.name = self._new_name(use, taken)
                taken.add(use.name)
        return members

    def _take_authors_names(self) -> None:
        context, free = self.context, self.free
        for use in sorted(free, key=lambda use: (bool(use.font), use.shape == NUMBER)):
            for name in filter(None, map(context.name_for, (use.label, f"{use.label}_"))):
                has_twin = any(u.name == name and u.font != use.font for u in free)
                if not use.name and _fits(use.shape, context.shapes[name]) and not has_twin:
                    use.name, use.is_given = name, True

    def _new_name(self, use: Use, taken: set[str]) -> str:
        name, scope = use.label, self.context.scope
        is_free = name in scope.free or any(other.name == name for other in self.free)
        if use.depth == 1 and scope.may_bind(name) and not is_free:
            return name
        while name in taken or name in _TAKEN:
            name = f"{name}'" if use.is_bound else re.sub("('*)$", r"_\1", name, count=1)
        return name

    def declarations(self, by_convention: bool) -> list[str]:
        """With `by_convention`, n, m and k are integers, as they are in most notes."""
        scope = self.context.scope
        self._guess_random()
        for use in self.free:
            is_counter = by_convention and use.label in _COUNTERS and use.shape == NUMBER
            is_counter &= use.kind not in (Kind.REAL, Kind.VECTOR)
            use.is_integer |= is_counter and not (use.is_given or use.is_random or use.is_vector)
        open_uses = [use for use in self.uses.values() if not use.is_given]
        plain = [u for u in self.uses.values() if not (u.name in scope.declared or u.is_defined)]
        functions = [u for u in open_uses if u.shape.kind == "function"]
        kinds = {
            "integer": [u for u in plain if u.is_integer and u.shape == NUMBER and not u.domain],
            "vector": [u for u in open_uses if u.is_vector and u not in functions],
            "vector function": [u for u in functions if u.is_vector],
            "function": [u for u in functions if not u.is_vector],
            "class": [u for u in open_uses if u.shape == CLASS and not u.is_finite],
            "finite class": [u for u in open_uses if u.shape == CLASS and u.is_finite],
        }
        lines = [
            f"{kind} {', '.join(u.name for u in uses)}" for kind, uses in kinds.items() if uses
        ]
        lines += ["class Functions"] * any(use.is_applied for use in self.uses.values())
        randoms = [self._sample(use) for use in plain if use.is_random]
        return lines + [f"random {', '.join(randoms)}"] * bool(randoms)

    def _guess_random(self) -> None:
        scope = self.context.scope
        for use in self.free if self.has_average else ():
            if use.name in scope.declared or use.is_integer or use.is_defined:
                continue
            is_inside = use.is_averaged and not use.is_seen_outside and not scope.randoms
            if use.shape.kind == "function" or use.shape.arity > 1:
                if use.is_averaged and (use.is_estimate or use.letter in _ALWAYS_RANDOM):
                    raise Unread(f"{use.name} may be random: define it in a `thm:` comment")
            elif use.shape != CLASS and use.font != "script" and "star" not in use.label[1:]:
                is_noise = use.letter in _NOISE and ("_" in use.label or use.shape != NUMBER)
                use.is_random |= use.letter in tuple(_ALWAYS_RANDOM)
                is_unsure = use.kind in _OPEN and use.letter.isupper() and not use.is_given
                is_likely = use.letter in tuple(_OFTEN_RANDOM) or is_noise or is_unsure
                use.is_random |= is_inside and is_likely
                use.is_random |= use.kind == Kind.RANDOM and use.name not in self.context.shapes
            use.is_random |= use.is_estimate and use.is_averaged and use.shape == NUMBER

    def _sample(self, use: Use) -> str:
        if use.shape == NUMBER:
            return use.name
        if ".." not in use.domain:
            raise Unread(f"the size of the sample {use.name} is not written")
        return f"{use.name}[{self.written(use.domain)}]"


def _outside_calls(text: str) -> str:
    kept, are_calls = [], [False]
    for piece in re.findall(r"[a-z\0]?\(|\)|[^()]", re.sub(r"\b(?:max|min|abs)\(", "(", text)):
        kept.append("" if are_calls[-1] else piece)
        if piece.endswith("("):
            are_calls.append(are_calls[-1] or piece != "(")
        elif piece == ")" and are_calls[1:]:
            are_calls.pop()
    return "".join(kept)


def _fits(used: Shape, declared: Shape) -> bool:
    if declared.kind == "member":
        return used.kind in ("number", "function")
    return used == declared or (used.kind == "function" and declared == Shape("function"))


def _word(subscript: Row) -> str:
    """A subscript that is part of a name."""
    pieces = []
    for item in subscript:
        if item.is_sign(","):
            pieces.append("_")
        elif item.is_sign(r"\infty"):
            pieces.append("inf")
        elif item.kind == "number" and item.is_bare:
            pieces.append(item.text.replace(".", "p"))
        elif item.kind == "name" and (item.sup is None or mark_of(item)):
            inner = [
                item.text,
                item.accent,
                _word(item.sub or ()),
                mark_of(item),
                "p" * item.primes,
            ]
            pieces.append("_".join(filter(None, inner)))
        else:
            raise Unread("a subscript is neither an index nor part of a name")
    return "".join(pieces)
