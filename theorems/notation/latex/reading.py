"""One link, with its context, to a block of the notation."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from theorems.notation.errors import NotationError
from theorems.notation.files import read_block
from theorems.notation.forms import AVERAGES
from theorems.notation.latex.context import CLASS, NUMBER, Context
from theorems.notation.latex.expressions import Writer
from theorems.notation.latex.hypotheses import Hypotheses, variables_of
from theorems.notation.latex.items import Row
from theorems.notation.latex.links import Link
from theorems.notation.latex.names import Names, Use
from theorems.notation.latex.sorts import NO_SORTS, Sorts, require_numbers
from theorems.notation.latex.symbols import RELATIONS
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.usage import Usage, stem_of, stems_in
from theorems.notation.upgrade import upgrade_source
from theorems.terms.binding import apply
from theorems.terms.statement import Block, Statement
from theorems.terms.term import Sort, Symbol
from theorems.terms.text import statement_lines, to_text

# The imaginary unit, a positive or negative part, and a derivative.
_HAS_A_MEANING = re.compile(r"i|.*_(?:plus|minus)|[fgh]'+|.*''")
_NOTHING_RANDOM = "nothing inside its P or E is known to be random: say what is, as in `random X`"


class Law(NamedTuple):
    word: str  # `independent` or `iid`
    letters: frozenset[str]  # those of X, Y and Z that it is said of, if it names any


@dataclass(frozen=True)
class Surroundings:
    """What the prose around a formula offers. Whatever of it cannot be read is left out."""

    conditions: tuple[Row, ...] = ()
    definitions: tuple[Link, ...] = ()
    law: Law | None = None
    usage: tuple[Usage, ...] = ()
    sorts: Sorts = NO_SORTS


@dataclass(frozen=True)
class Reading:
    """`added` has the lines of the block that are not the author's own."""

    block: Block
    added: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # guesses that could make a true claim fail
    caveats: tuple[str, ...] = ()  # such guesses, which a comment on the formula settles
    open_names: frozenset[str] = frozenset()  # free, and not in the context or after a "for all"
    unknown_functions: tuple[str, ...] = ()
    has_plain_log: bool = False
    takes_from_prose: bool = False


def read_link(
    link: Link, context: Context, around: Surroundings, by_convention: bool, is_strict: bool = False
) -> Reading:
    """With `by_convention`, n, m and k are integers. Unless `is_strict`, a condition beside it
    that cannot be read only casts a doubt. Raises Unread."""
    if link.problem:
        raise Unread(link.problem)

    def attempt(own: Sequence[Row], taken: Surroundings) -> Reading | _MayNeedContext:
        try:
            return _Attempt(
                replace(link, conditions=tuple(own)), context, taken, by_convention
            ).read()
        except _MayNeedContext as lack:
            return lack

    own, taken = list(link.conditions), Surroundings(usage=around.usage, sorts=around.sorts)
    try:
        found = attempt(own, taken)
    except Unread:
        if is_strict or not own:
            raise
        own, found = [], attempt([], taken)
        for row in link.conditions:
            with suppress(Unread):
                found, own = attempt([*own, row], taken), [*own, row]
    for more in _offers(link, around):
        conditions = taken.conditions + more.conditions
        definitions = more.definitions + taken.definitions
        wider = replace(
            taken, conditions=conditions, definitions=definitions, law=more.law or taken.law
        )
        with suppress(Unread):
            if isinstance(reading := attempt(own, wider), Reading):
                found, taken = reading, wider
    if not isinstance(found, Reading):
        raise found
    dropped = ["a condition beside it was not read"] * (len(own) < len(link.conditions))
    return replace(found, doubts=(*found.doubts, *dropped))


class _MayNeedContext(Unread):
    """The link itself is read, and a definition nearby may supply what it lacks."""


