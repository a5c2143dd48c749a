"""Text that the first release read in one way, and that its author may have meant in another.

Each such place is noted with a rewriting that has only that first reading, and reading goes on.
A block with such a note is refused, and `theorems upgrade` makes the rewritings.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise

from theorems.notation.errors import Ambiguity, Edit
from theorems.notation.forms import AVERAGES, CALLED, is_constant
from theorems.notation.scope import Scope
from theorems.notation.syntax import Node
from theorems.notation.tokens import MISWRITTEN, SUBSCRIPTS, Token, spelled
from theorems.terms import ambiguity, spelling
from theorems.terms.binding import substitute
from theorems.terms.spelling import BUILT_IN, RESERVED
from theorems.terms.statement import Chain
from theorems.terms.term import Sort, Symbol, Term
from theorems.terms.text import to_text

_WORDS = frozenset({*BUILT_IN, *RESERVED, *AVERAGES, "oo"})


def _before(token: Token, text: str) -> Edit:
    return Edit(token.line, token.column, 0, text)


def _after(token: Token, text: str) -> Edit:
    return Edit(token.line, token.column + len(token.raw), 0, text)


def _instead(token: Token, text: str) -> Edit:
    return Edit(token.line, token.column, len(token.raw), text)


def _around(node: Node, opening: str) -> tuple[Edit, Edit]:
    last = next(token for token in reversed(node.tokens) if token.raw)
    return _before(node.tokens[0], opening), _after(last, ")")


def _between(left: Node, right: Node, text: str) -> Edit:
    """In place of the comma between two arguments, and of the space after it."""
    comma, start = left.following, right.tokens[0]
    assert comma
    length = start.column - comma.column if start.line == comma.line else 1
    return Edit(comma.line, comma.column, length, text)


def _constant(scope: Scope, token: Token, message: str) -> None:
    scope.ambiguities.append(Ambiguity(token, message, constant=token))


def of_infinity(scope: Scope, token: Token, message: str) -> Term:
    """`oo` where it cannot stand, which was an ordinary name."""
    if token.text != "oo":
        raise token.error(message)
    _constant(scope, token, message)
    return Symbol("#oo")()


def of_name(scope: Scope, node: Node, term: Term) -> None:
    """`a_i` where i is bound, here or in a definition that is used here."""
    name = node.token.text
    if (
        not scope.locals
        or name in scope.locals
        or not (name in scope.free or name in scope.declared)
    ):
        return
    unused = {n: local for n, local in scope.locals.items() if local.symbol not in term.symbols}
    inner = [n for n, local in unused.items() if not local.is_parameter]
    names = [(node.token, [*unused] if name in scope.free else inner, bool(node.children))]
    if name in scope.defined:
        used = sorted(scope.mentions[scope.defined[name][0]])
        names += [
            (scope.free[s.name][1], inner, bool(s.arguments)) for s in used if s.name in scope.free
        ]
    for token, bound, is_applied in names:
        if (
            index := spelling.index_in(token.text, bound, is_applied)
        ) is None or token.raw in spelling.GREEK:
            continue
        stem = re.sub(r"_.*|[i-nt]{1,2}'*$", "", spelling.plain(token.text)) or token.text[0]
        brackets = f"[{index}]" if scope.locals[index].kind == "integer" else f"({index})"
        brackets = f"({index}, ...)" if token.text in scope.functions else brackets
        message = (
            f"{token.raw} is one name, which does not vary with {index}: write {stem}{brackets}"
        )
        if token.text in scope.free:
            _constant(scope, token, f"{message}, or declare `real {token.raw}` for a constant")
        else:
            scope.ambiguities.append(Ambiguity(token, f"{message}, or rename it", is_renamed=True))


def of_average(scope: Scope, average: Token, part: Term, is_source: bool) -> None:
    """`E[Y]` where Y is not declared random."""
    effect = "is conditioned on" if is_source else "averages"
    for symbol in ambiguity.averaged_constants(part, scope.mentions):
        token = scope.free[symbol.name][1]
        name, indices = token.raw, "[1..n]" * bool(symbol.arguments)
        message = (
            f"{name} is not random, so {average.text} {effect} a constant:"
            f" declare `random {name}{indices}`, or `real {name}` if that is meant"
        )
        twins = [other for other in scope.randoms if other.lower() == token.text.lower()]
        message += "".join(f" (did you mean {twin}?)" for twin in twins[:1])
        scope.ambiguities.append(Ambiguity(average, message, constant=token))
    for symbol in ambiguity.free_in(part, scope.mentions):
        if re.fullmatch(r"[A-Z](_\w+|[0-9]*)'*", symbol.name):
            scope.averaged.setdefault(symbol.name, average.text)


def remarks(scope: Scope, chains: Sequence[Chain]) -> Iterator[str]:
    """`Var[X + Y]`, where only X is declared. It is read, since `E[C*X]` is written just so.

    A name that a claim has beside a mean, as in `C*E[X]`, is plainly a constant.
    """
    steps = (step for chain in chains for step in chain.steps) if scope.averaged else ()
    claims = (claim for step in steps for claim in step.statement.unfolded.conclusions)
    plain = {symbol.name for claim in claims for symbol in ambiguity.beside_averages(claim)}
    for name, average in scope.averaged.items():
        if name not in scope and name not in plain:
            indices = "[1..n]" * bool(scope.free[name][0].arguments)
            yield (
                f"{name} is read as a constant, which {average} does not average:"
                f" declare `random {name}{indices}`, or `real {name}` if that is meant"
            )
    for law, needed in scope.needs.items():
        names = {symbol.name for symbol in needed.symbols - scope.limited}
        if names & scope.free.keys() and not any("#" in symbol.name for symbol in law.symbols):
            yield f"{law} is a law only if {needed}, which is assumed"


def of_range(scope: Scope, ends: Sequence[Node], terms: Sequence[Term]) -> None:
    """`0.1..0.9`, which has only the integers between its ends."""
    for node, term, rounding in zip(ends, terms, ("ceil", "floor"), strict=True):
        if ambiguity.is_fractional(term):
            message = (
                "a range holds only integers, and this end is not written as one: write an"
                f" interval [a, b] for all real numbers, or round the end with {rounding}(...)"
            )
            scope.ambiguities.append(
                Ambiguity(node.tokens[0], message, _around(node, f"{rounding}("))
            )


def of_extremum(scope: Scope, node: Node, function: Term) -> None:
    """`sup(t, p, 0, 1)`, where nothing says that p is an integer."""
    name = node.children[1].token.raw
    if node.children[1].token.text in scope.integers or ambiguity.has_index(function):
        return
    op, (_, index, low, high) = node.token.text, node.children
    a, b = spelled(low.tokens), spelled(high.tokens)
    message = (
        f"{name} would run over the integers only: write {op}(..., {name} in [{a}, {b}]) for real"
        f" numbers, or {op}(..., {name} in {a}..{b}) for integers"
    )
    dots = " .. " if a.endswith(".") or b.startswith(".") else ".."
    edits = _between(index, low, " in "), _between(low, high, dots)
    scope.ambiguities.append(Ambiguity(node.token, message, edits))


def of_sum(scope: Scope, node: Node, index: str) -> None:
    """`sum(pi, i, 1, n)`, whose terms do not vary with i."""
    for token in node.children[0].tokens if index == "i" else ():
        if token.raw == "pi":
            message = "pi is the constant 3.14..., which does not vary with i: write p[i], or π"
            edit = _instead(token, "π")
            scope.ambiguities.append(Ambiguity(token, message, (edit,)))


def _bare(scope: Scope, token: Token, message: str) -> None:
    scope.ambiguities.append(Ambiguity(token, message, (_after(token, " in (-∞, ∞)"),)))


def of_binders(
    scope: Scope, nodes: Sequence[Node], binders: Sequence[tuple[Symbol, str, Term]]
) -> None:
    """`for x, y in [0, 1]`, which bounds only y."""
    for (node, (variable, x, own)), (other, (_, y, domain)) in pairwise(
        zip(nodes, binders, strict=True)
    ):
        is_apart = variable in domain.symbols or (
            x in scope.reals and domain.op == "range" and own.op == "reals"
        )
        if not (node.children or is_apart) and ambiguity.may_share_domain(x, own, y, domain):
            where = "in " * (other.children[0].kind != "half-line")
            where += spelled(other.children[0].tokens)
            message = (
                f"only {y} is {where} here: write `for {x} {where}, {y} {where}` for both,"
                f" or `for {y} {where}, {x}` for any {x}"
            )
            _bare(scope, node.token, message)


def of_last_binder(scope: Scope, binder: Node, following: Token, items: Sequence[Node]) -> None:
    """`given c(x) <= c(y) for x, y > 0`, where `y > 0` is a hypothesis of its own."""
    x, y = binder.token.text, following.text
    is_used = any(token.text == y for item in items for token in item.tokens)
    if not binder.children and following.kind == "name" and is_used and spelling.are_alike(x, y):
        message = (
            f"`for` binds only {x} here, with no condition: write `when {x} > 0 and {y} > 0: ..."
            f" for {x}, {y}` for both, or give the condition on {y} a line of its own"
        )
        _bare(scope, binder.token, message)


def of_link_after(scope: Scope, binder: Node, sign: Token) -> None:
    """`claim x^2 >= x for x >= 1`, where `>= 1` is one more link of the chain."""
    if not binder.children and sign.line == binder.token.line:
        x = binder.token.raw
        message = (
            f"`for` takes no condition, so {sign.raw} would continue the chain: write"
            f" `given {x} {sign.raw} ...` above, or an interval, as in `for {x} in (0, oo)`"
        )
        _bare(scope, binder.token, message)


def of_items(scope: Scope, nodes: Sequence[Node], conditions: Sequence[Term]) -> None:
    """`0 <= p, q <= 1`, which is two half bounds."""
    names = {local.symbol: Symbol(name)() for name, local in scope.locals.items()}

    def text(term: Term) -> str:
        return to_text(substitute(term, names))

    for (before, first), (after, second) in pairwise(zip(nodes, conditions, strict=True)):
        are_bare = all(node.kind == "chain" and not node.is_bracketed for node in (before, after))
        if are_bare and ambiguity.may_share_bounds(first, second, text):
            left, right = text(first), text(second)
            message = (
                f"`{left}, {right}` has two readings: give each name both bounds, as in"
                f" `0 <= p <= 1, 0 <= q <= 1`, or write `{left}, ({right})` for two conditions"
            )
            scope.ambiguities.append(Ambiguity(after.tokens[0], message, _around(after, "(")))


def of_products(scope: Scope, products: Sequence[tuple[Token, Token, Token]]) -> None:
    """`lim a[n]`, `atan^2 x`, `sum_i a[i]`, `E X` and `z_α`, which are products."""
    for name, last, factor in products:
        stem, bar, subscript = name.text.partition("_")
        is_function = stem in CALLED and bool(CALLED[stem].function and CALLED[stem].arity)
        if last is not name and not (is_function and not bar):
            continue
        if bar and not subscript and not factor.spaced:
            advice = f"spell the subscript in plain letters, as in {name.text}{factor.text}"
        elif name.text in scope.declared or name.text in scope.reals | scope.ever_bound:
            continue
        elif stem in MISWRITTEN and len(stem) > 1 and stem not in spelling.GREEK_NAMES:
            advice = MISWRITTEN[stem]
        elif is_function and not bar:
            advice = f"write a call, as in {stem}(x) or {stem}(x)^2"
        elif stem in BUILT_IN and not is_constant(stem):
            advice = "write a call, as in sum(a[i], i, 1, n), sup(t, x) or log(x)/log(2)"
        elif stem in AVERAGES and factor.text in scope.randoms:
            advice = f"write {stem}[{factor.raw}]" if stem != "P" else "write P(...)"
        else:
            continue
        message = f"{name.raw} would be a name that multiplies {factor.raw}: {advice}"
        edit = _after(name, "*") if last is name else Edit(factor.line, factor.column, 0, "*")
        scope.ambiguities.append(Ambiguity(name, message, (edit,)))


def of_spellings(scope: Scope, tokens: Sequence[Token]) -> Iterator[Ambiguity]:
    """Names that look like another name of the block, a built-in one, or an entry of a sequence."""
    alike: dict[str, dict[str, Token]] = {}
    for token in tokens:
        for written in (token.raw, token.text):
            looks = re.sub("^epsilon", "eps", spelling.plain(written))
            alike.setdefault(looks, {}).setdefault(token.text, token)
    odd: dict[str, list[Token]] = {}
    for token in (token for token in tokens if not token.raw.isascii()):
        odd.setdefault(token.raw, []).append(token)
    for token, *more in odd.values():
        name, looks = token.text, spelling.plain(token.raw)
        others = [other for other in alike.get(looks, {}).values() if other.text != name]
        if spelling.has_arithmetic(name):
            message = f"{token.raw} would be one name: write a power with ^, and a fraction with /"
            yield Ambiguity(token, message, is_renamed=True)
        elif name.isascii() and others and token.raw != token.raw.translate(SUBSCRIPTS):
            message = (
                f"{token.raw} is read as {name}, which is not {others[0].raw}: use one spelling"
            )
            edits = (_instead(t, t.raw.translate(SUBSCRIPTS)) for t in (token, *more))
            yield Ambiguity(token, message, tuple(edits))
        elif not name.isascii() and (others or looks in _WORDS):
            letter = next(letter for letter in name if not letter.isascii())
            message = (
                f"{token.raw} (with U+{ord(letter):04X}) only looks like"
                f" {others[0].raw if others else looks}: type it as {looks}, or rename it"
            )
            yield Ambiguity(token, message, is_renamed=True)
    sequences = {name for name, (_, indices) in scope.randoms.items() if indices is not None}
    sequences |= {n for n, (s, _) in scope.free.items() if s.arguments[:1] == (Sort.INTEGER,)}
    for name, (symbol, token) in scope.free.items():
        if name in scope.declared or symbol.arguments:
            continue
        if entry := spelling.entry_in(name, sequences):
            advice = f"is not {entry}: write that"
        elif name in spelling.INFINITIES:
            advice = "is an ordinary name: write oo for infinity"
        else:
            continue
        message = f"{token.raw} {advice}, or declare `real {token.raw}` for a number of its own"
        yield Ambiguity(token, message, constant=token)


def renaming(names: Iterable[str], tokens: Sequence[Token]) -> Iterator[Edit]:
    """Gives each of the names a spelling that is plainly its own."""
    taken, new = {spelling.plain(token.raw) for token in tokens}, {}
    for name in sorted(names):
        spellings = (f"{spelling.stem_of(name) or 'x'}_other{k or ''}" for k in count())
        new[name] = next(other for other in spellings if other not in taken)
        taken.add(new[name])
    for before, token in pairwise(tokens):
        if token.text in new:
            runs_on = (before.line, before.column + len(before.raw)) == (token.line, token.column)
            yield _instead(token, " " * runs_on + new[token.text] + " " * token.text.endswith("'"))
