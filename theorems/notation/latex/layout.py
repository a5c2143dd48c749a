"""Tokens to rows of items. Nothing here decides what a formula means."""

import re
from dataclasses import replace

from theorems.notation import limits
from theorems.notation.latex import symbols
from theorems.notation.latex.bars import paired
from theorems.notation.latex.items import Item, Row, is_name, is_sum, shape
from theorems.notation.latex.macros import FAILURE
from theorems.notation.latex.overlays import on_last_slide
from theorems.notation.latex.tokens import PARAGRAPH, Token, Tokens, Unread, is_comment, spelled

_SIDED = {
    (r"\left", "|"): r"\lvert",
    (r"\right", "|"): r"\rvert",
    (r"\middle", "|"): r"\mid",
    (r"\left", r"\|"): r"\lVert",
    (r"\right", r"\|"): r"\rVert",
    (r"\left", "<"): r"\langle",
    (r"\right", ">"): r"\rangle",
}
_JOINED = {("<", "="): r"\le", (">", "="): r"\ge", (":", "="): ":=", (r"\not", "="): r"\ne"}
_SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", strict=True))
_CLOSINGS = frozenset(symbols.FENCES.values())
# Above a relation, these change what it says.
_QUALIFIERS = re.compile(r"(script|upright)?([dDLpP?!]|law|loi)|.*\b(a \. s|p \. s|a\.s|w\.h\.p).*")
_DEFINING = re.compile(r"(upright|italic)?(d ?[eé] ?f( ?\.)?|Delta|\\triangle)")


def lay_out(formula: list[Token]) -> Row:
    """Raises Unread."""
    if len(formula) > limits.FORMULA_TOKENS:
        raise Unread(f"it has over {limits.FORMULA_TOKENS} tokens")
    for token in formula:
        if token.text.startswith(FAILURE):
            raise Unread(token.text.removeprefix(FAILURE))
    return _Layout(_respelled(on_last_slide(formula)), 0).whole()


