"""Tokens to rows of items. Nothing here decides what a formula means."""

import re
from dataclasses import replace

from theorems.notation import limits
from theorems.notation.latex import symbols
from theorems.notation.latex.bars import paired
from theorems.notation.latex.cursor import BREAK, DECIMAL_COMMA
from theorems.notation.latex.items import Item, Row, has_relation, is_name, is_sum, shape
from theorems.notation.latex.macros import FAILURE
from theorems.notation.latex.overlays import on_last_slide
from theorems.notation.latex.spelling import numeral, respelled, with_words
from theorems.notation.latex.tokens import Token, Tokens, Unread, spelled

_CLOSINGS = frozenset(symbols.FENCES.values())
_SHIFTS = ("$", r"\(", r"\)")
# Above a relation, these change what it says.
_QUALIFIERS = re.compile(
    r"(script|upright)?[dDLpP?!]|\( \)\{(script|upright)?[dDL]\}"
    r"|.*(\b(a \. s|p \. s|a\.s|w\.h\.p)|law\b|loi\b|dist|\\to\b).*"
)
_DEFINING = re.compile(r"(upright|italic)?(d ?[eé] ?f( ?\.)?|Delta|\\triangle)")


def lay_out(formula: list[Token]) -> Row:
    """Raises Unread."""
    if len(formula) > limits.FORMULA_TOKENS:
        raise Unread(f"it has over {limits.FORMULA_TOKENS} tokens")
    for token in formula:
        if token.text.startswith(FAILURE):
            raise Unread(token.text.removeprefix(FAILURE))
    row = _Layout(respelled(on_last_slide(formula)), 0).whole()
    return row[0].parts[0] if _is_array(row) else row


