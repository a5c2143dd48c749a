"""One link, with its context, to a block of the notation."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from theorems.notation.errors import NotationError
from theorems.notation.files import read_block
from theorems.notation.latex import conditions, domains
from theorems.notation.latex.chains import Link
from theorems.notation.latex.context import NUMBER, Context, Shape
from theorems.notation.latex.expressions import Writer
from theorems.notation.latex.habits import Habits, stem_of
from theorems.notation.latex.items import Row, has_relation, is_name, items_in, listed
from theorems.notation.latex.names import Names, Use
from theorems.notation.latex.symbols import RELATIONS
from theorems.notation.latex.tokens import Unread
from theorems.terms.binding import apply
from theorems.terms.statement import Block, Statement
from theorems.terms.term import AVERAGES, Sort, Symbol
from theorems.terms.text import statement_lines, to_text

_NOTHING_RANDOM = "nothing inside its P or E is known to be random: say what is, as in `random X`"


@dataclass(frozen=True)
class Surroundings:
    """What the prose around a formula offers. Whatever of it cannot be read is left out."""

    conditions: tuple[Row, ...] = ()
    definitions: tuple[Link, ...] = ()
    law: str = ""  # `independent` or `iid`
    habits: tuple[Habits, ...] = ()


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
    link: Link, context: Context, around: Surroundings, by_custom: bool, is_strict: bool = False
) -> Reading:
    """With `by_custom`, n, m and k are integers. Unless `is_strict`, a condition beside the link
    that cannot be read only casts a doubt. Raises Unread."""
    if link.problem:
        raise Unread(link.problem)

    def attempt(own: Sequence[Row], taken: Surroundings) -> Reading:
        return _Attempt(replace(link, conditions=tuple(own)), context, taken, by_custom).read()

    own: list[Row] = []
    taken = Surroundings(habits=around.habits)
    failure = None
    try:
        reading: Reading | None = attempt(own, taken)
    except _MayNeedContext as error:
        reading, failure = None, error
    dropped = []
    for row in link.conditions:
        try:
            reading, own = attempt([*own, row], taken), [*own, row]
        except _MayNeedContext:
            own.append(row)
        except Unread:
            if is_strict:
                raise
            dropped.append("a condition beside it was not read")
    for more in _offers(link, around):
        wider = Surroundings(
            taken.conditions + more.conditions,
            more.definitions + taken.definitions,
            more.law or taken.law,
            around.habits,
        )
        with suppress(Unread):
            reading, taken = attempt(own, wider), wider
    if reading is None:
        raise failure or Unread(_NOTHING_RANDOM)
    return replace(reading, doubts=(*reading.doubts, *dropped))


class _MayNeedContext(Unread):
    """The link itself is read, and a definition nearby may supply what it lacks."""


def _offers(link: Link, around: Surroundings) -> list[Surroundings]:
    """The latest definitions that the link rests on, then the conditions on its names."""

    def letters(row: Row) -> set[str]:
        return {stem_of(x) for x in items_in(row) if x.kind == "name" and x.font != "operator"}

    wanted, offers = letters(link.row), []
    for definition in reversed(around.definitions):
        if stem_of(definition.left[0]) in wanted:
            offers.append(Surroundings(definitions=(definition,)))
            wanted |= letters(definition.right)
    offers += [Surroundings((row,)) for row in around.conditions if letters(row) & wanted]
    return offers + [Surroundings(law=around.law)] * bool(around.law)


class _Attempt:
    def __init__(self, link: Link, context: Context, taken: Surroundings, by_custom: bool):
        self.link, self.context, self.taken, self.by_custom = link, context, taken, by_custom
        rows = [link.row, *link.conditions, *taken.conditions, *(d.row for d in taken.definitions)]
        self.names = Names(context, Habits.of(rows))
        self.writer = Writer(self.names, taken.habits)

    def read(self) -> Reading:
        link, names, writer = self.link, self.names, self.writer
        claim = writer.number(link.left)
        for sign, side in ((link.sign, link.right), *link.rest):
            claim += f" {RELATIONS[sign.text]} {writer.number(side)}"
        own_ranges = list(names.ranges)
        definitions = [self.definition(d) for d in reversed(self.taken.definitions)][::-1]
        stated = [self.hypothesis(row) for row in link.conditions]
        offered = [self.hypothesis(row, must_bear=True) for row in self.taken.conditions]
        members = names.settle()
        try:
            declarations = names.declarations(self.by_custom)
        except Unread as error:
            raise _MayNeedContext(str(error)) from None
        if members:
            over = ", ".join(f"{use.name} in Functions" for use in members)
            declarations = list(dict.fromkeys([*declarations, "class Functions"]))
            claim += f" for {over}"
        given = [*filter(None, [*stated, *offered])]
        given += self.nonempty([*own_ranges, *names.ranges], given)
        added = [*map(self.with_law, declarations), *definitions, *(f"given {h}" for h in given)]
        block = self.block(list(map(names.written, added)), names.written(claim))
        quantified = {
            u.name
            for row, text in zip(link.conditions, stated, strict=True)
            if row in link.quantified
            for u in names.found_in(text)
        }
        unknown = [use for use in names.free if not use.is_given]
        functions = [use.name for use in unknown if use.shape.kind == "function"]
        return Reading(
            block,
            self.shown(block.statement),
            (*names.doubts, *self.misnamed(unknown)),
            (*names.caveats, *filter(None, [link.doubt])),
            frozenset(use.name for use in unknown) - quantified,
            tuple(functions + [use.name for use in members]),
            names.has_plain_log,
            bool(self.taken.conditions or self.taken.definitions),
        )

    def definition(self, link: Link) -> str:
        head, *call = link.left
        parameters = listed(call[0].parts[0]) if call else []
        kind = Shape("function", len(parameters)) if call else NUMBER
        label = self.names.label(head, head.sub)
        uses = [use for use in self.names.free if (use.label, use.shape) == (label, kind)]
        if len(uses) != 1 or uses[0].is_given or not all(map(is_name, parameters)):
            raise Unread("the definition does not fit")
        if self.context.shape_of(label) or link.conditions:
            raise Unread("the definition is not the only one")
        with self.writer.restoring():
            bound = [domains.bind(self.writer, x, "") for (x,) in parameters]
            for (x,), use in zip(parameters, bound, strict=True):
                use.is_applied = f"{stem_of(x)}_" in self.names.habits.applied
            value = self.writer.number(link.right)
        uses[0].is_given = uses[0].is_defined = True
        listing = f"({', '.join(use.placeholder for use in bound)})" * bool(bound)
        return f"define {uses[0].placeholder}{listing} = {value}"

    def hypothesis(self, row: Row, must_bear: bool = False) -> str:
        """An index that only the claim binds ranges here as it does there."""
        if not has_relation(row):
            if not all(map(is_name, listed(row))):
                raise Unread("a condition is not a relation")
            return ""
        before = set(self.names.free)
        free = {use.label for use in before}
        ranged = {u.label: u for u in self.names.uses.values() if u.is_bound and ".." in u.domain}
        letters = {x.text: x for x in items_in(row) if x.text in ranged and x.text not in free}
        with self.writer.restoring():
            bound = [domains.bind(self.writer, x, ranged[k].domain) for k, x in letters.items()]
            text = conditions.condition(self.writer, row)
        used = [use for use in self.names.found_in(text) if not use.is_bound]
        if (
            must_bear
            and text
            and (before.isdisjoint(used) or any(x in row for x in letters.values()))
        ):
            raise Unread("the condition is about other names")
        if must_bear and any(use.shape.kind == "function" and use not in before for use in used):
            raise Unread("the condition brings in a function")
        over = ", ".join(f"{use.placeholder} in {use.domain}" for use in bound)
        return text and text + f" for {over}" * bool(over)

    def nonempty(self, ranges: list[tuple[str, str]], given: list[str]) -> list[str]:
        """Whoever writes a sum from 1 to n means n to be at least 1, unless they say more of n."""
        found = []
        for low, high in dict.fromkeys(ranges):
            ends = self.names.found_in(low + high)
            is_spoken_of = any(
                use.name in self.context.scope.free
                or any(f"({use.placeholder} " in h for h in given)
                for use in self.names.found_in(high)
            )
            if (
                ends
                and not is_spoken_of
                and all(u.shape == NUMBER and not u.is_bound for u in ends)
            ):
                found.append(f"{high} >= {low}")
        return found

    def with_law(self, line: str) -> str:
        """ "Independent" in the prose is taken to be about one sample, or about X, Y and Z."""
        drawn = [use for use in self.names.free if use.is_random]
        is_sample = [use.shape.kind for use in drawn] == ["sequence"]
        are_plain = len(drawn) > 1 and all(u.shape == NUMBER and u.letter in "XYZ" for u in drawn)
        return (
            re.sub("^random", self.taken.law or "random", line) if is_sample or are_plain else line
        )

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
        text = "\n".join(filter(None, [*integers, *kinds, *own, *rest, f"claim {claim}{hints}"]))
        try:
            block = read_block(text)
        except NotationError as error:
            raise Unread(
                f"the notation cannot say it ({error.message.partition(':')[0]})"
            ) from None
        self.require_faithful(block.statement)
        return block

    def require_faithful(self, statement: Statement) -> None:
        scope, names = self.context.scope, self.names
        for use in names.held_fixed:
            defined = scope.defined.get(use.name)
            if use.is_random or use.name in scope.randoms or (defined and defined[0].is_random):
                raise Unread(
                    "a subscript of P or E holds some variables fixed: write it with \\mid"
                )
        for use, indices in names.whole_samples:
            if use.name not in scope.randoms and names.written(use.domain) != names.written(
                indices
            ):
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
    declared = statement_lines(Statement(statement.declarations, (), ()))
    return declared + [f"given {to_text(hypothesis)}" for hypothesis in statement.hypotheses]