def _respelled(formula: list[Token]) -> list[Token]:
    """One spelling for each sign, and no sizes."""
    done: list[Token] = []
    for token in formula:
        text = " " if token.text == PARAGRAPH else symbols.SPELLINGS.get(token.text, token.text)
        before = done[-1].text if done else ""
        is_sizing = before in (r"\left", r"\right", r"\middle") or before in symbols.SIZES
        if is_comment(token) or (is_sizing and text == " "):
            continue
        if is_sizing:
            done.pop()
            done += [token._replace(text=_SIDED.get((before, text), text))] * (text != ".")
        elif (before, text) in _JOINED:
            done[-1] = token._replace(text=_JOINED[before, text])
        elif text in _SUPERSCRIPTS:
            raised = [token._replace(text=t) for t in ("^", "{", _SUPERSCRIPTS[text], "}")]
            goes_on = before == "}" and done[-1].file == "raised"
            done[len(done) - goes_on :] = raised[2 * goes_on :]
            done[-1] = done[-1]._replace(file="raised")
        else:
            done.append(token._replace(text=text))
    return done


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
        closing, is_spaced = "", False
        while self.tokens and not closing:
            token = self.tokens.take()
            after_in = bool(items) and items[-1].is_sign(r"\in")
            if token.text in symbols.SPACES:
                is_spaced = True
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
                items += [replace(first, is_spaced=is_spaced) for first in found[:1]] + found[1:]
            is_spaced = False
        self.depth -= 1
        return paired(_with_words(items)), closing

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
            return [self.number(token)]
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
        if text in symbols.TEXTS or text in (r"\intertext", r"\shortintertext"):
            return self.text(token)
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

    def number(self, first: Token) -> Item:
        rest = "".join(token.text for token in self.tokens.stack[:-200:-1])
        pattern = r"(?:\d{1,3}(?:\\,\d{3}(?!\d))+|\d*)(?:(?:\.|\{,\})\d+)?"
        found = re.match(pattern, first.text + rest, re.ASCII)
        written = found.group() if found else ""
        for _ in range(len(written.replace("\\,", " ")) - 1):
            self.tokens.take()
        if not written or re.fullmatch(r"[1-9]\d{0,2}\{,\}\d{3}", written):
            return Item("sign", written or first.text, first.line)
        return Item("number", written.replace("\\,", "").replace("{,}", "."), first.line)

    def group(self, row: Row, line: int) -> list[Item]:
        """Braces are not printed, so what they hold stands in the row, unless that could mislead."""
        self.tokens.skip_spaces()
        takes_script = self.tokens.peek() in ("^", "_")
        is_one_symbol = len(row) == 1 and (row[0].sup is None or self.tokens.peek() != "^")
        if any(item.is_relation for item in row) or not row or is_one_symbol:
            return list(row)
        return [Item("group", "", line, (row,))] if takes_script or is_sum(row) else list(row)

    def fence(self, opening: Token, ends: frozenset[str] = _CLOSINGS) -> Item:
        inside, closing = self.row(ends)
        is_interval = closing in ("[", "]", ")") and any(item.is_sign(",") for item in inside)
        if closing != symbols.FENCES.get(opening.text) and not is_interval:
            raise Unread(f"its {opening.text} is not closed")
        return Item("fence", f"{opening.text} {closing}", opening.line, (_unbroken(inside),))

    def in_font(self, command: Token) -> list[Item]:
        font, tokens = symbols.FONTS[command.text], self.tokens
        tokens.accept("*")
        if command.text in symbols.FONT_SWITCHES:
            held, tokens.stack = tokens.stack[::-1], []
        else:
            held = tokens.argument()
        word = re.sub(r"\\[,; ]| ", "", spelled(held)).replace("\\_", "_")
        if font in ("upright", "italic") and re.fullmatch(r"[^\W_][\w-]*", word):
            font = "operator" if word in symbols.OPERATORS else font
            return [Item("name", word.replace("-", "_"), command.line, font=font)]
        if word == "1":
            return [Item("name", "1", command.line, font=font)]
        return [replace(i, font=font) if i.kind == "name" else i for i in self.inner(held)]

    def text(self, command: Token) -> list[Item]:
        """A lone word is a name. Any other text is prose, and may hold formulas."""
        held = self.tokens.argument()
        if re.fullmatch(r"[^\W\d_]\w*", "".join(token.text for token in held)):
            font = "operator" if spelled(held) in symbols.OPERATORS else "upright"
            return [Item("name", spelled(held), command.line, font=font, run="text")]
        pieces: list[list[Token]] = [[]]
        for token in held:
            if token.text in ("$", r"\(", r"\)"):
                pieces.append([])
            else:
                pieces[-1].append(token)
        if spelled(held).startswith("("):
            return [Item("text", spelled(held), command.line)]
        found: list[Item] = []
        for place, piece in enumerate(pieces):
            if place % 2:
                found += self.inner(piece)
            elif spelled(piece):
                found.append(Item("text", spelled(piece), command.line))
        return found

    def annotated(self, note: list[Token], row: Row, command: Token) -> list[Item]:
        if is_name(row) and command.text == r"\underset" and row[0].sub is None:
            return [replace(row[0], sub=self.inner(note))]
        if len(row) != 1 or not row[0].is_relation:
            return [Item("sign", command.text, command.line)]
        try:
            said = shape(self.inner(note)).replace("greek", "")
        except Unread:
            said = ""
        if _DEFINING.fullmatch(said) and row[0].text == "=":
            return [replace(row[0], text=":=")]
        return [replace(row[0], text=r"\annotated") if _QUALIFIERS.fullmatch(said) else row[0]]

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
        if name in ("cases", "dcases"):
            return [Item("cases", "", line, (row,))]
        return (
            list(row) if name in symbols.ROWS else [Item("sign", f"the {name} environment", line)]
        )


def _accented(row: Row, command: Token) -> Item:
    if row and all(item.kind == "name" and item.is_bare for item in row[1:]):
        word = "".join(item.text for item in row)
        if row[0].kind == "name" and not row[0].accent and (len(row) == 1 or len(word) > 3):
            return replace(row[0], text=word, accent=symbols.ACCENTS[command.text], run="")
    return Item("sign", f"{command.text} over a formula", command.line)


def _unbroken(row: Row) -> Row:
    """A break or a gap beside an operator only moves the rest along."""

    def is_break(item: Item) -> bool:
        return item.kind == "gap" or item.is_sign("\\\\")

    kept: list[Item] = []
    for place, item in enumerate(row):
        after = next((other for other in row[place:] if not is_break(other)), None)
        if not is_break(item) or not (
            after is None or after.is_operator or not kept or kept[-1].is_operator
        ):
            kept.append(item)
    return tuple(kept)


def _with_words(items: list[Item]) -> list[Item]:
    """Letters typed together are marked as a run, or joined if they spell a known word."""
    runs: list[list[Item]] = []
    for item in items:
        before = runs[-1][-1] if runs else None
        is_joined = before is not None and _is_letter(before) and before.is_bare
        if is_joined and _is_letter(item) and not item.is_spaced:
            runs[-1].append(item)
        else:
            runs.append([item])
    found = []
    for run in runs:
        word = "".join(item.text for item in run)
        if len(run) > 1 and word in symbols.WORDS:
            font = "operator" if word in symbols.OPERATORS else "upright"
            found.append(replace(run[-1], text=word, font=font, is_spaced=run[0].is_spaced))
        else:
            found += [replace(item, run=word) for item in run] if run[1:] else run
    return found


def _is_letter(item: Item) -> bool:
    return item.kind == "name" and not item.font and not item.accent and len(item.text) == 1