class _Layout:
    def __init__(self, tokens: list[Token], depth: int):
        self.tokens, self.depth = Tokens(tokens), depth

    def whole(self) -> Row:
        row, closing = self.row()
        if closing:
            raise Unread(f"{closing} closes no bracket")
        return row

    def inner(self, tokens: list[Token]) -> Row:
        return _Layout(tokens, self.depth + 1).whole()

    def argument(self) -> Row:
        """As in TeX, an argument without braces is one token, or a font or accent with its own."""
        self.tokens.skip_spaces()
        if self.tokens.peek() in (*symbols.FONTS, *symbols.ACCENTS, *symbols.TEXTS):
            command = self.tokens.take()
            braces = [command._replace(text=brace) for brace in "{}"]
            return self.inner([command, braces[0], *self.tokens.argument(), braces[1]])
        return self.inner(self.tokens.argument())

    def row(self, ends: frozenset[str] = _CLOSINGS) -> tuple[Row, str]:
        """The items up to a closing bracket, and that bracket."""
        self.depth += 1
        if self.depth > 2 * limits.BRACKETS:
            raise Unread(f"it is nested more than {limits.BRACKETS} deep")
        items: list[Item] = []
        closing, spaces = "", set()
        while self.tokens and not closing:
            token = self.tokens.take()
            after_in = bool(items) and items[-1].is_sign(r"\in")
            if token.text in symbols.SPACES:
                spaces.add(token.text)
                continue
            if after_in and token.text in ("(", "[", "]"):
                items.append(self.fence(token, ends=frozenset(")][")))
            elif token.text in ends:
                closing = token.text
            elif token.text in ("^", "_", "'"):
                self.attach(items, token)
            elif token.text in (r"\over", r"\choose"):
                below, closing = self.row(ends)
                parts = paired(items), below
                is_fraction = token.text == r"\over"
                items = [Item("frac" if is_fraction else "binom", "", token.line, parts)]
            else:
                found = self.items(token)
                wide = not symbols.WIDE_SPACES.isdisjoint(spaces)
                items += [replace(x, is_spaced=bool(spaces), is_apart=wide) for x in found[:1]]
                items += found[1:]
            spaces = set()
        self.depth -= 1
        return paired(with_words(items)), closing

    def attach(self, items: list[Item], token: Token) -> None:
        if not items:
            raise Unread(f"{token.text} follows nothing")
        last = items[-1]
        if token.text == "'":
            items[-1] = replace(last, primes=last.primes + 1)
            return
        script = self.argument()
        if token.text == "^" and script and all(item.is_sign(r"\prime") for item in script):
            items[-1] = replace(last, primes=last.primes + len(script))
        elif (last.sup if token.text == "^" else last.sub) is not None:
            raise Unread(f"it has a double {token.text}")
        elif token.text == "^":
            items[-1] = replace(last, sup=script)
        elif last.kind == "name" and is_name(script) and script[0].font == "upright":
            items[-1] = replace(last, text=f"{last.text}_{script[0].text}")
        else:
            items[-1] = replace(last, sub=script)

    def items(self, token: Token) -> list[Item]:
        text, line, tokens = token.text, token.line, self.tokens
        if text in symbols.SILENT_WITH_ARGUMENT:
            tokens.accept("*"), tokens.option(), tokens.argument()
            return []
        if text in symbols.SILENT:
            return []
        if text.isdigit() or (text == "." and tokens.peek().isdigit()):
            return [numeral(token, tokens)]
        if text.isalpha():
            return [Item("name", text, line)]
        if text[1:] in symbols.GREEK:
            return [Item("name", text[1:], line, font="greek")]
        if text[1:] in symbols.OPERATORS and text[0] == "\\":
            return [Item("name", text[1:], line, font="operator")]
        if text in symbols.FONTS:
            return self.in_font(token)
        if text in symbols.ACCENTS:
            return [_accented(self.argument(), token)]
        if text in symbols.TEXTS:
            return self.text(tokens.argument(), line)
        if text in symbols.FENCES:
            return [self.fence(token)]
        if text in symbols.GAPS or text == "&":
            return [Item("gap", text, line)]
        return self.construct(token)

    def construct(self, token: Token) -> list[Item]:
        text, line, tokens = token.text, token.line, self.tokens
        match text:
            case "{":
                return self.group(self.inner(tokens.until("}")), line)
            case r"\underbrace" | r"\overbrace" | r"\underbracket":
                inside = self.argument()
                if tokens.accept("^" if text == r"\overbrace" else "_"):
                    tokens.argument()
                return self.group(inside, line)
            case r"\frac" | r"\binom":
                parts = self.argument(), self.argument()
                return [Item("frac" if text == r"\frac" else "binom", "", line, parts)]
            case r"\sqrt":
                degree = self.inner(tokens.option() or [])
                return [Item("sqrt", "", line, (self.argument(), degree))]
            case r"\overset" | r"\stackrel" | r"\underset":
                return self.annotated(tokens.argument(), self.argument(), token)
            case r"\intertext" | r"\shortintertext":
                between = Item("text", spelled(tokens.argument()) or ".", line)
                return [Item("sign", BREAK, line), between, Item("sign", BREAK, line)]
            case r"\tag":
                tokens.accept("*")
                return self.tag(tokens.argument(), line)
            case r"\hspace":
                tokens.accept("*"), tokens.argument()
                return [Item("gap", text, line)]
            case r"\begin":
                return self.environment(spelled(tokens.argument()), line)
            case "\\\\":
                if tokens.peek() == "[" and re.match(r"\[-?[\d.]", spelled(tokens.stack[:-4:-1])):
                    tokens.option()
            case r"\xrightarrow":
                tokens.option(), tokens.argument()
        return [Item("sign", text, line)]

    def group(self, row: Row, line: int) -> list[Item]:
        """Braces are not printed, so their content stands in the row, unless it would mislead."""
        self.tokens.skip_spaces()
        takes_script = self.tokens.peek() in ("^", "_")
        is_one_symbol = len(row) == 1 and (row[0].sup is None or self.tokens.peek() != "^")
        if any(item.is_relation for item in row) or not row or is_one_symbol:
            return list(row)
        return [Item("group", "", line, (row,))] if takes_script or is_sum(row) else list(row)

    def fence(self, opening: Token, ends: frozenset[str] = _CLOSINGS) -> Item:
        inside, closing = self.row(ends)
        if opening.text == r"\{" and not closing and _is_array(inside):
            return replace(inside[0], text="")
        is_interval = closing in ("[", "]", ")") and any(item.is_sign(",") for item in inside)
        if closing != symbols.FENCES.get(opening.text) and not is_interval:
            raise Unread(f"its {opening.text} is not closed")
        inside = _with_decimal_commas(_unbroken(inside))
        return Item("fence", f"{opening.text} {closing}", opening.line, (inside,))

    def in_font(self, command: Token) -> list[Item]:
        font, tokens = symbols.FONTS[command.text], self.tokens
        tokens.accept("*")
        if command.text in symbols.FONT_SWITCHES:
            held, tokens.stack = tokens.stack[::-1], []
        else:
            held = tokens.argument()
        word = re.sub(r"\\[,; ]| ", "", spelled(held)).replace("\\_", "_")
        if font in ("upright", "italic") and re.fullmatch(r"[^\W_][\w-]*", word):
            font = "operator" if word in symbols.OPERATORS and font == "upright" else font
            return [Item("name", word.replace("-", "_"), command.line, font=font)]
        if word == "1":
            return [Item("name", "1", command.line, font=font)]
        return [replace(i, font=font) if i.kind == "name" else i for i in self.inner(held)]

    def text(self, held: list[Token], line: int) -> list[Item]:
        """A lone word is a name. Any other text is prose, and may hold formulas."""
        if re.fullmatch(r"[^\W\d_]\w*", "".join(token.text for token in held)):
            font = "operator" if spelled(held) in symbols.OPERATORS else "upright"
            return [Item("name", spelled(held), line, font=font, run="text")]
        pieces: list[list[Token]] = [[]]
        for token in held:
            if token.text in _SHIFTS:
                pieces.append([])
            else:
                pieces[-1].append(token)
        found: list[Item] = []
        for place, piece in enumerate(pieces):
            if place % 2:
                found += self.inner(piece)
            elif spelled(piece):
                found.append(Item("text", spelled(piece), line))
        return found

    def tag(self, held: list[Token], line: int) -> list[Item]:
        """A tag is only a label, unless it states a condition."""
        if not any(token.text in symbols.RELATIONS for token in held):
            return []
        return [Item("text", "(", line), *self.text(held, line)]

    def annotated(self, note: list[Token], row: Row, command: Token) -> list[Item]:
        if is_name(row) and command.text == r"\underset" and row[0].sub is None:
            return [replace(row[0], sub=self.inner(note))]
        if len(row) != 1 or not row[0].is_relation:
            return [Item("sign", command.text, command.line)]
        try:
            above = self.inner(note)
        except Unread:
            above = ()
        said = shape(above).replace("greek", "")
        if _DEFINING.fullmatch(said) and row[0].text == "=":
            return [replace(row[0], text=":=")]
        if _QUALIFIERS.fullmatch(said):
            return [replace(row[0], text=r"\annotated")]
        condition = tuple(item for item in above if item.kind != "text" and item.run != "text")
        return [replace(row[0], parts=(condition,)) if has_relation(above) else row[0]]

    def environment(self, name: str, line: int) -> list[Item]:
        held, depth = [], 1
        while depth:
            held.append(token := self.tokens.take())
            depth += (token.text == r"\begin") - (token.text == r"\end")
        self.tokens.argument()
        inside, name = Tokens(held[:-1]), name.removesuffix("*")
        if name in symbols.ROWS and re.match(r"\[[tbc]\]", spelled(held[:4])):
            inside.option()
        if name in symbols.ROWS_WITH_ARGUMENT:
            inside.argument()
        row = self.inner(inside.stack[::-1])
        if name.startswith("multline"):
            return list(_unbroken(row))
        if name in ("cases", "dcases", "array"):
            return [Item("cases", "array" * (name == "array"), line, (row,))]
        if name not in symbols.ROWS:
            return [Item("sign", f"the {name} environment", line)]
        return list(row)