def _offers(link: Link, around: Surroundings) -> list[Surroundings]:
    """The latest definitions that the link rests on, then the conditions on its names."""
    wanted, offers = stems_in(link.row), []
    for definition in reversed(around.definitions):
        if stem_of(definition.left[0]) in wanted:
            offers.append(Surroundings(definitions=(definition,)))
            wanted |= stems_in(definition.right)
    offers += [Surroundings((row,)) for row in around.conditions if stems_in(row) & wanted]
    return offers + [Surroundings(law=around.law)] * bool(around.law)


class _Attempt:
    def __init__(self, link: Link, context: Context, taken: Surroundings, by_convention: bool):
        self.link, self.context, self.taken, self.by_convention = (
            link,
            context,
            taken,
            by_convention,
        )
        rows = [link.row, *link.conditions, *taken.conditions, *(d.row for d in taken.definitions)]
        self.names = Names(context, Usage.of(rows), taken.sorts)
        self.writer = Writer(self.names, taken.usage)

    def read(self) -> Reading:
        link, names, writer = self.link, self.names, self.writer
        claim = writer.number(link.left)
        for sign, side in ((link.sign, link.right), *link.rest):
            claim += f" {RELATIONS[sign.text]} {writer.number(side)}"
        hypotheses = Hypotheses(writer)
        definitions = [hypotheses.definition(d) for d in reversed(self.taken.definitions)][::-1]
        stated = hypotheses.stated(link.conditions)
        given = list(filter(None, [*stated, *map(hypotheses.offered, self.taken.conditions)]))
        members = names.settle()
        if members:
            claim += f" for {', '.join(f'{use.name} in Functions' for use in members)}"
        given += hypotheses.nonempty(given)
        added = [*self.declarations(members), *definitions, *(f"given {h}" for h in given)]
        block = self.block(list(map(names.written, added)), names.written(claim))
        unknown = [use for use in names.free if not use.is_given]
        constrained = names.found_in(" ".join(given))
        functions = [use for use in unknown if use.shape.kind == "function"]
        doubts = [
            *names.doubts,
            *self.misnamed(unknown),
            *self.unrelated([use for use in unknown if use not in constrained]),
            *self.loosely_quantified(hypotheses.claimed, constrained),
        ]
        return Reading(
            block,
            self.shown(block.statement),
            tuple(doubts),
            (*names.caveats, *filter(None, [link.doubt])),
            frozenset(use.name for use in unknown if use not in self.quantified(constrained)),
            tuple(use.name for use in functions + members),
            names.has_plain_log,
            bool(self.taken.conditions or self.taken.definitions),
        )

    def declarations(self, members: list[Use]) -> list[str]:
        try:
            lines = self.names.declarations(self.by_convention) + ["class Functions"] * bool(
                members
            )
        except Unread as error:
            raise _MayNeedContext(str(error)) from None
        return list(map(self.with_law, dict.fromkeys(lines)))

    def quantified(self, constrained: list[Use]) -> list[Use]:
        """In `for all x > a`, x is quantified and a is not."""
        variables = [x for row in self.link.quantified for x in variables_of(row)]
        labels = {self.names.label(x) for x in variables if x.sub is None}
        return [use for use in constrained if use.label in labels]

    def loosely_quantified(self, claimed: set[str], constrained: list[Use]) -> list[str]:
        """A name that only the conditions have is read as one value, though all may be meant."""
        subscripts, quantified = self.names.usage.subscripts, self.quantified(constrained)
        return [
            f"a condition is taken for one {use.name}, not for all"
            for use in constrained
            if self.link.conditions and not (use.is_bound or use.is_given or use.label in claimed)
            if use in quantified or use.label in subscripts & set("ijk")
        ]

    def unrelated(self, unconstrained: list[Use]) -> list[str]:
        """Names that have a usual meaning, which the notation does not give them."""
        letters = [use.letter for use in self.names.free]
        return [
            f"{use.name} is taken for any real number"
            for use in unconstrained
            if use.shape == NUMBER and not use.is_integer
            if _HAS_A_MEANING.fullmatch(use.label)
            or (use.label.startswith(f"{use.letter}_bar") and letters.count(use.letter) > 1)
        ]

    def with_law(self, line: str) -> str:
        """Independence in the prose is taken to be of one sample, or of X, Y and Z."""
        drawn = [use for use in self.names.free if use.is_random]
        is_sample = [use.shape.kind for use in drawn] == ["sequence"]
        are_plain = len(drawn) > 1 and all(u.shape == NUMBER and u.letter in "XYZ" for u in drawn)
        law, letters = self.taken.law, {use.letter for use in drawn}
        if not (law and (is_sample or are_plain)) or (law.letters and letters - law.letters):
            return line
        return re.sub("^random", law.word, line)

    def block(self, added: list[str], claim: str) -> Block:
        lines = [*added, *self.context.notation]
        integers = [line for line in lines if line.split()[:1] == ["integer"]]
        kinds = [line for line in added if line.split()[0] not in ("integer", "define", "given")]
        own = [line for line in self.context.notation if line not in integers]
        rest = [line for line in added if line not in (*integers, *kinds)]
        hints = f" by {self.context.hints}" * bool(self.context.hints)
        is_random = any(u.is_random for u in self.names.free) or self.context.scope.randoms
        if self.names.has_average and not is_random:
            raise _MayNeedContext(_NOTHING_RANDOM)
        constants = {*self.context.scope.free, *(u.name for u in self.names.free)}
        constants -= {
            *self.context.scope.declared,
            *(u.name for u in self.names.free if u.is_random or u.is_defined or u.shape == CLASS),
        }
        reals = [f"real {name}" for name in self.context.reals if name in constants or name == "oo"]
        text = "\n".join(
            filter(None, [*reals, *integers, *kinds, *own, *rest, f"claim {claim}{hints}"])
        )
        try:
            block = read_block(text)
        except NotationError as error:
            with suppress(NotationError):  # It may have a reason in the formula's own terms.
                self.require_faithful(read_block(upgrade_source(text)).statement)
            raise Unread(
                f"the notation cannot say it ({error.message.partition(':')[0]})"
            ) from None
        self.require_faithful(block.statement)
        return block

    def require_faithful(self, statement: Statement) -> None:
        scope, names = self.context.scope, self.names
        require_numbers(statement, names.kinds())
        drawn = {*scope.randoms, *(x.name for x in statement.definitions if x.is_random)}
        for use, why in names.not_random:
            if use.is_random or use.name in drawn:
                raise Unread(why)
        for use, indices in names.whole_samples:
            is_whole = names.written(use.domain) == names.written(indices)
            if use.name not in scope.randoms and not is_whole:
                raise Unread("it is conditioned on a part of a sample")
        outcome = Symbol("#probe", Sort.OUTCOME)
        for term in statement.unfolded.conclusions[0].subterms() if not scope.randoms else ():
            if term.op in AVERAGES and outcome not in apply(term.args[0], outcome()).symbols:
                raise _MayNeedContext(_NOTHING_RANDOM)

    def shown(self, statement: Statement) -> tuple[str, ...]:
        own = set(context_lines(self.context.statement))
        return tuple(line for line in context_lines(statement) if line not in own)

    def misnamed(self, unknown: list[Use]) -> list[str]:
        """A context that names S, for a formula that only has S_n, most likely means S_n."""
        used = {use.name for use in self.names.uses.values()}
        return [
            f"the context has {use.letter}, and the formula has {use.name}"
            for use in unknown
            if use.letter in self.context.shapes and use.letter not in used
        ]


def context_lines(statement: Statement) -> list[str]:
    """The declarations, then each hypothesis on a line of its own."""
    declared = [k for k in statement_lines(statement) if not k.startswith(("given ", "show "))]
    return declared + [f"given {to_text(hypothesis)}" for hypothesis in statement.hypotheses]