def _is_array(row: Row) -> bool:
    """An array lays out a whole formula, or cases after a brace. Elsewhere it is a matrix."""
    is_array = bool(row) and (row[0].kind, row[0].text) == ("cases", "array")
    return is_array and row[0].is_bare and all(item.is_sign(",", ".") for item in row[1:])


def _accented(row: Row, command: Token) -> Item:
    if row and all(item.kind == "name" and item.is_bare for item in row[1:]):
        word = "".join(item.text for item in row)
        if row[0].kind == "name" and not row[0].accent and (len(row) == 1 or len(word) > 3):
            return replace(row[0], text=word, accent=symbols.ACCENTS[command.text], run="")
    return Item("sign", f"{command.text} over a formula", command.line)


def _unbroken(row: Row) -> Row:
    """A break or a gap beside an operator only moves the rest along."""
    kept: list[Item] = []
    breaks: list[Item] = []
    for item in row:
        if item.kind == "gap" or item.is_sign(BREAK):
            breaks.append(item)
            continue
        is_joined = item.is_operator or not kept or kept[-1].is_operator
        kept += [item] if is_joined else [*breaks, item]
        breaks = []
    return tuple(kept)


def _with_decimal_commas(row: Row) -> Row:
    """In `1, 0,5` and `0; 0,5` the tight comma parts no items, and is left to be refused."""
    commas = [k for k, item in enumerate(row[1:-1], 1) if item.is_sign(",", ";")]
    loose = {k for k in commas if row[k + 1].is_spaced or row[k].text == ";"}
    if not loose or any(item.is_sign(r"\dots") for item in row):
        return row
    tight = {k for k in set(commas) - loose if row[k - 1].kind == row[k + 1].kind == "number"}
    return tuple(replace(x, text=DECIMAL_COMMA) if k in tight else x for k, x in enumerate(row))
